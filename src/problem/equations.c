#include "problem/equations.h"

#include "base/maths.h"

#define RADIANS_PER_DEGREE (MATHS_PI / 180)

/* The weight of an exact given is that of one with this relative slack. */
#define LEAST_SLACK 1e-6

/* Pieces and impacts over a whole search. Textbook problems take about a thousandth of it. */
#define MOST_WORK 5000000

static double component(Vec2 pair, int axis)
{
    return axis == 0 ? pair.x : pair.y;
}

static double residual_of(const Equation *row, const Observation *observation)
{
    const Variable *given = row->size ? row->size : row->given;
    Measurement found = observation_measure(observation, given);
    double wanted = given->value.x;
    double scale = vec2_is_zero(given->value) ? found.scale : vec2_length(given->value);
    switch (row->kind) {
    case RESIDUAL_ROOT:
        return 2 * (sqrt(greater(found.value.x / wanted, 0)) - 1);
    case RESIDUAL_LOGARITHM:
        return maths_log(greater(found.value.x / wanted, 1e-100));
    case RESIDUAL_ANGLE:
        return (found.value.x - wanted - 360 * rint((found.value.x - wanted) / 360)) *
               RADIANS_PER_DEGREE;
    case RESIDUAL_ZERO:
        return component(found.vector, row->axis);
    case RESIDUAL_ALONG:
    case RESIDUAL_ACROSS: {
        Vec2 direction = maths_direction_degrees(row->angle->value.x);
        Vec2 vector = vec2_scale(vec2_unit(found.vector), found.value.x / wanted);
        return row->kind == RESIDUAL_ALONG ? vec2_dot(direction, vector) - 1
                                           : vec2_cross(direction, vector);
    }
    default:
        return component(vec2_sub(found.value, given->value), row->axis) / (scale > 0 ? scale : 1);
    }
}

static bool evaluate(void *context, const double *x, double *residuals)
{
    Equations *equations = context;
    Inversion *inversion = equations->inversion;
    for (int j = 0; j < equations->system.parameter_count; j++) {
        *equations->unknowns[j]->value = x[j];
    }
    diagnostics_free(&equations->trouble);
    equations->trouble = (Diagnostics){0};
    if (equations->work > MOST_WORK) {
        diagnostics_error(&equations->trouble, NOWHERE,
                          "this scene takes too long to run again and again, as solving for ? "
                          "needs; shorten the duration, or use fewer balls");
        return false;
    }
    const Observation *observation =
        inversion->run(inversion->context, !equations->wants_answers, &equations->trouble);
    equations->observation = observation;
    equations->work += observation ? observation->steps + observation->balls.count : 1;
    if (!observation ||
        (!equations->wants_answers && !problem_is_reached(observation, &equations->trouble))) {
        return false;
    }
    for (int i = 0; i < equations->system.residual_count; i++) {
        residuals[i] = residual_of(&equations->rows[i], observation);
    }
    return true;
}

static const Variable *given_beside(const Problem *problem, const Variable *variable,
                                    QuantityKind quantity)
{
    const Variable *found =
        problem_find(problem, variable->owner, variable->index, variable->when, quantity);
    bool is_size = quantity != QUANTITY_ANGLE;
    return found && found->role == ROLE_GIVEN && variable->owner == OWNER_BALL &&
                   (!is_size || found->value.x > 0)
               ? found
               : NULL;
}

static ResidualKind kind_of(const Variable *given)
{
    QuantityKind quantity = given->quantity;
    bool is_zero = vec2_is_zero(given->value);
    if (quantity == QUANTITY_ANGLE || quantity == QUANTITY_NORMAL) {
        return RESIDUAL_ANGLE;
    }
    if (is_zero && (given->is_pair || quantity == QUANTITY_SPEED || quantity == QUANTITY_MOMENTUM ||
                    (quantity == QUANTITY_ENERGY && given->owner == OWNER_BALL))) {
        return RESIDUAL_ZERO;
    }
    if (given->is_pair) {
        return RESIDUAL_COMPONENT;
    }
    if (!is_zero && (given->owner == OWNER_CONTACT || given->owner == OWNER_PUSH)) {
        return quantity == QUANTITY_IMPULSE ? RESIDUAL_LINEAR : RESIDUAL_LOGARITHM;
    }
    bool is_square =
        quantity == QUANTITY_ENERGY || quantity == QUANTITY_RISE || quantity == QUANTITY_DISTANCE;
    return is_square && !is_zero ? RESIDUAL_ROOT : RESIDUAL_LINEAR;
}

static bool add_equations(Equations *equations, const Variable *given)
{
    const Problem *problem = equations->inversion->problem;
    const Variable *angle = given_beside(problem, given, QUANTITY_ANGLE);
    const Variable *size = given_beside(problem, given, QUANTITY_SPEED);
    size = size ? size : given_beside(problem, given, QUANTITY_MOMENTUM);
    Equation row = {kind_of(given), given, NULL, NULL, 0};
    if (size && angle && (given == size || given == angle)) {
        row = (Equation){given == size ? RESIDUAL_ALONG : RESIDUAL_ACROSS, given, size, angle, 0};
    }
    int axes = row.kind == RESIDUAL_COMPONENT || row.kind == RESIDUAL_ZERO ? 2 : 1;
    for (row.axis = 0; row.axis < axes; row.axis++) {
        if (equations->system.residual_count == MOST_RESIDUALS) {
            return false;
        }
        equations->rows[equations->system.residual_count++] = row;
    }
    return true;
}

void equations_unweight(Equations *equations)
{
    for (int i = 0; i < MOST_RESIDUALS; i++) {
        equations->system.weights[i] = 1;
    }
}

bool equations_init(Equations *equations, Inversion *inversion)
{
    *equations = (Equations){inversion, {.evaluate = evaluate, .context = equations}, .work = 0};
    equations_unweight(equations);
    if (inversion->unknowns.count > MOST_PARAMETERS) {
        return false;
    }
    for (int j = 0; j < inversion->unknowns.count; j++) {
        equations->unknowns[j] = &inversion->unknowns.items[j];
        equations->unknowns[j]->is_solved = true;
        equations->system.parameters[equations->system.parameter_count++] =
            equations->unknowns[j]->parameter;
    }
    const Problem *problem = inversion->problem;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role == ROLE_GIVEN && variable->is_outcome &&
            !add_equations(equations, variable)) {
            return false;
        }
    }
    return true;
}

void equations_free(Equations *equations)
{
    diagnostics_free(&equations->trouble);
}

void equations_drop(Equations *equations, int parameter)
{
    Unknown *unknown = equations->unknowns[parameter];
    *unknown->value = unknown->fallback;
    unknown->is_solved = false;
    equations->system.parameter_count--;
    for (int j = parameter; j < equations->system.parameter_count; j++) {
        equations->unknowns[j] = equations->unknowns[j + 1];
        equations->system.parameters[j] = equations->system.parameters[j + 1];
    }
}

/* Half the last digit, but "2 kg" does not mean anything from 1.5 to 2.5: a number of one figure
 * counts as one of two. */
static double rounding_of(double size, double last_digit)
{
    return size > 0 ? lesser(last_digit, maths_power_of_ten(maths_decade(size) - 1)) / 2 : 0;
}

double equations_slack(const Equations *equations, int row)
{
    const Equation *equation = &equations->rows[row];
    const Variable *given = equation->given;
    double size = vec2_length(given->value);
    if (equation->kind == RESIDUAL_ANGLE || equation->kind == RESIDUAL_ACROSS) {
        return given->last_digit / 2 * RADIANS_PER_DEGREE;
    }
    return size > 0 ? rounding_of(size, given->last_digit) / size : 0;
}

/* At the weighted optimum the misfit m is beyond the unknowns' reach. Rounding explains it if the
 * givens, each moved by its slack, can together change the residuals along m by as much as m. */
bool equations_reconcile(Equations *equations, Estimate *estimate)
{
    LeastSquares *system = &equations->system;
    for (int i = 0; i < system->residual_count; i++) {
        system->weights[i] = 1e-3 / greater(equations_slack(equations, i), LEAST_SLACK);
    }
    least_squares_evaluate(system, estimate);
    least_squares_descend(system, estimate, 1e-12, NULL, 0);
    double along[MOST_RESIDUALS] = {0};
    double reach = 0;
    for (int i = 0; i < system->residual_count; i++) {
        along[i] = estimate->residuals[i] * system->weights[i] * system->weights[i];
        reach += fabs(along[i]) * greater(equations_slack(equations, i), 10 * EXACT_COST);
    }
    for (int k = 0; k < equations->inversion->inputs.count; k++) {
        RoundedInput input = equations->inversion->inputs.items[k];
        double typed = *input.value;
        if (fabs(typed) < 9.5 * input.last_digit) {
            continue; /* one figure is a round number that the book chose, and exact */
        }
        Estimate moved = *estimate;
        *input.value += rounding_of(fabs(typed), input.last_digit) / 16;
        double change = 0;
        bool is_feasible = least_squares_evaluate(system, &moved);
        for (int i = 0; is_feasible && i < system->residual_count; i++) {
            change += along[i] * (moved.residuals[i] - estimate->residuals[i]);
        }
        reach += 16 * fabs(change);
        *input.value = typed;
    }
    bool agrees = estimate->cost * estimate->cost <= reach;
    equations_unweight(equations);
    least_squares_evaluate(system, estimate);
    return agrees;
}
