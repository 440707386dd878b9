#include "scene/plan/tracked.h"

#include <string.h>

#include "base/text.h"

#define TEXT_CONTRAST 4.5
#define RIM_CONTRAST 8.0
#define CROWD_CONTRAST 1.5 /* it has no text, and may be meant to be faint */

enum {
    SINGLED_OUT = 3 /* from a crowd, when something asks for single balls */
};

static bool needs_single_balls(const VideoSettings *video)
{
    return (video->has_show && video->show & (SHOW_LABELS | SHOW_TRAILS | SHOW_TABLE)) ||
           video->graphs & (GRAPH_POSITION | GRAPH_VELOCITY);
}

Tracked tracked_choose(const Scenario *scenario, const VideoSettings *video)
{
    Tracked tracked = {.can_stick = restitution_sticks(scenario->model.restitution)};
    int listed = 0;
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        if (ball->fixed) {
            continue;
        }
        if (tracked.moving_count < TRACKED_LIMIT) {
            tracked.balls[tracked.moving_count] = i;
        }
        tracked.moving_count++;
        listed += ball->fill < 0;
        tracked.can_stick |= restitution_sticks(ball->restitution);
    }
    if (tracked.moving_count <= TRACKED_LIMIT) {
        tracked.count = tracked.moving_count;
    } else if (listed > 0 && listed <= TRACKED_LIMIT) {
        tracked.count = listed;
    } else if (needs_single_balls(video)) {
        tracked.count = SINGLED_OUT;
    }
    return tracked;
}

int tracked_find(const Tracked *tracked, int ball)
{
    for (int i = 0; i < tracked->count && tracked->balls[i] <= ball; i++) {
        if (tracked->balls[i] == ball) {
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
            if (text_start_equal_any_case(name, words[hue][i], length) &&
                (name[length] < 'a' || name[length] > 'z')) {
                return hue;
            }
        }
    }
    return -1;
}

/* Those whose names say no colour take the others in turn. */
static void choose_hues(const Tracked *tracked, const Scenario *scenario, int hues[TRACKED_LIMIT])
{
    unsigned taken = 0;
    for (int slot = 0; slot < tracked->count; slot++) {
        hues[slot] = named_hue(scenario->model.balls.items[tracked->balls[slot]].name);
        taken |= hues[slot] < 0 ? 0 : 1U << hues[slot];
    }
    int next = 0;
    for (int slot = 0; slot < tracked->count; slot++) {
        while (next < PALETTE_SIZE && taken & 1U << next) {
            next++;
        }
        hues[slot] = hues[slot] < 0 ? next++ % PALETTE_SIZE : hues[slot];
    }
}

static Color automatic_color(const Tracked *tracked, const int *hues, const Ball *ball, int index,
                             const Theme *theme)
{
    if (ball->fixed) {
        return theme->wall;
    }
    int slot = tracked_find(tracked, index);
    if (slot >= 0 && (tracked->count <= PALETTE_SIZE || ball->fill < 0)) {
        return theme->palette[hues[slot]];
    }
    int fill = ball->fill < 0 ? 0 : ball->fill;
    if (slot >= 0) {
        return theme->palette[(fill + 1) % PALETTE_SIZE];
    }
    /* A quiet crowd lets the tracked balls stand out. */
    return tracked->count > 0 && fill == 0 ? theme->crowd
                                           : theme->palette[(tracked->count + fill) % PALETTE_SIZE];
}

Color *tracked_colors(const Tracked *tracked, const Scenario *scenario, const Theme *theme)
{
    int hues[TRACKED_LIMIT] = {0};
    choose_hues(tracked, scenario, hues);
    Color *colors = memory_allocate((size_t)scenario->model.balls.count, sizeof *colors);
    /* A fill gives one colour to as many as a million balls. */
    Color last_typed = {0};
    Color last_shown = {0};
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        Color typed = scenario->presentation.looks.items[i].color;
        if (typed.a == 0) {
            colors[i] = automatic_color(tracked, hues, ball, i, theme);
        } else if (tracked_find(tracked, i) >= 0) {
            /* A black ball on a dark stage is seen by its rim alone. */
            Color plain = theme_legible(theme, typed, CROWD_CONTRAST);
            bool vanishes = memcmp(&plain, &typed, sizeof typed) != 0;
            colors[i] = theme_legible(theme, typed, vanishes ? RIM_CONTRAST : TEXT_CONTRAST);
        } else if (memcmp(&typed, &last_typed, sizeof last_typed) == 0) {
            colors[i] = last_shown;
        } else {
            last_typed = typed;
            colors[i] = last_shown = theme_legible(theme, typed, CROWD_CONTRAST);
        }
    }
    return colors;
}
