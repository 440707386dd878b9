/* Finding fonts and measuring text. A Fonts belongs to the one thread that builds pictures. */
#ifndef CAROM_RASTER_TEXT_FONTS_H
#define CAROM_RASTER_TEXT_FONTS_H

#include <stdint.h>

#include "base/diagnostics.h"
#include "base/vec2.h"
#include "raster/text/style.h"

typedef struct Fonts Fonts;

/* A font that has been drawn with. */
typedef struct {
    const char *name;
    uint64_t hash; /* of its file */
} FontIdentity;

/* A built-in font that draws each character as a small block of its own proportions. Pictures that
 * use it are the same whatever fonts are installed. */
#define FONT_OF_BLOCKS "blocks"

/* `preferred` is a font file or family, or NULL. Behind it stand Inter, Noto Sans CJK and then any
 * installed font that has the character. `language` is "en" or "ko". */
Status fonts_create(Fonts **fonts, const char *preferred, const char *language,
                    Diagnostics *diagnostics);
void fonts_destroy(Fonts *fonts);

/* The advance of one line of UTF-8, in pixels. It is proportional to the size. */
double fonts_text_width(Fonts *fonts, const char *text, TextStyle style);

/* The width and height of a character of Material Icons, the longer being 1. Both are 0 if that
 * font is not installed. */
Vec2 fonts_icon_size(Fonts *fonts, uint32_t character);

/* Warns of each character in `text` that no font has, by name and code. None is named twice. */
void fonts_warn_of_missing(Fonts *fonts, const char *text, Place place, Diagnostics *diagnostics);

int fonts_used_count(const Fonts *fonts);
FontIdentity fonts_used(Fonts *fonts, int index);

/* What pictures ask. A line is valid until the next is asked for, and an icon is NULL if its font
 * is not installed. */
struct ShapedGlyph;
const struct ShapedLine *fonts_shape(Fonts *fonts, const char *text, TextStyle style);
const struct Glyph *fonts_glyph(Fonts *fonts, const struct ShapedGlyph *shaped);
const struct Glyph *fonts_icon(Fonts *fonts, uint32_t character);

#endif
