#include "run/feed.h"

#include <pthread.h>

enum {
    BALLS_PER_BATCH = 2048,       /* enough that waking the other thread costs next to nothing */
    BALLS_PER_INLINE_BATCH = 128, /* few enough to stay in the nearest cache */
    MOST_BATCHES = 128,           /* lets the simulator run on during a long search */
    BALLS_FETCHED_AHEAD = 16
};

/* Groups in time order, and perhaps a snapshot after them. Their arrays lie end to end. */
typedef struct Batch {
    struct Batch *next;
    ARRAY(ImpactGroup) groups;
    ARRAY(Impact) impacts;
    ARRAY(ImpactBall) balls;
    bool has_snapshot;
    double time;
    RestingLedger resting;
} Batch;

struct Feed {
    Verifier *verifier;
    RunObserver observer;
    BallState *states;
    Batch *filling;
    bool has_thread;
    pthread_t thread;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    Batch *first_sent, *last_sent;
    Batch *spares; /* the one used last, and so likeliest to be cached, comes first */
    int batch_count;
    bool states_in_use, is_closed;
};

static void check_batch(const Feed *feed, Batch *batch)
{
    Verifier *verifier = feed->verifier;
    RunObserver observer = feed->observer;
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
        const Assessment *assessment = verifier_add_group(verifier, &group);
        if (observer.on_group) {
            observer.on_group(observer.context, &group, assessment);
        }
    }
    if (batch->has_snapshot) {
        verifier_add_snapshot(verifier, batch->time, feed->states, batch->resting);
    }
    batch->groups.count = batch->impacts.count = batch->balls.count = 0;
}

static void *check_batches(void *context)
{
    Feed *feed = context;
    pthread_mutex_lock(&feed->lock);
    while (feed->first_sent || !feed->is_closed) {
        Batch *batch = feed->first_sent;
        if (!batch) {
            pthread_cond_wait(&feed->changed, &feed->lock);
            continue;
        }
        feed->first_sent = batch->next;
        pthread_mutex_unlock(&feed->lock);
        check_batch(feed, batch);
        pthread_mutex_lock(&feed->lock);
        feed->states_in_use &= !batch->has_snapshot;
        batch->next = feed->spares;
        feed->spares = batch;
        pthread_cond_signal(&feed->changed);
    }
    pthread_mutex_unlock(&feed->lock);
    return NULL;
}

Feed *feed_create(Verifier *verifier, const Model *model, RunObserver observer)
{
    Feed *feed = memory_allocate(1, sizeof *feed);
    feed->verifier = verifier;
    feed->observer = observer;
    feed->states = memory_allocate_table((size_t)model->balls.count, sizeof *feed->states);
    feed->filling = memory_allocate(1, sizeof(Batch));
    pthread_mutex_init(&feed->lock, NULL);
    pthread_cond_init(&feed->changed, NULL);
    /* A small scene has a snapshot after every step, and the two would only take turns. */
    feed->has_thread = observer.threads > 1 && model_moving_balls(model) > SMALL_SCENE_BALLS &&
                       pthread_create(&feed->thread, NULL, check_batches, feed) == 0;
    return feed;
}

/* Under the lock. */
static Batch *take_spare(Feed *feed)
{
    while (!feed->spares && feed->batch_count == MOST_BATCHES) {
        pthread_cond_wait(&feed->changed, &feed->lock);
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
    if (!feed->has_thread) {
        check_batch(feed, batch);
        return;
    }
    batch->next = NULL;
    pthread_mutex_lock(&feed->lock);
    *(feed->first_sent ? &feed->last_sent->next : &feed->first_sent) = batch;
    feed->last_sent = batch;
    feed->states_in_use |= has_snapshot;
    pthread_cond_signal(&feed->changed);
    feed->filling = take_spare(feed);
    pthread_mutex_unlock(&feed->lock);
}

void feed_add_group(Feed *feed, const ImpactGroup *group)
{
    Batch *batch = feed->filling;
    ARRAY_PUSH(&batch->groups, *group);
    for (int i = 0; i < group->impact_count; i++) {
        ARRAY_PUSH(&batch->impacts, group->impacts[i]);
    }
    for (int i = 0; i < group->ball_count; i++) {
        ARRAY_PUSH(&batch->balls, group->balls[i]);
    }
    if (batch->balls.count >= (feed->has_thread ? BALLS_PER_BATCH : BALLS_PER_INLINE_BATCH)) {
        send_batch(feed, false);
    }
}

BallState *feed_states(Feed *feed)
{
    pthread_mutex_lock(&feed->lock);
    while (feed->states_in_use) {
        pthread_cond_wait(&feed->changed, &feed->lock);
    }
    pthread_mutex_unlock(&feed->lock);
    return feed->states;
}

void feed_add_snapshot(Feed *feed, double time, RestingLedger resting)
{
    feed->filling->time = time;
    feed->filling->resting = resting;
    send_batch(feed, true);
}

static void free_batch(Batch *batch)
{
    ARRAY_FREE(&batch->groups);
    ARRAY_FREE(&batch->impacts);
    ARRAY_FREE(&batch->balls);
    free(batch);
}

BallState *feed_finish(Feed *feed)
{
    send_batch(feed, false);
    if (feed->has_thread) {
        pthread_mutex_lock(&feed->lock);
        feed->is_closed = true;
        pthread_cond_signal(&feed->changed);
        pthread_mutex_unlock(&feed->lock);
        pthread_join(feed->thread, NULL);
    }
    free_batch(feed->filling);
    while (feed->spares) {
        Batch *batch = feed->spares;
        feed->spares = batch->next;
        free_batch(batch);
    }
    pthread_mutex_destroy(&feed->lock);
    pthread_cond_destroy(&feed->changed);
    BallState *states = feed->states;
    free(feed);
    return states;
}
