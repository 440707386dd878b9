#include "sim/events.h"

#include "sim/detect/grid.h"
#include "sim/detect/predict.h"
#include "sim/detect/shapes.h"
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
    } else if (world->discs[partner].version != world->discs[disc].partner_version) {
        predict_disc(world, disc);
    } else if (!lone_impact_resolve(world, disc, partner)) {
        meet(world, disc, partner);
    }
}

static void burst(World *world, const Explosion *explosion)
{
    for (int i = 0; i < explosion->fragments.count; i++) {
        int disc = world->disc_of_ball[explosion->fragments.items[i].ball];
        for (int j = 0; j < i; j++) {
            int earlier = world->disc_of_ball[explosion->fragments.items[j].ball];
            if (world->discs[earlier].body == world->discs[disc].body) {
                rigid_detach(world, disc);
            }
        }
    }
    joint_impact_burst(world, explosion);
}

void events_explode(World *world, const Explosion *explosion)
{
    if (explosion->fragments.count > 0) {
        burst(world, explosion);
        return;
    }
    int a = world->disc_of_ball[explosion->a];
    int b = world->disc_of_ball[explosion->b];
    Contact contact = shapes_contact(world, a, b);
    double size =
        greater(lesser(world->discs[a].radius, world->discs[b].radius), world->smallest_radius);
    if (contact.gap > TYPED_TOUCH * size) {
        world_refuse(world, explosion->place,
                     "%s and %s are %.3g m apart at %g s, so the explosion cannot push "
                     "them; place them touching with the same velocity, or change 'at'",
                     world_collider_name(world, a), world_collider_name(world, b), contact.gap,
                     explosion->time);
        return;
    }
    int stuck_to = world->discs[a].body;
    if (stuck_to == world->discs[b].body) {
        contact_graph_wake(world, stuck_to);
        rigid_detach(world, b);
        contact = shapes_contact(world, a, b);
    }
    joint_impact_explode(world, &contact, explosion->energy);
    predict_both(world, a, b);
}

void events_grab(World *world, const Grab *grab)
{
    Contact contact =
        shapes_contact(world, world->disc_of_ball[grab->a], world->disc_of_ball[grab->b]);
    if (world->discs[contact.a].body != world->discs[contact.b].body) {
        joint_impact_stick(world, &contact, 1, IMPACT_GRAB);
    }
}
