#include "sheet/givens.h"

#include <string.h>

#include "base/figure.h"
#include "base/text.h"

#define LEAST_FACTOR 0.6
#define MOST_FACTOR 1.6
#define STEPS_IN_A_GIVEN 15.0 /* at most; the step is the next round one */
#define ANGLE_STEP 5.0
#define ANGLE_SPREAD 15.0
#define HEAVIEST_PARTICLE 1e-20 /* kg: a smaller mass names a particle */
#define HIGHEST_SPEED 1e8       /* m/s: a higher one could be drawn past light's */

static Given *find(const Givens *givens, const Numeral *numeral)
{
    for (int i = 0; i < givens->list.count; i++) {
        if (numerals_agree(&givens->list.items[i].numeral, numeral)) {
            return &givens->list.items[i];
        }
    }
    return NULL;
}

bool variable_sets_the_clock(const Variable *variable)
{
    const char *key = strrchr(variable->path, '.');
    return strcmp(variable->path, "duration") == 0 || (key && strcmp(key, ".at") == 0);
}

/* These set the scene or the kind of collision, where the others are the exercise's numbers. */
static bool is_constant(const Exercise *exercise, const Variable *variable, const Numeral *numeral)
{
    const Model *model = &exercise->lesson->panels[0].model;
    switch (variable->quantity) {
    case QUANTITY_GRAVITY:
    case QUANTITY_RESTITUTION:
        return true;
    case QUANTITY_FRICTION:
    case QUANTITY_ENERGY_LOST:
        return numeral->size == 0 || variable->last_digit == 0;
    case QUANTITY_RADIUS:
        return variable->owner != OWNER_BALL || variable->index >= model->balls.count ||
               model->balls.items[variable->index].pivot == PIVOT_NONE;
    case QUANTITY_ANGLE:
    case QUANTITY_NORMAL:
        return fmod(numeral->size, 90) == 0;
    default:
        /* Any other number without a dimension is a formula's factor. */
        return numeral->size == 0 || variable->last_digit == 0 ||
               variable_sets_the_clock(variable) || numeral->dimension == DIMENSION_NUMBER ||
               numeral->dimension == DIMENSION_RATIO;
    }
}

static bool is_compared(const Exercise *exercise, const Variable *variable)
{
    for (int panel = 0; panel < exercise->lesson->panel_count; panel++) {
        const Variable *twin = exercise_variable(exercise, panel, variable->path);
        if (!twin || strcmp(twin->typed, variable->typed) != 0) {
            return true;
        }
    }
    return false;
}

static bool may_change(const Exercise *exercise, const Variable *variable, const Numeral *numeral)
{
    bool is_velocity_part =
        variable->quantity == QUANTITY_OTHER && numeral->dimension == DIMENSION_SPEED;
    return (variable->quantity != QUANTITY_OTHER || is_velocity_part) &&
           variable->quantity != QUANTITY_POSITION && !is_compared(exercise, variable) &&
           !(numeral->dimension == DIMENSION_MASS && numeral->size < HEAVIEST_PARTICLE) &&
           !(numeral->dimension == DIMENSION_SPEED && numeral->size > HIGHEST_SPEED);
}

static void add_variable(Givens *givens, const Exercise *exercise, const Variable *variable)
{
    Numerals numerals = numerals_find(variable->typed, variable->unit);
    for (int i = 0; i < numerals.count; i++) {
        Given given = {.numeral = numerals.items[i], .factor = 1};
        given.is_constant = is_constant(exercise, variable, &given.numeral);
        given.is_free = !given.is_constant && may_change(exercise, variable, &given.numeral);
        Given *equal = find(givens, &given.numeral);
        if (equal) {
            equal->is_free &= given.is_free;
            equal->is_constant &= given.is_constant;
        } else {
            ARRAY_PUSH(&givens->list, given);
        }
    }
    ARRAY_FREE(&numerals);
}

/* A mass that the file leaves out cannot change, and a question may call another equal to it. */
static void add_default_masses(Givens *givens, const Scenario *scenario)
{
    for (int i = 0; i < scenario->model.balls.count; i++) {
        if (scenario_omits_mass(scenario, i)) {
            Numeral mass = {.size = scenario->model.balls.items[i].mass,
                            .dimension = DIMENSION_MASS};
            ARRAY_PUSH(&givens->list, (Given){.numeral = mass, .factor = 1});
            return;
        }
    }
}

static bool holds(const Numerals *numerals, const Numeral *numeral)
{
    for (int i = 0; i < numerals->count; i++) {
        if (numerals_agree(numeral, &numerals->items[i])) {
            return true;
        }
    }
    return false;
}

/* Names and headings are never rewritten. */
static void fix_those_in(Givens *givens, const char *name)
{
    Numerals numerals = numerals_find(name, "");
    for (int i = 0; i < givens->list.count; i++) {
        givens->list.items[i].is_free &= !holds(&numerals, &givens->list.items[i].numeral);
    }
    ARRAY_FREE(&numerals);
}

/* The "1" of "(1)" or "Cart 1", or what holds in any version. */
static bool is_harmless(const Exercise *exercise, const char *text, const Numeral *numeral)
{
    if (numeral->size == 0 || numeral->dimension == DIMENSION_ACCELERATION ||
        (numeral->dimension == DIMENSION_ANGLE && fmod(numeral->size, 90) == 0)) {
        return true;
    }
    if (numeral->dimension != DIMENSION_NUMBER || numeral->decimals > 0) {
        return false;
    }
    const char *end = text + numeral->start + numeral->length;
    bool is_marker =
        *end == ')' || (*end == '.' && (numeral->start == 0 || text[numeral->start - 1] == '\n'));
    const Model *model = &exercise->lesson->panels[0].model;
    for (int i = 0; i < model->balls.count && !is_marker; i++) {
        const char *name = model->balls.items[i].name;
        size_t length = strlen(name);
        is_marker = length > (size_t)numeral->length && length <= (size_t)(end - text) &&
                    text_start_equal_any_case(end - length, name, length);
    }
    return is_marker;
}

/* A number that is no given may be an answer or a total, and a ratio in words ties two givens. */
static Phrase find_obstacle(const Givens *givens, const Exercise *exercise, const Numerals *stated)
{
    static const char *const ratios[] = {"twice",  "double",   "half",    "thrice", "triple",
                                         " times", "third of", "quarter", "배의",   "배인",
                                         "배이",   "배로",     "배가",    "절반"};
    const char *text = exercise->question;
    for (int i = 0; i < stated->count; i++) {
        const Numeral *numeral = &stated->items[i];
        if (!find(givens, numeral) && !is_harmless(exercise, text, numeral)) {
            return phrase("a number that is no given (%.*s)", numeral->length,
                          text + numeral->start);
        }
    }
    for (int i = 0; i < COUNT_OF(ratios); i++) {
        if (text_find_any_case(text, ratios[i])) {
            return phrase("a ratio in words (\"%s\")", ratios[i] + (ratios[i][0] == ' '));
        }
    }
    return phrase("%s", exercise->quiz ? "choices" : "");
}

/* A given that stays may bear on the others of its dimension, as the places compared along a bat
 * do on its length. */
static void fix_dimensions(Givens *givens)
{
    for (int i = 0; i < givens->list.count; i++) {
        const Given *fixed = &givens->list.items[i];
        for (int j = 0; !fixed->is_free && !fixed->is_constant && j < givens->list.count; j++) {
            Given *other = &givens->list.items[j];
            other->is_free &= other->numeral.dimension != fixed->numeral.dimension;
        }
    }
}

/* What the question leaves out it may say in words, so that stays. */
static void follow_question(Givens *givens, const Exercise *exercise)
{
    Numerals stated = numerals_find(exercise->question, "");
    givens->obstacle = find_obstacle(givens, exercise, &stated);
    Givens following = {0};
    for (int i = 0; i < givens->list.count; i++) {
        Given given = givens->list.items[i];
        given.is_free &= holds(&stated, &given.numeral);
        ARRAY_PUSH(&following.list, given);
    }
    fix_dimensions(&following);
    if (!*givens->obstacle.text && !givens_can_vary(&following)) {
        givens->obstacle = phrase("no number that can change");
    }
    givens->keeps_question = !*givens->obstacle.text;
    for (int i = 0; givens->keeps_question && i < givens->list.count; i++) {
        givens->list.items[i] = following.list.items[i];
    }
    givens_free(&following);
    ARRAY_FREE(&stated);
}

Givens givens_find(const Exercise *exercise)
{
    Givens givens = {0};
    const Lesson *lesson = exercise->lesson;
    for (int panel = 0; panel < lesson->panel_count; panel++) {
        const Problem *problem = &lesson->panels[panel].problem;
        for (int i = 0; i < problem->variables.count; i++) {
            if (problem->variables.items[i].role == ROLE_GIVEN) {
                add_variable(&givens, exercise, &problem->variables.items[i]);
            }
        }
    }
    for (int panel = 0; panel < lesson->panel_count && givens_can_vary(&givens); panel++) {
        const Scenario *scenario = &lesson->panels[panel];
        add_default_masses(&givens, scenario);
        fix_those_in(&givens, scenario->presentation.label);
        for (int i = 0; i < scenario->model.balls.count; i++) {
            fix_those_in(&givens, scenario->model.balls.items[i].name);
        }
    }
    fix_dimensions(&givens);
    if (*exercise->question && givens_can_vary(&givens)) {
        follow_question(&givens, exercise);
    }
    return givens;
}

void givens_free(Givens *givens)
{
    ARRAY_FREE(&givens->list);
}

bool givens_can_vary(const Givens *givens)
{
    for (int i = 0; i < givens->list.count; i++) {
        if (givens->list.items[i].is_free) {
            return true;
        }
    }
    return false;
}

/* To another round number near it. An angle stays in its quadrant. */
static double draw_factor(const Numeral *numeral, Random *random)
{
    double value = numeral->digits;
    double step = figure_round_step(value / STEPS_IN_A_GIVEN);
    double least = LEAST_FACTOR * value, most = MOST_FACTOR * value;
    if (numeral->dimension == DIMENSION_ANGLE && numeral->size == value) {
        double axis = 90 * floor(value / 90);
        step = ANGLE_STEP;
        least = greater(value - ANGLE_SPREAD, axis + step);
        most = lesser(value + ANGLE_SPREAD, axis + 90 - step);
    }
    int first = (int)ceil(least / step), count = (int)floor(most / step) - first + 1;
    double factor = 1;
    while (count > 1 && fabs(factor - 1) < 1e-9) {
        factor = (first + random_below(random, count)) * step / value;
    }
    return factor;
}

static bool keeps_order(const Givens *givens)
{
    for (int i = 0; i < givens->list.count; i++) {
        for (int j = 0; j < givens->list.count; j++) {
            const Given *a = &givens->list.items[i], *b = &givens->list.items[j];
            if (a->numeral.dimension == b->numeral.dimension && a->numeral.size < b->numeral.size &&
                a->numeral.size * a->factor >= b->numeral.size * b->factor * (1 - 1e-9)) {
                return false;
            }
        }
    }
    return true;
}

bool givens_choose(Givens *givens, Random *random, bool changes_all)
{
    bool has_changed = false;
    for (int i = 0; i < givens->list.count; i++) {
        Given *given = &givens->list.items[i];
        bool changes = given->is_free && (changes_all || random_below(random, 2) == 0);
        given->factor = changes ? draw_factor(&given->numeral, random) : 1;
        has_changed |= given->factor != 1;
    }
    return has_changed && keeps_order(givens);
}

bool givens_rewrite(const Givens *givens, const char *text, const char *unit, Buffer *out)
{
    Numerals numerals = numerals_find(text, unit);
    double *factors = memory_allocate((size_t)numerals.count + 1, sizeof *factors);
    for (int i = 0; i < numerals.count; i++) {
        const Given *given = find(givens, &numerals.items[i]);
        factors[i] = given ? given->factor : 1;
    }
    bool is_exact = numerals_rewrite(out, text, &numerals, factors);
    free(factors);
    ARRAY_FREE(&numerals);
    return is_exact;
}

bool text_states_given(const char *text, const Variable *variable)
{
    Numerals stated = numerals_find(text, "");
    Numerals typed = numerals_find(variable->typed, variable->unit);
    bool is_stated = true;
    for (int i = 0; i < typed.count; i++) {
        is_stated &= typed.items[i].size == 0 || holds(&stated, &typed.items[i]);
    }
    ARRAY_FREE(&stated);
    ARRAY_FREE(&typed);
    return is_stated;
}
