/* First-year problems, typed as a book prints them. Each answer is worked out here by the school
 * formula, which the program does not know, and each solved scene must verify without a warning. */
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "run/run.h"
#include "support/reading.h"
#include "support/testing.h"

#define G 9.81
#define DEGREES (180 / MATHS_PI)
#define SQUARE(x) ((x) * (x))
#define HYPOT(x, y) sqrt(SQUARE(x) + SQUARE(y))

typedef struct {
    const char *path;
    double x, y;
} Answer;

typedef struct {
    const char *text;
    Answer answers[4];
} Example;

static bool has_answer(const Problem *problem, Answer wanted)
{
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *found = &problem->variables.items[i];
        if (found->role == ROLE_ASKED && strcmp(found->path, wanted.path) == 0) {
            Vec2 value = vec2(wanted.x, wanted.y);
            if (vec2_distance(found->value, value) <= 1e-7 * vec2_length(value)) {
                return true;
            }
            print_error("%s is (%.12g, %.12g), not (%.12g, %.12g)\n", found->path, found->value.x,
                        found->value.y, value.x, value.y);
        }
    }
    return false;
}

static bool verifies(const Scenario *scenario)
{
    Diagnostics diagnostics = {0};
    Verification result;
    bool passed = run_verify(&result, &scenario->model, &scenario->claims, (RunObserver){0},
                             &diagnostics) == STATUS_OK;
    if (passed) {
        passed = result.passed && diagnostics.list.count == 0;
        verification_free(&result);
    }
    if (!passed) {
        print_error("it does not verify: %s\n",
                    diagnostics.list.count ? diagnostics.list.items[0].message : "");
    }
    diagnostics_free(&diagnostics);
    return passed;
}

static void assert_all_solved(const Example *examples, int count)
{
    int failures = 0;
    for (const Example *example = examples; example < examples + count; example++) {
        Reading reading = reading_of_bytes(example->text, strlen(example->text), NULL);
        bool is_right = reading.message_count == 0 && verifies(reading.scenario);
        int asked = 0;
        for (; reading.scenario && asked < 4 && example->answers[asked].path; asked++) {
            is_right &= has_answer(&reading.scenario->problem, example->answers[asked]);
        }
        if (!is_right || !reading.scenario || asked != reading.scenario->problem.answer_count) {
            print_error("%s\n%s\n", example->text, buffer_string(&reading.messages));
            failures++;
        }
        reading_free(&reading);
    }
    assert_int_equal(failures, 0);
}

/* clang-format off */

TEST(collisions_along_a_line)
{
    const Example examples[] = {
        {"restitution: stick\n"
         "balls: [{mass: 1500 kg, velocity: 54 km/h east, after: {velocity: ?}}, {mass: 900 kg, velocity: 72 km/h west}]\n"
         "meet: {}\ntotal: {energy_lost: ?, before: {momentum: ?}}",
         {{"A.after.velocity", 4500 / 2400.0, 0}, {"total.energy_lost", 1500 * 900 / 2400.0 * 35 * 35 / 2, 0},
          {"total.before.momentum", 4500, 0}}},
        {"restitution: stick\nballs: [{mass: 62 kg, speed: 4.5, after: 3.1 m/s}, {mass: ?}]\nmeet: {}",
         {{"B.mass", 62 * 1.4 / 3.1, 0}}},
        {"restitution: stick\nballs: [{mass: 95 kg, velocity: 3.2 m/s north, after: rest}, {mass: 110 kg, velocity: ?}]\nmeet: {}",
         {{"B.velocity", 0, -95 * 3.2 / 110}}},
        {"restitution: elastic\nballs: [{mass: 2.0 kg, speed: 8, after: 0.25 × A.speed east}, {mass: ?}]\nmeet: {}",
         {{"B.mass", 1.2, 0}}},
        {"restitution: elastic\nballs: [{mass: 1 u, speed: 2.0e7}, {mass: 12 u, after: {energy: ?}}]\nmeet: {}",
         {{"B.after.energy", 48 / 169.0 * 1.6605390666e-27 * 2e14, 0}}},
        {"restitution: ?\nballs: [{mass: 400 g, speed: 3, after: 0.5 m/s}, {mass: 600 g, speed: 1 m/s, after: {speed: ?}}]\nmeet: {}",
         {{"restitution", (8 / 3.0 - 0.5) / 2, 0}, {"B.after.speed", 8 / 3.0, 0}}},
        {"balls: [{mass: 0.30, speed: 2.0, after: -0.40}, {mass: ?, after: 0.90}]\nmeet: {}\ntotal: {energy_lost: ? %}",
         {{"B.mass", 0.8, 0}, {"total.energy_lost", 1 - (0.3 * 0.16 + 0.8 * 0.81) / 1.2, 0}}},
        {"restitution: elastic\nballs: [{mass: 3, speed: ?, after: -1}, {mass: 2, speed: ?, after: 4}]\nmeet: {}",
         {{"A.speed", 3, 0}, {"B.speed", -2, 0}}},
        {"restitution: stick\nballs: [{mass: 32 t, speed: 2}, {mass: ?}]\nmeet: {}\ntotal: {energy_lost: 27%}",
         {{"B.mass", 32000 * 0.27 / 0.73, 0}}},
        {"restitution: stick\nballs: [{mass: 735 N, before: {momentum: 300 kg m/s}, after: {speed: ?}}, {mass: 5 kg}]\nmeet: {}",
         {{"A.after.speed", 300 / (735 / G + 5), 0}}},
        {"balls: [{mass: 2, before: {energy: 9 J}}, {mass: 1, after: {speed: ?}}]\nmeet: {}",
         {{"B.after.speed", 4, 0}}},
        {"restitution: stick\nballs: [{mass: 2000 kg, speed: 9000 km/h}, {mass: 7.36e22, after: {speed: ?}}]\nmeet: {}",
         {{"B.after.speed", 5e6 / 7.36e22, 0}}},
        {"balls: [{mass: 4, speed: 3}, {mass: 2}, {mass: 1, after: {speed: ?}}]\nmeet: {}",
         {{"C.after.speed", 16 / 3.0, 0}}},
        {"balls: [{mass: 1, speed: 3, end: ?}, {mass: 1}, {mass: 2, end: ?}]\nmeet: {}",
         {{"A.end.velocity", -1, 0}, {"C.end.velocity", 2, 0}}},
        {"restitution: stick\nballs: [{mass: 25 t, speed: 4}, {mass: 25 t, speed: 2}, {mass: 25 t, speed: 2}, {mass: 25 t, end: {speed: ?}}]\n"
         "meet: {}\ntotal: {energy_lost: ?}",
         {{"D.end.speed", 2, 0}, {"total.energy_lost", 1e5, 0}}},
        {"restitution: stick\nballs: [{mass: 1, speed: 10}, {mass: 1}, {mass: 2, speed: 7, end: {speed: ?}}]\nmeet: {}",
         {{"C.end.speed", 6, 0}}},
        {"floor: 0\nrestitution: 0.75\nballs: [{shape: cart, mass: 1, speed: 2}, {shape: cart, mass: ?}, {shape: cart, mass: 1}]\n"
         "meet: {}\ncontact: {impulse: 1.75 N s}",
         {{"B.mass", 1, 0}}},
    };
    assert_all_solved(examples, COUNT_OF(examples));
}

TEST(collisions_in_a_plane)
{
    const double turned = 65 / DEGREES;
    const Example examples[] = {
        {"restitution: stick\nballs: [{mass: 1400, velocity: 45 km/h south, after: {speed: ?, angle: ?}}, {mass: 2100, velocity: 30 km/h west}]\nmeet: {}",
         {{"A.after.speed", HYPOT(5.0, 5.0), 0}, {"A.after.angle", -135, 0}}},
        {"restitution: stick\nballs: [{mass: 1000, speed: ?, angle: east, after: 10 m/s at 30°}, {mass: 1500, speed: ?, angle: north}]\nmeet: {}",
         {{"A.speed", 25 * sqrt(0.75), 0}, {"B.speed", 12.5 / 1.5, 0}}},
        {"restitution: elastic\nballs: [{speed: 5.0, after: {angle: 65, speed: ?}}, {after: {speed: ?, angle: ?}}]\nmeet: {}",
         {{"A.after.speed", 5 * cos(turned), 0}, {"B.after.speed", 5 * sin(turned), 0}, {"B.after.angle", -25, 0}}},
        {"balls: [{speed: 6, after: {angle: 30, speed: ?}}, {after: {angle: -45, speed: ?}}]\nmeet: {}",
         {{"A.after.speed", 6 * sin(45 / DEGREES) / sin(75 / DEGREES), 0}, {"B.after.speed", 3 / sin(75 / DEGREES), 0}}},
        {"restitution: elastic\nballs: [{speed: 5, after: {speed: 3, angle: ?}}, {after: {speed: ?}}]\nmeet: {}",
         {{"A.after.angle", acos(0.6) * DEGREES, 0}, {"B.after.speed", 4, 0}}},
        {"restitution: elastic\nballs: [{speed: 4}, {after: {angle: 35, speed: ?}}]\nmeet: {normal: ?}",
         {{"B.after.speed", 4 * cos(35 / DEGREES), 0}, {"meet.normal", 35, 0}}},
        {"balls: [{mass: 2, velocity: (3 i + 1 j) m/s, after: (-1 i + 2 j) m/s}, {mass: 3, velocity: (-1 i + 2 j) m/s, after: ?}]\nmeet: {}",
         {{"B.after.velocity", 5 / 3.0, 4 / 3.0}}},
        {"restitution: elastic\nballs: [{mass: 4 u, speed: 1e7, after: {angle: 90, speed: 8e6}}, {mass: ?}]\nmeet: {}",
         {{"B.mass", 4 * 1.6605390666e-27 * 164 / 36, 0}}},
        {"restitution: stick\nballs: [{mass: 3, velocity: ?, after: [1, 2]}, {mass: 1, velocity: [4, 0]}]\nmeet: {}",
         {{"A.velocity", 0, 8 / 3.0}}},
        {"restitution: elastic\nballs: [{shape: point, speed: 2, after: {velocity: [?, 0.6]}}, {shape: point}]\nmeet: {}\nsolution: 2",
         {{"A.after.velocity.x", 1.8, 0}}},
        {"restitution: elastic\nballs: [{mass: 3, speed: 8, after: {angle: 15, speed: ?}}, {mass: 1}]\nmeet: {}\nsolution: 1",
         {{"A.after.speed", 2 * (3 * cos(15 / DEGREES) - sqrt(1 - 9 * SQUARE(sin(15 / DEGREES)))), 0}}},
    };
    assert_all_solved(examples, COUNT_OF(examples));
}

TEST(explosions)
{
    const Example examples[] = {
        {"balls: [{mass: 80 kg, after: ?}, {mass: 2.0 kg, after: 12 m/s east}]\nexplosions: {energy: ?}",
         {{"A.after.velocity", -0.3, 0}, {"explosions.energy", 147.6, 0}}},
        {"balls: [{mass: 234 u, after: {speed: ?}}, {mass: 4 u, after: {energy: ? MeV}}]\nexplosions: {energy: 4.27 MeV}",
         {{"A.after.speed", sqrt(2 * 4.27 * 1.602176634e-13 * 4 / 238 / (234 * 1.6605390666e-27)), 0},
          {"B.after.energy", 4.27 * 1.602176634e-13 * 234 / 238, 0}}},
        {"balls: [{mass: 1200 kg, speed: 4900, after: ?}, {mass: 300 kg, after: 5700 m/s}]\nexplosions: {}",
         {{"A.after.velocity", 4700, 0}}},
        {"balls: [{mass: ?, after: 2 m/s left}, {mass: 150 kg - A.mass, after: 3 m/s right}]\nexplosions: {}", {{"A.mass", 90, 0}}},
        {"floor: 0\nrestitution: stick\nballs: [{shape: cart, after: -2}, {shape: cart, mass: 2}, {shape: cart, mass: 3, after: ?}]\n"
         "explosions: {balls: [A, B]}\nmeet: {}",
         {{"C.after.velocity", 0.4, 0}}},
        {"balls: [{mass: 60, after: 0.5 m/s left}, {mass: ?, after: 0.75 m/s right}]\nexplosions: {}",
         {{"B.mass", 40, 0}}},
        {"balls: [{mass: 1, after: 30 m/s north}, {mass: 1, after: 30 m/s west}, {mass: 3, after: {speed: ?, angle: ?}}]\nexplosions: {}",
         {{"C.after.speed", 10 * sqrt(2), 0}, {"C.after.angle", -45, 0}}},
        {"balls: [{mass: 2, velocity: ?, after: [10, 5]}, {mass: 3, after: [-5, 0]}, {mass: 1, after: [1, 2]}, {mass: 4, after: [1, 2]}]\nexplosions: {}",
         {{"A.velocity", 1, 2}}},
        {"gravity: earth\nballs: [{mass: 5, speed: 20, after: rest}, {mass: 5, after: ?}]\nexplosions: {}",
         {{"B.after.velocity", 40, 0}}},
        {"gravity: earth\nfloor: 0\nballs: [{shape: cart, mass: 1400, after: ?}, {shape: point, mass: 70, after: 556 m/s at 39°}]\nexplosions: {}",
         {{"A.after.velocity", -27.8 * cos(39 / DEGREES), 0}}},
        {"balls: [{mass: 4, after: {speed: ?}}, {mass: 10 g, after: {speed: 600}}]\nexplosions: {}\ncontact: {time: 2 ms, force: ?}",
         {{"A.after.speed", 1.5, 0}, {"contact.force", 3000, 0}}},
        {"floor: {friction: 0.4}\nballs: [{mass: 2, after: {distance: 0.5 m}}, {mass: 1, after: {distance: ?}}]\nexplosions: {energy: ?}",
         {{"B.after.distance", 2, 0}, {"explosions.energy", 3 * 0.4 * G, 0}}},
        {"balls: [{mass: 3, speed: 2, after: {speed: ?}}, {mass: 1, after: {speed: 1.5 × A.after.speed}}]\nexplosions: {}",
         {{"A.after.speed", 8 / 4.5, 0}}},
        {"balls: [{mass: 4, string: 2 m, after: {rise: ?}}, {shape: point, mass: 15 g, after: {speed: 500}}]\nexplosions: {}",
         {{"A.after.rise", SQUARE(7.5 / 4) / (2 * G), 0}}},
        {"floor: 0\ngravity: earth\nballs: [{mass: 4, after: {speed: ?}}, {shape: point, mass: 15 g, after: {speed: 500}}]\nexplosions: {}",
         {{"A.after.speed", 7.5 / 4, 0}}},
        {"gravity: earth\nballs: [{mass: 4, spring: {stiffness: 900}, after: {speed: ?}}, {shape: point, mass: 15 g, after: {speed: 500}}]\nexplosions: {}",
         {{"A.after.speed", 7.5 / 4, 0}}},
        {"floor: 0\ngravity: earth\nballs: [{shape: cart, mass: 500, after: 1 m/s west}, {shape: point, mass: 5, after: {angle: ?, speed: 200}}]\nexplosions: {}",
         {{"B.after.angle", 60, 0}}},
        {"gravity: earth\nballs: [{shape: cart, spring: {stiffness: 500}, after: 3 m/s west}, {mass: 2, shape: cart, spring: {stiffness: 500}, after: {speed: ?}}]\nexplosions: {}",
         {{"B.after.speed", 1.5, 0}}},
    };
    assert_all_solved(examples, COUNT_OF(examples));
}

TEST(drops_and_bounces)
{
    const Example examples[] = {
        {"floor: 0\nballs: [{mass: 58 g, drop: 2.0 m, after: {rise: 1.1 m, speed: ?}}]\ntotal: {energy_lost: ? %}",
         {{"A.after.speed", sqrt(2 * G * 1.1), 0}, {"total.energy_lost", 0.45, 0}}},
        {"floor: 0\nrestitution: 0.6\nballs: [{drop: ?, before: {speed: ?}, after: {rise: 45 cm}}]",
         {{"A.drop", 1.25, 0}, {"A.before.speed", sqrt(2.5 * G), 0}}},
        {"floor: 0\nrestitution: 0.5\nballs: [{mass: 0.2, velocity: 10 m/s at -30°, after: {angle: ?, impulse: ?}}]",
         {{"A.after.angle", atan(2.5 / sqrt(75)) * DEGREES, 0}, {"A.after.impulse", 1.5, 0}}},
        {"floor: 0\nballs: [{mass: 630 g, drop: 1.8 m}, {mass: 210 g, drop: 1.8 m, after: {rise: ?}}]\nmeet: {}",
         {{"B.after.rise", 7.2, 0}}},
        {"floor: 0\nrestitution: stick\nballs: [{mass: 2, drop: 50 cm}, {shape: cart, mass: 6, speed: 2, after: ?}]",
         {{"B.after.velocity", 1.5, 0}}},
        {"gravity: earth\nrestitution: stick\nballs: [{shape: point, mass: 20 g, velocity: 300 m/s up}, {shape: block, mass: 1.48, after: {rise: ?}}]\nmeet: {}",
         {{"B.after.rise", 8 / G, 0}}},
        {"restitution: stick\nballs: [{mass: 1, drop: 20 cm}, {shape: block, mass: 1, spring: 500 N/m, after: {distance: ?}}]",
         {{"B.after.distance", G / 500 + sqrt(SQUARE(G / 500) + 0.2 * G / 500), 0}}},
        {"balls: [{mass: 0.14, speed: 8, after: -6}]\nwalls: [{from: [1, -1], to: [1, 1]}]\ncontact: {time: 4 ms, force: ?}",
         {{"contact.force", 490, 0}}},
        {"floor: 0\ngravity: earth\nrestitution: stick\nballs: [{mass: 20, velocity: 5 m/s at -5°, radius: 0.2}, {shape: cart, mass: 40, length: 1, height: 0.2, after: {speed: ?}}]\nmeet: {}",
         {{"B.after.speed", 5 * cos(5 / DEGREES) / 3, 0}}},
        {"floor: 0\ngravity: earth\nrestitution: 1\nballs: [{velocity: 5 m/s at -5°}, {shape: cart, mass: 4, after: {speed: ?}}]\nmeet: {}",
         {{"B.after.speed", 2 * cos(5 / DEGREES), 0}}},
    };
    assert_all_solved(examples, COUNT_OF(examples));
}

TEST(impulses)
{
    const Example examples[] = {
        {"balls: [{mass: 45 g, after: 70 m/s}]\npush: {time: 0.50 ms, force: ?, distance: ?}",
         {{"push.force", 6300, 0}, {"push.distance", 0.0175, 0}}},
        {"balls: [{mass: 145 g, velocity: 40 m/s west, after: 50 m/s at 30°}]\npush: {time: 2 ms, force: ?, angle: ?}",
         {{"push.force", 72.5 * HYPOT(40 + 25 * sqrt(3), 25.0), 0}, {"push.angle", atan(25 / (40 + 25 * sqrt(3))) * DEGREES, 0}}},
        {"balls: [{mass: 1200, speed: 25, after: rest}]\npush: {force: 6000 N, time: ?, distance: ?}",
         {{"push.time", 5, 0}, {"push.distance", 62.5, 0}}},
        {"balls: [{mass: ?, speed: 2, after: 8}]\npush: {force: 30 N, time: 0.4 s}", {{"A.mass", 2, 0}}},
        {"balls: [{mass: 0.4, speed: 30, after: -20}]\npush: {impulse: ?}", {{"push.impulse", 20, 0}}},
        {"balls: [{mass: 60 g, speed: -30, after: 40}]\npush: {time: 6 ms, shape: triangle, peak: ?}", {{"push.peak", 1400, 0}}},
        {"balls: [{mass: 58 g, speed: -34, after: 34}]\npush: {graph: [[0, 0], [2 ms, ?], [6 ms, 0]]}",
         {{"push.graph.2.2", 0.058 * 68 / 0.003, 0}}},
        {"balls: [{mass: 70, drop: 3.0 m, after: rest}]\npush: {distance: 50 cm, force: ?}", {{"push.force", 70 * G * 7, 0}}},
        {"gravity: earth\nballs: [{mass: 60, after: {speed: ?, rise: ?}}]\npush: {force: 1500 N up, time: 0.2 s}",
         {{"A.after.speed", (25 - G) * 0.2, 0}, {"A.after.rise", SQUARE((25 - G) * 0.2) / (2 * G), 0}}},
        {"balls: [{mass: 2, end: ?}]\npush: [{force: 10 N, time: 2 s}, {force: -4 N, time: 1 s}]", {{"A.end.velocity", 8, 0}}},
        {"floor: 0\nrestitution: 0\nballs: [{mass: 80, drop: 2 m}]\ncontact: {distance: 40 cm, force_with_weight: ?, time: ?}",
         {{"contact.force_with_weight", 80 * G * 6, 0}, {"contact.time", 0.8 / sqrt(4 * G), 0}}},
        {"floor: 0\nrestitution: 0\nballs: [{mass: 50 g, drop: ?}]\ncontact: {time: 20 ms, force_with_weight: 12 N}",
         {{"A.drop", SQUARE((12 - 0.05 * G) * 0.4) / (2 * G), 0}}},
        {"restitution: stick\nballs: [{shape: point, mass: 8 g, speed: 350}, {shape: block, mass: 2}]\nmeet: {}\ncontact: {distance: 9 cm, force: ?}",
         {{"contact.force", 0.016 / 2.008 * 350 * 350 / 0.18, 0}}},
        {"balls: [{mass: 1, speed: 4}, {mass: 3}]\nmeet: {}\nrestitution: 1\ncontact: {stiffness: ?, distance: 10 cm}",
         {{"contact.stiffness", 1200, 0}}},
        {"balls: [{mass: 2, after: 10 m/s}]\npush: {graph: [[0, 0], [1, 10], [?, 0]]}",
         {{"push.graph.3.1", 4, 0}}},
        {"balls: [{mass: 2, after: 20 m/s}]\npush: {graph: [[0, 0], [1, 10], [?, 10], [5, 0]]}",
         {{"push.graph.3.1", 4, 0}}},
    };
    assert_all_solved(examples, COUNT_OF(examples));
}

TEST(friction_strings_and_springs)
{
    const Example examples[] = {
        {"floor: {friction: ?}\nrestitution: stick\nballs: [{mass: 5.0 g, speed: 450}, {mass: 1.2 kg, after: {distance: 0.31 m}}]\nmeet: {}",
         {{"floor.friction", SQUARE(2.25 / 1.205) / (0.62 * G), 0}}},
        {"floor: {friction: 0.5}\nrestitution: elastic\nballs: [{mass: 1, speed: 6, after: {distance: ?}}, {mass: 2, after: {distance: ?}}]\nmeet: {}",
         {{"A.after.distance", 4 / G, 0}, {"B.after.distance", 16 / G, 0}}},
        {"table: {friction: 0.13}\nballs: [{mass: 1100, speed: ?, after: {distance: 6.1 m}}, {mass: 1400, after: {distance: 8.2 m}}]\nmeet: {}",
         {{"A.speed", sqrt(0.26 * G * 6.1) + 14 / 11.0 * sqrt(0.26 * G * 8.2), 0}}},
        {"restitution: stick\nballs: [{mass: 12 g, speed: 380}, {mass: 6 kg, string: 70 cm, after: {rise: ?, energy: ?}}]\nmeet: {}",
         {{"B.after.rise", SQUARE(4.56 / 6.012) / (2 * G), 0}, {"B.after.energy", 3 * SQUARE(4.56 / 6.012), 0}}},
        {"restitution: stick\nballs: [{shape: point, mass: 30 g, speed: ?}, {shape: point, mass: 220 g, string: 40 cm, after: {swing: 37°}}]\nmeet: {}",
         {{"A.speed", 25 / 3.0 * sqrt(0.8 * G * (1 - cos(37 / DEGREES))), 0}}},
        {"floor: 0\nballs: [{mass: 0.5, string: {length: 70 cm, angle: 90}, after: ?}, {shape: block, mass: 2.5, after: {speed: ?}}]\nmeet: {}",
         {{"A.after.velocity", -2 * sqrt(1.4 * G) / 3, 0}, {"B.after.speed", sqrt(1.4 * G) / 3, 0}}},
        {"restitution: stick\nballs: [{mass: 1, string: 1 m, drop: 20 cm}, {mass: 3, string: 1 m, after: {rise: ?}}]",
         {{"B.after.rise", 0.2 / 16, 0}}},
        {"balls: [{mass: 30 g, string: 50 cm, drop: 8 cm, after: {rise: ?}}, {mass: 75 g, string: 50 cm, after: {rise: ?}}]",
         {{"A.after.rise", 0.08 * 9 / 49, 0}, {"B.after.rise", 0.08 * 16 / 49, 0}}},
        {"balls: [{string: {length: 20 cm, angle: 25}}, {string: 20 cm}, {string: 20 cm}, {string: 20 cm, after: {swing: ?}}]",
         {{"D.after.swing", 25, 0}}},
        {"restitution: stick\nballs: [{shape: point, mass: 8 g, speed: ?}, {shape: block, mass: 992 g, spring: 300 N/m, after: {distance: 15 cm}}]\nmeet: {}",
         {{"A.speed", 125 * 0.15 * sqrt(300), 0}}},
        {"floor: {friction: 0.2}\nrestitution: stick\nballs: [{mass: 1, speed: 4}, {mass: 1, spring: 200 N/m, after: {distance: ?}}]\nmeet: {}",
         {{"B.after.distance", (sqrt(SQUARE(0.4 * G) + 1600) - 0.4 * G) / 200, 0}}},
        {"floor: {friction: 0.2}\nrestitution: stick\nballs: [{mass: 1, speed: 4}, {mass: 1, speed: -1, spring: 200 N/m, before: ?, after: ?}]\nmeet: {}",
         {{"B.before.velocity", -1, 0}, {"B.after.velocity", 1.5, 0}}},
        {"restitution: stick\nballs: [{shape: point, mass: 10 g, speed: 300}, {shape: block, mass: 2.99, string: {from: [0, 3], length: 2}, after: {rise: ?}}]\nmeet: {}",
         {{"B.after.rise", 0.5 / G, 0}}},
        {"floor: {friction: 0.25}\nballs: [{mass: 4, after: {distance: ?}}]\npush: {force: 30 N, time: 2 s}",
         {{"A.after.distance", SQUARE(15 - 0.5 * G) / (0.5 * G), 0}}},
        {"floor: {friction: 0.2}\nrestitution: 1\nballs: [{shape: ball, mass: 0.5, string: {length: 0.7, angle: 90}}, {mass: 2.5, after: {distance: ?}}]",
         {{"B.after.distance", 0.7 / 9 / 0.2, 0}}},
        {"table: {friction: 0.02}\nballs: [{mass: 20, speed: 2, end: {speed: ?}}]",
         {{"A.end.speed", 0, 0}}},
    };
    assert_all_solved(examples, COUNT_OF(examples));
}

TEST(rods_and_pivots)
{
    const Example examples[] = {
        {"restitution: stick\nballs: [{shape: point, mass: 10 g, speed: 400}, {shape: rod, mass: 15, length: 1.0, pivot: end, after: {spin: ?}}]\nmeet: {offset: 0.5}",
         {{"B.after.spin", 2 / 5.0025, 0}}},
        {"restitution: stick\nballs: [{shape: point, mass: 3 g, speed: ?}, {shape: rod, mass: 4, length: 0.5, pivot: center, after: {spin: 10}}]\nmeet: {}",
         {{"A.speed", 10 * (1 / 12.0 + 0.003 / 16) / 0.00075, 0}}},
        {"restitution: stick\nballs: [{name: Ride, radius: 2, inertia: 250 kg m^2, pivot: center, spin: 10 rpm, after: {spin: ? rpm}}, {shape: point, mass: 25}]\nmeet: {}",
         {{"Ride.after.spin", MATHS_PI / 3 * 250 / 350, 0}}},
        {"restitution: stick\nballs: [{shape: point, mass: 25}, {radius: 2, inertia: 250, pivot: center, spin: 2, after: {spin: ?}}]\nmeet: {offset: 1 m}",
         {{"B.after.spin", 500 / 275.0, 0}}},
        {"restitution: stick\nballs: [{mass: 120, radius: 1.8, pivot: center, spin: 3, after: {spin: ?}}, {shape: point, mass: 22}, {shape: point, mass: 38}]\nmeet: {}",
         {{"A.after.spin", 1.5, 0}}},
        {"restitution: stick\nballs: [{mass: 2, radius: 0.2, spin: 30, after: {spin: ?}}, {mass: 4, radius: 0.1}]\nmeet: {}\ntotal: {energy_lost: ? %}",
         {{"A.after.spin", 20, 0}, {"total.energy_lost", 1 / 3.0, 0}}},
        {"restitution: stick\nballs: [{shape: point, mass: 40, speed: 4}, {radius: 1.5, inertia: ?, pivot: center, after: {spin: 0.8}}]\nmeet: {}",
         {{"B.inertia", 210, 0}}},
        {"restitution: stick\nballs: [{shape: point, mass: 50, speed: 1.4, after: {spin: ?}}, {shape: point, mass: 75, speed: -1.4}]\nmeet: {offset: 3 m}",
         {{"A.after.spin", 2.8 / 3, 0}}},
        {"restitution: elastic\nballs: [{shape: point, mass: ?, speed: 6, after: rest}, {shape: rod, mass: 2, length: 1}]\nmeet: {offset: 0.25}",
         {{"A.mass", 2 / 1.75, 0}}},
        {"restitution: elastic\nballs: [{shape: point, mass: 1, speed: 6, after: rest}, {shape: rod, mass: 2, length: 1.2}]\nmeet: {offset: ?}",
         {{"meet.offset", sqrt(0.12), 0}}},
        {"gravity: earth\nrestitution: stick\nballs: [{shape: point, mass: 0.1, speed: 5}, {shape: rod, mass: 0.9, length: 1, pivot: end, after: {swing: ?}}]\nmeet: {}",
         {{"B.after.swing", acos(1 - 0.25 / 0.8 / (0.55 * G)) * DEGREES, 0}}},
        {"restitution: stick\nballs: [{shape: rod, length: 1, pivot: end, drop: 0.5, after: {spin: ?}}, {shape: point}]",
         {{"A.after.spin", sqrt(3 * G) / 4, 0}}},
        {"restitution: elastic\nballs: [{shape: rod, mass: 0.9, length: 1, pivot: end, spin: 20}, {shape: point, mass: 0.15, after: {speed: ?}}]\nmeet: {offset: 0.8}",
         {{"B.after.speed", 32 * 0.3 / (0.3 + 0.096), 0}}},
    };
    assert_all_solved(examples, COUNT_OF(examples));
}

TEST(placed_scenes_can_ask_too)
{
    const Example examples[] = {
        {"balls: [{radius: 0.5, position: [0, 0], speed: 2, after: {angle: ?}}, {radius: 0.5, position: [3, 0.6]}]",
         {{"A.after.angle", -acos(0.6) * DEGREES, 0}}},
        {"restitution: 1\nballs: [{radius: 0.5, position: [0, 0], speed: 2}, {radius: 0.5, position: [3, ?], after: {angle: 30}}]",
         {{"B.position.y", 0.5, 0}}},
        {"duration: 2\ntable: {friction: 0.1}\nballs: [{radius: 0.1, position: [0, 0], speed: ?, end: {speed: 1}}]",
         {{"A.speed", 1 + 0.2 * G, 0}}},
        {"balls: [{mass: 2, radius: 1, position: [0, 0], after: -1}, {radius: 1, position: [2, 0]}]\nexplosions: {energy: ?}",
         {{"explosions.energy", 3, 0}}},
    };
    assert_all_solved(examples, COUNT_OF(examples));
}

/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collisions_along_a_line),
        cmocka_unit_test(collisions_in_a_plane),
        cmocka_unit_test(explosions),
        cmocka_unit_test(drops_and_bounces),
        cmocka_unit_test(impulses),
        cmocka_unit_test(friction_strings_and_springs),
        cmocka_unit_test(rods_and_pivots),
        cmocka_unit_test(placed_scenes_can_ask_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
