/* Writing the report's markup. Users' text reaches the page only as an argument of WRITE or
 * ELEMENT, which escape it. */
#ifndef CAROM_REPORT_HTML_PAGE_H
#define CAROM_REPORT_HTML_PAGE_H

#include "base/figure.h"
#include "scenario/scenario.h"
#include "verify/verification.h"
#include "words/report.h"

/* One run's part of the page. */
typedef struct {
    Buffer *out;
    const Words *words;
    const Verification *run;
    const Scenario *scenario;
    int panel; /* from 1; keeps anchors apart */
} Page;

/* A short run of plain text. Returned by value, it lasts until the end of the statement. */
typedef struct {
    char text[640];
} Label;

/* Each takes a template and its strings. In a template, {1} to {9} stand for the strings and
 * [a|b] is a fraction. ELEMENT wraps the result in a tag, which may carry attributes. */
#define WRITE(page, ...) page_write(page, TEMPLATE_AND_LIST(__VA_ARGS__, NULL))
#define ELEMENT(page, tag, ...) page_element(page, tag, TEMPLATE_AND_LIST(__VA_ARGS__, NULL))
#define LABEL(...) page_label(TEMPLATE_AND_LIST(__VA_ARGS__, NULL))
#define TEMPLATE_AND_LIST(form, ...) (form), ((const char *const[]){__VA_ARGS__})

void page_write(const Page *page, const char *form, const char *const *strings);
void page_element(const Page *page, const char *tag, const char *form, const char *const *strings);
Label page_label(const char *form, const char *const *strings);

#define NUMBER(value) figure(value, 4).text
#define DRIFT(value) page_drift(value).text
#define COUNT(value) figure_count(value).text

/* Two figures, with 10⁻¹² for 1×10⁻¹². */
Label page_drift(double value);

/* "t = 2.5 s", which no line breaks. */
Label page_time(double time);

/* Zero for what is only rounding error beside `scale`. */
double page_tidy(double value, double scale);

/* The most momentum that the run's kinetic energy could have carried. */
double page_momentum_scale(const Page *page);

/* "(1.5, −2)", tidied against the larger of its own length and `scale`. */
Label page_vector(Vec2 vector, double scale);

/* The direction in degrees, or a dash for the zero vector. */
Label page_angle(Vec2 vector);

Label page_ball_name(const Page *page, int ball);

/* "A and B", "A and the floor", or "A". The other ball and the wall may be -1. */
Label page_parties(const Page *page, int ball, int other, int wall);
Label page_impact_parties(const Page *page, const ImpactGroup *group, const Impact *impact);

/* The id of the worked example that starts at this row of the log. */
Label page_anchor(const Page *page, int64_t collision);

/* Says how many of `count` things were left off a list that stops at `most`. */
void page_note_rest(const Page *page, int count, int most);

/* An entry of a legend: an SVG path 28 by 12 in size, and what it stands for. */
void page_key(const Page *page, const char *style, const char *path, const char *name);

typedef enum {
    TONE_PASS,
    TONE_FAIL,
    TONE_INTENDED /* a failure that does not count against the verdict */
} PageTone;

const char *page_tone_class(PageTone tone);
PageTone page_failure_tone(const Page *page);
void page_badge(const Page *page, PageTone tone, const char *text);

#endif
