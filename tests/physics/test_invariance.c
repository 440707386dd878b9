/* What must not change a run: turning, mirroring, reversing, relisting, sampling, the timestep. */
#include "base/maths.h"
#include "base/random.h"
#include "support/lessons.h"
#include "support/random_scene.h"
#include "support/simulate.h"
#include "support/testing.h"

enum {
    SEEDS = 40,
    BALLS = 8
};

/* Short, because every collision multiplies rounding errors a few times over. */
static Lesson crowd(int seed, const char *restitution, const char *extra)
{
    return lesson_from_yaml("duration: 1\nseed: %d\nrestitution: %s\n%s\n"
                            "fill: [{count: %d, radius: {min: 0.15, max: 0.25}, mass: {min: 1, "
                            "max: 5}, speed: {min: 1, max: 2}, region: [[0, 0], [2, 2]]}]\n",
                            seed, restitution, extra, BALLS);
}

static const char PEN[] = "gravity: 2\nwalls: [{from: [-1, -0.1], to: [3, -0.3]}, {from: [2.1, 0], "
                          "to: [2.3, 3]}, {from: [-0.1, 0.5], to: [-0.2, 1.5]}]";

typedef struct {
    Vec2 turn;
    bool mirror;
} Isometry;

static Vec2 moved(Isometry isometry, Vec2 vector)
{
    return vec2_rotate(vec2(vector.x, isometry.mirror ? -vector.y : vector.y), isometry.turn);
}

static void move_scenario(Scenario *scenario, Isometry isometry)
{
    scenario->model.gravity = moved(isometry, scenario->model.gravity);
    for (int i = 0; i < scenario->model.balls.count; i++) {
        Ball *ball = &scenario->model.balls.items[i];
        ball->position = moved(isometry, ball->position);
        ball->velocity = moved(isometry, ball->velocity);
    }
    for (int i = 0; i < scenario->model.walls.count; i++) {
        Wall *wall = &scenario->model.walls.items[i];
        wall->from = moved(isometry, wall->from);
        wall->to = moved(isometry, wall->to);
    }
}

TEST(turning_or_mirroring_the_scene_does_the_same_to_the_result)
{
    int64_t impacts = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        Lesson lesson = crowd(seed, seed % 3 ? "0.9" : "1", PEN);
        Isometry isometry = {maths_direction(seed), seed % 2};
        Simulated plain = simulate(lesson.panels);
        move_scenario(lesson.panels, isometry);
        Simulated other = simulate(lesson.panels);
        assert_int_equal(other.impacts, plain.impacts);
        for (int i = 0; i < BALLS; i++) {
            assert_vec2_near(other.balls[i].position, moved(isometry, plain.balls[i].position),
                             1e-8);
            assert_vec2_near(other.balls[i].velocity, moved(isometry, plain.balls[i].velocity),
                             1e-8);
        }
        impacts += plain.impacts;
        lesson_free(&lesson);
    }
    assert_true(impacts > 5 * (int64_t)SEEDS);
}

TEST(an_elastic_run_played_backwards_returns_to_its_start)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        Lesson lesson = crowd(seed, "1", PEN);
        Ball *balls = lesson.panels[0].model.balls.items;
        Ball start[BALLS];
        Simulated forward = simulate(lesson.panels);
        for (int i = 0; i < BALLS; i++) {
            start[i] = balls[i];
            balls[i].position = forward.balls[i].position;
            balls[i].velocity = vec2_scale(forward.balls[i].velocity, -1);
        }
        Simulated backward = simulate(lesson.panels);
        assert_int_equal(backward.impacts, forward.impacts);
        for (int i = 0; i < BALLS; i++) {
            assert_vec2_near(backward.balls[i].position, start[i].position, 1e-8);
            assert_vec2_near(backward.balls[i].velocity, vec2_scale(start[i].velocity, -1), 1e-8);
        }
        lesson_free(&lesson);
    }
}

typedef struct {
    Vec2 momentum;
    double angular_momentum, energy;
} Conserved;

static void add_ball(Conserved *sum, const Ball *ball, BallState state)
{
    double inertia = ball->mass * ball->radius * ball->radius / 2;
    sum->momentum = vec2_add_scaled(sum->momentum, state.velocity, ball->mass);
    sum->angular_momentum +=
        ball->mass * vec2_cross(state.position, state.velocity) + inertia * state.spin;
    sum->energy += (ball->mass * vec2_dot(state.velocity, state.velocity) +
                    inertia * state.spin * state.spin) /
                   2;
}

TEST(open_space_keeps_momentum_and_angular_momentum_and_gains_no_energy)
{
    const char *restitutions[] = {"1", "0.6", "0.2", "stick"};
    for (int seed = 0; seed < 2 * SEEDS; seed++) {
        Lesson lesson = crowd(seed + 1, restitutions[seed % 4], "");
        Simulated run = simulate(lesson.panels);
        Conserved before = {0};
        Conserved after = {0};
        for (int i = 0; i < BALLS; i++) {
            const Ball *ball = &lesson.panels[0].model.balls.items[i];
            add_ball(&before, ball,
                     (BallState){.position = ball->position, .velocity = ball->velocity});
            add_ball(&after, ball, run.balls[i]);
        }
        assert_vec2_near(after.momentum, before.momentum, 1e-13);
        assert_near(after.angular_momentum, before.angular_momentum, 1e-12);
        if (seed % 4 == 0 || run.impacts == 0) {
            assert_near(after.energy, before.energy, 1e-12);
        } else {
            assert_true(after.energy < before.energy);
        }
        lesson_free(&lesson);
    }
}

TEST(the_timestep_changes_no_bit_where_nothing_rests)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        Lesson lesson = crowd(seed, "0.8", "box: {width: 2, height: 2}");
        uint64_t usual = simulate(lesson.panels).hash;
        lesson.panels[0].model.timestep = seed % 2 ? 0.37 : 1e-4;
        assert_int_equal(simulate(lesson.panels).hash, usual);
        lesson_free(&lesson);
    }
}

TEST(the_order_of_listing_changes_no_bit_even_in_a_pile)
{
    Lesson lesson = lesson_from_yaml(
        "duration: 2\ngravity: 9.81\nrestitution: 0.4\nbox: {width: 1, height: 2}\n"
        "fill: [{count: 40, radius: {min: 0.06, max: 0.08}, speed: 1}]");
    Ball *balls = lesson.panels[0].model.balls.items;
    Simulated listed = simulate(lesson.panels);
    for (int i = 0; i < 20; i++) {
        Ball swapped = balls[i];
        balls[i] = balls[39 - i];
        balls[39 - i] = swapped;
    }
    Simulated reversed = simulate(lesson.panels);
    for (int i = 0; i < 40; i++) {
        assert_vec2_near(reversed.balls[39 - i].position, listed.balls[i].position, 0);
    }
    lesson_free(&lesson);
}

TEST(stopping_to_look_changes_no_bit)
{
    for (int seed = 1; seed <= 20; seed++) {
        char *yaml = random_scene_yaml((uint64_t)seed);
        Lesson lesson = lesson_from_yaml("%s", yaml);
        const Scenario *scenario = lesson.panels;
        Sim *sim = sim_create(&scenario->model, (SimListener){0});
        Random random = {(uint64_t)seed};
        while (sim_time(sim) < scenario->model.duration) {
            advance_or_fail(sim, sim_time(sim) +
                                     random_between(&random, 0, scenario->model.duration / 50));
            sim_resting_ledger(sim);
            sim_ball(sim, 0);
        }
        assert_int_equal(sim_state_hash(sim), simulate(scenario).hash);
        sim_destroy(sim);
        lesson_free(&lesson);
        free(yaml);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turning_or_mirroring_the_scene_does_the_same_to_the_result),
        cmocka_unit_test(an_elastic_run_played_backwards_returns_to_its_start),
        cmocka_unit_test(open_space_keeps_momentum_and_angular_momentum_and_gains_no_energy),
        cmocka_unit_test(the_timestep_changes_no_bit_where_nothing_rests),
        cmocka_unit_test(the_order_of_listing_changes_no_bit_even_in_a_pile),
        cmocka_unit_test(stopping_to_look_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
