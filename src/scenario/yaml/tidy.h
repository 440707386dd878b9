/* What is done to a text before libyaml sees it. */
#ifndef CAROM_SCENARIO_YAML_TIDY_H
#define CAROM_SCENARIO_YAML_TIDY_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/buffer.h"

/* Appends the text with spaces, bullets and invisible marks made into what they look like. Every
 * line keeps its number. */
void tidy_text(const char *text, Buffer *tidy);

/* Unicode sets these aside for a program's own use. */
#define DISGUISED_QUESTION_MARK "\ufdd0"
#define DISGUISED_BACKSLASH "\ufdd1"

/* Appends the text with a stand-in for what libyaml would refuse: a bare "?", and JSON's escapes of
 * surrogate pairs. Each is one character for one, so that every place stays true. */
void disguise_text(const char *text, Buffer *disguised);

/* A scalar of such a text, as it was meant. Escapes count only between double quotes. */
char *disguise_remove(Arena *arena, const char *text, size_t length, bool has_escapes);

#endif
