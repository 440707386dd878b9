#include "audit/recording/collisions.h"

#include <string.h>

#include "audit/setup.h"
#include "platform/interrupt.h"

/* Of the top speed in the recording. Less is a nudge or a rattle. */
static const double LEAST_CHANGE = 0.02;

/* Two impulses this near to equal and opposite are hardly so by chance. */
static const double BALANCED = 0.15;

typedef ARRAY(Crossing) Crossings;

typedef struct {
    Track *tracks;
    Segmentation segmentations[MOST_BODIES];
    double top_speed;
} Finder;

static CrossingContext context_of(const Finder *finder)
{
    return (CrossingContext){finder->tracks, finder->segmentations, -INFINITY, INFINITY};
}

/* `facing` is −1 to take the second body's sensor as reversed, and otherwise 1. */
static Estimate relative(Estimate first, Estimate second, double facing)
{
    second.value = vec2_scale(second.value, facing);
    return estimate_difference(second, first);
}

static bool is_negligible(Estimate part, double whole)
{
    return estimate_significance(part) < 4 || vec2_length(part.value) < whole / 20;
}

/* Bodies that moved as one, and were pushed apart. */
static bool is_explosion(const Crossing *crossing, double facing)
{
    const CrossingBody *a = &crossing->bodies[0], *b = &crossing->bodies[1];
    double parting = vec2_length(relative(a->after, b->after, facing).value);
    Estimate closing = relative(a->before, b->before, facing);
    return is_negligible(closing, parting) && vec2_length(closing.value) < parting / 2;
}

/* The two impulses' sum, over their sizes. */
static Reading net_impulse(const Crossing *crossing, const Track *tracks, double facing)
{
    Vec2 sum = {0};
    double sizes = 0, error = 0;
    for (int i = 0; i < 2; i++) {
        Estimate change = crossing_change(&crossing->bodies[i]);
        double mass = tracks[crossing->bodies[i].track].mass.value;
        sum = vec2_add_scaled(sum, change.value, i == 0 ? mass : facing * mass);
        sizes += mass * vec2_length(change.value);
        error += mass * vec2_length(change.error);
    }
    return (Reading){vec2_length(sum) / sizes, error / sizes};
}

/* As much of it as its error does not explain. */
static double imbalance(const Crossing *crossing, const Track *tracks, double facing)
{
    Reading net = net_impulse(crossing, tracks, facing);
    return greater(net.value - 2 * net.error, 0);
}

static bool changes_both(const Finder *finder, const Crossing *crossing, bool were_both_kicked)
{
    Estimate a = crossing_change(&crossing->bodies[0]), b = crossing_change(&crossing->bodies[1]);
    bool is_clear = lesser(estimate_significance(a), estimate_significance(b)) > 3.5;
    bool is_balanced = lesser(imbalance(crossing, finder->tracks, 1),
                              imbalance(crossing, finder->tracks, -1)) < BALANCED;
    /* A heavy body's kick may be too slight to find by itself. */
    return is_clear && (were_both_kicked || is_balanced) &&
           vec2_length(a.value) + vec2_length(b.value) > LEAST_CHANGE * finder->top_speed;
}

/* The two bodies' kicks may mark different parts of one soft contact, and one body may have two. */
static bool continues(const Crossing *crossing, double reach, const Kick *kick, bool is_second)
{
    double width = greater(crossing->to - crossing->from, kick->to - kick->from);
    return is_second ? kick->from < crossing->to + width / 3
                     : kick->from - kick->blur < reach + width / 2;
}

/* Measures both bodies across every kick of either, taking those that overlap as one. */
static Crossings find_candidates(const Finder *finder, int a, int b)
{
    const Segmentation *both[] = {&finder->segmentations[a], &finder->segmentations[b]};
    Crossings found = {0};
    for (int next[2] = {0, 0}; !interrupt_signal();) {
        Crossing crossing = {
            .from = INFINITY, .to = -INFINITY, .count = 2, .bodies = {{.track = a}, {.track = b}}};
        bool is_kicked[2] = {false, false};
        for (double reach = -INFINITY;;) {
            const Kick *kicks[2];
            for (int i = 0; i < 2; i++) {
                kicks[i] = next[i] < both[i]->kicks.count ? &both[i]->kicks.items[next[i]] : NULL;
            }
            int side = !kicks[0] || (kicks[1] && kicks[1]->from < kicks[0]->from);
            const Kick *kick = kicks[side];
            bool is_first = !is_kicked[0] && !is_kicked[1];
            if (!kick || (!is_first && !continues(&crossing, reach, kick, is_kicked[side]))) {
                break;
            }
            crossing.from = lesser(crossing.from, kick->from);
            crossing.to = greater(crossing.to, kick->to);
            reach = greater(reach, kick->to + kick->blur);
            is_kicked[side] = true;
            next[side]++;
        }
        if (!is_kicked[0] && !is_kicked[1]) {
            break;
        }
        if (crossing_measure(&crossing, context_of(finder)) &&
            changes_both(finder, &crossing, is_kicked[0] && is_kicked[1])) {
            ARRAY_PUSH(&found, crossing);
        }
    }
    return found;
}

/* On a line each sensor may have its own zero, so the gap is signed and only its changes count. */
static double gap_between(Vec2 a, Vec2 b, int axes, double facing)
{
    return axes == 1 ? facing * b.x - a.x : vec2_distance(a, b);
}

typedef struct {
    double facing;
    double least, most; /* of the gap over the whole recording */
} Geometry;

static Geometry survey_gap(const Track *a, const Track *b, double facing)
{
    Geometry geometry = {facing, INFINITY, -INFINITY};
    for (int i = 0, j = 0; i < a->samples.count && !a->holds_velocities; i++) {
        const TrackSample *own = &a->samples.items[i];
        while (j + 2 < b->samples.count && sample_time(b, j + 1) < own->time) {
            j++;
        }
        const TrackSample *from = &b->samples.items[j], *to = from + 1;
        double share = (own->time - from->time) / (to->time - from->time);
        if (share >= 0 && share <= 1 && !b->holds_velocities) {
            Vec2 other = vec2_lerp(vec2(from->value[0], from->value[1]),
                                   vec2(to->value[0], to->value[1]), share);
            double gap = gap_between(vec2(own->value[0], own->value[1]), other, a->axes, facing);
            geometry.least = lesser(geometry.least, gap);
            geometry.most = greater(geometry.most, gap);
        }
    }
    return geometry;
}

static double gap_at(const Crossing *crossing, double facing)
{
    const Fit *a = &crossing->bodies[0].early, *b = &crossing->bodies[1].early;
    return gap_between(fit_value(a, crossing->time).value, fit_value(b, crossing->time).value,
                       a->track->axes, facing);
}

/* Bodies only push each other, so on a line the impulse tells which is on the right: 1 for the
 * second, 0 for the first. */
static int side_of(const Crossing *crossing)
{
    return crossing->bodies[0].early.track->axes > 1 ||
           crossing_change(&crossing->bodies[0]).value.x < 0;
}

/* Two bodies that meet are as near as they ever get. Two that hit end stops at once are not. */
static bool is_meeting(const Crossing *crossing, const Track *tracks, const Geometry *geometry)
{
    Vec2 a = crossing_change(&crossing->bodies[0]).value;
    Vec2 b = vec2_scale(crossing_change(&crossing->bodies[1]).value, geometry->facing);
    if (vec2_dot(a, b) >= 0 || geometry->least > geometry->most) {
        return vec2_dot(a, b) < 0;
    }
    double gap = gap_at(crossing, geometry->facing);
    double beyond = side_of(crossing) ? gap - geometry->least : geometry->most - gap;
    bool is_balanced = imbalance(crossing, tracks, geometry->facing) < BALANCED;
    double slack = tracks->axes > 1 ? geometry->least / 3 : (geometry->most - geometry->least) / 10;
    slack = is_balanced ? greater(slack, (geometry->most - geometry->least) / 2) : slack;
    return beyond <= slack + 6 * (crossing->bodies[0].early.track->noise[0] +
                                  crossing->bodies[1].early.track->noise[0]);
}

/* How strongly the crossing speaks for a real collision. Two hands can launch two bodies at once,
 * and a joined pair at an end stop looks like a head-on hit seen by a reversed sensor. */
static double weight_of(const Crossing *crossing, const Track *tracks, double facing)
{
    const CrossingBody *a = &crossing->bodies[0], *b = &crossing->bodies[1];
    double change = vec2_length(crossing_change(a).value);
    bool may_be_joined = is_negligible(relative(a->before, b->before, -facing), change) &&
                         is_negligible(relative(a->after, b->after, -facing), change);
    double weight = may_be_joined ? 0.1 : is_explosion(crossing, facing) ? 0.5 : 1;
    return imbalance(crossing, tracks, facing) < BALANCED ? weight : weight / 5;
}

/* Carts cannot pass each other, so all their collisions are on one side. Returns that side's weight
 * of evidence, and marks its crossings. */
static double choose_meetings(const Crossings *candidates, const Track *tracks, double facing,
                              bool *is_chosen)
{
    const CrossingBody *bodies = candidates->items[0].bodies;
    Geometry geometry = survey_gap(bodies[0].early.track, bodies[1].early.track, facing);
    double weights[2] = {0}, best[2] = {1, 1}, nearest[2] = {INFINITY, INFINITY};
    for (int i = 0; i < candidates->count; i++) {
        const Crossing *crossing = &candidates->items[i];
        is_chosen[i] = is_meeting(crossing, tracks, &geometry);
        if (is_chosen[i]) {
            int side = side_of(crossing);
            weights[side] += weight_of(crossing, tracks, facing);
            Reading net = net_impulse(crossing, tracks, facing);
            best[side] = lesser(best[side], greater(net.value + net.error, 0.01));
            nearest[side] = lesser(nearest[side], fabs(gap_at(crossing, facing)));
        }
    }
    /* A symmetric run between end stops balances as well on either side. Then the nearer places
     * are the meeting, as they are whenever the sensors share a zero. */
    int side = weights[1] > weights[0];
    if (weights[0] > 0 && weights[1] > 0) {
        bool is_nearer = lesser(nearest[0], nearest[1]) < greater(nearest[0], nearest[1]) / 2 &&
                         geometry.least * geometry.most > 0;
        side = lesser(best[0], best[1]) < greater(best[0], best[1]) / 3 ? best[1] < best[0]
               : is_nearer                                              ? nearest[1] < nearest[0]
                                                                        : side;
    }
    for (int i = 0; i < candidates->count; i++) {
        is_chosen[i] &= side_of(&candidates->items[i]) == side;
    }
    return weights[side];
}

/* Collisions that only a reversed sensor explains are kept as recorded, to fail with that advice.
 */
static void find_between(const Finder *finder, int a, int b, RecordedCollisions *found)
{
    Crossings candidates = find_candidates(finder, a, b);
    if (candidates.count == 0) {
        return;
    }
    bool *as_given = memory_allocate(2 * (size_t)candidates.count, sizeof *as_given);
    bool *reversed = as_given + candidates.count;
    double for_given = choose_meetings(&candidates, finder->tracks, 1, as_given);
    double for_reversed =
        finder->tracks->axes == 1 ? choose_meetings(&candidates, finder->tracks, -1, reversed) : 0;
    const bool *is_chosen = for_reversed > greater(for_given, 0.05) ? reversed : as_given;
    for (int i = 0; i < candidates.count; i++) {
        if (is_chosen[i]) {
            ARRAY_PUSH(&found->list, candidates.items[i]);
        }
    }
    free(as_given);
    ARRAY_FREE(&candidates);
}

/* A wall turns a body back or stops it, and a hand sets it going. A stop is taken for the catch at
 * the end of a run, unless the run has no bounce. */
static void find_at_walls(const Finder *finder, RecordedCollisions *found)
{
    bool has_bounced = false;
    const Segmentation *segmentation = &finder->segmentations[0];
    for (int i = 0; i < segmentation->kicks.count && !interrupt_signal(); i++) {
        const Kick *kick = &segmentation->kicks.items[i];
        Crossing crossing = {.from = kick->from, .to = kick->to, .count = 1};
        if (!crossing_measure(&crossing, context_of(finder))) {
            continue;
        }
        const CrossingBody *body = &crossing.bodies[0];
        Estimate change = crossing_change(body);
        Vec2 away = vec2_unit(change.value);
        double approach = -vec2_dot(body->before.value, away);
        double rebound = vec2_dot(body->after.value, away);
        double least = greater(approach / 50, 3 * vec2_length(change.error));
        bool is_bounce = rebound > least;
        if (approach > greater(LEAST_CHANGE * finder->top_speed, least) && rebound > -least &&
            rebound < 2 * approach && (is_bounce || !has_bounced)) {
            found->list.count = is_bounce && !has_bounced ? 0 : found->list.count;
            has_bounced |= is_bounce;
            ARRAY_PUSH(&found->list, crossing);
        }
    }
}

static bool share_a_body(const Crossing *one, const Crossing *other)
{
    unsigned first = 1U << one->bodies[0].track | 1U << one->bodies[one->count - 1].track;
    return first & (1U << other->bodies[0].track | 1U << other->bodies[other->count - 1].track);
}

/* Keeps each fit clear of a neighbouring collision that was too slight to cut its track. Returns
 * false where a third body takes part, since no two then keep their momentum. */
static bool separate(const Finder *finder, const RecordedCollisions *found, int index,
                     Crossing *crossing)
{
    CrossingContext context = context_of(finder);
    const int near = 2 * MOST_BODIES;
    for (int i = index > near ? index - near : 0; i < found->list.count && i <= index + near; i++) {
        const Crossing *other = &found->list.items[i];
        if (i == index || !share_a_body(crossing, other)) {
            continue;
        }
        if (other->time <= crossing->from || other->time >= crossing->to) {
            context.earliest = i < index ? greater(context.earliest, other->to) : context.earliest;
            context.latest = i > index ? lesser(context.latest, other->from) : context.latest;
        } else if (crossing->count > 1 && imbalance(crossing, finder->tracks, 1) > BALANCED / 3) {
            return false;
        }
    }
    bool overlaps = false;
    for (int i = 0; i < crossing->count; i++) {
        const CrossingBody *body = &crossing->bodies[i];
        overlaps |= sample_time(body->early.track, body->early.range.first) < context.earliest ||
                    sample_time(body->late.track, body->late.range.end - 1) > context.latest;
    }
    Crossing narrower = *crossing;
    *crossing = overlaps && crossing_measure(&narrower, context) ? narrower : *crossing;
    return true;
}

static int compare_crossings(const void *a, const void *b)
{
    const Crossing *first = a, *second = b;
    int order = (first->time > second->time) - (first->time < second->time);
    return order ? order
                 : MOST_BODIES * (first->bodies[0].track - second->bodies[0].track) +
                       first->bodies[1].track - second->bodies[1].track;
}

RecordedCollisions collisions_find(Track *tracks, int count)
{
    Finder finder = {.tracks = tracks};
    RecordedCollisions all = {0}, found = {0};
    for (int i = 0; i < count; i++) {
        finder.segmentations[i] = segmentation_of(&tracks[i]);
        finder.top_speed = greater(finder.top_speed, finder.segmentations[i].top_speed);
        found.kicks += finder.segmentations[i].kicks.count;
    }
    if (count == 1) {
        find_at_walls(&finder, &all);
    }
    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count; b++) {
            find_between(&finder, a, b, &all);
        }
    }
    if (all.list.count > 0) {
        qsort(all.list.items, (size_t)all.list.count, sizeof *all.list.items, compare_crossings);
    }
    for (int i = 0; i < all.list.count; i++) {
        Crossing crossing = all.list.items[i];
        if (separate(&finder, &all, i, &crossing)) {
            ARRAY_PUSH(&found.list, crossing);
        } else {
            found.crowded++;
        }
    }
    ARRAY_FREE(&all.list);
    for (int i = 0; i < count; i++) {
        segmentation_free(&finder.segmentations[i]);
    }
    return found;
}

static AuditParty party_of(const CrossingBody *body, int number)
{
    AuditParty party = audit_party(number);
    party.mass = body->early.track->mass.value;
    party.before = body->before.value;
    party.after = body->after.value;
    party.errors =
        (AuditErrors){body->early.track->mass.error, 0, body->before.error, body->after.error};
    return party;
}

AuditContact collisions_contact(const Crossing *crossing, const Track *tracks, int count)
{
    const Track *first = &tracks[crossing->bodies[0].track];
    int sample = track_count_before(&first->samples, crossing->time, false);
    AuditContact contact = {
        .line = first->samples.items[sample - (sample == first->samples.count)].line,
        .group = NAN,
        .time = crossing->time,
        .kind = count == 1                  ? IMPACT_WALL
                : is_explosion(crossing, 1) ? IMPACT_EXPLOSION
                                            : IMPACT_BALL,
        .restitution = NAN,
        .impulse = NAN,
        .normal = {NAN, NAN},
        .a = party_of(&crossing->bodies[0], 1),
        .duration = NAN,
        .sensed_impulse = {NAN, 0},
    };
    if (crossing->count > 1) {
        contact.b = party_of(&crossing->bodies[1], 2);
    }
    for (int i = 0; i < crossing->count && isnan(contact.sensed_impulse.value); i++) {
        contact.sensed_impulse =
            crossing_impulse(crossing, &tracks[crossing->bodies[i].track].force);
        contact.is_sensed_on_b = i == 1;
    }
    return contact;
}
