/* The third body and those after it, each placed in the path of the one before. */
#include "base/maths.h"
#include "scenario/staging/sizing.h"
#include "scenario/staging/staging.h"
#include "sim/sim.h"

/* In summed sizes: how far the striker goes between its two collisions. */
#define LEG 3.0

/* As a multiple of the time so far. Anything longer is a chase between equal speeds. */
#define LONGEST_LEG 1e6

enum {
    MOST_ATTEMPTS = 5 /* each with a leg three times as long */
};

typedef struct {
    int ball;
    double first_hit;  /* of that ball */
    double busy_until; /* the end of the latest collision */
} Rehearsal;

static void on_impacts(void *context, const ImpactGroup *group)
{
    Rehearsal *rehearsal = context;
    rehearsal->busy_until =
        greater(rehearsal->busy_until, group->time + impact_group_duration(group));
    for (int i = 0; i < group->ball_count; i++) {
        if (group->balls[i].ball == rehearsal->ball) {
            rehearsal->first_hit = lesser(rehearsal->first_hit, group->time);
        }
    }
}

/* Runs the first `count` entrants alone. `states` may be NULL. */
static Rehearsal rehearse(const Staging *staging, int count, double time, BallState *states)
{
    Rehearsal rehearsal = {count - 1, INFINITY, 0};
    Model model = rewind_subset(staging, count);
    model.duration = model.timestep = 2 * time;
    Diagnostics unheard = {0};
    Sim *sim = sim_create(&model, (SimListener){on_impacts, &rehearsal, NULL});
    sim_advance(sim, time, &unheard);
    if (states) {
        sim_sample(sim, states);
    }
    sim_destroy(sim);
    diagnostics_free(&unheard);
    model_free(&model);
    return rehearsal;
}

/* Whether it starts clear of the others, and is first hit when it should be. */
static bool keeps_appointment(const Staging *staging, int index, double time)
{
    const Entrant *follower = &staging->entrants.items[index];
    FOR_ENTRANTS (other, staging, index) {
        if (pose_overlap(other->ball, follower->ball)) {
            return false;
        }
    }
    return fabs(rehearse(staging, index + 1, time * (1 + 1e-4), NULL).first_hit - time) <
           1e-5 * time;
}

static bool place_in_path(Staging *staging, int index, double ready, BallState *states)
{
    Entrant *follower = &staging->entrants.items[index];
    const Entrant *striker = follower - 1;
    const Ball arriving = *follower->ball;
    Vec2 velocity = states[index - 1].velocity;
    double reach = sizing_apparent_radius(striker->ball) + sizing_apparent_radius(follower->ball);
    double leg = LEG * reach / vec2_distance(velocity, arriving.velocity);
    if (!vec2_is_zero(velocity)) {
        leg = lesser(leg, 0.3 * vec2_length(velocity) / rewind_drag(staging, striker));
    }
    leg *= staging->builder->trial->varies_times ? 0.8 : 1;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && leg < LONGEST_LEG * ready;
         attempt++, leg *= 3) {
        rehearse(staging, index, ready + leg, states);
        *follower->ball = arriving;
        pose_follower(staging, follower, states);
        follower->place = follower->ball->position;
        staging_anchor(staging, follower,
                       vec2_unit(vec2_sub(follower->place, states[index - 1].position)));
        rewind_entrant(staging, follower, ready + leg);
        if (keeps_appointment(staging, index, ready + leg)) {
            staging->builder->staged_until = ready + leg;
            return true;
        }
    }
    return false;
}

/* A hung ball hands the blow straight to the next, as in a cradle. */
static bool place_in_cradle(Staging *staging, Entrant *follower, double lead)
{
    const Entrant *striker = follower - 1;
    if (!striker->string || !vec2_is_zero(follower->ball->velocity) ||
        staging->opening != OPENING_MEETING || staging->normal.y != 0 ||
        !vec2_is_zero(striker->ball->velocity) || striker->fall_time > 0 ||
        node_member(staging->meet, "offset")) {
        return false;
    }
    double reach = pose_half_size(striker->ball, staging->normal) +
                   pose_half_size(follower->ball, staging->normal);
    follower->place = follower->ball->position =
        vec2_add_scaled(striker->place, staging->normal, reach);
    staging_anchor(staging, follower, staging->normal);
    rewind_entrant(staging, follower, lead);
    return true;
}

/* Several at rest step on a turning body together, spread round it. */
static bool place_on_rim(Staging *staging, Entrant *follower, double lead)
{
    const Entrant *pair = staging->entrants.items;
    if (!staging->grabs || staging->closing > 0 || !vec2_is_zero(follower->ball->velocity)) {
        return false;
    }
    const Entrant *turning = &pair[pair[0].ball->spin == 0];
    const Entrant *rider = &pair[turning == pair];
    double degrees = 360.0 * (double)(follower - pair - 1) / (staging->entrants.count - 1);
    Vec2 arm =
        vec2_rotate(vec2_sub(rider->place, turning->place), maths_direction_degrees(degrees));
    follower->place = follower->ball->position = vec2_add(turning->place, arm);
    rewind_entrant(staging, follower, lead);
    ARRAY_PUSH(&staging->model->grabs, (Grab){lead, turning->number, follower->number});
    return true;
}

bool sequence_place(Staging *staging, int index, double lead)
{
    Builder *builder = staging->builder;
    Entrant *follower = &staging->entrants.items[index];
    if (place_in_cradle(staging, follower, lead) || place_on_rim(staging, follower, lead)) {
        return true;
    }
    if (follower->ball->shape == SHAPE_ROD || follower[-1].ball->shape == SHAPE_ROD ||
        follower->fall_time > 0) {
        node_error(builder->diagnostics, follower->node,
                   "a rod or a drop can be staged only in the first collision; list those balls "
                   "first, or give the balls positions");
        return false;
    }
    BallState *states = memory_allocate((size_t)index, sizeof *states);
    double ready = builder->staged_until + 1e-4 * lead;
    double busy_until = rehearse(staging, index, ready, states).busy_until;
    if (busy_until > ready) {
        ready = busy_until + 1e-4 * lead;
        rehearse(staging, index, ready, states);
    }
    bool is_placed = place_in_path(staging, index, ready, states);
    if (!is_placed) {
        node_error(builder->diagnostics, follower->node,
                   "%s cannot meet %s next: they would never close, or one would have to pass "
                   "through another ball; check the speeds and the order of the list",
                   follower[-1].ball->name, follower->ball->name);
    }
    free(states);
    return is_placed;
}
