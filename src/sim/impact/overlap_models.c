#include "sim/impact/overlap_models.h"

#include "sim/detect/grid.h"
#include "sim/detect/predict.h"
#include "sim/impact/record.h"
#include "sim/resting/contact_graph.h"

static int compare_pairs(const void *left, const void *right)
{
    const Pair *p = left;
    const Pair *q = right;
    return p->a != q->a ? p->a - q->a : p->b - q->b;
}

static void find_overlaps(World *world, Pairs *pairs)
{
    pairs->count = 0;
    for (int disc = 0; disc < world->disc_count; disc++) {
        if (!is_movable(world, disc)) {
            continue;
        }
        Disc *self = &world->discs[disc];
        Motion motion = motion_at(world, disc, world->now);
        Neighbours neighbours = grid_neighbours(world, disc);
        self->flags &= ~(unsigned)DISC_OVERLAPS;
        for (int i = 0; i < neighbours.count; i++) {
            int other = neighbours.colliders[i];
            if (is_movable(world, other) && contact_may_be_within(world, &motion, disc, other, 0)) {
                self->flags |= DISC_OVERLAPS;
                if (self->ball < world->discs[other].ball) {
                    ARRAY_PUSH(pairs, (Pair){self->ball, world->discs[other].ball});
                }
            }
        }
    }
    if (pairs->count > 1) {
        qsort(pairs->items, (size_t)pairs->count, sizeof(Pair), compare_pairs);
    }
}

/* V1 = ((1 + e) m2 v2 + (m1 - e m2) v1) / (m1 + m2), on x and on y. */
static Vec2 per_axis_velocity(double m1, Vec2 v1, double m2, Vec2 v2, double e)
{
    Vec2 weighted = vec2_add_scaled(vec2_scale(v2, (1 + e) * m2), v1, m1 - e * m2);
    return vec2(weighted.x / (m1 + m2), weighted.y / (m1 + m2));
}

static void bounce_per_axis(World *world, const Contact *contact)
{
    int discs[2] = {contact->a, contact->b};
    double masses[2];
    Vec2 before[2];
    for (int i = 0; i < 2; i++) {
        masses[i] = world->discs[discs[i]].mass;
        before[i] = motion_at(world, discs[i], world->now).velocity;
    }
    double e = world_restitution(world, contact->a, contact->b).e;
    Vec2 after[2] = {per_axis_velocity(masses[0], before[0], masses[1], before[1], e),
                     per_axis_velocity(masses[1], before[1], masses[0], before[0], e)};
    double impulse = (1 + e) * contact->closing * masses[0] * masses[1] / (masses[0] + masses[1]);
    record_impact(world, contact,
                  (Impact){.kind = IMPACT_BALL, .restitution = e, .impulse = impulse});
    for (int i = 0; i < 2; i++) {
        contact_graph_wake(world, discs[i]);
        body_set_velocity(world, discs[i], after[i], 0);
        predict_disc(world, discs[i]);
    }
}

static bool overlapped_before(const Overlaps *overlaps, const Pair *pair)
{
    const Pairs *previous = &overlaps->previous;
    return previous->count > 0 &&
           bsearch(pair, previous->items, (size_t)previous->count, sizeof(Pair), compare_pairs);
}

void overlap_models_step(World *world, Overlaps *overlaps)
{
    *overlaps = (Overlaps){.present = overlaps->previous, .previous = overlaps->present};
    find_overlaps(world, &overlaps->present);
    for (int i = 0; i < overlaps->present.count; i++) {
        const Pair *pair = &overlaps->present.items[i];
        Contact contact =
            contact_now(world, world->disc_of_ball[pair->a], world->disc_of_ball[pair->b]);
        record_begin(world);
        if (world->model->method == METHOD_COMPONENTWISE) {
            bounce_per_axis(world, &contact);
        } else if (!overlapped_before(overlaps, pair)) {
            record_impact(world, &contact, (Impact){.kind = IMPACT_OVERLAP});
        }
        record_finish(world, false);
    }
    world->events += overlaps->present.count;
}

void overlaps_free(Overlaps *overlaps)
{
    ARRAY_FREE(&overlaps->present);
    ARRAY_FREE(&overlaps->previous);
}
