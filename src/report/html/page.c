#include "report/html/page.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "base/utf8.h"

/* In characters. Cutting users' text short is what bounds the size of the page. */
enum {
    LONGEST_TEXT = 300,
    LONGEST_NAME = 40
};

static const double ROUNDING_SHARE = 1e-12;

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

void page_write(const Page *page, const char *form, const char *const *strings)
{
    fill(page->out, form, strings, true);
}

void page_element(const Page *page, const char *tag, const char *form, const char *const *strings)
{
    buffer_printf(page->out, "<%s>", tag);
    page_write(page, form, strings);
    buffer_printf(page->out, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

Label page_label(const char *form, const char *const *strings)
{
    Buffer text = {0};
    fill(&text, form, strings, false);
    return take_label(&text);
}

Label page_drift(double value)
{
    const char *one_times = "1×";
    Figure number = figure(value, 2);
    bool is_power = strncmp(number.text, one_times, strlen(one_times)) == 0;
    return LABEL("{1}", number.text + (is_power ? strlen(one_times) : 0));
}

Label page_time(double time)
{
    return LABEL("t\u00a0=\u00a0{1}\u00a0s", NUMBER(time));
}

double page_tidy(double value, double scale)
{
    return fabs(value) < ROUNDING_SHARE * scale ? 0 : value;
}

double page_momentum_scale(const Page *page)
{
    double mass = 0;
    for (int i = 0; i < page->scenario->model.balls.count; i++) {
        const Ball *ball = &page->scenario->model.balls.items[i];
        mass += ball->fixed ? 0 : ball->mass;
    }
    double kinetic = 0;
    for (int i = 0; i < page->run->history.count; i++) {
        kinetic = greater(kinetic, page->run->history.items[i].kinetic);
    }
    return sqrt(2 * mass * kinetic);
}

Label page_vector(Vec2 vector, double scale)
{
    scale = greater(scale, vec2_length(vector));
    return LABEL("({1}, {2})", NUMBER(page_tidy(vector.x, scale)),
                 NUMBER(page_tidy(vector.y, scale)));
}

Label page_angle(Vec2 vector)
{
    if (vec2_is_zero(vector)) {
        return (Label){"–"};
    }
    return LABEL("{1}°", NUMBER(page_tidy(maths_angle_degrees(vector), 360)));
}

Label page_ball_name(const Page *page, int ball)
{
    Buffer text = {0};
    append_text(&text, page->scenario->model.balls.items[ball].name, LONGEST_NAME, false);
    return take_label(&text);
}

static Label wall_name(const Page *page, int index)
{
    const Words *words = page->words;
    const Wall *walls = page->scenario->model.walls.items;
    Vec2 inward = vec2_perp(vec2_sub(walls[index].to, walls[index].from));
    if (walls[index].kind == WALL_FLOOR) {
        return LABEL(words->floor);
    }
    if (walls[index].kind == WALL_BOX) {
        return LABEL(inward.x > 0   ? words->left_wall
                     : inward.x < 0 ? words->right_wall
                     : inward.y > 0 ? words->bottom_wall
                                    : words->top_wall);
    }
    int number = 0;
    for (int i = 0; i <= index; i++) {
        number += walls[i].kind == WALL_SEGMENT;
    }
    return LABEL(words->numbered_wall, COUNT(number));
}

Label page_parties(const Page *page, int ball, int other, int wall)
{
    Label first = page_ball_name(page, ball);
    if (other < 0 && wall < 0) {
        return first;
    }
    Label second = other >= 0 ? page_ball_name(page, other) : wall_name(page, wall);
    return LABEL(page->words->both, first.text, second.text);
}

Label page_impact_parties(const Page *page, const ImpactGroup *group, const Impact *impact)
{
    return page_parties(page, group->balls[impact->a].ball, impact_other_ball(group, impact),
                        impact->wall);
}

Label page_anchor(const Page *page, int64_t collision)
{
    Label label;
    snprintf(label.text, sizeof label.text, "collision-%d-%" PRId64, page->panel, collision);
    return label;
}

void page_note_rest(const Page *page, int count, int most)
{
    if (count > most) {
        ELEMENT(page, "p class=\"note\"", page->words->and_more, COUNT(count - most));
    }
}

void page_key(const Page *page, const char *style, const char *path, const char *name)
{
    ELEMENT(page, "span", "<svg viewBox=\"0 0 28 12\"><path class=\"{1}\" d=\"{2}\"/></svg>{3}",
            style, path, name);
}

const char *page_tone_class(PageTone tone)
{
    static const char *const classes[] = {
        [TONE_PASS] = "pass", [TONE_FAIL] = "fail", [TONE_INTENDED] = "intended"};
    return classes[tone];
}

PageTone page_failure_tone(const Page *page)
{
    return page->run->judged_by_claims ? TONE_INTENDED : TONE_FAIL;
}

void page_badge(const Page *page, PageTone tone, const char *text)
{
    WRITE(page, "<span class=\"badge {1}\">{2} {3}</span>", page_tone_class(tone),
          tone == TONE_PASS ? "✓" : "✗", text);
}
