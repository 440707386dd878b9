#include "report/solution/algebra.h"

#include "base/maths.h"

enum {
    /* Bounds the search for equations to solve together, which grows as the fourth power of theirs.
     */
    MOST_ATTEMPTS = 20000,
    MOST_COMBINATIONS = 3,
    MOST_PLAIN_DECADES = 5
};

/* Equations on their way to being solved together. */
typedef struct {
    Algebra *algebra;
    Derivation derivation;
    Unknowns unknowns;
    const Formula *names[MOST_UNKNOWNS];
    Polynomial rows[MOST_UNKNOWNS]; /* each is equal to 0 */
    int tags[MOST_UNKNOWNS], row_count, last_tag;
} Simultaneous;

static const Monomial MINUS = {.coefficient = -1};

static void begin_step(Algebra *algebra, Reason reason)
{
    ARRAY_PUSH(&algebra->steps,
               (WorkingStep){.reason = reason, .first_line = algebra->lines.count});
}

static WorkingLine *add_line(Algebra *algebra, const Formula *left, const Formula *right)
{
    ARRAY_PUSH(&algebra->lines, (WorkingLine){.left = left, .right = right});
    algebra->steps.items[algebra->steps.count - 1].line_count++;
    return &algebra->lines.items[algebra->lines.count - 1];
}

static const Formula *with_numbers(Algebra *algebra, const Formula *formula)
{
    return formula_with_numbers(&algebra->arena, formula, VALUES_KNOWN);
}

static WorkingLine *state_law(Algebra *algebra, const Equation *equation)
{
    begin_step(algebra, equation->reason);
    if (equation->full_left) {
        add_line(algebra, equation->full_left, equation->full_right);
    }
    return add_line(algebra, equation->left, equation->right);
}

static bool find(Algebra *algebra, WorkingLine *line, Symbol *symbol, double value)
{
    symbol->state = SYMBOL_FOUND;
    symbol->value = value + 0.0;
    symbol->derivation = algebra->derivations.count;
    line->result = symbol;
    return isfinite(value);
}

/* Multiplies through by a denominator that is not known. */
static void expand_sides(Simultaneous *work, const Equation *equation, Polynomial sides[2])
{
    const Formula *left = equation->left, *right = equation->right;
    Unknowns below = {0};
    if (right && right->kind == FORMULA_QUOTIENT && unknowns_include(&below, right->b) &&
        below.count > 0) {
        left = FORMULA(&work->algebra->arena, "$1*$2", left, right->b);
        right = right->a;
    }
    sides[0] = polynomial_of(left, &work->unknowns);
    sides[1] = polynomial_of(right, &work->unknowns);
}

static const Formula *written(Simultaneous *work, const Polynomial *polynomial)
{
    return polynomial_formula(&work->algebra->arena, polynomial, work->names);
}

static const Formula *number_or_nothing(Algebra *algebra, double value)
{
    return value == 0 ? NULL : formula_number(&algebra->arena, value);
}

/* a xⁿ + b = c xⁿ + d, for a power of 1 or 2. */
static bool isolate(Simultaneous *work, const Polynomial sides[2], int unknown, int power)
{
    Algebra *algebra = work->algebra;
    Arena *arena = &algebra->arena;
    double own[2], rest[2];
    for (int i = 0; i < 2; i++) {
        own[i] = polynomial_coefficient(&sides[i], unknown, power);
        rest[i] = polynomial_coefficient(&sides[i], unknown, 0);
    }
    int near = own[1] == 0 || (own[0] != 0 && own[0] > own[1]) ? 0 : 1, far = 1 - near;
    const Formula *result = FORMULA(arena, "$1 - $2", number_or_nothing(algebra, rest[far]),
                                    number_or_nothing(algebra, rest[near]));
    if (rest[far] == 0) {
        result = formula_number(arena, -rest[near]);
    }
    if (own[near] != 1 || own[far] != 0) {
        result = FORMULA(arena, "$1/($2 - $3)", result, formula_number(arena, own[near]),
                         number_or_nothing(algebra, own[far]));
    }
    Symbol *symbol = work->unknowns.items[unknown];
    if (power == 2) {
        result = FORMULA(arena, symbol->simulated < 0 ? "-sqrt($1)" : "sqrt($1)", result);
    }
    return find(algebra, add_line(algebra, work->names[unknown], result), symbol,
                formula_value(result, VALUES_KNOWN));
}

static bool solve_quadratic(Simultaneous *work, const Polynomial *row, int unknown)
{
    Algebra *algebra = work->algebra;
    Arena *arena = &algebra->arena;
    Monomial scale = {.coefficient = 1 / polynomial_coefficient(row, unknown, 2)};
    Polynomial monic = polynomial_add(&(Polynomial){0}, scale, row);
    double b = polynomial_coefficient(&monic, unknown, 1);
    double c = polynomial_coefficient(&monic, unknown, 0);
    double large = -(b + copysign(sqrt(cancelled_sum(b * b, -4 * c)), b)) / 2, small = c / large;
    Symbol *symbol = work->unknowns.items[unknown];
    bool is_large = fabs(large - symbol->simulated) <= fabs(small - symbol->simulated);
    double root = is_large ? large : small, other = is_large ? small : large;

    add_line(algebra, written(work, &monic), NULL);
    const Formula *result = FORMULA(
        arena, root >= other ? "($1 + sqrt($2^2 - 4*$3))/2" : "($1 - sqrt($2^2 - 4*$3))/2",
        formula_number(arena, -b), formula_number(arena, fabs(b)), formula_number(arena, c));
    WorkingStep *step = &algebra->steps.items[algebra->steps.count - 1];
    step->two_rooted = root != other ? symbol : NULL;
    step->other_root = other + 0.0;
    return find(algebra, add_line(algebra, work->names[unknown], result), symbol, root);
}

/* The sides hold no other unknown. */
static bool solve_for(Simultaneous *work, const Polynomial sides[2], int unknown, int most_degree)
{
    Polynomial row = polynomial_add(&sides[0], MINUS, &sides[1]);
    int degree = row.count > 0 ? monomial_degree(row.terms[0]) : 0;
    if (row.failed || degree == 0 || degree > most_degree) {
        return false;
    }
    return polynomial_mentions(&row, unknown) == 1 ? isolate(work, sides, unknown, degree)
                                                   : solve_quadratic(work, &row, unknown);
}

static bool solve_alone(Simultaneous *work, int most_degree)
{
    Algebra *algebra = work->algebra;
    const Equation *equation = &algebra->equations.items[work->derivation.equations[0]];
    Symbol *symbol = work->unknowns.items[0];
    WorkingLine *law = state_law(algebra, equation);
    Unknowns right = {0};
    unknowns_include(&right, equation->right);
    if (equation->left && equation->left->symbol == symbol && right.count == 0) {
        Polynomial value = polynomial_of(equation->right, &right);
        law->numbers = with_numbers(algebra, equation->right);
        return find(algebra, law, symbol, polynomial_coefficient(&value, 0, 0)) && !value.failed;
    }
    if (most_degree == 0) {
        return false;
    }
    Polynomial sides[2];
    expand_sides(work, equation, sides);
    add_line(algebra, with_numbers(algebra, equation->left),
             with_numbers(algebra, equation->right));
    add_line(algebra, written(work, &sides[0]), written(work, &sides[1]));
    return solve_for(work, sides, 0, most_degree);
}

/* The unknowns on the left and the number on the right, with as few minus signs as may be. */
static void collect(const Polynomial *row, Polynomial sides[2])
{
    int positives = 0;
    for (int i = 0; i < row->count; i++) {
        bool is_positive = row->terms[i].coefficient > 0;
        positives += monomial_degree(row->terms[i]) > 0 ? is_positive ? 2 : -2
                     : is_positive                      ? -1
                                                        : 1;
    }
    bool is_curved = row->count > 0 && monomial_degree(row->terms[0]) > 1;
    Monomial sign = {.coefficient =
                         (is_curved ? row->terms[0].coefficient < 0 : positives < 0) ? -1 : 1};
    sides[0] = polynomial_add(&(Polynomial){0}, sign, row);
    double constant = polynomial_coefficient(&sides[0], 0, 0);
    sides[0].count -= constant != 0;
    sides[1] = (Polynomial){.terms[0].coefficient = -constant, .count = constant != 0};
}

static WorkingLine *set_row(Simultaneous *work, int index, Polynomial row)
{
    Polynomial sides[2];
    collect(&row, sides);
    work->rows[index] = polynomial_add(&sides[0], MINUS, &sides[1]);
    WorkingLine *line = add_line(work->algebra, written(work, &sides[0]), written(work, &sides[1]));
    line->tag = work->tags[index] = ++work->last_tag;
    return line;
}

static void add_remark(WorkingLine *line, Remark remark, int tag, int other_tag)
{
    line->remark = remark;
    line->cites[0] = tag;
    line->cites[1] = other_tag;
}

/* The simplest row that gives one unknown in terms of the others. */
static bool choose_pivot(const Simultaneous *work, int *row, int *unknown)
{
    int least = 0;
    for (int i = 0; i < work->row_count; i++) {
        const Polynomial *candidate = &work->rows[i];
        for (int u = work->unknowns.count - 1; u >= 0; u--) {
            double coefficient = polynomial_coefficient(candidate, u, 1);
            if (coefficient == 0 || polynomial_mentions(candidate, u) > 1) {
                continue;
            }
            int cost = 100 * monomial_degree(candidate->terms[0]) + 2 * candidate->count +
                       (fabs(coefficient) != 1 ? 3 : 0);
            if (least == 0 || cost < least) {
                least = cost;
                *row = i;
                *unknown = u;
            }
        }
    }
    return least > 0;
}

/* Takes a multiple of one row from another, so that the other's highest term goes. */
static bool combine_rows(Simultaneous *work)
{
    for (int pair = 0; pair < work->row_count * work->row_count; pair++) {
        int i = pair / work->row_count, j = pair % work->row_count;
        if (i == j || work->rows[i].count == 0 || work->rows[j].count == 0) {
            continue;
        }
        Monomial factor = work->rows[j].terms[0], divisor = work->rows[i].terms[0];
        bool divides = true;
        factor.coefficient /= -divisor.coefficient;
        for (int u = 0; u < MOST_UNKNOWNS; u++) {
            factor.powers[u] -= divisor.powers[u];
            divides &= factor.powers[u] >= 0;
        }
        if (divides) {
            int tag = work->tags[j];
            WorkingLine *line =
                set_row(work, j, polynomial_add(&work->rows[j], factor, &work->rows[i]));
            add_remark(line, REMARK_COMBINED, work->tags[i], tag);
            return true;
        }
    }
    return false;
}

static void substitute(Simultaneous *work, int unknown, const Polynomial *value)
{
    Algebra *algebra = work->algebra;
    const Formula *name = work->names[unknown], *replacement = written(work, value);
    for (int i = 0; i < work->row_count; i++) {
        if (polynomial_mentions(&work->rows[i], unknown) > 0) {
            Polynomial sides[2];
            collect(&work->rows[i], sides);
            work->names[unknown] = replacement;
            WorkingLine *line =
                add_line(algebra, written(work, &sides[0]), written(work, &sides[1]));
            work->names[unknown] = name;
            add_remark(line, REMARK_INTO, work->tags[i], 0);
            line = set_row(work, i, polynomial_substitute(&work->rows[i], unknown, value));
            line->tag = work->row_count > 1 ? line->tag : 0;
        }
    }
}

static bool solve_last_row(Simultaneous *work)
{
    int left = 0, unknown = 0;
    for (int u = 0; u < work->unknowns.count; u++) {
        if (polynomial_mentions(&work->rows[0], u) > 0) {
            left++;
            unknown = u;
        }
    }
    Polynomial sides[2];
    collect(&work->rows[0], sides);
    return left == 1 && solve_for(work, sides, unknown, 2);
}

static bool eliminate(Simultaneous *work)
{
    if (work->row_count == 1) {
        return solve_last_row(work);
    }
    int row = 0, unknown = 0;
    for (int combined = 0; !choose_pivot(work, &row, &unknown); combined++) {
        if (combined == MOST_COMBINATIONS || !combine_rows(work)) {
            return false;
        }
    }
    Algebra *algebra = work->algebra;
    Polynomial value = polynomial_of(work->names[unknown], &work->unknowns);
    Monomial factor = {.coefficient = -1 / polynomial_coefficient(&work->rows[row], unknown, 1)};
    value = polynomial_add(&value, factor, &work->rows[row]);
    add_remark(add_line(algebra, work->names[unknown], written(work, &value)), REMARK_FROM,
               work->tags[row], 0);
    work->row_count--;
    work->rows[row] = work->rows[work->row_count];
    work->tags[row] = work->tags[work->row_count];
    substitute(work, unknown, &value);
    if (value.failed || !eliminate(work)) {
        return false;
    }
    const Formula *numbers[MOST_UNKNOWNS];
    for (int u = 0; u < work->unknowns.count; u++) {
        numbers[u] = with_numbers(algebra, work->names[u]);
        if (numbers[u]->symbol && polynomial_mentions(&value, u) > 0) {
            return false;
        }
    }
    const Formula *result = polynomial_formula(&algebra->arena, &value, numbers);
    return find(algebra, add_line(algebra, work->names[unknown], result),
                work->unknowns.items[unknown], formula_value(result, VALUES_KNOWN));
}

/* The masses of nuclei are divided out. */
static void add_row(Simultaneous *work, Polynomial row)
{
    int decade = row.count > 0 ? maths_decade(row.terms[0].coefficient) : 0;
    decade = abs(decade) > MOST_PLAIN_DECADES ? decade : 0;
    Monomial scale = {.coefficient = maths_power_of_ten(-decade)};
    WorkingLine *line =
        set_row(work, work->row_count++, polynomial_add(&(Polynomial){0}, scale, &row));
    add_remark(line, decade != 0 ? REMARK_DIVIDED : REMARK_NONE, decade, 0);
}

static bool solve_together(Simultaneous *work)
{
    Algebra *algebra = work->algebra;
    Reason reason = {0};
    for (int i = 0; i < work->derivation.equation_count; i++) {
        const Equation *equation = &algebra->equations.items[work->derivation.equations[i]];
        Polynomial sides[2];
        expand_sides(work, equation, sides);
        state_law(algebra, equation);
        add_line(algebra, with_numbers(algebra, equation->left),
                 with_numbers(algebra, equation->right));
        add_row(work, polynomial_add(&sides[0], MINUS, &sides[1]));
        if (work->rows[i].failed) {
            return false;
        }
        reason = equation->reason;
    }
    reason.law = LAW_TOGETHER;
    begin_step(algebra, reason);
    return eliminate(work);
}

/* Leaves no trace if the equations cannot be solved. */
static bool attempt(Simultaneous work, int most_degree)
{
    Algebra *algebra = work.algebra;
    int lines = algebra->lines.count;
    work.derivation.first_step = algebra->steps.count;
    for (int u = 0; u < work.unknowns.count; u++) {
        work.names[u] = formula_symbol(&algebra->arena, work.unknowns.items[u]);
    }
    if (work.unknowns.count == 1 ? solve_alone(&work, most_degree) : solve_together(&work)) {
        work.derivation.step_count = algebra->steps.count - work.derivation.first_step;
        ARRAY_PUSH(&algebra->derivations, work.derivation);
        return true;
    }
    algebra->lines.count = lines;
    algebra->steps.count = work.derivation.first_step;
    for (int u = 0; u < work.unknowns.count; u++) {
        work.unknowns.items[u]->state = SYMBOL_UNKNOWN;
        work.unknowns.items[u]->derivation = -1;
    }
    return false;
}

typedef struct {
    int size, most_degree;
    int attempts_left;
} EquationSearch;

/* Adds equations from `first` on, until there are as many as their unknowns. */
static bool search(EquationSearch *wanted, const Simultaneous *chosen, int first)
{
    if (chosen->derivation.equation_count == wanted->size) {
        return chosen->unknowns.count == wanted->size && wanted->attempts_left-- > 0 &&
               attempt(*chosen, wanted->most_degree);
    }
    Simultaneous more = *chosen;
    more.derivation.equation_count++;
    for (int i = first; i < chosen->algebra->equations.count && wanted->attempts_left > 0; i++) {
        const Equation *equation = &chosen->algebra->equations.items[i];
        Unknowns own = {0};
        more.unknowns = chosen->unknowns;
        more.derivation.equations[chosen->derivation.equation_count] = i;
        if (unknowns_include(&own, equation->left) && unknowns_include(&own, equation->right) &&
            own.count >= (wanted->size == 1 ? 1 : 2) &&
            unknowns_include(&more.unknowns, equation->left) &&
            unknowns_include(&more.unknowns, equation->right) &&
            more.unknowns.count <= wanted->size && search(wanted, &more, i + 1)) {
            return true;
        }
    }
    return false;
}

void algebra_solve(Algebra *algebra)
{
    /* How many equations, and of what degree. Degree 0 is a formula for the unknown itself. */
    static const int easiest_first[][2] = {{1, 0}, {1, 1}, {1, 2}, {2, 2}, {3, 2}, {4, 2}};
    const Simultaneous nothing = {.algebra = algebra};
    EquationSearch wanted = {.attempts_left = MOST_ATTEMPTS};
    for (int level = 0; level < COUNT_OF(easiest_first);) {
        wanted.size = easiest_first[level][0];
        wanted.most_degree = easiest_first[level][1];
        level = search(&wanted, &nothing, 0) ? 0 : level + 1;
    }
}

static void show_all_of(Algebra *algebra, const Formula *formula, int derivation)
{
    if (!formula) {
        return;
    }
    /* A symbol found later was only ever multiplied by nothing here. */
    if (formula->symbol &&
        (formula->symbol->state != SYMBOL_FOUND || formula->symbol->derivation < derivation)) {
        algebra_show(algebra, formula->symbol);
    }
    show_all_of(algebra, formula->a, derivation);
    show_all_of(algebra, formula->b, derivation);
}

void algebra_show(Algebra *algebra, Symbol *symbol)
{
    symbol->is_used = true;
    if (symbol->companion) {
        symbol->companion->is_used = true;
    }
    bool is_new = symbol->state == SYMBOL_FOUND && symbol->derivation >= 0;
    for (int i = 0; i < algebra->shown.count; i++) {
        is_new &= algebra->shown.items[i] != symbol->derivation;
    }
    if (!is_new) {
        return;
    }
    const Derivation *derivation = &algebra->derivations.items[symbol->derivation];
    for (int i = 0; i < derivation->equation_count; i++) {
        const Equation *equation = &algebra->equations.items[derivation->equations[i]];
        show_all_of(algebra, equation->left, symbol->derivation);
        show_all_of(algebra, equation->right, symbol->derivation);
    }
    ARRAY_PUSH(&algebra->shown, symbol->derivation);
}

static bool rests_on(const Formula *formula, int derivation)
{
    return formula && ((formula->symbol && formula->symbol->derivation == derivation) ||
                       rests_on(formula->a, derivation) || rests_on(formula->b, derivation));
}

/* Whether `shown[index]` needs none of the others from `first` on. */
static bool is_ready(const Algebra *algebra, int index, int first)
{
    int own = algebra->shown.items[index];
    const Derivation *derivation = &algebra->derivations.items[own];
    bool ready = true;
    for (int i = first; i < algebra->shown.count; i++) {
        int other = algebra->shown.items[i];
        for (int e = 0; e < derivation->equation_count && other < own; e++) {
            const Equation *equation = &algebra->equations.items[derivation->equations[e]];
            ready &= !rests_on(equation->left, other) && !rests_on(equation->right, other);
        }
    }
    return ready;
}

const WorkingStep *algebra_shown_steps(const Algebra *algebra, int index)
{
    return &algebra->steps
                .items[algebra->derivations.items[algebra->shown.items[index]].first_step];
}

/* The least goes next: the stage in hand before others, and in it the law in hand, then a law of
 * physics, then a definition. */
static int rank_after(const Algebra *algebra, int last, int index)
{
    Reason own = algebra_shown_steps(algebra, index)->reason;
    Reason before = last >= 0 ? algebra_shown_steps(algebra, last)->reason : (Reason){.group = -1};
    bool stays = own.group == before.group && own.phase == before.phase;
    int stage = stays ? 0 : 1 + own.group * PHASE_COUNT + (int)own.phase;
    int turn = own.phase == PHASE_TOTALS        ? (int)own.law
               : stays && own.law == before.law ? 0
               : own.law < LAW_FIRST_DEFINITION ? 1
                                                : 2;
    return stage * LAW_COUNT + turn;
}

void algebra_order(Algebra *algebra)
{
    int *shown = algebra->shown.items;
    for (int next = 0; next < algebra->shown.count; next++) {
        int best = -1, best_rank = 0;
        for (int i = next; i < algebra->shown.count; i++) {
            int rank = rank_after(algebra, next - 1, i);
            if ((best < 0 || rank < best_rank || (rank == best_rank && shown[i] < shown[best])) &&
                is_ready(algebra, i, next)) {
                best = i;
                best_rank = rank;
            }
        }
        int chosen = shown[best];
        shown[best] = shown[next];
        shown[next] = chosen;
    }
}

void algebra_show_check(Algebra *algebra, int equation)
{
    Arena *arena = &algebra->arena;
    const Equation *law = &algebra->equations.items[equation];
    ARRAY_PUSH(&algebra->shown, algebra->derivations.count);
    ARRAY_PUSH(&algebra->derivations,
               (Derivation){.first_step = algebra->steps.count, .step_count = 1});
    state_law(algebra, law);
    add_line(algebra, formula_with_numbers(arena, law->left, VALUES_SIMULATED),
             formula_with_numbers(arena, law->right, VALUES_SIMULATED));
    double size = formula_size(law->left) + formula_size(law->right), sides[2];
    for (int i = 0; i < 2; i++) {
        sides[i] = formula_value(i == 0 ? law->left : law->right, VALUES_SIMULATED);
        sides[i] = fabs(sides[i]) < 1e-7 * size ? 0 : sides[i];
    }
    add_line(algebra, formula_number(arena, sides[0]), formula_number(arena, sides[1]))->remark =
        REMARK_HOLDS;
    show_all_of(algebra, law->left, 0);
    show_all_of(algebra, law->right, 0);
}

void algebra_free(Algebra *algebra)
{
    arena_free(&algebra->arena);
    ARRAY_FREE(&algebra->symbols);
    ARRAY_FREE(&algebra->equations);
    ARRAY_FREE(&algebra->lines);
    ARRAY_FREE(&algebra->steps);
    ARRAY_FREE(&algebra->derivations);
    ARRAY_FREE(&algebra->shown);
}
