/* Text that is not YAML: its errors told in the typist's terms, and the plain ones mended, so that
 * one run finds the errors after them too. */
#ifndef CAROM_SCENARIO_YAML_REPAIR_H
#define CAROM_SCENARIO_YAML_REPAIR_H

#include "base/diagnostics.h"

typedef struct {
    const char *problem; /* in libyaml's words */
    Place place;         /* where libyaml gave up */
    Place start;         /* where the thing that it was reading began */
} SyntaxError;

/* If the error is a known typo, reports it and rewrites the text so that reading can go on. */
bool repair_typo(Buffer *text, SyntaxError error, Diagnostics *diagnostics);

/* Reports any other. `setting` is the KEY=VALUE that the text is part of, or NULL. */
void repair_explain(const char *text, SyntaxError error, const char *setting,
                    Diagnostics *diagnostics);

/* Whether a later line of this unquoted value is a mistyped "key: value", indented so far that YAML
 * reads it as more text. */
bool repair_swallows_key(const char *start, const char *end);

#endif
