/* Instruments' exports, under options that the length picks. */
#include "fuzz/auditing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const AuditOptions options[] = {
        {.mass = "1"},
        {.mass = "250g,500g ± 1g", .unit = "cm"},
        {.mass = "1", .flip = "2"},
        {.mass = "1", .columns = "t,x1,x2"},
        {.mass = "1", .columns = "-,u1,u2,v1,v2"},
    };
    fuzz_audit(data, size, options[size % (size_t)COUNT_OF(options)]);
    return 0;
}
