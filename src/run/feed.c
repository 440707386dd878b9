#include "run/feed.h"

#include "platform/system.h"
#include "platform/threads.h"
#include "verify/piece_copy.h"

enum {
    BALLS_PER_BATCH = 2048,       /* enough that waking the other thread costs next to nothing */
    BALLS_PER_INLINE_BATCH = 128, /* few enough to stay in the nearest cache */
    PATHS_IN_FLIGHT = 1 << 16,    /* bounds the memory of rest steps that wait */
    MOST_BATCHES = 128,           /* lets the simulator run on during a long search */
    BALLS_FETCHED_AHEAD = 16,
    ITEMS_FETCHED_AHEAD = 6
};

/* Groups in time order, and perhaps a piece or a snapshot after them. Their arrays lie end to end.
 */
typedef struct Batch {
    struct Batch *next;
    ARRAY(ImpactGroup) groups;
    ARRAY(Impact) impacts;
    ARRAY(ImpactBall) balls;
    bool has_snapshot;
    double time;
    PieceCopy rest_step; /* if it has paths */
} Batch;

struct Feed {
    Verifier *verifier;
    RunObserver observer;
    BallState *states;
    Batch *filling;
    bool is_direct; /* groups go to the verifier uncopied, with their pulses and reactions */
    Thread *thread; /* or NULL */

    Monitor *monitor; /* guards what follows */
    Batch *first_sent, *last_sent;
    Batch *spares; /* the one used last, and so likeliest to be cached, comes first */
    int batch_count, paths_sent;
    bool states_in_use, is_closed;
};

static void check_group(const Feed *feed, const ImpactGroup *group)
{
    const Assessment *assessment = verifier_add_group(feed->verifier, group);
    if (feed->observer.on_group) {
        feed->observer.on_group(feed->observer.context, group, assessment);
    }
}

static void check_batch(const Feed *feed, Batch *batch)
{
    Verifier *verifier = feed->verifier;
    int impacts = 0, balls = 0, fetched = 0;
    for (int i = 0; i < batch->groups.count; i++) {
        ImpactGroup group = batch->groups.items[i];
        group.impacts = &batch->impacts.items[impacts];
        group.balls = &batch->balls.items[balls];
        impacts += group.impact_count;
        balls += group.ball_count;
        for (; fetched < balls + BALLS_FETCHED_AHEAD && fetched < batch->balls.count; fetched++) {
            verifier_prefetch(verifier, batch->balls.items[fetched].ball);
        }
        check_group(feed, &group);
    }
    if (batch->rest_step.piece.path_count > 0) {
        verifier_add_piece(verifier, &batch->rest_step.piece);
    }
    if (batch->has_snapshot) {
        verifier_add_snapshot(verifier, batch->time, feed->states);
    }
    batch->groups.count = batch->impacts.count = batch->balls.count =
        batch->rest_step.piece.path_count = 0;
}

static void check_batches(void *context)
{
    Feed *feed = context;
    monitor_lock(feed->monitor);
    while (feed->first_sent || !feed->is_closed) {
        Batch *batch = feed->first_sent;
        if (!batch) {
            monitor_wait(feed->monitor);
            continue;
        }
        feed->first_sent = batch->next;
        monitor_unlock(feed->monitor);
        int paths = batch->rest_step.piece.path_count;
        check_batch(feed, batch);
        monitor_lock(feed->monitor);
        feed->paths_sent -= paths;
        feed->states_in_use &= !batch->has_snapshot;
        batch->next = feed->spares;
        feed->spares = batch;
        monitor_notify(feed->monitor);
    }
    monitor_unlock(feed->monitor);
}

Feed *feed_create(Verifier *verifier, const Model *model, RunObserver observer)
{
    Feed *feed = memory_allocate(1, sizeof *feed);
    feed->verifier = verifier;
    feed->observer = observer;
    feed->states = system_allocate_table((size_t)model->balls.count, sizeof *feed->states);
    feed->filling = memory_allocate(1, sizeof(Batch));
    feed->monitor = monitor_create();
    feed->is_direct = model->in_pieces;
    /* A small scene has a snapshot after every step, and the two would only take turns. */
    if (!feed->is_direct && observer.threads > 1 && model_moving_balls(model) > SMALL_SCENE_BALLS) {
        feed->thread = thread_start(check_batches, feed);
    }
    return feed;
}

/* Under the lock. */
static Batch *take_spare(Feed *feed)
{
    while (!feed->spares && feed->batch_count > 0 &&
           (feed->batch_count == MOST_BATCHES || feed->paths_sent > PATHS_IN_FLIGHT)) {
        monitor_wait(feed->monitor);
    }
    Batch *batch = feed->spares;
    if (!batch) {
        feed->batch_count++;
        return memory_allocate(1, sizeof *batch);
    }
    feed->spares = batch->next;
    return batch;
}

static void send_batch(Feed *feed, bool has_snapshot)
{
    Batch *batch = feed->filling;
    batch->has_snapshot = has_snapshot;
    if (!feed->thread) {
        check_batch(feed, batch);
        return;
    }
    batch->next = NULL;
    monitor_lock(feed->monitor);
    *(feed->first_sent ? &feed->last_sent->next : &feed->first_sent) = batch;
    feed->last_sent = batch;
    feed->states_in_use |= has_snapshot;
    feed->paths_sent += batch->rest_step.piece.path_count;
    monitor_notify(feed->monitor);
    feed->filling = take_spare(feed);
    monitor_unlock(feed->monitor);
}

/* The other thread read this memory last, and getting it back takes as long as a collision. */
#define PUSH_AND_FETCH_AHEAD(array, value)                                                         \
    do {                                                                                           \
        ARRAY_RESERVE(array, (array)->count + ITEMS_FETCHED_AHEAD + 2);                            \
        const char *ahead = (const char *)&(array)->items[(array)->count + ITEMS_FETCHED_AHEAD];   \
        __builtin_prefetch(ahead, 1);                                                              \
        __builtin_prefetch(ahead + 64, 1);                                                         \
        (array)->items[(array)->count++] = (value);                                                \
    } while (false)

/* Without this, x86 fetches the memory for reading only, and has to ask for it again. */
#ifdef __x86_64__
__attribute__((target("prfchw")))
#endif
void feed_add_group(Feed *feed, const ImpactGroup *group)
{
    if (feed->is_direct) {
        check_group(feed, group);
        return;
    }
    Batch *batch = feed->filling;
    PUSH_AND_FETCH_AHEAD(&batch->groups, *group);
    for (int i = 0; i < group->impact_count; i++) {
        PUSH_AND_FETCH_AHEAD(&batch->impacts, group->impacts[i]);
    }
    for (int i = 0; i < group->ball_count; i++) {
        PUSH_AND_FETCH_AHEAD(&batch->balls, group->balls[i]);
    }
    if (batch->balls.count >= (feed->thread ? BALLS_PER_BATCH : BALLS_PER_INLINE_BATCH)) {
        send_batch(feed, false);
    }
}

void feed_add_piece(Feed *feed, const Piece *piece)
{
    if (feed->thread) {
        piece_copy_set(&feed->filling->rest_step, piece);
    }
    send_batch(feed, false);
    if (!feed->thread) {
        verifier_add_piece(feed->verifier, piece);
    }
}

BallState *feed_states(Feed *feed)
{
    monitor_lock(feed->monitor);
    while (feed->states_in_use) {
        monitor_wait(feed->monitor);
    }
    monitor_unlock(feed->monitor);
    return feed->states;
}

void feed_add_snapshot(Feed *feed, double time)
{
    feed->filling->time = time;
    send_batch(feed, true);
}

static void free_batch(Batch *batch)
{
    ARRAY_FREE(&batch->groups);
    ARRAY_FREE(&batch->impacts);
    ARRAY_FREE(&batch->balls);
    piece_copy_free(&batch->rest_step);
    free(batch);
}

BallState *feed_finish(Feed *feed)
{
    send_batch(feed, false);
    if (feed->thread) {
        monitor_lock(feed->monitor);
        feed->is_closed = true;
        monitor_notify(feed->monitor);
        monitor_unlock(feed->monitor);
        thread_join(feed->thread);
    }
    free_batch(feed->filling);
    while (feed->spares) {
        Batch *batch = feed->spares;
        feed->spares = batch->next;
        free_batch(batch);
    }
    monitor_destroy(feed->monitor);
    BallState *states = feed->states;
    free(feed);
    return states;
}
