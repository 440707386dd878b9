/* The fonts that stand behind one another, and which of them draws each character. Each is opened
 * only when a character needs it. */
#ifndef CAROM_RASTER_TEXT_FONT_STACK_H
#define CAROM_RASTER_TEXT_FONT_STACK_H

#include "base/diagnostics.h"
#include "raster/text/style.h"
#include "raster/text/typeface.h"

typedef struct FontStack FontStack;

/* The arguments are those of fonts_create. */
Status font_stack_create(FontStack **stack, const char *preferred, const char *language,
                         Diagnostics *diagnostics);
void font_stack_destroy(FontStack *stack);

/* The first font. Never NULL. */
Typeface *font_stack_top(FontStack *stack, Weight weight);

/* NULL if no installed font has the character. */
Typeface *font_stack_find(FontStack *stack, uint32_t character, Weight weight);

/* NULL if the icon font is not installed. */
Typeface *font_stack_icons(FontStack *stack);

#endif
