/* Pixels, and painting a Picture onto them. A Canvas belongs to one thread. */
#ifndef CAROM_RASTER_CANVAS_H
#define CAROM_RASTER_CANVAS_H

#include "raster/image.h"
#include "raster/picture.h"

typedef struct Canvas Canvas;

Canvas *canvas_create(int width, int height);
void canvas_destroy(Canvas *canvas);

/* Repaints only the tiles whose shapes differ from the picture painted last. The pixels are the
 * same as on a fresh canvas. The picture has the canvas's size. */
void canvas_paint(Canvas *canvas, const Picture *picture);

/* Owned by the canvas. */
Image canvas_image(const Canvas *canvas);

/* False only if the last canvas_paint left this tile's pixels as they were. */
bool canvas_tile_changed(const Canvas *canvas, int column, int row);

/* Paints on a canvas of its own. The caller frees the pixels. */
Image canvas_paint_once(const Picture *picture);

#endif
