/* The clicks of a clip as signed 16-bit little-endian mono samples. Each sample depends only on its
 * number, so the pieces of a clip join without a seam. */
#ifndef CAROM_MEDIA_SOUND_H
#define CAROM_MEDIA_SOUND_H

#include <stdio.h>

#include "scene/clip.h"

enum {
    SOUND_RATE = 48000
};

/* The first sample of a frame. */
int64_t sound_sample_of_frame(int64_t frame, FrameRate fps);

/* Writes the samples from `first` up to `end`. The clicks are in time order. Stops early if the
 * stream fails or an interrupt arrives. */
void sound_write(FILE *stream, const Click *clicks, int click_count, int64_t first, int64_t end);

/* Of the samples from 0 up to `end`. */
uint64_t sound_hash(const Click *clicks, int click_count, int64_t end);

#endif
