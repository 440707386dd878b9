#include "base/figure.h"
#include "base/gauge.h"
#include "support/testing.h"

TEST(keeps_significant_figures_and_drops_trailing_zeros)
{
    assert_string_equal(figure(1.23456, 4).text, "1.235");
    assert_string_equal(figure(2, 4).text, "2");
    assert_string_equal(figure(-0.5, 4).text, "−0.5");
    assert_string_equal(figure(32049, 3).text, "32000");
    assert_string_equal(figure(100, 3).text, "100");
    assert_string_equal(figure(0.00012344, 3).text, "0.000123");
}

TEST(writes_large_and_small_numbers_with_a_power_of_ten)
{
    assert_string_equal(figure(2.22e-16, 2).text, "2.2×10⁻¹⁶");
    assert_string_equal(figure(999999.9, 3).text, "1×10⁶");
    assert_string_equal(figure(-1.7976931348623157e308, 17).text, "−1.7976931348623157×10³⁰⁸");
}

TEST(has_one_zero_and_signs_for_what_is_not_finite)
{
    assert_string_equal(figure(-0.0, 3).text, "0");
    assert_string_equal(figure(-INFINITY, 3).text, "−∞");
    assert_string_equal(figure(NAN, 3).text, "?");
}

TEST(groups_thousands)
{
    assert_string_equal(figure_count(314).text, "314");
    assert_string_equal(figure_count(314159).text, "314,159");
    assert_string_equal(figure_count(-1000000).text, "−1,000,000");
}

TEST(rounds_steps_up_to_one_two_or_five)
{
    assert_near(figure_round_step(1), 1, 0);
    assert_near(figure_round_step(0.13), 0.2, 1e-16);
    assert_near(figure_round_step(30), 50, 0);
    assert_near(figure_round_step(5.1), 10, 0);
}

TEST(an_answer_has_exactly_its_figures)
{
    assert_string_equal(figure_fixed(3, 3).text, "3.00");
    assert_string_equal(figure_fixed(-0.025, 3).text, "−0.0250");
    assert_string_equal(figure_fixed(3.125, 3).text, "3.13");
    assert_string_equal(figure_fixed(99960, 3).text, "1.00×10⁵");
    assert_string_equal(figure_fixed(6.793e-17, 3).text, "6.79×10⁻¹⁷");
    assert_string_equal(figure_fixed(0, 3).text, "0");
}

TEST(an_axis_has_round_ticks_that_rounding_error_does_not_move)
{
    Axis axis = axis_over(-0.25, 0.1 * 3, 0.07);
    assert_near(axis.step, 0.1, 0);
    assert_int_equal(axis_first_tick(axis), -2);
    assert_int_equal(axis_last_tick(axis), 3);
    axis = axis_to_ticks(axis, 1e-6);
    assert_near(axis_share(axis, 0), 0.5, 1e-15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_significant_figures_and_drops_trailing_zeros),
        cmocka_unit_test(writes_large_and_small_numbers_with_a_power_of_ten),
        cmocka_unit_test(has_one_zero_and_signs_for_what_is_not_finite),
        cmocka_unit_test(groups_thousands),
        cmocka_unit_test(rounds_steps_up_to_one_two_or_five),
        cmocka_unit_test(an_answer_has_exactly_its_figures),
        cmocka_unit_test(an_axis_has_round_ticks_that_rounding_error_does_not_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
