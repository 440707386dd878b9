/* Follows a model that is `in_pieces`. Each piece must start where the last thing told left off,
 * and obey F = ma under forces that obey their laws. Their work and impulse are integrated here. */
#ifndef CAROM_VERIFY_PIECE_CHECKS_H
#define CAROM_VERIFY_PIECE_CHECKS_H

#include "model/piece.h"
#include "verify/geometry.h"
#include "verify/ledger.h"

typedef struct PieceChecks PieceChecks;

PieceChecks *piece_checks_create(Verification *result, Ranges *ranges);
void piece_checks_destroy(PieceChecks *pieces);

const Geometry *piece_checks_geometry(const PieceChecks *pieces);

void piece_checks_add_piece(PieceChecks *pieces, const Piece *piece);

/* Before the group is assessed. Returns the speed under which a bounce in it may be the last. */
double piece_checks_reach_group(PieceChecks *pieces, const ImpactGroup *group);
void piece_checks_leave_group(PieceChecks *pieces, const ImpactGroup *group,
                              const Assessment *assessment, double dying_speed);

/* Holds the states against the piece. Returns the piece's own, valid until the next call. */
const BallState *piece_checks_add_snapshot(PieceChecks *pieces, double time,
                                           const BallState *states, Accounts *accounts);

#endif
