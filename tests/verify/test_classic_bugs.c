/* A small simulator of its own makes each classic mistake once, in the middle of a run, and carries
 * on from the wrong state as a faulty program would. The verifier must name the check and the
 * collision, and blame nothing else. */
#include "support/lessons.h"
#include "support/stream.h"
#include "support/testing.h"

enum {
    BALLS = 4,
    WALLS = 4,
    CHANCES_LET_PASS = 3
};

static const char SCENE[] =
    "duration: 6\n"
    "restitution: 0.8\n"
    "box: {width: 4, height: 3}\n"
    "balls:\n"
    "  - {mass: 1, radius: 0.3, position: [0.6, 0.7], velocity: [2.1, 0.9]}\n"
    "  - {mass: 2, radius: 0.35, position: [2.9, 1.1], velocity: [-1.3, 0.4]}\n"
    "  - {mass: 3.5, radius: 0.4, position: [1.2, 2.3], velocity: [0.8, -1.1]}\n"
    "  - {mass: 0.5, radius: 0.25, position: [3.3, 2.4], velocity: [-0.7, -1.9]}\n";

typedef enum {
    NO_BUG,
    FLIPPED_SIGN,
    ONE_SIDED_IMPULSE,
    SWAPPED_MASSES,
    PER_AXIS_FORMULA,
    RESTITUTION_MULTIPLIED,
    LATE_CONTACT,
    MISSED_COLLISION,
    TUNNELLED_WALL,
    ENERGY_LEAK
} Bug;

/* Of a ball with another or with a wall. */
typedef struct {
    double time;
    int a, b, wall;
} Meeting;

typedef struct {
    Lesson lesson;
    const Scenario *scenario;
    Bug bug;
    double now;
    BallState states[BALLS];
    int64_t collisions, last_collision[BALLS];
    Stream stream;
    Verification result;

    int chances;     /* for the bug to strike so far */
    Meeting struck;  /* where it did */
    int64_t culprit; /* that collision, or for a bug between two, the one before */
    bool is_overdue; /* `struck` has been passed without an impact */
} Toy;

static Vec2 towards_wall(const Wall *wall)
{
    return vec2_unit(vec2_perp(vec2_sub(wall->from, wall->to)));
}

static double time_to_meet(const Toy *toy, Meeting meeting)
{
    const BallState *a = &toy->states[meeting.a];
    double reach = toy->scenario->model.balls.items[meeting.a].radius;
    if (meeting.b < 0) {
        const Wall *wall = &toy->scenario->model.walls.items[meeting.wall];
        double closing = vec2_dot(a->velocity, towards_wall(wall));
        double gap = vec2_dot(vec2_sub(wall->from, a->position), towards_wall(wall)) - reach;
        return closing > 0 && gap > -1e-12 ? gap / closing : INFINITY;
    }
    reach += toy->scenario->model.balls.items[meeting.b].radius;
    Vec2 offset = vec2_sub(toy->states[meeting.b].position, a->position);
    Vec2 closing = vec2_sub(a->velocity, toy->states[meeting.b].velocity);
    double ahead = vec2_dot(offset, vec2_unit(closing));
    double aside = vec2_cross(offset, vec2_unit(closing));
    if (ahead <= 0 || fabs(aside) >= reach || vec2_length(offset) < reach - 1e-12) {
        return INFINITY;
    }
    return (ahead - sqrt(reach * reach - aside * aside)) / vec2_length(closing);
}

static Meeting next_meeting(const Toy *toy)
{
    Meeting next = {.time = INFINITY};
    for (int a = 0; a < BALLS; a++) {
        for (int other = a + 1; other < BALLS + WALLS; other++) {
            bool is_ball = other < BALLS;
            Meeting meeting = {0, a, is_ball ? other : -1, is_ball ? -1 : other - BALLS};
            meeting.time = toy->now + time_to_meet(toy, meeting);
            bool is_passed_over = toy->is_overdue && a == toy->struck.a &&
                                  meeting.b == toy->struck.b && meeting.wall == toy->struck.wall;
            next = meeting.time < next.time && !is_passed_over ? meeting : next;
        }
    }
    return next;
}

static void fly_until(Toy *toy, double time)
{
    for (int i = 0; i < BALLS; i++) {
        BallState *ball = &toy->states[i];
        ball->position = vec2_add_scaled(ball->position, ball->velocity, time - toy->now);
    }
    toy->now = time;
}

static void bounce_off_wall(const Toy *toy, Impact *impact, ImpactBall *ball)
{
    impact->normal = towards_wall(&toy->scenario->model.walls.items[impact->wall]);
    double change = (1 + impact->restitution) * vec2_dot(ball->velocity_before, impact->normal);
    impact->impulse = toy->scenario->model.balls.items[ball->ball].mass * change;
    ball->velocity_after = vec2_add_scaled(ball->velocity_before, impact->normal, -change);
}

static void bounce_off_ball(const Toy *toy, Impact *impact, ImpactBall *pair, Bug bug)
{
    double m1 = toy->scenario->model.balls.items[pair[bug == SWAPPED_MASSES].ball].mass;
    double m2 = toy->scenario->model.balls.items[pair[bug != SWAPPED_MASSES].ball].mass;
    impact->restitution *= bug == RESTITUTION_MULTIPLIED ? impact->restitution : 1;
    impact->normal = vec2_unit(vec2_sub(pair[1].position, pair[0].position));
    Vec2 closing = vec2_sub(pair[0].velocity_before, pair[1].velocity_before);
    double factor =
        (bug == FLIPPED_SIGN ? -1 : 1) * (1 + impact->restitution) * m1 * m2 / (m1 + m2);
    impact->impulse = factor * vec2_dot(closing, impact->normal);
    Vec2 push = bug == PER_AXIS_FORMULA ? vec2_scale(closing, factor)
                                        : vec2_scale(impact->normal, impact->impulse);
    pair[0].velocity_after = vec2_add_scaled(pair[0].velocity_before, push, -1 / m1);
    pair[1].velocity_after =
        vec2_add_scaled(pair[1].velocity_before, push, bug == ONE_SIDED_IMPULSE ? 0 : 1 / m2);
}

static void collide(Toy *toy, Meeting meeting, Bug bug)
{
    bool is_pair = meeting.b >= 0;
    ImpactBall balls[2] = {{.ball = meeting.a}, {.ball = meeting.b}};
    for (int i = 0; i <= is_pair; i++) {
        balls[i].body_before = balls[i].body_after = balls[i].ball;
        balls[i].flew_free = true;
        balls[i].position = toy->states[balls[i].ball].position;
        balls[i].velocity_before = toy->states[balls[i].ball].velocity;
    }
    Impact impact = {.kind = is_pair ? IMPACT_BALL : IMPACT_WALL,
                     .b = is_pair ? 1 : -1,
                     .wall = meeting.wall,
                     .peg = -1,
                     .restitution = toy->scenario->model.restitution.e};
    if (is_pair) {
        bounce_off_ball(toy, &impact, balls, bug);
    } else {
        bounce_off_wall(toy, &impact, balls);
    }
    int64_t index = ++toy->collisions;
    for (int i = 0; i <= is_pair; i++) {
        toy->states[balls[i].ball].velocity = balls[i].velocity_after;
        toy->last_collision[balls[i].ball] = index;
    }
    stream_add_group(&toy->stream, &(ImpactGroup){.time = toy->now,
                                                  .number = index,
                                                  .first_index = index,
                                                  .impacts = &impact,
                                                  .impact_count = 1,
                                                  .balls = balls,
                                                  .ball_count = 1 + is_pair});
}

static void meet(Toy *toy, Meeting meeting)
{
    fly_until(toy, meeting.time);
    bool is_chance = (meeting.b < 0) == (toy->bug == TUNNELLED_WALL);
    if (!is_chance || toy->chances++ != CHANCES_LET_PASS) {
        collide(toy, meeting, NO_BUG);
        return;
    }
    toy->struck = meeting;
    if (toy->bug == LATE_CONTACT || toy->bug == MISSED_COLLISION || toy->bug == TUNNELLED_WALL) {
        int64_t own = toy->last_collision[meeting.a];
        int64_t others = meeting.b >= 0 ? toy->last_collision[meeting.b] : 0;
        toy->culprit = own > others ? own : others;
        toy->is_overdue = true;
    } else {
        collide(toy, meeting, toy->bug);
        toy->culprit = toy->collisions;
        toy->is_overdue = toy->bug == FLIPPED_SIGN;
    }
}

static void take_step(Toy *toy, double end)
{
    for (Meeting next = next_meeting(toy); next.time <= end; next = next_meeting(toy)) {
        meet(toy, next);
    }
    fly_until(toy, end);
    if (toy->bug == LATE_CONTACT && toy->is_overdue) {
        toy->is_overdue = false;
        collide(toy, toy->struck, NO_BUG);
        toy->culprit = toy->collisions;
    }
    if (toy->bug == ENERGY_LEAK && toy->chances > CHANCES_LET_PASS) {
        /* Like air drag on one ball, and too little to show within any one step. */
        BallState *ball = &toy->states[toy->struck.a];
        ball->velocity = vec2_scale(ball->velocity, 1 - 2e-10);
    }
    stream_add_snapshot(&toy->stream, end, toy->states, BALLS);
}

static Toy *run_with(Bug bug)
{
    Toy *toy = memory_allocate(1, sizeof *toy);
    toy->lesson = lesson_from_yaml("%s", SCENE);
    toy->scenario = &toy->lesson.panels[0];
    toy->bug = bug;
    for (int i = 0; i < BALLS; i++) {
        const Ball *ball = &toy->scenario->model.balls.items[i];
        toy->states[i] = (BallState){ball->position, ball->velocity, .body = i, .flew_free = true};
    }
    for (int step = 0; step <= 6 * 240; step++) {
        take_step(toy, step / 240.0);
    }
    stream_verify(&toy->stream, toy->scenario, &toy->result);
    assert_true(toy->culprit > 2 && toy->collisions > toy->culprit + 3);
    assert_int_equal(toy->result.passed, bug == NO_BUG);
    return toy;
}

static void toy_destroy(Toy *toy)
{
    verification_free(&toy->result);
    stream_free(&toy->stream);
    lesson_free(&toy->lesson);
    free(toy);
}

static void assert_blames_the_culprit(const Toy *toy, Check check)
{
    const Finding *first = &toy->result.checks[check].first_failure;
    assert_int_equal(first->collision, toy->culprit);
    assert_int_equal(first->ball, toy->struck.a);
    assert_int_equal(first->other, toy->struck.b);
    assert_int_equal(first->wall, toy->struck.wall);
    assert_near(first->time, toy->struck.time, toy->scenario->model.timestep);
}

/* For a bug within one impact: that row alone fails, and the report can show it. */
static void assert_caught_in_the_act(Bug bug, Check check, const char *all_that_fail)
{
    Toy *toy = run_with(bug);
    assert_failed_checks(&toy->result, all_that_fail);
    assert_blames_the_culprit(toy, check);
    assert_int_equal(toy->result.failed_collisions, 1);
    assert_int_equal(toy->result.failed_groups.count, 1);
    const KeptGroup *kept = verification_find_group(&toy->result, toy->culprit);
    assert_non_null(kept);
    assert_true(kept->assessment.failed & 1U << check);
    toy_destroy(toy);
}

TEST(the_same_run_without_a_bug_passes)
{
    Toy *toy = run_with(NO_BUG);
    assert_failed_checks(&toy->result, "");
    assert_int_equal(toy->result.collisions.total, toy->collisions);
    toy_destroy(toy);
}

TEST(a_flipped_sign_pulls_instead_of_pushing)
{
    assert_caught_in_the_act(FLIPPED_SIGN, CHECK_IMPULSE_DIRECTION,
                             "energy impulse_direction restitution overlap energy_ledger");
}

TEST(an_impulse_on_one_ball_only_breaks_momentum)
{
    assert_caught_in_the_act(ONE_SIDED_IMPULSE, CHECK_MOMENTUM,
                             "momentum energy impulse_direction restitution energy_ledger "
                             "momentum_ledger force_laws");
}

TEST(swapped_masses_break_momentum_though_the_balls_part_at_the_right_speed)
{
    assert_caught_in_the_act(SWAPPED_MASSES, CHECK_MOMENTUM,
                             "momentum energy impulse_direction energy_ledger momentum_ledger");
}

TEST(the_per_axis_formula_keeps_momentum_but_pushes_askew)
{
    assert_caught_in_the_act(PER_AXIS_FORMULA, CHECK_IMPULSE_DIRECTION,
                             "energy angular_momentum impulse_direction energy_ledger");
}

TEST(a_restitution_multiplied_by_itself_is_caught_even_if_the_log_states_it)
{
    assert_caught_in_the_act(RESTITUTION_MULTIPLIED, CHECK_RESTITUTION,
                             "energy restitution energy_ledger");
}

TEST(a_contact_found_at_the_end_of_the_step_conserves_everything_and_still_fails)
{
    assert_caught_in_the_act(LATE_CONTACT, CHECK_CONTACT_GAP, "contact_gap overlap");
}

TEST(a_missed_collision_is_found_within_a_step)
{
    Toy *toy = run_with(MISSED_COLLISION);
    assert_failed_checks(&toy->result, "overlap");
    assert_blames_the_culprit(toy, CHECK_OVERLAP);
    assert_int_equal(toy->result.failed_collisions, 0);
    toy_destroy(toy);
}

TEST(a_tunnelled_wall_is_found_within_a_step)
{
    Toy *toy = run_with(TUNNELLED_WALL);
    assert_failed_checks(&toy->result, "containment");
    assert_blames_the_culprit(toy, CHECK_CONTAINMENT);
    toy_destroy(toy);
}

TEST(a_slow_leak_is_pinned_to_its_ball_and_flight)
{
    Toy *toy = run_with(ENERGY_LEAK);
    assert_failed_checks(&toy->result, "energy_ledger momentum_ledger");
    const Finding *first = &toy->result.checks[CHECK_ENERGY_LEDGER].first_failure;
    assert_int_equal(first->ball, toy->struck.a);
    assert_int_equal(first->collision, toy->culprit);
    assert_int_equal(toy->result.failed_collisions, 0);
    toy_destroy(toy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_run_without_a_bug_passes),
        cmocka_unit_test(a_flipped_sign_pulls_instead_of_pushing),
        cmocka_unit_test(an_impulse_on_one_ball_only_breaks_momentum),
        cmocka_unit_test(swapped_masses_break_momentum_though_the_balls_part_at_the_right_speed),
        cmocka_unit_test(the_per_axis_formula_keeps_momentum_but_pushes_askew),
        cmocka_unit_test(a_restitution_multiplied_by_itself_is_caught_even_if_the_log_states_it),
        cmocka_unit_test(
            a_contact_found_at_the_end_of_the_step_conserves_everything_and_still_fails),
        cmocka_unit_test(a_missed_collision_is_found_within_a_step),
        cmocka_unit_test(a_tunnelled_wall_is_found_within_a_step),
        cmocka_unit_test(a_slow_leak_is_pinned_to_its_ball_and_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
