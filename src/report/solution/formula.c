#include "report/solution/formula.h"

#include <string.h>

#include "base/figure.h"
#include "base/maths.h"

enum {
    WORKING_FIGURES = 4,
    EXACT_FIGURES = 6
};

static Formula *create(Arena *arena, Formula formula)
{
    Formula *copy = arena_allocate(arena, sizeof *copy);
    *copy = formula;
    return copy;
}

const Formula *formula_join(Arena *arena, FormulaKind kind, const Formula *a, const Formula *b)
{
    if (kind == FORMULA_SUM || kind == FORMULA_DIFFERENCE) {
        if (!a || !b) {
            return !b                    ? a
                   : kind == FORMULA_SUM ? b
                                         : formula_join(arena, FORMULA_NEGATIVE, b, NULL);
        }
    } else if (!a || (!b && kind <= FORMULA_QUOTIENT)) {
        return NULL;
    }
    return create(arena, (Formula){.kind = kind, .a = a, .b = b});
}

const Formula *formula_number(Arena *arena, double value)
{
    return create(arena, (Formula){FORMULA_NUMBER, .value = value + 0.0});
}

const Formula *formula_symbol(Arena *arena, Symbol *symbol)
{
    return symbol ? create(arena, (Formula){FORMULA_SYMBOL, .symbol = symbol}) : NULL;
}

typedef struct {
    Arena *arena;
    const char *at;
    const Formula *const *parts;
} PatternReader;

static bool take(PatternReader *reader, const char *word)
{
    reader->at += strspn(reader->at, " ");
    bool found = strncmp(reader->at, word, strlen(word)) == 0;
    reader->at += found ? strlen(word) : 0;
    return found;
}

static int read_whole_number(PatternReader *reader)
{
    int number = 0;
    for (; *reader->at >= '0' && *reader->at <= '9'; reader->at++) {
        number = 10 * number + *reader->at - '0';
    }
    return number;
}

static const Formula *read_sum(PatternReader *reader);

static const Formula *read_atom(PatternReader *reader)
{
    static const struct {
        const char *opening;
        FormulaKind kind;
    } calls[] = {{"(", FORMULA_SUM},           {"sqrt(", FORMULA_ROOT},
                 {"cos(", FORMULA_COSINE},     {"sin(", FORMULA_SINE},
                 {"acos(", FORMULA_ARCCOSINE}, {"angle(", FORMULA_DIRECTION}};
    for (int i = 0; i < COUNT_OF(calls); i++) {
        if (take(reader, calls[i].opening)) {
            const Formula *a = read_sum(reader);
            const Formula *b = take(reader, ",") ? read_sum(reader) : NULL;
            take(reader, ")");
            return formula_join(reader->arena, calls[i].kind, a, b);
        }
    }
    if (take(reader, "$")) {
        return reader->parts[read_whole_number(reader) - 1];
    }
    if (take(reader, "pi")) {
        return create(reader->arena, (Formula){FORMULA_CONSTANT, .value = MATHS_PI});
    }
    int above = read_whole_number(reader), below = 1;
    if (reader->at[0] == '/' && reader->at[1] >= '1' && reader->at[1] <= '9') {
        reader->at++;
        below = read_whole_number(reader);
    }
    return create(reader->arena, (Formula){FORMULA_CONSTANT, .value = (double)above / below,
                                           .above = above, .below = below});
}

static const Formula *read_power(PatternReader *reader)
{
    const Formula *base = read_atom(reader);
    return take(reader, "^2") ? formula_join(reader->arena, FORMULA_SQUARE, base, NULL) : base;
}

static const Formula *read_product(PatternReader *reader)
{
    const Formula *product = read_power(reader);
    for (bool times = take(reader, "*"); times || take(reader, "/"); times = take(reader, "*")) {
        product = formula_join(reader->arena, times ? FORMULA_PRODUCT : FORMULA_QUOTIENT, product,
                               read_power(reader));
    }
    return product;
}

static const Formula *read_sum(PatternReader *reader)
{
    const Formula *sum =
        *(reader->at + strspn(reader->at, " ")) == '-' ? NULL : read_product(reader);
    for (bool plus = take(reader, "+"); plus || take(reader, "-"); plus = take(reader, "+")) {
        sum = formula_join(reader->arena, plus ? FORMULA_SUM : FORMULA_DIFFERENCE, sum,
                           read_product(reader));
    }
    return sum;
}

const Formula *formula_parse(Arena *arena, const char **pattern, const Formula *const *parts)
{
    PatternReader reader = {arena, *pattern, parts};
    const Formula *formula = read_sum(&reader);
    take(&reader, "=");
    *pattern = reader.at;
    return formula;
}

static double apply(FormulaKind kind, double a, double b)
{
    switch (kind) {
    case FORMULA_SUM:
        return cancelled_sum(a, b);
    case FORMULA_DIFFERENCE:
        return cancelled_sum(a, -b);
    case FORMULA_QUOTIENT:
        return a / b;
    case FORMULA_NEGATIVE:
        return -a;
    case FORMULA_SQUARE:
        return a * a;
    case FORMULA_ROOT:
        return sqrt(a);
    case FORMULA_COSINE:
        return maths_direction_degrees(a).x;
    case FORMULA_SINE:
        return maths_direction_degrees(a).y;
    case FORMULA_ARCCOSINE:
        return maths_angle_degrees(vec2(a, sqrt((1 - a) * (1 + a))));
    case FORMULA_DIRECTION:
        return maths_angle_degrees(vec2(a + 0.0, b + 0.0));
    default:
        return a * b;
    }
}

double formula_value(const Formula *formula, ValueSource source)
{
    if (!formula) {
        return 0;
    }
    if (formula->kind == FORMULA_SYMBOL) {
        return source == VALUES_KNOWN ? formula->symbol->value : formula->symbol->simulated;
    }
    return formula->a ? apply(formula->kind, formula_value(formula->a, source),
                              formula_value(formula->b, source))
                      : formula->value;
}

double formula_size(const Formula *formula)
{
    if (!formula || !formula->a || formula->kind > FORMULA_ROOT) {
        return fabs(formula_value(formula, VALUES_SIMULATED));
    }
    double a = formula_size(formula->a);
    double b = formula->kind == FORMULA_QUOTIENT ? formula_value(formula->b, VALUES_SIMULATED)
                                                 : formula_size(formula->b);
    return fabs(apply(formula->kind == FORMULA_DIFFERENCE ? FORMULA_SUM : formula->kind, a, b));
}

int working_figures(double value)
{
    bool is_exact = strcmp(figure(value, EXACT_FIGURES).text, figure(value, 9).text) == 0;
    return is_exact ? EXACT_FIGURES : WORKING_FIGURES;
}

bool formula_has_symbol(const Formula *formula)
{
    return formula &&
           (formula->symbol || formula_has_symbol(formula->a) || formula_has_symbol(formula->b));
}

const Formula *formula_with_numbers(Arena *arena, const Formula *formula, ValueSource source)
{
    if (!formula) {
        return NULL;
    }
    Formula copy = *formula;
    const Symbol *symbol = formula->symbol;
    if (symbol && (source == VALUES_SIMULATED || symbol->state != SYMBOL_UNKNOWN)) {
        copy = (Formula){FORMULA_NUMBER, .value = formula_value(formula, source) + 0.0,
                         .is_angle = strcmp(symbol->unit, "°") == 0};
    }
    copy.a = formula_with_numbers(arena, copy.a, source);
    copy.b = formula_with_numbers(arena, copy.b, source);
    return create(arena, copy);
}

void symbol_typeset(Buffer *out, const Symbol *symbol)
{
    const char *letter = symbol->name.letter, *change = "Δ";
    bool is_change = strncmp(letter, change, strlen(change)) == 0;
    buffer_printf(out, "%s<i>%s</i>", is_change ? change : "",
                  letter + (is_change ? strlen(change) : 0));
    if (symbol->name.subscript[0] != '\0') {
        buffer_printf(out, "<sub>%s</sub>", symbol->name.subscript);
    }
    for (int left = symbol->name.primes; left > 0; left -= 2) {
        buffer_append_string(out, left > 1 ? "″" : "′");
    }
}

/* How tightly a place holds what stands in it. Anything looser needs brackets there. */
typedef enum {
    BINDS_NOTHING,      /* the start of a side, a bracket or a fraction */
    BINDS_FIRST_FACTOR, /* of a product that stands at such a start */
    BINDS_ADDEND,
    BINDS_SUBTRAHEND,
    BINDS_FACTOR,
    BINDS_BASE
} Binding;

static bool has_number(const Formula *formula)
{
    return formula &&
           (formula->kind == FORMULA_NUMBER || has_number(formula->a) || has_number(formula->b));
}

static bool needs_brackets(const Formula *formula, Binding place)
{
    bool is_first = place <= BINDS_FIRST_FACTOR;
    switch (formula->kind) {
    case FORMULA_NUMBER:
        return (formula->value < 0 && !is_first) ||
               (place >= BINDS_FACTOR &&
                strstr(figure(formula->value, working_figures(formula->value)).text, "×"));
    case FORMULA_SUM:
    case FORMULA_DIFFERENCE:
        return place != BINDS_NOTHING && place != BINDS_ADDEND;
    case FORMULA_NEGATIVE:
        return !is_first;
    default:
        return formula->a && place == BINDS_BASE;
    }
}

static void typeset(Buffer *out, const Formula *formula, Binding place);

static void typeset_fraction(Buffer *out, const Formula *above, const Formula *below)
{
    buffer_append_string(out, "<span class=\"fraction\"><span>");
    typeset(out, above, BINDS_NOTHING);
    buffer_append_string(out, "</span><span>");
    typeset(out, below, BINDS_NOTHING);
    buffer_append_string(out, "</span></span>");
}

static void typeset_constant(Buffer *out, const Formula *constant)
{
    if (constant->below == 0 || constant->value == 0.5) {
        buffer_append_string(out, constant->below == 0 ? "π" : "½");
    } else if (constant->below == 1) {
        buffer_printf(out, "%d", constant->above);
    } else {
        typeset_fraction(out, &(Formula){FORMULA_CONSTANT, .above = constant->above, .below = 1},
                         &(Formula){FORMULA_CONSTANT, .above = constant->below, .below = 1});
    }
}

static void typeset_product(Buffer *out, const Formula *product, Binding place)
{
    bool has_sign = product->kind == FORMULA_PRODUCT && has_number(product);
    bool is_call = product->b->kind >= FORMULA_COSINE;
    typeset(out, product->a, place <= BINDS_FIRST_FACTOR ? BINDS_FIRST_FACTOR : BINDS_FACTOR);
    buffer_append_string(out, is_call && !has_sign ? " " : has_sign ? " × " : THIN_GAP);
    typeset(out, product->b, BINDS_FACTOR);
}

/* Where x is negative, the arctangent is half a turn out. */
static void typeset_direction(Buffer *out, const Formula *direction)
{
    double x = formula_value(direction->a, VALUES_SIMULATED);
    double y = formula_value(direction->b, VALUES_SIMULATED);
    buffer_append_string(out, x < 0 && y >= 0 ? "180° + tan⁻¹" : x < 0 ? "−180° + tan⁻¹" : "tan⁻¹");
    typeset_fraction(out, direction->b, direction->a);
}

static void typeset_bare(Buffer *out, const Formula *formula, Binding place)
{
    switch (formula->kind) {
    case FORMULA_NUMBER:
        buffer_printf(out, "%s%s", figure(formula->value, working_figures(formula->value)).text,
                      formula->is_angle ? "°" : "");
        break;
    case FORMULA_CONSTANT:
        typeset_constant(out, formula);
        break;
    case FORMULA_SYMBOL:
        symbol_typeset(out, formula->symbol);
        break;
    case FORMULA_SUM:
    case FORMULA_DIFFERENCE:
        typeset(out, formula->a, place);
        buffer_append_string(out, formula->kind == FORMULA_SUM ? " + " : " − ");
        typeset(out, formula->b, formula->kind == FORMULA_SUM ? BINDS_ADDEND : BINDS_SUBTRAHEND);
        break;
    case FORMULA_PRODUCT:
    case FORMULA_TERM:
        typeset_product(out, formula, place);
        break;
    case FORMULA_QUOTIENT:
        typeset_fraction(out, formula->a, formula->b);
        break;
    case FORMULA_NEGATIVE:
        buffer_append_string(out, "−");
        typeset(out, formula->a, BINDS_SUBTRAHEND);
        break;
    case FORMULA_SQUARE:
        typeset(out, formula->a, BINDS_BASE);
        buffer_append_string(out, "²");
        break;
    case FORMULA_ROOT:
        /* The style sheet draws the sign. The small text is for copying and for screen readers. */
        buffer_append_string(out, "<em class=\"root\"><small>√(</small>");
        typeset(out, formula->a, BINDS_NOTHING);
        buffer_append_string(out, "<small>)</small></em>");
        break;
    case FORMULA_DIRECTION:
        typeset_direction(out, formula);
        break;
    default:
        buffer_append_string(out, formula->kind == FORMULA_COSINE ? "cos&#8239;"
                                  : formula->kind == FORMULA_SINE ? "sin&#8239;"
                                                                  : "cos⁻¹");
        typeset(out, formula->a, BINDS_BASE);
    }
}

static void typeset(Buffer *out, const Formula *formula, Binding place)
{
    bool is_bracketed = formula && needs_brackets(formula, place);
    buffer_append_string(out, !formula ? "0" : is_bracketed ? "(" : "");
    if (formula) {
        typeset_bare(out, formula, is_bracketed ? BINDS_NOTHING : place);
    }
    buffer_append_string(out, is_bracketed ? ")" : "");
}

void formula_typeset(Buffer *out, const Formula *formula)
{
    typeset(out, formula, BINDS_NOTHING);
}
