#include "words/words.h"

const Words *words_in(Language language)
{
    static const Words *const languages[LANGUAGE_COUNT] = {
        [LANGUAGE_ENGLISH] = &words_english, [LANGUAGE_KOREAN] = &words_korean};
    return languages[language];
}

const PictureWords *picture_words(Language language)
{
    return words_in(language)->picture;
}

const StageWords *stage_words(Language language)
{
    return words_in(language)->stage;
}

const SolutionWords *solution_words(Language language)
{
    return words_in(language)->solution;
}

const ReportWords *report_words(Language language)
{
    return words_in(language)->report;
}

const SheetWords *sheet_words(Language language)
{
    return words_in(language)->sheet;
}

const AuditWords *audit_words(Language language)
{
    return words_in(language)->audit;
}

const StudioWords *studio_words(Language language)
{
    return words_in(language)->studio;
}
