#include "sheet/pages.h"

#include <limits.h>
#include <string.h>

#include "report/html/problem.h"
#include "sheet/figures.h"
#include "sheet/givens.h"
#include "words/sheet.h"

enum {
    LONGEST_QUESTION = 4000,
    MOST_ROWS = 60,
    LONG_LIST = 10, /* givens, from which they take three columns */
    MOST_LISTED_BALLS = 12
};

/* A problem's page is 244 mm high, which fits inside the margins of both Letter and A4. */
const char PAGES_STYLE[] =
    ".page { display: flex; flex-direction: column; gap: .7em; min-height: 244mm }\n"
    ".page, .key { margin-bottom: 4em }\n"
    ".page h1, .key h1 { margin: .2em 0 0; font-size: 1.5em }\n"
    ".key h1 { margin-bottom: .6em; break-after: avoid }\n"
    ".head { display: flex; align-items: baseline; gap: 1.5em; padding-top: .8em }\n"
    ".head span { display: flex; flex: 1; gap: .5em }\n"
    ".head span:first-child { flex: 2.4 }\n"
    ".head span::after { content: ''; flex: 1; border-bottom: 1px solid var(--ink) }\n"
    ".key .head { justify-content: space-between; padding: 0 0 .4em; margin-bottom: .8em;\n"
    "  border-bottom: 2px solid var(--ink); break-after: avoid }\n"
    ".page .question { margin: 0; font-size: 1.1em }\n"
    ".key .question { margin-bottom: .6em; font-size: 1em }\n"
    ".choices { margin: 0; columns: 2; list-style: upper-alpha inside; padding: 0 }\n"
    ".picture { text-align: center }\n"
    ".picture img { display: block; margin: auto; max-width: 100%; max-height: 100mm }\n"
    ".page:has(.listed) img { max-height: 80mm }\n"
    ".page:has(.picture ~ .picture) img { max-height: 48mm }\n"
    ".page .picture ~ .picture img, .key img { max-height: 72mm }\n"
    ".picture figcaption { color: var(--soft); font-size: .8em }\n"
    ".key .picture { margin-bottom: 1em }\n"
    ".listed { columns: 2; column-gap: 3em; font-size: .95em }\n"
    ".listed.long { columns: 3; column-gap: 2em; font-size: .85em }\n"
    ".listed p { display: flex; justify-content: space-between; gap: 1em; padding: .15em 0;\n"
    "  border-bottom: 1px solid var(--rule); break-inside: avoid }\n"
    ".listed p span + span { text-align: right }\n"
    ".caption { font-weight: 600; break-after: avoid }\n"
    ".room { flex: 1; min-height: 20mm; padding: .4em .8em; border: 1px solid var(--soft);\n"
    "  break-inside: avoid; border-radius: 6px; color: var(--soft); font-size: .87em }\n"
    ".blanks { break-inside: avoid }\n"
    ".blanks th, .blanks td { border: 0; padding-block: .7em 0 }\n"
    ".blanks thead th { color: var(--ink); font-size: 1.15em; font-weight: 600 }\n"
    ".blanks thead > tr > * { padding-top: 0 }\n"
    ".blanks td { width: 1%; text-align: left }\n"
    ".blanks i { display: inline-block; width: calc(56mm - 8mm * var(--panels));\n"
    "  margin-right: .4em; border-bottom: 1px solid var(--ink) }\n"
    ".marking th { width: 35%; vertical-align: top }\n"
    ".marking td { text-align: left; white-space: normal }\n"
    ".key h2.panel { margin-top: 1em; padding-top: .4em; border-top-width: 1px; font-size: 1.2em "
    "}\n"
    ".key .tiles, .key .question { break-inside: avoid; break-after: avoid }\n"
    ".key .tiles > div { padding-block: .4em }\n"
    "@media screen { .page, .key { padding-top: 1em; border-top: 1px dashed var(--soft) } }\n"
    "@media print { .page, .key { margin: 0 } .page { font-size: 10.5pt } .key { font-size: 9pt }\n"
    "  .key + .key { break-before: auto; margin-top: 2.5em }\n"
    "  .key th, .key td { padding-block: .15em }\n"
    "  .key .solution h4, .key .solution .chart h2 { margin-top: .9em }\n"
    "  .key .chart svg { max-height: 45mm } }\n";

typedef struct {
    Buffer *out;
    const Exercise *exercise;
    int panel_count;
    Language language;
    const SheetWords *words;
    const Figures *figures;
    int number;
    const char *version;
} Writer;

static Page panel_page(const Writer *writer, int panel)
{
    return page_of_panel(writer->out, writer->language, writer->exercise->lesson->panels,
                         writer->exercise->runs, writer->panel_count, panel);
}

static Label panel_name(const Writer *writer, int panel)
{
    Page page = panel_page(writer, panel);
    return page_panel_name(&page);
}

static Label heading(const Writer *writer)
{
    const char *title = *writer->exercise->title ? writer->exercise->title : writer->words->problem;
    return LABEL(writer->number > 0 ? "{2}. {1}" : "{1}", title, COUNT(writer->number));
}

static Label version_name(const Writer *writer)
{
    return LABEL(*writer->version ? writer->words->version : "", writer->version);
}

/* A pupil needs the clock only where the problem speaks of the end. */
static bool is_staging(const Problem *problem, const Variable *variable)
{
    bool asks_about_end = false;
    for (int i = 0; i < problem->variables.count; i++) {
        asks_about_end |= problem->variables.items[i].when == WHEN_END;
    }
    return variable->role == ROLE_GIVEN && variable_sets_the_clock(variable) && !asks_about_end;
}

/* A variable of one role, with the first panel that has it. */
typedef struct {
    int panel;
    const Variable *variable;
} Row;

static const Variable *variable_as(const Writer *writer, int panel, const char *path, Role role)
{
    const Variable *variable = exercise_variable(writer->exercise, panel, path);
    return variable && variable->role == role ? variable : NULL;
}

/* Body by body and in the order of time, with what belongs to no body last. */
static int row_rank(const Variable *variable)
{
    bool is_of_ball = variable->owner >= OWNER_BALL && variable->owner <= OWNER_SPRING;
    return is_of_ball ? variable->index * (WHEN_END + 1) + (int)variable->when : INT_MAX;
}

static void insert_row(Row *rows, int count, Row row)
{
    for (; count > 0 && row_rank(rows[count - 1].variable) > row_rank(row.variable); count--) {
        rows[count] = rows[count - 1];
    }
    rows[count] = row;
}

static int list_rows(const Writer *writer, Role role, Row *rows)
{
    int count = 0;
    for (int panel = 0; panel < writer->panel_count; panel++) {
        const Problem *problem = &writer->exercise->lesson->panels[panel].problem;
        for (int i = 0; i < problem->variables.count && count < MOST_ROWS; i++) {
            const Variable *variable = &problem->variables.items[i];
            bool is_new = variable->role == role && !is_staging(problem, variable);
            for (int earlier = 0; earlier < panel; earlier++) {
                is_new &= !variable_as(writer, earlier, variable->path, role);
            }
            if (is_new) {
                insert_row(rows, count++, (Row){panel, variable});
            }
        }
    }
    return count;
}

static Label row_name(const Writer *writer, Row row)
{
    Page page = panel_page(writer, row.panel);
    return page_variable_name(&page, row.variable);
}

/* One value if the panels agree, and otherwise each panel's. "" stands for none. */
static void write_given(const Writer *writer, const char *name, const Label *values)
{
    bool is_shared = true;
    for (int i = 1; i < writer->panel_count; i++) {
        is_shared &= strcmp(values[i].text, values[0].text) == 0;
    }
    if (is_shared && !*values[0].text) {
        return;
    }
    WRITE(writer->out, "<p><span>{1}</span><span>{2}", name, is_shared ? values[0].text : "");
    for (int i = 0, written = 0; !is_shared && i < writer->panel_count; i++) {
        Label panel = panel_name(writer, i);
        if (*values[i].text) {
            WRITE(writer->out, written++ > 0 ? "<br>" : "");
            WRITE(writer->out, strstr(panel.text, values[i].text) ? "{1}" : "{1}: {2}", panel.text,
                  values[i].text);
        }
    }
    WRITE(writer->out, "</span></p>\n");
}

static void write_default_masses(const Writer *writer)
{
    Page page = panel_page(writer, 0);
    for (int i = 0; i < page.model->balls.count && page.model->balls.count <= MOST_LISTED_BALLS;
         i++) {
        Meaning mass = {OWNER_BALL, i, WHEN_NONE, QUANTITY_MASS};
        if (scenario_omits_mass(page.scenario, i)) {
            ELEMENT(writer->out, "p", "<span>{1}</span><span>{2}</span>",
                    page_meaning_name(&page, mass, 0).text,
                    gauge_constant(MEASURE_MASS, page.model->balls.items[i].mass).text);
        }
    }
}

static void write_givens(const Writer *writer)
{
    Row rows[MOST_ROWS];
    int count = list_rows(writer, ROLE_GIVEN, rows);
    if (count == 0) {
        return;
    }
    Label *values = memory_allocate((size_t)writer->panel_count, sizeof *values);
    ELEMENT(writer->out, "p class=\"caption\"", solution_words(writer->language)->given);
    WRITE(writer->out,
          count < LONG_LIST ? "<div class=\"listed\">\n" : "<div class=\"listed long\">\n");
    for (int row = 0; row < count; row++) {
        for (int i = 0; i < writer->panel_count; i++) {
            const Variable *given = variable_as(writer, i, rows[row].variable->path, ROLE_GIVEN);
            values[i] = given ? given_as_typed(given) : (Label){""};
        }
        write_given(writer, row_name(writer, rows[row]).text, values);
    }
    write_default_masses(writer);
    for (int i = 0; i < writer->panel_count; i++) {
        Page page = panel_page(writer, i);
        values[i] = LABEL("{1}", page_kind_of_collision(&page));
    }
    write_given(writer, report_words(writer->language)->collision, values);
    WRITE(writer->out, "</div>\n");
    free(values);
}

/* The diagram shows only how things start, so what is given of the outcome must be in words. */
static bool question_suffices(const Writer *writer)
{
    Row rows[MOST_ROWS];
    bool suffices = *writer->exercise->question != '\0';
    for (int i = list_rows(writer, ROLE_GIVEN, rows) - 1; suffices && i >= 0; i--) {
        const Variable *given = rows[i].variable;
        bool is_along_axis = given->quantity == QUANTITY_ANGLE && fmod(given->value.x, 90) == 0;
        suffices = (!given->is_outcome && given->quantity != QUANTITY_NORMAL) || is_along_axis ||
                   text_states_given(writer->exercise->question, given);
    }
    return suffices;
}

/* A strobe picture shows the outcome, so a pupil gets it only where nothing else is asked. */
static bool pupil_gets_strobe(const Writer *writer)
{
    return !*writer->exercise->question && !writer->exercise->quiz &&
           !exercise_asks(writer->exercise) && writer->figures->strobe.length > 0;
}

/* For a scene that asks nothing: velocities, if the key can work them out. */
static const char *usual_task(const Writer *writer)
{
    bool is_worked = true;
    for (int i = 0; i < writer->panel_count; i++) {
        Solution solution =
            solution_work(&writer->exercise->lesson->panels[i].problem, &writer->exercise->runs[i]);
        is_worked &= solution.goals.count > 0;
        solution_free(&solution);
    }
    return !is_worked                  ? writer->words->describe
           : pupil_gets_strobe(writer) ? writer->words->predict_and_measure
                                       : writer->words->predict;
}

static void write_statement(const Writer *writer)
{
    const Exercise *exercise = writer->exercise;
    if (*exercise->question || !exercise_asks(exercise)) {
        WRITE(writer->out, "<p class=\"question\">");
        html_text(writer->out, *exercise->question ? exercise->question : usual_task(writer),
                  LONGEST_QUESTION);
        WRITE(writer->out, "</p>\n");
    }
    if (exercise->quiz) {
        WRITE(writer->out, "<ol class=\"choices\">\n");
        for (int i = 0; i < exercise->quiz->choices.count; i++) {
            ELEMENT(writer->out, "li", "{1}", exercise->quiz->choices.items[i]);
        }
        WRITE(writer->out, "</ol>\n");
    }
}

/* The key's convention, where an answer has a sign. */
static void write_signs(const Writer *writer, const Row *rows, int count)
{
    bool has_vector = false, has_angle = false;
    for (int i = 0; i < count; i++) {
        const Variable *asked = rows[i].variable;
        has_vector |= asked->is_pair || asked->quantity == QUANTITY_VELOCITY;
        has_angle |= asked->quantity == QUANTITY_SPIN || asked->quantity == QUANTITY_NORMAL ||
                     (asked->quantity == QUANTITY_ANGLE && asked->owner != OWNER_STRING);
    }
    if (has_vector || has_angle) {
        ELEMENT(writer->out, "small", "{1} {2}", has_vector ? writer->words->signs : "",
                has_angle ? writer->words->senses : "");
    }
}

/* A line for each unknown, and a column for each panel. */
static void write_blanks(const Writer *writer)
{
    Row rows[MOST_ROWS];
    int count = list_rows(writer, ROLE_ASKED, rows);
    if (count == 0) {
        return;
    }
    WRITE(writer->out, "<table class=\"blanks\" style=\"--panels: {1}\">\n<thead><tr><th>{2}</th>",
          COUNT(writer->panel_count), solution_words(writer->language)->find);
    for (int i = 0; i < writer->panel_count; i++) {
        ELEMENT(writer->out, "td", writer->panel_count > 1 ? "{1}" : "",
                panel_name(writer, i).text);
    }
    WRITE(writer->out, "</tr></thead>\n");
    for (int row = 0; row < count; row++) {
        WRITE(writer->out, "<tr><th>{1}</th>", row_name(writer, rows[row]).text);
        for (int i = 0; i < writer->panel_count; i++) {
            const Variable *asked = variable_as(writer, i, rows[row].variable->path, ROLE_ASKED);
            ELEMENT(writer->out, "td", asked ? "<i></i>{1}" : "", asked ? asked->unit : "");
        }
        WRITE(writer->out, "</tr>\n");
    }
    WRITE(writer->out, "</table>\n");
    write_signs(writer, rows, count);
}

/* The diagram shows g only if the file gives it. */
static void write_default_gravity(const Writer *writer)
{
    const Scenario *scenario = &writer->exercise->lesson->panels[0];
    double gravity = vec2_length(scenario->model.gravity);
    if (gravity > 0 &&
        !problem_find(&scenario->problem, OWNER_SCENE, -1, WHEN_NONE, QUANTITY_GRAVITY)) {
        ELEMENT(writer->out, "p", writer->words->gravity, NUMBER(gravity));
    }
}

static void write_problem(const Writer *writer)
{
    const SheetWords *words = writer->words;
    WRITE(writer->out, "<section class=\"page\" lang=\"{1}\">\n",
          report_words(writer->language)->language);
    WRITE(writer->out, "<p class=\"head\"><span>{1}</span><span>{2}</span><span>{3}</span>",
          words->name, words->class_name, words->date);
    WRITE(writer->out, *writer->version ? "<b>{1}</b></p>\n" : "</p>\n", version_name(writer).text);
    ELEMENT(writer->out, "h1", "{1}", heading(writer).text);
    write_statement(writer);
    write_default_gravity(writer);
    buffer_append_string(writer->out, buffer_string(&writer->figures->diagram));
    if (!question_suffices(writer)) {
        write_givens(writer);
    }
    if (pupil_gets_strobe(writer)) {
        buffer_append_string(writer->out, buffer_string(&writer->figures->strobe));
    }
    ELEMENT(writer->out, "div class=\"room\"", words->working);
    write_blanks(writer);
    WRITE(writer->out, "</section>\n");
}

static void write_right_choice(const Writer *writer)
{
    const Quiz *quiz = writer->exercise->quiz;
    if (quiz && quiz->answer > 0) {
        const char letter[] = {(char)('A' + quiz->answer - 1), '\0'};
        ELEMENT(writer->out, "p", "{1}: <b>{2}. {3}</b>", writer->words->right_choice, letter,
                quiz->choices.items[quiz->answer - 1]);
    }
}

static void write_marking_row(const Writer *writer)
{
    WRITE(writer->out, "<tr lang=\"{1}\"><th>{2}<small>{3}</small></th><td>\n",
          report_words(writer->language)->language, heading(writer).text,
          version_name(writer).text);
    write_right_choice(writer);
    for (int i = 0; i < writer->panel_count; i++) {
        Page page = panel_page(writer, i);
        if (writer->panel_count > 1) {
            ELEMENT(writer->out, "small", "{1}", panel_name(writer, i).text);
        }
        html_answer_lines(&page);
    }
    WRITE(writer->out, "</td></tr>\n");
}

static void write_key(const Writer *writer)
{
    WRITE(writer->out,
          "<section class=\"key\" lang=\"{1}\">\n<p class=\"head\"><b>{2}</b><b>{3}</b></p>\n",
          report_words(writer->language)->language, writer->words->key, version_name(writer).text);
    ELEMENT(writer->out, "h1", "{1}", heading(writer).text);
    write_statement(writer);
    write_right_choice(writer);
    for (int i = 0; i < writer->panel_count; i++) {
        Page page = panel_page(writer, i);
        if (writer->panel_count > 1) {
            ELEMENT(writer->out, "h2 class=\"panel\"", "{1}", panel_name(writer, i).text);
        }
        html_answer_tiles(&page, false);
        if (!pupil_gets_strobe(writer)) {
            buffer_append_string(writer->out, buffer_string(&writer->figures->strobe));
        }
        if (!html_solution(&page, "")) {
            html_ledgers(&page);
            html_final_state(&page);
        }
    }
    WRITE(writer->out, "</section>\n");
}

Status pages_add(Pages *pages, const Exercise *exercise, int number, const char *version,
                 Diagnostics *diagnostics)
{
    Figures figures;
    Status status = figures_draw(&figures, exercise, diagnostics);
    if (status == STATUS_OK) {
        Language language = exercise->lesson->panels[0].presentation.video.language;
        Writer writer = {.out = &pages->problems,
                         .exercise = exercise,
                         .panel_count = exercise->lesson->panel_count,
                         .language = language,
                         .words = sheet_words(language),
                         .figures = &figures,
                         .number = number,
                         .version = version};
        write_problem(&writer);
        writer.out = &pages->solutions;
        write_key(&writer);
        writer.out = &pages->answers;
        if (exercise_asks(exercise)) {
            write_marking_row(&writer);
        }
    }
    figures_free(&figures);
    return status;
}

void pages_free(Pages *pages)
{
    buffer_free(&pages->problems);
    buffer_free(&pages->answers);
    buffer_free(&pages->solutions);
}
