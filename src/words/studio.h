/* The words of the studio's page, which gets them by name. {1} and {2} stand for values. */
#ifndef CAROM_WORDS_STUDIO_H
#define CAROM_WORDS_STUDIO_H

#include "words/language.h"

/* clang-format off */
#define STUDIO_WORDS(WORD) \
    WORD(lessons) WORD(gallery) WORD(search) WORD(own_files) WORD(in_english) WORD(none_found) \
    WORD(close) WORD(other_language) WORD(save) WORD(save_as) WORD(saved) WORD(unsaved) \
    WORD(ask_name) WORD(cancel) WORD(replace) WORD(exists) WORD(ask_overwrite) \
    WORD(changed_on_disk) WORD(load_theirs) WORD(ask_discard) WORD(discard) WORD(stopped) \
    WORD(editor) WORD(editor_keys) WORD(line) WORD(example) WORD(sliders) WORD(mass) WORD(speed) \
    WORD(velocity) WORD(restitution) WORD(before) WORD(after) WORD(end) WORD(picture) \
    WORD(last_good) WORD(working) WORD(timeline) WORD(play) WORD(pause) WORD(step_back) \
    WORD(step_on) WORD(previous_hit) WORD(next_hit) WORD(answers) WORD(no_answers) \
    WORD(checking) WORD(passed) WORD(failed) WORD(error) WORD(all_hold) WORD(wrong_on_purpose) \
    WORD(broken) WORD(claims_differ) WORD(wrong_claim) WORD(unmet_claim) WORD(accept) WORD(mend) \
    WORD(render) WORD(verify) WORD(sheet) WORD(still) WORD(making) WORD(made) WORD(made_failing) \
    WORD(not_made) WORD(cancelled) WORD(open) WORD(download)
/* clang-format on */

#define STUDIO_WORD_FIELD(name) const char *(name);

typedef struct {
    STUDIO_WORDS(STUDIO_WORD_FIELD)
} StudioWords;

const StudioWords *studio_words(Language language);

#endif
