#include "verify/impacts.h"

struct Assessor {
    const Model *model;
    const Geometry *geometry;
    Judgement blank;
    ARRAY(Member) members;
    int *member_of; /* by ball; made when the first stuck body comes */
};

Assessor *assessor_create(const Model *model, const Geometry *geometry)
{
    Assessor *assessor = memory_allocate(1, sizeof *assessor);
    assessor->model = model;
    assessor->geometry = geometry;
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

static void find_leaders(Assessor *assessor, const ImpactGroup *group, Member *members)
{
    if (!assessor->member_of) {
        assessor->member_of = memory_allocate((size_t)assessor->model->balls.count, sizeof(int));
    }
    for (int i = 0; i < group->ball_count; i++) {
        assessor->member_of[group->balls[i].body_after] = i;
    }
    for (int i = 0; i < group->ball_count; i++) {
        members[i].leader = assessor->member_of[group->balls[i].body_after];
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
        double inertia = spins == 0 ? 0 : measure_inertia(ball);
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
        balance_note(balance, CHECK_RESTITUTION, share, 0);
    }
}

static const Ball *other_ball(const Balance *balance, const Impact *impact)
{
    return impact->b >= 0 ? balance->members[impact->b].ball
           : impact->kind == IMPACT_WALL && impact->peg >= 0
               ? &balance->model->balls.items[impact->peg]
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
    if (balance->geometry) {
        return clearance.gap; /* its dents hold what was typed */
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

/* Credits the bodies with a push along the true normal. A pull is credited as nothing. */
static void book_impulse(Balance *balance, int index, const Touch *touch, double tilt)
{
    const Impact *impact = &balance->group->impacts[index];
    double size = greater(0, impact->impulse);
    Vec2 push = vec2_scale(touch->clearance.normal, size), back = vec2_scale(push, -1);
    balance_push(balance, impact->a, index, back, size, size * tilt);
    balance->impulses += size;
    balance->moment_rounding += balance->has_bodies ? size * balance->blur : 0;
    if (impact->b >= 0) {
        balance_push(balance, impact->b, index, push, size, size * tilt);
    } else {
        balance_book_outside(balance, impact->a, vec2_scale(impact->normal, -impact->impulse),
                             touch->arm);
    }
    if (balance->geometry) {
        balance->moment_rounding += size * tilt * balance->span;
        balance_book_arm(balance, impact->a, back, touch->arm);
        if (impact->b >= 0) {
            balance_book_arm(balance, impact->b, push, touch->other_arm);
        }
    }
}

static Restitution scenario_restitution(const Balance *balance, const Impact *impact,
                                        const Ball *other)
{
    const Ball *ball = balance->members[impact->a].ball;
    if (impact->kind == IMPACT_SNAP) {
        return restitution_of(0);
    }
    return other ? model_ball_restitution(balance->model, ball, other)
                 : model_wall_restitution(balance->model, ball,
                                          &balance->model->walls.items[impact->wall]);
}

/* The velocity of `a` relative to `b`, where they touch. */
typedef struct {
    Vec2 before, after;
} Relative;

static inline Relative velocity_at(const Balance *balance, int member, Vec2 arm)
{
    const ImpactBall *state = &balance->group->balls[member];
    if (!balance->geometry) {
        return (Relative){state->velocity_before, state->velocity_after};
    }
    return (Relative){vec2_add_scaled(state->velocity_before, vec2_perp(arm), state->spin_before),
                      vec2_add_scaled(state->velocity_after, vec2_perp(arm), state->spin_after)};
}

static inline Relative relative_velocity(const Balance *balance, const Impact *impact,
                                         const Touch *touch)
{
    Relative own = velocity_at(balance, impact->a, touch->arm);
    if (impact->b < 0) {
        return own;
    }
    Relative other = velocity_at(balance, impact->b, touch->other_arm);
    return (Relative){vec2_sub(own.before, other.before), vec2_sub(own.after, other.after)};
}

static void judge_bounce(Balance *balance, int index, const Touch *touch, double tilt,
                         Restitution required)
{
    const ImpactGroup *group = balance->group;
    const Impact *impact = &group->impacts[index];
    Relative velocity = relative_velocity(balance, impact, touch);
    double reduced_mass = balance->members[impact->a].ball->mass;
    if (impact->b >= 0) {
        double other_mass = balance->members[impact->b].ball->mass;
        reduced_mass *= other_mass / (reduced_mass + other_mass);
    }
    double approach = vec2_dot(velocity.before, touch->clearance.normal);
    double separation = -vec2_dot(velocity.after, touch->clearance.normal);
    if (group->plastic && balance->geometry && approach <= balance->dying_speed) {
        required = restitution_of(0);
    }
    double e = required.e;
    double speed = balance->judgement->fastest;
    double error =
        measure_share(separation - e * approach, speed, 2 * (1 + e) * speed * tilt, USUAL_LIMIT);
    double misstated = measure_share(restitution_sticks(required) ? 1 : impact->restitution - e, 1,
                                     0, USUAL_LIMIT);
    balance_note(balance, CHECK_RESTITUTION, greater(error, misstated), index);

    /* Along the stated normal, which has a check of its own. The one found from positions is too
     * blurred for the limit on energy. */
    double closing = vec2_dot(velocity.before, impact->normal);
    bool is_lone = group->impact_count == 1 && !balance->has_bodies && !balance->geometry;
    double loss = is_lone ? reduced_mass * (1 - e * e) * closing * closing / 2
                          : impact->impulse * closing * (1 - e) / 2;
    assessment_book_loss(&balance->judgement->assessment, loss, e > 1);
    /* The velocity of a ball in a spinning body is only as good as its position. */
    double blur = balance->has_bodies || balance->geometry ? fabs(1 - e) * tilt : 0;
    balance->energy_rounding += fabs(impact->impulse) * 2 * speed * (ROUNDING + blur);
}

/* Balls that are already parting could only be joined by a pull. */
static void judge_sticking(Balance *balance, int index, const Touch *touch, double tilt,
                           Restitution required)
{
    const Impact *impact = &balance->group->impacts[index];
    bool is_joined = balance->members[impact->a].leader == balance->members[impact->b].leader;
    balance_note(balance, CHECK_RESTITUTION, restitution_sticks(required) && is_joined ? 0 : 1,
                 index);

    double parting =
        -vec2_dot(relative_velocity(balance, impact, touch).before, touch->clearance.normal);
    double speed = balance->judgement->fastest;
    balance_note(balance, CHECK_IMPULSE_DIRECTION,
                 measure_share(greater(0, parting), speed, 2 * speed * tilt, USUAL_LIMIT), index);
}

/* The energy comes from the scenario, so an explosion that it does not list releases none. */
static const Explosion *book_explosion(Balance *balance)
{
    const ImpactGroup *group = balance->group;
    for (int i = 0; i < balance->model->explosions.count; i++) {
        const Explosion *listed = &balance->model->explosions.items[i];
        Pair pair = pair_of_impact(group, &group->impacts[0]);
        if (balance_is_now(balance, listed->time) &&
            pair_equals(pair, (Pair){listed->a, listed->b, -1}) &&
            (listed->energy == group->impacts[0].energy || listed->fragments.count > 0)) {
            assessment_book_loss(&balance->judgement->assessment, -listed->energy, true);
            return listed;
        }
    }
    return NULL;
}

static void judge_contact(Balance *balance, int index, Touch touch)
{
    const Impact *impact = &balance->group->impacts[index];
    const Ball *other = other_ball(balance, impact);
    Clearance clearance = touch.clearance;
    if (impact->kind == IMPACT_OVERLAP) {
        balance->judgement->overlap =
            measure_share(lesser(0, clearance.gap), clearance.size, balance->blur, USUAL_LIMIT);
        return;
    }
    judge_gap(balance, index, clearance);

    /* How far rounding in the positions may have turned the normal. */
    double tilt = balance->blur / clearance.lever;
    double astray = vec2_distance(impact->normal, clearance.normal);
    balance_note(balance, CHECK_IMPULSE_DIRECTION, measure_share(astray, 1, tilt, USUAL_LIMIT),
                 index);

    Restitution required =
        balance->may_be_plastic ? restitution_of(0) : scenario_restitution(balance, impact, other);
    if (impact->kind == IMPACT_STICK) {
        judge_sticking(balance, index, &touch, tilt, required);
        return;
    }
    book_impulse(balance, index, &touch, tilt);
    if (impact->kind != IMPACT_EXPLOSION) {
        judge_bounce(balance, index, &touch, tilt, required);
    }
}

static void judge_impacts(Balance *balance)
{
    const ImpactGroup *group = balance->group;
    const Explosion *explosion =
        group->impacts[0].kind == IMPACT_EXPLOSION ? book_explosion(balance) : NULL;
    if (explosion && explosion->fragments.count > 0) {
        balance_judge_fragments(balance, explosion);
        return;
    }
    for (int i = 0; i < group->impact_count; i++) {
        if (group->impacts[i].kind == IMPACT_PUSH) {
            balance_judge_push(balance, i);
        } else if (group->impacts[i].kind == IMPACT_GRAB) {
            balance_judge_grab(balance, i);
        } else {
            const Ball *other = other_ball(balance, &group->impacts[i]);
            judge_contact(balance, i,
                          balance->geometry ? balance_find_touch(balance, &group->impacts[i], other)
                                            : (Touch){.clearance = find_clearance(
                                                          balance, &group->impacts[i], other)});
        }
    }
}

/* Only the motion of the centre of mass, and the turning about it, survive. */
static void book_sticking_loss(Balance *balance)
{
    const ImpactGroup *group = balance->group;
    balance->moment_rounding += balance->momentum_scale * balance->blur;
    if (group->reaction_count > 0 || balance->members[balance->members[0].leader].never_turns) {
        balance_book_lost_velocities(balance);
        return;
    }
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
        double spin = group->balls[i].spin_before, own = measure_inertia(ball) / ball->mass;
        internal_energy += measure_kinetic_energy(ball, velocity, spin);
        angular_momentum += ball->mass * (vec2_cross(arm, velocity) + own * spin);
        inertia += ball->mass * (vec2_dot(arm, arm) + own);
    }
    double turning = inertia > 0 ? angular_momentum / inertia * angular_momentum / 2 : 0;
    assessment_book_loss(&balance->judgement->assessment, internal_energy - turning, false);
}

/* Each body must have gained just what its contacts gave it. */
static void judge_gains(Balance *balance)
{
    for (int i = 0; i < balance->group->ball_count; i++) {
        const Member *body = &balance->members[i];
        if (body->leader == i) {
            double error =
                vec2_distance(body->gained, body->given) + fabs(body->moment) / balance->span;
            double scale = greater(body->pushed, vec2_length(body->gained));
            double share = measure_share(error, scale, body->rounding, USUAL_LIMIT);
            balance_note(balance, CHECK_IMPULSE_DIRECTION, share, body->impact);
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

static void list_failures(Judgement *judgement)
{
    Assessment *totals = &judgement->assessment;
    totals->failed = judgement->overlap > USUAL_LIMIT ? 1U << CHECK_OVERLAP : 0;
    for (int check = 0; check < GROUP_CHECK_COUNT; check++) {
        totals->failed |= totals->drift[check] > judgement->limit[check] ? 1U << check : 0;
    }
}

static Balance open_balance(const Assessor *assessor, const ImpactGroup *group, Member *members,
                            ImpactContext context, Judgement *judgement)
{
    *judgement = assessor->blank;
    return (Balance){.model = assessor->model,
                     .dying_speed = context.dying_speed,
                     .group = group,
                     .members = members,
                     .judgement = judgement,
                     .blur = context.blur,
                     .may_be_plastic = group->plastic && context.has_chattered,
                     .legs = context.legs};
}

static void judge_group(Assessor *assessor, const ImpactGroup *group, ImpactContext context,
                        Judgement *judgement)
{
    ARRAY_RESERVE(&assessor->members, group->ball_count);
    Balance balance = open_balance(assessor, group, assessor->members.items, context, judgement);
    balance.geometry = assessor->geometry;
    weigh_balls(&balance);
    if (balance.has_bodies) {
        find_leaders(assessor, group, balance.members);
    }
    if (balance.geometry) {
        balance_weigh_restraints(&balance);
    }
    if (balance.has_bodies) {
        gather_bodies(&balance);
    }
    judge_impacts(&balance);
    if (balance.geometry) {
        for (int i = 0; i < group->reaction_count; i++) {
            balance_judge_reaction(&balance, &group->reactions[i]);
        }
        balance_excuse_torques(&balance);
    }
    if (group_joins(group)) {
        book_sticking_loss(&balance);
    } else {
        judge_gains(&balance);
    }
    judge_conservation(&balance);
}

static bool is_bounce_of_two_discs(const Assessor *assessor, const ImpactGroup *group)
{
    const Impact *first = group->impacts;
    const ImpactBall *balls = group->balls;
    return !assessor->geometry && group->impact_count == 1 && group->ball_count == 2 &&
           first->kind == IMPACT_BALL && first->a == 0 && first->b == 1 && !group->plastic &&
           balls[0].body_after == balls[0].ball && balls[1].body_after == balls[1].ball;
}

/* A gas is all bounces of two discs. The same steps run faster where the compiler knows that. */
__attribute__((flatten)) static void judge_pair(const Assessor *assessor, const ImpactGroup *group,
                                                ImpactContext context, Judgement *judgement)
{
    Impact impact = {.kind = IMPACT_BALL,
                     .a = 0,
                     .b = 1,
                     .restitution = group->impacts->restitution,
                     .normal = group->impacts->normal,
                     .impulse = group->impacts->impulse};
    ImpactGroup pair = {
        .impacts = &impact, .impact_count = 1, .balls = group->balls, .ball_count = 2};
    Member members[2];
    Balance balance = open_balance(assessor, &pair, members, context, judgement);
    weigh_balls(&balance);
    judge_contact(&balance, 0,
                  (Touch){.clearance = find_clearance(&balance, &impact, members[1].ball)});
    judge_gains(&balance);
    judge_conservation(&balance);
}

void assessor_judge(Assessor *assessor, const ImpactGroup *group, ImpactContext context,
                    Judgement *judgement)
{
    if (is_bounce_of_two_discs(assessor, group)) {
        judge_pair(assessor, group, context, judgement);
    } else {
        judge_group(assessor, group, context, judgement);
    }
    list_failures(judgement);
}
