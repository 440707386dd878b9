/* Every language says all that English does. */
#include <string.h>

#include "base/memory.h"
#include "support/testing.h"
#include "words/words.h"

/* A bit for each of {1} to {9} in the text. */
static unsigned values_named(const char *text)
{
    unsigned named = 0;
    for (const char *at = text; (at = strchr(at, '{')); at++) {
        named |= at[1] >= '1' && at[1] <= '9' && at[2] == '}' ? 1U << (at[1] - '0') : 0;
    }
    return named;
}

static void compare(const void *english, const void *other, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(const char *)) {
        const char *texts[2];
        memcpy(&texts[0], (const char *)english + at, sizeof *texts);
        memcpy(&texts[1], (const char *)other + at, sizeof *texts);
        if (texts[0] && (!texts[1] || (values_named(texts[1]) & ~values_named(texts[0])))) {
            fail_msg("\"%s\" is not translated, or names a value that it lacks", texts[0]);
        }
    }
}

#define COMPARE(part) compare(words_english.part, words->part, sizeof *words->part)

TEST(each_language_has_every_phrase)
{
    for (Language language = LANGUAGE_ENGLISH + 1; language < LANGUAGE_COUNT; language++) {
        const Words *words = words_in(language);
        COMPARE(picture);
        COMPARE(stage);
        COMPARE(solution);
        COMPARE(report);
        COMPARE(sheet);
        COMPARE(audit);
        COMPARE(studio);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_language_has_every_phrase)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
