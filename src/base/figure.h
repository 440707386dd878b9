/* Numbers as people read them. */
#ifndef CAROM_BASE_FIGURE_H
#define CAROM_BASE_FIGURE_H

#include <stdint.h>

/* Returned by value, so `figure(x, 3).text` lasts until the end of the statement. */
typedef struct {
    char text[64];
} Figure;

/* At most `digits` significant figures, without trailing zeros: "−1.25", "32000", "2.2×10⁻¹⁶". */
Figure figure(double value, int digits);

/* Exactly `digits` of them, as an answer is given: "3.00", "0.0250", "4580", "6.79×10⁻¹⁷"; or "0".
 */
Figure figure_fixed(double value, int digits);

/* With commas between thousands: "314,159". */
Figure figure_count(int64_t count);

/* "10⁻¹²" */
Figure figure_power_of_ten(int exponent);

/* The smallest of 1, 2 or 5 times a power of ten that is at least `least`, which is above 0. */
double figure_round_step(double least);

#endif
