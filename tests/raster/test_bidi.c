/* Right-to-left text. In the built font aleph, bet and gimel look like a, b and c, so the order
 * that is expected can be written from left to right. */
#include "raster/text/bidi.h"
#include "scene/paragraph.h"
#include "support/built_font.h"
#include "support/painting.h"
#include "support/testing.h"

#define ALEPH "\u05d0"
#define BET "\u05d1"
#define GIMEL "\u05d2"

static uint64_t drawn(Fonts *fonts, const char *text)
{
    Picture *picture = painting_begin(600, 40);
    picture_text(picture, fonts, text, vec2(5, 30), ALIGN_LEFT, (TextStyle){.size = 20}, WHITE);
    uint64_t hash = picture_hash(picture);
    picture_destroy(picture);
    return hash;
}

TEST(words_numbers_and_brackets_take_the_unicode_order)
{
    static const char *const cases[][2] = {
        {ALEPH BET " " GIMEL, "c ba"},        {ALEPH " 12 " GIMEL, "c 12 a"},
        {ALEPH " ab cc " GIMEL, "c ab cc a"}, {"ab " ALEPH BET " " GIMEL " cc", "ab c ba cc"},
        {ALEPH " (" BET GIMEL ")", "(cb) a"}, {"\u2068" ALEPH GIMEL "\u2069 12 b", "ca 12 b"},
    };
    Scratch *scratch = scratch_create();
    Fonts *fonts = built_font_open(scratch);
    assert_int_not_equal(drawn(fonts, "c ba"), drawn(fonts, "ba c"));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(drawn(fonts, cases[i][0]), drawn(fonts, cases[i][1]));
    }
    fonts_destroy(fonts);
    scratch_destroy(scratch);
}

static void assert_line_reads(Fonts *fonts, const char *text, const char *line, const char *order)
{
    char *wrapped = bidi_line(text, (size_t)(strstr(text, line) - text), strlen(line));
    assert_int_equal(drawn(fonts, wrapped), drawn(fonts, order));
    free(wrapped);
}

TEST(a_wrapped_line_keeps_the_order_of_its_paragraph)
{
    Scratch *scratch = scratch_create();
    Fonts *fonts = built_font_open(scratch);
    assert_line_reads(fonts, ALEPH " ab " GIMEL BET, "ab " GIMEL BET, "bc ab");
    assert_line_reads(fonts, "cc " ALEPH BET " ab", ALEPH BET " ab", "ba ab");
    /* The number belongs to the right-to-left words on the line before. */
    assert_line_reads(fonts, "cc " BET " 12 " GIMEL, "12 " GIMEL, "c 12");
    /* A new paragraph chooses its own direction. */
    assert_line_reads(fonts, ALEPH "\nab " GIMEL BET, "ab " GIMEL BET, "ab bc");
    fonts_destroy(fonts);
    scratch_destroy(scratch);

    char *plain = bidi_line("left to right", 5, 2);
    assert_string_equal(plain, "to");
    free(plain);
}

TEST(a_caption_is_wrapped_in_reading_order)
{
    Scratch *scratch = scratch_create();
    Fonts *fonts = built_font_open(scratch);
    Paragraph paragraph = paragraph_fit(fonts, ALEPH BET " " GIMEL GIMEL " ab " GIMEL BET,
                                        (TextStyle){.size = 30}, 110, 2);
    assert_int_equal(paragraph.line_count, 2);
    assert_int_equal(drawn(fonts, paragraph.lines[0]), drawn(fonts, "cc ba"));
    assert_int_equal(drawn(fonts, paragraph.lines[1]), drawn(fonts, "bc ab"));
    paragraph_free(&paragraph);
    fonts_destroy(fonts);
    scratch_destroy(scratch);
}

/* Joined letters are narrower than the same ones apart, in any font. */
TEST(arabic_joins_straight_after_hebrew)
{
    const TextStyle style = {.size = 100};
    Fonts *fonts = NULL;
    Diagnostics diagnostics = {0};
    assert_int_equal(fonts_create(&fonts, "DejaVu Sans", "en", &diagnostics), STATUS_OK);
    double word = fonts_text_width(fonts, "\u0634\u0634\u0634", style);
    assert_true(word < 2.8 * fonts_text_width(fonts, "\u0634", style));
    assert_near(fonts_text_width(fonts, ALEPH " \u0634\u0634\u0634", style),
                fonts_text_width(fonts, ALEPH " ", style) + word, 1);
    fonts_destroy(fonts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_numbers_and_brackets_take_the_unicode_order),
        cmocka_unit_test(a_wrapped_line_keeps_the_order_of_its_paragraph),
        cmocka_unit_test(a_caption_is_wrapped_in_reading_order),
        cmocka_unit_test(arabic_joins_straight_after_hebrew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
