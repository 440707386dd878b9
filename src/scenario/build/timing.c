/* The duration and the timestep. */
#include "base/figure.h"
#include "scenario/build/builder.h"
#include "scenario/limits.h"

#define DEFAULT_DURATION 10.0
#define STEPS_PER_SECOND 240.0

/* A meeting that takes hours is still a single collision, and needs no more steps than this. */
#define MOST_MEET_STEPS 24000.0

static double default_timestep(const Scenario *scenario)
{
    double timestep = lesser(scenario->model.duration, 1) / STEPS_PER_SECOND;
    return scenario->has_meet ? greater(timestep, scenario->model.duration / MOST_MEET_STEPS)
                              : timestep;
}

static void check_step_count(Builder *builder)
{
    const Scenario *scenario = builder->scenario;
    Node *duration = node_member(builder->root, "duration");
    Node *timestep = node_member(builder->root, "timestep");
    Node *culprit = timestep ? timestep : duration;
    double steps = scenario->model.duration / scenario->model.timestep;
    if (steps > LIMIT_STEPS && node_is_sound(culprit) && !(duration && duration->broken)) {
        node_error(builder->diagnostics, culprit,
                   "the run would take %s steps, and the limit is %s; shorten the duration or "
                   "lengthen the timestep, which changes no impact",
                   figure(steps, 3).text, figure_count(LIMIT_STEPS).text);
    }
}

void timing_read(Builder *builder)
{
    Scenario *scenario = builder->scenario;
    scenario->model.duration = node_number(
        builder->root, "duration", scenario->has_meet ? 2 * scenario->meet_time : DEFAULT_DURATION);
    scenario->model.timestep = node_number(builder->root, "timestep", default_timestep(scenario));
    check_step_count(builder);
    for (int i = 0; i < scenario->model.explosions.count; i++) {
        const Explosion *explosion = &scenario->model.explosions.items[i];
        if (explosion->time > scenario->model.duration) {
            diagnostics_warning(builder->diagnostics, explosion->place,
                                "this explosion comes after the run ends at %s s; bring it "
                                "forward, or lengthen the duration",
                                figure(scenario->model.duration, 4).text);
        }
    }
}
