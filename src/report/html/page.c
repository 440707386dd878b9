#include "report/html/page.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/maths.h"

enum {
    MOST_NAMED = 3
};

Page page_of(Buffer *out, Language language, const Scenario *scenario, const Verification *run)
{
    return (Page){out, language, report_words(language), run, scenario, &scenario->model, 1,
                  run, 1};
}

Page page_of_panel(Buffer *out, Language language, const Scenario *scenarios,
                   const Verification *runs, int count, int panel)
{
    Page page = page_of(out, language, &scenarios[panel], &runs[panel]);
    page.panel = panel + 1;
    page.panels = runs;
    page.panel_count = count;
    return page;
}

Label page_panel_name(const Page *page)
{
    const char *label = page->scenario->presentation.label;
    return label[0] != '\0' ? LABEL("{1}", label) : LABEL(page->words->panel, COUNT(page->panel));
}

Label page_time(double time)
{
    return LABEL("t\u00a0=\u00a0{1}\u00a0s", NUMBER(time));
}

Label page_vector(Vec2 vector, double scale)
{
    vector = denoise_vector(vector, scale);
    return LABEL("({1}, {2})", NUMBER(vector.x), NUMBER(vector.y));
}

Label page_angle(Vec2 vector)
{
    if (vec2_is_zero(vector)) {
        return (Label){"–"};
    }
    return LABEL("{1}°", NUMBER(denoise(maths_angle_degrees(vector), 360)));
}

Label page_ball_name(const Page *page, int ball)
{
    return html_name(page->model->balls.items[ball].name);
}

static Label wall_name(const Page *page, int index)
{
    const ReportWords *words = page->words;
    const Wall *walls = page->model->walls.items;
    Vec2 inward = vec2_perp(vec2_sub(walls[index].to, walls[index].from));
    if (walls[index].kind == WALL_FLOOR) {
        return LABEL(words->floor);
    }
    if (walls[index].kind == WALL_BOX) {
        return LABEL(inward.x > 0   ? words->left_wall
                     : inward.x < 0 ? words->right_wall
                     : inward.y > 0 ? words->bottom_wall
                                    : words->top_wall);
    }
    int number = 0;
    for (int i = 0; i <= index; i++) {
        number += walls[i].kind == WALL_SEGMENT;
    }
    return LABEL(words->numbered_wall, COUNT(number));
}

Label page_parties(const Page *page, int ball, int other, int wall)
{
    Label first = page_ball_name(page, ball);
    if (other < 0 && wall < 0) {
        return first;
    }
    Label second = other >= 0 ? page_ball_name(page, other) : wall_name(page, wall);
    return LABEL(page->words->both, first.text, second.text);
}

Label page_impact_parties(const Page *page, const ImpactGroup *group, const Impact *impact)
{
    int ball = group->balls[impact->a].ball;
    if (impact->kind == IMPACT_PUSH || impact->kind == IMPACT_SNAP) {
        return LABEL(impact->kind == IMPACT_PUSH ? page->words->pushed : page->words->snapped,
                     page_ball_name(page, ball).text);
    }
    return page_parties(page, ball, impact_other_ball(group, impact), impact->wall);
}

Label page_group_parties(const Page *page, const ImpactGroup *group)
{
    if (group->impact_count == 1) {
        return page_impact_parties(page, group, &group->impacts[0]);
    }
    Label names = page_ball_name(page, group->balls[0].ball);
    for (int i = 1; i < group->ball_count && i < MOST_NAMED; i++) {
        names = LABEL("{1}, {2}", names.text, page_ball_name(page, group->balls[i].ball).text);
    }
    return LABEL(group->ball_count > MOST_NAMED ? "{1}, …" : "{1}", names.text);
}

Label page_anchor(const Page *page, int64_t collision)
{
    Label label;
    snprintf(label.text, sizeof label.text, "collision-%d-%" PRId64, page->panel, collision);
    return label;
}

void page_note_rest(const Page *page, int count, int most)
{
    if (count > most) {
        ELEMENT(page->out, "p class=\"note\"", page->words->and_more, COUNT(count - most));
    }
}

BadgeTone page_failure_tone(const Page *page)
{
    return page->run->judged_by_claims ? BADGE_INTENDED : BADGE_FAIL;
}
