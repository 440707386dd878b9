#include "scene/cards/velocity_table.h"

#include "base/maths.h"

static int fewer(int a, int b)
{
    return a < b ? a : b;
}

int table_row_count(const Film *film, const Panel *panel)
{
    int rows = panel->cast.count;
    for (int i = 0; film->timeline.pause > 0 && i < panel->survey.freezes.count; i++) {
        int balls = panel->survey.freezes.items[i].ball_count;
        rows = balls > rows ? balls : rows;
    }
    return fewer(rows, TABLE_MOST_ROWS);
}

static Column *add_column(Table *table, const char *heading, Color color)
{
    Column *column = &table->columns[table->column_count++];
    *column = (Column){.heading = phrase("%s", heading), .color = color};
    return column;
}

/* The zero vector stands for the speed. */
static Phrase component(const Table *table, Vec2 velocity, Vec2 axis)
{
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
    Column *column = add_column(table, heading, table->film->theme->muted);
    column->widest = gauge_number(gauge, vec2_is_zero(axis) ? gauge->largest : -gauge->largest);
    for (int row = 0; row < table->row_count; row++) {
        column->cells[row].value = component(table, velocities[row], axis);
    }
}

static void add_angle_column(Table *table, const Vec2 *velocities)
{
    const Gauge degrees = {.unit = 1, .decimals = 1};
    Column *column =
        add_column(table, film_word(table->film, WORD_ANGLE), table->film->theme->muted);
    column->widest = phrase("−180.0°");
    column->optional = true;
    for (int row = 0; row < table->row_count; row++) {
        double angle = maths_angle_degrees(velocities[row]);
        column->cells[row].value =
            is_nothing(table, vec2_length(velocities[row]))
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
    Column *column = add_column(table, phrase("p (%s)", gauges->momentum.symbol.text).text,
                                table->film->theme->muted);
    column->widest = gauge_number(&gauges->momentum, -gauges->momentum.largest);
    for (int row = 0; row < table->row_count; row++) {
        double mass = panel_ball(table->panel, table->balls[row])->mass;
        column->cells[row].value =
            gauge_number(&gauges->momentum, mass * vec2_dot(velocities[row], axis));
    }
}

/* With no cast, the table follows the balls of the next freeze, or else of the last. */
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

void table_fill_live(Table *table, const Snapshot *now)
{
    const Panel *panel = table->panel;
    for (; table->row_count < fewer(panel->cast.count, TABLE_MOST_ROWS); table->row_count++) {
        table->balls[table->row_count] = panel->cast.balls[table->row_count];
    }
    if (panel->cast.count == 0) {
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
    add_live_column(table, velocities, film_word(table->film, WORD_SPEED), vec2(0, 0));
    if (panel_has_at_most(panel, FEW_BALLS)) {
        add_angle_column(table, velocities);
    }
}

static void add_change_column(Table *table, const Freeze *freeze, const char *heading, Color color,
                              Vec2 axis)
{
    Column *column = add_column(table, heading, color);
    for (int row = 0; row < table->row_count; row++) {
        const FrozenBall *ball = &freeze->balls[row];
        column->cells[row].value = component(table, ball->before, axis);
        if (!is_nothing(table, vec2_dot(vec2_sub(ball->after, ball->before), axis))) {
            column->cells[row].changed = component(table, ball->after, axis);
        }
    }
}

static void fill_head_on(Table *table, const Freeze *freeze)
{
    static const Word headings[] = {WORD_BEFORE, WORD_AFTER, WORD_CHANGE};
    for (int i = 0; i < COUNT_OF(headings); i++) {
        Column *column =
            add_column(table, film_word(table->film, headings[i]), table->film->theme->muted);
        column->waiting = headings[i] != WORD_BEFORE;
        column->optional = headings[i] == WORD_CHANGE;
        for (int row = 0; row < table->row_count; row++) {
            const FrozenBall *ball = &freeze->balls[row];
            Vec2 values[] = {ball->before, ball->after, vec2_sub(ball->after, ball->before)};
            column->cells[row].value = component(table, values[i], freeze->normal);
        }
    }
}

void table_fill_frozen(Table *table, const Freeze *freeze)
{
    const Film *film = table->film;
    const Theme *theme = film->theme;
    list_frozen_balls(table, freeze);
    if (freeze->head_on) {
        fill_head_on(table, freeze);
    } else if (freeze_splits(freeze) && freeze->one_normal) {
        add_change_column(table, freeze, film_word(film, WORD_NORMAL), theme->normal,
                          freeze->normal);
        add_change_column(table, freeze, film_word(film, WORD_TANGENT), theme->tangent,
                          freeze->tangent);
    } else {
        add_change_column(table, freeze, "x", theme->muted, vec2(1, 0));
        add_change_column(table, freeze, "y", theme->muted, vec2(0, 1));
    }
}
