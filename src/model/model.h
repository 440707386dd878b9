/* The physical scene: every default filled in, every body placed, everything in SI units. A "ball"
 * is anything listed under `balls`, whatever its shape. A "body" is a ball, or several stuck
 * together. */
#ifndef CAROM_MODEL_MODEL_H
#define CAROM_MODEL_MODEL_H

#include "base/memory.h"
#include "base/place.h"
#include "model/pulse.h"

/* Rounded coordinates: balls typed this share of the smaller radius too close count as touching. */
#define TYPED_TOUCH 1e-3

#define LIMIT_BALLS_IN_PIECES 300 /* every pair is watched in every piece */

/* The file's `model`: the real physics, or one of the two classroom mistakes. */
typedef enum {
    METHOD_EXACT,
    METHOD_COMPONENTWISE,
    METHOD_DETECT
} Method;

typedef enum {
    RESTITUTION_UNSET, /* a ball or wall that has none of its own */
    RESTITUTION_BOUNCE,
    RESTITUTION_STICK
} RestitutionKind;

typedef struct {
    RestitutionKind kind;
    double e; /* 0 unless it bounces */
} Restitution;

typedef enum {
    SHAPE_BALL,
    SHAPE_BLOCK, /* an upright box that never turns */
    SHAPE_CART,  /* a block, drawn with wheels inside its box */
    SHAPE_POINT,
    SHAPE_ROD
} BodyShape;

typedef enum {
    INERTIA_UNIFORM, /* a solid disc or a thin rod. A point or a box has none */
    INERTIA_HOOP,
    INERTIA_SPHERE,
    INERTIA_GIVEN
} InertiaKind;

typedef enum {
    PIVOT_NONE,
    PIVOT_CENTER,
    PIVOT_END /* of a rod: the one that `angle` points away from */
} Pivot;

typedef struct {
    const char *name; /* unique; balls from `fill` have one too */
    double mass;
    double radius;           /* of the least circle about its centre that holds it; 0 for a point */
    Vec2 position, velocity; /* of its centre, also when it has a pivot */
    Restitution restitution;
    int fill;   /* index of the `fill` entry that made it, or -1 if it was listed */
    bool fixed; /* a peg: it never moves and its mass means nothing */

    BodyShape shape;
    InertiaKind inertia_kind;
    Pivot pivot;
    double length, height; /* of a box along x and y; a rod has only a length */
    double angle;          /* of a rod at the start, in radians from +x */
    double spin;           /* at the start, anticlockwise */
    double inertia;        /* about its centre, for INERTIA_GIVEN */
    double friction;       /* against the table, or for a box the floor: its own or the surface's */
} Ball;

typedef enum {
    WALL_SEGMENT, /* thin, two-sided, solid at the ends */
    WALL_BOX,     /* a side of the box */
    WALL_FLOOR
} WallKind;

/* A box side or the floor is the endless line through `from` and `to`. Balls stay on its left. */
typedef struct {
    const char *name; /* "left", "right", "bottom", "top", "floor", "wall 1", ... */
    WallKind kind;
    Vec2 from, to;
    Restitution restitution;
} Wall;

/* From a ball's centre to a fixed point. It only pulls, and snaps taut without bounce. */
typedef struct {
    int ball;
    Vec2 from;
    double length;
} String;

/* From a ball's centre to a fixed point. */
typedef struct {
    int ball;
    Vec2 from;
    double length, stiffness;
} Spring;

typedef struct {
    int ball;
    Vec2 share; /* its impulse, but for a factor that all share. They add up to nothing */
} Fragment;

/* With no fragments, `a` and `b` touch and are pushed apart along their normal. Otherwise each
 * fragment is pushed at its centre, by as much as releases the energy, and they need not touch. */
typedef struct {
    double time, energy;
    int a, b; /* a < b; the first two fragments, if there are any */
    Place place;
    ARRAY(Fragment) fragments;
} Explosion;

/* Two balls that join at a set time without running into each other, as when skaters link hands or
 * a child steps on a roundabout. They cannot collide before it. */
typedef struct {
    double time;
    int a, b; /* a < b */
} Grab;

typedef struct {
    double duration, timestep;
    Restitution restitution;
    Vec2 gravity; /* in the plane, and so 0 on a table */
    Method method;
    bool has_box;
    Rect box;
    ARRAY(Ball) balls;           /* listed ones first, pegs among them, then each fill in turn */
    ARRAY(Wall) walls;           /* the box's sides and the floor among them */
    ARRAY(Explosion) explosions; /* in time order */

    bool has_table;
    double table_gravity; /* into the table */
    ContactLaw contact;
    ARRAY(Push) pushes; /* in time order */
    ARRAY(Grab) grabs;  /* in time order */
    ARRAY(String) strings;
    ARRAY(Spring) springs;

    /* All motion is told as exact pieces, lasting contact included, and no rest step is taken. It
     * must be set if model_has_apparatus, and may be for any small scene of METHOD_EXACT. */
    bool in_pieces;
} Model;

void model_free(Model *model);

/* Whether it holds anything but smooth discs, walls, gravity and two-ball explosions. */
bool model_has_apparatus(const Model *model);

/* The least radius, side, rod or string. Where there are only points, the least distance between
 * two of them. */
double model_least_size(const Model *model);

/* Two things with no thickness (points, rods, thin walls) touch at this share of the least size. */
#define SKIN_SHARE 1e-8

/* The balls that are not pegs. */
int model_moving_balls(const Model *model);

/* False for a box, a hung ball and a ball on a rough table, and so for all that sticks to one. */
bool model_ball_can_turn(const Model *model, int ball);

double model_spring_energy(const Spring *spring, Vec2 position);

static inline Restitution restitution_of(double e)
{
    return (Restitution){RESTITUTION_BOUNCE, e};
}

static inline bool restitution_sticks(Restitution restitution)
{
    return restitution.kind == RESTITUTION_STICK;
}

static inline bool restitution_equals(Restitution a, Restitution b)
{
    return a.kind == b.kind && a.e == b.e;
}

/* The less bouncy of the balls' own, or else the scene's. Nothing sticks to a peg. */
static inline Restitution model_ball_restitution(const Model *model, const Ball *a, const Ball *b)
{
    Restitution own = a->restitution;
    Restitution other = b->restitution;
    if (own.kind == RESTITUTION_UNSET || restitution_sticks(other) ||
        (other.kind == RESTITUTION_BOUNCE && other.e < own.e)) {
        own = other;
    }
    own = own.kind == RESTITUTION_UNSET ? model->restitution : own;
    return a->fixed || b->fixed ? restitution_of(own.e) : own;
}

/* The wall's own, or else the ball's, or else the scene's. Nothing sticks to a wall. */
static inline Restitution model_wall_restitution(const Model *model, const Ball *ball,
                                                 const Wall *wall)
{
    Restitution own =
        wall->restitution.kind == RESTITUTION_UNSET ? ball->restitution : wall->restitution;
    return restitution_of(own.kind == RESTITUTION_UNSET ? model->restitution.e : own.e);
}

static inline bool ball_is_box(const Ball *ball)
{
    return ball->shape == SHAPE_BLOCK || ball->shape == SHAPE_CART;
}

/* About its own centre. */
double ball_inertia(const Ball *ball);

/* With its spin. */
double ball_kinetic_energy(const Ball *ball, Vec2 velocity, double spin);

/* The fixed point of a ball that has a pivot. */
Vec2 ball_pivot_point(const Ball *ball);

#endif
