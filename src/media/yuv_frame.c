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

static bool is_flat_run(const uint8_t *upper, const uint8_t *lower)
{
    const size_t size = (size_t)3 * RUN;
    return memcmp(upper, lower, size) == 0 && memcmp(upper, upper + 3, size - 3) == 0;
}

/* The rows `y` and `y + 1`, from `left` up to `right`. */
static void convert_row_pair(uint8_t *planes, Image image, size_t y, size_t left, size_t right)
{
    size_t width = (size_t)image.width;
    size_t area = width * (size_t)image.height;
    uint8_t *lumas = planes + y * width;
    uint8_t *blues = planes + area + y * width / 4;
    uint8_t *reds = blues + area / 4;
    for (size_t x = left; x < right; x += 2) {
        const uint8_t *upper = image.pixels + 3 * (y * width + x);
        const uint8_t *lower = upper + 3 * width;
        int red = upper[0] + upper[3] + lower[0] + lower[3];
        int green = upper[1] + upper[4] + lower[1] + lower[4];
        int blue = upper[2] + upper[5] + lower[2] + lower[5];
        lumas[x] = luma(upper);
        lumas[x + 1] = luma(upper + 3);
        lumas[width + x] = luma(lower);
        lumas[width + x + 1] = luma(lower + 3);
        blues[x / 2] = (uint8_t)((U_RED * red + U_GREEN * green + U_BLUE * blue + CHROMA_OFFSET) >>
                                 CHROMA_SHIFT);
        reds[x / 2] = (uint8_t)((V_RED * red + V_GREEN * green + V_BLUE * blue + CHROMA_OFFSET) >>
                                CHROMA_SHIFT);
        if (x % RUN == 0 && x + RUN <= right && is_flat_run(upper, lower)) {
            memset(lumas + width + x, lumas[x], RUN);
            memset(lumas + x, lumas[x], RUN);
            memset(blues + x / 2, blues[x / 2], RUN / 2);
            memset(reds + x / 2, reds[x / 2], RUN / 2);
            x += RUN - 2;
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
