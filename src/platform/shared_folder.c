#include "platform/shared_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/paths.h"
#include "platform/interrupt.h"
#include "platform/system.h"

#define SECONDS_BETWEEN_TRIES 0.005

enum {
    MOST_TRIES = 2000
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
        system_sleep(SECONDS_BETWEEN_TRIES);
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

/* A process's number means something only on one computer, and there only in one container. */
static char *local_prefix(void)
{
    struct utsname computer = {0};
    struct stat container = {0};
    uname(&computer);
    stat("/proc/self/ns/pid", &container);
    uint64_t hash = hash_bytes(HASH_START, computer.nodename, strlen(computer.nodename));
    return string_printf(".carom-%016" PRIx64 "-", hash_integer(hash, container.st_ino));
}

char *temporary_name_beside(const char *path, unsigned serial)
{
    char *folder = path_folder(path);
    char *prefix = local_prefix();
    char *name = string_printf("%s/%s%ld-%u.tmp", folder, prefix, (long)getpid(), serial);
    free(prefix);
    free(folder);
    return name;
}

static bool is_abandoned(const char *name, const char *prefix)
{
    if (strncmp(name, prefix, strlen(prefix)) != 0 || !path_has_ending(name, ".tmp")) {
        return false;
    }
    long owner = strtol(name + strlen(prefix), NULL, 10);
    return owner > 0 && owner <= INT_MAX && kill((pid_t)owner, 0) != 0 && errno == ESRCH;
}

void temporary_names_sweep(int folder)
{
    struct dirent **entries = NULL;
    int count = scandirat(folder, ".", &entries, NULL, NULL);
    char *prefix = local_prefix();
    for (int i = 0; i < count; i++) {
        if (is_abandoned(entries[i]->d_name, prefix)) {
            unlinkat(folder, entries[i]->d_name, 0);
        }
        free(entries[i]);
    }
    free(prefix);
    free((void *)entries);
}
