/* The table of velocities, live while the clip runs and before and after in a freeze; and the table
 * of momenta, which keeps the record of a collision. */
#include "base/maths.h"
#include "scene/cards/cards.h"
#include "scene/plan/overlays.h"

#define ROW 38.0
#define TALLEST_ROW 62.0
#define COLUMN_GAP 20.0
#define LARGEST_TEXT 38.0
#define BECOMES " → "

enum {
    TABLE_MOST_ROWS = SEVERAL_BALLS,
    TABLE_MOST_COLUMNS = 4
};

/* A cell has room for "value → changed" from the start, so that nothing moves when that appears. */
typedef struct {
    Phrase value, changed;
} Cell;

typedef struct {
    Phrase heading;
    Color color;
    Cell cells[TABLE_MOST_ROWS];
    Phrase widest; /* of a value that changes from frame to frame */
    bool waiting;  /* for the impact, before it shows */
    bool optional; /* left out of a narrow card; only ever the last */
} Column;

typedef struct {
    const Film *film;
    const Panel *panel;
    const Shot *shot;                  /* NULL while it is only measured */
    int balls[TABLE_MOST_ROWS];        /* or -1 for a total */
    const char *axes[TABLE_MOST_ROWS]; /* what follows a name, or NULL */
    bool along_normal;
    Phrase corner; /* above the names */
    int row_count, column_count;
    bool has_momenta; /* and so units in its headings */
    Column columns[TABLE_MOST_COLUMNS];
} Table;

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

static Column *add_column(Table *table, const char *heading, Color color)
{
    Column *column = &table->columns[table->column_count++];
    *column = (Column){.heading = phrase("%s", heading), .color = color};
    return column;
}

static bool hides(const Table *table, int row, unsigned secrets)
{
    return table->shot && shot_hides(table->shot, table->balls[row], secrets);
}

/* The zero vector stands for the speed. */
static Phrase component(const Table *table, int row, Vec2 velocity, Vec2 axis)
{
    if (hides(table, row, SECRET_VELOCITY | (vec2_is_zero(axis) ? 0 : SECRET_DIRECTION))) {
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
    Column *column = add_column(table, heading, table->film->theme->muted);
    column->widest = gauge_number(gauge, vec2_is_zero(axis) ? gauge->largest : -gauge->largest);
    for (int row = 0; row < table->row_count; row++) {
        column->cells[row].value = component(table, row, velocities[row], axis);
    }
}

static void add_angle_column(Table *table, const Vec2 *velocities)
{
    const Gauge degrees = {.unit = 1, .decimals = 1};
    Column *column = add_column(table, table->film->words->angle, table->film->theme->muted);
    column->widest = phrase("−180.0°");
    column->optional = true;
    for (int row = 0; row < table->row_count; row++) {
        double angle = maths_angle_degrees(velocities[row]);
        column->cells[row].value =
            hides(table, row, SECRET_DIRECTION) ? phrase("?")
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
    Column *column = add_column(table, phrase("p (%s)", gauges->momentum.symbol.text).text,
                                table->film->theme->muted);
    column->widest = gauge_number(&gauges->momentum, -gauges->momentum.largest);
    for (int row = 0; row < table->row_count; row++) {
        double mass = panel_ball(table->panel, table->balls[row])->mass;
        column->cells[row].value =
            hides(table, row, SECRET_MOMENTUM | SECRET_DIRECTION)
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
    Column *column = add_column(table, heading, color);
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
        Column *column = add_column(table, headings[i], table->film->theme->muted);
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

double table_height(const Film *film, const Panel *panel, double width)
{
    (void)width;
    return CARD_HEADING + ROW * (1 + table_row_count(film, panel)) + 6;
}

/* In ems. */
typedef struct {
    double names, numbers;
    double columns[TABLE_MOST_COLUMNS];
    double changes[TABLE_MOST_COLUMNS]; /* the part of each column that is kept for changes */
} Widths;

static double ems(const Table *table, const char *text)
{
    return fonts_text_width(table->film->fonts, text, number_text(1));
}

static Phrase row_name(const Table *table, int row)
{
    Phrase name = table->balls[row] < 0
                      ? phrase("%s", table->film->words->total)
                      : ball_short_name(table->film, panel_ball(table->panel, table->balls[row]));
    return table->axes[row] ? phrase("%s %s", table->axes[row], name.text) : name;
}

static Widths measure(const Table *table)
{
    Widths widths = {.names = ems(table, table->corner.text)};
    for (int i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        double value = ems(table, column->widest.text);
        double changed = 0;
        for (int row = 0; !*column->widest.text && row < table->row_count; row++) {
            value = greater(value, ems(table, column->cells[row].value.text));
            changed = greater(changed, ems(table, column->cells[row].changed.text));
        }
        widths.changes[i] = changed > 0 ? ems(table, BECOMES) + changed : 0;
        widths.columns[i] = greater(value + widths.changes[i] + (changed > 0 ? 0.5 : 0),
                                    ems(table, column->heading.text));
        widths.numbers += widths.columns[i];
    }
    for (int row = 0; row < table->row_count; row++) {
        widths.names =
            greater(widths.names,
                    fonts_text_width(table->film->fonts, row_name(table, row).text, bold_text(1)));
    }
    return widths;
}

static double least_width(const Table *table)
{
    Widths widths = measure(table);
    return (widths.names + widths.numbers) * SMALLEST_TEXT + table->column_count * COLUMN_GAP +
           2 * CARD_PADDING;
}

static void fit_columns(Table *table, double width)
{
    if (table->columns[table->column_count - 1].optional && least_width(table) > width) {
        table->column_count--;
    }
}

double table_least_width(const Film *film, const Panel *panel)
{
    Table table = {.film = film, .panel = panel};
    table_fill_live(&table, NULL);
    fit_columns(&table, 0);
    double width = least_width(&table);
    for (int i = 0; film->timeline.pause > 0 && i < panel->survey.freezes.count; i++) {
        table = (Table){.film = film, .panel = panel};
        table_fill_frozen(&table, &panel->survey.freezes.items[i]);
        fit_columns(&table, 0);
        width = greater(width, least_width(&table));
    }
    return width;
}

/* A contact that lasts has no outcome until it has ended. */
static double outcome_opacity(const Freeze *freeze, double change)
{
    return freeze && freeze->lasts ? change >= 1 : ease(4 * change - 3);
}

typedef struct {
    Rect room;
    double row_height, text_size;
    double opacity, outcome; /* the second is of what the impact changes */
} Grid;

static double row_middle(Grid grid, int row)
{
    return grid.room.min.y + (row + 1.35) * grid.row_height;
}

/* `change` is the width kept at the right for changed values. */
static void draw_column(const Pen *pen, const Table *table, const Column *column, Grid grid,
                        double right, double change)
{
    const Theme *theme = table->film->theme;
    double split = right - change;
    double middle = split + ems(table, BECOMES) * grid.text_size / 2;
    TextStyle style = number_text(grid.text_size);
    pen_text(pen, column->heading.text, vec2(change > 0 ? middle : right, row_middle(grid, -1)),
             change > 0 ? ALIGN_CENTER : ALIGN_RIGHT,
             plain_text(greater(floor(0.9 * grid.text_size), SMALLEST_TEXT)),
             color_fade(column->color, grid.opacity));
    for (int row = 0; row < table->row_count; row++) {
        const Cell *cell = &column->cells[row];
        double y = row_middle(grid, row);
        pen_text(pen, cell->value.text, vec2(split, y), ALIGN_RIGHT, style,
                 color_fade(theme->text, column->waiting ? grid.outcome : grid.opacity));
        if (*cell->changed.text) {
            pen_text(pen, "→", vec2(middle, y), ALIGN_CENTER, style,
                     color_fade(theme->muted, grid.opacity));
            pen_text(pen, cell->changed.text, vec2(right, y), ALIGN_RIGHT, style,
                     color_fade(theme->text, grid.outcome));
        }
    }
}

static void draw_table(const Pen *pen, const Table *table, Grid grid)
{
    Widths widths = measure(table);
    double width = rect_width(grid.room) - table->column_count * COLUMN_GAP;
    grid.text_size = floor(clamp(width / (widths.numbers + widths.names), SMALLEST_TEXT,
                                 lesser(0.75 * grid.row_height + 2, LARGEST_TEXT)));
    double numbers = widths.numbers * grid.text_size;
    double name_room =
        lesser(widths.names * grid.text_size, greater(width - numbers, SMALLEST_TEXT));
    double gap = (rect_width(grid.room) - name_room - numbers) / table->column_count;
    double right = grid.room.max.x;
    for (int i = table->column_count - 1; i >= 0; i--) {
        draw_column(pen, table, &table->columns[i], grid, right,
                    widths.changes[i] * grid.text_size);
        right -= widths.columns[i] * grid.text_size + gap;
    }
    const Theme *theme = table->film->theme;
    for (int row = 0; row < table->row_count; row++) {
        bool is_total = table->balls[row] < 0;
        if (is_total && row > 0) {
            double y = row_middle(grid, row) - grid.row_height / 2;
            pen_line(pen, vec2(grid.room.min.x, y), vec2(grid.room.max.x, y),
                     solid_stroke(1.5, theme->faint));
        }
        pen_text_within(pen, row_name(table, row).text,
                        vec2(grid.room.min.x, row_middle(grid, row)), ALIGN_LEFT,
                        bold_text(grid.text_size),
                        color_fade(is_total ? theme->text : table->panel->colors[table->balls[row]],
                                   grid.opacity),
                        name_room + 1);
    }
}

static Grid grid_in(Rect room, int rows)
{
    Grid grid = {.room = room, .row_height = lesser((rect_height(room) + 6) / rows, TALLEST_ROW)};
    grid.room.min.y += rint(0.4 * (rect_height(room) + 6 - rows * grid.row_height));
    return grid;
}

void table_draw(const Pen *pen, const Shot *shot, Rect card)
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
    Grid grid = grid_in(room, 1 + table_row_count(shot->film, shot->panel));
    /* One table fades out before the other fades in. */
    grid.opacity = fabs(2 * shot->overlay - 1);
    grid.outcome = grid.opacity * outcome_opacity(shot->freeze, shot->moment.change);
    fit_columns(&table, rect_width(card));
    draw_table(pen, &table, grid);
}

typedef struct {
    Vec2 before, after;
} Momenta;

/* Up to its impact a ball has its present momentum "before", and while a contact lasts, "after". */
static Momenta momenta_of(const Table *table, Record record, const FrozenBall *frozen)
{
    Momenta velocities = {frozen->before, frozen->after};
    if (table->shot && !record.has_begun) {
        velocities.before = table->shot->now->balls[frozen->ball].velocity;
    } else if (table->shot && record.freeze->lasts && record.progress < 1) {
        velocities.after = table->shot->now->balls[frozen->ball].velocity;
    }
    double mass = panel_ball(table->panel, frozen->ball)->mass;
    return (Momenta){vec2_scale(velocities.before, mass), vec2_scale(velocities.after, mass)};
}

static void add_momentum_row(Table *table, int ball, const char *axis_name, Momenta momenta,
                             Vec2 axis)
{
    const Gauge *gauge = &table->film->gauges.momentum;
    int row = table->row_count++;
    table->balls[row] = ball;
    table->axes[row] = axis_name;
    double before = vec2_dot(momenta.before, axis);
    double after = vec2_dot(momenta.after, axis);
    /* A total that is kept must read so, whatever its last bits. */
    after = fabs(after - before) <= 1e-9 * gauge->largest ? before : after;
    const char *plus = gauge_rounded(gauge, after - before) > 0 ? "+" : "";
    Phrase cells[] = {gauge_number(gauge, before), gauge_number(gauge, after),
                      phrase("%s%s", plus, gauge_number(gauge, after - before).text)};
    for (int i = 0; i < COUNT_OF(cells); i++) {
        bool hidden =
            hides(table, row, SECRET_MOMENTUM | SECRET_DIRECTION | (i > 0 ? SECRET_MASS : 0));
        table->columns[i].cells[row].value = hidden ? phrase("?") : cells[i];
    }
}

static void add_momentum_rows(Table *table, Record record, const char *axis_name, Vec2 axis,
                              int most_balls)
{
    const Freeze *freeze = record.freeze;
    Momenta total = {0};
    for (int i = 0; i < freeze->ball_count; i++) {
        Momenta own = momenta_of(table, record, &freeze->balls[i]);
        total = (Momenta){vec2_add(total.before, own.before), vec2_add(total.after, own.after)};
        if (freeze->ball_count <= most_balls) {
            add_momentum_row(table, freeze->balls[i].ball, axis_name, own, axis);
        }
    }
    if (freeze->ball_count > 1) {
        add_momentum_row(table, -1, axis_name, total, axis);
    }
}

static bool moves_along(const Table *table, const Freeze *freeze, Vec2 axis)
{
    bool moves = false;
    for (int i = 0; i < freeze->ball_count; i++) {
        const FrozenBall *frozen = &freeze->balls[i];
        double speed =
            greater(fabs(vec2_dot(frozen->before, axis)), fabs(vec2_dot(frozen->after, axis)));
        moves |= gauge_rounded(&table->film->gauges.momentum,
                               speed * panel_ball(table->panel, frozen->ball)->mass) != 0;
    }
    return moves;
}

/* Tells which of several collisions the table is about. */
static Phrase record_time(const Freeze *freeze)
{
    Gauge gauge = gauge_for(MEASURE_TIME, freeze->first, 3);
    return phrase("t = %s", gauge_short_quantity(&gauge, freeze->first).text);
}

/* Along the normal where only that part changes, and otherwise along each axis that has any. */
static void fill_momenta(Table *table, Record record)
{
    const Film *film = table->film;
    const Freeze *freeze = record.freeze;
    const char *headings[] = {film->words->before, film->words->after, film->words->change};
    table->corner = table->panel->survey.instants.count > 1 ? record_time(freeze) : table->corner;
    for (int i = 0; i < COUNT_OF(headings); i++) {
        Column *column = add_column(table, headings[i], film->theme->muted);
        column->waiting = i > 0;
        column->widest =
            gauge_number(&film->gauges.momentum,
                         -greater(film->gauges.momentum.largest, film->gauges.impulse.largest));
    }
    bool in_x = moves_along(table, freeze, vec2(1, 0));
    bool in_y = moves_along(table, freeze, vec2(0, 1));
    if (freeze->head_on || in_x != in_y) {
        add_momentum_rows(table, record, NULL, freeze->head_on ? freeze->normal : vec2(in_x, in_y),
                          TABLE_MOST_ROWS - 2);
    } else if (freeze_splits(freeze) && freeze->one_normal && !freeze->has_pivot) {
        table->along_normal = true;
        add_momentum_rows(table, record, NULL, freeze->normal, TABLE_MOST_ROWS - 2);
    } else {
        add_momentum_rows(table, record, "x", vec2(1, 0), FEW_BALLS);
        add_momentum_rows(table, record, "y", vec2(0, 1), FEW_BALLS);
    }
}

/* The greatest width and count of rows. */
static Vec2 momentum_table_size(const Film *film, const Panel *panel)
{
    Vec2 size = vec2(0, 0);
    for (int hold = 0; hold < film->timeline.holds.count; hold++) {
        if (panel->holds[hold].freeze) {
            Table table = {.film = film, .panel = panel};
            fill_momenta(&table, (Record){.freeze = panel->holds[hold].freeze});
            double title =
                table.along_normal
                    ? fonts_text_width(film->fonts, film->words->normal_momentum,
                                       bold_text(SMALLEST_TEXT)) +
                          ems(&table, film->gauges.momentum.symbol.text) * CARD_UNIT_SIZE + 14 +
                          2 * CARD_PADDING
                    : 0;
            size = vec2(greater(size.x, greater(least_width(&table), title)),
                        greater(size.y, table.row_count));
        }
    }
    return size;
}

double momentum_table_least_width(const Film *film, const Panel *panel)
{
    return momentum_table_size(film, panel).x;
}

double momentum_table_height(const Film *film, const Panel *panel, double width)
{
    (void)width;
    return CARD_HEADING + ROW * (1 + momentum_table_size(film, panel).y) + 6;
}

void momentum_table_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Film *film = shot->film;
    const char *unit = film->gauges.momentum.symbol.text;
    Record record = shot_record(shot);
    if (!record.freeze) {
        card_heading(pen, shot, card, film->words->momentum_title, unit);
        return;
    }
    Table table = {.film = film, .panel = shot->panel, .shot = shot};
    fill_momenta(&table, record);
    const char *title =
        table.along_normal ? film->words->normal_momentum : film->words->momentum_title;
    Grid grid = grid_in(card_heading(pen, shot, card, title, unit), 1 + table.row_count);
    grid.opacity = 1;
    grid.outcome =
        record.freeze->lasts ? record.progress > 0 : outcome_opacity(NULL, record.progress);
    draw_table(pen, &table, grid);
    if (record.has_begun) {
        pen_text(pen, table.corner.text, vec2(grid.room.min.x, row_middle(grid, -1)), ALIGN_LEFT,
                 number_text(SMALLEST_TEXT), film->theme->muted);
    }
}
