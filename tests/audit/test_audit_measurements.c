/* The physics of an audit of pupils' results, against answers worked by hand. */
#include <string.h>

#include "support/auditing.h"
#include "support/testing.h"

#define BIT(check) (1U << (check))
#define CARTS "m1,m2,u1,u2,v1,v2"
#define PUCKS "m1,m2,u1x,u1y,u2x,u2y,v1x,v1y,v2x,v2y"
#define PLACES ",x1,y1,x2,y2,r1,r2"

static unsigned failures(const char *text, double within)
{
    Auditing found = auditing_accept(text, within);
    unsigned failed = found.failed;
    auditing_free(&found);
    return failed;
}

TEST(reports_drift_and_restitution_for_each_row)
{
    Auditing found = auditing_accept(CARTS "\n2,1,3,0,1.5,3\n1,1,2,-2,-1,1.2\n", 0.06);
    assert_int_equal(found.rows.count, 2);
    const AuditedRow *exact = &found.rows.items[0], *rough = &found.rows.items[1];
    assert_near(exact->restitution, 0.5, 1e-15);
    assert_near(exact->findings.drift[CHECK_MOMENTUM], 0, 0);
    assert_near(exact->findings.energy_before, 9, 0);
    assert_near(exact->findings.energy_after, 6.75, 0);
    /* The total is 0, so the drift is over the sum of mass times speed. */
    assert_near(rough->findings.drift[CHECK_MOMENTUM], 0.2 / 4, 1e-15);
    assert_near(rough->restitution, 0.55, 1e-15);
    assert_int_equal(found.failed, 0);
    auditing_free(&found);
}

TEST(holds_drift_to_the_limit_given)
{
    const char *text = CARTS "\n1,1,1,0,0.02,0.95\n";
    assert_int_equal(failures(text, 0.031), 0);
    assert_int_equal(failures(text, 0.029), BIT(CHECK_MOMENTUM));
    assert_int_equal(failures(text, 0), BIT(CHECK_MOMENTUM));
    assert_int_equal(failures(text, EXACTLY), BIT(CHECK_MOMENTUM));
    assert_int_equal(failures(CARTS "\n1,1,0.3,0,0.1,0.2\n", 0), 0);
}

TEST(says_which_checks_the_columns_did_not_allow)
{
    Auditing found = auditing_accept(CARTS "\n2,1,3,0,1.5,3\n", EXACTLY);
    assert_null(audit_check_needs(&found.audit, CHECK_MOMENTUM));
    assert_contains(audit_check_needs(&found.audit, CHECK_ENERGY), "restitution");
    assert_contains(audit_check_needs(&found.audit, CHECK_IMPULSE_DIRECTION), "positions");
    assert_contains(audit_check_needs(&found.audit, CHECK_CONTACT_GAP), "radii");
    assert_int_equal(found.audit.checks[CHECK_ANGULAR_MOMENTUM].made, 0);
    auditing_free(&found);

    found = auditing_accept(PUCKS PLACES ",e\n1,1,5,0,0,0,1.8,2.4,3.2,-2.4,0,0,.8,-.6,.5,.5,1\n",
                            EXACTLY);
    for (int check = 0; check <= CHECK_CONTACT_GAP; check++) {
        assert_null(audit_check_needs(&found.audit, check));
        assert_int_equal(found.audit.checks[check].made, 1);
    }
    assert_int_equal(found.failed, 0);
    auditing_free(&found);
}

TEST(fails_the_impossible_with_no_restitution_given)
{
    assert_int_equal(failures(CARTS "\n1,1,1,0,-1,2\n", 0.05), BIT(CHECK_ENERGY));
    assert_int_equal(failures(CARTS "\n1,1,1,0,0.8,0.2\n", 0.05), BIT(CHECK_RESTITUTION));
    assert_int_equal(failures(CARTS "\n1,1,0,-1,-0.2,-0.8\n", 0.05), BIT(CHECK_RESTITUTION));
}

TEST(holds_a_row_to_its_stated_restitution)
{
    unsigned both = BIT(CHECK_ENERGY) | BIT(CHECK_RESTITUTION);
    assert_int_equal(failures(CARTS ",e\n2,1,3,0,1.5,3,0.5\n1,1,1,0,-1,2,3\n", EXACTLY), 0);
    assert_int_equal(failures(CARTS ",e\n2,1,3,0,1.5,3,elastic\n", 0.05), both);
    assert_int_equal(failures(CARTS ",e\n2,1,3,0,1.5,3,stick\n", 0.05), both);
    assert_int_equal(failures(CARTS ",e\n2,1,3,0,1.5,3,\n", EXACTLY), 0);
    /* Swapped masses in the formula. */
    assert_true(failures(CARTS ",e\n2,1,3,0,-1,2,1\n", 0.05) & BIT(CHECK_MOMENTUM));
}

TEST(knows_springs_sticking_and_walls)
{
    assert_int_equal(failures(CARTS "\n1,2,0,0,-2,1\n1,2,3,0,1,1\n", EXACTLY), 0);
    assert_int_equal(failures("m1,m2,u1,u2,v\n1,2,3,0,1\n", EXACTLY), 0);
    assert_int_equal(failures("m1,m2,u1,u2,v\n1,2,3,0,1.2\n", 0.05), BIT(CHECK_MOMENTUM));
    assert_int_equal(failures(CARTS ",type\n1,1,1,0,-1,2,Explosion\n", EXACTLY), 0);
    assert_int_equal(failures(PUCKS PLACES "\n1,1,2,0,0,0,1,0,1,0,0,0,.8,.6,.5,.5\n", EXACTLY), 0);

    Auditing found = auditing_accept(CARTS ",kind\n1,,-2,,1.5,,wall\n", EXACTLY);
    assert_near(found.rows.items->restitution, 0.75, 1e-15);
    assert_contains(audit_check_needs(&found.audit, CHECK_MOMENTUM), "wall");
    assert_int_equal(found.failed, 0);
    auditing_free(&found);
}

TEST(finds_the_normal_of_an_oblique_hit_from_velocities_alone)
{
    Auditing found = auditing_accept(PUCKS "\n1,1,5,0,0,0,2.6,1.8,2.4,-1.8\n", EXACTLY);
    assert_near(found.rows.items->restitution, 0.5, 1e-15);
    assert_int_equal(found.failed, 0);
    auditing_free(&found);

    found = auditing_accept("m1,m2,u1,u2,v1,v2,θ1,θ2\n1,1,5,0,3,4,53.13,-36.87\n", 1e-4);
    assert_true(found.audit.is_planar);
    assert_near(found.rows.items->restitution, 1, 1e-5);
    assert_int_equal(found.failed, 0);
    auditing_free(&found);
}

TEST(needs_geometry_to_catch_the_per_axis_formula)
{
#define SWAPPED "\n1,1,5,0,0,0,0,0,5,0"
    assert_int_equal(failures(PUCKS SWAPPED "\n", EXACTLY), 0);
    assert_int_equal(failures(PUCKS ",nx,ny" SWAPPED ",-4,3\n", EXACTLY),
                     BIT(CHECK_IMPULSE_DIRECTION));
    assert_int_equal(failures(PUCKS PLACES SWAPPED ",0,0,.8,-.6,.5,.5\n", EXACTLY),
                     BIT(CHECK_IMPULSE_DIRECTION) | BIT(CHECK_ANGULAR_MOMENTUM));
    assert_int_equal(failures(PUCKS PLACES SWAPPED ",0,0,.9995,0,.5,.5\n", EXACTLY),
                     BIT(CHECK_CONTACT_GAP));
    /* Overlapped balls that were already parting are pulled back together. */
    assert_true(failures(PUCKS PLACES SWAPPED ",0,0,-1,0,.5,.5\n", EXACTLY) &
                BIT(CHECK_IMPULSE_DIRECTION));
}

TEST(takes_a_type_as_a_claim)
{
    unsigned both = BIT(CHECK_ENERGY) | BIT(CHECK_RESTITUTION);
    assert_int_equal(failures(CARTS ",type\n1,1,2,0,0.9,1.1,Elastic\n", 0.05), both);
    assert_int_equal(failures(CARTS ",type\n1,1,2,0,0,2,perfectly inelastic\n", 0.05), both);
    assert_int_equal(failures(CARTS ",type\n1,1,2,0,0.9,1.1,inelastic\n", 0.05), 0);
    const char *text = CARTS ",type\n1,1,2,0,0,2,elsatic\n";
    Auditing found = auditing_of_bytes(text, strlen(text), EXACTLY);
    assert_contains(buffer_string(&found.messages), "warning: \"elsatic\" is no known type");
    auditing_free(&found);
}

TEST(holds_values_to_their_own_errors)
{
    /* Three errors of 0.01 on each of four velocities allow 0.06. */
    const char *head = "m1,m2,u1 ±0.01,u2 (± 0.01),v1 (m/s ± 0.01),v2 / m/s ± 0.01\n";
    for (int i = 0; i < 2; i++) {
        char *text = string_printf("%s1,1,1,0,0.1,%s\n", head, i == 0 ? "0.841" : "0.839");
        assert_int_equal(failures(text, EXACTLY), i == 0 ? 0 : BIT(CHECK_MOMENTUM));
        assert_int_equal(failures(text, 0.05), BIT(CHECK_MOMENTUM));
        free(text);
    }
}

TEST(advises_only_what_would_balance)
{
    Auditing found = auditing_accept(CARTS "\n1,3,2,0,-1,-1\n1,1,1,0,0.2,0.3\n", 0.05);
    const AuditedRow *rows = found.rows.items;
    assert_int_equal(rows[0].advice.kind, ADVICE_FLIP);
    assert_int_equal(rows[1].advice.kind, ADVICE_NONE);
    auditing_free(&found);

    found = auditing_accept(CARTS "\n1,2,3,2,2,0.5\n", 0.05);
    assert_true(found.failed & BIT(CHECK_MOMENTUM));
    assert_int_equal(found.rows.items->advice.kind, ADVICE_SIGNS);
    assert_int_equal(found.rows.items->advice.negative, NEGATIVE_U2 | NEGATIVE_V1);
    auditing_free(&found);
}

TEST(works_at_any_scale)
{
    assert_int_equal(failures("m1 (u),m2 (u),u1,u2,v1,v2,e\n1,2,3e7,0,-1e7,2e7,1\n", EXACTLY), 0);
    assert_true(failures("m1 (u),m2 (u),u1,u2,v1,v2\n1,2,3e7,0,-1e7,1.99e7\n", 1e-3));
    assert_int_equal(failures(CARTS "\n1,1,0,0,0,0\n", EXACTLY), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_drift_and_restitution_for_each_row),
        cmocka_unit_test(holds_drift_to_the_limit_given),
        cmocka_unit_test(says_which_checks_the_columns_did_not_allow),
        cmocka_unit_test(fails_the_impossible_with_no_restitution_given),
        cmocka_unit_test(holds_a_row_to_its_stated_restitution),
        cmocka_unit_test(knows_springs_sticking_and_walls),
        cmocka_unit_test(finds_the_normal_of_an_oblique_hit_from_velocities_alone),
        cmocka_unit_test(needs_geometry_to_catch_the_per_axis_formula),
        cmocka_unit_test(takes_a_type_as_a_claim),
        cmocka_unit_test(holds_values_to_their_own_errors),
        cmocka_unit_test(advises_only_what_would_balance),
        cmocka_unit_test(works_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
