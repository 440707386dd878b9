/* Angular momentum on each side of a hit, worked as a pupil would: L = mvr, and L = Iω. */
#include "base/figure.h"
#include "scene/cards/cards.h"

#define ROW 40.0
#define TALLEST_ROW 58.0
#define GAP 18.0
#define WIDEST_WORKING 675.0 /* a longer one is shown only where there happens to be room */
#define WIDEST_OF_MANY 545.0 /* panels */

enum {
    MOST_TERMS = 3 /* a longer sum is given only as its total */
};

/* Such as "L = mvr = 0.05 × 30 × 1.2" and "1.80". */
typedef struct {
    Phrase formula, working, total; /* the second is the first with its numbers */
} Working;

/* Counted the way that the whole turns, so that a plain problem has no minus signs. */
static bool is_clockwise(const Panel *panel, const Freeze *freeze)
{
    return freeze_angular_terms(freeze, &panel->scenario->model, false).total < 0;
}

static void reverse_terms(AngularTerms *terms)
{
    terms->total = -terms->total;
    for (AngularTerm *term = terms->items; term < terms->items + terms->count; term++) {
        term->value = -term->value;
        term->arm = -term->arm;
        term->spin = -term->spin;
    }
}

static Phrase axis_text(const Film *film, const Panel *panel, const Freeze *freeze)
{
    const PictureWords *words = film->words;
    return phrase("%s%s%s", freeze->has_pivot ? words->about_pivot : words->about_center,
                  is_clockwise(panel, freeze) ? ", " : "",
                  is_clockwise(panel, freeze) ? words->clockwise : "");
}

/* A half such as 3.125 rounds up, as it does among the answers. */
static Figure factor(double value)
{
    return figure(value * (1 + 1e-12), 3);
}

static Phrase product(const AngularTerm *term)
{
    return term->is_spin ? phrase("%s × %s", factor(term->inertia).text, factor(term->spin).text)
                         : phrase("%s × %s × %s", factor(term->mass).text, factor(term->speed).text,
                                  factor(term->arm).text);
}

static Working work_out(const Film *film, const Panel *panel, const Freeze *freeze, bool after,
                        bool hidden)
{
    const Gauge *gauge = &film->gauges.angular_momentum;
    AngularTerms terms = freeze_angular_terms(freeze, &panel->scenario->model, after);
    if (is_clockwise(panel, freeze)) {
        reverse_terms(&terms);
    }
    Working sum = {phrase("L"), phrase("L"),
                   hidden ? phrase("= ?") : phrase("= %s", gauge_number(gauge, terms.total).text)};
    if (terms.count == 0 || terms.count > MOST_TERMS) {
        return sum;
    }
    Phrase symbols = {""};
    Phrase numbers = {""};
    for (int i = 0; i < terms.count; i++) {
        const AngularTerm *term = &terms.items[i];
        const char *sign = i == 0 ? (term->value < 0 ? "−" : "") : term->value < 0 ? " − " : " + ";
        symbols = phrase("%s%s%s", symbols.text, i == 0 ? "" : " + ", term->is_spin ? "Iω" : "mvr");
        numbers = phrase("%s%s%s", numbers.text, sign, gauge_number(gauge, fabs(term->value)).text);
    }
    numbers = terms.count == 1 && !gauge->is_power ? product(terms.items) : numbers;
    bool is_bare = hidden || terms.count == MOST_TERMS || (terms.count == 1 && gauge->is_power);
    sum.formula = phrase("L = %s", symbols.text);
    sum.working = is_bare ? sum.formula : phrase("%s = %s", sum.formula.text, numbers.text);
    return sum;
}

static double text_width(const Film *film, const char *text)
{
    return fonts_text_width(film->fonts, text, number_text(SMALLEST_TEXT));
}

static double side_width(const Film *film)
{
    return greater(text_width(film, film->words->before), text_width(film, film->words->after)) +
           GAP;
}

static double row_width(const Film *film, Phrase left, Phrase total)
{
    return side_width(film) + text_width(film, left.text) + GAP + text_width(film, total.text);
}

static bool pivot_is_felt(const Panel *panel, const Freeze *freeze)
{
    return vec2_length(freeze->pivot_impulse) > 5e-4 * panel->survey.top_impulse;
}

static const char *verdict(const Film *film, const Panel *panel, const Freeze *freeze)
{
    if (!freeze->has_pivot) {
        return freeze->contacts[0].hit.mutual ? film->words->no_pivot : "";
    }
    return pivot_is_felt(panel, freeze) ? film->words->pivot_takes : film->words->pivot_idle;
}

double angular_momentum_least_width(const Film *film, const Panel *panel)
{
    double width =
        fonts_text_width(film->fonts, film->words->angular_title, bold_text(CARD_TITLE_SIZE)) +
        text_width(film, film->gauges.angular_momentum.symbol.text) + GAP;
    for (int i = 0; i < 2 * panel->survey.freezes.count; i++) {
        Working sum = work_out(film, panel, &panel->survey.freezes.items[i / 2], i % 2, false);
        width = greater(
            width,
            text_width(film, axis_text(film, panel, &panel->survey.freezes.items[i / 2]).text));
        double widest = film->panel_count < 3 ? WIDEST_WORKING : WIDEST_OF_MANY;
        double full = row_width(film, sum.working, sum.total);
        width = greater(width, full <= widest ? full : row_width(film, sum.formula, sum.total));
    }
    return width + 2 * CARD_PADDING;
}

/* Whether the pivot's impulse has room beside the verdict. */
static bool ends_in_one_row(const Film *film, double width)
{
    const Gauge *gauge = &film->gauges.impulse;
    Phrase widest =
        card_phrase(film->words->pivot_gives, gauge_quantity(gauge, gauge->largest).text);
    return text_width(film, film->words->pivot_takes) + GAP + text_width(film, widest.text) <=
           width - 2 * CARD_PADDING;
}

static int row_count(const Film *film, double width)
{
    bool felt = false;
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        for (int i = 0; i < panel->survey.freezes.count; i++) {
            felt |= pivot_is_felt(panel, &panel->survey.freezes.items[i]);
        }
    }
    return 4 + (felt && !ends_in_one_row(film, width));
}

double angular_momentum_height(const Film *film, const Panel *panel, double width)
{
    (void)panel;
    return CARD_HEADING + ROW * row_count(film, width) + 4;
}

void angular_momentum_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Film *film = shot->film;
    const PictureWords *words = film->words;
    const Theme *theme = shot->theme;
    Rect room = card_heading(pen, shot, card, words->angular_title,
                             film->gauges.angular_momentum.symbol.text);
    Record record = shot_record(shot);
    const Freeze *freeze = record.freeze;
    if (!freeze) {
        return;
    }
    TextStyle style = number_text(SMALLEST_TEXT);
    double pitch = lesser((rect_height(room) + 8) / row_count(film, rect_width(card)), TALLEST_ROW);
    Vec2 at = vec2(room.min.x, room.min.y + pitch / 2 - 6);
    pen_text(pen, axis_text(film, shot->panel, freeze).text, at, ALIGN_LEFT, style, theme->muted);
    double outcome = ease(4 * record.progress - 3);
    bool hidden =
        shot_hides(shot, -1, SECRET_MASS | SECRET_VELOCITY | SECRET_SPIN | SECRET_APPARATUS);
    for (int after = 0; after <= 1; after++) {
        at.y += pitch;
        Working sum = work_out(film, shot->panel, freeze, after, hidden);
        Color color = color_fade(theme->text, after ? outcome : 1);
        pen_text(pen, after ? words->after : words->before, at, ALIGN_LEFT, style, theme->muted);
        bool fits = row_width(film, sum.working, sum.total) <= rect_width(room);
        pen_text(pen, fits ? sum.working.text : sum.formula.text,
                 vec2(at.x + side_width(film), at.y), ALIGN_LEFT, style, color);
        pen_text(pen, sum.total.text, vec2(room.max.x, at.y), ALIGN_RIGHT, style, color);
    }
    bool felt = pivot_is_felt(shot->panel, freeze);
    Color color = color_fade(felt ? theme->normal : theme->muted, outcome);
    pen_text_within(pen, verdict(film, shot->panel, freeze), vec2(at.x, at.y + pitch), ALIGN_LEFT,
                    style, color, rect_width(room));
    if (felt) {
        Phrase impulse =
            hidden ? phrase("?")
                   : gauge_quantity(&film->gauges.impulse, vec2_length(freeze->pivot_impulse));
        bool beside = ends_in_one_row(film, rect_width(card));
        /* In the colour of its arrow on the stage. */
        pen_text_within(pen, card_phrase(words->pivot_gives, impulse.text).text,
                        beside ? vec2(room.max.x, at.y + pitch) : vec2(at.x, at.y + 2 * pitch),
                        beside ? ALIGN_RIGHT : ALIGN_LEFT, style,
                        color_fade(theme->impulse, outcome), rect_width(room));
    }
}
