#ifndef CAROM_RASTER_TEXT_STYLE_H
#define CAROM_RASTER_TEXT_STYLE_H

#include <stdbool.h>

typedef enum {
    WEIGHT_REGULAR,
    WEIGHT_MEDIUM,
    WEIGHT_SEMIBOLD,
    WEIGHT_COUNT
} Weight;

typedef struct {
    double size; /* the em, in pixels */
    Weight weight;
    bool tabular; /* digits of equal width, for numbers that change */
} TextStyle;

#endif
