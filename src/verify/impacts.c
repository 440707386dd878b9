#include "verify/impacts.h"

#include "verify/geometry.h"

/* A ball of the group. One ball of each body, its leader, keeps the accounts for all of it. */
typedef struct {
    const Ball *ball;
    Vec2 offset; /* from the group's first ball, so that a distant origin costs no digits */
    int leader;
    int impact;      /* one that the body took part in */
    Vec2 gained;     /* its change of momentum */
    Vec2 given;      /* what its contacts gave it */
    double moment;   /* its change of angular momentum about the leader, less their torque */
    double pushed;   /* the sizes of their impulses */
    double rounding; /* in `gained` and `given` */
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
    double moment; /* the change of angular momentum that no wall explains */
    double momentum_rounding, energy_rounding, moment_rounding;
} Balance;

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

static inline void note(Balance *balance, Check check, double value, int impact)
{
    Judgement *judgement = balance->judgement;
    bool is_worse = value > judgement->assessment.drift[check];
    judgement->worst_impact[check] = is_worse ? impact : judgement->worst_impact[check];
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

static void weigh_balls(Balance *balance)
{
    const ImpactGroup *group = balance->group;
    Assessment *totals = &balance->judgement->assessment;
    double scale_before = 0, scale_after = 0, fastest = 0;
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = &balance->model->balls.items[state->ball];
        Vec2 before = state->velocity_before, after = state->velocity_after;
        double mass = ball->mass;
        double speed_before = vec2_length(before), speed_after = vec2_length(after);
        double spins = fabs(state->spin_before) + fabs(state->spin_after);
        double inertia = mass * ball->radius * ball->radius / 2;
        Member member = {
            .ball = ball,
            .offset = vec2_sub(state->position, group->balls[0].position),
            .leader = i,
            .gained = vec2_scale(vec2_sub(after, before), mass),
            .moment = inertia * (state->spin_after - state->spin_before),
            .rounding = mass * (ROUNDING * (speed_before + speed_after) + spins * balance->blur),
        };
        balance->members[i] = member;
        totals->momentum_before = vec2_add_scaled(totals->momentum_before, before, mass);
        totals->momentum_after = vec2_add_scaled(totals->momentum_after, after, mass);
        totals->energy_before += measure_kinetic_energy(ball, before, state->spin_before);
        totals->energy_after += measure_kinetic_energy(ball, after, state->spin_after);
        scale_before += mass * speed_before;
        scale_after += mass * speed_after;
        fastest = greater(fastest, greater(speed_before, speed_after));
        balance->has_bodies |= state->body_after != state->ball;
        balance->span = greater(balance->span, measure_rough_length(member.offset) + ball->radius);
        balance->moment += member.moment + vec2_cross(member.offset, member.gained);
        balance->spin_scale += inertia * spins;
        balance->momentum_rounding += mass * spins * balance->blur;
    }
    balance->momentum_scale = greater(scale_before, scale_after);
    balance->judgement->fastest = fastest;
}

/* Hands each ball's accounts to its leader, and requires that it moves rigidly with it. */
static void gather_bodies(Balance *balance)
{
    const ImpactBall *states = balance->group->balls;
    for (int i = 0; i < balance->group->ball_count; i++) {
        const Member *member = &balance->members[i];
        if (member->leader == i) {
            continue;
        }
        Member *leader = &balance->members[member->leader];
        Vec2 arm = vec2_sub(member->offset, leader->offset);
        leader->gained = vec2_add(leader->gained, member->gained);
        leader->moment += member->moment + vec2_cross(arm, member->gained);
        leader->rounding += member->rounding;

        double spin = states[member->leader].spin_after;
        Vec2 rigid = vec2_add_scaled(states[member->leader].velocity_after, vec2_perp(arm), spin);
        double slip = vec2_distance(states[i].velocity_after, rigid) +
                      fabs(states[i].spin_after - spin) * member->ball->radius;
        double share = measure_share(slip, balance->judgement->fastest, fabs(spin) * balance->blur,
                                     USUAL_LIMIT);
        note(balance, CHECK_RESTITUTION, share, 0);
    }
}

static const Ball *other_ball(const Balance *balance, const Impact *impact)
{
    return impact->b >= 0     ? balance->members[impact->b].ball
           : impact->peg >= 0 ? &balance->model->balls.items[impact->peg]
                              : NULL;
}

static Clearance find_clearance(const Balance *balance, const Impact *impact, const Ball *other)
{
    const Ball *ball = balance->members[impact->a].ball;
    Vec2 position = balance->group->balls[impact->a].position;
    if (!other) {
        return clearance_of_wall(ball, position, &balance->model->walls.items[impact->wall]);
    }
    Vec2 there = impact->b >= 0 ? balance->group->balls[impact->b].position : other->position;
    return clearance_of_balls(ball, other, vec2_sub(there, position));
}

/* What is left of a gap after the part that the scenario itself accounts for. */
static double unexcused_gap(const Balance *balance, const Impact *impact, Clearance clearance)
{
    if (clearance.gap > 0) {
        double excuse = impact->kind == IMPACT_EXPLOSION ? TYPED_TOUCH * clearance.size : 0;
        return greater(0, clearance.gap - excuse);
    }
    const Ball *ball = balance->members[impact->a].ball, *other = other_ball(balance, impact);
    double typed =
        other ? clearance_typed_overlap(ball, other)
              : clearance_typed_wall_overlap(ball, &balance->model->walls.items[impact->wall]);
    return lesser(0, clearance.gap + typed);
}

static double overlap_limit(const Balance *balance, const Impact *impact)
{
    const Model *model = balance->model;
    const Leg *leg = &balance->legs[impact->a];
    if (impact->b < 0 && impact->peg < 0) {
        return leg_wall_overlap_limit(model, leg, &model->walls.items[impact->wall]);
    }
    Leg other = impact->b >= 0 ? balance->legs[impact->b] : leg_of_peg(model, impact->peg, leg);
    return leg_overlap_limit(model, leg, &other);
}

static void judge_gap(Balance *balance, int index, Clearance clearance)
{
    const Impact *impact = &balance->group->impacts[index];
    Judgement *judgement = balance->judgement;
    double gap = clearance.gap, limit = USUAL_LIMIT;
    if (fabs(gap) > balance->blur) {
        gap = unexcused_gap(balance, impact, clearance);
        limit = balance->legs && gap < 0 ? overlap_limit(balance, impact) : USUAL_LIMIT;
    }
    double share = measure_share(gap, clearance.size, balance->blur, USUAL_LIMIT);
    double *worst = &judgement->assessment.drift[CHECK_CONTACT_GAP];
    if (index == 0 || share * judgement->limit[CHECK_CONTACT_GAP] > *worst * limit) {
        *worst = share;
        judgement->limit[CHECK_CONTACT_GAP] = limit;
        judgement->worst_impact[CHECK_CONTACT_GAP] = index;
    }
}

static inline void push_body(Balance *balance, int member, int impact, Vec2 push, double size,
                             double rounding)
{
    Member *leader = &balance->members[balance->members[member].leader];
    leader->impact = impact;
    leader->given = vec2_add(leader->given, push);
    leader->moment -= vec2_cross(vec2_sub(balance->members[member].offset, leader->offset), push);
    leader->pushed += size;
    leader->rounding += rounding;
}

/* Credits the bodies with a push along the true normal. A pull is credited as nothing. */
static void book_impulse(Balance *balance, int index, Vec2 normal, double tilt)
{
    const Impact *impact = &balance->group->impacts[index];
    double size = greater(0, impact->impulse);
    push_body(balance, impact->a, index, vec2_scale(normal, -size), size, size * tilt);
    balance->impulses += size;
    balance->moment_rounding += balance->has_bodies ? size * balance->blur : 0;
    if (impact->b >= 0) {
        push_body(balance, impact->b, index, vec2_scale(normal, size), size, size * tilt);
        return;
    }
    Vec2 given = vec2_scale(impact->normal, -impact->impulse);
    Assessment *totals = &balance->judgement->assessment;
    totals->wall_impulse = vec2_add(totals->wall_impulse, given);
    balance->moment -= vec2_cross(balance->members[impact->a].offset, given);
}

static Restitution scenario_restitution(const Balance *balance, const Impact *impact,
                                        const Ball *other)
{
    const Ball *ball = balance->members[impact->a].ball;
    return other ? model_ball_restitution(balance->model, ball, other)
                 : model_wall_restitution(balance->model, ball,
                                          &balance->model->walls.items[impact->wall]);
}

static void book_loss(Assessment *totals, double loss, bool is_release)
{
    totals->expected_loss += loss;
    totals->released -= is_release ? loss : 0;
}

static void judge_bounce(Balance *balance, int index, Vec2 normal, double tilt,
                         Restitution required)
{
    const ImpactGroup *group = balance->group;
    const Impact *impact = &group->impacts[index];
    Vec2 before = group->balls[impact->a].velocity_before;
    Vec2 after = group->balls[impact->a].velocity_after;
    double reduced_mass = balance->members[impact->a].ball->mass;
    if (impact->b >= 0) {
        double other_mass = balance->members[impact->b].ball->mass;
        before = vec2_sub(before, group->balls[impact->b].velocity_before);
        after = vec2_sub(after, group->balls[impact->b].velocity_after);
        reduced_mass *= other_mass / (reduced_mass + other_mass);
    }
    double approach = vec2_dot(before, normal), separation = -vec2_dot(after, normal);
    double e = required.e;
    double speed = balance->judgement->fastest;
    double error =
        measure_share(separation - e * approach, speed, 2 * (1 + e) * speed * tilt, USUAL_LIMIT);
    double misstated = measure_share(restitution_sticks(required) ? 1 : impact->restitution - e, 1,
                                     0, USUAL_LIMIT);
    note(balance, CHECK_RESTITUTION, greater(error, misstated), index);

    /* Along the stated normal, which has a check of its own. The one found from positions is too
     * blurred for the limit on energy. */
    double closing = vec2_dot(before, impact->normal);
    bool is_lone = group->impact_count == 1 && !balance->has_bodies;
    double loss = is_lone ? reduced_mass * (1 - e * e) * closing * closing / 2
                          : impact->impulse * closing * (1 - e) / 2;
    book_loss(&balance->judgement->assessment, loss, e > 1);
    /* The velocity of a ball in a spinning body is only as good as its position. */
    double blur = balance->has_bodies ? fabs(1 - e) * tilt : 0;
    balance->energy_rounding += fabs(impact->impulse) * 2 * speed * (ROUNDING + blur);
}

/* Balls that are already parting could only be joined by a pull. */
static void judge_sticking(Balance *balance, int index, Vec2 normal, double tilt,
                           Restitution required)
{
    const Impact *impact = &balance->group->impacts[index];
    const ImpactBall *states = balance->group->balls;
    bool is_joined = balance->members[impact->a].leader == balance->members[impact->b].leader;
    note(balance, CHECK_RESTITUTION, restitution_sticks(required) && is_joined ? 0 : 1, index);

    Vec2 parting = vec2_sub(states[impact->b].velocity_before, states[impact->a].velocity_before);
    double speed = balance->judgement->fastest;
    note(balance, CHECK_IMPULSE_DIRECTION,
         measure_share(greater(0, vec2_dot(parting, normal)), speed, 2 * speed * tilt, USUAL_LIMIT),
         index);
}

/* The energy comes from the scenario, so an explosion that it does not list releases none. */
static void judge_explosion(Balance *balance, const Impact *impact)
{
    const ImpactGroup *group = balance->group;
    for (int i = 0; i < balance->model->explosions.count; i++) {
        const Explosion *listed = &balance->model->explosions.items[i];
        if (listed->time == group->time && listed->a == group->balls[impact->a].ball &&
            listed->b == group->balls[impact->b].ball && listed->energy == impact->energy) {
            book_loss(&balance->judgement->assessment, -listed->energy, true);
            return;
        }
    }
}

static void judge_contact(Balance *balance, int index)
{
    const Impact *impact = &balance->group->impacts[index];
    const Ball *other = other_ball(balance, impact);
    Clearance clearance = find_clearance(balance, impact, other);
    if (impact->kind == IMPACT_OVERLAP) {
        balance->judgement->overlap =
            measure_share(lesser(0, clearance.gap), clearance.size, balance->blur, USUAL_LIMIT);
        return;
    }
    judge_gap(balance, index, clearance);

    /* How far rounding in the positions may have turned the normal. */
    double tilt = balance->blur / greater(clearance.lever, clearance.size / 4);
    double astray = vec2_distance(impact->normal, clearance.normal);
    note(balance, CHECK_IMPULSE_DIRECTION, measure_share(astray, 1, tilt, USUAL_LIMIT), index);

    Restitution required =
        balance->may_be_plastic ? restitution_of(0) : scenario_restitution(balance, impact, other);
    if (impact->kind == IMPACT_STICK) {
        judge_sticking(balance, index, clearance.normal, tilt, required);
        return;
    }
    book_impulse(balance, index, clearance.normal, tilt);
    if (impact->kind == IMPACT_EXPLOSION) {
        judge_explosion(balance, impact);
    } else {
        judge_bounce(balance, index, clearance.normal, tilt, required);
    }
}

/* Only the motion of the centre of mass, and the turning about it, survive. */
static void book_sticking_loss(Balance *balance)
{
    const ImpactGroup *group = balance->group;
    double mass = 0;
    Vec2 weighted = {0};
    for (int i = 0; i < group->ball_count; i++) {
        mass += balance->members[i].ball->mass;
        weighted =
            vec2_add_scaled(weighted, balance->members[i].offset, balance->members[i].ball->mass);
    }
    Vec2 centre = vec2_scale(weighted, 1 / mass);
    Vec2 common = vec2_scale(balance->judgement->assessment.momentum_before, 1 / mass);
    double internal_energy = 0, angular_momentum = 0, inertia = 0;
    for (int i = 0; i < group->ball_count; i++) {
        const Ball *ball = balance->members[i].ball;
        Vec2 arm = vec2_sub(balance->members[i].offset, centre);
        Vec2 velocity = vec2_sub(group->balls[i].velocity_before, common);
        double spin = group->balls[i].spin_before, own = ball->radius * ball->radius / 2;
        internal_energy += measure_kinetic_energy(ball, velocity, spin);
        angular_momentum += ball->mass * (vec2_cross(arm, velocity) + own * spin);
        inertia += ball->mass * (vec2_dot(arm, arm) + own);
    }
    balance->moment_rounding += balance->momentum_scale * balance->blur;
    book_loss(&balance->judgement->assessment,
              internal_energy - angular_momentum / inertia * angular_momentum / 2, false);
}

/* Each body must have gained just what its contacts gave it. */
static void judge_pushes(Balance *balance)
{
    for (int i = 0; i < balance->group->ball_count; i++) {
        const Member *body = &balance->members[i];
        if (body->leader == i) {
            double error =
                vec2_distance(body->gained, body->given) + fabs(body->moment) / balance->span;
            double scale = greater(body->pushed, vec2_length(body->gained));
            double share = measure_share(error, scale, body->rounding, USUAL_LIMIT);
            note(balance, CHECK_IMPULSE_DIRECTION, share, body->impact);
        }
    }
}

static void judge_conservation(Balance *balance)
{
    Assessment *totals = &balance->judgement->assessment;
    double rounding = balance->momentum_rounding + ROUNDING * balance->impulses;
    Vec2 explained = vec2_add(totals->momentum_before, totals->wall_impulse);
    totals->drift[CHECK_MOMENTUM] = measure_share(vec2_distance(totals->momentum_after, explained),
                                                  balance->momentum_scale, rounding, DRIFT_LIMIT);
    totals->drift[CHECK_ENERGY] = measure_share(
        totals->energy_before - totals->energy_after - totals->expected_loss,
        greater(totals->energy_before, totals->energy_after),
        balance->energy_rounding + rounding * balance->judgement->fastest, DRIFT_LIMIT);
    totals->drift[CHECK_ANGULAR_MOMENTUM] = measure_share(
        balance->moment, balance->momentum_scale * balance->span + balance->spin_scale,
        balance->moment_rounding + rounding * balance->span, DRIFT_LIMIT);
}

void assessor_judge(Assessor *assessor, const ImpactGroup *group, ImpactContext context,
                    Judgement *judgement)
{
    ARRAY_RESERVE(&assessor->members, group->ball_count);
    *judgement = assessor->blank;
    Balance balance = {
        .model = assessor->model,
        .group = group,
        .members = assessor->members.items,
        .judgement = judgement,
        .blur = context.blur,
        .may_be_plastic = group->plastic && context.has_chattered,
        .legs = context.legs,
    };
    weigh_balls(&balance);
    if (balance.has_bodies) {
        find_leaders(assessor, group);
        gather_bodies(&balance);
    }
    for (int i = 0; i < group->impact_count; i++) {
        judge_contact(&balance, i);
    }
    if (group->impacts[0].kind == IMPACT_STICK) {
        book_sticking_loss(&balance);
    } else {
        judge_pushes(&balance);
    }
    judge_conservation(&balance);

    Assessment *totals = &judgement->assessment;
    totals->failed = judgement->overlap > USUAL_LIMIT ? 1U << CHECK_OVERLAP : 0;
    for (int check = 0; check < GROUP_CHECK_COUNT; check++) {
        totals->failed |= totals->drift[check] > judgement->limit[check] ? 1U << check : 0;
    }
}
