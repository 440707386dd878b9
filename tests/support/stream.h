/* The impacts, pieces and snapshots of a run, kept so that a test can plant a fault before they are
 * verified. */
#ifndef CAROM_TESTS_STREAM_H
#define CAROM_TESTS_STREAM_H

#include "scenario/scenario.h"
#include "verify/piece_copy.h"
#include "verify/verification.h"

/* A group of impacts, whose arrays follow it; a piece, which has paths; or a snapshot, which has
 * `states`. */
typedef struct {
    ImpactGroup group;
    Impact *impacts;
    ImpactBall *balls;
    Pulse *pulses;
    Reaction *reactions;

    PieceCopy copy;

    double time;
    BallState *states;
} StreamEntry;

/* Starts zeroed. */
typedef ARRAY(StreamEntry) Stream;

/* These copy what they are given. */
void stream_add_group(Stream *stream, const ImpactGroup *group);
void stream_add_piece(Stream *stream, const Piece *piece);
void stream_add_snapshot(Stream *stream, double time, const BallState *states, int ball_count);

/* The simulator's own run, with a snapshot at the start and after every step. */
Stream stream_record(const Scenario *scenario);

/* The group that holds a row of the log, and the first snapshot at or after a time. */
StreamEntry *stream_collision(Stream *stream, int64_t index);
StreamEntry *stream_snapshot(Stream *stream, double time);

/* The first piece that starts at or after a time. */
PieceCopy *stream_piece(Stream *stream, double time);

/* The scenario need not be the one that was recorded, but has as many balls. */
void stream_verify(const Stream *stream, const Scenario *scenario, Verification *result);

void stream_free(Stream *stream);

/* The names of the failed checks in their usual order, with a space between them. */
#define assert_failed_checks(result, names)                                                        \
    stream_expect_failures((result), (names), __FILE__, __LINE__)
void stream_expect_failures(const Verification *result, const char *names, const char *file,
                            int line);

/* The check first failed for this ball, within `leeway` of this time. */
#define assert_first_failure(result, check, ball_number, at, leeway)                               \
    do {                                                                                           \
        assert_false((result)->checks[check].passed);                                              \
        assert_int_equal((result)->checks[check].first_failure.ball, ball_number);                 \
        assert_near((result)->checks[check].first_failure.time, at, leeway);                       \
    } while (0)

#endif
