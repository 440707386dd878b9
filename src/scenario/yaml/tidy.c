#include "scenario/yaml/tidy.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/utf8.h"

/* YAML would start a new line at these, which no editor shows. */
static bool is_hidden_line_break(uint32_t code)
{
    return code == 0x85 || code == 0x2028 || code == 0x2029 || code == '\f' || code == '\v';
}

/* 0x3164 is the blank letter of Korean keyboards. */
static bool is_blank(uint32_t code)
{
    return encoding_is_space(code) || code == 0x3164 || code == '\t' || is_hidden_line_break(code);
}

static uint32_t peek(const char *text)
{
    return utf8_next(&text);
}

static const char *skip_blanks(const char *text)
{
    while (is_blank(peek(text))) {
        utf8_next(&text);
    }
    return text;
}

/* A special space between two words is the writer's choice. Beside punctuation it is layout. */
static const char *tidy_blanks(const char *text, bool starts_line, Buffer *tidy)
{
    const char *end = skip_blanks(text);
    bool ends_content = strchr("\n#", *end);
    bool is_layout = starts_line || ends_content ||
                     strchr(":-,[{", tidy->bytes[tidy->length - 1]) || strchr(",]}", *end);
    while (text < end) {
        uint32_t code = utf8_next(&text);
        bool is_plain = code == '\t' ? ends_content : is_layout || is_hidden_line_break(code);
        utf8_append(tidy, is_plain ? ' ' : code);
    }
    return end;
}

/* 0x3161 is the Korean vowel that looks like a dash, and 0x318d the Korean middle dot. */
static bool is_bullet(uint32_t code)
{
    return encoding_is_dash(code) || code == 0x2022 || code == 0xb7 || code == 0x25cf ||
           code == 0x25e6 || code == 0x3161 || code == 0x318d;
}

/* The lines that fence off an example in Markdown are often copied with it. */
static const char *skip_fence(const char *line)
{
    if (strncmp(line, "```", 3) != 0) {
        return line;
    }
    const char *end = line + strspn(line, "`");
    end = skip_blanks(end + strspn(end, "abcdefghijklmnopqrstuvwxyz"));
    return strchr("\n", *end) ? end : line;
}

void tidy_text(const char *text, Buffer *tidy)
{
    bool starts_line = true;
    buffer_reserve(tidy, 0);
    text = skip_fence(text);
    /* JSON may be indented with tabs, even before its first brace. */
    for (bool is_json = text[strspn(text, " \t\n")] == '{'; is_json && *text != '{'; text++) {
        utf8_append(tidy, *text == '\n' ? '\n' : ' ');
    }
    while (*text) {
        if (is_blank(peek(text))) {
            text = tidy_blanks(text, starts_line, tidy);
            continue;
        }
        uint32_t code = utf8_next(&text);
        if (encoding_is_invisible(code)) {
            continue;
        }
        utf8_append(tidy, starts_line && is_bullet(code) && is_blank(peek(text)) ? '-' : code);
        starts_line = code == '\n';
        text = starts_line ? skip_fence(text) : text;
    }
}

enum {
    ESCAPE_LENGTH = sizeof "uD83D" - 1
};

/* The half of a surrogate pair that "uD83D" stands for, or 0. */
static uint32_t surrogate_at(const char *text)
{
    char digits[ESCAPE_LENGTH] = "";
    for (int i = 1; text[0] == 'u' && i < ESCAPE_LENGTH && text[i]; i++) {
        digits[i - 1] = text[i];
    }
    uint32_t code = (uint32_t)strtoul(digits, NULL, 16);
    return code >= 0xd800 && code <= 0xdfff ? code : 0;
}

void disguise_text(const char *text, Buffer *disguised)
{
    bool is_json = text[strspn(text, " \n")] == '{';
    while (*text) {
        size_t plain = strcspn(text, "?\\\"");
        size_t gap = *text == '"' && is_json ? strspn(text + 1, " \t\n") : 0;
        if (*text == '?' || (*text == '\\' && surrogate_at(text + 1))) {
            buffer_append_string(disguised,
                                 *text++ == '?' ? DISGUISED_QUESTION_MARK : DISGUISED_BACKSLASH);
        } else if (gap > 0 && text[1 + gap] == ':' && memchr(text + 1, '\n', gap)) {
            /* JSON lets a colon stand on a later line than its key, and YAML does not. */
            buffer_printf(disguised, "\":%.*s ", (int)gap, text + 1);
            text += gap + 2;
        } else {
            plain += plain > 0 ? 0 : strncmp(text, "\\\\", 2) == 0 ? 2 : 1;
            buffer_append(disguised, text, plain);
            text += plain;
        }
    }
}

static const char *skip(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

/* `text` follows the backslash of a surrogate. Half a pair is a damaged letter. */
static const char *append_surrogates(const char *text, Buffer *meant)
{
    uint32_t high = surrogate_at(text);
    const char *next = skip(text + ESCAPE_LENGTH, DISGUISED_BACKSLASH);
    uint32_t low = next ? surrogate_at(next) : 0;
    bool is_pair = high < 0xdc00 && low >= 0xdc00;
    utf8_append(meant,
                is_pair ? 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00) : UTF8_REPLACEMENT);
    return (is_pair ? next : text) + ESCAPE_LENGTH;
}

char *disguise_remove(Arena *arena, const char *text, size_t length, bool has_escapes)
{
    char *copy = arena_copy(arena, text, length);
    if (!strchr(copy, DISGUISED_QUESTION_MARK[0])) {
        return copy;
    }
    Buffer meant = {0};
    for (const char *at = copy; *at;) {
        const char *rest = skip(at, DISGUISED_BACKSLASH);
        if (rest && has_escapes && surrogate_at(rest)) {
            at = append_surrogates(rest, &meant);
        } else if (rest || skip(at, DISGUISED_QUESTION_MARK)) {
            buffer_append_string(&meant, rest ? "\\" : "?");
            at += strlen(DISGUISED_QUESTION_MARK);
        } else {
            buffer_append(&meant, at++, 1);
        }
    }
    copy = arena_copy_string(arena, meant.bytes);
    buffer_free(&meant);
    return copy;
}
