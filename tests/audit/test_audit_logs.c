/* The audit of carom's own logs: it agrees with the verifier, and no raw number can be altered. */
#include <string.h>

#include "report/data/csv_log.h"
#include "run/run.h"
#include "support/auditing.h"
#include "support/each_file.h"
#include "support/lessons.h"
#include "support/random_scene.h"
#include "support/testing.h"

enum {
    MOST_ROWS = 600,
    RANDOM_SCENES = 60
};

static const CsvStyle STANDARD = {',', '.', false};

typedef struct {
    const Scenario *scenario;
    CsvFile *file;
    char *text;
    size_t size;
    ARRAY(unsigned) verdicts; /* the verifier's, for each row */
} Log;

static void add_group(void *context, const ImpactGroup *group, const Assessment *assessment)
{
    Log *log = context;
    if (log->verdicts.count < MOST_ROWS) {
        csv_log_add(log->file, log->scenario, group, assessment);
        for (int i = 0; i < group->impact_count; i++) {
            ARRAY_PUSH(&log->verdicts, assessment->failed);
        }
    }
}

static Status stop_when_full(void *log, double share_done)
{
    (void)share_done;
    return ((Log *)log)->verdicts.count < MOST_ROWS ? STATUS_OK : STATUS_INTERRUPTED;
}

static Log log_of(const Scenario *scenario, CsvStyle style)
{
    Log log = {.scenario = scenario};
    FILE *stream = open_memstream(&log.text, &log.size);
    log.file = csv_log_create((CsvTarget){stream, style, 1});
    Verification result;
    Diagnostics diagnostics = {0};
    RunObserver observer = {.context = &log, .on_group = add_group, .on_progress = stop_when_full};
    if (run_verify(&result, &scenario->model, &scenario->claims, observer, &diagnostics) ==
        STATUS_OK) {
        verification_free(&result);
    }
    diagnostics_free(&diagnostics);
    csv_file_finish(log.file);
    fclose(stream);
    return log;
}

static Log log_of_yaml(const char *yaml)
{
    Lesson lesson = lesson_from_yaml("%s", yaml);
    Log log = log_of(&lesson.panels[0], STANDARD);
    lesson_free(&lesson);
    return log;
}

static void log_free(Log *log)
{
    free(log->text);
    ARRAY_FREE(&log->verdicts);
}

static void assert_agreement(const Scenario *scenario, CsvStyle style, const char *source)
{
    Log log = log_of(scenario, style);
    Auditing found = auditing_accept(log.text, EXACTLY);
    assert_int_equal(found.rows.count, log.verdicts.count);
    for (int i = 0; i < found.rows.count && i < log.verdicts.count; i++) {
        if (found.rows.items[i].failed != log.verdicts.items[i]) {
            fail_msg("row %d: the audit fails %#x and the verifier %#x, in %s", i + 1,
                     found.rows.items[i].failed, log.verdicts.items[i], source);
        }
    }
    auditing_free(&found);
    log_free(&log);
}

static void agrees_with_the_verifier_on_a_file(void **state)
{
    static const CsvStyle styles[] = {{',', '.', false}, {',', '.', true}, {';', ',', true}};
    Lesson lesson;
    Diagnostics diagnostics = {0};
    assert_int_equal(lesson_load(&lesson, *state, (Overrides){0}, &diagnostics), STATUS_OK);
    for (int panel = 0; panel < lesson.panel_count; panel++) {
        for (int i = 0; i < COUNT_OF(styles); i++) {
            assert_agreement(&lesson.panels[panel], styles[i], *state);
        }
    }
    lesson_free(&lesson);
    diagnostics_free(&diagnostics);
}

TEST(agrees_with_the_verifier_on_random_scenes)
{
    const char *asked = getenv("SCENES");
    uint64_t count = asked ? strtoull(asked, NULL, 10) : RANDOM_SCENES;
    for (uint64_t seed = 1; seed <= count; seed++) {
        char *yaml = random_scene_yaml(seed);
        Lesson lesson = lesson_from_yaml("%s", yaml);
        assert_agreement(&lesson.panels[0], STANDARD, yaml);
        lesson_free(&lesson);
        free(yaml);
    }
}

TEST(agrees_with_the_verifier_on_random_apparatus)
{
    const char *asked = getenv("SCENES");
    uint64_t count = asked ? strtoull(asked, NULL, 10) : RANDOM_SCENES;
    for (uint64_t seed = 1; seed <= count; seed++) {
        char *yaml = random_apparatus_yaml(seed);
        Lesson lesson = lesson_from_yaml("%s", yaml);
        assert_agreement(&lesson.panels[0], STANDARD, yaml);
        lesson_free(&lesson);
        free(yaml);
    }
}

TEST(agrees_with_the_verifier_on_awkward_scenes)
{
    static const char *const scenes[] = {
        /* Rounded coordinates leave the row a little overlapped. */
        ("duration: 9\nbox: {width: 9, height: 9}\nballs:\n"
         "- {radius: 0.5, position: [1, 1], velocity: [2, 2.1]}\n"
         "- {radius: 0.5, position: [3, 3]}\n- {radius: 0.5, position: [3.707, 3.707]}\n"),
        ("duration: 3\nwalls: [{from: [-3e6, 4e6], to: [3e6, -4e6]}]\nballs:\n"
         "- {radius: 0.01, position: [1, 1], velocity: [-1, -1]}\n"
         "- {radius: 0.01, position: [0.5, 0.51]}\n"),
        ("duration: 2\nballs:\n- {radius: 0.1, position: [1e7, 1e7], velocity: [1, 0.1]}\n"
         "- {radius: 0.1, position: [10000001, 1e7]}\n"),
        ("meet: {normal: 20}\nballs: [{name: '=1+1', speed: 3}, {name: 'a \"b\", c; 공'}]\n"),
    };
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Lesson lesson = lesson_from_yaml("%s", scenes[i]);
        assert_agreement(&lesson.panels[0], STANDARD, scenes[i]);
        lesson_free(&lesson);
    }
}

static const char *skip_past(const char *text, char mark, int count)
{
    for (int i = 0; i < count; i++) {
        text = strchr(text, mark) + 1;
    }
    return text;
}

static int count_of(const char *from, const char *to, char mark)
{
    int count = 0;
    for (; from < to; from++) {
        count += *from == mark;
    }
    return count;
}

static const char *find_cell(const Log *log, int row, const char *heading)
{
    char *wanted = string_printf(",%s", heading);
    const char *at = strstr(log->text, wanted);
    while (at && !strchr(",\n", at[strlen(wanted)])) {
        at = strstr(at + 1, wanted);
    }
    free(wanted);
    assert_non_null(at);
    return skip_past(skip_past(log->text, '\n', row), ',', count_of(log->text, at, ',') + 1);
}

static Auditing audit_with(const Log *log, const char *cell, const char *replacement)
{
    char *text = string_printf("%.*s%s%s", (int)(cell - log->text), log->text, replacement,
                               cell + strcspn(cell, ",\n"));
    Auditing found = auditing_of_bytes(text, strlen(text), EXACTLY);
    free(text);
    return found;
}

/* Every number in these rows is nudged by a hundred-thousandth, one at a time. Among shapes
 * it is a hundredth, since such a log does not say whether they were typed a little overlapped. */
static void assert_tampering_caught(const char *yaml, int first_row, int last_row,
                                    const char *const *headings)
{
    Log log = log_of_yaml(yaml);
    assert_true(log.verdicts.count >= last_row);
    Auditing clean = auditing_accept(log.text, EXACTLY);
    assert_int_equal(clean.failed, 0);
    double nudge = clean.rows.items->contact.a.outline ? 1e-2 : 1e-5;
    auditing_free(&clean);
    for (; *headings; headings++) {
        int tried = 0;
        for (int row = first_row; row <= last_row; row++) {
            const char *cell = find_cell(&log, row, *headings);
            if (strchr(",\n", *cell)) {
                continue;
            }
            char *nudged = string_printf("%.17g", strtod(cell, NULL) + nudge);
            Auditing found = audit_with(&log, cell, nudged);
            if (found.status != STATUS_OK || !found.failed) {
                fail_msg("%s in row %d was altered unnoticed", *headings, row);
            }
            tried++;
            auditing_free(&found);
            free(nudged);
        }
        assert_true(tried > 0);
    }
    log_free(&log);
}

#define HEADINGS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define MOTION_OF(side)                                                                            \
    side "_mass", side "_vx_before", side "_vy_before", side "_vx_after", side "_vy_after",        \
        side "_spin_before", side "_spin_after"
#define PLACE_OF(side) side "_x", side "_y", side "_radius"
#define CONTACT "normal_x", "normal_y", "impulse"
#define BOTH_MOTIONS MOTION_OF("a"), MOTION_OF("b")
#define BOTH_BALLS BOTH_MOTIONS, PLACE_OF("a"), PLACE_OF("b")

static const char OBLIQUE[] = "restitution: 0.7\nduration: 2\nballs:\n"
                              "- {mass: 2, radius: 0.5, position: [-2, 0.4], velocity: [2, 0.1]}\n"
                              "- {mass: 1, radius: 0.4, position: [0, 0]}\n";

static const char BOX[] =
    "restitution: 0.98\ngravity: 1\nduration: 30\nbox: {width: 4, height: 4}\n"
    "balls: [{radius: 0.4, position: [2, 2], fixed: true}]\n"
    "fill: [{count: 3, mass: {min: 1, max: 2}, radius: 0.4, speed: 4}]\n";

TEST(catches_any_altered_number_of_a_lone_hit)
{
    assert_tampering_caught(OBLIQUE, 1, 1, HEADINGS(BOTH_BALLS, CONTACT, "restitution"));
}

TEST(catches_any_altered_number_among_walls_and_pegs)
{
    assert_tampering_caught(BOX, 1, 12, HEADINGS(BOTH_BALLS, CONTACT, "restitution", "time"));
}

TEST(catches_any_altered_number_of_a_group)
{
    assert_tampering_caught("duration: 2\nballs:\n"
                            "- {radius: 0.5, position: [-2, 0], velocity: [2, 0]}\n"
                            "- {radius: 0.5, position: [0, 0.6]}\n"
                            "- {radius: 0.5, position: [0, -0.6]}\n",
                            1, 2, HEADINGS(BOTH_BALLS, CONTACT, "restitution", "time"));
}

static const char STUCK[] = "restitution: stick\nduration: 6\n"
                            "walls: [{from: [3, -9], to: [3, 9], restitution: 1}]\nballs:\n"
                            "- {radius: 0.5, position: [-1, 0.6], velocity: [4, 0]}\n"
                            "- {radius: 0.5, position: [1, 0]}\n";

TEST(catches_any_altered_number_of_sticking_and_spinning)
{
    assert_tampering_caught(STUCK, 1, 1, HEADINGS(BOTH_BALLS, CONTACT, "restitution"));
    assert_tampering_caught(STUCK, 2, 2,
                            HEADINGS(MOTION_OF("a"), PLACE_OF("a"), CONTACT, "restitution",
                                     "a_body_mass", "a_body_x", "a_body_y", "a_body_inertia"));
}

TEST(catches_altered_motion_in_an_explosion)
{
    assert_tampering_caught("duration: 2\nexplosions: [{at: 1, balls: [A, B], energy: 3}]\nballs:\n"
                            "- {mass: 2, radius: 0.5, position: [0, 0]}\n"
                            "- {radius: 0.5, position: [0.6, 0.8]}\n",
                            1, 1, HEADINGS(MOTION_OF("a"), MOTION_OF("b"), CONTACT, "a_x", "b_y"));
}

#define PULSE "duration", "mean_force"

TEST(catches_any_altered_number_of_a_lasting_contact_or_a_push)
{
    char *soft = string_printf("contact: {time: 10 ms, shape: sine}\n%s",
                               "restitution: 0.7\nduration: 2\nballs:\n"
                               "- {mass: 2, radius: 0.5, position: [-2, 0], velocity: [2, 0]}\n"
                               "- {mass: 1, radius: 0.4, position: [0, 0]}\n");
    assert_tampering_caught(
        soft, 1, 1, HEADINGS(BOTH_BALLS, CONTACT, PULSE, "restitution", "point_x", "point_y"));
    free(soft);
    assert_tampering_caught("duration: 2\npush: {at: 0.5, time: 0.1, force: 30, angle: 40}\n"
                            "balls: [{radius: 0.2, position: [0, 0], velocity: [1, 0]}]\n",
                            1, 1, HEADINGS(MOTION_OF("a"), CONTACT, PULSE));
}

TEST(catches_any_altered_number_of_blocks_rods_and_strings)
{
    assert_tampering_caught("duration: 2\nrestitution: 0.6\nballs:\n"
                            "- {radius: 0.1, position: [-1, 0.3], velocity: [2, 0.1]}\n"
                            "- {shape: rod, mass: 3, length: 1, position: [0, 0], pivot: end}\n",
                            1, 1,
                            HEADINGS(BOTH_MOTIONS, CONTACT, "restitution", "a_x", "a_y", "a_radius",
                                     "b_x", "b_y", "b_angle", "b_inertia", "point_x", "point_y",
                                     "b_pivot_x", "b_pivot_y", "b_external_x", "b_external_y"));
    assert_tampering_caught(
        "duration: 1\nrestitution: stick\nfloor: {y: 0, friction: 0.3}\nballs:\n"
        "- {shape: point, mass: 0.1, position: [-0.5, 0.15], velocity: [40, -1]}\n"
        "- {shape: block, length: 0.4, height: 0.2, position: [0, 0.1]}\n",
        1, 1,
        HEADINGS("a_mass", "a_vx_before", "a_vy_before", "a_vx_after", MOTION_OF("b"), CONTACT,
                 "b_x", "b_length", "point_x", "b_external_x", "b_external_y"));
    assert_tampering_caught("duration: 0.6\nballs: [{radius: 0.05, position: [0.6, 0], string: "
                            "{length: 1, from: [0, 0]}}]\n",
                            1, 1, HEADINGS(MOTION_OF("a"), CONTACT, "restitution"));
}

TEST(trusts_no_derived_column)
{
    const char *const *headings =
        HEADINGS("px_before", "py_before", "px_after", "py_after", "momentum_drift", "ke_before",
                 "ke_after", "ke_expected_loss", "ke_drift", "verdict");
    char *wrong = string_printf("model: componentwise\n%s", OBLIQUE);
    const char *const scenes[] = {OBLIQUE, wrong};
    for (int scene = 0; scene < COUNT_OF(scenes); scene++) {
        Log log = log_of_yaml(scenes[scene]);
        Auditing clean = auditing_accept(log.text, EXACTLY);
        assert_int_equal(clean.failed >> CHECK_IMPULSE_DIRECTION & 1, scene);
        assert_int_equal(clean.failed >> CHECK_MOMENTUM & 1, 0);
        for (int i = 0; headings[i]; i++) {
            Auditing found =
                audit_with(&log, find_cell(&log, 1, headings[i]), scene ? "pass" : "9");
            assert_int_equal(found.status, STATUS_OK);
            assert_int_equal(found.failed, clean.failed);
            assert_memory_equal(found.rows.items->findings.drift, clean.rows.items->findings.drift,
                                sizeof clean.rows.items->findings.drift);
            auditing_free(&found);
        }
        auditing_free(&clean);
        log_free(&log);
    }
    free(wrong);
}

TEST(passes_a_log_that_a_spreadsheet_cut_to_fifteen_figures)
{
    const char *const scenes[] = {BOX, STUCK};
    for (int scene = 0; scene < COUNT_OF(scenes); scene++) {
        Log log = log_of_yaml(scenes[scene]);
        Buffer saved = {0};
        for (const char *cell = log.text; *cell != '\0';) {
            int length = (int)strcspn(cell, ",\n");
            if (memchr(cell, '.', (size_t)length)) {
                buffer_printf(&saved, "%.15G%c", strtod(cell, NULL), cell[length]);
            } else {
                buffer_printf(&saved, "%.*s", length + 1, cell);
            }
            cell += length + 1;
        }
        Auditing found = auditing_accept(saved.bytes, EXACTLY);
        assert_int_equal(found.rows.count, log.verdicts.count);
        assert_int_equal(found.failed, 0);
        auditing_free(&found);
        buffer_free(&saved);
        log_free(&log);
    }
}

TEST(warns_of_a_missing_row_and_checks_the_rest)
{
    Log log = log_of_yaml(BOX);
    const char *gap = skip_past(log.text, '\n', 5);
    char *text = string_printf("%.*s%s", (int)(gap - log.text), log.text, skip_past(gap, '\n', 1));
    Auditing found = auditing_of_bytes(text, strlen(text), EXACTLY);
    assert_contains(found.messages.bytes, "a.csv:6:1: warning: rows are missing");
    assert_int_equal(found.rows.count, log.verdicts.count - 1);
    assert_int_equal(found.failed, 0);
    auditing_free(&found);
    free(text);
    log_free(&log);
}

TEST(refuses_a_log_with_a_hole_in_it)
{
    Log log = log_of_yaml(OBLIQUE);
    for (const char *const *at = HEADINGS("b_mass", "a_x", "impulse", "kind", "b"); *at; at++) {
        Auditing found = audit_with(&log, find_cell(&log, 1, *at), "");
        assert_int_equal(found.status, STATUS_BAD_INPUT);
        assert_contains(found.messages.bytes, "a.csv:2:");
        auditing_free(&found);
    }
    log_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_verifier_on_random_scenes),
        cmocka_unit_test(agrees_with_the_verifier_on_random_apparatus),
        cmocka_unit_test(agrees_with_the_verifier_on_awkward_scenes),
        cmocka_unit_test(catches_any_altered_number_of_a_lone_hit),
        cmocka_unit_test(catches_any_altered_number_among_walls_and_pegs),
        cmocka_unit_test(catches_any_altered_number_of_a_group),
        cmocka_unit_test(catches_any_altered_number_of_sticking_and_spinning),
        cmocka_unit_test(catches_altered_motion_in_an_explosion),
        cmocka_unit_test(catches_any_altered_number_of_a_lasting_contact_or_a_push),
        cmocka_unit_test(catches_any_altered_number_of_blocks_rods_and_strings),
        cmocka_unit_test(trusts_no_derived_column),
        cmocka_unit_test(passes_a_log_that_a_spreadsheet_cut_to_fifteen_figures),
        cmocka_unit_test(warns_of_a_missing_row_and_checks_the_rest),
        cmocka_unit_test(refuses_a_log_with_a_hole_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) +
           run_test_on_each_file("{configs,tests/answers/scenes}/*.yaml",
                                 agrees_with_the_verifier_on_a_file);
}
