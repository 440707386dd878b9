#include "report/terminal/table.h"

#include "report/terminal/checks.h"
#include "report/terminal/claims.h"
#include "report/terminal/collisions.h"
#include "report/terminal/totals.h"
#include "report/terminal/units.h"

static void write_heading(Console console, const Scenario *scenario, const Verification *result)
{
    if (scenario->presentation.title[0] != '\0' || scenario->presentation.label[0] != '\0') {
        bool has_both =
            scenario->presentation.title[0] != '\0' && scenario->presentation.label[0] != '\0';
        console_print(console, TONE_STRONG, "%s%s%s", scenario->presentation.title,
                      has_both ? ": " : "", scenario->presentation.label);
        console_end_line(console);
    }
    int balls = model_moving_balls(&scenario->model);
    CollisionCounts counts = result->collisions;
    console_print(console, TONE_PLAIN, "%s, %s s, %s", table_count(balls, "ball").text,
                  figure(scenario->model.duration, 4).text,
                  table_count(counts.total, "collision").text);
    if (counts.wall > 0) {
        console_print(console, TONE_PLAIN, " (%s with walls or pegs)",
                      figure_count(counts.wall).text);
    }
    console_end_line(console);
}

/* Names the failed checks that the file claims to fail, or else the others. Returns how many. */
static int name_failures(Console console, const Verification *result, bool claimed,
                         const char *opening)
{
    int count = 0;
    for (int i = 0; i < CHECK_EXPECT; i++) {
        if (!result->checks[i].passed && result->checks[i].meant_to_fail == claimed) {
            console_print(console, TONE_PLAIN, "%s%s", count++ > 0 ? ", " : opening,
                          check_name((Check)i));
        }
    }
    if (count > 0) {
        console_print(console, TONE_PLAIN, " fail%s", count == 1 ? "s" : "");
    }
    return count;
}

static void write_reasons(Console console, const Verification *result)
{
    int64_t wrong = result->checks[CHECK_EXPECT].failures;
    const char *opening = ": ";
    if (wrong > 0) {
        console_print(console, TONE_PLAIN, ": %s claim%s wrong", figure_count(wrong).text,
                      wrong == 1 ? " is" : "s are");
        opening = "; ";
    }
    int claimed = name_failures(console, result, true, opening);
    if (claimed > 0) {
        console_print(console, TONE_PLAIN, " as claimed");
        opening = "; ";
    }
    int others = name_failures(console, result, false, opening);
    if (claimed + others == 0) {
        console_print(console, TONE_PLAIN, "%severy check of the physics holds", opening);
    } else if (others > 0 && result->judged_by_claims) {
        console_print(console, TONE_PLAIN, "%s, but only the claims count", claimed ? " too" : "");
    }
    if (wrong == 0 && result->claims.count > 0 && !result->judged_by_claims) {
        console_print(console, TONE_PLAIN, "; every claim is right");
    }
}

static void write_panel(Console console, const Scenario *scenario, const Verification *result)
{
    write_heading(console, scenario, result);
    table_write_collisions(console, result);
    table_write_balls(console, result);
    table_write_ledgers(console, result);
    table_write_checks(console, result);
    if (!result->is_physical) {
        console_end_line(console);
        table_write_failures(console, result);
    }
    if (result->claims.count > 0) {
        table_write_claims(console, result);
    }
    console_end_line(console);
    console_verdict(console, result->passed);
    write_reasons(console, result);
    console_end_line(console);
}

void table_write(Console console, const Scenario *scenarios, const Verification *panels,
                 int panel_count)
{
    int passed = 0;
    for (int i = 0; i < panel_count; i++) {
        write_panel(console, &scenarios[i], &panels[i]);
        passed += panels[i].passed;
        if (panel_count > 1) {
            console_end_line(console);
        }
    }
    if (panel_count > 1) {
        console_verdict(console, passed == panel_count);
        console_print(console, TONE_PLAIN, ": %d of %d panels pass", passed, panel_count);
        console_end_line(console);
    }
}

static void write_what_went_wrong(Console console, const Scenario *scenario,
                                  const Verification *result)
{
    if (scenario->presentation.label[0] != '\0') {
        console_print(console, TONE_STRONG, "  %s", scenario->presentation.label);
        console_end_line(console);
    }
    if (!result->judged_by_claims) {
        table_write_failures(console, result);
    }
    if (!result->checks[CHECK_EXPECT].passed) {
        table_write_wrong_claims(console, result);
        console_end_line(console);
    }
}

void table_write_brief(Console console, const char *name, const Scenario *scenarios,
                       const Verification *panels, int panel_count)
{
    int64_t collisions = 0;
    for (int i = 0; i < panel_count; i++) {
        collisions += panels[i].collisions.total;
    }
    console_verdict(console, verification_all_passed(panels, panel_count));
    console_print(console, TONE_PLAIN, "  %s: %s", name, table_count(collisions, "collision").text);
    console_end_line(console);
    for (int i = 0; i < panel_count; i++) {
        if (!panels[i].passed) {
            write_what_went_wrong(console, &scenarios[i], &panels[i]);
        }
    }
}
