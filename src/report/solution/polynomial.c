#include "report/solution/polynomial.h"

#include <string.h>

static const Polynomial FAILED = {.failed = true};

static bool is_known(const Formula *formula)
{
    return !formula || (formula->symbol ? formula->symbol->state != SYMBOL_UNKNOWN
                                        : is_known(formula->a) && is_known(formula->b));
}

/* The mass of a body at rest does not matter to its momentum. */
static bool vanishes(const Formula *formula)
{
    if (is_known(formula)) {
        return formula_value(formula, VALUES_KNOWN) == 0;
    }
    return formula->kind == FORMULA_PRODUCT && (vanishes(formula->a) || vanishes(formula->b));
}

static int index_of(const Unknowns *unknowns, const Symbol *symbol)
{
    int index = 0;
    while (index < unknowns->count && unknowns->items[index] != symbol) {
        index++;
    }
    return index;
}

bool unknowns_include(Unknowns *unknowns, const Formula *formula)
{
    if (is_known(formula) || vanishes(formula)) {
        return true;
    }
    if (!formula->symbol) {
        return unknowns_include(unknowns, formula->a) && unknowns_include(unknowns, formula->b);
    }
    int index = index_of(unknowns, formula->symbol);
    if (index == unknowns->count && index < MOST_UNKNOWNS) {
        unknowns->items[unknowns->count++] = formula->symbol;
    }
    return index < MOST_UNKNOWNS;
}

int monomial_degree(Monomial monomial)
{
    int degree = 0;
    for (int i = 0; i < MOST_UNKNOWNS; i++) {
        degree += monomial.powers[i];
    }
    return degree;
}

/* Positive if `a` is written first. */
static int compare(Monomial a, Monomial b)
{
    int order = monomial_degree(a) - monomial_degree(b);
    for (int i = 0; i < MOST_UNKNOWNS && order == 0; i++) {
        order = a.powers[i] - b.powers[i];
    }
    return order;
}

static void add_term(Polynomial *sum, Monomial term)
{
    int at = 0;
    while (at < sum->count && compare(sum->terms[at], term) > 0) {
        at++;
    }
    Monomial *place = &sum->terms[at];
    if (at < sum->count && compare(*place, term) == 0) {
        term.coefficient = cancelled_sum(term.coefficient, place->coefficient);
        memmove(place, place + 1, (size_t)(--sum->count - at) * sizeof term);
    }
    sum->failed |= sum->count == MOST_MONOMIALS || !isfinite(term.coefficient);
    if (term.coefficient != 0 && !sum->failed) {
        memmove(place + 1, place, (size_t)(sum->count++ - at) * sizeof term);
        *place = term;
    }
}

Polynomial polynomial_add(const Polynomial *a, Monomial factor, const Polynomial *b)
{
    Polynomial sum = *a;
    sum.failed |= b->failed;
    for (int i = 0; i < b->count; i++) {
        Monomial term = b->terms[i];
        term.coefficient *= factor.coefficient;
        for (int u = 0; u < MOST_UNKNOWNS; u++) {
            term.powers[u] += factor.powers[u];
        }
        add_term(&sum, term);
    }
    return sum;
}

static Polynomial multiply(const Polynomial *a, const Polynomial *b)
{
    Polynomial product = {.failed = a->failed || b->failed};
    for (int i = 0; i < a->count; i++) {
        product = polynomial_add(&product, a->terms[i], b);
    }
    return product;
}

Polynomial polynomial_of(const Formula *formula, const Unknowns *unknowns)
{
    Polynomial result = {0};
    if (vanishes(formula)) {
        return result;
    }
    if (is_known(formula)) {
        add_term(&result, (Monomial){.coefficient = formula_value(formula, VALUES_KNOWN)});
        return result;
    }
    if (formula->symbol) {
        Monomial term = {.coefficient = 1};
        term.powers[index_of(unknowns, formula->symbol) % MOST_UNKNOWNS] = 1;
        add_term(&result, term);
        return result;
    }
    Polynomial a = polynomial_of(formula->a, unknowns), b = polynomial_of(formula->b, unknowns);
    switch (formula->kind) {
    case FORMULA_SUM:
    case FORMULA_DIFFERENCE:
        return polynomial_add(&a, (Monomial){.coefficient = formula->kind == FORMULA_SUM ? 1 : -1},
                              &b);
    case FORMULA_NEGATIVE:
        return polynomial_add(&result, (Monomial){.coefficient = -1}, &a);
    case FORMULA_PRODUCT:
        return multiply(&a, &b);
    case FORMULA_SQUARE:
        return multiply(&a, &a);
    case FORMULA_QUOTIENT:
        return is_known(formula->b) && b.count == 1
                   ? polynomial_add(&result, (Monomial){.coefficient = 1 / b.terms[0].coefficient},
                                    &a)
                   : FAILED;
    default:
        return FAILED;
    }
}

Polynomial polynomial_substitute(const Polynomial *polynomial, int unknown, const Polynomial *value)
{
    Polynomial sum = {.failed = polynomial->failed};
    for (int i = 0; i < polynomial->count; i++) {
        Monomial rest = polynomial->terms[i];
        Polynomial power = {.terms[0].coefficient = 1, .count = 1};
        for (; rest.powers[unknown] > 0; rest.powers[unknown]--) {
            power = multiply(&power, value);
        }
        sum = polynomial_add(&sum, rest, &power);
    }
    return sum;
}

double polynomial_coefficient(const Polynomial *polynomial, int unknown, int power)
{
    for (int i = 0; i < polynomial->count; i++) {
        Monomial term = polynomial->terms[i];
        if (term.powers[unknown] == power && monomial_degree(term) == power) {
            return term.coefficient;
        }
    }
    return 0;
}

int polynomial_mentions(const Polynomial *polynomial, int unknown)
{
    int count = 0;
    for (int i = 0; i < polynomial->count; i++) {
        count += polynomial->terms[i].powers[unknown] > 0;
    }
    return count;
}

/* Without its sign. */
static const Formula *monomial_formula(Arena *arena, Monomial term, const Formula *const *names)
{
    bool is_one = cancelled_sum(fabs(term.coefficient), -1) == 0 && monomial_degree(term) > 0;
    const Formula *product = is_one ? NULL : formula_number(arena, fabs(term.coefficient));
    for (int u = 0; u < MOST_UNKNOWNS; u++) {
        for (int left = term.powers[u]; left > 0; left -= 2) {
            const Formula *factor = left > 1 ? FORMULA(arena, "$1^2", names[u]) : names[u];
            FormulaKind kind = names[u]->kind == FORMULA_NUMBER ? FORMULA_PRODUCT : FORMULA_TERM;
            product = product ? formula_join(arena, kind, product, factor) : factor;
        }
    }
    return product;
}

const Formula *polynomial_formula(Arena *arena, const Polynomial *polynomial,
                                  const Formula *const *names)
{
    /* 5 − 2x reads better than −2x + 5. */
    const Monomial *terms = polynomial->terms;
    bool swaps = polynomial->count == 2 && terms[0].coefficient < 0 && terms[1].coefficient > 0;
    const Formula *sum = NULL;
    for (int i = 0; i < polynomial->count; i++) {
        Monomial term = terms[swaps ? 1 - i : i];
        sum = formula_join(arena, term.coefficient > 0 ? FORMULA_SUM : FORMULA_DIFFERENCE, sum,
                           monomial_formula(arena, term, names));
    }
    return sum ? sum : formula_number(arena, 0);
}
