#include "scenario/build/sizing.h"

#include "base/maths.h"

#define MOST_RADIUS_RATIO 4.0
#define PEG_SHARE 0.5
#define WATER_DENSITY 1000.0

Sizing sizing_from_balls(const Ball *balls, int count)
{
    double heaviest = 0;
    for (int i = 0; i < count; i++) {
        if (!balls[i].fixed && balls[i].radius > 0) {
            return (Sizing){balls[i].mass, balls[i].radius};
        }
        heaviest = greater(heaviest, balls[i].fixed ? 0 : balls[i].mass);
    }
    return (Sizing){heaviest, 0};
}

/* Rounded down to two figures, as if it had been typed. */
static double rounded(double radius)
{
    int decade = maths_decade(radius) - 1;
    double power = maths_power_of_ten(abs(decade));
    double figures = floor((decade < 0 ? radius * power : radius / power) + 1e-9);
    return decade < 0 ? figures / power : figures * power;
}

double sizing_radius(Sizing sizing, const Ball *ball)
{
    if (ball->fixed) {
        return rounded(sizing.radius * PEG_SHARE);
    }
    double ratio = maths_cbrt(ball->mass / sizing.mass);
    return rounded(sizing.radius * clamp(ratio, 1 / MOST_RADIUS_RATIO, MOST_RADIUS_RATIO));
}

double sizing_natural_radius(double mass)
{
    return maths_cbrt(mass / (WATER_DENSITY * 4 / 3 * MATHS_PI));
}
