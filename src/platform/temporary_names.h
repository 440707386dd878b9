/* Hidden names for unfinished files. Each tells which process made it, so that a later run can
 * clear up after one that was killed, ran out of memory or lost its power. */
#ifndef CAROM_PLATFORM_TEMPORARY_NAMES_H
#define CAROM_PLATFORM_TEMPORARY_NAMES_H

/* In the folder of `path`, and short however long that is. For the caller to free. */
char *temporary_name_beside(const char *path, unsigned serial);

/* Removes such files from an open folder if their process is known to have ended. Those from other
 * computers stay, since their runs may be going on. */
void temporary_names_sweep(int folder);

#endif
