#include "scenario/yaml/repair.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "scenario/keys/keys.h"
#include "scenario/units/spelling.h"
#include "scenario/yaml/tidy.h"

#define NO_KEY "this line has no key; write key: value, or start a remark with #"
#define NEEDS_DASH "each entry of a list starts with a dash; write - and a space before it"
#define OPEN_QUOTE "this quote is never closed; end the text with the same straight quote"
#define MISSING_COLON "a colon is missing after the key; write key: value"

#define KEY_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* One line of text that may not be YAML, taken as "  - key" and what follows the key. */
typedef struct {
    const char *start, *key, *after_key, *end;
} Line;

/* Counts from 1. Past the end it gives the last line. */
static Line find_line(const char *text, int number)
{
    for (const char *end; number > 1 && (end = strchr(text, '\n')); number--) {
        text = end + 1;
    }
    const char *key = text + strspn(text, " \t-");
    return (Line){text, key, key + strspn(key, KEY_LETTERS), text + strcspn(text, "\n")};
}

static const char *find_in_line(const char *from, Line line, const char *part)
{
    return text_find_within(from, (size_t)(line.end - from), part);
}

enum {
    FULL_WIDTH_COLON = 0xff1a
};

/* A typo's place, what to say about it, and what to read instead of the bytes up to `end`. */
typedef struct {
    const char *start, *end;
    const char *replacement;
    const char *message;
    const char *closing; /* added at the end of the line, or NULL */
} Typo;

static Typo typo_between(const char *start, const char *end, const char *replacement,
                         const char *message)
{
    return (Typo){start, end, replacement, message, NULL};
}

/* What follows the key that starts this text, or NULL if no key does. */
static const char *skip_known_key(const char *text)
{
    size_t length = strspn(text, KEY_LETTERS);
    char *key = string_printf("%.*s", (int)length, text);
    bool is_known = form_has_key_anywhere(&SCENARIO_FORM, key);
    free(key);
    return is_known ? text + length : NULL;
}

/* The "2 s" of "duration 2 s", but not the rest of a sentence such as "at 5 m/s into a wall". */
static bool is_lone_amount(const char *text)
{
    const char *unit = text + strcspn(text, " \n");
    unit += strspn(unit, " ");
    const char *end = unit + strcspn(unit, " \n");
    return isdigit((unsigned char)*text) && strchr("#\n", end[strspn(end, " ")]) &&
           !strchr(".,!", end[-1]) &&
           !text_find_within(text, (size_t)(end - text), DISGUISED_QUESTION_MARK);
}

bool repair_swallows_key(const char *start, const char *end)
{
    for (const char *at = start; (at = memchr(at, '\n', (size_t)(end - at)));) {
        at++;
        const char *after = skip_known_key(at + strspn(at, " -"));
        if (after) {
            after += strspn(after, " ");
            bool is_amount = is_lone_amount(after);
            uint32_t code = utf8_next(&after);
            if (is_amount || code == FULL_WIDTH_COLON ||
                (code && code < 0x80 && strchr(":=;[", (int)code))) {
                return true;
            }
        }
    }
    return false;
}

/* "1. name: A" or "* name: A", as a word processor or Markdown writes a list. */
static Typo find_false_dash(Line line)
{
    const char *mark = line.key + strspn(line.key, "0123456789");
    if (!*mark || !strchr(mark > line.key ? ".)" : "*+", *mark) || mark[1] != ' ' ||
        !find_in_line(mark, line, ":")) {
        return (Typo){0};
    }
    return typo_between(line.key, mark + 1, mark > line.key ? "- " : "-", NEEDS_DASH);
}

/* "- name: A, mass: 2" */
static Typo find_missing_braces(Line line)
{
    if (line.after_key[0] != ':' || line.key == line.start || find_in_line(line.key, line, "{") ||
        find_in_line(line.key, line, "}")) {
        return (Typo){0};
    }
    for (const char *at = line.key; (at = find_in_line(at, line, ", ")); at++) {
        const char *after = skip_known_key(at + 2);
        if (after && *after == ':') {
            return (Typo){line.key, line.key, "{",
                          "keys that share a line need braces; write {name: A, mass: 2}, or give "
                          "each key a line of its own",
                          "}"};
        }
    }
    return (Typo){0};
}

/* "{color: #ff0000}", whose closing brace is lost in the comment. */
static Typo find_comment_in_braces(Line line)
{
    const char *hash = find_in_line(line.start, line, " #");
    const char *open = find_in_line(line.start, line, "{");
    if (!hash || !open || open > hash || strchr(" \n", hash[2]) ||
        memchr(open, '"', (size_t)(hash - open)) || memchr(open, '}', (size_t)(hash - open)) ||
        !find_in_line(hash, line, "}")) {
        return (Typo){0};
    }
    return typo_between(hash + 1, hash + 2, "",
                        "YAML takes # for the start of a comment; put the whole value in quotes, "
                        "as in \"#ff0000\" or \"Ball #1\"");
}

static Typo find_tight_dash(Line line)
{
    if (line.key == line.start || line.key[-1] != '-' ||
        (line.after_key == line.key && line.key[0] != '{')) {
        return (Typo){0};
    }
    return typo_between(line.key, line.key, " ", "a dash needs a space after it; write - name: A");
}

static Typo find_bad_separator(Line line)
{
    const char *at = line.after_key + strspn(line.after_key, " ");
    if (line.after_key == line.key) {
        return (Typo){0};
    }
    if (at[0] == ':' && !strchr(" \t\n", at[1])) {
        return typo_between(at, at + 1, ": ", "a colon needs a space after it; write key: value");
    }
    const char *end = at;
    uint32_t code = utf8_next(&end);
    if (code == '=' || code == ';' || code == FULL_WIDTH_COLON) {
        return typo_between(at, end, ": ", "a key must end in a plain colon; write key: value");
    }
    if (at > line.after_key && code >= '0' && code <= '9' && !find_in_line(at, line, ":")) {
        return typo_between(at, at, ": ", MISSING_COLON);
    }
    return (Typo){0};
}

static Typo find_keyless_line(Line line)
{
    if (strchr(" \t\n#-{}[]\"'", line.start[0]) || find_in_line(line.start, line, ":")) {
        return (Typo){0};
    }
    if (line.after_key + strspn(line.after_key, " ") == line.end) {
        return typo_between(line.after_key, line.end, ":", MISSING_COLON);
    }
    return typo_between(line.start, line.end, "", NO_KEY);
}

static bool has_text_key(Line line)
{
    static const char *const keys[] = {"title", "text", "name", "font", "question"};
    char *key = string_printf("%.*s", (int)(line.after_key - line.key), line.key);
    bool found = false;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        found = found || spelling_matches(key, keys[i]);
    }
    free(key);
    return found && line.after_key[0] == ':';
}

static const char *fault_in_quoted_text(const char *value, Line line)
{
    const char *close = memchr(value + 1, value[0], (size_t)(line.end - value - 1));
    if (!close) {
        return OPEN_QUOTE;
    }
    if (value[0] == '"' && find_in_line(value, line, "\\")) {
        return "between double quotes a backslash starts a code; use single quotes: 'C:\\fonts'";
    }
    if (!strchr("\n#,", close[1 + strspn(close + 1, " ")])) {
        return "the text goes on after its closing quote; put all of it in the other kind of "
               "quotes";
    }
    return NULL;
}

static Typo find_unquoted_text(Line line)
{
    if (!has_text_key(line)) {
        return (Typo){0};
    }
    const char *value = line.after_key + 1 + strspn(line.after_key + 1, " \t");
    const char *message = NULL;
    if (value == line.end) {
        return (Typo){0};
    }
    if (strchr("\"'", value[0])) {
        message = fault_in_quoted_text(value, line);
    } else if (find_in_line(value, line, ": ") || line.end[-1] == ':') {
        message = "YAML takes the colon in this text for the end of a key; put the whole text in "
                  "straight quotes, as in \"Lesson 1: momentum\", and each key on its own line";
    } else if (strchr("[]{}@`%&*!|>,-", value[0])) {
        message = "the sign that starts this text means something to YAML; put the text in quotes";
    }
    return typo_between(value, line.end, "text", message);
}

static void report(const Buffer *text, const char *at, const char *message,
                   Diagnostics *diagnostics)
{
    diagnostics_error(diagnostics, place_in_text(text->bytes, at), "%s", message);
}

static void replace(Buffer *text, Typo typo)
{
    Buffer mended = {0};
    buffer_append(&mended, text->bytes, (size_t)(typo.start - text->bytes));
    buffer_append_string(&mended, typo.replacement);
    size_t rest_of_line = strcspn(typo.end, "#\n");
    buffer_append(&mended, typo.end, rest_of_line);
    buffer_printf(&mended, "%s%s", typo.closing ? typo.closing : "", typo.end + rest_of_line);
    buffer_free(text);
    *text = mended;
}

/* One message stands for every tab in the file. */
static bool mend_tabs(Buffer *text, Line line, Diagnostics *diagnostics)
{
    const char *tab = memchr(line.start, '\t', (size_t)(line.key - line.start));
    if (!tab) {
        return false;
    }
    report(text, tab, "YAML does not allow a tab in indentation; replace each tab with two spaces",
           diagnostics);
    Buffer mended = {0};
    for (size_t i = 0; i < text->length; i++) {
        bool is_tab = text->bytes[i] == '\t';
        buffer_append(&mended, is_tab ? "  " : &text->bytes[i], is_tab ? 2 : 1);
    }
    buffer_free(text);
    *text = mended;
    return true;
}

static bool mend_line(Buffer *text, int number, Diagnostics *diagnostics)
{
    static Typo (*const finders[])(Line) = {
        find_tight_dash,     find_false_dash,        find_bad_separator, find_keyless_line,
        find_missing_braces, find_comment_in_braces, find_unquoted_text};
    Line line = find_line(text->bytes, number);
    for (int i = 0; i < COUNT_OF(finders); i++) {
        Typo typo = finders[i](line);
        if (typo.message) {
            report(text, typo.start, typo.message, diagnostics);
            replace(text, typo);
            return true;
        }
    }
    return false;
}

/* The nearest earlier line that is neither empty nor a comment. */
static int previous_line(const char *text, int number)
{
    int previous = number;
    for (int at = 1; at < number && text; at++) {
        previous = strchr("\n#", text[strspn(text, " ")]) ? previous : at;
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return previous;
}

bool repair_typo(Buffer *text, SyntaxError error, Diagnostics *diagnostics)
{
    /* libyaml often notices a typo only on the line after it. */
    return mend_tabs(text, find_line(text->bytes, error.place.line), diagnostics) ||
           mend_line(text, error.start.line, diagnostics) ||
           mend_line(text, error.place.line, diagnostics) ||
           mend_line(text, previous_line(text->bytes, error.place.line), diagnostics);
}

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

void repair_explain(const char *text, SyntaxError error, const char *setting,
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
