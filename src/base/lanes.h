/* Two doubles in one register. Each lane rounds as a lone double would. */
#ifndef CAROM_BASE_LANES_H
#define CAROM_BASE_LANES_H

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/vec2.h"

typedef double Lanes __attribute__((vector_size(16)));
typedef int64_t LaneMask __attribute__((vector_size(16))); /* -1 where a comparison holds, or 0 */

static inline Lanes lanes_both(double value)
{
    return (Lanes){value, value};
}

static inline Lanes lanes_of(Vec2 vector)
{
    return (Lanes){vector.x, vector.y};
}

static inline Lanes lanes_load(const double *two)
{
    Lanes lanes;
    memcpy(&lanes, two, sizeof lanes);
    return lanes;
}

static inline void lanes_store(double *two, Lanes lanes)
{
    memcpy(two, &lanes, sizeof lanes);
}

static inline Lanes lanes_choose(LaneMask mask, Lanes chosen, Lanes otherwise)
{
    return (Lanes)(((LaneMask)chosen & mask) | ((LaneMask)otherwise & ~mask));
}

/* Compilers do not find these instructions by themselves. */
#ifdef __SSE2__
#define SSE2_OR_EACH(instruction, ...) (instruction)
#else
#define SSE2_OR_EACH(instruction, ...) ((Lanes){__VA_ARGS__})
#endif

static inline Lanes lanes_lesser(Lanes a, Lanes b)
{
    return SSE2_OR_EACH(_mm_min_pd(a, b), lesser(a[0], b[0]), lesser(a[1], b[1]));
}

static inline Lanes lanes_greater(Lanes a, Lanes b)
{
    return SSE2_OR_EACH(_mm_max_pd(a, b), greater(a[0], b[0]), greater(a[1], b[1]));
}

static inline Lanes lanes_sqrt(Lanes a)
{
    return SSE2_OR_EACH(_mm_sqrt_pd(a), sqrt(a[0]), sqrt(a[1]));
}

/* Two vectors, one in each lane. */
typedef struct {
    Lanes x, y;
} Vec2Lanes;

static inline Vec2Lanes vec2_lanes(Vec2 first, Vec2 second)
{
    return (Vec2Lanes){{first.x, second.x}, {first.y, second.y}};
}

static inline Vec2Lanes vec2_lanes_sub(Vec2Lanes a, Vec2Lanes b)
{
    return (Vec2Lanes){a.x - b.x, a.y - b.y};
}

static inline Vec2Lanes vec2_lanes_add_scaled(Vec2Lanes a, Vec2Lanes b, Lanes factor)
{
    return (Vec2Lanes){a.x + b.x * factor, a.y + b.y * factor};
}

static inline Lanes vec2_lanes_dot(Vec2Lanes a, Vec2Lanes b)
{
    return a.x * b.x + a.y * b.y;
}

static inline Lanes vec2_lanes_cross(Vec2Lanes a, Vec2Lanes b)
{
    return a.x * b.y - a.y * b.x;
}

#endif
