#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>

#include "base/memory.h"

struct Thread {
    pthread_t handle;
    void (*work)(void *context);
    void *context;
};

struct Monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

struct Semaphore {
    sem_t handle;
};

static void *run_thread(void *argument)
{
    Thread *thread = argument;
    thread->work(thread->context);
    return NULL;
}

Thread *thread_start(void (*work)(void *context), void *context)
{
    Thread *thread = memory_allocate(1, sizeof *thread);
    *thread = (Thread){.work = work, .context = context};
    if (pthread_create(&thread->handle, NULL, run_thread, thread) != 0) {
        free(thread);
        return NULL;
    }
    return thread;
}

void thread_join(Thread *thread)
{
    pthread_join(thread->handle, NULL);
    free(thread);
}

int thread_processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

Monitor *monitor_create(void)
{
    Monitor *monitor = memory_allocate(1, sizeof *monitor);
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->changed, NULL);
    return monitor;
}

void monitor_destroy(Monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
    free(monitor);
}

void monitor_lock(Monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_unlock(Monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_wait(Monitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void monitor_notify(Monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

Semaphore *semaphore_create(int count)
{
    Semaphore *semaphore = memory_allocate(1, sizeof *semaphore);
    sem_init(&semaphore->handle, 0, (unsigned)count);
    return semaphore;
}

void semaphore_destroy(Semaphore *semaphore)
{
    sem_destroy(&semaphore->handle);
    free(semaphore);
}

void semaphore_post(Semaphore *semaphore)
{
    sem_post(&semaphore->handle);
}

void semaphore_wait(Semaphore *semaphore)
{
    while (sem_wait(&semaphore->handle) != 0) {
    }
}
