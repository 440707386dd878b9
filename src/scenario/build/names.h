/* Balls by name. */
#ifndef CAROM_SCENARIO_BUILD_NAMES_H
#define CAROM_SCENARIO_BUILD_NAMES_H

#include "scenario/scenario.h"

typedef struct {
    char text[16];
} DefaultName;

/* A to Z, then A2 to Z2, and so on. Runs of letters would spell NA, NULL and TRUE, which programs
 * that read the log take for something else. */
DefaultName default_name(int index);

typedef struct {
    const Ball *balls;
    int *slots; /* a ball's number plus one, or 0 */
    size_t mask;
} NameIndex;

NameIndex name_index_create(const Ball *balls, int count);
void name_index_destroy(NameIndex *index);

/* Adds the ball unless its name is taken. Returns the ball that has the name. */
int name_index_add(NameIndex *index, int ball);

/* The ball's number, or -1. */
int name_index_find(const NameIndex *index, const char *name);

#endif
