/* Measuring and drawing the velocity table. */
#include "scene/cards/cards.h"
#include "scene/cards/velocity_table.h"

#define ROW 40.0
#define TALLEST_ROW 62.0
#define COLUMN_GAP 22.0
#define LARGEST_TEXT 34.0
#define BECOMES " → "

double table_height(const Film *film, const Panel *panel, double width)
{
    (void)width;
    return CARD_HEADING + ROW * (1 + table_row_count(film, panel)) + 12;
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
    return ball_short_name(table->film, panel_ball(table->panel, table->balls[row]));
}

static Widths measure(const Table *table)
{
    Widths widths = {0};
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
    for (int row = 0; row < table->row_count; row++) {
        pen_text_within(
            pen, row_name(table, row).text, vec2(grid.room.min.x, row_middle(grid, row)),
            ALIGN_LEFT, bold_text(grid.text_size),
            color_fade(table->panel->colors[table->balls[row]], grid.opacity), name_room + 1);
    }
}

void table_draw(const Pen *pen, const Shot *shot, Rect card)
{
    Table table = {.film = shot->film, .panel = shot->panel};
    if (shot->overlay > 0.5) {
        table_fill_frozen(&table, shot->freeze);
    } else {
        table_fill_live(&table, shot->now);
    }
    Grid grid = {.room = table.has_momenta ? card_heading(pen, shot, card, WORD_MOTION_TITLE, "")
                                           : card_heading(pen, shot, card, WORD_VELOCITY_TITLE,
                                                          shot->film->gauges.speed.symbol.text)};
    int rows = 1 + table_row_count(shot->film, shot->panel);
    grid.row_height = lesser((rect_height(grid.room) + 4) / rows, TALLEST_ROW);
    grid.room.min.y += rint(0.4 * (rect_height(grid.room) + 4 - rows * grid.row_height));
    /* One table fades out before the other fades in. */
    grid.opacity = fabs(2 * shot->overlay - 1);
    grid.outcome = grid.opacity * ease(4 * shot->moment.change - 3);
    fit_columns(&table, rect_width(card));
    draw_table(pen, &table, grid);
}
