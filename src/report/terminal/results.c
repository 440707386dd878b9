#include "report/terminal/results.h"

#include <inttypes.h>

#include "base/maths.h"
#include "report/amounts.h"
#include "report/terminal/units.h"

enum {
    GROUPS_OF_A_LONG_LOG = 10,
    MOST_ROWS_OF_A_GROUP = 4,
    MOST_LISTED_BALLS = 16
};

typedef struct {
    const Verification *result;
    const KeptGroup *groups[KEPT_FIRST_GROUPS + KEPT_FAILED_GROUPS + CHECK_COUNT];
    int group_count;
    TableUnit time, momentum, energy;
    bool has_y, has_joint_impact, has_outside;
    TextGrid grid;
} Listing;

static void choose_groups(Listing *listing)
{
    const KeptGroups *first = &listing->result->first_groups;
    const KeptGroups *failed = &listing->result->failed_groups;
    const ImpactGroup *last = &first->items[first->count - 1].group;
    bool is_whole = impact_group_last_index(last) == listing->result->collisions.total;
    int count = is_whole ? first->count : GROUPS_OF_A_LONG_LOG;
    for (int i = 0; i < count; i++) {
        listing->groups[listing->group_count++] = &first->items[i];
    }
    for (int i = 0; i < failed->count; i++) {
        if (failed->items[i].group.number > first->items[count - 1].group.number) {
            listing->groups[listing->group_count++] = &failed->items[i];
        }
    }
}

/* The sizes of a column's numbers, leaving out zero. */
typedef struct {
    double least, largest;
} Range;

static void include(Range *range, double size)
{
    range->least = size > 0 && (size < range->least || range->least == 0) ? size : range->least;
    range->largest = greater(size, range->largest);
}

static TableUnit unit_of(Measure measure, Range range)
{
    return table_reaching_down(table_unit(measure, range.largest), range.least);
}

/* With rounding error taken out. */
static Assessment sums_of(const Model *model, const KeptGroup *kept)
{
    Assessment sums = kept->assessment;
    double momentum = motion_scale_of_group(model, &kept->group).momentum;
    double energy = greater(sums.energy_before, sums.energy_after);
    sums.momentum_before = denoise_vector(sums.momentum_before, momentum);
    sums.momentum_after = denoise_vector(sums.momentum_after, momentum);
    sums.energy_after = denoise_energy(sums.energy_after, energy);
    sums.expected_loss = denoise(sums.expected_loss, energy);
    return sums;
}

static void choose_units(Listing *listing)
{
    Range time = {0}, momentum = {0}, energy = {0};
    for (int i = 0; i < listing->group_count; i++) {
        const KeptGroup *kept = listing->groups[i];
        Assessment sums = sums_of(listing->result->model, kept);
        include(&time, kept->group.time);
        include(&energy, sums.energy_before);
        include(&energy, sums.energy_after);
        include(&energy, fabs(sums.expected_loss));
        include(&momentum, vec2_length(sums.momentum_before));
        include(&momentum, vec2_length(sums.momentum_after));
        listing->has_y |= sums.momentum_before.y != 0 || sums.momentum_after.y != 0;
        listing->has_joint_impact |= kept->group.impact_count > 1;
        listing->has_outside |=
            !vec2_is_zero(denoise_vector(sums.wall_impulse, vec2_length(sums.momentum_before)));
    }
    listing->time = unit_of(MEASURE_TIME, time);
    listing->momentum = unit_of(MEASURE_MOMENTUM, momentum);
    listing->energy = unit_of(MEASURE_ENERGY, energy);
}

static void add_headings(Listing *listing)
{
    const char *time = listing->time.name.text, *momentum = listing->momentum.name.text;
    const char *energy = listing->energy.name.text;
    const GridHeading headings[] = {
        {"#", ""},
        {"time", time},
        {"between", ""},
        {"p before", momentum},
        {"p after", momentum},
        {"KE before", energy},
        {"KE after", energy},
        {"loss", energy},
        {"p drift", ""},
        {"KE drift", ""},
        {"", ""},
    };
    text_grid_add_headings(&listing->grid, headings);
}

static void add_sums(Listing *listing, const Assessment *sums)
{
    const Figure cells[] = {
        table_vector(listing->momentum, sums->momentum_before, listing->has_y),
        table_vector(listing->momentum, sums->momentum_after, listing->has_y),
        table_amount(listing->energy, sums->energy_before),
        table_amount(listing->energy, sums->energy_after),
        table_amount(listing->energy, sums->expected_loss),
        table_small(sums->drift[CHECK_MOMENTUM]),
        table_small(sums->drift[CHECK_ENERGY]),
    };
    for (int i = 0; i < COUNT_OF(cells); i++) {
        text_grid_add(&listing->grid, TONE_PLAIN, "%s", cells[i].text);
    }
    text_grid_add_verdict(&listing->grid, !sums->failed);
}

/* Returns the index of the last row shown. The sums are the group's, so they stand only once. */
static int64_t add_group(Listing *listing, const KeptGroup *kept)
{
    const ImpactGroup *group = &kept->group;
    TextGrid *grid = &listing->grid;
    int count =
        group->impact_count > MOST_ROWS_OF_A_GROUP ? MOST_ROWS_OF_A_GROUP : group->impact_count;
    for (int i = 0; i < count; i++) {
        ImpactNames names = impact_names(listing->result->model, group, &group->impacts[i]);
        ImpactKind kind = group->impacts[i].kind;
        text_grid_add(grid, TONE_PLAIN, "%" PRId64, group->first_index + i);
        text_grid_add(grid, TONE_PLAIN, "%s",
                      i == 0 ? table_amount(listing->time, group->time).text : "with");
        if (kind == IMPACT_BALL || impact_is_from_outside(kind)) {
            text_grid_add(grid, TONE_PLAIN, "%s, %s", names.a, names.b);
        } else {
            text_grid_add(grid, TONE_PLAIN, "%s, %s (%s)", names.a, names.b,
                          impact_kind_names()[kind]);
        }
        if (i == 0) {
            Assessment sums = sums_of(listing->result->model, kept);
            add_sums(listing, &sums);
        }
        text_grid_end_row(grid);
    }
    return group->first_index + count - 1;
}

static void add_omission(Listing *listing, int64_t last_shown, int64_t next)
{
    if (next > last_shown + 1) {
        text_grid_add(&listing->grid, TONE_FAINT, "…");
        text_grid_add(&listing->grid, TONE_FAINT, "%s", "");
        text_grid_add(&listing->grid, TONE_FAINT, "%s more",
                      figure_count(next - last_shown - 1).text);
        text_grid_end_row(&listing->grid);
    }
}

static void add_quantity(TextGrid *grid, Measure measure, double value)
{
    Gauge gauge = gauge_for(measure, value, 4);
    text_grid_add(grid, TONE_PLAIN, "%s", value > 0 ? gauge_quantity(&gauge, value).text : "");
}

static void write_pulses(Console console, const Listing *listing)
{
    TextGrid grid = {.alignments = "rrrrrrl"};
    for (int i = 0; i < listing->group_count; i++) {
        const ImpactGroup *group = &listing->groups[i]->group;
        for (int j = 0; group->pulses && j < group->impact_count && j < MOST_ROWS_OF_A_GROUP; j++) {
            const Pulse *pulse = &group->pulses[j];
            if (grid.cells.count == 0) {
                text_grid_add_names(&grid,
                                    (const char *const[]){"#", "impulse", "lasts", "mean force",
                                                          "peak force", "squash", NULL});
            }
            text_grid_add(&grid, TONE_PLAIN, "%" PRId64, group->first_index + j);
            add_quantity(&grid, MEASURE_IMPULSE, vec2_length(pulse->impulse));
            add_quantity(&grid, MEASURE_TIME, pulse->duration);
            add_quantity(&grid, MEASURE_FORCE, pulse->force);
            add_quantity(&grid, MEASURE_FORCE, pulse->peak);
            add_quantity(&grid, MEASURE_LENGTH, pulse->squash);
            text_grid_add(&grid, TONE_FAINT, "%s", pulse->lasts ? "" : "made at once");
        }
    }
    if (grid.cells.count > 0) {
        text_grid_print(&grid, console);
    }
}

void table_write_collisions(Console console, const Verification *result)
{
    if (result->collisions.total == 0) {
        return;
    }
    Listing listing = {.result = result, .grid = {.alignments = "rrlrrrrrrrl"}};
    choose_groups(&listing);
    choose_units(&listing);
    add_headings(&listing);
    int64_t last_shown = 0;
    for (int i = 0; i < listing.group_count; i++) {
        add_omission(&listing, last_shown, listing.groups[i]->group.first_index);
        last_shown = add_group(&listing, listing.groups[i]);
    }
    add_omission(&listing, last_shown, result->collisions.total + 1);
    text_grid_print(&listing.grid, console);
    console_note(console, "The loss is what theory expects. Drift is the unexplained share.");
    if (result->failed_collisions > 0) {
        console_note(console, "A collision can fail without drift; the checks below say how.");
    }
    if (listing.has_outside) {
        console_note(console,
                     result->model->in_pieces
                         ? "A wall, push, string or pivot changes the momentum; that is not drift."
                         : "A wall or a peg changes a ball's momentum; that is not drift.");
    }
    if (listing.has_joint_impact) {
        console_note(console,
                     "A row marked \"with\" is part of the impact above it, and of its sums.");
    }
    write_pulses(console, &listing);
}

static void add_ball(TextGrid *grid, TableUnit unit, bool has_y, const Verification *result,
                     int index)
{
    const Ball *ball = &result->model->balls.items[index];
    const BallState *end = &result->final_states[index];
    MotionScale scale = motion_scale_of_run(result);
    Vec2 velocity = final_velocity(result, scale, index);
    text_grid_add(grid, TONE_PLAIN, "%s", ball->name);
    text_grid_add(grid, TONE_PLAIN, "%g", ball->mass);
    text_grid_add(grid, TONE_PLAIN, "%s",
                  table_vector(unit, denoise_vector(ball->velocity, 0), has_y).text);
    text_grid_add(grid, TONE_PLAIN, "%s", table_vector(unit, velocity, has_y).text);
    text_grid_add(grid, TONE_PLAIN, "%s", table_amount(unit, vec2_length(velocity)).text);
    if (!vec2_is_zero(velocity)) {
        double degrees = rint(100 * maths_angle_degrees(velocity)) / 100;
        text_grid_add(grid, TONE_PLAIN, "%.2f°", degrees == -180 ? 180 : degrees + 0.0);
    } else {
        text_grid_add(grid, TONE_PLAIN, "%s", "");
    }
    if (denoise_spin(end->spin, ball, scale) != 0) {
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
    MotionScale scale = motion_scale_of_run(result);
    Range speeds = {0};
    bool has_y = false;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        Vec2 start = denoise_vector(ball->velocity, 0);
        Vec2 end = final_velocity(result, scale, i);
        include(&speeds, vec2_length(start));
        include(&speeds, vec2_length(end));
        has_y |= start.y != 0 || end.y != 0;
    }
    TableUnit unit = unit_of(MEASURE_SPEED, speeds);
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
            add_ball(&grid, unit, has_y, result, i);
        }
    }
    text_grid_print(&grid, console);
}

void table_write_ledgers(Console console, const Verification *result)
{
    static const char *const names[ENTRY_COUNT] = {
        [ENTRY_START] = "at the start",
        [ENTRY_GRAVITY] = "+ gravity",
        [ENTRY_IMPACTS] = "+ impacts",
        [ENTRY_RELEASED] = "+ released",
        [ENTRY_PUSHES] = "+ pushes",
        [ENTRY_FRICTION] = "+ friction",
        [ENTRY_RESTING] = "+ resting contact",
        [ENTRY_HOLDING] = "+ strings, springs, pivots",
        [ENTRY_CORRECTION] = "+ mending overlaps",
        [ENTRY_END] = "at the end",
    };
    LedgerColumns ledger = ledger_columns(result);
    Range energies = {0}, momenta = {0};
    bool has_y = false;
    for (int i = 0; i < ENTRY_COUNT; i++) {
        include(&energies, fabs(ledger.energy[i]));
        include(&momenta, vec2_length(ledger.momentum[i]));
        has_y |= ledger.momentum[i].y != 0;
    }
    TableUnit joules = unit_of(MEASURE_ENERGY, energies),
              impulse = unit_of(MEASURE_MOMENTUM, momenta);
    const Model *model = result->model;
    bool is_kinetic = vec2_is_zero(model->gravity) && model->springs.count == 0;
    const GridHeading headings[] = {
        {"whole run", ""},
        {is_kinetic ? "energy" : "KE + PE", joules.name.text},
        {"momentum", impulse.name.text},
    };
    TextGrid grid = {.alignments = "lrr"};
    text_grid_add_headings(&grid, headings);
    for (int i = 0; i < ENTRY_COUNT; i++) {
        bool is_total = i == ENTRY_START || i == ENTRY_END;
        bool has_energy = is_total || ledger.energy[i] != 0;
        bool has_momentum = is_total || !vec2_is_zero(ledger.momentum[i]);
        if (has_energy || has_momentum) {
            text_grid_add(&grid, TONE_PLAIN, "%s",
                          i == ENTRY_RESTING && model->in_pieces ? "+ supports" : names[i]);
            text_grid_add(&grid, TONE_PLAIN, "%s",
                          has_energy ? table_amount(joules, ledger.energy[i]).text : "");
            text_grid_add(&grid, TONE_PLAIN, "%s",
                          has_momentum ? table_vector(impulse, ledger.momentum[i], has_y).text
                                       : "");
        }
    }
    text_grid_add(&grid, TONE_FAINT, "unexplained");
    text_grid_add(&grid, TONE_FAINT, "%s", table_small(result->energy.residual / joules.size).text);
    text_grid_add(&grid, TONE_FAINT, "%s",
                  table_small(result->momentum.residual / impulse.size).text);
    text_grid_print(&grid, console);
}
