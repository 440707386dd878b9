/* Versions of an exercise with other round numbers, each read, solved and verified anew. */
#ifndef CAROM_SHEET_VARIANTS_H
#define CAROM_SHEET_VARIANTS_H

#include "sheet/exercise.h"

/* What a lesson was read from. */
typedef struct {
    const char *path, *text;
    Overrides overrides;
} LessonSource;

typedef struct Variants Variants;

/* The original and the source's strings must outlive the result. Warns where nothing can vary, or
 * the question cannot follow. */
Variants *variants_create(const Exercise *original, LessonSource source, uint64_t seed,
                          Diagnostics *diagnostics);
void variants_destroy(Variants *variants);

/* The next version, valid until the next call. Where no new one is found, this warns and gives the
 * original. */
Status variants_next(Variants *variants, const Exercise **exercise, Diagnostics *diagnostics);

#endif
