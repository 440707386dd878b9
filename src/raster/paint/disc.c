/* Let A(x, y) be the signed area of the disc between its centre and the corner (x, y). A pixel's
 * coverage is the alternating sum of A over its four corners. For a corner inside the disc A is xy.
 * Otherwise it is a quadrant less the two half-caps beyond x and beyond y, and each of those
 * depends on one grid line alone. */
#include "raster/paint/disc.h"

#include <string.h>

#include "base/maths.h"

enum {
    LANES = 4,
    MAX_LINES = 2 * DISC_MAX_RADIUS + 4 * LANES
};

/* The compiler's portable vectors: each lane is plain IEEE arithmetic on every processor. */
typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t Integers __attribute__((vector_size(LANES * sizeof(int32_t))));

/* What the grid lines across one axis contribute. */
typedef struct {
    float offset[MAX_LINES]; /* from the centre */
    float sign[MAX_LINES];
    float share[MAX_LINES]; /* half a quadrant less the half-cap beyond the line, with its sign */
} Lines;

typedef struct {
    Floats offset, square, sign, share;
} Columns;

static Floats load(const float *values)
{
    Floats loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static Floats choose(Integers condition, Floats if_true, Floats if_false)
{
    return (Floats)((condition & (Integers)if_true) | (~condition & (Integers)if_false));
}

/* Half the area of a cap of this depth on the unit disc: a least-squares fit, good to 4e-8. */
static Floats half_cap(Floats depth)
{
    Floats fit = depth * -0.000811905781F + 0.000556048628F;
    fit = fit * depth - 0.00343588556F;
    fit = fit * depth - 0.0122264904F;
    fit = fit * depth - 0.141497786F;
    fit = fit * depth + 0.942814214F;
    Floats root = {sqrtf(depth[0]), sqrtf(depth[1]), sqrtf(depth[2]), sqrtf(depth[3])};
    return fit * depth * root;
}

static void measure_lines(Lines *lines, double first_offset, int count, float radius)
{
    const Floats zero = {0};
    for (int i = 0; i < count; i += LANES) {
        Floats offset = (Floats){0, 1, 2, 3} + (float)(first_offset + i);
        Floats sign = choose(offset < zero, zero - 1, zero + 1);
        Floats depth = 1 - offset * sign / radius;
        Floats cap = half_cap(choose(depth > zero, depth, zero));
        Floats share = ((float)(MATHS_PI / 8) - cap) * (radius * radius) * sign;
        memcpy(lines->offset + i, &offset, sizeof offset);
        memcpy(lines->sign + i, &sign, sizeof sign);
        memcpy(lines->share + i, &share, sizeof share);
    }
}

static Columns columns_at(const Lines *across, int x)
{
    Floats offset = load(across->offset + x);
    return (Columns){offset, offset * offset, load(across->sign + x), load(across->share + x)};
}

static inline Floats corner_areas(Columns columns, const Lines *down, int y, float radius)
{
    float offset = down->offset[y];
    return choose(columns.square < radius * radius - offset * offset, columns.offset * offset,
                  columns.share * down->sign[y] + columns.sign * down->share[y]);
}

/* Rounding may take an area just past 1, or below 0 by less than truncation forgives. */
static void store_bytes(uint8_t *values, Floats areas)
{
    const Floats full = {255, 255, 255, 255};
    Floats scaled = areas * full + 0.5F;
    Integers levels = __builtin_convertvector(choose(scaled < full, scaled, full), Integers);
    for (int lane = 0; lane < LANES; lane++) {
        values[lane] = (uint8_t)levels[lane];
    }
}

static void fill_solid(Vec2 center, float radius, Mask mask)
{
    Lines across = {0};
    Lines down = {0};
    int width = box_width(mask.box);
    int height = box_height(mask.box);
    measure_lines(&across, mask.box.left - center.x, disc_stride(width) + 1, radius);
    measure_lines(&down, mask.box.top - center.y, height + 1, radius);
    for (int x = 0; x < width; x += LANES) {
        Columns left = columns_at(&across, x);
        Columns right = columns_at(&across, x + 1);
        Floats above = corner_areas(right, &down, 0, radius) - corner_areas(left, &down, 0, radius);
        for (int y = 1; y <= height; y++) {
            Floats below =
                corner_areas(right, &down, y, radius) - corner_areas(left, &down, y, radius);
            store_bytes(mask.values + (ptrdiff_t)(y - 1) * mask.stride + x, below - above);
            above = below;
        }
    }
}

int disc_stride(int width)
{
    return (width + LANES - 1) / LANES * LANES;
}

static void cut_hole(Annulus disc, Mask mask)
{
    uint8_t hole[MAX_LINES * MAX_LINES];
    size_t count = (size_t)mask.stride * (size_t)box_height(mask.box);
    fill_solid(disc.center, disc.hole_radius,
               (Mask){mask.box, memset(hole, 0, count), mask.stride});
    for (size_t i = 0; i < count; i++) {
        mask.values[i] = (uint8_t)int_max(mask.values[i] - hole[i], 0);
    }
}

void disc_fill(Annulus disc, const Mask *mask)
{
    fill_solid(disc.center, disc.radius, *mask);
    if (disc.hole_radius > 0) {
        cut_hole(disc, *mask);
    }
}
