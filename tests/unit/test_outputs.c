#include "platform/outputs.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/scratch.h"
#include "support/testing.h"

/* Each test works inside its own folder. */
typedef struct {
    Scratch *scratch;
    Outputs *outputs;
    Diagnostics diagnostics;
    int project_folder;
} Desk;

#define open_desk() open_desk_named(__func__)

static Desk open_desk_named(const char *name)
{
    Desk desk = {.scratch = scratch_create_named(name), .outputs = outputs_create()};
    desk.project_folder = open(".", O_RDONLY);
    assert_int_equal(chdir(scratch_path(desk.scratch, ".")), 0);
    return desk;
}

/* Ends the run, and checks what the folder is left with. */
static void close_desk(Desk *desk, const char *listing)
{
    outputs_destroy(desk->outputs);
    assert_int_equal(fchdir(desk->project_folder), 0);
    close(desk->project_folder);
    assert_string_equal(scratch_list(desk->scratch, "."), listing);
    diagnostics_free(&desk->diagnostics);
    scratch_destroy(desk->scratch);
}

static Status put(Desk *desk, const char *path, const char *text)
{
    return outputs_write(desk->outputs, path, text, strlen(text), &desk->diagnostics);
}

static Status commit(Desk *desk)
{
    return outputs_commit(desk->outputs, &desk->diagnostics);
}

static const char *last_message(const Desk *desk)
{
    assert_true(desk->diagnostics.list.count > 0);
    return desk->diagnostics.list.items[desk->diagnostics.list.count - 1].message;
}

#define assert_holds(desk, name, text)                                                             \
    assert_string_equal(scratch_read((desk).scratch, (name), NULL), (text))

static struct stat facts_of(const char *path)
{
    struct stat facts;
    assert_int_equal(lstat(path, &facts), 0);
    return facts;
}

TEST(nothing_changes_until_the_commit)
{
    Desk desk = open_desk();
    scratch_write(desk.scratch, "a", "old");
    scratch_write(desk.scratch, "stale", "old");
    FILE *stream;
    const char *working_path;
    assert_int_equal(outputs_scratch(desk.outputs, "a", &working_path, &stream, &desk.diagnostics),
                     STATUS_OK);
    assert_int_equal(outputs_open(desk.outputs, "x/y//b", &stream, &desk.diagnostics), STATUS_OK);
    fputs("streamed", stream);
    assert_int_equal(put(&desk, "a", "new"), STATUS_OK);
    outputs_retire(desk.outputs, "a");
    outputs_remove(desk.outputs, "stale");
    outputs_retire(desk.outputs, "absent");
    assert_holds(desk, "a", "old");
    assert_holds(desk, "stale", "old");
    assert_false(scratch_has(desk.scratch, "x/y/b"));

    assert_int_equal(commit(&desk), STATUS_OK);
    assert_holds(desk, "a", "new");
    assert_holds(desk, "x/y/b", "streamed");
    close_desk(&desk, "a x");
}

TEST(only_a_file_as_a_commit_left_it_is_retired)
{
    Desk desk = open_desk();
    const char *names[] = {"ours", "edited", "renamed", "tagged"};
    put(&desk, "ours", "text");
    put(&desk, "edited", "text");
    put(&desk, "before", "text");
    const char *reserved;
    assert_int_equal(outputs_reserve(desk.outputs, "tagged", &reserved, &desk.diagnostics),
                     STATUS_OK);
    outputs_tag(desk.outputs, reserved, 7);
    assert_int_equal(commit(&desk), STATUS_OK);
    scratch_write(desk.scratch, "edited", "TEXT");
    assert_int_equal(rename("before", "renamed"), 0);
    assert_true(outputs_wrote("tagged", 7));

    outputs_destroy(desk.outputs);
    desk.outputs = outputs_create();
    for (int i = 0; i < COUNT_OF(names); i++) {
        outputs_retire(desk.outputs, names[i]);
    }
    assert_int_equal(commit(&desk), STATUS_OK);
    assert_int_equal(desk.diagnostics.list.count, 3);
    close_desk(&desk, "edited renamed tagged");
}

TEST(an_abandoned_run_leaves_no_file_or_folder)
{
    Desk desk = open_desk();
    assert_int_equal(put(&desk, "x/y/z/a", "new"), STATUS_OK);
    close_desk(&desk, "");
}

TEST(a_commit_that_fails_half_way_is_undone)
{
    Desk desk = open_desk();
    scratch_write(desk.scratch, "a", "old");
    scratch_write(desk.scratch, "stale", "old");
    outputs_remove(desk.outputs, "stale");
    put(&desk, "a", "new");
    put(&desk, "b", "new");
    put(&desk, "c", "new");
    assert_int_equal(mkdir("c", 0777), 0);
    assert_int_equal(commit(&desk), STATUS_SURROUNDINGS);
    assert_holds(desk, "a", "old");
    close_desk(&desk, "a c stale");
}

TEST(an_input_is_safe_under_any_name)
{
    Desk desk = open_desk();
    outputs_protect(desk.outputs, scratch_write(desk.scratch, "input", "mine"));
    assert_int_equal(symlink("input", "soft"), 0);
    assert_int_equal(link("input", "hard"), 0);
    const char *names[] = {"input", "./input", "soft", "hard", "new/../input"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(put(&desk, names[i], "new"), STATUS_BAD_INPUT);
    }
    outputs_retire(desk.outputs, "input");
    assert_int_equal(commit(&desk), STATUS_OK);
    assert_holds(desk, "input", "mine");
    close_desk(&desk, "hard input soft");
}

TEST(links_and_modes_survive)
{
    Desk desk = open_desk();
    assert_int_equal(chmod(scratch_write(desk.scratch, "far/private", "old"), 0600), 0);
    assert_int_equal(symlink("private", "far/step"), 0);
    assert_int_equal(symlink("far/step", "link"), 0);
    assert_int_equal(symlink("far/unborn", "dangling"), 0);
    mode_t mask = umask(027);
    put(&desk, "link", "new");
    put(&desk, "dangling", "born");
    umask(mask);
    assert_int_equal(commit(&desk), STATUS_OK);
    assert_holds(desk, "far/private", "new");
    assert_holds(desk, "far/unborn", "born");
    assert_true(S_ISLNK(facts_of("link").st_mode));
    assert_int_equal(facts_of("far/private").st_mode & 0777, 0600);
    assert_int_equal(facts_of("far/unborn").st_mode & 0777, 0640);
    close_desk(&desk, "dangling far link");
}

TEST(a_pipe_is_written_to_and_stays_a_pipe)
{
    Desk desk = open_desk();
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_int_equal(put(&desk, "pipe", "through"), STATUS_OK);
    assert_int_equal(commit(&desk), STATUS_OK);
    char text[16] = {0};
    assert_int_equal(read(reader, text, sizeof text - 1), strlen("through"));
    assert_string_equal(text, "through");
    assert_true(S_ISFIFO(facts_of("pipe").st_mode));
    close(reader);
    close_desk(&desk, "pipe");
}

TEST(impossible_targets_are_refused_at_once)
{
    Desk desk = open_desk();
    scratch_write(desk.scratch, "folder/file", "old");
    assert_int_equal(symlink("loop", "loop"), 0);
    const char *cases[][2] = {
        {"folder", "Is a directory"},
        {"unmade/", "Is a directory"},
        {"folder/file/a", "Not a directory"},
        {"loop", "symbolic link"},
        {"", "No such file"},
        {scratch_keep(desk.scratch, string_printf("unmade/%0256d", 0)), "choose a shorter name"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(put(&desk, cases[i][0], "new"), STATUS_SURROUNDINGS);
        assert_contains(last_message(&desk), cases[i][1]);
    }
    close_desk(&desk, "folder loop");
}

TEST(the_longest_name_works)
{
    Desk desk = open_desk();
    const char *name = scratch_keep(desk.scratch, string_printf("%0255d", 0));
    assert_int_equal(put(&desk, name, "new"), STATUS_OK);
    assert_int_equal(commit(&desk), STATUS_OK);
    close_desk(&desk, name);
}

TEST(write_protection_is_respected)
{
    enum {
        NOBODY = 65534
    };
    Desk desk = open_desk();
    assert_int_equal(chmod(".", 0777), 0);
    assert_int_equal(mkdir("locked", 0555), 0);
    assert_int_equal(chmod(scratch_write(desk.scratch, "kept", "old"), 0444), 0);
    /* Root may write anywhere. */
    bool is_root = geteuid() == 0;
    assert_true(!is_root || setresuid(NOBODY, NOBODY, 0) == 0);
    Status into_folder = put(&desk, "locked/a", "new");
    Status over_file = put(&desk, "kept", "new");
    assert_true(!is_root || setresuid(0, 0, 0) == 0);
    assert_int_equal(into_folder, STATUS_SURROUNDINGS);
    assert_int_equal(over_file, STATUS_SURROUNDINGS);
    assert_contains(last_message(&desk), "Permission denied");
    close_desk(&desk, "kept locked");
}

TEST(a_stream_that_ran_out_of_room_says_so)
{
    Desk desk = open_desk();
    scratch_write(desk.scratch, "log", "old");
    FILE *stream;
    assert_int_equal(outputs_open(desk.outputs, "log", &stream, &desk.diagnostics), STATUS_OK);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    while (fputs("a row\n", stream) >= 0) {
    }
    Status status = commit(&desk);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, STATUS_SURROUNDINGS);
    assert_contains(last_message(&desk), "cannot write log: File too large");
    assert_holds(desk, "log", "old");
    close_desk(&desk, "log");
}

enum {
    RIVAL_FILES = 40
};

typedef struct {
    Outputs *outputs;
    pthread_barrier_t *start;
    Status status;
} Rival;

static void *commit_rival(void *argument)
{
    Rival *rival = argument;
    Diagnostics diagnostics = {0};
    pthread_barrier_wait(rival->start);
    rival->status = outputs_commit(rival->outputs, &diagnostics);
    diagnostics_free(&diagnostics);
    return NULL;
}

/* They write the same names in opposite orders, so any overlap of their commits would mix them. */
TEST(two_runs_into_one_folder_do_not_mix)
{
    Desk desk = open_desk();
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, 2);
    Rival rivals[] = {{desk.outputs, &start, 0}, {outputs_create(), &start, 0}};
    const char *names[RIVAL_FILES];
    for (int i = 0; i < RIVAL_FILES; i++) {
        names[i] = scratch_keep(desk.scratch, string_printf("both/%d", i));
    }
    for (int i = 0; i < RIVAL_FILES; i++) {
        outputs_write(rivals[0].outputs, names[i], "0", 1, &desk.diagnostics);
        outputs_write(rivals[1].outputs, names[RIVAL_FILES - 1 - i], "1", 1, &desk.diagnostics);
    }
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, commit_rival, &rivals[1]), 0);
    commit_rival(&rivals[0]);
    pthread_join(other, NULL);
    assert_true(rivals[0].status == STATUS_OK && rivals[1].status == STATUS_OK);
    const char *winner = scratch_read(desk.scratch, names[0], NULL);
    for (int i = 1; i < RIVAL_FILES; i++) {
        assert_holds(desk, names[i], winner);
    }
    outputs_destroy(rivals[1].outputs);
    pthread_barrier_destroy(&start);
    assert_null(strstr(scratch_list(desk.scratch, "both"), ".carom"));
    close_desk(&desk, "both");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_changes_until_the_commit),
        cmocka_unit_test(only_a_file_as_a_commit_left_it_is_retired),
        cmocka_unit_test(an_abandoned_run_leaves_no_file_or_folder),
        cmocka_unit_test(a_commit_that_fails_half_way_is_undone),
        cmocka_unit_test(an_input_is_safe_under_any_name),
        cmocka_unit_test(links_and_modes_survive),
        cmocka_unit_test(a_pipe_is_written_to_and_stays_a_pipe),
        cmocka_unit_test(impossible_targets_are_refused_at_once),
        cmocka_unit_test(the_longest_name_works),
        cmocka_unit_test(write_protection_is_respected),
        cmocka_unit_test(a_stream_that_ran_out_of_room_says_so),
        cmocka_unit_test(two_runs_into_one_folder_do_not_mix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
