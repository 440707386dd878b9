#include "verify/courses.h"

/* A ball falls at most this share of the smallest radius in a rest step. */
#define FALL_IN_A_STEP (1.0 / 400)

/* The sums over a body that has just been made. */
struct Pool {
    double mass, expires;
    Vec2 offset, velocity, acceleration;
};

Courses *courses_create(Verification *result, Ranges *ranges, Launch *launches)
{
    const Model *model = result->model;
    size_t count = (size_t)model->balls.count;
    Courses *courses = memory_allocate(1, sizeof *courses);
    /* Pages that no ball needs are never touched. */
    *courses = (Courses){.result = result,
                         .model = model,
                         .ranges = ranges,
                         .launches = launches,
                         .bonds = memory_allocate(count, sizeof(Bond)),
                         .of = memory_allocate(count, sizeof(Course)),
                         .pools = memory_allocate(count, sizeof(Pool)),
                         .least_radius = INFINITY};
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        courses->bonds[i].first = i;
        if (!ball->fixed) {
            courses->least_radius = lesser(courses->least_radius, ball->radius);
            courses->total_mass += ball->mass;
            ranges_stretch(&ranges->fastest, vec2_length(ball->velocity));
        }
    }
    double longest = sqrt(2 * FALL_IN_A_STEP * courses->least_radius / vec2_length(model->gravity));
    courses->step =
        model->timestep / greater(1, ceil(model->timestep / longest * (1 - DRIFT_LIMIT)));
    ranges_stretch(&ranges->fastest, vec2_length(model->gravity) * courses->step);
    return courses;
}

void courses_destroy(Courses *courses)
{
    free(courses->bonds);
    free(courses->of);
    free(courses->pools);
    free(courses);
}

Course *courses_guide(Courses *courses, int ball)
{
    Launch *launch = &courses->launches[ball];
    if (!launch->is_guided) {
        launch->is_guided = true;
        courses->of[ball] = (Course){.time = launch->time,
                                     .centre = launch->position,
                                     .velocity = launch->velocity,
                                     .acceleration = courses->model->gravity,
                                     .expires = INFINITY,
                                     .piled_at = -INFINITY};
    }
    return &courses->of[ball];
}

double courses_advance(const Courses *courses, int ball, Course *course, double time)
{
    const Ball *listed = &courses->model->balls.items[ball];
    double elapsed = time - course->time;
    Vec2 velocity = vec2_add_scaled(course->velocity, course->acceleration, elapsed);
    Vec2 moved = vec2_scale(vec2_add(course->velocity, velocity), elapsed / 2);
    double work =
        listed->mass * vec2_dot(vec2_sub(course->acceleration, courses->model->gravity), moved);
    course->time = time;
    course->centre = vec2_add(course->centre, moved);
    course->velocity = velocity;
    if (course->spin != 0 || course->spin_rate != 0) {
        double spin = course->spin + course->spin_rate * elapsed;
        double angle = (course->spin + spin) * elapsed / 2;
        double inertia =
            measure_inertia(listed) + listed->mass * vec2_dot(course->arm, course->arm);
        work += inertia * course->spin_rate * angle;
        course->arm = vector_turned(course->arm, angle);
        course->spin = spin;
    }
    return work;
}

void courses_judge_arrival(const Courses *courses, int ball, const Course *course, Vec2 position,
                           Vec2 velocity, double spin, double blurred_speed)
{
    const Ranges *ranges = courses->ranges;
    double radius = courses->model->balls.items[ball].radius, blur = ranges_path_blur(ranges);
    double jump = measure_rough_length(vec2_sub(position, vec2_add(course->centre, course->arm)));
    double kick = measure_rough_length(vec2_sub(velocity, course_velocity(course))) +
                  fabs(spin - course->spin) * radius;
    double rate = measure_rough_length(course->acceleration) +
                  fabs(course->spin_rate) * (radius + measure_rough_length(course->arm));
    double rounding = ROUNDING * rate * course->time + fabs(course->spin) * blur + blurred_speed;
    Pair pair = {ball, -1, -1};
    courses_record(courses, CHECK_FORCES, course->time, pair,
                   greater(measure_share(jump, 2 * radius, blur, USUAL_LIMIT),
                           measure_share(kick, ranges->fastest, rounding, USUAL_LIMIT)));
    courses_record(courses, CHECK_FORCE_LAWS, course->expires, pair,
                   measure_excess(course->time,
                                  course->expires * (1 + ROUNDING) + USUAL_LIMIT * courses->step,
                                  0));
}

void courses_set_support(Courses *courses, Course *course, Vec2 support)
{
    if (vec2_is_zero(support) && vec2_is_zero(course->support)) {
        return;
    }
    vector_add(&courses->impulse,
               vec2_scale(vector_total(courses->support), course->time - courses->support_since));
    courses->support_since = course->time;
    vector_add(&courses->support, vec2_scale(course->support, -1));
    vector_add(&courses->support, support);
    course->support = support;
}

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
static void break_bond(Courses *courses, const ImpactGroup *group)
{
    Bond *bonds = courses->bonds;
    int stays = group->balls[group->impacts[0].a].ball;
    int leaves = group->balls[group->impacts[0].b].ball;
    if (bonds[stays].first != bonds[leaves].first) {
        return;
    }
    bonds[leaves] = (Bond){.first = leaves};
    bonds[stays].is_stuck = group->ball_count > 2;
    for (int i = 0; i < group->ball_count; i++) {
        Course *course = &courses->of[group->balls[i].ball];
        course->acceleration = courses->model->gravity;
        course->spin_rate = 0;
        course->expires = INFINITY;
        courses_set_support(courses, course, vec2(0, 0));
    }
}

/* Gives the balls of each body one course, from their states after the group. */
static void pool_bodies(Courses *courses, const ImpactGroup *group)
{
    Vec2 origin = group->balls[0].position;
    for (int i = 0; i < group->ball_count; i++) {
        courses->pools[courses->bonds[group->balls[i].ball].first] = (Pool){.expires = INFINITY};
    }
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Course *course = &courses->of[state->ball];
        Pool *pool = &courses->pools[courses->bonds[state->ball].first];
        double mass = courses->model->balls.items[state->ball].mass;
        pool->mass += mass;
        pool->offset = vec2_add_scaled(pool->offset, vec2_sub(state->position, origin), mass);
        pool->velocity = vec2_add_scaled(pool->velocity, state->velocity_after, mass);
        pool->acceleration = vec2_add_scaled(
            pool->acceleration, vec2_sub(course->acceleration, courses->model->gravity), mass);
        pool->expires = lesser(pool->expires, course->expires);
    }
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Bond *bond = &courses->bonds[state->ball];
        const Pool *pool = &courses->pools[bond->first];
        Course *course = &courses->of[state->ball];
        if (bond->is_stuck) {
            Vec2 offset = vec2_scale(pool->offset, 1 / pool->mass);
            course->centre = vec2_add(origin, offset);
            course->arm = vec2_sub(vec2_sub(state->position, origin), offset);
            course->velocity = vec2_scale(pool->velocity, 1 / pool->mass);
        }
        if (group_joins(group)) {
            course->acceleration =
                vec2_add_scaled(courses->model->gravity, pool->acceleration, 1 / pool->mass);
            course->spin_rate = 0;
            course->expires = pool->expires;
        }
    }
}

void courses_add_group(Courses *courses, const ImpactGroup *group)
{
    bool has_bodies = group_joins(group);
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        bool was_guided = courses->launches[state->ball].is_guided;
        if (!was_guided && !group_joins(group)) {
            continue;
        }
        Course *course = courses_guide(courses, state->ball);
        sum_add(&courses->loss, -courses_advance(courses, state->ball, course, group->time));
        courses_judge_arrival(courses, state->ball, course, state->position, state->velocity_before,
                              state->spin_before, 0);
        /* A sleeper's forces hold only until it is hit. */
        if (course->partners != 0) {
            course->expires = lesser(course->expires, group->time + courses->step);
        }
        course->centre = state->position;
        course->arm = vec2(0, 0);
        course->velocity = state->velocity_after;
        course->spin = state->spin_after;
        has_bodies |= courses->bonds[state->ball].is_stuck;
    }
    if (group_joins(group)) {
        join_bonds(courses->bonds, group);
    } else if (group->impacts[0].kind == IMPACT_EXPLOSION) {
        break_bond(courses, group);
    }
    if (has_bodies) {
        pool_bodies(courses, group);
    }
}

/* The search for overlap leaves out balls of one body, which may have stuck with an overlap. They
 * must keep their distance instead. */
static void judge_bond(const Courses *courses, int ball, double time, const BallState *states)
{
    const Bond *bond = &courses->bonds[ball];
    double arm = vec2_distance(states[ball].position, states[bond->first].position);
    double share =
        measure_share(arm - bond->arm, bond->arm, ranges_place_blur(courses->ranges), USUAL_LIMIT);
    Finding finding = {share, USUAL_LIMIT, time, bond->collision, bond->first, ball, -1};
    measure_record(&courses->result->checks[CHECK_OVERLAP], &finding);
}

Accounts courses_add_snapshot(Courses *courses, double time, const BallState *states)
{
    Sum loss = courses->loss;
    for (int i = 0; i < courses->model->balls.count; i++) {
        if (courses->launches[i].is_guided) {
            Course course = courses->of[i];
            sum_add(&loss, -courses_advance(courses, i, &course, time));
            courses_judge_arrival(courses, i, &course, states[i].position, states[i].velocity,
                                  states[i].spin, 0);
            if (courses->bonds[i].first != i) {
                judge_bond(courses, i, time, states);
            }
        }
    }
    return (Accounts){.contact_loss = sum_total(loss),
                      .correction = sum_total(courses->correction),
                      .resting = vec2_add_scaled(vector_total(courses->impulse),
                                                 vector_total(courses->support),
                                                 time - courses->support_since)};
}
