/* How far a ball is from another or from a wall, found from positions alone. */
#ifndef CAROM_VERIFY_GEOMETRY_H
#define CAROM_VERIFY_GEOMETRY_H

#include "verify/measure.h"

typedef struct {
    double gap;   /* between the surfaces; negative for an overlap */
    double size;  /* the two radii together; against a wall, the ball's diameter */
    double lever; /* the distance across which `normal` was found */
    Vec2 normal;  /* from the ball towards the other thing */
} Clearance;

/* `offset` runs from the ball's centre to the other's; `reach` is its length when they touch. */
static inline Clearance clearance_across(Vec2 offset, double reach, double size)
{
    double distance = vec2_length(offset);
    Vec2 normal = distance == 0 ? vec2(1, 0) : vec2_scale(offset, 1 / distance);
    return (Clearance){distance - reach, size, distance, normal};
}

static inline Clearance clearance_of_balls(const Ball *a, const Ball *b, Vec2 offset)
{
    return clearance_across(offset, a->radius + b->radius, a->radius + b->radius);
}

Clearance clearance_of_wall(const Ball *ball, Vec2 position, const Wall *wall);

/* The overlap that rounded coordinates gave them at the start, which is not the simulator's. */
double clearance_typed_overlap(const Ball *a, const Ball *b);
double clearance_typed_wall_overlap(const Ball *ball, const Wall *wall);

#endif
