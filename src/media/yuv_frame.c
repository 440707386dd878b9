#include "media/yuv_frame.h"

/* BT.709's matrix, scaled to the limited range, in units of 2^-16. Each chroma row sums to 0, so
 * that greys stay grey. */
enum {
    SHIFT = 16,
    Y_RED = 11966,
    Y_GREEN = 40254,
    Y_BLUE = 4064,
    U_RED = -6596,
    U_GREEN = -22188,
    U_BLUE = 28784,
    V_RED = 28784,
    V_GREEN = -26145,
    V_BLUE = -2639,
    Y_OFFSET = (16 << SHIFT) + (1 << (SHIFT - 1)),
    CHROMA_SHIFT = SHIFT + 2, /* of a sum of four pixels */
    CHROMA_OFFSET = (128 << CHROMA_SHIFT) + (1 << (CHROMA_SHIFT - 1))
};

enum {
    RUN = 8 /* pixels that are tested at once for having one colour */
};

static uint8_t luma(const uint8_t *rgb)
{
    return (uint8_t)((Y_RED * rgb[0] + Y_GREEN * rgb[1] + Y_BLUE * rgb[2] + Y_OFFSET) >> SHIFT);
}

/* Two rows of the picture, and where they go. */
typedef struct {
    const uint8_t *upper, *lower;
    uint8_t *upper_lumas, *lower_lumas, *blues, *reds;
} RowPair;

static inline bool is_flat(RowPair rows, size_t x, size_t count)
{
    const uint8_t *upper = rows.upper + 3 * x;
    return memcmp(upper, rows.lower + 3 * x, 3 * count) == 0 &&
           memcmp(upper, upper + 3, 3 * count - 3) == 0;
}

/* Of a block of 2 by 2 pixels. */
typedef struct {
    uint8_t upper[2], lower[2], blue, red;
} Block;

static inline Block convert_block(RowPair rows, size_t x)
{
    const uint8_t *upper = rows.upper + 3 * x;
    const uint8_t *lower = rows.lower + 3 * x;
    int red = upper[0] + upper[3] + lower[0] + lower[3];
    int green = upper[1] + upper[4] + lower[1] + lower[4];
    int blue = upper[2] + upper[5] + lower[2] + lower[5];
    return (Block){
        {luma(upper), luma(upper + 3)},
        {luma(lower), luma(lower + 3)},
        (uint8_t)((U_RED * red + U_GREEN * green + U_BLUE * blue + CHROMA_OFFSET) >> CHROMA_SHIFT),
        (uint8_t)((V_RED * red + V_GREEN * green + V_BLUE * blue + CHROMA_OFFSET) >> CHROMA_SHIFT)};
}

static inline void convert_flat(RowPair rows, size_t x, size_t count)
{
    Block block = convert_block(rows, x);
    memset(rows.upper_lumas + x, block.upper[0], count);
    memset(rows.lower_lumas + x, block.upper[0], count);
    memset(rows.blues + x / 2, block.blue, count / 2);
    memset(rows.reds + x / 2, block.red, count / 2);
}

/* The rows `y` and `y + 1`, from `left` up to `right`. */
static void convert_row_pair(uint8_t *planes, Image image, size_t y, size_t left, size_t right)
{
    size_t width = (size_t)image.width;
    size_t area = width * (size_t)image.height;
    uint8_t *blues = planes + area + y * width / 4;
    RowPair rows = {image.pixels + 3 * y * width,
                    image.pixels + 3 * (y + 1) * width,
                    planes + y * width,
                    planes + (y + 1) * width,
                    blues,
                    blues + area / 4};
    if (right - left == CANVAS_TILE_WIDTH && is_flat(rows, left, CANVAS_TILE_WIDTH)) {
        convert_flat(rows, left, CANVAS_TILE_WIDTH);
        return;
    }
    for (size_t start = left; start < right; start += RUN) {
        if (start + RUN <= right && is_flat(rows, start, RUN)) {
            convert_flat(rows, start, RUN);
            continue;
        }
        for (size_t x = start; x < start + RUN && x < right; x += 2) {
            Block block = convert_block(rows, x);
            memcpy(rows.upper_lumas + x, block.upper, 2);
            memcpy(rows.lower_lumas + x, block.lower, 2);
            rows.blues[x / 2] = block.blue;
            rows.reds[x / 2] = block.red;
        }
    }
}

static void convert_tile(uint8_t *planes, Image image, int column, int row)
{
    int left = column * CANVAS_TILE_WIDTH;
    int right = left + CANVAS_TILE_WIDTH < image.width ? left + CANVAS_TILE_WIDTH : image.width;
    int top = row * CANVAS_TILE_HEIGHT;
    for (int y = top; y < top + CANVAS_TILE_HEIGHT && y < image.height; y += 2) {
        convert_row_pair(planes, image, (size_t)y, (size_t)left, (size_t)right);
    }
}

void yuv_frame_update(Buffer *frame, const Canvas *canvas)
{
    Image image = canvas_image(canvas);
    bool is_first = frame->length == 0;
    if (is_first) {
        size_t size = (size_t)image.width * (size_t)image.height * 3 / 2;
        buffer_reserve(frame, size);
        frame->length = size;
    }
    for (int row = 0; row * CANVAS_TILE_HEIGHT < image.height; row++) {
        for (int column = 0; column * CANVAS_TILE_WIDTH < image.width; column++) {
            if (is_first || canvas_tile_changed(canvas, column, row)) {
                convert_tile((uint8_t *)frame->bytes, image, column, row);
            }
        }
    }
}
