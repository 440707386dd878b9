#include "problem/solve.h"

#include "base/maths.h"
#include "problem/explain.h"

/* Givens that miss by more than this cost are not worth trying to reconcile. */
#define NEAR_MISS 0.3

/* A step of this gain or less may lead along a whole family of solutions. */
#define FLAT_GAIN 1e-4
#define FAMILY_STEP 0.2

/* A parameter that has moved by this factor and no longer matters is on its way to 0 or infinity.
 */
#define RUNAWAY_FACTOR 1e6

enum {
    MOST_STARTS = 48,         /* that make sense, in one round */
    ROUNDS = 3,               /* each wider than the last, and only if that found nothing */
    WIDER_ROUND_WORK = 20000, /* in pieces and impacts */
    SPARE_WORK = 6000,
    MOST_NEIGHBOURHOODS = 6,
    MOST_ENDS = 2 * ROUNDS * MOST_STARTS
};

typedef struct {
    Equations equations;
    LeastSquares *system;
    const Problem *problem;
    Diagnostics *diagnostics;
    Estimate ends[MOST_ENDS]; /* where descents stopped */
    int end_count;
    ARRAY(Solution) solutions;
    bool has_failed;
} Search;

/* Starts */

/* From -1 to 1. Each parameter strides by its own irrational number, so starts spread evenly. */
static double scatter(int start, int parameter)
{
    double stride = parameter == 0 ? (sqrt(5) - 1) / 2 : maths_cbrt(2 + 9.1 * (parameter - 1));
    double turns = 0.5 + start * stride;
    return 2 * (turns - floor(turns)) - 1;
}

static double start_value(const Parameter *parameter, double place, int round)
{
    static const double spreads[ROUNDS] = {3, 9, 30};
    double sign = place < 0 ? -1 : 1;
    switch (parameter->kind) {
    case PARAMETER_POSITIVE:
        return parameter->typical * maths_exp(spreads[round] * place);
    case PARAMETER_SIGNED:
        return parameter->least == 0
                   ? parameter->typical * (1 + place) * 0.2 * spreads[round]
                   : parameter->typical * sign * maths_exp(spreads[round] * (2 * fabs(place) - 1));
    case PARAMETER_ANGLE:
        return lesser(parameter->most, 180) * place;
    default:
        return sign;
    }
}

static bool start_at(Search *search, int start, int round, Estimate *estimate)
{
    for (int j = 0; j < search->system->parameter_count; j++) {
        const Parameter *parameter = &search->system->parameters[j];
        double value = start == 0 ? search->equations.unknowns[j]->guess
                                  : start_value(parameter, scatter(start, j), round);
        estimate->x[j] = clamp(value, parameter->least, parameter->most);
    }
    return least_squares_evaluate(search->system, estimate);
}

static bool changes_a_residual(Search *search, const Estimate *estimate, int j, double value,
                               double least)
{
    Estimate other = *estimate;
    other.x[j] = value;
    bool is_feasible = least_squares_evaluate(search->system, &other);
    for (int i = 0; is_feasible && i < search->system->residual_count; i++) {
        if (fabs(other.residuals[i] - estimate->residuals[i]) > least) {
            return true;
        }
    }
    return false;
}

static bool matters(Search *search, int j)
{
    const Parameter *parameter = &search->system->parameters[j];
    int tried = 0;
    for (int start = 1; start <= 2 * MOST_STARTS && tried < 3; start++) {
        Estimate estimate = {0};
        if (start_at(search, start, 0, &estimate)) {
            double other = parameter->kind == PARAMETER_SIGN ? -estimate.x[j] : 0.7 * estimate.x[j];
            if (changes_a_residual(search, &estimate, j, other, 1e-9)) {
                return true;
            }
            tried++;
        }
    }
    return false;
}

static void drop_what_no_given_needs(Search *search)
{
    for (int j = search->system->parameter_count - 1; j >= 0; j--) {
        if (search->equations.unknowns[j]->is_optional &&
            (search->system->residual_count == 0 || !matters(search, j))) {
            equations_drop(&search->equations, j);
        }
    }
}

/* Judging where a descent ends */

/* The parameter, or -1. */
static int find_runaway(Search *search, const Estimate *estimate)
{
    for (int j = 0; j < search->system->parameter_count; j++) {
        const Parameter *parameter = &search->system->parameters[j];
        double factor = fabs(estimate->x[j]) / parameter->typical;
        bool is_large = factor > RUNAWAY_FACTOR;
        bool is_small = parameter->kind == PARAMETER_POSITIVE && factor < 1 / RUNAWAY_FACTOR;
        if (parameter->kind != PARAMETER_ANGLE && (is_large || is_small) &&
            !changes_a_residual(search, estimate, j, estimate->x[j] * (is_large ? 0.5 : 2),
                                greater(1e-7, 1e-4 * estimate->cost))) {
            return j;
        }
    }
    return -1;
}

/* A miss satisfies "A carries on as it was", and is no solution. */
static bool is_trivial(Search *search, Estimate estimate)
{
    if (search->system->parameter_count == 0) {
        return false;
    }
    for (int j = 0; j < search->system->parameter_count; j++) {
        const Parameter *parameter = &search->system->parameters[j];
        if (parameter->kind == PARAMETER_ANGLE && fabs(estimate.x[j]) >= parameter->most) {
            return true;
        }
    }
    return !least_squares_evaluate(search->system, &estimate) ||
           !observation_is_eventful(search->equations.observation);
}

static Solution solution_at(Search *search, Estimate estimate)
{
    const Problem *problem = search->problem;
    search->equations.wants_answers = true;
    bool has_run = least_squares_evaluate(search->system, &estimate);
    search->equations.wants_answers = false;
    Solution solution = {estimate,
                         memory_allocate((size_t)problem->variables.count, sizeof(Measurement)), 0};
    for (int i = 0; has_run && i < problem->variables.count; i++) {
        solution.answers[i] =
            observation_measure(search->equations.observation, &problem->variables.items[i]);
        solution.answers[i].value = measurement_tidied(solution.answers[i]);
    }
    for (int j = 0; j < search->system->parameter_count; j++) {
        const Unknown *unknown = search->equations.unknowns[j];
        double margin = 1e-9 * unknown->parameter.typical;
        solution.oddities += estimate.x[j] < unknown->usual_least - margin ||
                             estimate.x[j] > unknown->usual_most + margin;
    }
    return solution;
}

/* Solutions that differ only in what nobody asked are one. */
static bool answers_agree(const Problem *problem, const Solution *a, const Solution *b,
                          double share)
{
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role == ROLE_ASKED &&
            !measurements_agree(variable, a->answers[i], b->answers[i], share)) {
            return false;
        }
    }
    return true;
}

/* With nothing asked, the scene itself is the answer, and carom must not make up a part of it. */
static bool is_left_open(const Search *search, const Estimate *a, const Estimate *b)
{
    bool is_open = false;
    for (int j = 0; j < search->system->parameter_count; j++) {
        is_open |= !search->equations.unknowns[j]->is_optional &&
                   fabs(a->x[j] - b->x[j]) > 1e-4 * fabs(a->x[j]);
    }
    return is_open && search->problem->answer_count == 0;
}

/* The Jacobian's rank shows where a family may lie. A double root has a low rank too, so this
 * steps aside, solves again, and sees whether it comes back. */
static bool refuse_family(Search *search, const Solution *solution)
{
    LeastSquares *system = search->system;
    Estimate centre = solution->estimate;
    least_squares_descend(system, &centre, 1e-12, NULL, 0);
    Solution here = solution_at(search, centre);
    Linearization linear;
    least_squares_linearize(system, &centre, &linear);
    for (int k = 0; k < 2 * system->parameter_count && !search->has_failed; k++) {
        Estimate aside = centre;
        if (linear.gains[k / 2] > FLAT_GAIN ||
            !least_squares_move(system, &aside, linear.directions[k / 2],
                                k % 2 ? -FAMILY_STEP : FAMILY_STEP)) {
            continue;
        }
        least_squares_descend(system, &aside, 1e-12, NULL, 0);
        if (aside.cost > centre.cost * (1 + 1e-7) + EXACT_COST / 10 ||
            least_squares_distance(system, &centre, &aside) < FAMILY_STEP / 4) {
            continue;
        }
        Solution there = solution_at(search, aside);
        if (is_left_open(search, &centre, &aside) ||
            !answers_agree(search->problem, &here, &there, 1e-6)) {
            explain_too_few(&search->equations, &here, &there, search->diagnostics);
            search->has_failed = true;
        }
        free(there.answers);
    }
    free(here.answers);
    return search->has_failed;
}

static void consider(Search *search, Estimate estimate)
{
    if (is_trivial(search, estimate) || find_runaway(search, &estimate) >= 0) {
        return;
    }
    Solution solution = solution_at(search, estimate);
    for (int k = 0; k < search->solutions.count; k++) {
        Solution *known = &search->solutions.items[k];
        if (least_squares_distance(search->system, &known->estimate, &estimate) < 1e-5 ||
            answers_agree(search->problem, known, &solution,
                          estimate.cost < EXACT_COST ? 1e-4 : 1e-2)) {
            bool is_better = solution.oddities < known->oddities;
            free(is_better ? known->answers : solution.answers);
            *known = is_better ? solution : *known;
            return;
        }
    }
    ARRAY_PUSH(&search->solutions, solution);
    refuse_family(search, &solution);
}

static void descend_from(Search *search, Estimate estimate)
{
    const LeastSquares *system = search->system;
    if (search->end_count == MOST_ENDS ||
        !least_squares_descend(system, &estimate, 1e-3, search->ends, search->end_count)) {
        return;
    }
    /* One that stalls this near may be creeping along a curved valley towards a root. */
    if (estimate.cost > EXACT_COST && estimate.cost < NEAR_MISS / 10 &&
        !least_squares_descend(system, &estimate, 1e-6, search->ends, search->end_count)) {
        return;
    }
    search->ends[search->end_count++] = estimate;
    if (estimate.cost < EXACT_COST) {
        consider(search, estimate);
    }
}

/* Where runs are cheap, several unknowns get more starts than they are likely to need. */
static bool wants_more_starts(const Search *search, int round, int made, int64_t work)
{
    int count = search->system->parameter_count;
    int least = count == 0 ? 1 : count < 6 ? 6 + 4 * count : 30;
    if (made >= MOST_STARTS || (round > 0 && work > WIDER_ROUND_WORK)) {
        return false;
    }
    return made < least || (count > 1 && work < SPARE_WORK);
}

static void search_round(Search *search, int round)
{
    int first = round * 4 * MOST_STARTS;
    int attempts = search->system->parameter_count == 0 ? 1 : 4 * MOST_STARTS;
    int64_t work_before = search->equations.work;
    int made = 0;
    for (int start = first;
         start < first + attempts && !search->has_failed &&
         wants_more_starts(search, round, made, search->equations.work - work_before);
         start++) {
        Estimate estimate = {0};
        if (start_at(search, start, round, &estimate)) {
            made++;
            descend_from(search, estimate);
        }
    }
}

/* Solutions come in pairs, such as the same speed forwards and backwards, and the second may lie in
 * a valley too narrow for the scattered starts. So the search starts again around each one. */
static void search_around_solutions(Search *search)
{
    static const double distances[] = {0.12, -0.12, 0.5, -0.5, 2, -2};
    const LeastSquares *system = search->system;
    for (int k = 0; k < search->solutions.count && k < MOST_NEIGHBOURHOODS; k++) {
        Estimate centre = search->solutions.items[k].estimate;
        Linearization linear;
        least_squares_linearize(system, &centre, &linear);
        for (int j = 0; j < system->parameter_count && j < MOST_NEIGHBOURHOODS; j++) {
            for (int i = 0; i < COUNT_OF(distances) && linear.gains[j] > 1e-6; i++) {
                Estimate start = centre;
                if (!search->has_failed &&
                    least_squares_move(system, &start, linear.directions[j], distances[i])) {
                    descend_from(search, start);
                }
            }
        }
    }
}

/* With no exact solution, the givens may be more than enough, and rounded. */
static void reconcile_ends(Search *search, int first)
{
    for (int k = first; k < search->end_count && !search->has_failed; k++) {
        Estimate *end = &search->ends[k];
        if (end->cost < EXACT_COST || end->cost > NEAR_MISS ||
            !least_squares_descend(search->system, end, 1e-9, search->ends, k)) {
            continue;
        }
        Estimate compromise = *end;
        if (end->cost < EXACT_COST || equations_reconcile(&search->equations, &compromise)) {
            consider(search, compromise);
        }
    }
}

/* The verdict */

/* No values made sense. What was wrong with the first guess is most likely wrong with all. */
static void pass_on_trouble(Search *search)
{
    Estimate estimate = {0};
    start_at(search, 0, 0, &estimate);
    const Diagnostics *trouble = &search->equations.trouble;
    diagnostics_pass_on_errors(search->diagnostics, trouble);
    if (trouble->error_count == 0) {
        diagnostics_error(search->diagnostics, NOWHERE,
                          "the problem could not be solved; check the sizes of its numbers");
    }
}

static void explain_failure(Search *search)
{
    if (search->end_count == 0) {
        pass_on_trouble(search);
        return;
    }
    Estimate nearest = search->ends[0];
    for (int k = 1; k < search->end_count; k++) {
        nearest = search->ends[k].cost < 0.999 * nearest.cost ? search->ends[k] : nearest;
    }
    least_squares_descend(search->system, &nearest, 1e-12, NULL, 0);
    int runaway = find_runaway(search, &nearest);
    if (runaway >= 0) {
        explain_runaway(&search->equations, &nearest, runaway, search->diagnostics);
    } else if (search->system->residual_count == 0 ||
               (nearest.cost < 1e-3 && is_trivial(search, nearest))) {
        explain_trivial(&search->equations, search->diagnostics);
    } else {
        explain_no_solution(&search->equations, nearest, search->diagnostics);
    }
}

static bool comes_before(const Problem *problem, const Solution *a, const Solution *b)
{
    if (a->oddities != b->oddities) {
        return a->oddities < b->oddities;
    }
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        Vec2 first = a->answers[i].value;
        Vec2 second = b->answers[i].value;
        if (variable->role == ROLE_ASKED &&
            !measurements_agree(variable, a->answers[i], b->answers[i], 1e-6)) {
            bool has_same_x = fabs(first.x - second.x) < 1e-6 * fabs(first.y - second.y);
            return has_same_x ? first.y < second.y : first.x < second.x;
        }
    }
    return false;
}

/* Returns how many are as usual as the first. */
static int sort_solutions(Search *search)
{
    Solution *solutions = search->solutions.items;
    for (int k = 1; k < search->solutions.count; k++) {
        for (int i = k; i > 0 && comes_before(search->problem, &solutions[i], &solutions[i - 1]);
             i--) {
            Solution moved = solutions[i];
            solutions[i] = solutions[i - 1];
            solutions[i - 1] = moved;
        }
    }
    int count = 0;
    while (count < search->solutions.count && solutions[count].oddities == solutions[0].oddities) {
        count++;
    }
    return count;
}

/* A speed with no direction is taken along +x. The mirror image of a solution is nothing new. */
static void warn_of_reversed(Search *search, const Solution *chosen, const Solution *other)
{
    const Problem *problem = search->problem;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        double speed = chosen->answers[i].value.x;
        double reversed = other->answers[i].value.x;
        if (variable->role == ROLE_ASKED && variable->quantity == QUANTITY_SPEED && reversed < 0 &&
            speed >= 0 && fabs(speed + reversed) > 1e-4 * speed) {
            diagnostics_warning(search->diagnostics, variable->place,
                                "%s is taken to the right, and %s would fit too; add angle: east "
                                "or angle: west to choose",
                                variable->path, variable_text(variable, vec2(reversed, 0)).text);
        }
    }
}

/* A root of 0.9999999999999998 is the 1 that the book meant, and the difference can show: as a
 * sideways drift, or a loss of energy that is not quite 0. */
static void round_off(Search *search, Estimate *estimate)
{
    for (int j = 0; j < search->system->parameter_count; j++) {
        Estimate rounded = *estimate;
        double x = estimate->x[j];
        int shift = 8 - maths_decade(x);
        double power = maths_power_of_ten(abs(shift));
        const Parameter *parameter = &search->system->parameters[j];
        bool is_nothing =
            parameter->kind != PARAMETER_POSITIVE && fabs(x) < 1e-7 * parameter->typical;
        rounded.x[j] = is_nothing  ? 0
                       : shift > 0 ? rint(x * power) / power
                                   : rint(x / power) * power;
        if (rounded.x[j] != x && (is_nothing || fabs(rounded.x[j] - x) < 1e-12 * fabs(x)) &&
            least_squares_evaluate(search->system, &rounded) &&
            rounded.cost < estimate->cost + (is_nothing ? 1e-14 : 1e-13)) {
            *estimate = rounded;
        }
    }
    least_squares_evaluate(search->system, estimate);
}

static int choose(Search *search)
{
    const Inversion *inversion = search->equations.inversion;
    int count = sort_solutions(search);
    if (inversion->choice > count) {
        diagnostics_error(search->diagnostics, inversion->choice_place,
                          "this problem has only %d solution%s; %s", count, count > 1 ? "s" : "",
                          count > 1 ? "pick one of them" : "remove this line");
        return 0;
    }
    if (count > 1 && inversion->choice == 0) {
        explain_several(&search->equations, search->solutions.items, count, search->diagnostics);
        return 0;
    }
    Solution *chosen = &search->solutions.items[inversion->choice > 0 ? inversion->choice - 1 : 0];
    if (count < search->solutions.count) {
        warn_of_reversed(search, chosen, &search->solutions.items[count]);
    }
    explain_compromise(&search->equations, chosen, search->diagnostics);
    round_off(search, &chosen->estimate);
    return count;
}

static int run_search(Search *search)
{
    drop_what_no_given_needs(search);
    int rounds = search->system->parameter_count > 0 ? ROUNDS : 1;
    for (int round = 0; round < rounds && search->solutions.count == 0; round++) {
        int first = search->end_count;
        search_round(search, round);
        search_around_solutions(search);
        if (search->solutions.count == 0) {
            reconcile_ends(search, first);
        }
    }
    if (search->solutions.count == 0) {
        explain_failure(search);
        return 0;
    }
    return search->has_failed ? 0 : choose(search);
}

int inversion_solve(Inversion *inversion, Diagnostics *diagnostics)
{
    Search *search = memory_allocate(1, sizeof *search);
    search->system = &search->equations.system;
    search->problem = inversion->problem;
    search->diagnostics = diagnostics;
    int count = 0;
    if (equations_init(&search->equations, inversion)) {
        count = run_search(search);
    } else {
        diagnostics_error(diagnostics, NOWHERE,
                          "the limits are %d unknown numbers and %d given outcomes; split the "
                          "problem, or give more of it",
                          MOST_PARAMETERS, MOST_RESIDUALS);
    }
    for (int k = 0; k < search->solutions.count; k++) {
        free(search->solutions.items[k].answers);
    }
    ARRAY_FREE(&search->solutions);
    equations_free(&search->equations);
    free(search);
    return count;
}
