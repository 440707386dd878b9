/* The digits are found by Giulietti's Schubfach method: scale the interval of reals that round to
 * the double by a power of ten, such that it holds at least one whole number and at most one
 * multiple of ten, then take that multiple or else the nearest whole number. */
#include "base/decimal.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "base/memory.h"

enum {
    LOWEST_POWER = -292,
    HIGHEST_POWER = 324,
    LIMB_COUNT = 40, /* of 32 bits: holds 10^324 and leaves 128 bits of 1/10^292 */
    DIGIT_COUNT = 17,
    LOWEST_PLAIN = -4, /* between these powers of ten a number has no exponent */
    HIGHEST_PLAIN = 15
};

__extension__ typedef unsigned __int128 Wide;

struct Decimals {
    Wide powers[HIGHEST_POWER - LOWEST_POWER + 1]; /* the leading 128 bits, rounded up */
    char quads[10000][4];
};

typedef struct {
    uint32_t limbs[LIMB_COUNT]; /* the lowest first */
} Big;

/* digits × 10^exponent */
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

static void multiply_by_ten(Big *big)
{
    uint64_t carry = 0;
    for (int i = 0; i < LIMB_COUNT; i++) {
        carry += (uint64_t)big->limbs[i] * 10;
        big->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

static void divide_by_ten(Big *big)
{
    uint64_t rest = 0;
    for (int i = LIMB_COUNT - 1; i >= 0; i--) {
        rest = rest << 32 | big->limbs[i];
        big->limbs[i] = (uint32_t)(rest / 10);
        rest %= 10;
    }
}

/* Of a number that is at least 2^128. */
static Wide leading_bits_rounded_up(const Big *big)
{
    int top = LIMB_COUNT - 1;
    while (big->limbs[top] == 0) {
        top--;
    }
    Wide bits = 0;
    for (int i = top; i > top - 4; i--) {
        bits = bits << 32 | big->limbs[i];
    }
    int shift = __builtin_clz(big->limbs[top]);
    uint64_t next = (uint64_t)big->limbs[top - 4] << shift;
    bool has_more = (uint32_t)next != 0;
    for (int i = 0; i < top - 4; i++) {
        has_more |= big->limbs[i] != 0;
    }
    return (bits << shift | next >> 32) + has_more;
}

Decimals *decimals_create(void)
{
    Decimals *decimals = memory_allocate(1, sizeof *decimals);
    Big big = {.limbs[4] = 1};
    for (int power = 0; power <= HIGHEST_POWER; power++) {
        decimals->powers[power - LOWEST_POWER] = leading_bits_rounded_up(&big);
        multiply_by_ten(&big);
    }
    big = (Big){.limbs[LIMB_COUNT - 1] = 1};
    for (int power = -1; power >= LOWEST_POWER; power--) {
        divide_by_ten(&big);
        decimals->powers[power - LOWEST_POWER] = leading_bits_rounded_up(&big);
    }
    for (int quad = 0; quad < COUNT_OF(decimals->quads); quad++) {
        for (int place = 3, rest = quad; place >= 0; place--, rest /= 10) {
            decimals->quads[quad][place] = (char)('0' + rest % 10);
        }
    }
    return decimals;
}

/* The top 64 bits of the product, made odd if it is inexact so that comparisons stay true. */
static uint64_t scale(Wide power, uint64_t value)
{
    Wide product = (power >> 64) * value + ((Wide)(uint64_t)power * value >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* Of a finite double above zero. The result may end in zeros. */
static Decimal shortest(const Decimals *decimals, uint64_t bits)
{
    uint64_t hidden_bit = UINT64_C(1) << 52, fraction = bits & (hidden_bit - 1);
    int biased = (int)(bits >> 52);
    uint64_t significand = biased > 0 ? fraction | hidden_bit : fraction;
    int binary_exponent = (biased > 0 ? biased : 1) - 1075;
    bool is_lopsided = fraction == 0 && biased > 1; /* the double below is half as far away */

    /* The constants are log10(2), log10(4/3) and log2(10) in fixed point. */
    int exponent = (binary_exponent * 1262611 - (is_lopsided ? 524031 : 0)) >> 22;
    int shift = binary_exponent + ((-exponent * 1741647) >> 19) + 1;
    Wide power = decimals->powers[-exponent - LOWEST_POWER];

    /* In quarters. A tie rounds to the even significand, so only an even one owns its bounds. */
    uint64_t is_odd = significand & 1;
    uint64_t low = scale(power, (4 * significand - 2 + is_lopsided) << shift) + is_odd;
    uint64_t middle = scale(power, 4 * significand << shift);
    uint64_t high = scale(power, (4 * significand + 2) << shift) - is_odd;

    uint64_t whole = middle / 4, tens = whole / 10;
    bool tens_fit = low <= 40 * tens, next_tens_fit = 40 * tens + 40 <= high;
    bool whole_fits = low <= 4 * whole, next_fits = 4 * whole + 4 <= high;
    bool next_is_nearer = middle + (whole & 1) > 4 * whole + 2;
    uint64_t nearest = whole + (next_fits & (!whole_fits | next_is_nearer));
    /* A mask rather than a branch, which would be mispredicted half the time. */
    uint64_t take_tens = -(uint64_t)((tens_fit != next_tens_fit) & (whole >= 10));
    return (Decimal){(10 * (tens + next_tens_fit) & take_tens) | (nearest & ~take_tens), exponent};
}

/* All seventeen, with zeros in front. */
static inline void write_digits(const Decimals *decimals, char *text, uint64_t digits)
{
    uint32_t high = (uint32_t)(digits / 100000000), low = (uint32_t)(digits % 100000000);
    text[0] = (char)('0' + high / 100000000);
    memcpy(text + 1, decimals->quads[high / 10000 % 10000], 4);
    memcpy(text + 5, decimals->quads[high % 10000], 4);
    memcpy(text + 9, decimals->quads[low / 10000], 4);
    memcpy(text + 13, decimals->quads[low % 10000], 4);
}

char *decimal_write_count(char *text, int64_t count)
{
    int length = 1;
    for (int64_t bound = 10; bound <= count; bound *= 10) {
        length++;
    }
    for (int place = length - 1; place >= 0; place--, count /= 10) {
        text[place] = (char)('0' + count % 10);
    }
    return text + length;
}

/* Drops the zeros that end a fraction, and the mark if they were all of it. */
static char *trim_fraction(char *end, char mark)
{
    end -= end[-1] == '0';
    while (end[-1] == '0') {
        end--;
    }
    return end - (end[-1] == mark);
}

/* `leading` is the power of ten of the first of the seventeen digits. */
static char *lay_out(const Decimals *decimals, char *text, uint64_t digits, int leading, char mark)
{
    if (leading < 0 && leading >= LOWEST_PLAIN) {
        memset(text, '0', 8);
        text[1] = mark;
        write_digits(decimals, text + 1 - leading, digits);
        return trim_fraction(text + 1 - leading + DIGIT_COUNT, mark);
    }
    bool is_plain = leading >= 0 && leading <= HIGHEST_PLAIN;
    int before_mark = is_plain ? leading + 1 : 1;
    write_digits(decimals, text + 1, digits);
    for (int i = 0; i < before_mark; i++) {
        text[i] = text[i + 1];
        text[i + 1] = mark;
    }
    char *end = trim_fraction(text + 1 + DIGIT_COUNT, mark);
    if (is_plain) {
        return end;
    }
    *end++ = 'e';
    *end++ = leading < 0 ? '-' : '+';
    int size = abs(leading), length = size < 100 ? 2 : 3;
    memcpy(end, &decimals->quads[size < 100 ? size * 100 : size * 10], 4);
    return end + length;
}

char *decimal_write(const Decimals *decimals, char *text, double value, char mark)
{
    *text = '-';
    text += value < 0;
    value = fabs(value);
    if (value == 0 || !isfinite(value)) {
        const char *word = value == 0 ? "0" : isinf(value) ? "inf" : "nan";
        return (char *)memcpy(text, word, strlen(word) + 1) + strlen(word);
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    Decimal decimal = shortest(decimals, bits);
    /* There are sixteen digits or seventeen, unless the double is subnormal. */
    do {
        bool is_short = decimal.digits < UINT64_C(10000000000000000);
        decimal.digits *= 1 + 9 * (uint64_t)is_short;
        decimal.exponent -= is_short;
    } while (decimal.digits < UINT64_C(10000000000000000));
    return lay_out(decimals, text, decimal.digits, decimal.exponent + DIGIT_COUNT - 1, mark);
}
