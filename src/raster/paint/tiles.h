/* Which tiles of a canvas a new picture changes. */
#ifndef CAROM_RASTER_PAINT_TILES_H
#define CAROM_RASTER_PAINT_TILES_H

#include "raster/canvas.h"
#include "raster/mask.h"
#include "raster/paint/key.h"

typedef struct {
    Box box; /* in pixels */
    int columns, rows;
    Key *keys, *earlier_keys; /* of the shapes that touch each tile, in their order */
} Tiles;

Tiles tiles_create(int width, int height);
void tiles_free(Tiles *tiles);

/* Compares the picture with the one given last. */
void tiles_update(Tiles *tiles, const Picture *picture);
bool tiles_changed(const Tiles *tiles, int column, int row);

/* A walk over the changed parts of a box, each a run of tiles side by side. */
typedef struct {
    const Tiles *tiles;
    Box box;
    Box run;
} ChangedRuns;

ChangedRuns tiles_changed_runs(const Tiles *tiles, Box box);

/* Moves `run` on. False when there is none left. */
bool tiles_next_run(ChangedRuns *runs);

#endif
