#include "report/terminal/collisions.h"

#include <inttypes.h>

#include "report/impact_names.h"
#include "report/terminal/units.h"

enum {
    GROUPS_OF_A_LONG_LOG = 10,
    MOST_ROWS_OF_A_GROUP = 4
};

typedef struct {
    const Verification *result;
    const KeptGroup *groups[KEPT_FIRST_GROUPS + KEPT_FAILED_GROUPS + CHECK_COUNT];
    int group_count;
    TableUnit time, momentum, energy;
    bool has_y, has_joint_impact, has_wall;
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

static void choose_units(Listing *listing)
{
    Range time = {0}, momentum = {0}, energy = {0};
    for (int i = 0; i < listing->group_count; i++) {
        const KeptGroup *kept = listing->groups[i];
        const Assessment *sums = &kept->assessment;
        include(&time, kept->group.time);
        include(&energy, greater(sums->energy_before, sums->energy_after));
        double loss = fabs(sums->expected_loss), least_shown = 1e-4 * sums->energy_before;
        if (loss < least_shown && loss > check_limit(CHECK_ENERGY) * sums->energy_before) {
            include(&energy, loss);
        }
        /* The total may be zero, or all rounding error, so the impulse sets a floor. */
        double total =
            greater(vec2_length(sums->momentum_before), vec2_length(sums->momentum_after));
        include(&momentum, greater(fabs(kept->group.impacts[0].impulse) / 10, total));
        listing->has_y |= sums->momentum_before.y != 0 || sums->momentum_after.y != 0;
        listing->has_joint_impact |= kept->group.impact_count > 1;
        listing->has_wall |= !vec2_is_zero(sums->wall_impulse);
    }
    listing->time = table_reaching_down(table_seconds(time.largest), time.least);
    listing->momentum = table_reaching_down(table_momentum(momentum.largest), momentum.least);
    listing->energy = table_reaching_down(table_joules(energy.largest), energy.least);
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
        if (kind == IMPACT_BALL || kind == IMPACT_WALL) {
            text_grid_add(grid, TONE_PLAIN, "%s, %s", names.a, names.b);
        } else {
            text_grid_add(grid, TONE_PLAIN, "%s, %s (%s)", names.a, names.b,
                          impact_kind_names()[kind]);
        }
        if (i == 0) {
            add_sums(listing, &kept->assessment);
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
    if (listing.has_wall) {
        console_note(console, "A wall or a peg changes a ball's momentum; that is not drift.");
    }
    if (listing.has_joint_impact) {
        console_note(console,
                     "A row marked \"with\" is part of the impact above it, and of its sums.");
    }
}
