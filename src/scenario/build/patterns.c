#include "scenario/build/patterns.h"

#include "base/figure.h"
#include "base/maths.h"

/* The regular patterns: grid, staggered and rack. */

/* Balls that touch by design may overlap by this share of a radius, through rounding. */
#define ROUNDING 1e-9

/* The height of a triangle of touching balls, over its side. */
#define ROW_PITCH 0.86602540378443864676

enum {
    MOST_REFINEMENTS = 12
};

/* Rows run from the bottom. When staggered, every second row is one shorter and sits in the gaps.
 */
typedef struct {
    int columns, rows;
    bool staggered;
    Vec2 pitch;
    double roominess; /* at least 1 if it fits */
} Lattice;

/* The typed spacing, or 0 to spread the balls over the region. */
static double spacing_of(const Placing *placing)
{
    const Node *spacing = node_member(placing->fill->node, "spacing");
    if (!spacing && placing->fill->pattern != PATTERN_RACK) {
        return 0;
    }
    return greater(spacing ? spacing->number : 0, 2 * placing->largest_radius);
}

static bool check_spacing(const Placing *placing)
{
    Node *spacing = node_member(placing->fill->node, "spacing");
    double diameter = 2 * placing->largest_radius;
    if (spacing && spacing->number != SPACING_TOUCHING &&
        spacing->number < diameter * (1 - TYPED_TOUCH / 2)) {
        node_error(placing->diagnostics, spacing,
                   "at this spacing between centres the balls would overlap; write touching, or at "
                   "least %s m",
                   figure(diameter, 4).text);
        return false;
    }
    return true;
}

static Vec2 region_size(const Placing *placing)
{
    return vec2_sub(placing->fill->region.max, placing->fill->region.min);
}

static Lattice lattice_with(const Placing *placing, int sites, int columns)
{
    Lattice lattice = {columns, (sites + columns - 1) / columns,
                       .staggered = placing->fill->pattern == PATTERN_STAGGERED && columns > 1};
    if (lattice.staggered) {
        int rest = sites % (2 * columns - 1);
        lattice.rows = 2 * (sites / (2 * columns - 1)) + (rest > 0) + (rest > columns);
    }
    Vec2 size = region_size(placing);
    double diameter = 2 * placing->largest_radius;
    double spacing = spacing_of(placing);
    if (spacing > 0) {
        lattice.pitch = vec2(spacing, lattice.staggered ? spacing * ROW_PITCH : spacing);
        lattice.roominess = lesser(size.x / ((columns - 1) * lattice.pitch.x + diameter),
                                   size.y / ((lattice.rows - 1) * lattice.pitch.y + diameter));
        return lattice;
    }
    lattice.pitch = vec2(size.x / columns, size.y / lattice.rows);
    double nearest = lesser(lattice.pitch.x, lattice.pitch.y);
    if (lattice.staggered && lattice.rows > 1) {
        lattice.pitch.y = lesser(lattice.pitch.y, (size.y - diameter) / (lattice.rows - 1));
        double diagonal = vec2_length(vec2(lattice.pitch.x / 2, lattice.pitch.y));
        nearest = lesser(lesser(lattice.pitch.x, diagonal), 2 * lattice.pitch.y);
    }
    lattice.roominess = nearest / diameter;
    return lattice;
}

static Lattice roomiest_lattice(const Placing *placing, int sites)
{
    int typed = (int)node_number(placing->fill->node, "columns", 0);
    Lattice best = lattice_with(placing, sites, typed > 0 ? typed : 1);
    for (int columns = 2; typed == 0 && columns <= sites; columns++) {
        Lattice lattice = lattice_with(placing, sites, columns);
        best = lattice.roominess >= best.roominess ? lattice : best;
    }
    return best;
}

/* Puts the balls on the free sites in turn, and returns how many found one. */
static int occupy(const Placing *placing, Lattice lattice)
{
    Vec2 center = rect_center(placing->fill->region);
    int placed = 0;
    for (int row = 0; row < lattice.rows; row++) {
        int length = lattice.columns - (lattice.staggered && row % 2);
        for (int column = 0; column < length && placed < placing->fill->count; column++) {
            Ball *ball = &placing->balls[placed];
            ball->position = vec2(center.x + (column - (length - 1) / 2.0) * lattice.pitch.x,
                                  center.y + (row - (lattice.rows - 1) / 2.0) * lattice.pitch.y);
            placed += !is_clash(obstacles_find_clash(placing->obstacles, ball, ROUNDING));
        }
    }
    return placed;
}

static void add_all(const Placing *placing)
{
    for (int i = 0; i < placing->fill->count; i++) {
        obstacles_add(placing->obstacles, &placing->balls[i]);
    }
}

/* Sites that something else covers are passed over, and made up for with a larger lattice. */
void place_in_grid(const Placing *placing)
{
    int count = placing->fill->count;
    if (!check_spacing(placing)) {
        return;
    }
    for (int attempt = 0, sites = count; attempt < MOST_REFINEMENTS && sites <= 8 * count + 64;
         attempt++) {
        Lattice lattice = roomiest_lattice(placing, sites);
        if (lattice.roominess < 1 - ROUNDING / 4) {
            break;
        }
        int placed = occupy(placing, lattice);
        if (placed == count) {
            add_all(placing);
            return;
        }
        sites += (count - placed) * (1 + attempt / 2);
    }
    node_error(placing->diagnostics, node_member(placing->fill->node, "count"),
               "%d balls of this size do not fit in a grid here; lower the count or the radius, or "
               "give them more room",
               count);
}

/* A triangle about the origin that points along +x. A short last row keeps to the middle. */
static void lay_out_rack(const Placing *placing, double spacing)
{
    int count = placing->fill->count;
    int rows = (int)ceil((sqrt(8.0 * count + 1) - 1) / 2);
    for (int row = 0, placed = 0; row < rows; row++) {
        int length = row + 1 < count - placed ? row + 1 : count - placed;
        int skipped = (row + 1 - length) / 2;
        for (int i = skipped; i < skipped + length; i++) {
            placing->balls[placed++].position =
                vec2(((rows - 1) / 2.0 - row) * spacing * ROW_PITCH, (row / 2.0 - i) * spacing);
        }
    }
}

void place_in_rack(const Placing *placing)
{
    const Fill *fill = placing->fill;
    if (!check_spacing(placing)) {
        return;
    }
    lay_out_rack(placing, spacing_of(placing));
    Vec2 turn = maths_direction_degrees(node_number(fill->node, "apex", 180));
    for (int i = 0; i < fill->count; i++) {
        Ball *ball = &placing->balls[i];
        ball->position = vec2_add(rect_center(fill->region), vec2_rotate(ball->position, turn));
        Clash clash = obstacles_find_clash(placing->obstacles, ball, TYPED_TOUCH);
        if (!rect_contains(rect_grow(fill->region, (TYPED_TOUCH - 1) * ball->radius),
                           ball->position)) {
            node_error(placing->diagnostics, fill->node,
                       "a rack of %d balls of this size does not fit in its region; enlarge the "
                       "region, or lower the count or the radius",
                       fill->count);
            return;
        }
        if (is_clash(clash)) {
            node_error(placing->diagnostics, fill->node,
                       "the rack runs into %s; it stands in the middle of its region, so move that",
                       clash.wall ? clash.wall->name : clash.ball->name);
            return;
        }
    }
    add_all(placing);
}

/* The random pattern: each ball, largest first, goes to the first free spot that chance finds. */

/* Equal discs dropped at random jam at 54.7% of the area, and no packing passes 90.7%. */
#define JAMMED_COVERAGE 0.55
#define DENSEST_COVERAGE 0.907

/* What TRIES_PER_BALL can reach with equal balls. SPARE_TRIES carry a small fill nearly to jamming.
 */
#define REACHABLE_COVERAGE 0.49

enum {
    TRIES_PER_BALL = 25,
    SPARE_TRIES = 1000000,
    CROWD = 200 /* fewer balls than this can beat the jamming coverage by luck */
};

static double coverage(const Placing *placing)
{
    double area = 0;
    for (int i = 0; i < placing->fill->count; i++) {
        area += MATHS_PI * placing->balls[i].radius * placing->balls[i].radius;
    }
    return area / (rect_width(placing->fill->region) * rect_height(placing->fill->region));
}

static bool is_hopeless(const Placing *placing)
{
    bool are_alike = placing->smallest_radius > 0.9 * placing->largest_radius;
    double spare_share = lesser(1, SPARE_TRIES / (2.0 * TRIES_PER_BALL * placing->fill->count));
    double reach = REACHABLE_COVERAGE + (JAMMED_COVERAGE - REACHABLE_COVERAGE) * spare_share;
    return coverage(placing) > (are_alike && placing->fill->count > CROWD ? reach : 1);
}

static Vec2 random_point(Random *random, Rect room)
{
    double x = random_between(random, room.min.x, room.max.x);
    return vec2(x, random_between(random, room.min.y, room.max.y));
}

/* A copy of the generator shows where the next tries will fall. */
static void prefetch_tries(const Placing *placing, Rect room, double radius)
{
    Random ahead = placing->fill->random;
    Vec2 centers[DISC_INDEX_BATCH];
    for (int i = 0; i < DISC_INDEX_BATCH; i++) {
        centers[i] = random_point(&ahead, room);
    }
    disc_index_prefetch(placing->obstacles->discs, centers, radius);
}

static bool find_spot(const Placing *placing, Ball *ball, bool may_overlap, int64_t *tries_left)
{
    Rect room = rect_grow(placing->fill->region, -ball->radius);
    while (--*tries_left >= 0) {
        if (*tries_left % DISC_INDEX_BATCH == 0) {
            prefetch_tries(placing, room, ball->radius);
        }
        ball->position = random_point(&placing->fill->random, room);
        Clash clash = obstacles_find_clash(placing->obstacles, ball, 0);
        if (!is_clash(clash)) {
            obstacles_add(placing->obstacles, ball);
            return true;
        }
        if (may_overlap && !clash.wall && !clash.ball->fixed) {
            return true;
        }
    }
    return false;
}

/* Returns how many of the balls are placed by the end. */
static int scatter(const Placing *placing, Ball *const *balls, int placed, bool may_overlap)
{
    int64_t tries_left = SPARE_TRIES + (int64_t)TRIES_PER_BALL * placing->fill->count;
    while (placed < placing->fill->count &&
           find_spot(placing, balls[placed], may_overlap, &tries_left)) {
        placed++;
    }
    return placed;
}

static void refuse(const Placing *placing, int placed)
{
    double covered = coverage(placing);
    Node *count = node_member(placing->fill->node, "count");
    Figure percent = figure(100 * covered, 3);
    if (covered > DENSEST_COVERAGE) {
        node_error(placing->diagnostics, count,
                   "these balls cannot fit, as they would cover %s%% of their region; lower the "
                   "count or the radius, or give them more room",
                   percent.text);
    } else if (placed == 0 && is_hopeless(placing)) {
        node_error(placing->diagnostics, count,
                   "these balls would cover %s%% of their region, and at random only about half "
                   "can be; use pattern: grid or staggered, or lower the count or the radius",
                   percent.text);
    } else {
        node_error(placing->diagnostics, count,
                   "only %d of these %d balls fit at random (all would cover %s%% of their "
                   "region); lower the count or the radius, give them more room, or use pattern: "
                   "grid or staggered",
                   placed, placing->fill->count, percent.text);
    }
}

void place_at_random(const Placing *placing)
{
    int count = placing->fill->count;
    Ball **balls = largest_first(placing->balls, count);
    int placed = is_hopeless(placing) ? 0 : scatter(placing, balls, 0, false);
    /* The inexact models allow overlaps, but start like the exact one where there is room. */
    if (placing->obstacles->scenario->model.method != METHOD_EXACT && !placing->balls[0].fixed) {
        placed = scatter(placing, balls, placed, true);
    }
    if (placed < count) {
        refuse(placing, placed);
    }
    free(balls);
}
