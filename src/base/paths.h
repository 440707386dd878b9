/* File names. Strings that are returned without `const` are the caller's to free. */
#ifndef CAROM_BASE_PATHS_H
#define CAROM_BASE_PATHS_H

#include <stdbool.h>

/* What comes before the last name: "." if nothing does. */
char *path_folder(const char *path);

/* What comes after the last slash. */
const char *path_last_name(const char *path);

/* The ending of the last name with its dot, such as ".mp4", or "" at the end of `path`. */
const char *path_ending(const char *path);

/* In any letter case. */
bool path_has_ending(const char *path, const char *ending);

/* Such as /dev/stdout, which has no ending to tell a format by. */
bool path_names_device(const char *path);

/* The path with `ending` in place of its own. */
char *path_with_ending(const char *path, const char *ending);

#endif
