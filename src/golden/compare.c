#include "golden/compare.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "golden/difference.h"

static void list_states(Buffer *text, const Golden *expected, const Golden *actual)
{
    if (expected->states.count != actual->states.count) {
        buffer_printf(text, "      the number of panels was %d and is %d\n", expected->states.count,
                      actual->states.count);
        return;
    }
    for (int i = 0; i < actual->states.count; i++) {
        if (expected->states.items[i] == actual->states.items[i]) {
            continue;
        }
        buffer_append_string(text, "      the state hash");
        if (actual->states.count > 1) {
            buffer_printf(text, " of panel %d", i + 1);
        }
        buffer_printf(text, " was %016" PRIx64 " and is %016" PRIx64 "\n",
                      expected->states.items[i], actual->states.items[i]);
    }
}

static const GoldenFont *find_font(const Golden *golden, const char *name)
{
    for (int i = 0; i < golden->fonts.count; i++) {
        if (strcmp(golden->fonts.items[i].name, name) == 0) {
            return &golden->fonts.items[i];
        }
    }
    return NULL;
}

static void list_font(Buffer *text, const char *name, const char *news)
{
    buffer_append_string(text, "      the font ");
    utf8_append_printable(text, name);
    buffer_printf(text, " %s\n", news);
}

static void list_fonts(Buffer *text, const Golden *expected, const Golden *actual)
{
    for (int i = 0; i < expected->fonts.count; i++) {
        const GoldenFont *before = &expected->fonts.items[i];
        const GoldenFont *now = find_font(actual, before->name);
        if (!now || now->hash != before->hash) {
            list_font(text, before->name, now ? "is a different file now" : "is no longer used");
        }
    }
    for (int i = 0; i < actual->fonts.count; i++) {
        if (!find_font(expected, actual->fonts.items[i].name)) {
            list_font(text, actual->fonts.items[i].name, "was not used before");
        }
    }
}

static int64_t clip_length(const Golden *golden)
{
    return golden->frames.items[golden->frames.count - 1].number + 1;
}

void golden_list_changes(Buffer *text, const Golden *expected, const Golden *actual)
{
    list_states(text, expected, actual);
    list_fonts(text, expected, actual);
    if (clip_length(expected) != clip_length(actual)) {
        buffer_printf(text, "      the number of frames was %" PRId64 " and is %" PRId64 "\n",
                      clip_length(expected), clip_length(actual));
    }
    if (expected->captions != actual->captions) {
        buffer_append_string(text, "      the captions differ\n");
    }
    if (expected->sound != actual->sound) {
        buffer_append_string(text, "      the sound differs\n");
    }
}

typedef void Lister(Buffer *text, const Golden *expected, const Golden *actual);

static bool lists_anything(Lister *list, const Golden *expected, const Golden *actual)
{
    Buffer text = {0};
    list(&text, expected, actual);
    bool has_lines = text.length > 0;
    buffer_free(&text);
    return has_lines;
}

static bool frames_differ(const Golden *expected, const Golden *actual)
{
    for (int i = 0; i < expected->frames.count; i++) {
        const GoldenFrame *before = &expected->frames.items[i];
        const GoldenFrame *now = golden_frame(actual, before->number);
        if (!now || difference_count(before->image, now->image) > 0) {
            return true;
        }
    }
    return expected->frames.count != actual->frames.count || expected->shapes != actual->shapes;
}

GoldenChanges golden_compare(const Golden *expected, const Golden *actual)
{
    return (GoldenChanges){
        .scenario = expected->scenario != actual->scenario,
        .states = lists_anything(list_states, expected, actual),
        .fonts = lists_anything(list_fonts, expected, actual),
        .frames = frames_differ(expected, actual),
        .captions = expected->captions != actual->captions,
        .sound = expected->sound != actual->sound,
    };
}

bool golden_changes_fail(GoldenChanges changes)
{
    return changes.states || changes.frames || changes.captions || changes.sound;
}

/* Each cause would explain those after it, so the first that applies is given. */
const char *golden_changes_cause(GoldenChanges changes)
{
    if (changes.scenario) {
        return changes.states     ? "the scenario file changed, and with it the physics"
               : changes.frames   ? "the scenario file changed, and with it the drawing"
               : changes.captions ? "the scenario file changed, and with it the captions"
               : changes.sound    ? "the scenario file changed, and with it the sound"
                                  : "the scenario file changed";
    }
    if (changes.states) {
        return "the physics changed";
    }
    if (changes.fonts) {
        return "a font changed";
    }
    return changes.frames     ? "the drawing changed"
           : changes.captions ? "the captions changed"
           : changes.sound    ? "the sound changed"
                              : NULL;
}
