/* What goes with a clip's pictures: captions and sounds. */
#ifndef CAROM_SCENE_CUE_H
#define CAROM_SCENE_CUE_H

/* A caption, in video seconds. */
typedef struct {
    double start, end;
    const char *text;
} Cue;

/* An impact to be heard, in video seconds. */
typedef struct {
    double time;
    double strength; /* its impulse as a share of the clip's largest */
} Click;

#endif
