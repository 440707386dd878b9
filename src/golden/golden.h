/* What a scenario looked like and how it ended, to notice when either changes. */
#ifndef CAROM_GOLDEN_GOLDEN_H
#define CAROM_GOLDEN_GOLDEN_H

#include <stdbool.h>

#include "raster/image.h"
#include "scenario/lesson.h"

typedef enum {
    GOLDEN_KEY_FRAMES_ONLY = 1,
    GOLDEN_EVERY_FRAME = 2,
    GOLDEN_FORMAT = GOLDEN_EVERY_FRAME /* the one that is recorded */
} GoldenFormat;

/* Enough to find the first frame that differs. Whether any does is told by a whole hash. */
enum {
    GOLDEN_DIGEST_BITS = 18
};

typedef struct {
    char *name;
    uint64_t hash;
} GoldenFont;

typedef struct {
    int64_t number;
    uint64_t hash; /* of the pixels, which tells a damaged picture file from a changed drawing */
    Image image;   /* has no pixels until it is drawn or loaded */
} GoldenFrame;

/* Starts zeroed. */
typedef struct {
    GoldenFormat format;
    char *version;          /* of the carom that recorded it */
    uint64_t scenario;      /* the lesson's fingerprint */
    ARRAY(uint64_t) states; /* the state hash of each panel */
    ARRAY(GoldenFont) fonts;
    ARRAY(GoldenFrame) frames; /* small key frames, ascending; the last is the clip's last */

    /* From GOLDEN_EVERY_FRAME on: */
    char *source;            /* the scenario's path as it was typed */
    uint64_t shapes;         /* a hash of the frame rate and of every frame's shapes at full size */
    ARRAY(uint32_t) digests; /* the same for each frame, cut short */
    uint64_t captions, sound; /* 0 for none */

    /* The first frame that differs from the earlier golden's, at full size, if there is one. */
    GoldenFrame first_change;
} Golden;

/* Runs and draws a lesson. Given an `earlier` golden to compare with, takes that one's format and
 * key frames, as far as the clip reaches. Call golden_free whatever this returns. */
Status golden_capture(Golden *golden, const Lesson *lesson, const char *source,
                      const Golden *earlier, Diagnostics *diagnostics);

void golden_free(Golden *golden);
uint64_t golden_image_hash(Image image);

/* NULL if there is none. */
const GoldenFrame *golden_frame(const Golden *golden, int64_t number);

#endif
