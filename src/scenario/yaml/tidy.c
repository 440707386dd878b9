#include "scenario/yaml/tidy.h"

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
