/* The source depends one way. docs/architecture.md draws the same order. */
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "support/testing.h"

static const char *const LAYERS[] = {"base",   "platform", "model",  "sim",      "verify",
                                     "run",    "problem",  "words",  "scenario", "raster",
                                     "scene",  "audit",    "report", "media",    "sheet",
                                     "golden", "studio",   "cli",    "packaging"};

/* Each checks the other's work, and so must share none of it. */
static const char *const KEPT_APART[][2] = {{"verify", "sim"}, {"audit", "sim"}};

/* A module is a .c file with its header, named by their path within src, less the ending. */
typedef struct {
    char from[128], to[128];
} Include;

typedef ARRAY(Include) Includes;

static Includes read_includes(void)
{
    Includes includes = {0};
    glob_t files;
    assert_int_equal(glob("src/{*,*/*}/*.[ch]", GLOB_BRACE, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        FILE *file = fopen(files.gl_pathv[i], "r");
        assert_non_null(file);
        Include include;
        assert_int_equal(sscanf(files.gl_pathv[i], "src/%127[^.]", include.from), 1);
        for (char line[256]; fgets(line, sizeof line, file);) {
            if (sscanf(line, "#include \"%127[^.]", include.to) == 1 &&
                strcmp(include.from, include.to) != 0) {
                ARRAY_PUSH(&includes, include);
            }
        }
        fclose(file);
    }
    globfree(&files);
    assert_true(includes.count > 500);
    return includes;
}

static bool is_in(const char *module, const char *layer)
{
    size_t length = strlen(layer);
    return strncmp(module, layer, length) == 0 && module[length] == '/';
}

static int layer_of(const char *module)
{
    int layer = 0;
    while (layer < COUNT_OF(LAYERS) && !is_in(module, LAYERS[layer])) {
        layer++;
    }
    if (layer == COUNT_OF(LAYERS)) {
        fail_msg("%s is in no layer", module);
    }
    return layer;
}

TEST(a_folder_includes_only_those_before_it)
{
    Includes includes = read_includes();
    int wrong = 0;
    for (int i = 0; i < includes.count; i++) {
        const Include *include = &includes.items[i];
        bool is_wrong = layer_of(include->to) > layer_of(include->from);
        for (int j = 0; j < COUNT_OF(KEPT_APART); j++) {
            is_wrong |=
                is_in(include->from, KEPT_APART[j][0]) && is_in(include->to, KEPT_APART[j][1]);
        }
        if (is_wrong) {
            print_error("%s includes %s\n", include->from, include->to);
            wrong++;
        }
    }
    ARRAY_FREE(&includes);
    assert_int_equal(wrong, 0);
}

/* `followed` marks the includes already tried. */
static bool leads_to(const Includes *includes, const char *from, const char *goal, bool *followed)
{
    for (int i = 0; i < includes->count; i++) {
        const Include *include = &includes->items[i];
        if (!followed[i] && strcmp(include->from, from) == 0 &&
            layer_of(include->to) == layer_of(goal)) {
            followed[i] = true;
            if (strcmp(include->to, goal) == 0 || leads_to(includes, include->to, goal, followed)) {
                return true;
            }
        }
    }
    return false;
}

TEST(no_modules_form_a_cycle)
{
    Includes includes = read_includes();
    int wrong = 0;
    for (int i = 0; i < includes.count; i++) {
        const Include *include = &includes.items[i];
        if (layer_of(include->from) != layer_of(include->to)) {
            continue;
        }
        bool *followed = memory_allocate((size_t)includes.count, sizeof *followed);
        if (leads_to(&includes, include->to, include->from, followed)) {
            print_error("%s includes %s, which leads back to it\n", include->from, include->to);
            wrong++;
        }
        free(followed);
    }
    ARRAY_FREE(&includes);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_includes_only_those_before_it),
        cmocka_unit_test(no_modules_form_a_cycle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
