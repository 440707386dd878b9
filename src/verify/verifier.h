/* Checks a stream of impacts, pieces and snapshots, in time order, against a scenario. It does not
 * care where the stream comes from, so tests can plant faults in it. */
#ifndef CAROM_VERIFY_VERIFIER_H
#define CAROM_VERIFY_VERIFIER_H

#include "model/piece.h"
#include "verify/verification.h"

enum {
    SMALL_SCENE_BALLS = 100 /* up to so many moving balls are searched after every step */
};

typedef struct Verifier Verifier;

/* Builds its findings in `result`, which must stay where it is. */
Verifier *verifier_create(Verification *result, const Model *model, const Claims *claims);

/* A hint that this ball is in a group that comes soon. */
void verifier_prefetch(const Verifier *verifier, int ball);

/* The assessment is valid until the next call. */
const Assessment *verifier_add_group(Verifier *verifier, const ImpactGroup *group);

void verifier_add_piece(Verifier *verifier, const Piece *piece);

/* The state of every ball, pegs too, after all the impacts up to `time`. */
void verifier_add_snapshot(Verifier *verifier, double time, const BallState *states);

/* Gives the verdict and destroys the verifier. The result takes over `final_states`, which were
 * the last snapshot. */
void verifier_finish(Verifier *verifier, BallState *final_states);

#endif
