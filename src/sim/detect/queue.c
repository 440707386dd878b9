#include "sim/detect/queue.h"

#include <string.h>

#include "base/quantile.h"
#include "base/vec2.h"
#include "platform/system.h"

enum {
    SETS_PER_DISC = 4, /* for which one calendar serves */
    LEAST_SETS = 64,
    DISCS_PER_DAY = 5,
    EVENTS_PER_DAY = 6,
    USUAL_DAY_LENGTH = 10, /* at most, with its stale entries */
    DAYS_FETCHED_AHEAD = 3,
    LEAST_DISCS = 48, /* fewer do as well in the heap alone */
    SAMPLES = 63
};

/* Equal times go in the order of the discs, starting from `first_ranked` and wrapping round. The
 * state hashes of released scenes depend on it. */
static unsigned rank_of(const Queue *queue, int disc)
{
    return (unsigned)disc - queue->first_ranked;
}

static inline bool precedes(const Queue *queue, QueueEntry a, QueueEntry b)
{
    return a.time < b.time || (a.time == b.time && rank_of(queue, a.disc) < rank_of(queue, b.disc));
}

static inline bool is_stale(const Queue *queue, QueueEntry entry)
{
    return entry.time != queue->times[entry.disc];
}

static void rise(Queue *queue, int at, QueueEntry entry)
{
    QueueEntry *heap = queue->heap.items;
    for (; at > 0 && precedes(queue, entry, heap[(at - 1) / 2]); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = entry;
}

static __attribute__((noinline)) void push(Queue *queue, int disc)
{
    ARRAY_RESERVE(&queue->heap, queue->heap.count + 1);
    rise(queue, queue->heap.count++, (QueueEntry){queue->times[disc], disc});
}

/* The hole sinks to the bottom, where the last entry nearly always belongs. */
static void pop(Queue *queue)
{
    QueueEntry *heap = queue->heap.items;
    int last = --queue->heap.count;
    int at = 0;
    for (int child = 1; child < last; child = 2 * at + 1) {
        child += precedes(queue, heap[child + 1], heap[child]);
        heap[at] = heap[child];
        at = child;
    }
    rise(queue, at, heap[last]);
}

/* Not rounded down. All that lies beyond the calendar has the date just after it. */
static inline double date_of(const Queue *queue, double time)
{
    return lesser((time - queue->start) * queue->days_per_second, queue->day_count);
}

/* What lies beyond the calendar waits for the next one. Its day is a blank that never fills. */
static inline void enter(Queue *queue, int disc)
{
    int date = (int)greater(date_of(queue, queue->times[disc]), 0);
    int length = queue->day_lengths[date];
    if (date < queue->next_day || length == QUEUE_DAY_CAPACITY) {
        push(queue, disc);
    } else {
        queue->days[date].discs[length] = disc;
        queue->day_lengths[date] = (uint8_t)(length + (date < queue->day_count));
    }
}

/* Events come at random, so in the median wait there are ln 2 of them for each disc. */
static double choose_days_per_second(const Queue *queue)
{
    double waits[SAMPLES];
    int count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        waits[count] = queue->times[(int64_t)i * queue->disc_count / SAMPLES] - queue->start;
        count += isfinite(waits[count]) != 0;
    }
    double events = 0.7 * queue->disc_count * count / SAMPLES;
    double pace = count > 0 ? events / EVENTS_PER_DAY / quantile(waits, count, count / 2) : 0;
    return isfinite(pace) ? pace : 0;
}

static void draw_up(Queue *queue)
{
    /* One that ran out this soon did not repay the drawing up, and another might not either. */
    bool has_paid = queue->sets_left < (SETS_PER_DISC - 0.25) * queue->disc_count;
    queue->sets_left = SETS_PER_DISC * queue->disc_count + LEAST_SETS;
    queue->start = INFINITY;
    for (int disc = 0; disc < queue->disc_count; disc++) {
        queue->start = lesser(queue->start, queue->times[disc]);
    }
    queue->start = isfinite(queue->start) ? queue->start : 0;
    queue->days_per_second =
        has_paid && queue->disc_count >= LEAST_DISCS ? choose_days_per_second(queue) : 0;
    memset(queue->day_lengths, 0, (size_t)queue->day_count);
    queue->next_day = queue->days_per_second > 0 ? 0 : queue->day_count;
    queue->agenda_start = queue->agenda_end;
    queue->heap.count = 0;
    for (int disc = 0; disc < queue->disc_count; disc++) {
        enter(queue, disc);
    }
}

static inline QueueEntry *in_agenda(Queue *queue, unsigned at)
{
    return &queue->agenda[at % QUEUE_AGENDA_SIZE];
}

typedef int32_t FourKeys __attribute__((vector_size(16)));

typedef union {
    int32_t each[QUEUE_DAY_CAPACITY];
    FourKeys fours[QUEUE_DAY_CAPACITY / 4];
} Keys;

/* For each key, how many are smaller. That is its place in order, found without a branch. */
static inline Keys places_of(const Keys *keys, int count)
{
    Keys places = {{0}};
    for (int i = 0; i < count; i++) {
#pragma GCC unroll 4
        for (int j = 0; j < COUNT_OF(places.fours); j++) {
            places.fours[j] -= keys->fours[j] > keys->each[i];
        }
    }
    return places;
}

/* Mends the order of entries whose times were too close for their keys to tell apart. */
static inline void order_ties(Queue *queue, unsigned start)
{
    for (unsigned next = start; next != queue->agenda_end; next++) {
        QueueEntry entry = *in_agenda(queue, next);
        for (unsigned at = next; at != start && precedes(queue, entry, *in_agenda(queue, at - 1));
             at--) {
            *in_agenda(queue, at) = *in_agenda(queue, at - 1);
            *in_agenda(queue, at - 1) = entry;
        }
    }
}

static void add_day_to_agenda(Queue *queue)
{
    int date = queue->next_day++;
    const QueueDay *day = &queue->days[date];
    __builtin_prefetch(day + DAYS_FETCHED_AHEAD);
#pragma GCC unroll 10
    for (int i = 0; i < USUAL_DAY_LENGTH; i++) {
        __builtin_prefetch(&queue->times[day[1].discs[i]]);
    }

    QueueEntry entries[QUEUE_DAY_CAPACITY];
    Keys keys = {{0}};
    int count = 0;
    for (int i = 0; i < queue->day_lengths[date]; i++) {
        entries[count] = (QueueEntry){queue->times[day->discs[i]], day->discs[i]};
        double time_of_day = clamp(date_of(queue, entries[count].time) - date, -1, 1);
        keys.each[count] = (int32_t)(time_of_day * (1 << 24)) * QUEUE_DAY_CAPACITY + count;
        count += (time_of_day >= 0) & (time_of_day < 1);
    }
    Keys places = places_of(&keys, count);
    unsigned start = queue->agenda_end;
    for (int i = 0; i < count; i++) {
        *in_agenda(queue, start + (unsigned)places.each[i]) = entries[i];
    }
    queue->agenda_end += (unsigned)count;
    order_ties(queue, start);
}

static __attribute__((noinline)) void find_first(Queue *queue)
{
    for (;;) {
        unsigned listed = queue->agenda_end - queue->agenda_start;
        QueueEntry next = *in_agenda(queue, queue->agenda_start);
        if (listed < QUEUE_FORESIGHT && queue->next_day < queue->day_count) {
            add_day_to_agenda(queue);
        } else if (listed > 0 && is_stale(queue, next)) {
            queue->agenda_start++;
        } else if (queue->heap.count > 0 &&
                   (listed == 0 || precedes(queue, queue->heap.items[0], next))) {
            queue->first = queue->heap.items[0];
            if (!is_stale(queue, queue->first)) {
                return;
            }
            pop(queue);
        } else if (listed > 0 || queue->days_per_second == 0) {
            queue->first = listed > 0 ? next : (QueueEntry){.time = INFINITY};
            return;
        } else {
            draw_up(queue);
        }
    }
}

void queue_set(Queue *queue, int disc, double time)
{
    /* Nearly always this disc was first in the agenda, and the next there follows it. */
    queue->agenda_start += (queue->agenda_start != queue->agenda_end) &
                           (in_agenda(queue, queue->agenda_start)->disc == disc);
    queue->times[disc] = time;
    if (--queue->sets_left > 0) {
        enter(queue, disc);
    } else {
        draw_up(queue);
    }
    queue->first = *in_agenda(queue, queue->agenda_start);
    if (queue->agenda_end - queue->agenda_start < QUEUE_FORESIGHT ||
        is_stale(queue, queue->first) ||
        (queue->heap.count > 0 && queue->heap.items[0].time <= queue->first.time)) {
        find_first(queue);
    }
}

Queue queue_create(int disc_count)
{
    Queue queue = {.times = system_allocate_table((size_t)disc_count + 1, sizeof(double)),
                   .disc_count = disc_count,
                   .day_count = 1 + disc_count / DISCS_PER_DAY,
                   .sets_left = disc_count};
    queue.days =
        system_allocate_table((size_t)queue.day_count + DAYS_FETCHED_AHEAD, sizeof(QueueDay));
    queue.day_lengths = memory_allocate((size_t)queue.day_count + 1, 1);
    queue.next_day = queue.day_count;
    unsigned power_of_two = 1;
    while (power_of_two < (unsigned)disc_count) {
        power_of_two *= 2;
    }
    queue.first_ranked = power_of_two - (unsigned)disc_count;
    for (int disc = 0; disc < disc_count; disc++) {
        queue.times[disc] = INFINITY;
    }
    find_first(&queue);
    return queue;
}

void queue_destroy(Queue *queue)
{
    free(queue->times);
    free(queue->days);
    free(queue->day_lengths);
    ARRAY_FREE(&queue->heap);
}

static void list_from_heap(const Queue *queue, int at, double time, Indexes *discs)
{
    if (at < queue->heap.count && queue->heap.items[at].time <= time) {
        ARRAY_PUSH(discs, queue->heap.items[at].disc);
        list_from_heap(queue, 2 * at + 1, time, discs);
        list_from_heap(queue, 2 * at + 2, time, discs);
    }
}

/* Appends at least the discs that are due, some perhaps twice. */
static void list_candidates(const Queue *queue, double time, Indexes *discs)
{
    double date = date_of(queue, time);
    if (!(date < queue->day_count)) {
        for (int disc = 0; disc < queue->disc_count; disc++) {
            ARRAY_PUSH(discs, disc);
        }
        return;
    }
    list_from_heap(queue, 0, time, discs);
    for (unsigned at = queue->agenda_start; at != queue->agenda_end; at++) {
        QueueEntry entry = queue->agenda[at % QUEUE_AGENDA_SIZE];
        if (entry.time > time) {
            break;
        }
        ARRAY_PUSH(discs, entry.disc);
    }
    for (int day = queue->next_day; day <= date; day++) {
        for (int i = 0; i < queue->day_lengths[day]; i++) {
            ARRAY_PUSH(discs, queue->days[day].discs[i]);
        }
    }
}

static int compare_ranks(const void *left, const void *right)
{
    unsigned a = *(const unsigned *)left;
    unsigned b = *(const unsigned *)right;
    return (a > b) - (a < b);
}

void queue_list_due(const Queue *queue, double time, Indexes *discs)
{
    int first = discs->count;
    list_candidates(queue, time, discs);
    int count = discs->count - first;
    if (count == 0) {
        return;
    }
    unsigned *ranks = (unsigned *)&discs->items[first];
    for (int i = 0; i < count; i++) {
        ranks[i] = rank_of(queue, discs->items[first + i]);
    }
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    discs->count = first;
    for (int i = 0, previous = -1; i < count; i++) {
        int disc = (int)(ranks[i] + queue->first_ranked);
        if (disc != previous && queue->times[disc] <= time) {
            discs->items[discs->count++] = disc;
        }
        previous = disc;
    }
}
