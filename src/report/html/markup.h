/* Writing an offline page. Users' text reaches it only as an argument of WRITE or ELEMENT, or
 * through html_text, which escape it. */
#ifndef CAROM_REPORT_HTML_MARKUP_H
#define CAROM_REPORT_HTML_MARKUP_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/figure.h"

/* A short run of plain text. Returned by value, it lasts until the end of the statement. */
typedef struct {
    char text[640];
} Label;

/* Each takes a template and its strings. In a template, {1} to {9} stand for the strings and
 * [a|b] is a fraction. ELEMENT wraps the result in a tag, which may carry attributes. */
#define WRITE(out, ...) html_write(out, TEMPLATE_AND_LIST(__VA_ARGS__, NULL))
#define ELEMENT(out, tag, ...) html_element(out, tag, TEMPLATE_AND_LIST(__VA_ARGS__, NULL))
#define LABEL(...) html_label(TEMPLATE_AND_LIST(__VA_ARGS__, NULL))
#define TEMPLATE_AND_LIST(form, ...) (form), ((const char *const[]){__VA_ARGS__})

void html_write(Buffer *out, const char *form, const char *const *strings);
void html_element(Buffer *out, const char *tag, const char *form, const char *const *strings);
Label html_label(const char *form, const char *const *strings);

/* For text longer than the 300 characters at which a template cuts its strings. */
void html_text(Buffer *out, const char *text, int longest);

/* A name, cut to a length that suits a table. */
Label html_name(const char *name);

#define NUMBER(value) figure(value, 4).text
#define DRIFT(value) html_drift(value).text
#define COUNT(value) figure_count(value).text

/* Two figures, with 10⁻¹² for 1×10⁻¹². */
Label html_drift(double value);

/* All up to the opening of <main>. `extra_style` follows the shared style sheet. */
void html_begin(Buffer *out, const char *language, const char *title, const char *extra_style);
void html_end(Buffer *out);
void html_style(Buffer *out);

typedef enum {
    BADGE_PASS,
    BADGE_FAIL,
    BADGE_INTENDED /* a failure that does not count against the verdict */
} BadgeTone;

const char *html_tone_class(BadgeTone tone);
void html_badge(Buffer *out, BadgeTone tone, const char *text);
void html_banner(Buffer *out, bool passed, const char *verdict, const char *reason);

/* One of a row inside <div class="tiles">. */
void html_tile(Buffer *out, const char *value, const char *name);

/* An entry of a legend: an SVG path 28 by 12 in size, and what it stands for. */
void html_key(Buffer *out, const char *style, const char *path, const char *name);

#endif
