/* The simulator's state, shared by its parts.
 *
 * A "disc" is a ball or a peg, numbered in order of starting position rather than as listed, so
 * that neighbours share cache lines and the listing order cannot matter. A "collider" is a disc or,
 * numbered after them, a wall and then a string. A "body" is a disc or several stuck together, and
 * has the number of its leading disc. For a box or a rod the disc is the circle round it. Times are
 * counted from `epoch`. */
#ifndef CAROM_SIM_WORLD_H
#define CAROM_SIM_WORLD_H

#include <assert.h>

#include "base/diagnostics.h"
#include "base/sum.h"
#include "model/model.h"
#include "model/series.h"
#include "sim/detect/queue.h"
#include "sim/impact/solver.h"
#include "sim/listener.h"

/* The builds that run under sanitizers set this to 1. The others compile the checks away. */
#ifndef CHECKS_INVARIANTS
#define CHECKS_INVARIANTS 0
#endif
#define INVARIANT(condition) assert(!CHECKS_INVARIANTS || (condition))

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    NOTHING = -1
};

enum {
    DISC_FIXED = 1 << 0,
    DISC_TURNS = 1 << 1,  /* belongs to a body that has a spin, members and an inertia */
    DISC_FORCED = 1 << 2, /* leads a body whose acceleration is not gravity's */
    DISC_RESTING = 1 << 3,
    DISC_ASLEEP = 1 << 4,    /* leads a sleeping body */
    DISC_LARGE = 1 << 5,     /* too large to live in one cell of the grid */
    DISC_DISTURBED = 1 << 6, /* has left its parabola since its last impact */
    DISC_OVERLAPS = 1 << 7,
    DISC_RELEASED = 1 << 8,  /* has lost a resting contact, at the time `released_at` */
    DISC_PIVOTED = 1 << 9,   /* leads a body whose centre is a fixed point */
    DISC_WATCHING = 1 << 10, /* in this rest step; see Watch in awake_set.h */
    /* A disc with none of these is a lone ball in free flight, and needs no ColdDisc. */
    DISC_SPECIAL = DISC_FIXED | DISC_TURNS | DISC_FORCED | DISC_RESTING
};

/* Two cache lines, the first of which holds all that a neighbour reads. */
typedef struct {
    _Alignas(64) Vec2 position; /* on a leader: the body's centre at the time `since` */
    Vec2 velocity;
    double since;
    double radius;
    int next_resident; /* of its cell in the grid */
    unsigned version;  /* goes up whenever the path changes, which voids events that others hold */
    unsigned flags;
    int body;

    Vec2 home; /* the middle of the square in which it may roam without telling the grid */
    int cell;
    int ball; /* its number in the scenario */
    double mass;
    double damping, elastic_hits, counted_since; /* see collapse.h */
    int partner; /* what its next event is with; NOTHING to just look around again */
    unsigned partner_version;
} Disc;

/* A number that is valid only while `mark` is the current one, so that nothing need be cleared. */
typedef struct {
    uint64_t mark;
    int value;
} Tag;

/* A body's motion through one piece, where it need not be a parabola. */
typedef struct {
    Curve centre;
    Series angle;
    Curve turn; /* its (cos, sin), unless the body is a ball that spins on its own centre */
} Trajectory;

/* What a lone ball in free flight never needs, kept apart so that it stays out of the cache. */
typedef struct {
    /* Of a leader's body. */
    Vec2 acceleration;
    double spin, spin_rate;
    const Trajectory *trajectory; /* if not NULL, it replaces the acceleration */
    int mover;                    /* its place in the expansion of that piece */
    double mass, inertia;         /* an inertia of 0 stands for a body that never turns */
    double extent;                /* the longest arm */
    int label;                    /* the lowest ball number in it */
    double pile_speed; /* the resting speed of its loaded contacts with other balls; 0 if none */
    double calm_since;
    Vec2 shift; /* out of overlap, in the last rest step */
    double turn;

    /* Of the disc. */
    Vec2 arm; /* from the body's centre, at the time `since` */
    double angle;
    int next_member;
    int first_contact;
    double released_at;

    Tag in_solver, in_list, in_search, touches, in_record;
} ColdDisc;

typedef enum {
    RESTING_IDLE,
    RESTING_LOADED, /* it bears a force */
    RESTING_PARTED  /* and is about to be dropped */
} RestingState;

/* A lasting contact, which forces hold apart instead of impacts. */
typedef struct {
    int a, b;       /* a disc and a collider */
    int next[2];    /* the next resting contact of a, and of b */
    double speed;   /* closing faster than this is an impact all the same */
    double granted; /* unless it is only the speed at which the solver let a gap close */
    double settled; /* the gap at which it rests: 0, or less if it was typed overlapping */
    double guard;   /* the overlap at which the event loop takes another look */
    double gap;     /* as of this rest step's review, or of when it was made or fell asleep */
    double force;
    Vec2 absorbed; /* the impulse on `a` that took out its closing in the last rest step */
    RestingState state;
} RestingContact;

static inline double resting_contact_limit(const RestingContact *held)
{
    return greater(held->speed, held->granted);
}

typedef struct {
    int a, b;
} Pair;

typedef ARRAY(Pair) Pairs;

/* The arrays behind the Piece that is being put together. */
typedef struct {
    ARRAY(Path) paths;
    ARRAY(Force) forces;
    ARRAY(Vec2) centre_terms, force_terms;
    ARRAY(double) turn_terms;
    Piece told; /* the last */
} PieceArrays;

/* A collision or a push that is under way. */
typedef struct {
    int a, b;         /* a disc, and a collider or NOTHING */
    const Push *push; /* or NULL */
    Vec2 along;       /* the whole impulse on `a`; for a push that has a graph, its direction */
    Vec2 normal;
    Vec2 parting; /* the whole change in b's velocity relative to a's */
    bool sticks;
    PulseShape shape;
    double duration, elapsed, peak;
} ActivePulse;

/* The overlap that a lasting collision has left. */
typedef struct {
    int a, b;
    Vec2 normal;
} Dent;

typedef struct Grid Grid;
typedef struct Pieces Pieces;
typedef struct Cascade Cascade;
typedef struct Resting Resting;

typedef struct {
    const Model *model;
    Vec2 gravity;
    Restitution shared_restitution; /* of every pair of balls; unset if some differ */
    int disc_count;
    /* To spare branches there is a blank for NOTHING, and a fixed one for each wall. Strings have
     * none, and need none: nothing is predicted in pieces. */
    Disc *discs;
    ColdDisc *cold;
    int *disc_of_ball;

    Sum epoch;
    double now;
    int64_t events, event_allowance; /* the work done so far, and the most allowed by now */
    uint64_t last_mark;

    double smallest_radius; /* of a moving ball; in pieces, the least size of anything */
    double total_mass;
    double fastest;       /* the highest speed so far, which sets the size of rounding errors */
    double runaway_speed; /* at which to give up */
    double rest_step;     /* how often contact forces are worked out afresh */

    Grid *grid;
    Queue queue;
    Solver solver;
    uint64_t solver_mark;
    Cascade *cascade;
    Resting *resting;

    ARRAY(RestingContact) resting_contacts;
    int *noted_contacts; /* by collider; see contact_graph_note */
    bool forces_stale;   /* resting contact has changed since forces were worked out */
    bool forces_urgent;  /* and they cannot wait for the step */
    double looked_at;    /* see sim_note_look */
    Sum sleeping_mass;
    Sum contact_loss, correction;

    bool in_pieces;
    Pieces *pieces;
    ARRAY(ActivePulse) pulses;
    ARRAY(Dent) dents;
    int next_grab;
    Disc *saved_discs; /* see pulses_save_state */
    ColdDisc *saved_cold;

    Diagnostics *diagnostics; /* of the call under way */
    bool has_refused, has_warned_of_instant;

    SimListener listener;
    int64_t group_count, impact_count;
    ARRAY(Impact) group_impacts;
    ARRAY(ImpactBall) group_balls;
    ARRAY(Reaction) group_reactions;
    ARRAY(Pulse) group_pulses;
    uint64_t record_mark;
    PieceArrays piece;
} World;

void world_init(World *world, const Model *model, SimListener listener);
void world_free(World *world);

/* Ends the run with an error. Returns false. */
bool world_refuse(World *world, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

static inline bool disc_flew_free(const Disc *disc)
{
    return !(disc->flags & (DISC_DISTURBED | DISC_TURNS));
}

static inline int world_collider_count(const World *world)
{
    return world->disc_count + world->model->walls.count + world->model->strings.count;
}

/* True also for a string, and for NOTHING. */
static inline bool is_wall(const World *world, int collider)
{
    return (unsigned)collider >= (unsigned)world->disc_count;
}

/* Negative for anything but a string. */
static inline int world_string_entry(const World *world, int collider)
{
    return collider - world->disc_count - world->model->walls.count;
}

static inline bool is_string(const World *world, int collider)
{
    return world_string_entry(world, collider) >= 0;
}

static inline bool is_movable(const World *world, int collider)
{
    return !is_wall(world, collider) && !(world->discs[collider].flags & DISC_FIXED);
}

static inline const Wall *world_wall(const World *world, int collider)
{
    INVARIANT(collider >= world->disc_count && !is_string(world, collider));
    return &world->model->walls.items[collider - world->disc_count];
}

static inline const String *world_string(const World *world, int collider)
{
    return &world->model->strings.items[world_string_entry(world, collider)];
}

static inline const Ball *world_ball(const World *world, int disc)
{
    INVARIANT(!is_wall(world, disc));
    return &world->model->balls.items[world->discs[disc].ball];
}

const char *world_collider_name(const World *world, int collider);

/* True for each pair in just one of its orders. */
static inline bool world_lists_pair(const World *world, int disc, int collider)
{
    return is_movable(world, disc) && (collider > disc || !is_movable(world, collider));
}

/* In pieces: another ball's string, or a pair that is in a pulse or waits for its grab. */
bool world_excuses_pair(const World *world, int disc, int collider);

const Dent *world_find_dent(const World *world, int disc, int collider);

/* Whether a moving disc bounces off the collider. Only the exact model has solid balls. */
static inline bool world_can_hit(const World *world, int disc, int collider)
{
    return (!is_movable(world, collider) ||
            (world->model->method == METHOD_EXACT &&
             world->discs[disc].body != world->discs[collider].body)) &&
           !(world->in_pieces && world_excuses_pair(world, disc, collider));
}

Restitution world_restitution(const World *world, int disc, int collider);

static inline double world_absolute_time(const World *world, double time)
{
    return world->epoch.rounded + (world->epoch.error + time);
}

static inline double world_local_time(const World *world, double absolute)
{
    return (absolute - world->epoch.rounded) - world->epoch.error;
}

static inline bool world_has_run_away(const World *world)
{
    return !(world->fastest < world->runaway_speed);
}

static inline uint64_t world_new_mark(World *world)
{
    return ++world->last_mark;
}

/* True the first time for each mark. */
static inline bool tag_claim(Tag *tag, uint64_t mark)
{
    bool fresh = tag->mark != mark;
    tag->mark = mark;
    return fresh;
}

/* A relative speed below this is rounding error, not an impact. */
static inline double world_noise_speed(const World *world)
{
    return 1e-12 * world->fastest;
}

/* A relative speed below this would not even build up to a visible overlap. */
static inline double world_still_speed(const World *world)
{
    return 2e-15 * world->fastest;
}

/* Contacts this close are watched along with those that touch. */
static inline double world_near_gap(const World *world)
{
    return 0.06 * world->smallest_radius;
}

#endif
