#include "base/memory.h"
#include "scenario/units/quantity.h"
#include "support/testing.h"

typedef struct {
    const char *text;
    Dimension dimension;
    double value;
} Example;

static Quantity parsed(const char *text, Dimension dimension, DecimalMark mark)
{
    Quantity quantity;
    Buffer problem = {0};
    if (!quantity_parse_marked(text, dimension, mark, &quantity, &problem)) {
        fail_msg("%s", problem.bytes);
    }
    return quantity;
}

static void assert_examples(const Example *examples, int count, double relative_tolerance)
{
    for (int i = 0; i < count; i++) {
        double value = parsed(examples[i].text, examples[i].dimension, DECIMAL_EITHER).value;
        if (fabs(value - examples[i].value) > relative_tolerance * fabs(value)) {
            fail_msg("%s is %.17g, not %.17g", examples[i].text, value, examples[i].value);
        }
    }
}

TEST(every_spelling_of_a_number_gives_the_very_same_double)
{
    static const struct {
        double value;
        const char *spellings[12];
    } numbers[] = {
        {1.5, {"1.5", "1,5", "+1.50", "1.500", "3/2", "3 / 2", "15e-1", "１．５", " 1.5\u00a0"}},
        {0.5, {".5", ",5", "0,500", "½", "1⁄2", "5E-1", "5 × 10⁻¹", "5×10−1", "5*10^(-1)"}},
        {-2, {"-2", "−2", "–2", "‐2", "- 2", "－2", "-2.", "\u200e-2"}},
        {7e6,
         {"7e6", "7.0 x 10^6", "7,0·10⁶", "7X10**6", "7,000,000", "7.000.000", "7 000 000",
          "7\u202f000\u202f000", "7'000'000", "7_000_000", "7e+06"}},
        {1500.25, {"1,500.25", "1.500,25", "1 500,25", "1500,250"}},
        {1e-3, {"10^-3", "10⁻³", "0.001 000"}},
    };
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        for (const char *const *text = numbers[i].spellings; *text; text++) {
            assert_examples(&(Example){*text, DIMENSION_NUMBER, numbers[i].value}, 1, 0);
        }
    }
}

TEST(decimal_units_convert_without_rounding)
{
    static const Example examples[] = {
        {"170 g", DIMENSION_MASS, 0.17},
        {"170g", DIMENSION_MASS, 0.17},
        {"170 Grams", DIMENSION_MASS, 0.17},
        {"2 KG", DIMENSION_MASS, 2},
        {"2㎏", DIMENSION_MASS, 2},
        {"1.2 t", DIMENSION_MASS, 1200},
        {"1 mg", DIMENSION_MASS, 1e-6},
        {"1 Mg", DIMENSION_MASS, 1000},
        {"5.7 cm", DIMENSION_LENGTH, 0.057},
        {"3 μm", DIMENSION_LENGTH, 3e-6},
        {"2 metres", DIMENSION_LENGTH, 2},
        {"2초", DIMENSION_TIME, 2},
        {"2 sec.", DIMENSION_TIME, 2},
        {"1/240 s", DIMENSION_TIME, 1.0 / 240},
        {"2 ms", DIMENSION_TIME, 0.002},
        {"36 km/h", DIMENSION_SPEED, 10},
        {"7.2 km / hr", DIMENSION_SPEED, 2},
        {"36 km h⁻¹", DIMENSION_SPEED, 10},
        {"3 ms-1", DIMENSION_SPEED, 3},
        {"3 m·s⁻¹", DIMENSION_SPEED, 3},
        {"3 m.s^-1", DIMENSION_SPEED, 3},
        {"3 mms-1", DIMENSION_SPEED, 0.003},
        {"시속 36km", DIMENSION_SPEED, 10},
        {"초속 3미터", DIMENSION_SPEED, 3},
        {"시속 36 km/h", DIMENSION_SPEED, 10},
        {"3 mps", DIMENSION_SPEED, 3},
        {"0.150-kg", DIMENSION_MASS, 0.15},
        {"0.5배속", DIMENSION_RATIO, 0.5},
        {"30o", DIMENSION_ANGLE, 30},
        {"3㎧", DIMENSION_SPEED, 3},
        {"3 meters per second", DIMENSION_SPEED, 3},
        {"9.8 m/s²", DIMENSION_ACCELERATION, 9.8},
        {"9,8 m/s/s", DIMENSION_ACCELERATION, 9.8},
        {"980 cm s-2", DIMENSION_ACCELERATION, 9.8},
        {"9.8 N/kg", DIMENSION_ACCELERATION, 9.8},
        {"80 %", DIMENSION_RATIO, 0.8},
        {"4×", DIMENSION_RATIO, 4},
        {"30°", DIMENSION_ANGLE, 30},
        {"30º", DIMENSION_ANGLE, 30},
        {"30 ˚", DIMENSION_ANGLE, 30},
        {"30도", DIMENSION_ANGLE, 30},
        {"π/6", DIMENSION_ANGLE, 30},
        {"-2pi/3 rad", DIMENSION_ANGLE, -120},
        {"2 mJ", DIMENSION_ENERGY, 0.002},
        {"2 MJ", DIMENSION_ENERGY, 2e6},
        {"2 kg m^2/s^2", DIMENSION_ENERGY, 2},
        {"4.5 kN", DIMENSION_FORCE, 4500},
        {"3 kg·m/s²", DIMENSION_FORCE, 3},
        {"3 kg·m/s", DIMENSION_MOMENTUM, 3},
        {"3 kgms-1", DIMENSION_MOMENTUM, 3},
        {"3 kg m s⁻¹", DIMENSION_MOMENTUM, 3},
        {"3 Ns", DIMENSION_MOMENTUM, 3},
        {"3 newton-seconds", DIMENSION_MOMENTUM, 3},
        {"3 g cm/s", DIMENSION_MOMENTUM, 3e-5},
        {"3 kN ms", DIMENSION_MOMENTUM, 3},
        {"3 N/cm", DIMENSION_STIFFNESS, 300},
        {"3 Nm-1", DIMENSION_STIFFNESS, 3},
        {"3 kg·m²", DIMENSION_INERTIA, 3},
        {"3 g cm2", DIMENSION_INERTIA, 3e-7},
        {"3 rad s⁻¹", DIMENSION_SPIN, 3},
    };
    assert_examples(examples, COUNT_OF(examples), 0);
}

TEST(other_units_have_their_defined_sizes)
{
    static const Example examples[] = {
        {"16 oz", DIMENSION_MASS, 0.45359237},
        {"1 u", DIMENSION_MASS, 1.660539e-27},
        {"12 in", DIMENSION_LENGTH, 0.3048},
        {"60 mph", DIMENSION_SPEED, 26.8224},
        {"88 ft/s", DIMENSION_SPEED, 26.8224},
        {"60 miles per hour", DIMENSION_SPEED, 26.8224},
        {"0.1c", DIMENSION_SPEED, 29979245.8},
        {"2 MeV", DIMENSION_ENERGY, 3.204353e-13},
        {"2eV", DIMENSION_ENERGY, 3.204353e-19},
        {"1 rad", DIMENSION_ANGLE, 57.29578},
        {"1 g", DIMENSION_ACCELERATION, 9.80665},
        {"1 slug", DIMENSION_MASS, 14.5939},
        {"1 lb", DIMENSION_FORCE, 4.448222},
        {"1 ft·lb", DIMENSION_ENERGY, 1.355818},
        {"1 lb·s", DIMENSION_MOMENTUM, 4.448222},
        {"1 lb/in", DIMENSION_STIFFNESS, 175.1268},
        {"1 slug ft²", DIMENSION_INERTIA, 1.355818},
        {"60 rpm", DIMENSION_SPIN, 6.283185},
        {"1 MeV/c", DIMENSION_MOMENTUM, 5.344286e-22},
        {"931.494 MeV/c²", DIMENSION_MASS, 1.660539e-27},
        {"1 kcal", DIMENSION_ENERGY, 4184},
    };
    assert_examples(examples, COUNT_OF(examples), 1e-6);
}

TEST(a_refusal_names_its_cause)
{
    static const struct {
        const char *text;
        Dimension dimension;
        const char *says;
    } refusals[] = {
        {"1,500", DIMENSION_MASS, "write 1500 or 1.500"},
        {"1.5 cm", DIMENSION_MASS, "is a length, not a mass"},
        {"3 stone", DIMENSION_MASS, "unknown unit \"stone\""},
        {"3 MG", DIMENSION_MASS, "milligrams or megagrams"},
        {"150 gr", DIMENSION_MASS, "grams or grains"},
        {"2 tons", DIMENSION_MASS, "2000 lb"},
        {"2 Mm", DIMENSION_LENGTH, "megametres"},
        {"2 Mm/s", DIMENSION_SPEED, "megametres"},
        {"2 N Ms", DIMENSION_MOMENTUM, "megaseconds"},
        {"2 Nm", DIMENSION_LENGTH, "newton metres"},
        {"2 Ns", DIMENSION_TIME, "newton seconds"},
        {"2 kN", DIMENSION_SPEED, "kilonewtons"},
        {"1 Cal", DIMENSION_ENERGY, "4184 J"},
        {"1 Calories", DIMENSION_ENERGY, "4184 J"},
        {"2 N/s", DIMENSION_MOMENTUM, "unknown unit"},
        {"2 Hz", DIMENSION_SPIN, "rev/s or rpm"},
        {"3 km/h/s", DIMENSION_ACCELERATION, "unknown unit"},
        {"7.0 × 106", DIMENSION_SPEED, "no ^"},
        {"3 kg", DIMENSION_NUMBER, "plain number"},
        {"30° from the vertical", DIMENSION_ANGLE, "anticlockwise from the right"},
        {"3 m/s backwards", DIMENSION_SPEED, "3 m/s west"},
        {"at rest", DIMENSION_SPEED, "write 0"},
        {"2.0 ± 0.1 kg", DIMENSION_MASS, "within"},
        {"2 kg // heavy", DIMENSION_MASS, "a space and #"},
        {"2 kg (cart A)", DIMENSION_MASS, "remove \"(cart A)\""},
        {"0.8,", DIMENSION_RATIO, "remove \",\""},
        {"m = 2 kg", DIMENSION_MASS, "nothing before it"},
        {"5√2", DIMENSION_SPEED, "work it out"},
        {"20 N", DIMENSION_MASS, "is a weight"},
        {"1분 30초", DIMENSION_TIME, "a single one"},
        {"시속 36", DIMENSION_SPEED, "not a number"},
        {"1/0", DIMENSION_TIME, "divides by zero"},
        {"1e999", DIMENSION_TIME, "too large"},
        {"1e-999", DIMENSION_TIME, "too small"},
        {"1e99999999999999999999", DIMENSION_TIME, "too large"},
        {"", DIMENSION_TIME, "not a number"},
        {"nan", DIMENSION_TIME, "not a number"},
        {".inf", DIMENSION_TIME, "not a number"},
        {"1.2.3", DIMENSION_TIME, "not a number"},
        {"3 4", DIMENSION_TIME, "not a number"},
        {"1½", DIMENSION_TIME, "not a number"},
        {"1:30", DIMENSION_TIME, "not a number"},
        {"1-2", DIMENSION_TIME, "not a number"},
        {"2^3", DIMENSION_TIME, "not a number"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        Quantity quantity;
        Buffer problem = {0};
        assert_false(quantity_parse(refusals[i].text, refusals[i].dimension, &quantity, &problem));
        assert_contains(problem.bytes, refusals[i].says);
        buffer_free(&problem);
    }
}

TEST(a_known_decimal_mark_settles_only_what_is_ambiguous)
{
    assert_near(parsed("1,500", DIMENSION_MASS, DECIMAL_COMMA).value, 1.5, 0);
    assert_near(parsed("1,500", DIMENSION_MASS, DECIMAL_POINT).value, 1500, 0);
    assert_near(parsed("1.500", DIMENSION_MASS, DECIMAL_COMMA).value, 1500, 0);
    assert_near(parsed("1.5", DIMENSION_MASS, DECIMAL_COMMA).value, 1.5, 0);
}

TEST(the_last_digit_is_worth_what_its_place_and_unit_say)
{
    assert_near(parsed("3.00", DIMENSION_SPEED, DECIMAL_EITHER).last_digit, 0.01, 0);
    assert_near(parsed("1.5e6", DIMENSION_SPEED, DECIMAL_EITHER).last_digit, 1e5, 0);
    assert_near(parsed("36 km/h", DIMENSION_SPEED, DECIMAL_EITHER).last_digit, 1 / 3.6, 1e-15);
    assert_near(parsed("1/3", DIMENSION_SPEED, DECIMAL_EITHER).last_digit, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_number_gives_the_very_same_double),
        cmocka_unit_test(decimal_units_convert_without_rounding),
        cmocka_unit_test(other_units_have_their_defined_sizes),
        cmocka_unit_test(a_refusal_names_its_cause),
        cmocka_unit_test(a_known_decimal_mark_settles_only_what_is_ambiguous),
        cmocka_unit_test(the_last_digit_is_worth_what_its_place_and_unit_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
