#include "scenario/yaml/syntax_error.h"

#include <ctype.h>

#include "base/utf8.h"
#include "scenario/yaml/node.h"
#include "scenario/yaml/typed_line.h"

#define BAD_INDENT                                                                                 \
    "this line does not line up with those above it; give the keys of one entry the same "         \
    "indentation, and end the line that introduces them with a colon"

static const struct {
    const char *problem; /* part of libyaml's message */
    bool at_start;
    const char *message;
} EXPLANATIONS[] = {
    {"expected ',' or ']'", true,
     "this [ is not closed where it should be; put commas between its items, end it with ], and "
     "put text that holds : or # in quotes"},
    {"expected ',' or '}'", true,
     "this { is not closed where it should be; put commas between its keys, end it with }, and "
     "put text that holds : or # or brackets in quotes"},
    {"expected ':'", true, NO_KEY},
    {"mapping values", false, BAD_INDENT},
    {"expected key", false, BAD_INDENT},
    {"<document start>", false, BAD_INDENT},
    {"expected '-'", false, BAD_INDENT},
    {"mapping keys", false,
     "a value cannot be ?; write it out, or remove the key to get its default"},
    {"sequence entries", false, "a list cannot start here; begin each - on a line of its own"},
    {"end of stream", true, OPEN_QUOTE},
    {"escape", false, "between double quotes a backslash starts a code; use single quotes"},
    {"control characters", false, "there is an invisible control character here; retype the line"},
    {"cannot start any token", false,
     "YAML does not allow a value to start with this sign; put the value in quotes"},
    {"node content", false, "a value is missing here; remove the stray comma or close the bracket"},
};

/* What the line shows is more telling than what libyaml expected. */
static const char *explain_by_line(const char *text, SyntaxError error)
{
    Line line = find_line(text, error.place.line);
    int column = error.place.column;
    const char *at = line.start;
    while (at < line.end && --column > 0) {
        utf8_next(&at);
    }
    const char *before = at;
    while (before > line.start && before[-1] == ' ') {
        before--;
    }
    if (find_in_line(line.start, line, "，")) {
        return "the comma in this line is a full-width one, which YAML takes for a letter; retype "
               "it with the keyboard set to English";
    }
    if (*at == '{' && before == line.start && strstr(error.problem, "expected key")) {
        return NEEDS_DASH;
    }
    if (before > line.start && before[-1] == ']' && isalpha((unsigned char)*at)) {
        return "nothing can follow a ]; give each number its own unit, as in [3 m/s, 4 m/s], and "
               "put a comma before the next key";
    }
    if (*at == ':' && error.start.line == error.place.line &&
        strstr(error.problem, "expected ','")) {
        return "this colon does not end a key; put text that holds a colon in quotes, and a comma "
               "before each key";
    }
    if (at < line.end && strchr("]},", *at) && before > line.start && strchr("]}", before[-1])) {
        return "this comma or bracket is out of place; remove it, or match it with its opening "
               "bracket";
    }
    return NULL;
}

void syntax_error_explain(const char *text, SyntaxError error, const char *setting,
                          Diagnostics *diagnostics)
{
    Node culprit = {.setting = setting, .place = error.place};
    const char *message = explain_by_line(text, error);
    for (int i = 0; !message && i < COUNT_OF(EXPLANATIONS); i++) {
        if (strstr(error.problem, EXPLANATIONS[i].problem)) {
            message = EXPLANATIONS[i].message;
            culprit.place = EXPLANATIONS[i].at_start ? error.start : error.place;
        }
    }
    culprit.place = setting ? NOWHERE : culprit.place;
    if (message) {
        node_error(diagnostics, &culprit, "%s", message);
    } else {
        node_error(diagnostics, &culprit,
                   "this is not YAML (%s); write key: value, and put text in quotes",
                   error.problem);
    }
}
