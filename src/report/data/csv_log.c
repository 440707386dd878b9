#include "report/data/csv_log.h"

#include <stddef.h>

#include "report/impact_names.h"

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
} Row;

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
};

CsvFile *csv_log_create(CsvTarget target)
{
    return csv_file_create(target, (CsvLayout){columns, COUNT_OF(columns), sizeof(Row)});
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
            body.inertia += body.mass * share * vec2_dot(arm, arm) +
                            ball->mass * ball->radius * ball->radius / 2;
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

void csv_log_add(CsvFile *log, const Scenario *scenario, const ImpactGroup *group,
                 const Assessment *assessment)
{
    bool may_be_stuck = has_bodies(group);
    for (int i = 0; i < group->impact_count; i++) {
        const Impact *impact = &group->impacts[i];
        Row *row = csv_file_add_row(log);
        *row = (Row){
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
        };
    }
}
