/* A lesson as a film: its timeline, and the picture at any moment. A Clip belongs to one thread.
 * Each picture depends only on the lesson and the moment, never on what was drawn before. */
#ifndef CAROM_SCENE_CLIP_H
#define CAROM_SCENE_CLIP_H

#include "raster/picture.h"
#include "scenario/lesson.h"
#include "scene/cue.h"

typedef struct Clip Clip;

typedef struct {
    bool question; /* end just before the first impact, and give nothing away */
} ClipOptions;

/* Runs the simulation once to plan the camera, the scales and the timeline. The lesson must
 * outlive the clip. */
Status clip_create(Clip **clip, const Lesson *lesson, ClipOptions options,
                   Diagnostics *diagnostics);
void clip_destroy(Clip *clip);

int64_t clip_frame_count(const Clip *clip);

/* Frames are cheapest in ascending order: going back replays the simulation. */
Status clip_draw_frame(Clip *clip, int64_t frame, Picture *picture, Diagnostics *diagnostics);

/* At a simulated time. Where a frame shows that very time, this is the same picture. */
Status clip_draw_at(Clip *clip, double time, Picture *picture, Diagnostics *diagnostics);

/* The freeze just after the impact with this index in the log, whether or not the clip pauses. */
Status clip_draw_collision(Clip *clip, int64_t index, Picture *picture, Diagnostics *diagnostics);

/* A multiple exposure, one every `interval` simulated seconds. */
Status clip_draw_strobe(Clip *clip, double interval, Picture *picture, Diagnostics *diagnostics);

/* A worksheet's diagram of the scene before its first impact, in the print theme, with the givens
 * and no answer. It is `width` pixels wide, and sets its own height. */
Status clip_draw_givens(Clip *clip, int width, Picture *picture, Diagnostics *diagnostics);

/* A few telling frames, ascending: the first, the last, and some around the first impacts. */
int clip_key_frames(const Clip *clip, const int64_t **frames);

/* These return a count, and a list in time order that the clip owns. */
int clip_cues(const Clip *clip, const Cue **cues);
int clip_clicks(const Clip *clip, const Click **clicks);

/* The state hash at the end of the run that the clip shows, to compare with the verified run's. */
uint64_t clip_state_hash(const Clip *clip, int panel);

Fonts *clip_fonts(const Clip *clip);

#endif
