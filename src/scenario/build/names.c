#include "scenario/build/names.h"

#include <stdio.h>

#include "base/hash.h"

enum {
    LETTERS = 26
};

DefaultName default_name(int index)
{
    DefaultName name = {{(char)('A' + index % LETTERS)}};
    if (index >= LETTERS) {
        snprintf(name.text + 1, sizeof name.text - 1, "%d", index / LETTERS + 1);
    }
    return name;
}

NameIndex name_index_create(const Ball *balls, int count)
{
    size_t size = 2;
    while (size < 2 * (size_t)count) {
        size *= 2;
    }
    return (NameIndex){balls, memory_allocate(size, sizeof(int)), size - 1};
}

void name_index_destroy(NameIndex *index)
{
    free(index->slots);
    *index = (NameIndex){0};
}

static int *find_slot(const NameIndex *index, const char *name)
{
    size_t at = hash_bytes(HASH_START, name, strlen(name)) & index->mask;
    while (index->slots[at] && strcmp(index->balls[index->slots[at] - 1].name, name) != 0) {
        at = (at + 1) & index->mask;
    }
    return &index->slots[at];
}

int name_index_add(NameIndex *index, int ball)
{
    int *slot = find_slot(index, index->balls[ball].name);
    if (!*slot) {
        *slot = ball + 1;
    }
    return *slot - 1;
}

int name_index_find(const NameIndex *index, const char *name)
{
    return *find_slot(index, name) - 1;
}
