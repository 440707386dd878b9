#include "sim/forces/transitions.h"

static double acceleration_tolerance(const Constraints *constraints, int index)
{
    const World *world = constraints->expansion->world;
    const Mover *mover = constraints_mover(constraints, index);
    if (index == GROUND_MOVER) {
        return 0;
    }
    /* The second term keeps it above 0 where no force acts at all. */
    double noise = 1e3 * world_noise_speed(world);
    return FORCE_TOLERANCE * mover->force_scale / body_mass(world, mover->body) +
           noise * noise / world->smallest_radius;
}

static double rate_tolerance(const Constraints *constraints, const Row *row)
{
    return acceleration_tolerance(constraints, row->a.mover) +
           acceleration_tolerance(constraints, row->b.mover);
}

double transitions_force_tolerance(const Constraints *constraints, const Row *row)
{
    return row->mass * rate_tolerance(constraints, row);
}

/* The most that friction can give the mover, of order k. */
static double friction_limit(const Constraints *constraints, int index, int k)
{
    double grip = constraints_mover(constraints, index)->grip;
    if (constraints->expansion->world->model->has_table) {
        return k == 0 ? grip : 0;
    }
    double support = 0;
    for (int i = 0; i < constraints->bearing.count; i++) {
        const Row *row = constraints_bearing_row(constraints, i);
        support += row->a.mover == index && row->is_floor ? row->force[k] : 0;
    }
    return grip * support;
}

static double friction_tolerance(const Constraints *constraints, int index)
{
    return acceleration_tolerance(constraints, index) /
           constraints_mover(constraints, index)->inverse_mass;
}

/* A support from something at rest leaves one way to slip, and Newton's method would find it
 * slowly. */
static const Vec2 *find_guide(const Constraints *constraints, int index)
{
    for (int i = 0; i < constraints->bearing.count; i++) {
        const Row *row = constraints_bearing_row(constraints, i);
        int other = row->a.mover == index ? row->b.mover : row->a.mover;
        if (row->kind == ROW_SUPPORT && !row->pulse &&
            (row->a.mover == index || row->b.mover == index) &&
            (other == GROUND_MOVER ||
             constraints_mover(constraints, other)->friction == FRICTION_HOLDS)) {
            return row->normal;
        }
    }
    return NULL;
}

/* A body that cannot slip along its guide is held: by friction along it, and by the guide across.
 */
static bool revise_guide(Constraints *constraints, int index, double tolerance)
{
    Mover *mover = constraints_mover(constraints, index);
    bool slips = mover->friction == FRICTION_SLIPS;
    const Vec2 *guide =
        mover->guide || (slips && !mover->was_guided) ? find_guide(constraints, index) : NULL;
    if (guide != mover->guide) {
        mover->was_guided |= !slips;
        mover->guide = guide;
        if (guide) {
            mover->heading =
                vec2_scale(vec2_perp(guide[0]), copysign(1, vec2_cross(guide[0], mover->heading)));
        }
        return true;
    }
    if (guide && slips &&
        vec2_dot(mover->velocity[1], mover->heading) < -tolerance * mover->inverse_mass) {
        mover->friction = FRICTION_HOLDS;
        return true;
    }
    return false;
}

static bool revise_friction(Constraints *constraints, int index)
{
    Mover *mover = constraints_mover(constraints, index);
    if (mover->friction != FRICTION_HOLDS && mover->friction != FRICTION_SLIPS) {
        return false;
    }
    double limit = friction_limit(constraints, index, 0);
    double tolerance = friction_tolerance(constraints, index) / 2;
    if (constraints->expansion->world->model->has_table &&
        revise_guide(constraints, index, tolerance)) {
        return true;
    }
    if (mover->friction == FRICTION_HOLDS) {
        Vec2 needed = constraints_friction(constraints, index, 0);
        if (vec2_length(needed) <= limit + tolerance) {
            return false;
        }
        mover->friction = FRICTION_SLIPS;
        mover->heading = vec2_unit(vec2_scale(needed, -1));
        mover->slip_rate = (vec2_length(needed) - limit) * mover->inverse_mass;
        return true;
    }
    /* Newton's method turns the heading until friction and acceleration are in line. */
    bool is_askew = fabs(mover->veer[0].y) >
                    greater(tolerance / 16 / mover->grip, mover->slip_rate > 0 ? 0 : 1e-10);
    if (is_askew) {
        mover->heading = vec2_unit(vec2_rotate(mover->heading, mover->veer[0]));
    }
    double rate = vec2_dot(mover->velocity[1], mover->heading);
    mover->slip_rate = greater(rate, 0);
    if (!is_askew && rate < -tolerance * mover->inverse_mass) {
        mover->friction = FRICTION_HOLDS;
    }
    return is_askew || mover->friction == FRICTION_HOLDS;
}

/* A row that must bear is a blend of those that do. As it takes up load they shed theirs, and the
 * first to have none left gives way; failing that, friction at rest does. False if nothing can. */
static bool make_room(Constraints *constraints, const Row *row)
{
    const double *shares = constraints_blend(constraints, row);
    Row *first = NULL;
    double least = INFINITY;
    for (int i = 0; i < constraints->bearing.count; i++) {
        Row *other = constraints_bearing_row(constraints, i);
        if (other->kind == ROW_SUPPORT && shares[i] > 1e-6 && other->force[0] / shares[i] < least) {
            first = other;
            least = other->force[0] / shares[i];
        }
    }
    if (first) {
        first->is_engaged = false;
        return true;
    }
    for (int i = 0; i < constraints->bearing.count; i++) {
        const Row *other = constraints_bearing_row(constraints, i);
        if (other->kind == ROW_GRIP && fabs(shares[i]) > 1e-6) {
            Mover *mover = constraints_mover(constraints, other->a.mover);
            mover->friction = FRICTION_SLIPS;
            mover->heading = vec2_scale(other->normal[0], -copysign(1, shares[i]));
            mover->slip_rate = mover->grip * mover->inverse_mass;
            return true;
        }
    }
    return false;
}

static bool release_pulling_row(Constraints *constraints)
{
    for (int i = 0; i < constraints->bearing.count; i++) {
        Row *row = constraints_bearing_row(constraints, i);
        if (row->kind == ROW_SUPPORT &&
            row->force[0] < -transitions_force_tolerance(constraints, row) / 2) {
            row->is_engaged = false;
            return true;
        }
    }
    return false;
}

static bool engage_closing_row(Constraints *constraints)
{
    for (int i = 0; i < constraints->rows.count; i++) {
        Row *row = &constraints->rows.items[i];
        if (row->kind != ROW_SUPPORT || row->bears) {
            continue;
        }
        /* Faces that are parallel but for rounding disagree by more than one row's own errors. */
        double closing = -constraints_slack(constraints, row, 1) / rate_tolerance(constraints, row);
        if (closing <= 0.5) {
            continue;
        }
        bool is_redundant = constraints_is_redundant(constraints, row);
        /* A support that must bear and cannot is never settled, which ends the run. */
        if (is_redundant ? closing > 500 && (make_room(constraints, row) || !row->pulse)
                         : !row->is_engaged) {
            row->is_engaged = true;
            return true;
        }
    }
    return false;
}

/* An active-set method. A state changes at half the tolerance that ends a piece, so the next piece
 * sees why the last one ended. */
bool transitions_revise(Constraints *constraints)
{
    if (release_pulling_row(constraints) || engage_closing_row(constraints)) {
        return true;
    }
    for (int i = GROUND_MOVER + 1; i < constraints->expansion->movers.count; i++) {
        if (revise_friction(constraints, i)) {
            return true;
        }
    }
    return false;
}

/* What must stay above 0 for the row to keep its state. */
static Series row_margin(const Constraints *constraints, const Row *row)
{
    int count = constraints->expansion->force_terms;
    if (row->bears) {
        double tolerance = transitions_force_tolerance(constraints, row);
        return series_plus(series_of(row->force, count),
                           greater(tolerance, tolerance / 4 - row->force[0]));
    }
    double terms[SERIES_TERMS];
    for (int k = 0; k <= count; k++) {
        terms[k] = constraints_slack(constraints, row, k);
    }
    Series slack = series_of(terms, count + 1);
    if (row->pulse) {
        return series_plus(series_derivative(&slack), rate_tolerance(constraints, row));
    }
    if (contact_grazes(constraints->expansion->world, &row->touch.contact) ||
        !contact_can_close(constraints->expansion->world, &row->touch.contact)) {
        return series_plus(series_integral(&slack), row->touch.contact.tolerance);
    }
    slack.term[0] =
        greater(slack.term[0], 0) + world_noise_speed(constraints->expansion->world) / 4;
    return slack;
}

/* limit^2 - friction^2 on a table. On a floor that has a double root where both pass through 0, so
 * each side is watched by itself. */
static double grip_holds_for(const Constraints *constraints, int index, double limit)
{
    int count = constraints->expansion->force_terms;
    double limits[SERIES_TERMS];
    Vec2 needs[SERIES_TERMS];
    for (int k = 0; k < count; k++) {
        limits[k] = friction_limit(constraints, index, k);
        needs[k] = constraints_friction(constraints, index, k);
    }
    Series most = series_plus(series_of(limits, count), friction_tolerance(constraints, index));
    Curve needed = curve_of(needs, count);
    if (constraints->expansion->world->model->has_table) {
        most = series_product(&most, &most);
        needed.x = curve_dot(&needed, &needed);
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        Series margin = series_blend(1, &most, sign, &needed.x);
        limit = lesser(limit, series_next_fall(&margin, 0, limit));
    }
    return limit;
}

double transitions_first(const Constraints *constraints, double limit)
{
    for (int i = 0; i < constraints->rows.count; i++) {
        const Row *row = &constraints->rows.items[i];
        if (row->kind >= ROW_SUPPORT) {
            Series margin = row_margin(constraints, row);
            limit = lesser(limit, series_next_fall(&margin, 0, limit));
        }
        /* A series cannot follow a ball straight past the fixed end of its slack string. */
        if (row->touch.feature == FEATURE_STRING && !row->bears) {
            Series length = series_of(row->bearing.length, constraints->expansion->force_terms);
            length.term[0] /= 2;
            limit = lesser(limit, series_next_fall(&length, 0, limit));
        }
    }
    for (int i = GROUND_MOVER + 1; i < constraints->expansion->movers.count; i++) {
        if (constraints_mover(constraints, i)->friction == FRICTION_HOLDS) {
            limit = grip_holds_for(constraints, i, limit);
        }
    }
    return limit;
}
