/* Carries impacts, pieces and snapshots from the simulator to the verifier in batches. In a large
 * scene the verifier has a thread of its own. It sees the same stream either way, so no finding
 * changes. */
#ifndef CAROM_RUN_FEED_H
#define CAROM_RUN_FEED_H

#include "run/observer.h"
#include "verify/verifier.h"

typedef struct Feed Feed;

/* The verifier and its result are the feed's own until it is finished. */
Feed *feed_create(Verifier *verifier, const Model *model, RunObserver observer);

void feed_add_group(Feed *feed, const ImpactGroup *group);
void feed_add_piece(Feed *feed, const Piece *piece);

/* Room for the state of every ball. Waits until the verifier has read the last snapshot from it. */
BallState *feed_states(Feed *feed);

/* Sends what has been put in feed_states. */
void feed_add_snapshot(Feed *feed, double time);

/* Waits for the verifier and destroys the feed. The caller takes over the states. */
BallState *feed_finish(Feed *feed);

#endif
