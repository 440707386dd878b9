/* The board: how its numbers are written, simultaneous impacts, and the check that ends it. */
#include "report/html/board.h"

#include <string.h>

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
    normal = group->impacts[0].kind == IMPACT_GRAB ? vec2_perp(normal) : normal;
    Vec2 axis = fabs(normal.x) > fabs(normal.y) ? vec2(1, 0) : vec2(0, 1);
    double speed = html_group_speed(group);
    bool strays = false;
    for (int i = 0; i < group->impact_count; i++) {
        strays |= group->impacts[i].kind != IMPACT_GRAB &&
                  denoise(vec2_cross(group->impacts[i].normal, axis), 1) != 0;
    }
    for (int i = 0; i < group->ball_count; i++) {
        strays |= denoise(vec2_cross(group->balls[i].velocity_before, axis), speed) != 0 ||
                  denoise(vec2_cross(group->balls[i].velocity_after, axis), speed) != 0;
    }
    for (int i = 0; i < group->reaction_count; i++) {
        Vec2 impulse = group->reactions[i].impulse;
        strays |= denoise(vec2_cross(impulse, axis), fabs(group->impacts[0].impulse)) != 0;
    }
    return strays ? vec2(0, 0) : axis;
}

Label html_group_vector(const ImpactGroup *group, Vec2 vector, double scale)
{
    Vec2 axis = html_group_axis(group);
    return vec2_is_zero(axis) ? page_vector(vector, scale)
                              : LABEL("{1}", NUMBER(denoise(vec2_dot(vector, axis), scale)));
}

/* Of the point of contact. A disc's own spin adds nothing along the normal. */
static Vec2 contact_velocity(const Page *page, const ImpactGroup *group, const Impact *impact,
                             int member, bool after)
{
    if (member < 0) {
        return vec2(0, 0);
    }
    const ImpactBall *state = &group->balls[member];
    Vec2 arm = page->model->in_pieces ? vec2_sub(impact->point, state->position) : vec2(0, 0);
    return vec2_add_scaled(after ? state->velocity_after : state->velocity_before, vec2_perp(arm),
                           after ? state->spin_after : state->spin_before);
}

static double closing_speed(const Page *page, const ImpactGroup *group, const Impact *impact,
                            bool after)
{
    return vec2_dot(vec2_sub(contact_velocity(page, group, impact, impact->a, after),
                             contact_velocity(page, group, impact, impact->b, after)),
                    impact->normal);
}

static void write_contact_row(const Page *page, const ImpactGroup *group, const Impact *impact,
                              double speed)
{
    double closing = closing_speed(page, group, impact, false);
    double parting = -closing_speed(page, group, impact, true);
    Figure restitution = figure(impact->restitution, 4);
    ELEMENT(
        page->out, "tr", "<th>{1}</th><td>{2}</td><td>{3}</td><td>{4}</td><td>{5}</td><td>{6}</td>",
        page_impact_parties(page, group, impact).text, page_vector(impact->normal, 1).text,
        NUMBER(denoise(closing, speed)), impact->kind == IMPACT_EXPLOSION ? "–" : restitution.text,
        NUMBER(denoise(parting, speed)), NUMBER(impact->impulse));
}

static void work_contacts(const Page *page, const ImpactGroup *group)
{
    const ReportWords *words = page->words;
    double speed = html_group_speed(group);
    STEP(page, group->plastic            ? words->plastic
               : group->impact_count > 1 ? words->together
                                         : words->rigid);
    WRITE(page->out, "<div class=\"wide\"><table>\n");
    ELEMENT(page->out, "thead",
            "<tr><th>{1}</th><td><b>n</b></td><td>{2} (m/s)</td><td>e</td><td>{3} (m/s)</td>"
            "<td>{4} (N·s)</td></tr>",
            words->between, words->closing, words->parting, words->impulse);
    for (int i = 0; i < group->impact_count && i < MOST_TABLE_ROWS; i++) {
        write_contact_row(page, group, &group->impacts[i], speed);
    }
    WRITE(page->out, "</table></div>\n");
    page_note_rest(page, group->impact_count, MOST_TABLE_ROWS);
}

static bool changes_spin(const ImpactGroup *group)
{
    bool changes = false;
    for (int i = 0; i < group->ball_count; i++) {
        changes |= group->balls[i].spin_before != group->balls[i].spin_after;
    }
    return changes;
}

static void work_new_velocities(const Page *page, const ImpactGroup *group)
{
    const ReportWords *words = page->words;
    MotionScale scale = motion_scale_of_group(page->model, group);
    bool has_spin = changes_spin(group);
    STEP(page, words->new_velocities);
    WRITE(page->out,
          "<div class=\"wide\"><table>\n<thead><tr><th>{1}</th><td>{2} (kg)</td><td>{3} (m/s)</td>"
          "<td>{4} (m/s)</td><td>{5} (N·s)</td>",
          words->ball, words->mass, words->before, words->after, words->impulse);
    WRITE(page->out, has_spin ? "<td>{1} (rad/s)</td></tr></thead>\n" : "</tr></thead>\n",
          words->spin_rate);
    for (int i = 0; i < group->ball_count && i < MOST_TABLE_ROWS; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = html_ball_of(page, state);
        double speed = motion_scale_speed(scale, ball->mass);
        Vec2 impulse =
            vec2_scale(vec2_sub(state->velocity_after, state->velocity_before), ball->mass);
        WRITE(page->out, "<tr><th>{1}</th><td>{2}</td><td>{3}</td><td>{4}</td><td>{5}</td>",
              page_ball_name(page, state->ball).text, NUMBER(ball->mass),
              html_group_vector(group, state->velocity_before, speed).text,
              html_group_vector(group, velocity_after(page->model, group, i), 0).text,
              html_group_vector(group, impulse, speed * ball->mass).text);
        WRITE(page->out, has_spin ? "<td>{1} → {2}</td></tr>\n" : "</tr>\n",
              NUMBER(denoise_spin(state->spin_before, ball, scale)),
              NUMBER(denoise_spin(state->spin_after, ball, scale)));
    }
    WRITE(page->out, "</table></div>\n");
    page_note_rest(page, group->ball_count, MOST_TABLE_ROWS);
}

/* Returns whether anything held the bodies. */
static bool work_reactions(const Page *page, const ImpactGroup *group)
{
    double scale = motion_scale_of_group(page->model, group).momentum;
    int written = 0;
    for (int i = 0; i < group->reaction_count && written < MOST_TABLE_ROWS; i++) {
        const Reaction *reaction = &group->reactions[i];
        Vec2 impulse = denoise_vector(reaction->impulse, scale);
        if (vec2_is_zero(impulse)) {
            continue;
        }
        if (written++ == 0) {
            STEP(page, page->words->held);
        }
        Label name = page_ball_name(page, group->balls[reaction->ball].ball);
        ALGEBRA(page, "{1}:&emsp;<b>J</b> = {2} N·s",
                LABEL(page->words->held_by[reaction->kind], name.text).text,
                html_group_vector(group, impulse, scale).text);
    }
    return written > 0;
}

static void work_pulse(const Page *page, const Pulse *pulse)
{
    STEP(page, page->words->lasts);
    ALGEBRA(page, "{1} F = [Δp|Δt] = [{2}|{3}] = <mark>{4} N</mark>", page->words->mean_force,
            NUMBER(vec2_length(pulse->impulse)), NUMBER(pulse->duration), NUMBER(pulse->force));
    ALGEBRA(page, pulse->squash > 0 ? "{1} {2} N,&emsp;{3} {4} m" : "{1} {2} N",
            page->words->peak_force, NUMBER(pulse->peak), page->words->squash,
            NUMBER(pulse->squash));
}

static void work_conservation(const Page *page, const KeptGroup *kept)
{
    const ReportWords *words = page->words;
    const Assessment *found = &kept->assessment;
    double energy = greater(found->energy_before, found->energy_after);
    double momentum = motion_scale_of_group(page->model, &kept->group).momentum;
    const char *row = "<th>{1} ({2})</th><td>{3}</td><td>{4}</td><td>{5}</td><td>{6}</td>";
    STEP(page, words->compare);
    WRITE(page->out, "<div class=\"wide\"><table>\n");
    ELEMENT(page->out, "thead",
            "<tr><th></th><td>{1}</td><td>{2}</td><td>{3}</td><td>{4}</td></tr>", words->before,
            words->predicted_change, words->after, words->drift);
    ELEMENT(page->out, "tr", row, words->momentum, "kg·m/s",
            html_group_vector(&kept->group, found->momentum_before, momentum).text,
            html_group_vector(&kept->group, found->wall_impulse, momentum).text,
            html_group_vector(&kept->group, found->momentum_after, momentum).text,
            DRIFT(found->drift[CHECK_MOMENTUM]));
    ELEMENT(page->out, "tr", row, words->kinetic_energy, "J", NUMBER(found->energy_before),
            NUMBER(denoise(-found->expected_loss, energy)),
            NUMBER(denoise_energy(found->energy_after, energy)), DRIFT(found->drift[CHECK_ENERGY]));
    WRITE(page->out, "</table></div>\n");
}

void html_board(const Page *page, const KeptGroup *kept)
{
    const ImpactGroup *group = &kept->group;
    ImpactKind kind = group->impacts[0].kind;
    Vec2 axis = html_group_axis(group);
    WRITE(page->out, "<ol class=\"board\">\n");
    if (!vec2_is_zero(axis) && kind != IMPACT_OVERLAP) {
        STEP(page, axis.x > 0 ? page->words->along_x : page->words->along_y);
    }
    bool is_held = work_reactions(page, group);
    bool is_lone = group->ball_count == (impact_is_from_outside(kind) ? 1 : 2);
    if (kind == IMPACT_STICK || kind == IMPACT_GRAB) {
        html_board_stick(page, kept);
    } else if (group->impact_count == 1 && is_lone && !is_held && !changes_spin(group)) {
        html_board_pair(page, group);
    } else {
        if (kind == IMPACT_PUSH) {
            STEP(page, page->words->push);
        } else if (kind == IMPACT_EXPLOSION && page->model->in_pieces) {
            STEP(page, page->words->burst, NUMBER(kept->assessment.released));
        } else {
            work_contacts(page, group);
        }
        work_new_velocities(page, group);
    }
    if (group->pulses && group->pulses[0].duration > 0) {
        work_pulse(page, &group->pulses[0]);
    }
    if (kind != IMPACT_OVERLAP) {
        work_conservation(page, kept);
    }
    WRITE(page->out, "</ol>\n");
}
