#include "support/reading.h"

#include <string.h>

#include "support/testing.h"

Reading reading_of_bytes(const void *bytes, size_t count, const char *const *settings)
{
    Overrides overrides = {settings, 0};
    while (settings && settings[overrides.count]) {
        overrides.count++;
    }
    Reading reading = {0};
    Diagnostics diagnostics = {0};
    reading.status =
        lesson_parse(&reading.lesson, "test.yaml", bytes, count, overrides, &diagnostics);
    reading.scenario = reading.lesson.panels;
    reading.balls = reading.scenario ? reading.scenario->model.balls.items : NULL;
    reading.message_count = diagnostics.list.count;
    buffer_clear(&reading.messages);
    for (int i = 0; i < diagnostics.list.count; i++) {
        const Diagnostic *message = &diagnostics.list.items[i];
        buffer_printf(&reading.messages, "%d:%d: %s\n", message->place.line, message->place.column,
                      message->message);
    }
    diagnostics_free(&diagnostics);
    return reading;
}

Reading reading_accept(const char *text, const char *const *settings)
{
    Reading reading = reading_of_bytes(text, strlen(text), settings);
    if (reading.message_count > 0) {
        fail_msg("%.500s\ngot:\n%s", text, reading.messages.bytes);
    }
    return reading;
}

void reading_free(Reading *reading)
{
    lesson_free(&reading->lesson);
    buffer_free(&reading->messages);
}

void assert_refused(const char *text, const char *setting, const char *says)
{
    Reading reading = reading_of_bytes(text, strlen(text), SETTINGS(setting));
    if (reading.status != STATUS_BAD_INPUT || reading.message_count != 1 ||
        !strstr(reading.messages.bytes, says) || !strstr(reading.messages.bytes, "; ")) {
        fail_msg("%.500s\nshould get one error with \"%s\" and a remedy, but got:\n%s", text, says,
                 reading.messages.bytes);
    }
    reading_free(&reading);
}

void assert_all_refused(const Refusal *refusals, int count, const char *rest)
{
    for (int i = 0; i < count; i++) {
        char *text = string_printf("%s\n%s", refusals[i].text, rest);
        assert_refused(text, NULL, refusals[i].says);
        free(text);
    }
}

double least_gap(const Ball *balls, int count)
{
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            double distance = vec2_distance(balls[i].position, balls[j].position);
            least = lesser(least, distance - balls[i].radius - balls[j].radius);
        }
    }
    return least;
}
