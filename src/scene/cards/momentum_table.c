/* The record of a collision: each body's momentum before, after and its change, and the total. */
#include "scene/cards/cards.h"
#include "scene/cards/table.h"
#include "scene/plan/overlays.h"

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
            table_hides(table, row, SECRET_MOMENTUM | SECRET_DIRECTION | (i > 0 ? SECRET_MASS : 0));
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
        Column *column = table_add_column(table, headings[i], film->theme->muted);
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
    } else if (freeze_splits(freeze) && freeze->one_normal && !freeze->has_pivot &&
               !panel_is_worked_in_x_and_y(table->panel)) {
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
                          table_ems(&table, film->gauges.momentum.symbol.text) * CARD_UNIT_SIZE +
                          14 + 2 * CARD_PADDING
                    : 0;
            size = vec2(greater(size.x, greater(table_width(&table), title)),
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
    return CARD_HEADING + TABLE_ROW * (1 + momentum_table_size(film, panel).y) + 6;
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
    TableGrid grid = table_grid(card_heading(pen, shot, card, title, unit), 1 + table.row_count);
    grid.opacity = 1;
    grid.outcome =
        record.freeze->lasts ? record.progress > 0 : table_outcome_opacity(NULL, record.progress);
    table_draw_grid(pen, &table, grid);
    if (record.has_begun) {
        pen_text(pen, table.corner.text, vec2(grid.room.min.x, table_row_middle(grid, -1)),
                 ALIGN_LEFT, number_text(SMALLEST_TEXT), film->theme->muted);
    }
}
