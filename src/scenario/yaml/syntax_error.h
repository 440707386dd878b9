/* Where text fails to be YAML, told in the typist's terms. */
#ifndef CAROM_SCENARIO_YAML_SYNTAX_ERROR_H
#define CAROM_SCENARIO_YAML_SYNTAX_ERROR_H

#include "base/diagnostics.h"

/* Said whether or not the slip can be mended. */
#define NO_KEY "this line has no key; write key: value, or start a remark with #"
#define NEEDS_DASH "each entry of a list starts with a dash; write - and a space before it"
#define OPEN_QUOTE "this quote is never closed; end the text with the same straight quote"

typedef struct {
    const char *problem; /* in libyaml's words */
    Place place;         /* where libyaml gave up */
    Place start;         /* where the thing that it was reading began */
} SyntaxError;

/* `setting` is the KEY=VALUE that the text is part of, or NULL. */
void syntax_error_explain(const char *text, SyntaxError error, const char *setting,
                          Diagnostics *diagnostics);

#endif
