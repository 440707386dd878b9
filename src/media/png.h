/* PNG files: single pictures, small enough to keep, and the frames of a video. */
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

/* A canvas frame after frame, made quickly and quick for ffmpeg to read. Each row of tiles is
 * compressed apart from the others, and again only when it has changed. */
typedef struct PngFrames PngFrames;

PngFrames *png_frames_create(int width, int height);
void png_frames_destroy(PngFrames *frames);

/* Call it after every paint of one canvas. The bytes depend on the pixels alone, and are valid
 * until the next call. */
const Buffer *png_frames_encode(PngFrames *frames, const Canvas *canvas);

#endif
