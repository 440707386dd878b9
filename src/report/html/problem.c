#include "report/html/problem.h"

#include <ctype.h>
#include <string.h>

#include "base/maths.h"
#include "base/text.h"

enum {
    LONGEST_QUESTION = 4000,
    MOST_LISTED_VARIABLES = 60
};

/* Some quantities have a name of their own, in which {1} is the ball. */
static const char *special_name(const SolutionWords *words, Meaning meaning)
{
    bool is_ball = meaning.owner == OWNER_BALL;
    switch (meaning.quantity) {
    case QUANTITY_IMPULSE:
        return is_ball ? words->impulse_on : NULL;
    case QUANTITY_TIME:
        return meaning.owner == OWNER_CONTACT ? words->contact_time
               : meaning.owner == OWNER_PUSH  ? words->push_time
                                              : NULL;
    case QUANTITY_DISTANCE:
        return is_ball ? meaning.when == WHEN_BEFORE ? words->approach : words->travel
               : meaning.owner == OWNER_CONTACT ? words->squash
               : meaning.owner == OWNER_PUSH    ? words->push_distance
                                                : words->apart;
    case QUANTITY_ENERGY:
        return meaning.owner == OWNER_EXPLOSION ? words->released : NULL;
    case QUANTITY_ANGLE:
        return meaning.owner == OWNER_STRING ? words->start_angle : NULL;
    case QUANTITY_OTHER:
        return is_ball ? words->reach : NULL;
    case QUANTITY_OFFSET:
        return meaning.owner == OWNER_MEET ? words->offset : NULL;
    case QUANTITY_ENERGY_LOST:
    case QUANTITY_FORCE_WITH_WEIGHT:
        return words->quantities[meaning.quantity];
    default:
        return NULL;
    }
}

static bool is_of_motion(QuantityKind quantity)
{
    return quantity >= QUANTITY_SPEED && quantity <= QUANTITY_SPIN;
}

Label page_meaning_name(const Page *page, Meaning meaning, unsigned joined)
{
    const SolutionWords *words = solution_words(page->language);
    bool has_ball =
        meaning.owner >= OWNER_BALL && meaning.owner <= OWNER_SPRING && meaning.index >= 0;
    Label ball = has_ball ? page_ball_name(page, meaning.index) : (Label){""};
    for (int i = meaning.index + 1; has_ball && joined != 0 && joined >> i; i++) {
        ball = joined >> i & 1 ? LABEL("{1} + {2}", ball.text, page_ball_name(page, i).text) : ball;
    }
    const char *special = special_name(words, meaning);
    bool is_start = meaning.when == WHEN_NONE && meaning.owner == OWNER_BALL;
    const char *when =
        is_of_motion(meaning.quantity) ? words->whens[is_start ? WHEN_BEFORE : meaning.when] : "";
    Label name = special ? LABEL(special, ball.text)
                         : LABEL(words->owners[meaning.owner], words->quantities[meaning.quantity],
                                 ball.text, when);
    if (page->language == LANGUAGE_ENGLISH) {
        name.text[0] = (char)toupper((unsigned char)name.text[0]);
    }
    return name;
}

Label page_variable_name(const Page *page, const Variable *variable)
{
    return variable->quantity == QUANTITY_OTHER
               ? LABEL("{1}", variable->path)
               : page_meaning_name(page,
                                   (Meaning){variable->owner, variable->index, variable->when,
                                             variable->quantity},
                                   0);
}

void html_question(const Page *page)
{
    const char *question = page->scenario->presentation.question;
    if (question && question[0] != '\0') {
        WRITE(page->out, "<p class=\"question\">");
        html_text(page->out, question, LONGEST_QUESTION);
        WRITE(page->out, "</p>\n");
    }
}

Label given_as_typed(const Variable *variable)
{
    QuantityKind quantity = variable->quantity;
    if (!strpbrk(variable->typed, "0123456789") &&
        (quantity == QUANTITY_RESTITUTION || quantity == QUANTITY_GRAVITY)) {
        return LABEL("{1}{2}{3}", NUMBER(vec2_length(variable->value) / variable->unit_size),
                     unit_gap(variable->unit), variable->unit);
    }
    const char *typed = variable->typed + (text_starts_with(variable->typed, "at ") ? 3 : 0);
    bool is_bare = typed[strspn(typed, "0123456789.eE+-[], ")] == '\0';
    return LABEL("{1}{2}{3}", typed, is_bare ? unit_gap(variable->unit) : "",
                 is_bare ? variable->unit : "");
}

void html_begin_givens(Buffer *out, const char *heading)
{
    WRITE(out, "<table class=\"givens\">\n<thead><tr><th>{1}</th><td></td></tr></thead>\n",
          heading);
}

const char *page_kind_of_collision(const Page *page)
{
    const Model *model = page->model;
    const Problem *problem = &page->scenario->problem;
    bool is_told = model->explosions.count > 0 || model->balls.count + model->walls.count < 2 ||
                   (model->pushes.count > 0 && model->balls.count == 1);
    for (int i = 0; i < problem->variables.count; i++) {
        is_told |= problem->variables.items[i].quantity == QUANTITY_RESTITUTION;
    }
    const SolutionWords *words = solution_words(page->language);
    if (is_told) {
        return "";
    }
    return restitution_sticks(model->restitution) ? words->sticks
           : model->restitution.e == 1            ? words->is_elastic
                                                  : "";
}

void html_givens(const Page *page)
{
    const SolutionWords *words = solution_words(page->language);
    const Problem *problem = &page->scenario->problem;
    WRITE(page->out, "<div class=\"pair\">\n");
    for (Role role = ROLE_GIVEN; role <= ROLE_ASKED; role++) {
        int count = 0;
        for (int i = 0; i < problem->variables.count; i++) {
            const Variable *variable = &problem->variables.items[i];
            if (variable->role != role || count == MOST_LISTED_VARIABLES) {
                continue;
            }
            if (count++ == 0) {
                html_begin_givens(page->out, role == ROLE_GIVEN ? words->given : words->find);
            }
            ELEMENT(page->out, "tr",
                    role == ROLE_GIVEN ? "<th>{1}</th><td>{2}</td>" : "<th>{1}</th><td>? {3}</td>",
                    page_variable_name(page, variable).text, given_as_typed(variable).text,
                    variable->unit);
        }
        if (role == ROLE_GIVEN && count > 0 && *page_kind_of_collision(page)) {
            ELEMENT(page->out, "tr", "<th>{1}</th><td>{2}</td>", page->words->collision,
                    page_kind_of_collision(page));
        }
        WRITE(page->out, count > 0 ? "</table>\n" : "");
    }
    WRITE(page->out, "</div>\n");
}

const char *direction_word(const SolutionWords *words, Vec2 along_axis)
{
    return along_axis.x > 0   ? words->right
           : along_axis.x < 0 ? words->left
           : along_axis.y > 0 ? words->up
                              : words->down;
}

Label answer_aside(const SolutionWords *words, const Variable *variable)
{
    Vec2 value = denoise_vector(variable->value, 0);
    if (variable->quantity == QUANTITY_SPIN && value.x != 0) {
        return LABEL(value.x > 0 ? words->anticlockwise : words->clockwise);
    }
    if (!variable->is_pair || variable->quantity == QUANTITY_POSITION || vec2_is_zero(value)) {
        return (Label){""};
    }
    Phrase size = answer_amount(variable, vec2_length(value));
    if (value.x * value.y == 0) {
        return LABEL(value.y == 0 ? "{2}" : "{1} {2}", size.text, direction_word(words, value));
    }
    return LABEL(
        words->size_at_angle, size.text,
        LABEL("{1}°", figure_fixed(maths_angle_degrees(value), variable->figures).text).text);
}

void html_answer_lines(const Page *page)
{
    const Problem *problem = &page->scenario->problem;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role == ROLE_ASKED) {
            ELEMENT(page->out, "p", "{1}: <b>{2}</b>", page_variable_name(page, variable).text,
                    answer_text(variable).text);
        }
    }
}

void html_answer_tiles(const Page *page, bool judges_claims)
{
    const SolutionWords *words = solution_words(page->language);
    const Problem *problem = &page->scenario->problem;
    if (problem->answer_count == 0) {
        return;
    }
    WRITE(page->out, "<div class=\"tiles answers\">\n");
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role == ROLE_ASKED) {
            WRITE(page->out, "<div>{1}<strong>{2}</strong>{3} ",
                  page_variable_name(page, variable).text, answer_text(variable).text,
                  answer_aside(words, variable).text);
            if (judges_claims && variable->claimed) {
                html_badge(
                    page->out, variable->claim_holds ? BADGE_PASS : BADGE_FAIL,
                    LABEL(variable->claim_holds ? words->agrees : words->differs, variable->claimed)
                        .text);
            }
            WRITE(page->out, "</div>\n");
        }
    }
    WRITE(page->out, "</div>\n");
}
