/* Where the run's energy and momentum went, and where its balls ended. */
#include "report/html/page.h"

enum {
    MOST_FINAL_BALLS = 20
};

static void write_entry(const Page *page, const char *name, const char *value)
{
    ELEMENT(page->out, "tr", "<th>{1}</th><td>{2}</td>", name, value);
}

static void begin_ledger(const Page *page, const char *name, const char *unit)
{
    WRITE(page->out, "<table class=\"ledger\">\n<thead>");
    write_entry(page, name, unit);
    WRITE(page->out, "</thead>\n");
}

static void write_energy_ledger(const Page *page, const LedgerColumns *ledger)
{
    const ReportWords *words = page->words;
    const char *const names[ENTRY_COUNT] = {
        [ENTRY_IMPACTS] = words->impact_loss,
        [ENTRY_RELEASED] = words->released,
        [ENTRY_PUSHES] = words->work,
        [ENTRY_FRICTION] = words->friction_loss,
        [ENTRY_RESTING] = page->model->in_pieces ? words->support_work : words->contact_loss,
        [ENTRY_CORRECTION] = words->correction};
    begin_ledger(page, page->model->springs.count > 0 ? words->energy_with_springs : words->energy,
                 "J");
    write_entry(page, words->at_start, figure(ledger->energy[ENTRY_START], 6).text);
    for (int i = ENTRY_START + 1; i < ENTRY_END; i++) {
        double change = ledger->energy[i];
        if (change != 0 || i == ENTRY_IMPACTS) {
            write_entry(page, names[i],
                        LABEL(change > 0 ? "+{1}" : "{1}", figure(change, 6).text).text);
        }
    }
    write_entry(page, words->residual, DRIFT(page->run->energy.residual));
    write_entry(page, words->at_end, figure(ledger->energy[ENTRY_END], 6).text);
    WRITE(page->out, "</table>\n");
}

static void write_momentum_ledger(const Page *page, const LedgerColumns *ledger)
{
    const ReportWords *words = page->words;
    const char *const names[ENTRY_COUNT] = {
        [ENTRY_GRAVITY] = words->from_gravity,
        [ENTRY_IMPACTS] = page->model->in_pieces ? words->from_outside : words->from_walls,
        [ENTRY_PUSHES] = words->from_pushes,
        [ENTRY_FRICTION] = words->from_friction,
        [ENTRY_RESTING] = words->from_resting,
        [ENTRY_HOLDING] = words->from_holding};
    begin_ledger(page, words->momentum, "(x, y), kg·m/s");
    write_entry(page, words->at_start, page_vector(ledger->momentum[ENTRY_START], 0).text);
    for (int i = ENTRY_START + 1; i < ENTRY_END; i++) {
        if (!vec2_is_zero(ledger->momentum[i]) || i == ENTRY_IMPACTS) {
            write_entry(page, names[i], page_vector(ledger->momentum[i], 0).text);
        }
    }
    write_entry(page, words->residual, DRIFT(page->run->momentum.residual));
    write_entry(page, words->at_end, page_vector(ledger->momentum[ENTRY_END], 0).text);
    WRITE(page->out, "</table>\n");
}

void html_ledgers(const Page *page)
{
    LedgerColumns ledger = ledger_columns(page->run);
    ELEMENT(page->out, "h2", page->words->ledgers);
    WRITE(page->out, "<div class=\"pair\">\n");
    write_energy_ledger(page, &ledger);
    write_momentum_ledger(page, &ledger);
    WRITE(page->out, "</div>\n");
    ELEMENT(page->out, "p class=\"note\"", page->words->ledger_note);
}

static void write_final_ball(const Page *page, int index, MotionScale scale, bool has_spin)
{
    const Ball *ball = &page->model->balls.items[index];
    const BallState *state = &page->run->final_states[index];
    Vec2 velocity = final_velocity(page->run, scale, index);
    WRITE(page->out, "<tr><th>{1}</th><td>{2}</td><td>{3}</td><td>{4}</td><td>{5}</td><td>{6}</td>",
          page_ball_name(page, index).text, NUMBER(ball->mass),
          page_vector(state->position, ball->radius).text, page_vector(velocity, 0).text,
          NUMBER(vec2_length(velocity)), page_angle(velocity).text);
    WRITE(page->out, has_spin ? "<td>{1}</td></tr>\n" : "</tr>\n",
          NUMBER(denoise_spin(state->spin, ball, scale)));
}

void html_final_state(const Page *page)
{
    const ReportWords *words = page->words;
    const Model *model = page->model;
    MotionScale scale = motion_scale_of_run(page->run);
    bool has_spin = false;
    for (int i = 0; i < model->balls.count; i++) {
        has_spin |=
            denoise_spin(page->run->final_states[i].spin, &model->balls.items[i], scale) != 0;
    }
    ELEMENT(page->out, "h2", words->final_state, NUMBER(model->duration));
    WRITE(page->out,
          "<div class=\"wide\"><table>\n<thead><tr><th>{1}</th><td>{2} (kg)</td><td>{3} (m)</td>"
          "<td>{4} (m/s)</td><td>{5} (m/s)</td><td>{6}</td>",
          words->ball, words->mass, words->position, words->velocity, words->speed,
          words->direction);
    WRITE(page->out, has_spin ? "<td>{1} (rad/s)</td></tr></thead>\n" : "</tr></thead>\n",
          words->spin_rate);
    int moving = 0;
    for (int i = 0; i < model->balls.count; i++) {
        if (!model->balls.items[i].fixed && ++moving <= MOST_FINAL_BALLS) {
            write_final_ball(page, i, scale, has_spin);
        }
    }
    WRITE(page->out, "</table></div>\n");
    page_note_rest(page, moving, MOST_FINAL_BALLS);
}
