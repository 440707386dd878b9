#include "report/solution/solution.h"

#include <string.h>

#include "base/figure.h"
#include "base/maths.h"
#include "report/solution/setup.h"

enum {
    MOST_UNASKED_BALLS = 4,
    MOST_UNASKED_GROUPS = 3,
    MOST_CHECKS = 6
};

static void add_total_momentum(Setup *setup, const Participants *bodies, const Variable *variable)
{
    const Formula *parts[] = {setup_total_momentum(setup, bodies, 0),
                              setup_total_momentum(setup, bodies, 1)};
    Vec2 simulated =
        vec2(formula_value(parts[0], VALUES_SIMULATED), formula_value(parts[1], VALUES_SIMULATED));
    SymbolName name = {"P", "", (int)variable->when - WHEN_BEFORE};
    VectorSymbols total =
        setup_vector(setup, name, "kg·m/s",
                     setup->is_planar ? simulated : vec2_scale(setup->solution->axis, simulated.x));
    setup_bind_vector(setup, &total, variable);
    setup_link_vector(setup, &total, -1, false);
    for (int axis = 0; axis < 2; axis++) {
        LAW(setup, LAW_TOTAL_MOMENTUM, -1, "$1 = $2", total.parts[axis], parts[axis]);
    }
}

static void add_totals(Setup *setup, const Participants moments[WHEN_END + 1])
{
    const Formula *energies[WHEN_END + 1] = {0};
    setup->phase = PHASE_TOTALS;
    for (When when = WHEN_BEFORE; when <= WHEN_END; when++) {
        const Participants *bodies = &moments[when];
        bool is_repeat = when == WHEN_END && memcmp(bodies->items, moments[WHEN_AFTER].items,
                                                    sizeof bodies->items) == 0;
        Symbol *energy =
            is_repeat
                ? energies[WHEN_AFTER]->symbol
                : setup_define(setup, when == WHEN_BEFORE ? LAW_ENERGY_BEFORE : LAW_ENERGY_AFTER,
                               -1, (SymbolName){"K", "", (int)when - WHEN_BEFORE}, "J",
                               setup_total_energy(setup, bodies));
        energies[when] = SYMBOL(setup, energy);
        setup_bind(setup, energy,
                   setup_variable(setup, (Meaning){OWNER_TOTAL, -1, when, QUANTITY_ENERGY}));
        const Variable *momentum =
            setup_variable(setup, (Meaning){OWNER_TOTAL, -1, when, QUANTITY_MOMENTUM});
        if (momentum) {
            add_total_momentum(setup, bodies, momentum);
        }
    }
    const Variable *lost =
        setup_variable(setup, (Meaning){OWNER_TOTAL, -1, WHEN_NONE, QUANTITY_ENERGY_LOST});
    if (!lost) {
        return;
    }
    Symbol *loss = setup_symbol(
        setup, (SymbolName){lost->is_share ? "f" : "E", lost->is_share ? "" : "loss", 0},
        lost->is_share ? "" : "J", lost->value.x);
    setup_bind(setup, loss, lost);
    for (When when = WHEN_END; when >= WHEN_AFTER; when--) {
        if (LAW(setup, lost->is_share ? LAW_SHARE_LOST : LAW_LOSS, -1,
                lost->is_share ? "$1 = ($2 - $3)/$2" : "$1 = $2 - $3", SYMBOL(setup, loss),
                energies[WHEN_BEFORE], energies[when])) {
            break;
        }
    }
}

/* A given that names an unknown, as "2 × A.mass" or "90 kg − A.mass" does. */
static void add_relation(Setup *setup, Symbol *given, Symbol *unknown)
{
    const char *typed = given->variable->typed;
    const char *path = strstr(typed, unknown->variable->path);
    if (!path || unknown->variable->role == ROLE_GIVEN) {
        return;
    }
    bool scales = strstr(typed, "×") || strpbrk(typed, "*/");
    bool subtracts = strstr(typed, "−") || strstr(typed, "- "), adds = strchr(typed, '+') != NULL;
    if (scales ? subtracts || adds : subtracts && adds) {
        return;
    }
    double own = given->simulated, other = unknown->simulated;
    bool is_taken = subtracts && path > typed, is_multiple = !subtracts && !adds;
    double number = is_multiple ? own / other : is_taken ? own + other : own - other;
    LAW(setup, LAW_RELATION, -1,
        is_multiple ? "$1 = $2*$3"
        : is_taken  ? "$1 = $2 - $3"
                    : "$1 = $3 + $2",
        SYMBOL(setup, given), formula_number(setup->arena, number), SYMBOL(setup, unknown));
}

static void add_relations(Setup *setup)
{
    const Algebra *algebra = &setup->solution->algebra;
    setup->phase = PHASE_IMPACT;
    setup->group = 0;
    for (int i = 0; i < algebra->symbols.count; i++) {
        Symbol *given = algebra->symbols.items[i];
        bool is_open = given->state == SYMBOL_UNKNOWN && given->variable &&
                       given->variable->role == ROLE_GIVEN;
        for (int j = 0; j < algebra->symbols.count && is_open; j++) {
            if (algebra->symbols.items[j]->variable) {
                add_relation(setup, given, algebra->symbols.items[j]);
            }
        }
    }
}

static void ask(Solution *solution, Symbol *symbol)
{
    if (symbol && symbol->state == SYMBOL_UNKNOWN) {
        ARRAY_PUSH(&solution->goals, (Goal){.x = symbol});
    }
}

static void ask_for_outcome(Setup *setup, const Participants *bodies)
{
    Solution *solution = setup->solution;
    for (int i = 0; i < bodies->count; i++) {
        const Participant *body = bodies->items[i];
        if (!body->has_pivot) {
            ask(solution, body->velocity.size);
            ask(solution, vec2_is_zero(body->velocity.simulated) ? NULL : body->velocity.angle);
        }
        ask(solution, body->spin);
    }
    for (int i = 0; i < solution->algebra.symbols.count; i++) {
        Symbol *symbol = solution->algebra.symbols.items[i];
        if (symbol->meaning.quantity == QUANTITY_FORCE ||
            symbol->meaning.quantity == QUANTITY_TIME) {
            ask(solution, symbol);
        }
    }
}

/* In the terms of the variable, which may want a size, a direction or a pair of a signed number. */
static Vec2 value_of(const Solution *solution, const Goal *goal)
{
    const Variable *variable = goal->variable;
    double value = goal->x->value;
    if (goal->y || !variable) {
        return vec2(value, goal->y ? goal->y->value : 0);
    }
    bool is_angle = strcmp(goal->x->unit, "°") == 0;
    if (variable->quantity == QUANTITY_ANGLE && !is_angle) {
        return vec2(maths_angle_degrees(vec2_add_scaled(vec2(0, 0), solution->axis, value)), 0);
    }
    if (variable->is_pair) {
        return vec2_scale(solution->axis, value);
    }
    /* The sign must be the run's; whether it is printed is the variable's own convention. */
    bool is_signed = is_angle || value * goal->x->simulated < 0;
    return vec2(is_signed ? value : copysign(value, variable->value.x), 0);
}

/* Givens that agree only to their typed digits leave the two roads that far apart. */
static bool agrees(const Goal *goal)
{
    const Variable *variable = goal->variable;
    Vec2 wanted = variable ? variable->value : vec2(goal->x->simulated, 0);
    Vec2 error = vec2_sub(goal->value, wanted);
    if (strcmp(goal->x->unit, "°") == 0 || (variable && variable->quantity == QUANTITY_ANGLE)) {
        return fabs(remainder(error.x, 360)) <= 1e-6;
    }
    if (vec2_is_zero(goal->value) && goal->x->simulated == 0 &&
        (!goal->y || goal->y->simulated == 0)) {
        return true;
    }
    if (vec2_length(error) <= 1e-6 * vec2_length(wanted) || !variable) {
        return vec2_length(error) <= 1e-6 * vec2_length(wanted);
    }
    Variable own = *variable;
    own.value = goal->value;
    return strcmp(answer_text(&own).text, answer_text(variable).text) == 0;
}

static void judge(const Solution *solution, Goal *goal)
{
    if (goal->x && goal->x->state != SYMBOL_UNKNOWN && goal->x->state != SYMBOL_MEASURED &&
        (!goal->y || goal->y->state != SYMBOL_UNKNOWN)) {
        goal->value = value_of(solution, goal);
        goal->is_solved = agrees(goal);
    }
}

static void show_solved(Solution *solution)
{
    for (int i = 0; i < 2 * solution->goals.count; i++) {
        const Goal *goal = &solution->goals.items[i / 2];
        Symbol *symbol = i % 2 ? goal->y : goal->x;
        if (goal->is_solved && symbol) {
            symbol->is_asked = true;
            algebra_show(&solution->algebra, symbol);
        }
    }
    algebra_order(&solution->algebra);
}

static void show_checks(Solution *solution)
{
    Algebra *algebra = &solution->algebra;
    for (int i = 0, shown = 0; i < algebra->equations.count && shown < MOST_CHECKS; i++) {
        const Equation *equation = &algebra->equations.items[i];
        if (equation->reason.law < LAW_FIRST_DEFINITION &&
            formula_size(equation->left) + formula_size(equation->right) > 0) {
            algebra_show_check(algebra, i);
            shown++;
        }
    }
}

static int groups_to_follow(const Problem *problem, const Verification *run)
{
    int count = run->first_groups.count;
    if (run->model->balls.count > MOST_SOLVED_BALLS || run->model->method != METHOD_EXACT) {
        return 0;
    }
    if (problem->answer_count > 0) {
        return (int)lesser(count, MOST_SOLVED_GROUPS);
    }
    if (model_moving_balls(run->model) > MOST_UNASKED_BALLS) {
        return 0;
    }
    return count <= MOST_UNASKED_GROUPS ? count : 1;
}

static Solution work_through(const Problem *problem, const Verification *run, int group_count)
{
    Solution solution = {.group_count = group_count};
    Setup setup = {&solution,  &solution.algebra.arena,          problem, run,
                   run->model, .scale = motion_scale_of_run(run)};
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        setup.runs_backwards |= variable->role != ROLE_GIVEN && !variable->is_outcome;
        if (variable->role == ROLE_ASKED) {
            ARRAY_PUSH(&solution.goals, (Goal){.variable = variable});
        }
    }
    if (solution.group_count > 0) {
        Participants moments[WHEN_END + 1];
        setup_story(&setup, moments);
        add_totals(&setup, moments);
        add_relations(&setup);
        if (problem->answer_count == 0) {
            ask_for_outcome(&setup, &moments[WHEN_END]);
        }
        algebra_solve(&solution.algebra);
    }
    for (int i = 0; i < solution.goals.count; i++) {
        judge(&solution, &solution.goals.items[i]);
    }
    return solution;
}

/* A goal that a law at least names can be checked by substitution. */
static int merit(const Solution *solution)
{
    int sum = 0;
    for (int i = 0; i < solution->goals.count; i++) {
        const Goal *goal = &solution->goals.items[i];
        sum += goal->is_solved ? 2 : goal->x ? 1 : 0;
    }
    return sum;
}

static bool is_whole(const Solution *solution)
{
    return merit(solution) == 2 * solution->goals.count;
}

Solution solution_work(const Problem *problem, const Verification *run)
{
    /* Later collisions are left out while they add nothing: they may need a second dimension. */
    int most = groups_to_follow(problem, run);
    int count = problem->answer_count > 0 && most > 1 ? 1 : most;
    Solution best = work_through(problem, run, count);
    while (++count <= most && !is_whole(&best)) {
        Solution longer = work_through(problem, run, count);
        bool is_better = merit(&longer) > merit(&best);
        solution_free(is_better ? &best : &longer);
        best = is_better ? longer : best;
    }
    if (!is_whole(&best) && problem->answer_count == 0) {
        best.goals.count = 0;
    }
    show_solved(&best);
    best.first_check = best.algebra.shown.count;
    if (!is_whole(&best)) {
        show_checks(&best);
    }
    return best;
}

void solution_free(Solution *solution)
{
    algebra_free(&solution->algebra);
    ARRAY_FREE(&solution->goals);
}
