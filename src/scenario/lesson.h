/* A scenario file, read: one Scenario, or one for each panel of a `compare`. */
#ifndef CAROM_SCENARIO_LESSON_H
#define CAROM_SCENARIO_LESSON_H

#include "base/arena.h"
#include "scenario/scenario.h"

typedef struct {
    Scenario *panels; /* the first one's title and video settings govern the whole picture */
    int panel_count;
    uint64_t fingerprint; /* of the content with its overrides, whatever the file is called */
    Arena strings;        /* of all the panels */
} Lesson;

/* "KEY=VALUE" settings, applied in order on top of the file. */
typedef struct {
    const char *const *settings;
    int count;
} Overrides;

/* Reports every error that it finds, and sets the source of `diagnostics`. After an error the
 * lesson is zeroed, and freeing it does nothing. */
Status lesson_load(Lesson *lesson, const char *path, Overrides overrides, Diagnostics *diagnostics);

/* The same for a file's bytes. */
Status lesson_parse(Lesson *lesson, const char *file_name, const void *bytes, size_t count,
                    Overrides overrides, Diagnostics *diagnostics);

/* The same for a text that stands in for the file at `path`, which need not exist. */
Status lesson_load_text(Lesson *lesson, const char *path, const char *text, Overrides overrides,
                        Diagnostics *diagnostics);

void lesson_free(Lesson *lesson);

#endif
