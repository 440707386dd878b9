#include "report/data/json_summary.h"

#include <inttypes.h>

#include "base/maths.h"
#include "report/amounts.h"

enum {
    SUMMARY_FORMAT = 1
};

static void write_counts(Json *json, const Verification *result)
{
    json_open(json, "collisions", '{', JSON_ON_ONE_LINE);
    json_number(json, "total", (double)result->collisions.total);
    json_number(json, "ball", (double)result->collisions.ball);
    json_number(json, "wall", (double)result->collisions.wall);
    json_number(json, "explosion", (double)result->collisions.explosion);
    json_number(json, "overlap", (double)result->collisions.overlap);
    json_number(json, "push", (double)result->collisions.push);
    json_number(json, "snap", (double)result->collisions.snap);
    json_number(json, "failed", (double)result->failed_collisions);
    json_close(json, '}');
}

static void write_finding(Json *json, const char *key, const Model *model, Finding finding)
{
    json_open(json, key, '{', JSON_ON_ONE_LINE);
    json_number(json, "time", finding.time);
    if (finding.collision > 0) {
        json_number(json, "collision", (double)finding.collision);
    }
    if (finding.ball >= 0) {
        json_string(json, "a", model->balls.items[finding.ball].name);
    }
    if (finding_other_name(model, &finding)) {
        json_string(json, "b", finding_other_name(model, &finding));
    }
    json_close(json, '}');
}

static void write_checks(Json *json, const Verification *result)
{
    json_open(json, "checks", '{', JSON_SPREAD);
    for (int i = 0; i < CHECK_COUNT; i++) {
        const CheckResult *check = &result->checks[i];
        json_open(json, check_name((Check)i), '{', JSON_ON_ONE_LINE);
        json_boolean(json, "pass", check->passed);
        json_number(json, "worst", check->worst.value);
        json_number(json, "limit", check->worst.limit);
        if (!check->passed) {
            json_number(json, "failures", (double)check->failures);
            write_finding(json, "first_at", result->model, check->first_failure);
            write_finding(json, "worst_at", result->model, check->worst);
        }
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void write_ledgers(Json *json, const EnergyLedger *energy, const MomentumLedger *momentum)
{
    json_open(json, "energy", '{', JSON_SPREAD);
    json_number(json, "initial", energy->initial);
    json_number(json, "final", energy->final);
    json_number(json, "impact_loss", energy->impact_loss);
    json_number(json, "contact_loss", energy->contact_loss);
    json_number(json, "friction_loss", energy->friction_loss);
    json_number(json, "work", energy->work);
    json_number(json, "released", energy->released);
    json_number(json, "correction", energy->correction);
    json_number(json, "residual", energy->residual);
    json_close(json, '}');

    json_open(json, "momentum", '{', JSON_SPREAD);
    json_vector(json, "initial", momentum->initial);
    json_vector(json, "final", momentum->final);
    json_vector(json, "external", momentum->external);
    json_number(json, "residual", momentum->residual);
    json_close(json, '}');
}

static void write_claim(Json *json, const Scenario *scenario, const ClaimResult *judged)
{
    const Claim *claim = judged->claim;
    json_open(json, NULL, '{', JSON_ON_ONE_LINE);
    json_string(json, "claim", claim_kind_name(claim->kind));
    if (claim->kind == CLAIM_FAILS) {
        json_string(json, "check", check_name((Check)claim->check));
    } else {
        if (claim->kind == CLAIM_ANSWER) {
            json_string(json, "path", claim->path);
        } else if (claim->ball >= 0) {
            json_string(json, "ball", scenario->model.balls.items[claim->ball].name);
        }
        json_number(json, "expected", claim->value);
        json_number(json, "result", judged->result);
        json_number(json, "difference", judged->difference);
        json_number(json, "within", claim->tolerance);
    }
    json_boolean(json, "pass", judged->passed);
    json_close(json, '}');
}

static void write_shape(Json *json, const Ball *ball, const BallState *state)
{
    if (ball->shape != SHAPE_BALL) {
        json_string(json, "shape", shape_name(ball->shape));
    }
    if (ball_is_box(ball) || ball->shape == SHAPE_ROD) {
        json_number(json, "length", ball->length);
    }
    if (ball_is_box(ball)) {
        json_number(json, "height", ball->height);
    }
    if (ball->shape == SHAPE_ROD) {
        json_number(json, "angle",
                    maths_angle_degrees(maths_direction(ball->angle + state->angle)));
    }
    if (ball->shape == SHAPE_ROD || ball->inertia_kind != INERTIA_UNIFORM) {
        json_number(json, "inertia", ball_inertia(ball));
    }
    if (ball->pivot != PIVOT_NONE) {
        json_vector(json, "pivot", ball_pivot_point(ball));
    }
}

static void write_balls(Json *json, const Verification *result)
{
    json_open(json, "balls", '[', JSON_SPREAD);
    for (int i = 0; i < result->model->balls.count; i++) {
        const Ball *ball = &result->model->balls.items[i];
        const BallState *state = &result->final_states[i];
        if (ball->fixed) {
            continue;
        }
        json_open(json, NULL, '{', JSON_ON_ONE_LINE);
        json_string(json, "name", ball->name);
        json_number(json, "mass", ball->mass);
        json_number(json, "radius", ball->radius);
        json_vector(json, "position", state->position);
        json_vector(json, "velocity", state->velocity);
        if (state->spin != 0) {
            json_number(json, "spin", state->spin);
        }
        write_shape(json, ball, state);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_answers(Json *json, const Problem *problem)
{
    json_open(json, "answers", '{', JSON_SPREAD);
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role == ROLE_ASKED && variable->is_pair) {
            json_vector(json, variable->path, variable->value);
        } else if (variable->role == ROLE_ASKED) {
            json_number(json, variable->path, variable->value.x);
        }
    }
    json_close(json, '}');
}

static void open_summary(Json *json, const Scenario *scenario, bool passed)
{
    json_open(json, NULL, '{', JSON_SPREAD);
    json_number(json, "format", SUMMARY_FORMAT);
    json_string(json, "verdict", passed ? "pass" : "fail");
    json_string(json, "title", scenario->presentation.title);
}

static void write_run(Json *json, const Scenario *scenario, const Verification *result)
{
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, result->state_hash);

    open_summary(json, scenario, result->passed);
    if (scenario->presentation.label[0] != '\0') {
        json_string(json, "label", scenario->presentation.label);
    }
    write_answers(json, &scenario->problem);
    json_number(json, "duration", scenario->model.duration);
    json_number(json, "timestep", scenario->model.timestep);
    json_number(json, "search_interval", (double)result->search_interval);
    json_vector(json, "gravity", scenario->model.gravity);
    json_string(json, "state_hash", hash);
    write_counts(json, result);
    write_checks(json, result);
    write_ledgers(json, &result->energy, &result->momentum);
    json_open(json, "claims", '[', JSON_SPREAD);
    for (int i = 0; i < result->claims.count; i++) {
        write_claim(json, scenario, &result->claims.items[i]);
    }
    json_close(json, ']');
    write_balls(json, result);
    json_close(json, '}');
}

void json_write_summary(Json *json, const Scenario *scenarios, const Verification *panels,
                        int panel_count)
{
    if (panel_count == 1) {
        write_run(json, scenarios, panels);
        return;
    }
    open_summary(json, &scenarios[0], verification_all_passed(panels, panel_count));
    json_open(json, "panels", '[', JSON_SPREAD);
    for (int i = 0; i < panel_count; i++) {
        write_run(json, &scenarios[i], &panels[i]);
    }
    json_close(json, ']');
    json_close(json, '}');
}
