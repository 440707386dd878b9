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
    return (Clearance){distance - reach, size, greater(distance, reach / 4), normal};
}

static inline Clearance clearance_of_balls(const Ball *a, const Ball *b, Vec2 offset)
{
    return clearance_across(offset, a->radius + b->radius, a->radius + b->radius);
}

Clearance clearance_of_wall(const Ball *ball, Vec2 position, const Wall *wall);

/* A string holds its ball as the inside of a round wall would. */
Clearance clearance_of_string(const String *string, Vec2 position);

/* The overlap that rounded coordinates gave them at the start, which is not the simulator's. */
double clearance_typed_overlap(const Ball *a, const Ball *b);
double clearance_typed_wall_overlap(const Ball *ball, const Wall *wall);

/* A moving ball, and another ball, a peg or a wall. What is absent is -1. */
typedef struct {
    int ball, other, wall;
} Pair;

static inline Pair pair_of_one(int ball)
{
    return (Pair){ball, -1, -1};
}

static inline bool pair_equals(Pair a, Pair b)
{
    return (a.ball == b.ball && a.other == b.other && a.wall == b.wall) ||
           (a.ball == b.other && a.other == b.ball);
}

static inline Pair pair_of_impact(const ImpactGroup *group, const Impact *impact)
{
    bool is_wall = impact->kind == IMPACT_WALL;
    int other = impact->b >= 0 || is_wall ? impact_other_ball(group, impact) : -1;
    return (Pair){group->balls[impact->a].ball, other, is_wall ? impact->wall : -1};
}

typedef struct {
    Vec2 position;
    double angle; /* turned since the start */
} Pose;

/* One place at which two shapes touch, or might. */
typedef struct {
    Clearance clearance;
    Vec2 arm, other_arm; /* from each centre to a point on the normal through that place */
    double face;    /* where flat sides lie together: how far they run to the left of the normal */
    bool is_corner; /* they also touch along another normal, and may pass each other along either */
} Touch;

/* The shapes of a model that is `in_pieces`. */
typedef struct {
    const Model *model;
    double least_size;
    double *dents; /* see geometry_dent */
} Geometry;

/* The dents start as the overlaps that rounded coordinates gave. */
Geometry geometry_create(const Model *model);
void geometry_free(Geometry *geometry);

/* How far the pair may overlap. */
double *geometry_dent(const Geometry *geometry, Pair pair);

/* The gap is that between the whole shapes, or less where they are apart. `other` is ignored for a
 * wall. */
Clearance geometry_clearance(const Geometry *geometry, Pair pair, Pose pose, Pose other);

/* Of the places at which the pair touches, the one that best fits this normal and this arm. Its gap
 * is what the dent leaves unexplained. */
Touch geometry_touch(const Geometry *geometry, Pair pair, Pose pose, Pose other, Vec2 normal,
                     Vec2 arm);

/* Lets the dent close as far as the pair has parted. */
void geometry_close_dent(const Geometry *geometry, Pair pair, Pose pose, Pose other);

/* From a ball's centre to its pivot. */
Vec2 geometry_pivot_arm(const Ball *ball, double angle);

#endif
