#include "report/html/html.h"

#include <inttypes.h>
#include <stdio.h>

#include "report/html/problem.h"

static void write_head(const Page *page)
{
    const ReportWords *words = page->words;
    bool has_title = page->scenario->presentation.title[0] != '\0';
    const char *title = has_title ? page->scenario->presentation.title : words->report;
    html_begin(page->out, words->language, title, "");
    ELEMENT(page->out, "p class=\"eyebrow\"", has_title ? "carom · {1}" : "carom", words->report);
    ELEMENT(page->out, "h1", "{1}", title);
}

static void write_banner(const Page *page, bool passed, const char *reason)
{
    html_banner(page->out, passed, passed ? page->words->passed : page->words->failed, reason);
}

static void write_verdict(const Page *page)
{
    const Verification *run = page->run;
    const ReportWords *words = page->words;
    int failed = 0;
    for (int check = 0; check < CHECK_COUNT; check++) {
        failed += !run->checks[check].passed;
    }
    const char *reason = !run->passed            ? words->some_fail
                         : run->judged_by_claims ? words->claims_hold
                                                 : words->all_hold;
    write_banner(page, run->passed,
                 LABEL(reason, COUNT(failed), COUNT(html_check_count(page))).text);
}

static void write_tiles(const Page *page)
{
    const Verification *run = page->run;
    const ReportWords *words = page->words;
    LedgerColumns ledger = ledger_columns(run);
    double lost = -(ledger.energy[ENTRY_IMPACTS] + ledger.energy[ENTRY_RESTING] +
                    ledger.energy[ENTRY_FRICTION]);
    WRITE(page->out, "<div class=\"tiles\">\n");
    html_tile(page->out, COUNT(run->collisions.total),
              run->collisions.total == 1 ? words->collision_checked : words->collisions_checked);
    html_tile(page->out, DRIFT(run->checks[CHECK_MOMENTUM].worst.value),
              words->worst_momentum_drift);
    html_tile(page->out, DRIFT(run->checks[CHECK_ENERGY].worst.value), words->worst_energy_drift);
    html_tile(page->out, LABEL("{1} J", NUMBER(lost)).text, words->energy_lost);
    WRITE(page->out, "</div>\n");
}

static void write_fact(const Page *page, const char *name, const char *value, const char *unit)
{
    ELEMENT(page->out, "span", "{1} <b>{2}{3}</b>", name, value, unit);
}

static void write_facts(const Page *page)
{
    const Scenario *scenario = page->scenario;
    const ReportWords *words = page->words;
    Figure restitution = figure(scenario->model.restitution.e, 4);
    WRITE(page->out, "<p class=\"facts\">\n");
    write_fact(page, page->model->in_pieces ? words->bodies : words->balls,
               COUNT(model_moving_balls(&scenario->model)), "");
    write_fact(page, words->duration, NUMBER(scenario->model.duration), " s");
    write_fact(page, words->restitution,
               restitution_sticks(scenario->model.restitution) ? words->stick : restitution.text,
               "");
    if (!vec2_is_zero(scenario->model.gravity)) {
        write_fact(page, words->gravity, NUMBER(vec2_length(scenario->model.gravity)), " m/s²");
    }
    write_fact(page, words->model, words->models[scenario->model.method], "");
    WRITE(page->out, "</p>\n");
}

static void write_run(const Page *page)
{
    const SolutionWords *words = solution_words(page->language);
    html_answer_tiles(page, true);
    /* Nobody should read a solution unaware that its run has failed. */
    if (!page->run->passed) {
        write_verdict(page);
    }
    bool has_solution = html_solution(page, words->solution);
    if (has_solution) {
        ELEMENT(page->out, "h2 class=\"panel\"", words->verification);
    }
    if (page->run->passed) {
        write_verdict(page);
    }
    write_tiles(page);
    write_facts(page);
    html_failures(page);
    html_checks(page);
    html_claims(page);
    html_ledgers(page);
    html_charts(page);
    html_collisions(page, !has_solution);
    html_final_state(page);

    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, page->run->state_hash);
    ELEMENT(page->out, "footer", page->words->footer, hash);
}

/* The verdict on a whole comparison, and a link to each panel. */
static void write_overview(const Page *page, const Scenario *scenarios, const Verification *panels,
                           int count)
{
    const ReportWords *words = page->words;
    int passed = 0;
    for (int i = 0; i < count; i++) {
        passed += panels[i].passed;
    }
    write_banner(page, passed == count,
                 LABEL(words->panels_passed, COUNT(passed), COUNT(count)).text);
    WRITE(page->out, "<nav class=\"tiles\">\n");
    for (int i = 0; i < count; i++) {
        Page panel = page_of_panel(page->out, page->language, scenarios, panels, count, i);
        WRITE(page->out, "<div><a href=\"#panel-{1}\">{2}</a>", COUNT(i + 1),
              page_panel_name(&panel).text);
        html_answer_lines(&panel);
        html_badge(page->out, panels[i].passed ? BADGE_PASS : BADGE_FAIL,
                   panels[i].passed ? words->pass : words->fail);
        WRITE(page->out, "</div>\n");
    }
    WRITE(page->out, "</nav>\n");
}

void html_write_report(Buffer *page, const Scenario *scenarios, const Verification *panels,
                       int panel_count)
{
    const Scenario *first = &scenarios[0];
    Page whole = page_of(page, first->presentation.video.language, first, panels);
    write_head(&whole);
    html_question(&whole);
    if (panel_count > 1) {
        write_overview(&whole, scenarios, panels, panel_count);
    }
    for (int i = 0; i < panel_count; i++) {
        Page part = page_of_panel(page, whole.language, scenarios, panels, panel_count, i);
        WRITE(page, "<section id=\"panel-{1}\">\n", COUNT(part.panel));
        if (panel_count > 1 || part.scenario->presentation.label[0] != '\0') {
            ELEMENT(page, "h2 class=\"panel\"", "{1}", page_panel_name(&part).text);
        }
        write_run(&part);
        WRITE(page, "</section>\n");
    }
    html_end(page);
}
