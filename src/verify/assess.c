#include "verify/assess.h"

#include "verify/clearance.h"
#include "verify/resting.h"

/* A ball of the group. One ball of each body, its leader, keeps the accounts for all of it. */
typedef struct {
    const Ball *ball;
    Vec2 offset; /* from the group's first ball, so that a distant origin costs no digits */
    int leader;
    int impact;      /* one that the body took part in */
    Vec2 kick;       /* its change of momentum */
    Vec2 push;       /* what its contacts gave it */
    double twist;    /* its change of angular momentum about the leader, less their torque */
    double pushed;   /* the sizes of their impulses */
    double rounding; /* in `kick` and `push` */
} Member;

struct Assessor {
    const Model *model;
    Judgement blank;
    ARRAY(Member) members;
    int *member_of; /* by ball; made when the first stuck body comes */
};

/* One group, while it is being judged. */
typedef struct {
    const Model *model;
    const ImpactGroup *group;
    const Leg *legs;
    Member *members;
    Judgement *judgement;
    double blur;
    bool may_be_plastic, has_bodies;
    double span; /* of the group in space */
    double momentum_scale, spin_scale, impulses;
    double twist; /* the change of angular momentum that no wall explains */
    double momentum_rounding, energy_rounding, twist_rounding;
} Trial;

Assessor *assessor_create(const Model *model)
{
    Assessor *assessor = memory_allocate(1, sizeof *assessor);
    assessor->model = model;
    for (int check = 0; check < GROUP_CHECK_COUNT; check++) {
        assessor->blank.limit[check] = check_limit((Check)check);
    }
    return assessor;
}

void assessor_destroy(Assessor *assessor)
{
    ARRAY_FREE(&assessor->members);
    free(assessor->member_of);
    free(assessor);
}

static inline void note(Trial *trial, Check check, double value, int impact)
{
    Judgement *judgement = trial->judgement;
    bool is_worse = value > judgement->assessment.drift[check];
    judgement->culprit[check] = is_worse ? impact : judgement->culprit[check];
    judgement->assessment.drift[check] = greater(value, judgement->assessment.drift[check]);
}

static void find_leaders(Assessor *assessor, const ImpactGroup *group)
{
    if (!assessor->member_of) {
        assessor->member_of = memory_allocate((size_t)assessor->model->balls.count, sizeof(int));
    }
    for (int i = 0; i < group->ball_count; i++) {
        assessor->member_of[group->balls[i].body_after] = i;
    }
    for (int i = 0; i < group->ball_count; i++) {
        assessor->members.items[i].leader = assessor->member_of[group->balls[i].body_after];
    }
}

static void weigh_balls(Trial *trial)
{
    const ImpactGroup *group = trial->group;
    Assessment *totals = &trial->judgement->assessment;
    double scale_before = 0, scale_after = 0, fastest = 0;
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = &trial->model->balls.items[state->ball];
        Vec2 before = state->velocity_before, after = state->velocity_after;
        double mass = ball->mass;
        double speed_before = vec2_length(before), speed_after = vec2_length(after);
        double spins = fabs(state->spin_before) + fabs(state->spin_after);
        double inertia = mass * ball->radius * ball->radius / 2;
        Member member = {
            .ball = ball,
            .offset = vec2_sub(state->position, group->balls[0].position),
            .leader = i,
            .kick = vec2_scale(vec2_sub(after, before), mass),
            .twist = inertia * (state->spin_after - state->spin_before),
            .rounding = mass * (ROUNDING * (speed_before + speed_after) + spins * trial->blur),
        };
        trial->members[i] = member;
        totals->momentum_before = vec2_add_scaled(totals->momentum_before, before, mass);
        totals->momentum_after = vec2_add_scaled(totals->momentum_after, after, mass);
        totals->energy_before += measure_kinetic_energy(ball, before, state->spin_before);
        totals->energy_after += measure_kinetic_energy(ball, after, state->spin_after);
        scale_before += mass * speed_before;
        scale_after += mass * speed_after;
        fastest = greater(fastest, greater(speed_before, speed_after));
        trial->has_bodies |= state->body_after != state->ball;
        trial->span = greater(trial->span, measure_rough_length(member.offset) + ball->radius);
        trial->twist += member.twist + vec2_cross(member.offset, member.kick);
        trial->spin_scale += inertia * spins;
        trial->momentum_rounding += mass * spins * trial->blur;
    }
    trial->momentum_scale = greater(scale_before, scale_after);
    trial->judgement->fastest = fastest;
}

/* Hands each ball's accounts to its leader, and requires that it moves rigidly with it. */
static void gather_bodies(Trial *trial)
{
    const ImpactBall *states = trial->group->balls;
    for (int i = 0; i < trial->group->ball_count; i++) {
        const Member *member = &trial->members[i];
        if (member->leader == i) {
            continue;
        }
        Member *leader = &trial->members[member->leader];
        Vec2 arm = vec2_sub(member->offset, leader->offset);
        leader->kick = vec2_add(leader->kick, member->kick);
        leader->twist += member->twist + vec2_cross(arm, member->kick);
        leader->rounding += member->rounding;

        double spin = states[member->leader].spin_after;
        Vec2 rigid = vec2_add_scaled(states[member->leader].velocity_after, vec2_perp(arm), spin);
        double slip = vec2_distance(states[i].velocity_after, rigid) +
                      fabs(states[i].spin_after - spin) * member->ball->radius;
        double share =
            measure_share(slip, trial->judgement->fastest, fabs(spin) * trial->blur, USUAL_LIMIT);
        note(trial, CHECK_RESTITUTION, share, 0);
    }
}

static const Ball *other_ball(const Trial *trial, const Impact *impact)
{
    return impact->b >= 0     ? trial->members[impact->b].ball
           : impact->peg >= 0 ? &trial->model->balls.items[impact->peg]
                              : NULL;
}

static Clearance find_clearance(const Trial *trial, const Impact *impact, const Ball *other)
{
    const Ball *ball = trial->members[impact->a].ball;
    Vec2 position = trial->group->balls[impact->a].position;
    if (!other) {
        return clearance_of_wall(ball, position, &trial->model->walls.items[impact->wall]);
    }
    Vec2 there = impact->b >= 0 ? trial->group->balls[impact->b].position : other->position;
    return clearance_of_balls(ball, other, vec2_sub(there, position));
}

/* What is left of a gap after the part that the scenario itself accounts for. */
static double unexcused_gap(const Trial *trial, const Impact *impact, Clearance clearance)
{
    if (clearance.gap > 0) {
        double excuse = impact->kind == IMPACT_EXPLOSION ? TYPED_TOUCH * clearance.size : 0;
        return greater(0, clearance.gap - excuse);
    }
    const Ball *ball = trial->members[impact->a].ball, *other = other_ball(trial, impact);
    double typed =
        other ? clearance_typed_overlap(ball, other)
              : clearance_typed_wall_overlap(ball, &trial->model->walls.items[impact->wall]);
    return lesser(0, clearance.gap + typed);
}

static double overlap_limit(const Trial *trial, const Impact *impact)
{
    const Model *model = trial->model;
    const Leg *leg = &trial->legs[impact->a];
    if (impact->b < 0 && impact->peg < 0) {
        return resting_limit_of_wall(model, leg, &model->walls.items[impact->wall]);
    }
    Leg other = impact->b >= 0 ? trial->legs[impact->b] : resting_peg(model, impact->peg, leg);
    return resting_limit_of_pair(model, leg, &other);
}

static void judge_gap(Trial *trial, int index, Clearance clearance)
{
    const Impact *impact = &trial->group->impacts[index];
    Judgement *judgement = trial->judgement;
    double gap = clearance.gap, limit = USUAL_LIMIT;
    if (fabs(gap) > trial->blur) {
        gap = unexcused_gap(trial, impact, clearance);
        limit = trial->legs && gap < 0 ? overlap_limit(trial, impact) : USUAL_LIMIT;
    }
    double share = measure_share(gap, clearance.size, trial->blur, USUAL_LIMIT);
    double *worst = &judgement->assessment.drift[CHECK_CONTACT_GAP];
    if (index == 0 || share * judgement->limit[CHECK_CONTACT_GAP] > *worst * limit) {
        *worst = share;
        judgement->limit[CHECK_CONTACT_GAP] = limit;
        judgement->culprit[CHECK_CONTACT_GAP] = index;
    }
}

static inline void push_body(Trial *trial, int member, int impact, Vec2 push, double size,
                             double rounding)
{
    Member *leader = &trial->members[trial->members[member].leader];
    leader->impact = impact;
    leader->push = vec2_add(leader->push, push);
    leader->twist -= vec2_cross(vec2_sub(trial->members[member].offset, leader->offset), push);
    leader->pushed += size;
    leader->rounding += rounding;
}

/* Credits the bodies with a push along the true normal. A pull is credited as nothing. */
static void book_impulse(Trial *trial, int index, Vec2 normal, double tilt)
{
    const Impact *impact = &trial->group->impacts[index];
    double size = greater(0, impact->impulse);
    push_body(trial, impact->a, index, vec2_scale(normal, -size), size, size * tilt);
    trial->impulses += size;
    trial->twist_rounding += trial->has_bodies ? size * trial->blur : 0;
    if (impact->b >= 0) {
        push_body(trial, impact->b, index, vec2_scale(normal, size), size, size * tilt);
        return;
    }
    Vec2 given = vec2_scale(impact->normal, -impact->impulse);
    Assessment *totals = &trial->judgement->assessment;
    totals->wall_impulse = vec2_add(totals->wall_impulse, given);
    trial->twist -= vec2_cross(trial->members[impact->a].offset, given);
}

static Restitution scenario_restitution(const Trial *trial, const Impact *impact, const Ball *other)
{
    const Ball *ball = trial->members[impact->a].ball;
    return other ? model_ball_restitution(trial->model, ball, other)
                 : model_wall_restitution(trial->model, ball,
                                          &trial->model->walls.items[impact->wall]);
}

static void book_loss(Assessment *totals, double loss, bool is_release)
{
    totals->expected_loss += loss;
    totals->released -= is_release ? loss : 0;
}

static void judge_bounce(Trial *trial, int index, Vec2 normal, double tilt, Restitution required)
{
    const ImpactGroup *group = trial->group;
    const Impact *impact = &group->impacts[index];
    Vec2 before = group->balls[impact->a].velocity_before;
    Vec2 after = group->balls[impact->a].velocity_after;
    double reduced_mass = trial->members[impact->a].ball->mass;
    if (impact->b >= 0) {
        double other_mass = trial->members[impact->b].ball->mass;
        before = vec2_sub(before, group->balls[impact->b].velocity_before);
        after = vec2_sub(after, group->balls[impact->b].velocity_after);
        reduced_mass *= other_mass / (reduced_mass + other_mass);
    }
    double approach = vec2_dot(before, normal), separation = -vec2_dot(after, normal);
    double e = required.e;
    double speed = trial->judgement->fastest;
    double error =
        measure_share(separation - e * approach, speed, 2 * (1 + e) * speed * tilt, USUAL_LIMIT);
    double misstated = measure_share(restitution_sticks(required) ? 1 : impact->restitution - e, 1,
                                     0, USUAL_LIMIT);
    note(trial, CHECK_RESTITUTION, greater(error, misstated), index);

    /* Along the stated normal, which has a check of its own. The one found from positions is too
     * blurred for the limit on energy. */
    double closing = vec2_dot(before, impact->normal);
    bool is_lone = group->impact_count == 1 && !trial->has_bodies;
    double loss = is_lone ? reduced_mass * (1 - e * e) * closing * closing / 2
                          : impact->impulse * closing * (1 - e) / 2;
    book_loss(&trial->judgement->assessment, loss, e > 1);
    /* The velocity of a ball in a spinning body is only as good as its position. */
    double blur = trial->has_bodies ? fabs(1 - e) * tilt : 0;
    trial->energy_rounding += fabs(impact->impulse) * 2 * speed * (ROUNDING + blur);
}

/* Balls that are already parting could only be joined by a pull. */
static void judge_sticking(Trial *trial, int index, Vec2 normal, double tilt, Restitution required)
{
    const Impact *impact = &trial->group->impacts[index];
    const ImpactBall *states = trial->group->balls;
    bool is_joined = trial->members[impact->a].leader == trial->members[impact->b].leader;
    note(trial, CHECK_RESTITUTION, restitution_sticks(required) && is_joined ? 0 : 1, index);

    Vec2 parting = vec2_sub(states[impact->b].velocity_before, states[impact->a].velocity_before);
    double speed = trial->judgement->fastest;
    note(trial, CHECK_IMPULSE_DIRECTION,
         measure_share(greater(0, vec2_dot(parting, normal)), speed, 2 * speed * tilt, USUAL_LIMIT),
         index);
}

/* The energy comes from the scenario, so an explosion that it does not list releases none. */
static void judge_explosion(Trial *trial, const Impact *impact)
{
    const ImpactGroup *group = trial->group;
    for (int i = 0; i < trial->model->explosions.count; i++) {
        const Explosion *listed = &trial->model->explosions.items[i];
        if (listed->time == group->time && listed->a == group->balls[impact->a].ball &&
            listed->b == group->balls[impact->b].ball && listed->energy == impact->energy) {
            book_loss(&trial->judgement->assessment, -listed->energy, true);
            return;
        }
    }
}

static void judge_contact(Trial *trial, int index)
{
    const Impact *impact = &trial->group->impacts[index];
    const Ball *other = other_ball(trial, impact);
    Clearance clearance = find_clearance(trial, impact, other);
    if (impact->kind == IMPACT_OVERLAP) {
        trial->judgement->overlap =
            measure_share(lesser(0, clearance.gap), clearance.size, trial->blur, USUAL_LIMIT);
        return;
    }
    judge_gap(trial, index, clearance);

    /* How far rounding in the positions may have turned the normal. */
    double tilt = trial->blur / greater(clearance.lever, clearance.size / 4);
    double astray = vec2_distance(impact->normal, clearance.normal);
    note(trial, CHECK_IMPULSE_DIRECTION, measure_share(astray, 1, tilt, USUAL_LIMIT), index);

    Restitution required =
        trial->may_be_plastic ? restitution_of(0) : scenario_restitution(trial, impact, other);
    if (impact->kind == IMPACT_STICK) {
        judge_sticking(trial, index, clearance.normal, tilt, required);
        return;
    }
    book_impulse(trial, index, clearance.normal, tilt);
    if (impact->kind == IMPACT_EXPLOSION) {
        judge_explosion(trial, impact);
    } else {
        judge_bounce(trial, index, clearance.normal, tilt, required);
    }
}

/* Only the motion of the centre of mass, and the turning about it, survive. */
static void book_sticking_loss(Trial *trial)
{
    const ImpactGroup *group = trial->group;
    double mass = 0;
    Vec2 moment = {0};
    for (int i = 0; i < group->ball_count; i++) {
        mass += trial->members[i].ball->mass;
        moment = vec2_add_scaled(moment, trial->members[i].offset, trial->members[i].ball->mass);
    }
    Vec2 centre = vec2_scale(moment, 1 / mass);
    Vec2 common = vec2_scale(trial->judgement->assessment.momentum_before, 1 / mass);
    double internal_energy = 0, angular_momentum = 0, inertia = 0;
    for (int i = 0; i < group->ball_count; i++) {
        const Ball *ball = trial->members[i].ball;
        Vec2 arm = vec2_sub(trial->members[i].offset, centre);
        Vec2 velocity = vec2_sub(group->balls[i].velocity_before, common);
        double spin = group->balls[i].spin_before, own = ball->radius * ball->radius / 2;
        internal_energy += measure_kinetic_energy(ball, velocity, spin);
        angular_momentum += ball->mass * (vec2_cross(arm, velocity) + own * spin);
        inertia += ball->mass * (vec2_dot(arm, arm) + own);
    }
    trial->twist_rounding += trial->momentum_scale * trial->blur;
    book_loss(&trial->judgement->assessment,
              internal_energy - angular_momentum / inertia * angular_momentum / 2, false);
}

/* Each body must have gained just what its contacts gave it. */
static void judge_pushes(Trial *trial)
{
    for (int i = 0; i < trial->group->ball_count; i++) {
        const Member *body = &trial->members[i];
        if (body->leader == i) {
            double error = vec2_distance(body->kick, body->push) + fabs(body->twist) / trial->span;
            double scale = greater(body->pushed, vec2_length(body->kick));
            double share = measure_share(error, scale, body->rounding, USUAL_LIMIT);
            note(trial, CHECK_IMPULSE_DIRECTION, share, body->impact);
        }
    }
}

static void judge_conservation(Trial *trial)
{
    Assessment *totals = &trial->judgement->assessment;
    double rounding = trial->momentum_rounding + ROUNDING * trial->impulses;
    Vec2 explained = vec2_add(totals->momentum_before, totals->wall_impulse);
    totals->drift[CHECK_MOMENTUM] = measure_share(vec2_distance(totals->momentum_after, explained),
                                                  trial->momentum_scale, rounding, DRIFT_LIMIT);
    totals->drift[CHECK_ENERGY] =
        measure_share(totals->energy_before - totals->energy_after - totals->expected_loss,
                      greater(totals->energy_before, totals->energy_after),
                      trial->energy_rounding + rounding * trial->judgement->fastest, DRIFT_LIMIT);
    totals->drift[CHECK_ANGULAR_MOMENTUM] =
        measure_share(trial->twist, trial->momentum_scale * trial->span + trial->spin_scale,
                      trial->twist_rounding + rounding * trial->span, DRIFT_LIMIT);
}

void assessor_judge(Assessor *assessor, const ImpactGroup *group, Circumstances circumstances,
                    Judgement *judgement)
{
    ARRAY_RESERVE(&assessor->members, group->ball_count);
    *judgement = assessor->blank;
    Trial trial = {
        .model = assessor->model,
        .group = group,
        .members = assessor->members.items,
        .judgement = judgement,
        .blur = circumstances.blur,
        .may_be_plastic = group->plastic && circumstances.has_chattered,
        .legs = circumstances.legs,
    };
    weigh_balls(&trial);
    if (trial.has_bodies) {
        find_leaders(assessor, group);
        gather_bodies(&trial);
    }
    for (int i = 0; i < group->impact_count; i++) {
        judge_contact(&trial, i);
    }
    if (group->impacts[0].kind == IMPACT_STICK) {
        book_sticking_loss(&trial);
    } else {
        judge_pushes(&trial);
    }
    judge_conservation(&trial);

    Assessment *totals = &judgement->assessment;
    totals->failed = judgement->overlap > USUAL_LIMIT ? 1U << CHECK_OVERLAP : 0;
    for (int check = 0; check < GROUP_CHECK_COUNT; check++) {
        totals->failed |= totals->drift[check] > judgement->limit[check] ? 1U << check : 0;
    }
}
