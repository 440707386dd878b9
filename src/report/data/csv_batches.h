/* Turns rows into text in batches, on several threads, and writes the batches in order. */
#ifndef CAROM_REPORT_DATA_CSV_BATCHES_H
#define CAROM_REPORT_DATA_CSV_BATCHES_H

#include <stdbool.h>
#include <stdio.h>

#include "base/buffer.h"

/* `format` appends the text of some rows. Several threads may be in it at once. */
typedef struct {
    size_t row_size;
    void (*format)(const void *context, const void *rows, int count, Buffer *text);
    const void *context;
} RowFormat;

typedef struct CsvBatches CsvBatches;

/* The stream is the batches' own until they are finished. */
CsvBatches *csv_batches_create(FILE *stream, RowFormat format, int threads);

/* Room for the next row, to be filled before the next call. */
void *csv_batches_add(CsvBatches *batches);

/* Whether a write has failed. The stream's error flag is then set as well. */
bool csv_batches_failed(const CsvBatches *batches);

/* Writes what is left, and destroys the batches. */
void csv_batches_finish(CsvBatches *batches);

#endif
