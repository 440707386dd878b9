/* The time of each disc's next event, and which comes first.
 *
 * The near future is a calendar of short days, each an unsorted list. The next few days are sorted
 * into an agenda, and a heap takes whatever comes too late for that or finds its day full. Setting
 * a time removes nothing: an entry counts only while it agrees with `times`. The calendar is drawn
 * up afresh when it runs out or has taken a few entries for each disc, and affects speed only. */
#ifndef CAROM_SIM_DETECT_QUEUE_H
#define CAROM_SIM_DETECT_QUEUE_H

#include <stdint.h>

#include "base/memory.h"

typedef ARRAY(int) Indexes;

enum {
    QUEUE_DAY_CAPACITY = 16, /* which fills a cache line */
    QUEUE_FORESIGHT = 12,    /* entries that the agenda holds, while the calendar lasts */
    QUEUE_AGENDA_SIZE = 32   /* room for those and a day more */
};

typedef struct {
    int discs[QUEUE_DAY_CAPACITY];
} QueueDay;

typedef struct {
    double time;
    int disc;
} QueueEntry;

typedef struct {
    double *times;
    int disc_count;
    unsigned first_ranked;
    QueueEntry first;
    QueueEntry agenda[QUEUE_AGENDA_SIZE]; /* a ring */
    unsigned agenda_start, agenda_end;
    ARRAY(QueueEntry) heap;
    QueueDay *days;
    uint8_t *day_lengths; /* apart, so that entering an event waits for no line of `days` */
    int day_count;
    int next_day; /* the first that is not yet in the agenda */
    double start;
    double days_per_second; /* at 0 there is no calendar, and the heap holds everything */
    int sets_left;          /* before the calendar is drawn up again */
} Queue;

/* Every time starts as INFINITY. */
Queue queue_create(int disc_count);
void queue_destroy(Queue *queue);
void queue_set(Queue *queue, int disc, double time);

/* Appends every disc that is due at or before `time`, in the order that ties have. */
void queue_list_due(const Queue *queue, double time, Indexes *discs);

static inline double queue_first_time(const Queue *queue)
{
    return queue->first.time;
}

static inline int queue_first_disc(const Queue *queue)
{
    return queue->first.disc;
}

/* A guess at what is due so many events from now, fewer than QUEUE_FORESIGHT. */
static inline QueueEntry queue_coming(const Queue *queue, unsigned events)
{
    return queue->agenda[(queue->agenda_start + events) % QUEUE_AGENDA_SIZE];
}

static inline double queue_time(const Queue *queue, int disc)
{
    return queue->times[disc];
}

#endif
