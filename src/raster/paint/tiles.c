#include "raster/paint/tiles.h"

#include "raster/shapes.h"

Tiles tiles_create(int width, int height)
{
    Tiles tiles = {
        .box = {0, 0, width, height},
        .columns = (width + CANVAS_TILE_WIDTH - 1) / CANVAS_TILE_WIDTH,
        .rows = (height + CANVAS_TILE_HEIGHT - 1) / CANVAS_TILE_HEIGHT,
    };
    tiles.keys = memory_allocate((size_t)tiles.columns * (size_t)tiles.rows, sizeof(Key));
    tiles.earlier_keys = memory_allocate((size_t)tiles.columns * (size_t)tiles.rows, sizeof(Key));
    return tiles;
}

void tiles_free(Tiles *tiles)
{
    free(tiles->keys);
    free(tiles->earlier_keys);
}

static void add_key(Tiles *tiles, Box box, Key key)
{
    for (int row = box.top / CANVAS_TILE_HEIGHT; row * CANVAS_TILE_HEIGHT < box.bottom; row++) {
        Key *keys = tiles->keys + (ptrdiff_t)row * tiles->columns;
        for (int i = box.left / CANVAS_TILE_WIDTH; i * CANVAS_TILE_WIDTH < box.right; i++) {
            keys[i] = key_add(keys[i], key);
        }
    }
}

void tiles_update(Tiles *tiles, const Picture *picture)
{
    Key *oldest = tiles->earlier_keys;
    tiles->earlier_keys = tiles->keys;
    tiles->keys = oldest;

    Key background = key_add_color(0, picture->background);
    for (int i = 0; i < tiles->columns * tiles->rows; i++) {
        tiles->keys[i] = background;
    }
    for (int i = 0; i < picture->shapes.count; i++) {
        const Shape *shape = &picture->shapes.items[i];
        add_key(tiles, box_intersect(shape->box, tiles->box), shape->key);
    }
}

bool tiles_changed(const Tiles *tiles, int column, int row)
{
    int index = row * tiles->columns + column;
    return tiles->keys[index] != tiles->earlier_keys[index];
}

static int next_multiple(int value, int step)
{
    return (value / step + 1) * step;
}

/* The first x from here on whose tile is not in this state, or the end of the box. */
static int skip_while(const ChangedRuns *runs, int x, bool changed)
{
    int row = runs->run.top / CANVAS_TILE_HEIGHT;
    while (x < runs->box.right &&
           tiles_changed(runs->tiles, x / CANVAS_TILE_WIDTH, row) == changed) {
        x = next_multiple(x, CANVAS_TILE_WIDTH);
    }
    return int_min(x, runs->box.right);
}

ChangedRuns tiles_changed_runs(const Tiles *tiles, Box box)
{
    box = box_intersect(box, tiles->box);
    return (ChangedRuns){tiles, box, {.top = box.top, .right = box.left}};
}

bool tiles_next_run(ChangedRuns *runs)
{
    Box *run = &runs->run;
    while (run->top < runs->box.bottom) {
        run->bottom = int_min(next_multiple(run->top, CANVAS_TILE_HEIGHT), runs->box.bottom);
        run->left = skip_while(runs, run->right, false);
        if (run->left < runs->box.right) {
            run->right = skip_while(runs, run->left, true);
            return true;
        }
        run->top = run->bottom;
        run->right = runs->box.left;
    }
    return false;
}
