#include "raster/text/fonts.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "raster/text/shaping.h"

enum {
    REMEMBERED_LINES = 2048,
    MAX_NAMED_CHARACTERS = 12,
    BLOCK_STEPS = 8 /* of width, and of height */
};

/* A new line takes the place of whichever shares its slot, so the memory stays bounded. */
typedef struct {
    char *text;
    TextStyle style;
    ShapedLine line;
} CachedLine;

typedef struct {
    const Typeface *typeface;
    uint64_t file_hash; /* 0 until asked for */
} UsedFont;

struct Fonts {
    FontStack *stack; /* NULL for FONT_OF_BLOCKS */
    Glyph blocks[BLOCK_STEPS * BLOCK_STEPS];
    hb_language_t language;
    CachedLine slots[REMEMBERED_LINES];
    ARRAY(UsedFont) used;
    hb_set_t *warned_of;
};

Status fonts_create(Fonts **fonts, const char *preferred, const char *language,
                    Diagnostics *diagnostics)
{
    *fonts = NULL;
    FontStack *stack = NULL;
    bool of_blocks = preferred && strcmp(preferred, FONT_OF_BLOCKS) == 0;
    Status status =
        of_blocks ? STATUS_OK : font_stack_create(&stack, preferred, language, diagnostics);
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
    for (int i = 0; i < COUNT_OF(fonts->blocks); i++) {
        ARRAY_FREE(&fonts->blocks[i].curves);
    }
    if (fonts->stack) {
        font_stack_destroy(fonts->stack);
    }
    free(fonts);
}

/* The advances are about those of the real fonts, so that layouts come out much alike. */
static void shape_blocks(ShapedLine *line, const char *text)
{
    line->glyphs.count = 0;
    line->width = 0;
    while (*text) {
        uint32_t character = utf8_next(&text);
        if (character == ' ') {
            line->width += 0.25;
        } else if (shaping_is_visible(character)) {
            ARRAY_PUSH(&line->glyphs, (ShapedGlyph){NULL, character, {line->width, 0}});
            line->width += utf8_character_width(character) == 2 ? 0.92 : 0.56;
        }
    }
}

static const Glyph *block_for(Fonts *fonts, uint32_t character)
{
    div_t steps = div((int)(character % (BLOCK_STEPS * BLOCK_STEPS)), BLOCK_STEPS);
    Glyph *glyph = &fonts->blocks[steps.quot * BLOCK_STEPS + steps.rem];
    if (glyph->curves.count == 0) {
        Vec2 far = {0.2 + 0.04 * steps.quot, -0.35 - 0.05 * steps.rem};
        const Vec2 corners[] = {{0, 0}, {far.x, 0}, far, {0, far.y}};
        glyph->bounds = rect_empty();
        for (int i = 0; i < COUNT_OF(corners); i++) {
            Vec2 to = corners[(i + 1) % COUNT_OF(corners)];
            glyph_add_curve(glyph, (Cubic){{corners[i], corners[i], to, to}});
        }
    }
    return glyph;
}

const ShapedLine *fonts_shape(Fonts *fonts, const char *text, TextStyle style)
{
    PaintKey key =
        key_add(hash_bytes(HASH_START, text, strlen(text)), 2 * style.weight + style.tabular);
    CachedLine *slot = &fonts->slots[key % REMEMBERED_LINES];
    if (!slot->text || strcmp(slot->text, text) != 0 || slot->style.weight != style.weight ||
        slot->style.tabular != style.tabular) {
        free(slot->text);
        slot->text = memory_copy_string(text);
        slot->style = style;
        if (fonts->stack) {
            shaping_shape(&slot->line, fonts->stack, text, style, fonts->language);
        } else {
            shape_blocks(&slot->line, text);
        }
    }
    return &slot->line;
}

double fonts_text_width(Fonts *fonts, const char *text, TextStyle style)
{
    return fonts_shape(fonts, text, style)->width * style.size;
}

static void note_use(Fonts *fonts, const Typeface *typeface)
{
    for (int i = 0; i < fonts->used.count; i++) {
        if (fonts->used.items[i].typeface == typeface) {
            return;
        }
    }
    ARRAY_PUSH(&fonts->used, (UsedFont){.typeface = typeface});
}

const Glyph *fonts_glyph(Fonts *fonts, const ShapedGlyph *shaped)
{
    if (!shaped->typeface) {
        return block_for(fonts, shaped->index);
    }
    note_use(fonts, shaped->typeface);
    return typeface_glyph(shaped->typeface, shaped->index);
}

const Glyph *fonts_icon(Fonts *fonts, uint32_t character)
{
    Typeface *typeface = fonts->stack ? font_stack_icons(fonts->stack) : NULL;
    unsigned index = typeface ? typeface_index(typeface, character) : 0;
    const Glyph *glyph =
        index ? fonts_glyph(fonts, &(ShapedGlyph){typeface, .index = index}) : NULL;
    return glyph && glyph->curves.count > 0 ? glyph : NULL;
}

Vec2 fonts_icon_size(Fonts *fonts, uint32_t character)
{
    const Glyph *glyph = fonts_icon(fonts, character);
    if (!glyph) {
        return vec2(0, 0);
    }
    Vec2 size = vec2_sub(glyph->bounds.max, glyph->bounds.min);
    return vec2_scale(size, 1 / greater(size.x, size.y));
}

static bool is_newly_missing(Fonts *fonts, uint32_t character)
{
    return fonts->stack && shaping_is_visible(character) &&
           !hb_set_has(fonts->warned_of, character) &&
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
    UsedFont *use = &fonts->used.items[index];
    if (use->file_hash == 0) {
        use->file_hash = typeface_file_hash(use->typeface);
    }
    return (FontIdentity){typeface_name(use->typeface), use->file_hash};
}
