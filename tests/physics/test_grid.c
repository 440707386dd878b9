/* The grid against the plain double loop. */
#include "sim/detect/contact.h"
#include "sim/detect/grid.h"
#include "sim/detect/predict.h"
#include "sim/events.h"
#include "sim/impact/cascade.h"
#include "support/lessons.h"
#include "support/testing.h"

static const char *const SCENES[] = {
    "box: {width: 4, height: 3}\nfill: [{count: 300, radius: {min: 0.05, max: 0.08}, speed: 2}]",
    "box: {width: 6, height: 6}\ngravity: 3\n"
    "fill: [{count: 4, radius: 0.9, mass: 30, speed: 2}, {count: 400, radius: 0.03, speed: 3}]",
    "fill: [{count: 200, radius: 0.1, speed: 5, region: [[-3, -3], [2, 2]]}]\n"
    "walls: [{from: [-40, -4], to: [30, -9]}, {from: [3, -3], to: [2.5, 9]}]\n"
    "balls: [{radius: 2, position: [-6, 0], fixed: true}, {radius: 0.1, position: [900, 0]}]",
};

static void run_events(World *world, double until)
{
    while (queue_first_time(&world->queue) <= until) {
        world->now = queue_first_time(&world->queue);
        events_handle_disc(world, queue_first_disc(&world->queue));
    }
    world->now = until;
}

static void start(World *world, const Scenario *scenario, double cell_factor)
{
    world_init(world, &scenario->model, (SimListener){0});
    world->event_allowance = INT64_MAX;
    world->cascade = cascade_create();
    world->grid = grid_create(world);
    grid_rebuild(world, cell_factor * world->grid->least_cell_size);
    predict_all(world);
}

static void stop(World *world)
{
    grid_destroy(world->grid);
    cascade_destroy(world->cascade);
    world_free(world);
}

/* Returns how many colliders are near the disc. */
static int assert_finds_all_near(World *world, int disc)
{
    int colliders = world->disc_count + world->model->walls.count;
    int *times_found = memory_allocate((size_t)colliders, sizeof(int));
    Neighbours neighbours = grid_neighbours(world, disc);
    for (int i = 0; i < neighbours.count; i++) {
        assert_int_equal(times_found[neighbours.colliders[i]]++, 0);
    }
    assert_int_equal(times_found[disc], 0);
    int near = 0;
    for (int collider = 0; collider < colliders; collider++) {
        if (collider != disc && contact_now(world, disc, collider).gap <= world_near_gap(world)) {
            assert_int_equal(times_found[collider], 1);
            near++;
        }
    }
    free(times_found);
    return near;
}

TEST(it_finds_every_near_pair_that_the_double_loop_finds)
{
    for (int scene = 0; scene < COUNT_OF(SCENES); scene++) {
        Lesson lesson = lesson_from_yaml("%s", SCENES[scene]);
        World world;
        start(&world, lesson.panels, 1);
        int near = 0;
        for (int look = 1; look <= 12; look++) {
            run_events(&world, 0.05 * look);
            for (int disc = 0; disc < world.disc_count; disc++) {
                near += is_movable(&world, disc) ? assert_finds_all_near(&world, disc) : 0;
            }
        }
        assert_true(near > 20);
        stop(&world);
        lesson_free(&lesson);
    }
}

TEST(a_run_meets_the_same_impacts_with_any_cells_or_none)
{
    const double cell_factors[] = {1, 2.7};
    for (int scene = 0; scene < COUNT_OF(SCENES); scene++) {
        Lesson lesson = lesson_from_yaml("%s", SCENES[scene]);
        World all_pairs;
        start(&all_pairs, lesson.panels, INFINITY);
        run_events(&all_pairs, 0.15);
        assert_true(all_pairs.impact_count > 100);
        for (int i = 0; i < COUNT_OF(cell_factors); i++) {
            World world;
            start(&world, lesson.panels, cell_factors[i]);
            run_events(&world, 0.15);
            assert_int_equal(world.impact_count, all_pairs.impact_count);
            for (int disc = 0; disc < world.disc_count; disc++) {
                assert_vec2_near(motion_at(&world, disc, 0.15).position,
                                 motion_at(&all_pairs, disc, 0.15).position, 0);
            }
            stop(&world);
        }
        stop(&all_pairs);
        lesson_free(&lesson);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_every_near_pair_that_the_double_loop_finds),
        cmocka_unit_test(a_run_meets_the_same_impacts_with_any_cells_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
