/* The event queue against a plain search of all the times. */
#include "base/random.h"
#include "sim/detect/queue.h"
#include "support/testing.h"

typedef double (*Wait)(Random *random, int step);

static double as_in_a_gas(Random *random, int step)
{
    (void)step;
    return random_between(random, 0, 1) * random_between(random, 0, 1);
}

static double with_ties(Random *random, int step)
{
    (void)step;
    return random_below(random, 40) / 8.0;
}

static double within_a_hair(Random *random, int step)
{
    return with_ties(random, step) + random_below(random, 4) * 0x1p-40;
}

static double often_never(Random *random, int step)
{
    return random_below(random, 10) < (step / 700 % 2 ? 9 : 1) ? INFINITY
                                                               : as_in_a_gas(random, step);
}

static double at_a_changing_pace(Random *random, int step)
{
    return ldexp(as_in_a_gas(random, step), step / 500 % 5 * 7 - 14);
}

/* Ties start at the disc that makes the count up to a power of two, and wrap round. */
static int disc_of_rank(int count, int rank)
{
    int power = 1;
    while (power < count) {
        power *= 2;
    }
    return (power - count + rank) % count;
}

static void assert_agrees(const Queue *queue, const double *times, int count, double window)
{
    int first = disc_of_rank(count, 0);
    for (int rank = 1; rank < count; rank++) {
        int disc = disc_of_rank(count, rank);
        first = times[disc] < times[first] ? disc : first;
    }
    assert_true(queue_first_time(queue) == times[first]);
    if (isinf(times[first])) {
        return;
    }
    assert_int_equal(queue_first_disc(queue), first);
    Indexes due = {0};
    queue_list_due(queue, times[first] + window, &due);
    int listed = 0;
    for (int rank = 0; rank < count; rank++) {
        if (times[disc_of_rank(count, rank)] <= times[first] + window) {
            assert_int_equal(listed < due.count ? due.items[listed] : -1,
                             disc_of_rank(count, rank));
            listed++;
        }
    }
    assert_int_equal(due.count, listed);
    ARRAY_FREE(&due);
}

/* Mostly the first disc gets a new time, and sometimes another. Returns the steps at which the
 * calendar was in use. */
static int play(int count, Wait wait)
{
    Random random = {(uint64_t)count};
    Queue queue = queue_create(count);
    double *times = memory_allocate((size_t)count, sizeof *times);
    assert_true(isinf(queue_first_time(&queue)));
    for (int disc = 0; disc < count; disc++) {
        queue_set(&queue, disc, times[disc] = wait(&random, 0));
    }
    double now = 0;
    int with_calendar = 0;
    for (int step = 0; step < 6000; step++) {
        int disc = random_below(&random, count);
        if (random_below(&random, 4) > 0 && isfinite(queue_first_time(&queue))) {
            now = queue_first_time(&queue);
            disc = queue_first_disc(&queue);
        }
        now = step % 2500 == 0 ? 0 : now; /* as when the clock is set back */
        queue_set(&queue, disc, times[disc] = now + wait(&random, step));
        assert_agrees(&queue, times, count, step % 50 == 0 ? 8 * as_in_a_gas(&random, step) : 0);
        with_calendar += queue.days_per_second > 0;
    }
    free(times);
    queue_destroy(&queue);
    return with_calendar;
}

TEST(the_first_and_the_due_are_right_whatever_the_times)
{
    static const Wait waits[] = {as_in_a_gas, with_ties, within_a_hair, often_never,
                                 at_a_changing_pace};
    static const int counts[] = {1, 2, 7, 64, 75, 200};
    for (int i = 0; i < COUNT_OF(waits); i++) {
        for (int j = 0; j < COUNT_OF(counts); j++) {
            play(counts[j], waits[i]);
        }
    }
}

TEST(a_gas_runs_on_the_calendar)
{
    assert_true(play(300, as_in_a_gas) > 4000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_and_the_due_are_right_whatever_the_times),
        cmocka_unit_test(a_gas_runs_on_the_calendar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
