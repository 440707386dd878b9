#include "report/html/markup.h"

#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

/* In characters. Cutting users' text short is what bounds the size of the page. */
enum {
    LONGEST_TEXT = 300,
    LONGEST_NAME = 40
};

static const char *entity(uint32_t character)
{
    switch (character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    default:
        return NULL;
    }
}

static void append_text(Buffer *out, const char *text, int longest, bool escape)
{
    for (int length = 0; *text != '\0' && length < longest; length++) {
        uint32_t character = utf8_next(&text);
        if (escape && entity(character) != NULL) {
            buffer_append_string(out, entity(character));
        } else {
            utf8_append(out, utf8_printable(character));
        }
    }
    buffer_append_string(out, *text != '\0' ? "…" : "");
}

static const char *fraction_markup(char mark)
{
    switch (mark) {
    case '[':
        return "<span class=\"fraction\"><span>";
    case '|':
        return "</span><span>";
    case ']':
        return "</span></span>";
    default:
        return NULL;
    }
}

static void fill(Buffer *out, const char *form, const char *const *strings, bool escape)
{
    int count = 0;
    while (strings[count] != NULL) {
        count++;
    }
    for (const char *at = form; *at != '\0'; at++) {
        if (at[0] == '{' && at[1] >= '1' && at[1] < '1' + count && at[2] == '}') {
            append_text(out, strings[at[1] - '1'], LONGEST_TEXT, escape);
            at += 2;
        } else if (fraction_markup(*at) != NULL) {
            buffer_append_string(out, fraction_markup(*at));
        } else {
            buffer_append(out, at, 1);
        }
    }
}

static Label take_label(Buffer *text)
{
    Label label;
    snprintf(label.text, sizeof label.text, "%s", buffer_string(text));
    buffer_free(text);
    return label;
}

void html_write(Buffer *out, const char *form, const char *const *strings)
{
    fill(out, form, strings, true);
}

void html_element(Buffer *out, const char *tag, const char *form, const char *const *strings)
{
    buffer_printf(out, "<%s>", tag);
    html_write(out, form, strings);
    buffer_printf(out, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

Label html_label(const char *form, const char *const *strings)
{
    Buffer text = {0};
    fill(&text, form, strings, false);
    return take_label(&text);
}

Label html_drift(double value)
{
    const char *one_times = "1×";
    Figure number = figure(value, 2);
    bool is_power = strncmp(number.text, one_times, strlen(one_times)) == 0;
    return LABEL("{1}", number.text + (is_power ? strlen(one_times) : 0));
}

void html_text(Buffer *out, const char *text, int longest)
{
    append_text(out, text, longest, true);
}

Label html_name(const char *name)
{
    Buffer text = {0};
    append_text(&text, name, LONGEST_NAME, false);
    return take_label(&text);
}

void html_begin(Buffer *out, const char *language, const char *title, const char *extra_style)
{
    WRITE(out,
          "<!DOCTYPE html>\n<html lang=\"{1}\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<title>{2}</title>\n<style>\n",
          language, title);
    html_style(out);
    buffer_append_string(out, extra_style);
    WRITE(out, "</style>\n</head>\n<body>\n<main>\n");
}

void html_end(Buffer *out)
{
    WRITE(out, "</main>\n</body>\n</html>\n");
}

const char *html_tone_class(BadgeTone tone)
{
    static const char *const classes[] = {
        [BADGE_PASS] = "pass", [BADGE_FAIL] = "fail", [BADGE_INTENDED] = "intended"};
    return classes[tone];
}

void html_badge(Buffer *out, BadgeTone tone, const char *text)
{
    WRITE(out, "<span class=\"badge {1}\">{2} {3}</span>", html_tone_class(tone),
          tone == BADGE_PASS ? "✓" : "✗", text);
}

void html_banner(Buffer *out, bool passed, const char *verdict, const char *reason)
{
    WRITE(out, "<div class=\"verdict {1}\"><strong>{2} {3}</strong><span>{4}</span></div>\n",
          html_tone_class(passed ? BADGE_PASS : BADGE_FAIL), passed ? "✓" : "✗", verdict, reason);
}

void html_tile(Buffer *out, const char *value, const char *name)
{
    ELEMENT(out, "div", "<strong>{1}</strong>{2}", value, name);
}

void html_key(Buffer *out, const char *style, const char *path, const char *name)
{
    ELEMENT(out, "span", "<svg viewBox=\"0 0 28 12\"><path class=\"{1}\" d=\"{2}\"/></svg>{3}",
            style, path, name);
}
