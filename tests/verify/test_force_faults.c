/* Faults in lasting forces, shapes and turning. Most are made by running the simulator on a
 * slightly different scene, so that the run is faultless but for the one thing that it got wrong.
 */
#include "support/reading.h"
#include "support/stream.h"
#include "support/testing.h"

typedef struct {
    Reading recorded, judged;
    Stream stream;
    Verification result;
} Trial;

/* They meet at 1 s. */
static const char BUMPERS[] =
    "{duration: 2, timestep: 0.25, restitution: 0.5, contact: {time: 0.1}, balls: ["
    "{mass: 2, radius: 0.5, position: [-2, 0], velocity: [1, 0]}, {radius: 0.5, position: [0, "
    "0]}]}";

static const char PUSH[] = "{duration: 2, timestep: 0.25, push: {at: 1, time: 0.5, force: 4},"
                           "balls: [{mass: 2, radius: 0.1, position: [0, 0]}]}";

static const char SKID[] =
    "{duration: 2, timestep: 0.25, gravity: 10, floor: {friction: 0.25}, balls: ["
    "{mass: 2, length: 0.2, height: 0.1, position: [0, 0.05], velocity: [3, 0]}]}";

static const char CURLING[] = "{duration: 2, timestep: 0.25, gravity: 10, table: {friction: 0.25},"
                              "balls: [{radius: 0.1, position: [0, 0], velocity: [3, 1]}]}";

static const char HUNG[] = "{duration: 1, timestep: 0.25, gravity: 10, balls: ["
                           "{radius: 0.1, position: [0, 0], string: {from: [0, 1], length: 1}}]}";

/* The string comes taut at 0.4 s. */
static const char SLACK[] =
    "{duration: 1, timestep: 0.25, gravity: 10, balls: ["
    "{radius: 0.1, position: [-0.6, 0], string: {from: [0, 0], length: 1}}]}";

static const char SPRUNG[] = "{duration: 1, timestep: 0.25, balls: [{radius: 0.1, position: [0, 0],"
                             "spring: {from: [1.2, 0], length: 1, stiffness: 50}}]}";

/* The point arrives at 1 s. */
#define ROD(restitution, keys)                                                                     \
    "{duration: 1.05, timestep: 0.25, restitution: " restitution ", balls: ["                      \
    "{shape: point, mass: 0.5, position: [-2, 0.3], velocity: [2, 0]},"                            \
    "{shape: rod, mass: 3, length: 1, position: [0, 0]" keys "}]}"

static const char BLOCKS[] =
    "{duration: 1, timestep: 1, balls: [{shape: block, length: 0.2, height: 0.2, position: [-40, "
    "0],"
    "velocity: [100, 0]}, {shape: block, length: 0.2, height: 0.2, position: [0, 0.25]}]}";

/* The simulator is given the settings, and the verifier is not. */
static Trial record(const char *text, const char *const *settings)
{
    Trial trial = {.recorded = reading_accept(text, settings)};
    trial.stream = stream_record(trial.recorded.scenario);
    trial.judged = reading_accept(text, NULL);
    return trial;
}

static const Verification *judge(Trial *trial)
{
    verification_free(&trial->result);
    stream_verify(&trial->stream, trial->judged.scenario, &trial->result);
    return &trial->result;
}

static void finish(Trial *trial)
{
    verification_free(&trial->result);
    stream_free(&trial->stream);
    reading_free(&trial->recorded);
    reading_free(&trial->judged);
}

#define assert_caught(text, setting, names, check, ball, time, leeway)                             \
    do {                                                                                           \
        Trial once = record(text, SETTINGS(setting));                                              \
        assert_failed_checks(judge(&once), names);                                                 \
        assert_first_failure(&once.result, check, ball, time, leeway);                             \
        finish(&once);                                                                             \
    } while (0)

/* As if the ball had been that much further along all the time. */
static void move_ball(Stream *stream, int ball, Vec2 shift)
{
    for (int i = 0; i < stream->count; i++) {
        StreamEntry *entry = &stream->items[i];
        if (entry->states) {
            entry->states[ball].position = vec2_add(entry->states[ball].position, shift);
        }
        for (int j = 0; j < entry->group.ball_count; j++) {
            Vec2 *position = &entry->balls[j].position;
            *position = vec2_add_scaled(*position, shift, entry->balls[j].ball == ball);
        }
        for (int j = 0; j < entry->copy.piece.path_count; j++) {
            Vec2 *centre =
                &entry->copy.centre_terms.items[(ptrdiff_t)j * entry->copy.piece.term_count];
            *centre = vec2_add_scaled(*centre, shift, entry->copy.paths.items[j].ball == ball);
        }
    }
}

TEST(every_scene_passes_as_the_simulator_runs_it)
{
    const char *const scenes[] = {BUMPERS,
                                  PUSH,
                                  SKID,
                                  CURLING,
                                  HUNG,
                                  SLACK,
                                  SPRUNG,
                                  BLOCKS,
                                  ROD("1", ""),
                                  ROD("stick", ""),
                                  ROD("0.5", ", pivot: center")};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Trial trial = record(scenes[i], NULL);
        assert_failed_checks(judge(&trial), "");
        finish(&trial);
    }
}

TEST(the_ledgers_hold_what_theory_says)
{
    Trial trial = record(SKID, NULL);
    assert_near(judge(&trial)->energy.friction_loss, 9, 1e-12);
    assert_near(trial.result.history.items[2].heat, 9 - 1.75 * 1.75, 1e-12);
    assert_vec2_near(trial.result.momentum.friction, vec2(-6, 0), 1e-12);
    assert_vec2_near(trial.result.momentum.resting, vec2(0, 40), 1e-12);
    finish(&trial);

    trial = record(PUSH, NULL);
    assert_near(judge(&trial)->energy.work, 1, 1e-12);
    assert_vec2_near(trial.result.momentum.pushes, vec2(2, 0), 1e-12);
    assert_int_equal(trial.result.collisions.push, 1);
    finish(&trial);

    trial = record(BUMPERS, NULL);
    assert_near(judge(&trial)->energy.impact_loss, (2.0 / 3) * 0.75 / 2, 1e-12);
    finish(&trial);

    trial = record(SPRUNG, NULL);
    assert_near(judge(&trial)->energy.final, 1, 1e-12);
    assert_near(trial.result.history.items[0].elastic, 1, 1e-12);
    finish(&trial);

    trial = record(SLACK, NULL);
    assert_near(judge(&trial)->energy.impact_loss, 3.2 * 3.2 / 2, 1e-9);
    assert_int_equal(trial.result.collisions.snap, 1);
    finish(&trial);

    /* The rod's centre stays still, so the pivot takes all that the point loses. */
    trial = record(ROD("0.5", ", pivot: center"), NULL);
    double impulse = 1.5 * 2 / (1 / 0.5 + 0.09 / 0.25);
    assert_vec2_near(judge(&trial)->momentum.pivots, vec2(-impulse, 0), 1e-12);
    assert_int_equal(trial.result.first_groups.items[0].group.reactions[0].kind, REACTION_PIVOT);
    finish(&trial);
}

TEST(a_force_on_one_body_only)
{
    /* B is left alone, though the force is listed on both. */
    Trial trial = record(BUMPERS, NULL);
    PieceCopy *pulse = stream_piece(&trial.stream, 1);
    int of_b = pulse->paths.items[0].ball == 1 ? 0 : pulse->piece.term_count;
    pulse->centre_terms.items[of_b + 2] = vec2(0, 0);
    assert_first_failure(judge(&trial), CHECK_FORCES, 1, 1, 1e-12);

    /* Now the list agrees with the motion. */
    for (int i = 0; i < pulse->piece.force_count; i++) {
        pulse->forces.items[i].other =
            pulse->forces.items[i].kind == FORCE_PULSE ? -1 : pulse->forces.items[i].other;
    }
    assert_first_failure(judge(&trial), CHECK_FORCE_LAWS, 1, 1, 0.002);
    finish(&trial);
}

TEST(a_pulse_cut_short)
{
    /* It says so, and then it does not. */
    Trial trial = record(BUMPERS, SETTINGS("contact.time=0.0999999"));
    assert_failed_checks(judge(&trial), "force_laws");
    assert_first_failure(&trial.result, CHECK_FORCE_LAWS, 0, 1, 1e-12);
    finish(&trial);

    trial = record(PUSH, SETTINGS("push.time=0.4"));
    StreamEntry *start = stream_collision(&trial.stream, 1);
    Trial whole = record(PUSH, NULL);
    const StreamEntry *honest = stream_collision(&whole.stream, 1);
    start->impacts[0] = honest->impacts[0];
    start->balls[0] = honest->balls[0];
    start->pulses[0] = honest->pulses[0];
    assert_failed_checks(judge(&trial), "force_laws");
    assert_first_failure(&trial.result, CHECK_FORCE_LAWS, 0, 1.4, 1e-12);
    finish(&whole);
    finish(&trial);
}

TEST(a_pulse_of_the_wrong_shape)
{
    Trial trial = record(BUMPERS, SETTINGS("contact.shape=sine"));
    Trial right = record(BUMPERS, NULL);
    stream_collision(&trial.stream, 1)->pulses[0] = stream_collision(&right.stream, 1)->pulses[0];
    assert_first_failure(judge(&trial), CHECK_FORCE_LAWS, 0, 1, 0.002);
    assert_true(trial.result.checks[CHECK_FORCES].passed);
    finish(&right);
    finish(&trial);

    assert_caught(PUSH, "push.shape=triangle", "force_laws", CHECK_FORCE_LAWS, 0, 1, 0);
}

TEST(a_push_that_comes_late_or_askew)
{
    assert_caught(PUSH, "push.at=1.25", "impulse_direction force_laws", CHECK_FORCE_LAWS, 0, 0, 0);
    assert_caught(PUSH, "push.angle=0.000001", "impulse_direction force_laws", CHECK_FORCE_LAWS, 0,
                  1, 0);
}

TEST(a_wrong_coefficient_of_friction_or_none)
{
    assert_caught(SKID, "floor.friction=0.2500001", "force_laws", CHECK_FORCE_LAWS, 0, 0, 0);
    assert_caught(SKID, "floor.friction=0", "force_laws", CHECK_FORCE_LAWS, 0, 0, 0);
    assert_caught(CURLING, "table.friction=0.2499999", "force_laws", CHECK_FORCE_LAWS, 0, 0, 0);
}

TEST(friction_that_holds_more_than_it_can)
{
    const char *const shoved =
        "{duration: 2, gravity: 10, floor: {friction: 0.25}, push: {at: 1, time: 0.5, force: 5.1},"
        "balls: [{mass: 2, length: 0.2, height: 0.1, position: [0, 0.05]}]}";
    assert_caught(shoved, "floor.friction=0.26", "force_laws", CHECK_FORCE_LAWS, 0, 1, 0);
}

TEST(a_string_that_pushes)
{
    /* The ball is held up, as by a string from above, by one that is tied below it. */
    Trial trial = record(HUNG, NULL);
    trial.judged.scenario->model.strings.items[0].from.y = -1;
    assert_failed_checks(judge(&trial), "force_laws");
    assert_first_failure(&trial.result, CHECK_FORCE_LAWS, 0, 0, 0);
    finish(&trial);
}

TEST(a_string_that_stretches_or_pulls_while_slack)
{
    assert_caught(SLACK, "A.string.length=1.000001", "contact_gap force_laws", CHECK_FORCE_LAWS, 0,
                  0.4, 1e-8);
    assert_caught(SLACK, "A.string.length=0.999999", "contact_gap force_laws", CHECK_FORCE_LAWS, 0,
                  0.4, 1e-6);
}

TEST(a_spring_a_millionth_too_stiff)
{
    assert_caught(SPRUNG, "A.spring.stiffness=50.00005", "energy_ledger force_laws",
                  CHECK_FORCE_LAWS, 0, 0, 0);
}

TEST(a_wrong_moment_of_inertia)
{
    const char *const scenes[] = {ROD("1", ""), ROD("stick", ""), ROD("stick", ", pivot: center")};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Trial trial = record(scenes[i], SETTINGS("B.inertia=0.2500001"));
        assert_first_failure(judge(&trial), CHECK_ANGULAR_MOMENTUM, 0, 1, 1e-6);
        assert_true(trial.result.checks[CHECK_MOMENTUM].passed);
        finish(&trial);
    }
    const char *const swinging =
        "{duration: 1, gravity: 10, balls: [{shape: rod, mass: 3, length: 1,"
        "position: [0, 0], tilt: 0, pivot: end}]}";
    assert_caught(swinging, "A.inertia=0.2500001", "energy_ledger forces", CHECK_FORCES, 0, 0, 0);
}

TEST(a_wrong_lever_arm)
{
    const char *const scenes[] = {ROD("1", ""), ROD("0.5", ", pivot: center")};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Trial trial = record(scenes[i], SETTINGS("A.position=[-2, 0.300001]"));
        move_ball(&trial.stream, 0, vec2(0, -0.000001));
        assert_failed_checks(judge(&trial), "angular_momentum impulse_direction restitution");
        assert_first_failure(&trial.result, CHECK_ANGULAR_MOMENTUM, 0, 1, 1e-6);
        finish(&trial);
    }
}

TEST(a_pivot_that_is_not_there)
{
    Trial trial = record(ROD("1", ""), SETTINGS("B.pivot=center"));
    assert_false(judge(&trial)->checks[CHECK_IMPULSE_DIRECTION].passed);
    finish(&trial);

    trial = record(ROD("1", ""), NULL);
    trial.judged.scenario->model.balls.items[1].pivot = PIVOT_CENTER;
    assert_false(judge(&trial)->checks[CHECK_RESTITUTION].passed);
    assert_false(trial.result.checks[CHECK_FORCES].passed);
    finish(&trial);
}

TEST(shapes_that_pass_through_each_other_within_a_piece)
{
    Trial trial = record(BLOCKS, NULL);
    trial.judged.scenario->model.balls.items[1].height = 0.3000001;
    assert_failed_checks(judge(&trial), "overlap");
    assert_first_failure(&trial.result, CHECK_OVERLAP, 0, 0.398, 1e-6);
    finish(&trial);

    /* Neither has any thickness. */
    assert_caught(ROD("1", ", inertia: 0.25"), "B.length=0.5", "overlap", CHECK_OVERLAP, 0, 1,
                  1e-6);

    const char *const twirled = "{duration: 10, timestep: 10, floor: 0, balls: ["
                                "{shape: rod, length: 1, position: [0, 0.51], tilt: 0, spin: 50}]}";
    trial = record(twirled, NULL);
    Ball *rod = &trial.judged.scenario->model.balls.items[0];
    rod->radius = 0.5100001;
    rod->length = 2 * rod->radius;
    assert_failed_checks(judge(&trial), "containment");
    assert_first_failure(&trial.result, CHECK_CONTAINMENT, 0, 3.14159 / 100, 1e-4);
    finish(&trial);
}

TEST(a_piece_must_start_where_the_last_one_ended)
{
    Trial trial = record(PUSH, NULL);
    stream_piece(&trial.stream, 1.5)->centre_terms.items[0].y += 1e-9;
    assert_failed_checks(judge(&trial), "forces");
    assert_first_failure(&trial.result, CHECK_FORCES, 0, 1.5, 0);
    finish(&trial);

    trial = record(PUSH, NULL);
    stream_snapshot(&trial.stream, 2)->states[0].velocity.y = 1e-8;
    assert_failed_checks(judge(&trial), "forces");
    finish(&trial);
}

TEST(a_grab_must_be_one_that_the_scene_lists)
{
    const char *const skaters =
        "{restitution: stick, meet: {offset: 1.2}, balls: ["
        "{shape: point, mass: 60, speed: 2}, {shape: point, mass: 40, speed: -1}]}";
    Trial trial = record(skaters, NULL);
    assert_failed_checks(judge(&trial), "");
    Grab *grab = &trial.judged.scenario->model.grabs.items[0];
    grab->time /= 2;
    assert_failed_checks(judge(&trial), "restitution force_laws");
    finish(&trial);
}

TEST(fragments_must_fly_as_their_shares_say)
{
    const char *const shell = "{explosions: {}, balls: [{mass: 1, after: 3 m/s east},"
                              "{mass: 2, after: 2 m/s north}, {mass: 4, after: {velocity: ?}}]}";
    Trial trial = record(shell, NULL);
    assert_failed_checks(judge(&trial), "");
    Explosion *explosion = &trial.judged.scenario->model.explosions.items[0];
    explosion->fragments.items[1].share.x += 1e-6;
    explosion->fragments.items[2].share.x -= 1e-6;
    assert_failed_checks(judge(&trial), "impulse_direction");
    explosion->energy *= 1.000001;
    assert_failed_checks(judge(&trial), "energy impulse_direction energy_ledger");
    finish(&trial);
}

TEST(only_a_dying_bounce_may_be_the_last)
{
    const char *const dropped = "{duration: 1, gravity: 10, floor: 0, restitution: 0.5, balls: ["
                                "{shape: block, length: 0.2, height: 0.2, position: [0, 0.101]}]}";
    Trial trial = record(dropped, NULL);
    assert_failed_checks(judge(&trial), "");
    finish(&trial);

    trial = record(dropped, SETTINGS("restitution=0"));
    stream_collision(&trial.stream, 1)->group.plastic = true;
    assert_failed_checks(judge(&trial), "energy restitution energy_ledger");
    finish(&trial);
}

TEST(a_contact_left_out_of_a_group)
{
    const char *const split =
        "{duration: 1, timestep: 1, balls: ["
        "{radius: 0.5, inertia: hoop, position: [-0.5, 0], velocity: [1, 0]},"
        "{radius: 0.5, position: [0.8, 0.6]}, {radius: 0.5, position: [0.8, -0.6]}]}";
    Trial trial = record(split, SETTINGS("C.radius=0.1"));
    assert_first_failure(judge(&trial), CHECK_FORCE_LAWS, 0, 0.5, 1e-9);
    assert_int_equal(trial.result.checks[CHECK_FORCE_LAWS].first_failure.other, 2);
    finish(&trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_passes_as_the_simulator_runs_it),
        cmocka_unit_test(the_ledgers_hold_what_theory_says),
        cmocka_unit_test(a_force_on_one_body_only),
        cmocka_unit_test(a_pulse_cut_short),
        cmocka_unit_test(a_pulse_of_the_wrong_shape),
        cmocka_unit_test(a_push_that_comes_late_or_askew),
        cmocka_unit_test(a_wrong_coefficient_of_friction_or_none),
        cmocka_unit_test(friction_that_holds_more_than_it_can),
        cmocka_unit_test(a_string_that_pushes),
        cmocka_unit_test(a_string_that_stretches_or_pulls_while_slack),
        cmocka_unit_test(a_spring_a_millionth_too_stiff),
        cmocka_unit_test(a_wrong_moment_of_inertia),
        cmocka_unit_test(a_wrong_lever_arm),
        cmocka_unit_test(a_pivot_that_is_not_there),
        cmocka_unit_test(shapes_that_pass_through_each_other_within_a_piece),
        cmocka_unit_test(a_piece_must_start_where_the_last_one_ended),
        cmocka_unit_test(a_grab_must_be_one_that_the_scene_lists),
        cmocka_unit_test(fragments_must_fly_as_their_shares_say),
        cmocka_unit_test(only_a_dying_bounce_may_be_the_last),
        cmocka_unit_test(a_contact_left_out_of_a_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
