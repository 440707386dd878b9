/* One function for each command. Each prints its own messages. */
#ifndef CAROM_CLI_COMMANDS_H
#define CAROM_CLI_COMMANDS_H

#include "cli/options.h"

Status command_render(const Options *options);
Status command_verify(const Options *options);
Status command_still(const Options *options);
Status command_sheet(const Options *options);
Status command_golden(const Options *options);
Status command_audit(const Options *options);
Status command_new(const Options *options);
Status command_join(const Options *options);
Status command_studio(const Options *options);
Status command_schema(const Options *options);

#endif
