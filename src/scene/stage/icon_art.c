#include "scene/stage/icon_art.h"

#include "base/maths.h"

#define TURNING_TIME 0.45 /* video seconds that an icon takes to come round */

enum {
    TURNING_STEPS = 12,
    MOST_CORNERS = 12,
    CORNER_STEPS = 5
};

typedef enum {
    PART_END,
    PART_SOLID, /* a polygon in the body's fill and rim */
    PART_GLASS,
    PART_TRIM, /* filled with the rim's colour */
    PART_LINE,
    PART_WHEEL, /* x and a radius; it stands on the lower edge */
    PART_DOT,   /* x, y and a radius */
    PART_RING   /* a radius */
} PartKind;

/* Coordinates run from -100 to 100, forward and up. Radii are in the same units as heights. */
typedef struct {
    PartKind kind;
    int rounding; /* the percentage of each side that a corner takes, up to 50 */
    int count;
    int16_t at[2 * MOST_CORNERS];
} ArtPart;

#define PART(kind, rounding, ...)                                                                  \
    {                                                                                              \
        kind, rounding, COUNT_OF(((int[]){__VA_ARGS__})) / 2,                                      \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define BOX(kind, rounding, left, bottom, right, top)                                              \
    PART(kind, rounding, left, bottom, left, top, right, top, right, bottom)
#define LINE(...) PART(PART_LINE, 0, __VA_ARGS__)
#define WHEEL(x, radius) PART(PART_WHEEL, 0, x, radius)
#define DOT(x, y, radius) PART(PART_DOT, 0, x, y, radius)
#define RING(radius) PART(PART_RING, 0, radius)
#define END PART(PART_END, 0, 0)

/* clang-format off */
static const ArtPart CAR[] = {
    PART(PART_SOLID, 22, -100, -62, -100, 16, -76, 26, -50, 100, 20, 100, 50, 28, 100, 6, 100, -62),
    PART(PART_GLASS, 12, -60, 28, -43, 80, -16, 80, -16, 28),
    PART(PART_GLASS, 12, -9, 28, -9, 80, 16, 80, 37, 28),
    BOX(PART_TRIM, 30, 86, -22, 98, -6), WHEEL(-58, 44), WHEEL(60, 44), END};
static const ArtPart CAR_ABOVE[] = {
    PART(PART_SOLID, 30, -100, -75, -100, 75, -85, 100, 72, 100, 100, 62, 100, -62, 72, -100, -85, -100),
    PART(PART_GLASS, 20, 16, -62, 16, 62, 42, 78, 50, 0, 42, -78),
    PART(PART_GLASS, 20, -50, -60, -50, 60, -70, 68, -74, 0, -70, -68),
    LINE(-44, 76, 12, 76), LINE(-44, -76, 12, -76), END};
static const ArtPart LORRY[] = {
    BOX(PART_TRIM, 0, -96, -70, 60, -50), BOX(PART_SOLID, 3, -100, -50, 48, 100),
    PART(PART_SOLID, 12, 53, -70, 53, 62, 86, 62, 100, 0, 100, -70),
    PART(PART_GLASS, 12, 63, 2, 63, 48, 82, 48, 92, 2),
    WHEEL(-72, 28), WHEEL(-44, 28), WHEEL(74, 28), END};
static const ArtPart LORRY_ABOVE[] = {
    BOX(PART_SOLID, 3, -100, -100, 50, 100),
    PART(PART_SOLID, 25, 55, -92, 55, 92, 90, 92, 100, 70, 100, -70, 90, -92),
    PART(PART_GLASS, 20, 78, -68, 78, 68, 91, 62, 91, -62), END};
static const ArtPart BUS[] = {
    PART(PART_SOLID, 6, -100, -70, -100, 100, 94, 100, 100, 10, 100, -70),
    BOX(PART_GLASS, 10, -90, 10, -62, 72), BOX(PART_GLASS, 10, -56, 10, -28, 72),
    BOX(PART_GLASS, 10, -22, 10, 6, 72), BOX(PART_GLASS, 10, 12, 10, 40, 72),
    BOX(PART_GLASS, 10, 46, 10, 68, 72), BOX(PART_GLASS, 10, 75, -45, 91, 72),
    WHEEL(-58, 33), WHEEL(52, 33), END};
static const ArtPart BUS_ABOVE[] = {
    BOX(PART_SOLID, 6, -100, -100, 100, 100), BOX(PART_GLASS, 20, 82, -76, 93, 76),
    BOX(PART_GLASS, 10, -55, -36, -35, 36), BOX(PART_GLASS, 10, 15, -36, 35, 36), END};
static const ArtPart TRAIN[] = {
    PART(PART_SOLID, 8, -100, -62, -100, 100, 76, 100, 100, 0, 100, -62),
    PART(PART_GLASS, 12, 56, 16, 56, 74, 73, 74, 87, 16),
    BOX(PART_GLASS, 10, -85, 20, -50, 70), BOX(PART_GLASS, 10, -40, 20, -5, 70),
    BOX(PART_GLASS, 10, 5, 20, 40, 70), LINE(-96, -16, 96, -16),
    WHEEL(-76, 24), WHEEL(-58, 24), WHEEL(52, 24), WHEEL(70, 24), END};
static const ArtPart WAGON[] = {
    BOX(PART_TRIM, 0, -100, -58, 100, -44), BOX(PART_SOLID, 3, -94, -56, 94, 100),
    LINE(-22, -44, -22, 80, 22, 80, 22, -44, -22, -44, 22, 80), LINE(-58, -44, -58, 84),
    LINE(58, -44, 58, 84), WHEEL(-72, 24), WHEEL(-52, 24), WHEEL(52, 24), WHEEL(72, 24), END};
static const ArtPart WAGON_ABOVE[] = {
    BOX(PART_TRIM, 0, -100, -20, 100, 20), BOX(PART_SOLID, 3, -94, -100, 94, 100),
    LINE(-46, -90, -46, 90), LINE(0, -90, 0, 90), LINE(46, -90, 46, 90), END};
static const ArtPart BOAT[] = {
    PART(PART_SOLID, 10, -48, -10, -42, 100, 14, 100, 36, -10),
    PART(PART_GLASS, 10, -28, 28, -26, 76, 6, 76, 16, 28),
    PART(PART_SOLID, 10, -100, -4, 100, 20, 66, -100, -90, -100), END};
static const ArtPart BOAT_ABOVE[] = {
    PART(PART_SOLID, 30, -100, -80, -100, 80, -80, 100, 40, 100, 100, 6, 100, -6, 40, -100, -80, -100),
    BOX(PART_GLASS, 15, -50, -50, 20, 50), END};
static const ArtPart BULLET[] = {
    PART(PART_TRIM, 35, -100, -100, -100, 100, -96, 100, 40, 100, 100, 20, 100, -20, 40, -100, -96, -100),
    BOX(PART_GLASS, 0, -66, -100, -58, 100), END};
static const ArtPart ARROW[] = {
    BOX(PART_TRIM, 0, -92, -20, 80, 20), PART(PART_TRIM, 0, 72, -85, 72, 85, 100, 0),
    PART(PART_TRIM, 0, -100, 100, -74, 100, -60, 0, -74, -100, -100, -100, -88, 0), END};
static const ArtPart RIFLE[] = {
    BOX(PART_TRIM, 0, -30, -10, 100, 12), BOX(PART_TRIM, 0, 90, 10, 94, 30),
    LINE(-42, -40, -38, -66, -26, -66, -22, -36),
    PART(PART_SOLID, 10, -100, -100, -100, -8, -58, -8, -46, 12, -6, 12, -2, -10, 44, -10, 42, -34, -48, -42), END};
static const ArtPart CANNON[] = {
    PART(PART_TRIM, 10, -100, -100, -92, -76, -20, -10, -10, -40),
    PART(PART_SOLID, 12, -72, -14, -82, 0, -72, 52, 88, 36, 88, 42, 100, 42, 100, -22, 88, -22, 88, -16, -66, -36),
    WHEEL(-14, 52), END};
static const ArtPart BAT[] = {
    PART(PART_SOLID, 40, -100, -60, -100, 60, -94, 60, -93, 32, -30, 36, 35, 100, 100, 100, 100, -100, 35, -100, -30, -36, -93, -32, -94, -60), END};
static const ArtPart RACKET[] = {
    BOX(PART_TRIM, 20, -100, -13, -45, 13), LINE(8, 45, -48, 0, 8, -45),
    BOX(PART_SOLID, 50, -4, -100, 100, 100), LINE(24, -76, 24, 76), LINE(48, -94, 48, 94),
    LINE(72, -76, 72, 76), LINE(2, 34, 94, 34), LINE(2, -34, 94, -34), END};
static const ArtPart CRATE[] = {
    BOX(PART_SOLID, 2, -100, -100, 100, 100),
    LINE(-74, -74, -74, 74, 74, 74, 74, -74, -74, -74, 74, 74), LINE(-74, 74, 74, -74), END};
static const ArtPart EGG[] = {
    PART(PART_SOLID, 50, -44, -100, -100, -62, -100, 10, -40, 100, 40, 100, 100, 10, 100, -62, 44, -100), END};
static const ArtPart GOLF_BALL[] = {
    DOT(0, 0, 9), DOT(50, 0, 9), DOT(-50, 0, 9), DOT(25, 43, 9), DOT(-25, 43, 9), DOT(25, -43, 9),
    DOT(-25, -43, 9), END};
static const ArtPart BOWLING_BALL[] = {DOT(-22, 56, 12), DOT(16, 60, 12), DOT(0, 22, 14), END};
static const ArtPart PUCK[] = {RING(72), END};
static const ArtPart CURLING_STONE[] = {RING(64), BOX(PART_TRIM, 35, -46, -11, 46, 11), END};
static const ArtPart ROUNDABOUT[] = {
    RING(86), RING(16), LINE(16, 0, 86, 0), LINE(-16, 0, -86, 0), LINE(8, 14, 43, 74),
    LINE(-8, 14, -43, 74), LINE(8, -14, 43, -74), LINE(-8, -14, -43, -74), END};
static const ArtPart NUCLEUS[] = {
    DOT(0, 0, 24), DOT(56, 0, 24), DOT(-56, 0, 24), DOT(28, 48, 24), DOT(-28, 48, 24),
    DOT(28, -48, 24), DOT(-28, -48, 24), END};
/* clang-format on */

typedef struct {
    Facing facing;
    const ArtPart *side, *above; /* a view from above is optional */
    uint32_t character;          /* of Material Icons, where there is no outline */
    bool covers;                 /* it is the markings of a ball, and reaches its edge */
    bool points_up;              /* in the font */
} Art;

static const Art ART[ICON_COUNT] = {
    [ICON_CAR] = {FACING_DRIVES, CAR, .above = CAR_ABOVE},
    [ICON_LORRY] = {FACING_DRIVES, LORRY, .above = LORRY_ABOVE},
    [ICON_BUS] = {FACING_DRIVES, BUS, .above = BUS_ABOVE},
    [ICON_TRAIN] = {FACING_DRIVES, TRAIN, .above = BUS_ABOVE},
    [ICON_WAGON] = {FACING_DRIVES, WAGON, .above = WAGON_ABOVE},
    [ICON_BICYCLE] = {FACING_WALKS, .character = 0xE52F},
    [ICON_MOTORCYCLE] = {FACING_WALKS, .character = 0xE9F9},
    [ICON_TROLLEY] = {FACING_WALKS, .character = 0xE8CC},
    [ICON_SLED] = {FACING_WALKS, .character = 0xE512},
    [ICON_BOAT] = {FACING_DRIVES, BOAT, .above = BOAT_ABOVE},
    [ICON_PLANE] = {FACING_FLIES, .character = 0xE539, .points_up = true},
    [ICON_ROCKET] = {FACING_FLIES, .character = 0xEBA5, .points_up = true},
    [ICON_SATELLITE] = {.character = 0xEB3A},
    [ICON_PERSON] = {FACING_WALKS, .character = 0xE536},
    [ICON_CHILD] = {FACING_WALKS, .character = 0xEB67},
    [ICON_RUNNER] = {FACING_WALKS, .character = 0xE566},
    [ICON_SKATER] = {FACING_WALKS, .character = 0xE511},
    [ICON_SKIER] = {FACING_WALKS, .character = 0xE509},
    [ICON_BULLET] = {FACING_FLIES, .side = BULLET},
    [ICON_ARROW] = {FACING_FLIES, .side = ARROW},
    [ICON_RIFLE] = {FACING_AIMS, .side = RIFLE},
    [ICON_CANNON] = {FACING_AIMS, .side = CANNON},
    [ICON_BAT] = {.side = BAT},
    [ICON_RACKET] = {.side = RACKET},
    [ICON_HAMMER] = {.character = 0xEA59},
    [ICON_CRATE] = {.side = CRATE},
    [ICON_EGG] = {.side = EGG},
    [ICON_FOOTBALL] = {.character = 0xEA2F, .covers = true},
    [ICON_RUGBY_BALL] = {.character = 0xEA29},
    [ICON_BASKETBALL] = {.character = 0xEA26, .covers = true},
    [ICON_VOLLEYBALL] = {.character = 0xEA31, .covers = true},
    [ICON_BASEBALL] = {.character = 0xEA51, .covers = true},
    [ICON_TENNIS_BALL] = {.character = 0xEA51, .covers = true},
    [ICON_GOLF_BALL] = {.side = GOLF_BALL, .covers = true},
    [ICON_BOWLING_BALL] = {.side = BOWLING_BALL, .covers = true},
    [ICON_PUCK] = {.side = PUCK, .covers = true},
    [ICON_CURLING_STONE] = {.side = CURLING_STONE, .covers = true},
    [ICON_ROUNDABOUT] = {.side = ROUNDABOUT, .covers = true},
    [ICON_PLANET] = {.character = 0xE80B, .covers = true},
    [ICON_NUCLEUS] = {.side = NUCLEUS, .covers = true},
};

bool icon_replaces_body(Icon icon)
{
    return ART[icon].side && !ART[icon].covers;
}

bool icon_covers_body(Icon icon)
{
    return ART[icon].covers;
}

Facing icon_facing(Icon icon)
{
    return ART[icon].facing;
}

bool icon_is_vehicle(Icon icon)
{
    return ART[icon].facing == FACING_DRIVES && icon != ICON_BOAT;
}

bool icon_is_seen_from_above(const Shot *shot, Icon icon)
{
    const Model *model = &shot->panel->scenario->model;
    return ART[icon].above &&
           (model->has_table || (vec2_is_zero(model->gravity) && shot->panel->survey.moves_in_y));
}

/* One that starts at rest is told its way by the others, since its own outcome may be a secret. */
static Vec2 first_heading(const Model *model, int ball, Facing facing)
{
    const Ball *own = &model->balls.items[ball];
    Vec2 towards = {0, 0};
    Vec2 traffic = {0, 0};
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *other = &model->balls.items[i];
        towards = vec2_add(towards, vec2_sub(other->position, own->position));
        traffic = vec2_is_zero(traffic) ? other->velocity : traffic;
    }
    if (facing != FACING_AIMS && !vec2_is_zero(own->velocity)) {
        return vec2_unit(own->velocity);
    }
    if (facing == FACING_DRIVES) {
        return vec2_unit(traffic);
    }
    return vec2_unit(facing == FACING_FLIES && !vec2_is_zero(towards) ? vec2_scale(towards, -1)
                                                                      : towards);
}

/* The way that it last moved, by `time`. */
static Vec2 course_at(const Shot *shot, int slot, double time, Vec2 otherwise)
{
    const Survey *survey = &shot->panel->survey;
    for (int sample = survey_sample_before(survey, time); sample >= 0; sample--) {
        Vec2 velocity = survey_pose(survey, &shot->panel->tracked, sample, slot)->velocity;
        if (vec2_length(velocity) > 1e-7 * survey->top_speed) {
            return vec2_unit(velocity);
        }
    }
    return otherwise;
}

static bool is_stuck_to_another(const Shot *shot, int ball)
{
    const BallState *states = shot->now->balls;
    for (int i = 0; i < shot->panel->scenario->model.balls.count; i++) {
        if (i != ball && states[i].body == states[ball].body) {
            return true;
        }
    }
    return false;
}

/* The mean of its courses over the last moments, so that it comes round smoothly. */
static Vec2 eased_course(const Shot *shot, int slot, Vec2 first, bool reverses)
{
    Vec2 sum = {0, 0};
    for (int step = 0; step < TURNING_STEPS; step++) {
        double back = TURNING_TIME * step / TURNING_STEPS;
        double time =
            shot->film->kind == FILM_STROBE
                ? shot->now->time
                : film_moment(shot->film, greater(shot->moment.video_time - back, 0)).time;
        Vec2 course = course_at(shot, slot, time, first);
        sum = vec2_add_scaled(sum, course, reverses && vec2_dot(course, first) < -0.5 ? -1 : 1);
    }
    return vec2_is_zero(sum) ? first : vec2_unit(sum);
}

Vec2 icon_heading(const Shot *shot, int ball)
{
    Icon icon = panel_icon(shot->panel, ball);
    Facing facing = ART[icon].facing;
    const BallState *state = &shot->now->balls[ball];
    int slot = tracked_find(&shot->panel->tracked, ball);
    if (facing == FACING_NOWHERE) {
        return flipped(maths_direction(state->angle), 1);
    }
    Vec2 heading = first_heading(&shot->panel->scenario->model, ball, facing);
    bool from_above = icon_is_seen_from_above(shot, icon);
    if (facing == FACING_AIMS || (facing == FACING_FLIES && is_stuck_to_another(shot, ball))) {
        heading = vec2_rotate(heading, maths_direction(state->angle));
    } else if (slot < 0) {
        heading = vec2_is_zero(state->velocity) ? heading : vec2_unit(state->velocity);
    } else if (facing == FACING_WALKS) {
        heading = course_at(shot, slot, shot->now->time, heading);
    } else if (facing == FACING_FLIES || from_above) {
        heading = eased_course(shot, slot, heading, from_above);
    }
    if (facing == FACING_WALKS || (facing == FACING_DRIVES && !from_above)) {
        return vec2(heading.x < -1e-6 ? -1 : 1, 0);
    }
    return flipped(heading, 1);
}

Vec2 icon_proportions(const Shot *shot, Icon icon)
{
    if (ART[icon].covers) {
        return vec2(1, 1);
    }
    if (ART[icon].character) {
        Vec2 size = fonts_icon_size(shot->film->fonts, ART[icon].character);
        return ART[icon].points_up ? vec2(size.y, size.x) : size;
    }
    IconSize size = icon_size(icon);
    double across = !icon_is_seen_from_above(shot, icon) ? size.height
                    : icon == ICON_CAR                   ? 1.28 * size.height
                                                         : 0.82 * size.height;
    across = icon == ICON_BULLET ? 0.42 * size.length : across;
    return vec2_scale(vec2(size.length, across), 1 / greater(size.length, across));
}

static Vec2 art_point(Placement place, double x, double y)
{
    return vec2_add_scaled(vec2_add_scaled(place.center, place.forward, x / 100), place.up,
                           y / 100);
}

static Vec2 corner(Placement place, const ArtPart *part, int index)
{
    size_t at = 2 * (size_t)((index + part->count) % part->count);
    return art_point(place, part->at[at], part->at[at + 1]);
}

/* Each corner becomes a parabola. The contour ends where it began. */
static int trace(Vec2 *points, Placement place, const ArtPart *part)
{
    int count = 0;
    for (int i = 0; i < part->count; i++) {
        Vec2 tip = corner(place, part, i);
        Vec2 from = vec2_lerp(tip, corner(place, part, i - 1), part->rounding / 100.0);
        Vec2 to = vec2_lerp(tip, corner(place, part, i + 1), part->rounding / 100.0);
        for (int step = 0; step <= (part->rounding > 0 ? CORNER_STEPS : 0); step++) {
            double share = (double)step / CORNER_STEPS;
            points[count++] =
                vec2_lerp(vec2_lerp(from, tip, share), vec2_lerp(tip, to, share), share);
        }
    }
    points[count] = points[0];
    return count + (part->kind != PART_LINE);
}

void wheel_draw(const Pen *pen, Vec2 center, double radius, double turned, BodyColors colors)
{
    pen_rimmed_disc(pen, center, radius, 0.36 * radius, colors.paper, colors.ink);
    Vec2 spoke = vec2_scale(maths_direction(turned), 0.66 * radius);
    pen_line(pen, vec2_sub(center, spoke), vec2_add(center, spoke),
             solid_stroke(0.14 * radius, colors.ink));
    pen_disc(pen, center, 0.24 * radius, colors.ink);
}

static void draw_part(const Pen *pen, Placement place, const ArtPart *part, BodyColors colors)
{
    double height = vec2_length(place.up) / 100;
    Vec2 points[MOST_CORNERS * (CORNER_STEPS + 1) + 1];
    Stroke thin = {0.6 * colors.rim_width, color_fade(colors.rim, 0.8), .round_caps = true};
    if (part->kind == PART_WHEEL) {
        double radius = lesser(part->at[1] * height, 0.3 * vec2_length(place.forward));
        wheel_draw(pen, art_point(place, part->at[0], radius / height - 100), radius, 0, colors);
    } else if (part->kind == PART_DOT) {
        pen_disc(pen, art_point(place, part->at[0], part->at[1]), part->at[2] * height,
                 color_fade(colors.rim, 0.6));
    } else if (part->kind == PART_RING) {
        pen_circle(pen, place.center,
                   part->at[0] * lesser(height, vec2_length(place.forward) / 100), thin);
    } else if (part->kind == PART_LINE) {
        pen_polyline(pen, points, trace(points, place, part), thin);
    } else {
        pen_polygon(pen, points, trace(points, place, part),
                    part->kind == PART_SOLID   ? colors.fill
                    : part->kind == PART_GLASS ? colors.paper
                                               : colors.rim);
    }
    if (part->kind == PART_SOLID) {
        pen_polyline(pen, points, trace(points, place, part),
                     (Stroke){colors.rim_width, colors.rim, .round_caps = true});
    }
}

static Vec2 shortened(Vec2 vector, double by)
{
    return vec2_scale(vec2_unit(vector), greater(vec2_length(vector) - by, 0.5));
}

void icon_draw(const Pen *pen, const Shot *shot, Icon icon, Placement place, BodyColors colors)
{
    const Art *art = &ART[icon];
    double pixels = pen->pixels_per_point;
    if (art->character) {
        picture_icon(pen->picture, pen->fonts, art->character, vec2_scale(place.center, pixels),
                     vec2_scale(art->points_up ? place.up : place.forward, pixels),
                     vec2_scale(art->points_up ? place.forward : place.up, -pixels),
                     color_fade(colors.rim, art->covers ? 0.5 : 1));
        return;
    }
    /* The rim lies inside the outline. */
    place.forward = shortened(place.forward, colors.rim_width / 2);
    place.up = shortened(place.up, colors.rim_width / 2);
    for (const ArtPart *part = icon_is_seen_from_above(shot, icon) ? art->above : art->side;
         part && part->kind != PART_END; part++) {
        draw_part(pen, place, part, colors);
    }
}
