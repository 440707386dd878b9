#include "scenario/icons.h"
#include "support/testing.h"

TEST(every_name_and_synonym_finds_its_own_icon)
{
    for (Icon icon = ICON_NONE + 1; icon < ICON_COUNT; icon++) {
        assert_int_equal(icon_find(icon_name(icon)), icon);
        assert_string_equal(icon_names()[icon - 1], icon_name(icon));
        for (const char *const *synonym = icon_synonyms(icon); *synonym; synonym++) {
            assert_int_equal(icon_find(*synonym), icon);
        }
        assert_true(icon_size(icon).length > 0 && icon_size(icon).height > 0);
    }
    assert_null(icon_names()[ICON_COUNT - 1]);
}

TEST(case_and_separators_do_not_matter_but_letters_do)
{
    assert_int_equal(icon_find("Tennis Ball"), ICON_TENNIS_BALL);
    assert_int_equal(icon_find("merry-go-round"), ICON_ROUNDABOUT);
    assert_int_equal(icon_find("ca"), ICON_NONE);
    assert_int_equal(icon_find("carp"), ICON_NONE);
    assert_int_equal(icon_find(""), ICON_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_name_and_synonym_finds_its_own_icon),
        cmocka_unit_test(case_and_separators_do_not_matter_but_letters_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
