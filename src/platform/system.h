/* The clock, the terminal and large pages. */
#ifndef CAROM_PLATFORM_SYSTEM_H
#define CAROM_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* Seconds from some moment, to within a few milliseconds. Never goes back, and is cheap to read. */
double system_clock(void);

/* A signal may cut it short. */
void system_sleep(double seconds);

bool system_is_terminal(FILE *stream);

/* 0 if it is no terminal, or does not say. */
int system_terminal_columns(FILE *stream);

/* Keeps an output file from taking the number of a closed standard stream and receiving its text.
 * Writes to such a stream still fail. */
void system_occupy_closed_streams(void);

/* Zeroed, aligned to a cache line, and on huge pages where that helps. For big, hot tables.
 * Released with free(). */
void *system_allocate_table(size_t count, size_t size) __attribute__((returns_nonnull));

#endif
