/* Any text is either refused with a remedy, or is a finite number that reads back the same. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "scenario/units/quantity.h"

static void check_round_trip(const Quantity *quantity, Dimension dimension)
{
    Quantity again;
    char *plain = string_printf("%.16e", quantity->value);
    assert(quantity_parse(plain, dimension, &again, NULL) && again.value == quantity->value);
    free(plain);

    Unit unit;
    assert(unit_find(quantity->unit.symbol, dimension, &unit));
    assert(fabs(unit_size(&unit) / unit_size(&quantity->unit) - 1) < 1e-14);
}

/* The first byte picks the dimension and the decimal mark. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    Dimension dimension = (Dimension)(data[0] % DIMENSION_COUNT);
    DecimalMark mark = (DecimalMark)(data[0] / DIMENSION_COUNT % 3);
    Buffer text = {0};
    Buffer problem = {0};
    buffer_append(&text, data + 1, size - 1);
    Quantity quantity;
    if (quantity_parse_marked(text.bytes, dimension, mark, &quantity, &problem)) {
        assert(isfinite(quantity.value) && quantity.last_digit >= 0 && problem.length == 0);
        check_round_trip(&quantity, dimension);
    } else {
        assert(strstr(buffer_string(&problem), "; "));
    }
    buffer_free(&problem);
    buffer_free(&text);
    return 0;
}
