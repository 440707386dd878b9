/* How video time runs against simulated time: at a steady speed, slowed, or held still. */
#ifndef CAROM_SCENE_PLAN_TIMELINE_H
#define CAROM_SCENE_PLAN_TIMELINE_H

#include "scenario/scenario.h"

/* A featured instant. Panels whose impacts come a step or two apart share one. */
typedef struct {
    double first, last; /* simulated time */
    double start;       /* video time, filled in by timeline_build */
} Hold;

typedef struct {
    double start, end;  /* video time */
    double first, last; /* simulated time */
    double speed;
    int hold; /* or -1 */
} Segment;

typedef struct {
    double speed;
    double pause; /* the video length of each hold */
    double slow_factor, slow_window;
    double duration; /* simulated */
    ARRAY(Hold) holds;
    ARRAY(Segment) segments;
    double length; /* video seconds */
} Timeline;

typedef struct {
    double video_time, time;
    int hold;       /* or -1 */
    double overlay; /* how far the freeze has faded in */
    double split;   /* how far its arrows have been split into parts, which comes next */
    double change;  /* how far its arrows have gone from before to after */
    bool slowed;
} Moment;

/* Simulated seconds per video second: the file's own, or one at which the scene can be watched. */
double timeline_choose_speed(const Scenario *scenario);

/* Lays out the segments once the fields above them are set. */
void timeline_build(Timeline *timeline);
void timeline_free(Timeline *timeline);

static inline bool timeline_stops_or_slows(const Timeline *timeline)
{
    return timeline->pause > 0 || timeline->slow_factor != 1;
}

Moment timeline_moment(const Timeline *timeline, double video_time);

/* The video time that lies `share` of the way through all that show this simulated time. */
double timeline_video_time(const Timeline *timeline, double time, double share);

/* The video times at which a hold shows the states before and after at their clearest. */
double timeline_just_before(const Timeline *timeline, int hold);
double timeline_just_after(const Timeline *timeline, int hold);

#endif
