/* Whether a scenario still gives its golden and, if not, what is to blame. */
#ifndef CAROM_GOLDEN_COMPARE_H
#define CAROM_GOLDEN_COMPARE_H

#include "base/buffer.h"
#include "golden/golden.h"

typedef struct {
    bool scenario, states, fonts, frames, captions, sound;
} GoldenChanges;

GoldenChanges golden_compare(const Golden *expected, const Golden *actual);

/* An edit or a new font that changes neither a state nor the video is no failure. */
bool golden_changes_fail(GoldenChanges changes);

/* Such as "the physics changed". NULL if nothing did. */
const char *golden_changes_cause(GoldenChanges changes);

/* Appends an indented line for each state hash and font that differs, and for the clip's length,
 * captions and sound. */
void golden_list_changes(Buffer *text, const Golden *expected, const Golden *actual);

#endif
