#include "scene/theme.h"

#include "base/maths.h"

enum {
    INK_STEPS = 32
};

/* The palettes follow Okabe and Ito's hues, which stay apart in the common kinds of colour
 * blindness, made lighter or darker to read as text on each background. A test measures both. */
static const Theme themes[] = {
    [THEME_DARK] =
        {
            .background = COLOR_HEX(0x10141C),
            .card = COLOR_HEX(0x1A202C),
            .grid = COLOR_HEX(0x232B3A),
            .text = COLOR_HEX(0xF2F4F8),
            .muted = COLOR_HEX(0x9AA5B8),
            .faint = COLOR_HEX(0x535C6B),
            .wall = COLOR_HEX(0x8793A8),
            .crowd = COLOR_HEX(0x66748C),
            .highlight = COLOR_HEX(0xFFF6C8),
            .normal = COLOR_HEX(0xFE6D82),
            .tangent = COLOR_HEX(0x63D5B3),
            .impulse = COLOR_HEX(0xC3A6FF),
            .kinetic = COLOR_HEX(0x63D6B3),
            .potential = COLOR_HEX(0xA58BF5),
            .elastic = COLOR_HEX(0xF0E442),
            .rotational = COLOR_HEX(0xFFA95C),
            .palette = {COLOR_HEX(0x56B4E9), COLOR_HEX(0xE69F00), COLOR_HEX(0xAE7097),
                        COLOR_HEX(0xF0E442), COLOR_HEX(0x08A379), COLOR_HEX(0xE8692C),
                        COLOR_HEX(0x7F88FF), COLOR_HEX(0xC9CED8)},
            .ball_opacity = 0.35,
        },
    [THEME_LIGHT] =
        {
            .background = COLOR_HEX(0xF8F9FB),
            .card = COLOR_HEX(0xEAEEF4),
            .grid = COLOR_HEX(0xDBE0E9),
            .text = COLOR_HEX(0x161B26),
            .muted = COLOR_HEX(0x556074),
            .faint = COLOR_HEX(0xA9B2C1),
            .wall = COLOR_HEX(0x556074),
            .crowd = COLOR_HEX(0x9AA6B9),
            .highlight = COLOR_HEX(0xFFD21F),
            .normal = COLOR_HEX(0xB8123F),
            .tangent = COLOR_HEX(0x00857A),
            .impulse = COLOR_HEX(0x6B3FC9),
            .kinetic = COLOR_HEX(0x00857A),
            .potential = COLOR_HEX(0x6B3FC9),
            .elastic = COLOR_HEX(0x6F5A00),
            .rotational = COLOR_HEX(0xB85C00),
            .palette = {COLOR_HEX(0x036DBA), COLOR_HEX(0xC96709), COLOR_HEX(0xA45284),
                        COLOR_HEX(0x6F5A00), COLOR_HEX(0x108D69), COLOR_HEX(0x7A1A10),
                        COLOR_HEX(0x4640B8), COLOR_HEX(0x484F5C)},
            .ball_opacity = 0.25,
        },
    [THEME_PRINT] =
        {
            .background = COLOR_HEX(0xFFFFFF),
            .card = COLOR_HEX(0xFFFFFF),
            .card_edge = COLOR_HEX(0x8C8C8C),
            .grid = COLOR_HEX(0xCCCCCC),
            .text = COLOR_HEX(0x000000),
            .muted = COLOR_HEX(0x404040),
            .faint = COLOR_HEX(0xB4B4B4),
            .wall = COLOR_HEX(0x202020),
            .crowd = COLOR_HEX(0x9C9C9C),
            .highlight = COLOR_HEX(0xFFC800),
            .normal = COLOR_HEX(0x9E0B33),
            .tangent = COLOR_HEX(0x00857A),
            .impulse = COLOR_HEX(0x552AAE),
            .kinetic = COLOR_HEX(0x00857A),
            .potential = COLOR_HEX(0x3F1F85),
            .elastic = COLOR_HEX(0x675D00),
            .rotational = COLOR_HEX(0xB85C00),
            .palette = {COLOR_HEX(0x002E68), COLOR_HEX(0xC36B07), COLOR_HEX(0x934C77),
                        COLOR_HEX(0x675D00), COLOR_HEX(0x03553D), COLOR_HEX(0xCB5134),
                        COLOR_HEX(0x4D3494), COLOR_HEX(0x6E7164)},
            .ball_opacity = 0.14,
        },
};

const Theme *theme_get(ThemeName name)
{
    return &themes[name];
}

static uint8_t mix_channel(uint8_t from, uint8_t to, double share)
{
    return (uint8_t)rint(from + (to - from) * clamp(share, 0, 1));
}

Color color_fade(Color color, double opacity)
{
    color.a = mix_channel(0, color.a, opacity);
    return color;
}

Color color_mix(Color from, Color to, double share)
{
    return (Color){mix_channel(from.r, to.r, share), mix_channel(from.g, to.g, share),
                   mix_channel(from.b, to.b, share), mix_channel(from.a, to.a, share)};
}

static double linear_light(uint8_t channel)
{
    double level = channel / 255.0;
    return level <= 0.04045 ? level / 12.92 : maths_exp(2.4 * maths_log((level + 0.055) / 1.055));
}

static double luminance(Color color)
{
    return 0.2126 * linear_light(color.r) + 0.7152 * linear_light(color.g) +
           0.0722 * linear_light(color.b);
}

/* As WCAG defines it. */
static double contrast(Color a, Color b)
{
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return greater(ratio, 1 / ratio);
}

Color theme_legible(const Theme *theme, Color color, double least_contrast)
{
    for (int step = 0; step < INK_STEPS; step++) {
        Color ink = color_mix(color, theme->text, (double)step / INK_STEPS);
        if (lesser(contrast(ink, theme->background), contrast(ink, theme->card)) >=
            least_contrast) {
            return ink;
        }
    }
    return theme->text;
}
