/* A worked solution on the page. */
#include <string.h>

#include "base/text.h"
#include "report/html/problem.h"

enum {
    WIDEST_LEFT_SIDE = 42, /* in letters */
    MOST_TABULATED_GROUPS = 3
};

/* The page, with the words of a solution. */
typedef struct {
    const Page *page;
    Buffer *out;
    const SolutionWords *words;
    const Solution *solution;
} SolutionPage;

/* The symbols */

static Label symbol_amount(const Symbol *symbol, double value)
{
    return LABEL("{1}{2}{3}", figure(value, working_figures(value)).text, unit_gap(symbol->unit),
                 symbol->unit);
}

static bool is_listed(const Symbol *symbol)
{
    return symbol->is_used && (symbol->state == SYMBOL_GIVEN || symbol->state == SYMBOL_MEASURED);
}

/* The typed form is worth repeating if it has another unit, a direction or a sum. */
static bool differs_from_typed(const Symbol *symbol)
{
    const Variable *variable = symbol->variable;
    if (!variable || variable->role != ROLE_GIVEN ||
        (variable->is_pair && variable->unit_size == 1)) {
        return false;
    }
    const char *rest = variable->typed + strspn(variable->typed, "0123456789.eE+-[], ");
    return rest[0] != '\0' && strcmp(rest, symbol->unit) != 0 && strcmp(symbol->unit, "°") != 0;
}

/* A speed with a sign is listed as a velocity. */
static Meaning listed_meaning(const Symbol *symbol)
{
    Meaning meaning = symbol->meaning;
    meaning.quantity = meaning.quantity == QUANTITY_SPEED && !symbol->is_size ? QUANTITY_VELOCITY
                                                                              : meaning.quantity;
    return meaning;
}

static bool is_same_row(const Symbol *a, const Symbol *b)
{
    return meaning_equals(listed_meaning(a), listed_meaning(b)) && a->name.primes == b->name.primes;
}

static void write_given_row(const SolutionPage *writer, int first)
{
    const Algebra *algebra = &writer->solution->algebra;
    const Symbol *lead = algebra->symbols.items[first];
    WRITE(writer->out, "<tr><th>{1}",
          page_meaning_name(writer->page, listed_meaning(lead), lead->balls).text);
    if (lead->state == SYMBOL_MEASURED || differs_from_typed(lead)) {
        WRITE(writer->out, " <span class=\"place\">({1})</span>",
              lead->state == SYMBOL_MEASURED ? writer->words->measured : lead->variable->typed);
    }
    WRITE(writer->out, "</th><td class=\"maths\">");
    for (int i = first; i < algebra->symbols.count; i++) {
        Symbol *symbol = algebra->symbols.items[i];
        if (is_listed(symbol) && is_same_row(symbol, lead)) {
            WRITE(writer->out, i > first ? ", &hairsp;<span>" : "<span>");
            symbol_typeset(writer->out, symbol);
            WRITE(writer->out, " = {1}</span>", symbol_amount(symbol, symbol->value).text);
        }
    }
    WRITE(writer->out, "</td></tr>\n");
}

static Label goal_name(const SolutionPage *writer, const Goal *goal)
{
    return goal->variable ? page_variable_name(writer->page, goal->variable)
                          : page_meaning_name(writer->page, goal->x->meaning, goal->x->balls);
}

static void write_symbols(const SolutionPage *writer)
{
    const Solution *solution = writer->solution;
    const Algebra *algebra = &solution->algebra;
    WRITE(writer->out, "<div class=\"pair\">\n");
    html_begin_givens(writer->out, writer->words->given);
    for (int i = 0; i < algebra->symbols.count; i++) {
        bool leads = is_listed(algebra->symbols.items[i]);
        for (int j = 0; j < i && leads; j++) {
            leads = !is_listed(algebra->symbols.items[j]) ||
                    !is_same_row(algebra->symbols.items[i], algebra->symbols.items[j]);
        }
        if (leads) {
            write_given_row(writer, i);
        }
    }
    WRITE(writer->out, "</table>\n");
    html_begin_givens(writer->out, writer->words->find);
    for (int i = 0; i < solution->goals.count; i++) {
        const Goal *goal = &solution->goals.items[i];
        WRITE(writer->out, "<tr><th>{1}</th><td class=\"maths\">", goal_name(writer, goal).text);
        if (goal->x) {
            symbol_typeset(writer->out, goal->x);
        }
        if (goal->y) {
            WRITE(writer->out, ",&ensp;");
            symbol_typeset(writer->out, goal->y);
        }
        WRITE(writer->out, "</td></tr>\n");
    }
    WRITE(writer->out, "</table>\n</div>\n");
}

/* The steps */

static const Variable *asked_through(const Solution *solution, const Symbol *symbol)
{
    for (int i = 0; i < solution->goals.count; i++) {
        const Goal *goal = &solution->goals.items[i];
        bool is_sign = goal->variable && goal->variable->quantity == QUANTITY_ANGLE &&
                       strcmp(symbol->unit, "°") != 0;
        if (goal->is_solved && !is_sign && (goal->x == symbol || goal->y == symbol)) {
            return goal->variable;
        }
    }
    return NULL;
}

/* An answer is marked, in the book's unit and figures. Any other result keeps one more figure. */
static void write_result(const SolutionPage *writer, const Symbol *symbol, bool is_written)
{
    const Variable *variable = asked_through(writer->solution, symbol);
    Label plain = symbol_amount(symbol, symbol->value);
    const char *equals = is_written ? "" : " = ";
    if (!variable) {
        WRITE(writer->out, symbol->is_asked ? "{1}<mark>{2}</mark>" : "{1}{2}", equals, plain.text);
        return;
    }
    WRITE(writer->out,
          variable->unit_size != 1 ? "{1}{2} = <mark class=\"answer\">{3}</mark>"
                                   : "{1}<mark class=\"answer\">{3}</mark>",
          equals, plain.text, answer_amount(variable, symbol->value).text);
}

static bool is_bare_number(const Formula *formula)
{
    return !formula || formula->kind == FORMULA_NUMBER || formula->kind == FORMULA_CONSTANT ||
           (formula->kind == FORMULA_NEGATIVE && formula->a->kind == FORMULA_NUMBER);
}

/* Roughly, in letters. */
static int typeset_width(const char *html)
{
    int width = 0;
    for (bool in_tag = false; *html != '\0'; html++) {
        in_tag |= *html == '<' || *html == '&';
        width += !in_tag && (*html & 0xC0) != 0x80;
        in_tag &= *html != '>' && *html != ';';
    }
    return width;
}

/* Lines stand with their equals signs in a column, unless the left side is too long for that. */
static void typeset_line(const SolutionPage *writer, const WorkingLine *line, Buffer *text)
{
    Buffer left = {0};
    formula_typeset(&left, line->left);
    buffer_clear(text);
    buffer_printf(text,
                  typeset_width(buffer_string(&left)) > WIDEST_LEFT_SIDE
                      ? "<span class=\"whole\">%s = "
                      : "<span class=\"left\">%s</span> <span class=\"right\">= ",
                  buffer_string(&left));
    buffer_free(&left);
    bool is_result_alone = line->result && is_bare_number(line->right);
    if (!is_result_alone) {
        formula_typeset(text, line->right);
    }
    if (!is_bare_number(line->numbers) && formula_has_symbol(line->right)) {
        buffer_append_string(text, " = ");
        formula_typeset(text, line->numbers);
    }
    if (line->result) {
        SolutionPage into = *writer;
        into.out = text;
        write_result(&into, line->result, is_result_alone);
    }
}

static const char *past_times_sign(const char *text)
{
    return text + (text_starts_with(text, " × ")      ? strlen(" × ")
                   : text_starts_with(text, THIN_GAP) ? strlen(THIN_GAP)
                                                      : 0);
}

/* 2 × v is the same as 2v. */
static bool reads_the_same(const char *a, const char *b)
{
    for (; *a != '\0' && *a == *b; a = past_times_sign(a + 1), b = past_times_sign(b + 1)) {
    }
    return *a == *b;
}

/* A line that only repeats its neighbour is left out. */
static bool is_worth_writing(const WorkingLine *line, const WorkingLine *next, const Buffer *text,
                             const Buffer *following)
{
    if (line->tag > 0 || line->remark != REMARK_NONE || line->result) {
        return true;
    }
    bool is_nearly_result =
        next->result && ((line->left && line->left->symbol && is_bare_number(line->right)) ||
                         (line->right && line->right->symbol && is_bare_number(line->left)));
    return !is_nearly_result && !reads_the_same(buffer_string(text), buffer_string(following));
}

static void write_lines(const SolutionPage *writer, const WorkingStep *step)
{
    const WorkingLine *lines = &writer->solution->algebra.lines.items[step->first_line];
    Buffer text = {0}, following = {0};
    WRITE(writer->out, "<div class=\"working\">\n");
    for (int i = 0; i < step->line_count; i++) {
        const WorkingLine *line = &lines[i];
        bool is_last = i + 1 == step->line_count;
        typeset_line(writer, line, &text);
        typeset_line(writer, &lines[i + !is_last], &following);
        if (!is_last && !is_worth_writing(line, line + 1, &text, &following)) {
            continue;
        }
        buffer_printf(writer->out, "<div class=\"algebra\">%s</span></div>", buffer_string(&text));
        Label remark = LABEL(writer->words->remarks[line->remark], COUNT(line->cites[0]),
                             COUNT(line->cites[1]), figure_power_of_ten(line->cites[0]).text);
        ELEMENT(writer->out, "aside", line->tag > 0 ? "({2}) {1}" : "{1}", remark.text,
                COUNT(line->tag));
    }
    WRITE(writer->out, "</div>\n");
    buffer_free(&text);
    buffer_free(&following);
    if (step->two_rooted) {
        const SolutionWords *words = writer->words;
        bool is_negative = step->two_rooted->is_size && step->other_root < 0;
        ELEMENT(writer->out, "p",
                is_negative                                          ? words->negative_root
                : writer->page->scenario->problem.solution_count > 1 ? words->second_solution
                                                                     : words->other_root,
                symbol_amount(step->two_rooted, step->other_root).text);
    }
}

static bool is_same_stage(Reason a, Reason b)
{
    return a.phase == b.phase && a.group == b.group;
}

static void write_stage(const SolutionPage *writer, Reason reason, bool is_numbered)
{
    bool turns = reason.phase == PHASE_IMPACT && writer->solution->has_turning;
    const char *phase = turns ? writer->words->turning_phase : writer->words->phases[reason.phase];
    ELEMENT(writer->out, "h4",
            is_numbered && reason.phase != PHASE_TOTALS ? writer->words->numbered_phase : "{1}",
            phase, COUNT(reason.group + 1));
}

/* Writes `algebra.shown` from `first` up to `end`, under a heading for each stage if there are
 * several. */
static void write_steps(const SolutionPage *writer, int first, int end, int *number)
{
    const Algebra *algebra = &writer->solution->algebra;
    bool has_stages = false, has_groups = false;
    for (int i = first; i < end; i++) {
        Reason reason = algebra_shown_steps(algebra, i)->reason;
        has_stages |= !is_same_stage(reason, algebra_shown_steps(algebra, first)->reason);
        has_groups |= reason.phase != PHASE_TOTALS && reason.group > 0;
    }
    Label last = {""};
    for (int i = first; i < end; i++) {
        const WorkingStep *steps = algebra_shown_steps(algebra, i);
        if (has_stages &&
            (i == first ||
             !is_same_stage(steps->reason, algebra_shown_steps(algebra, i - 1)->reason))) {
            write_stage(writer, steps->reason, has_groups);
            last.text[0] = '\0';
        }
        for (int s = 0; s < algebra->derivations.items[algebra->shown.items[i]].step_count; s++) {
            Reason reason = steps[s].reason;
            Label sentence =
                LABEL(writer->words->laws[reason.law],
                      reason.ball >= 0 ? page_ball_name(writer->page, reason.ball).text : "");
            WRITE(writer->out, "<div class=\"step\">");
            if (strcmp(sentence.text, last.text) != 0) {
                ELEMENT(writer->out, "p", "<b>{1}</b>{2}", COUNT(++*number), sentence.text);
            }
            write_lines(writer, &steps[s]);
            WRITE(writer->out, "</div>\n");
            last = sentence;
        }
    }
}

static void write_convention(const SolutionPage *writer, int *number)
{
    const SolutionWords *words = writer->words;
    Vec2 axis = writer->solution->axis;
    WRITE(writer->out, "<div class=\"step\"><p><b>{1}</b>{2} {3} {4}</p></div>\n", COUNT(++*number),
          axis.x != 0   ? words->positive_x
          : axis.y != 0 ? words->positive_y
                        : words->positive_plane,
          writer->solution->has_turning ? words->positive_spin : "", words->primes);
}

/* Along one line, the direction of an answer that is only a size. */
static Label direction_aside(const SolutionPage *writer, const Goal *goal)
{
    const Variable *variable = goal->variable;
    QuantityKind quantity = variable->quantity;
    bool is_directed = quantity == QUANTITY_SPEED || quantity == QUANTITY_MOMENTUM ||
                       quantity == QUANTITY_IMPULSE ||
                       (quantity == QUANTITY_FORCE && variable->owner == OWNER_PUSH);
    Vec2 direction = vec2_scale(writer->solution->axis, goal->x->value);
    return is_directed && !variable->is_pair && variable->value.x > 0 && !vec2_is_zero(direction)
               ? LABEL(direction_word(writer->words, direction))
               : answer_aside(writer->words, variable);
}

static void write_conclusion(const SolutionPage *writer)
{
    const Solution *solution = writer->solution;
    int written = 0;
    for (int i = 0; i < solution->goals.count; i++) {
        const Goal *goal = &solution->goals.items[i];
        if (!goal->is_solved || !goal->variable) {
            continue;
        }
        if (written++ == 0) {
            WRITE(writer->out, "<div class=\"conclusion\">");
            ELEMENT(writer->out, "h4",
                    solution->goals.count > 1 ? writer->words->answers : writer->words->answer);
        }
        Variable own = *goal->variable;
        own.value = goal->value;
        Label aside = direction_aside(writer, goal);
        ELEMENT(writer->out, "p class=\"step\"",
                aside.text[0] != '\0' ? "{1}: <strong>{2}</strong> ({3})"
                                      : "{1}: <strong>{2}</strong>",
                goal_name(writer, goal).text, answer_text(&own).text, aside.text);
    }
    WRITE(writer->out, written > 0 ? "</div>\n" : "");
}

static void write_substitution(const SolutionPage *writer, int *number)
{
    const Solution *solution = writer->solution;
    int unsolved = 0;
    for (int i = 0; i < solution->goals.count; i++) {
        const Goal *goal = &solution->goals.items[i];
        if (goal->is_solved) {
            continue;
        }
        if (unsolved++ == 0) {
            ELEMENT(writer->out, "h4", writer->words->by_substitution);
            ELEMENT(writer->out, "p", writer->words->no_method);
        }
        ELEMENT(writer->out, "p class=\"step\"", "{1}: <mark>{2}</mark>",
                goal_name(writer, goal).text, answer_text(goal->variable).text);
    }
    if (solution->first_check < solution->algebra.shown.count) {
        ELEMENT(writer->out, "p", writer->words->substitute);
        write_steps(writer, solution->first_check, solution->algebra.shown.count, number);
    }
}

/* Each body's impulse and energy */

static Label momentum_text(const SolutionPage *writer, Vec2 momentum, double scale)
{
    Vec2 axis = writer->solution->axis;
    momentum = denoise_vector(momentum, scale);
    /* A point hits a rod at a skin's distance, which leaves a trace across the line. */
    return vec2_is_zero(axis) || fabs(vec2_cross(momentum, axis)) > 1e-6 * vec2_length(momentum)
               ? page_vector(momentum, 0)
               : LABEL("{1}", NUMBER(vec2_dot(momentum, axis)));
}

typedef struct {
    Vec2 momentum[2];
    double energy[2];
} BodyRow;

static void write_body_row(const SolutionPage *writer, const char *name, BodyRow row,
                           MotionScale scale)
{
    /* The solver leaves a given `rest` at up to a thousand times rounding error. */
    double momentum = 1e3 * scale.momentum, energy = 1e10 * greater(row.energy[0], row.energy[1]);
    ELEMENT(
        writer->out, "tr",
        "<th>{1}</th><td>{2}</td><td>{3}</td><td>{4}</td><td>{5}</td><td>{6}</td>", name,
        momentum_text(writer, row.momentum[0], lesser(momentum, 1e3 * vec2_length(row.momentum[1])))
            .text,
        momentum_text(writer, row.momentum[1], lesser(momentum, 1e3 * vec2_length(row.momentum[0])))
            .text,
        momentum_text(writer, vec2_sub(row.momentum[1], row.momentum[0]), scale.momentum).text,
        NUMBER(denoise_energy(row.energy[0], energy)),
        NUMBER(denoise_energy(row.energy[1], energy)));
}

static void write_bodies(const SolutionPage *writer, const ImpactGroup *group)
{
    const Page *page = writer->page;
    const SolutionWords *words = writer->words;
    MotionScale scale = motion_scale_of_group(page->model, group);
    WRITE(writer->out, "<div class=\"wide\"><table class=\"bodies\">\n");
    ELEMENT(writer->out, "thead",
            "<tr><th>{1}</th><td>{2}<br/>kg·m/s</td><td>{3}<br/>kg·m/s</td><td>{4}<br/>N·s</"
            "td><td>{5}<br/>J</td><td>{6}<br/>J</td></tr>",
            writer->solution->group_count > 1
                ? LABEL(page->words->collision_number, COUNT(group->number)).text
                : "",
            words->momentum_before, words->momentum_after, page->words->impulse,
            words->energy_before, words->energy_after);
    BodyRow total = {0};
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = &page->model->balls.items[state->ball];
        BodyRow row = {{vec2_scale(state->velocity_before, ball->mass),
                        vec2_scale(velocity_after(page->model, group, i), ball->mass)},
                       {ball_kinetic_energy(ball, state->velocity_before, state->spin_before),
                        ball_kinetic_energy(ball, state->velocity_after, state->spin_after)}};
        write_body_row(writer, page_ball_name(page, state->ball).text, row, scale);
        for (int side = 0; side < 2; side++) {
            total.momentum[side] =
                denoise_vector(vec2_add(total.momentum[side], row.momentum[side]),
                               vec2_length(row.momentum[side]));
            total.energy[side] += row.energy[side];
        }
    }
    if (group->ball_count > 1) {
        write_body_row(writer, words->total, total, scale);
    }
    WRITE(writer->out, "</table></div>\n");
    for (int i = 0; i < group->reaction_count; i++) {
        Vec2 impulse = denoise_vector(group->reactions[i].impulse, 1e5 * scale.momentum);
        if (group->reactions[i].kind == REACTION_PIVOT) {
            ELEMENT(writer->out, "p class=\"note\"",
                    vec2_is_zero(impulse) ? words->pivot_idle : words->pivot_impulse,
                    momentum_text(writer, impulse, 0).text);
        }
    }
}

/* Up to the last one that the steps speak of. */
static int groups_shown(const Solution *solution)
{
    int count = solution->group_count > 0;
    for (int i = 0; i < solution->algebra.shown.count; i++) {
        Reason reason = algebra_shown_steps(&solution->algebra, i)->reason;
        count = reason.phase == PHASE_IMPACT && reason.group >= count ? reason.group + 1 : count;
    }
    return (int)lesser(count, MOST_TABULATED_GROUPS);
}

static void write_solution(const SolutionPage *writer)
{
    const Solution *solution = writer->solution;
    const KeptGroups *groups = &writer->page->run->first_groups;
    int number = 0;
    if (!solution->goals.items[0].variable && groups->count > solution->group_count) {
        ELEMENT(writer->out, "p class=\"note lead\"", writer->words->first_only);
    }
    if (solution->algebra.shown.count == 0) {
        html_givens(writer->page);
    } else {
        write_symbols(writer);
        write_convention(writer, &number);
        write_steps(writer, 0, solution->first_check, &number);
        write_conclusion(writer);
    }
    write_substitution(writer, &number);
    for (int i = 0; i < groups_shown(solution); i++) {
        if (!solution->has_resisted_push) {
            WRITE(writer->out, i == 0 ? "<h4>{1}</h4>\n" : "", writer->words->each_body);
            write_bodies(writer, &groups->items[i].group);
        }
        html_force_chart(writer->page, &groups->items[i].group);
    }
}

bool html_solution(const Page *page, const char *heading)
{
    Solution solution = solution_work(&page->scenario->problem, page->run);
    SolutionPage writer = {page, page->out, solution_words(page->language), &solution};
    bool exists = solution.goals.count > 0;
    if (exists) {
        WRITE(page->out, heading[0] != '\0' ? "<h2>{1}</h2>\n" : "", heading);
        WRITE(page->out, "<div class=\"solution\">\n");
        write_solution(&writer);
        WRITE(page->out, "</div>\n");
    }
    solution_free(&solution);
    return exists;
}
