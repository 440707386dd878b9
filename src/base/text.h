/* What <string.h> lacks in ISO C. Letter case is ASCII's, whatever the locale. */
#ifndef CAROM_BASE_TEXT_H
#define CAROM_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

bool text_equal_any_case(const char *a, const char *b);

/* Compares at most `length` bytes. */
bool text_start_equal_any_case(const char *a, const char *b, size_t length);

/* These two give the first match, or NULL. */
const char *text_find_any_case(const char *text, const char *part);
const char *text_find_within(const char *bytes, size_t count, const char *part);

bool text_starts_with(const char *text, const char *start);

/* The length, or `limit` if that is less. Reads no further. */
size_t text_length_within(const char *text, size_t limit);

/* Cuts the next word out of `*rest` in place and moves past it. NULL when none is left. */
char *text_next_word(char **rest, const char *separators);

#endif
