/* The page, its editor and the lessons' pictures, which the build turns into this table. */
#ifndef CAROM_STUDIO_ASSETS_H
#define CAROM_STUDIO_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *name; /* the file's, without its folder */
    const unsigned char *bytes;
    size_t count;
} Asset;

/* Ends with a row that has no name. */
extern const Asset STUDIO_ASSETS[];

#endif
