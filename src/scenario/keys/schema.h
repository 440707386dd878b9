/* The key table as a JSON Schema, for editors. */
#ifndef CAROM_SCENARIO_KEYS_SCHEMA_H
#define CAROM_SCENARIO_KEYS_SCHEMA_H

#include "base/buffer.h"

/* It describes the usual spellings. The reader forgives more, and checks far more. */
void schema_append(Buffer *json);

#endif
