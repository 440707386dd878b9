#include "scenario/keys/schema.h"

#include <stdio.h>

#include "cli/commands.h"

Status command_schema(const Options *options)
{
    (void)options;
    Buffer schema = {0};
    schema_append(&schema);
    fputs(schema.bytes, stdout);
    buffer_free(&schema);
    return STATUS_OK;
}
