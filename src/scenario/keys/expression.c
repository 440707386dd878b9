#include "scenario/keys/expression.h"

#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "base/suggest.h"
#include "scenario/keys/keys.h"
#include "scenario/limits.h"
#include "scenario/units/spelling.h"

#define KEY_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* Each step stands for a character of the text at least, and a weight adds two. */
enum {
    MOST_STEPS = SPELLING_LONGEST + 2,
    MOST_MARKS_IN_NUMBER = 8
};

static Rounded combine(StepKind kind, Rounded a, Rounded b)
{
    if (kind == STEP_MULTIPLY) {
        return (Rounded){a.value * b.value, fabs(a.value) * b.error + fabs(b.value) * a.error};
    }
    if (kind == STEP_DIVIDE) {
        double quotient = a.value / b.value;
        return (Rounded){quotient, (a.error + fabs(quotient) * b.error) / fabs(b.value)};
    }
    return (Rounded){kind == STEP_ADD ? a.value + b.value : a.value - b.value, a.error + b.error};
}

Rounded formula_estimate(const Formula *formula, ReferenceLookup lookup, void *context)
{
    Rounded stack[MOST_STEPS] = {{0}};
    int height = 0;
    for (const FormulaStep *step = formula->steps; step < formula->steps + formula->count; step++) {
        if (step->kind == STEP_NUMBER) {
            stack[height++] = step->number;
        } else if (step->kind == STEP_REFERENCE) {
            stack[height++] = (Rounded){lookup(&step->reference, context), step->number.error};
        } else if (step->kind == STEP_NEGATE && height > 0) {
            stack[height - 1].value = 0 - stack[height - 1].value;
        } else if (height > 1) {
            height--;
            stack[height - 1] = combine(step->kind, stack[height - 1], stack[height]);
        }
    }
    return stack[0];
}

double formula_evaluate(const Formula *formula, ReferenceLookup lookup, void *context)
{
    return formula_estimate(formula, lookup, context).value;
}

const Reference *formula_reference(const Formula *formula, int index)
{
    for (int i = 0; i < formula->count; i++) {
        if (formula->steps[i].kind == STEP_REFERENCE && index-- == 0) {
            return &formula->steps[i].reference;
        }
    }
    return NULL;
}

static const Form *ball_form(void)
{
    return form_find_key(&SCENARIO_FORM, "balls")->form->item;
}

typedef struct {
    Arena *arena;
    const Scope *scope;
    const char *typed;
    const char *at; /* in the folded text */
    FormulaUse use;
    Buffer *problem;
    bool is_refused;
    FormulaStep steps[MOST_STEPS];
    int count, depth, references;
    Quantity *quantity;
    bool has_other_unit; /* than the SI one */
} Parser;

static const Powers PLAIN = {0};

/* Every message begins with the text as typed. Returns false. */
PRINTF_LIKE(2, 3)
static bool refuse(Parser *parser, const char *format, ...)
{
    buffer_printf(parser->problem, "\"%.128s\" ", parser->typed);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(parser->problem, format, arguments);
    va_end(arguments);
    parser->is_refused = true;
    return false;
}

static char peek(Parser *parser)
{
    parser->at += *parser->at == ' ';
    return *parser->at;
}

static bool emit(Parser *parser, FormulaStep step)
{
    parser->steps[parser->count++] = step;
    return true;
}

static bool is_times(const char *at)
{
    return *at == '*' || (*at == 'x' && at[-1] == ' ' && at[1] == ' ');
}

static bool parse_as(const char *text, Dimension dimension, Quantity *quantity)
{
    return quantity_parse_marked(text, dimension, DECIMAL_ROUND_THOUSANDS, quantity, NULL) &&
           (dimension != DIMENSION_RATIO || strcmp(quantity->unit.symbol, "x") != 0) &&
           (dimension == DIMENSION_NUMBER || quantity->has_unit || strstr(text, "π"));
}

/* A unit that fits two dimensions, as lb and g do, is taken in the one that is wanted. */
static bool add_number(Parser *parser, const char *text, Powers *powers)
{
    Quantity found;
    Dimension dimension = parser->use.dimension;
    for (Dimension next = 0; !parse_as(text, dimension, &found); dimension = next++) {
        if (next == DIMENSION_COUNT) {
            return false;
        }
    }
    Quantity *whole = parser->quantity;
    whole->has_decimal_comma |= found.has_decimal_comma;
    whole->assumes_thousands |= found.assumes_thousands;
    if (dimension == parser->use.dimension && found.has_unit && !whole->has_unit) {
        whole->unit = found.unit;
        whole->has_unit = true;
    }
    parser->has_other_unit |= unit_size(&found.unit) != 1;
    *powers = dimension_powers(dimension);
    /* The 2 of "twice the mass" is exact. */
    bool is_count = !found.has_unit && found.last_digit >= 1;
    return emit(
        parser,
        (FormulaStep){STEP_NUMBER, .number = {found.value, is_count ? 0 : found.last_digit / 2}});
}

/* The longest number, with its unit, that ends at an operator. After a division it is no fraction,
 * or "A.mass / 2 / 2" would be divided by one. */
static bool parse_number(Parser *parser, bool is_divisor, Powers *powers)
{
    const char *start = parser->at;
    const char *end = start;
    /* A sign belongs to a number only in an exponent, and no unit holds more than a few marks. */
    for (int marks = 0; *end && marks < MOST_MARKS_IN_NUMBER; end++) {
        if (end > start && *end == '+' && !strchr("eE^", end[-1])) {
            break;
        }
        marks += strchr("+-*/x)", *end) != NULL;
    }
    const char *bar = start + strspn(start, "0123456789.,eE ");
    end = is_divisor && *bar == '/' ? bar : end;
    for (; end > start && !strchr("+-", *start); end--) {
        char text[SPELLING_LONGEST];
        snprintf(text, sizeof text, "%.*s", (int)(end - start), start);
        if ((strchr("+-/)", *end) || is_times(end)) && add_number(parser, text, powers)) {
            parser->at = end;
            return true;
        }
    }
    return false;
}

/* The ball whose name, followed by a point, starts the text; the longest if there are several. */
static int find_ball(const Scope *scope, const char **text)
{
    int found = -1;
    size_t longest = 0;
    for (int i = 0; i < scope->names.count; i++) {
        size_t length = strlen(scope->names.items[i]);
        if (length > longest && strncmp(*text, scope->names.items[i], length) == 0 &&
            (*text)[length] == '.') {
            found = i;
            longest = length;
        }
    }
    *text += found < 0 ? 0 : longest + 1;
    return found;
}

/* Text such as "C.mass" is surely meant as a reference. Anything else may be no formula at all. */
static bool refuse_name(Parser *parser)
{
    size_t length = strcspn(parser->at, ".+*/()");
    char name[SPELLING_LONGEST];
    char key[SPELLING_LONGEST];
    const char *after = parser->at + length + (parser->at[length] == '.');
    snprintf(name, sizeof name, "%.*s", (int)length, parser->at);
    snprintf(key, sizeof key, "%.*s", (int)strspn(after, KEY_CHARACTERS), after);
    if (!form_find_key(ball_form(), key) || parser->scope->names.count == 0) {
        return false;
    }
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < parser->scope->names.count; i++) {
        suggestion_consider(&suggestion, parser->scope->names.items[i]);
    }
    return refuse(parser, "names \"%s\", which is no ball; write it like 2 * %s.%s", name,
                  suggestion.best ? suggestion.best : parser->scope->names.items[0], key);
}

static bool refuse_step(Parser *parser, const Form *form, const char *step)
{
    Buffer remedy = {0};
    form_suggest(form, step, &remedy);
    refuse(parser, "names the key \"%s\", which is not there; %s", step, remedy.bytes);
    buffer_free(&remedy);
    return false;
}

static bool parse_reference(Parser *parser, Powers *powers)
{
    const char *at = parser->at + (strncmp(parser->at, "balls.", 6) == 0 ? 6 : 0);
    Reference reference = {.ball = find_ball(parser->scope, &at), .table = ""};
    const Form *form = reference.ball < 0 ? &SCENARIO_FORM : ball_form();
    for (bool goes_on = true; goes_on; at += goes_on) {
        char step[SPELLING_LONGEST];
        snprintf(step, sizeof step, "%.*s", (int)strspn(at, KEY_CHARACTERS), at);
        const Key *key = form_find_key(form, step);
        if (!key || (key->flags & KEY_PLAIN) || strcmp(key->name, "balls") == 0) {
            return form == &SCENARIO_FORM ? refuse_name(parser) : refuse_step(parser, form, step);
        }
        if (reference.key) {
            char *table = string_printf("%s%s%s", reference.table, reference.table[0] ? "." : "",
                                        reference.key);
            reference.table = arena_copy_string(parser->arena, table);
            free(table);
        }
        reference.key = key->name;
        reference.is_outcome |= (key->flags & KEY_OUTCOME) != 0;
        form = key->form->kind == FORM_LIST ? key->form->item : key->form;
        at += strlen(step);
        goes_on = *at == '.' && form->kind == FORM_MAP;
    }
    const char *path = arena_copy(parser->arena, parser->at, (size_t)(at - parser->at));
    if (form->kind != FORM_NUMBER) {
        return refuse(parser, "names %s, which is not one number; name one, such as A.speed", path);
    }
    if (reference.is_outcome && !parser->use.is_outcome) {
        return refuse(parser,
                      "makes an input depend on the outcome %s; write ? here, and give that "
                      "outcome in terms of this value",
                      path);
    }
    parser->at = at;
    parser->references++;
    *powers = dimension_powers(form->dimension);
    return emit(parser, (FormulaStep){STEP_REFERENCE, .reference = reference, .path = path});
}

static bool parse_sum(Parser *parser, Powers *powers);

static bool parse_factor(Parser *parser, bool is_divisor, Powers *powers)
{
    if (peek(parser) != '(') {
        return parse_number(parser, is_divisor, powers) || parse_reference(parser, powers);
    }
    if (++parser->depth > LIMIT_FORMULA_DEPTH) {
        return refuse(parser, "has brackets more than %d deep; use fewer", LIMIT_FORMULA_DEPTH);
    }
    parser->at++;
    if (!parse_sum(parser, powers) || peek(parser) != ')') {
        return false;
    }
    parser->at++;
    parser->depth--;
    return true;
}

static bool parse_signed(Parser *parser, bool is_divisor, Powers *powers)
{
    bool is_negative = peek(parser) == '-';
    parser->at += is_negative;
    return parse_factor(parser, is_divisor, powers) &&
           (!is_negative || emit(parser, (FormulaStep){.kind = STEP_NEGATE}));
}

static bool parse_product(Parser *parser, Powers *powers)
{
    if (!parse_signed(parser, false, powers)) {
        return false;
    }
    while (peek(parser) == '/' || is_times(parser->at)) {
        bool divides = *parser->at++ == '/';
        Powers other;
        if (!parse_signed(parser, divides, &other)) {
            return false;
        }
        *powers = powers_times(*powers, other, divides ? -1 : 1);
        emit(parser, (FormulaStep){.kind = divides ? STEP_DIVIDE : STEP_MULTIPLY});
    }
    return true;
}

/* A bare number is in SI here as anywhere, unless another unit beside it leaves that in doubt. */
static bool agree(Parser *parser, Powers *powers, Powers other)
{
    if (powers_equal(*powers, other)) {
        return true;
    }
    bool is_plain = powers_equal(*powers, PLAIN);
    if (!is_plain && !powers_equal(other, PLAIN)) {
        return refuse(parser, "adds amounts of different kinds; check the unit of each");
    }
    *powers = is_plain ? other : *powers;
    return !parser->has_other_unit ||
           refuse(parser, "adds a number that has no unit; give each number its own");
}

static bool parse_sum(Parser *parser, Powers *powers)
{
    if (!parse_product(parser, powers)) {
        return false;
    }
    while (peek(parser) == '+' || *parser->at == '-') {
        /* "5-10 kg" is a range, and "2.0 +- 0.1" a tolerance. */
        bool is_range = *parser->at == '-' && parser->at[-1] != ' ' && parser->references == 0 &&
                        strchr("0123456789.", parser->at[1]);
        StepKind kind = (StepKind)*parser->at++;
        Powers other;
        if (is_range || peek(parser) == '-' || !parse_product(parser, &other) ||
            !agree(parser, powers, other)) {
            return false;
        }
        emit(parser, (FormulaStep){.kind = kind});
    }
    return true;
}

static bool check_dimension(Parser *parser, Powers powers)
{
    FormulaUse use = parser->use;
    if (use.gravity > 0 && powers_equal(powers, dimension_powers(DIMENSION_FORCE))) {
        emit(parser, (FormulaStep){STEP_NUMBER, .number = {use.gravity, 0}});
        return emit(parser, (FormulaStep){.kind = STEP_DIVIDE});
    }
    bool is_bare = powers_equal(powers, PLAIN) && parser->references == 0;
    return is_bare || powers_equal(powers, dimension_powers(use.dimension)) ||
           refuse(parser, "does not work out as %s; check its units and what it names",
                  dimension_name(use.dimension));
}

static bool parse_formula(Parser *parser)
{
    Powers powers;
    return parse_sum(parser, &powers) && !peek(parser) &&
           (parser->count > 2 || parser->references > 0) && check_dimension(parser, powers);
}

static double no_lookup(const Reference *reference, void *context)
{
    (void)reference;
    (void)context;
    return 0;
}

FormulaStatus formula_read(Arena *arena, Scope *scope, const char *text, FormulaUse use,
                           Quantity *quantity, Formula **formula, Buffer *problem)
{
    char folded[SPELLING_LONGEST];
    Parser parser = {arena, scope, text, folded, use, problem, .quantity = quantity};
    *quantity = (Quantity){0};
    *formula = NULL;
    unit_find("", use.dimension, &quantity->unit);
    if (!spelling_fold(text, folded) || quantity_lacks_caret(folded) || !parse_formula(&parser)) {
        return parser.is_refused ? FORMULA_REFUSED : FORMULA_NONE;
    }
    Formula read = {.steps = parser.steps, .count = parser.count};
    if (++scope->formula_count > LIMIT_FORMULAS) {
        refuse(&parser, "is one too many; at most %d values may be sums or name others",
               LIMIT_FORMULAS);
    } else if (parser.references == 0) {
        Rounded result = formula_estimate(&read, no_lookup, NULL);
        quantity->value = result.value + 0.0;
        quantity->last_digit = 2 * result.error;
        if (!isfinite(quantity->value + quantity->last_digit)) {
            refuse(&parser, "has no value; check for a division by zero");
        }
    } else {
        size_t size = (size_t)read.count * sizeof(FormulaStep);
        read.steps = memcpy(arena_allocate(arena, size), parser.steps, size);
        *formula = memcpy(arena_allocate(arena, sizeof read), &read, sizeof read);
    }
    return parser.is_refused ? FORMULA_REFUSED : FORMULA_READ;
}
