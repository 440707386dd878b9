#include "raster/paint/blend.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

void blend_portable(Image image, Box box, const Mask *mask, Color color)
{
    for (int y = box.top; y < box.bottom; y++) {
        const uint8_t *values = mask_at(mask, box.left, y);
        uint8_t *pixel = image_at(image, box.left, y);
        for (int x = 0; x < box_width(box); x++, pixel += 3) {
            if (values[x] != 0) {
                int alpha = blend_divide(values[x] * color.a);
                pixel[0] = blend_divide(color.r * alpha + pixel[0] * (255 - alpha));
                pixel[1] = blend_divide(color.g * alpha + pixel[1] * (255 - alpha));
                pixel[2] = blend_divide(color.b * alpha + pixel[2] * (255 - alpha));
            }
        }
    }
}

#ifdef __x86_64__

#define AVX2 __attribute__((target("avx2")))

/* A vector holds ten pixels and two spare bytes. */
enum {
    STRIP = 10
};

/* The vector's 32 bytes, widened to 16 bits. */
typedef struct {
    __m256i low, high;
} Wide;

AVX2 static inline Wide widen(__m256i bytes)
{
    return (Wide){_mm256_unpacklo_epi8(bytes, _mm256_setzero_si256()),
                  _mm256_unpackhi_epi8(bytes, _mm256_setzero_si256())};
}

AVX2 static inline __m256i divide(__m256i value)
{
    return _mm256_mulhi_epu16(_mm256_add_epi16(value, _mm256_set1_epi16(128)),
                              _mm256_set1_epi16(257));
}

AVX2 static inline __m256i mix(__m256i under, __m256i over, __m256i coverage, __m256i opacity)
{
    __m256i alpha = divide(_mm256_mullo_epi16(coverage, opacity));
    __m256i rest = _mm256_sub_epi16(_mm256_set1_epi16(255), alpha);
    return divide(
        _mm256_add_epi16(_mm256_mullo_epi16(over, alpha), _mm256_mullo_epi16(under, rest)));
}

/* Works down strips, not along rows, as each vector overlaps the next in its row and would have to
 * wait for it. Bytes past the box get no coverage, and are written back unchanged. */
AVX2 static void blend_avx2(Image image, Box box, const Mask *mask, Color color)
{
    const __m256i pixel_of_byte =
        _mm256_setr_epi8(0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8,
                         8, 8, 9, 9, 9, 10, 10);
    const __m256i channel_of_byte =
        _mm256_setr_epi8(0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0,
                         1, 2, 0, 1, 2, 0, 1);
    Wide over = widen(_mm256_shuffle_epi8(_mm256_set1_epi32(color.r | color.g << 8 | color.b << 16),
                                          channel_of_byte));
    __m256i opacity = _mm256_set1_epi16(color.a);
    ptrdiff_t mask_stride = mask->stride;
    ptrdiff_t image_stride = (ptrdiff_t)image.width * 3;
    for (int x = box.left; x < box.right; x += STRIP) {
        __m256i count = _mm256_set1_epi8((char)int_min(STRIP, box.right - x));
        __m256i wanted = _mm256_cmpgt_epi8(count, pixel_of_byte);
        const uint8_t *values = mask_at(mask, x, box.top);
        uint8_t *pixels = image_at(image, x, box.top);
        for (int row = 0; row < box_height(box); row++) {
            __m128i strip = _mm_loadu_si128((const __m128i_u *)(values + row * mask_stride));
            __m256i spread = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(strip), pixel_of_byte);
            if (_mm256_testz_si256(spread, wanted)) {
                continue;
            }
            __m256i_u *target = (__m256i_u *)(pixels + row * image_stride);
            Wide coverage = widen(_mm256_and_si256(spread, wanted));
            Wide under = widen(_mm256_loadu_si256(target));
            __m256i low = mix(under.low, over.low, coverage.low, opacity);
            __m256i high = mix(under.high, over.high, coverage.high, opacity);
            _mm256_storeu_si256(target, _mm256_packus_epi16(low, high));
        }
    }
}

#endif

Blend *blend_fastest(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        return blend_avx2;
    }
#endif
    return blend_portable;
}
