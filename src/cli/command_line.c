#include "cli/command_line.h"

#include <string.h>

#include "base/suggest.h"
#include "cli/option_table.h"
#include "platform/files.h"
#include "platform/threads.h"

/* How a message names each kind of operand. */
static const char *const OPERAND_NOUNS[] = {
    [OPERAND_SCENARIO] = "scenario file",
    [OPERAND_CSV] = "data file",
    [OPERAND_PART] = "piece of video",
    [OPERAND_LESSON] = "lesson",
};

static Status refuse_command(const char *word, Diagnostics *diagnostics)
{
    Suggestion suggestion = {.word = word};
    for (const Command *command = COMMAND_TABLE; command->name; command++) {
        suggestion_consider(&suggestion, command->name);
    }
    if (suggestion.best) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "there is no command '%s'; did you mean '%s'?", word,
                                 suggestion.best);
    }
    if (option_find(word, FOR_ALL)) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "the command must come first; write 'carom COMMAND %s ...'", word);
    }
    if (strchr(word, '.') && file_exists(word)) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "'%s' is a file, not a command; for its video, write "
                                 "'carom render %s'",
                                 word, word);
    }
    return diagnostics_error(diagnostics, NOWHERE,
                             "there is no command '%s'; 'carom --help' lists them", word);
}

static Status refuse_misplaced_option(const Command *command, const char *name,
                                      Diagnostics *diagnostics)
{
    unsigned takers = 0;
    for (const OptionRow *row = OPTION_TABLE; row->name; row++) {
        takers |= strcmp(row->name, name) == 0 ? row->commands : 0;
    }
    char *names = command_names(takers, ", ");
    Status status =
        diagnostics_error(diagnostics, NOWHERE, "%s does not take %s; leave it out (it is for %s)",
                          command->name, name, names);
    free(names);
    return status;
}

/* Word processors turn hyphens into en and em dashes. */
static size_t leading_dash_bytes(const char *word)
{
    bool is_long_dash =
        strncmp(word, "–", strlen("–")) == 0 || strncmp(word, "—", strlen("—")) == 0;
    return is_long_dash ? strlen("–") : strspn(word, "-");
}

static const char *nearest_option(const Command *command, const char *name)
{
    char *two_dashes = string_printf("--%s", name + leading_dash_bytes(name));
    Suggestion suggestion = {.word = two_dashes};
    for (const OptionRow *row = OPTION_TABLE; row->name; row++) {
        if (row->commands & command->bit) {
            suggestion_consider(&suggestion, row->name);
        }
    }
    /* By spelling alone this would lead to --out, which names a folder. */
    bool means_a_file = strcmp(two_dashes, "--output") == 0 && option_find("-o", command->bit);
    free(two_dashes);
    return means_a_file ? "-o" : suggestion.best;
}

static Status refuse_unknown_option(const Command *command, const char *name,
                                    Diagnostics *diagnostics)
{
    const char *nearest = nearest_option(command, name);
    if (nearest) {
        return diagnostics_error(diagnostics, NOWHERE, "there is no option %s; did you mean %s?",
                                 name, nearest);
    }
    return diagnostics_error(diagnostics, NOWHERE,
                             "there is no option %s; 'carom %s --help' lists them", name,
                             command->name);
}

/* `value` is NULL if none was given. */
static Status apply_option(Options *options, const OptionRow *row, const char *value,
                           Diagnostics *diagnostics)
{
    void *field = (char *)options + row->field;
    if (!row->type) {
        *(bool *)field = true;
        return value ? diagnostics_error(diagnostics, NOWHERE, "%s takes no value; remove '=%s'",
                                         row->name, value)
                     : STATUS_OK;
    }
    if (!value || !*value) {
        return diagnostics_error(diagnostics, NOWHERE, "%s needs a value; after it, write %s",
                                 row->name, row->type->expected);
    }
    if (!row->type->read(field, value)) {
        return diagnostics_error(diagnostics, NOWHERE, "%s cannot be '%s'; write %s", row->name,
                                 value, row->type->expected);
    }
    return STATUS_OK;
}

/* Moves `*cursor` on to the option's value if that is the next word. */
static Status read_option(CommandLine *line, const char *const **cursor, Diagnostics *diagnostics)
{
    const char *word = strcmp(**cursor, "-h") == 0 ? "--help" : **cursor;
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : NULL;
    char *name = string_printf("%.*s", (int)strcspn(word, "="), word);
    const OptionRow *row = option_find(name, line->command->bit);
    Status status = STATUS_OK;
    if (row) {
        const char *next = (*cursor)[1];
        if (row->type && !value && next && !option_find(next, FOR_ALL)) {
            value = *++*cursor;
        }
        status = apply_option(&line->options, row, value, diagnostics);
    } else if (option_find(name, FOR_ALL)) {
        status = refuse_misplaced_option(line->command, name, diagnostics);
    } else if (file_exists(word)) {
        ARRAY_PUSH(&line->options.operands, word);
    } else {
        status = refuse_unknown_option(line->command, name, diagnostics);
    }
    free(name);
    return status;
}

static bool is_one_of(const char *word, const char *choices)
{
    while (*choices) {
        size_t length = strcspn(choices, "|");
        if (strlen(word) == length && strncmp(word, choices, length) == 0) {
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return false;
}

static Status check_operands(const Command *command, Options *options, Diagnostics *diagnostics)
{
    const char *const *operands = options->operands.items;
    int count = options->operands.count;
    if (command->actions && (count == 0 || !is_one_of(operands[0], command->actions))) {
        return diagnostics_error(diagnostics, NOWHERE, "%s must be followed by %s; for example: %s",
                                 command->name, command->actions, command->examples[0]);
    }
    options->file_count = count - (command->actions != NULL);
    if (command->operand == OPERAND_NONE) {
        return count == 0 ? STATUS_OK
                          : diagnostics_error(diagnostics, NOWHERE,
                                              "%s takes nothing after it; remove '%s'",
                                              command->name, operands[0]);
    }
    const char *noun = OPERAND_NOUNS[command->operand];
    if (options->file_count == 0 && !command->takes_none) {
        return diagnostics_error(diagnostics, NOWHERE, "%s needs a %s; for example: %s",
                                 command->name, noun, command->examples[0]);
    }
    if (count > 1 && !command->takes_many) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "%s takes one %s, but '%s' follows '%s'; give one, and put quotes "
                                 "around a name or value that has spaces",
                                 command->name, noun, operands[1], operands[0]);
    }
    return STATUS_OK;
}

/* `previous` is the word before it. Where a command takes several scenarios, either slip would
 * otherwise let the first run with a value that was not meant. */
static Status check_for_stray_setting(const char *word, const char *previous,
                                      Diagnostics *diagnostics)
{
    if (file_exists(word)) {
        return STATUS_OK;
    }
    if (strchr(word, '=')) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "'%s' is not a file; to change a key, write --set %s", word, word);
    }
    if (strchr(previous, '=') && !file_exists(previous) && !strchr(word, '.')) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "'%s' is not a file; if it is part of the value before it, use "
                                 "quotes: \"%s %s\"",
                                 word, previous, word);
    }
    return STATUS_OK;
}

static Status read_arguments(CommandLine *line, const char *const *words, Diagnostics *diagnostics)
{
    Options *options = &line->options;
    bool options_ended = false;
    for (; *words && !options->help && !options->version; words++) {
        const char *word = *words;
        if (options_ended || leading_dash_bytes(word) == 0 || strcmp(word, "-") == 0) {
            bool is_extra = line->command->operand == OPERAND_SCENARIO &&
                            options->operands.count > (line->command->actions != NULL);
            if (is_extra && check_for_stray_setting(word, words[-1], diagnostics) != STATUS_OK) {
                return STATUS_BAD_INPUT;
            }
            ARRAY_PUSH(&options->operands, word);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (read_option(line, &words, diagnostics) != STATUS_OK) {
            return STATUS_BAD_INPUT;
        }
    }
    return options->help || options->version ? STATUS_OK
                                             : check_operands(line->command, options, diagnostics);
}

Status command_line_parse(CommandLine *line, const char *const *words, Diagnostics *diagnostics)
{
    *line = (CommandLine){
        .options = {.frame = -1, .at = -1, .within = -1, .threads = thread_processor_count()}};
    if (*words && is_one_of(*words, "help|--help|-h")) {
        line->options.help = true;
        words++;
    } else if (*words && strcmp(*words, "--version") == 0) {
        line->options.version = true;
        return STATUS_OK;
    }
    if (!*words) {
        return STATUS_OK;
    }
    line->command = command_find(*words);
    return line->command ? read_arguments(line, words + 1, diagnostics)
                         : refuse_command(*words, diagnostics);
}

void command_line_free(CommandLine *line)
{
    for (int i = 0; i < line->options.settings.count; i++) {
        free(line->options.settings.items[i]);
    }
    ARRAY_FREE(&line->options.settings);
    ARRAY_FREE(&line->options.operands);
}
