#include "support/simulate.h"

#include "support/lessons.h"
#include "support/testing.h"

static void count_impacts(void *context, const ImpactGroup *group)
{
    Simulated *result = context;
    result->impacts += group->impact_count;
    result->groups++;
    result->last_impact_time = group->time;
}

void advance_or_fail(Sim *sim, double time)
{
    Diagnostics diagnostics = {0};
    if (sim_advance(sim, time, &diagnostics) != STATUS_OK) {
        fail_msg("%s", diagnostics.list.items[0].message);
    }
}

Simulated simulate(const Scenario *scenario)
{
    Simulated result = {0};
    Sim *sim = sim_create(&scenario->model,
                          (SimListener){.on_impacts = count_impacts, .context = &result});
    advance_or_fail(sim, scenario->model.duration);
    for (int i = 0; i < scenario->model.balls.count && i < MOST_SIMULATED_BALLS; i++) {
        result.balls[i] = sim_ball(sim, i);
    }
    result.resting = sim_resting_ledger(sim);
    result.hash = sim_state_hash(sim);
    sim_destroy(sim);
    return result;
}

Simulated simulate_yaml(const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    Lesson lesson = lesson_from_yaml("%s", text.bytes);
    Simulated result = simulate(&lesson.panels[0]);
    lesson_free(&lesson);
    buffer_free(&text);
    return result;
}
