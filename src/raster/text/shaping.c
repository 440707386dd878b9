#include "raster/text/shaping.h"

#include "base/utf8.h"
#include "raster/text/bidi.h"

typedef struct {
    ARRAY(uint32_t) characters;
    int8_t *levels; /* odd for right to left */
    TextStyle style;
    hb_language_t language;
} DecodedLine;

/* Characters from `start` up to `end` that share a typeface and a level. */
typedef struct {
    Typeface *typeface;
    int start, end;
    int8_t level;
} TextRun;

typedef ARRAY(hb_feature_t) Features;

static hb_unicode_general_category_t category(uint32_t character)
{
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

static bool is_blank_control(uint32_t character)
{
    return category(character) == HB_UNICODE_GENERAL_CATEGORY_CONTROL ||
           category(character) == HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR ||
           category(character) == HB_UNICODE_GENERAL_CATEGORY_PARAGRAPH_SEPARATOR;
}

bool shaping_is_visible(uint32_t character)
{
    bool is_variation_selector = character >= 0xFE00 && character <= 0xFE0F;
    return !is_blank_control(character) && !is_variation_selector &&
           category(character) != HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

/* An accent or a joiner must be shaped together with the letter before it. */
static bool stays_with(const Typeface *typeface, uint32_t character)
{
    return !shaping_is_visible(character) ||
           (category(character) == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK &&
            typeface_index(typeface, character) != 0);
}

/* Where no font has the character, the first one draws its sign for a missing glyph. */
static Typeface *typeface_for(FontStack *stack, uint32_t character, Weight weight)
{
    Typeface *typeface = font_stack_find(stack, character, weight);
    return typeface ? typeface : font_stack_top(stack, weight);
}

/* Spaces, digits and accents go with any script. */
static hb_script_t script_of(uint32_t character, hb_script_t otherwise)
{
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? otherwise : script;
}

/* Hebrew and Arabic may come from one font, but Arabic joins only when shaped as Arabic. */
static TextRun run_from(FontStack *stack, const DecodedLine *text, int start)
{
    const uint32_t *characters = text->characters.items;
    TextRun run = {typeface_for(stack, characters[start], text->style.weight), start, start + 1,
                   text->levels[start]};
    hb_script_t script = script_of(characters[start], HB_SCRIPT_COMMON);
    for (; run.end < text->characters.count && text->levels[run.end] == run.level; run.end++) {
        uint32_t next = characters[run.end];
        if ((run.level % 2 && script_of(next, script) != script) ||
            (!stays_with(run.typeface, next) &&
             typeface_for(stack, next, text->style.weight) != run.typeface)) {
            break;
        }
    }
    return run;
}

/* From the deepest level out, each stretch at that level or deeper is reversed. */
static void order_visually(TextRun *runs, int count)
{
    int8_t deepest = 0;
    for (int i = 0; i < count; i++) {
        deepest = runs[i].level > deepest ? runs[i].level : deepest;
    }
    for (int8_t level = deepest; level > 0; level--) {
        for (int start = 0, end = 0; start < count; start = ++end) {
            while (end < count && runs[end].level >= level) {
                end++;
            }
            for (int left = start, right = end - 1; left < right; left++, right--) {
                TextRun kept = runs[left];
                runs[left] = runs[right];
                runs[right] = kept;
            }
        }
    }
}

static bool is_digit(uint32_t character)
{
    return character >= '0' && character <= '9';
}

/* For the digits alone, as Inter's tabular forms would also widen spaces and punctuation. */
static Features tabular_features(const DecodedLine *text, TextRun run)
{
    Features features = {0};
    for (unsigned i = (unsigned)run.start; i < (unsigned)run.end; i++) {
        if (is_digit(text->characters.items[i])) {
            ARRAY_PUSH(&features, (hb_feature_t){HB_TAG('t', 'n', 'u', 'm'), 1, i, i + 1});
            ARRAY_PUSH(&features, (hb_feature_t){HB_TAG('k', 'e', 'r', 'n'), 0, i, i + 1});
        }
    }
    return features;
}

static void append_glyphs(ShapedLine *line, Typeface *typeface, hb_buffer_t *shaped)
{
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaped, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(shaped, NULL);
    double em = typeface_em(typeface);
    for (unsigned i = 0; i < count; i++) {
        Vec2 origin = {line->width + positions[i].x_offset / em, -positions[i].y_offset / em};
        ARRAY_PUSH(&line->glyphs, (ShapedGlyph){typeface, glyphs[i].codepoint, origin});
        line->width += positions[i].x_advance / em;
    }
}

static void shape_run(ShapedLine *line, const DecodedLine *text, TextRun run)
{
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_codepoints(buffer, text->characters.items, text->characters.count,
                             (unsigned)run.start, run.end - run.start);
    hb_buffer_set_language(buffer, text->language); /* or it would come from the user's locale */
    hb_buffer_set_direction(buffer, run.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_guess_segment_properties(buffer);
    Features features = text->style.tabular ? tabular_features(text, run) : (Features){0};
    hb_shape(typeface_shaper(run.typeface), buffer, features.items, (unsigned)features.count);
    append_glyphs(line, run.typeface, buffer);
    ARRAY_FREE(&features);
    hb_buffer_destroy(buffer);
}

static void resolve_levels(DecodedLine *text)
{
    bidi_resolve(text->characters.items, text->characters.count, text->levels);
    int kept = 0;
    for (int i = 0; i < text->characters.count; i++) {
        if (!bidi_is_control(text->characters.items[i])) {
            text->characters.items[kept] = text->characters.items[i];
            text->levels[kept++] = text->levels[i];
        }
    }
    text->characters.count = kept;
}

void shaping_shape(ShapedLine *line, FontStack *stack, const char *text, TextStyle style,
                   hb_language_t language)
{
    DecodedLine decoded = {.style = style, .language = language};
    for (const char *at = text; *at;) {
        uint32_t character = utf8_next(&at);
        ARRAY_PUSH(&decoded.characters, is_blank_control(character) ? ' ' : character);
    }
    decoded.levels = memory_allocate((size_t)decoded.characters.count, sizeof *decoded.levels);
    if (bidi_is_needed(text)) {
        resolve_levels(&decoded);
    }
    ARRAY(TextRun) runs = {0};
    for (int start = 0; start < decoded.characters.count;) {
        TextRun run = run_from(stack, &decoded, start);
        ARRAY_PUSH(&runs, run);
        start = run.end;
    }
    order_visually(runs.items, runs.count);
    line->glyphs.count = 0;
    line->width = 0;
    for (int i = 0; i < runs.count; i++) {
        shape_run(line, &decoded, runs.items[i]);
    }
    ARRAY_FREE(&runs);
    free(decoded.levels);
    ARRAY_FREE(&decoded.characters);
}
