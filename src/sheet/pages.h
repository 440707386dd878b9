/* What a worksheet prints of one exercise. */
#ifndef CAROM_SHEET_PAGES_H
#define CAROM_SHEET_PAGES_H

#include "sheet/exercise.h"

/* One version of the worksheet, as it grows. Starts zeroed. */
typedef struct {
    Buffer problems; /* the pupil's pages */
    Buffer answers;  /* a row for each problem, for quick marking */
    Buffer solutions;
} Pages;

/* `number` is 0 on a sheet of one problem, and `version` is "" on a sheet without versions. */
Status pages_add(Pages *pages, const Exercise *exercise, int number, const char *version,
                 Diagnostics *diagnostics);
void pages_free(Pages *pages);

/* The rules that these pages need beside the report's. */
extern const char PAGES_STYLE[];

#endif
