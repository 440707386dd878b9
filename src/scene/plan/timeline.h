/* How video time runs against simulated time: at a steady speed, slowed, or held still. */
#ifndef CAROM_SCENE_PLAN_TIMELINE_H
#define CAROM_SCENE_PLAN_TIMELINE_H

#include "scenario/scenario.h"

/* A featured instant, or contact that lasts. Panels whose impacts come together share one. */
typedef struct {
    double first, last; /* simulated time */
    bool lasts;
    double speed; /* at which one that lasts is played */

    /* Video time, filled in by timeline_build. The change from before to after is the middle two.
     */
    double start, change_start, change_end, end;
} Hold;

/* A part of the run that is played at a speed of its own. */
typedef struct {
    double from, to, speed;
} Phase;

typedef struct {
    double start, end;  /* video time */
    double first, last; /* simulated time */
    double speed;       /* 0 where the picture stands still */
    int hold;           /* or -1 */
    bool slowed;        /* by `slow_motion` */
} Segment;

typedef struct {
    double speed;        /* outside the phases */
    ARRAY(Phase) phases; /* in order */
    double pause;        /* the video length of each hold, besides the playing of one that lasts */
    double slow_factor, slow_window;
    double duration;   /* simulated */
    double final_hold; /* video seconds */
    ARRAY(Hold) holds;
    ARRAY(Segment) segments;
    double length; /* video seconds */
} Timeline;

typedef struct {
    double video_time, time;
    double speed;   /* of playback; while it stands still, that of its neighbourhood */
    int hold;       /* or -1 */
    double overlay; /* how far the freeze has faded in */
    double split;   /* how far its arrows have been split into parts, which comes next */
    double change;  /* how far its arrows have gone from before to after */
    bool slowed;
} Moment;

/* Lays out the segments once the fields above them are set. */
void timeline_build(Timeline *timeline);
void timeline_free(Timeline *timeline);

/* Outside holds and slow motion. */
double timeline_speed_at(const Timeline *timeline, double time);

/* Whether the clip changes speed without being asked to, and so must say what it is. */
bool timeline_is_paced(const Timeline *timeline);

static inline bool timeline_stops_or_slows(const Timeline *timeline)
{
    return timeline->pause > 0 || timeline->slow_factor != 1;
}

Moment timeline_moment(const Timeline *timeline, double video_time);

/* The video time that lies `share` of the way through all that show this simulated time. A
 * share of one half is the moment of an impact. */
double timeline_video_time(const Timeline *timeline, double time, double share);

/* The video times at which a hold shows the states before and after at their clearest. */
double timeline_just_before(const Timeline *timeline, int hold);
double timeline_just_after(const Timeline *timeline, int hold);

#endif
