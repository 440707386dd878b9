#include "sim/forces/laws.h"

#include <float.h>

#include "sim/impact/pulses.h"

/* A spring this short has no direction left to push in. */
#define CRUSHED_SHARE 1e-6

typedef struct {
    Vec2 (*term)(Load *load, Expansion *expansion, int k);
    double (*holds_for)(const Load *load, const Expansion *expansion, double limit);
} Law;

/* -stiffness (offset - length * direction) */
static Vec2 spring_term(Load *load, Expansion *expansion, int k)
{
    const World *world = expansion->world;
    const Spring *spring = &world->model->springs.items[load->entry];
    Vec2 offset = attachment_displacement(expansion, load->on, k);
    if (k == 0) {
        /* The last bit of a position is a force too, which matters at the natural length. */
        load->scale = 1e-3 * spring->stiffness * (spring->length + vec2_length(offset));
        offset = vec2_sub(offset, spring->from);
    }
    if (spring->length > 0) {
        bearing_extend(&load->bearing, k, offset);
        if (k == 0 && fabs(load->bearing.length[0] - spring->length) * spring->stiffness <
                          4e3 * DBL_EPSILON * load->scale) {
            return vec2(0, 0);
        }
        offset = vec2_add_scaled(offset, load->bearing.unit[k], -spring->length);
    }
    load->scale += k == 0 ? spring->stiffness * vec2_length(offset) : 0;
    return vec2_scale(offset, -spring->stiffness);
}

static double spring_holds_for(const Load *load, const Expansion *expansion, double limit)
{
    World *world = expansion->world;
    double natural = world->model->springs.items[load->entry].length;
    if (natural == 0) {
        return limit;
    }
    Series length = series_of(load->bearing.length, expansion->force_terms);
    if (length.term[0] < 2 * CRUSHED_SHARE * natural) {
        world_refuse(world, NOWHERE,
                     "the spring of %s is squeezed to nothing at %g s; make it longer or stiffer",
                     world_ball(world, load->disc)->name, world_absolute_time(world, world->now));
    }
    length.term[0] -= CRUSHED_SHARE * natural;
    return lesser(limit, series_next_fall(&length, 0, limit));
}

static Vec2 pulse_term(Load *load, Expansion *expansion, int k)
{
    const ActivePulse *pulse = &expansion->world->pulses.items[load->entry];
    load->scale = pulse->peak;
    return vec2_scale(pulse->along, pulse_rate_term(pulse, k));
}

static double pulse_holds_for(const Load *load, const Expansion *expansion, double limit)
{
    return lesser(limit, pulse_time_to_corner(&expansion->world->pulses.items[load->entry]));
}

/* From rest there is no velocity to oppose yet, so a constraint finds the part across the heading,
 * and this is the part along it: cos^2 = 1 - sin^2, term by term. */
static Vec2 friction_term(Load *load, Expansion *expansion, int k)
{
    Mover *mover = &expansion->movers.items[load->on.mover];
    bool slides = expansion->world->model->has_table && mover->friction != FRICTION_HOLDS;
    load->scale = slides ? mover->grip : 0;
    if (mover->friction == FRICTION_CURVES) {
        bearing_extend(&load->bearing, k, mover->velocity[k]);
        return vec2_scale(load->bearing.unit[k], -mover->grip);
    }
    if (mover->guide && slides) {
        Vec2 way = vec2_scale(vec2_perp(mover->guide[k]),
                              copysign(1, vec2_cross(mover->guide[0], mover->heading)));
        mover->veer[k] = vec2(vec2_dot(mover->heading, way), vec2_cross(mover->heading, way));
        return vec2_scale(way, -mover->grip);
    }
    mover->veer[k] = vec2(k == 0, 0);
    for (int j = 1; j < k; j++) {
        mover->veer[k].x -= vec2_dot(mover->veer[j], mover->veer[k - j]) / 2;
    }
    return vec2_scale(mover->heading, -load->scale * mover->veer[k].x);
}

/* Until it stops. On a curve the pieces shorten by themselves as the speed dies away. */
static double friction_holds_for(const Load *load, const Expansion *expansion, double limit)
{
    const Mover *mover = &expansion->movers.items[load->on.mover];
    if (mover->friction == FRICTION_HOLDS) {
        return limit;
    }
    Curve velocity = curve_of(mover->velocity, expansion->force_terms + 1);
    Series speed = mover->friction == FRICTION_CURVES
                       ? series_of(load->bearing.length, expansion->force_terms)
                       : curve_along(&velocity, mover->heading);
    speed.term[0] +=
        mover->friction == FRICTION_SLIPS ? world_noise_speed(expansion->world) / 4 : 0;
    return lesser(limit, series_next_fall(&speed, 0, limit));
}

static const Law LAWS[] = {
    [FORCE_SPRING] = {spring_term, spring_holds_for},
    [FORCE_PUSH] = {pulse_term, pulse_holds_for},
    [FORCE_PULSE] = {pulse_term, pulse_holds_for},
    [FORCE_FRICTION] = {friction_term, friction_holds_for},
};

static Load *add_load(Loads *loads, const Expansion *expansion, ForceKind kind, int entry, int disc,
                      int collider)
{
    ARRAY_PUSH(loads, (Load){.kind = kind,
                             .entry = entry,
                             .disc = disc,
                             .collider = collider,
                             .on = expansion_attach(expansion, disc),
                             .against = expansion_attach(expansion, collider)});
    return &loads->items[loads->count - 1];
}

void laws_gather(Loads *loads, const Expansion *expansion)
{
    const World *world = expansion->world;
    loads->count = 0;
    for (int i = 0; i < world->model->springs.count; i++) {
        add_load(loads, expansion, FORCE_SPRING, i,
                 world->disc_of_ball[world->model->springs.items[i].ball], NOTHING);
    }
    for (int i = 0; i < world->pulses.count; i++) {
        const ActivePulse *pulse = &world->pulses.items[i];
        add_load(loads, expansion, pulse->push ? FORCE_PUSH : FORCE_PULSE, i, pulse->a, pulse->b);
    }
    for (int i = GROUND_MOVER + 1; i < expansion->movers.count; i++) {
        const Mover *mover = &expansion->movers.items[i];
        if (mover->friction != FRICTION_NONE) {
            add_load(loads, expansion, FORCE_FRICTION, -1, mover->body, NOTHING)->on.arm =
                vec2(0, 0);
        }
    }
}

static void apply_at(Expansion *expansion, const Load *load, Attachment point, double sign, int k)
{
    Mover *mover = &expansion->movers.items[point.mover];
    double torque = 0;
    for (int j = 0; j <= k && mover->shows_turn; j++) {
        torque += vec2_cross(attachment_arm(expansion, point, j), load->force[k - j]);
    }
    mover_add_force(mover, k, vec2_scale(load->force[k], sign), sign * torque);
    mover->force_scale += k == 0 ? load->scale : 0;
}

void laws_apply(Loads *loads, Expansion *expansion, int k)
{
    for (int i = 0; i < loads->count; i++) {
        Load *load = &loads->items[i];
        load->force[k] = LAWS[load->kind].term(load, expansion, k);
        apply_at(expansion, load, load->on, 1, k);
        if (load->against.mover != GROUND_MOVER) {
            apply_at(expansion, load, load->against, -1, k);
        }
    }
}

double laws_hold_for(const Loads *loads, const Expansion *expansion, double limit)
{
    for (int i = 0; i < loads->count; i++) {
        limit = LAWS[loads->items[i].kind].holds_for(&loads->items[i], expansion, limit);
    }
    return limit;
}
