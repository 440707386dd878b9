/* Every random scene must finish, keep its balls inside and pass verification.
 *
 *   test_random_scenes               the quick batch
 *   test_random_scenes FIRST COUNT   those seeds
 *   test_random_scenes SEED          prints that scene */
#include <stdio.h>
#include <string.h>

#include "run/run.h"
#include "support/lessons.h"
#include "support/random_scene.h"
#include "support/testing.h"

typedef struct {
    unsigned long first, count;
} Seeds;

static bool stayed_inside(const Model *model, const BallState *states)
{
    bool inside = true;
    for (int i = 0; model->has_box && i < model->balls.count; i++) {
        inside &= rect_contains(rect_grow(model->box, -0.9 * model->balls.items[i].radius),
                                states[i].position);
    }
    return inside;
}

/* The ledger would close even if resting contact made energy out of nothing. */
static double share_of_energy_invented(const EnergyLedger *energy)
{
    double scale =
        fabs(energy->initial) + fabs(energy->final) + energy->impact_loss + energy->released;
    double invented = greater(fabs(energy->correction), -energy->contact_loss);
    return invented > 0 ? invented / scale : 0;
}

static bool is_sound(unsigned long seed, const Verification *result)
{
    for (Check check = 0; check < CHECK_COUNT; check++) {
        const Finding *first = &result->checks[check].first_failure;
        if (!result->checks[check].passed) {
            print_error("scene %lu: %s is %.3g, over %.3g, first at %.17g s, after collision %lld, "
                        "for %d and %d or wall %d\n",
                        seed, check_name(check), first->value, first->limit, first->time,
                        (long long)first->collision, first->ball, first->other, first->wall);
        }
    }
    bool inside = stayed_inside(result->model, result->final_states);
    if (!inside) {
        print_error("scene %lu: a ball left the box\n", seed);
    }
    double invented = share_of_energy_invented(&result->energy);
    if (invented > 0.01) {
        print_error("scene %lu: resting contact made %.3g of the energy\n", seed, invented);
    }
    return result->passed && inside && invented <= 0.01;
}

/* A wall that gives energy to a closed elastic scene really does speed it up without end. */
static bool rightly_ran_away(const char *yaml, const Diagnostic *error)
{
    return strstr(yaml, "restitution: 1.2") && strstr(error->message, "speeds run away");
}

static bool scene_passes(unsigned long seed)
{
    char *yaml = random_scene_yaml(seed);
    Lesson lesson = lesson_from_yaml("%s", yaml);
    Diagnostics diagnostics = {0};
    Verification result = {0};
    bool finished = run_verify(&result, &lesson.panels->model, &lesson.panels->claims,
                               (RunObserver){0}, &diagnostics) == STATUS_OK;
    if (!finished) {
        print_error("scene %lu: %s\n", seed, diagnostics.list.items[0].message);
    }
    bool passed =
        finished ? is_sound(seed, &result) : rightly_ran_away(yaml, diagnostics.list.items);
    verification_free(&result);
    diagnostics_free(&diagnostics);
    lesson_free(&lesson);
    free(yaml);
    return passed;
}

static void random_scenes_finish_and_verify(void **state)
{
    const Seeds *seeds = *state;
    int failures = 0;
    for (unsigned long seed = seeds->first; seed < seeds->first + seeds->count; seed++) {
        failures += !scene_passes(seed);
    }
    assert_int_equal(failures, 0);
}

int main(int count, char **arguments)
{
    if (count == 2) {
        char *yaml = random_scene_yaml(strtoul(arguments[1], NULL, 10));
        fputs(yaml, stdout);
        free(yaml);
        return 0;
    }
    Seeds seeds = {1, 150};
    if (count == 3) {
        seeds = (Seeds){strtoul(arguments[1], NULL, 10), strtoul(arguments[2], NULL, 10)};
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(random_scenes_finish_and_verify, &seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
