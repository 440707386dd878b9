/* Every built-in word. A new language is one file like english.c, a line in words.c, and its code
 * in the table of keys. Each part holds nothing but strings. */
#ifndef CAROM_WORDS_WORDS_H
#define CAROM_WORDS_WORDS_H

#include "words/audit.h"
#include "words/picture.h"
#include "words/report.h"
#include "words/sheet.h"
#include "words/solution.h"
#include "words/stage.h"
#include "words/studio.h"

typedef struct {
    const char *code;
    const PictureWords *picture;
    const StageWords *stage;
    const SolutionWords *solution;
    const ReportWords *report;
    const SheetWords *sheet;
    const AuditWords *audit;
    const StudioWords *studio;
} Words;

extern const Words words_english, words_korean;

const Words *words_in(Language language);

#endif
