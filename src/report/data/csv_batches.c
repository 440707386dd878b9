#include "report/data/csv_batches.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "platform/outputs.h"
#include "platform/threads.h"

enum {
    BATCH_ROWS = 1024,
    BATCHES_PER_SYNC = 16,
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
    Semaphore *filled, *emptied, *turn;
    Thread *thread;
} Lane;

struct CsvBatches {
    FILE *stream;
    RowFormat format;
    Lane lanes[MOST_LANES];
    int lane_count;
    Lane *filling;
    int64_t written; /* batches; counted by the lane whose turn it is */
    atomic_bool failed;
};

static void write_batch(Lane *lane)
{
    CsvBatches *owner = lane->owner;
    buffer_clear(&lane->text);
    owner->format.format(owner->format.context, lane->rows, lane->count, &lane->text);
    lane->count = 0;
    semaphore_post(lane->emptied);

    semaphore_wait(lane->turn);
    if (fwrite(lane->text.bytes, 1, lane->text.length, owner->stream) != lane->text.length) {
        atomic_store(&owner->failed, true);
    }
    bool sync_is_due = ++owner->written % BATCHES_PER_SYNC == 0;
    semaphore_post(lane->next->turn);
    if (sync_is_due) {
        outputs_start_sync(owner->stream);
    }
}

/* An empty batch is the sign to stop. */
static void run_lane(void *context)
{
    Lane *lane = context;
    for (semaphore_wait(lane->filled); lane->count > 0; semaphore_wait(lane->filled)) {
        write_batch(lane);
    }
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
        lane->filled = semaphore_create(0);
        lane->emptied = semaphore_create(i != 0);
        lane->turn = semaphore_create(i == 0);
        lane->thread = threads > 1 ? thread_start(run_lane, lane) : NULL;
    }
    return batches;
}

static void hand_over(CsvBatches *batches)
{
    Lane *lane = batches->filling;
    if (lane->thread) {
        semaphore_post(lane->filled);
    } else {
        write_batch(lane);
    }
    batches->filling = lane->next;
    semaphore_wait(batches->filling->emptied);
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
            semaphore_wait(lane->emptied);
        }
        if (lane->thread) {
            semaphore_post(lane->filled);
            thread_join(lane->thread);
        }
    }
    for (int i = 0; i < batches->lane_count; i++) {
        Lane *lane = &batches->lanes[i];
        semaphore_destroy(lane->filled);
        semaphore_destroy(lane->emptied);
        semaphore_destroy(lane->turn);
        buffer_free(&lane->text);
        free(lane->rows);
    }
    free(batches);
}
