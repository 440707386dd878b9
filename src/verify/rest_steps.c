#include "verify/rest_steps.h"

#include "base/maths.h"
#include "verify/geometry.h"

/* What resting contact is allowed, in smallest radii; see docs/verification.md. */
#define FALL_IN_A_STEP (1.0 / 400)
#define SINKING_IN_A_STEP 0.01 /* at the highest rest speed */
#define NEAR_GAP 0.11          /* across which a pile's contacts may act */
#define LONGEST_SHIFT 0.024

/* The speed of a pile that counts as still, as a share of that gained by falling for a step. */
#define TREMBLE 0.125

/* An approach under this share of the sliding speed is no impact. */
#define GRAZE 1e-4

enum {
    MOST_EXACT_CONTACTS = 48, /* a larger island is solved only roughly */
    WEDGE_LEVERAGE = 200,     /* between two contacts, a shift may be so many times the overlap */
    WORN_HITS = 8,            /* see Launch.hits */
    JAMMED_HITS = 4000
};

/* The path of a guided ball since its last impact or rest step. */
typedef struct {
    double time;
    Vec2 centre, velocity, acceleration; /* of its body */
    Vec2 arm;
    double spin, spin_rate;
    double expires;    /* when its forces must have been worked out again */
    Vec2 support;      /* the force of walls and pegs on it */
    uint64_t partners; /* a bit for each thing that pressed or closed on it in its last rest step */
    double piled_at;   /* when it last bore on another ball */
    int slot;          /* its path in the piece being judged */
} Course;

/* A ball of the piece being judged. */
typedef struct {
    Vec2 unshifted, position, velocity, acceleration; /* as its course had it */
    double strayed; /* from a straight path: by its shift, by turning, or before it slept */
    Vec2 force, absorbed, support;
    double load, stopped; /* the sizes of the forces and impulses */
    uint64_t partners;
    bool is_piled;
} Arrival;

/* The sums over a body that has just been made. */
typedef struct {
    double mass, expires;
    Vec2 offset, velocity, acceleration;
} Pool;

struct RestSteps {
    Verification *result;
    const Model *model;
    Ranges *ranges;
    Launch *launches;
    Bond *bonds;
    Course *courses;
    Pool *pools;
    double least_radius, step, total_mass;
    double hardest; /* acceleration of any resting body so far */
    bool has_worn;  /* a rest step has held a ball that was hit again and again */

    Sum loss, correction;
    VectorSum impulse, support;
    double support_since;

    /* Of the piece being judged. */
    const Piece *piece;
    ARRAY(Arrival) arrivals;
    bool has_chattered, has_pile;
    double
        greatest_force; /* or that would stop its heaviest ball, which blurs the solver's others */
    double overlap;     /* of all its contacts, before the shifts */
};

RestSteps *rest_steps_create(Verification *result, Ranges *ranges, Launch *launches)
{
    const Model *model = result->model;
    size_t count = (size_t)model->balls.count;
    RestSteps *resting = memory_allocate(1, sizeof *resting);
    /* Pages that no ball needs are never touched. */
    *resting = (RestSteps){.result = result,
                           .model = model,
                           .ranges = ranges,
                           .launches = launches,
                           .bonds = memory_allocate(count, sizeof(Bond)),
                           .courses = memory_allocate(count, sizeof(Course)),
                           .pools = memory_allocate(count, sizeof(Pool)),
                           .least_radius = INFINITY,
                           .hardest = vec2_length(model->gravity)};
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        resting->bonds[i].first = i;
        if (!ball->fixed) {
            resting->least_radius = lesser(resting->least_radius, ball->radius);
            resting->total_mass += ball->mass;
            ranges_stretch(&ranges->fastest, vec2_length(ball->velocity));
        }
    }
    double longest = sqrt(2 * FALL_IN_A_STEP * resting->least_radius / resting->hardest);
    resting->step =
        model->timestep / greater(1, ceil(model->timestep / longest * (1 - DRIFT_LIMIT)));
    ranges_stretch(&ranges->fastest, resting->hardest * resting->step);
    return resting;
}

void rest_steps_destroy(RestSteps *resting)
{
    ARRAY_FREE(&resting->arrivals);
    free(resting->bonds);
    free(resting->courses);
    free(resting->pools);
    free(resting);
}

const Bond *rest_steps_bonds(const RestSteps *resting)
{
    return resting->bonds;
}

double rest_steps_length(const RestSteps *resting)
{
    return resting->step;
}

static inline void record(const RestSteps *resting, Check check, double time, Pair pair,
                          double share)
{
    CheckResult *tally = &resting->result->checks[check];
    if (share > lesser(tally->worst.value, USUAL_LIMIT)) {
        Finding finding = {share,     USUAL_LIMIT, time,     resting->launches[pair.ball].collision,
                           pair.ball, pair.other,  pair.wall};
        measure_record(tally, &finding);
    }
}

/* For an allowance, which may be used in full. */
static inline double excess(double value, double allowed, double scale)
{
    return value <= allowed ? 0 : measure_share(value - allowed, greater(allowed, scale), 0, 1);
}

/* Courses. */

static Vec2 turned(Vec2 arm, double angle)
{
    return angle == 0 ? arm : vec2_rotate(arm, maths_direction(angle));
}

static Vec2 velocity_on(const Course *course)
{
    return vec2_add_scaled(course->velocity, vec2_perp(course->arm), course->spin);
}

static Course *guide(RestSteps *resting, int ball)
{
    Launch *launch = &resting->launches[ball];
    if (!launch->is_guided) {
        launch->is_guided = true;
        resting->courses[ball] = (Course){.time = launch->time,
                                          .centre = launch->position,
                                          .velocity = launch->velocity,
                                          .acceleration = resting->model->gravity,
                                          .expires = INFINITY,
                                          .piled_at = -INFINITY};
    }
    return &resting->courses[ball];
}

/* Returns the ball's share of the work done on its body meanwhile. */
static inline double advance(const RestSteps *resting, int ball, Course *course, double time)
{
    const Ball *listed = &resting->model->balls.items[ball];
    double elapsed = time - course->time;
    Vec2 velocity = vec2_add_scaled(course->velocity, course->acceleration, elapsed);
    Vec2 moved = vec2_scale(vec2_add(course->velocity, velocity), elapsed / 2);
    double work =
        listed->mass * vec2_dot(vec2_sub(course->acceleration, resting->model->gravity), moved);
    course->time = time;
    course->centre = vec2_add(course->centre, moved);
    course->velocity = velocity;
    if (course->spin != 0 || course->spin_rate != 0) {
        double spin = course->spin + course->spin_rate * elapsed;
        double angle = (course->spin + spin) * elapsed / 2;
        double inertia =
            measure_inertia(listed) + listed->mass * vec2_dot(course->arm, course->arm);
        work += inertia * course->spin_rate * angle;
        course->arm = turned(course->arm, angle);
        course->spin = spin;
    }
    return work;
}

/* The course has been advanced to where the ball is told to be. */
static inline void judge_arrival(const RestSteps *resting, int ball, const Course *course,
                                 Vec2 position, Vec2 velocity, double spin, double blurred_speed)
{
    const Ranges *ranges = resting->ranges;
    double radius = resting->model->balls.items[ball].radius, blur = ranges_path_blur(ranges);
    double jump = measure_rough_length(vec2_sub(position, vec2_add(course->centre, course->arm)));
    double kick = measure_rough_length(vec2_sub(velocity, velocity_on(course))) +
                  fabs(spin - course->spin) * radius;
    double rate = measure_rough_length(course->acceleration) +
                  fabs(course->spin_rate) * (radius + measure_rough_length(course->arm));
    double rounding = ROUNDING * rate * course->time + fabs(course->spin) * blur + blurred_speed;
    Pair pair = {ball, -1, -1};
    record(resting, CHECK_FORCES, course->time, pair,
           greater(measure_share(jump, 2 * radius, blur, USUAL_LIMIT),
                   measure_share(kick, ranges->fastest, rounding, USUAL_LIMIT)));
    record(resting, CHECK_FORCE_LAWS, course->expires, pair,
           excess(course->time, course->expires * (1 + ROUNDING) + USUAL_LIMIT * resting->step, 0));
}

static void set_support(RestSteps *resting, Course *course, Vec2 support)
{
    if (vec2_is_zero(support) && vec2_is_zero(course->support)) {
        return;
    }
    vector_add(&resting->impulse,
               vec2_scale(vector_total(resting->support), course->time - resting->support_since));
    resting->support_since = course->time;
    vector_add(&resting->support, vec2_scale(course->support, -1));
    vector_add(&resting->support, support);
    course->support = support;
}

/* Groups. */

static void join_bonds(Bond *bonds, const ImpactGroup *group)
{
    const ImpactBall *first = &group->balls[0];
    for (int i = 1; i < group->ball_count; i++) {
        first = group->balls[i].ball < first->ball ? &group->balls[i] : first;
    }
    for (int i = 0; i < group->ball_count; i++) {
        double arm = vec2_distance(group->balls[i].position, first->position);
        bonds[group->balls[i].ball] = (Bond){first->ball, true, arm, group->first_index};
    }
}

/* An explosion within a body frees the later of its two balls, so `first` holds for the rest. Both
 * parts fly free until the next rest step. */
static void break_bond(RestSteps *resting, const ImpactGroup *group)
{
    Bond *bonds = resting->bonds;
    int stays = group->balls[group->impacts[0].a].ball;
    int leaves = group->balls[group->impacts[0].b].ball;
    if (bonds[stays].first != bonds[leaves].first) {
        return;
    }
    bonds[leaves] = (Bond){.first = leaves};
    bonds[stays].is_stuck = group->ball_count > 2;
    for (int i = 0; i < group->ball_count; i++) {
        Course *course = &resting->courses[group->balls[i].ball];
        course->acceleration = resting->model->gravity;
        course->spin_rate = 0;
        course->expires = INFINITY;
        set_support(resting, course, vec2(0, 0));
    }
}

/* Gives the balls of each body one course, from their states after the group. */
static void pool_bodies(RestSteps *resting, const ImpactGroup *group)
{
    Vec2 origin = group->balls[0].position;
    for (int i = 0; i < group->ball_count; i++) {
        resting->pools[resting->bonds[group->balls[i].ball].first] = (Pool){.expires = INFINITY};
    }
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Course *course = &resting->courses[state->ball];
        Pool *pool = &resting->pools[resting->bonds[state->ball].first];
        double mass = resting->model->balls.items[state->ball].mass;
        pool->mass += mass;
        pool->offset = vec2_add_scaled(pool->offset, vec2_sub(state->position, origin), mass);
        pool->velocity = vec2_add_scaled(pool->velocity, state->velocity_after, mass);
        pool->acceleration = vec2_add_scaled(
            pool->acceleration, vec2_sub(course->acceleration, resting->model->gravity), mass);
        pool->expires = lesser(pool->expires, course->expires);
    }
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Bond *bond = &resting->bonds[state->ball];
        const Pool *pool = &resting->pools[bond->first];
        Course *course = &resting->courses[state->ball];
        if (bond->is_stuck) {
            Vec2 offset = vec2_scale(pool->offset, 1 / pool->mass);
            course->centre = vec2_add(origin, offset);
            course->arm = vec2_sub(vec2_sub(state->position, origin), offset);
            course->velocity = vec2_scale(pool->velocity, 1 / pool->mass);
        }
        if (group_joins(group)) {
            course->acceleration =
                vec2_add_scaled(resting->model->gravity, pool->acceleration, 1 / pool->mass);
            course->spin_rate = 0;
            course->expires = pool->expires;
        }
    }
}

void rest_steps_add_group(RestSteps *resting, const ImpactGroup *group)
{
    bool has_bodies = group_joins(group);
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        bool was_guided = resting->launches[state->ball].is_guided;
        if (!was_guided && !group_joins(group)) {
            continue;
        }
        Course *course = guide(resting, state->ball);
        sum_add(&resting->loss, -advance(resting, state->ball, course, group->time));
        judge_arrival(resting, state->ball, course, state->position, state->velocity_before,
                      state->spin_before, 0);
        /* A sleeper's forces hold only until it is hit. */
        if (course->partners != 0) {
            course->expires = lesser(course->expires, group->time + resting->step);
        }
        course->centre = state->position;
        course->arm = vec2(0, 0);
        course->velocity = state->velocity_after;
        course->spin = state->spin_after;
        has_bodies |= resting->bonds[state->ball].is_stuck;
    }
    if (group_joins(group)) {
        join_bonds(resting->bonds, group);
    } else if (group->impacts[0].kind == IMPACT_EXPLOSION) {
        break_bond(resting, group);
    }
    if (has_bodies) {
        pool_bodies(resting, group);
    }
}

/* Rest steps. */

static double hits_on(const RestSteps *resting, int ball, double time)
{
    return ball < 0 ? 0 : launch_hits(&resting->launches[ball], time, 1 / resting->step);
}

static double highest_rest_speed(const RestSteps *resting)
{
    return SINKING_IN_A_STEP * resting->least_radius / resting->step;
}

/* Contacts in a pile share their rest speeds, and may also gather speed across a near gap. */
static double pile_speed_limit(const RestSteps *resting)
{
    double pressing = 2 * resting->hardest;
    double speed = lesser(resting->has_worn ? INFINITY : 2 * pressing * resting->step,
                          highest_rest_speed(resting));
    return sqrt(speed * speed + 2 * pressing * NEAR_GAP * resting->least_radius) +
           GRAZE * resting->ranges->fastest;
}

static double noise_speed(const RestSteps *resting)
{
    return 4 * DRIFT_LIMIT * resting->ranges->fastest;
}

static bool is_guided(const RestSteps *resting, int ball)
{
    return ball >= 0 && resting->launches[ball].is_guided;
}

double rest_steps_speed_limit(const RestSteps *resting, int ball, int other)
{
    double time = resting->launches[ball].time;
    double hits = greater(hits_on(resting, ball, time), hits_on(resting, other, time));
    if (hits >= WORN_HITS) {
        return hits >= JAMMED_HITS ? INFINITY
                                   : highest_rest_speed(resting) + pile_speed_limit(resting);
    }
    if (is_guided(resting, ball) || is_guided(resting, other)) {
        return resting->bonds[ball].is_stuck || (other >= 0 && resting->bonds[other].is_stuck)
                   ? highest_rest_speed(resting) + pile_speed_limit(resting)
                   : pile_speed_limit(resting);
    }
    bool is_pressed = other < 0 || resting->model->balls.items[other].fixed;
    return GRAZE * resting->ranges->fastest +
           (is_pressed ? 2 * vec2_length(resting->model->gravity) * resting->step : 0);
}

static void arrive(RestSteps *resting, int index)
{
    const Piece *piece = resting->piece;
    const Path *path = &piece->paths[index];
    Course *course = guide(resting, path->ball);
    sum_add(&resting->loss, -advance(resting, path->ball, course, piece->time));
    course->slot = index;
    Arrival *arrival = &resting->arrivals.items[index];
    *arrival = (Arrival){.unshifted = vec2_add(course->centre, course->arm)};
    course->centre = vec2_add(course->centre, path->shift);
    course->arm = turned(course->arm, path->turn);
    arrival->position = vec2_add(course->centre, course->arm);
    arrival->velocity = velocity_on(course);
    double turn = piece->turn_terms[(ptrdiff_t)index * piece->term_count + 1] * piece->length;
    arrival->strayed = measure_rough_length(vec2_sub(arrival->position, arrival->unshifted)) +
                       measure_rough_length(path->arm) * turn * turn / 4;
    if (path->sleeps) {
        arrival->strayed +=
            TREMBLE * vec2_length(resting->model->gravity) * resting->step * piece->length;
    }
    arrival->acceleration =
        vec2_add(course->acceleration,
                 vec2_rotate(course->arm, vec2(-course->spin * course->spin, course->spin_rate)));
    resting->greatest_force = greater(resting->greatest_force,
                                      resting->model->balls.items[path->ball].mass *
                                          measure_rough_length(arrival->velocity) / piece->length);
    resting->has_worn |= hits_on(resting, path->ball, piece->time) >= WORN_HITS;
}

/* NULL for a wall, a peg, or a ball that the piece does not hold. */
static Arrival *arrival_of(const RestSteps *resting, int ball)
{
    int slot = is_guided(resting, ball) ? resting->courses[ball].slot : INT32_MAX;
    bool is_held = slot < resting->piece->path_count && resting->piece->paths[slot].ball == ball;
    return is_held ? &resting->arrivals.items[slot] : NULL;
}

/* As the piece has it, at its start or later. */
static Vec2 velocity_in_piece(const RestSteps *resting, const Arrival *arrival, double elapsed)
{
    const Piece *piece = resting->piece;
    ptrdiff_t index = arrival - resting->arrivals.items;
    const Vec2 *centre = &piece->centre_terms[index * piece->term_count];
    const double *turn = &piece->turn_terms[index * piece->term_count];
    return vec2_add_scaled(vec2_add_scaled(centre[1], centre[2], 2 * elapsed),
                           vec2_perp(piece->paths[index].arm), turn[1] + 2 * turn[2] * elapsed);
}

/* One contact of the piece, while it is being judged. */
typedef struct {
    Pair pair;
    Arrival *own, *others; /* the second is NULL for a wall or a peg */
    Clearance clearance;
    double depth; /* before the shifts */
    Vec2 velocity;
    double tilt; /* how far the normal may turn within the step */
} Contact;

static Vec2 relative_in_piece(const RestSteps *resting, const Contact *contact, double elapsed)
{
    Vec2 own = velocity_in_piece(resting, contact->own, elapsed);
    return contact->others ? vec2_sub(own, velocity_in_piece(resting, contact->others, elapsed))
                           : own;
}

static uint64_t partner_bit(int other, int wall)
{
    return (uint64_t)1 << ((other >= 0 ? other : -1 - wall) & 63);
}

static Clearance clearance_at(const RestSteps *resting, Pair pair, Vec2 position, Vec2 others)
{
    const Ball *balls = resting->model->balls.items;
    return pair.other < 0 ? clearance_of_wall(&balls[pair.ball], position,
                                              &resting->model->walls.items[pair.wall])
                          : clearance_of_balls(&balls[pair.ball], &balls[pair.other],
                                               vec2_sub(others, position));
}

static bool is_in_pile(const RestSteps *resting, int ball)
{
    return is_guided(resting, ball) &&
           (resting->bonds[ball].is_stuck ||
            resting->piece->time - resting->courses[ball].piled_at <= 4 * resting->step);
}

/* An elastic ball that has rattled thousands of times in a step, and more often than a heavy ball
 * could drive it to, has no room to move. */
static bool is_jammed(const RestSteps *resting, int ball)
{
    double hits = hits_on(resting, ball, resting->piece->time);
    return hits >= JAMMED_HITS &&
           hits * hits * resting->model->balls.items[ball].mass >= 16 * resting->total_mass;
}

/* Whether the pair may have a pile's rest speed rather than one of its own. */
static bool is_established(const RestSteps *resting, Pair pair)
{
    double time = resting->piece->time;
    return (resting->courses[pair.ball].partners & partner_bit(pair.other, pair.wall)) ||
           is_in_pile(resting, pair.ball) || is_in_pile(resting, pair.other) ||
           greater(hits_on(resting, pair.ball, time), hits_on(resting, pair.other, time)) >=
               WORN_HITS;
}

static double approach_limit(const RestSteps *resting, const Contact *contact)
{
    Pair pair = contact->pair;
    double time = resting->piece->time;
    double hits = greater(hits_on(resting, pair.ball, time), hits_on(resting, pair.other, time));
    if (hits >= WORN_HITS && (resting->has_chattered || is_jammed(resting, pair.ball) ||
                              is_jammed(resting, pair.other))) {
        return INFINITY;
    }
    /* Mending has pressed the two together, for want of room between them and a third. */
    if (contact->clearance.gap < lesser(0, -contact->depth) &&
        contact->depth < USUAL_LIMIT * contact->clearance.size) {
        return INFINITY;
    }
    /* A graze, and the closing of a chord, come of sliding on a curve. */
    double sliding = fabs(vec2_cross(contact->velocity, contact->clearance.normal));
    double limit = sliding * (contact->tilt + (contact->tilt > 0 ? GRAZE : 0)) +
                   noise_speed(resting) +
                   1e-3 * vec2_length(resting->model->gravity) * resting->step;
    if (is_established(resting, pair)) {
        return limit + pile_speed_limit(resting);
    }
    Vec2 pressed = contact->others
                       ? vec2_sub(contact->own->acceleration, contact->others->acceleration)
                       : contact->own->acceleration;
    double pressing = greater(0, vec2_dot(pressed, contact->clearance.normal));
    double speed = lesser(2 * pressing * resting->step, highest_rest_speed(resting));
    /* It has gathered more since it touched. */
    return limit + sqrt(speed * speed + 2 * pressing * greater(0, contact->depth));
}

static double judge_direction(Vec2 push, Vec2 normal, double tilt)
{
    double size = measure_rough_length(push);
    double askew = fabs(vec2_cross(push, normal)) + greater(0, vec2_dot(push, normal));
    return excess(askew, size * (2 * tilt + USUAL_LIMIT), size);
}

static void judge_contact(const RestSteps *resting, const Contact *contact, Vec2 force,
                          Vec2 absorbed)
{
    const Piece *piece = resting->piece;
    Clearance clearance = contact->clearance;
    double blur = ranges_path_blur(resting->ranges);
    double share =
        greater(judge_direction(force, clearance.normal, contact->tilt + blur / clearance.size),
                judge_direction(absorbed, clearance.normal, 2 * blur / clearance.size));

    double approach = vec2_dot(contact->velocity, clearance.normal);
    if (approach > 0) {
        share = greater(share,
                        excess(approach, approach_limit(resting, contact) * (1 + USUAL_LIMIT), 0));
    }

    /* A contact may act across a gap, but only to slow a closing that would cross it. */
    double reach = NEAR_GAP * resting->least_radius;
    if (piece->force_count <= MOST_EXACT_CONTACTS) {
        Vec2 start = relative_in_piece(resting, contact, 0);
        Vec2 end = relative_in_piece(resting, contact, piece->length);
        double closing = greater(greater(0, approach), greater(vec2_dot(start, clearance.normal),
                                                               vec2_dot(end, clearance.normal))) +
                         contact->tilt * measure_rough_length(end);
        reach = lesser(reach, TYPED_TOUCH * resting->least_radius + 2 * closing * piece->length);
    }
    share = greater(
        share, measure_share(greater(0, clearance.gap - reach), clearance.size, blur, USUAL_LIMIT));
    record(resting, CHECK_FORCE_LAWS, piece->time, contact->pair, share);
}

static void bear(Arrival *arrival, Vec2 force, Vec2 absorbed, double sign, uint64_t partner)
{
    arrival->force = vec2_add_scaled(arrival->force, force, sign);
    arrival->absorbed = vec2_add_scaled(arrival->absorbed, absorbed, sign);
    arrival->load += measure_rough_length(force);
    arrival->stopped += measure_rough_length(absorbed);
    arrival->partners |= partner;
}

static void add_force(RestSteps *resting, int index)
{
    const Piece *piece = resting->piece;
    const Force *listed = &piece->forces[index];
    Pair pair = {listed->ball, listed->other, listed->wall};
    Contact contact = {.pair = pair,
                       .own = arrival_of(resting, pair.ball),
                       .others = arrival_of(resting, pair.other)};
    const Ball *other = pair.other < 0 ? NULL : &resting->model->balls.items[pair.other];
    if (listed->kind != FORCE_SUPPORT || !contact.own ||
        (other ? !other->fixed && !contact.others : pair.wall < 0)) {
        record(resting, CHECK_FORCE_LAWS, piece->time, pair, INFINITY);
        return;
    }
    Arrival still = {.position = other ? other->position : vec2(0, 0)};
    still.unshifted = still.position;
    const Arrival *second = contact.others ? contact.others : &still;
    Clearance before = clearance_at(resting, pair, contact.own->unshifted, second->unshifted);
    contact.depth = -before.gap;
    resting->overlap += greater(0, contact.depth);
    Vec2 force = piece->force_terms[(ptrdiff_t)index * piece_force_term_count(piece)];
    if (piece->force_count == 1) {
        /* With nothing else to make room for, a shift only closes the overlap. */
        double opened = clearance_at(resting, pair, contact.own->position, second->position).gap;
        record(resting, CHECK_FORCE_LAWS, piece->time, pair,
               measure_share(greater(0, opened - fabs(before.gap)), before.size,
                             ranges_path_blur(resting->ranges), USUAL_LIMIT));
    }
    if (vec2_is_zero(force) && vec2_is_zero(listed->absorbed)) {
        /* It keeps its rest speed while it lasts, and gains one as other forces close it. */
        if (is_established(resting, pair) ||
            vec2_dot(relative_in_piece(resting, &contact, piece->length), before.normal) >
                noise_speed(resting)) {
            contact.own->partners |= partner_bit(pair.other, pair.wall);
        }
        return;
    }

    contact.clearance = clearance_at(resting, pair, contact.own->position, second->position);
    contact.velocity = vec2_sub(contact.own->velocity, second->velocity);
    if (other || resting->model->walls.items[pair.wall].kind == WALL_SEGMENT) {
        double speed = measure_rough_length(relative_in_piece(resting, &contact, 0)) +
                       measure_rough_length(contact.velocity);
        double sweep = speed * piece->length / 2 + contact.own->strayed + second->strayed;
        contact.tilt = sweep / lesser(contact.clearance.lever, contact.clearance.size / 2);
    }
    judge_contact(resting, &contact, force, listed->absorbed);
    resting->greatest_force = greater(resting->greatest_force, measure_rough_length(force));

    bear(contact.own, force, listed->absorbed, 1, partner_bit(pair.other, pair.wall));
    if (contact.others) {
        bear(contact.others, force, listed->absorbed, -1, partner_bit(pair.ball, -1));
        contact.own->is_piled = contact.others->is_piled = resting->has_pile = true;
    } else {
        contact.own->support = vec2_add(contact.own->support, force);
        vector_add(&resting->impulse, listed->absorbed);
    }
}

/* The sums over one body of the piece, about its centre. */
typedef struct {
    double mass, inertia, reach;
    Vec2 moment; /* of its masses, which must be nothing */
    Vec2 force, absorbed;
    double torque, absorbed_torque;
    double load, stopped;
} Body;

static Body weigh_body(const RestSteps *resting, int first, int end)
{
    Body body = {0};
    for (int i = first; i < end; i++) {
        int ball = resting->piece->paths[i].ball;
        const Ball *listed = &resting->model->balls.items[ball];
        const Arrival *arrival = &resting->arrivals.items[i];
        Vec2 arm = resting->piece->paths[i].arm;
        body.mass += listed->mass;
        body.inertia += measure_inertia(listed) + listed->mass * vec2_dot(arm, arm);
        body.reach = greater(body.reach, measure_rough_length(arm));
        body.moment = vec2_add_scaled(body.moment, arm, listed->mass);
        body.force = vec2_add(body.force, arrival->force);
        body.absorbed = vec2_add(body.absorbed, arrival->absorbed);
        body.torque += vec2_cross(arm, arrival->force);
        body.absorbed_torque += vec2_cross(arm, arrival->absorbed);
        body.load += arrival->load;
        body.stopped += arrival->stopped;
    }
    return body;
}

static void judge_shift(RestSteps *resting, const Path *path, const Body *body)
{
    if (vec2_is_zero(path->shift) && path->turn == 0) {
        return;
    }
    double moved = sqrt(vec2_dot(path->shift, path->shift) +
                        path->turn * path->turn * body->inertia / body->mass);
    double allowed = WEDGE_LEVERAGE * (resting->overlap + ranges_path_blur(resting->ranges));
    record(resting, CHECK_FORCE_LAWS, resting->piece->time, (Pair){path->ball, -1, -1},
           greater(excess(moved, allowed * (1 + USUAL_LIMIT), resting->least_radius),
                   excess(vec2_length(path->shift) + fabs(path->turn) * body->reach / 2,
                          LONGEST_SHIFT * resting->least_radius * (1 + USUAL_LIMIT), 0)));
    sum_add(&resting->correction, -body->mass * vec2_dot(resting->model->gravity, path->shift));
}

/* A pile is left trembling, and anything else must have stopped but for rounding. */
static double still_speed(const RestSteps *resting)
{
    double fall_speed = vec2_length(resting->model->gravity) * resting->step;
    return (resting->has_pile ? TREMBLE + USUAL_LIMIT : 2 * USUAL_LIMIT) * fall_speed +
           noise_speed(resting);
}

/* Sets the course of each ball of the body to its state after the absorbed impulses, and any stop.
 */
static void absorb(RestSteps *resting, int first, int end, const Body *body)
{
    const Piece *piece = resting->piece;
    const Path *path = &piece->paths[first];
    const Course *course = &resting->courses[path->ball];
    Vec2 velocity = vec2_add_scaled(course->velocity, body->absorbed, 1 / body->mass);
    double spin = course->spin + body->absorbed_torque / body->inertia;
    if (body->stopped > 0) {
        sum_add(&resting->loss, -(vec2_dot(body->absorbed, vec2_add(course->velocity, velocity)) +
                                  body->absorbed_torque * (course->spin + spin)) /
                                    2);
    }
    if (path->sleeps) {
        /* Nothing slows the spin of a single smooth disc. */
        double lost_spin = end - first > 1 ? spin : 0;
        record(resting, CHECK_FORCE_LAWS, piece->time, (Pair){path->ball, -1, -1},
               excess(vec2_length(velocity) + fabs(lost_spin) * body->reach / 2,
                      still_speed(resting) + ROUNDING * body->stopped / body->mass, 0));
        sum_add(&resting->loss, (body->mass * vec2_dot(velocity, velocity) +
                                 body->inertia * lost_spin * lost_spin) /
                                    2);
        vector_add(&resting->impulse, vec2_scale(velocity, -body->mass));
        velocity = vec2(0, 0);
        spin -= lost_spin;
    }
    for (int i = first; i < end; i++) {
        resting->courses[piece->paths[i].ball].velocity = velocity;
        resting->courses[piece->paths[i].ball].spin = spin;
    }
}

/* Returns the force that holds a sleeper still and that the piece did not list. */
static Vec2 judge_forces(RestSteps *resting, int first, const Body *body)
{
    const Piece *piece = resting->piece;
    const Path *path = &piece->paths[first];
    Vec2 acceleration =
        vec2_scale(piece->centre_terms[(ptrdiff_t)first * piece->term_count + 2], 2);
    const double *turn = &piece->turn_terms[(ptrdiff_t)first * piece->term_count];
    Vec2 needed = vec2_scale(vec2_sub(acceleration, resting->model->gravity), body->mass);
    Vec2 unexplained = vec2_sub(needed, body->force);
    double scale = body->load + body->mass * measure_rough_length(resting->model->gravity);
    double rounding = ROUNDING * (16 * body->mass * resting->ranges->fastest / piece->length +
                                  resting->greatest_force);
    double allowed = path->sleeps ? 3 * body->mass * still_speed(resting) / piece->length : 0;
    /* The arms turn within the step, and the forces are those of its middle. */
    double lever = body->reach + resting->least_radius;
    double askew = fabs(2 * turn[2] * body->inertia - body->torque) -
                   body->load * (body->reach * fabs(turn[1]) * piece->length +
                                 ranges_place_blur(resting->ranges));
    double error = greater(measure_rough_length(unexplained), askew / lever) - allowed;
    double off_centre = measure_rough_length(body->moment) / body->mass;
    record(
        resting, CHECK_FORCES, piece->time, (Pair){path->ball, -1, -1},
        greater(measure_share(error <= 0 ? 0 : error, scale, rounding, USUAL_LIMIT),
                measure_share(off_centre, lever, ranges_place_blur(resting->ranges), USUAL_LIMIT)));
    if (path->sleeps) {
        record(resting, CHECK_FORCES, piece->time, (Pair){path->ball, -1, -1},
               vec2_is_zero(acceleration) && turn[2] == 0 ? 0 : 1);
    }
    double rate = (turn[1] * turn[1] + 2 * fabs(turn[2])) * body->reach;
    ranges_stretch(&resting->hardest, measure_rough_length(acceleration) + rate);
    return path->sleeps ? unexplained : vec2(0, 0);
}

static void add_body(RestSteps *resting, int first, int end)
{
    const Piece *piece = resting->piece;
    const Vec2 *centre = &piece->centre_terms[(ptrdiff_t)first * piece->term_count];
    const double *turn = &piece->turn_terms[(ptrdiff_t)first * piece->term_count];
    Body body = weigh_body(resting, first, end);
    judge_shift(resting, &piece->paths[first], &body);
    absorb(resting, first, end, &body);
    ranges_stretch(&resting->ranges->fastest,
                   measure_rough_length(centre[1]) + fabs(turn[1]) * body.reach);
    ranges_stretch(&resting->ranges->travel, resting->ranges->fastest * piece->time);
    ranges_stretch(&resting->ranges->extent, measure_rough_length(centre[0]) + body.reach);
    Vec2 unlisted = judge_forces(resting, first, &body);
    for (int i = first; i < end; i++) {
        const Path *path = &piece->paths[i];
        const Arrival *arrival = &resting->arrivals.items[i];
        Course *course = &resting->courses[path->ball];
        judge_arrival(resting, path->ball, course, vec2_add(centre[0], path->arm),
                      vec2_add_scaled(centre[1], vec2_perp(path->arm), turn[1]), turn[1],
                      ROUNDING * (body.stopped + resting->greatest_force * piece->length) /
                          body.mass);
        course->centre = centre[0];
        course->velocity = centre[1];
        course->acceleration = vec2_scale(centre[2], 2);
        course->arm = path->arm;
        course->spin = turn[1];
        course->spin_rate = 2 * turn[2];
        course->expires = body.load > 0 && !path->sleeps
                              ? piece->time + lesser(piece->length, resting->step)
                              : INFINITY;
        course->partners = arrival->partners;
        course->piled_at = arrival->is_piled ? (path->sleeps ? INFINITY : piece->time)
                                             : lesser(course->piled_at, piece->time);
        set_support(resting, course,
                    i == first ? vec2_add(arrival->support, unlisted) : arrival->support);
    }
}

void rest_steps_add_piece(RestSteps *resting, const Piece *piece, bool has_chattered)
{
    resting->piece = piece;
    resting->has_chattered = has_chattered;
    resting->has_pile = false;
    resting->overlap = resting->greatest_force = 0;
    ARRAY_RESERVE(&resting->arrivals, piece->path_count);
    for (int i = 0; i < piece->path_count; i++) {
        arrive(resting, i);
    }
    for (int i = 0; i < piece->force_count; i++) {
        add_force(resting, i);
    }
    for (int first = 0, end = 0; first < piece->path_count; first = end) {
        int body = resting->bonds[piece->paths[first].ball].first;
        while (end < piece->path_count && resting->bonds[piece->paths[end].ball].first == body) {
            end++;
        }
        add_body(resting, first, end);
    }
}

/* The search for overlap leaves out balls of one body, which may have stuck with an overlap. They
 * must keep their distance instead. */
static void judge_bond(const RestSteps *resting, int ball, double time, const BallState *states)
{
    const Bond *bond = &resting->bonds[ball];
    double arm = vec2_distance(states[ball].position, states[bond->first].position);
    double share =
        measure_share(arm - bond->arm, bond->arm, ranges_place_blur(resting->ranges), USUAL_LIMIT);
    Finding finding = {share, USUAL_LIMIT, time, bond->collision, bond->first, ball, -1};
    measure_record(&resting->result->checks[CHECK_OVERLAP], &finding);
}

Accounts rest_steps_add_snapshot(RestSteps *resting, double time, const BallState *states)
{
    Sum loss = resting->loss;
    for (int i = 0; i < resting->model->balls.count; i++) {
        if (resting->launches[i].is_guided) {
            Course course = resting->courses[i];
            sum_add(&loss, -advance(resting, i, &course, time));
            judge_arrival(resting, i, &course, states[i].position, states[i].velocity,
                          states[i].spin, 0);
            if (resting->bonds[i].first != i) {
                judge_bond(resting, i, time, states);
            }
        }
    }
    return (Accounts){.contact_loss = sum_total(loss),
                      .correction = sum_total(resting->correction),
                      .resting = vec2_add_scaled(vector_total(resting->impulse),
                                                 vector_total(resting->support),
                                                 time - resting->support_since)};
}
