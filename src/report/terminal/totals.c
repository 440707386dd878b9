#include "report/terminal/totals.h"

#include "base/maths.h"
#include "report/terminal/units.h"

enum {
    MOST_LISTED_BALLS = 16
};

/* Entries this much smaller than the largest are rounding error, and choose no precision. */
#define NOISE 1e-12

typedef struct {
    const char *name;
    double energy;
    Vec2 momentum;
} Entry;

static void add_ball(TextGrid *grid, TableUnit unit, bool has_y, const Ball *ball,
                     const BallState *end)
{
    double speed = vec2_length(end->velocity);
    text_grid_add(grid, TONE_PLAIN, "%s", ball->name);
    text_grid_add(grid, TONE_PLAIN, "%g", ball->mass);
    text_grid_add(grid, TONE_PLAIN, "%s", table_vector(unit, ball->velocity, has_y).text);
    text_grid_add(grid, TONE_PLAIN, "%s", table_vector(unit, end->velocity, has_y).text);
    text_grid_add(grid, TONE_PLAIN, "%s", table_amount(unit, speed).text);
    if (speed > unit.zero_below) {
        double degrees = rint(100 * maths_angle_degrees(end->velocity)) / 100;
        text_grid_add(grid, TONE_PLAIN, "%.2f°", degrees == -180 ? 180 : degrees + 0.0);
    } else {
        text_grid_add(grid, TONE_PLAIN, "%s", "");
    }
    if (fabs(end->spin) * ball->radius > unit.zero_below) {
        text_grid_add(grid, TONE_PLAIN, "spins at %.4g rad/s", end->spin);
    }
    text_grid_end_row(grid);
}

void table_write_balls(Console console, const Verification *result)
{
    const Model *model = result->model;
    int count = model_moving_balls(model);
    if (count == 0 || count > MOST_LISTED_BALLS) {
        return;
    }
    double fastest = 0;
    bool has_y = false;
    for (int i = 0; i < model->balls.count; i++) {
        Vec2 start = model->balls.items[i].velocity, end = result->final_states[i].velocity;
        fastest = greater(greater(vec2_length(start), vec2_length(end)), fastest);
        has_y |= start.y != 0 || end.y != 0;
    }
    double slowest = fastest;
    for (int i = 0; i < model->balls.count; i++) {
        double speed = vec2_length(result->final_states[i].velocity);
        slowest = speed > NOISE * fastest ? lesser(speed, slowest) : slowest;
    }
    TableUnit unit = table_reaching_down(table_speed(fastest), slowest);
    const char *speed = unit.name.text;
    const GridHeading headings[] = {
        {"ball", ""},
        {"mass", "kg"},
        {"v at the start", speed},
        {"v at the end", speed},
        {"speed", speed},
        {"angle", ""},
        {"", ""},
    };
    TextGrid grid = {.alignments = "lrrrrrl"};
    text_grid_add_headings(&grid, headings);
    for (int i = 0; i < model->balls.count; i++) {
        if (!model->balls.items[i].fixed) {
            add_ball(&grid, unit, has_y, &model->balls.items[i], &result->final_states[i]);
        }
    }
    text_grid_print(&grid, console);
}

static TableUnit energy_unit(const Entry *entries, int count)
{
    double largest = 0;
    for (int i = 0; i < count; i++) {
        largest = greater(fabs(entries[i].energy), largest);
    }
    double least = largest;
    for (int i = 0; i < count; i++) {
        double size = fabs(entries[i].energy);
        least = size > NOISE * largest ? lesser(size, least) : least;
    }
    return table_reaching_down(table_joules(largest), least);
}

static TableUnit momentum_unit(const Verification *result)
{
    const MomentumLedger *momentum = &result->momentum;
    double largest = greater(vec2_length(momentum->initial), vec2_length(momentum->final));
    /* The totals may be all rounding error, so one ball's momentum sets a floor. */
    for (int i = 0; i < result->model->balls.count; i++) {
        const Ball *ball = &result->model->balls.items[i];
        double speed = vec2_length(ball->velocity) + vec2_length(result->final_states[i].velocity);
        largest = greater(ball->mass * speed / 10, largest);
    }
    double weight = vec2_length(momentum->gravity);
    return table_momentum(largest > weight / 1000 ? largest : weight);
}

void table_write_ledgers(Console console, const Verification *result)
{
    const EnergyLedger *energy = &result->energy;
    const MomentumLedger *momentum = &result->momentum;
    const Entry entries[] = {
        {"at the start", energy->initial, momentum->initial},
        {"gravity", 0, momentum->gravity},
        {"impacts", -energy->impact_loss, momentum->walls},
        {"released", energy->released, {0, 0}},
        {"resting contact", -energy->contact_loss, momentum->resting},
        {"mending overlaps", energy->correction, {0, 0}},
        {"at the end", energy->final, momentum->final},
    };
    TableUnit joules = energy_unit(entries, COUNT_OF(entries)), impulse = momentum_unit(result);
    bool has_y = false;
    for (int i = 0; i < COUNT_OF(entries); i++) {
        has_y |= entries[i].momentum.y != 0;
    }
    const GridHeading headings[] = {
        {"whole run", ""},
        {vec2_is_zero(result->model->gravity) ? "energy" : "KE + PE", joules.name.text},
        {"momentum", impulse.name.text},
    };
    TextGrid grid = {.alignments = "lrr"};
    text_grid_add_headings(&grid, headings);
    for (int i = 0; i < COUNT_OF(entries); i++) {
        bool is_total = i == 0 || i == COUNT_OF(entries) - 1;
        bool has_energy = is_total || entries[i].energy != 0;
        bool has_momentum = is_total || !vec2_is_zero(entries[i].momentum);
        if (has_energy || has_momentum) {
            text_grid_add(&grid, TONE_PLAIN, "%s%s", is_total ? "" : "+ ", entries[i].name);
            text_grid_add(&grid, TONE_PLAIN, "%s",
                          has_energy ? table_amount(joules, entries[i].energy).text : "");
            text_grid_add(&grid, TONE_PLAIN, "%s",
                          has_momentum ? table_vector(impulse, entries[i].momentum, has_y).text
                                       : "");
        }
    }
    text_grid_add(&grid, TONE_FAINT, "unexplained");
    text_grid_add(&grid, TONE_FAINT, "%s", table_small(energy->residual / joules.size).text);
    text_grid_add(&grid, TONE_FAINT, "%s", table_small(momentum->residual / impulse.size).text);
    text_grid_print(&grid, console);
}
