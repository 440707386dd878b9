#include "report/terminal/table.h"

#include "base/maths.h"
#include "report/amounts.h"
#include "report/terminal/results.h"
#include "report/terminal/units.h"

enum {
    MOST_RIGHT_CLAIMS = 20,
    MOST_WRONG_CLAIMS = 20
};

static const struct {
    const char *holds, *fails;
} meanings[CHECK_EXPECT] = {
    [CHECK_MOMENTUM] = {"each impact keeps momentum", "an impact changed the total momentum"},
    [CHECK_ENERGY] = {"each impact loses the energy that theory says",
                      "an impact did not lose the energy that theory says"},
    [CHECK_ANGULAR_MOMENTUM] = {"each impact keeps angular momentum",
                                "an impact changed the angular momentum"},
    [CHECK_IMPULSE_DIRECTION] = {"each impulse pushes along the line of centres",
                                 "an impulse did not push along the line of centres"},
    [CHECK_RESTITUTION] = {"separation speed is e times approach speed",
                           "the separation speed was not e times the approach speed"},
    [CHECK_CONTACT_GAP] = {"bodies touch when they collide",
                           "bodies collided when they were not just touching"},
    [CHECK_OVERLAP] = {"no ball passes into another", "a ball passed into another"},
    [CHECK_CONTAINMENT] = {"no ball passes into a wall", "a ball passed into a wall"},
    [CHECK_ENERGY_LEDGER] = {"all energy is accounted for", "some energy is not accounted for"},
    [CHECK_FORCES] = {"forces explain the motion between impacts",
                      "a body moved in a way that its forces do not explain"},
    [CHECK_FORCE_LAWS] = {"each force obeys its law", "a force broke its law"},
    [CHECK_MOMENTUM_LEDGER] = {"all momentum is accounted for",
                               "some momentum is not accounted for"},
};

static void write_checks(Console console, const Verification *result)
{
    TextGrid grid = {.alignments = "llrrl"};
    text_grid_add_names(&grid,
                        (const char *const[]){"check", "holds when", "worst", "limit", NULL});
    for (int i = 0; i < CHECK_EXPECT; i++) {
        const CheckResult *check = &result->checks[i];
        text_grid_add(&grid, TONE_PLAIN, "%s", check_name((Check)i));
        text_grid_add(&grid, TONE_FAINT, "%s", meanings[i].holds);
        text_grid_add(&grid, TONE_PLAIN, "%s", table_small(check->worst.value).text);
        text_grid_add(&grid, TONE_PLAIN, "%s", table_small(check->worst.limit).text);
        text_grid_add_verdict(&grid, check->passed);
    }
    text_grid_print(&grid, console);
    bool has_rested = false;
    for (int i = 0; i < CHECK_EXPECT; i++) {
        has_rested |= result->checks[i].worst.limit > check_limit((Check)i);
    }
    if (has_rested) {
        console_note(console, "Balls at rest on something may sink into it by 5% of a diameter.");
    }
    if (result->search_interval > 1) {
        console_print(console, TONE_FAINT, "  Overlaps were searched for at least every %s steps.",
                      figure_count(result->search_interval).text);
        console_end_line(console);
    }
}

static void write_place(Console console, const Model *model, Check check, Finding finding)
{
    console_print(console, TONE_PLAIN, "at %s s", figure(finding.time, 6).text);
    if (finding.collision > 0) {
        console_print(console, TONE_PLAIN, ", %s collision %s",
                      (int)check < GROUP_CHECK_COUNT ? "in" : "after",
                      figure_count(finding.collision).text);
    }
    if (finding.ball >= 0) {
        const char *other = finding_other_name(model, &finding);
        console_print(console, TONE_PLAIN, " (%s%s%s)", model->balls.items[finding.ball].name,
                      other ? ", " : "", other ? other : "");
    }
}

static void write_failures(Console console, const Verification *result)
{
    for (int i = 0; i < CHECK_EXPECT; i++) {
        const CheckResult *check = &result->checks[i];
        if (!check->passed) {
            console_print(console, TONE_BAD, "  %s", check_name((Check)i));
            console_print(console, TONE_PLAIN, ": %s%s", meanings[i].fails,
                          check->failures > 1 ? ", first " : " ");
            write_place(console, result->model, (Check)i, check->first_failure);
            console_end_line(console);
        }
    }
}

static void add_claimed_amount(TextGrid *grid, const Claim *claim, double value, int digits)
{
    double amount = claim_in_typed_unit(claim, value);

    /* 123 is easier to read than 1.2e+02. */
    int whole_digits = maths_decade(rint(amount)) + 1;
    digits = whole_digits > digits && whole_digits <= 6 ? whole_digits : digits;
    text_grid_add(grid, TONE_PLAIN, "%.*g%s%s", claim->kind == CLAIM_COLLISIONS ? 15 : digits,
                  amount, unit_gap(claim->unit), claim->unit);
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
    bool has_ball = claim->ball >= 0 && claim->kind != CLAIM_ANSWER;
    text_grid_add(grid, TONE_PLAIN, "%s%s%s",
                  claim->kind == CLAIM_ANSWER ? claim->path : claim_kind_name(claim->kind),
                  has_ball ? " of " : "", has_ball ? model->balls.items[claim->ball].name : "");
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

static void write_answers(Console console, const Problem *problem)
{
    if (problem->answer_count == 0) {
        return;
    }
    TextGrid grid = {.alignments = "lll"};
    text_grid_add(&grid, TONE_STRONG, "answer%s", problem->answer_count == 1 ? "" : "s");
    text_grid_end_row(&grid);
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role != ROLE_ASKED) {
            continue;
        }
        text_grid_add(&grid, TONE_PLAIN, "%s", variable->path);
        text_grid_add(&grid, TONE_STRONG, "%s", answer_text(variable).text);
        if (variable->claimed) {
            text_grid_add(&grid, variable->claim_holds ? TONE_GOOD : TONE_BAD,
                          variable->claim_holds ? "agrees with %s" : "is not %s",
                          variable->claimed);
        }
        text_grid_end_row(&grid);
    }
    text_grid_print(&grid, console);
    if (problem->solution_count > 1) {
        console_note(console, "The problem has other solutions; `solution` picked this one.");
    }
    console_end_line(console);
}

static void write_heading(Console console, const Scenario *scenario, const Verification *result)
{
    if (scenario->presentation.title[0] != '\0' || scenario->presentation.label[0] != '\0') {
        bool has_both =
            scenario->presentation.title[0] != '\0' && scenario->presentation.label[0] != '\0';
        console_print(console, TONE_STRONG, "%s%s%s", scenario->presentation.title,
                      has_both ? ": " : "", scenario->presentation.label);
        console_end_line(console);
    }
    write_answers(console, &scenario->problem);
    int balls = model_moving_balls(&scenario->model);
    const char *noun = "ball";
    for (int i = 0; i < scenario->model.balls.count; i++) {
        noun = scenario->model.balls.items[i].shape == SHAPE_BALL ? noun : "object";
    }
    CollisionCounts counts = result->collisions;
    console_print(console, TONE_PLAIN, "%s, %s s, %s", table_count(balls, noun).text,
                  figure(scenario->model.duration, 4).text,
                  counts.total > 0 && counts.total == counts.push
                      ? ""
                      : table_count(counts.total - counts.push, "collision").text);
    if (counts.push > 0) {
        console_print(console, TONE_PLAIN, "%s%s push%s", counts.total > counts.push ? " and " : "",
                      figure_count(counts.push).text, counts.push == 1 ? "" : "es");
    }
    if (counts.wall > 0) {
        console_print(console, TONE_PLAIN, " (%s with walls or pegs)",
                      figure_count(counts.wall).text);
    }
    console_end_line(console);
}

/* Names the failed checks that the file claims to fail, or else the others. Returns how many. */
static int name_failures(Console console, const Verification *result, bool claimed,
                         const char *opening)
{
    int count = 0;
    for (int i = 0; i < CHECK_EXPECT; i++) {
        if (!result->checks[i].passed && result->checks[i].meant_to_fail == claimed) {
            console_print(console, TONE_PLAIN, "%s%s", count++ > 0 ? ", " : opening,
                          check_name((Check)i));
        }
    }
    if (count > 0) {
        console_print(console, TONE_PLAIN, " fail%s", count == 1 ? "s" : "");
    }
    return count;
}

static void write_reasons(Console console, const Verification *result)
{
    int64_t wrong = result->checks[CHECK_EXPECT].failures;
    const char *opening = ": ";
    if (wrong > 0) {
        console_print(console, TONE_PLAIN, ": %s claim%s wrong", figure_count(wrong).text,
                      wrong == 1 ? " is" : "s are");
        opening = "; ";
    }
    int claimed = name_failures(console, result, true, opening);
    if (claimed > 0) {
        console_print(console, TONE_PLAIN, " as claimed");
        opening = "; ";
    }
    int others = name_failures(console, result, false, opening);
    if (claimed + others == 0) {
        console_print(console, TONE_PLAIN, "%severy check of the physics holds", opening);
    } else if (others > 0 && result->judged_by_claims) {
        console_print(console, TONE_PLAIN, "%s, but only the claims count", claimed ? " too" : "");
    }
    if (wrong == 0 && result->claims.count > 0 && !result->judged_by_claims) {
        console_print(console, TONE_PLAIN, "; every claim is right");
    }
}

static void write_panel(Console console, const Scenario *scenario, const Verification *result)
{
    write_heading(console, scenario, result);
    table_write_collisions(console, result);
    table_write_balls(console, result);
    table_write_ledgers(console, result);
    write_checks(console, result);
    if (!result->is_physical) {
        console_end_line(console);
        write_failures(console, result);
    }
    if (result->claims.count > 0) {
        write_claims(console, result, MOST_RIGHT_CLAIMS);
    }
    console_end_line(console);
    console_verdict(console, result->passed);
    write_reasons(console, result);
    console_end_line(console);
}

void table_write(Console console, const Scenario *scenarios, const Verification *panels,
                 int panel_count)
{
    int passed = 0;
    for (int i = 0; i < panel_count; i++) {
        write_panel(console, &scenarios[i], &panels[i]);
        passed += panels[i].passed;
        if (panel_count > 1) {
            console_end_line(console);
        }
    }
    if (panel_count > 1) {
        console_verdict(console, passed == panel_count);
        console_print(console, TONE_PLAIN, ": %d of %d panels pass", passed, panel_count);
        console_end_line(console);
    }
}

static void write_what_went_wrong(Console console, const Scenario *scenario,
                                  const Verification *result)
{
    if (scenario->presentation.label[0] != '\0') {
        console_print(console, TONE_STRONG, "  %s", scenario->presentation.label);
        console_end_line(console);
    }
    if (!result->judged_by_claims) {
        write_failures(console, result);
    }
    if (!result->checks[CHECK_EXPECT].passed) {
        write_claims(console, result, 0);
        console_end_line(console);
    }
}

void table_write_brief(Console console, const char *name, const Scenario *scenarios,
                       const Verification *panels, int panel_count)
{
    int64_t collisions = 0;
    for (int i = 0; i < panel_count; i++) {
        collisions += panels[i].collisions.total;
    }
    console_verdict(console, verification_all_passed(panels, panel_count));
    console_print(console, TONE_PLAIN, "  %s: %s", name, table_count(collisions, "collision").text);
    console_end_line(console);
    for (int i = 0; i < panel_count; i++) {
        if (!panels[i].passed) {
            write_what_went_wrong(console, &scenarios[i], &panels[i]);
        }
    }
}
