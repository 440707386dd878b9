/* Undoes what pasting does to the layout of a file. */
#ifndef CAROM_SCENARIO_YAML_TIDY_H
#define CAROM_SCENARIO_YAML_TIDY_H

#include "base/buffer.h"

/* Appends the text with spaces, bullets and invisible marks made into what they look like. Every
 * line keeps its number. */
void tidy_text(const char *text, Buffer *tidy);

#endif
