/* The contact solver against the conditions that define its answer. */
#include "base/maths.h"
#include "base/random.h"
#include "sim/impact/sweeps.h"
#include "support/testing.h"

/* Often with more contacts than freedoms, which makes the equations singular. */
static void pose_problem(Solver *solver, uint64_t seed, double mass_decades)
{
    Random random = {seed};
    solver_clear(solver);
    int bodies = 1 + random_below(&random, 8);
    for (int i = 0; i < bodies; i++) {
        double inverse_mass = maths_exp(-random_between(&random, 0, mass_decades) * maths_log(10));
        SolverBody body = {.inverse_mass = inverse_mass,
                           .inverse_inertia = i % 3 ? 0 : inverse_mass};
        body.velocity = maths_direction(random_between(&random, 0, 7));
        ARRAY_PUSH(&solver->bodies, body);
    }
    for (int left = 2 + random_below(&random, 3 * bodies); left > 0; left--) {
        SolverRow row = {.a = 1 + random_below(&random, bodies)};
        row.b = random_below(&random, row.a);
        row.normal = maths_direction_degrees(30 * random_below(&random, 12));
        row.lever_a = random_between(&random, -1, 1);
        solver_add_row(solver, row);
    }
}

TEST(no_contact_pulls_or_closes_and_only_those_at_rest_push)
{
    Solver solver = {0};
    for (uint64_t seed = 1; seed <= 3000; seed++) {
        pose_problem(&solver, seed, seed % 2 ? 1 : 6);
        assert_true(solver_solve_exactly(&solver, 200));
        for (int i = 0; i < solver.rows.count; i++) {
            const SolverRow *row = &solver.rows.items[i];
            double slack = solver_slack(&solver, row);
            assert_true(row->impulse >= 0);
            assert_near(row->impulse > 0 ? slack : lesser(slack, 0), 0, 1e-10);
        }
    }
    solver_free(&solver);
}

TEST(sweeps_reach_the_same_velocities)
{
    Solver exact = {0};
    Solver swept = {0};
    for (uint64_t seed = 1; seed <= 200; seed++) {
        pose_problem(&exact, seed, 1);
        pose_problem(&swept, seed, 1);
        solver_solve_exactly(&exact, 200);
        solver_iterate(&swept, 100000, 1e-12);
        for (int i = 0; i < exact.bodies.count; i++) {
            assert_vec2_near(swept.bodies.items[i].velocity, exact.bodies.items[i].velocity, 1e-6);
        }
    }
    solver_free(&exact);
    solver_free(&swept);
}

static void pose_without_turning(Solver *solver, uint64_t seed)
{
    pose_problem(solver, seed, 1);
    int count = solver->rows.count;
    solver->rows.count = 0;
    for (int i = 0; i < solver->bodies.count; i++) {
        solver->bodies.items[i].inverse_inertia = 0;
    }
    for (int i = 0; i < count; i++) {
        solver_add_row(solver, solver->rows.items[i]);
    }
}

/* Packed sweeps carry velocities and impulses forward apart, and the two must not drift apart. */
TEST(packed_sweeps_never_pull_and_their_impulses_explain_their_velocities)
{
    Solver exact = {0};
    Solver swept = {0};
    Solver replayed = {0};
    for (uint64_t seed = 1; seed <= 400; seed++) {
        bool stops_early = seed % 2;
        pose_without_turning(&exact, seed);
        pose_without_turning(&swept, seed);
        pose_without_turning(&replayed, seed);
        solver_solve_exactly(&exact, 200);
        sweeps_iterate(&swept, stops_early ? 7 : 100000, 1e-12);
        for (int i = 0; i < swept.rows.count; i++) {
            assert_true(swept.rows.items[i].impulse >= 0);
            solver_push(&replayed, &replayed.rows.items[i], swept.rows.items[i].impulse);
        }
        for (int i = 0; i < swept.bodies.count; i++) {
            Vec2 velocity = swept.bodies.items[i].velocity;
            assert_vec2_near(velocity, replayed.bodies.items[i].velocity, 1e-11);
            if (!stops_early) {
                assert_vec2_near(velocity, exact.bodies.items[i].velocity, 1e-6);
            }
        }
    }
    solver_free(&exact);
    solver_free(&swept);
    solver_free(&replayed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_contact_pulls_or_closes_and_only_those_at_rest_push),
        cmocka_unit_test(sweeps_reach_the_same_velocities),
        cmocka_unit_test(packed_sweeps_never_pull_and_their_impulses_explain_their_velocities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
