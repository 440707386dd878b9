/* Where balls start: as listed, by `fill`, and by `meet`. */
#include <string.h>

#include "base/maths.h"
#include "base/random.h"
#include "scenario/build/spatial_index.h"
#include "support/reading.h"
#include "support/simulate.h"
#include "support/testing.h"

static int count_touching(const Ball *balls, int count)
{
    int touching = 0;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            touching += fabs(least_gap((Ball[]){balls[i], balls[j]}, 2)) < 1e-14;
        }
    }
    return touching;
}

static Vec2 random_point(Random *random, double reach)
{
    double x = random_between(random, -reach, reach);
    return vec2(x, random_between(random, -reach, reach));
}

TEST(the_disc_index_agrees_with_trying_every_pair)
{
    enum {
        COUNT = 1500
    };
    Random random = {1};
    Ball *balls = memory_allocate(COUNT, sizeof *balls);
    DiscIndex *index = disc_index_create(COUNT);
    int clashes = 0;
    for (int i = 0; i < COUNT; i++) {
        balls[i].radius = maths_exp(random_between(&random, -4, 0));
        balls[i].position = random_point(&random, 15);
        bool overlaps = false;
        for (int j = 0; j < i; j++) {
            overlaps |= least_gap((Ball[]){balls[i], balls[j]}, 2) < 0;
        }
        assert_int_equal(disc_index_find(index, balls[i].position, balls[i].radius, 0) >= 0,
                         overlaps);
        disc_index_add(index, i, balls[i].position, balls[i].radius);
        clashes += overlaps;
    }
    assert_in_range(clashes, COUNT / 4, 3 * COUNT / 4);
    disc_index_destroy(index);
    free(balls);
}

TEST(the_wall_index_agrees_with_trying_every_wall)
{
    enum {
        COUNT = 100,
        PROBES = 500
    };
    Random random = {2};
    Wall walls[COUNT];
    WallIndex *singles[COUNT];
    for (int i = 0; i < COUNT; i++) {
        walls[i] = (Wall){.kind = WALL_SEGMENT, .from = random_point(&random, 10)};
        walls[i].to = vec2_add(walls[i].from, random_point(&random, 3));
        singles[i] = wall_index_create(&walls[i], 1);
    }
    WallIndex *index = wall_index_create(walls, COUNT);
    int crossings = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        Vec2 point = random_point(&random, 10);
        bool crosses = false;
        for (int i = 0; i < COUNT; i++) {
            crosses |= wall_index_find(singles[i], point, 0.4) != NULL;
        }
        assert_int_equal(wall_index_find(index, point, 0.4) != NULL, crosses);
        crossings += crosses;
    }
    assert_in_range(crossings, PROBES / 4, 3 * PROBES / 4);
    for (int i = 0; i < COUNT; i++) {
        wall_index_destroy(singles[i]);
    }
    wall_index_destroy(index);
}

TEST(listed_balls_may_touch_but_not_overlap)
{
    static const char scene[] =
        "balls: [{radius: 1, position: [1, 0.9991]}, {radius: 2, position: [3.9991, 0.9991]}]\n";
    static const Refusal refusals[] = {
        {"balls.B.position.x=3.9989", "A and B overlap"},
        {"floor=-0.99", "B is not above the floor"},
        {"walls=[{from: [0.5, 1.5], to: [-3, 5]}]", "A crosses wall 1"},
        {"box=9", "B is not inside the box at the bottom"},
        {"balls.A.position=", "ball A has no position"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        assert_refused(scene, refusals[i].text, refusals[i].says);
    }
    Reading peg_in_wall = reading_accept(scene, SETTINGS("box=9", "balls.B.fixed=true"));
    Reading detect = reading_accept(scene, SETTINGS("model=detect", "balls.B.position.x=1"));
    assert_true(least_gap(peg_in_wall.balls, 2) < 0 && least_gap(detect.balls, 2) < -2);
    reading_free(&peg_in_wall);
    reading_free(&detect);
}

TEST(chosen_radii_follow_mass_and_suit_the_scene)
{
    static const char *const scenes[] = {
        "balls: [{mass: 8, position: [0, 0]}, {position: [8, 0]}]",
        "balls: [{mass: 8, position: [0, 0]}, {position: [8e-15, 0]}]",
        "balls: [{mass: 8, position: [0, 0], radius: 0.5}, {position: [8, 0]}]",
        "box: 100\nballs: [{mass: 8, position: [50, 50]}, {position: [51, 50]}]",
    };
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Reading reading = reading_accept(scenes[i], NULL);
        double distance = vec2_distance(reading.balls[0].position, reading.balls[1].position);
        assert_near(reading.balls[0].radius / reading.balls[1].radius, 2, 0.1);
        assert_true(reading.balls[0].radius > distance / 20 && least_gap(reading.balls, 2) > 0);
        reading_free(&reading);
    }
}

TEST(fills_avoid_each_other_and_everything_listed)
{
    Reading reading =
        reading_accept("box: 10\n"
                       "floor: 1\n"
                       "walls: [{from: [3, 0], to: [3, 10]}]\n"
                       "balls: [{position: [7, 7], radius: 1, fixed: true}]\n"
                       "fill:\n"
                       "- {count: 800, radius: 0.04, speed: 2}\n"
                       "- {count: 3, radius: 1.2}\n"
                       "- {count: 30, radius: 0.1, pattern: grid, region: [[2, 6], [9, 9]]}\n",
                       NULL);
    assert_int_equal(reading.scenario->model.balls.count, 834);
    assert_true(least_gap(reading.balls, 834) >= 0);
    Vec2 drift = {0};
    for (const Ball *ball = reading.balls + 1; ball < reading.balls + 834; ball++) {
        assert_true(
            rect_contains(rect_grow((Rect){{0, 1}, {10, 10}}, -ball->radius), ball->position));
        assert_true(fabs(ball->position.x - 3) >= ball->radius);
        assert_near(vec2_length(ball->velocity), ball->fill == 0 ? 2 : 0, 1e-14);
        drift = vec2_add_scaled(drift, ball->velocity, 1.0 / 800);
    }
    assert_true(vec2_length(drift) < 0.2);
    reading_free(&reading);
}

TEST(radius_follows_mass_and_the_seed_alone_changes_a_fill)
{
    static const char scene[] =
        "box: 20\nfill: {count: 5, mass: {min: 1, max: 2}, radius: {min: 0.5, max: 1}}";
    Reading first = reading_accept(scene, NULL);
    Reading same = reading_accept(scene, SETTINGS("seed=1", "gravity=9.8"));
    Reading other = reading_accept(scene, SETTINGS("seed=2"));
    for (int i = 0; i < 5; i++) {
        assert_near(first.balls[i].radius, first.balls[i].mass / 2, 1e-15);
        assert_vec2_near(first.balls[i].position, same.balls[i].position, 0);
        assert_true(first.balls[i].mass != other.balls[i].mass);
    }
    reading_free(&first);
    reading_free(&same);
    reading_free(&other);
}

TEST(regular_patterns_touch_to_rounding)
{
    static const struct {
        const char *fill;
        int touching;
    } examples[] = {
        {"fill={count: 15, pattern: rack}", 30},
        {"fill={count: 4, pattern: rack, apex: up}", 5},
        {"fill={count: 12, pattern: grid, spacing: touching, columns: 4}", 17},
        {"fill={count: 5, pattern: grid, region: [[1, 1], [2, 1.2]]}", 4},
        {"fill={count: 8, pattern: staggered, spacing: 20 cm, columns: 3}", 13},
        {"fill={count: 9, pattern: grid}", 0},
    };
    for (int i = 0; i < COUNT_OF(examples); i++) {
        Reading reading = reading_accept("box: 4", SETTINGS(examples[i].fill, "fill.radius=0.1"));
        int count = reading.scenario->model.balls.count;
        assert_int_equal(count_touching(reading.balls, count), examples[i].touching);
        assert_true(least_gap(reading.balls, count) > -1e-14);
        reading_free(&reading);
    }
}

TEST(a_rack_points_left_and_staggered_pegs_sit_in_the_gaps)
{
    Reading reading = reading_accept(
        "fill:\n"
        "- {count: 3, radius: 1, pattern: rack, region: [[10, -5], [20, 5]]}\n"
        "- {count: 7, pattern: staggered, columns: 4, fixed: true, region: [[0, 0], [4, 2]]}\n",
        NULL);
    assert_vec2_near(reading.balls[0].position, vec2(15 - sqrt(3) / 2, 0), 1e-14);
    assert_vec2_near(reading.balls[3].position, vec2(0.5, 0.5), 1e-14);
    assert_vec2_near(reading.balls[9].position, vec2(3, 1.5), 1e-14);
    assert_true(reading.balls[9].fixed && !reading.balls[0].fixed);
    reading_free(&reading);
}

TEST(a_fill_without_room_is_refused_with_a_remedy)
{
    static const Refusal refusals[] = {
        {"fill: {count: 1000, radius: 0.1}", "1:15: these balls cannot fit"},
        {"fill: {count: 2000, radius: 0.01}", "use pattern: grid"},
        {"fill: {count: 3, radius: 0.26}", "of these 3 balls fit"},
        {"fill: {count: 26, radius: 0.1, pattern: grid}", "do not fit in a grid"},
        {"fill: {count: 21, radius: 0.1, pattern: rack}", "does not fit in its region"},
        {"fill: {count: 1, pattern: rack}\nwalls: {from: [0, 0], to: [1, 1]}", "runs into wall 1"},
        {"fill: {count: 1, radius: 0.6}", "1 m across"},
        {"fill: {count: 1, region: [[2, 2], [3, 3]]}", "no room inside the box"},
        {"fill: {count: 2, radius: 0.1, pattern: grid, spacing: 0.1}", "at least 0.2 m"},
        {"fill: {count: 2, columns: 2}", "grid or staggered"},
        {"fill: {count: 2, mass: {min: 2, max: 1}}", "swap them"},
        {"fill: {count: 2, fixed: true, speed: 1}", "cannot move"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), "box: 1");
    assert_refused("fill: {count: 1}", NULL, "add a box");
}

TEST(the_inexact_models_overlap_a_fill_that_has_no_room)
{
    Reading reading =
        reading_accept("box: 1\nmodel: componentwise\nfill: {count: 40, radius: 0.1}", NULL);
    assert_true(least_gap(reading.balls, 40) < 0);
    reading_free(&reading);
}

static Vec2 position_at(const Scenario *scenario, const Ball *ball, double time)
{
    Vec2 straight = vec2_add_scaled(ball->position, ball->velocity, time);
    return vec2_add_scaled(straight, scenario->model.gravity, ball->fixed ? 0 : time * time / 2);
}

TEST(met_balls_touch_at_their_normal_halfway_through_the_run)
{
    static const struct {
        const char *text;
        double normal;
    } examples[] = {
        {"balls: [{mass: 150 g, speed: 35}, {mass: 70}]\nmeet: {}", 0},
        {"balls: [{mass: 1.67e-27, speed: 7e6}, {mass: 1.67e-27, speed: 4e6, angle: 180}]\nmeet:",
         0},
        {"balls: [{mass: 1200, speed: 20}, {mass: 3000, speed: 20, angle: 90}]\nmeet: head-on",
         -45},
        {"balls: [{speed: 19}, {speed: 20}]\nmeet: {}", 180},
        {"balls: [{mass: 6e24, speed: 30 km/s}, {mass: 7e22}]\nmeet: {normal: 20}", 20},
        {"balls: [{speed: 6, radius: 0.5}, {}]\nmeet: {normal: -60, at: 3 s}", -60},
        {"balls: [{speed: 6}, {}]\nmeet: 30 deg\nduration: 8", 30},
        {"balls: [{speed: 1 cm/s}, {}]\nmeet: 30\ngravity: 9.8\nfloor: 5", 30},
        {"balls: [{speed: 3, angle: 90}, {}]\nmeet: {}\ngravity: 9.8\nbox: 2", 90},
        {"balls: [{speed: 3}, {fixed: true}]\nmeet: 10\ngravity: 9.8", 10},
    };
    for (int i = 0; i < COUNT_OF(examples); i++) {
        Reading reading = reading_accept(examples[i].text, NULL);
        const Scenario *scenario = reading.scenario;
        double reach = reading.balls[0].radius + reading.balls[1].radius;
        Vec2 offset = vec2_sub(position_at(scenario, &reading.balls[1], scenario->meet_time),
                               position_at(scenario, &reading.balls[0], scenario->meet_time));
        assert_vec2_near(vec2_scale(offset, 1 / reach), maths_direction_degrees(examples[i].normal),
                         1e-12);
        assert_true(least_gap(reading.balls, 2) > 0 && least_gap(reading.balls, 2) < 20 * reach);
        assert_near(scenario->model.duration / scenario->meet_time, 2, 1e-12);
        assert_in_range(scenario->model.duration / scenario->model.timestep, 239, 24001);
        reading_free(&reading);
    }
}

TEST(the_slightest_graze_that_meet_allows_is_a_hit)
{
    static const char *const pairs[] = {
        "{speed: 2}, {}", "{mass: 1.67e-27, speed: 7e6}, {mass: 3e-27}",
        "{speed: 20, radius: 3}, {speed: 19, radius: 1 mm}", "{speed: 3}, {fixed: true}"};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        assert_int_equal(simulate_yaml("balls: [%s]\nmeet: -89.999", pairs[i]).impacts, 1);
    }
}

TEST(level_balls_meet_along_a_floor)
{
    Reading reading =
        reading_accept("balls: [{mass: 9, speed: 2}, {}]\nmeet: {}\ngravity: 9.8\nfloor: 1", NULL);
    assert_near(reading.balls[0].position.y, 1 + reading.balls[0].radius, 0);
    assert_near(reading.balls[1].position.y, reading.balls[0].position.y, 0);
    reading_free(&reading);
}

TEST(a_long_run_in_a_box_starts_with_the_meeting)
{
    Reading reading =
        reading_accept("balls: [{speed: 5}, {}]\nmeet: {}\nbox: 3\nduration: 10", NULL);
    double gap = least_gap(reading.balls, 2);
    assert_true(gap > 0 && reading.scenario->model.duration == 10);
    assert_near(reading.scenario->meet_time, gap / 5, 1e-15);
    reading_free(&reading);
}

TEST(balls_at_rest_meet_only_to_explode)
{
    Reading reading = reading_accept(
        "balls: [{}, {mass: 3}]\nmeet: {}\nexplosions: {at: 1, balls: [A, B], energy: 6}", NULL);
    assert_near(least_gap(reading.balls, 2), 0, 1e-15);
    assert_near(reading.scenario->model.duration, 2, 0);
    reading_free(&reading);
}

TEST(a_meeting_that_cannot_happen_is_refused)
{
    static const Refusal refusals[] = {
        {"balls: [{speed: 1}, {}]\nmeet: {normal: 90}", "between −90° and 90°"},
        {"balls: [{speed: 1}, {}]\nmeet: {normal: 89.9999}", "2:16: at this normal A would brush"},
        {"balls: [{speed: 1}, {speed: 1}]\nmeet: {}", "same velocity"},
        {"balls: [{speed: 1}, {}, {speed: 5}]\nmeet: {}", "B cannot meet C next"},
        {"balls: [{speed: 1}, {position: [0, 0]}]\nmeet: {}", "there is 1"},
        {"balls: [{speed: 1}, {}]\nmeet: {at: 3}\nduration: 2", "after the run ends"},
        {"balls: [{speed: 1}, {}]\nmeet: {at: 3}\nbox: 2", "2:12: to meet this late"},
        {"balls: [{speed: 1e-40}, {}]\nmeet: {}", "past the limits"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_disc_index_agrees_with_trying_every_pair),
        cmocka_unit_test(the_wall_index_agrees_with_trying_every_wall),
        cmocka_unit_test(listed_balls_may_touch_but_not_overlap),
        cmocka_unit_test(chosen_radii_follow_mass_and_suit_the_scene),
        cmocka_unit_test(fills_avoid_each_other_and_everything_listed),
        cmocka_unit_test(radius_follows_mass_and_the_seed_alone_changes_a_fill),
        cmocka_unit_test(regular_patterns_touch_to_rounding),
        cmocka_unit_test(a_rack_points_left_and_staggered_pegs_sit_in_the_gaps),
        cmocka_unit_test(a_fill_without_room_is_refused_with_a_remedy),
        cmocka_unit_test(the_inexact_models_overlap_a_fill_that_has_no_room),
        cmocka_unit_test(met_balls_touch_at_their_normal_halfway_through_the_run),
        cmocka_unit_test(the_slightest_graze_that_meet_allows_is_a_hit),
        cmocka_unit_test(level_balls_meet_along_a_floor),
        cmocka_unit_test(a_long_run_in_a_box_starts_with_the_meeting),
        cmocka_unit_test(balls_at_rest_meet_only_to_explode),
        cmocka_unit_test(a_meeting_that_cannot_happen_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
