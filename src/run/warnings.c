#include "run/warnings.h"

#include "base/figure.h"

/* A run deserves a doubt if resting contact adds or absorbs this share of its energy. */
#define MOST_CHANGED 0.01

/* Whether each body is pushed, hung, sprung or pivoted, and so is worth watching alone. */
static bool each_has_apparatus(const Model *model)
{
    for (int ball = 0; ball < model->balls.count; ball++) {
        bool found = model->balls.items[ball].fixed || model->balls.items[ball].pivot != PIVOT_NONE;
        for (int i = 0; i < model->pushes.count; i++) {
            found |= model->pushes.items[i].ball == ball;
        }
        for (int i = 0; i < model->strings.count; i++) {
            found |= model->strings.items[i].ball == ball;
        }
        for (int i = 0; i < model->springs.count; i++) {
            found |= model->springs.items[i].ball == ball;
        }
        if (!found) {
            return false;
        }
    }
    return true;
}

/* Balls that bounce side by side under gravity or lie on each other are a lesson of their own, and
 * a file that counts its collisions knows what it wants. */
static bool is_meant_apart(const Verification *result)
{
    const Model *model = result->model;
    for (int i = 0; i < result->claimed->count; i++) {
        if (result->claimed->items[i].kind == CLAIM_COLLISIONS) {
            return true;
        }
    }
    if (each_has_apparatus(model) ||
        (model->contact.measure != CONTACT_INSTANT && result->collisions.wall > 0)) {
        return true;
    }
    bool has_rested = !model->in_pieces &&
                      (result->energy.contact_loss != 0 || !vec2_is_zero(result->momentum.resting));
    for (int i = 0; i < model->balls.count; i++) {
        bool hit_pegs = model->balls.items[i].fixed && result->collisions.wall > 0;
        if (has_rested || hit_pegs || (!model->in_pieces && result->final_states[i].resting)) {
            return true;
        }
    }
    return result->collisions.wall > 0 && !vec2_is_zero(model->gravity);
}

/* Two balls in open space move past each other in a straight line, with gravity or without. */
static void explain_pair(const Ball *a, const Ball *b, double duration, Diagnostics *diagnostics)
{
    Vec2 offset = vec2_sub(b->position, a->position), closing = vec2_sub(a->velocity, b->velocity);
    double ahead = vec2_dot(offset, vec2_unit(closing));
    double aside = fabs(vec2_cross(offset, vec2_unit(closing))), reach = a->radius + b->radius;
    if (vec2_is_zero(closing) || ahead <= 0) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "%s and %s never meet, because they do not approach each other; check "
                            "their velocities, or leave out their positions and use `meet`",
                            a->name, b->name);
    } else if (aside >= reach) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "%s and %s never meet: they miss by %s m; move them into line, or "
                            "leave out their positions and use `meet`",
                            a->name, b->name, figure(aside - reach, 3).text);
    } else {
        double time = (ahead - sqrt(reach * reach - aside * aside)) / vec2_length(closing);
        diagnostics_warning(diagnostics, NOWHERE,
                            time < duration
                                ? "%s and %s only brush past each other, at %s s, too lightly to "
                                  "count as a hit; move them into line"
                                : "%s and %s never meet, because the run ends first; they would at "
                                  "%s s, so make `duration` longer than that",
                            a->name, b->name, figure(time, 3).text);
    }
}

static bool have_stopped(const Verification *result)
{
    bool stopped = true;
    for (int i = 0; i < result->model->balls.count; i++) {
        stopped &= vec2_is_zero(result->final_states[i].velocity);
    }
    return stopped;
}

/* A scene whose balls never meet is nearly always a mistake in the file. */
static void warn_if_missed(const Verification *result, Diagnostics *diagnostics)
{
    const Model *model = result->model;
    const Ball *balls = model->balls.items;
    if (model->balls.count < 2 ||
        result->collisions.total >
            result->collisions.wall + result->collisions.snap + result->collisions.push ||
        is_meant_apart(result)) {
        return;
    }
    if (model->balls.count == 2 && result->collisions.wall == 0 && !balls[0].fixed &&
        !balls[1].fixed && model->method == METHOD_EXACT && !model->in_pieces) {
        explain_pair(&balls[0], &balls[1], model->duration, diagnostics);
    } else if (result->energy.friction_loss > 0 && have_stopped(result)) {
        diagnostics_warning(
            diagnostics, NOWHERE,
            "the bodies never meet, because friction stops them first; start them "
            "nearer or faster, or say `expect: [{collisions: 0}]` if that is meant");
    } else {
        diagnostics_warning(diagnostics, NOWHERE,
                            "the balls never meet in the %s s of the run; check their positions "
                            "and velocities, or make `duration` longer",
                            figure(model->duration, 3).text);
    }
}

/* The ledger would close even if resting contact made or swallowed much of the energy. In
 * pieces it does neither: its only work is to bear a weight through a lasting collision. */
static void warn_if_rough(const Verification *result, Diagnostics *diagnostics)
{
    const EnergyLedger *energy = &result->energy;
    /* Where impacts lose more, it has only taken the tails of bounces that were dying away. */
    double absorbed = energy->contact_loss > energy->impact_loss ? energy->contact_loss : 0;
    double changed = greater(fabs(energy->correction), greater(absorbed, -energy->contact_loss));
    if (!result->model->in_pieces && changed > MOST_CHANGED * energy->scale) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "holding resting balls apart changed the energy by %s%%, so this run "
                            "is only a rough guide; try a shorter `timestep` or `duration`",
                            figure(100 * changed / energy->scale, 2).text);
    }
}

void warnings_give(const Verification *result, Diagnostics *diagnostics)
{
    warn_if_missed(result, diagnostics);
    warn_if_rough(result, diagnostics);
}
