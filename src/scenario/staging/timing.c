/* The duration and the timestep. */
#include "base/figure.h"
#include "base/maths.h"
#include "scenario/build/builder.h"
#include "scenario/limits.h"
#include "scenario/staging/sizing.h"

#define DEFAULT_DURATION 10.0
#define STEPS_PER_SECOND 240.0

/* A meeting that takes hours is still a single collision, and needs no more steps than this. */
#define MOST_MEET_STEPS 24000.0

/* In the slowest natural times of a scene: how long a trial may wait for something to happen. */
#define HORIZON 1e4

/* A body is seen to leave when it has gone this many of its radii, or turned this far. */
#define DEPARTURE 3.0
#define DEPARTURE_TURN 4.0

/* A body with less than this share of the greatest momentum is not worth waiting for, nor is one
 * that takes this many times as long as the approach. */
#define TELLING_MOMENTUM 0.2
#define LONGEST_WAIT 1e5

/* Two plain balls run for twice their approach, unless they leave this many times more slowly. */
#define CRAWL 8.0

enum {
    FEW_BALLS = 24
};

static double default_timestep(const Scenario *scenario)
{
    double timestep = lesser(scenario->model.duration, 1) / STEPS_PER_SECOND;
    bool is_chosen = scenario->has_meet || scenario->model.in_pieces;
    return is_chosen ? greater(timestep, scenario->model.duration / MOST_MEET_STEPS) : timestep;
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

static bool wants_pieces(const Builder *builder, const Problem *problem)
{
    const Model *model = &builder->scenario->model;
    bool found = (builder->is_staged || builder->trial->is_posed) &&
                 !vec2_is_zero(model->gravity) && model->balls.count <= FEW_BALLS &&
                 model->method == METHOD_EXACT;
    for (int i = 0; i < problem->variables.count; i++) {
        found |= variable_is_extreme(&problem->variables.items[i]);
    }
    return found;
}

/* Whether the duration is carom's to fit to what happens. */
static bool is_open(const Builder *builder, const Problem *problem)
{
    const Model *model = &builder->scenario->model;
    bool is_watched = builder->is_staged && builder->scenario->has_meet;
    for (int i = 0; i < problem->variables.count; i++) {
        is_watched |= problem->variables.items[i].is_outcome;
    }
    return is_watched && !node_member(builder->root, "duration") && model->method == METHOD_EXACT &&
           model->balls.count <= FEW_BALLS;
}

static double plain_duration(const Builder *builder)
{
    const Scenario *scenario = builder->scenario;
    return node_number(builder->root, "duration",
                       scenario->has_meet ? scenario->meet_time + builder->staged_until
                                          : DEFAULT_DURATION);
}

/* The longest that anything in the scene takes by its nature: to cross it, fall, stop or swing. */
static double natural_time(const Builder *builder)
{
    const Model *model = &builder->scenario->model;
    double gravity = vec2_length(model->gravity);
    double time = builder->staged_until;
    double speed = 0;
    double mass = 0;
    Rect extent = model->has_box ? model->box : rect_empty();
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        speed = greater(speed, vec2_length(ball->velocity) + fabs(ball->spin) * ball->radius);
        mass += ball->fixed ? 0 : ball->mass;
        extent = rect_include(extent, vec2_add(ball->position, vec2(ball->radius, ball->radius)));
        extent = rect_include(extent, ball->position);
    }
    for (int i = 0; i < model->pushes.count; i++) {
        const Push *push = &model->pushes.items[i];
        time = greater(time, push->time + push->duration);
        speed += fabs(push->impulse) / model->balls.items[push->ball].mass;
    }
    for (int i = 0; i < model->explosions.count; i++) {
        const Explosion *explosion = &model->explosions.items[i];
        time = greater(time, explosion->time);
        speed += sqrt(
            2 * explosion->energy /
            lesser(model->balls.items[explosion->a].mass, model->balls.items[explosion->b].mass));
    }
    double size = vec2_distance(extent.min, extent.max);
    time = greater(time, speed > 0 ? size / speed : 0);
    time = greater(time, gravity > 0 ? sqrt(size / gravity) + speed / gravity / 100 : 0);
    for (int i = 0; i < model->balls.count; i++) {
        double drag = model->balls.items[i].friction * (gravity + model->table_gravity);
        time = greater(time, drag > 0 ? speed / drag / 100 : 0);
    }
    for (int i = 0; i < model->springs.count; i++) {
        time = greater(time, sqrt(mass / model->springs.items[i].stiffness));
    }
    return time > 0 ? time : DEFAULT_DURATION;
}

static Watch look_ahead(Builder *builder, const Problem *problem)
{
    Model *model = &builder->scenario->model;
    model->duration = lesser(HORIZON * natural_time(builder), LIMIT_TIME);
    model->timestep = model->duration / STEPS_PER_SECOND;
    return (Watch){problem, builder->scenario->meet_time, builder->staged_until * (1 + 1e-6),
                   .is_open = true};
}

Watch timing_watch(Builder *builder, const Problem *problem)
{
    Scenario *scenario = builder->scenario;
    scenario->model.in_pieces |= wants_pieces(builder, problem);
    if (is_open(builder, problem)) {
        return look_ahead(builder, problem);
    }
    scenario->model.duration = plain_duration(builder);
    scenario->model.timestep = node_number(builder->root, "timestep", default_timestep(scenario));
    return (Watch){problem, scenario->meet_time, builder->staged_until, .is_open = false};
}

/* How long a ball takes to be seen leaving; 0 if it stays. */
static double leaving_time(const Observation *observation, int number, double size)
{
    const Model *model = observation->model;
    const BallState *after = &observation->balls.items[number].after;
    double time = DEPARTURE * size / vec2_length(after->velocity);
    if (fabs(after->spin) * size > 1e-3 * vec2_length(after->velocity)) {
        time = lesser(4 * time, DEPARTURE_TURN / fabs(after->spin));
    }
    if (!model_settles(model) && !vec2_is_zero(model->gravity) && after->velocity.y != 0) {
        time = lesser(time, sqrt(4 * DEPARTURE * size / vec2_length(model->gravity)));
    }
    return isfinite(time) ? time : 0;
}

/* When every ball that matters has been seen to leave, or with `is_first`, the first has. */
static double departure_time(const Observation *observation, double lead, bool is_first)
{
    const Ball *balls = observation->model->balls.items;
    double greatest = 0;
    double largest = 0;
    for (int i = 0; i < observation->balls.count; i++) {
        greatest = greater(greatest,
                           balls[i].mass * vec2_length(observation->balls.items[i].after.velocity));
        largest = greater(largest, sizing_apparent_radius(&balls[i]));
    }
    largest = largest > 0 ? largest : model_least_size(observation->model) / 4;
    double chosen = is_first ? INFINITY : 0;
    for (int i = 0; i < observation->balls.count; i++) {
        const BallRecord *record = &observation->balls.items[i];
        double wait = leaving_time(observation, i, largest);
        bool is_telling =
            is_first || record->after.spin != 0 ||
            balls[i].mass * vec2_length(record->after.velocity) >= TELLING_MOMENTUM * greatest;
        if (isfinite(record->end) && is_telling && wait > 0 &&
            (lead == 0 || wait < LONGEST_WAIT * lead) &&
            !model_is_tethered(observation->model, i)) {
            chosen =
                is_first ? lesser(chosen, record->end + wait) : greater(chosen, record->end + wait);
        }
    }
    return chosen;
}

/* The problem, and with it how far each body slides or swings and how high each bounces. */
static Problem with_sights(const Model *model, const Problem *problem)
{
    Problem sights = {0};
    for (int i = 0; i < problem->variables.count; i++) {
        ARRAY_PUSH(&sights.variables, problem->variables.items[i]);
    }
    for (int i = 0; i < model->balls.count && model->in_pieces; i++) {
        bool is_held = model->balls.items[i].friction > 0 || model_is_tethered(model, i);
        if (!model->balls.items[i].fixed && (is_held || model->gravity.y < 0)) {
            ARRAY_PUSH(&sights.variables,
                       (Variable){.owner = OWNER_BALL,
                                  .index = i,
                                  .when = WHEN_AFTER,
                                  .quantity = is_held ? QUANTITY_DISTANCE : QUANTITY_RISE,
                                  .role = ROLE_IMPLIED,
                                  .is_outcome = true});
        }
    }
    return sights;
}

/* Past its extreme, a body that has stopped needs a moment, and one that comes back a while. */
static double time_to_show(const Builder *builder, const Observation *observation,
                           const Variable *variable, double reached)
{
    const Model *model = observation->model;
    if (!variable_is_extreme(variable)) {
        return reached;
    }
    double start = observation->balls.items[variable->index].end;
    double overrun = builder->trial->is_posed ? 0.8 : 3;
    bool stops = model->balls.items[variable->index].friction > 0 &&
                 !model_is_tethered(model, variable->index);
    return reached + (stops ? 0.1 : overrun) * (reached - start);
}

/* Long enough to reach every answer and to see the bodies leave, and in a problem short of a second
 * bounce, which is no part of the question. */
static double fit_duration(const Builder *builder, const Observation *observation)
{
    const Problem *sights = observation->watch.problem;
    if (observation->first_ball < 0) {
        /* With no impact, the last event is a body sliding to a stop. */
        bool stops = observation->last_event_time > 0 && model_settles(observation->model);
        return stops ? 1.1 * observation->last_event_time : plain_duration(builder);
    }
    double first = observation->balls.items[observation->first_ball].start;
    double lead = builder->scenario->has_meet ? builder->scenario->meet_time : first;
    double needed = builder->staged_until;
    double shown = departure_time(observation, lead, false);
    for (int i = 0; i < sights->variables.count; i++) {
        const Variable *variable = &sights->variables.items[i];
        Measurement found = observation_measure(observation, variable);
        bool never_settles =
            variable->when == WHEN_END && observation->seen_until < observation->model->duration;
        if (found.is_reached && !never_settles && found.time < observation->model->duration / 2) {
            needed = greater(needed, variable->role == ROLE_IMPLIED ? 0 : found.time);
            shown = greater(shown, time_to_show(builder, observation, variable, found.time));
        }
    }
    needed = greater(needed, observation->balls.items[observation->first_ball].end);
    shown = greater(shown, needed + greater(lead * (model_settles(observation->model) ? 0.8 : 0.25),
                                            0.1 * (needed - first)));
    for (int i = 0; i < observation->repeat_count && builder->trial->is_posed; i++) {
        double left = observation->repeats[i] - needed;
        shown = left > 1e-3 * needed ? lesser(shown, needed + 0.9 * left) : shown;
    }
    return shown > 0 ? shown : plain_duration(builder);
}

/* Rounded up to three figures. */
static double tidy_duration(double duration)
{
    int decade = maths_decade(duration) - 2;
    double power = maths_power_of_ten(abs(decade));
    return decade < 0 ? ceil(duration * power) / power : ceil(duration / power) * power;
}

/* A bullet's block would seem to stand still, and its momentum to vanish. */
static bool may_crawl(const Builder *builder)
{
    const Scenario *scenario = builder->scenario;
    const Model *model = &scenario->model;
    bool claims_place = false;
    FOR_CHILDREN (claim, node_member(builder->root, "expect")) {
        claims_place |= node_member(claim, "position") != NULL;
    }
    return scenario->has_meet && model->balls.count == 2 && model->method == METHOD_EXACT &&
           vec2_is_zero(model->gravity) && !model->has_box && !claims_place &&
           !node_member(builder->root, "duration") && !node_member(builder->root, "timestep");
}

static double choose_duration(Builder *builder, const Problem *problem)
{
    Model *model = &builder->scenario->model;
    double duration = plain_duration(builder);
    model->in_pieces |= wants_pieces(builder, problem);
    bool is_fitted = is_open(builder, problem);
    if (!is_fitted && !may_crawl(builder)) {
        return duration;
    }
    Problem sights = with_sights(model, problem);
    Observation observation = {0};
    Diagnostics unheard = {0};
    observation_run(&observation, model, look_ahead(builder, &sights), &unheard);
    if (is_fitted && builder->trial->is_posed && !model_settles(model)) {
        /* It stopped at the last answer, and a second bounce may come before the end. */
        Watch farther = observation.watch;
        farther.first_look = fit_duration(builder, &observation);
        observation_run(&observation, model, farther, &unheard);
    }
    if (is_fitted) {
        duration = tidy_duration(fit_duration(builder, &observation));
    } else {
        double lead = builder->scenario->meet_time;
        double leaving = departure_time(&observation, lead, true);
        duration =
            isfinite(leaving) && leaving > (1 + CRAWL) * lead ? tidy_duration(leaving) : duration;
    }
    diagnostics_free(&unheard);
    observation_free(&observation);
    ARRAY_FREE(&sights.variables);
    return lesser(duration, LIMIT_TIME);
}

void timing_read(Builder *builder, const Problem *problem)
{
    Scenario *scenario = builder->scenario;
    scenario->model.duration =
        problem ? choose_duration(builder, problem) : plain_duration(builder);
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
