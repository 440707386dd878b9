/* An exercise's pictures, as figures that a page holds in itself. */
#ifndef CAROM_SHEET_FIGURES_H
#define CAROM_SHEET_FIGURES_H

#include "sheet/exercise.h"

typedef struct {
    Buffer diagram; /* the scene before anything happens, with the givens */
    Buffer strobe;  /* empty where none suits */
} Figures;

/* Call figures_free whatever this returns. */
Status figures_draw(Figures *figures, const Exercise *exercise, Diagnostics *diagnostics);
void figures_free(Figures *figures);

#endif
