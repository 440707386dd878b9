#include "report/terminal/checks.h"

#include "report/terminal/units.h"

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

void table_write_checks(Console console, const Verification *result)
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

void table_write_failures(Console console, const Verification *result)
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
