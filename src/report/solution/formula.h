/* Symbols, and formulas over them that can be evaluated and typeset. */
#ifndef CAROM_REPORT_SOLUTION_FORMULA_H
#define CAROM_REPORT_SOLUTION_FORMULA_H

#include "base/arena.h"
#include "base/buffer.h"
#include "problem/problem.h"

typedef struct {
    const char *letter, *subscript;
    int primes;
} SymbolName;

/* What a symbol stands for, in the terms of a Variable. */
typedef struct {
    Owner owner;
    int index;
    When when;
    QuantityKind quantity;
} Meaning;

static inline bool meaning_equals(Meaning a, Meaning b)
{
    return a.owner == b.owner && a.index == b.index && a.when == b.when && a.quantity == b.quantity;
}

typedef enum {
    SYMBOL_UNKNOWN,
    SYMBOL_GIVEN,    /* by the file, or by a default */
    SYMBOL_MEASURED, /* from where the bodies are when they meet */
    SYMBOL_FOUND
} SymbolState;

typedef struct Symbol {
    SymbolName name;
    const char *unit; /* SI, or degrees */
    Meaning meaning;
    unsigned balls;           /* bit 1 << i for each, if it is of several that have joined */
    const Variable *variable; /* that gives or asks it, or NULL */
    struct Symbol *companion; /* a direction that is taken for granted wherever this size is used */
    SymbolState state;
    double value; /* unless it is unknown */

    /* Its value in the run. This never enters a result: it tells which laws apply to the scene,
     * and which root of a quadratic is the motion described. */
    double simulated;

    bool is_size;   /* it cannot be negative */
    bool is_asked;  /* it is a goal */
    bool is_used;   /* by the steps that are shown */
    int derivation; /* that found it */
} Symbol;

typedef enum {
    FORMULA_NUMBER,
    FORMULA_CONSTANT, /* a number that belongs to the law, such as ½ or π */
    FORMULA_SYMBOL,
    FORMULA_SUM,
    FORMULA_DIFFERENCE,
    FORMULA_PRODUCT,
    FORMULA_TERM, /* a product that is written without a sign, as 3x is */
    FORMULA_QUOTIENT,
    FORMULA_NEGATIVE,
    FORMULA_SQUARE,
    FORMULA_ROOT,
    FORMULA_COSINE, /* angles are in degrees */
    FORMULA_SINE,
    FORMULA_ARCCOSINE,
    FORMULA_DIRECTION /* of the vector (a, b) */
} FormulaKind;

typedef struct Formula {
    FormulaKind kind;
    const struct Formula *a, *b;
    Symbol *symbol;
    double value;
    int above, below; /* a constant's fraction; both 0 for π */
    bool is_angle;    /* a number */
} Formula;

/* NULL stands for a term that the scene lacks: a sum leaves it out, and it makes a product NULL. */
const Formula *formula_join(Arena *arena, FormulaKind kind, const Formula *a, const Formula *b);
const Formula *formula_number(Arena *arena, double value);
const Formula *formula_symbol(Arena *arena, Symbol *symbol);

/* Reads one of the program's own patterns, such as "1/2*$1*$2^2", up to its end or an equals sign,
 * and moves past it. It knows + - * / ^2, pi, sqrt, cos, sin, acos and angle(x, y). */
const Formula *formula_parse(Arena *arena, const char **pattern, const Formula *const *parts);

#define PARTS(...) ((const Formula *const[]){__VA_ARGS__})
#define FORMULA(arena, pattern, ...)                                                               \
    formula_parse(arena, &(const char *){pattern}, PARTS(__VA_ARGS__))

typedef enum {
    VALUES_KNOWN,
    VALUES_SIMULATED
} ValueSource;

/* What cancels to rounding error is 0. */
double formula_value(const Formula *formula, ValueSource source);

/* The simulated value had nothing cancelled, which bounds its error. */
double formula_size(const Formula *formula);

/* Four, or up to six if they give the number exactly, as they do most givens. */
int working_figures(double value);

bool formula_has_symbol(const Formula *formula);

/* A copy with the numbers put in. */
const Formula *formula_with_numbers(Arena *arena, const Formula *formula, ValueSource source);

/* Between factors that have no sign between them. */
#define THIN_GAP "&#8202;"

/* Appends HTML. */
void formula_typeset(Buffer *out, const Formula *formula);
void symbol_typeset(Buffer *out, const Symbol *symbol);

/* The sum, or 0 if it is only the rounding error of its terms. */
static inline double cancelled_sum(double a, double b)
{
    return fabs(a + b) < 1e-11 * (fabs(a) + fabs(b)) ? 0 : a + b;
}

#endif
