/* One run through a scenario, to learn what its pictures must make room for. Its memory does not
 * grow with the number of impacts. */
#ifndef CAROM_SCENE_PLAN_SURVEY_H
#define CAROM_SCENE_PLAN_SURVEY_H

#include "scene/plan/freeze.h"

typedef ARRAY(int64_t) CollisionNumbers;

/* Of simulated time. */
typedef struct {
    double from, to;
} Period;

typedef struct {
    Vec2 position, velocity;
    double spin, angle;
    double kinetic;
} Pose;

typedef struct {
    double time;
    SceneTotals totals;
} Sample;

/* Where a ball is as its first collision, explosion or push ends. */
typedef struct {
    double time; /* INFINITY if it has none */
    Vec2 position;
} Departure;

enum {
    FEATURED_PULSES = 3,
    PULSES_KEPT = 256,
    INSTANTS_KEPT = 8
};

/* The strongest impact in a slice of time. */
typedef struct {
    double time, impulse;
} Sound;

typedef struct {
    const Scenario *scenario;
    const Tracked *tracked;
    const VideoSettings *video;
    CollisionNumbers featured;  /* log indexes, ascending: the collisions to stop or slow at */
    CollisionNumbers captioned; /* likewise: the collisions whose times are wanted */
    bool features_pulses;       /* the first few that last are featured too */
    int sample_count;
    const double *times; /* of the samples, or NULL for even steps */
    double sound_slice;  /* simulated seconds; 0 for no sounds */
} SurveyRequest;

typedef struct {
    ARRAY(Sample) samples;       /* from the start to the end */
    ARRAY(Pose) poses;           /* of each tracked ball at each sample */
    ARRAY(Freeze) freezes;       /* the instants of the featured collisions */
    ARRAY(double) caption_times; /* for as many of the captioned collisions as happen */
    ARRAY(Sound) sounds;
    ARRAY(Hit) pulses;      /* the first hits that last */
    ARRAY(Period) instants; /* the first times that have impacts, each as long as they last */
    Departure departures[TRACKED_LIMIT];
    int64_t collisions;
    bool has_restitution; /* something bounces or sticks */
    double first_impact;  /* or INFINITY */
    double last_impact;
    Hit first_hit;
    Rect early_crowd_reach;  /* before the first impact */
    Rect reach, crowd_reach; /* all that the moving balls, or those of the crowd, ever cover */
    double top_speed, top_tracked_speed, top_momentum, top_tracked_momentum, top_impulse;
    double top_force, top_spin;
    double top_kinetic;
    SceneTotals top_totals;      /* the greatest size of each energy that a scene may not have */
    double top_energy;           /* of every kind together */
    double least_potential;      /* with every ball at the lowest level that any reaches */
    bool moves_in_x, moves_in_y; /* never both false */
    bool on_one_line;            /* the tracked balls never leave a line along `line` */
    Vec2 line;
    int strayed_ball; /* the first to leave the typed view, or -1 */
    double strayed_time;
    bool ever_in_view;
    uint64_t state_hash;
} Survey;

/* The survey needs survey_free whatever the status. */
Status survey_run(Survey *survey, const SurveyRequest *request, Diagnostics *diagnostics);
void survey_free(Survey *survey);

/* The last sample before `time`: the first if there is none, and the very last from the end on. */
int survey_sample_before(const Survey *survey, double time);

static inline bool survey_has_one_axis(const Survey *survey)
{
    return survey->moves_in_x != survey->moves_in_y;
}

/* x, unless all movement is along y. */
static inline Vec2 survey_first_axis(const Survey *survey)
{
    return survey->moves_in_x ? vec2(1, 0) : vec2(0, 1);
}

static inline Pose pose_of(const Ball *ball, const BallState *state)
{
    return (Pose){state->position, state->velocity, state->spin, state->angle,
                  ball_kinetic_energy(ball, state->velocity, state->spin)};
}

static inline const Pose *survey_pose(const Survey *survey, const Tracked *tracked, int sample,
                                      int slot)
{
    return &survey->poses.items[sample * tracked->count + slot];
}

#endif
