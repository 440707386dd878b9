/* Fitting users' text into a given width. */
#ifndef CAROM_SCENE_PARAGRAPH_H
#define CAROM_SCENE_PARAGRAPH_H

#include "base/gauge.h"
#include "raster/text/fonts.h"

#define SMALLEST_TEXT 30.0 /* points */

enum {
    PARAGRAPH_MOST_LINES = 5
};

typedef struct {
    char *lines[PARAGRAPH_MOST_LINES];
    int line_count;
    TextStyle style;
    bool cut_short; /* even the smallest text did not fit */
} Paragraph;

/* Shrinks the text a little if that saves a line, and as far as it must to fit `most_lines`. Lines
 * come out about equally long. */
Paragraph paragraph_fit(Fonts *fonts, const char *text, TextStyle style, double width,
                        int most_lines);
void paragraph_free(Paragraph *paragraph);

double paragraph_line_height(const Paragraph *paragraph);
double paragraph_height(const Paragraph *paragraph);

/* The text, or as much as fits before an ellipsis. */
Phrase text_shortened(Fonts *fonts, const char *text, TextStyle style, double width);

#endif
