/* PNG files of single pictures, small enough to keep. Frames of a video use png_frames.h. */
#ifndef CAROM_MEDIA_PNG_H
#define CAROM_MEDIA_PNG_H

#include "platform/outputs.h"
#include "raster/canvas.h"

/* Appends a whole PNG file to `file`. */
void png_encode(Image image, Buffer *file);

/* Adds the file to `outputs`. */
Status png_save(Image image, const char *path, Outputs *outputs, Diagnostics *diagnostics);

/* Reads any kind of PNG as 8-bit RGB. False if the file is missing, damaged or too large. The
 * caller frees image->pixels. */
bool png_load(const char *path, Image *image);

#endif
