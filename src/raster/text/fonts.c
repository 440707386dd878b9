#include "raster/text/fonts.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "raster/shapes.h"
#include "raster/text/shaping.h"

enum {
    REMEMBERED_LINES = 2048,
    MAX_NAMED_CHARACTERS = 12
};

/* A new line takes the place of whichever shares its slot, so the memory stays bounded. */
typedef struct {
    char *text;
    TextStyle style;
    ShapedLine line;
} Slot;

typedef struct {
    const Typeface *typeface;
    uint64_t file_hash; /* 0 until asked for */
} Use;

struct Fonts {
    FontStack *stack;
    hb_language_t language;
    Slot slots[REMEMBERED_LINES];
    ARRAY(Use) used;
    hb_set_t *warned_of;
};

Status fonts_create(Fonts **fonts, const char *preferred, const char *language,
                    Diagnostics *diagnostics)
{
    *fonts = NULL;
    FontStack *stack = NULL;
    Status status = font_stack_create(&stack, preferred, language, diagnostics);
    if (status == STATUS_OK) {
        *fonts = memory_allocate(1, sizeof **fonts);
        (*fonts)->stack = stack;
        (*fonts)->language = hb_language_from_string(language, -1);
        (*fonts)->warned_of = hb_set_create();
    }
    return status;
}

void fonts_destroy(Fonts *fonts)
{
    if (!fonts) {
        return;
    }
    for (int i = 0; i < REMEMBERED_LINES; i++) {
        free(fonts->slots[i].text);
        ARRAY_FREE(&fonts->slots[i].line.glyphs);
    }
    ARRAY_FREE(&fonts->used);
    hb_set_destroy(fonts->warned_of);
    font_stack_destroy(fonts->stack);
    free(fonts);
}

static const ShapedLine *shaped(Fonts *fonts, const char *text, TextStyle style)
{
    Key key = key_add(hash_bytes(HASH_START, text, strlen(text)), 2 * style.weight + style.tabular);
    Slot *slot = &fonts->slots[key % REMEMBERED_LINES];
    if (!slot->text || strcmp(slot->text, text) != 0 || slot->style.weight != style.weight ||
        slot->style.tabular != style.tabular) {
        free(slot->text);
        slot->text = memory_copy_string(text);
        slot->style = style;
        shaping_shape(&slot->line, fonts->stack, text, style, fonts->language);
    }
    return &slot->line;
}

double fonts_text_width(Fonts *fonts, const char *text, TextStyle style)
{
    return shaped(fonts, text, style)->width * style.size;
}

static void note_use(Fonts *fonts, const Typeface *typeface)
{
    for (int i = 0; i < fonts->used.count; i++) {
        if (fonts->used.items[i].typeface == typeface) {
            return;
        }
    }
    ARRAY_PUSH(&fonts->used, (Use){.typeface = typeface});
}

void picture_text(Picture *picture, Fonts *fonts, const char *text, Vec2 anchor, Align align,
                  TextStyle style, Color color)
{
    static const double SHARE_BEFORE_ANCHOR[] = {[ALIGN_CENTER] = 0.5, [ALIGN_RIGHT] = 1};
    if (color.a == 0 || style.size <= 0 || !is_drawable(style.size) || !is_drawable_point(anchor)) {
        return;
    }
    const ShapedLine *line = shaped(fonts, text, style);
    anchor.x -= SHARE_BEFORE_ANCHOR[align] * line->width * style.size;
    for (int i = 0; i < line->glyphs.count; i++) {
        ShapedGlyph item = line->glyphs.items[i];
        note_use(fonts, item.typeface);
        PlacedGlyph placed = {typeface_glyph(item.typeface, item.index),
                              vec2_add_scaled(anchor, item.origin, style.size), style.size};
        shapes_add_glyph(picture, placed, color);
    }
}

static bool is_newly_missing(Fonts *fonts, uint32_t character)
{
    return shaping_is_visible(character) && !hb_set_has(fonts->warned_of, character) &&
           !font_stack_find(fonts->stack, character, WEIGHT_REGULAR);
}

void fonts_warn_of_missing(Fonts *fonts, const char *text, Place place, Diagnostics *diagnostics)
{
    Buffer names = {0};
    int count = 0;
    while (*text) {
        uint32_t character = utf8_next(&text);
        if (!is_newly_missing(fonts, character)) {
            continue;
        }
        hb_set_add(fonts->warned_of, character);
        if (count++ < MAX_NAMED_CHARACTERS) {
            buffer_append_string(&names, count > 1 ? ", '" : "'");
            utf8_append(&names, character);
            buffer_printf(&names, "' (U+%04X)", (unsigned)character);
        }
    }
    if (count > MAX_NAMED_CHARACTERS) {
        buffer_printf(&names, " and %d more", count - MAX_NAMED_CHARACTERS);
    }
    if (count > 0) {
        diagnostics_warning(diagnostics, place,
                            "no installed font has %s, so a box is drawn instead; reword the text, "
                            "or install a font for it (on Debian: fonts-noto-cjk for Korean, "
                            "fonts-noto-core for other scripts, fonts-symbola for emoji)",
                            buffer_string(&names));
    }
    buffer_free(&names);
}

int fonts_used_count(const Fonts *fonts)
{
    return fonts->used.count;
}

FontIdentity fonts_used(Fonts *fonts, int index)
{
    Use *use = &fonts->used.items[index];
    if (use->file_hash == 0) {
        use->file_hash = typeface_file_hash(use->typeface);
    }
    return (FontIdentity){typeface_name(use->typeface), use->file_hash};
}
