/* Any text is refused with a remedy, is no formula, or works out the same each time. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "scenario/keys/formula.h"
#include "scenario/units/direction.h"

static double look_up_two(const Reference *reference, void *context)
{
    assert(reference->key && reference->table && reference->ball < 3);
    ++*(int *)context;
    return 2;
}

static void check_formula(const Formula *formula, bool is_outcome)
{
    int lookups = 0;
    double value = formula_evaluate(formula, look_up_two, &lookups);
    assert(formula_reference(formula, lookups - 1) && !formula_reference(formula, lookups));
    for (int i = 0; i < lookups; i++) {
        assert(is_outcome || !formula_reference(formula, i)->is_outcome);
    }
    assert(isnan(value) || value == formula_evaluate(formula, look_up_two, &lookups));
}

static void check_directions(const char *text)
{
    Quantity angle;
    VectorText parts;
    assert(!direction_parse(text, &angle) || angle.last_digit >= 0);
    assert(!direction_split(text, &parts) || parts.second[0]);
    assert(!direction_split_components(text, &parts) || parts.first[0] || parts.second[0]);
}

/* The first byte picks the dimension, and whether outcomes may be named. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    const char *names[] = {"A", "B", "Cart 1"};
    Scope scope = {.names = {names, COUNT_OF(names), COUNT_OF(names)}};
    Dimension dimension = (Dimension)(data[0] % DIMENSION_COUNT);
    FormulaUse use = {dimension, dimension == DIMENSION_MASS ? 9.8 : 0, data[0] > 127};
    Arena arena = {0};
    Buffer text = {0};
    Buffer problem = {0};
    buffer_append(&text, data + 1, size - 1);
    Quantity quantity;
    Formula *formula;
    FormulaStatus status =
        formula_read(&arena, &scope, text.bytes, use, &quantity, &formula, &problem);
    assert((status == FORMULA_REFUSED) == (strstr(buffer_string(&problem), "; ") != NULL));
    if (formula) {
        check_formula(formula, use.is_outcome);
    } else if (status == FORMULA_READ) {
        assert(isfinite(quantity.value) && quantity.last_digit >= 0);
    }
    check_directions(text.bytes);
    buffer_free(&problem);
    buffer_free(&text);
    arena_free(&arena);
    return 0;
}
