/* `carom golden`. A golden that an older carom would have left is made by altering a fresh one. */
#include <unistd.h>

#include "golden/manifest.h"
#include "golden/store.h"
#include "media/png.h"
#include "raster/text/font_catalog.h"
#include "support/footage.h"
#include "support/testing.h"

#define MANIFEST "goldens/a/manifest.txt"
#define FIRST_FRAME "goldens/a/frame-000000.png"
#define DIFFERENCE "out/a/golden-diff-000000.png"

/* Goldens need no ffmpeg. */
#define run_golden(scratch, ...)                                                                   \
    run_launch((scratch), (Launch){.arguments = WORDS("golden", __VA_ARGS__),                      \
                                   .environment = WORDS("CAROM_FFMPEG=absent")})

#define recorded_scratch() recorded_scratch_named(__func__)

static Scratch *recorded_scratch_named(const char *name)
{
    Scratch *scratch = footage_scratch_named(name);
    Run run = run_golden(scratch, "update", "a.yaml");
    assert_exit(run, 0);
    assert_contains(run.out, "1 recorded, 0 unchanged, 0 failed\n");
    return scratch;
}

/* Writes over what follows the first `marker` of the manifest. */
static void alter_manifest(Scratch *scratch, const char *marker, const char *text)
{
    const char *old = scratch_read(scratch, MANIFEST, NULL);
    assert_contains(old, marker);
    const char *start = strstr(old, marker) + strlen(marker);
    char *altered = string_printf("%.*s%s%s", (int)(start - old), old, text, start + strlen(text));
    scratch_write(scratch, MANIFEST, scratch_keep(scratch, altered));
}

static Golden load_manifest(Scratch *scratch)
{
    Golden golden;
    assert_int_equal(golden_load_manifest(&golden, scratch_path(scratch, "goldens/a"), NULL),
                     STORED_WHOLE);
    return golden;
}

static void save_manifest(Scratch *scratch, Golden *golden)
{
    Buffer text = {0};
    manifest_write(&text, golden);
    scratch_write(scratch, MANIFEST, scratch_keep(scratch, text.bytes));
    golden_free(golden);
}

static void save_picture(Scratch *scratch, const char *name, Image image)
{
    Buffer file = {0};
    png_encode(image, &file);
    scratch_write_bytes(scratch, name, file.bytes, file.length);
    buffer_free(&file);
}

TEST(a_golden_passes_until_it_is_missing)
{
    Scratch *scratch = recorded_scratch();
    assert_contains(scratch_list(scratch, "goldens/a"), "frame-000014.png manifest.txt");
    assert_exit(run_carom(scratch, "still", "a.yaml", "-o", "first.png"), 0);
    assert_true(isinf(footage_psnr(footage_picture(scratch, "first.png"),
                                   footage_picture(scratch, FIRST_FRAME))));

    /* Other bytes, the same pixels. */
    assert_exit(run_program(scratch, "ffmpeg", "-i", "first.png", "-y", FIRST_FRAME), 0);
    assert_false(footage_same_bytes(scratch, "first.png", FIRST_FRAME));
    Run run = run_golden(scratch, "check", "a.yaml");
    assert_exit(run, 0);
    assert_string_equal(run.out, "ok    a.yaml\n1 passed, 0 failed\n");
    assert_contains(run_golden(scratch, "update", "a.yaml").out, "0 recorded, 1 unchanged");
    assert_false(footage_same_bytes(scratch, "first.png", FIRST_FRAME));

    run = run_golden(scratch, "check", "a.yaml", "--dir", "elsewhere");
    assert_exit(run, 1);
    assert_contains(run.out, "FAIL  a.yaml: there is no golden in elsewhere/a");
    assert_string_equal(scratch_list(scratch, "."), "a.yaml first.png goldens");
    scratch_destroy(scratch);
}

TEST(one_level_of_one_pixel_is_blamed_on_the_drawing_and_shown)
{
    Scratch *scratch = recorded_scratch();
    Image frame = footage_picture(scratch, FIRST_FRAME);
    image_at(frame, 5, 7)[2] ^= 1;
    save_picture(scratch, FIRST_FRAME, frame);
    Run run = run_golden(scratch, "check", "a.yaml");
    assert_exit(run, 2);
    assert_contains(run.err, "is not the picture that was recorded");

    Golden golden = load_manifest(scratch);
    golden.frames.items[0].hash = golden_image_hash(frame);
    save_manifest(scratch, &golden);
    run = run_golden(scratch, "check", "a.yaml");
    assert_exit(run, 1);
    assert_contains(run.out, "FAIL  a.yaml: the drawing changed\n"
                             "      frame 0 differs in 1 pixel: " DIFFERENCE "\n");
    Image sheet = footage_picture(scratch, DIFFERENCE);
    int stride = (sheet.width - frame.width) / 2;
    assert_memory_equal(image_at(sheet, 5, 7), image_at(frame, 5, 7), 3);
    assert_memory_equal(image_at(sheet, stride + 5, 7), "\xFF\x00\xFF", 3);
    assert_int_equal(image_at(sheet, 2 * stride + 5, 7)[2], image_at(frame, 5, 7)[2] ^ 1);

    assert_contains(run_golden(scratch, "update", "a.yaml").out, "as the drawing changed");
    assert_false(scratch_has(scratch, DIFFERENCE));
    assert_exit(run_golden(scratch, "check", "a.yaml"), 0);
    scratch_destroy(scratch);
}

TEST(another_state_is_blamed_on_the_physics_unless_the_file_was_edited)
{
    Scratch *scratch = recorded_scratch();
    Run run = run_golden(scratch, "check", "a.yaml", "--set", "restitution=0.5");
    assert_exit(run, 1);
    assert_contains(run.out, "the scenario file changed, and with it the physics");
    run = run_golden(scratch, "check", "a.yaml", "--set", "video.theme=light");
    assert_exit(run, 1);
    assert_contains(run.out, "the scenario file changed, and with it the drawing");
    run = run_golden(scratch, "check", "a.yaml", "--set", "seed=2");
    assert_exit(run, 0);
    assert_contains(run.out, "to no effect");

    Golden golden = load_manifest(scratch);
    golden.states.items[0] = 0x0123456789abcdef;
    save_manifest(scratch, &golden);
    run = run_golden(scratch, "check", "a.yaml");
    assert_exit(run, 1);
    assert_contains(run.out, ": the physics changed\n      the state hash was 0123456789abcdef");
    scratch_destroy(scratch);
}

static void install_face(Scratch *scratch, int weight)
{
    FontCatalog *catalog = font_catalog_create();
    const char *path = scratch_path(scratch, "face.otf");
    unlink(path);
    assert_int_equal(symlink(font_catalog_find_family(catalog, "Inter", weight).path, path), 0);
    font_catalog_destroy(catalog);
}

TEST(another_font_file_is_blamed_on_the_font)
{
    Scratch *scratch = footage_scratch();
    install_face(scratch, 400);
    assert_exit(run_golden(scratch, "update", "a.yaml", "--set", "video.font=face.otf"), 0);
    install_face(scratch, 700);
    Run run = run_golden(scratch, "check", "a.yaml", "--set", "video.font=face.otf");
    assert_exit(run, 1);
    assert_contains(run.out, ": a font changed\n      the font Inter");
    assert_true(scratch_has(scratch, DIFFERENCE));
    scratch_destroy(scratch);
}

#define CAPTION(text) "--set", ("video.captions=[{from: 0.1, to: 0.15, text: " text "}]")

TEST(a_change_between_the_key_frames_is_named_and_shown)
{
    Scratch *scratch = footage_scratch();
    assert_exit(run_golden(scratch, "update", "a.yaml", CAPTION("p is kept")), 0);
    Run run = run_golden(scratch, "check", "a.yaml", CAPTION("p is lost"));
    assert_exit(run, 1);
    assert_contains(run.out, "the captions differ");
    assert_null(strstr(run.out, "pixels"));
    int first = (int)footage_number(run.out, "the first to differ is frame ");
    assert_in_range(first, 3, 4);
    const char *number = scratch_keep(scratch, string_printf("%d", first));
    const char *shown = scratch_keep(scratch, string_printf("out/a/golden-first-%06d.png", first));
    assert_exit(run_carom(scratch, "still", "a.yaml", "--frame", number, CAPTION("p is lost")), 0);
    assert_true(isinf(
        footage_psnr(footage_picture(scratch, shown), footage_picture(scratch, "out/a/a.png"))));

    assert_exit(run_golden(scratch, "check", "a.yaml", CAPTION("p is kept")), 0);
    assert_false(scratch_has(scratch, shown));
    scratch_destroy(scratch);
}

TEST(the_sound_and_the_size_are_part_of_a_golden)
{
    Scratch *scratch = recorded_scratch();
    Run run = run_golden(scratch, "check", "a.yaml", "--set", "video.sound=true");
    assert_exit(run, 1);
    assert_contains(run.out, "and with it the sound\n      the sound differs\n      if you");
    run = run_golden(scratch, "check", "a.yaml", "--size", "640x360");
    assert_exit(run, 1);
    assert_contains(run.out, "the first to differ is frame 0");
    scratch_destroy(scratch);
}

TEST(a_lost_line_another_version_and_a_lost_scenario_are_told)
{
    Scratch *scratch = recorded_scratch();
    alter_manifest(scratch, "\nversion ", "0.0");
    scratch_write(scratch, "other/b.yaml", FOOTAGE_SCENARIO);
    assert_exit(run_golden(scratch, "update", "other/b.yaml"), 0);
    Run run = run_golden(scratch, "check", "a.yaml");
    assert_exit(run, 0);
    assert_contains(run.out, "recorded by another version, carom 0.0");
    assert_null(strstr(run.out, "gone"));

    assert_int_equal(unlink(scratch_path(scratch, "other/b.yaml")), 0);
    run = run_golden(scratch, "check", "a.yaml");
    assert_exit(run, 0);
    assert_contains(run.out, "goldens/b: its scenario other/b.yaml is gone");

    assert_exit(run_program(scratch, "sed", "-i", "/^frame .* 0$/d", MANIFEST), 0);
    run = run_golden(scratch, "check", "a.yaml");
    assert_exit(run, 2);
    assert_contains(run.err, "is damaged");
    scratch_destroy(scratch);
}

/* A clip of this size was not shrunk in either format, so the key frames are the same. */
TEST(the_first_format_checks_its_few_frames_until_it_is_updated)
{
    Scratch *scratch = recorded_scratch();
    Golden golden = load_manifest(scratch);
    golden.format = GOLDEN_KEY_FRAMES_ONLY;
    save_manifest(scratch, &golden);
    Run run = run_golden(scratch, "check", "a.yaml", "--set", "video.sound=true");
    assert_exit(run, 0);
    assert_contains(run.out, "update widens it");
    assert_exit(run_golden(scratch, "check", "a.yaml", "--set", "video.theme=light"), 1);
    assert_contains(run_golden(scratch, "update", "a.yaml").out, "older format");
    assert_exit(run_golden(scratch, "check", "a.yaml", "--set", "video.sound=true"), 1);
    scratch_destroy(scratch);
}

TEST(a_course_is_checked_to_the_end_and_summed_up_in_one_line)
{
    Scratch *scratch = recorded_scratch();
    scratch_write(scratch, "-둘: 100%d.yaml", FOOTAGE_SCENARIO);
    scratch_write(scratch, "new.yaml", FOOTAGE_SCENARIO);
    scratch_write(scratch, "wrong.yaml", "balls: 3\n");
    scratch_write(scratch, "other/a.yaml", FOOTAGE_SCENARIO);
    assert_exit(run_golden(scratch, "update", "--", "-둘: 100%d.yaml"), 0);
    Run run = run_golden(scratch, "check", "--quiet", "--", "wrong.yaml", "a.yaml", "other/a.yaml",
                         "new.yaml", "-둘: 100%d.yaml");
    assert_exit(run, 2);
    assert_contains(run.err, "wrong.yaml:1:");
    assert_contains(run.err, "other/a.yaml has the same name as a.yaml");
    assert_contains(run.out, "FAIL  wrong.yaml\nFAIL  other/a.yaml\nFAIL  new.yaml: there is no");
    assert_string_equal(strstr(run.out, "--dir\n"), "--dir\n2 passed, 3 failed\n");
    scratch_destroy(scratch);
}

TEST(an_update_replaces_a_golden_whole_or_not_at_all)
{
    Scratch *scratch = recorded_scratch();
    scratch_write(scratch, "goldens/a/notes.txt", "mine");
    const char *listing = scratch_list(scratch, "goldens/a");
    Launch shorten = {.arguments = WORDS("golden", "update", "a.yaml", "--fps", "2"),
                      .file_size_limit = 1000};
    assert_exit(run_launch(scratch, shorten), 3);
    assert_string_equal(scratch_list(scratch, "goldens/a"), listing);
    assert_exit(run_golden(scratch, "check", "a.yaml"), 0);

    shorten.file_size_limit = 0;
    assert_exit(run_launch(scratch, shorten), 0);
    assert_string_equal(scratch_list(scratch, "goldens/a"),
                        "frame-000000.png manifest.txt notes.txt");

    alter_manifest(scratch, "\nstate ", "?");
    Run run = run_golden(scratch, "check", "a.yaml");
    assert_exit(run, 2);
    assert_contains(run.err, MANIFEST " is damaged at line 5");
    assert_contains(run_golden(scratch, "update", "a.yaml").out, "as its golden was damaged");

    alter_manifest(scratch, "carom-golden ", "3");
    run = run_golden(scratch, "update", "a.yaml");
    assert_exit(run, 2);
    assert_contains(run.err, "use a newer carom");
    assert_contains(scratch_read(scratch, MANIFEST, NULL), "carom-golden 3\n");
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_golden_passes_until_it_is_missing),
        cmocka_unit_test(one_level_of_one_pixel_is_blamed_on_the_drawing_and_shown),
        cmocka_unit_test(another_state_is_blamed_on_the_physics_unless_the_file_was_edited),
        cmocka_unit_test(another_font_file_is_blamed_on_the_font),
        cmocka_unit_test(a_change_between_the_key_frames_is_named_and_shown),
        cmocka_unit_test(the_sound_and_the_size_are_part_of_a_golden),
        cmocka_unit_test(a_lost_line_another_version_and_a_lost_scenario_are_told),
        cmocka_unit_test(the_first_format_checks_its_few_frames_until_it_is_updated),
        cmocka_unit_test(a_course_is_checked_to_the_end_and_summed_up_in_one_line),
        cmocka_unit_test(an_update_replaces_a_golden_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
