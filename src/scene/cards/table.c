#include "scene/cards/table.h"

#include "scene/cards/cards.h"

#define TALLEST_ROW 62.0
#define COLUMN_GAP 20.0
#define LARGEST_TEXT 38.0
#define BECOMES " → "

Column *table_add_column(Table *table, const char *heading, Color color)
{
    Column *column = &table->columns[table->column_count++];
    *column = (Column){.heading = phrase("%s", heading), .color = color};
    return column;
}

bool table_hides(const Table *table, int row, unsigned secrets)
{
    return table->shot && shot_hides(table->shot, table->balls[row], secrets);
}

/* In ems. */
typedef struct {
    double names, numbers;
    double columns[TABLE_MOST_COLUMNS];
    double changes[TABLE_MOST_COLUMNS]; /* the part of each column that is kept for changes */
} Widths;

double table_ems(const Table *table, const char *text)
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
    Widths widths = {.names = table_ems(table, table->corner.text)};
    for (int i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        double value = table_ems(table, column->widest.text);
        double changed = 0;
        for (int row = 0; !*column->widest.text && row < table->row_count; row++) {
            value = greater(value, table_ems(table, column->cells[row].value.text));
            changed = greater(changed, table_ems(table, column->cells[row].changed.text));
        }
        widths.changes[i] = changed > 0 ? table_ems(table, BECOMES) + changed : 0;
        widths.columns[i] = greater(value + widths.changes[i] + (changed > 0 ? 0.5 : 0),
                                    table_ems(table, column->heading.text));
        widths.numbers += widths.columns[i];
    }
    for (int row = 0; row < table->row_count; row++) {
        widths.names =
            greater(widths.names,
                    fonts_text_width(table->film->fonts, row_name(table, row).text, bold_text(1)));
    }
    return widths;
}

double table_width(const Table *table)
{
    Widths widths = measure(table);
    return (widths.names + widths.numbers) * SMALLEST_TEXT + table->column_count * COLUMN_GAP +
           2 * CARD_PADDING;
}

double table_outcome_opacity(const Freeze *freeze, double change)
{
    return freeze && freeze->lasts ? change >= 1 : ease(4 * change - 3);
}

double table_row_middle(TableGrid grid, int row)
{
    return grid.room.min.y + (row + 1.35) * grid.row_height;
}

/* `change` is the width kept at the right for changed values. */
static void draw_column(const Pen *pen, const Table *table, const Column *column, TableGrid grid,
                        double right, double change)
{
    const Theme *theme = table->film->theme;
    double split = right - change;
    double middle = split + table_ems(table, BECOMES) * grid.text_size / 2;
    TextStyle style = number_text(grid.text_size);
    pen_text(pen, column->heading.text,
             vec2(change > 0 ? middle : right, table_row_middle(grid, -1)),
             change > 0 ? ALIGN_CENTER : ALIGN_RIGHT,
             plain_text(greater(floor(0.9 * grid.text_size), SMALLEST_TEXT)),
             color_fade(column->color, grid.opacity));
    for (int row = 0; row < table->row_count; row++) {
        const Cell *cell = &column->cells[row];
        double y = table_row_middle(grid, row);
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

void table_draw_grid(const Pen *pen, const Table *table, TableGrid grid)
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
            double y = table_row_middle(grid, row) - grid.row_height / 2;
            pen_line(pen, vec2(grid.room.min.x, y), vec2(grid.room.max.x, y),
                     solid_stroke(1.5, theme->faint));
        }
        pen_text_within(pen, row_name(table, row).text,
                        vec2(grid.room.min.x, table_row_middle(grid, row)), ALIGN_LEFT,
                        bold_text(grid.text_size),
                        color_fade(is_total ? theme->text : table->panel->colors[table->balls[row]],
                                   grid.opacity),
                        name_room + 1);
    }
}

TableGrid table_grid(Rect room, int rows)
{
    TableGrid grid = {.room = room,
                      .row_height = lesser((rect_height(room) + 6) / rows, TALLEST_ROW)};
    grid.room.min.y += rint(0.4 * (rect_height(room) + 6 - rows * grid.row_height));
    return grid;
}
