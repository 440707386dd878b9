/* Numbers in the outputs read back as the same double, and are no longer than they must be. */
#include "base/decimal.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "support/testing.h"

typedef struct {
    char text[DECIMAL_ROOM];
} Written;

static Written written(const Decimals *decimals, double value, char mark)
{
    Written number;
    *decimal_write(decimals, number.text, value, mark) = '\0';
    return number;
}

static int significant_digits(const char *text)
{
    int digits = 0, ending_zeros = 0;
    for (text += strspn(text, "-0."); *text != '\0' && *text != 'e'; text++) {
        if (*text != '.') {
            digits++;
            ending_zeros = *text == '0' ? ending_zeros + 1 : 0;
        }
    }
    return digits - ending_zeros;
}

static void assert_shortest_round_trip(const Decimals *decimals, double value)
{
    Written number = written(decimals, value, '.');
    char *end, shorter[320];
    if (strtod(number.text, &end) != value || *end != '\0') {
        fail_msg("%.17g was written as %s", value, number.text);
    }
    assert_true(strlen(number.text) <= DECIMAL_LONGEST);
    int digits = significant_digits(number.text);
    snprintf(shorter, sizeof shorter, "%.*g", digits - 1, value);
    if (digits > 1 && strtod(shorter, NULL) == value) {
        fail_msg("%s would have done for %s", shorter, number.text);
    }
}

TEST(numbers_are_laid_out_as_people_write_them)
{
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "0"},
        {1, "1"},
        {-1200, "-1200"},
        {0.1 + 0.2, "0.30000000000000004"},
        {0.00025, "0.00025"},
        {2.5e-5, "2.5e-05"},
        {1e15, "1000000000000000"},
        {1e16, "1e+16"},
        {1e23, "1e+23"},
        {1.67e-27, "1.67e-27"},
        {5e-324, "5e-324"},
        {-DBL_MAX, "-1.7976931348623157e+308"},
        {-INFINITY, "-inf"},
        {NAN, "nan"},
    };
    Decimals *decimals = decimals_create();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(written(decimals, cases[i].value, '.').text, cases[i].text);
    }
    assert_string_equal(written(decimals, -0.025, ',').text, "-0,025");
    assert_string_equal(written(decimals, 1.67e-27, ',').text, "1,67e-27");
    assert_string_equal(written(decimals, 1200, ',').text, "1200");
    free(decimals);
}

TEST(powers_of_two_and_ten_and_their_neighbours_round_trip)
{
    Decimals *decimals = decimals_create();
    for (int exponent = -1073; exponent <= 1023; exponent++) {
        char ten[16];
        snprintf(ten, sizeof ten, "1e%d", exponent * 3 / 10);
        const double powers[] = {ldexp(1, exponent), strtod(ten, NULL)};
        for (int i = 0; i < COUNT_OF(powers); i++) {
            assert_shortest_round_trip(decimals, powers[i]);
            assert_shortest_round_trip(decimals, nextafter(powers[i], 0));
            assert_shortest_round_trip(decimals, nextafter(powers[i], INFINITY));
        }
    }
    free(decimals);
}

TEST(random_doubles_round_trip)
{
    Decimals *decimals = decimals_create();
    Random random = {1};
    for (int i = 0; i < 50000; i++) {
        uint64_t bits = random_bits(&random) >> (i % 16 == 0 ? 12 + i % 47 : 0);
        double value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value)) {
            assert_shortest_round_trip(decimals, value);
        }
        assert_shortest_round_trip(decimals, random_between(&random, -20, 20));
        assert_shortest_round_trip(decimals, random_below(&random, 1000000) / 1000.0);
    }
    free(decimals);
}

TEST(counts_are_written_in_full)
{
    for (long long power = 1; power <= 10000000000000000; power *= 10) {
        for (long long count = power - 1; count <= power; count++) {
            char text[DECIMAL_ROOM], expected[24];
            *decimal_write_count(text, count) = '\0';
            snprintf(expected, sizeof expected, "%lld", count);
            assert_string_equal(text, expected);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_laid_out_as_people_write_them),
        cmocka_unit_test(powers_of_two_and_ten_and_their_neighbours_round_trip),
        cmocka_unit_test(random_doubles_round_trip),
        cmocka_unit_test(counts_are_written_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
