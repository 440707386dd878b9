#include "report/html/html.h"

#include <inttypes.h>
#include <stdio.h>

#include "report/html/sections.h"

static const Words *const languages[LANGUAGE_COUNT] = {
    [LANGUAGE_ENGLISH] = &html_english,
    [LANGUAGE_KOREAN] = &html_korean,
};

static void write_head(const Page *page)
{
    const Words *words = page->words;
    bool has_title = page->scenario->presentation.title[0] != '\0';
    const char *title = has_title ? page->scenario->presentation.title : words->report;
    WRITE(page,
          "<!DOCTYPE html>\n<html lang=\"{1}\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<title>{2}</title>\n<style>\n",
          words->language, title);
    html_style(page->out);
    WRITE(page, "</style>\n</head>\n<body>\n<main>\n");
    ELEMENT(page, "p class=\"eyebrow\"", has_title ? "carom · {1}" : "carom", words->report);
    ELEMENT(page, "h1", "{1}", title);
}

static void write_banner(const Page *page, bool passed, const char *reason)
{
    WRITE(page, "<div class=\"verdict {1}\"><strong>{2} {3}</strong><span>{4}</span></div>\n",
          page_tone_class(passed ? TONE_PASS : TONE_FAIL), passed ? "✓" : "✗",
          passed ? page->words->passed : page->words->failed, reason);
}

static void write_verdict(const Page *page)
{
    const Verification *run = page->run;
    const Words *words = page->words;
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

static void write_tile(const Page *page, const char *value, const char *name)
{
    ELEMENT(page, "div", "<strong>{1}</strong>{2}", value, name);
}

static void write_tiles(const Page *page)
{
    const Verification *run = page->run;
    const Words *words = page->words;
    double lost =
        page_tidy(run->energy.impact_loss + run->energy.contact_loss, fabs(run->energy.initial));
    WRITE(page, "<div class=\"tiles\">\n");
    write_tile(page, COUNT(run->collisions.total),
               run->collisions.total == 1 ? words->collision_checked : words->collisions_checked);
    write_tile(page, DRIFT(run->checks[CHECK_MOMENTUM].worst.value), words->worst_momentum_drift);
    write_tile(page, DRIFT(run->checks[CHECK_ENERGY].worst.value), words->worst_energy_drift);
    write_tile(page, LABEL("{1} J", NUMBER(lost)).text, words->energy_lost);
    WRITE(page, "</div>\n");
}

static void write_fact(const Page *page, const char *name, const char *value, const char *unit)
{
    ELEMENT(page, "span", "{1} <b>{2}{3}</b>", name, value, unit);
}

static void write_facts(const Page *page)
{
    const Scenario *scenario = page->scenario;
    const Words *words = page->words;
    Figure restitution = figure(scenario->model.restitution.e, 4);
    WRITE(page, "<p class=\"facts\">\n");
    write_fact(page, words->balls, COUNT(model_moving_balls(&scenario->model)), "");
    write_fact(page, words->duration, NUMBER(scenario->model.duration), " s");
    write_fact(page, words->restitution,
               restitution_sticks(scenario->model.restitution) ? words->stick : restitution.text,
               "");
    if (!vec2_is_zero(scenario->model.gravity)) {
        write_fact(page, words->gravity, NUMBER(vec2_length(scenario->model.gravity)), " m/s²");
    }
    write_fact(page, words->model, words->models[scenario->model.method], "");
    WRITE(page, "</p>\n");
}

static void write_run(const Page *page)
{
    write_verdict(page);
    write_tiles(page);
    write_facts(page);
    html_failures(page);
    html_checks(page);
    html_claims(page);
    html_ledgers(page);
    html_charts(page);
    html_collisions(page);
    html_final_state(page);

    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, page->run->state_hash);
    ELEMENT(page, "footer", page->words->footer, hash);
}

/* Panels that differ only in their picture have no label. */
static Label panel_name(const Words *words, const Scenario *scenario, int number)
{
    return scenario->presentation.label[0] != '\0' ? LABEL("{1}", scenario->presentation.label)
                                                   : LABEL(words->panel, COUNT(number));
}

/* The verdict on a whole comparison, and a link to each panel. */
static void write_overview(const Page *page, const Scenario *scenarios, const Verification *panels,
                           int count)
{
    const Words *words = page->words;
    int passed = 0;
    for (int i = 0; i < count; i++) {
        passed += panels[i].passed;
    }
    write_banner(page, passed == count,
                 LABEL(words->panels_passed, COUNT(passed), COUNT(count)).text);
    WRITE(page, "<nav class=\"tiles\">\n");
    for (int i = 0; i < count; i++) {
        WRITE(page, "<div><a href=\"#panel-{1}\">{2}</a>", COUNT(i + 1),
              panel_name(words, &scenarios[i], i + 1).text);
        page_badge(page, panels[i].passed ? TONE_PASS : TONE_FAIL,
                   panels[i].passed ? words->pass : words->fail);
        WRITE(page, "</div>\n");
    }
    WRITE(page, "</nav>\n");
}

void html_write_report(Buffer *page, const Scenario *scenarios, const Verification *panels,
                       int panel_count)
{
    const Scenario *first = &scenarios[0];
    Page whole = {page, languages[first->presentation.video.language], panels, first, 1};
    write_head(&whole);
    if (panel_count > 1) {
        write_overview(&whole, scenarios, panels, panel_count);
    }
    for (int i = 0; i < panel_count; i++) {
        Page part = {page, whole.words, &panels[i], &scenarios[i], i + 1};
        WRITE(&part, "<section id=\"panel-{1}\">\n", COUNT(part.panel));
        if (panel_count > 1 || part.scenario->presentation.label[0] != '\0') {
            ELEMENT(&part, "h2 class=\"panel\"", "{1}",
                    panel_name(part.words, part.scenario, part.panel).text);
        }
        write_run(&part);
        WRITE(&part, "</section>\n");
    }
    WRITE(&whole, "</main>\n</body>\n</html>\n");
}
