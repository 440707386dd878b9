/* Layout under strain, and steadiness from frame to frame. */
#include <string.h>

#include "scene/stage/diagram.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/random_scene.h"
#include "support/testing.h"

#define PUCKS "balls: [{mass: 2, speed: 3}, {mass: 1, speed: 1, angle: 150}]\nmeet: {normal: 30}\n"
#define LONG_TEXT                                                                                  \
    "The conservation of linear momentum in two-dimensional collisions between two pucks of "      \
    "unequal mass on an air table"

/* `text` ends inside the `video` table. */
static void check_in_every_shape(const char *text)
{
    static const char *const sizes[] = {"640x360", "1024x768", "1080x1080", "2160x3840"};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Filming *filming = filming_begin(lesson_from_yaml("%s, size: %s}\n", text, sizes[i]));
        filming_check_throughout(filming, 6);
        filming_end(filming);
    }
}

TEST(everything_at_once_stays_apart)
{
    check_in_every_shape(
        "title: " LONG_TEXT "\n"
        "balls: [{name: A very long name for a puck, mass: 2, speed: 3}, {name: 파란 공, speed: 1, "
        "angle: 150}]\n"
        "meet: {normal: 30}\n"
        "video: {pause: 1, slow_motion: {factor: 2}, graphs: [position, velocity, momentum, "
        "energy],"
        " captions: [{from: 0, text: " LONG_TEXT " " LONG_TEXT "}],"
        " show: [labels, velocity, momentum, impulse, trails, grid, center_of_mass, table,"
        " momentum_diagram, energy, counter, histogram]");
}

TEST(nuclei_and_lorries_stay_apart)
{
    check_in_every_shape("balls: [{mass: 1.67e-27, speed: 7e6}, {mass: 6.64e-27}]\nmeet: {normal: "
                         "40}\nvideo: {pause: 1, graphs: [momentum], language: ko");
    check_in_every_shape("balls: [{mass: 40000, speed: 25}, {mass: 900, speed: 30, angle: "
                         "180}]\nrestitution: 0.1\nmeet: {}\nvideo: {pause: 1, graphs: [energy]");
}

TEST(panels_stay_apart)
{
    check_in_every_shape(PUCKS "compare: {restitution: [1, 0.6, 0.3, stick]}\nvideo: {pause: 1");
}

TEST(a_crowd_stays_apart)
{
    check_in_every_shape("duration: 0.02\nbox: {width: 100, height: 60}\nfill: [{count: 2000, "
                         "radius: 0.2, speed: 20}]\nvideo: {pause: 1");
}

TEST(random_scenes_stay_apart)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        char *scene = random_scene_yaml(seed);
        Filming *filming =
            filming_begin(lesson_from_yaml("%s\nvideo: {size: 640x360, pause: 1}", scene));
        filming_check_throughout(filming, 4);
        filming_end(filming);
        free(scene);
    }
}

TEST(random_apparatus_stays_apart)
{
    for (uint64_t seed = 1; seed <= 16; seed++) {
        char *scene = random_apparatus_yaml(seed);

        Filming *filming =
            filming_begin(lesson_from_yaml("%s\nvideo: {size: 640x360, pause: 1}", scene));
        filming_check_throughout(filming, 4);
        filming_end(filming);
        free(scene);
    }
}

TEST(a_name_is_cut_short_only_with_a_warning)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("balls: [{name: A small parked car, speed: 1}, {}]\nmeet: {}"));
    assert_contains(filming->warnings.bytes, "shows as \"A small parke…\"");
    filming_end(filming);

    filming =
        filming_begin(lesson_from_yaml("balls: [{name: Parked car, speed: 1}, {}]\nmeet: {}"));
    assert_int_equal(filming->warnings.length, 0);
    filming_end(filming);
}

TEST(a_card_that_cannot_fit_is_named)
{
    Filming *filming =
        filming_begin(lesson_from_yaml(PUCKS "compare: {restitution: [1, 0.5, 0]}\nvideo: {graphs: "
                                             "[position, velocity, momentum, energy]}"));
    assert_contains(filming->warnings.bytes, "no room for the energy graph");
    filming_end(filming);
}

TEST(a_long_caption_wraps_and_a_longer_one_is_cut_with_a_warning)
{
    Filming *filming = filming_begin(
        lesson_from_yaml(PUCKS "video: {captions: [{from: 0, text: " LONG_TEXT "}]}"));
    assert_string_equal(filming->warnings.bytes, "");
    assert_int_equal(filming->film.subtitles.items[0].paragraph.line_count, 2);
    filming_end(filming);

    filming =
        filming_begin(lesson_from_yaml(PUCKS "video: {captions: [{from: 0, text: %s %s %s %s %s}]}",
                                       LONG_TEXT, LONG_TEXT, LONG_TEXT, LONG_TEXT, LONG_TEXT));
    assert_contains(filming->warnings.bytes, "cut short");
    assert_contains(filming->film.subtitles.items[0].paragraph.lines[2], "…");
    filming_end(filming);
}

TEST(labels_glide_and_stay_readable)
{
    static const char *const paths[] = {"configs/oblique.yaml", "configs/stick-and-spin.yaml",
                                        "configs/rear-end.yaml", "configs/one-hits-two.yaml"};
    const char *const settings[] = {"video.speed=1", "video.pause=2", "video.size=640x360", NULL};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Filming *filming = filming_begin(filming_load(paths[i], settings));
        Mark last[LABEL_COUNT] = {0};
        int seen = 0;
        int hidden = 0;
        for (int frame = 0; frame < filming->film.frame_count; frame++) {
            filming_draw(filming, frame / 60.0);
            filming_check_layout(filming);
            Mark now[LABEL_COUNT] = {0};
            for (const Mark *mark = filming->marks.items;
                 mark < filming->marks.items + filming->marks.count; mark++) {
                if (mark->kind != MARK_LABEL) {
                    continue;
                }
                now[mark->label] = *mark;
                seen++;
                hidden += mark->opacity < 0.5;
                double step = vec2_distance(mark->box.min, last[mark->label].box.min);
                if (last[mark->label].kind == MARK_LABEL && step > 20) {
                    fail_msg("%s, frame %d: \"%s\" jumps by %.0f", paths[i], frame, mark->text.text,
                             step);
                }
            }
            memcpy(last, now, sizeof last);
        }
        assert_true(seen > 2 * filming->film.frame_count);
        if (hidden > seen / 50) {
            fail_msg("%s: labels are hidden %d times in %d", paths[i], hidden, seen);
        }
        filming_end(filming);
    }
}

TEST(running_digits_keep_their_place_and_size)
{
    Filming *filming = filming_begin(lesson_from_yaml(
        "gravity: 9.8\nduration: 3\nfloor: 0\nrestitution: 0.8\nballs: [{radius: 0.2, position: "
        "[0, 6], velocity: [1, 0]}]\nvideo: {show: [table, energy, counter]}"));
    filming_draw(filming, 0);
    Marks first = filming->marks;
    filming->marks = (Marks){0};
    for (int frame = 1; frame < 180; frame += 7) {
        filming_draw(filming, frame / 60.0);
        assert_int_equal(filming->marks.count, first.count);
        for (int i = 0; i < first.count; i++) {
            Mark was = first.items[i];
            Mark is = filming->marks.items[i];
            double shift =
                lesser(fabs(is.box.min.x - was.box.min.x), fabs(is.box.max.x - was.box.max.x));
            assert_near(shift + fabs(is.box.min.y - was.box.min.y), 0, 1e-6);
            assert_near(is.text_size, was.text_size, 0);
        }
    }
    ARRAY_FREE(&first);
    filming_end(filming);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_at_once_stays_apart),
        cmocka_unit_test(nuclei_and_lorries_stay_apart),
        cmocka_unit_test(panels_stay_apart),
        cmocka_unit_test(a_crowd_stays_apart),
        cmocka_unit_test(random_scenes_stay_apart),
        cmocka_unit_test(random_apparatus_stays_apart),
        cmocka_unit_test(a_name_is_cut_short_only_with_a_warning),
        cmocka_unit_test(a_card_that_cannot_fit_is_named),
        cmocka_unit_test(a_long_caption_wraps_and_a_longer_one_is_cut_with_a_warning),
        cmocka_unit_test(labels_glide_and_stay_readable),
        cmocka_unit_test(running_digits_keep_their_place_and_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
