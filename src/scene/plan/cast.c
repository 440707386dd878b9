#include "scene/plan/cast.h"

#include <string.h>
#include <strings.h>

#define TEXT_CONTRAST 3.0
#define CROWD_CONTRAST 1.5 /* it has no text, and may be meant to be faint */

enum {
    SINGLED_OUT = 3 /* from a crowd, when something asks for single balls */
};

static bool needs_single_balls(const VideoSettings *video)
{
    return (video->has_show && video->show & (SHOW_LABELS | SHOW_TRAILS | SHOW_TABLE)) ||
           video->graphs & (GRAPH_POSITION | GRAPH_VELOCITY);
}

Cast cast_choose(const Scenario *scenario, const VideoSettings *video)
{
    Cast cast = {.can_stick = restitution_sticks(scenario->model.restitution)};
    int listed = 0;
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        if (ball->fixed) {
            continue;
        }
        if (cast.moving_count < CAST_LIMIT) {
            cast.balls[cast.moving_count] = i;
        }
        cast.moving_count++;
        listed += ball->fill < 0;
        cast.can_stick |= restitution_sticks(ball->restitution);
    }
    if (cast.moving_count <= CAST_LIMIT) {
        cast.count = cast.moving_count;
    } else if (listed > 0 && listed <= CAST_LIMIT) {
        cast.count = listed;
    } else if (needs_single_balls(video)) {
        cast.count = SINGLED_OUT;
    }
    return cast;
}

int cast_find(const Cast *cast, int ball)
{
    for (int i = 0; i < cast->count && cast->balls[i] <= ball; i++) {
        if (cast->balls[i] == ball) {
            return i;
        }
    }
    return -1;
}

/* The place in the palette of the colour that a name such as "Red puck" starts with, or -1. */
static int named_hue(const char *name)
{
    static const char *const words[PALETTE_SIZE][3] = {
        {"blue", "파란", "파랑"},     {"orange", "주황"},        {"pink", "분홍"},
        {"yellow", "노란", "노랑"},   {"green", "초록", "녹색"}, {"red", "빨간", "빨강"},
        {"purple", "violet", "보라"}, {"grey", "gray", "회색"},
    };
    for (int hue = 0; hue < PALETTE_SIZE; hue++) {
        for (int i = 0; i < COUNT_OF(words[hue]) && words[hue][i]; i++) {
            size_t length = strlen(words[hue][i]);
            if (strncasecmp(name, words[hue][i], length) == 0 &&
                (name[length] < 'a' || name[length] > 'z')) {
                return hue;
            }
        }
    }
    return -1;
}

/* Those whose names say no colour take the others in turn. */
static void choose_hues(const Cast *cast, const Scenario *scenario, int hues[CAST_LIMIT])
{
    unsigned taken = 0;
    for (int role = 0; role < cast->count; role++) {
        hues[role] = named_hue(scenario->model.balls.items[cast->balls[role]].name);
        taken |= hues[role] < 0 ? 0 : 1U << hues[role];
    }
    int next = 0;
    for (int role = 0; role < cast->count; role++) {
        while (next < PALETTE_SIZE && taken & 1U << next) {
            next++;
        }
        hues[role] = hues[role] < 0 ? next++ % PALETTE_SIZE : hues[role];
    }
}

static Color automatic_color(const Cast *cast, const int *hues, const Ball *ball, int index,
                             const Theme *theme)
{
    if (ball->fixed) {
        return theme->wall;
    }
    int role = cast_find(cast, index);
    if (role >= 0 && (cast->count <= PALETTE_SIZE || ball->fill < 0)) {
        return theme->palette[hues[role]];
    }
    int fill = ball->fill < 0 ? 0 : ball->fill;
    if (role >= 0) {
        return theme->palette[(fill + 1) % PALETTE_SIZE];
    }
    /* A quiet crowd lets the cast stand out. */
    return cast->count > 0 && fill == 0 ? theme->crowd
                                        : theme->palette[(cast->count + fill) % PALETTE_SIZE];
}

Color *cast_colors(const Cast *cast, const Scenario *scenario, const Theme *theme)
{
    int hues[CAST_LIMIT] = {0};
    choose_hues(cast, scenario, hues);
    Color *colors = memory_allocate((size_t)scenario->model.balls.count, sizeof *colors);
    /* A fill gives one colour to as many as a million balls. */
    Color last_typed = {0};
    Color last_shown = {0};
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        Color typed = scenario->presentation.looks.items[i].color;
        if (typed.a == 0) {
            colors[i] = automatic_color(cast, hues, ball, i, theme);
        } else if (cast_find(cast, i) >= 0) {
            colors[i] = theme_legible(theme, typed, TEXT_CONTRAST);
        } else if (memcmp(&typed, &last_typed, sizeof last_typed) == 0) {
            colors[i] = last_shown;
        } else {
            last_typed = typed;
            colors[i] = last_shown = theme_legible(theme, typed, CROWD_CONTRAST);
        }
    }
    return colors;
}
