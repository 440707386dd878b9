/* Which of an exercise's numbers may change between versions, and what its texts then say. */
#ifndef CAROM_SHEET_GIVENS_H
#define CAROM_SHEET_GIVENS_H

#include "base/random.h"
#include "sheet/exercise.h"
#include "sheet/numerals.h"

/* One amount that the file gives. Equal givens share one, and so stay equal. */
typedef struct {
    Numeral numeral; /* as first typed */
    bool is_free;
    bool is_constant; /* such as g: it stays, and says nothing of the others of its dimension */
    double factor;    /* in the version drawn last */
} Given;

typedef struct {
    ARRAY(Given) list;
    bool keeps_question; /* whether its numbers can follow a version's */
    Phrase obstacle;     /* otherwise, what in it cannot */
} Givens;

Givens givens_find(const Exercise *exercise);
void givens_free(Givens *givens);

bool givens_can_vary(const Givens *givens);

/* Draws a factor for each free given, or for only about half of them. False unless some change,
 * and those of one dimension stay in the same order of size. */
bool givens_choose(Givens *givens, Random *random, bool changes_all);

/* Appends the text with the numbers drawn last. A number without a unit takes `unit`. False if
 * one cannot be written exactly. */
bool givens_rewrite(const Givens *givens, const char *text, const char *unit, Buffer *out);

/* Whether it is the duration, or the time of a meeting, push or explosion. */
bool variable_sets_the_clock(const Variable *variable);

/* Whether the text states each of the variable's numbers. */
bool text_states_given(const char *text, const Variable *variable);

#endif
