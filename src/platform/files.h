/* Looking at files and folders. Whatever is written goes through outputs.h. */
#ifndef CAROM_PLATFORM_FILES_H
#define CAROM_PLATFORM_FILES_H

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

typedef enum {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_SPECIAL /* a device, pipe or socket */
} FileKind;

typedef struct {
    FileKind kind;
    int64_t size;
    int64_t modified; /* nanoseconds since 1970 */
} FileFacts;

/* All of these follow symbolic links. */
FileFacts file_facts(const char *path);
bool file_exists(const char *path);
bool file_is_readable(const char *path);
bool file_is_same(const char *path, const char *other);
bool file_is_standard_output(const char *path);

/* Where a chain of symbolic links ends, whether or not a file is there. For the caller to free. */
char *file_follow_links(const char *path);

/* A whole file in memory, read only as far as it is looked at. */
typedef struct {
    const char *bytes; /* with no NUL at the end; NULL if `count` is 0 */
    size_t count;
} FileView;

/* Returns 0 or an errno. Anything but a regular file seems empty. */
int file_view_open(FileView *view, const char *path);
void file_view_close(FileView *view);

typedef ARRAY(char *) FileNames;

/* The names in a folder but "." and "..", in the order of their bytes. None if it is unreadable. */
FileNames file_names_in(const char *folder);
void file_names_free(FileNames *names);

#endif
