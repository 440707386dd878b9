/* The board: how its numbers are written, simultaneous impacts, and the check that ends it. */
#include "report/html/board.h"

#include <string.h>

#include "report/html/sections.h"

enum {
    MOST_TABLE_ROWS = 12
};

double html_group_speed(const ImpactGroup *group)
{
    double fastest = 0;
    for (int i = 0; i < group->ball_count; i++) {
        fastest = greater(fastest, vec2_length(group->balls[i].velocity_before));
        fastest = greater(fastest, vec2_length(group->balls[i].velocity_after));
    }
    return fastest;
}

Label html_term(double value)
{
    Figure number = figure(value, 4);
    return LABEL(value < 0 || strstr(number.text, "×") ? "({1})" : "{1}", number.text);
}

Vec2 html_group_axis(const ImpactGroup *group)
{
    Vec2 normal = group->impacts[0].normal;
    Vec2 axis = fabs(normal.x) > fabs(normal.y) ? vec2(1, 0) : vec2(0, 1);
    double speed = html_group_speed(group);
    bool strays = false;
    for (int i = 0; i < group->impact_count; i++) {
        strays |= page_tidy(vec2_cross(group->impacts[i].normal, axis), 1) != 0;
    }
    for (int i = 0; i < group->ball_count; i++) {
        strays |= page_tidy(vec2_cross(group->balls[i].velocity_before, axis), speed) != 0 ||
                  page_tidy(vec2_cross(group->balls[i].velocity_after, axis), speed) != 0;
    }
    return strays ? vec2(0, 0) : axis;
}

Label html_group_vector(const ImpactGroup *group, Vec2 vector, double scale)
{
    Vec2 axis = html_group_axis(group);
    return vec2_is_zero(axis) ? page_vector(vector, scale)
                              : LABEL("{1}", NUMBER(page_tidy(vec2_dot(vector, axis), scale)));
}

static void write_contact_row(const Page *page, const ImpactGroup *group, const Impact *impact,
                              double speed)
{
    const ImpactBall wall = {0};
    const ImpactBall *a = &group->balls[impact->a];
    const ImpactBall *b = impact->kind == IMPACT_WALL ? &wall : &group->balls[impact->b];
    double closing = vec2_dot(vec2_sub(a->velocity_before, b->velocity_before), impact->normal);
    double parting = vec2_dot(vec2_sub(b->velocity_after, a->velocity_after), impact->normal);
    Figure restitution = figure(impact->restitution, 4);
    ELEMENT(page, "tr", "<th>{1}</th><td>{2}</td><td>{3}</td><td>{4}</td><td>{5}</td><td>{6}</td>",
            page_impact_parties(page, group, impact).text, page_vector(impact->normal, 1).text,
            NUMBER(page_tidy(closing, speed)),
            impact->kind == IMPACT_EXPLOSION ? "–" : restitution.text,
            NUMBER(page_tidy(parting, speed)), NUMBER(impact->impulse));
}

static void work_contacts(const Page *page, const ImpactGroup *group)
{
    const Words *words = page->words;
    double speed = html_group_speed(group);
    STEP(page, group->plastic            ? words->plastic
               : group->impact_count > 1 ? words->together
                                         : words->rigid);
    WRITE(page, "<div class=\"wide\"><table>\n");
    ELEMENT(page, "thead",
            "<tr><th>{1}</th><td><b>n</b></td><td>{2} (m/s)</td><td>e</td><td>{3} (m/s)</td>"
            "<td>{4} (N·s)</td></tr>",
            words->between, words->closing, words->parting, words->impulse);
    for (int i = 0; i < group->impact_count && i < MOST_TABLE_ROWS; i++) {
        write_contact_row(page, group, &group->impacts[i], speed);
    }
    WRITE(page, "</table></div>\n");
    page_note_rest(page, group->impact_count, MOST_TABLE_ROWS);
}

static void work_new_velocities(const Page *page, const ImpactGroup *group)
{
    const Words *words = page->words;
    double speed = html_group_speed(group);
    STEP(page, words->new_velocities);
    WRITE(page, "<div class=\"wide\"><table>\n");
    ELEMENT(page, "thead",
            "<tr><th>{1}</th><td>{2} (kg)</td><td>{3} (m/s)</td><td>{4} (m/s)</td></tr>",
            words->ball, words->mass, words->before, words->after);
    for (int i = 0; i < group->ball_count && i < MOST_TABLE_ROWS; i++) {
        const ImpactBall *state = &group->balls[i];
        ELEMENT(page, "tr", "<th>{1}</th><td>{2}</td><td>{3}</td><td>{4}</td>",
                page_ball_name(page, state->ball).text, NUMBER(html_ball_of(page, state)->mass),
                html_group_vector(group, state->velocity_before, speed).text,
                html_group_vector(group, state->velocity_after, speed).text);
    }
    WRITE(page, "</table></div>\n");
    page_note_rest(page, group->ball_count, MOST_TABLE_ROWS);
}

static void work_conservation(const Page *page, const KeptGroup *kept)
{
    const Words *words = page->words;
    const Assessment *found = &kept->assessment;
    double energy = greater(found->energy_before, found->energy_after);
    double mass = 0;
    for (int i = 0; i < kept->group.ball_count; i++) {
        mass += html_ball_of(page, &kept->group.balls[i])->mass;
    }
    double momentum = sqrt(2 * energy * mass);
    const char *row = "<th>{1} ({2})</th><td>{3}</td><td>{4}</td><td>{5}</td><td>{6}</td>";
    STEP(page, words->compare);
    WRITE(page, "<div class=\"wide\"><table>\n");
    ELEMENT(page, "thead", "<tr><th></th><td>{1}</td><td>{2}</td><td>{3}</td><td>{4}</td></tr>",
            words->before, words->predicted_change, words->after, words->drift);
    ELEMENT(page, "tr", row, words->momentum, "kg·m/s",
            html_group_vector(&kept->group, found->momentum_before, momentum).text,
            html_group_vector(&kept->group, found->wall_impulse, momentum).text,
            html_group_vector(&kept->group, found->momentum_after, momentum).text,
            DRIFT(found->drift[CHECK_MOMENTUM]));
    ELEMENT(page, "tr", row, words->kinetic_energy, "J", NUMBER(found->energy_before),
            NUMBER(-found->expected_loss), NUMBER(page_tidy(found->energy_after, energy)),
            DRIFT(found->drift[CHECK_ENERGY]));
    WRITE(page, "</table></div>\n");
}

void html_board(const Page *page, const KeptGroup *kept)
{
    const ImpactGroup *group = &kept->group;
    ImpactKind kind = group->impacts[0].kind;
    Vec2 axis = html_group_axis(group);
    WRITE(page, "<ol class=\"board\">\n");
    if (!vec2_is_zero(axis) && kind != IMPACT_OVERLAP) {
        STEP(page, axis.x > 0 ? page->words->along_x : page->words->along_y);
    }
    if (kind == IMPACT_STICK) {
        html_board_stick(page, kept);
    } else if (group->impact_count == 1 && group->ball_count == (kind == IMPACT_WALL ? 1 : 2)) {
        html_board_pair(page, group);
    } else {
        work_contacts(page, group);
        work_new_velocities(page, group);
    }
    if (kind != IMPACT_OVERLAP) {
        work_conservation(page, kept);
    }
    WRITE(page, "</ol>\n");
}
