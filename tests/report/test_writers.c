/* The CSV and JSON writers, and the units of the printed table. */
#include <string.h>

#include "report/data/csv_file.h"
#include "report/data/json.h"
#include "report/terminal/grid.h"
#include "report/terminal/units.h"
#include "scenario/scenario.h"
#include "support/testing.h"

typedef struct {
    int64_t count;
    const char *text;
    double number, optional;
    unsigned failed;
} Row;

static const CsvColumn COLUMNS[] = {
    {"count", CELL_COUNT, offsetof(Row, count)},
    {"text", CELL_TEXT, offsetof(Row, text)},
    {"number", CELL_NUMBER, offsetof(Row, number)},
    {"optional", CELL_OPTIONAL, offsetof(Row, optional)},
    {"verdict", CELL_VERDICT, offsetof(Row, failed)},
};

static const CsvLayout LAYOUT = {COLUMNS, COUNT_OF(COLUMNS), .row_size = sizeof(Row)};
static const CsvStyle STANDARD = {',', '.', false};

/* For the caller to free. */
static char *csv_of(const Row *rows, int count, CsvStyle style, int threads)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    CsvFile *file = csv_file_create((CsvTarget){stream, style, threads}, LAYOUT);
    for (int i = 0; i < count; i++) {
        *(Row *)csv_file_add_row(file) = rows[i];
    }
    csv_file_finish(file);
    fclose(stream);
    return text;
}

TEST(a_style_changes_separators_and_decimal_marks_but_no_text)
{
    const Row rows[] = {
        {1, "ball 1.5", -0.25, NAN, 0},
        {2, "공", 1.5e-27, -0.25, 1U << CHECK_ENERGY | 1U << CHECK_CONTACT_GAP},
    };
    char *text = csv_of(rows, COUNT_OF(rows), STANDARD, 1);
    assert_string_equal(text, "count,text,number,optional,verdict\n"
                              "1,ball 1.5,-0.25,,pass\n"
                              "2,공,1.5e-27,-0.25,energy contact_gap\n");
    free(text);
    text = csv_of(rows, COUNT_OF(rows), (CsvStyle){';', ',', true}, 1);
    assert_string_equal(text, "\uFEFFcount;text;number;optional;verdict\n"
                              "1;ball 1.5;-0,25;;pass\n"
                              "2;공;1,5e-27;-0,25;energy contact_gap\n");
    free(text);
}

TEST(names_stay_text_in_a_spreadsheet)
{
    static const char *const cases[][2] = {
        {"a-b=c", "a-b=c"},      {"a,b", "\"a,b\""},
        {"a;b", "\"a;b\""},      {"6\" nail", "\"6\"\" nail\""},
        {"a\nb", "\"a\nb\""},    {"=1+1", "\"'=1+1\""},
        {"+ion", "\"'+ion\""},   {"-ion", "\"'-ion\""},
        {"@home", "\"'@home\""}, {"  =A1", "\"'  =A1\""},
        {"\t=A1", "\"'\t=A1\""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer cell = {0};
        csv_append_text(&cell, cases[i][0]);
        assert_string_equal(buffer_string(&cell), cases[i][1]);
        buffer_free(&cell);
    }
}

TEST(rows_come_out_whole_and_in_order_on_any_number_of_threads)
{
    enum {
        MOST_ROWS = 9 * 1024 + 1
    };
    Row *rows = memory_allocate(MOST_ROWS, sizeof *rows);
    Buffer expected = {0};
    buffer_append_string(&expected, "count,text,number,optional,verdict\n");
    for (int count = 0; count <= MOST_ROWS; count++) {
        /* Around the ends of batches. */
        for (int threads = 1; count % 3072 <= 1 && threads <= 5; threads++) {
            char *text = csv_of(rows, count, STANDARD, threads);
            assert_true(strcmp(text, buffer_string(&expected)) == 0);
            free(text);
        }
        if (count < MOST_ROWS) {
            rows[count] = (Row){count, "A", count / 8.0, count % 700 + 0.5, 0};
            buffer_printf(&expected, "%d,A,%.9g,%d.5,pass\n", count, count / 8.0, count % 700);
        }
    }
    buffer_free(&expected);
    free(rows);
}

TEST(a_failed_write_is_reported_while_rows_still_come)
{
    FILE *full = fopen("/dev/full", "w");
    CsvFile *file = csv_file_create((CsvTarget){full, STANDARD, 3}, LAYOUT);
    for (int i = 0; i < 20000; i++) {
        *(Row *)csv_file_add_row(file) = (Row){.text = "A"};
    }
    assert_true(csv_file_failed(file));
    csv_file_finish(file);
    fclose(full);
}

TEST(json_escapes_text_and_has_null_for_what_is_no_number)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    Json json = json_begin(stream);
    json_open(&json, NULL, '{', JSON_SPREAD);
    json_string(&json, "title", "\"충돌\" \\ a\tb\n\x1b");
    json_open(&json, "ball", '{', JSON_ON_ONE_LINE);
    json_vector(&json, "at", vec2(-0.0, 1e-27));
    json_number(&json, "worst", INFINITY);
    json_boolean(&json, "pass", false);
    json_close(&json, '}');
    json_open(&json, "none", '[', JSON_SPREAD);
    json_close(&json, ']');
    json_close(&json, '}');
    json_end(&json);
    fclose(stream);
    assert_string_equal(text,
                        "{\n"
                        "  \"title\": \"\\\"충돌\\\" \\\\ a\\u0009b\\u000a\\u001b\",\n"
                        "  \"ball\": {\"at\": [0, 1e-27], \"worst\": null, \"pass\": false},\n"
                        "  \"none\": []\n"
                        "}\n");
    free(text);
}

static void assert_shown(TableUnit unit, double value, const char *expected)
{
    char *text = string_printf("%s %s", table_amount(unit, value).text, unit.name.text);
    assert_string_equal(text, expected);
    free(text);
}

TEST(table_units_suit_nuclei_and_lorries)
{
    assert_shown(table_joules(4.32), 0.6336, "0.634 J");
    assert_shown(table_joules(4.32), -1e-17, "0.000 J");
    assert_shown(table_joules(351900), 351900, "351.9 kJ");
    assert_shown(table_joules(6e-21), 6e-21, "6.000 ×10⁻²¹ J");
    assert_shown(table_momentum(33333.3), 33333.3, "33333 kg·m/s");
    assert_shown(table_momentum(0.034), 0.034, "0.03400 kg·m/s");
    assert_shown(table_unit(MEASURE_TIME, 0.0065), 0.0065, "6.500 ms");
    assert_shown(table_reaching_down(table_joules(5e8), 1e8), 1e8, "100.0 MJ");
    assert_shown(table_reaching_down(table_joules(5e8), 2e4), 2.68e4, "0.0268 MJ");
    assert_shown(table_reaching_down(table_joules(5e8), 2), 2.345, "2.345 J");
    assert_shown(table_reaching_down(table_joules(5), 6.79e-17), 6.79e-17, "6.79e-17 J");
}

TEST(a_grid_lines_up_wide_letters_and_lets_no_name_steer_the_terminal)
{
    Buffer text = {0};
    TextGrid grid = {.alignments = "lr"};
    text_grid_add(&grid, TONE_PLAIN, "수레");
    text_grid_add(&grid, TONE_GOOD, "1");
    text_grid_add(&grid, TONE_PLAIN, "A");
    text_grid_add(&grid, TONE_PLAIN, "250");
    text_grid_print(&grid, (Console){&text, true});
    assert_string_equal(buffer_string(&text), "\n  수레    \x1b[32m1\x1b[0m\n  A     250\n");

    buffer_clear(&text);
    console_print((Console){&text, false}, TONE_BAD, "%s", "a\x1b[2J\nb");
    assert_null(strpbrk(buffer_string(&text), "\x1b\n"));
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_style_changes_separators_and_decimal_marks_but_no_text),
        cmocka_unit_test(names_stay_text_in_a_spreadsheet),
        cmocka_unit_test(rows_come_out_whole_and_in_order_on_any_number_of_threads),
        cmocka_unit_test(a_failed_write_is_reported_while_rows_still_come),
        cmocka_unit_test(json_escapes_text_and_has_null_for_what_is_no_number),
        cmocka_unit_test(table_units_suit_nuclei_and_lorries),
        cmocka_unit_test(a_grid_lines_up_wide_letters_and_lets_no_name_steer_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
