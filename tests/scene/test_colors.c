/* Every theme, as pupils with and without colour blindness see it. */
#include "scene/theme.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/testing.h"

typedef struct {
    double c[3];
} Triple;

/* Matrices on linear RGB for full dichromacy, from Machado, Oliveira and Fernandes (2009). */
static const struct {
    const char *name;
    double matrix[3][3];
} eyes[] = {
    {"usual sight", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {"protanopia",
     {{0.152286, 1.052583, -0.204868},
      {0.114503, 0.786281, 0.099216},
      {-0.003882, -0.048116, 1.051998}}},
    {"deuteranopia",
     {{0.367322, 0.860646, -0.227968},
      {0.280085, 0.672501, 0.047413},
      {-0.011820, 0.042940, 0.968881}}},
    {"tritanopia",
     {{1.255528, -0.076749, -0.178779},
      {-0.078411, 0.930809, 0.147602},
      {0.004733, 0.691367, 0.303900}}},
};

static const double to_xyz[3][3] = {{0.4339, 0.3762, 0.1899},
                                    {0.2126, 0.7152, 0.0722},
                                    {0.0177, 0.1095, 0.8728}}; /* white is 1, 1, 1 */

static Triple transform(const double matrix[3][3], Triple in)
{
    Triple out;
    for (int i = 0; i < 3; i++) {
        out.c[i] =
            clamp(matrix[i][0] * in.c[0] + matrix[i][1] * in.c[1] + matrix[i][2] * in.c[2], 0, 1);
    }
    return out;
}

static Triple linear(Color color)
{
    Triple light = {{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
    for (int i = 0; i < 3; i++) {
        light.c[i] =
            light.c[i] <= 0.04045 ? light.c[i] / 12.92 : pow((light.c[i] + 0.055) / 1.055, 2.4);
    }
    return light;
}

static Triple cielab(Color color, int eye)
{
    Triple f = transform(to_xyz, transform(eyes[eye].matrix, linear(color)));
    for (int i = 0; i < 3; i++) {
        f.c[i] = f.c[i] > 0.008856 ? cbrt(f.c[i]) : 7.787 * f.c[i] + 16.0 / 116;
    }
    return (Triple){{116 * f.c[1] - 16, 500 * (f.c[0] - f.c[1]), 200 * (f.c[1] - f.c[2])}};
}

/* A difference of about 2 is just noticeable. */
static void check_apart(const Color *colors, int count, double least)
{
    for (int eye = 0; eye < COUNT_OF(eyes); eye++) {
        for (int i = 0; i < count * count; i++) {
            Color one = colors[i / count];
            Color other = colors[i % count];
            Triple a = cielab(one, eye);
            Triple b = cielab(other, eye);
            double difference = hypot(a.c[0] - b.c[0], hypot(a.c[1] - b.c[1], a.c[2] - b.c[2]));
            if (i / count < i % count && difference < least) {
                fail_msg("with %s, #%02X%02X%02X and #%02X%02X%02X differ by only %.1f",
                         eyes[eye].name, one.r, one.g, one.b, other.r, other.g, other.b,
                         difference);
            }
        }
    }
}

TEST(colors_that_must_be_told_apart_can_be)
{
    for (ThemeName name = THEME_DARK; name <= THEME_PRINT; name++) {
        const Theme *theme = theme_get(name);
        check_apart(theme->palette, 3, 25);
        check_apart(theme->palette, PALETTE_SIZE, 14);
        Color arrows[] = {theme->text, theme->normal, theme->tangent, theme->impulse};
        check_apart(arrows, COUNT_OF(arrows), 20);
        Color energies[] = {theme->kinetic, theme->potential, theme->faint, theme->text};
        check_apart(energies, COUNT_OF(energies), 20);
    }
}

static double contrast(Color a, Color b)
{
    double first = transform(to_xyz, linear(a)).c[1] + 0.05;
    double second = transform(to_xyz, linear(b)).c[1] + 0.05;
    return greater(first, second) / lesser(first, second);
}

/* WCAG asks 3 to 1 of large text. */
TEST(every_text_color_stands_out_from_the_stage_and_the_cards)
{
    for (ThemeName name = THEME_DARK; name <= THEME_PRINT; name++) {
        const Theme *theme = theme_get(name);
        Color inks[] = {theme->text,    theme->muted,   theme->normal,   theme->tangent,
                        theme->impulse, theme->kinetic, theme->potential};
        for (int i = 0; i < COUNT_OF(inks) + PALETTE_SIZE; i++) {
            Color ink = i < COUNT_OF(inks) ? inks[i] : theme->palette[i - COUNT_OF(inks)];
            assert_true(contrast(ink, theme->background) >= 3 && contrast(ink, theme->card) >= 3);
        }
    }
}

TEST(a_typed_color_is_changed_only_if_it_would_not_show)
{
    static const char *const themes[] = {"dark", "light", "print"};
    for (int i = 0; i < COUNT_OF(themes); i++) {
        Filming *filming = filming_begin(lesson_from_yaml(
            "balls: [{color: white, position: [0, 0]}, {color: black, position: [5, 0]}, {color: "
            "navy, position: [9, 0]}, {color: yellow, position: [14, 0]}]\nvideo: {theme: %s}",
            themes[i]));
        const Theme *theme = filming->film.theme;
        const Panel *panel = filming->film.panels;
        for (int ball = 0; ball < panel->tracked.count; ball++) {
            Color ink = panel->colors[ball];
            assert_true(contrast(ink, theme->background) >= 3 && contrast(ink, theme->card) >= 3);
        }
        int clear = theme == theme_get(THEME_DARK) ? 0 : 1;
        assert_memory_equal(&panel->colors[clear],
                            &panel->scenario->presentation.looks.items[clear].color, sizeof(Color));
        filming_end(filming);
    }
}

TEST(a_ball_named_after_a_color_has_it)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("balls: [{name: Redford, position: [0, 0]}, {name: Red puck, position: "
                         "[5, 0]}, {name: 파란 공, position: [9, 0]}]"));
    const Color *palette = filming->film.theme->palette;
    Color expected[] = {palette[1], palette[5], palette[0]};
    assert_memory_equal(filming->film.panels[0].colors, expected, sizeof expected);
    filming_end(filming);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colors_that_must_be_told_apart_can_be),
        cmocka_unit_test(every_text_color_stands_out_from_the_stage_and_the_cards),
        cmocka_unit_test(a_typed_color_is_changed_only_if_it_would_not_show),
        cmocka_unit_test(a_ball_named_after_a_color_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
