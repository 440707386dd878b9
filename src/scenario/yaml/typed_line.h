/* One line of text that may not be YAML, taken as "  - key" and what follows the key. */
#ifndef CAROM_SCENARIO_YAML_TYPED_LINE_H
#define CAROM_SCENARIO_YAML_TYPED_LINE_H

#include <string.h>

#define KEY_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

typedef struct {
    const char *start, *key, *after_key, *end;
} Line;

/* Counts from 1. Past the end it gives the last line. */
static inline Line find_line(const char *text, int number)
{
    for (const char *end; number > 1 && (end = strchr(text, '\n')); number--) {
        text = end + 1;
    }
    const char *key = text + strspn(text, " \t-");
    return (Line){text, key, key + strspn(key, KEY_LETTERS), text + strcspn(text, "\n")};
}

static inline const char *find_in_line(const char *from, Line line, const char *part)
{
    return memmem(from, (size_t)(line.end - from), part, strlen(part));
}

#endif
