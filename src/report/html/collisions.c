/* Which collisions the page works through, and the list of those with most drift. */
#include "report/html/page.h"

enum {
    FIRST_WORKED = 3,
    MOST_WORKED = KEPT_FIRST_GROUPS + 2 * GROUP_CHECK_COUNT
};

typedef struct {
    const KeptGroup *groups[MOST_WORKED];
    int count;
} Selection;

/* Keeps the selection in time order, with each group once. */
static void select_group(Selection *selection, const KeptGroup *kept)
{
    int at = 0;
    while (at < selection->count && selection->groups[at]->group.number < kept->group.number) {
        at++;
    }
    if (at < selection->count && selection->groups[at]->group.number == kept->group.number) {
        return;
    }
    for (int i = selection->count++; i > at; i--) {
        selection->groups[i] = selection->groups[i - 1];
    }
    selection->groups[at] = kept;
}

/* A bit for each sort of collision that is worked differently. */
static unsigned sort_of(const ImpactGroup *group)
{
    return group->impact_count > 1 ? 1U : 2U << group->impacts[0].kind;
}

/* The first few, the first of each other sort, and the first and the worst to fail each check. */
static Selection select_worked(const Verification *run)
{
    Selection selection = {0};
    unsigned sorts = 0;
    for (int i = 0; i < run->first_groups.count && i < KEPT_FIRST_GROUPS; i++) {
        const KeptGroup *kept = &run->first_groups.items[i];
        if (i < FIRST_WORKED || (sorts & sort_of(&kept->group)) == 0) {
            select_group(&selection, kept);
        }
        sorts |= sort_of(&kept->group);
    }
    for (int check = 0; check < GROUP_CHECK_COUNT; check++) {
        const CheckResult *result = &run->checks[check];
        const int64_t failures[] = {result->first_failure.collision, result->worst.collision};
        for (int i = 0; i < COUNT_OF(failures) && !result->passed; i++) {
            const KeptGroup *kept = verification_find_group(run, failures[i]);
            if (kept != NULL) {
                select_group(&selection, kept);
            }
        }
    }
    return selection;
}

const KeptGroup *html_worked_group(const Page *page, int64_t collision)
{
    Selection selection = select_worked(page->run);
    for (int i = 0; i < selection.count; i++) {
        if (impact_group_holds(&selection.groups[i]->group, collision)) {
            return selection.groups[i];
        }
    }
    return NULL;
}

static void write_verdict(const Page *page, const Assessment *assessment)
{
    if (assessment->failed == 0) {
        html_badge(page->out, BADGE_PASS, page->words->pass);
    }
    for (int check = 0; check < CHECK_COUNT; check++) {
        if ((assessment->failed & (1U << check)) != 0) {
            html_badge(page->out, page_failure_tone(page), page->words->about[check].name);
        }
    }
}

static void write_worked(const Page *page, const KeptGroup *kept, bool has_chart)
{
    const ReportWords *words = page->words;
    const ImpactGroup *group = &kept->group;
    WRITE(page->out, "<article id=\"{1}\"><div class=\"setting\"><header>",
          page_anchor(page, group->first_index).text);
    ELEMENT(page->out, "h3",
            group->impact_count > 1 ? words->collision_range : words->collision_number,
            COUNT(group->first_index), COUNT(impact_group_last_index(group)));
    ELEMENT(page->out, "p", "{1} · {2}", page_group_parties(page, group).text,
            page_time(group->time).text);
    write_verdict(page, &kept->assessment);
    WRITE(page->out, "</header>\n");
    html_diagrams(page, group);
    WRITE(page->out, "</div>\n");
    html_board(page, kept);
    if (has_chart) {
        html_force_chart(page, group);
    }
    WRITE(page->out, "</article>\n");
}

static void write_worst_row(const Page *page, Check check)
{
    const Finding *worst = &page->run->checks[check].worst;
    const KeptGroup *kept = verification_find_group(page->run, worst->collision);
    if (kept == NULL) {
        return;
    }
    const Assessment *found = &kept->assessment;
    WRITE(page->out, "<tr><th>{1}</th><td>{2}</td><td>{3}</td><td class=\"place\">{4} · {5}</td>",
          page->words->about[check].name, DRIFT(worst->value), COUNT(worst->collision),
          page_parties(page, worst->ball, worst->other, worst->wall).text,
          page_time(worst->time).text);
    WRITE(page->out, "<td>{1}</td><td>{2}</td><td>", NUMBER(found->energy_before),
          NUMBER(denoise(found->energy_after, found->energy_before)));
    bool holds = worst->value <= worst->limit;
    html_badge(page->out, holds ? BADGE_PASS : page_failure_tone(page),
               holds ? page->words->pass : page->words->fail);
    WRITE(page->out, "</td></tr>\n");
}

static void write_worst(const Page *page)
{
    const ReportWords *words = page->words;
    ELEMENT(page->out, "h2", words->worst_collisions);
    WRITE(page->out, "<div class=\"wide\"><table>\n");
    ELEMENT(page->out, "thead",
            "<tr><th>{1}</th><td>{2}</td><td>{3}</td><td class=\"place\">{4}</td><td>{5} (J)</td>"
            "<td>{6} (J)</td><td>{7}</td></tr>",
            words->check, words->worst, words->collision, words->between, words->before,
            words->after, words->result);
    for (int check = 0; check < GROUP_CHECK_COUNT; check++) {
        write_worst_row(page, (Check)check);
    }
    WRITE(page->out, "</table></div>\n");
}

void html_collisions(const Page *page, bool has_first_chart)
{
    const ReportWords *words = page->words;
    Selection selection = select_worked(page->run);
    ELEMENT(page->out, "h2", words->worked);
    ELEMENT(page->out, selection.count > 0 ? "p class=\"note lead\"" : "p class=\"note\"",
            selection.count > 0 ? words->worked_note : words->no_collisions);
    int64_t rows_worked = 0;
    for (int i = 0; i < selection.count; i++) {
        write_worked(page, selection.groups[i], i > 0 || has_first_chart);
        rows_worked += selection.groups[i]->group.impact_count;
    }
    if (rows_worked < page->run->collisions.total && page->run->worst_groups.count > 0) {
        write_worst(page);
    }
}
