#include "base/text.h"

#include <stdint.h>
#include <string.h>

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_start_equal_any_case(const char *a, const char *b, size_t length)
{
    for (size_t i = 0; i < length && (a[i] || b[i]); i++) {
        if (lower(a[i]) != lower(b[i])) {
            return false;
        }
    }
    return true;
}

bool text_equal_any_case(const char *a, const char *b)
{
    return text_start_equal_any_case(a, b, SIZE_MAX);
}

const char *text_find_any_case(const char *text, const char *part)
{
    size_t length = strlen(part);
    for (; !text_start_equal_any_case(text, part, length); text++) {
        if (!*text) {
            return NULL;
        }
    }
    return text;
}

const char *text_find_within(const char *bytes, size_t count, const char *part)
{
    size_t length = strlen(part);
    for (size_t at = 0; at + length <= count; at++) {
        if (memcmp(bytes + at, part, length) == 0) {
            return bytes + at;
        }
    }
    return NULL;
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

size_t text_length_within(const char *text, size_t limit)
{
    size_t length = 0;
    while (length < limit && text[length]) {
        length++;
    }
    return length;
}

char *text_next_word(char **rest, const char *separators)
{
    char *word = *rest + strspn(*rest, separators);
    char *end = word + strcspn(word, separators);
    *rest = end + (*end != '\0');
    *end = '\0';
    return end > word ? word : NULL;
}
