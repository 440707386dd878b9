/* Allocation that never returns NULL, and growable arrays. Input limits keep every job far below a
 * computer's memory, so running out ends the program with a message and exit status 3. */
#ifndef CAROM_BASE_MEMORY_H
#define CAROM_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

/* Zeroed. Everything here is released with free(). */
void *memory_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* Untouched, so that the system can still be told how to back it. */
void *memory_reserve_aligned(size_t count, size_t size, size_t alignment)
    __attribute__((returns_nonnull));

void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_string(const char *string) __attribute__((returns_nonnull));
void *memory_grow(void *items, int *capacity, int needed, size_t size)
    __attribute__((returns_nonnull));

#define COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof((fixed_array)[0])))

/* `typedef ARRAY(Vec2) Points;` starts zeroed. The macros evaluate `array` more than once. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        int count, capacity;                                                                       \
    }

#define ARRAY_RESERVE(array, needed)                                                               \
    ((needed) > (array)->capacity                                                                  \
         ? (void)((array)->items = memory_grow((array)->items, &(array)->capacity, (needed),       \
                                               sizeof *(array)->items))                            \
         : (void)0)

/* The value may be a compound literal, but must not read the array's count. */
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array)->count + 1),                                                     \
     (void)((array)->items[(array)->count++] = (__VA_ARGS__)))

#define ARRAY_FREE(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

#endif
