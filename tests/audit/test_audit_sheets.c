/* Files as people type them and spreadsheets save them: one result, or a message with the cause. */
#include <string.h>
#include <zip.h>

#include "audit/read/sheet.h"
#include "base/text.h"
#include "base/utf8.h"
#include "support/auditing.h"
#include "support/testing.h"

#define CARTS "m1,m2,u1,u2,v1,v2\n"
#define ROW "1.5,0.5,2,-2,0.5,2.5\n"

static void assert_is_the_row(const Auditing *found, int count, const char *text)
{
    if (found->status != STATUS_OK || found->rows.count != count) {
        fail_msg("%s\ngave %d rows and: %s", text, found->rows.count, found->messages.bytes);
    }
    for (int i = 0; i < found->rows.count; i++) {
        const AuditedRow *row = &found->rows.items[i];
        assert_vec2_near(row->findings.momentum_before, vec2(2, 0), 1e-14);
        assert_vec2_near(row->findings.momentum_after, vec2(2, 0), 1e-14);
        assert_near(row->findings.energy_before, 4, 1e-14);
        assert_near(row->restitution, 0.5, 1e-14);
    }
}

static void assert_all_read(const char *const *texts, int count, const char *rest)
{
    for (int i = 0; i < count; i++) {
        char *text = string_printf("%s%s", texts[i], rest);
        Auditing found = auditing_of_bytes(text, strlen(text), EXACTLY);
        assert_is_the_row(&found, 1, text);
        assert_string_equal(buffer_string(&found.messages), "");
        auditing_free(&found);
        free(text);
    }
}

TEST(reads_the_usual_headings)
{
    static const char *const headings[] = {
        CARTS,
        "M1,M2,U1,U2,V1,V2\n",
        " m 1 , m_2 , u-1 , u.2 , v₁ , v₂ \n",
        "mA,mB,uA,uB,vA,vB\n",
        "m1,m2,v1,v2,v1',v2′\n",
        "m1,m2,u1,u2,u1’,u2’\n",
        "m1,m2,v1i,v2i,v1f,v2f\n",
        "m1,m2,vi1,vi2,vf1,vf2\n",
        "mass1,mass2,v1_before,v2_before,v1_after,v2_after\n",
        "a_mass,b_mass,a_vx_before,b_vx_before,a_vx_after,b_vx_after\n",
        ("Mass of cart A,Mass of cart B,Initial velocity A,Initial velocity B,"
         "Cart A final velocity,Cart B final velocity\n"),
        "질량1,질량2,충돌 전 속도1,충돌 전 속도2,충돌 후 속도1,충돌 후 속도2\n",
        "m1 (kg),m2 [KG],u1 / m s⁻¹,u2 in m/s,v1_mps,v2_m_per_s\n",
        "\"m1\n(kg)\",\"m2, kg\",\"u1\",u2,v1,v2\n",
        "m1,m2,u1,u2,v1,v2,v1 predicted,m1v1,p before,E (J),max\n",
    };
    assert_all_read(headings, COUNT_OF(headings), ROW);
}

TEST(reads_files_as_they_are_saved)
{
    static const char *const files[] = {
        "\xef\xbb\xbfm1,m2,u1,u2,v1,v2\r\n1.5,0.5,2,-2,0.5,2.5\r\n",
        "m1,m2,u1,u2,v1,v2\r1.5,0.5,2,-2,0.5,2.5",
        "m1;m2;u1;u2;v1;v2\n1,5;0,5;2;-2;0,5;2,5\n",
        "sep=;\nm1;m2;u1;u2;v1;v2\n1.5;0.5;2;-2;0.5;2.5\n",
        "m1;m2;u1;u2;v1;v2\n1,500;0,500;2,000;-2,000;0,500;2,500\n",
        "m1\tm2\tu1\tu2\tv1\tv2\n1,5\t,5\t2\t-2\t5,0E-01\t2,5\n",
        "# m1 m2 u1 u2 v1 v2\n 1.5e+00   0.5\t2 -2 0.5 2.5 \n",
        CARTS "\"1,5\",\"0,5\",\"2\",-2,\"0,5\",\"2,5\",,\n",
        "Lab 4: 12\" track,,\n\"m1 = 1.5 kg, m2 = 0.5 kg\",,\n,,\n\n" CARTS ",,,,,\n\n" ROW " \n",
        ",Trial,m1,m2,u1,u2,v1,v2,Notes\n,1,1.5,0.5,2,-2,0.5,2.5,\"a "
        "\"\"b\"\",\nc\"\n,,,,,,,,end\n",
        "v2,v1,u2,u1,m2,m1\n2.5,0.5,-2,2,0.5,1.5\n",
        CARTS CARTS ROW CARTS,
        "m1 (g),m2,u1,u2,v1,v2\ng,g,-,–,,-\n1500,500,2,-2,0.5,2.5\n",
        CARTS "1500 g,1/2,+2,−2 m/s,50 cm/s,'2.5\n",
        "m1 (g),m2 (g),u1 (km/h),u2 (cm/s),v1 (m/s),v2 (m/s)\n\"1,500\",500,7.2,-200,0.5,2.5\n",
        "m1 (g);m2 (g);u1;u2;v1;v2\n1.500;500;2;-2;0,5;2,5\n",
        CARTS "g,(g),cm/s,cm/s,[cm/s],cm/s\n1500,500,200,-200,50,250\n",
    };
    assert_all_read(files, COUNT_OF(files), "");
}

TEST(reads_tables_as_pupils_keep_them)
{
    static const char *const files[] = {
        "m1 = 1.5 kg, m2 = 500 g\nu1,u2,v1,v2\n2,-2,0.5,2.5\n",
        "Mass of cart A (g),1500\nMass of cart B,0.5,kg\n\nuA,uB,vA,vB\n2,-2,0.5,2.5\n",
        "m1;m2\n1,5;0,5\nu1;u2;v1;v2\n2;-2;0,5;2,5\n",
        "Mass (kg),,Velocity before (cm/s),,Velocity after (cm/s),\n"
        "Cart 1,Cart 2,Cart 1,Cart 2,Cart 1,Cart 2\n1.5,0.5,200,-200,50,250\n",
        "Trial,m1,m2,Before,,After,\n,,,v1,v2,v1,v2\n1," ROW,
        ",,Before,,After,\nm1,m2,Red,Blue,Red,Blue\n,,velocity,velocity,velocity,velocity\n" ROW,
        "Red mass,Blue mass,Red initial velocity,Blue initial velocity,Red final velocity,"
        "Blue final velocity\n" ROW,
        "Blue mass: 500 g\nRed mass: 1500 g\nu red,u blue,v red,v blue\n2,-2,0.5,2.5\n",
        "Run 1: m1,Run 1: m2,u1 (m/s) Run #1,u2 (m/s) Run #1,Trial 1 v1,Trial 1 v2\n" ROW,
        "trial,cart,mass (g),u,v\n1,red,1500,2,0.5\n1,blue,500,-2,2.5\n",
        "trial,mass,velocity before,velocity after\n1,1.5,2,0.5\n,0.5,-2,2.5\n",
        "m1,m2,v1_pre_u,v1_pre_v,v2_pre_u,v2_pre_v,v1_post_u,v1_post_v,v2_post_u,v2_post_v\n"
        "1.5,0.5,2,0,-2,0,0.5,0,2.5,0\n",
        CARTS "1500 ± 1 g,0.5±1%,(200 ± 3) cm/s,-2 +/- 0.1,0.5 m/s ± 0.01,2.5\n",
        "# Results\n**m1 = 1.5 kg** and **m2 = 0.5 kg**\n\n| **u1** | $u_2$ | v1 | v2 "
        "|\n|:--|--:|---|---|\n"
        "| 2 | -2 | 0.5 | 2.5 |\n\nThe track was level, we think.\n",
    };
    assert_all_read(files, COUNT_OF(files), "");
}

TEST(takes_masses_units_and_names_from_options)
{
    static const struct {
        AuditOptions options;
        const char *text;
    } files[] = {
        {{"1.5 kg,500g", .unit = "cm"}, "u1,u2,v1,v2\n200,-200,50,250\n"},
        {{"1.5,0.5", .flip = "2"}, CARTS "9,9,2,2,0.5,-2.5\n"},
        {{.columns = "-,m1,m2,u1,u2,v1,v2"}, "a,b,c,d,e,f,g\nfirst," ROW},
        {{.mass = "1.5,0.5"}, "cart,u,v\nP,2,0.5\nQ,-2,2.5\nQ,-2,2.5\nP,2,0.5\n"},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        Auditing found =
            auditing_with(files[i].options, files[i].text, strlen(files[i].text), EXACTLY);
        assert_is_the_row(&found, i == 3 ? 2 : 1, files[i].text);
        auditing_free(&found);
    }
}

TEST(keeps_the_pupils_group)
{
    Auditing found = auditing_accept("Team," CARTS "Owls," ROW "," ROW "Foxes," ROW, EXACTLY);
    assert_string_equal(found.rows.items[1].contact.team.text, "Owls");
    assert_string_equal(found.rows.items[2].contact.team.text, "Foxes");
    auditing_free(&found);
}

/* Two sheets, of which the first holds only notes. */
static Auditing audit_workbook(const char *cells, zip_uint32_t stated_size)
{
    char *sheet = string_printf("<worksheet><sheetData>%s</sheetData></worksheet>", cells);
    const char *const parts[][2] = {
        {"xl/worksheets/sheet2.xml", sheet},
        {"xl/workbook.xml", "<workbook><sheets><sheet name='Notes' r:id='a'/>"
                            "<sheet name='Data' r:id='b'/></sheets></workbook>"},
        {"xl/_rels/workbook.xml.rels",
         "<R><Relationship Id='b' Target='/xl/worksheets/sheet2.xml'/>"
         "<Relationship Id='a' Target='notes.xml'/></R>"},
        {"xl/sharedStrings.xml",
         "<sst><si><t>m1\n(kg)</t></si><si><r><t>m</t></r><r><t>2</t></r></si></sst>"},
        {"xl/notes.xml", "<w><row><c t='inlineStr'><is><t>Level the track</t></is></c></row></w>"},
    };
    zip_source_t *source = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *archive = zip_open_from_source(source, ZIP_TRUNCATE, NULL);
    zip_source_keep(source);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        zip_file_add(archive, parts[i][0],
                     zip_source_buffer(archive, parts[i][1], strlen(parts[i][1]), 0), 0);
    }
    assert_int_equal(zip_close(archive), 0);
    char packed[1 << 16];
    zip_source_open(source);
    size_t count = (size_t)zip_source_read(source, packed, sizeof packed);
    zip_source_close(source);
    zip_source_free(source);
    free(sheet);
    /* The first entry of the directory has its unpacked size 24 bytes in. */
    size_t entry = (size_t)(text_find_within(packed, count, "PK\1\2") - packed);
    for (size_t i = 0; i < 4 && stated_size > 0; i++) {
        packed[entry + 24 + i] = (char)(stated_size >> 8 * i);
    }
    return auditing_of_bytes(packed, count, EXACTLY);
}

#define NAME(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define HEADINGS                                                                                   \
    "<row r='3'><c r='B3' t='s'><v>0</v></c><c t='s'><v>1</v></c>" NAME("u1") NAME("u2")           \
        NAME("v1") NAME("v2") "</row>"

TEST(reads_a_workbook)
{
    Auditing found = audit_workbook(
        HEADINGS "<row r='5'><c r='B5'><v>1.5</v></c><c><f>B5/3</f><v>0.5</v></c>"
                 "<c><v>2</v></c><c><v>-2</v></c><c><v>0.5</v></c><c><v>2.5</v></c></row>",
        0);
    assert_is_the_row(&found, 1, "a workbook");
    assert_int_equal(found.rows.items->line, 5);
    assert_string_equal(buffer_string(&found.messages), "");
    auditing_free(&found);
}

TEST(refuses_a_workbook_that_is_damaged_or_too_large)
{
    Buffer wide = {0};
    for (int row = 0; row < 17000; row++) {
        buffer_append_string(&wide, "<row><c r='XFD'><v>1</v></c></row>");
    }
    const struct {
        const char *cells, *message;
        zip_uint32_t stated_size;
    } refusals[] = {
        {HEADINGS "<row><c/><c><v>1</v></c></row>", "a.csv[Data]:4:3: error: \"m2\" is empty", 0},
        {"<row><c t='s'><v>2</v></c></row>", "is damaged", 0},
        {"<row>", "is damaged", 0},
        {HEADINGS, "unpacks to over 256 MiB", 1U << 29},
        {wide.bytes, "unpacks to over 256 MiB", 0},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        Auditing found = audit_workbook(refusals[i].cells, refusals[i].stated_size);
        assert_contains(buffer_string(&found.messages), refusals[i].message);
        assert_int_equal(found.status, STATUS_BAD_INPUT);
        auditing_free(&found);
    }
    buffer_free(&wide);
}

TEST(warns_of_rows_that_it_passes_over)
{
    const char *text = "trial," CARTS "1," ROW "Average,9,9,9,9,9,9\n,The track was level\n";
    Auditing found = auditing_of_bytes(text, strlen(text), EXACTLY);
    assert_is_the_row(&found, 1, text);
    assert_contains(found.messages.bytes, "a.csv:3:1: warning: this row is taken for a remark");
    assert_contains(found.messages.bytes, "    4 | ,The track was level\n");
    auditing_free(&found);
}

TEST(names_the_cause_of_a_refusal)
{
    static const char *const refusals[][2] = {
        {"\n", "1:1: error: the file is empty"},
        {ROW, "1:1: error: no row names the masses and velocities"},
        {CARTS, "no numbers under these headings"},
        {"PK\3\4", "office document"},
        {"m1,m2,u1,v1,v2\n1,1,1,0,1\n", "second body's velocity before; add one named u2"},
        {"u1,u2,v1,v2\n1,0,0,1\n", "add one named m1, or give the masses as in --mass"},
        {"trial,m,u,v\n1,1,1,-1\n2,1,1,-1\n", "2:1: error: this row holds one body"},
        {"m1,m2,u1x,u1y,u2x,u2y,v1x,v1y,v2x\n", "add one named v2y"},
        {"m1,m2,u1,u2,v1,v2,angle1\n", "add one named v2_angle"},
        {"m1,m2,v1,v2,V1,V2\n" ROW, "1:13: error: \"V1\" means the same as the earlier column"},
        {"m1 (stone),m2,u1,u2,v1,v2\n" ROW, "1:1: error: \"m1 (stone)\" does not end in a unit"},
        {"m1,m2,u1,u2,v1 (kg),v2\n" ROW, "\"v1 (kg)\" does not end in a unit for a speed"},
        {"m1 (g),m2,u1,u2,v1,v2\n" ROW, "1:8: error: \"m2\" has no unit, while \"m1 (g)\" is in g"},
        {CARTS "1,5,0,5,2,-2,0,5,2,5\n", "2:14: error: this row has 10 cells under 6 headings"},
        {CARTS "\"1,500\",500,2,-2,1,1\n", "2:1: error: \"1,500\" is ambiguous"},
        {"m1;m2;u1;u2;v1;v2\n1.500;500;2;-2;1;1\n", "\"1.500\" is ambiguous"},
        {"m1;m2;u1;u2;v1;v2\n1,500;0.5;0,5;-2;1;1\n", "\"1,500\" is ambiguous"},
        {CARTS "1.5,0.5,2,,0.5,2.5\n", "2:11: error: \"u2\" is empty in this row"},
        {CARTS ROW "1.5,0.5,2", "3:10: error: \"v1\" is empty in this row"},
        {"m1 (g),m2 (g),u1,u2,v1,v2\nkg,kg,,,,\n" ROW, "2:1: error: \"kg\" is not a number"},
        {CARTS "0,1,1,0,0,1\n", "\"m1\" must be above 0"},
        {CARTS "1,1,nan,0,0,1\n", "2:5: error: \"nan\" is not a number"},
        {CARTS "1,1,#DIV/0!,0,0,1\n", "is not a number"},
        {CARTS "#REF!,1,1,0,0,1\n", "is not a number"},
        {CARTS "1,1,0x10,0,0,1\n", "2:5: error: \"0x10\""},
        {CARTS "1,1,=B2/C2,0,0,1\n", "this is a formula"},
        {CARTS "1,1,1e999,0,0,1\n", "too large"},
        {CARTS "1,1,2 kg,0,0,1\n", "is a mass, not a speed"},
        {CARTS ROW "\"1,1,1,0,0,1\n" ROW, "3:1: error: a quote in this row is never closed"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        Auditing found = auditing_of_bytes(refusals[i][0], strlen(refusals[i][0]), EXACTLY);
        assert_contains(buffer_string(&found.messages), refusals[i][1]);
        assert_int_equal(found.status, STATUS_BAD_INPUT);
        auditing_free(&found);
    }
}

TEST(reports_several_errors_each_with_its_line)
{
    const char *text = "메모," CARTS "\"두\n줄\",x,1,1,0,0,1\n," ROW ",1,1,1,0,0,y\n";
    Auditing found = auditing_of_bytes(text, strlen(text), EXACTLY);
    assert_contains(found.messages.bytes, "a.csv:3:4: error: \"x\"");
    assert_contains(found.messages.bytes, "    3 | 줄\",x,1,1,0,0,1\n");
    assert_contains(found.messages.bytes, "    5 | ,1,1,1,0,0,y\n");
    auditing_free(&found);
}

static Buffer as_utf16(const char *text, bool is_big_endian)
{
    Buffer wide = {0};
    while (*text != '\0') {
        uint32_t code = utf8_next(&text);
        uint8_t halves[2] = {(uint8_t)code, (uint8_t)code};
        halves[!is_big_endian] = (uint8_t)(code >> 8);
        buffer_append(&wide, halves, sizeof halves);
    }
    return wide;
}

TEST(reads_across_the_pieces_of_a_long_file)
{
    Buffer text = {0};
    buffer_append_string(&text, "\xef\xbb\xbfnote," CARTS);
    int rows = 0;
    for (; text.length < 5 * (size_t)SHEET_PIECE_BYTES / 2; rows++) {
        buffer_printf(&text, "\"가나\r\n%*s다\",1.5,0.5,2,−2,0.5,2.5\r\n", rows % 97, "");
    }
    Buffer files[] = {text, as_utf16(text.bytes, false), as_utf16(text.bytes, true)};
    for (int i = 0; i < COUNT_OF(files); i++) {
        Auditing found = auditing_of_bytes(files[i].bytes, files[i].length, EXACTLY);
        assert_is_the_row(&found, rows, "a long file");
        assert_int_equal(found.rows.items[rows - 1].line, 2 * rows);
        auditing_free(&found);
        buffer_free(&files[i]);
    }
}

TEST(refuses_a_row_with_no_end)
{
    char *text = string_printf(CARTS "%*d", 2 * SHEET_LONGEST_ROW, 1);
    Auditing found = auditing_of_bytes(text, strlen(text), EXACTLY);
    assert_contains(found.messages.bytes, "a.csv:2:1: error: this row is over 1 MiB long");
    auditing_free(&found);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_usual_headings),
        cmocka_unit_test(reads_files_as_they_are_saved),
        cmocka_unit_test(reads_tables_as_pupils_keep_them),
        cmocka_unit_test(takes_masses_units_and_names_from_options),
        cmocka_unit_test(keeps_the_pupils_group),
        cmocka_unit_test(reads_a_workbook),
        cmocka_unit_test(refuses_a_workbook_that_is_damaged_or_too_large),
        cmocka_unit_test(warns_of_rows_that_it_passes_over),
        cmocka_unit_test(names_the_cause_of_a_refusal),
        cmocka_unit_test(reports_several_errors_each_with_its_line),
        cmocka_unit_test(reads_across_the_pieces_of_a_long_file),
        cmocka_unit_test(refuses_a_row_with_no_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
