#include "sim/forces/constraints.h"

#include "sim/impact/pulses.h"

/* A row whose pivot is this small a share of its diagonal says nothing new. */
#define REDUNDANT_SHARE 1e-13

enum {
    REFINEMENTS = 3
};

void constraints_free(Constraints *constraints)
{
    ARRAY_FREE(&constraints->rows);
    ARRAY_FREE(&constraints->order);
    ARRAY_FREE(&constraints->bearing);
    ARRAY_FREE(&constraints->factors);
    ARRAY_FREE(&constraints->steps);
}

static Row *add_row(Constraints *constraints, RowKind kind, const Touch *touch)
{
    Attachment a = expansion_attach(constraints->expansion, touch->contact.a);
    Attachment b = expansion_attach(constraints->expansion, touch->contact.b);
    ARRAY_PUSH(&constraints->rows, (Row){.kind = kind,
                                         .touch = *touch,
                                         .a = {a.mover, touch->arm_a},
                                         .b = {b.mover, touch->arm_b},
                                         .is_engaged = kind != ROW_PARTING});
    return &constraints->rows.items[constraints->rows.count - 1];
}

/* Between the centres of two balls, or one and the ground, in a direction that stays. */
static Row *add_fixed_row(Constraints *constraints, RowKind kind, int disc, int collider,
                          Vec2 normal)
{
    const Expansion *expansion = constraints->expansion;
    Touch touch = {.contact = {.a = disc, .b = collider, .normal = normal},
                   .feature = FEATURE_FIXED,
                   .arm_a = expansion_attach(expansion, disc).arm,
                   .arm_b = expansion_attach(expansion, collider).arm};
    touch.contact.point = motion_at(expansion->world, disc, 0).position;
    return add_row(constraints, kind, &touch);
}

static void gather_touches(Constraints *constraints)
{
    const World *world = constraints->expansion->world;
    for (int disc = 0; disc < world->disc_count; disc++) {
        Motion motion = motion_at(world, disc, world->now);
        for (int collider = world_collider_count(world) - 1; collider >= 0; collider--) {
            if (!world_lists_pair(world, disc, collider) ||
                !contact_may_be_within(world, &motion, disc, collider, world_near_gap(world)) ||
                !world_can_hit(world, disc, collider)) {
                continue;
            }
            Touch touches[MOST_TOUCHES];
            for (int i = 0, count = shapes_closest(world, disc, collider, touches); i < count;
                 i++) {
                const Contact *contact = &touches[i].contact;
                bool may_bear = contact->closing >= -world_noise_speed(world) &&
                                !contact_grazes(world, contact) &&
                                contact_can_close(world, contact);
                if (contact_touches(contact)) {
                    add_row(constraints, may_bear ? ROW_SUPPORT : ROW_PARTING, &touches[i]);
                }
            }
        }
    }
}

/* A pulse gives the impulse of the instant collision. These rows keep other forces, such as an
 * egg's weight, from spoiling its outcome. */
static void gather_pulses(Constraints *constraints)
{
    const World *world = constraints->expansion->world;
    for (int i = 0; i < world->pulses.count; i++) {
        const ActivePulse *pulse = &world->pulses.items[i];
        for (int axis = 0; !pulse->push && axis <= pulse->sticks; axis++) {
            add_fixed_row(constraints, pulse->sticks ? ROW_BOND : ROW_SUPPORT, pulse->a, pulse->b,
                          axis ? vec2_perp(pulse->normal) : pulse->normal)
                ->pulse = pulse;
        }
    }
}

static bool lies_on_floor(const World *world, const Row *row)
{
    int collider = row->touch.contact.b;
    return row->kind == ROW_SUPPORT && !row->pulse && is_wall(world, collider) &&
           !is_string(world, collider) && world_wall(world, collider)->kind == WALL_FLOOR;
}

static double floor_coefficient(Constraints *constraints, int mover)
{
    const World *world = constraints->expansion->world;
    double mass = 0;
    double weighted = 0;
    for (int i = 0; i < constraints->rows.count; i++) {
        Row *row = &constraints->rows.items[i];
        if (row->a.mover == mover && lies_on_floor(world, row)) {
            const Ball *ball = world_ball(world, row->touch.contact.a);
            row->is_floor = true;
            mass += ball_is_box(ball) ? ball->mass : 0;
            weighted += ball_is_box(ball) ? ball->mass * ball->friction : 0;
        }
    }
    return mass > 0 ? weighted / mass : 0;
}

static double table_grip(const World *world, int body)
{
    double grip = 0;
    FOR_EACH_MEMBER (world, body, member) {
        const Ball *ball = world_ball(world, member);
        grip += ball->friction * ball->mass * world->model->table_gravity;
    }
    return grip;
}

static void gather_friction(Constraints *constraints, int index)
{
    const World *world = constraints->expansion->world;
    Mover *mover = constraints_mover(constraints, index);
    bool on_table = world->model->has_table;
    mover->grip = on_table ? table_grip(world, mover->body) : floor_coefficient(constraints, index);
    if (mover->grip == 0) {
        return;
    }
    Vec2 sliding = vec2(mover->velocity[0].x, on_table ? mover->velocity[0].y : 0);
    mover->heading = vec2_unit(sliding);
    mover->friction =
        vec2_length(sliding) > world_noise_speed(world) ? FRICTION_SLIDES : FRICTION_HOLDS;
    if (mover->friction != FRICTION_HOLDS) {
        return;
    }
    mover->velocity[0] = vec2(0, on_table ? 0 : mover->velocity[0].y);
    static const RowKind kinds[] = {ROW_GRIP, ROW_GRIP, ROW_VEER};
    for (int i = 0; i < (on_table ? COUNT_OF(kinds) : 1); i++) {
        Row *row = add_fixed_row(constraints, kinds[i], mover->body, NOTHING, vec2(1, 0));
        row->a.arm = vec2(0, 0);
        row->is_across = i > 0;
    }
}

void constraints_gather(Constraints *constraints, Expansion *expansion)
{
    constraints->expansion = expansion;
    constraints->rows.count = constraints->order.count = 0;
    gather_touches(constraints);
    gather_pulses(constraints);
    for (int i = GROUND_MOVER + 1; i < expansion->movers.count; i++) {
        gather_friction(constraints, i);
    }
    for (RowKind kind = ROW_GRIP; kind <= ROW_PARTING; kind++) {
        for (int i = 0; i < constraints->rows.count; i++) {
            if (constraints->rows.items[i].kind == kind) {
                ARRAY_PUSH(&constraints->order, i);
            }
        }
    }
}

/* The normal and the levers of order k. A face turns with its owner, and the force on it acts
 * where the other's vertex has got to. */
static void extend_geometry(const Expansion *expansion, Row *row, int k)
{
    Feature feature = row->touch.feature;
    Vec2 offset = k == 0 ? row->touch.offset
                         : vec2_sub(attachment_displacement(expansion, row->b, k),
                                    attachment_displacement(expansion, row->a, k));
    if (feature == FEATURE_VERTICES || feature == FEATURE_STRING) {
        bearing_extend(&row->bearing, k, offset);
        row->normal[k] = vec2_scale(row->bearing.unit[k], feature == FEATURE_STRING ? -1 : 1);
    } else {
        int owner = feature == FEATURE_FACE_OF_A   ? row->a.mover
                    : feature == FEATURE_FACE_OF_B ? row->b.mover
                                                   : GROUND_MOVER;
        row->normal[k] =
            attachment_arm(expansion, (Attachment){owner, row->touch.contact.normal}, k);
    }
    row->arm_a[k] =
        vec2_add_scaled(attachment_arm(expansion, row->a, k), offset, feature == FEATURE_FACE_OF_A);
    row->arm_b[k] = vec2_add_scaled(attachment_arm(expansion, row->b, k), offset,
                                    -(feature == FEATURE_FACE_OF_B));
    row->lever_a[k] = row->lever_b[k] = 0;
    bool turns_a = expansion->movers.items[row->a.mover].shows_turn;
    bool turns_b = expansion->movers.items[row->b.mover].shows_turn;
    for (int j = 0; j <= k && (turns_a || turns_b); j++) {
        row->lever_a[k] += turns_a ? vec2_cross(row->arm_a[j], row->normal[k - j]) : 0;
        row->lever_b[k] += turns_b ? vec2_cross(row->arm_b[j], row->normal[k - j]) : 0;
    }
}

/* Friction must point along the velocity: the term of order k of their cross product. */
static double misalignment(const Mover *mover, int k)
{
    double sum = 0;
    for (int j = 0; j < k; j++) {
        Vec2 velocity = mover->velocity[k - j];
        double along = k == 1 ? mover->slip_rate : vec2_dot(velocity, mover->heading);
        sum += mover->veer[j].y * along - mover->veer[j].x * vec2_cross(mover->heading, velocity);
    }
    return sum;
}

double constraints_slack(const Constraints *constraints, const Row *row, int k)
{
    const Mover *a = constraints_mover(constraints, row->a.mover);
    const Mover *b = constraints_mover(constraints, row->b.mover);
    if (row->kind == ROW_VEER) {
        return misalignment(a, k);
    }
    if (row->pulse && k == 0) {
        return 0;
    }
    double slack = 0;
    for (int j = 0; j <= k; j++) {
        slack += vec2_dot(row->normal[j], vec2_sub(b->velocity[k - j], a->velocity[k - j])) +
                 (row->lever_b[j] * b->spin[k - j] - row->lever_a[j] * a->spin[k - j]);
    }
    if (row->pulse) {
        slack -=
            vec2_dot(row->pulse->parting, row->normal[0]) * pulse_rate_term(row->pulse, k - 1) / k;
    }
    return slack;
}

/* The friction that comes with each newton of a floor's support. */
static Vec2 drag_of(const Constraints *constraints, const Row *row)
{
    const Mover *mover = constraints_mover(constraints, row->a.mover);
    bool drags = row->is_floor && mover->friction != FRICTION_HOLDS;
    return vec2_scale(mover->heading, drags ? -mover->grip : 0);
}

/* The change in one row's rate of parting for a unit force in another. */
static double coupling(const Constraints *constraints, const Row *felt, const Row *source)
{
    double sum = 0;
    for (int end = 0; end < 2; end++) {
        int index = end ? felt->b.mover : felt->a.mover;
        if (index == GROUND_MOVER || (index != source->a.mover && index != source->b.mover)) {
            continue;
        }
        const Mover *mover = constraints_mover(constraints, index);
        bool is_b = index == source->b.mover;
        Vec2 force =
            is_b ? source->normal[0] : vec2_sub(drag_of(constraints, source), source->normal[0]);
        double torque = is_b ? source->lever_b[0] : -source->lever_a[0];
        double lever = end ? felt->lever_b[0] : felt->lever_a[0];
        sum += (end ? 1 : -1) * (mover->inverse_mass * vec2_dot(force, felt->normal[0]) +
                                 mover->inverse_inertia * torque * lever);
    }
    return sum;
}

static double *factor_at(const Constraints *constraints, int line, int column)
{
    return &constraints->factors.items[line * constraints->rows.count + column];
}

/* Borders the LU factors with one more row. False if it is redundant. */
static bool factor_row(Constraints *constraints, const Row *row, int k)
{
    const Mover *mover = constraints_mover(constraints, row->a.mover);
    int last = constraints->bearing.count;
    /* Turning the friction brings it into line by itself, as well as by turning the velocity. */
    double diagonal = coupling(constraints, row, row) +
                      (row->kind == ROW_VEER ? (k + 1) * mover->slip_rate / mover->grip : 0);
    double pivot = diagonal;
    for (int i = 0; i < last; i++) {
        double upper = coupling(constraints, constraints_bearing_row(constraints, i), row);
        double lower = coupling(constraints, row, constraints_bearing_row(constraints, i));
        for (int j = 0; j < i; j++) {
            upper -= *factor_at(constraints, i, j) * *factor_at(constraints, j, last);
            lower -= *factor_at(constraints, last, j) * *factor_at(constraints, j, i);
        }
        *factor_at(constraints, i, last) = upper;
        *factor_at(constraints, last, i) = lower / *factor_at(constraints, i, i);
        pivot -= *factor_at(constraints, last, i) * upper;
    }
    *factor_at(constraints, last, last) = pivot;
    return pivot > REDUNDANT_SHARE * diagonal;
}

/* A guide takes the place of the friction across it. */
static void aim_friction(Row *row, const Mover *mover)
{
    Vec2 along = row->kind == ROW_VEER || mover->guide ? mover->heading : vec2(1, 0);
    row->touch.contact.normal = row->is_across ? vec2_perp(along) : along;
    row->is_engaged =
        mover->friction == (row->kind == ROW_GRIP ? FRICTION_HOLDS : FRICTION_SLIPS) &&
        !(row->is_across && mover->guide);
}

static void factor(Constraints *constraints, int k)
{
    int count = constraints->rows.count;
    ARRAY_RESERVE(&constraints->factors, count * count);
    ARRAY_RESERVE(&constraints->steps, count);
    constraints->bearing.count = 0;
    for (int i = 0; i < count; i++) {
        Row *row = &constraints->rows.items[constraints->order.items[i]];
        if (row->kind <= ROW_VEER) {
            aim_friction(row, constraints_mover(constraints, row->a.mover));
        }
        extend_geometry(constraints->expansion, row, 0);
        row->mass = 1 / greater(coupling(constraints, row, row), DBL_MIN);
        row->bears = row->is_engaged && factor_row(constraints, row, k);
        if (row->bears) {
            ARRAY_PUSH(&constraints->bearing, constraints->order.items[i]);
        }
    }
}

static void substitute(const Constraints *constraints, double *values)
{
    for (int i = 0; i < constraints->bearing.count; i++) {
        for (int j = 0; j < i; j++) {
            values[i] -= *factor_at(constraints, i, j) * values[j];
        }
    }
    for (int i = constraints->bearing.count - 1; i >= 0; i--) {
        for (int j = i + 1; j < constraints->bearing.count; j++) {
            values[i] -= *factor_at(constraints, i, j) * values[j];
        }
        values[i] /= *factor_at(constraints, i, i);
    }
}

/* The forces, by place among the bearing rows, that take out their slack of order k. */
static const double *solve(Constraints *constraints, int k, double multiple)
{
    double *steps = constraints->steps.items;
    for (int i = 0; i < constraints->bearing.count; i++) {
        steps[i] =
            -multiple * constraints_slack(constraints, constraints_bearing_row(constraints, i), k);
    }
    substitute(constraints, steps);
    return steps;
}

bool constraints_is_redundant(Constraints *constraints, const Row *row)
{
    return !factor_row(constraints, row, 0);
}

const double *constraints_blend(Constraints *constraints, const Row *row)
{
    double *shares = constraints->steps.items;
    for (int i = 0; i < constraints->bearing.count; i++) {
        shares[i] = coupling(constraints, constraints_bearing_row(constraints, i), row);
    }
    substitute(constraints, shares);
    return shares;
}

/* Adds to order k a force along the row's geometry of order j. */
static void push_along(const Constraints *constraints, const Row *row, int k, int j, double force)
{
    Vec2 on_b = vec2_scale(row->normal[j], force);
    Vec2 on_a = vec2_sub(vec2_scale(drag_of(constraints, row), j == 0 ? force : 0), on_b);
    mover_add_force(constraints_mover(constraints, row->a.mover), k, on_a,
                    -force * row->lever_a[j]);
    if (row->b.mover != GROUND_MOVER) {
        mover_add_force(constraints_mover(constraints, row->b.mover), k, on_b,
                        force * row->lever_b[j]);
    }
}

void constraints_apply(Constraints *constraints, int k)
{
    bool is_stale = k == 0;
    for (int i = 0; i < constraints->bearing.count && !is_stale; i++) {
        is_stale = constraints_bearing_row(constraints, i)->kind == ROW_VEER;
    }
    if (is_stale) {
        factor(constraints, k);
    }
    for (int i = 0; i < constraints->rows.count; i++) {
        Row *row = &constraints->rows.items[i];
        extend_geometry(constraints->expansion, row, k + 1);
        row->force[k] = 0;
        for (int j = 1; j <= k && row->bears; j++) {
            if (row->force[k - j] != 0) {
                push_along(constraints, row, k, j, row->force[k - j]);
            }
        }
    }
    /* Very unequal masses lose digits in the factors, and solving again wins them back. */
    for (int pass = 0; pass < (constraints->bearing.count > 1 ? REFINEMENTS : 1); pass++) {
        const double *steps = solve(constraints, k + 1, k + 1);
        for (int i = 0; i < constraints->bearing.count; i++) {
            Row *row = constraints_bearing_row(constraints, i);
            Mover *mover = constraints_mover(constraints, row->a.mover);
            row->force[k] += steps[i];
            push_along(constraints, row, k, 0, steps[i]);
            if (row->kind == ROW_VEER) {
                mover->veer[k].y = row->force[k] / mover->grip;
            }
        }
    }
}

void constraints_project(Constraints *constraints)
{
    const double *steps = solve(constraints, 0, 1);
    for (int i = 0; i < constraints->bearing.count; i++) {
        /* Rows that are nearly redundant would magnify the rounding into a jolt. */
        if (fabs(steps[i]) > 100 * world_noise_speed(constraints->expansion->world) *
                                 constraints_bearing_row(constraints, i)->mass) {
            return;
        }
    }
    for (int i = 0; i < constraints->bearing.count; i++) {
        const Row *row = constraints_bearing_row(constraints, i);
        for (int end = 0; end < 2; end++) {
            Mover *mover = constraints_mover(constraints, end ? row->b.mover : row->a.mover);
            double impulse = end ? steps[i] : -steps[i];
            Vec2 change = vec2_scale(row->normal[0], impulse * mover->inverse_mass);
            if (mover->friction == FRICTION_HOLDS || mover->friction == FRICTION_SLIPS) {
                change = vec2(0, constraints->expansion->world->model->has_table ? 0 : change.y);
            }
            mover->velocity[0] = vec2_add(mover->velocity[0], change);
            mover->spin[0] +=
                impulse * mover->inverse_inertia * (end ? row->lever_b[0] : row->lever_a[0]);
        }
    }
}

Vec2 constraints_friction(const Constraints *constraints, int mover, int k)
{
    Vec2 friction = vec2(0, 0);
    for (int i = 0; i < constraints->bearing.count; i++) {
        const Row *row = constraints_bearing_row(constraints, i);
        if (row->a.mover == mover) {
            Vec2 unit =
                row->kind <= ROW_VEER ? vec2_scale(row->normal[0], -1) : drag_of(constraints, row);
            friction = vec2_add_scaled(friction, unit, row->force[k]);
        }
    }
    return friction;
}
