/* The table of velocities: live while the clip runs, and before and after in a freeze. */
#include "base/maths.h"
#include "scene/cards/cards.h"
#include "scene/cards/table.h"

static int fewer(int a, int b)
{
    return a < b ? a : b;
}

/* The most that the panel's table ever has. */
static int table_row_count(const Film *film, const Panel *panel)
{
    int rows = panel->tracked.count;
    for (int i = 0; film->timeline.pause > 0 && i < panel->survey.freezes.count; i++) {
        int balls = panel->survey.freezes.items[i].ball_count;
        rows = balls > rows ? balls : rows;
    }
    return fewer(rows, TABLE_MOST_ROWS);
}

/* The zero vector stands for the speed. */
static Phrase component(const Table *table, int row, Vec2 velocity, Vec2 axis)
{
    if (table_hides(table, row, SECRET_VELOCITY | (vec2_is_zero(axis) ? 0 : SECRET_DIRECTION))) {
        return phrase("?");
    }
    return gauge_number(&table->film->gauges.speed,
                        vec2_is_zero(axis) ? vec2_length(velocity) : vec2_dot(velocity, axis));
}

static bool is_nothing(const Table *table, double speed)
{
    return fabs(speed) <= 1e-9 * table->film->gauges.speed.largest;
}

static void add_live_column(Table *table, const Vec2 *velocities, const char *heading, Vec2 axis)
{
    const Gauge *gauge = &table->film->gauges.speed;
    Column *column = table_add_column(table, heading, table->film->theme->muted);
    column->widest = gauge_number(gauge, vec2_is_zero(axis) ? gauge->largest : -gauge->largest);
    for (int row = 0; row < table->row_count; row++) {
        column->cells[row].value = component(table, row, velocities[row], axis);
    }
}

static void add_angle_column(Table *table, const Vec2 *velocities)
{
    const Gauge degrees = {.unit = 1, .decimals = 1};
    Column *column = table_add_column(table, table->film->words->angle, table->film->theme->muted);
    column->widest = phrase("−180.0°");
    column->optional = true;
    for (int row = 0; row < table->row_count; row++) {
        double angle = maths_angle_degrees(velocities[row]);
        column->cells[row].value =
            table_hides(table, row, SECRET_DIRECTION) ? phrase("?")
            : is_nothing(table, vec2_length(velocities[row]))
                ? phrase("–")
                : phrase("%s°", gauge_number(&degrees, angle < -179.95 ? 180 : angle).text);
    }
}

/* Along one axis the speed would only repeat the velocity. */
static void add_line_columns(Table *table, const Vec2 *velocities, Vec2 axis)
{
    const Gauges *gauges = &table->film->gauges;
    table->has_momenta = true;
    add_live_column(table, velocities, phrase("v (%s)", gauges->speed.symbol.text).text, axis);
    Column *column = table_add_column(table, phrase("p (%s)", gauges->momentum.symbol.text).text,
                                      table->film->theme->muted);
    column->widest = gauge_number(&gauges->momentum, -gauges->momentum.largest);
    for (int row = 0; row < table->row_count; row++) {
        double mass = panel_ball(table->panel, table->balls[row])->mass;
        column->cells[row].value =
            table_hides(table, row, SECRET_MOMENTUM | SECRET_DIRECTION)
                ? phrase("?")
                : gauge_number(&gauges->momentum, mass * vec2_dot(velocities[row], axis));
    }
}

/* With no tracked ball, the table follows the balls of the next freeze, or else of the last. */
static const Freeze *nearest_freeze(const Survey *survey, double time)
{
    int i = 0;
    while (i + 1 < survey->freezes.count && survey->freezes.items[i].last < time) {
        i++;
    }
    return survey->freezes.count > 0 ? &survey->freezes.items[i] : NULL;
}

static void list_frozen_balls(Table *table, const Freeze *freeze)
{
    table->row_count = freeze ? fewer(freeze->ball_count, TABLE_MOST_ROWS) : 0;
    for (int row = 0; row < table->row_count; row++) {
        table->balls[row] = freeze->balls[row].ball;
    }
}

/* Without a snapshot, the table is good only for measuring. */
static void table_fill_live(Table *table, const Snapshot *now)
{
    const Panel *panel = table->panel;
    for (; table->row_count < fewer(panel->tracked.count, TABLE_MOST_ROWS); table->row_count++) {
        table->balls[table->row_count] = panel->tracked.balls[table->row_count];
    }
    if (panel->tracked.count == 0) {
        list_frozen_balls(table, nearest_freeze(&panel->survey, now ? now->time : 0));
    }
    Vec2 velocities[TABLE_MOST_ROWS] = {0};
    for (int row = 0; now && row < table->row_count; row++) {
        velocities[row] = now->balls[table->balls[row]].velocity;
    }
    if (survey_has_one_axis(&panel->survey)) {
        add_line_columns(table, velocities, survey_first_axis(&panel->survey));
        return;
    }
    add_live_column(table, velocities, "x", vec2(1, 0));
    add_live_column(table, velocities, "y", vec2(0, 1));
    add_live_column(table, velocities, table->film->words->speed, vec2(0, 0));
    if (panel_has_at_most(panel, FEW_BALLS)) {
        add_angle_column(table, velocities);
    }
}

static void add_change_column(Table *table, const Freeze *freeze, const char *heading, Color color,
                              Vec2 axis)
{
    Column *column = table_add_column(table, heading, color);
    for (int row = 0; row < table->row_count; row++) {
        const FrozenBall *ball = &freeze->balls[row];
        column->cells[row].value = component(table, row, ball->before, axis);
        if (!is_nothing(table, vec2_dot(vec2_sub(ball->after, ball->before), axis))) {
            column->cells[row].changed = component(table, row, ball->after, axis);
        }
    }
}

static void fill_head_on(Table *table, const Freeze *freeze)
{
    const PictureWords *words = table->film->words;
    const char *headings[] = {words->before, words->after, words->change};
    for (int i = 0; i < COUNT_OF(headings); i++) {
        Column *column = table_add_column(table, headings[i], table->film->theme->muted);
        column->waiting = i > 0;
        column->optional = i == 2;
        for (int row = 0; row < table->row_count; row++) {
            const FrozenBall *ball = &freeze->balls[row];
            Vec2 values[] = {ball->before, ball->after, vec2_sub(ball->after, ball->before)};
            Phrase number = component(table, row, values[i], freeze->normal);
            bool gains =
                i == 2 && *number.text != '?' &&
                gauge_rounded(&table->film->gauges.speed, vec2_dot(values[i], freeze->normal)) > 0;
            column->cells[row].value = gains ? phrase("+%s", number.text) : number;
        }
    }
}

static void table_fill_frozen(Table *table, const Freeze *freeze)
{
    const Film *film = table->film;
    const Theme *theme = film->theme;
    list_frozen_balls(table, freeze);
    if (freeze->head_on) {
        fill_head_on(table, freeze);
    } else if (freeze_splits(freeze) && freeze->one_normal) {
        add_change_column(table, freeze, film->words->normal, theme->normal, freeze->normal);
        add_change_column(table, freeze, film->words->tangent, theme->tangent, freeze->tangent);
    } else {
        add_change_column(table, freeze, "x", theme->muted, vec2(1, 0));
        add_change_column(table, freeze, "y", theme->muted, vec2(0, 1));
    }
}

double velocity_table_height(const Film *film, const Panel *panel, double width)
{
    (void)width;
    return CARD_HEADING + TABLE_ROW * (1 + table_row_count(film, panel)) + 6;
}

static void fit_columns(Table *table, double width)
{
    if (table->columns[table->column_count - 1].optional && table_width(table) > width) {
        table->column_count--;
    }
}

double velocity_table_least_width(const Film *film, const Panel *panel)
{
    Table table = {.film = film, .panel = panel};
    table_fill_live(&table, NULL);
    fit_columns(&table, 0);
    double width = table_width(&table);
    for (int i = 0; film->timeline.pause > 0 && i < panel->survey.freezes.count; i++) {
        table = (Table){.film = film, .panel = panel};
        table_fill_frozen(&table, &panel->survey.freezes.items[i]);
        fit_columns(&table, 0);
        width = greater(width, table_width(&table));
    }
    return width;
}

void velocity_table_draw(const Pen *pen, const Shot *shot, Rect card)
{
    Table table = {.film = shot->film, .panel = shot->panel, .shot = shot};
    if (shot->overlay > 0.5) {
        table_fill_frozen(&table, shot->freeze);
    } else {
        table_fill_live(&table, shot->now);
    }
    Rect room = table.has_momenta
                    ? card_heading(pen, shot, card, shot->film->words->motion_title, "")
                    : card_heading(pen, shot, card, shot->film->words->velocity_title,
                                   shot->film->gauges.speed.symbol.text);
    TableGrid grid = table_grid(room, 1 + table_row_count(shot->film, shot->panel));
    /* One table fades out before the other fades in. */
    grid.opacity = fabs(2 * shot->overlay - 1);
    grid.outcome = grid.opacity * table_outcome_opacity(shot->freeze, shot->moment.change);
    fit_columns(&table, rect_width(card));
    table_draw_grid(pen, &table, grid);
}
