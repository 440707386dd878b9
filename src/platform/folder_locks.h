/* Lets one run at a time move its files into a set of folders, so that two runs never mix. */
#ifndef CAROM_PLATFORM_FOLDER_LOCKS_H
#define CAROM_PLATFORM_FOLDER_LOCKS_H

#include <sys/types.h>

#include "base/memory.h"

typedef struct {
    int descriptor;
    dev_t device;
    ino_t inode;
} FolderLock;

/* Starts zeroed. */
typedef ARRAY(FolderLock) FolderLocks;

/* A folder may be added many times, under any of its names. */
void folder_locks_add(FolderLocks *locks, const char *folder);

/* Waits its turn. Goes on without the lock where the file system has none, or where another
 * program keeps it for longer than any run would. */
void folder_locks_acquire(FolderLocks *locks);
void folder_locks_release(FolderLocks *locks);

#endif
