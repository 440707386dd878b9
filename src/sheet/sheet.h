/* A worksheet as one offline page: every version's problems, and then the answer key. */
#ifndef CAROM_SHEET_SHEET_H
#define CAROM_SHEET_SHEET_H

#include "sheet/variants.h"

typedef struct {
    int problem_count;
    int versions; /* 0 for the files' own numbers */
    uint64_t seed;
} SheetPlan;

typedef struct Sheet Sheet;

Sheet *sheet_create(SheetPlan plan);
void sheet_destroy(Sheet *sheet);

/* Adds an exercise that has passed to every version, and keeps nothing of its arguments. */
Status sheet_add(Sheet *sheet, const Exercise *exercise, LessonSource source,
                 Diagnostics *diagnostics);

void sheet_write(const Sheet *sheet, Buffer *out);

#endif
