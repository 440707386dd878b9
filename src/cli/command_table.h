/* The commands. Parsing, --help, the man page and completion all read this one table. */
#ifndef CAROM_CLI_COMMAND_TABLE_H
#define CAROM_CLI_COMMAND_TABLE_H

#include "cli/options.h"

typedef enum {
    FOR_RENDER = 1 << 0,
    FOR_VERIFY = 1 << 1,
    FOR_STILL = 1 << 2,
    FOR_GOLDEN = 1 << 3,
    FOR_AUDIT = 1 << 4,
    FOR_JOIN = 1 << 5,
    FOR_NEW = 1 << 6,
    FOR_SCHEMA = 1 << 7,
    FOR_STUDIO = 1 << 8,
    FOR_SHEET = 1 << 9,
    FOR_ALL = (1 << 10) - 1
} CommandBit;

typedef enum {
    OPERAND_NONE,
    OPERAND_SCENARIO,
    OPERAND_CSV,
    OPERAND_PART,
    OPERAND_LESSON
} OperandKind;

enum {
    MOST_EXAMPLES = 4
};

typedef struct {
    const char *name;
    CommandBit bit;
    Status (*run)(const Options *options);
    const char *actions; /* "a|b" if the first operand must be one of these words */
    OperandKind operand;
    bool takes_many, takes_none;
    const char *usage; /* what follows the name */
    const char *summary, *description;
    const char *examples[MOST_EXAMPLES]; /* those that are not used are NULL */
} Command;

/* Ends with a row that has no name. */
extern const Command COMMAND_TABLE[];

/* NULL if there is none. */
const Command *command_find(const char *name);

/* Of a set of CommandBit, as a string for the caller to free. */
char *command_names(unsigned commands, const char *separator);

#endif
