#include "verify/rest_steps.h"

/* What resting contact is allowed, in smallest radii; see docs/verification.md. */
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

/* A ball of the piece being judged. */
typedef struct {
    Vec2 unshifted, position, velocity, acceleration; /* as its course had it */
    Vec2 ahead;                                       /* where it would coast to in half the step */
    double strayed; /* from there, by turning, or as it moved before it slept */
    Vec2 force, absorbed, support;
    double load, stopped; /* the sizes of the forces and impulses */
    uint64_t partners;
    bool is_piled;
} Arrival;

struct RestSteps {
    Courses *courses;
    const Model *model; /* these four are those of the courses */
    Ranges *ranges;
    double least_radius, step;
    double hardest; /* acceleration of any resting body so far */
    bool has_worn;  /* a rest step has held a ball that was hit again and again */

    /* Of the piece being judged. */
    const Piece *piece;
    ARRAY(Arrival) arrivals;
    bool has_chattered, has_pile;
    double overlap; /* of all its contacts, before the shifts */
    /* Given, or needed to stop one ball. Its rounding error blurs all the others. */
    double greatest_force;
};

RestSteps *rest_steps_create(Courses *courses)
{
    RestSteps *steps = memory_allocate(1, sizeof *steps);
    *steps = (RestSteps){courses,         courses->model,
                         courses->ranges, courses->least_radius,
                         courses->step,   .hardest = vec2_length(courses->model->gravity)};
    return steps;
}

void rest_steps_destroy(RestSteps *steps)
{
    ARRAY_FREE(&steps->arrivals);
    free(steps);
}

static double hits_on(const RestSteps *steps, int ball, double time)
{
    return ball < 0 ? 0 : launch_hits(&steps->courses->launches[ball], time, 1 / steps->step);
}

static double highest_rest_speed(const RestSteps *steps)
{
    return SINKING_IN_A_STEP * steps->least_radius / steps->step;
}

/* Contacts in a pile share their rest speeds, and may also gather speed across a near gap. */
static double pile_speed_limit(const RestSteps *steps)
{
    double pressing = 2 * steps->hardest;
    double speed =
        lesser(steps->has_worn ? INFINITY : 2 * pressing * steps->step, highest_rest_speed(steps));
    return sqrt(speed * speed + 2 * pressing * NEAR_GAP * steps->least_radius) +
           GRAZE * steps->ranges->fastest;
}

static double noise_speed(const RestSteps *steps)
{
    return 4 * DRIFT_LIMIT * steps->ranges->fastest;
}

static bool is_guided(const RestSteps *steps, int ball)
{
    return ball >= 0 && steps->courses->launches[ball].is_guided;
}

double rest_steps_speed_limit(const RestSteps *steps, int ball, int other)
{
    double time = steps->courses->launches[ball].time;
    double hits = greater(hits_on(steps, ball, time), hits_on(steps, other, time));
    if (hits >= WORN_HITS) {
        return hits >= JAMMED_HITS ? INFINITY : highest_rest_speed(steps) + pile_speed_limit(steps);
    }
    if (is_guided(steps, ball) || is_guided(steps, other)) {
        return steps->courses->bonds[ball].is_stuck ||
                       (other >= 0 && steps->courses->bonds[other].is_stuck)
                   ? highest_rest_speed(steps) + pile_speed_limit(steps)
                   : pile_speed_limit(steps);
    }
    bool is_pressed = other < 0 || steps->model->balls.items[other].fixed;
    return GRAZE * steps->ranges->fastest +
           (is_pressed ? 2 * vec2_length(steps->model->gravity) * steps->step : 0);
}

/* As the piece has it, at its start or later. */
static Vec2 velocity_in_piece(const RestSteps *steps, const Arrival *arrival, double elapsed)
{
    const Piece *piece = steps->piece;
    ptrdiff_t index = arrival - steps->arrivals.items;
    const Vec2 *centre = &piece->centre_terms[index * piece->term_count];
    const double *turn = &piece->turn_terms[index * piece->term_count];
    return vec2_add_scaled(vec2_add_scaled(centre[1], centre[2], 2 * elapsed),
                           vec2_perp(piece->paths[index].arm), turn[1] + 2 * turn[2] * elapsed);
}

static void arrive(RestSteps *steps, int index)
{
    const Piece *piece = steps->piece;
    const Path *path = &piece->paths[index];
    Course *course = courses_guide(steps->courses, path->ball);
    sum_add(&steps->courses->loss,
            -courses_advance(steps->courses, path->ball, course, piece->time));
    course->slot = index;
    Arrival *arrival = &steps->arrivals.items[index];
    *arrival = (Arrival){.unshifted = vec2_add(course->centre, course->arm)};
    course->centre = vec2_add(course->centre, path->shift);
    course->arm = vector_turned(course->arm, path->turn);
    arrival->position = vec2_add(course->centre, course->arm);
    arrival->velocity = course_velocity(course);
    double turn = piece->turn_terms[(ptrdiff_t)index * piece->term_count + 1] * piece->length;
    arrival->ahead =
        vec2_add_scaled(arrival->position, velocity_in_piece(steps, arrival, 0), piece->length / 2);
    arrival->strayed = measure_rough_length(path->arm) * turn * turn / 4;
    if (path->sleeps) {
        arrival->strayed +=
            TREMBLE * vec2_length(steps->model->gravity) * steps->step * piece->length;
    }
    arrival->acceleration =
        vec2_add(course->acceleration,
                 vec2_rotate(course->arm, vec2(-course->spin * course->spin, course->spin_rate)));
    steps->greatest_force =
        greater(steps->greatest_force, steps->model->balls.items[path->ball].mass *
                                           measure_rough_length(arrival->velocity) / piece->length);
    steps->has_worn |= hits_on(steps, path->ball, piece->time) >= WORN_HITS;
}

/* NULL for a wall, a peg, or a ball that the piece does not hold. */
static Arrival *arrival_of(const RestSteps *steps, int ball)
{
    int slot = is_guided(steps, ball) ? steps->courses->of[ball].slot : INT32_MAX;
    bool is_held = slot < steps->piece->path_count && steps->piece->paths[slot].ball == ball;
    return is_held ? &steps->arrivals.items[slot] : NULL;
}

/* One contact of the piece, while it is being judged. */
typedef struct {
    Pair pair;
    Arrival *own, *others; /* the second is NULL for a wall or a peg */
    Clearance clearance;
    double depth; /* before the shifts */
    Vec2 velocity;
    Clearance ahead; /* half a step on */
    double tilt;     /* how far the normal turns, by the shifts and within the step */
} Contact;

static Vec2 relative_in_piece(const RestSteps *steps, const Contact *contact, double elapsed)
{
    Vec2 own = velocity_in_piece(steps, contact->own, elapsed);
    return contact->others ? vec2_sub(own, velocity_in_piece(steps, contact->others, elapsed))
                           : own;
}

static uint64_t partner_bit(int other, int wall)
{
    return (uint64_t)1 << ((other >= 0 ? other : -1 - wall) & 63);
}

static Clearance clearance_at(const RestSteps *steps, Pair pair, Vec2 position, Vec2 others)
{
    const Ball *balls = steps->model->balls.items;
    return pair.other < 0 ? clearance_of_wall(&balls[pair.ball], position,
                                              &steps->model->walls.items[pair.wall])
                          : clearance_of_balls(&balls[pair.ball], &balls[pair.other],
                                               vec2_sub(others, position));
}

static bool is_in_pile(const RestSteps *steps, int ball)
{
    return is_guided(steps, ball) &&
           (steps->courses->bonds[ball].is_stuck ||
            steps->piece->time - steps->courses->of[ball].piled_at <= 4 * steps->step);
}

/* An elastic ball that has rattled thousands of times in a step, and more often than a heavy ball
 * could drive it to, has no room to move. */
static bool is_jammed(const RestSteps *steps, int ball)
{
    double hits = hits_on(steps, ball, steps->piece->time);
    return hits >= JAMMED_HITS &&
           hits * hits * steps->model->balls.items[ball].mass >= 16 * steps->courses->total_mass;
}

/* Whether the pair may have a pile's rest speed rather than one of its own. */
static bool is_established(const RestSteps *steps, Pair pair)
{
    double time = steps->piece->time;
    return (steps->courses->of[pair.ball].partners & partner_bit(pair.other, pair.wall)) ||
           is_in_pile(steps, pair.ball) || is_in_pile(steps, pair.other) ||
           greater(hits_on(steps, pair.ball, time), hits_on(steps, pair.other, time)) >= WORN_HITS;
}

static double approach_limit(const RestSteps *steps, const Contact *contact)
{
    Pair pair = contact->pair;
    double time = steps->piece->time;
    double hits = greater(hits_on(steps, pair.ball, time), hits_on(steps, pair.other, time));
    if (hits >= WORN_HITS &&
        (steps->has_chattered || is_jammed(steps, pair.ball) || is_jammed(steps, pair.other))) {
        return INFINITY;
    }
    /* Mending has pressed the two together, for want of room between them and a third. */
    if (contact->clearance.gap < lesser(0, -contact->depth) &&
        contact->depth < USUAL_LIMIT * contact->clearance.size) {
        return INFINITY;
    }
    /* A graze, and the closing of a chord, come of sliding on a curve. */
    double sliding = fabs(vec2_cross(contact->velocity, contact->clearance.normal));
    double limit = sliding * (contact->tilt + (isinf(contact->clearance.lever) ? 0 : GRAZE)) +
                   noise_speed(steps) + 1e-3 * vec2_length(steps->model->gravity) * steps->step;
    if (is_established(steps, pair)) {
        return limit + pile_speed_limit(steps);
    }
    Vec2 pressed = contact->others
                       ? vec2_sub(contact->own->acceleration, contact->others->acceleration)
                       : contact->own->acceleration;
    double pressing = greater(0, vec2_dot(pressed, contact->clearance.normal));
    double speed = lesser(2 * pressing * steps->step, highest_rest_speed(steps));
    /* It has gathered more since it touched. */
    return limit + sqrt(speed * speed + 2 * pressing * greater(0, contact->depth));
}

static double judge_direction(Vec2 push, Vec2 normal, double tilt)
{
    double size = measure_rough_length(push);
    double askew = fabs(vec2_cross(push, normal)) + greater(0, vec2_dot(push, normal));
    return measure_excess(askew, size * (2 * tilt + USUAL_LIMIT), size);
}

static void judge_contact(const RestSteps *steps, const Contact *contact, Vec2 force, Vec2 absorbed)
{
    const Piece *piece = steps->piece;
    Clearance clearance = contact->clearance;
    double blur = ranges_path_blur(steps->ranges);
    double strayed = contact->own->strayed + (contact->others ? contact->others->strayed : 0);
    double askew =
        judge_direction(force, contact->ahead.normal, (strayed + blur) / contact->ahead.lever);
    if (contact->pair.other < 0) {
        /* The face of a wall holds a ball right up to its edge. */
        askew = lesser(askew, judge_direction(force, clearance.normal, blur / clearance.size));
    }
    double share =
        greater(askew, judge_direction(absorbed, clearance.normal, 2 * blur / clearance.size));

    double approach = vec2_dot(contact->velocity, clearance.normal);
    if (approach > 0) {
        share = greater(
            share, measure_excess(approach, approach_limit(steps, contact) * (1 + USUAL_LIMIT), 0));
    }

    /* A contact may act across a gap, but only to slow a closing that would cross it. */
    double reach = NEAR_GAP * steps->least_radius;
    if (piece->force_count <= MOST_EXACT_CONTACTS) {
        Vec2 start = relative_in_piece(steps, contact, 0);
        Vec2 end = relative_in_piece(steps, contact, piece->length);
        double closing = greater(greater(0, approach), greater(vec2_dot(start, clearance.normal),
                                                               vec2_dot(end, clearance.normal))) +
                         contact->tilt * measure_rough_length(end);
        reach = lesser(reach, TYPED_TOUCH * steps->least_radius + 2 * closing * piece->length);
    }
    share = greater(
        share, measure_share(greater(0, clearance.gap - reach), clearance.size, blur, USUAL_LIMIT));
    courses_record(steps->courses, CHECK_FORCE_LAWS, piece->time, contact->pair, share);
}

static void bear(Arrival *arrival, Vec2 force, Vec2 absorbed, double sign, uint64_t partner)
{
    arrival->force = vec2_add_scaled(arrival->force, force, sign);
    arrival->absorbed = vec2_add_scaled(arrival->absorbed, absorbed, sign);
    arrival->load += measure_rough_length(force);
    arrival->stopped += measure_rough_length(absorbed);
    arrival->partners |= partner;
}

static void add_force(RestSteps *steps, int index)
{
    const Piece *piece = steps->piece;
    const Force *listed = &piece->forces[index];
    Pair pair = {listed->ball, listed->other, listed->wall};
    Contact contact = {
        .pair = pair, .own = arrival_of(steps, pair.ball), .others = arrival_of(steps, pair.other)};
    const Ball *balls = steps->model->balls.items;
    bool is_wall = pair.other < 0;
    if (listed->kind != FORCE_SUPPORT || !contact.own ||
        (is_wall ? pair.wall < 0 : !balls[pair.other].fixed && !contact.others)) {
        courses_record(steps->courses, CHECK_FORCE_LAWS, piece->time, pair, INFINITY);
        return;
    }
    Arrival still = {.position = is_wall ? vec2(0, 0) : balls[pair.other].position};
    still.unshifted = still.ahead = still.position;
    const Arrival *second = contact.others ? contact.others : &still;
    Clearance before = clearance_at(steps, pair, contact.own->unshifted, second->unshifted);
    contact.depth = -before.gap;
    steps->overlap += greater(0, contact.depth);
    Vec2 force = piece->force_terms[(ptrdiff_t)index * piece_force_term_count(piece)];
    if (piece->force_count == 1) {
        /* With nothing else to make room for, a shift only closes the overlap. */
        double opened = clearance_at(steps, pair, contact.own->position, second->position).gap;
        courses_record(steps->courses, CHECK_FORCE_LAWS, piece->time, pair,
                       measure_share(greater(0, opened - fabs(before.gap)), before.size,
                                     ranges_path_blur(steps->ranges), USUAL_LIMIT));
    }
    if (vec2_is_zero(force) && vec2_is_zero(listed->absorbed)) {
        /* It keeps its rest speed while it lasts, and gains one as other forces close it. */
        if (is_established(steps, pair) ||
            vec2_dot(relative_in_piece(steps, &contact, piece->length), before.normal) >
                noise_speed(steps)) {
            contact.own->partners |= partner_bit(pair.other, pair.wall);
        }
        return;
    }

    contact.clearance = clearance_at(steps, pair, contact.own->position, second->position);
    contact.velocity = vec2_sub(contact.own->velocity, second->velocity);
    contact.ahead = clearance_at(steps, pair, contact.own->ahead, second->ahead);
    Vec2 normal = contact.clearance.normal;
    contact.tilt = 4 * measure_rough_length(vec2_sub(contact.ahead.normal, normal)) +
                   2 * measure_rough_length(vec2_sub(before.normal, normal));
    judge_contact(steps, &contact, force, listed->absorbed);
    steps->greatest_force = greater(steps->greatest_force, measure_rough_length(force));

    bear(contact.own, force, listed->absorbed, 1, partner_bit(pair.other, pair.wall));
    if (contact.others) {
        bear(contact.others, force, listed->absorbed, -1, partner_bit(pair.ball, -1));
        contact.own->is_piled = contact.others->is_piled = steps->has_pile = true;
    } else {
        contact.own->support = vec2_add(contact.own->support, force);
        vector_add(&steps->courses->impulse, listed->absorbed);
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

static Body weigh_body(const RestSteps *steps, int first, int end)
{
    Body body = {0};
    for (int i = first; i < end; i++) {
        int ball = steps->piece->paths[i].ball;
        const Ball *listed = &steps->model->balls.items[ball];
        const Arrival *arrival = &steps->arrivals.items[i];
        Vec2 arm = steps->piece->paths[i].arm;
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

static void judge_shift(RestSteps *steps, const Path *path, const Body *body)
{
    if (vec2_is_zero(path->shift) && path->turn == 0) {
        return;
    }
    double moved = sqrt(vec2_dot(path->shift, path->shift) +
                        path->turn * path->turn * body->inertia / body->mass);
    double allowed = WEDGE_LEVERAGE * (steps->overlap + ranges_path_blur(steps->ranges));
    courses_record(
        steps->courses, CHECK_FORCE_LAWS, steps->piece->time, pair_of_one(path->ball),
        greater(measure_excess(moved, allowed * (1 + USUAL_LIMIT), steps->least_radius),
                measure_excess(vec2_length(path->shift) + fabs(path->turn) * body->reach / 2,
                               LONGEST_SHIFT * steps->least_radius * (1 + USUAL_LIMIT), 0)));
    sum_add(&steps->courses->correction,
            -body->mass * vec2_dot(steps->model->gravity, path->shift));
}

/* A pile is left trembling, and anything else must have stopped but for rounding. */
static double still_speed(const RestSteps *steps)
{
    double fall_speed = vec2_length(steps->model->gravity) * steps->step;
    return (steps->has_pile ? TREMBLE + USUAL_LIMIT : 2 * USUAL_LIMIT) * fall_speed +
           noise_speed(steps);
}

/* Sets the course of each ball of the body to its state after the absorbed impulses, and any stop.
 */
static void absorb(RestSteps *steps, int first, int end, const Body *body)
{
    const Piece *piece = steps->piece;
    const Path *path = &piece->paths[first];
    const Course *course = &steps->courses->of[path->ball];
    Vec2 velocity = vec2_add_scaled(course->velocity, body->absorbed, 1 / body->mass);
    double spin = course->spin + body->absorbed_torque / body->inertia;
    if (body->stopped > 0) {
        sum_add(&steps->courses->loss,
                -(vec2_dot(body->absorbed, vec2_add(course->velocity, velocity)) +
                  body->absorbed_torque * (course->spin + spin)) /
                    2);
    }
    if (path->sleeps) {
        /* Nothing slows the spin of a single smooth disc. */
        double lost_spin = end - first > 1 ? spin : 0;
        courses_record(steps->courses, CHECK_FORCE_LAWS, piece->time, pair_of_one(path->ball),
                       measure_excess(vec2_length(velocity) + fabs(lost_spin) * body->reach / 2,
                                      still_speed(steps) + ROUNDING * body->stopped / body->mass,
                                      0));
        sum_add(&steps->courses->loss, (body->mass * vec2_dot(velocity, velocity) +
                                        body->inertia * lost_spin * lost_spin) /
                                           2);
        vector_add(&steps->courses->impulse, vec2_scale(velocity, -body->mass));
        velocity = vec2(0, 0);
        spin -= lost_spin;
    }
    for (int i = first; i < end; i++) {
        steps->courses->of[piece->paths[i].ball].velocity = velocity;
        steps->courses->of[piece->paths[i].ball].spin = spin;
    }
}

/* Returns the force that holds a sleeper still and that the piece did not list. */
static Vec2 judge_forces(RestSteps *steps, int first, const Body *body)
{
    const Piece *piece = steps->piece;
    const Path *path = &piece->paths[first];
    Vec2 acceleration =
        vec2_scale(piece->centre_terms[(ptrdiff_t)first * piece->term_count + 2], 2);
    const double *turn = &piece->turn_terms[(ptrdiff_t)first * piece->term_count];
    Vec2 needed = vec2_scale(vec2_sub(acceleration, steps->model->gravity), body->mass);
    Vec2 unexplained = vec2_sub(needed, body->force);
    double scale = body->load + body->mass * measure_rough_length(steps->model->gravity);
    /* Forces are found by many trial impulses, each of which leaves rounding in the velocity. */
    double rounding = DRIFT_LIMIT * body->mass * steps->ranges->fastest / piece->length +
                      8 * ROUNDING * steps->greatest_force;
    double allowed = path->sleeps ? 3 * body->mass * still_speed(steps) / piece->length : 0;
    /* The arms turn within the step, and the forces are those of its middle. */
    double lever = body->reach + steps->least_radius;
    double askew = fabs(2 * turn[2] * body->inertia - body->torque) -
                   body->load * (body->reach * fabs(turn[1]) * piece->length +
                                 ranges_place_blur(steps->ranges));
    double error = greater(measure_rough_length(unexplained), askew / lever) - allowed;
    double off_centre = measure_rough_length(body->moment) / body->mass;
    courses_record(
        steps->courses, CHECK_FORCES, piece->time, pair_of_one(path->ball),
        greater(measure_share(error <= 0 ? 0 : error, scale, rounding, USUAL_LIMIT),
                measure_share(off_centre, lever, ranges_place_blur(steps->ranges), USUAL_LIMIT)));
    if (path->sleeps) {
        courses_record(steps->courses, CHECK_FORCES, piece->time, pair_of_one(path->ball),
                       vec2_is_zero(acceleration) && turn[2] == 0 ? 0 : 1);
    }
    double rate = (turn[1] * turn[1] + 2 * fabs(turn[2])) * body->reach;
    ranges_stretch(&steps->hardest, measure_rough_length(acceleration) + rate);
    return path->sleeps ? unexplained : vec2(0, 0);
}

static void add_body(RestSteps *steps, int first, int end)
{
    const Piece *piece = steps->piece;
    const Vec2 *centre = &piece->centre_terms[(ptrdiff_t)first * piece->term_count];
    const double *turn = &piece->turn_terms[(ptrdiff_t)first * piece->term_count];
    Body body = weigh_body(steps, first, end);
    judge_shift(steps, &piece->paths[first], &body);
    absorb(steps, first, end, &body);
    ranges_stretch(&steps->ranges->fastest,
                   measure_rough_length(centre[1]) + fabs(turn[1]) * body.reach);
    ranges_stretch(&steps->ranges->travel, steps->ranges->fastest * piece->time);
    ranges_stretch(&steps->ranges->extent, measure_rough_length(centre[0]) + body.reach);
    Vec2 unlisted = judge_forces(steps, first, &body);
    for (int i = first; i < end; i++) {
        const Path *path = &piece->paths[i];
        const Arrival *arrival = &steps->arrivals.items[i];
        Course *course = &steps->courses->of[path->ball];
        courses_judge_arrival(steps->courses, path->ball, course, vec2_add(centre[0], path->arm),
                              vec2_add_scaled(centre[1], vec2_perp(path->arm), turn[1]), turn[1],
                              ROUNDING * (body.stopped + steps->greatest_force * piece->length) /
                                  body.mass);
        course->centre = centre[0];
        course->velocity = centre[1];
        course->acceleration = vec2_scale(centre[2], 2);
        course->arm = path->arm;
        course->spin = turn[1];
        course->spin_rate = 2 * turn[2];
        course->expires = body.load > 0 && !path->sleeps
                              ? piece->time + lesser(piece->length, steps->step)
                              : INFINITY;
        course->partners = arrival->partners;
        course->piled_at = arrival->is_piled ? (path->sleeps ? INFINITY : piece->time)
                                             : lesser(course->piled_at, piece->time);
        courses_set_support(steps->courses, course,
                            i == first ? vec2_add(arrival->support, unlisted) : arrival->support);
    }
}

void rest_steps_add_piece(RestSteps *steps, const Piece *piece, bool has_chattered)
{
    steps->piece = piece;
    steps->has_chattered = has_chattered;
    steps->has_pile = false;
    steps->overlap = steps->greatest_force = 0;
    ARRAY_RESERVE(&steps->arrivals, piece->path_count);
    for (int i = 0; i < piece->path_count; i++) {
        arrive(steps, i);
    }
    for (int i = 0; i < piece->force_count; i++) {
        add_force(steps, i);
    }
    for (int first = 0, end = 0; first < piece->path_count; first = end) {
        int body = steps->courses->bonds[piece->paths[first].ball].first;
        while (end < piece->path_count &&
               steps->courses->bonds[piece->paths[end].ball].first == body) {
            end++;
        }
        add_body(steps, first, end);
    }
}
