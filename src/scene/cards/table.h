/* Measuring and drawing a table with a row for each ball. */
#ifndef CAROM_SCENE_CARDS_TABLE_H
#define CAROM_SCENE_CARDS_TABLE_H

#include "scene/plan/overlays.h"
#include "scene/plan/shot.h"

#define TABLE_ROW 38.0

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

typedef struct {
    Rect room;
    double row_height, text_size;
    double opacity, outcome; /* the second is of what the impact changes */
} TableGrid;

Column *table_add_column(Table *table, const char *heading, Color color);

/* As shot_hides, for the ball of a row. */
bool table_hides(const Table *table, int row, unsigned secrets);

double table_ems(const Table *table, const char *text);

/* The least, with the padding of its card. */
double table_width(const Table *table);

/* A contact that lasts has no outcome until it has ended. */
double table_outcome_opacity(const Freeze *freeze, double change);

/* `rows` counts that of the headings, which is row -1. */
TableGrid table_grid(Rect room, int rows);
double table_row_middle(TableGrid grid, int row);

void table_draw_grid(const Pen *pen, const Table *table, TableGrid grid);

#endif
