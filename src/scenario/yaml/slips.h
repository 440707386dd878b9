/* The slips of typing that are plain enough to mend, so that one run finds the errors after them.
 */
#ifndef CAROM_SCENARIO_YAML_SLIPS_H
#define CAROM_SCENARIO_YAML_SLIPS_H

#include "scenario/yaml/syntax_error.h"

/* If the error is a known slip, reports it and rewrites the text so that reading can go on. */
bool slips_mend(Buffer *text, SyntaxError error, Diagnostics *diagnostics);

/* Whether a later line of this unquoted value is a mistyped "key: value", indented so far that YAML
 * reads it as more text. */
bool slips_swallows_key(const char *start, const char *end);

#endif
