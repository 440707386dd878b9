/* A tiny TrueType font made on the spot, so that tests of drawing hold whatever is installed.
 *
 * The family is "Built". A triangle with a hole stands for 'a', aleph and '1'; a ring of curves for
 * 'b', bet and '2'; and two bars that overlap for 'c' and gimel. It also has a space and brackets.
 */
#ifndef CAROM_TESTS_BUILT_FONT_H
#define CAROM_TESTS_BUILT_FONT_H

#include "raster/text/fonts.h"
#include "support/scratch.h"

/* Returns the path. A name that ends in .woff gets that wrapping, which HarfBuzz cannot read. */
const char *built_font_write(Scratch *scratch, const char *name);

Fonts *built_font_open(Scratch *scratch);

#endif
