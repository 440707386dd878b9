#include "report/data/csv_batches.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "base/memory.h"

enum {
    BATCH_ROWS = 1024,
    MOST_LANES = 4 /* more than keep up with one simulator */
};

/* Batches go round the lanes, and so does the turn to write. A lane whose thread could not be
 * started is run by the caller. */
typedef struct Lane {
    CsvBatches *owner;
    struct Lane *next;
    char *rows;
    int count;
    Buffer text;
    sem_t filled, emptied, turn;
    pthread_t thread;
    bool has_thread;
} Lane;

struct CsvBatches {
    FILE *stream;
    RowFormat format;
    Lane lanes[MOST_LANES];
    int lane_count;
    Lane *filling;
    atomic_bool failed;
};

/* A signal may end the wait early. */
static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0) {
    }
}

static void write_batch(Lane *lane)
{
    CsvBatches *owner = lane->owner;
    buffer_clear(&lane->text);
    owner->format.format(owner->format.context, lane->rows, lane->count, &lane->text);
    lane->count = 0;
    sem_post(&lane->emptied);

    wait_for(&lane->turn);
    if (fwrite(lane->text.bytes, 1, lane->text.length, owner->stream) != lane->text.length) {
        atomic_store(&owner->failed, true);
    }
    sem_post(&lane->next->turn);
}

/* An empty batch is the sign to stop. */
static void *run_lane(void *context)
{
    Lane *lane = context;
    for (wait_for(&lane->filled); lane->count > 0; wait_for(&lane->filled)) {
        write_batch(lane);
    }
    return NULL;
}

CsvBatches *csv_batches_create(FILE *stream, RowFormat format, int threads)
{
    CsvBatches *batches = memory_allocate(1, sizeof *batches);
    batches->stream = stream;
    batches->format = format;
    batches->lane_count = threads < 1 ? 1 : threads > MOST_LANES ? MOST_LANES : threads;
    batches->filling = &batches->lanes[0];
    for (int i = 0; i < batches->lane_count; i++) {
        Lane *lane = &batches->lanes[i];
        lane->owner = batches;
        lane->next = &batches->lanes[(i + 1) % batches->lane_count];
        lane->rows = memory_allocate(BATCH_ROWS, format.row_size);
        sem_init(&lane->filled, 0, 0);
        sem_init(&lane->emptied, 0, i != 0);
        sem_init(&lane->turn, 0, i == 0);
        lane->has_thread = threads > 1 && pthread_create(&lane->thread, NULL, run_lane, lane) == 0;
    }
    return batches;
}

static void hand_over(CsvBatches *batches)
{
    Lane *lane = batches->filling;
    if (lane->has_thread) {
        sem_post(&lane->filled);
    } else {
        write_batch(lane);
    }
    batches->filling = lane->next;
    wait_for(&batches->filling->emptied);
}

void *csv_batches_add(CsvBatches *batches)
{
    if (batches->filling->count == BATCH_ROWS) {
        hand_over(batches);
    }
    Lane *lane = batches->filling;
    return lane->rows + batches->format.row_size * (size_t)lane->count++;
}

bool csv_batches_failed(const CsvBatches *batches)
{
    return atomic_load(&batches->failed);
}

void csv_batches_finish(CsvBatches *batches)
{
    if (batches->filling->count > 0) {
        hand_over(batches);
    }
    for (int i = 0; i < batches->lane_count; i++) {
        Lane *lane = &batches->lanes[i];
        if (lane != batches->filling) {
            wait_for(&lane->emptied);
        }
        if (lane->has_thread) {
            sem_post(&lane->filled);
            pthread_join(lane->thread, NULL);
        }
    }
    for (int i = 0; i < batches->lane_count; i++) {
        Lane *lane = &batches->lanes[i];
        sem_destroy(&lane->filled);
        sem_destroy(&lane->emptied);
        sem_destroy(&lane->turn);
        buffer_free(&lane->text);
        free(lane->rows);
    }
    free(batches);
}
