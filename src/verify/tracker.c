#include "verify/tracker.h"

#include "base/maths.h"

Kinematics tracker_ball_at(const Tracker *tracker, int ball, double elapsed)
{
    const TrackedBall *tracked = &tracker->balls[ball];
    if (tracked->path < 0) {
        return tracked->now;
    }
    const Piece *piece = &tracker->piece;
    const Vec2 *centre = tracker_centre_terms(tracker, ball);
    const double *turn = &piece->turn_terms[(ptrdiff_t)tracked->body_path * piece->term_count];
    Vec2 place = {0}, velocity = {0}, curve = {0};
    double angle = 0, spin = 0, spin_curve = 0;
    for (int i = piece->term_count - 1; i >= 0; i--) {
        curve = vec2_add_scaled(velocity, curve, elapsed);
        velocity = vec2_add_scaled(place, velocity, elapsed);
        place = vec2_add_scaled(centre[i], place, elapsed);
        spin_curve = spin + spin_curve * elapsed;
        spin = angle + spin * elapsed;
        angle = turn[i] + angle * elapsed;
    }
    const Path *path = &piece->paths[tracked->path];
    Kinematics found = {
        {place, path->angle + angle}, velocity, vec2_scale(curve, 2), spin, 2 * spin_curve};
    if (!vec2_is_zero(path->arm)) {
        Vec2 arm = vec2_rotate(path->arm, maths_direction(angle));
        found.pose.position = vec2_add(place, arm);
        found.velocity = vec2_add_scaled(velocity, vec2_perp(arm), spin);
        found.acceleration =
            vec2_add(found.acceleration, vec2_rotate(arm, vec2(-spin * spin, found.spin_rate)));
    }
    return found;
}

void tracker_sample(Tracker *tracker, double elapsed)
{
    const Piece *piece = &tracker->piece;
    tracker->elapsed = elapsed;
    for (int i = 0; i < tracker->model->balls.count; i++) {
        tracker->balls[i].now = tracker_ball_at(tracker, i, elapsed);
    }
    int count = piece_force_term_count(piece);
    for (int i = 0; i < piece->force_count; i++) {
        Vec2 value = {0};
        for (int j = count - 1; j >= 0; j--) {
            value = vec2_add_scaled(piece->force_terms[i * count + j], value, elapsed);
        }
        tracker->forces.items[i].value = value;
    }
}

static double falling_factorial(int power, int derivative)
{
    return derivative == 0 ? 1 : derivative == 1 ? power : power * (power - 1);
}

double tracker_bound(const Tracker *tracker, const Vec2 *terms, const Vec2 *less, Vec2 direction,
                     int derivative)
{
    double bound = 0;
    for (int i = tracker->piece.term_count - 1; i >= derivative; i--) {
        Vec2 term = less ? vec2_sub(terms[i], less[i]) : terms[i];
        double size =
            vec2_is_zero(direction) ? measure_rough_length(term) : fabs(vec2_dot(term, direction));
        bound = bound * tracker->piece.length + falling_factorial(i, derivative) * size;
    }
    return bound;
}

double tracker_turn_bound(const Tracker *tracker, int ball, int derivative)
{
    const Piece *piece = &tracker->piece;
    int path = tracker->balls[ball].body_path;
    double bound = 0;
    for (int i = piece->term_count - 1; path >= 0 && i >= derivative; i--) {
        bound = bound * piece->length + falling_factorial(i, derivative) *
                                            fabs(piece->turn_terms[path * piece->term_count + i]);
    }
    return bound;
}

double tracker_force_noise(const Tracker *tracker, int ball)
{
    const TrackedBody *body = tracker_body_of(tracker, ball);
    double fastest = tracker->ranges->fastest;
    return body->stiffness * ranges_place_blur(tracker->ranges) +
           ROUNDING *
               (body->load + 16 * body->mass * fastest * fastest / tracker->geometry.least_size);
}

Episode *tracker_episode(const Tracker *tracker, Pair pair)
{
    for (int i = tracker->episodes.count - 1; i >= 0; i--) {
        Episode *episode = &tracker->episodes.items[i];
        if (!episode->push && pair_equals(episode->pair, pair)) {
            return episode;
        }
    }
    return NULL;
}

bool tracker_cannot_meet(const Tracker *tracker, Pair pair)
{
    if (pair.other < 0) {
        return false;
    }
    bool is_excused = tracker->balls[pair.ball].body == tracker->balls[pair.other].body;
    for (int i = 0; i < tracker->model->grabs.count; i++) {
        const Grab *grab = &tracker->model->grabs.items[i];
        is_excused |=
            tracker->piece.time < grab->time && pair_equals(pair, (Pair){grab->a, grab->b, -1});
    }
    return is_excused;
}

void tracker_record(const Tracker *tracker, Check check, Pair pair, double share)
{
    CheckResult *tally = &tracker->result->checks[check];
    if (share > lesser(tally->worst.value, USUAL_LIMIT)) {
        int64_t own = pair.ball < 0 ? 0 : tracker->balls[pair.ball].collision;
        int64_t others = pair.other < 0 ? 0 : tracker->balls[pair.other].collision;
        Finding finding = {share,
                           USUAL_LIMIT,
                           tracker->piece.time + tracker->elapsed,
                           own > others ? own : others,
                           pair.ball,
                           pair.other,
                           pair.wall};
        measure_record(tally, &finding);
    }
}
