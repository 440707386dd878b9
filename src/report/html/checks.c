/* The checks and the file's claims, and each failure in plain words. */
#include "report/html/page.h"

enum {
    MOST_CLAIMS = 60,
    MOST_WRONG_CLAIMS = 10
};

static bool has_place(const Finding *finding)
{
    return finding->ball >= 0;
}

static Label describe_place(const Page *page, Check check, const Finding *finding)
{
    Label parties = page_parties(page, finding->ball, finding->other, finding->wall);
    Label rest = LABEL("{1} · {2}", parties.text, page_time(finding->time).text);
    if (finding->collision == 0) {
        return rest;
    }
    bool at_impact = (int)check < GROUP_CHECK_COUNT;
    Label collision =
        LABEL(at_impact ? page->words->collision_number : page->words->after_collision,
              COUNT(finding->collision));
    return LABEL("{1} · {2}", collision.text, rest.text);
}

static Label claim_subject(const Page *page, const Claim *claim)
{
    if (claim->kind == CLAIM_ANSWER) {
        return LABEL("{1}", claim->path);
    }
    const char *form = page->words->claimed[claim->kind];
    if (claim->kind == CLAIM_FAILS) {
        return LABEL(form, check_name((Check)claim->check));
    }
    return claim->ball >= 0 ? LABEL(form, page_ball_name(page, claim->ball).text) : LABEL(form);
}

static Label claim_amount(const Claim *claim, double value, int digits)
{
    if (claim->kind == CLAIM_COLLISIONS) {
        return LABEL("{1}", COUNT((int64_t)clamp(value, -1e18, 1e18)));
    }
    return LABEL("{1}{2}{3}", figure(claim_in_typed_unit(claim, value), digits).text,
                 unit_gap(claim->unit), claim->unit);
}

static const char *claim_typed(const Page *page, const Claim *claim)
{
    return claim->kind == CLAIM_FAILS ? page->words->fails : claim->typed;
}

static Label claim_outcome(const Page *page, const ClaimResult *result)
{
    if (result->claim->kind == CLAIM_FAILS) {
        bool held = page->run->checks[result->claim->check].passed;
        return LABEL(held ? page->words->holds : page->words->fails);
    }
    if (claim_finds_no_direction(result)) {
        return LABEL(page->words->at_rest);
    }
    return claim_amount(result->claim, result->result, claim_result_digits(result->claim));
}

static void write_wrong_claims(const Page *page)
{
    int wrong = 0;
    for (int i = 0; i < page->run->claims.count; i++) {
        const ClaimResult *result = &page->run->claims.items[i];
        if (!result->passed && ++wrong <= MOST_WRONG_CLAIMS) {
            int line = result->claim->place.line;
            ELEMENT(page->out, "p class=\"note\"",
                    line > 0 ? page->words->wrong_claim : page->words->wrong_set_claim,
                    claim_subject(page, result->claim).text, COUNT(line),
                    claim_typed(page, result->claim), claim_outcome(page, result).text);
        }
    }
    page_note_rest(page, wrong, MOST_WRONG_CLAIMS);
}

static void write_evidence(const Page *page, Check check)
{
    const ReportWords *words = page->words;
    const CheckResult *result = &page->run->checks[check];
    const Finding *first = &result->first_failure;
    WRITE(page->out, "<p class=\"note\">");
    if (has_place(first)) {
        ELEMENT(page->out, "span", result->failures > 1 ? words->first_failure : "{1}.",
                describe_place(page, check, first).text);
    }
    ELEMENT(page->out, "span", words->measured, DRIFT(first->value), DRIFT(first->limit));
    if (result->failures > 1) {
        ELEMENT(page->out, "span", words->failure_count, COUNT(result->failures),
                DRIFT(result->worst.value));
    }
    const KeptGroup *worked = html_worked_group(page, first->collision);
    if (worked != NULL && (int)check < GROUP_CHECK_COUNT) {
        WRITE(page->out, "<a href=\"#{1}\">{2}</a>",
              page_anchor(page, worked->group.first_index).text, words->see_working);
    }
    WRITE(page->out, "</p>\n");
}

static BadgeTone check_tone(const Page *page, Check check)
{
    if (page->run->checks[check].passed) {
        return BADGE_PASS;
    }
    return check == CHECK_EXPECT ? BADGE_FAIL : page_failure_tone(page);
}

static void write_failure(const Page *page, Check check)
{
    const CheckWords *about = &page->words->about[check];
    WRITE(page->out, "<div class=\"failure {1}\"><p><b>{2}.</b> {3}</p>\n",
          html_tone_class(check_tone(page, check)), about->name, about->broke);
    if (check == CHECK_EXPECT) {
        write_wrong_claims(page);
    } else {
        write_evidence(page, check);
    }
    WRITE(page->out, "</div>\n");
}

void html_failures(const Page *page)
{
    int written = 0;
    for (int check = 0; check < CHECK_COUNT; check++) {
        if (page->run->checks[check].passed) {
            continue;
        }
        if (written++ == 0) {
            ELEMENT(page->out, "h2", page->words->what_broke);
        }
        write_failure(page, (Check)check);
    }
}

static void write_check_row(const Page *page, Check check)
{
    const ReportWords *words = page->words;
    const CheckResult *result = &page->run->checks[check];
    WRITE(page->out, "<tr><th><b>{1}</b> <code>{2}</code><small>{3}</small></th>",
          words->about[check].name, check_name(check), words->about[check].holds);
    WRITE(page->out, "<td>{1}</td><td>{2}</td><td class=\"place\">", DRIFT(result->worst.value),
          DRIFT(result->worst.limit));
    if (result->worst.value > 0 && has_place(&result->worst)) {
        WRITE(page->out, "{1}", describe_place(page, check, &result->worst).text);
    }
    WRITE(page->out, "</td><td>");
    html_badge(page->out, check_tone(page, check),
               result->passed          ? words->pass
               : result->meant_to_fail ? words->fails_as_claimed
                                       : words->fail);
    WRITE(page->out, "</td></tr>\n");
}

int html_check_count(const Page *page)
{
    return page->run->claims.count > 0 ? CHECK_COUNT : CHECK_EXPECT;
}

void html_checks(const Page *page)
{
    const ReportWords *words = page->words;
    ELEMENT(page->out, "h2", words->checks);
    WRITE(page->out, "<div class=\"wide checks\"><table>\n");
    ELEMENT(page->out, "thead",
            "<tr><th>{1}</th><td>{2}</td><td>{3}</td><td class=\"place\">{4}</td><td>{5}</td></tr>",
            words->check, words->worst, words->limit, words->where, words->result);
    for (int check = 0; check < html_check_count(page); check++) {
        write_check_row(page, (Check)check);
    }
    WRITE(page->out, "</table></div>\n<p class=\"note\">");
    ELEMENT(page->out, "span", words->checks_note);
    if (page->run->search_interval > 1) {
        ELEMENT(page->out, "span", words->search_interval, COUNT(page->run->search_interval));
    }
    if (page->run->judged_by_claims) {
        ELEMENT(page->out, "span", words->judged_by_claims);
    }
    WRITE(page->out, "</p>\n");
}

static void write_claim_row(const Page *page, const ClaimResult *result)
{
    const Claim *claim = result->claim;
    WRITE(page->out, "<tr><th>{1}</th><td>{2}</td><td>{3}</td>", claim_subject(page, claim).text,
          claim_typed(page, claim), claim_outcome(page, result).text);
    if (claim->kind == CLAIM_FAILS || claim_finds_no_direction(result)) {
        WRITE(page->out, "<td></td><td></td><td>");
    } else {
        WRITE(page->out, "<td>{1}</td><td>±{2}</td><td>",
              claim_amount(claim, result->difference, 2).text,
              claim_amount(claim, claim->tolerance, 2).text);
    }
    html_badge(page->out, result->passed ? BADGE_PASS : BADGE_FAIL,
               result->passed ? page->words->pass : page->words->fail);
    WRITE(page->out, "</td></tr>\n");
}

void html_claims(const Page *page)
{
    const ReportWords *words = page->words;
    int count = page->run->claims.count;
    if (count == 0) {
        return;
    }
    ELEMENT(page->out, "h2", words->claims);
    WRITE(page->out, "<div class=\"wide\"><table>\n");
    ELEMENT(page->out, "thead",
            "<tr><th>{1}</th><td>{2}</td><td>{3}</td><td>{4}</td><td>{5}</td><td>{6}</td></tr>",
            words->quantity, words->claim, words->run_gave, words->difference, words->allowed,
            words->result);
    for (int i = 0; i < count && i < MOST_CLAIMS; i++) {
        write_claim_row(page, &page->run->claims.items[i]);
    }
    WRITE(page->out, "</table></div>\n");
    page_note_rest(page, count, MOST_CLAIMS);
}
