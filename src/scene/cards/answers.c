/* What the problem asks: each unknown as "?" until it has happened, and then its value. */
#include "scene/cards/cards.h"

#define ROW 42.0
#define TALLEST_ROW 60.0
#define VALUE_SIZE 36.0
#define BARE_MARGIN 14.0
#define GAP 24.0
#define WIDEST_CARD 760.0

static bool is_of_ball(const Variable *variable)
{
    return variable->owner == OWNER_BALL || variable->owner == OWNER_STRING ||
           variable->owner == OWNER_SPRING;
}

static const char *quantity_words(const PictureWords *words, const Variable *variable)
{
    if (variable->owner == OWNER_CONTACT && variable->quantity == QUANTITY_TIME) {
        return words->contact_time;
    }
    if (variable->owner == OWNER_CONTACT && variable->quantity == QUANTITY_DISTANCE) {
        return words->squash_depth;
    }
    if (variable->owner == OWNER_EXPLOSION && variable->quantity == QUANTITY_ENERGY) {
        return words->energy_released;
    }
    return variable->quantity == QUANTITY_OTHER ? variable->path
                                                : words->quantities[variable->quantity];
}

/* Such as "speed after". Those that can only come after need not say so. */
static Phrase description(const Film *film, const Variable *variable)
{
    const PictureWords *words = film->words;
    QuantityKind kind = variable->quantity;
    const char *part =
        variable->owner == OWNER_TOTAL && kind != QUANTITY_ENERGY_LOST  ? words->total_of
        : variable->owner == OWNER_STRING                               ? words->string_of
        : variable->owner == OWNER_SPRING && kind != QUANTITY_STIFFNESS ? words->spring_of
                                                                        : "";
    Phrase name = phrase("%s%s%s", part, *part ? " " : "", quantity_words(words, variable));
    bool is_timeless = kind == QUANTITY_IMPULSE || kind == QUANTITY_DISTANCE ||
                       kind == QUANTITY_RISE || kind == QUANTITY_SWING ||
                       kind == QUANTITY_ENERGY_LOST;
    bool is_motion = kind == QUANTITY_SPEED || kind == QUANTITY_VELOCITY || kind == QUANTITY_SPIN;
    const char *patterns[] = {[WHEN_NONE] = is_motion ? words->answer_before : "%s",
                              [WHEN_BEFORE] = words->answer_before,
                              [WHEN_AFTER] = words->answer_after,
                              [WHEN_END] = words->answer_at_end};
    return is_timeless ? name : card_phrase(patterns[variable->when], name.text);
}

static Phrase owner_name(const Film *film, const Panel *panel, const Variable *variable)
{
    return is_of_ball(variable)
               ? phrase("%s  ", ball_short_name(film, panel_ball(panel, variable->index)).text)
               : (Phrase){""};
}

/* Along the x axis a velocity is one number with a sign. */
static Phrase value_text(const Panel *panel, const Variable *variable)
{
    Variable shown = *variable;
    shown.is_pair &= variable->value.y != 0 || panel->survey.moves_in_y;
    return variable_text(&shown, variable->value);
}

static double text_width(const Film *film, Phrase text, TextStyle style)
{
    return fonts_text_width(film->fonts, text.text, style);
}

static double row_width(const Film *film, const Panel *panel, const Variable *variable)
{
    Phrase value = film->kind == FILM_QUIZ ? phrase("?") : value_text(panel, variable);
    return text_width(film, owner_name(film, panel, variable), bold_text(SMALLEST_TEXT)) +
           text_width(film, description(film, variable), plain_text(SMALLEST_TEXT)) + GAP +
           text_width(film, value, bold_text(VALUE_SIZE)) + 2 * CARD_PADDING;
}

double answers_least_width(const Film *film, const Panel *panel)
{
    const Problem *problem = &panel->scenario->problem;
    double width = 0;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        double row = variable->role == ROLE_ASKED ? row_width(film, panel, variable) : 0;
        width = row <= WIDEST_CARD ? greater(width, row) : width;
    }
    return width;
}

/* A value with no room beside its name goes under it. */
static int count_rows(const Film *film, const Panel *panel, double width)
{
    const Problem *problem = &panel->scenario->problem;
    int rows = 0;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        rows += variable->role == ROLE_ASKED ? 1 + (row_width(film, panel, variable) > width) : 0;
    }
    return rows;
}

/* Among panels, which are short of room, a lone answer needs no title. */
static bool is_bare(const Film *film, const Panel *panel)
{
    return film->panel_count > 1 && panel->scenario->problem.answer_count == 1;
}

double answers_height(const Film *film, const Panel *panel, double width)
{
    return (is_bare(film, panel) ? BARE_MARGIN : CARD_HEADING) +
           ROW * count_rows(film, panel, width) + 8;
}

void answers_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Film *film = shot->film;
    const Panel *panel = shot->panel;
    const Problem *problem = &panel->scenario->problem;
    Rect room = is_bare(film, panel)
                    ? (Rect){{card.min.x + CARD_PADDING, card.min.y + BARE_MARGIN - 2},
                             {card.max.x - CARD_PADDING, card.max.y - 10}}
                    : card_heading(pen, shot, card, film->words->answers_title, "");
    int rows = count_rows(film, panel, rect_width(card));
    double pitch = lesser((rect_height(room) + 4) / rows, TALLEST_ROW);
    double y = room.min.y + 0.4 * (rect_height(room) - rows * pitch) + pitch / 2;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role != ROLE_ASKED) {
            continue;
        }
        Phrase owner = owner_name(film, panel, variable);
        double indent = text_width(film, owner, bold_text(SMALLEST_TEXT));
        pen_text(pen, owner.text, vec2(room.min.x, y), ALIGN_LEFT, bold_text(SMALLEST_TEXT),
                 is_of_ball(variable) ? panel->colors[variable->index] : shot->theme->text);
        pen_text_within(pen, description(film, variable).text, vec2(room.min.x + indent, y),
                        ALIGN_LEFT, plain_text(SMALLEST_TEXT), shot->theme->muted,
                        rect_width(room) - indent);
        y += row_width(film, panel, variable) > rect_width(card) ? pitch : 0;
        pen_text_within(pen, shot_reveals(shot, variable) ? value_text(panel, variable).text : "?",
                        vec2(room.max.x, y), ALIGN_RIGHT, bold_text(VALUE_SIZE), shot->theme->text,
                        rect_width(room));
        y += pitch;
    }
}
