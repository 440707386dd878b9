/* Each check trips just past its stated limit and holds just inside it, and the simulator's word
 * excuses nothing that the verifier can find out for itself. */
#include "support/reading.h"
#include "support/stream.h"
#include "support/testing.h"

/* A recorded run, and its last verification. */
typedef struct {
    const char *text;
    Reading reading;
    Stream stream;
    Verification result;
} Trial;

/* They meet at 1 s, along (0.8, 0.6). */
static const char OBLIQUE[] = "{duration: 2, timestep: 0.3, restitution: 0.5, balls: ["
                              "{mass: 2, radius: 0.5, position: [-1, 0], velocity: [1, 0]},"
                              "{mass: 1, radius: 0.5, position: [0.8, 0.6]}]}";

static const char STICKING[] = "{duration: 2, timestep: 0.3, restitution: stick, balls: ["
                               "{mass: 2, radius: 0.5, position: [-1, 0], velocity: [1, 0]},"
                               "{mass: 1, radius: 0.5, position: [0.8, 0.6]}]}";

static const char ON_A_FLOOR[] =
    "{duration: 3, gravity: 10, floor: 0, restitution: 0.5, balls: ["
    "{radius: 0.5, position: [0, 0.5], velocity: [0.1, 0]}, {radius: 0.5, position: [1.2, 0.5]}]}";

static Trial record(const char *text)
{
    Trial trial = {.text = text, .reading = reading_accept(text, NULL)};
    trial.stream = stream_record(trial.reading.scenario);
    return trial;
}

/* Holds the recording against its own scenario, or one changed by settings. */
static const Verification *judge(Trial *trial, const char *const *settings)
{
    verification_free(&trial->result);
    reading_free(&trial->reading);
    trial->reading = reading_accept(trial->text, settings);
    stream_verify(&trial->stream, trial->reading.scenario, &trial->result);
    return &trial->result;
}

static void finish(Trial *trial)
{
    verification_free(&trial->result);
    stream_free(&trial->stream);
    reading_free(&trial->reading);
}

#define assert_trips(text, setting, names)                                                         \
    do {                                                                                           \
        Trial once = record(text);                                                                 \
        assert_failed_checks(judge(&once, SETTINGS(setting)), names);                              \
        finish(&once);                                                                             \
    } while (0)

static void kick(ImpactBall *ball, Vec2 direction, double speed)
{
    ball->velocity_after = vec2_add_scaled(ball->velocity_after, direction, speed);
}

TEST(momentum_holds_to_a_part_in_a_million_million)
{
    Trial trial = record(OBLIQUE);
    ImpactBall *b = &stream_collision(&trial.stream, 1)->balls[1];
    kick(b, vec2(-0.6, 0.8), 2e-12);
    assert_failed_checks(judge(&trial, NULL), "");
    kick(b, vec2(-0.6, 0.8), 0.4e-12);
    assert_failed_checks(judge(&trial, NULL), "momentum");
    finish(&trial);
}

TEST(energy_is_held_against_theory_and_not_against_the_outcome)
{
    assert_trips(OBLIQUE, "restitution=0.500000000001", "");
    assert_trips(OBLIQUE, "restitution=0.500000000005", "energy");
}

TEST(equal_and_opposite_sideways_kicks_break_angular_momentum)
{
    Trial trial = record(OBLIQUE);
    ImpactBall *balls = stream_collision(&trial.stream, 1)->balls;
    kick(&balls[0], vec2(-0.6, 0.8), 1e-11 / 2);
    kick(&balls[1], vec2(-0.6, 0.8), -1e-11);
    assert_failed_checks(judge(&trial, NULL), "energy angular_momentum");
    finish(&trial);
}

TEST(a_spin_from_nowhere_breaks_angular_momentum_alone)
{
    Trial trial = record(OBLIQUE);
    stream_collision(&trial.stream, 1)->balls[1].spin_after = 1e-11;
    assert_failed_checks(judge(&trial, NULL), "");
    stream_collision(&trial.stream, 1)->balls[1].spin_after = 1e-10;
    assert_failed_checks(judge(&trial, NULL), "angular_momentum");
    finish(&trial);
}

TEST(the_logged_normal_and_impulse_must_be_the_true_ones)
{
    const char *const elastic = "{duration: 2, balls: [{}, {speed: 1, angle: 180}], meet: {at: 1}}";
    Trial trial = record(elastic);
    Impact *impact = stream_collision(&trial.stream, 1)->impacts;
    impact->normal.y = 0.5e-9;
    assert_failed_checks(judge(&trial, NULL), "");
    impact->normal.y = 2e-9;
    assert_failed_checks(judge(&trial, NULL), "impulse_direction");
    impact->normal.y = 0;
    impact->impulse *= 1 + 2e-9;
    assert_failed_checks(judge(&trial, NULL), "impulse_direction");
    finish(&trial);
}

TEST(restitution_comes_from_the_scenario)
{
    assert_trips(OBLIQUE, "restitution=0.5000000005", "energy");
    assert_trips(OBLIQUE, "restitution=0.500000002", "energy restitution");
    assert_trips(OBLIQUE, "balls.B.restitution=0.4", "energy restitution energy_ledger");
    assert_trips(STICKING, "restitution=0", "restitution");
}

TEST(contact_must_be_neither_early_nor_late)
{
    assert_trips(OBLIQUE, "balls.B.radius=0.4999999995", "");
    assert_trips(OBLIQUE, "balls.B.radius=0.499999998", "contact_gap");
    assert_trips(OBLIQUE, "balls.B.radius=0.5000000005", "");
    assert_trips(OBLIQUE, "balls.B.radius=0.500000002", "contact_gap overlap");
}

TEST(a_long_run_loosens_no_limit_on_an_impact)
{
    const char *const shuttle = "{duration: 20000, timestep: 1000, box: {width: 1000, height: 9},"
                                "balls: [{radius: 1, position: [4, 4], velocity: [500, 0]}]}";
    Trial trial = record(shuttle);
    assert_failed_checks(judge(&trial, NULL), "");
    stream_collision(&trial.stream, 10000)->balls[0].position.x += 4e-9;
    assert_failed_checks(judge(&trial, NULL), "contact_gap");
    assert_int_equal(trial.result.checks[CHECK_CONTACT_GAP].first_failure.collision, 10000);
    finish(&trial);
}

TEST(a_typed_overlap_is_excused_and_no_more)
{
    const char *const rounded = "{duration: 1, balls: [{radius: 0.5, position: [0, 0], velocity: "
                                "[1, 0]}, {radius: 0.5, position: [0.9999, 0]}]}";
    assert_trips(rounded, "title=as typed", "");
    Trial trial = record(rounded);
    stream_collision(&trial.stream, 1)->balls[0].position.x += 1e-8;
    assert_false(judge(&trial, NULL)->checks[CHECK_CONTACT_GAP].passed);
    finish(&trial);
}

TEST(a_graze_between_two_steps_is_an_overlap)
{
    const char *const miss = "{duration: 1, timestep: 1, balls: [{radius: 0.5, position: [-40, 0], "
                             "velocity: [100, 0]}, {radius: 0.4999, position: [0, 1]}]}";
    assert_trips(miss, "balls.B.radius=0.5000000005", "");
    assert_trips(miss, "balls.B.radius=0.500000002", "overlap");
}

TEST(a_bullet_through_a_peg_or_a_thin_wall_is_seen_between_two_steps)
{
    const char *const range =
        "{duration: 1, timestep: 1, walls: [{from: [7, 5], to: [7, 9]}], balls: [{radius: 0.01, "
        "position: [0, 0], velocity: [900, 0]}, {radius: 0.1, position: [5, 5], fixed: true}]}";
    assert_trips(range, "balls.B.position=[5, 0.1]", "overlap");
    assert_trips(range, "walls.1.from=[7, -5]", "containment");
    assert_trips(range, "walls.1.from=[7, 0.009]", "containment");
    assert_trips(range, "walls.1.from=[7, 0.011]", "");
}

TEST(a_ball_through_the_ceiling_and_back_within_a_step_is_seen)
{
    const char *const toss = "{duration: 2, timestep: 2, gravity: 10, box: {width: 4, height: 9},"
                             "balls: [{radius: 0.5, position: [2, 1], velocity: [0, 10]}]}";
    assert_trips(toss, "box.height=6.4999999995", "");
    assert_trips(toss, "box.height=6.499999998", "containment");
}

TEST(a_crowd_is_searched_too)
{
    Trial trial = record("{duration: 0.01, box: {width: 9, height: 9},"
                         "fill: [{count: 400, radius: {min: 0.01, max: 0.2}, speed: 0}]}");
    BallState *states = stream_snapshot(&trial.stream, 0.01)->states;
    states[300].position = states[20].position;
    const Finding *first = &judge(&trial, NULL)->checks[CHECK_OVERLAP].first_failure;
    assert_int_equal(first->ball, 20);
    assert_int_equal(first->other, 300);
    finish(&trial);
}

TEST(saying_that_a_ball_rested_excuses_no_leak)
{
    Trial trial = record("{duration: 1, balls: [{mass: 2, position: [0, 0], velocity: [3, 0]}]}");
    StreamEntry *last = stream_snapshot(&trial.stream, 1);
    last->states[0].velocity.x = 2;
    last->states[0].flew_free = false;
    last->states[0].resting = true;
    assert_failed_checks(judge(&trial, NULL), "energy_ledger momentum_ledger");
    finish(&trial);
}

TEST(a_jump_that_changes_no_total_is_still_seen)
{
    Trial trial = record(OBLIQUE);
    stream_snapshot(&trial.stream, 2)->states[1].position.y += 1e-8;
    assert_failed_checks(judge(&trial, NULL), "momentum_ledger");
    assert_int_equal(trial.result.checks[CHECK_MOMENTUM_LEDGER].first_failure.ball, 1);
    finish(&trial);
}

TEST(wrong_gravity_fails_both_ledgers)
{
    assert_trips("{duration: 1, gravity: 9.81, balls: [{position: [0, 0], velocity: [1, 2]}]}",
                 "gravity=9.8100001", "energy_ledger momentum_ledger");
}

TEST(a_far_origin_of_potential_energy_hides_no_leak)
{
    Trial trial = record("{duration: 1, gravity: 10, balls: [{radius: 1, position: [0, 1e4]}]}");
    stream_snapshot(&trial.stream, 1)->states[0].spin = 2e-3;
    assert_failed_checks(judge(&trial, NULL), "energy_ledger");
    finish(&trial);
}

TEST(explosions_release_what_the_scenario_lists)
{
    const char *const carts = "{duration: 1, balls: [{radius: 0.5, position: [0, 0]}, {radius: "
                              "0.5, position: [1, 0]}]}";
    const char *const spring = "{duration: 1, balls: [{radius: 0.5, position: [0, 0]}, {radius: "
                               "0.5, position: [1, 0]}], explosions: [{at: 0, balls: [A, B], "
                               "energy: 6}]}";
    assert_trips(spring, "title=as listed", "");
    assert_trips(spring, "explosions.1.energy=6.001", "energy energy_ledger");
    assert_trips(carts, "explosions=[{at: 0.5, balls: [A, B], energy: 6}]", "energy_ledger");
}

TEST(stuck_balls_must_move_as_one_body)
{
    Trial trial = record(STICKING);
    assert_failed_checks(judge(&trial, NULL), "");
    stream_snapshot(&trial.stream, 2)->states[1].position.x -= 1e-7;
    assert_failed_checks(judge(&trial, NULL), "overlap forces");
    stream_collision(&trial.stream, 1)->balls[1].spin_after *= 1 + 1e-7;
    assert_false(judge(&trial, NULL)->checks[CHECK_RESTITUTION].passed);
    finish(&trial);
}

TEST(an_explosion_frees_one_stuck_ball_and_no_other)
{
    Trial trial = record("{duration: 4, timestep: 0.25, restitution: stick, balls: ["
                         "{radius: 0.5, position: [-1, 0], velocity: [1, 0]},"
                         "{radius: 0.5, position: [0.8, 0.6]},"
                         "{radius: 0.5, position: [-3, 0], velocity: [2, 0]}],"
                         "explosions: [{at: 2, balls: [A, B], energy: 4}]}");
    assert_failed_checks(judge(&trial, NULL), "");
    BallState *last = stream_snapshot(&trial.stream, 4)->states;
    last[2].position.y += 1e-6;
    assert_failed_checks(judge(&trial, NULL), "overlap forces");
    last[2].position.y -= 1e-6;
    last[1].position.y += 1e-6;
    assert_failed_checks(judge(&trial, NULL), "forces");
    finish(&trial);
}

TEST(balls_that_are_parting_cannot_stick)
{
    Trial trial = record(STICKING);
    ImpactBall *balls = stream_collision(&trial.stream, 1)->balls;
    for (int i = 0; i < 2; i++) {
        balls[i].flew_free = false;
        balls[i].velocity_before = vec2_scale(balls[i].velocity_before, -1);
        balls[i].velocity_after = vec2_scale(balls[i].velocity_after, -1);
        balls[i].spin_after *= -1;
    }
    judge(&trial, NULL);
    assert_int_equal(trial.result.first_groups.items[0].assessment.failed,
                     1U << CHECK_IMPULSE_DIRECTION);
    finish(&trial);
}

TEST(only_an_endless_run_of_impacts_may_end_without_bounce)
{
    Trial trial = record("{duration: 1, restitution: 0, balls: [{radius: 0.5, position: [-1, 0], "
                         "velocity: [1, 0]}, {radius: 0.5, position: [0.3, 0.6]}, "
                         "{radius: 0.5, position: [0.3, -0.6]}]}");
    ImpactGroup *group = &stream_collision(&trial.stream, 1)->group;
    assert_int_equal(group->impact_count, 2);
    group->plastic = true;
    assert_failed_checks(judge(&trial, SETTINGS("restitution=0.5")),
                         "energy restitution energy_ledger");
    assert_int_equal(trial.result.failed_collisions, 2);
    finish(&trial);
}

TEST(balls_that_slide_along_a_floor_must_still_meet_exactly)
{
    Trial trial = record(ON_A_FLOOR);
    assert_true(stream_collision(&trial.stream, 1)->balls[0].resting);
    assert_failed_checks(judge(&trial, NULL), "");
    /* As if B had been 0.1 mm nearer all along. */
    for (int i = 0; i < trial.stream.count; i++) {
        StreamEntry *entry = &trial.stream.items[i];
        if (entry->states || entry->balls) {
            (entry->states ? &entry->states[1].position : &entry->balls[1].position)->x -= 1e-4;
        }
        for (int j = 0; j < entry->copy.piece.path_count; j++) {
            ptrdiff_t terms = entry->copy.piece.term_count;
            entry->copy.centre_terms.items[j * terms].x -=
                entry->copy.paths.items[j].ball == 1 ? 1e-4 : 0;
        }
    }
    assert_failed_checks(judge(&trial, SETTINGS("balls.B.position=[1.1999, 0.5]")),
                         "contact_gap overlap");
    finish(&trial);
}

TEST(a_ball_may_sink_into_one_that_it_rests_on_by_five_percent)
{
    Trial trial = record("{duration: 1, gravity: 10, floor: 0, restitution: 0, balls: ["
                         "{radius: 0.5, position: [0, 0.5]}, {radius: 0.5, position: [0, 1.5]}]}");
    StreamEntry *last = stream_snapshot(&trial.stream, 1);
    last->states[1].position.y = 1.5 - 0.049;
    assert_failed_checks(judge(&trial, NULL), "energy_ledger forces");
    assert_near(trial.result.checks[CHECK_OVERLAP].worst.limit, 0.05, 0);
    last->states[1].position.y = 1.5 - 0.051;
    assert_failed_checks(judge(&trial, NULL), "overlap energy_ledger forces");
    finish(&trial);
}

TEST(what_is_not_a_number_never_passes)
{
    Trial trial = record(OBLIQUE);
    stream_collision(&trial.stream, 1)->balls[0].velocity_after.x = NAN;
    assert_failed_checks(judge(&trial, NULL), "momentum energy angular_momentum impulse_direction "
                                              "restitution energy_ledger momentum_ledger");
    finish(&trial);

    trial = record(OBLIQUE);
    stream_snapshot(&trial.stream, 0.5)->states[1].position.y = INFINITY;
    stream_collision(&trial.stream, 1)->balls[1].position.x += 1e-6;
    assert_false(judge(&trial, NULL)->checks[CHECK_CONTAINMENT].passed);
    assert_false(trial.result.checks[CHECK_CONTACT_GAP].passed);
    finish(&trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(momentum_holds_to_a_part_in_a_million_million),
        cmocka_unit_test(energy_is_held_against_theory_and_not_against_the_outcome),
        cmocka_unit_test(equal_and_opposite_sideways_kicks_break_angular_momentum),
        cmocka_unit_test(a_spin_from_nowhere_breaks_angular_momentum_alone),
        cmocka_unit_test(the_logged_normal_and_impulse_must_be_the_true_ones),
        cmocka_unit_test(restitution_comes_from_the_scenario),
        cmocka_unit_test(contact_must_be_neither_early_nor_late),
        cmocka_unit_test(a_long_run_loosens_no_limit_on_an_impact),
        cmocka_unit_test(a_typed_overlap_is_excused_and_no_more),
        cmocka_unit_test(a_graze_between_two_steps_is_an_overlap),
        cmocka_unit_test(a_bullet_through_a_peg_or_a_thin_wall_is_seen_between_two_steps),
        cmocka_unit_test(a_ball_through_the_ceiling_and_back_within_a_step_is_seen),
        cmocka_unit_test(a_crowd_is_searched_too),
        cmocka_unit_test(saying_that_a_ball_rested_excuses_no_leak),
        cmocka_unit_test(a_jump_that_changes_no_total_is_still_seen),
        cmocka_unit_test(wrong_gravity_fails_both_ledgers),
        cmocka_unit_test(a_far_origin_of_potential_energy_hides_no_leak),
        cmocka_unit_test(explosions_release_what_the_scenario_lists),
        cmocka_unit_test(stuck_balls_must_move_as_one_body),
        cmocka_unit_test(an_explosion_frees_one_stuck_ball_and_no_other),
        cmocka_unit_test(balls_that_are_parting_cannot_stick),
        cmocka_unit_test(only_an_endless_run_of_impacts_may_end_without_bounce),
        cmocka_unit_test(balls_that_slide_along_a_floor_must_still_meet_exactly),
        cmocka_unit_test(a_ball_may_sink_into_one_that_it_rests_on_by_five_percent),
        cmocka_unit_test(what_is_not_a_number_never_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
