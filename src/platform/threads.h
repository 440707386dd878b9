/* Threads, and the two ways in which they wait for each other. */
#ifndef CAROM_PLATFORM_THREADS_H
#define CAROM_PLATFORM_THREADS_H

typedef struct Thread Thread;

/* NULL if the system refuses, and the caller then does the work itself. */
Thread *thread_start(void (*work)(void *context), void *context);

/* Waits for its end and frees it. */
void thread_join(Thread *thread);

/* Of those that this process may use; at least 1. */
int thread_processor_count(void);

/* A mutex with one condition variable. */
typedef struct Monitor Monitor;

Monitor *monitor_create(void);
void monitor_destroy(Monitor *monitor);
void monitor_lock(Monitor *monitor);
void monitor_unlock(Monitor *monitor);

/* Under the lock, in a loop that tests the condition. */
void monitor_wait(Monitor *monitor);

/* Wakes all that wait. */
void monitor_notify(Monitor *monitor);

typedef struct Semaphore Semaphore;

Semaphore *semaphore_create(int count);
void semaphore_destroy(Semaphore *semaphore);
void semaphore_post(Semaphore *semaphore);

/* A signal does not end the wait. */
void semaphore_wait(Semaphore *semaphore);

#endif
