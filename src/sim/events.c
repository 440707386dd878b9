#include "sim/events.h"

#include "sim/detect/grid.h"
#include "sim/detect/predict.h"
#include "sim/impact/cascade.h"
#include "sim/impact/joint_impact.h"
#include "sim/impact/lone_impact.h"
#include "sim/motion/rigid.h"
#include "sim/resting/contact_graph.h"

static void predict_both(World *world, int disc, int collider)
{
    predict_body(world, world->discs[disc].body);
    if (is_movable(world, collider)) {
        predict_body(world, world->discs[collider].body);
    }
}

static void meet(World *world, int disc, int collider)
{
    /* Anchoring turns a body's arms, so it must come before the speed is judged. */
    body_anchor(world, world->discs[disc].body);
    if (is_movable(world, collider)) {
        body_anchor(world, world->discs[collider].body);
    }
    Contact contact = contact_now(world, disc, collider);
    double limit = resting_speed_limit(world, &contact);
    if (contact.closing <= limit) {
        contact_graph_hold(world, &contact, limit);
    } else if (!contact_graph_absorb_if_jammed(world, &contact)) {
        cascade_resolve(world, &contact);
        return;
    }
    predict_both(world, disc, collider);
}

void events_handle_disc(World *world, int disc)
{
    int partner = world->discs[disc].partner;
    if (partner == NOTHING) {
        grid_rehome(world, disc);
        predict_disc(world, disc);
    } else if (!is_wall(world, partner) &&
               world->discs[partner].version != world->discs[disc].partner_version) {
        predict_disc(world, disc);
    } else if (!lone_impact_resolve(world, disc, partner)) {
        meet(world, disc, partner);
    }
}

Status events_explode(World *world, const Explosion *explosion, Diagnostics *diagnostics)
{
    const Ball *balls = world->model->balls.items;
    int a = world->disc_of_ball[explosion->a];
    int b = world->disc_of_ball[explosion->b];
    Contact contact = contact_now(world, a, b);
    if (contact.gap > TYPED_TOUCH * lesser(world->discs[a].radius, world->discs[b].radius)) {
        return diagnostics_error(diagnostics, explosion->place,
                                 "%s and %s are %.3g m apart at %g s, so the explosion cannot push "
                                 "them; place them touching with the same velocity, or change 'at'",
                                 balls[explosion->a].name, balls[explosion->b].name, contact.gap,
                                 explosion->time);
    }
    int stuck_to = world->discs[a].body;
    if (stuck_to == world->discs[b].body) {
        contact_graph_wake(world, stuck_to);
        rigid_detach(world, b);
        contact = contact_now(world, a, b);
    }
    joint_impact_explode(world, &contact, explosion->energy);
    predict_both(world, a, b);
    return STATUS_OK;
}
