/* Tables of collisions and logs, with no options. */
#include "fuzz/auditing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_audit(data, size, (AuditOptions){0});
    return 0;
}
