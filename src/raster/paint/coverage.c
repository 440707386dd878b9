#include "raster/paint/coverage.h"

#include <string.h>

/* Most of a large shape is blocks that no edge touches, which are filled without being summed. */
enum {
    BLOCK = 16
};

typedef struct {
    float *steps;
    uint8_t *touched;
} Row;

void coverage_free(Coverage *coverage)
{
    free(coverage->steps);
    free(coverage->touched);
    *coverage = (Coverage){0};
}

static void reserve(Coverage *coverage, int block_count)
{
    if (block_count > coverage->block_count) {
        coverage_free(coverage);
        coverage->steps = memory_allocate((size_t)block_count, BLOCK * sizeof(float));
        coverage->touched = memory_allocate((size_t)block_count, 1);
        coverage->block_count = block_count;
    }
}

/* An edge on the box's right side sets steps in the two columns past it. */
static int blocks_per_row(Box box)
{
    return (box_width(box) + 1) / BLOCK + 1;
}

static Row row_at(const Coverage *coverage, Box box, int y)
{
    ptrdiff_t block = (ptrdiff_t)(y - box.top) * blocks_per_row(box);
    return (Row){coverage->steps + block * BLOCK, coverage->touched + block};
}

/* Within one pixel an edge covers the trapezium to its right, and `height` of all later pixels. */
static void add_to_pixel(Row row, int column, double middle_x, double height)
{
    double beyond = height * (middle_x - column);
    row.steps[column] += (float)(height - beyond);
    row.steps[column + 1] += (float)beyond;
    row.touched[column / BLOCK] = row.touched[(column + 1) / BLOCK] = 1;
}

static void add_to_row(Row row, double left, double right, double height)
{
    int column = (int)left;
    if (right <= column + 1) {
        add_to_pixel(row, column, (left + right) / 2, height);
        return;
    }
    double slope = height / (right - left);
    for (; column < right; column++) {
        double start = greater(left, column);
        double end = lesser(right, column + 1);
        add_to_pixel(row, column, (start + end) / 2, (end - start) * slope);
    }
}

static void add_edge(const Coverage *coverage, Box box, Edge edge)
{
    double sign = edge.from.y < edge.to.y ? 1 : -1;
    Vec2 upper = sign > 0 ? edge.from : edge.to;
    double slope = (edge.to.x - edge.from.x) / (edge.to.y - edge.from.y);
    double top = greater(upper.y, box.top);
    double bottom = lesser(edge_bottom(edge), box.bottom);
    double x = clamp(upper.x - box.left, 0, box_width(box));
    for (int y = (int)floor(top); y < bottom; y++) {
        double end = lesser(bottom, y + 1);
        double next_x = clamp(upper.x - box.left + (end - upper.y) * slope, 0, box_width(box));
        add_to_row(row_at(coverage, box, y), lesser(x, next_x), greater(x, next_x),
                   sign * (end - greater(top, y)));
        x = next_x;
    }
}

static uint8_t to_byte(float area)
{
    float scaled = fabsf(area) * 255 + 0.5F;
    return (uint8_t)(scaled < 255 ? scaled : 255);
}

static void sum_row(Row row, int block_count, uint8_t *values, int width)
{
    float area = 0;
    for (int block = 0; block < block_count;) {
        int start = block * BLOCK;
        if (row.touched[block]) {
            for (int x = start; x < int_min(start + BLOCK, width); x++) {
                area += row.steps[x];
                values[x] = to_byte(area);
            }
            memset(row.steps + start, 0, BLOCK * sizeof(float));
            row.touched[block++] = 0;
            continue;
        }
        const uint8_t *next = memchr(row.touched + block, 1, (size_t)(block_count - block));
        block = next ? (int)(next - row.touched) : block_count;
        if (start < width) {
            memset(values + start, to_byte(area), (size_t)(int_min(block * BLOCK, width) - start));
        }
    }
}

void coverage_fill(Coverage *coverage, const Edge *edges, int count, const Mask *mask)
{
    Box box = mask->box;
    reserve(coverage, blocks_per_row(box) * box_height(box));
    for (int i = 0; i < count; i++) {
        if (edges[i].from.y != edges[i].to.y) {
            add_edge(coverage, box, edges[i]);
        }
    }
    for (int y = box.top; y < box.bottom; y++) {
        sum_row(row_at(coverage, box, y), blocks_per_row(box), mask_at(mask, box.left, y),
                box_width(box));
    }
}
