/* Where the run's energy and momentum went, and where its balls ended. */
#include "report/html/sections.h"

enum {
    MOST_FINAL_BALLS = 20
};

static void write_entry(const Page *page, const char *name, const char *value)
{
    ELEMENT(page, "tr", "<th>{1}</th><td>{2}</td>", name, value);
}

static void begin_ledger(const Page *page, const char *name, const char *unit)
{
    WRITE(page, "<table class=\"ledger\">\n<thead>");
    write_entry(page, name, unit);
    WRITE(page, "</thead>\n");
}

static void write_energy_change(const Page *page, const char *name, double change)
{
    if (change != 0) {
        write_entry(page, name, LABEL(change > 0 ? "+{1}" : "{1}", figure(change, 6).text).text);
    }
}

static void write_energy_ledger(const Page *page)
{
    const Words *words = page->words;
    const EnergyLedger *ledger = &page->run->energy;
    begin_ledger(page, words->energy, "J");
    write_entry(page, words->at_start, figure(ledger->initial, 6).text);
    write_entry(page, words->impact_loss, figure(-ledger->impact_loss, 6).text);
    write_energy_change(page, words->contact_loss, -ledger->contact_loss);
    write_energy_change(page, words->released, ledger->released);
    write_energy_change(page, words->correction, ledger->correction);
    write_entry(page, words->residual, DRIFT(ledger->residual));
    write_entry(page, words->at_end, figure(ledger->final, 6).text);
    WRITE(page, "</table>\n");
}

static void write_impulse(const Page *page, const char *name, Vec2 impulse)
{
    if (!vec2_is_zero(impulse)) {
        write_entry(page, name, page_vector(impulse, page_momentum_scale(page)).text);
    }
}

static void write_momentum_ledger(const Page *page)
{
    const Words *words = page->words;
    const MomentumLedger *ledger = &page->run->momentum;
    double scale = page_momentum_scale(page);
    begin_ledger(page, words->momentum, "(x, y), kg·m/s");
    write_entry(page, words->at_start, page_vector(ledger->initial, scale).text);
    write_impulse(page, words->from_gravity, ledger->gravity);
    write_entry(page, words->from_walls, page_vector(ledger->walls, scale).text);
    write_impulse(page, words->from_resting, ledger->resting);
    write_entry(page, words->residual, DRIFT(ledger->residual));
    write_entry(page, words->at_end, page_vector(ledger->final, scale).text);
    WRITE(page, "</table>\n");
}

void html_ledgers(const Page *page)
{
    ELEMENT(page, "h2", page->words->ledgers);
    WRITE(page, "<div class=\"pair\">\n");
    write_energy_ledger(page);
    write_momentum_ledger(page);
    WRITE(page, "</div>\n");
    ELEMENT(page, "p class=\"note\"", page->words->ledger_note);
}

static void write_final_ball(const Page *page, int index, double speed_scale)
{
    const Ball *ball = &page->scenario->model.balls.items[index];
    const BallState *state = &page->run->final_states[index];
    double speed = page_tidy(vec2_length(state->velocity), speed_scale);
    Vec2 velocity = speed > 0 ? state->velocity : vec2(0, 0);
    ELEMENT(page, "tr", "<th>{1}</th><td>{2}</td><td>{3}</td><td>{4}</td><td>{5}</td><td>{6}</td>",
            page_ball_name(page, index).text, NUMBER(ball->mass),
            page_vector(state->position, ball->radius).text, page_vector(velocity, 0).text,
            NUMBER(speed), page_angle(velocity).text);
}

void html_final_state(const Page *page)
{
    const Words *words = page->words;
    const Scenario *scenario = page->scenario;
    double fastest = 0;
    for (int i = 0; i < scenario->model.balls.count; i++) {
        fastest = greater(fastest, vec2_length(page->run->final_states[i].velocity));
    }
    ELEMENT(page, "h2", words->final_state, NUMBER(scenario->model.duration));
    WRITE(page, "<div class=\"wide\"><table>\n");
    ELEMENT(page, "thead",
            "<tr><th>{1}</th><td>{2} (kg)</td><td>{3} (m)</td><td>{4} (m/s)</td>"
            "<td>{5} (m/s)</td><td>{6}</td></tr>",
            words->ball, words->mass, words->position, words->velocity, words->speed,
            words->direction);
    int moving = 0;
    for (int i = 0; i < scenario->model.balls.count; i++) {
        if (!scenario->model.balls.items[i].fixed && ++moving <= MOST_FINAL_BALLS) {
            write_final_ball(page, i, fastest);
        }
    }
    WRITE(page, "</table></div>\n");
    page_note_rest(page, moving, MOST_FINAL_BALLS);
}
