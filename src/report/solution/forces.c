/* The laws of forces that last: pushes and soft contacts, and the motion before and after them. */
#include "base/maths.h"
#include "report/solution/setup.h"

enum {
    MOST_GRAPH_SEGMENTS = 8
};

/* The symbols of a push or a contact. Along one line the impulse and the forces have a sign. */
typedef struct {
    Owner owner;
    int index, ball;
    const Pulse *pulse;
    PulseShape shape;
    const Formula *impulse, *time, *force, *peak;
    const Formula *force_size, *peak_size;
} PulseSymbols;

static const Variable *pulse_variable(const Setup *setup, const PulseSymbols *pulse,
                                      QuantityKind quantity)
{
    return setup_variable(setup, (Meaning){pulse->owner, pulse->index, WHEN_NONE, quantity});
}

/* The file's `contact` speaks of the first collision. Only what fixes it holds for later ones. */
static const Formula *pulse_symbol(Setup *setup, const PulseSymbols *pulse, QuantityKind quantity,
                                   SymbolName name, const char *unit, double simulated)
{
    name.primes = setup->group;
    Symbol *symbol = setup_symbol(setup, name, unit, simulated);
    symbol->meaning = (Meaning){pulse->owner, pulse->index, WHEN_NONE, quantity};
    const Variable *variable = pulse_variable(setup, pulse, quantity);
    if (variable &&
        (setup->group == 0 || pulse->owner == OWNER_PUSH || variable->role == ROLE_GIVEN)) {
        setup_bind(setup, symbol, variable);
    }
    return SYMBOL(setup, symbol);
}

static void add_force_laws(Setup *setup, PulseSymbols *pulse)
{
    double sign = pulse->impulse->symbol->simulated < 0 ? -1 : 1;
    pulse->time = pulse_symbol(setup, pulse, QUANTITY_TIME, (SymbolName){"Δt", "", 0}, "s",
                               pulse->pulse->duration);
    pulse->force = pulse_symbol(setup, pulse, QUANTITY_FORCE, (SymbolName){"F", "", 0}, "N",
                                sign * pulse->pulse->force);
    pulse->peak = pulse_symbol(setup, pulse, QUANTITY_PEAK, (SymbolName){"F", "max", 0}, "N",
                               sign * pulse->pulse->peak);
    pulse->force_size = FORMULA(setup->arena, sign < 0 ? "-$1" : "$1", pulse->force);
    pulse->peak_size = FORMULA(setup->arena, sign < 0 ? "-$1" : "$1", pulse->peak);
    LAW(setup, LAW_MEAN_FORCE, pulse->ball, "$1 = $2/$3", pulse->force, pulse->impulse,
        pulse->time);
    LAW(setup, LAW_FORCE_IMPULSE, -1, "$2 = $1*$3", pulse->force, pulse->impulse, pulse->time);
    LAW(setup, LAW_DURATION, -1, "$3 = $2/$1", pulse->force, pulse->impulse, pulse->time);
}

static void add_peak_law(Setup *setup, const PulseSymbols *pulse)
{
    static const struct {
        Law law;
        const char *peak, *mean;
    } forms[] = {[PULSE_CONSTANT] = {LAW_PEAK_CONSTANT, "$1 = $2", "$2 = $1"},
                 [PULSE_TRIANGLE] = {LAW_PEAK_TRIANGLE, "$1 = 2*$2", "$2 = $1/2"},
                 [PULSE_SINE] = {LAW_PEAK_SINE, "$1 = pi/2*$2", "$2 = 2*$1/pi"}};
    LAW(setup, forms[pulse->shape].law, -1, forms[pulse->shape].peak, pulse->peak, pulse->force);
    LAW(setup, forms[pulse->shape].law, -1, forms[pulse->shape].mean, pulse->peak, pulse->force);
}

static void add_area_law(Setup *setup, const PulseSymbols *pulse, const Push *push)
{
    double sign = pulse->impulse->symbol->simulated * push->impulse < 0 ? -1 : 1;
    const Formula *area = NULL;
    for (int i = 1; i < push->graph.count && i <= MOST_GRAPH_SEGMENTS; i++) {
        Knot from = push->graph.items[i - 1], to = push->graph.items[i];
        if (to.time == from.time || (from.force == 0 && to.force == 0)) {
            continue;
        }
        area =
            FORMULA(setup->arena, from.force == to.force ? "$1 + $2*$4" : "$1 + 1/2*($2 + $3)*$4",
                    area, from.force == 0 ? NULL : formula_number(setup->arena, sign * from.force),
                    to.force == 0 ? NULL : formula_number(setup->arena, sign * to.force),
                    formula_number(setup->arena, to.time - from.time));
    }
    LAW(setup, LAW_AREA, -1, "$1 = $2", pulse->impulse, area);
    setup_know(pulse->time->symbol, SYMBOL_GIVEN);
    setup_know(pulse->peak->symbol, SYMBOL_GIVEN);
}

static void add_travel_laws(Setup *setup, const PulseSymbols *pulse, const Participant *before,
                            const Participant *after)
{
    const Variable *variable = pulse_variable(setup, pulse, QUANTITY_DISTANCE);
    if (!variable || setup->is_planar) {
        return;
    }
    double speed = before->velocity.x->simulated;
    double sign = (speed != 0 ? speed : after->velocity.x->simulated) < 0 ? -1 : 1;
    const Formula *distance = pulse_symbol(setup, pulse, QUANTITY_DISTANCE,
                                           (SymbolName){"d", "", 0}, "m", sign * variable->value.x);
    if (!LAW(setup, LAW_TRAVEL, pulse->ball, "$1 = 1/2*($2 + $3)*$4", distance,
             before->velocity.parts[0], after->velocity.parts[0], pulse->time)) {
        LAW(setup, LAW_STOPPING, pulse->ball, "-$1*$2 = 1/2*$3*$4", pulse->force, distance,
            before->mass, before->velocity.square);
    }
}

static const Formula *friction(Setup *setup, const Participant *body)
{
    for (int i = 0; i < setup->model->balls.count; i++) {
        const Ball *ball = &setup->model->balls.items[i];
        if (body->balls >> i & 1 && ball->friction > 0 &&
            (setup->model->has_table || ball_is_box(ball))) {
            Meaning own = {OWNER_BALL, i, WHEN_NONE, QUANTITY_FRICTION};
            bool has_own = setup_variable(setup, own) != NULL;
            return setup_input(
                setup, has_own ? own : (Meaning){OWNER_SURFACE, -1, WHEN_NONE, QUANTITY_FRICTION},
                (SymbolName){"μ", has_own ? setup_subscript(setup, 1U << i) : "", 0}, "",
                ball->friction);
        }
    }
    return NULL;
}

/* Under its weight or friction as well, a push's impulse is not the whole change of momentum. */
static const Formula *push_impulse(Setup *setup, const PulseSymbols *pulse, const Push *push,
                                   const Variable *variable)
{
    Symbol *own = setup_symbol(setup, (SymbolName){"J", "", setup->group}, "N·s",
                               push->impulse * vec2_dot(push->direction, setup->solution->axis));
    own->meaning = (Meaning){pulse->owner, pulse->index, WHEN_NONE, QUANTITY_IMPULSE};
    setup_bind(setup, own, variable);
    return SYMBOL(setup, own);
}

static void add_push_laws(Setup *setup, const Encounter *encounter)
{
    const Impact *impact = &encounter->group->impacts[0];
    const Push *push = &setup->model->pushes.items[impact->entry];
    PulseSymbols pulse = {OWNER_PUSH, impact->entry, push->ball, encounter->group->pulses,
                          .shape = push->shape};
    const Participant *before = encounter->from[push->ball], *after = encounter->to[push->ball];
    const Variable *angle = pulse_variable(setup, &pulse, QUANTITY_ANGLE);
    const Variable *size = pulse_variable(setup, &pulse, QUANTITY_IMPULSE);
    double change = formula_value(before->mass, VALUES_SIMULATED) *
                    vec2_distance(before->velocity.simulated, after->velocity.simulated);
    bool is_alone = setup->is_planar || fabs(change - fabs(push->impulse)) <= 1e-7 * change;

    VectorSymbols impulse = setup_impulse(setup, before, after, is_alone ? size : NULL,
                                          !angle || angle->role == ROLE_GIVEN);
    setup_bind_vector(setup, &impulse, angle && angle->role == ROLE_ASKED ? angle : NULL);
    setup_bind(setup, impulse.size,
               before->primes == 0 ? setup_variable(setup, (Meaning){OWNER_BALL, push->ball,
                                                                     WHEN_AFTER, QUANTITY_IMPULSE})
                                   : NULL);
    pulse.impulse =
        is_alone ? SYMBOL(setup, impulse.size) : push_impulse(setup, &pulse, push, size);
    add_force_laws(setup, &pulse);
    if (!is_alone) {
        const Formula *mu = setup->solution->axis.x != 0 ? friction(setup, before) : NULL;
        bool opposes = !mu || after->velocity.x->simulated + before->velocity.x->simulated > 0;
        const Formula *weight = FORMULA(setup->arena, mu ? "$3*$1*$2" : "$1*$2", before->mass,
                                        setup_gravity(setup), mu);
        LAW(setup, mu ? LAW_NET_OF_FRICTION : LAW_NET_IMPULSE, push->ball,
            opposes ? "$1 = ($2 - $3)*$4" : "$1 = ($2 + $3)*$4", SYMBOL(setup, impulse.size),
            pulse.force, weight, pulse.time);
    }
    if (push->graph.count > 0) {
        add_area_law(setup, &pulse, push);
    } else {
        add_peak_law(setup, &pulse);
    }
    add_travel_laws(setup, &pulse, before, after);
}

/* At the deepest squash the two move together, and the spring holds the rest of the energy. */
static void add_bumper_laws(Setup *setup, const Encounter *encounter, const PulseSymbols *pulse,
                            const Formula *depth)
{
    const Variable *variable = pulse_variable(setup, pulse, QUANTITY_STIFFNESS);
    const Formula *k = pulse_symbol(setup, pulse, QUANTITY_STIFFNESS, (SymbolName){"k", "", 0},
                                    "N/m", variable->value.x);
    const Participants *bodies = &encounter->before;
    const Formula *mass = NULL, *common = NULL;
    if (bodies->count == 2) {
        mass = FORMULA(setup->arena, "$1 + $2", bodies->items[0]->mass, bodies->items[1]->mass);
        common = SYMBOL(setup, setup_define(setup, LAW_COMMON_VELOCITY, -1,
                                            (SymbolName){"V", "", setup->group}, "m/s",
                                            FORMULA(setup->arena, "$1/$2",
                                                    setup_total_momentum(setup, bodies, 0), mass)));
    }
    LAW(setup, LAW_BUMPER, -1, "1/2*$1*$2^2 = $3 - 1/2*$4*$5^2", k, depth,
        setup_total_energy(setup, bodies), mass, common);
    LAW(setup, LAW_HOOKE, -1, "$1 = $2*$3", pulse->peak_size, k, depth);
}

static void add_squash_laws(Setup *setup, const Encounter *encounter, const PulseSymbols *pulse)
{
    const Formula *depth = pulse_symbol(setup, pulse, QUANTITY_DISTANCE, (SymbolName){"d", "", 0},
                                        "m", pulse->pulse->squash);
    if (setup->is_planar) {
        return;
    }
    if (pulse_variable(setup, pulse, QUANTITY_STIFFNESS)) {
        add_bumper_laws(setup, encounter, pulse, depth);
        return;
    }
    const Participants *bodies = &encounter->before;
    const Formula *first = bodies->items[0]->velocity.parts[0];
    const Formula *second = bodies->count > 1 ? bodies->items[1]->velocity.parts[0] : NULL;
    bool is_reversed =
        formula_value(first, VALUES_SIMULATED) < formula_value(second, VALUES_SIMULATED);
    const Formula *closing =
        FORMULA(setup->arena, is_reversed ? "$2 - $1" : "$1 - $2", first, second);
    const Formula *e = formula_number(setup->arena, encounter->group->impacts[0].restitution);
    static const struct {
        Law law;
        const char *pattern;
    } forms[] = {{LAW_SQUASH, "$1 = 1/2*$2*$3"},
                 {LAW_SQUASH_REBOUND, "$1 = $2*$3/(2*(1 + $4))"},
                 {LAW_SQUASH_SHAPED, "$1 = $2*$3/3"},
                 {LAW_SQUASH_SHAPED, "$1 = $2*$3/pi"}};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        if (LAW(setup, forms[i].law, -1, forms[i].pattern, depth, closing, pulse->time, e)) {
            break;
        }
    }
}

static void add_contact_laws(Setup *setup, const Encounter *encounter)
{
    const ImpactGroup *group = encounter->group;
    const Impact *impact = &group->impacts[0];

    /* The force is worked on the one that it pushes the positive way. */
    bool is_on_b = impact->b >= 0 && vec2_dot(impact->normal, setup->solution->axis) >= 0;
    int ball = group->balls[is_on_b ? impact->b : impact->a].ball;
    PulseSymbols pulse = {OWNER_CONTACT, -1, ball, group->pulses,
                          .shape = setup->model->contact.shape};
    const Participant *body = encounter->from[ball];
    VectorSymbols impulse = setup_impulse(
        setup, body, encounter->to[ball],
        setup->group == 0 ? pulse_variable(setup, &pulse, QUANTITY_IMPULSE) : NULL, false);
    if (body->primes == 0) {
        setup_bind(
            setup, impulse.size,
            setup_variable(setup, (Meaning){OWNER_BALL, ball, WHEN_AFTER, QUANTITY_IMPULSE}));
    }
    pulse.impulse = SYMBOL(setup, impulse.size);
    if (!group->pulses || !(group->pulses[0].duration > 0)) {
        return;
    }
    add_force_laws(setup, &pulse);
    add_peak_law(setup, &pulse);
    add_squash_laws(setup, encounter, &pulse);
    const Variable *with_weight = pulse_variable(setup, &pulse, QUANTITY_FORCE_WITH_WEIGHT);
    if (with_weight) {
        const Formula *support = pulse_symbol(setup, &pulse, QUANTITY_FORCE_WITH_WEIGHT,
                                              (SymbolName){"N", "", 0}, "N", with_weight->value.x);
        LAW(setup, LAW_WEIGHT, ball, "$1 = $2 + $3*$4", support, pulse.force_size, body->mass,
            setup_gravity(setup));
    }
}

void setup_pulse_laws(Setup *setup, const Encounter *encounter)
{
    const ImpactGroup *group = encounter->group;
    if (group->impacts[0].kind == IMPACT_PUSH) {
        add_push_laws(setup, encounter);
    } else if (group->impact_count == 1 &&
               (group->pulses ||
                setup_variable(setup, (Meaning){OWNER_CONTACT, -1, WHEN_NONE, QUANTITY_IMPULSE}))) {
        add_contact_laws(setup, encounter);
    }
}

/* Before and after */

static const Formula *string_length(Setup *setup, const Participant *body)
{
    for (int i = 0; i < setup->model->strings.count; i++) {
        const String *string = &setup->model->strings.items[i];
        if (body->balls >> string->ball & 1) {
            return setup_input(setup,
                               (Meaning){OWNER_STRING, string->ball, WHEN_NONE, QUANTITY_LENGTH},
                               (SymbolName){"ℓ", setup_subscript(setup, 1U << string->ball), 0},
                               "m", string->length);
        }
    }
    return NULL;
}

static const Formula *stiffness(Setup *setup, const Participant *body)
{
    for (int i = 0; i < setup->model->springs.count; i++) {
        const Spring *spring = &setup->model->springs.items[i];
        if (body->balls >> spring->ball & 1) {
            return setup_input(setup,
                               (Meaning){OWNER_SPRING, spring->ball, WHEN_NONE, QUANTITY_STIFFNESS},
                               (SymbolName){"k", "", i}, "N/m", spring->stiffness);
        }
    }
    return NULL;
}

static const Formula *fall_height(Setup *setup, const Participant *body, double fall)
{
    int ball = body->first_ball;
    SymbolName name = participant_name(body, "h");
    Meaning drop = {OWNER_BALL, ball, WHEN_NONE, QUANTITY_DROP};
    Meaning start = {OWNER_STRING, ball, WHEN_NONE, QUANTITY_ANGLE};
    const Variable *typed = body->primes == 0 ? setup_variable(setup, drop) : NULL;
    if (typed) {
        return setup_input(setup, drop, name, "m", typed->value.x);
    }
    Symbol *height = setup_symbol(setup, name, "m", fall);
    height->meaning = drop;
    typed = body->primes == 0 ? setup_variable(setup, start) : NULL;
    if (typed) {
        const Formula *angle =
            setup_input(setup, start, participant_name(body, "β"), "°", typed->value.x);
        const Formula *length = string_length(setup, body);
        if (LAW(setup, LAW_SWING, ball, "$1 = $2*(1 - cos($3))", SYMBOL(setup, height), length,
                angle)) {
            LAW(setup, LAW_SWING, ball,
                typed->value.x < 0 ? "$3 = -acos(1 - $1/$2)" : "$3 = acos(1 - $1/$2)",
                SYMBOL(setup, height), length, angle);
            return SYMBOL(setup, height);
        }
    }
    setup_know(height, SYMBOL_MEASURED);
    return SYMBOL(setup, height);
}

bool setup_approach_laws(Setup *setup, const Participant *arriving, Symbol *earlier_speed,
                         Vec2 origin)
{
    Vec2 path = vec2_sub(arriving->center, origin), gravity = setup->model->gravity;
    double fall = vec2_is_zero(gravity) ? 0 : vec2_dot(path, vec2_unit(gravity));
    const Formula *speed = SYMBOL(setup, arriving->velocity.size), *g = setup_gravity(setup);
    const Formula *earlier = SYMBOL(setup, earlier_speed), *mu = friction(setup, arriving);
    if (denoise(fall, 1e3 * vec2_length(path)) != 0) {
        return LAW(setup, LAW_FALL, arriving->first_ball,
                   "1/2*$5*$1^2 = 1/2*$5*$2^2 + $5*$3*$4; $1^2 = $2^2 + 2*$3*$4", speed, earlier, g,
                   fall_height(setup, arriving, fall), arriving->mass);
    }
    if (!mu) {
        return false;
    }
    const Formula *distance =
        setup_measured(setup, participant_name(arriving, "s"), "m", vec2_length(path));
    distance->symbol->meaning =
        (Meaning){OWNER_BALL, arriving->first_ball, WHEN_BEFORE, QUANTITY_DISTANCE};
    return LAW(setup, LAW_SLOWING, arriving->first_ball,
               "1/2*$6*$1^2 = 1/2*$6*$2^2 - $3*$6*$4*$5; $1^2 = $2^2 - 2*$3*$4*$5", speed, earlier,
               mu, g, distance, arriving->mass);
}

static const Formula *outcome(Setup *setup, const Participant *body, const char *letter,
                              const char *unit, const Variable *variable)
{
    Symbol *symbol = setup_symbol(setup, participant_name(body, letter), unit, variable->value.x);
    symbol->is_size = true;
    setup_bind(setup, symbol, variable);
    return SYMBOL(setup, symbol);
}

static void add_rise_laws(Setup *setup, const Participant *body, int ball)
{
    const Variable *rise =
        setup_variable(setup, (Meaning){OWNER_BALL, ball, WHEN_AFTER, QUANTITY_RISE});
    const Variable *swing =
        setup_variable(setup, (Meaning){OWNER_BALL, ball, WHEN_AFTER, QUANTITY_SWING});
    const Formula *length = swing ? string_length(setup, body) : NULL, *g = setup_gravity(setup);
    const Formula *height = rise ? outcome(setup, body, "h", "m", rise) : NULL;
    if (length) {
        const Formula *angle = outcome(setup, body, "β", "°", swing);
        const Formula *from_angle = FORMULA(setup->arena, "$1*(1 - cos($2))", length, angle);
        if (!height) {
            height = SYMBOL(setup, setup_symbol(setup, participant_name(body, "h"), "m",
                                                formula_value(from_angle, VALUES_SIMULATED)));
        }
        LAW(setup, LAW_SWING, ball, "$1 = $2", height, from_angle);
        LAW(setup, LAW_SWING, ball, "$1 = acos(1 - $2/$3)", angle, height, length);
    }
    if (height && !LAW(setup, LAW_RISE, ball, "1/2*$4*$1 = $4*$2*$3; $1 = 2*$2*$3",
                       body->velocity.square, g, height, body->mass)) {
        LAW(setup, LAW_CLIMB, ball, "$1^2 = 2*$2*$3", body->velocity.parts[1], g, height);
    }
}

static void add_rod_swing(Setup *setup, const Participant *body, int ball, const Vec2 *positions)
{
    const Variable *swing =
        setup_variable(setup, (Meaning){OWNER_BALL, ball, WHEN_AFTER, QUANTITY_SWING});
    if (!swing) {
        return;
    }
    const Formula *moment = NULL;
    for (int i = 0; i < MOST_SOLVED_BALLS; i++) {
        if (body->balls >> i & 1) {
            moment = FORMULA(setup->arena, "$1 + $2*$3", moment, setup_mass(setup, i),
                             setup_reach(setup, i, vec2_distance(positions[i], body->pivot)));
        }
    }
    const Formula *const parts[] = {setup_kinetic_energy(setup, body), moment, setup_gravity(setup),
                                    outcome(setup, body, "β", "°", swing)};
    setup_law(setup, LAW_ROD_SWING, ball, "$1 = $2*$3*(1 - cos($4))", parts);
    setup_law(setup, LAW_ROD_SWING, ball, "$1 = $2*$3*(1 - cos($4)); $4 = acos(1 - $1/($2*$3))",
              parts);
}

void setup_departure_laws(Setup *setup, const Participant *body, int ball, const Vec2 *positions)
{
    if (body->has_pivot) {
        add_rod_swing(setup, body, ball, positions);
        return;
    }
    add_rise_laws(setup, body, ball);
    const Variable *variable =
        setup_variable(setup, (Meaning){OWNER_BALL, ball, WHEN_AFTER, QUANTITY_DISTANCE});
    if (!variable) {
        return;
    }
    const Formula *k = stiffness(setup, body), *mu = friction(setup, body);
    const Formula *distance = outcome(setup, body, k ? "x" : "s", "m", variable);
    LAW(setup,
        !k   ? LAW_SKID
        : mu ? LAW_SPRING_AND_SKID
             : LAW_SPRING,
        ball,
        k ? "1/2*$1*$2 = 1/2*$6*$5^2 + $3*$1*$4*$5" : "1/2*$1*$2 = $3*$1*$4*$5; $2 = 2*$3*$4*$5",
        body->mass, body->velocity.square, mu, setup_gravity(setup), distance, k);
}
