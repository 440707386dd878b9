/* Any bytes are either refused with a remedy, or are a scene that the simulator can trust. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "scenario/lesson.h"
#include "scenario/limits.h"
#include "scenario/units/quantity.h"

#define SETTING_PREFIX "--set "

enum {
    MOST_SETTINGS = 4,
    CROWD = 400
};

/* A large fill is valid but slow, and reaches no code that a small one does not. */
static bool asks_for_crowd(const char *text)
{
    bool found = false;
    for (const char *at = text; !found && (at = strcasestr(at, "count")); at++) {
        const char *value = at + strlen("count") + strspn(at + strlen("count"), "\":= ");
        char *typed = string_printf("%.*s", (int)strcspn(value, ",}\n"), value);
        Quantity count;
        found = quantity_parse(typed, DIMENSION_NUMBER, &count, NULL) && count.value > CROWD &&
                count.value <= LIMIT_BALLS;
        free(typed);
    }
    return found;
}

static void check_ball(const Scenario *scenario, const Ball *ball)
{
    bool is_round = ball->shape == SHAPE_BALL;
    assert(ball->mass > 0 && isfinite(ball->radius) && isfinite(ball_inertia(ball) * ball->spin));
    assert((ball->radius > 0) == (ball->shape != SHAPE_POINT));
    assert(isfinite(vec2_length(ball->position)) && isfinite(vec2_length(ball->velocity)));
    Rect room = rect_grow(scenario->model.box, is_round ? -0.99 * ball->radius : 0);
    assert(!scenario->model.has_box || ball->fixed || rect_contains(room, ball->position));
    for (const Ball *other = scenario->model.balls.items; other < ball; other++) {
        double gap = vec2_distance(ball->position, other->position) - ball->radius - other->radius;
        assert(strcmp(ball->name, other->name) != 0);
        assert(scenario->model.method != METHOD_EXACT || !is_round ||
               scenario->model.grabs.count > 0 || other->shape != SHAPE_BALL ||
               gap > -1.01 * TYPED_TOUCH * lesser(ball->radius, other->radius));
    }
}

static void check_apparatus(const Model *model)
{
    assert(model->in_pieces || !model_has_apparatus(model));
    for (int i = 0; i < model->strings.count; i++) {
        assert(isfinite(vec2_length(model->strings.items[i].from)));
    }
    for (int i = 0; i < model->springs.count; i++) {
        const Spring *spring = &model->springs.items[i];
        assert(isfinite(vec2_length(spring->from)) && spring->length > 0);
    }
    for (int i = 0; i < model->pushes.count; i++) {
        assert(model->pushes.items[i].duration > 0 && isfinite(model->pushes.items[i].impulse));
    }
}

static void check_scenario(const Scenario *scenario)
{
    check_apparatus(&scenario->model);
    assert(scenario->model.timestep > 0 && scenario->model.duration > 0);
    assert(scenario->model.duration / scenario->model.timestep <= LIMIT_STEPS);
    assert(scenario->model.balls.count > 0 && scenario->presentation.video.fps.numerator > 0);
    for (int i = 0; i < scenario->model.balls.count && i < CROWD; i++) {
        check_ball(scenario, &scenario->model.balls.items[i]);
    }
    for (int i = 0; i < scenario->claims.count; i++) {
        const Claim *claim = &scenario->claims.items[i];
        assert(isfinite(claim->value) && isfinite(claim->tolerance) && claim->tolerance >= 0);
        assert(claim->unit_size > 0 && claim->ball < scenario->model.balls.count);
        assert(claim->ball >= 0 || claim->kind > CLAIM_POSITION_Y);
    }
}

static void read_scenario(const char *bytes, size_t count, Overrides overrides)
{
    Lesson lesson;
    Diagnostics diagnostics = {0};
    Status status = lesson_parse(&lesson, "fuzz.yaml", bytes, count, overrides, &diagnostics);
    assert((status == STATUS_OK) == (diagnostics.error_count == 0));
    for (int i = 0; i < diagnostics.list.count; i++) {
        assert(strstr(diagnostics.list.items[i].message, "; "));
    }
    for (int i = 0; i < lesson.panel_count; i++) {
        check_scenario(&lesson.panels[i]);
    }
    lesson_free(&lesson);
    diagnostics_free(&diagnostics);
}

/* Lines of "--set KEY=VALUE" at the start are settings, and the rest is the file. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer input = {0};
    buffer_append(&input, data, size);
    if (!asks_for_crowd(input.bytes)) {
        const char *settings[MOST_SETTINGS];
        Overrides overrides = {settings, 0};
        char *file = input.bytes;
        while (overrides.count < MOST_SETTINGS && strchr(file, '\n') &&
               strncmp(file, SETTING_PREFIX, strlen(SETTING_PREFIX)) == 0) {
            settings[overrides.count++] = strsep(&file, "\n") + strlen(SETTING_PREFIX);
        }
        read_scenario(file, size - (size_t)(file - input.bytes), overrides);
    }
    buffer_free(&input);
    return 0;
}
