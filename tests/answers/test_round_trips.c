/* Draws random collisions from nuclei to lorries, hides one to three inputs behind as many
 * outcomes, and asks for them back. The outcomes come from this file's own formula. */
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "base/random.h"
#include "support/reading.h"
#include "support/testing.h"

#define DEGREES (180 / MATHS_PI)

enum {
    MASS_A,
    MASS_B,
    SPEED_A,
    SPEED_B,
    ANGLE_B,
    NORMAL,
    RESTITUTION,
    INPUT_COUNT
};

enum {
    SPEED_A_AFTER,
    ANGLE_A_AFTER,
    SPEED_B_AFTER,
    ANGLE_B_AFTER,
    ENERGY_A_AFTER,
    IMPULSE_B,
    ENERGY_LOST,
    OUTCOME_COUNT
};

enum {
    ROUND_TRIPS = 150,
    MOST_HIDDEN = 3
};

static const char *const PATHS[INPUT_COUNT] = {"A.mass",  "B.mass",      "A.speed",    "B.speed",
                                               "B.angle", "meet.normal", "restitution"};

typedef struct {
    double inputs[INPUT_COUNT];
    bool sticks, is_straight;
    int count;
    int hidden[MOST_HIDDEN], given[MOST_HIDDEN];
} Puzzle;

static Vec2 polar(double size, double degrees)
{
    return vec2_scale(maths_direction_degrees(degrees), size);
}

static void collide(const Puzzle *puzzle, const double *in, double *out)
{
    Vec2 a = vec2(in[SPEED_A], 0);
    Vec2 b = polar(in[SPEED_B], in[ANGLE_B]);
    Vec2 closing = vec2_sub(a, b);
    Vec2 normal = puzzle->sticks ? vec2_unit(closing) : polar(1, in[NORMAL]);
    double e = puzzle->sticks ? 0 : in[RESTITUTION];
    double reduced = in[MASS_A] * in[MASS_B] / (in[MASS_A] + in[MASS_B]);
    double approach = vec2_dot(closing, normal);
    double impulse = (1 + e) * reduced * approach;
    a = vec2_add_scaled(a, normal, -impulse / in[MASS_A]);
    b = vec2_add_scaled(b, normal, impulse / in[MASS_B]);
    out[SPEED_A_AFTER] = vec2_length(a);
    out[ANGLE_A_AFTER] = maths_angle_degrees(a);
    out[SPEED_B_AFTER] = vec2_length(b);
    out[ANGLE_B_AFTER] = maths_angle_degrees(b);
    out[ENERGY_A_AFTER] = in[MASS_A] * vec2_dot(a, a) / 2;
    out[IMPULSE_B] = impulse;
    out[ENERGY_LOST] = (1 - e * e) * reduced * approach * approach / 2;
}

static int find(const int *chosen, int count, int wanted)
{
    for (int i = 0; i < count; i++) {
        if (chosen[i] == wanted) {
            return i;
        }
    }
    return -1;
}

/* One of `choices` that is not yet chosen, nor in the set `barred`. */
static int pick(Random *random, const int *chosen, int count, int choices, unsigned barred)
{
    for (;;) {
        int choice = random_below(random, choices);
        if (find(chosen, count, choice) < 0 && !(barred & 1U << choice)) {
            return choice;
        }
    }
}

static Puzzle draw_puzzle(Random *random)
{
    Puzzle puzzle = {.sticks = random_below(random, 4) == 0};
    puzzle.is_straight = random_below(random, 2) == 0;
    puzzle.count = 1 + random_below(random, MOST_HIDDEN);
    double *in = puzzle.inputs;
    in[MASS_A] = maths_exp(random_between(random, -62, 11));
    in[MASS_B] = in[MASS_A] * maths_exp(random_between(random, -4, 4));
    in[SPEED_A] = maths_exp(random_between(random, -4, 16));
    in[SPEED_B] = in[SPEED_A] * random_between(random, 0.1, 0.8);
    in[ANGLE_B] =
        puzzle.is_straight ? 180 * random_below(random, 2) : random_between(random, 20, 160);
    Vec2 closing = vec2_sub(vec2(in[SPEED_A], 0), polar(in[SPEED_B], in[ANGLE_B]));
    in[NORMAL] =
        puzzle.is_straight ? 0 : maths_angle_degrees(closing) + random_between(random, -70, 70);
    in[RESTITUTION] = random_between(random, 0.05, 0.95);
    unsigned fixed = (puzzle.sticks ? 1U << NORMAL | 1U << RESTITUTION : 0) |
                     (puzzle.is_straight ? 1U << NORMAL | 1U << ANGLE_B : 0);
    unsigned dull = puzzle.is_straight ? 1U << ANGLE_A_AFTER | 1U << ANGLE_B_AFTER : 0;
    for (int i = 0; i < puzzle.count; i++) {
        puzzle.hidden[i] = pick(random, puzzle.hidden, i, INPUT_COUNT, fixed);
        puzzle.given[i] = pick(random, puzzle.given, i, OUTCOME_COUNT, dull);
    }
    return puzzle;
}

static Phrase input_text(const Puzzle *puzzle, int input)
{
    return find(puzzle->hidden, puzzle->count, input) >= 0 ? phrase("?")
                                                           : phrase("%.17g", puzzle->inputs[input]);
}

static Phrase outcome_text(const Puzzle *puzzle, int outcome, const char *key)
{
    double out[OUTCOME_COUNT];
    collide(puzzle, puzzle->inputs, out);
    return find(puzzle->given, puzzle->count, outcome) >= 0
               ? phrase("%s: %.17g, ", key, out[outcome])
               : phrase("%s", "");
}

static char *write_puzzle(const Puzzle *puzzle)
{
    return string_printf("restitution: %s\nballs:\n"
                         "  - {mass: %s, speed: %s, angle: 0, after: {%s%s%s}}\n"
                         "  - {mass: %s, speed: %s, angle: %s, after: {%s%s%s}}\n"
                         "meet: {normal: %s}\ntotal: {%s}\n",
                         puzzle->sticks ? "stick" : input_text(puzzle, RESTITUTION).text,
                         input_text(puzzle, MASS_A).text, input_text(puzzle, SPEED_A).text,
                         outcome_text(puzzle, SPEED_A_AFTER, "speed").text,
                         outcome_text(puzzle, ANGLE_A_AFTER, "angle").text,
                         outcome_text(puzzle, ENERGY_A_AFTER, "energy").text,
                         input_text(puzzle, MASS_B).text, input_text(puzzle, SPEED_B).text,
                         input_text(puzzle, ANGLE_B).text,
                         outcome_text(puzzle, SPEED_B_AFTER, "speed").text,
                         outcome_text(puzzle, ANGLE_B_AFTER, "angle").text,
                         outcome_text(puzzle, IMPULSE_B, "impulse").text,
                         puzzle->sticks ? "head-on" : input_text(puzzle, NORMAL).text,
                         outcome_text(puzzle, ENERGY_LOST, "energy_lost").text);
}

/* What a change is a share of: a radian for an angle, and otherwise the number itself. */
static double scale_of(double value, bool is_angle)
{
    return is_angle ? DEGREES : value;
}

/* The determinant of the givens' relative changes with the hidden inputs'. */
static double sensitivity(const Puzzle *puzzle)
{
    const double step = 1e-5;
    double m[MOST_HIDDEN][MOST_HIDDEN] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int j = 0; j < puzzle->count; j++) {
        int input = puzzle->hidden[j];
        double out[2][OUTCOME_COUNT];
        for (int side = 0; side < 2; side++) {
            Puzzle moved = *puzzle;
            moved.inputs[input] +=
                (side - 0.5) * step *
                scale_of(moved.inputs[input], input == ANGLE_B || input == NORMAL);
            collide(puzzle, moved.inputs, out[side]);
        }
        for (int i = 0; i < puzzle->count; i++) {
            int given = puzzle->given[i];
            m[i][j] = (out[1][given] - out[0][given]) / step /
                      scale_of((out[0][given] + out[1][given]) / 2,
                               given == ANGLE_A_AFTER || given == ANGLE_B_AFTER);
        }
    }
    double determinant = 0;
    for (int j = 0; j < MOST_HIDDEN; j++) {
        determinant += m[0][j] * (m[1][(j + 1) % 3] * m[2][(j + 2) % 3] -
                                  m[1][(j + 2) % 3] * m[2][(j + 1) % 3]);
    }
    return fabs(determinant);
}

static bool is_recovered(const Puzzle *puzzle, const Scenario *scenario)
{
    int found = 0;
    for (int i = 0; scenario && i < scenario->problem.variables.count; i++) {
        const Variable *variable = &scenario->problem.variables.items[i];
        for (int j = 0; j < puzzle->count; j++) {
            int input = puzzle->hidden[j];
            double truth = puzzle->inputs[input];
            found += strcmp(variable->path, PATHS[input]) == 0 &&
                     fabs(variable->value.x - truth) <=
                         1e-9 * scale_of(truth, input == ANGLE_B || input == NORMAL);
        }
    }
    return found == puzzle->count;
}

static bool is_among_solutions(const Puzzle *puzzle, const char *text)
{
    bool found = false;
    bool exists = true;
    for (int choice = 1; exists && !found; choice++) {
        Phrase setting = phrase("solution=%d", choice);
        Reading reading = reading_of_bytes(text, strlen(text), SETTINGS(setting.text));
        exists = reading.scenario;
        found = is_recovered(puzzle, reading.scenario);
        reading_free(&reading);
    }
    return found;
}

TEST(hidden_inputs_come_back_or_are_honestly_refused)
{
    const char *wanted = getenv("ROUND_TRIPS");
    int count = wanted ? (int)strtol(wanted, NULL, 10) : ROUND_TRIPS;
    int recovered = 0, several = 0, too_few = 0;
    for (int seed = 1; seed <= count; seed++) {
        Puzzle puzzle = draw_puzzle(&(Random){(uint64_t)seed});
        char *text = write_puzzle(&puzzle);
        Reading reading = reading_of_bytes(text, strlen(text), NULL);
        const char *said = buffer_string(&reading.messages);
        if (is_recovered(&puzzle, reading.scenario)) {
            recovered++;
        } else if (strstr(said, " solutions:") && is_among_solutions(&puzzle, text)) {
            several++;
        } else if (strstr(said, "too few givens") && sensitivity(&puzzle) < 1e-6) {
            too_few++;
        } else {
            print_error("seed %d, sensitivity %.2g, %s\n%s%s\n", seed, sensitivity(&puzzle),
                        reading.scenario ? "a wrong answer" : "refused", text, said);
        }
        reading_free(&reading);
        free(text);
    }
    print_message("%d recovered, %d among several solutions, %d with too few givens\n", recovered,
                  several, too_few);
    assert_int_equal(recovered + several + too_few, count);
    assert_true(recovered > count / 3 && several > 0 && too_few > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hidden_inputs_come_back_or_are_honestly_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
