/* One run's part of a page, and the sections that can be written into it. */
#ifndef CAROM_REPORT_HTML_PAGE_H
#define CAROM_REPORT_HTML_PAGE_H

#include "report/amounts.h"
#include "report/html/markup.h"
#include "scenario/scenario.h"
#include "words/report.h"

typedef struct {
    Buffer *out;
    Language language;
    const ReportWords *words;
    const Verification *run;
    const Scenario *scenario;
    const Model *model;
    int panel;                  /* from 1; keeps anchors apart */
    const Verification *panels; /* of the whole comparison, whose force graphs share their axes */
    int panel_count;
} Page;

Page page_of(Buffer *out, Language language, const Scenario *scenario, const Verification *run);

/* One panel of a comparison, counting from 0. */
Page page_of_panel(Buffer *out, Language language, const Scenario *scenarios,
                   const Verification *runs, int count, int panel);

/* Its label, or its number where panels differ only in their picture. */
Label page_panel_name(const Page *page);

/* "t = 2.5 s", which no line breaks. */
Label page_time(double time);

/* "(1.5, −2)", denoised against the larger of its own length and `scale`. */
Label page_vector(Vec2 vector, double scale);

/* The direction in degrees, or a dash for the zero vector. */
Label page_angle(Vec2 vector);

Label page_ball_name(const Page *page, int ball);

/* "A and B", "A and the floor", or "A". The other ball and the wall may be -1. */
Label page_parties(const Page *page, int ball, int other, int wall);
Label page_impact_parties(const Page *page, const ImpactGroup *group, const Impact *impact);
Label page_group_parties(const Page *page, const ImpactGroup *group);

/* The id of the worked example that starts at this row of the log. */
Label page_anchor(const Page *page, int64_t collision);

/* Says how many of `count` things were left off a list that stops at `most`. */
void page_note_rest(const Page *page, int count, int most);

BadgeTone page_failure_tone(const Page *page);

/* The sections of report.html, in its order. */
void html_failures(const Page *page);
void html_checks(const Page *page);
void html_claims(const Page *page);
void html_ledgers(const Page *page);
void html_charts(const Page *page);
void html_collisions(const Page *page, bool has_first_chart);
void html_final_state(const Page *page);

/* `expect` is a check only where the file makes claims. */
int html_check_count(const Page *page);

/* The parts of a worked collision. The chart is only for a push or a contact that takes time. */
void html_diagrams(const Page *page, const ImpactGroup *group);
void html_board(const Page *page, const KeptGroup *kept);
void html_force_chart(const Page *page, const ImpactGroup *group);

/* The group that holds this row of the log if the page works it through, or NULL. */
const KeptGroup *html_worked_group(const Page *page, int64_t collision);

#endif
