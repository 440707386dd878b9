/* All the words of an audit's page and scenario. In a template, {1} to {9} stand for values. */
#ifndef CAROM_WORDS_AUDIT_H
#define CAROM_WORDS_AUDIT_H

#include "words/language.h"

enum {
    AUDIT_CHECK_WORDS = 9
};

/* Holds nothing but strings, so that a test can compare the languages entry by entry. */
typedef struct {
    /* The head of the page */
    const char *language, *title, *file_count, *passed, *failed, *all_hold, *some_fail;
    const char *within, *own_limits, *exact_limits, *collisions, *worst_drift, *mean_lost;
    const char *mean_restitution, *footer;
    const char *advise_signs, *advise_flip, *advise_unflip, *advise_masses;

    /* Recordings */
    const char *measured, *fit_note, *first_plotted, *time, *position, *velocity, *force, *fitted;
    const char *window, *body, *mass, *velocity_before, *velocity_after, *impulse_note;

    /* The class's results */
    const char *momentum_chart, *momentum_before, *momentum_after, *conserved, *momentum_note;
    const char *bars_note, *two_points_note, *energy_chart, *energy_lost, *restitution, *most_lost;
    const char *energy_note, *each_collision, *collision, *line, *change, *drift, *pass, *fail;
    const char *table_note, *and_more, *checks[AUDIT_CHECK_WORDS];

    /* scenario.yaml */
    const char *replay_title, *replay_of, *measured_after;
} AuditWords;

const AuditWords *audit_words(Language language);

#endif
