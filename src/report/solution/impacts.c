/* The laws that hold through an impact: momentum, restitution, energy and angular momentum. */
#include "base/maths.h"
#include "report/solution/setup.h"

static const Variable *find_restitution(const Setup *setup, double e)
{
    for (int i = 0; i < setup->problem->variables.count; i++) {
        const Variable *variable = &setup->problem->variables.items[i];
        if (variable->quantity == QUANTITY_RESTITUTION && fabs(variable->value.x - e) <= 1e-9 * e) {
            return variable;
        }
    }
    return NULL;
}

static const Formula *restitution(Setup *setup, const Impact *impact)
{
    const Variable *variable = find_restitution(setup, impact->restitution);
    Meaning meaning = {variable ? variable->owner : OWNER_SCENE, variable ? variable->index : -1,
                       WHEN_NONE, QUANTITY_RESTITUTION};
    return setup_input(setup, meaning, (SymbolName){"e", "", 0}, "", impact->restitution);
}

static bool is_elastic(const Formula *e)
{
    return e->symbol->state == SYMBOL_GIVEN && e->symbol->value == 1;
}

/* The two sides of an impact; `b` is NULL for what does not move. */
typedef struct {
    Participant *a, *b, *a_after, *b_after;
    const Impact *impact;
} Sides;

static Sides sides_of(const Encounter *encounter)
{
    const ImpactGroup *group = encounter->group;
    const Impact *impact = &group->impacts[0];
    int a = group->balls[impact->a].ball, b = impact->b >= 0 ? group->balls[impact->b].ball : -1;
    return (Sides){encounter->from[a], b >= 0 ? encounter->from[b] : NULL, encounter->to[a],
                   b >= 0 ? encounter->to[b] : NULL, impact};
}

static const Formula *part(const Participant *body, int axis)
{
    return body && !body->has_pivot ? body->velocity.parts[axis] : NULL;
}

/* `speeds` are those of a and b along the normal, before and then after. */
static void add_restitution(Setup *setup, Sides sides, const Formula *const speeds[4])
{
    int ball = sides.a->first_ball;
    if (sides.impact->kind == IMPACT_SNAP) {
        LAW(setup, LAW_SNAP, ball, "$1 = 0", speeds[2]);
        return;
    }
    const Formula *e = restitution(setup, sides.impact);
    if (!sides.b) {
        bool stops = e->symbol->state == SYMBOL_GIVEN && e->symbol->value == 0;
        LAW(setup, stops ? LAW_NO_REBOUND : LAW_REBOUND, ball, stops ? "$3 = 0" : "$3 = -$1*$2", e,
            speeds[0], speeds[2]);
        return;
    }
    Law law = sides.a_after->spin || sides.b_after->spin ? LAW_CONTACT_POINT
              : is_elastic(e)                            ? LAW_ELASTIC_SPEEDS
                                                         : LAW_RESTITUTION;
    LAW(setup, law, ball, is_elastic(e) ? "$5 - $4 = $2 - $3" : "$5 - $4 = $1*($2 - $3)", e,
        speeds[0], speeds[1], speeds[2], speeds[3]);
}

static bool has_given_direction(const Setup *setup)
{
    bool found = false;
    for (int i = 0; i < setup->problem->variables.count; i++) {
        const Variable *variable = &setup->problem->variables.items[i];
        found |= variable->role == ROLE_GIVEN && variable->when == WHEN_AFTER &&
                 (variable->quantity == QUANTITY_ANGLE || variable->quantity == QUANTITY_VELOCITY);
    }
    return found;
}

static Symbol *normal_angle(Setup *setup, const Impact *impact)
{
    Symbol *angle = setup_symbol(setup, (SymbolName){"φ", "", setup->group}, "°",
                                 maths_angle_degrees(denoise_vector(impact->normal, 0)));
    angle->meaning = (Meaning){OWNER_MEET, -1, WHEN_NONE, QUANTITY_NORMAL};
    const Variable *variable = setup_variable(setup, angle->meaning);
    if (variable && fabs(remainder(variable->value.x - angle->simulated, 360)) < 1e-6) {
        setup_bind(setup, angle, variable);
        return angle;
    }
    bool is_open = impact->kind == IMPACT_EXPLOSION && has_given_direction(setup);
    for (int i = 0; i < setup->problem->variables.count; i++) {
        variable = &setup->problem->variables.items[i];
        is_open |= variable->role != ROLE_GIVEN && (variable->quantity == QUANTITY_OFFSET ||
                                                    variable->quantity == QUANTITY_POSITION);
    }
    if (!is_open) {
        setup_know(angle, SYMBOL_MEASURED);
    }
    return angle;
}

static Symbol *resolved(Setup *setup, const Participant *body, const char *axis, Vec2 direction)
{
    SymbolName name = participant_name(body, "v");
    name.subscript =
        arena_copy_string(setup->arena, phrase("%s<i>%s</i>", body->subscript, axis).text);
    Vec2 velocity = body->velocity.simulated;
    return setup_symbol(setup, name, "m/s",
                        denoise(vec2_dot(velocity, direction), 1e3 * vec2_length(velocity)));
}

static void add_resolution(Setup *setup, const Participant *body, const Formula *phi)
{
    const VectorSymbols *velocity = &body->velocity;
    const Formula *n = SYMBOL(setup, body->normal), *t = SYMBOL(setup, body->across);
    const Formula *x = velocity->parts[0], *y = velocity->parts[1];
    int ball = body->first_ball;
    if (velocity->angle->state == SYMBOL_UNKNOWN || velocity->x->state != SYMBOL_UNKNOWN) {
        LAW(setup, LAW_RESOLVE, ball, "$1 = $2*cos($4) + $3*sin($4)", n, x, y, phi);
        LAW(setup, LAW_RESOLVE, ball, "$1 = $3*cos($4) - $2*sin($4)", t, x, y, phi);
    } else {
        const Formula *size = SYMBOL(setup, velocity->size),
                      *angle = SYMBOL(setup, velocity->angle);
        LAW(setup, LAW_RESOLVE, ball, "$1 = $2*cos($3 - $4)", n, size, angle, phi);
        LAW(setup, LAW_RESOLVE, ball, "$1 = $2*sin($3 - $4)", t, size, angle, phi);
    }
}

/* A smooth body keeps its velocity across the normal, so one symbol serves before and after. */
static void resolve(Setup *setup, Participant *before, Participant *after, Symbol *angle)
{
    const Formula *phi = SYMBOL(setup, angle);
    Vec2 normal = maths_direction_degrees(angle->simulated);
    before->normal = resolved(setup, before, "n", normal);
    before->across = resolved(setup, before, "t", vec2_perp(normal));
    after->normal = resolved(setup, after, "n", normal);
    after->across = before->across;
    const Symbol *x = before->velocity.x, *y = before->velocity.y;
    if (x->state != SYMBOL_UNKNOWN && y->state != SYMBOL_UNKNOWN && x->value == 0 &&
        y->value == 0) {
        setup_know(before->normal, SYMBOL_FOUND);
        setup_know(before->across, SYMBOL_FOUND);
    }
    add_resolution(setup, before, phi);
    const Formula *n = SYMBOL(setup, after->normal), *t = SYMBOL(setup, after->across);
    int ball = after->first_ball;
    LAW(setup, LAW_RECOMBINE, ball, "$1 = $2*cos($4) - $3*sin($4)", after->velocity.parts[0], n, t,
        phi);
    LAW(setup, LAW_RECOMBINE, ball, "$1 = $2*sin($4) + $3*cos($4)", after->velocity.parts[1], n, t,
        phi);
    add_resolution(setup, after, phi);
}

static const Formula *normal_part(Setup *setup, const Participant *body)
{
    return body ? SYMBOL(setup, body->normal) : NULL;
}

/* Two smooth bodies, or one and a wall, in two dimensions. */
static void add_oblique_laws(Setup *setup, Sides sides)
{
    Symbol *angle = normal_angle(setup, sides.impact);
    bool bounces = sides.impact->kind != IMPACT_EXPLOSION;
    Vec2 normal = denoise_vector(sides.impact->normal, 0);
    if (angle->state != SYMBOL_UNKNOWN && normal.x * normal.y == 0) {
        int axis = normal.x == 0, across = 1 - axis;
        if (bounces) {
            add_restitution(setup, sides,
                            PARTS(part(sides.a, axis), part(sides.b, axis),
                                  part(sides.a_after, axis), part(sides.b_after, axis)));
        }
        LAW(setup, LAW_SMOOTH, -1, "$1 = $2", part(sides.a_after, across), part(sides.a, across));
        LAW(setup, LAW_SMOOTH, -1, "$1 = $2", part(sides.b_after, across), part(sides.b, across));
        return;
    }
    if (sides.b && angle->state == SYMBOL_UNKNOWN && vec2_is_zero(sides.b->velocity.simulated)) {
        LAW(setup, LAW_NORMAL, sides.b->first_ball, "$1 = $2", SYMBOL(setup, angle),
            SYMBOL(setup, sides.b_after->velocity.angle));
        LAW(setup, LAW_NORMAL, sides.b->first_ball, "$2 = $1", SYMBOL(setup, angle),
            SYMBOL(setup, sides.b_after->velocity.angle));
    } else if (sides.b && angle->state == SYMBOL_UNKNOWN) {
        LAW(setup, LAW_NORMAL, sides.b->first_ball, "$1 = angle($2 - $3, $4 - $5)",
            SYMBOL(setup, angle), part(sides.b_after, 0), part(sides.b, 0), part(sides.b_after, 1),
            part(sides.b, 1));
    }
    resolve(setup, sides.a, sides.a_after, angle);
    if (sides.b) {
        resolve(setup, sides.b, sides.b_after, angle);
    }
    const Formula *const speeds[] = {normal_part(setup, sides.a), normal_part(setup, sides.b),
                                     normal_part(setup, sides.a_after),
                                     normal_part(setup, sides.b_after)};
    if (sides.b) {
        LAW(setup, LAW_MOMENTUM_NORMAL, -1, "$1*$3 + $2*$4 = $1*$5 + $2*$6", sides.a->mass,
            sides.b->mass, speeds[0], speeds[1], speeds[2], speeds[3]);
    }
    if (bounces) {
        add_restitution(setup, sides, speeds);
    }
}

/* Turning */

static const Formula *ball_length(Setup *setup, int ball)
{
    const Ball *shape = &setup->model->balls.items[ball];
    bool is_rod = shape->shape == SHAPE_ROD;
    return setup_input(
        setup, (Meaning){OWNER_BALL, ball, WHEN_NONE, is_rod ? QUANTITY_LENGTH : QUANTITY_RADIUS},
        (SymbolName){is_rod ? "ℓ" : "R", setup_subscript(setup, 1U << ball), 0}, "m",
        is_rod ? shape->length : shape->radius);
}

const Formula *setup_inertia(Setup *setup, int ball, bool about_pivot)
{
    const Ball *shape = &setup->model->balls.items[ball];
    if (ball_inertia(shape) == 0) {
        return NULL;
    }
    bool about_end = about_pivot && shape->pivot == PIVOT_END;
    SymbolName name = {"I", setup_subscript(setup, 1U << ball), 0};
    if (shape->inertia_kind == INERTIA_GIVEN) {
        name.letter = about_end ? "I<sub>c</sub>" : "I";
        const Formula *given =
            setup_input(setup, (Meaning){OWNER_BALL, ball, WHEN_NONE, QUANTITY_INERTIA}, name,
                        "kg·m²", shape->inertia);
        return about_end ? FORMULA(setup->arena, "$1 + 1/4*$2*$3^2", given, setup_mass(setup, ball),
                                   ball_length(setup, ball))
                         : given;
    }
    const char *pattern = shape->shape == SHAPE_ROD ? about_end ? "1/3*$1*$2^2" : "1/12*$1*$2^2"
                          : shape->inertia_kind == INERTIA_HOOP   ? "$1*$2^2"
                          : shape->inertia_kind == INERTIA_SPHERE ? "2/5*$1*$2^2"
                                                                  : "1/2*$1*$2^2";
    return FORMULA(setup->arena, pattern, setup_mass(setup, ball), ball_length(setup, ball));
}

/* Signed so that m v r is anticlockwise when it is positive. */
static double lever_arm(const Setup *setup, const Participant *body, Vec2 point)
{
    Vec2 direction = setup->is_planar ? vec2_unit(body->velocity.simulated) : setup->solution->axis;
    Vec2 arm = vec2_sub(body->center, point);
    return denoise(vec2_cross(arm, direction), 1e3 * vec2_length(arm));
}

/* The file's `offset`, if that is what this distance is. */
static const Formula *offset(Setup *setup, const char *letter, double value)
{
    Meaning meaning = {OWNER_MEET, -1, WHEN_NONE, QUANTITY_OFFSET};
    const Variable *variable = setup_variable(setup, meaning);
    Symbol *symbol = setup_symbol(setup, (SymbolName){letter, "", setup->group}, "m", value);
    symbol->meaning = meaning;
    if (variable && fabs(fabs(variable->value.x) - fabs(value)) <= 1e-6 * fabs(value)) {
        symbol->simulated = copysign(variable->value.x, value);
        setup_bind(setup, symbol, variable);
    } else {
        setup_know(symbol, SYMBOL_MEASURED);
    }
    return SYMBOL(setup, symbol);
}

static const Formula *spin_momentum(Setup *setup, const Participant *body)
{
    return FORMULA(setup->arena, "$1*$2", SYMBOL(setup, body->inertia), SYMBOL(setup, body->spin));
}

static const Formula *orbit_momentum(Setup *setup, const Participant *body, const Formula *arm)
{
    return FORMULA(setup->arena, "$1*$2*$3", body->mass, SYMBOL(setup, body->velocity.size), arm);
}

/* The lever arm again where the two are the same length, and otherwise a distance of its own. */
static const Formula *distance_beside(Setup *setup, const Formula *arm, double distance)
{
    bool is_same = arm && fabs(fabs(arm->symbol->simulated) - distance) <= 3e-8 * distance;
    if (is_same) {
        return arm;
    }
    const Formula *own = setup_measured(setup, (SymbolName){"d", "", setup->group}, "m", distance);
    own->symbol->meaning = (Meaning){OWNER_MEET, -1, WHEN_NONE, QUANTITY_DISTANCE};
    return own;
}

static void add_joint_spin(Setup *setup, const Participant *joint, Law law, const Formula *momentum,
                           const Formula *inertia)
{
    const Formula *total =
        SYMBOL(setup, setup_define(setup, law, -1, (SymbolName){"L", "", setup->group}, "kg·m²/s",
                                   momentum));
    LAW(setup, LAW_JOINT_INERTIA, -1, "$1 = $2", SYMBOL(setup, joint->inertia), inertia);
    LAW(setup, joint->has_pivot ? LAW_SPIN_AT_PIVOT : LAW_SPIN, -1, "$1 = $2", total,
        spin_momentum(setup, joint));
}

static void add_sticking_at_pivot(Setup *setup, const Participant *free, const Participant *pivoted,
                                  const Participant *joint)
{
    bool moves = !vec2_is_zero(free->velocity.simulated);
    const Formula *arm = moves ? offset(setup, "r", lever_arm(setup, free, pivoted->pivot)) : NULL;
    const Formula *distance =
        distance_beside(setup, arm, vec2_distance(free->center, pivoted->pivot));
    const Formula *momentum =
        FORMULA(setup->arena, "$1 + $2 + $3", orbit_momentum(setup, free, arm),
                spin_momentum(setup, free), spin_momentum(setup, pivoted));
    add_joint_spin(setup, joint, LAW_ANGULAR_AT_PIVOT, momentum,
                   FORMULA(setup->arena, "$1 + $2 + $3*$4^2", SYMBOL(setup, pivoted->inertia),
                           SYMBOL(setup, free->inertia), free->mass, distance));
}

/* Each body's share of a distance between the two, from the centre of mass. */
static void share_out(Setup *setup, Sides sides, const char *letter, const Formula *whole,
                      const Formula *shares[2])
{
    for (int i = 0; i < 2; i++) {
        const Participant *own = i == 0 ? sides.a : sides.b, *other = i == 0 ? sides.b : sides.a;
        const Formula *share = FORMULA(setup->arena, "$1*$2/($3 + $4)", other->mass, whole,
                                       sides.a->mass, sides.b->mass);
        shares[i] =
            SYMBOL(setup, setup_define(setup, LAW_CENTER_OF_MASS, -1,
                                       (SymbolName){letter, own->subscript, 0}, "m", share));
    }
}

static void add_free_sticking(Setup *setup, Sides sides)
{
    const Participant *a = sides.a, *b = sides.b, *joint = sides.a_after;
    const Formula *arms[2], *reaches[2], *apart = NULL;
    if (setup->is_planar) {
        for (int i = 0; i < 2; i++) {
            const Participant *own = i == 0 ? a : b;
            arms[i] = setup_measured(setup, (SymbolName){"r", own->subscript, 0}, "m",
                                     lever_arm(setup, own, joint->center));
            arms[i]->symbol->meaning =
                (Meaning){OWNER_BALL, own->first_ball, WHEN_NONE, QUANTITY_OFFSET};
        }
    } else {
        apart = offset(setup, "b", lever_arm(setup, a, b->center));
        share_out(setup, sides, "r", apart, arms);
    }
    const Formula *distance = distance_beside(setup, apart, vec2_distance(a->center, b->center));
    reaches[0] = arms[0];
    reaches[1] = arms[1];
    if (distance != apart) {
        share_out(setup, sides, "d", distance, reaches);
    }
    const Formula *momentum =
        FORMULA(setup->arena, setup->is_planar ? "$1 + $2 + $3 + $4" : "$1 - $2 + $3 + $4",
                orbit_momentum(setup, a, arms[0]), orbit_momentum(setup, b, arms[1]),
                spin_momentum(setup, a), spin_momentum(setup, b));
    add_joint_spin(setup, joint, LAW_ANGULAR, momentum,
                   FORMULA(setup->arena, "$1 + $2*$3^2 + $4 + $5*$6^2", SYMBOL(setup, a->inertia),
                           a->mass, reaches[0], SYMBOL(setup, b->inertia), b->mass, reaches[1]));
}

/* Along one line, where only one of the two changes its spin. */
static void add_turning_bounce(Setup *setup, Sides sides)
{
    bool b_turns = sides.b_after->inertia && sides.b_after->spin &&
                   sides.b->spin->simulated != sides.b_after->spin->simulated;
    if (!b_turns) {
        sides = (Sides){sides.b, sides.a, sides.b_after, sides.a_after, sides.impact};
    }
    const Participant *rod = sides.b, *rod_after = sides.b_after;
    const Formula *arm =
        offset(setup, "r", lever_arm(setup, sides.a, rod->has_pivot ? rod->pivot : rod->center));
    LAW(setup, rod->has_pivot ? LAW_ANGULAR_KEPT_AT_PIVOT : LAW_ANGULAR_KEPT, rod->first_ball,
        "$1 + $2 = $3 + $4", orbit_momentum(setup, sides.a, arm), spin_momentum(setup, rod),
        orbit_momentum(setup, sides.a_after, arm), spin_momentum(setup, rod_after));
    const char *point = "$1 + $2*$3";
    add_restitution(setup, sides,
                    PARTS(part(sides.a, 0),
                          FORMULA(setup->arena, point, part(rod, 0), SYMBOL(setup, rod->spin), arm),
                          part(sides.a_after, 0),
                          FORMULA(setup->arena, point, part(rod_after, 0),
                                  SYMBOL(setup, rod_after->spin), arm)));
}

static bool changes_spin(const Encounter *encounter)
{
    bool changes = false;
    for (int i = 0; i < encounter->group->ball_count; i++) {
        int ball = encounter->group->balls[i].ball;
        changes |= encounter->to[ball]->spin != encounter->from[ball]->spin;
    }
    return changes;
}

static void add_momentum_laws(Setup *setup, const Encounter *encounter)
{
    for (int i = 0; i < encounter->before.count; i++) {
        if (encounter->before.items[i]->has_pivot) {
            return;
        }
    }
    for (int i = 0; i < encounter->group->impact_count; i++) {
        if (impact_is_from_outside(encounter->group->impacts[i].kind)) {
            return;
        }
    }
    ImpactKind kind = encounter->group->impacts[0].kind;
    Law along_line = kind == IMPACT_EXPLOSION      ? LAW_MOMENTUM_BURST
                     : encounter->after.count == 1 ? LAW_MOMENTUM_STICK
                                                   : LAW_MOMENTUM;
    for (int axis = 0; axis < 2; axis++) {
        LAW(setup,
            !setup->is_planar ? along_line
            : axis == 0       ? LAW_MOMENTUM_X
                              : LAW_MOMENTUM_Y,
            -1, "$1 = $2", setup_total_momentum(setup, &encounter->before, axis),
            setup_total_momentum(setup, &encounter->after, axis));
    }
}

static void add_release(Setup *setup, const Encounter *encounter)
{
    const Model *model = setup->model;
    int index = 0;
    while (index + 1 < model->explosions.count &&
           model->explosions.items[index].time < encounter->group->time) {
        index++;
    }
    const Formula *energy =
        setup_input(setup, (Meaning){OWNER_EXPLOSION, index, WHEN_NONE, QUANTITY_ENERGY},
                    (SymbolName){"E", "", index}, "J", model->explosions.items[index].energy);
    LAW(setup, LAW_RELEASE, -1, "$1 = $2 - $3", energy,
        setup_total_energy(setup, &encounter->after),
        setup_total_energy(setup, &encounter->before));
}

void setup_impact_laws(Setup *setup, const Encounter *encounter)
{
    Sides sides = sides_of(encounter);
    ImpactKind kind = sides.impact->kind;
    bool is_single = encounter->group->impact_count == 1, turns = changes_spin(encounter);
    bool sticks = kind == IMPACT_STICK || kind == IMPACT_GRAB;
    add_momentum_laws(setup, encounter);
    for (int i = 0; i < encounter->group->reaction_count && setup->is_planar; i++) {
        int ball = encounter->group->balls[encounter->group->reactions[i].ball].ball;
        LAW(setup, LAW_HELD, ball, "$1 = 0", part(encounter->to[ball], 1));
    }
    if (kind == IMPACT_EXPLOSION) {
        add_release(setup, encounter);
    }
    if (kind == IMPACT_PUSH || (sticks && !(turns && sides.b && encounter->before.count == 2))) {
        return;
    }
    if (sticks && sides.a_after->has_pivot) {
        add_sticking_at_pivot(setup, sides.a->has_pivot ? sides.b : sides.a,
                              sides.a->has_pivot ? sides.a : sides.b, sides.a_after);
    } else if (sticks) {
        add_free_sticking(setup, sides);
    } else if (is_single && turns && sides.b && sides.a != sides.b && !setup->is_planar) {
        add_turning_bounce(setup, sides);
    } else if (is_single && !turns && setup->is_planar && sides.a != sides.b) {
        add_oblique_laws(setup, sides);
    } else if (is_single && !turns && kind != IMPACT_EXPLOSION) {
        add_restitution(setup, sides,
                        PARTS(part(sides.a, 0), part(sides.b, 0), part(sides.a_after, 0),
                              part(sides.b_after, 0)));
    }
    if (kind == IMPACT_BALL && (setup->is_planar || !is_single) &&
        is_elastic(restitution(setup, sides.impact))) {
        LAW(setup, LAW_ELASTIC, -1, "$1 = $2", setup_total_energy(setup, &encounter->before),
            setup_total_energy(setup, &encounter->after));
    }
}
