/* Every random scene must finish, keep its balls inside and pass verification.
 *
 *   test_random_scenes                    the quick batch of each kind
 *   test_random_scenes KIND FIRST COUNT   those seeds; KIND is `discs` or `apparatus`
 *   test_random_scenes KIND SEED          prints that scene */
#include <stdio.h>
#include <string.h>

#include "run/run.h"
#include "support/lessons.h"
#include "support/random_scene.h"
#include "support/testing.h"

typedef struct {
    const char *kind;
    char *(*make)(uint64_t seed);
    unsigned long first, count;
} Seeds;

static bool stayed_inside(const Model *model, const BallState *states)
{
    bool inside = true;
    for (int i = 0; model->has_box && !model->in_pieces && i < model->balls.count; i++) {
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
    double invented = result->model->in_pieces ? 0 : share_of_energy_invented(&result->energy);
    if (invented > 0.01) {
        print_error("scene %lu: resting contact made %.3g of the energy\n", seed, invented);
    }
    return result->passed && inside && invented <= 0.01;
}

/* The manual lists these. Any other error, such as a jam or too many events, is a failure. */
static const char *const REFUSALS[] = {
    "speeds run away", "through each other", "squeezed to nothing",
    "lock its pivot",  "steer it",           "no contact forces can hold"};

/* What became of a scene: an index into REFUSALS, or one of these. */
enum {
    SCENE_PASSED = COUNT_OF(REFUSALS),
    SCENE_FAILED
};

static int find_refusal(unsigned long seed, const char *yaml, const Diagnostics *diagnostics)
{
    const char *message = diagnostics->list.items[diagnostics->list.count - 1].message;
    /* Only a wall that gives energy can speed a scene up without end. */
    for (int i = strstr(yaml, "restitution: 1.2") ? 0 : 1; i < COUNT_OF(REFUSALS); i++) {
        if (strstr(message, REFUSALS[i])) {
            return i;
        }
    }
    print_error("scene %lu: %s\n", seed, message);
    return SCENE_FAILED;
}

static int run_scene(const Seeds *seeds, unsigned long seed)
{
    char *yaml = seeds->make(seed);
    Lesson lesson = lesson_from_yaml("%s", yaml);
    Diagnostics diagnostics = {0};
    Verification result = {0};
    int fate;
    if (run_verify(&result, &lesson.panels->model, &lesson.panels->claims, (RunObserver){0},
                   &diagnostics) == STATUS_OK) {
        fate = is_sound(seed, &result) ? SCENE_PASSED : SCENE_FAILED;
    } else {
        fate = find_refusal(seed, yaml, &diagnostics);
    }
    verification_free(&result);
    diagnostics_free(&diagnostics);
    lesson_free(&lesson);
    free(yaml);
    return fate;
}

static void random_scenes_finish_and_verify(void **state)
{
    const Seeds *seeds = *state;
    unsigned long counts[SCENE_FAILED + 1] = {0};
    for (unsigned long seed = seeds->first; seed < seeds->first + seeds->count; seed++) {
        counts[run_scene(seeds, seed)]++;
    }
    print_message("%s: %lu passed, %lu failed", seeds->kind, counts[SCENE_PASSED],
                  counts[SCENE_FAILED]);
    for (int i = 0; i < COUNT_OF(REFUSALS); i++) {
        if (counts[i] > 0) {
            print_message(", %lu refused with \"%s\"", counts[i], REFUSALS[i]);
        }
    }
    print_message("\n");
    assert_int_equal(counts[SCENE_FAILED], 0);
    assert_true(seeds->count - counts[SCENE_PASSED] <= 1 + seeds->count / 20);
}

int main(int count, char **arguments)
{
    Seeds kinds[] = {{"discs", random_scene_yaml, 1, 150},
                     {"apparatus", random_apparatus_yaml, 1, 300}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(random_scenes_finish_and_verify, &kinds[0]),
        cmocka_unit_test_prestate(random_scenes_finish_and_verify, &kinds[1]),
    };
    Seeds *chosen = &kinds[count > 1 && strcmp(arguments[1], kinds[1].kind) == 0];
    if (count == 1) {
        return cmocka_run_group_tests(tests, NULL, NULL);
    }
    if (count < 3 || count > 4 || strcmp(arguments[1], chosen->kind) != 0) {
        fputs("usage: test_random_scenes [discs|apparatus FIRST [COUNT]]\n", stderr);
        return 2;
    }
    chosen->first = strtoul(arguments[2], NULL, 10);
    if (count == 3) {
        char *yaml = chosen->make(chosen->first);
        fputs(yaml, stdout);
        free(yaml);
        return 0;
    }
    chosen->count = strtoul(arguments[3], NULL, 10);
    const struct CMUnitTest one[] = {
        cmocka_unit_test_prestate(random_scenes_finish_and_verify, chosen)};
    return cmocka_run_group_tests(one, NULL, NULL);
}
