#include "verify/digest.h"

#include <string.h>

static void *copy_into(const void *old, const void *items, int count, size_t size)
{
    if (!items || count == 0) {
        free((void *)old);
        return NULL;
    }
    return memcpy(memory_resize((void *)old, (size_t)count, size), items, (size_t)count * size);
}

/* Reuses the arrays of what `kept` held. */
static void copy_group(KeptGroup *kept, const ImpactGroup *group, const Assessment *assessment)
{
    ImpactGroup copy = *group;
    copy.impacts =
        copy_into(kept->group.impacts, group->impacts, group->impact_count, sizeof(Impact));
    copy.balls = copy_into(kept->group.balls, group->balls, group->ball_count, sizeof(ImpactBall));
    copy.pulses = copy_into(kept->group.pulses, group->pulses, group->impact_count, sizeof(Pulse));
    copy.reactions =
        copy_into(kept->group.reactions, group->reactions, group->reaction_count, sizeof(Reaction));
    *kept = (KeptGroup){copy, *assessment};
}

static void keep(KeptGroups *groups, const ImpactGroup *group, const Assessment *assessment)
{
    KeptGroup kept = {0};
    copy_group(&kept, group, assessment);
    ARRAY_PUSH(groups, kept);
}

static DriftSpan join_spans(DriftSpan a, DriftSpan b)
{
    return (DriftSpan){a.first, b.last, greater(a.momentum, b.momentum),
                       greater(a.energy, b.energy),
                       greater(a.angular_momentum, b.angular_momentum)};
}

static bool is_multiple(int64_t count, int doublings)
{
    return (count & (((int64_t)1 << doublings) - 1)) == 0;
}

static void add_drift(Digest *digest, DriftSpan span)
{
    Verification *result = digest->result;
    DriftSpan *spans = result->drifts.items;
    if (!is_multiple(digest->group_count++, digest->span_doublings)) {
        spans[result->drifts.count - 1] = join_spans(spans[result->drifts.count - 1], span);
        return;
    }
    if (result->drifts.count == MOST_SERIES_POINTS) {
        for (int i = 0; i < MOST_SERIES_POINTS; i += 2) {
            spans[i / 2] = join_spans(spans[i], spans[i + 1]);
        }
        result->drifts.count /= 2;
        digest->span_doublings++;
    }
    ARRAY_PUSH(&result->drifts, span);
}

void digest_add_group(Digest *digest, const ImpactGroup *group, const Assessment *assessment)
{
    Verification *result = digest->result;
    if (result->first_groups.count < KEPT_FIRST_GROUPS) {
        keep(&result->first_groups, group, assessment);
    }
    if (assessment->failed && (result->failed_groups.count < KEPT_FAILED_GROUPS ||
                               (assessment->failed & ~digest->failures_kept))) {
        keep(&result->failed_groups, group, assessment);
        digest->failures_kept |= assessment->failed;
    }
    const double *drift = assessment->drift;
    add_drift(digest,
              (DriftSpan){group->first_index, impact_group_last_index(group), drift[CHECK_MOMENTUM],
                          drift[CHECK_ENERGY], drift[CHECK_ANGULAR_MOMENTUM]});
}

void digest_set_worst(Digest *digest, Check check, const ImpactGroup *group,
                      const Assessment *assessment)
{
    copy_group(&digest->worst[check], group, assessment);
}

void digest_add_totals(Digest *digest, Totals totals)
{
    Verification *result = digest->result;
    if (!is_multiple(digest->totals_count++, digest->history_doublings)) {
        return;
    }
    if (result->history.count == MOST_SERIES_POINTS) {
        for (int i = 0; i < MOST_SERIES_POINTS; i += 2) {
            result->history.items[i / 2] = result->history.items[i];
        }
        result->history.count /= 2;
        digest->history_doublings++;
    }
    ARRAY_PUSH(&result->history, totals);
}

static int compare_order(const void *a, const void *b)
{
    int64_t first = ((const KeptGroup *)a)->group.number;
    int64_t second = ((const KeptGroup *)b)->group.number;
    return (first > second) - (first < second);
}

void digest_finish(Digest *digest, Totals last)
{
    Verification *result = digest->result;
    int count = result->history.count;
    if (count > 0 &&
        (count == MOST_SERIES_POINTS || result->history.items[count - 1].time == last.time)) {
        result->history.count--;
    }
    ARRAY_PUSH(&result->history, last);

    /* Those that tie are copies of one group. */
    qsort(digest->worst, GROUP_CHECK_COUNT, sizeof(KeptGroup), compare_order);
    int64_t previous = 0;
    for (int i = 0; i < GROUP_CHECK_COUNT; i++) {
        KeptGroup *kept = &digest->worst[i];
        if (kept->group.number != previous) {
            ARRAY_PUSH(&result->worst_groups, *kept);
            previous = kept->group.number;
        } else {
            kept_group_free(kept);
        }
    }
}
