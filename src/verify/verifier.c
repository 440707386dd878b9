#include "verify/verifier.h"

#include "platform/system.h"
#include "verify/digest.h"
#include "verify/flight.h"
#include "verify/impacts.h"
#include "verify/ledger.h"
#include "verify/measure.h"
#include "verify/piece_checks.h"
#include "verify/rest_steps.h"
#include "verify/search.h"

/* Between two snapshots of a small scene, so many legs that end in an impact join the search for
 * pairs. The pi lesson has 300,000 in one step, all in the same place. */
enum {
    MOST_ENDED_LEGS = 64
};

/* Only after so many groups at one instant may the next pass for the end of an endless run. */
enum {
    GROUPS_OF_CHATTER = 16,
    GROUPS_OF_DEADLOCK = 256 /* or be left to resting contact */
};

/* Things that were this share of the least radius apart were touching. */
#define SAME_INSTANT 5e-11

struct Verifier {
    const Model *model;
    Verification *result;
    Assessor *assessor;
    Ledger ledger;
    Digest digest;
    Ranges ranges;
    double last_time; /* of the last group */
    int64_t groups_at_last_time;
    double notable[GROUP_CHECK_COUNT]; /* a value up to this is neither a failure nor the worst */
    Totals totals;                     /* at the last snapshot */
    Judgement judgement;

    PieceChecks *pieces; /* for a model that is `in_pieces`; what follows is for any other */

    Search *search;
    Courses *courses;
    RestSteps *rest_steps;
    Launch *launches; /* by ball */
    ARRAY(Leg) arrivals;
    bool is_small, has_obstacles, has_rested, has_guided;
    int ended_legs;
    double steps_per_second;
    double least_radius;
    int64_t collisions_before_piece; /* the last rest step */
};

static void survey_scene(Verifier *verifier)
{
    const Model *model = verifier->model;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        verifier->launches[i] = (Launch){.position = ball->position, .velocity = ball->velocity};
        verifier->has_obstacles |= ball->fixed;
        verifier->least_radius =
            i == 0 ? ball->radius : lesser(verifier->least_radius, ball->radius);
        ranges_stretch(&verifier->ranges.extent,
                       measure_rough_length(ball->position) + ball->radius);
    }
    for (int i = 0; i < model->walls.count; i++) {
        const Wall *wall = &model->walls.items[i];
        if (wall->kind == WALL_SEGMENT) {
            verifier->has_obstacles = true;
            ranges_stretch(&verifier->ranges.extent, measure_rough_length(wall->from));
            ranges_stretch(&verifier->ranges.extent, measure_rough_length(wall->to));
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
    verifier->ledger = ledger_open(result);
    verifier->digest = (Digest){.result = result};
    verifier->launches = system_allocate_table((size_t)model->balls.count, sizeof(Launch));
    survey_scene(verifier);
    if (model->in_pieces) {
        verifier->pieces = piece_checks_create(result, &verifier->ranges);
    } else {
        verifier->search = search_create(result);
        verifier->courses = courses_create(result, &verifier->ranges, verifier->launches);
        verifier->rest_steps = rest_steps_create(verifier->courses);
        verifier->steps_per_second = 1 / verifier->courses->step;
    }
    verifier->assessor =
        assessor_create(model, model->in_pieces ? piece_checks_geometry(verifier->pieces) : NULL);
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
                         ranges_path_blur(&verifier->ranges));
    leg.length = lesser(leg.length, observation->time - verifier->totals.time);
    return leg;
}

static Observation observation_at(const ImpactGroup *group, const ImpactBall *state)
{
    return (Observation){state->ball, state->resting, group->time, state->position,
                         state->velocity_before};
}

static const Leg *arrivals_if_resting(Verifier *verifier, const ImpactGroup *group)
{
    bool has_resting = false;
    for (int i = 0; verifier->has_rested && i < group->ball_count; i++) {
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
static void relaunch(Verifier *verifier, const ImpactGroup *group, const ImpactBall *state,
                     bool bounces)
{
    Launch *launch = &verifier->launches[state->ball];
    Observation observation = observation_at(group, state);
    ranges_stretch(&verifier->ranges.extent, measure_rough_length(state->position));
    ranges_stretch(&verifier->ranges.travel,
                   measure_rough_length(state->velocity_before) * group->time);
    if (!launch->is_guided) {
        flight_check(verifier->result, launch, &observation, ranges_path_blur(&verifier->ranges));
    }
    bool joins_search = verifier->is_small && verifier->ended_legs < MOST_ENDED_LEGS;
    if (group->time > launch->time && (joins_search || verifier->has_obstacles)) {
        Leg leg = leg_since_snapshot(verifier, &observation);
        search_obstacles(verifier->search, &leg, ranges_path_blur(&verifier->ranges));
        if (joins_search) {
            search_add(verifier->search, &leg, leg.length);
            verifier->ended_legs++;
        }
    }
    *launch = (Launch){
        .time = group->time,
        .position = state->position,
        .velocity = state->velocity_after,
        .collision = group->first_index,
        .resting = state->resting,
        .is_guided = launch->is_guided,
        .has_bounced = bounces,
        .arrival = {bounces ? (float)state->velocity_before.x : 0,
                    bounces ? (float)state->velocity_before.y : 0},
        .hits = (float)launch_hits(launch, group->time, verifier->steps_per_second) +
                (float)lesser(group->impact_count, 6),
    };
}

static Vec2 velocity_before_bounce(const Launch *launch)
{
    return launch->has_bounced ? vec2(launch->arrival[0], launch->arrival[1]) : launch->velocity;
}

/* A contact that was closing before the last group of this same instant was left out of it. */
static void judge_left_out(Verifier *verifier, const ImpactGroup *group, const Impact *impact)
{
    const ImpactBall *a = &group->balls[impact->a];
    const ImpactBall *b = impact->b < 0 ? NULL : &group->balls[impact->b];
    const Launch *own = &verifier->launches[a->ball],
                 *others = b ? &verifier->launches[b->ball] : own;
    const Launch *last = others->collision > own->collision ? others : own;
    if (!last->has_bounced || last->collision <= verifier->collisions_before_piece) {
        return;
    }
    Vec2 now = b ? vec2_sub(a->velocity_before, b->velocity_before) : a->velocity_before;
    /* Groups that share no ball may be of one round, so it must have been closing before each. */
    Vec2 earlier[] = {velocity_before_bounce(own), b ? velocity_before_bounce(others) : vec2(0, 0)};
    Vec2 before_last[] = {own->collision == last->collision ? earlier[0] : a->velocity_before,
                          !b || others->collision == last->collision ? earlier[1]
                                                                     : b->velocity_before};
    double then = vec2_dot(vec2_sub(before_last[0], before_last[1]), impact->normal);
    if (fabs(own->time - others->time) <= ROUNDING * group->time) {
        then = lesser(then, vec2_dot(vec2_sub(earlier[0], earlier[1]), impact->normal));
    }
    Pair pair = pair_of_impact(group, impact);
    const Ball *balls = verifier->model->balls.items;
    Clearance clearance =
        pair.other < 0 ? clearance_of_wall(&balls[pair.ball], a->position,
                                           &verifier->model->walls.items[pair.wall])
                       : clearance_of_balls(
                             &balls[pair.ball], &balls[pair.other],
                             vec2_sub(b ? b->position : balls[pair.other].position, a->position));
    double elapsed = group->time - last->time + ROUNDING * group->time;
    double gap = greater(0, clearance.gap) + measure_rough_length(now) * elapsed;
    if (gap > SAME_INSTANT * verifier->least_radius) {
        return;
    }
    double fastest = verifier->ranges.fastest;
    double closing = then - rest_steps_speed_limit(verifier->rest_steps, pair.ball, pair.other);
    if (closing > 0) {
        Finding finding = {closing / fastest, USUAL_LIMIT, last->time, last->collision,
                           pair.ball,         pair.other,  pair.wall};
        measure_record(&verifier->result->checks[CHECK_FORCE_LAWS], &finding);
    }
}

/* Returns the legs by which the balls came, if any of them is resting. */
static const Leg *follow_discs(Verifier *verifier, const ImpactGroup *group)
{
    ImpactKind kind = group->impacts[0].kind;
    bool bounces = kind <= IMPACT_WALL && !group->plastic;
    if ((group->time - verifier->last_time) * verifier->ranges.fastest <=
            USUAL_LIMIT * verifier->least_radius &&
        bounces && verifier->model->method == METHOD_EXACT) {
        for (int i = 0; i < group->impact_count; i++) {
            judge_left_out(verifier, group, &group->impacts[i]);
        }
    }
    const Leg *arrivals = arrivals_if_resting(verifier, group);
    verifier->has_guided |= kind == IMPACT_STICK;
    if (verifier->has_guided) {
        courses_add_group(verifier->courses, group);
    }
    for (int i = 0; i < group->ball_count; i++) {
        relaunch(verifier, group, &group->balls[i], bounces);
    }
    return arrivals;
}

static Finding finding_at(const ImpactGroup *group, int index, double value, double limit)
{
    Pair pair = pair_of_impact(group, &group->impacts[index]);
    return (Finding){.value = value,
                     .limit = limit,
                     .time = group->time,
                     .collision = group->first_index + index,
                     .ball = pair.ball,
                     .other = pair.other,
                     .wall = pair.wall};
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
        counts->ball += kind == IMPACT_BALL || kind == IMPACT_STICK || kind == IMPACT_GRAB;
        counts->wall += kind == IMPACT_WALL;
        counts->explosion += kind == IMPACT_EXPLOSION;
        counts->overlap += kind == IMPACT_OVERLAP;
        counts->push += kind == IMPACT_PUSH;
        counts->snap += kind == IMPACT_SNAP;
    }
    counts->total += group->impact_count;
    result->failed_collisions += failed ? group->impact_count : 0;
}

const Assessment *verifier_add_group(Verifier *verifier, const ImpactGroup *group)
{
    ImpactContext context = {0};
    if (verifier->pieces) {
        context.dying_speed = piece_checks_reach_group(verifier->pieces, group);
    } else {
        context.legs = follow_discs(verifier, group);
    }
    verifier->groups_at_last_time =
        group->time == verifier->last_time ? verifier->groups_at_last_time + 1 : 1;
    verifier->last_time = group->time;

    Judgement *judgement = &verifier->judgement;
    const Assessment *assessment = &judgement->assessment;
    context.blur = ranges_place_blur(&verifier->ranges);
    context.has_chattered = verifier->groups_at_last_time > GROUPS_OF_CHATTER;
    assessor_judge(verifier->assessor, group, context, judgement);
    ranges_stretch(&verifier->ranges.travel, judgement->fastest * group->time);
    ranges_stretch(&verifier->ranges.fastest, judgement->fastest);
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
    if (verifier->pieces) {
        piece_checks_leave_group(verifier->pieces, group, assessment, context.dying_speed);
    }
    /* A group that lasts is booked as its pieces come. */
    if (impact_group_duration(group) == 0) {
        ledger_add_group(&verifier->ledger, group, assessment);
    }
    digest_add_group(&verifier->digest, group, assessment);
    return assessment;
}

void verifier_add_piece(Verifier *verifier, const Piece *piece)
{
    if (verifier->pieces) {
        piece_checks_add_piece(verifier->pieces, piece);
        return;
    }
    verifier->has_rested = verifier->has_guided = true;
    verifier->collisions_before_piece = verifier->result->collisions.total;
    rest_steps_add_piece(verifier->rest_steps, piece,
                         piece->time == verifier->last_time &&
                             verifier->groups_at_last_time > GROUPS_OF_DEADLOCK);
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
    ranges_stretch(&verifier->ranges.extent, distance);
    Observation observation = {ball, state->resting && verifier->has_rested, time, state->position,
                               state->velocity};
    bool is_on_course = !launch->is_guided && flight_check(verifier->result, launch, &observation,
                                                           ranges_path_blur(&verifier->ranges));
    Leg leg = is_on_course
                  ? flight_free_leg(verifier->model, launch, &observation, verifier->totals.time)
                  : leg_since_snapshot(verifier, &observation);
    search_obstacles(verifier->search, &leg, ranges_path_blur(&verifier->ranges));
    /* In a large scene, whole legs would each cross too many others. */
    search_add(verifier->search, &leg, verifier->is_small ? leg.length : 0);
    if (!is_on_course) {
        flight_resume(launch, &leg, verifier->steps_per_second);
    }
    launch->resting = state->resting;
}

static Accounts search_discs(Verifier *verifier, double time, const BallState *states)
{
    const Model *model = verifier->model;
    for (int i = 0; i < model->balls.count; i++) {
        if (!model->balls.items[i].fixed) {
            observe(verifier, time, i, &states[i]);
        }
    }
    search_pairs(verifier->search, verifier->courses->bonds, ranges_path_blur(&verifier->ranges));
    verifier->ended_legs = 0;
    return verifier->has_guided ? courses_add_snapshot(verifier->courses, time, states)
                                : (Accounts){0};
}

void verifier_add_snapshot(Verifier *verifier, double time, const BallState *states)
{
    Accounts lasting;
    if (verifier->pieces) {
        states = piece_checks_add_snapshot(verifier->pieces, time, states, &lasting);
    } else {
        lasting = search_discs(verifier, time, states);
    }
    verifier->totals = ledger_balance(&verifier->ledger, time, states, &lasting,
                                      ranges_place_blur(&verifier->ranges));
    digest_add_totals(&verifier->digest, verifier->totals);
}

void verifier_finish(Verifier *verifier, BallState *final_states)
{
    verifier->result->final_states = final_states;
    digest_finish(&verifier->digest, verifier->totals);
    verification_give_verdict(verifier->result);
    assessor_destroy(verifier->assessor);
    if (verifier->pieces) {
        piece_checks_destroy(verifier->pieces);
    } else {
        search_destroy(verifier->search);
        rest_steps_destroy(verifier->rest_steps);
        courses_destroy(verifier->courses);
    }
    free(verifier->launches);
    ARRAY_FREE(&verifier->arrivals);
    free(verifier);
}
