#include "sim/detect/queue.h"

#include <math.h>

#include "platform/system.h"

static QueueNode node_for(int disc, double time)
{
    QueueNode node = {.disc = disc};
    memcpy(&node.time_bits, &time, sizeof time);
    return node;
}

Queue queue_create(int disc_count)
{
    Queue queue = {.leaves = disc_count > 1 ? disc_count : 1};
    queue.nodes = system_allocate_table(2 * (size_t)queue.leaves, sizeof *queue.nodes);
    for (int i = 0; i < 2 * queue.leaves; i++) {
        queue.nodes[i] = node_for(0, INFINITY);
    }
    return queue;
}

void queue_destroy(Queue *queue)
{
    free(queue->nodes);
}

void queue_set(Queue *queue, int disc, double time)
{
    QueueNode *nodes = queue->nodes;
    QueueNode best = node_for(disc, time);
    for (unsigned at = (unsigned)(queue->leaves + disc); at > 1; at /= 2) {
        nodes[at] = best;
        QueueNode rival = nodes[at ^ 1];
        /* A tie goes to the left, so the order never depends on which was set last. */
        int64_t loses = -(int64_t)(rival.time_bits < best.time_bits + (at & 1));
        best.time_bits = rival.time_bits < best.time_bits ? rival.time_bits : best.time_bits;
        best.disc ^= (best.disc ^ rival.disc) & loses;
    }
    nodes[1] = best;
}

static void list_below(const Queue *queue, int at, double time, Indexes *discs)
{
    if (queue_node_time(queue->nodes[at]) > time) {
        return;
    }
    if (at >= queue->leaves) {
        ARRAY_PUSH(discs, at - queue->leaves);
        return;
    }
    list_below(queue, 2 * at, time, discs);
    list_below(queue, 2 * at + 1, time, discs);
}

void queue_list_due(const Queue *queue, double time, Indexes *discs)
{
    list_below(queue, 1, time, discs);
}
