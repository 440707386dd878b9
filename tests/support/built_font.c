#include "support/built_font.h"

#include <string.h>

#include "base/memory.h"
#include "support/testing.h"

enum {
    ON_CURVE = 1,
    LAST = 2, /* of its contour */
    CLOSE = ON_CURVE | LAST,
    EM = 1000,
    ADVANCE = 700
};

typedef struct {
    int count;
    struct {
        int x, y, flags;
    } points[12];
} BuiltGlyph;

/* clang-format off */
static const BuiltGlyph GLYPHS[] = {
    {0},
    {0},
    {6, {{50, 0, 1}, {350, 700, 1}, {650, 0, CLOSE}, {240, 130, 1}, {460, 130, 1}, {350, 400, CLOSE}}},
    {8, {{50, 0, 0}, {50, 700, 0}, {650, 700, 0}, {650, 0, LAST},
         {200, 150, 0}, {500, 150, 0}, {500, 550, 0}, {200, 550, LAST}}},
    {8, {{50, 0, 1}, {500, 700, 1}, {650, 700, 1}, {200, 0, CLOSE},
         {50, 280, 1}, {50, 420, 1}, {650, 420, 1}, {650, 280, CLOSE}}},
    {3, {{50, 300, 1}, {400, 750, 1}, {400, -150, CLOSE}}},
    {3, {{50, -150, 1}, {50, 750, 1}, {400, 300, CLOSE}}},
};
/* clang-format on */

/* Characters, ascending, and their glyphs. */
static const int CHARACTERS[][2] = {{' ', 1}, {'(', 5}, {')', 6},   {'1', 2},   {'2', 3},  {'a', 2},
                                    {'b', 3}, {'c', 4}, {0x5D0, 2}, {0x5D1, 3}, {0x5D2, 4}};

/* Big-endian words of 16 bits. A field of 32 bits is two of them. */
static void put_words(Buffer *buffer, const int *words, int count)
{
    for (int i = 0; i < count; i++) {
        buffer_append(buffer, (uint8_t[]){(uint8_t)((unsigned)words[i] >> 8), (uint8_t)words[i]},
                      2);
    }
}

#define PUT(buffer, ...) put_words(buffer, (int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})))

static void put_glyph(Buffer *table, const BuiltGlyph *glyph)
{
    int contours = 0;
    for (int i = 0; i < glyph->count; i++) {
        contours += (glyph->points[i].flags & LAST) != 0;
    }
    PUT(table, contours, 50, -150, 650, 750);
    for (int i = 0; i < glyph->count; i++) {
        if (glyph->points[i].flags & LAST) {
            PUT(table, i);
        }
    }
    PUT(table, 0);
    for (int i = 0; i < glyph->count; i++) {
        buffer_append(table, &(uint8_t){glyph->points[i].flags & ON_CURVE}, 1);
    }
    for (int i = 0; i < glyph->count; i++) {
        PUT(table, glyph->points[i].x - (i ? glyph->points[i - 1].x : 0));
    }
    for (int i = 0; i < glyph->count; i++) {
        PUT(table, glyph->points[i].y - (i ? glyph->points[i - 1].y : 0));
    }
    buffer_append(table, "", table->length % 2);
}

enum {
    CMAP,
    GLYF,
    HEAD,
    HHEA,
    HMTX,
    LOCA,
    MAXP,
    NAME,
    TABLE_COUNT
};

static void fill_tables(Buffer *tables)
{
    int groups = COUNT_OF(CHARACTERS);
    PUT(&tables[CMAP], 0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * groups, 0, 0, 0, groups);
    for (int i = 0; i < groups; i++) {
        PUT(&tables[CMAP], 0, CHARACTERS[i][0], 0, CHARACTERS[i][0], 0, CHARACTERS[i][1]);
    }
    PUT(&tables[LOCA], 0);
    for (int i = 0; i < COUNT_OF(GLYPHS); i++) {
        if (GLYPHS[i].count > 0) {
            put_glyph(&tables[GLYF], &GLYPHS[i]);
        }
        PUT(&tables[LOCA], (int)tables[GLYF].length / 2);
        PUT(&tables[HMTX], ADVANCE, 50);
    }
    PUT(&tables[HEAD], 1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, EM, 0, 0, 0, 0, 0, 0, 0, 0, 50, -150,
        650, 750, 0, 8, 2, 0, 0);
    PUT(&tables[HHEA], 1, 0, 800, -200, 0, ADVANCE, 0, 0, 650, 1, 0, 0, 0, 0, 0, 0, 0,
        COUNT_OF(GLYPHS));
    PUT(&tables[MAXP], 1, 0, COUNT_OF(GLYPHS), 12, 2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    PUT(&tables[NAME], 0, 1, 18, 3, 1, 0x409, 1, 10, 0, 'B', 'u', 'i', 'l', 't');
}

static int padded(const Buffer *table)
{
    return ((int)table->length + 3) / 4 * 4;
}

const char *built_font_write(Scratch *scratch, const char *name)
{
    static const char TAGS[] = "cmapglyfheadhheahmtxlocamaxpname";
    Buffer tables[TABLE_COUNT] = {0};
    fill_tables(tables);
    int size = 0;
    for (int i = 0; i < TABLE_COUNT; i++) {
        size += padded(&tables[i]);
    }
    bool wrapped = strstr(name, ".woff") != NULL;
    int plain_start = 12 + 16 * TABLE_COUNT;
    int offset = wrapped ? 44 + 20 * TABLE_COUNT : plain_start;
    Buffer file = {0};
    if (wrapped) {
        buffer_append_string(&file, "wOFF");
        PUT(&file, 1, 0, 0, offset + size, TABLE_COUNT, 0, 0, plain_start + size, 1, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0);
    } else {
        PUT(&file, 1, 0, TABLE_COUNT, 128, 3, 0);
    }
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        int length = (int)tables[i].length;
        buffer_append(&file, TAGS + 4 * i, 4);
        if (wrapped) {
            PUT(&file, 0, offset, 0, length, 0, length, 0, 0);
        } else {
            PUT(&file, 0, 0, 0, offset, 0, length);
        }
        offset += padded(&tables[i]);
    }
    for (int i = 0; i < TABLE_COUNT; i++) {
        buffer_append(&file, tables[i].bytes, tables[i].length);
        buffer_append(&file, "\0\0", (size_t)padded(&tables[i]) - tables[i].length);
        buffer_free(&tables[i]);
    }
    const char *path = scratch_write_bytes(scratch, name, file.bytes, file.length);
    buffer_free(&file);
    return path;
}

Fonts *built_font_open(Scratch *scratch)
{
    Fonts *fonts = NULL;
    Diagnostics diagnostics = {0};
    assert_int_equal(
        fonts_create(&fonts, built_font_write(scratch, "built.ttf"), "en", &diagnostics),
        STATUS_OK);
    return fonts;
}
