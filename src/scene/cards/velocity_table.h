/* What the velocity table says: live while the clip runs, and before and after in a freeze. */
#ifndef CAROM_SCENE_CARDS_VELOCITY_TABLE_H
#define CAROM_SCENE_CARDS_VELOCITY_TABLE_H

#include "scene/plan/overlays.h"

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
    int balls[TABLE_MOST_ROWS];
    int row_count, column_count;
    bool has_momenta; /* and so units in its headings */
    Column columns[TABLE_MOST_COLUMNS];
} Table;

/* The most that the panel's table ever has. */
int table_row_count(const Film *film, const Panel *panel);

/* These fill a table that has only its film and its panel. Without a snapshot, a live one is good
 * only for measuring. */
void table_fill_live(Table *table, const Snapshot *now);
void table_fill_frozen(Table *table, const Freeze *freeze);

#endif
