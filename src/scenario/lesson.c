#include "scenario/lesson.h"

#include <errno.h>
#include <stdio.h>

#include "base/encoding.h"
#include "base/hash.h"
#include "base/paths.h"
#include "platform/files.h"
#include "scenario/keys/comparison.h"
#include "scenario/keys/conform.h"
#include "scenario/keys/settings.h"
#include "scenario/limits.h"
#include "scenario/panel.h"
#include "scenario/units/quantity.h"
#include "scenario/yaml/document.h"

static uint64_t hash_string(uint64_t hash, const char *string)
{
    return hash_bytes(hash, string, strlen(string) + 1);
}

static uint64_t hash_tree(uint64_t hash, const Node *node)
{
    hash = hash_integer(hash_string(hash, node->text), (uint64_t)node->count);
    FOR_CHILDREN (child, node) {
        hash = hash_tree(node->kind == NODE_MAP ? hash_string(hash, child->key) : hash, child);
    }
    return hash;
}

/* A newer file may mean anything by its keys, so nothing else is said about it. */
static bool is_newer_format(Diagnostics *diagnostics, const Node *root)
{
    Node *format = settings_find_member(root, &SCENARIO_FORM, "format");
    Quantity version;
    if (!format || !quantity_parse(format->text, DIMENSION_NUMBER, &version, NULL) ||
        version.value <= SCENARIO_FORMAT) {
        return false;
    }
    node_error(diagnostics, format,
               "this file is in format %s, and this carom reads up to format %d; install a newer "
               "carom",
               format->text, SCENARIO_FORMAT);
    return true;
}

static Node *read_tree(Reader *reader, const char *text, Overrides overrides)
{
    Node *root = document_read(reader, text, NULL);
    if (!root) {
        return NULL;
    }
    if (root->kind != NODE_MAP) {
        diagnostics_error(reader->diagnostics, root->place,
                          "%s; a scenario is lines of key: value, and \"carom new\" lists some to "
                          "start from",
                          node_is_blank(root) ? "the file is empty" : "the file has no keys");
        return NULL;
    }
    for (int i = 0; i < overrides.count; i++) {
        settings_apply(reader, root, overrides.settings[i]);
    }
    return is_newer_format(reader->diagnostics, root) ? NULL : root;
}

static void build_panel(Lesson *lesson, int panel, Node *root, Comparison comparison,
                        Commons *commons)
{
    Arena nodes = {0};
    Reader reader = {&nodes, commons->diagnostics};
    Node *tree = comparison.lists ? node_copy(&nodes, root) : root;
    Buffer label = {0};
    comparison_apply(&reader, comparison, panel, tree, &label);
    conform_scenario(&reader, tree);
    scenario_build(&lesson->panels[panel], tree, &nodes, commons);
    lesson->panels[panel].presentation.label =
        arena_copy_string(commons->strings, buffer_string(&label));
    lesson->fingerprint = hash_tree(lesson->fingerprint, tree);
    buffer_free(&label);
    arena_free(&nodes);
}

static void build_lesson(Lesson *lesson, Reader *reader, Node *root)
{
    Comparison comparison = comparison_read(reader, root);
    lesson->panel_count = comparison.panel_count;
    lesson->panels = memory_allocate((size_t)lesson->panel_count, sizeof *lesson->panels);
    lesson->fingerprint = HASH_START;
    Commons commons = {.strings = &lesson->strings,
                       .diagnostics = reader->diagnostics,
                       .most_balls = LIMIT_BALLS / lesson->panel_count,
                       .varies_model = comparison.varies_model};
    for (int i = 0; i < lesson->panel_count; i++) {
        build_panel(lesson, i, root, comparison, &commons);
    }
}

Status lesson_parse(Lesson *lesson, const char *file_name, const void *bytes, size_t count,
                    Overrides overrides, Diagnostics *diagnostics)
{
    *lesson = (Lesson){0};
    diagnostics_set_source(diagnostics, file_name, "");
    if (count > LIMIT_FILE_BYTES) {
        return diagnostics_error(diagnostics, FILE_START,
                                 "the file is larger than the limit of %d MiB; check that it is a "
                                 "scenario, and make many balls with fill",
                                 LIMIT_FILE_BYTES >> 20);
    }
    int errors_before = diagnostics->error_count;
    Buffer text = {0};
    Arena nodes = {0};
    Reader reader = {&nodes, diagnostics};
    if (encoding_decode(bytes, count, &text, diagnostics) == STATUS_OK) {
        diagnostics_set_source(diagnostics, file_name, buffer_string(&text));
        Node *root = read_tree(&reader, buffer_string(&text), overrides);
        if (root) {
            build_lesson(lesson, &reader, root);
        }
    }
    arena_free(&nodes);
    buffer_free(&text);
    if (diagnostics->error_count > errors_before) {
        lesson_free(lesson);
        return STATUS_BAD_INPUT;
    }
    return STATUS_OK;
}

/* Stops just past the limit, so that an endless file is refused too. Returns 0 or an errno. */
static int read_file(const char *path, Buffer *content)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno;
    }
    char block[1 << 14];
    for (size_t count = sizeof block;
         count == sizeof block && content->length <= LIMIT_FILE_BYTES;) {
        count = fread(block, 1, sizeof block, file);
        buffer_append(content, block, count);
    }
    int error = ferror(file) ? errno : 0;
    fclose(file);
    return error;
}

/* Notepad adds .txt to a name, and file managers hide the ending. */
static void refuse_file(const char *path, int error, Diagnostics *diagnostics)
{
    static const char *const endings[] = {".txt", ".yaml", ".yaml.txt", ".yml"};
    char *meant = NULL;
    for (int i = 0; error == ENOENT && !meant && i < COUNT_OF(endings); i++) {
        meant = string_printf("%s%s", path, endings[i]);
        if (!file_exists(meant)) {
            free(meant);
            meant = NULL;
        }
    }
    if (meant) {
        diagnostics_error(diagnostics, NOWHERE, "there is no file %s; did you mean %s?", path,
                          meant);
    } else {
        diagnostics_error(
            diagnostics, NOWHERE,
            "cannot read %s: %s; check the name, or start a scenario with \"carom new\"", path,
            strerror(error));
    }
    free(meant);
}

/* A font file that travels with a scenario is found from any working folder. */
static void find_font_beside(Lesson *lesson, const char *path)
{
    const char *font = lesson->panels[0].presentation.video.font;
    if (!font || font[0] == '/') {
        return;
    }
    char *folder = path_folder(path);
    char *beside = string_printf("%s/%s", folder, font);
    if (*path_ending(font) && file_is_readable(beside)) {
        lesson->panels[0].presentation.video.font = arena_copy_string(&lesson->strings, beside);
    }
    free(beside);
    free(folder);
}

Status lesson_load(Lesson *lesson, const char *path, Overrides overrides, Diagnostics *diagnostics)
{
    Buffer content = {0};
    int error = read_file(path, &content);
    Status status = STATUS_BAD_INPUT;
    if (error) {
        *lesson = (Lesson){0};
        diagnostics_set_source(diagnostics, path, "");
        refuse_file(path, error, diagnostics);
    } else {
        status = lesson_parse(lesson, path, content.bytes, content.length, overrides, diagnostics);
    }
    if (status == STATUS_OK) {
        find_font_beside(lesson, path);
    }
    buffer_free(&content);
    return status;
}

Status lesson_load_text(Lesson *lesson, const char *path, const char *text, Overrides overrides,
                        Diagnostics *diagnostics)
{
    Status status = lesson_parse(lesson, path, text, strlen(text), overrides, diagnostics);
    if (status == STATUS_OK) {
        find_font_beside(lesson, path);
    }
    return status;
}

void lesson_free(Lesson *lesson)
{
    for (int i = 0; i < lesson->panel_count; i++) {
        scenario_free(&lesson->panels[i]);
    }
    arena_free(&lesson->strings);
    free(lesson->panels);
    *lesson = (Lesson){0};
}
