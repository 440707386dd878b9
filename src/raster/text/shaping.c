#include "raster/text/shaping.h"

#include "base/utf8.h"

typedef struct {
    ARRAY(uint32_t) characters;
    TextStyle style;
    hb_language_t language;
} Text;

/* Characters from `start` up to `end` that share a typeface. */
typedef struct {
    Typeface *typeface;
    int start, end;
} Run;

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
            typeface_has(typeface, character));
}

/* Where no font has the character, the first one draws its sign for a missing glyph. */
static Typeface *typeface_for(FontStack *stack, uint32_t character, Weight weight)
{
    Typeface *typeface = font_stack_find(stack, character, weight);
    return typeface ? typeface : font_stack_top(stack, weight);
}

static Run run_from(FontStack *stack, const Text *text, int start)
{
    const uint32_t *characters = text->characters.items;
    Run run = {typeface_for(stack, characters[start], text->style.weight), start, start + 1};
    while (run.end < text->characters.count &&
           (stays_with(run.typeface, characters[run.end]) ||
            typeface_for(stack, characters[run.end], text->style.weight) == run.typeface)) {
        run.end++;
    }
    return run;
}

static bool is_digit(uint32_t character)
{
    return character >= '0' && character <= '9';
}

/* For the digits alone, as Inter's tabular forms would also widen spaces and punctuation. */
static Features tabular_features(const Text *text, Run run)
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

static void shape_run(ShapedLine *line, const Text *text, Run run)
{
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_codepoints(buffer, text->characters.items, text->characters.count,
                             (unsigned)run.start, run.end - run.start);
    hb_buffer_set_language(buffer, text->language); /* or it would come from the user's locale */
    hb_buffer_guess_segment_properties(buffer);
    Features features = text->style.tabular ? tabular_features(text, run) : (Features){0};
    hb_shape(typeface_shaper(run.typeface), buffer, features.items, (unsigned)features.count);
    append_glyphs(line, run.typeface, buffer);
    ARRAY_FREE(&features);
    hb_buffer_destroy(buffer);
}

void shaping_shape(ShapedLine *line, FontStack *stack, const char *text, TextStyle style,
                   hb_language_t language)
{
    Text decoded = {.style = style, .language = language};
    while (*text) {
        uint32_t character = utf8_next(&text);
        ARRAY_PUSH(&decoded.characters, is_blank_control(character) ? ' ' : character);
    }
    line->glyphs.count = 0;
    line->width = 0;
    for (int start = 0; start < decoded.characters.count;) {
        Run run = run_from(stack, &decoded, start);
        shape_run(line, &decoded, run);
        start = run.end;
    }
    ARRAY_FREE(&decoded.characters);
}
