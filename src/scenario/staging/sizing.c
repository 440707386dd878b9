#include "scenario/staging/sizing.h"

#include "base/maths.h"
#include "scenario/icons.h"
#include "scenario/staging/staging.h"

#define MOST_RADIUS_RATIO 4.0
#define PEG_SHARE 0.5
#define WATER_DENSITY 1000.0

/* In radii of the ball that a shape stands in for. */
#define BLOCK_LENGTH 2.4
#define CART_LENGTH 3.2
#define BOX_HEIGHT 1.6
#define ROD_LENGTH 20.0

/* A thing this many times larger or smaller than its mass suggests is a toy or a model. */
#define LIFELIKE 30.0

/* What the sizes of a trial are multiplied by, in turn, to show whether an answer depends on them.
 */
static const double TRIAL_FACTORS[] = {0.83, 0.71, 0.77};

static double nominal_radius(const Ball *ball)
{
    if (ball_is_box(ball)) {
        return greater(ball->length / CART_LENGTH, ball->height / BOX_HEIGHT);
    }
    return ball->shape == SHAPE_ROD ? ball->length / ROD_LENGTH : ball->radius;
}

Sizing sizing_from_balls(const Ball *balls, int count)
{
    double heaviest = 0;
    for (int i = 0; i < count; i++) {
        if (!balls[i].fixed && nominal_radius(&balls[i]) > 0) {
            return (Sizing){balls[i].mass, nominal_radius(&balls[i])};
        }
        heaviest = greater(heaviest, balls[i].fixed ? 0 : balls[i].mass);
    }
    return (Sizing){heaviest, 0};
}

/* Rounded down to two figures, as if it had been typed. */
static double rounded(double radius)
{
    int decade = maths_decade(radius) - 1;
    double power = maths_power_of_ten(abs(decade));
    double figures = floor((decade < 0 ? radius * power : radius / power) + 1e-9);
    return decade < 0 ? figures / power : figures * power;
}

double sizing_radius(Sizing sizing, const Ball *ball)
{
    if (ball->fixed) {
        return rounded(sizing.radius * PEG_SHARE);
    }
    double ratio = maths_cbrt(ball->mass / sizing.mass);
    return rounded(sizing.radius * clamp(ratio, 1 / MOST_RADIUS_RATIO, MOST_RADIUS_RATIO));
}

double sizing_natural_radius(double mass)
{
    return maths_cbrt(mass / (WATER_DENSITY * 4 / 3 * MATHS_PI));
}

double sizing_box_side(const Model *model)
{
    return lesser(rect_width(model->box), rect_height(model->box));
}

bool sizing_is_needed(const Ball *ball)
{
    if (ball_is_box(ball)) {
        return ball->length == 0 || ball->height == 0;
    }
    return ball->shape == SHAPE_ROD ? ball->length == 0
                                    : ball->shape == SHAPE_BALL && ball->radius == 0;
}

double sizing_apparent_radius(const Ball *ball)
{
    return ball->shape == SHAPE_ROD || ball->pivot ? ball->radius / 2 : ball->radius;
}

static void enclose(Ball *ball)
{
    if (ball_is_box(ball) || ball->shape == SHAPE_ROD) {
        ball->radius = vec2_length(vec2(ball->length, ball_is_box(ball) ? ball->height : 0)) / 2;
    }
}

void sizing_fit(Ball *ball, int icon, double radius)
{
    if (ball_is_box(ball)) {
        IconSize size = {ball->shape == SHAPE_CART ? CART_LENGTH : BLOCK_LENGTH, BOX_HEIGHT};
        size = icon ? icon_size((Icon)icon) : size;
        double scale = ball->length > 0   ? ball->length / size.length
                       : ball->height > 0 ? ball->height / size.height
                       : icon             ? 2 * radius / greater(size.length, size.height)
                                          : radius;
        ball->length = ball->length > 0 ? ball->length : rounded(scale * size.length);
        ball->height = ball->height > 0 ? ball->height : rounded(scale * size.height);
    } else if (ball->shape == SHAPE_ROD) {
        ball->length = ball->length > 0 ? ball->length : rounded(radius * (icon ? 2 : ROD_LENGTH));
    } else if (ball->shape == SHAPE_BALL && ball->radius == 0) {
        ball->radius = radius;
    }
    enclose(ball);
}

/* Staged bodies */

static int icon_of(const Staging *staging, const Entrant *entrant)
{
    return staging->builder->scenario->presentation.looks.items[entrant->number].icon;
}

/* While solving, sizes must not jump about with the unknown masses. */
static double sizing_mass(const Staging *staging, const Entrant *entrant)
{
    const Trial *trial = staging->builder->trial;
    return trial->varies_sizes ? trial->typical_mass : entrant->ball->mass;
}

/* Of the real thing that its icon shows, or 0. */
static double lifelike_radius(const Staging *staging, const Entrant *entrant)
{
    int icon = icon_of(staging, entrant);
    if (!icon || staging->model->has_box) {
        return 0;
    }
    IconSize size = icon_size((Icon)icon);
    double radius = greater(size.length, size.height) / 2;
    double natural = sizing_natural_radius(sizing_mass(staging, entrant));
    bool is_lifelike =
        icon == ICON_NUCLEUS || (radius < LIFELIKE * natural && radius > natural / LIFELIKE);
    return is_lifelike ? radius : 2 * natural;
}

/* Large enough to be seen beside the lengths that were typed, and small beside a string. */
static double suited_to_lengths(const Staging *staging, double radius)
{
    FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
        radius = greater(radius, node_number(entrant->node, "drop", 0) / 30);
    }
    FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
        double length = entrant->string ? entrant->string->length : 0;
        radius = length > 0 ? clamp(radius, length / 20, length / 8) : radius;
    }
    return radius;
}

/* The body that the others take their size from. Beside a lever, everything is small. */
static Sizing find_reference(const Staging *staging, bool *ignores_mass)
{
    Sizing heaviest = {0, 0};
    FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
        const Ball *ball = entrant->ball;
        double mass = sizing_mass(staging, entrant);
        if (!ball->fixed && nominal_radius(ball) > 0) {
            *ignores_mass = ball->shape == SHAPE_ROD || ball->pivot;
            return (Sizing){mass, nominal_radius(ball) /
                                      (ball->pivot != PIVOT_NONE && ball->length == 0 ? 8 : 1)};
        }
        if (!ball->fixed && mass > heaviest.mass) {
            heaviest =
                (Sizing){mass, ball->shape == SHAPE_ROD ? 0 : lifelike_radius(staging, entrant)};
        }
    }
    if (heaviest.radius > 0) {
        return heaviest;
    }
    Commons *commons = staging->builder->commons;
    if (commons->meet_radius == 0) {
        commons->meet_radius =
            staging->model->has_box
                ? BOX_RADIUS * sizing_box_side(staging->model)
                : suited_to_lengths(staging, sizing_natural_radius(heaviest.mass));
    }
    return (Sizing){heaviest.mass, commons->meet_radius};
}

/* Two points could only ever meet head-on, and with no room to squash. */
static void round_out_points(Staging *staging)
{
    Entrant *entrants = staging->entrants.items;
    bool were_points[LIMIT_STAGED_BALLS];
    int count = staging->entrants.count;
    for (int i = 0; i < count; i++) {
        were_points[i] = entrants[i].ball->shape == SHAPE_POINT;
    }
    for (int i = 0; i < count && !staging->grabs && !node_member(staging->meet, "offset"); i++) {
        bool is_alone = count == 1 && !entrants[i].string;
        bool has_neighbour = (i > 0 && were_points[i - 1]) || (i + 1 < count && were_points[i + 1]);
        if (were_points[i] && (is_alone || has_neighbour || staging->opening_count > 2)) {
            entrants[i].ball->shape = SHAPE_BALL;
        }
    }
}

static void scale_chosen(const Entrant *entrant, double factor)
{
    Ball *ball = entrant->ball;
    ball->radius *= node_member(entrant->node, "radius") ? 1 : factor;
    ball->length *= node_member(entrant->node, "length") ? 1 : factor;
    ball->height *= node_member(entrant->node, "height") ? 1 : factor;
    enclose(ball);
}

/* No less than the deepest squash of the first collision. */
static double squash_bound(const Staging *staging, Restitution restitution)
{
    const ContactLaw *law = &staging->model->contact;
    const Ball *a = staging->entrants.items[0].ball;
    const Ball *b = staging->opening_count > 1 ? staging->entrants.items[1].ball : NULL;
    double mass = !b || b->fixed ? a->mass : a->fixed ? b->mass : 1 / (1 / a->mass + 1 / b->mass);
    double impulse = (1 + restitution.e) * mass * staging->closing;
    double rate = staging->closing / (2 + lesser(restitution.e, 1));
    switch (law->measure) {
    case CONTACT_TIME:
        return rate * law->value;
    case CONTACT_FORCE:
        return rate * impulse / law->value;
    case CONTACT_PEAK:
        return rate * pulse_profile(law->shape, 0.5) * impulse / law->value;
    case CONTACT_STIFFNESS:
        return rate * MATHS_PI * sqrt(mass / law->value);
    default:
        return law->measure == CONTACT_DISTANCE ? law->value : 0;
    }
}

/* Grows the chosen sizes until the first two can squash, or can touch at the typed offset. */
static void make_room(Staging *staging)
{
    const Entrant *entrants = staging->entrants.items;
    const Ball *a = entrants[0].ball;
    const Ball *b = staging->wall ? a : entrants[1].ball;
    Restitution restitution = staging->wall
                                  ? model_wall_restitution(staging->model, a, staging->wall)
                                  : model_ball_restitution(staging->model, a, b);
    /* A point may sink to the middle of what it lodges in. Anything else keeps half its depth. */
    bool lodges =
        restitution_sticks(restitution) && (a->shape == SHAPE_POINT || b->shape == SHAPE_POINT);
    double depth = squash_bound(staging, restitution) * (lodges ? 1.1 : 2);
    if (staging->wall) {
        depth *= staging->wall->kind == WALL_SEGMENT ? 2 : 0;
    } else if (!restitution_sticks(restitution) && a->shape != SHAPE_ROD && b->shape != SHAPE_ROD) {
        depth = greater(depth, 1.5 * fabs(node_number(staging->meet, "offset", 0)));
    }
    double room = pose_half_size(a, staging->normal) + pose_half_size(b, staging->normal);
    double factor = depth / room * (staging->builder->trial->varies_sizes ? 1.2 : 1);
    FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
        bool has_room = entrant->ball->shape == SHAPE_ROD || !(factor > 1) || isinf(factor);
        scale_chosen(entrant, has_room ? 1 : factor);
    }
}

/* On a floor, the line of centres is level only between balls of one size, and a box must be tall
 * enough for what comes at its face. */
static void level_on_floor(Staging *staging)
{
    int count = staging->entrants.count;
    double typed = 0;
    double largest = 0;
    double tallest = 0;
    FOR_ENTRANTS (entrant, staging, count) {
        if (entrant->stands && !ball_is_box(entrant->ball)) {
            largest = greater(largest, entrant->ball->radius);
            typed = greater(typed, node_number(entrant->node, "radius", 0));
        }
    }
    FOR_ENTRANTS (entrant, staging, count) {
        Ball *ball = entrant->ball;
        if (entrant->stands && !ball_is_box(ball) && !node_member(entrant->node, "radius")) {
            ball->radius = typed > 0 ? typed : largest;
        }
        if (ball->shape != SHAPE_ROD && !(entrant->stands && ball_is_box(ball))) {
            tallest = greater(tallest, 2.4 * pose_half_size(ball, vec2(0, 1)));
        }
    }
    double lowest = INFINITY;
    FOR_ENTRANTS (entrant, staging, count) {
        if (entrant->stands && staging->normal.y == 0) {
            double height = 2 * pose_half_size(entrant->ball, vec2(0, 1));
            scale_chosen(entrant, ball_is_box(entrant->ball) ? greater(tallest / height, 1) : 1);
            lowest = lesser(lowest, 2 * pose_half_size(entrant->ball, vec2(0, 1)));
        }
    }
    FOR_ENTRANTS (entrant, staging, count) {
        double height = 2.4 * pose_half_size(entrant->ball, vec2(0, 1));
        if (!entrant->stands && entrant->ball->shape != SHAPE_ROD && height > lowest) {
            scale_chosen(entrant, lowest / height);
        }
    }
}

void sizing_choose_for_entrants(Staging *staging)
{
    round_out_points(staging);
    bool ignores_mass = false;
    Sizing sizing = find_reference(staging, &ignores_mass);
    double offset = fabs(node_number(staging->meet, "offset", 0));
    FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
        Ball *ball = entrant->ball;
        Ball measure = {.mass = ignores_mass ? sizing.mass : sizing_mass(staging, entrant),
                        .fixed = ball->fixed};
        double radius = lifelike_radius(staging, entrant);
        int icon = radius > 0 ? icon_of(staging, entrant) : ICON_NONE;
        radius = radius > 0 ? rounded(radius) : sizing_radius(sizing, &measure);
        if (offset > 0 && ball->shape == SHAPE_ROD) {
            ball->length = ball->length > 0 ? ball->length : 3 * offset;
        }
        sizing_fit(ball, icon, offset > 0 && ball->pivot ? offset : radius);
        if (staging->builder->trial->varies_sizes) {
            scale_chosen(entrant, TRIAL_FACTORS[entrant->number % COUNT_OF(TRIAL_FACTORS)]);
        }
    }
    if (staging->opening == OPENING_MEETING || staging->opening == OPENING_WALL) {
        make_room(staging);
    }
    level_on_floor(staging);
}
