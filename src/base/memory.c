#include "base/memory.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/status.h"

static void *require(void *block)
{
    if (!block) {
        fputs("carom: error: out of memory; close other programs, or use fewer balls or a smaller "
              "picture\n",
              stderr);
        exit(STATUS_SURROUNDINGS);
    }
    return block;
}

static size_t byte_count(size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / 2 / size) {
        require(NULL);
    }
    return count * size > 0 ? count * size : 1;
}

void *memory_allocate(size_t count, size_t size)
{
    return require(calloc(1, byte_count(count, size)));
}

void *memory_reserve_aligned(size_t count, size_t size, size_t alignment)
{
    size_t bytes = (byte_count(count, size) + alignment - 1) / alignment * alignment;
    return require(aligned_alloc(alignment, bytes));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return require(realloc(block, byte_count(count, size)));
}

char *memory_copy_string(const char *string)
{
    size_t size = strlen(string) + 1;
    return memcpy(require(malloc(size)), string, size);
}

void *memory_grow(void *items, int *capacity, int needed, size_t size)
{
    int doubled = *capacity < INT_MAX / 4 ? 2 * *capacity + 8 : INT_MAX;
    *capacity = needed > doubled ? needed : doubled;
    return memory_resize(items, (size_t)*capacity, size);
}
