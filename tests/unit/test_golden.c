/* The manifest's format, and the picture that shows a difference. */
#include "golden/difference.h"
#include "golden/manifest.h"
#include "support/testing.h"

/* Goldens recorded in this format must stay readable. */
static const char FORMAT_1[] = "carom-golden 1\n"
                               "scenario 00000000000000ff\n"
                               "state 0123456789abcdef\n"
                               "state ffffffffffffffff\n"
                               "font 0000000000000007 Noto Sans CJK KR Bold\n"
                               "frame 000000000000000a 0\n"
                               "frame 000000000000000b 1234567\n"
                               "end\n";

static ManifestReading read_text(const char *text, size_t length, Golden *golden)
{
    FILE *stream = tmpfile();
    assert_non_null(stream);
    assert_int_equal(fwrite(text, 1, length, stream), length);
    rewind(stream);
    ManifestReading reading = manifest_read(stream, golden);
    fclose(stream);
    return reading;
}

static void assert_reads_as_format_1(const char *text)
{
    Golden golden;
    assert_int_equal(read_text(text, strlen(text), &golden).damaged_line, 0);
    assert_int_equal(golden.scenario, 255);
    assert_int_equal(golden.frames.items[1].number, 1234567);
    Buffer written = {0};
    manifest_write(&written, &golden);
    assert_string_equal(written.bytes, FORMAT_1);
    buffer_free(&written);
    golden_free(&golden);
}

TEST(a_manifest_is_read_and_written_alike_with_either_line_end)
{
    assert_reads_as_format_1(FORMAT_1);
    Buffer windows = {0};
    for (const char *c = FORMAT_1; *c; c++) {
        buffer_printf(&windows, *c == '\n' ? "\r%c" : "%c", *c);
    }
    assert_reads_as_format_1(buffer_string(&windows));
    buffer_free(&windows);
}

TEST(a_manifest_cut_short_anywhere_is_damaged)
{
    for (size_t length = 0; length < strlen(FORMAT_1) - 1; length++) {
        Golden golden;
        assert_true(read_text(FORMAT_1, length, &golden).damaged_line > 0);
        golden_free(&golden);
    }
}

TEST(damage_is_found_on_its_line)
{
    const struct {
        const char *part, *replacement;
        int line;
    } cases[] = {
        {"carom-golden 1", "carom-golden 0", 1},
        {"00ff", "00fg", 2},
        {"state 0123456789abcdef\nstate ffffffffffffffff\n", "", 3},
        {"state ffff", "<<<<<<< HEAD\nstate ffff", 4},
        {"0007 Noto", "007 Noto", 5},
        {"a 0", "a -1", 6},
        {"1234567\n", "0\n", 7},
        {"1234567\n", "99999999999999999999\n", 7},
        {"end\n", "end\nend\n", 9},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *place = strstr(FORMAT_1, cases[i].part);
        char *text = string_printf("%.*s%s%s", (int)(place - FORMAT_1), FORMAT_1,
                                   cases[i].replacement, place + strlen(cases[i].part));
        Golden golden;
        assert_int_equal(read_text(text, strlen(text), &golden).damaged_line, cases[i].line);
        golden_free(&golden);
        free(text);
    }
}

TEST(no_line_of_the_second_format_can_be_lost_unnoticed)
{
    Golden golden;
    read_text(FORMAT_1, strlen(FORMAT_1), &golden);
    golden.format = GOLDEN_EVERY_FRAME;
    golden.source = memory_copy_string("my course/a.yaml");
    for (uint32_t i = 0; i < 70; i++) {
        ARRAY_PUSH(&golden.digests, i * 3701);
    }
    Buffer text = {0};
    manifest_write(&text, &golden);
    golden_free(&golden);

    ManifestReading reading = read_text(text.bytes, text.length, &golden);
    assert_false(reading.damaged_line || reading.is_altered);
    assert_string_equal(golden.source, "my course/a.yaml");
    assert_int_equal(golden.digests.items[69], 69 * 3701);
    golden_free(&golden);
    for (const char *line = text.bytes; *line; line = strchr(line, '\n') + 1) {
        char *rest =
            string_printf("%.*s%s", (int)(line - text.bytes), text.bytes, strchr(line, '\n') + 1);
        reading = read_text(rest, strlen(rest), &golden);
        assert_true(reading.damaged_line || reading.is_altered);
        golden_free(&golden);
        free(rest);
    }
    buffer_free(&text);
}

TEST(a_difference_of_one_level_is_marked_between_the_two_pictures)
{
    Image expected = {2, 1, (uint8_t[]){10, 20, 30, 200, 200, 200}};
    Image actual = {2, 1, (uint8_t[]){10, 20, 31, 200, 200, 200}};
    assert_int_equal(difference_count(expected, expected), 0);
    assert_int_equal(difference_count(expected, actual), 1);

    Image sheet = difference_picture(expected, actual);
    assert_memory_equal(image_at(sheet, 0, 0), expected.pixels, 6);
    assert_memory_equal(image_at(sheet, sheet.width / 2 - 1, 0),
                        ((uint8_t[]){255, 0, 255, 60, 60, 60}), 6);
    assert_memory_equal(image_at(sheet, sheet.width - 2, 0), actual.pixels, 6);
    free(sheet.pixels);
}

TEST(pictures_of_different_shapes_differ)
{
    uint8_t black[9] = {0};
    Image wide = {3, 1, black};
    Image tall = {1, 3, black};
    assert_int_equal(difference_count(wide, tall), 4);
    assert_true(golden_image_hash(wide) != golden_image_hash(tall));
    Image sheet = difference_picture(wide, tall);
    assert_int_equal(sheet.height, 3);
    free(sheet.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_manifest_is_read_and_written_alike_with_either_line_end),
        cmocka_unit_test(a_manifest_cut_short_anywhere_is_damaged),
        cmocka_unit_test(damage_is_found_on_its_line),
        cmocka_unit_test(no_line_of_the_second_format_can_be_lost_unnoticed),
        cmocka_unit_test(a_difference_of_one_level_is_marked_between_the_two_pictures),
        cmocka_unit_test(pictures_of_different_shapes_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
