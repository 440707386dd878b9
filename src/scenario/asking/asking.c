#include "scenario/asking/asking.h"

#include <string.h>

#include "platform/interrupt.h"
#include "sim/sim.h"

/* Answers from two stagings that differ by more than this share depend on the staging. */
#define SAME_ANSWER 1e-6

/* The relative tolerance of a claim with no last digit, such as 1/3. */
#define EXACT 1e-9

static bool has_error(const Node *node)
{
    bool found = node->broken;
    for (const Node *child = node->first; child && !found; child = child->next) {
        found = has_error(child);
    }
    return found;
}

static bool is_posed(const Asking *asking)
{
    const Problem *problem = &asking->variables.problem;
    bool found = problem->answer_count > 0;
    for (int i = 0; i < problem->variables.count; i++) {
        found |= problem->variables.items[i].is_outcome;
    }
    const Node *balls = node_member(asking->root, "balls");
    FOR_CHILDREN (entry, node_member(asking->root, "explosions")) {
        const Node *pieces = node_member(entry, "balls");
        pieces = pieces ? pieces : balls;
        found |= !node_member(entry, "energy") || (pieces && pieces->count > 2);
    }
    return found;
}

/* Trials */

static void discard_trial(Asking *asking)
{
    scenario_free(&asking->scenario);
    arena_free(&asking->strings);
    asking->scenario = (Scenario){0};
    asking->strings = (Arena){0};
}

/* Without `watch` it is only read, and not staged. */
static bool build_trial(Asking *asking, Diagnostics *diagnostics, Watch *watch)
{
    discard_trial(asking);
    Commons commons = {.strings = &asking->strings,
                       .diagnostics = diagnostics,
                       .most_balls = asking->commons->most_balls};
    Builder builder = builder_read(&asking->scenario, asking->root, &commons, &asking->trial);
    if (watch && builder_arrange(&builder)) {
        *watch = timing_watch(&builder, &asking->variables.problem);
    }
    builder_free(&builder);
    if (diagnostics->error_count > builder.errors_before) {
        node_clear_broken(asking->root);
        return false;
    }
    return true;
}

typedef struct {
    Node *root;
    const Observation *observation;
} Lookup;

static double look_up(const Reference *reference, void *context)
{
    const Lookup *lookup = context;
    if (!reference->is_outcome) {
        return formula_input(reference, lookup->root);
    }
    Variable variable = variables_referred_to(reference);
    Measurement found = observation_measure(lookup->observation, &variable);
    return found.is_reached ? found.value.x : NAN;
}

/* A given may be a formula of other outcomes. */
static void refresh_variables(Asking *asking, const Observation *observation)
{
    Lookup lookup = {asking->root, observation};
    for (int i = 0; i < asking->variables.origins.count; i++) {
        Node *node = asking->variables.origins.items[i].node;
        Node *parts[] = {node, node ? node->first : NULL, node ? node->last : NULL};
        for (int k = 0; k < COUNT_OF(parts); k++) {
            if (parts[k] && parts[k]->formula &&
                asking->variables.problem.variables.items[i].is_outcome) {
                parts[k]->number = formula_evaluate(parts[k]->formula, look_up, &lookup);
            }
        }
    }
    variables_refresh(&asking->variables);
}

static bool refuse_formula(const Asking *asking, Diagnostics *diagnostics)
{
    for (int i = 0; i < asking->variables.origins.count; i++) {
        const Node *node = asking->variables.origins.items[i].node;
        const Variable *variable = &asking->variables.problem.variables.items[i];
        if (node && node->formula &&
            !(node->number >= node->form->least && node->number <= node->form->most)) {
            diagnostics_error(diagnostics, variable->place,
                              "%s comes to %s, which it cannot be; check the sum", variable->path,
                              variable_text(variable, vec2(node->number, 0)).text);
            break;
        }
    }
    return false;
}

static const Observation *run_trial(void *context, bool skips_answers, Diagnostics *diagnostics)
{
    Asking *asking = context;
    Watch watch = {0};
    if (interrupt_signal()) {
        diagnostics_error(diagnostics, NOWHERE, "solving was interrupted");
        return NULL;
    }
    if (!(unknowns_apply(asking) || refuse_formula(asking, diagnostics)) ||
        !build_trial(asking, diagnostics, &watch)) {
        return NULL;
    }
    watch.skips_answers = skips_answers && !asking->has_formula_of_outcomes;
    if (observation_run(&asking->observation, &asking->scenario.model, watch, diagnostics) !=
        STATUS_OK) {
        return NULL;
    }
    refresh_variables(asking, &asking->observation);
    return &asking->observation;
}

/* Solving */

static void pass_on(const Diagnostics *from, Diagnostics *to)
{
    for (int i = 0; i < from->list.count; i++) {
        const Diagnostic *message = &from->list.items[i];
        if (message->is_warning) {
            diagnostics_warning(to, message->place, "%s", message->message);
        } else {
            diagnostics_error(to, message->place, "%s", message->message);
        }
    }
}

static void search(Asking *asking)
{
    Diagnostics said = {0};
    int count = inversion_solve(&asking->inversion, &said);
    if (count == 0 && unknowns_add_deflection(asking)) {
        diagnostics_free(&said);
        said = (Diagnostics){0};
        count = inversion_solve(&asking->inversion, &said);
    }
    pass_on(&said, asking->commons->diagnostics);
    diagnostics_free(&said);
    said = (Diagnostics){0};
    asking->variables.problem.solution_count = count;
    if (count > 0) {
        const Observation *observation = run_trial(asking, false, &said);
        asking->has_failed =
            !observation || !problem_is_reached(observation, asking->commons->diagnostics);
        if (!observation) {
            pass_on(&said, asking->commons->diagnostics);
        }
        diagnostics_free(&said);
    }
}

/* The asked unknowns were added before the balls had names. */
static void name_unknowns(Asking *asking, const Model *model)
{
    Problem *problem = &asking->variables.problem;
    ARRAY(const char *) unnamed = {0};
    for (int i = 0; i < problem->variables.count; i++) {
        ARRAY_PUSH(&unnamed, problem->variables.items[i].path);
    }
    variables_name(&asking->variables, model);
    for (int j = 0; j < asking->inversion.unknowns.count; j++) {
        Unknown *unknown = &asking->inversion.unknowns.items[j];
        for (int i = 0; i < unnamed.count; i++) {
            unknown->path = unknown->path == unnamed.items[i] ? problem->variables.items[i].path
                                                              : unknown->path;
        }
    }
    ARRAY_FREE(&unnamed);
}

/* A given that is a formula has no value yet, and the solver must not take it for a 0. */
static void guess_formulas(Asking *asking)
{
    for (int i = 0; i < asking->variables.origins.count; i++) {
        const Node *node = asking->variables.origins.items[i].node;
        Variable *variable = &asking->variables.problem.variables.items[i];
        if (variable->is_outcome && (node->formula || (node->first && node->first->formula))) {
            variable->value.x = 1;
            asking->has_formula_of_outcomes = true;
        }
    }
}

static bool check_extremes(Asking *asking, const Model *model)
{
    const Problem *problem = &asking->variables.problem;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable_is_extreme(variable) &&
            (model->method != METHOD_EXACT || model->balls.count > LIMIT_BALLS_IN_PIECES)) {
            diagnostics_error(asking->commons->diagnostics, variable->place,
                              "%s is measured only under model: exact, and with at most %d balls; "
                              "remove it, or change the scene",
                              variable->path, LIMIT_BALLS_IN_PIECES);
            return false;
        }
    }
    return true;
}

void asking_solve(Asking *asking, Node *root, Arena *nodes, Commons *commons)
{
    *asking = (Asking){root, commons, nodes, .variables = variables_list(root, commons->strings),
                       .trial = {.deflection = NAN, .contact = NAN}};
    asking->trial.is_posed = is_posed(asking);
    asking->has_failed = asking->trial.is_posed;
    if (!asking->trial.is_posed || has_error(root)) {
        return;
    }
    const Node *choice = node_member(root, "solution");
    asking->inversion = (Inversion){
        &asking->variables.problem, .choice = choice ? (int)choice->number : 0,
        .choice_place = choice ? choice->place : NOWHERE, .run = run_trial, .context = asking};
    unknowns_add_asked(asking);
    unknowns_apply(asking);
    Diagnostics unheard = {0};
    bool is_readable = build_trial(asking, &unheard, NULL);
    diagnostics_free(&unheard);
    /* If it is not, reading it for the real scene says why. */
    if (is_readable) {
        name_unknowns(asking, &asking->scenario.model);
        unknowns_add_implied(asking, &asking->scenario.model);
        guess_formulas(asking);
        asking->trial.varies_sizes = asking->trial.varies_times = true;
        if (check_extremes(asking, &asking->scenario.model)) {
            search(asking);
        }
        asking->trial.varies_sizes = asking->trial.varies_times = false;
    }
}

/* Answering */

static bool agrees_with_trial(Asking *asking, const Variable *variable, Measurement found)
{
    Diagnostics unheard = {0};
    const Observation *trial = run_trial(asking, false, &unheard);
    diagnostics_free(&unheard);
    Measurement tried = trial ? observation_measure(trial, variable) : (Measurement){0};
    return tried.is_reached && measurements_agree(variable, tried, found, SAME_ANSWER);
}

/* The last trial had other sizes and times wherever those were carom's to choose. */
static bool is_independent(Asking *asking, const Variable *variable, Measurement found,
                           Diagnostics *diagnostics)
{
    Measurement tried = observation_measure(&asking->observation, variable);
    if (variable->role == ROLE_IMPLIED || measurements_agree(variable, tried, found, SAME_ANSWER)) {
        return true;
    }
    asking->trial.varies_times = true;
    diagnostics_error(
        diagnostics, variable->place,
        agrees_with_trial(asking, variable, found)
            ? "%s depends on the size of a body, which the file leaves out; give each "
              "its radius or length, or shape: point"
            : "%s depends on a time or a distance that the file leaves out; give the "
              "duration and when they meet, or the positions",
        variable->path);
    return false;
}

static void add_claim(Builder *builder, Variable *variable, const Node *node, int axis)
{
    const Notation *notation = node->notation;
    if (!notation->claim_text) {
        return;
    }
    Arena *strings = builder->commons->strings;
    bool is_angle = node->form->dimension == DIMENSION_ANGLE;
    bool names_axis = variable->is_pair && (axis == 1 || !node->next->implied);
    Claim claim = {.kind = CLAIM_ANSWER,
                   .ball = variable->owner == OWNER_BALL ? variable->index : -1,
                   .value = notation->claim,
                   .tolerance = notation->precision > 0
                                    ? notation->precision
                                    : EXACT * greater(vec2_length(variable->value), is_angle),
                   .typed = arena_copy_string(strings, notation->claim_text),
                   .unit_size = variable->unit_size,
                   .unit = variable->unit,
                   .place = variable->place,
                   .path = arena_copy_string(strings, phrase("%s%s", variable->path,
                                                             !names_axis ? ""
                                                             : axis      ? ".y"
                                                                         : ".x")
                                                          .text),
                   .found = axis == 0 ? variable->value.x : variable->value.y,
                   .is_angle = is_angle};
    double difference = claim.found - claim.value;
    difference -= is_angle ? 360 * rint(difference / 360) : 0;
    bool holds = fabs(difference) <= claim.tolerance + EXACT * fabs(claim.found);
    variable->claim_holds &= holds;
    /* One number claims a velocity along x. Its y is worth a line only if it is not 0. */
    if (axis == 0 || !node->implied || !holds) {
        ARRAY_PUSH(&builder->scenario->claims, claim);
    }
}

static void warn_of_gain(const Variable *variable, Diagnostics *diagnostics)
{
    if (variable->role == ROLE_IMPLIED && variable->quantity == QUANTITY_RESTITUTION &&
        variable->value.x > 1.05) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "the givens need a restitution of %s, so the collision gains energy; "
                            "check them, or add restitution: ? if something springs apart",
                            variable_text(variable, variable->value).text);
    }
}

static void warn_of_no_direction(const Variable *variable, Measurement found,
                                 Diagnostics *diagnostics)
{
    if (variable->role == ROLE_ASKED && variable->when != WHEN_NONE &&
        variable->quantity == QUANTITY_ANGLE && found.value.x == 0 &&
        vec2_length(found.vector) < 1e-12) {
        diagnostics_warning(diagnostics, variable->place,
                            "%s is given as 0, but that ball is then at rest and has no direction; "
                            "ask for its speed",
                            variable->path);
    }
}

static void read_answers(Asking *asking, Builder *builder, const Observation *observation)
{
    Problem *problem = &asking->variables.problem;
    refresh_variables(asking, observation);
    for (int i = 0; i < problem->variables.count; i++) {
        Variable *variable = &problem->variables.items[i];
        Measurement found = observation_measure(observation, variable);
        if (variable->is_outcome &&
            !is_independent(asking, variable, found, builder->diagnostics)) {
            return;
        }
        if (variable->role != ROLE_GIVEN) {
            variable->value = measurement_tidied(found);
            variable->reveal_time = lesser(found.time, observation->model->duration);
        }
        const Node *node = asking->variables.origins.items[i].node;
        if (variable->role == ROLE_ASKED) {
            variable->claim_holds = variable->claimed;
            add_claim(builder, variable, variable->is_pair ? node->first : node, 0);
        }
        if (variable->role == ROLE_ASKED && variable->is_pair) {
            add_claim(builder, variable, node->last, 1);
        }
        warn_of_gain(variable, builder->diagnostics);
        warn_of_no_direction(variable, found, builder->diagnostics);
    }
}

static void answer(Asking *asking, Builder *builder)
{
    const Model *model = &builder->scenario->model;
    for (int i = 0; i < asking->implied.count; i++) {
        const Implied *implied = &asking->implied.items[i];
        if (asking->inversion.unknowns.items[implied->unknown].is_solved) {
            variables_imply(&asking->variables, implied->variable, implied->node);
        }
    }
    /* The run itself will give the simulator's warnings. */
    Diagnostics said = {0};
    Observation observation = {0};
    Watch watch = {&asking->variables.problem, builder->scenario->meet_time, builder->staged_until,
                   .is_open = false};
    if (observation_run(&observation, model, watch, &said) != STATUS_OK) {
        pass_on(&said, builder->diagnostics);
    } else if (problem_is_reached(&observation, builder->diagnostics)) {
        read_answers(asking, builder, &observation);
    }
    observation_free(&observation);
    diagnostics_free(&said);
}

void asking_answer(Asking *asking, Builder *builder)
{
    if (builder->diagnostics->error_count > builder->errors_before || has_error(asking->root) ||
        asking->has_failed) {
        return;
    }
    if (asking->trial.is_posed) {
        answer(asking, builder);
    } else {
        variables_name(&asking->variables, &builder->scenario->model);
        Node *choice = node_member(asking->root, "solution");
        if (choice) {
            node_error(builder->diagnostics, choice,
                       "nothing is unknown, so there is no solution to pick; remove this line, or "
                       "put ? for what is asked");
        }
    }
    builder->scenario->problem = asking->variables.problem;
    asking->variables.problem = (Problem){0};
}

void asking_free(Asking *asking)
{
    discard_trial(asking);
    observation_free(&asking->observation);
    ARRAY_FREE(&asking->variables.problem.variables);
    ARRAY_FREE(&asking->variables.origins);
    ARRAY_FREE(&asking->trial.pushes);
    ARRAY_FREE(&asking->trial.impulses);
    ARRAY_FREE(&asking->inversion.unknowns);
    ARRAY_FREE(&asking->inversion.inputs);
    ARRAY_FREE(&asking->implied);
}
