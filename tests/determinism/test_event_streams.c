/* Every impact, and every ball's state after every step, of the lessons, the answer scenes and 150
 * frozen random scenes, held to recorded hashes. `make event-streams` records them afresh. */
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "support/lessons.h"
#include "support/simulate.h"
#include "support/testing.h"

static const char RECORDED[] = "tests/determinism/event_streams.txt";
static const char FROZEN[] = "tests/determinism/frozen_scenes.yaml";

typedef struct {
    uint64_t hash;
    bool has_rested;
} Digest;

static void add_numbers(Digest *digest, const double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        digest->hash = hash_double(digest->hash, numbers[i]);
    }
}

#define ADD(digest, ...)                                                                           \
    add_numbers((digest), (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static void add_group(void *context, const ImpactGroup *group)
{
    Digest *digest = context;
    ADD(digest, group->time, (double)group->first_index, group->plastic);
    for (int i = 0; i < group->impact_count; i++) {
        const Impact *impact = &group->impacts[i];
        ADD(digest, impact->kind, impact->a, impact->b, impact->wall, impact->peg,
            impact->restitution, impact->normal.x, impact->normal.y, impact->impulse);
    }
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *ball = &group->balls[i];
        ADD(digest, ball->ball, ball->body_before, ball->body_after, ball->position.x,
            ball->position.y, ball->velocity_before.x, ball->velocity_before.y,
            ball->velocity_after.x, ball->velocity_after.y, ball->spin_before, ball->spin_after);
    }
}

static void add_run(Digest *digest, const Scenario *scenario)
{
    Sim *sim =
        sim_create(&scenario->model, (SimListener){.on_impacts = add_group, .context = digest});
    Diagnostics diagnostics = {0};
    Status status = STATUS_OK;
    for (int64_t step = 1; step <= sim_step_count(&scenario->model) && status == STATUS_OK;
         step++) {
        status = sim_advance(sim, sim_step_end(&scenario->model, step), &diagnostics);
        digest->hash = hash_integer(digest->hash, sim_state_hash(sim));
        for (int ball = 0; ball < scenario->model.balls.count && !digest->has_rested; ball++) {
            digest->has_rested = sim_ball(sim, ball).resting;
        }
    }
    diagnostics_free(&diagnostics);
    sim_destroy(sim);
}

static char *read_text(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char *text = NULL;
    size_t size = 0;
    assert_true(getdelim(&text, &size, '\0', file) > 0);
    fclose(file);
    return text;
}

/* A hash marked "exact" is promised to users. One marked "rests" moves with the resting solver. */
static void add_line(Buffer *lines, const char *name, const char *yaml)
{
    Lesson lesson = lesson_from_yaml("%s", yaml);
    Digest digest = {HASH_START, false};
    for (int panel = 0; panel < lesson.panel_count; panel++) {
        add_run(&digest, &lesson.panels[panel]);
    }
    buffer_printf(lines, "%016" PRIx64 " %s %s\n", digest.hash,
                  digest.has_rested ? "rests" : "exact", name);
    lesson_free(&lesson);
}

static void add_files(Buffer *lines)
{
    glob_t files;
    assert_int_equal(
        glob("{configs,configs/ko,tests/answers/scenes}/*.yaml", GLOB_BRACE, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *yaml = read_text(files.gl_pathv[i]);
        add_line(lines, files.gl_pathv[i], yaml);
        free(yaml);
    }
    globfree(&files);
}

static void add_frozen_scenes(Buffer *lines)
{
    char *text = read_text(FROZEN);
    int count = 0;
    for (char *scene = strstr(text, "---\n"); scene;) {
        char *next = strstr(scene, "\n---\n");
        if (next) {
            *next++ = '\0';
        }
        char *name = string_printf("frozen scene %d", ++count);
        add_line(lines, name, scene);
        free(name);
        scene = next;
    }
    assert_int_equal(count, 150);
    free(text);
}

TEST(every_stream_has_its_recorded_hash)
{
    Buffer lines = {0};
    add_files(&lines);
    add_frozen_scenes(&lines);
    if (getenv("RECORD_EVENT_STREAMS")) {
        FILE *file = fopen(RECORDED, "wb");
        assert_true(file && fputs(lines.bytes, file) >= 0 && fclose(file) == 0);
    }
    char *recorded = read_text(RECORDED);
    int moved = 0;
    for (char *rest = lines.bytes; rest && *rest;) {
        const char *line = strsep(&rest, "\n");
        if (!strstr(recorded, line)) {
            print_error("not as recorded: %s\n", line);
            moved++;
        }
    }
    free(recorded);
    buffer_free(&lines);
    assert_int_equal(moved, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_stream_has_its_recorded_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
