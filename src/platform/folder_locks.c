#include "platform/folder_locks.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "platform/interrupt.h"

enum {
    MOST_TRIES = 2000,
    NANOSECONDS_BETWEEN_TRIES = 5000000
};

static int compare_locks(const void *left, const void *right)
{
    const FolderLock *a = left;
    const FolderLock *b = right;
    if (a->device != b->device) {
        return a->device < b->device ? -1 : 1;
    }
    return (a->inode > b->inode) - (a->inode < b->inode);
}

void folder_locks_add(FolderLocks *locks, const char *folder)
{
    struct stat facts;
    if (stat(folder, &facts) != 0) {
        return;
    }
    FolderLock lock = {.device = facts.st_dev, .inode = facts.st_ino};
    for (int i = 0; i < locks->count; i++) {
        if (compare_locks(&locks->items[i], &lock) == 0) {
            return;
        }
    }
    lock.descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock.descriptor >= 0) {
        ARRAY_PUSH(locks, lock);
    }
}

static void wait_for_lock(int descriptor)
{
    for (int tries = 0; tries < MOST_TRIES && !interrupt_signal(); tries++) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            return;
        }
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_TRIES}, NULL);
    }
}

void folder_locks_acquire(FolderLocks *locks)
{
    /* In one order for every run, so that no two wait for each other. */
    if (locks->count > 1) {
        qsort(locks->items, (size_t)locks->count, sizeof *locks->items, compare_locks);
    }
    for (int i = 0; i < locks->count; i++) {
        wait_for_lock(locks->items[i].descriptor);
    }
}

void folder_locks_release(FolderLocks *locks)
{
    for (int i = 0; i < locks->count; i++) {
        close(locks->items[i].descriptor);
    }
    ARRAY_FREE(locks);
}
