#include "report/terminal/claims.h"

#include "base/figure.h"
#include "report/claim_amounts.h"

enum {
    MOST_RIGHT_CLAIMS = 20,
    MOST_WRONG_CLAIMS = 20
};

static void add_claimed_amount(TextGrid *grid, const Claim *claim, double value, int digits)
{
    double amount = claim_in_typed_unit(claim, value);

    /* 123 is easier to read than 1.2e+02. */
    int whole_digits = maths_decade(rint(amount)) + 1;
    digits = whole_digits > digits && whole_digits <= 6 ? whole_digits : digits;
    text_grid_add(grid, TONE_PLAIN, "%.*g%s%s", claim->kind == CLAIM_COLLISIONS ? 15 : digits,
                  amount, claim_unit_gap(claim), claim->unit);
}

static void add_outcome_in_words(TextGrid *grid, const char *words)
{
    text_grid_add(grid, TONE_PLAIN, "%s", words);
    text_grid_add(grid, TONE_PLAIN, "%s", "");
    text_grid_add(grid, TONE_PLAIN, "%s", "");
}

static void add_claim(TextGrid *grid, const Model *model, const ClaimResult *judged)
{
    const Claim *claim = judged->claim;
    text_grid_add(grid, TONE_PLAIN, "%s%s%s", claim_kind_name(claim->kind),
                  claim->ball >= 0 ? " of " : "",
                  claim->ball >= 0 ? model->balls.items[claim->ball].name : "");
    text_grid_add(grid, TONE_PLAIN, "%s", claim->typed);
    if (claim->kind == CLAIM_FAILS) {
        add_outcome_in_words(grid, judged->passed ? "it fails" : "it holds");
    } else if (claim_finds_no_direction(judged)) {
        add_outcome_in_words(grid, "at rest");
    } else {
        add_claimed_amount(grid, claim, judged->result, claim_result_digits(claim));
        add_claimed_amount(grid, claim, judged->difference, 2);
        add_claimed_amount(grid, claim, claim->tolerance, 2);
    }
    text_grid_add_verdict(grid, judged->passed);
}

static void write_claims(Console console, const Verification *result, int most_right)
{
    TextGrid grid = {.alignments = "lrrrrl"};
    text_grid_add_names(
        &grid, (const char *const[]){"expect", "claim", "result", "difference", "within", NULL});
    int right = 0, wrong = 0, left_out = 0;
    for (int i = 0; i < result->claims.count; i++) {
        const ClaimResult *judged = &result->claims.items[i];
        if (judged->passed ? ++right <= most_right : ++wrong <= MOST_WRONG_CLAIMS) {
            add_claim(&grid, result->model, judged);
        } else {
            left_out += most_right > 0 || !judged->passed;
        }
    }
    if (left_out > 0) {
        text_grid_add(&grid, TONE_FAINT, "%s more", figure_count(left_out).text);
    }
    text_grid_print(&grid, console);
}

void table_write_claims(Console console, const Verification *result)
{
    write_claims(console, result, MOST_RIGHT_CLAIMS);
}

void table_write_wrong_claims(Console console, const Verification *result)
{
    write_claims(console, result, 0);
}
