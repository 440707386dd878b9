/* Prints the final state hash of each panel of a scenario. In place of libyaml, it plays back the
 * events on standard input. */
#include <inttypes.h>

#include "determinism/event_stream.h"
#include "scenario/lesson.h"
#include "sim/sim.h"

int yaml_parser_initialize(yaml_parser_t *parser)
{
    *parser = (yaml_parser_t){0};
    return 1;
}

void yaml_parser_set_encoding(yaml_parser_t *parser, yaml_encoding_t encoding)
{
    (void)parser, (void)encoding;
}

void yaml_parser_set_input_string(yaml_parser_t *parser, const unsigned char *input, size_t size)
{
    (void)parser, (void)input, (void)size;
}

void yaml_parser_delete(yaml_parser_t *parser)
{
    (void)parser;
}

int yaml_parser_parse(yaml_parser_t *parser, yaml_event_t *event)
{
    (void)parser;
    bool whole = fread(event, sizeof *event, 1, stdin) == 1;
    EventStrings strings = event_strings(event);
    for (yaml_char_t ***slot = strings.slots; whole && *slot; slot++) {
        if (**slot) {
            char *string = NULL;
            size_t capacity = 0;
            whole = getdelim(&string, &capacity, '\0', stdin) > 0;
            **slot = (yaml_char_t *)string;
        }
    }
    if (!whole) {
        fputs("state_hash: the recorded events end too soon\n", stderr);
        exit(EXIT_FAILURE);
    }
    return 1;
}

void yaml_event_delete(yaml_event_t *event)
{
    EventStrings strings = event_strings(event);
    for (yaml_char_t ***slot = strings.slots; *slot; slot++) {
        free(**slot);
    }
    *event = (yaml_event_t){0};
}

static Status print_final_hash(const Scenario *scenario, Diagnostics *diagnostics)
{
    Sim *sim = sim_create(&scenario->model, (SimListener){0});
    Status status = sim_advance(sim, scenario->model.duration, diagnostics);
    printf("%016" PRIx64 "\n", sim_state_hash(sim));
    sim_destroy(sim);
    return status;
}

int main(int count, char **words)
{
    Lesson lesson;
    Diagnostics diagnostics = {0};
    if (count != 2 || lesson_load(&lesson, words[1], (Overrides){0}, &diagnostics) != STATUS_OK) {
        fputs("usage: record_events VALID_SCENARIO | state_hash VALID_SCENARIO\n", stderr);
        return EXIT_FAILURE;
    }
    Status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < lesson.panel_count; i++) {
        status = print_final_hash(&lesson.panels[i], &diagnostics);
    }
    lesson_free(&lesson);
    diagnostics_free(&diagnostics);
    return (int)status;
}
