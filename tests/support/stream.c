#include "support/stream.h"

#include <string.h>

#include "support/simulate.h"
#include "support/testing.h"
#include "verify/verifier.h"

static void *copy_of(const void *items, int count, size_t size)
{
    return items && count > 0
               ? memcpy(memory_allocate((size_t)count, size), items, (size_t)count * size)
               : NULL;
}

void stream_add_group(Stream *stream, const ImpactGroup *group)
{
    StreamEntry entry = {.group = *group};
    entry.impacts = copy_of(group->impacts, group->impact_count, sizeof(Impact));
    entry.balls = copy_of(group->balls, group->ball_count, sizeof(ImpactBall));
    entry.group.pulses = entry.pulses = copy_of(group->pulses, group->impact_count, sizeof(Pulse));
    entry.group.reactions = entry.reactions =
        copy_of(group->reactions, group->reaction_count, sizeof(Reaction));
    entry.group.impacts = entry.impacts;
    entry.group.balls = entry.balls;
    ARRAY_PUSH(stream, entry);
}

void stream_add_piece(Stream *stream, const Piece *piece)
{
    StreamEntry entry = {0};
    piece_copy_set(&entry.copy, piece);
    ARRAY_PUSH(stream, entry);
}

void stream_add_snapshot(Stream *stream, double time, const BallState *states, int ball_count)
{
    StreamEntry entry = {.time = time, .states = copy_of(states, ball_count, sizeof *states)};
    ARRAY_PUSH(stream, entry);
}

static void on_impacts(void *stream, const ImpactGroup *group)
{
    stream_add_group(stream, group);
}

static void on_piece(void *stream, const Piece *piece)
{
    stream_add_piece(stream, piece);
}

Stream stream_record(const Scenario *scenario)
{
    Stream stream = {0};
    BallState *states = memory_allocate((size_t)scenario->model.balls.count, sizeof *states);
    Sim *sim = sim_create(
        &scenario->model,
        (SimListener){.on_impacts = on_impacts, .on_piece = on_piece, .context = &stream});
    for (int64_t step = 0; step <= sim_step_count(&scenario->model); step++) {
        if (step > 0) {
            advance_or_fail(sim, sim_step_end(&scenario->model, step));
        }
        sim_sample(sim, states);
        stream_add_snapshot(&stream, sim_time(sim), states, scenario->model.balls.count);
    }
    sim_destroy(sim);
    free(states);
    return stream;
}

StreamEntry *stream_collision(Stream *stream, int64_t index)
{
    int at = 0;
    while (at < stream->count &&
           stream->items[at].group.first_index + stream->items[at].group.impact_count <= index) {
        at++;
    }
    assert_true(at < stream->count);
    return &stream->items[at];
}

StreamEntry *stream_snapshot(Stream *stream, double time)
{
    int at = 0;
    while (at < stream->count && (!stream->items[at].states || stream->items[at].time < time)) {
        at++;
    }
    assert_true(at < stream->count);
    return &stream->items[at];
}

PieceCopy *stream_piece(Stream *stream, double time)
{
    int at = 0;
    while (at < stream->count && (stream->items[at].copy.piece.path_count == 0 ||
                                  stream->items[at].copy.piece.time < time)) {
        at++;
    }
    assert_true(at < stream->count);
    return &stream->items[at].copy;
}

void stream_verify(const Stream *stream, const Scenario *scenario, Verification *result)
{
    Verifier *verifier = verifier_create(result, &scenario->model, &scenario->claims);
    BallState *last = NULL;
    for (int i = 0; i < stream->count; i++) {
        const StreamEntry *entry = &stream->items[i];
        if (entry->states) {
            free(last);
            last = copy_of(entry->states, scenario->model.balls.count, sizeof *last);
            verifier_add_snapshot(verifier, entry->time, last);
        } else if (!entry->impacts) {
            verifier_add_piece(verifier, &entry->copy.piece);
        } else {
            verifier_add_group(verifier, &entry->group);
        }
    }
    verifier_finish(verifier, last);
}

void stream_free(Stream *stream)
{
    for (int i = 0; i < stream->count; i++) {
        free(stream->items[i].impacts);
        free(stream->items[i].balls);
        free(stream->items[i].pulses);
        free(stream->items[i].reactions);
        piece_copy_free(&stream->items[i].copy);
        free(stream->items[i].states);
    }
    ARRAY_FREE(stream);
}

void stream_expect_failures(const Verification *result, const char *names, const char *file,
                            int line)
{
    Buffer failed = {0};
    for (int check = 0; check < CHECK_COUNT; check++) {
        if (!result->checks[check].passed) {
            buffer_printf(&failed, "%s%s", failed.length > 0 ? " " : "", check_name((Check)check));
        }
    }
    _assert_string_equal(buffer_string(&failed), names, file, line);
    buffer_free(&failed);
}
