#include "sim/forces/expansion.h"

#include <float.h>

static Mover mover_of(const World *world, int body)
{
    const Disc *leader = &world->discs[body];
    const ColdDisc *cold = &world->cold[body];
    Mover mover = {.body = body,
                   .inverse_mass = body_inverse_mass(world, body),
                   .inverse_inertia = body_inverse_inertia(world, body),
                   .position = {leader->position},
                   .velocity = {leader->velocity},
                   .spin = {cold->spin},
                   .turn = {{1, 0}}};
    FOR_EACH_MEMBER (world, body, member) {
        Vec2 arm = world->cold[member].arm;
        mover.moment = vec2_add_scaled(mover.moment, arm, world->discs[member].mass);
        mover.shows_turn |= !vec2_is_zero(arm) || world_ball(world, member)->shape == SHAPE_ROD;
    }
    return mover;
}

void expansion_begin(Expansion *expansion, World *world)
{
    expansion->world = world;
    expansion->movers.count = 0;
    ARRAY_PUSH(&expansion->movers, (Mover){.body = NOTHING, .turn = {{1, 0}}});
    for (int disc = 0; disc < world->disc_count; disc++) {
        if (is_movable(world, disc) && world->discs[disc].body == disc) {
            world->cold[disc].mover = expansion->movers.count;
            Mover mover = mover_of(world, disc);
            ARRAY_PUSH(&expansion->movers, mover);
        }
    }
}

Attachment expansion_attach(const Expansion *expansion, int collider)
{
    const World *world = expansion->world;
    if (!is_movable(world, collider)) {
        return (Attachment){.mover = GROUND_MOVER};
    }
    return (Attachment){world->cold[world->discs[collider].body].mover, world->cold[collider].arm};
}

static Vec2 divided(Vec2 vector, double divisor)
{
    return vec2(vector.x / divisor, vector.y / divisor);
}

static Vec2 sizes_of(Vec2 vector)
{
    return vec2(fabs(vector.x), fabs(vector.y));
}

void expansion_open_order(Expansion *expansion, int k)
{
    Vec2 gravity = expansion->world->gravity;
    for (int i = GROUND_MOVER + 1; i < expansion->movers.count; i++) {
        Mover *mover = &expansion->movers.items[i];
        Vec2 turning = vec2(0, 0);
        for (int j = 0; j <= k && mover->shows_turn; j++) {
            turning = vec2_add_scaled(turning, vec2_perp(mover->turn[k - j]), mover->spin[j]);
        }
        mover->turn[k + 1] = divided(turning, k + 1);
        mover->position[k + 1] = divided(mover->velocity[k], k + 1);
        mover->velocity[k + 1] = k == 0 && mover->inverse_mass > 0 ? gravity : vec2(0, 0);
        mover->gross = sizes_of(mover->velocity[k + 1]);
        mover->spin[k + 1] = mover->gross_spin = 0;
        if (k == 0) {
            mover->force_scale = body_mass(expansion->world, mover->body) * vec2_length(gravity);
        }
        if (mover->inverse_mass == 0) {
            Vec2 moment = vec2_rotate(mover->moment, mover->turn[k]);
            mover_add_force(mover, k, vec2(0, 0), vec2_cross(moment, gravity));
            mover->gross_spin =
                vec2_length(moment) * vec2_length(gravity) * mover->inverse_inertia / (k + 1);
        }
    }
}

void mover_add_force(Mover *mover, int k, Vec2 force, double torque)
{
    Vec2 gain = vec2_scale(force, mover->inverse_mass / (k + 1));
    double spin_gain = torque * (mover->inverse_inertia / (k + 1));
    mover->velocity[k + 1] = vec2_add(mover->velocity[k + 1], gain);
    mover->spin[k + 1] += spin_gain;
    mover->gross = vec2_add(mover->gross, sizes_of(gain));
    mover->gross_spin += fabs(spin_gain);
    if (k == 0) {
        mover->force_scale += fabs(force.x) + fabs(force.y);
    }
}

static double without_rounding(double sum, double gross)
{
    return fabs(sum) > 8 * DBL_EPSILON * gross ? sum : 0;
}

void expansion_close_order(Expansion *expansion, int k)
{
    for (int i = GROUND_MOVER + 1; i < expansion->movers.count; i++) {
        Mover *mover = &expansion->movers.items[i];
        Vec2 *velocity = &mover->velocity[k + 1];
        double gross = mover->gross.x + mover->gross.y;
        *velocity =
            vec2(without_rounding(velocity->x, gross), without_rounding(velocity->y, gross));
        mover->spin[k + 1] = without_rounding(mover->spin[k + 1], mover->gross_spin);
        if (mover->friction == FRICTION_HOLDS) {
            velocity->x = 0;
            velocity->y = expansion->world->model->has_table ? 0 : velocity->y;
        }
        mover->position[k + 2] = divided(*velocity, k + 2);
    }
    expansion->force_terms = k + 1;
}

Trajectory mover_trajectory(const Mover *mover, int term_count)
{
    Series spin = series_of(mover->spin, term_count - 1);
    return (Trajectory){curve_of(mover->position, term_count), series_integral(&spin),
                        curve_of(mover->turn, term_count - 1)};
}

/* From length^2 = offset . offset and offset = length * unit, term by term. */
void bearing_extend(Bearing *bearing, int k, Vec2 offset)
{
    bearing->offset[k] = offset;
    if (k == 0) {
        bearing->length[0] = greater(vec2_length(offset), DBL_MIN);
        bearing->unit[0] = vec2_unit(offset);
        return;
    }
    double square = 2 * vec2_dot(bearing->offset[0], offset);
    for (int j = 1; j < k; j++) {
        square += vec2_dot(bearing->offset[j], bearing->offset[k - j]) -
                  bearing->length[j] * bearing->length[k - j];
    }
    bearing->length[k] = square / (2 * bearing->length[0]);
    for (int j = 1; j <= k; j++) {
        offset = vec2_add_scaled(offset, bearing->unit[k - j], -bearing->length[j]);
    }
    bearing->unit[k] = divided(offset, bearing->length[0]);
}

/* The root is taken on the exponent, rounded down to a quarter of an octave. */
double expansion_span(double size, int order, double error, double limit)
{
    static const double quarters[] = {1, 1.189, 1.414, 1.681};
    if (size == 0) {
        return limit;
    }
    int exponent = ilogb(greater(error, DBL_MIN)) - ilogb(size) - 1;
    int steps = (int)floor(4.0 * exponent / order);
    int octaves = (int)floor(steps / 4.0);
    return lesser(limit, ldexp(quarters[steps - 4 * octaves], octaves));
}
