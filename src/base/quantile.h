/* Medians and the like. */
#ifndef CAROM_BASE_QUANTILE_H
#define CAROM_BASE_QUANTILE_H

#include <stdlib.h>

static inline int quantile_compare(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The number that has `below` others under it. It sorts them. */
static inline double quantile(double *numbers, int count, int below)
{
    qsort(numbers, (size_t)count, sizeof *numbers, quantile_compare);
    return numbers[below];
}

#endif
