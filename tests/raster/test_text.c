/* Shaping, fallback, and what is said about fonts and characters that are missing. */
#include "raster/text/font_catalog.h"
#include "support/built_font.h"
#include "support/painting.h"
#include "support/scratch.h"
#include "support/testing.h"

static const TextStyle PLAIN = {.size = 30};
static const TextStyle TABULAR = {.size = 30, .tabular = true};

static Picture *text_picture(Fonts *fonts, const char *text, Vec2 anchor, Align align,
                             TextStyle style)
{
    Picture *picture = painting_begin(200, 50);
    picture_text(picture, fonts, text, anchor, align, style, WHITE);
    return picture;
}

static Picture *plain_picture(Fonts *fonts, const char *text)
{
    return text_picture(fonts, text, vec2(10, 35), ALIGN_LEFT, PLAIN);
}

/* Draws the text and names the font that it was the last to bring into use. */
static const char *newest_font(Fonts *fonts, const char *text, Weight weight)
{
    picture_destroy(
        text_picture(fonts, text, vec2(0, 30), ALIGN_LEFT, (TextStyle){30, weight, false}));
    return fonts_used(fonts, fonts_used_count(fonts) - 1).name;
}

TEST(each_character_comes_from_the_first_font_that_has_it)
{
    Fonts *fonts = painting_fonts();
    assert_true(fonts_text_width(fonts, "충돌", PLAIN) > 0);
    assert_int_equal(fonts_used_count(fonts), 0);
    assert_string_equal(newest_font(fonts, "é Δπμ ×10⁻²⁷ → − ·°", WEIGHT_REGULAR), "Inter Regular");
    assert_int_equal(fonts_used_count(fonts), 1);
    assert_string_equal(newest_font(fonts, "A 충돌 B", WEIGHT_REGULAR), "Noto Sans CJK KR Regular");
    assert_string_equal(newest_font(fonts, "A", WEIGHT_MEDIUM), "Inter Medium");
    assert_string_equal(newest_font(fonts, "충", WEIGHT_SEMIBOLD), "Noto Sans CJK KR Bold");
    assert_int_equal(fonts_used_count(fonts), 4);
    assert_true(fonts_used(fonts, 0).hash != fonts_used(fonts, 2).hash);
    fonts_destroy(fonts);
}

TEST(text_is_shaped)
{
    Fonts *fonts = painting_fonts();
    double apart = fonts_text_width(fonts, "A", PLAIN) + fonts_text_width(fonts, "V", PLAIN);
    assert_true(fonts_text_width(fonts, "AV", PLAIN) < apart - 1);
    assert_int_equal(
        painting_difference(plain_picture(fonts, "e\u0301"), plain_picture(fonts, "é")), 0);
    assert_int_equal(
        painting_difference(plain_picture(fonts, "\u1112\u1161\u11ab"), plain_picture(fonts, "한")),
        0);
    assert_int_equal(painting_difference(plain_picture(fonts, "\ufeffa\tb\u200b\n"),
                                         plain_picture(fonts, "a b")),
                     0);
    assert_int_equal(
        painting_difference(plain_picture(fonts, "a\xff"), plain_picture(fonts, "a\ufffd")), 0);
    assert_near(fonts_text_width(fonts, "", PLAIN), 0, 0);
    fonts_destroy(fonts);
}

TEST(tabular_digits_are_equally_wide_and_nothing_else_changes)
{
    Fonts *fonts = painting_fonts();
    assert_true(fonts_text_width(fonts, "11", PLAIN) < fonts_text_width(fonts, "00", PLAIN) - 1);
    for (int i = 0; i < 1000; i++) {
        char *text = string_printf("t = %d.%d/%d s", i / 100, i / 10 % 10, i % 10);
        assert_near(fonts_text_width(fonts, text, TABULAR),
                    fonts_text_width(fonts, "t = 0.0/0 s", TABULAR), 1e-9);
        free(text);
    }
    const char *others = "t = (a, b): −c. d-e";
    assert_near(fonts_text_width(fonts, others, TABULAR), fonts_text_width(fonts, others, PLAIN),
                0);
    fonts_destroy(fonts);
}

TEST(alignment_follows_the_measured_width)
{
    Fonts *fonts = painting_fonts();
    double width = fonts_text_width(fonts, "m/s 속도", PLAIN);
    for (Align align = ALIGN_CENTER; align <= ALIGN_RIGHT; align++) {
        Vec2 anchor = vec2(10 + (align == ALIGN_CENTER ? width / 2 : width), 35);
        assert_int_equal(painting_difference(text_picture(fonts, "m/s 속도", anchor, align, PLAIN),
                                             plain_picture(fonts, "m/s 속도")),
                         0);
    }
    fonts_destroy(fonts);
}

TEST(a_creeping_label_neither_flickers_nor_jumps)
{
    Fonts *fonts = painting_fonts();
    Ink first = painting_ink(plain_picture(fonts, "2.15 m/s"));
    for (int step = 1; step < 40; step++) {
        Vec2 shift = vec2(step * 0.03, step * 0.026);
        Ink ink = painting_ink(
            text_picture(fonts, "2.15 m/s", vec2_add(vec2(10, 35), shift), ALIGN_LEFT, PLAIN));
        assert_near(ink.area, first.area, first.area / 1000);
        assert_vec2_near(ink.center, vec2_add(first.center, shift), 0.04);
    }
    fonts_destroy(fonts);
}

TEST(ink_grows_with_the_square_of_the_size)
{
    Fonts *fonts = painting_fonts();
    Picture *huge = painting_begin(500, 600);
    picture_text(huge, fonts, "g", vec2(10, 400), ALIGN_LEFT, (TextStyle){.size = 600}, WHITE);
    double small = painting_ink(plain_picture(fonts, "g")).area;
    assert_near(painting_ink(huge).area / 400, small, small / 200);
    fonts_destroy(fonts);
}

TEST(characters_that_no_font_has_are_named_once)
{
    Fonts *fonts = painting_fonts();
    Diagnostics diagnostics = {0};
    fonts_warn_of_missing(fonts, "Δp 충돌\n\u200d\ufe0f", (Place){1, 1}, &diagnostics);
    assert_int_equal(diagnostics.list.count, 0);

    /* Unicode has given these two codes no meaning. */
    fonts_warn_of_missing(fonts, "a\U00050001b\U00050002\U00050001", (Place){3, 8}, &diagnostics);
    fonts_warn_of_missing(fonts, "\U00050002", (Place){4, 1}, &diagnostics);
    assert_int_equal(diagnostics.list.count, 1);
    assert_true(diagnostics.list.items[0].is_warning);
    assert_int_equal(diagnostics.list.items[0].place.line, 3);
    assert_contains(diagnostics.list.items[0].message,
                    "has '\U00050001' (U+50001), '\U00050002' (U+50002), so");
    assert_true(painting_ink(plain_picture(fonts, "\U00050001")).area > 10);
    diagnostics_free(&diagnostics);
    fonts_destroy(fonts);
}

static char *installed_file(const char *family, int weight)
{
    FontCatalog *catalog = font_catalog_create();
    const char *path = font_catalog_find_family(catalog, family, weight).path;
    assert_non_null(path);
    char *copy = memory_copy_string(path);
    font_catalog_destroy(catalog);
    return copy;
}

static void assert_draws_with(const char *preferred, const char *text, const char *name)
{
    Fonts *fonts = NULL;
    Diagnostics diagnostics = {0};
    assert_int_equal(fonts_create(&fonts, preferred, "en", &diagnostics), STATUS_OK);
    assert_string_equal(newest_font(fonts, text, WEIGHT_REGULAR), name);
    fonts_destroy(fonts);
}

static void assert_refused(const char *preferred, const char *language, const char *message)
{
    Fonts *fonts = NULL;
    Diagnostics diagnostics = {0};
    assert_int_equal(fonts_create(&fonts, preferred, language, &diagnostics), STATUS_SURROUNDINGS);
    assert_null(fonts);
    assert_contains(diagnostics.list.items[0].message, message);
    diagnostics_free(&diagnostics);
}

TEST(a_family_or_a_file_can_be_preferred)
{
    char *bold = installed_file("Inter", 700);
    assert_draws_with("noto sans cjk jp", "A", "Noto Sans CJK JP Regular");
    assert_draws_with(bold, "A", "Inter Bold");
    assert_draws_with(bold, "충", "Noto Sans CJK KR Regular");
    free(bold);
}

TEST(a_preferred_font_that_is_not_there_is_refused)
{
    assert_refused("No Such Sans", "en", "the font 'No Such Sans' is not installed; ");
    assert_refused("absent.ttf", "en", "the font file 'absent.ttf' is missing or is not a font; ");
    assert_refused("./Makefile", "en", "is missing or is not a font; ");
    assert_refused("./src", "en", "is missing or is not a font; ");
}

/* Makes fontconfig see the fonts in the folder of this family and no others. */
static void install_only(Scratch *scratch, const char *family)
{
    unsetenv("FONTCONFIG_FILE");
    char *file = installed_file(family, 400);
    *strrchr(file, '/') = '\0';
    char *settings =
        string_printf("<fontconfig><dir>%s</dir><cachedir>/var/cache/fontconfig</cachedir>"
                      "<cachedir>%s</cachedir></fontconfig>",
                      file, scratch_path(scratch, "cache"));
    setenv("FONTCONFIG_FILE", scratch_write(scratch, "fonts.conf", settings), 1);
    free(settings);
    free(file);
}

TEST(a_default_font_that_is_not_there_names_its_package)
{
    Scratch *scratch = scratch_create();
    install_only(scratch, "Noto Sans CJK KR");
    assert_refused(NULL, "en", "sudo apt install fonts-inter");
    assert_draws_with("Noto Sans CJK KR", "A", "Noto Sans CJK KR Regular");

    install_only(scratch, "Inter");
    assert_refused(NULL, "ko", "sudo apt install fonts-noto-cjk");
    assert_draws_with(NULL, "A", "Inter Regular");
    unsetenv("FONTCONFIG_FILE");
    scratch_destroy(scratch);
}

TEST(any_installed_font_is_the_last_resort)
{
    FontCatalog *catalog = font_catalog_create();
    assert_non_null(font_catalog_find_character(catalog, U'충', 400).path);
    assert_null(font_catalog_find_character(catalog, 0x50001, 400).path);
    font_catalog_destroy(catalog);

    /* Neither default font has this Georgian letter, but DejaVu does. */
    Fonts *fonts = painting_fonts();
    const char *name = newest_font(fonts, "ა", WEIGHT_REGULAR);
    assert_null(strstr(name, "Inter"));
    assert_null(strstr(name, "CJK"));
    fonts_destroy(fonts);
}

TEST(a_file_that_cannot_be_shaped_hides_no_other)
{
    Scratch *scratch = scratch_create();
    built_font_write(scratch, "fonts/a.woff");
    for (int with_usable = 0; with_usable <= 1; with_usable++) {
        char *settings = string_printf(
            "<fontconfig><dir>%s</dir><cachedir>%s%d</cachedir></fontconfig>",
            scratch_path(scratch, "fonts"), scratch_path(scratch, "cache"), with_usable);
        setenv("FONTCONFIG_FILE", scratch_write(scratch, "fonts.conf", settings), 1);
        free(settings);
        if (!with_usable) {
            assert_refused("Built", "en", "installed only in a format that carom cannot read");
            continue;
        }
        const char *usable = built_font_write(scratch, "fonts/b.ttf");
        FontCatalog *catalog = font_catalog_create();
        assert_string_equal(font_catalog_find_family(catalog, "Built", 400).path, usable);
        assert_string_equal(font_catalog_find_character(catalog, 'a', 400).path, usable);
        font_catalog_destroy(catalog);
    }
    unsetenv("FONTCONFIG_FILE");
    scratch_destroy(scratch);
}

static uint64_t hash_of(Picture *picture)
{
    uint64_t hash = picture_hash(picture);
    picture_destroy(picture);
    return hash;
}

enum {
    FIGURE_NUMBERS = 14
};

/* One of each kind of figure, with one of their numbers changed, or none for -1. */
static uint64_t hash_of_figures(Fonts *fonts, int changed, bool only_hashed)
{
    double n[FIGURE_NUMBERS] = {90, 4, 10, 3, 2, 30, 20, 3, 6, 4, 40, 8, 12, 200};
    if (changed >= 0) {
        n[changed] += 1;
    }
    Picture *picture = painting_begin(100, 100);
    picture_only_hash(picture, only_hashed);
    picture_clip(picture, (Rect){{0, 0}, {n[0], 90}}, n[1]);
    picture_rect(picture, (Rect){{5, n[2]}, {50, 50}}, n[3], WHITE);
    picture_rect_outline(picture, (Rect){{5, 5}, {70, 70}}, 2,
                         (Stroke){.width = n[4], .color = WHITE});
    picture_polygon(picture, (Vec2[]){{1, 1}, {n[5], 5}, {9, 40}}, 3, WHITE);
    picture_line(picture, vec2(n[6], 5), vec2(80, 80),
                 (Stroke){.width = n[7], .color = WHITE, .dash = n[8], .gap = n[9]});
    picture_disc(picture, vec2(n[10], 40), n[11], WHITE);
    picture_text(picture, fonts, "a", vec2(9, 60), ALIGN_LEFT, (TextStyle){.size = n[12]},
                 (Color){(uint8_t)n[13], 0, 0, 255});
    return hash_of(picture);
}

TEST(a_picture_that_is_only_hashed_misses_no_change)
{
    Fonts *fonts = painting_fonts();
    uint64_t plain = hash_of_figures(fonts, -1, false);
    assert_int_equal(hash_of_figures(fonts, -1, true), plain);
    for (int i = 0; i < FIGURE_NUMBERS; i++) {
        assert_int_not_equal(hash_of_figures(fonts, i, true), plain);
        assert_int_equal(hash_of_figures(fonts, i, true), hash_of_figures(fonts, i, false));
    }
    fonts_destroy(fonts);
}

TEST(a_hash_tells_words_places_and_fonts_apart)
{
    Fonts *fonts = painting_fonts();
    Fonts *again = painting_fonts();
    uint64_t hash = hash_of(plain_picture(fonts, "ab"));
    assert_int_equal(hash, hash_of(plain_picture(again, "ab")));
    assert_int_not_equal(hash, hash_of(plain_picture(fonts, "ac")));
    assert_int_not_equal(hash,
                         hash_of(text_picture(fonts, "ab", vec2(10.1, 35), ALIGN_LEFT, PLAIN)));
    TextStyle bold = {30, WEIGHT_SEMIBOLD, false};
    assert_int_not_equal(hash_of(plain_picture(fonts, "a")),
                         hash_of(text_picture(fonts, "a", vec2(10, 35), ALIGN_LEFT, bold)));
    fonts_destroy(fonts);
    fonts_destroy(again);
}

TEST(the_font_of_blocks_needs_no_file_and_still_tells_words_apart)
{
    Fonts *fonts = NULL;
    Diagnostics diagnostics = {0};
    assert_int_equal(fonts_create(&fonts, FONT_OF_BLOCKS, "ko", &diagnostics), STATUS_OK);
    assert_near(fonts_text_width(fonts, "a 충", PLAIN), 30 * (0.56 + 0.25 + 0.92), 1e-9);
    assert_near(painting_ink(plain_picture(fonts, "@")).area, 900 * 0.2 * 0.35, 0.2);
    assert_true(painting_difference(plain_picture(fonts, "1.25"), plain_picture(fonts, "1.26")) >
                0);
    assert_int_equal(fonts_used_count(fonts), 0);
    assert_true(vec2_is_zero(fonts_icon_size(fonts, 0xE566)));
    fonts_destroy(fonts);
}

static Ink runner_ink(Fonts *fonts, Vec2 right, Vec2 down)
{
    Picture *picture = painting_begin(100, 100);
    picture_icon(picture, fonts, 0xE566, vec2(50, 50), right, down, WHITE);
    return painting_ink(picture);
}

TEST(an_icon_can_be_mirrored_and_turned)
{
    Fonts *fonts = painting_fonts();
    assert_near(fonts_icon_size(fonts, 0xE566).y, 1, 1e-12);
    Ink upright = runner_ink(fonts, vec2(30, 0), vec2(0, 40));
    Ink mirrored = runner_ink(fonts, vec2(-30, 0), vec2(0, 40));
    Ink turned = runner_ink(fonts, vec2(0, 30), vec2(-40, 0));
    assert_true(upright.area > 500 && fabs(upright.center.x - 50) > 0.5);
    assert_near(mirrored.area, upright.area, 1);
    assert_vec2_near(mirrored.center, vec2(100 - upright.center.x, upright.center.y), 0.02);
    assert_vec2_near(turned.center, vec2(100 - upright.center.y, upright.center.x), 0.02);
    fonts_destroy(fonts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_character_comes_from_the_first_font_that_has_it),
        cmocka_unit_test(text_is_shaped),
        cmocka_unit_test(tabular_digits_are_equally_wide_and_nothing_else_changes),
        cmocka_unit_test(alignment_follows_the_measured_width),
        cmocka_unit_test(a_creeping_label_neither_flickers_nor_jumps),
        cmocka_unit_test(ink_grows_with_the_square_of_the_size),
        cmocka_unit_test(characters_that_no_font_has_are_named_once),
        cmocka_unit_test(a_family_or_a_file_can_be_preferred),
        cmocka_unit_test(a_preferred_font_that_is_not_there_is_refused),
        cmocka_unit_test(a_default_font_that_is_not_there_names_its_package),
        cmocka_unit_test(any_installed_font_is_the_last_resort),
        cmocka_unit_test(a_file_that_cannot_be_shaped_hides_no_other),
        cmocka_unit_test(a_picture_that_is_only_hashed_misses_no_change),
        cmocka_unit_test(a_hash_tells_words_places_and_fonts_apart),
        cmocka_unit_test(the_font_of_blocks_needs_no_file_and_still_tells_words_apart),
        cmocka_unit_test(an_icon_can_be_mirrored_and_turned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
