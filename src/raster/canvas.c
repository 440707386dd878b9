#include "raster/canvas.h"

#include "platform/system.h"
#include "raster/paint/blend.h"
#include "raster/paint/coverage.h"
#include "raster/primitives.h"

typedef struct {
    Box box; /* in pixels */
    int columns, rows;
    PaintKey *keys, *earlier_keys; /* of the shapes that touch each tile, in their order */
} Tiles;

/* A walk over the changed parts of a box, each a run of tiles side by side. */
typedef struct {
    const Tiles *tiles;
    Box box;
    Box run;
} ChangedRuns;

static Tiles tiles_create(int width, int height)
{
    Tiles tiles = {
        .box = {0, 0, width, height},
        .columns = (width + CANVAS_TILE_WIDTH - 1) / CANVAS_TILE_WIDTH,
        .rows = (height + CANVAS_TILE_HEIGHT - 1) / CANVAS_TILE_HEIGHT,
    };
    tiles.keys = memory_allocate((size_t)tiles.columns * (size_t)tiles.rows, sizeof(PaintKey));
    tiles.earlier_keys =
        memory_allocate((size_t)tiles.columns * (size_t)tiles.rows, sizeof(PaintKey));
    return tiles;
}

static void tiles_free(Tiles *tiles)
{
    free(tiles->keys);
    free(tiles->earlier_keys);
}

static void add_key(Tiles *tiles, Box box, PaintKey key)
{
    for (int row = box.top / CANVAS_TILE_HEIGHT; row * CANVAS_TILE_HEIGHT < box.bottom; row++) {
        PaintKey *keys = tiles->keys + (ptrdiff_t)row * tiles->columns;
        for (int i = box.left / CANVAS_TILE_WIDTH; i * CANVAS_TILE_WIDTH < box.right; i++) {
            keys[i] = key_add(keys[i], key);
        }
    }
}

/* Compares the picture with the one given last. */
static void tiles_update(Tiles *tiles, const Picture *picture)
{
    PaintKey *oldest = tiles->earlier_keys;
    tiles->earlier_keys = tiles->keys;
    tiles->keys = oldest;

    PaintKey background = key_add_color(0, picture->background);
    for (int i = 0; i < tiles->columns * tiles->rows; i++) {
        tiles->keys[i] = background;
    }
    for (int i = 0; i < picture->shapes.count; i++) {
        const Primitive *shape = &picture->shapes.items[i];
        add_key(tiles, box_intersect(shape->box, tiles->box), shape->key);
    }
}

static bool tiles_changed(const Tiles *tiles, int column, int row)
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

static ChangedRuns tiles_changed_runs(const Tiles *tiles, Box box)
{
    box = box_intersect(box, tiles->box);
    return (ChangedRuns){tiles, box, {.top = box.top, .right = box.left}};
}

/* Moves `run` on. False when there is none left. */
static bool tiles_next_run(ChangedRuns *runs)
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

struct Canvas {
    Image image;
    Tiles tiles;
    Blend *blend;
    Mask clip; /* the size of the image, but up to date only in the tiles being repainted */
    GlyphCache *glyphs;
    Coverage coverage;
    Buffer shape_values, clipped_values, background_row;
};

Canvas *canvas_create(int width, int height)
{
    Canvas *canvas = memory_allocate(1, sizeof *canvas);
    uint8_t *pixels = system_allocate_table((size_t)width * (size_t)height * 3 + OVERRUN, 1);
    canvas->image = (Image){width, height, pixels};
    canvas->tiles = tiles_create(width, height);
    canvas->blend = blend_fastest();
    canvas->clip = (Mask){.box = canvas->tiles.box, .stride = width};
    canvas->clip.values = memory_allocate(mask_size(&canvas->clip), 1);
    canvas->glyphs = glyph_cache_create();
    return canvas;
}

void canvas_destroy(Canvas *canvas)
{
    if (canvas) {
        free(canvas->image.pixels);
        tiles_free(&canvas->tiles);
        free(canvas->clip.values);
        glyph_cache_destroy(canvas->glyphs);
        coverage_free(&canvas->coverage);
        buffer_free(&canvas->shape_values);
        buffer_free(&canvas->clipped_values);
        buffer_free(&canvas->background_row);
        free(canvas);
    }
}

static void paint_background(Canvas *canvas, Color color)
{
    uint8_t *row =
        (uint8_t *)buffer_reserve(&canvas->background_row, 3 * (size_t)canvas->image.width);
    for (ptrdiff_t x = 0; x < canvas->image.width; x++) {
        memcpy(row + 3 * x, (uint8_t[]){color.r, color.g, color.b}, 3);
    }
    ChangedRuns runs = tiles_changed_runs(&canvas->tiles, canvas->tiles.box);
    while (tiles_next_run(&runs)) {
        for (int y = runs.run.top; y < runs.run.bottom; y++) {
            memcpy(image_at(canvas->image, runs.run.left, y), row, 3 * (size_t)box_width(runs.run));
        }
    }
}

static Mask mask_in(Buffer *buffer, Box box, int stride)
{
    Mask mask = {.box = box, .stride = stride};
    mask.values = (uint8_t *)buffer_reserve(buffer, mask_size(&mask));
    return mask;
}

/* Always of the whole shape, so that it cannot depend on which tiles changed. */
static Mask shape_mask(Canvas *canvas, const Picture *picture, const Primitive *shape)
{
    if (shape->kind == PRIMITIVE_GLYPH) {
        return glyph_cache_mask(canvas->glyphs, shape->glyph);
    }
    Mask mask = mask_in(&canvas->shape_values, shape->box, disc_stride(box_width(shape->box)));
    if (shape->kind == PRIMITIVE_DISC) {
        disc_fill(shape->disc, &mask);
    } else {
        const Edge *edges = shape->edges.count ? picture->edges.items + shape->edges.first : NULL;
        coverage_fill(&canvas->coverage, edges, shape->edges.count, &mask);
    }
    return mask;
}

static void copy_mask(const Mask *target, const Mask *source, Box box)
{
    for (int y = box.top; y < box.bottom; y++) {
        memcpy(mask_at(target, box.left, y), mask_at(source, box.left, y), (size_t)box_width(box));
    }
}

static void multiply_row(const Mask *mask, const Mask *clip, int y, int left, int right)
{
    for (int x = left; x < right; x++) {
        *mask_at(mask, x, y) = blend_divide(*mask_at(mask, x, y) * *mask_at(clip, x, y));
    }
}

static Mask clipped_mask(Canvas *canvas, const Mask *mask, Box box, Box unclipped)
{
    Mask clipped = mask_in(&canvas->clipped_values, box, box_width(box));
    copy_mask(&clipped, mask, box);
    Box spared = box_intersect(box, unclipped);
    for (int y = box.top; y < box.bottom; y++) {
        if (box_is_empty(spared) || y < spared.top || y >= spared.bottom) {
            multiply_row(&clipped, &canvas->clip, y, box.left, box.right);
        } else {
            multiply_row(&clipped, &canvas->clip, y, box.left, spared.left);
            multiply_row(&clipped, &canvas->clip, y, spared.right, box.right);
        }
    }
    return clipped;
}

static void paint_run(Canvas *canvas, const Primitive *shape, const Mask *mask, Box run)
{
    if (shape->kind == PRIMITIVE_CLIP) {
        copy_mask(&canvas->clip, mask, run);
    } else if (box_contains(shape->unclipped, run)) {
        canvas->blend(canvas->image, run, mask, shape->color);
    } else {
        Mask clipped = clipped_mask(canvas, mask, run, shape->unclipped);
        canvas->blend(canvas->image, run, &clipped, shape->color);
    }
}

static void paint_shape(Canvas *canvas, const Picture *picture, const Primitive *shape)
{
    ChangedRuns runs = tiles_changed_runs(&canvas->tiles, shape->box);
    if (!tiles_next_run(&runs)) {
        return;
    }
    Mask mask = shape_mask(canvas, picture, shape);
    do {
        /* Rounding can leave a glyph's mask a pixel short of its shape's box. */
        Box run = box_intersect(runs.run, mask.box);
        if (!box_is_empty(run)) {
            paint_run(canvas, shape, &mask, run);
        }
    } while (tiles_next_run(&runs));
}

void canvas_paint(Canvas *canvas, const Picture *picture)
{
    tiles_update(&canvas->tiles, picture);
    paint_background(canvas, picture->background);
    for (int i = 0; i < picture->shapes.count; i++) {
        paint_shape(canvas, picture, &picture->shapes.items[i]);
    }
}

Image canvas_image(const Canvas *canvas)
{
    return canvas->image;
}

bool canvas_tile_changed(const Canvas *canvas, int column, int row)
{
    return tiles_changed(&canvas->tiles, column, row);
}

Image canvas_paint_once(const Picture *picture)
{
    Canvas *canvas = canvas_create(picture_width(picture), picture_height(picture));
    canvas_paint(canvas, picture);
    Image image = image_copy(canvas_image(canvas));
    canvas_destroy(canvas);
    return image;
}
