#include "report/data/csv_log.h"

#include <stddef.h>

#include "report/amounts.h"

/* Balls that had stuck together before the impact. A row names only the one that was touched, so
 * an audit needs these to account for the rest. */
typedef struct {
    const char *name;
    double mass, inertia;
    Vec2 center;
} Body;

static const Body NO_BODY = {"", NAN, NAN, {NAN, NAN}};

typedef struct {
    double mass, radius;
    Vec2 position, before, after;
    double spin_before, spin_after;
    const char *flight;
    Body body;
} Party;

typedef struct {
    int64_t index, group, group_balls;
    const char *kind;
    ImpactNames names;
    double time, restitution, impulse;
    Vec2 normal;
    Party a, b;
    Vec2 momentum_before, momentum_after;
    double momentum_drift, energy_before, energy_after, expected_loss, energy_drift;
    unsigned failed;
    bool has_apparatus;
} Row;

/* A party's shape, and what holds its body. */
typedef struct {
    const char *shape, *turns, *held_by;
    double length, height, angle, inertia;
    Vec2 pivot, external;
} Build;

static const Build NO_BUILD = {"", "", "", NAN, NAN, NAN, NAN, {NAN, NAN}, {NAN, NAN}};

/* Only a model that is `in_pieces` fills in the rest, so that a gas is logged no slower for it. */
typedef struct {
    Row row;
    double duration, force, peak, squash;
    Vec2 point, external;
    Build a, b;
} LongRow;

enum {
    APPARATUS_COLUMNS = 30
};

static const CsvColumn columns[] = {
    {"index", CELL_COUNT, offsetof(Row, index)},
    {"time", CELL_NUMBER, offsetof(Row, time)},
    {"group", CELL_COUNT, offsetof(Row, group)},
    {"kind", CELL_TEXT, offsetof(Row, kind)},
    {"a", CELL_TEXT, offsetof(Row, names.a)},
    {"b", CELL_TEXT, offsetof(Row, names.b)},
    {"restitution", CELL_NUMBER, offsetof(Row, restitution)},
    {"normal_x", CELL_NUMBER, offsetof(Row, normal.x)},
    {"normal_y", CELL_NUMBER, offsetof(Row, normal.y)},
    {"impulse", CELL_NUMBER, offsetof(Row, impulse)},
    {"a_mass", CELL_NUMBER, offsetof(Row, a.mass)},
    {"a_x", CELL_NUMBER, offsetof(Row, a.position.x)},
    {"a_y", CELL_NUMBER, offsetof(Row, a.position.y)},
    {"a_vx_before", CELL_NUMBER, offsetof(Row, a.before.x)},
    {"a_vy_before", CELL_NUMBER, offsetof(Row, a.before.y)},
    {"a_vx_after", CELL_NUMBER, offsetof(Row, a.after.x)},
    {"a_vy_after", CELL_NUMBER, offsetof(Row, a.after.y)},
    {"b_mass", CELL_OPTIONAL, offsetof(Row, b.mass)},
    {"b_x", CELL_OPTIONAL, offsetof(Row, b.position.x)},
    {"b_y", CELL_OPTIONAL, offsetof(Row, b.position.y)},
    {"b_vx_before", CELL_OPTIONAL, offsetof(Row, b.before.x)},
    {"b_vy_before", CELL_OPTIONAL, offsetof(Row, b.before.y)},
    {"b_vx_after", CELL_OPTIONAL, offsetof(Row, b.after.x)},
    {"b_vy_after", CELL_OPTIONAL, offsetof(Row, b.after.y)},
    {"px_before", CELL_NUMBER, offsetof(Row, momentum_before.x)},
    {"py_before", CELL_NUMBER, offsetof(Row, momentum_before.y)},
    {"px_after", CELL_NUMBER, offsetof(Row, momentum_after.x)},
    {"py_after", CELL_NUMBER, offsetof(Row, momentum_after.y)},
    {"momentum_drift", CELL_NUMBER, offsetof(Row, momentum_drift)},
    {"ke_before", CELL_NUMBER, offsetof(Row, energy_before)},
    {"ke_after", CELL_NUMBER, offsetof(Row, energy_after)},
    {"ke_expected_loss", CELL_NUMBER, offsetof(Row, expected_loss)},
    {"ke_drift", CELL_NUMBER, offsetof(Row, energy_drift)},
    {"verdict", CELL_VERDICT, offsetof(Row, failed)},
    {"a_radius", CELL_NUMBER, offsetof(Row, a.radius)},
    {"a_spin_before", CELL_NUMBER, offsetof(Row, a.spin_before)},
    {"a_spin_after", CELL_NUMBER, offsetof(Row, a.spin_after)},
    {"b_radius", CELL_OPTIONAL, offsetof(Row, b.radius)},
    {"b_spin_before", CELL_OPTIONAL, offsetof(Row, b.spin_before)},
    {"b_spin_after", CELL_OPTIONAL, offsetof(Row, b.spin_after)},
    {"group_balls", CELL_COUNT, offsetof(Row, group_balls)},
    {"a_flight", CELL_TEXT, offsetof(Row, a.flight)},
    {"b_flight", CELL_TEXT, offsetof(Row, b.flight)},
    {"a_body", CELL_TEXT, offsetof(Row, a.body.name)},
    {"a_body_mass", CELL_OPTIONAL, offsetof(Row, a.body.mass)},
    {"a_body_x", CELL_OPTIONAL, offsetof(Row, a.body.center.x)},
    {"a_body_y", CELL_OPTIONAL, offsetof(Row, a.body.center.y)},
    {"a_body_inertia", CELL_OPTIONAL, offsetof(Row, a.body.inertia)},
    {"b_body", CELL_TEXT, offsetof(Row, b.body.name)},
    {"b_body_mass", CELL_OPTIONAL, offsetof(Row, b.body.mass)},
    {"b_body_x", CELL_OPTIONAL, offsetof(Row, b.body.center.x)},
    {"b_body_y", CELL_OPTIONAL, offsetof(Row, b.body.center.y)},
    {"b_body_inertia", CELL_OPTIONAL, offsetof(Row, b.body.inertia)},
    {"duration", CELL_OPTIONAL, offsetof(LongRow, duration)},
    {"mean_force", CELL_OPTIONAL, offsetof(LongRow, force)},
    {"peak_force", CELL_OPTIONAL, offsetof(LongRow, peak)},
    {"squash", CELL_OPTIONAL, offsetof(LongRow, squash)},
    {"point_x", CELL_OPTIONAL, offsetof(LongRow, point.x)},
    {"point_y", CELL_OPTIONAL, offsetof(LongRow, point.y)},
    {"external_x", CELL_OPTIONAL, offsetof(LongRow, external.x)},
    {"external_y", CELL_OPTIONAL, offsetof(LongRow, external.y)},
    {"a_shape", CELL_TEXT, offsetof(LongRow, a.shape)},
    {"a_length", CELL_OPTIONAL, offsetof(LongRow, a.length)},
    {"a_height", CELL_OPTIONAL, offsetof(LongRow, a.height)},
    {"a_angle", CELL_OPTIONAL, offsetof(LongRow, a.angle)},
    {"a_inertia", CELL_OPTIONAL, offsetof(LongRow, a.inertia)},
    {"a_turns", CELL_TEXT, offsetof(LongRow, a.turns)},
    {"a_pivot_x", CELL_OPTIONAL, offsetof(LongRow, a.pivot.x)},
    {"a_pivot_y", CELL_OPTIONAL, offsetof(LongRow, a.pivot.y)},
    {"a_held_by", CELL_TEXT, offsetof(LongRow, a.held_by)},
    {"a_external_x", CELL_OPTIONAL, offsetof(LongRow, a.external.x)},
    {"a_external_y", CELL_OPTIONAL, offsetof(LongRow, a.external.y)},
    {"b_shape", CELL_TEXT, offsetof(LongRow, b.shape)},
    {"b_length", CELL_OPTIONAL, offsetof(LongRow, b.length)},
    {"b_height", CELL_OPTIONAL, offsetof(LongRow, b.height)},
    {"b_angle", CELL_OPTIONAL, offsetof(LongRow, b.angle)},
    {"b_inertia", CELL_OPTIONAL, offsetof(LongRow, b.inertia)},
    {"b_turns", CELL_TEXT, offsetof(LongRow, b.turns)},
    {"b_pivot_x", CELL_OPTIONAL, offsetof(LongRow, b.pivot.x)},
    {"b_pivot_y", CELL_OPTIONAL, offsetof(LongRow, b.pivot.y)},
    {"b_held_by", CELL_TEXT, offsetof(LongRow, b.held_by)},
    {"b_external_x", CELL_OPTIONAL, offsetof(LongRow, b.external.x)},
    {"b_external_y", CELL_OPTIONAL, offsetof(LongRow, b.external.y)},
};

CsvFile *csv_log_create(CsvTarget target)
{
    return csv_file_create(target, (CsvLayout){columns, COUNT_OF(columns), sizeof(LongRow),
                                               APPARATUS_COLUMNS, offsetof(Row, has_apparatus)});
}

static Body body_of(const Scenario *scenario, const ImpactGroup *group, const ImpactBall *touched)
{
    Body body = {.name = scenario->model.balls.items[touched->body_before].name};
    int members = 0;
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        if (state->body_before == touched->body_before) {
            const Ball *ball = &scenario->model.balls.items[state->ball];
            Vec2 arm = vec2_sub(state->position, body.center);
            double share = ball->mass / (body.mass + ball->mass);
            body.inertia += body.mass * share * vec2_dot(arm, arm) + ball_inertia(ball);
            body.center = vec2_add_scaled(body.center, arm, share);
            body.mass += ball->mass;
            members++;
        }
    }
    return members > 1 ? body : NO_BODY;
}

static bool has_bodies(const ImpactGroup *group)
{
    bool found = false;
    for (int i = 0; i < group->ball_count; i++) {
        found |= group->balls[i].body_before != group->balls[i].ball;
    }
    return found;
}

static Party party_of(const Scenario *scenario, const ImpactGroup *group, int member,
                      bool may_be_stuck)
{
    if (member < 0) {
        return (Party){NAN, NAN, {NAN, NAN}, {NAN, NAN}, {NAN, NAN}, NAN, NAN, "", NO_BODY};
    }
    const ImpactBall *state = &group->balls[member];
    const Ball *ball = &scenario->model.balls.items[state->ball];
    return (Party){ball->mass,
                   ball->radius,
                   state->position,
                   state->velocity_before,
                   state->velocity_after,
                   state->spin_before,
                   state->spin_after,
                   state->resting     ? "resting"
                   : state->flew_free ? "free"
                                      : "guided",
                   may_be_stuck ? body_of(scenario, group, state) : NO_BODY};
}

static Build build_of(const Model *model, const ImpactGroup *group, int member)
{
    /* By a set of ReactionKind. */
    static const char *const holders[] = {
        "",      "pivot",       "string",       "pivot string",
        "floor", "pivot floor", "string floor", "pivot string floor"};
    Build build = NO_BUILD;
    if (member < 0) {
        return build;
    }
    const ImpactBall *state = &group->balls[member];
    const Ball *ball = &model->balls.items[state->ball];
    build.shape = shape_name(ball->shape);
    build.length = ball_is_box(ball) || ball->shape == SHAPE_ROD ? ball->length : NAN;
    build.height = ball_is_box(ball) ? ball->height : NAN;
    build.angle = ball->shape == SHAPE_ROD ? impact_rod_angle(model, state) : NAN;
    build.inertia = ball_inertia(ball);
    impact_find_pivot(model, group, member, &build.pivot);
    build.turns = "yes";
    for (int i = 0; i < group->ball_count; i++) {
        if (group->balls[i].body_before == state->body_before &&
            !model_ball_can_turn(model, group->balls[i].ball)) {
            build.turns = "no";
        }
    }
    unsigned kinds = 0;
    build.external = vec2(0, 0);
    for (int i = 0; i < group->reaction_count; i++) {
        const Reaction *reaction = &group->reactions[i];
        if (group->balls[reaction->ball].body_before == state->body_before) {
            kinds |= 1U << reaction->kind;
            build.external = vec2_add(build.external, reaction->impulse);
        }
    }
    build.held_by = holders[kinds];
    return build;
}

static void add_apparatus(LongRow *row, const Model *model, const ImpactGroup *group, int index)
{
    const Impact *impact = &group->impacts[index];
    const Pulse none = {.lasts = true, .duration = NAN, .force = NAN, .peak = NAN, .squash = NAN};
    const Pulse *pulse = group->pulses ? &group->pulses[index] : &none;
    row->duration = pulse->lasts ? pulse->duration : 0;
    row->force = pulse->force;
    row->peak = pulse->peak;
    row->squash = pulse->squash;
    row->point = impact->point;
    row->external = impact_reaction_sum(group);
    row->a = build_of(model, group, impact->a);
    row->b = build_of(model, group, impact->b);
}

void csv_log_add(CsvFile *log, const Scenario *scenario, const ImpactGroup *group,
                 const Assessment *assessment)
{
    bool may_be_stuck = has_bodies(group);
    for (int i = 0; i < group->impact_count; i++) {
        const Impact *impact = &group->impacts[i];
        LongRow *row = csv_file_add_row(log);
        row->row = (Row){
            .index = group->first_index + i,
            .group = group->number,
            .group_balls = group->ball_count,
            .kind = impact_kind_names()[impact->kind],
            .names = impact_names(&scenario->model, group, impact),
            .time = group->time,
            .restitution = impact->restitution,
            .impulse = impact->impulse,
            .normal = impact->normal,
            .a = party_of(scenario, group, impact->a, may_be_stuck),
            .b = party_of(scenario, group, impact->b, may_be_stuck),
            .momentum_before = assessment->momentum_before,
            .momentum_after = assessment->momentum_after,
            .momentum_drift = assessment->drift[CHECK_MOMENTUM],
            .energy_before = assessment->energy_before,
            .energy_after = assessment->energy_after,
            .expected_loss = assessment->expected_loss,
            .energy_drift = assessment->drift[CHECK_ENERGY],
            .failed = assessment->failed,
            .has_apparatus = scenario->model.in_pieces,
        };
        if (scenario->model.in_pieces) {
            add_apparatus(row, &scenario->model, group, i);
        }
    }
}
