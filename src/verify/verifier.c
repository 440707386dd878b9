#include "verify/verifier.h"

#include "verify/digest.h"
#include "verify/flight.h"
#include "verify/impacts.h"
#include "verify/ledger.h"
#include "verify/measure.h"
#include "verify/search.h"

/* Between two snapshots of a small scene, so many legs that end in an impact join the search for
 * pairs. The pi lesson has 300,000 in one step, all in the same place. */
enum {
    MOST_ENDED_LEGS = 64
};

/* Only after so many groups at one instant may the next pass for the end of an endless run. */
enum {
    GROUPS_OF_CHATTER = 16
};

struct Verifier {
    const Model *model;
    Verification *result;
    Assessor *assessor;
    Search *search;
    Ledger ledger;
    Digest digest;
    Launch *launches; /* by ball */
    Bond *bonds;      /* by ball */
    ARRAY(Leg) arrivals;
    bool is_small, has_obstacles;
    int ended_legs;
    double last_time; /* of the last group */
    int64_t groups_at_last_time;
    double extent; /* the largest coordinate so far */
    double travel; /* the largest product of a speed and the time on the clock */
    double notable[GROUP_CHECK_COUNT]; /* a value up to this is neither a failure nor the worst */
    Totals totals;                     /* at the last snapshot */
    Judgement judgement;
};

static void stretch(double *largest, double length)
{
    /* A position that is lost must not excuse every later fault. */
    if (length > *largest && length < INFINITY) {
        *largest = length;
    }
}

/* How far rounding may have moved a position. */
static double place_blur(const Verifier *verifier)
{
    return ROUNDING * verifier->extent;
}

/* The same for a position that is worked out from a time, which is rounded as well. */
static double path_blur(const Verifier *verifier)
{
    return ROUNDING * (verifier->extent + verifier->travel);
}

static void survey_scene(Verifier *verifier)
{
    const Model *model = verifier->model;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        verifier->launches[i] = (Launch){.position = ball->position, .velocity = ball->velocity};
        verifier->has_obstacles |= ball->fixed;
        stretch(&verifier->extent, measure_rough_length(ball->position) + ball->radius);
    }
    for (int i = 0; i < model->walls.count; i++) {
        const Wall *wall = &model->walls.items[i];
        if (wall->kind == WALL_SEGMENT) {
            verifier->has_obstacles = true;
            stretch(&verifier->extent, measure_rough_length(wall->from));
            stretch(&verifier->extent, measure_rough_length(wall->to));
        }
    }
    verifier->is_small = model_moving_balls(model) <= SMALL_SCENE_BALLS;
}

Verifier *verifier_create(Verification *result, const Model *model, const Claims *claims)
{
    *result = (Verification){.model = model, .claimed = claims, .search_interval = 1};
    for (int check = 0; check < CHECK_COUNT; check++) {
        Finding nothing = {.limit = check_limit((Check)check), .ball = -1, .other = -1, .wall = -1};
        result->checks[check].worst = result->checks[check].first_failure = nothing;
    }
    Verifier *verifier = memory_allocate(1, sizeof *verifier);
    verifier->model = model;
    verifier->result = result;
    verifier->assessor = assessor_create(model);
    verifier->search = search_create(result);
    verifier->ledger = ledger_open(result);
    verifier->digest = (Digest){.result = result};
    verifier->launches = memory_allocate_table((size_t)model->balls.count, sizeof(Launch));
    verifier->bonds = bodies_create(model);
    survey_scene(verifier);
    return verifier;
}

void verifier_prefetch(const Verifier *verifier, int ball)
{
    __builtin_prefetch(&verifier->launches[ball]);
    __builtin_prefetch(&verifier->model->balls.items[ball].mass);
    __builtin_prefetch(&verifier->model->balls.items[ball].fixed);
}

static Leg leg_since_snapshot(const Verifier *verifier, const Observation *observation)
{
    Leg leg = flight_leg(verifier->model, &verifier->launches[observation->ball], observation,
                         path_blur(verifier));
    leg.length = lesser(leg.length, observation->time - verifier->totals.time);
    return leg;
}

/* The simulator may say that a ball left its parabola. Unless it has stuck to another or rested on
 * something, nothing could have made it. */
static bool must_fly_free(const Verifier *verifier, const Observation *observation, bool flew_free)
{
    double last_seen = greater(verifier->launches[observation->ball].time, verifier->totals.time);
    return flew_free ||
           (!observation->resting && !verifier->bonds[observation->ball].is_stuck &&
            observation->time - last_seen <= verifier->model->timestep * (1 + USUAL_LIMIT));
}

static Observation observation_at(const ImpactGroup *group, const ImpactBall *state)
{
    return (Observation){state->ball, state->resting, group->time, state->position,
                         state->velocity_before};
}

static const Leg *arrivals_if_resting(Verifier *verifier, const ImpactGroup *group)
{
    bool has_resting = false;
    for (int i = 0; i < group->ball_count; i++) {
        has_resting |= group->balls[i].resting;
    }
    verifier->arrivals.count = 0;
    for (int i = 0; has_resting && i < group->ball_count; i++) {
        Observation observation = observation_at(group, &group->balls[i]);
        ARRAY_PUSH(&verifier->arrivals, leg_since_snapshot(verifier, &observation));
    }
    return has_resting ? verifier->arrivals.items : NULL;
}

/* Ends the flight that brought a ball to its impact, and starts the next. */
static void relaunch(Verifier *verifier, const ImpactGroup *group, const ImpactBall *state)
{
    Launch *launch = &verifier->launches[state->ball];
    Observation observation = observation_at(group, state);
    stretch(&verifier->extent, measure_rough_length(state->position));
    stretch(&verifier->travel, measure_rough_length(state->velocity_before) * group->time);
    if (must_fly_free(verifier, &observation, state->flew_free)) {
        flight_check(verifier->result, launch, &observation, path_blur(verifier));
    }
    bool joins_search = verifier->is_small && verifier->ended_legs < MOST_ENDED_LEGS;
    if (group->time > launch->time && (joins_search || verifier->has_obstacles)) {
        Leg leg = leg_since_snapshot(verifier, &observation);
        search_obstacles(verifier->search, &leg, path_blur(verifier));
        if (joins_search) {
            search_add(verifier->search, &leg, leg.length);
            verifier->ended_legs++;
        }
    }
    *launch = (Launch){group->time,        state->position, state->velocity_after,
                       group->first_index, state->resting,  0};
}

static Finding finding_at(const ImpactGroup *group, int index, double value, double limit)
{
    const Impact *impact = &group->impacts[index];
    return (Finding){.value = value,
                     .limit = limit,
                     .time = group->time,
                     .collision = group->first_index + index,
                     .ball = group->balls[impact->a].ball,
                     .other = impact_other_ball(group, impact),
                     .wall = impact->b >= 0 ? -1 : impact->wall};
}

static void record_group(Verifier *verifier, const ImpactGroup *group, Check check)
{
    const Judgement *judgement = &verifier->judgement;
    CheckResult *tally = &verifier->result->checks[check];
    Finding finding = finding_at(group, judgement->worst_impact[check],
                                 judgement->assessment.drift[check], judgement->limit[check]);
    measure_record(tally, &finding);
    if (tally->worst.collision == finding.collision) {
        digest_set_worst(&verifier->digest, check, group, &judgement->assessment);
    }
    verifier->notable[check] =
        check_limit(check) * lesser(tally->worst.value / tally->worst.limit, 1);
}

static void count_rows(Verification *result, const ImpactGroup *group, bool failed)
{
    CollisionCounts *counts = &result->collisions;
    for (int i = 0; i < group->impact_count; i++) {
        ImpactKind kind = group->impacts[i].kind;
        counts->ball += kind == IMPACT_BALL || kind == IMPACT_STICK;
        counts->wall += kind == IMPACT_WALL;
        counts->explosion += kind == IMPACT_EXPLOSION;
        counts->overlap += kind == IMPACT_OVERLAP;
    }
    counts->total += group->impact_count;
    result->failed_collisions += failed ? group->impact_count : 0;
}

const Assessment *verifier_add_group(Verifier *verifier, const ImpactGroup *group)
{
    const Leg *arrivals = arrivals_if_resting(verifier, group);
    for (int i = 0; i < group->ball_count; i++) {
        relaunch(verifier, group, &group->balls[i]);
    }
    if (group->impacts[0].kind == IMPACT_STICK) {
        bodies_join(verifier->bonds, group);
    } else if (group->impacts[0].kind == IMPACT_EXPLOSION) {
        bodies_break(verifier->bonds, group);
    }
    verifier->groups_at_last_time =
        group->time == verifier->last_time ? verifier->groups_at_last_time + 1 : 1;
    verifier->last_time = group->time;

    Judgement *judgement = &verifier->judgement;
    const Assessment *assessment = &judgement->assessment;
    ImpactContext context = {place_blur(verifier),
                             verifier->groups_at_last_time > GROUPS_OF_CHATTER, arrivals};
    assessor_judge(verifier->assessor, group, context, judgement);
    stretch(&verifier->travel, judgement->fastest * group->time);
    for (int check = 0; check < GROUP_CHECK_COUNT; check++) {
        if (assessment->drift[check] > verifier->notable[check]) {
            record_group(verifier, group, (Check)check);
        }
    }
    if (judgement->overlap > 0) {
        Finding finding = finding_at(group, 0, judgement->overlap, USUAL_LIMIT);
        measure_record(&verifier->result->checks[CHECK_OVERLAP], &finding);
    }
    count_rows(verifier->result, group, assessment->failed != 0);
    ledger_add_group(&verifier->ledger, group, assessment);
    digest_add_group(&verifier->digest, group, assessment);
    return assessment;
}

static void observe(Verifier *verifier, double time, int ball, const BallState *state)
{
    Launch *launch = &verifier->launches[ball];
    double distance = measure_rough_length(state->position);
    if (!isfinite(distance + measure_rough_length(state->velocity))) {
        Finding lost = {INFINITY, USUAL_LIMIT, time, launch->collision, ball, -1, -1};
        measure_record(&verifier->result->checks[CHECK_CONTAINMENT], &lost);
        return;
    }
    stretch(&verifier->extent, distance);
    Observation observation = {ball, state->resting, time, state->position, state->velocity};
    bool is_on_course = must_fly_free(verifier, &observation, state->flew_free) &&
                        flight_check(verifier->result, launch, &observation, path_blur(verifier));
    Leg leg = leg_since_snapshot(verifier, &observation);
    search_obstacles(verifier->search, &leg, path_blur(verifier));
    /* In a large scene, whole legs would each cross too many others. */
    search_add(verifier->search, &leg, verifier->is_small ? leg.length : 0);
    if (!is_on_course || !state->flew_free) {
        *launch = flight_resume(&leg);
    }
    launch->resting = state->resting;
}

void verifier_add_snapshot(Verifier *verifier, double time, const BallState *states,
                           RestingLedger resting)
{
    const Model *model = verifier->model;
    for (int i = 0; i < model->balls.count; i++) {
        if (!model->balls.items[i].fixed) {
            observe(verifier, time, i, &states[i]);
        }
    }
    bodies_check(verifier->bonds, verifier->result, time, states, place_blur(verifier));
    search_pairs(verifier->search, verifier->bonds, path_blur(verifier));
    verifier->ended_legs = 0;
    verifier->totals =
        ledger_balance(&verifier->ledger, time, states, resting, place_blur(verifier));
    digest_add_totals(&verifier->digest, verifier->totals);
}

void verifier_finish(Verifier *verifier, BallState *final_states)
{
    verifier->result->final_states = final_states;
    digest_finish(&verifier->digest, verifier->totals);
    verification_give_verdict(verifier->result);
    assessor_destroy(verifier->assessor);
    search_destroy(verifier->search);
    free(verifier->launches);
    free(verifier->bonds);
    ARRAY_FREE(&verifier->arrivals);
    free(verifier);
}
