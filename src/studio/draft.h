/* What a preview's worker does with the text in the editor. */
#ifndef CAROM_STUDIO_DRAFT_H
#define CAROM_STUDIO_DRAFT_H

#include "words/language.h"

typedef struct {
    int number;
    const char *path, *text;
    Language language; /* of the page; the picture's is the scenario's own */
} Draft;

enum {
    DRAFT_VERDICT = -1
};

/* Sends an empty message if the Draft can be drawn, and then its plan or its errors as JSON. From
 * then on it answers each int64_t: a frame's number with a PNG, and DRAFT_VERDICT with JSON. */
int draft_serve(void *context, int channel);

#endif
