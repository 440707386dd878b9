#include "problem/explain.h"

#include <string.h>

#include "base/figure.h"

typedef ARRAY(const char *) Names;

static void add_name(Names *names, const char *name)
{
    for (int i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return;
        }
    }
    ARRAY_PUSH(names, name);
}

/* "a, b and c" */
static void append_names(Buffer *text, const Names *names)
{
    for (int i = 0; i < names->count; i++) {
        buffer_printf(text, "%s%s",
                      i == 0                 ? ""
                      : i + 1 < names->count ? ", "
                                             : " and ",
                      names->items[i]);
    }
}

static void refuse(Diagnostics *diagnostics, Place place, Buffer *text)
{
    diagnostics_error(diagnostics, place, "%s", buffer_string(text));
    buffer_free(text);
}

static Place first_place(const Problem *problem, Role role)
{
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role == role && (role == ROLE_ASKED || variable->is_outcome)) {
            return variable->place;
        }
    }
    return NOWHERE;
}

static void add_given_outcomes(Names *names, const Equations *equations, const Variable *except)
{
    for (int i = 0; i < equations->system.residual_count; i++) {
        if (equations->rows[i].given != except) {
            add_name(names, equations->rows[i].given->path);
        }
    }
}

static bool is_asked(const Problem *problem, const char *path)
{
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role == ROLE_ASKED && strcmp(variable->path, path) == 0) {
            return true;
        }
    }
    return false;
}

void explain_too_few(const Equations *equations, const Solution *a, const Solution *b,
                     Diagnostics *diagnostics)
{
    const Problem *problem = equations->inversion->problem;
    Names open = {0};
    Names left_out = {0};
    Place place = NOWHERE;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role == ROLE_ASKED &&
            !measurements_agree(variable, a->answers[i], b->answers[i], 1e-6)) {
            place = open.count == 0 ? variable->place : place;
            add_name(&open, variable->path);
        }
    }
    for (int j = 0; j < equations->system.parameter_count; j++) {
        double from = a->estimate.x[j];
        const char *path = equations->unknowns[j]->path;
        if (fabs(b->estimate.x[j] - from) > 1e-4 * fabs(from) && !is_asked(problem, path)) {
            add_name(problem->answer_count > 0 ? &left_out : &open, path);
        }
    }
    Buffer text = {0};
    buffer_append_string(&text, "too few givens: ");
    append_names(&text, &open);
    buffer_printf(&text, " cannot %sbe found, since many values fit",
                  open.count == 2  ? "both "
                  : open.count > 2 ? "all "
                                   : "");
    if (left_out.count > 0) {
        buffer_append_string(&text, " while the file leaves out ");
        append_names(&text, &left_out);
    }
    buffer_printf(&text, "; give %s, or one more outcome, such as a velocity under after",
                  left_out.count == 1               ? "that"
                  : left_out.count + open.count > 1 ? "one of them"
                                                    : "it");
    refuse(diagnostics, place, &text);
    ARRAY_FREE(&open);
    ARRAY_FREE(&left_out);
}

void explain_several(const Equations *equations, const Solution *solutions, int count,
                     Diagnostics *diagnostics)
{
    const Problem *problem = equations->inversion->problem;
    Buffer text = {0};
    buffer_printf(&text,
                  "the givens have %s solutions:", count == 2 ? "two" : figure_count(count).text);
    for (int k = 0; k < count; k++) {
        buffer_printf(&text, " (%d)", k + 1);
        const char *separator = " ";
        for (int i = 0; i < problem->variables.count; i++) {
            const Variable *variable = &problem->variables.items[i];
            if (variable->role == ROLE_ASKED) {
                buffer_printf(&text, "%s%s = %s", separator, variable->path,
                              variable_text(variable, solutions[k].answers[i].value).text);
                separator = ", ";
            }
        }
    }
    buffer_printf(&text, "; pick one with the line solution: 1 %s %d, or give a direction",
                  count == 2 ? "or solution:" : "to", count);
    refuse(diagnostics, first_place(problem, ROLE_ASKED), &text);
}

static int most_missed(const Equations *equations, const Estimate *estimate)
{
    int worst = 0;
    for (int i = 0; i < equations->system.residual_count; i++) {
        if (fabs(estimate->residuals[i]) >= 0.999 * fabs(estimate->residuals[worst])) {
            worst = i;
        }
    }
    return worst;
}

static void weigh_given(Equations *equations, const Variable *given, double its, double others)
{
    for (int i = 0; i < equations->system.residual_count; i++) {
        equations->system.weights[i] = equations->rows[i].given == given ? its : others;
    }
}

static int rank_of(const LeastSquares *system, const Estimate *estimate)
{
    Linearization linear;
    least_squares_linearize(system, estimate, &linear);
    int rank = 0;
    for (int j = 0; j < system->parameter_count; j++) {
        rank += linear.gains[j] > 1e-5 || system->parameters[j].kind == PARAMETER_SIGN;
    }
    return rank;
}

/* Meets every other given, and comes as near to this one as they allow. False if they cannot be
 * met either. */
static bool yield_on(Equations *equations, const Variable *given, Estimate *estimate,
                     bool *is_fixed)
{
    LeastSquares *system = &equations->system;
    static const double weights[] = {10, 100, 1000};
    for (int i = 0; i < COUNT_OF(weights); i++) {
        weigh_given(equations, given, 1, weights[i]);
        least_squares_evaluate(system, estimate);
        least_squares_descend(system, estimate, 1e-10, NULL, 0);
    }
    weigh_given(equations, given, 0, 1);
    least_squares_evaluate(system, estimate);
    *is_fixed = rank_of(system, estimate) == system->parameter_count;
    equations_unweight(equations);
    return estimate->cost < 1e-2;
}

static bool needs_passing_through(const Equations *equations, const Estimate *estimate)
{
    for (int j = 0; j < equations->system.parameter_count; j++) {
        if (estimate->x[j] == 0 && equations->system.parameters[j].least == 0) {
            return strstr(equations->unknowns[j]->path, "restitution");
        }
    }
    return false;
}

static void append_nearest(Buffer *text, const Variable *given, Vec2 found, bool is_fixed)
{
    double wanted = given->value.x;
    bool is_angle = given->quantity == QUANTITY_ANGLE;
    if (is_angle) {
        found.x -= 360 * rint((found.x - wanted) / 360);
    }
    bool is_less = is_angle ? fabs(found.x) < fabs(wanted) : found.x < wanted;
    buffer_printf(text, "%s %s",
                  is_fixed         ? "it comes to"
                  : given->is_pair ? "the nearest that it can come is"
                  : is_less        ? "the most that it can be is"
                                   : "the least that it can be is",
                  variable_text(given, found).text);
    double size = vec2_length(given->value);
    if (is_fixed && size > 0 && !is_angle) {
        buffer_printf(text, ", which is %s%% off",
                      figure(100 * vec2_distance(found, given->value) / size, 2).text);
    }
}

void explain_no_solution(Equations *equations, Estimate nearest, Diagnostics *diagnostics)
{
    const Variable *given = equations->rows[most_missed(equations, &nearest)].given;
    bool is_fixed = false;
    bool others_fit = yield_on(equations, given, &nearest, &is_fixed);
    Names others = {0};
    add_given_outcomes(&others, equations, others_fit ? given : NULL);
    Buffer text = {0};
    if (others_fit && least_squares_evaluate(&equations->system, &nearest)) {
        Vec2 found = measurement_tidied(observation_measure(equations->observation, given));
        buffer_printf(&text, "%s%s cannot be %s: ", is_fixed ? "the givens disagree, and " : "",
                      given->path, variable_text(given, given->value).text);
        buffer_append_string(&text, "with ");
        add_name(&others, "the other givens");
        append_names(&text, &others);
        buffer_append_string(&text, " ");
        append_nearest(&text, given, found, is_fixed);
    } else {
        buffer_append_string(&text, "the givens disagree: nothing can make ");
        append_names(&text, &others);
        buffer_printf(&text, "%s as typed",
                      others.count > 2    ? " all"
                      : others.count == 2 ? " both"
                                          : "");
    }
    if (needs_passing_through(equations, &nearest)) {
        buffer_append_string(&text, ", unless the bodies passed through each other");
    }
    buffer_append_string(&text, "; check the numbers, units and directions, or put ? for one");
    refuse(diagnostics, given->place, &text);
    ARRAY_FREE(&others);
}

static void refuse_givens(const Equations *equations, const char *only_if, Diagnostics *diagnostics)
{
    Names givens = {0};
    Buffer text = {0};
    add_given_outcomes(&givens, equations, NULL);
    buffer_append_string(&text, "there is no solution: ");
    append_names(&text, &givens);
    buffer_printf(&text, " could be as typed only if %s; check the numbers, units and directions",
                  only_if);
    refuse(diagnostics, first_place(equations->inversion->problem, ROLE_GIVEN), &text);
    ARRAY_FREE(&givens);
}

void explain_runaway(const Equations *equations, const Estimate *estimate, int parameter,
                     Diagnostics *diagnostics)
{
    bool is_endless =
        fabs(estimate->x[parameter]) > equations->system.parameters[parameter].typical;
    char *only_if = string_printf("%s were %s", equations->unknowns[parameter]->path,
                                  is_endless ? "infinite" : "zero or less");
    refuse_givens(equations, only_if, diagnostics);
    free(only_if);
}

void explain_trivial(const Equations *equations, Diagnostics *diagnostics)
{
    refuse_givens(equations, "the bodies never hit each other", diagnostics);
}

void explain_compromise(const Equations *equations, const Solution *solution,
                        Diagnostics *diagnostics)
{
    const Problem *problem = equations->inversion->problem;
    const Variable *warned = NULL;
    for (int i = 0; i < equations->system.residual_count; i++) {
        const Variable *given = equations->rows[i].given;
        double slack = greater(equations_slack(equations, i), 1e-4);
        if (given != warned && fabs(solution->estimate.residuals[i]) > 1.01 * slack) {
            Vec2 found = measurement_tidied(solution->answers[given - problem->variables.items]);
            diagnostics_warning(
                diagnostics, given->place,
                "%s comes to %s, which agrees with the %s typed only because the "
                "other givens are rounded; give them more figures, or put ? for one",
                given->path, variable_text(given, found).text,
                variable_text(given, given->value).text);
            warned = given;
        }
    }
}
