#include "verify/resting.h"

#include "verify/clearance.h"

/* Two things that were well apart, with nothing pressing them together since, have simply met. So
 * do two balls that slide along a floor, however slowly. */
static double limit_after(Clearance before, Vec2 pressing, double elapsed)
{
    bool met_freely = elapsed > 0 && before.gap > RESTING_LIMIT * before.size &&
                      vec2_length(pressing) * elapsed * elapsed <= USUAL_LIMIT * before.size;
    return met_freely ? USUAL_LIMIT : RESTING_LIMIT;
}

double resting_limit_of_pair(const Model *model, const Leg *a, const Leg *b)
{
    if (!a->resting && !b->resting) {
        return USUAL_LIMIT;
    }
    double start = greater(a->end - a->steady, b->end - b->steady);
    Clearance before =
        clearance_of_balls(&model->balls.items[a->ball], &model->balls.items[b->ball],
                           vec2_sub(leg_position(b, start), leg_position(a, start)));
    /* A ball that rests on nothing is in free fall, whatever holds up the other. */
    Vec2 pressing =
        a->resting && b->resting ? vec2_sub(a->acceleration, b->acceleration) : vec2(0, 0);
    return limit_after(before, pressing, lesser(a->end, b->end) - start);
}

double resting_limit_of_wall(const Model *model, const Leg *leg, const Wall *wall)
{
    if (!leg->resting) {
        return USUAL_LIMIT;
    }
    Clearance before = clearance_of_wall(&model->balls.items[leg->ball],
                                         leg_position(leg, leg->end - leg->steady), wall);
    return limit_after(before, leg->acceleration, leg->steady);
}

Leg resting_peg(const Model *model, int peg, const Leg *leg)
{
    return (Leg){.ball = peg,
                 .resting = leg->resting,
                 .end = leg->end,
                 .length = leg->length,
                 .steady = leg->steady,
                 .position = model->balls.items[peg].position};
}
