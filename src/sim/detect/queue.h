/* The time of each disc's next event, in a tournament tree with the soonest at the root. */
#ifndef CAROM_SIM_DETECT_QUEUE_H
#define CAROM_SIM_DETECT_QUEUE_H

#include <stdint.h>
#include <string.h>

#include "base/memory.h"

typedef ARRAY(int) Indexes;

/* Times are never negative, so their bits sort as they do. Integers compare without a branch. */
typedef struct {
    uint64_t time_bits;
    int64_t disc;
} QueueNode;

typedef struct {
    QueueNode *nodes; /* the root is 1, and disc i is leaves + i */
    int leaves;
} Queue;

/* Every time starts as INFINITY. */
Queue queue_create(int disc_count);
void queue_destroy(Queue *queue);
void queue_set(Queue *queue, int disc, double time);

/* Appends every disc that is due at or before `time`. */
void queue_list_due(const Queue *queue, double time, Indexes *discs);

static inline double queue_node_time(QueueNode node)
{
    double time;
    memcpy(&time, &node.time_bits, sizeof time);
    return time;
}

static inline double queue_first_time(const Queue *queue)
{
    return queue_node_time(queue->nodes[1]);
}
static inline double queue_time(const Queue *queue, int disc)
{
    return queue_node_time(queue->nodes[queue->leaves + disc]);
}

/* The tree's 64th parts take turns at random, so the first disc of the part that holds this one is
 * due in some 64 events. The queue must have at least that many leaves. */
static inline int queue_successor(const Queue *queue, int disc)
{
    unsigned leaf = (unsigned)(queue->leaves + disc);
    return (int)queue->nodes[leaf >> (__builtin_clz(64) - __builtin_clz(leaf))].disc;
}

static inline int queue_first_disc(const Queue *queue)
{
    return (int)queue->nodes[1].disc;
}

#endif
