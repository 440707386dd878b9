/* Symbols for a problem's quantities, and the definitions that join them. */
#include <string.h>

#include "base/maths.h"
#include "report/solution/setup.h"

/* The solver finds its inputs to about 1e-9, so a law that applies holds far closer than this. */
#define LAW_TOLERANCE 1e-7

bool setup_law(Setup *setup, Law law, int ball, const char *pattern, const Formula *const *parts)
{
    Equation equation = {.reason = {law, ball, setup->phase, setup->group}};
    equation.left = formula_parse(setup->arena, &pattern, parts);
    equation.right = formula_parse(setup->arena, &pattern, parts);
    if (*pattern++ == ';') {
        equation.full_left = equation.left;
        equation.full_right = equation.right;
        equation.left = formula_parse(setup->arena, &pattern, parts);
        equation.right = formula_parse(setup->arena, &pattern, parts);
    }
    double error = formula_value(equation.left, VALUES_SIMULATED) -
                   formula_value(equation.right, VALUES_SIMULATED);
    double size = formula_size(equation.left) + formula_size(equation.right);
    bool applies = (equation.left || equation.right) && fabs(error) <= LAW_TOLERANCE * size;
    if (applies) {
        ARRAY_PUSH(&setup->solution->algebra.equations, equation);
    }
    return applies;
}

Symbol *setup_symbol(Setup *setup, SymbolName name, const char *unit, double simulated)
{
    Symbol *symbol = arena_allocate(setup->arena, sizeof *symbol);
    *symbol = (Symbol){.name = name, .unit = unit, .simulated = simulated + 0.0, .derivation = -1};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the array does hold pointers. */
    ARRAY_PUSH(&setup->solution->algebra.symbols, symbol);
    return symbol;
}

Symbol *setup_define(Setup *setup, Law law, int ball, SymbolName name, const char *unit,
                     const Formula *formula)
{
    Symbol *symbol = setup_symbol(setup, name, unit, formula_value(formula, VALUES_SIMULATED));
    LAW(setup, law, ball, "$1 = $2", SYMBOL(setup, symbol), formula);
    return symbol;
}

void setup_know(Symbol *symbol, SymbolState state)
{
    if (symbol && symbol->state == SYMBOL_UNKNOWN) {
        symbol->state = state;
        symbol->value = symbol->simulated;
    }
}

const Variable *setup_variable(const Setup *setup, Meaning meaning)
{
    return problem_find(setup->problem, meaning.owner, meaning.index, meaning.when,
                        meaning.quantity);
}

bool setup_is_bound(const Setup *setup, const Variable *variable)
{
    const Solution *solution = setup->solution;
    bool is_bound = false;
    for (int i = 0; i < solution->algebra.symbols.count; i++) {
        is_bound |= solution->algebra.symbols.items[i]->variable == variable;
    }
    for (int i = 0; i < solution->goals.count; i++) {
        is_bound |= solution->goals.items[i].variable == variable && solution->goals.items[i].x;
    }
    return is_bound;
}

static void describe(Symbol *symbol, const Variable *variable)
{
    if (!symbol->variable || variable->role == ROLE_GIVEN) {
        symbol->variable = variable;
        symbol->meaning =
            (Meaning){variable->owner, variable->index, variable->when, variable->quantity};
    }
}

static void add_goal(Setup *setup, const Variable *variable, Symbol *x, Symbol *y)
{
    for (int i = 0; i < setup->solution->goals.count; i++) {
        Goal *goal = &setup->solution->goals.items[i];
        if (goal->variable == variable) {
            goal->x = x;
            goal->y = y;
        }
    }
}

/* A given such as "2 × A.mass" has no number of its own while A's mass is unknown. */
static bool rests_on_unknown(const Setup *setup, const Variable *given)
{
    bool rests = false;
    for (int i = 0; i < setup->problem->variables.count; i++) {
        const Variable *other = &setup->problem->variables.items[i];
        rests |= other->role != ROLE_GIVEN && strstr(given->typed, other->path);
    }
    return rests;
}

static void give(Symbol *symbol, const Variable *variable, double value)
{
    describe(symbol, variable);
    symbol->state = SYMBOL_GIVEN;
    symbol->value = value + 0.0;
}

void setup_bind(Setup *setup, Symbol *symbol, const Variable *variable)
{
    if (!variable) {
        return;
    }
    describe(symbol, variable);
    if (variable->role == ROLE_ASKED) {
        add_goal(setup, variable, symbol, NULL);
    } else if (variable->role == ROLE_GIVEN && !rests_on_unknown(setup, variable)) {
        double size = variable->is_pair ? vec2_length(variable->value) : variable->value.x;
        bool is_angle = strcmp(symbol->unit, "°") == 0;
        give(symbol, variable, is_angle ? size : copysign(size, symbol->simulated));
    }
}

void setup_bind_vector(Setup *setup, VectorSymbols *vector, const Variable *variable)
{
    if (!variable) {
        return;
    }
    if (variable->quantity == QUANTITY_ANGLE) {
        /* Along one line a direction is a sign, which a given size takes from the run. */
        if (vector->angle || variable->role == ROLE_ASKED) {
            setup_bind(setup, vector->angle ? vector->angle : vector->x, variable);
        }
        return;
    }
    if (!vector->y || (!variable->is_pair && variable->quantity != QUANTITY_VELOCITY)) {
        setup_bind(setup, vector->size, variable);
        return;
    }
    Vec2 value = denoise_vector(variable->value, 0);
    if (variable->role == ROLE_ASKED) {
        describe(vector->x, variable);
        describe(vector->y, variable);
        add_goal(setup, variable, vector->x, vector->y);
    } else if (variable->role == ROLE_GIVEN && !rests_on_unknown(setup, variable)) {
        bool is_polar = value.x != 0 && value.y != 0 && !strpbrk(variable->typed, "[(j");
        give(is_polar ? vector->size : vector->x, variable,
             is_polar ? vec2_length(value) : value.x);
        give(is_polar ? vector->angle : vector->y, variable,
             is_polar ? maths_angle_degrees(value) : value.y);
    }
}

const Formula *setup_input(Setup *setup, Meaning meaning, SymbolName name, const char *unit,
                           double value)
{
    const Algebra *algebra = &setup->solution->algebra;
    for (int i = 0; i < algebra->symbols.count; i++) {
        Symbol *made = algebra->symbols.items[i];
        if (meaning_equals(made->meaning, meaning) && made->simulated == value) {
            return SYMBOL(setup, made);
        }
    }
    Symbol *symbol = setup_symbol(setup, name, unit, value);
    const Variable *variable = setup_variable(setup, meaning);
    symbol->meaning = meaning;
    symbol->is_size = true;
    setup_bind(setup, symbol, variable);
    if (!variable) {
        setup_know(symbol, SYMBOL_GIVEN);
    }
    return SYMBOL(setup, symbol);
}

const Formula *setup_measured(Setup *setup, SymbolName name, const char *unit, double value)
{
    Symbol *symbol = setup_symbol(setup, name, unit, value);
    setup_know(symbol, SYMBOL_MEASURED);
    return SYMBOL(setup, symbol);
}

const Formula *setup_reach(Setup *setup, int ball, double distance)
{
    const Formula *reach = setup_measured(
        setup, (SymbolName){"ρ", setup_subscript(setup, 1U << ball), 0}, "m", distance);
    reach->symbol->meaning = (Meaning){OWNER_BALL, ball, WHEN_NONE, QUANTITY_OTHER};
    return reach;
}

const char *setup_subscript(Setup *setup, unsigned balls)
{
    char digits[MOST_SOLVED_BALLS + 1] = "";
    int count = 0;
    for (int i = 0; i < MOST_SOLVED_BALLS; i++) {
        if (balls >> i & 1) {
            digits[count++] = (char)('1' + i);
        }
    }
    return arena_copy_string(setup->arena, count == model_moving_balls(setup->model) ? "" : digits);
}

SymbolName participant_name(const Participant *body, const char *letter)
{
    return (SymbolName){letter, body->subscript, body->primes};
}

const Formula *setup_mass(Setup *setup, int ball)
{
    return setup_input(setup, (Meaning){OWNER_BALL, ball, WHEN_NONE, QUANTITY_MASS},
                       (SymbolName){"m", setup_subscript(setup, 1U << ball), 0}, "kg",
                       setup->model->balls.items[ball].mass);
}

const Formula *setup_gravity(Setup *setup)
{
    const Model *model = setup->model;
    double g = model->has_table ? model->table_gravity : vec2_length(model->gravity);
    return g == 0 ? NULL
                  : setup_input(setup, (Meaning){OWNER_SCENE, -1, WHEN_NONE, QUANTITY_GRAVITY},
                                (SymbolName){"g", "", 0}, "m/s²", g);
}

static Symbol *component(Setup *setup, SymbolName name, const char *axis, const char *unit,
                         double simulated)
{
    name.subscript = arena_copy_string(setup->arena, phrase("%s%s", name.subscript, axis).text);
    return setup_symbol(setup, name, unit, simulated);
}

VectorSymbols setup_vector(Setup *setup, SymbolName name, const char *unit, Vec2 simulated)
{
    VectorSymbols vector = {.simulated = simulated};
    if (!setup->is_planar) {
        vector.x = setup_symbol(setup, name, unit, vec2_dot(simulated, setup->solution->axis));
        vector.size = vector.x;
        return vector;
    }
    vector.size = setup_symbol(setup, name, unit, vec2_length(simulated));
    vector.size->is_size = true;
    vector.x = component(setup, name, "<i>x</i>", unit, simulated.x);
    vector.y = component(setup, name, "<i>y</i>", unit, simulated.y);
    name.letter = strcmp(name.letter, "v") == 0 ? "θ" : "α";
    vector.angle = setup_symbol(setup, name, "°", maths_angle_degrees(simulated));
    return vector;
}

/* Along an axis, or at rest, the components are as good as given. */
static void know_components(VectorSymbols *vector)
{
    Vec2 direction = maths_direction_degrees(vector->angle->value);
    bool is_on_axis = vector->angle->state != SYMBOL_UNKNOWN && direction.x * direction.y == 0;
    if (vector->size->state != SYMBOL_UNKNOWN && (is_on_axis || vector->size->value == 0)) {
        if (vector->size->meaning.quantity == QUANTITY_SPEED) {
            vector->size->meaning.quantity = QUANTITY_VELOCITY;
        }
        for (int axis = 0; axis < 2; axis++) {
            Symbol *part = axis == 0 ? vector->x : vector->y;
            part->state = vector->size->state;
            part->variable = vector->size->variable;
            part->meaning = vector->size->meaning;
            part->value = vector->size->value * (axis == 0 ? direction.x : direction.y) + 0.0;
        }
    }
}

static const char *component_pattern(double share, const char *slanted)
{
    return share == 0 ? "$3" : share == 1 ? "$1" : share == -1 ? "-$1" : slanted;
}

void setup_link_vector(Setup *setup, VectorSymbols *vector, int ball, bool wants_size)
{
    const Formula *x = SYMBOL(setup, vector->x), *y = SYMBOL(setup, vector->y);
    const Formula *size = SYMBOL(setup, vector->size), *angle = SYMBOL(setup, vector->angle);
    vector->parts[0] = x;
    vector->parts[1] = y;
    vector->square = FORMULA(setup->arena, "$1^2", size);
    if (!vector->angle) {
        return;
    }
    know_components(vector);
    if (vector->x->state == SYMBOL_UNKNOWN && vector->angle->state != SYMBOL_UNKNOWN) {
        /* A speed that was solved for may point against the angle that was typed. */
        vector->angle->simulated = vector->angle->value;
        Vec2 direction = maths_direction_degrees(vector->angle->value);
        vector->size->simulated = vec2_dot(vector->simulated, direction);
        vector->size->companion = vector->angle;
        vector->parts[0] =
            FORMULA(setup->arena, component_pattern(direction.x, "$1*cos($2)"), size, angle, NULL);
        vector->parts[1] =
            FORMULA(setup->arena, component_pattern(direction.y, "$1*sin($2)"), size, angle, NULL);
        LAW(setup, LAW_COMPONENTS, ball, "$1 = $2", x, vector->parts[0]);
        LAW(setup, LAW_COMPONENTS, ball, "$1 = $2", y, vector->parts[1]);
        return;
    }
    LAW(setup, LAW_RESULTANT, ball, "$1 = sqrt($2^2 + $3^2)", size, x, y);
    LAW(setup, LAW_RESULTANT, ball, "$1 = angle($2, $3)", angle, x, y);
    if (wants_size || vector->size->state != SYMBOL_UNKNOWN) {
        LAW(setup, LAW_RESULTANT, ball, "$1^2 = $2^2 + $3^2", size, x, y);
    } else {
        vector->square = FORMULA(setup->arena, "$1^2 + $2^2", x, y);
    }
}

const Formula *setup_kinetic_energy(Setup *setup, const Participant *body)
{
    return FORMULA(setup->arena, "1/2*$1*$2 + 1/2*$3*$4^2", body->mass,
                   body->has_pivot ? NULL : body->velocity.square, SYMBOL(setup, body->inertia),
                   SYMBOL(setup, body->spin));
}

const Formula *setup_total_energy(Setup *setup, const Participants *bodies)
{
    const Formula *sum = NULL;
    for (int i = 0; i < bodies->count; i++) {
        sum = FORMULA(setup->arena, "$1 + $2", sum, setup_kinetic_energy(setup, bodies->items[i]));
    }
    return sum;
}

const Formula *setup_total_momentum(Setup *setup, const Participants *bodies, int axis)
{
    const Formula *sum = NULL;
    for (int i = 0; i < bodies->count; i++) {
        const Participant *body = bodies->items[i];
        sum = FORMULA(setup->arena, "$1 + $2*$3", sum, body->mass, body->velocity.parts[axis]);
    }
    return sum;
}

VectorSymbols setup_impulse(Setup *setup, const Participant *before, const Participant *after,
                            const Variable *variable, bool knows_direction)
{
    double mass = formula_value(before->mass, VALUES_SIMULATED);
    Vec2 change = vec2_scale(vec2_sub(after->velocity.simulated, before->velocity.simulated), mass);
    VectorSymbols impulse =
        setup_vector(setup, (SymbolName){"Δp", before->subscript, before->primes}, "N·s",
                     denoise_vector(change, 0));
    impulse.size->meaning = (Meaning){OWNER_BALL, before->first_ball, WHEN_AFTER, QUANTITY_IMPULSE};
    setup_bind_vector(setup, &impulse, variable);
    if (knows_direction && impulse.angle) {
        impulse.angle->meaning = (Meaning){OWNER_PUSH, -1, WHEN_NONE, QUANTITY_ANGLE};
        setup_know(impulse.angle, SYMBOL_GIVEN);
    }
    setup_link_vector(setup, &impulse, before->first_ball, false);
    for (int axis = 0; axis < 2; axis++) {
        LAW(setup, LAW_IMPULSE, before->first_ball, "$1 = $2*($3 - $4)", impulse.parts[axis],
            before->mass, after->velocity.parts[axis], before->velocity.parts[axis]);
    }
    return impulse;
}
