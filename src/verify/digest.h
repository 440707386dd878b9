/* Chooses what a Verification keeps of a run, so that its size stays bounded. */
#ifndef CAROM_VERIFY_DIGEST_H
#define CAROM_VERIFY_DIGEST_H

#include "verify/verification.h"

/* Start one as `(Digest){.result = result}`. */
typedef struct {
    Verification *result;
    KeptGroup worst[GROUP_CHECK_COUNT];
    unsigned failures_kept; /* bit 1 << Check */
    int span_doublings;     /* a DriftSpan covers 2 to this power groups */
    int history_doublings;  /* and one Totals is kept out of so many */
    int64_t group_count, totals_count;
} Digest;

void digest_add_group(Digest *digest, const ImpactGroup *group, const Assessment *assessment);
void digest_set_worst(Digest *digest, Check check, const ImpactGroup *group,
                      const Assessment *assessment);
void digest_add_totals(Digest *digest, Totals totals);

/* Hands the rest to the result. `last` ends the history. */
void digest_finish(Digest *digest, Totals last);

#endif
