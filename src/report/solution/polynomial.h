/* Polynomials in a few unknowns: what is left of an equation once the numbers are put in. */
#ifndef CAROM_REPORT_SOLUTION_POLYNOMIAL_H
#define CAROM_REPORT_SOLUTION_POLYNOMIAL_H

#include "report/solution/formula.h"

enum {
    MOST_UNKNOWNS = 4,
    MOST_MONOMIALS = 16
};

typedef struct {
    Symbol *items[MOST_UNKNOWNS];
    int count;
} Unknowns;

typedef struct {
    double coefficient;
    int powers[MOST_UNKNOWNS];
} Monomial;

/* Highest degree first, and with no zero coefficient. */
typedef struct {
    Monomial terms[MOST_MONOMIALS];
    int count;
    bool failed; /* it came from what is no polynomial, or has too many terms */
} Polynomial;

/* Adds those that the formula's value depends on. False if there are more than fit. */
bool unknowns_include(Unknowns *unknowns, const Formula *formula);

Polynomial polynomial_of(const Formula *formula, const Unknowns *unknowns);

/* a + factor × b */
Polynomial polynomial_add(const Polynomial *a, Monomial factor, const Polynomial *b);

Polynomial polynomial_substitute(const Polynomial *polynomial, int unknown,
                                 const Polynomial *value);

int monomial_degree(Monomial monomial);

/* Of this power of one unknown alone. */
double polynomial_coefficient(const Polynomial *polynomial, int unknown, int power);

/* How many of its terms hold the unknown. */
int polynomial_mentions(const Polynomial *polynomial, int unknown);

/* With `names[i]` for each unknown. */
const Formula *polynomial_formula(Arena *arena, const Polynomial *polynomial,
                                  const Formula *const *names);

#endif
