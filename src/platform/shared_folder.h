/* For runs that write into the same folders: locks, so that their files never mix, and names for
 * unfinished files. */
#ifndef CAROM_PLATFORM_SHARED_FOLDER_H
#define CAROM_PLATFORM_SHARED_FOLDER_H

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

/* A hidden name in the folder of `path`, for the caller to free. It tells which process made it, so
 * that a later run can clear up after one that was killed. */
char *temporary_name_beside(const char *path, unsigned serial);

/* Removes such files from an open folder if their process is known to have ended. Those from other
 * computers stay, since their runs may be going on. */
void temporary_names_sweep(int folder);

#endif
