/* A toy simulator of balls on a floor makes one mistake in its resting contact, tells it honestly
 * as pieces, and carries on. Its ledgers close, so only the checks on forces can see the fault. */
#include "support/lessons.h"
#include "support/stream.h"
#include "support/testing.h"

enum {
    BALLS = 2,
    STEPS_A_SECOND = 256,
    FAULTY_STEP = STEPS_A_SECOND / 2
};

static const double STEP = 1.0 / STEPS_A_SECOND, FAULT_TIME = 0.5;

/* A lies still. B slides away, runs into A at the time of the fault, or lands then from 1 m. */
#define ON_A_FLOOR(settings, b)                                                                    \
    "{duration: 1, timestep: 0.00390625, gravity: 8, floor: 0, " settings "balls: ["               \
    "{radius: 0.125, position: [0, 0.125]}, {mass: 2, radius: 0.125, " b "}]}"

static const char SLIDE[] = ON_A_FLOOR("", "position: [1, 0.125], velocity: [2, 0]");
static const char CREEP[] = ON_A_FLOOR("", "position: [1, 0.125], velocity: [0.001, 0]");
static const char HIT[] = ON_A_FLOOR("", "position: [1.25, 0.125], velocity: [-2, 0]");
static const char NUDGE[] =
    ON_A_FLOOR("", "position: [0.2509765625, 0.125], velocity: [-0.001953125, 0]");
static const char DROP[] = ON_A_FLOOR("restitution: 0.8, ", "position: [1, 1.125]");

typedef enum {
    NO_FAULT,
    LISTED_DRAG,
    HIDDEN_DRAG,
    SWALLOWED_HIT,
    SWALLOWED_BOUNCE,
    PUT_TO_SLEEP,
    MOVED_A_METRE,
    MOVED_A_HAIR,
    HELD_IN_THE_AIR,
    PULLED_DOWN,
    NEVER_RENEWED
} Fault;

typedef struct {
    Lesson lesson;
    Fault fault;
    BallState states[BALLS];
    Vec2 accelerations[BALLS];
    Stream stream;
    Verification result;
} Toy;

/* What a rest step is told from. Force i is the floor's on ball i, and the last is between them. */
typedef struct {
    Path paths[BALLS];
    Force forces[BALLS + 1];
    Vec2 values[BALLS + 1];
    int force_count;
    Vec2 unlisted; /* on B */
} Step;

static void plant(Toy *toy, Step *step, int number)
{
    Vec2 *velocity = &toy->states[1].velocity;
    bool is_due = number == FAULTY_STEP, has_begun = number >= FAULTY_STEP;
    Vec2 drag = vec2(has_begun && velocity->x > 0 ? -16 : 0, 0);
    if (toy->fault == LISTED_DRAG) {
        step->values[1] = vec2_add(step->values[1], drag);
    } else if (toy->fault == HIDDEN_DRAG) {
        step->unlisted = drag;
    } else if (toy->fault == SWALLOWED_HIT && is_due) {
        step->forces[step->force_count++] =
            (Force){FORCE_SUPPORT, 1, 0, -1, -1, .absorbed = vec2_scale(*velocity, -2.0 / 3)};
    } else if (toy->fault == SWALLOWED_BOUNCE && is_due) {
        step->forces[1].absorbed = vec2_scale(*velocity, -2);
    } else if (toy->fault == PUT_TO_SLEEP && is_due) {
        step->paths[1].sleeps = true;
    } else if ((toy->fault == MOVED_A_METRE || toy->fault == MOVED_A_HAIR) && is_due) {
        step->paths[0].shift.x = toy->fault == MOVED_A_METRE ? -1 : -1e-7;
    } else if (toy->fault == HELD_IN_THE_AIR) {
        step->values[1] = vec2(0, 16);
    } else if (toy->fault == PULLED_DOWN && number == 2 * FAULTY_STEP - 1) {
        step->values[1] = vec2(0, -1);
    }
}

static void take_rest_step(Toy *toy, int number)
{
    const Model *model = &toy->lesson.panels->model;
    Step step = {.force_count = BALLS};
    for (int i = 0; i < BALLS; i++) {
        const Ball *ball = &model->balls.items[i];
        bool stands = toy->states[i].position.y <= ball->radius;
        step.paths[i] = (Path){.ball = i, .body = i};
        step.forces[i] = (Force){FORCE_SUPPORT, i, -1, 0, -1, .point = toy->states[i].position};
        step.values[i] = vec2_scale(model->gravity, stands ? -ball->mass : 0);
    }
    plant(toy, &step, number);

    Vec2 centres[BALLS][PARABOLA_TERMS];
    const double turns[BALLS * PARABOLA_TERMS] = {0};
    for (int i = 0; i < BALLS; i++) {
        BallState *state = &toy->states[i];
        double lightness = 1 / model->balls.items[i].mass;
        Vec2 absorbed =
            vec2_add_scaled(step.forces[i].absorbed, step.forces[BALLS].absorbed, i == 1 ? 1 : -1);
        Vec2 force = vec2_add_scaled(step.values[i], step.unlisted, i == 1);
        state->position = vec2_add(state->position, step.paths[i].shift);
        state->velocity = vec2_add_scaled(state->velocity, absorbed, lightness);
        state->velocity = step.paths[i].sleeps ? vec2(0, 0) : state->velocity;
        toy->accelerations[i] = vec2_add_scaled(model->gravity, force, lightness);
        centres[i][0] = state->position;
        centres[i][1] = state->velocity;
        centres[i][2] = vec2_scale(toy->accelerations[i], 0.5);
    }
    stream_add_piece(&toy->stream,
                     &(Piece){number * STEP, STEP, PARABOLA_TERMS, BALLS, step.paths, centres[0],
                              turns, step.force_count, step.forces, step.values});
}

static Toy *run_with(const char *scene, Fault fault)
{
    Toy *toy = memory_allocate(1, sizeof *toy);
    toy->lesson = lesson_from_yaml("%s", scene);
    toy->fault = fault;
    for (int i = 0; i < BALLS; i++) {
        const Ball *ball = &toy->lesson.panels->model.balls.items[i];
        toy->states[i] = (BallState){ball->position, ball->velocity, .body = i, .resting = true};
    }
    stream_add_snapshot(&toy->stream, 0, toy->states, BALLS);
    for (int number = 0; number < STEPS_A_SECOND; number++) {
        if (fault != NEVER_RENEWED || number < FAULTY_STEP) {
            take_rest_step(toy, number);
        }
        for (int i = 0; i < BALLS; i++) {
            BallState *state = &toy->states[i];
            Vec2 gain = vec2_scale(toy->accelerations[i], STEP);
            state->position =
                vec2_add_scaled(state->position, vec2_add_scaled(state->velocity, gain, 0.5), STEP);
            state->velocity = vec2_add(state->velocity, gain);
        }
        stream_add_snapshot(&toy->stream, (number + 1) * STEP, toy->states, BALLS);
    }
    stream_verify(&toy->stream, toy->lesson.panels, &toy->result);
    return toy;
}

static void toy_destroy(Toy *toy)
{
    verification_free(&toy->result);
    stream_free(&toy->stream);
    lesson_free(&toy->lesson);
    free(toy);
}

#define assert_breaks_a_law(scene, fault, ball, time)                                              \
    do {                                                                                           \
        Toy *faulty = run_with(scene, fault);                                                      \
        assert_failed_checks(&faulty->result, "force_laws");                                       \
        assert_first_failure(&faulty->result, CHECK_FORCE_LAWS, ball, time, 0);                    \
        toy_destroy(faulty);                                                                       \
    } while (0)

TEST(the_toy_passes_without_a_fault_and_the_floor_bears_its_weight)
{
    Toy *toy = run_with(SLIDE, NO_FAULT);
    assert_failed_checks(&toy->result, "");
    assert_vec2_near(toy->result.momentum.resting, vec2(0, 3 * 8), 1e-12);
    assert_near(toy->result.energy.contact_loss, 0, 0);
    toy_destroy(toy);
}

TEST(a_drag_that_stops_a_puck_on_a_smooth_floor)
{
    assert_breaks_a_law(SLIDE, LISTED_DRAG, 1, FAULT_TIME);

    Toy *toy = run_with(SLIDE, HIDDEN_DRAG);
    assert_near(toy->states[1].velocity.x, 0, 0);
    assert_failed_checks(&toy->result, "momentum_ledger forces");
    assert_first_failure(&toy->result, CHECK_FORCES, 1, FAULT_TIME, 0);
    toy_destroy(toy);
}

TEST(a_slight_drag_on_a_ramp_or_a_dome)
{
    const char *const scenes[] = {"walls: [{from: [-1, -0.1], to: [9, -0.1]}], balls: [{radius: "
                                  "0.1, position: [0, 0], velocity: [2, 0]}]",
                                  "balls: [{radius: 0.1, position: [0, 0], velocity: [2, 0]}, "
                                  "{radius: 9.9, position: [0, -10], fixed: true}]"};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Lesson lesson = lesson_from_yaml("{duration: 1, gravity: 10, %s}", scenes[i]);
        Stream stream = stream_record(lesson.panels);
        PieceCopy *step = stream_piece(&stream, FAULT_TIME);
        step->force_terms.items[0].x -= 1e-6;
        step->centre_terms.items[2].x -= 1e-6 / 2;
        Verification result;
        stream_verify(&stream, lesson.panels, &result);
        assert_first_failure(&result, CHECK_FORCE_LAWS, 0, step->piece.time, 0);
        verification_free(&result);
        stream_free(&stream);
        lesson_free(&lesson);
    }
}

TEST(an_elastic_hit_swallowed_as_resting_contact_however_slow)
{
    assert_breaks_a_law(HIT, SWALLOWED_HIT, 1, FAULT_TIME);
    assert_breaks_a_law(NUDGE, SWALLOWED_HIT, 1, FAULT_TIME);
}

TEST(a_moving_ball_put_to_sleep_however_slow)
{
    assert_breaks_a_law(SLIDE, PUT_TO_SLEEP, 1, FAULT_TIME);
    assert_breaks_a_law(CREEP, PUT_TO_SLEEP, 1, FAULT_TIME);
}

TEST(a_drop_of_a_metre_that_never_bounces)
{
    assert_breaks_a_law(DROP, SWALLOWED_BOUNCE, 1, FAULT_TIME);

    /* The verifier books the loss itself. */
    Toy *toy = run_with(DROP, SWALLOWED_BOUNCE);
    assert_near(toy->result.energy.contact_loss, 2 * 8 * 1, 1e-12);
    toy_destroy(toy);
}

TEST(a_resting_ball_moved_with_no_overlap_to_mend)
{
    assert_breaks_a_law(SLIDE, MOVED_A_METRE, 0, FAULT_TIME);
    assert_breaks_a_law(SLIDE, MOVED_A_HAIR, 0, FAULT_TIME);
}

TEST(a_floor_that_holds_from_afar_or_pulls)
{
    assert_breaks_a_law(DROP, HELD_IN_THE_AIR, 1, 0);
    assert_breaks_a_law(SLIDE, PULLED_DOWN, 1, 1 - STEP);
}

TEST(forces_that_outlast_their_step)
{
    assert_breaks_a_law(SLIDE, NEVER_RENEWED, 0, FAULT_TIME);
}

/* An elastic hit of equal masses on one that is at rest. */
static void hit(Stream *stream, BallState *states, int other, int64_t number)
{
    Vec2 normal = vec2_unit(vec2_sub(states[other].position, states[0].position));
    double impulse = vec2_dot(states[0].velocity, normal);
    ImpactBall balls[2];
    for (int i = 0; i < 2; i++) {
        int ball = i * other;
        BallState *state = &states[ball];
        balls[i] = (ImpactBall){ball, ball, ball, .position = state->position,
                                .velocity_before = state->velocity};
        state->velocity = vec2_add_scaled(state->velocity, normal, i ? impulse : -impulse);
        balls[i].velocity_after = state->velocity;
    }
    Impact impact = {IMPACT_BALL, 0, 1, -1, -1, 1, normal, .impulse = impulse};
    stream_add_group(stream, &(ImpactGroup){1, number, number, &impact, 1, balls, .ball_count = 2});
}

TEST(a_symmetric_hit_solved_one_contact_at_a_time)
{
    Lesson lesson = lesson_from_yaml("{duration: 1, timestep: 1, balls: ["
                                     "{radius: 0.5, position: [-1, 0], velocity: [1, 0]},"
                                     "{radius: 0.5, position: [0.8, 0.6]},"
                                     "{radius: 0.5, position: [0.8, -0.6]}]}");
    BallState states[] = {
        {.velocity = {1, 0}}, {.position = {0.8, 0.6}}, {.position = {0.8, -0.6}}};
    Stream stream = {0};
    hit(&stream, states, 1, 1);
    hit(&stream, states, 2, 2);
    stream_add_snapshot(&stream, 1, states, 3);
    Verification result;
    stream_verify(&stream, lesson.panels, &result);
    assert_failed_checks(&result, "force_laws");
    assert_first_failure(&result, CHECK_FORCE_LAWS, 0, 1, 0);
    assert_int_equal(result.checks[CHECK_FORCE_LAWS].first_failure.other, 2);
    assert_int_equal(result.checks[CHECK_FORCE_LAWS].first_failure.collision, 1);
    verification_free(&result);
    stream_free(&stream);
    lesson_free(&lesson);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_toy_passes_without_a_fault_and_the_floor_bears_its_weight),
        cmocka_unit_test(a_drag_that_stops_a_puck_on_a_smooth_floor),
        cmocka_unit_test(a_slight_drag_on_a_ramp_or_a_dome),
        cmocka_unit_test(an_elastic_hit_swallowed_as_resting_contact_however_slow),
        cmocka_unit_test(a_moving_ball_put_to_sleep_however_slow),
        cmocka_unit_test(a_drop_of_a_metre_that_never_bounces),
        cmocka_unit_test(a_resting_ball_moved_with_no_overlap_to_mend),
        cmocka_unit_test(a_floor_that_holds_from_afar_or_pulls),
        cmocka_unit_test(forces_that_outlast_their_step),
        cmocka_unit_test(a_symmetric_hit_solved_one_contact_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
