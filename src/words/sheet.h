/* The built-in words of a worksheet. {1} stands for a string, as in the report's words. */
#ifndef CAROM_WORDS_SHEET_H
#define CAROM_WORDS_SHEET_H

#include "words/language.h"

typedef struct {
    const char *worksheet, *key, *version, *problem;
    const char *name, *class_name, *date;
    const char *working, *diagram, *not_to_scale, *strobe, *strobe_note, *signs, *senses, *gravity;
    const char *predict, *predict_and_measure, *describe, *right_choice, *all_answers;
} SheetWords;

const SheetWords *sheet_words(Language language);

#endif
