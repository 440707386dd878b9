#include "sim/resting/island.h"

#include "sim/impact/assembly.h"

enum {
    MOST_SOLVED_EXACTLY = 48, /* links; a larger island is solved by sweeps */
    MOST_RESCUED = 2000,
    SWEEPS = 40,
    CALM_STEPS = 60 /* before sleeping */
};

static void reach(World *world, RestStep *step, int thing)
{
    if (!is_movable(world, thing)) {
        return;
    }
    int body = world->discs[thing].body;
    Tag *tag = &world->details[body].in_search;
    if (tag_claim(tag, step->mark)) {
        tag->value = step->bodies.count;
        roster_add(step->roster, world, body);
        ARRAY_PUSH(&step->bodies, body);
    }
}

/* Breadth first, which keeps links that share a body close together for the solver. */
static void gather(World *world, RestStep *step, int first_body)
{
    step->bodies.count = step->links.count = 0;
    reach(world, step, first_body);
    for (int i = 0; i < step->bodies.count; i++) {
        FOR_EACH_MEMBER (world, step->bodies.items[i], member) {
            FOR_EACH_LINK (world, member, index) {
                int other = link_other_end(&world->links.items[index], member);
                reach(world, step, other);
                if (!is_movable(world, other) ||
                    world->details[world->discs[other].body].in_search.value > i) {
                    ARRAY_PUSH(&step->links, index);
                }
            }
        }
    }
}

/* The link may close during the step only as far as its gap allows. Taking the gap and the normal
 * half a step ahead makes a ball that slides round a curve keep its energy. */
static SolverRow link_row(World *world, RestStep *step, Link *link, double *deepest)
{
    Contact present = contact_now(world, link->a, link->b);
    link_set_guard(world, link, present.gap);
    *deepest = greater(*deepest, link->settled - present.gap);
    double ahead = step->length / 2;
    double to_end = is_wall(world, link->b) ? contact_time_to_wall_end(world, &present) : INFINITY;
    if (to_end > 1e-6 * step->length && to_end < step->length) {
        /* The face holds the ball right up to the edge, and the step stops there. */
        step->valid_for = lesser(step->valid_for, to_end);
        ahead = lesser(ahead, to_end / 2);
    }
    Contact coasted = contact_after_coasting(world, link->a, link->b, ahead);
    double room = coasted.gap - link->settled;
    SolverRow row =
        assembly_row(world, &coasted, room > coasted.precision ? -room / step->length : 0);
    row.impulse = link->force * step->length;
    return row;
}

static bool solve_small_island(Solver *solver)
{
    return solver_solve_exactly(solver, 16 + 4 * solver->rows.count);
}

/* Takes out at once, without bounce, the slow closing that has built up since the last step. Left
 * to the forces, it would sink the balls further, and lifting them out would feed energy back. */
static void absorb_closing(World *world, RestStep *step)
{
    Solver *solver = &world->solver;
    assembly_begin(world);
    bool closing = false;
    for (int i = 0; i < step->links.count; i++) {
        const Link *link = &world->links.items[step->links.items[i]];
        Contact contact = contact_now(world, link->a, link->b);
        double allowed = greater(contact.gap - link->settled, 0) / step->length;
        /* On a curve, the path's chords close a little on the way. */
        allowed += contact.sliding * contact.sliding * contact.curvature * step->length / 2;
        solver_add_row(solver, assembly_row(world, &contact, -allowed));
        closing |= contact.closing > allowed + world_noise_speed(world);
    }
    if (!closing) {
        return;
    }
    if (solver->rows.count <= MOST_SOLVED_EXACTLY) {
        solve_small_island(solver);
    } else {
        solver_iterate(solver, SWEEPS, 1e-3 * vec2_length(world->gravity) * step->length);
    }
    for (int i = 0; i < solver->rows.count; i++) {
        const SolverRow *row = &solver->rows.items[i];
        if (row->impulse > 0) {
            const Link *link = &world->links.items[step->links.items[i]];
            double before = contact_now(world, link->a, link->b).closing;
            double after = -(solver_slack(solver, row) + row->parting);
            sum_add(&world->contact_loss, row->impulse * (before + after) / 2);
            step->stop_impulse = vec2_add_scaled(step->stop_impulse, row->normal,
                                                 row->b == SOLVER_GROUND ? -row->impulse : 0);
        }
    }
    for (int i = SOLVER_GROUND + 1; i < solver->bodies.count; i++) {
        const SolverBody *body = &solver->bodies.items[i];
        body_nudge(world, body->owner, body->velocity, body->spin);
    }
}

/* Returns the deepest overlap. */
static double assemble(World *world, RestStep *step)
{
    assembly_begin(world);
    for (int i = 0; i < step->bodies.count; i++) {
        int index = assembly_body(world, step->bodies.items[i]);
        SolverBody *body = &world->solver.bodies.items[index];
        body->velocity = vec2_add_scaled(body->velocity, world->gravity, step->length);
    }
    double deepest = 0;
    for (int i = 0; i < step->links.count; i++) {
        solver_add_row(&world->solver,
                       link_row(world, step, &world->links.items[step->links.items[i]], &deepest));
    }
    return deepest;
}

static double mass_ratio(const Solver *solver)
{
    double least = INFINITY;
    double most = 0;
    for (int i = SOLVER_GROUND + 1; i < solver->bodies.count; i++) {
        least = lesser(least, solver->bodies.items[i].inverse_mass);
        most = greater(most, solver->bodies.items[i].inverse_mass);
    }
    return most / least;
}

/* Returns whether the answer is exact. */
static bool solve(World *world, const RestStep *step)
{
    Solver *solver = &world->solver;
    int count = solver->rows.count;
    if (count <= MOST_SOLVED_EXACTLY) {
        return solve_small_island(solver);
    }
    double fall_speed = vec2_length(world->gravity) * step->length;
    double error = solver_iterate(solver, SWEEPS, 1e-5 * fall_speed + world_noise_speed(world));
    /* Sweeps pass a heavy ball's weight through light ones too slowly to hold it up. */
    if (error > 0.01 * fall_speed && count <= MOST_RESCUED && mass_ratio(solver) > 30) {
        return solver_solve_exactly(solver, 64);
    }
    return false;
}

/* Returns whether any ball bears on another. */
static bool store_forces(World *world, const RestStep *step)
{
    double gravity = vec2_length(world->gravity);
    double least_load = greater(64 * world_noise_speed(world), 1e-6 * gravity * step->length);
    bool piled = false;
    for (int i = 0; i < step->links.count; i++) {
        Link *link = &world->links.items[step->links.items[i]];
        const SolverRow *row = &world->solver.rows.items[i];
        bool between_balls = row->b != SOLVER_GROUND;
        link->force = row->impulse / step->length;
        link->granted = -1.25 * (solver_slack(&world->solver, row) + row->parting);
        link->loaded = row->impulse > least_load * row->mass;
        if (link->loaded) {
            bool elastic = !between_balls && world_restitution(world, link->a, link->b).e >= 1;
            link->speed = greater(link->speed, links_resting_speed(world, gravity, elastic));
            piled |= between_balls;
        }
    }
    return piled;
}

static bool has_been_calm(World *world, double calm_speed)
{
    double now = world_absolute_time(world, world->now);
    bool calm = true;
    for (int i = SOLVER_GROUND + 1; i < world->solver.bodies.count; i++) {
        const SolverBody *body = &world->solver.bodies.items[i];
        Detail *detail = &world->details[body->owner];
        double coming_speed = vec2_length(body->velocity) + fabs(body->spin) * detail->extent;
        if (greater(coming_speed, body_top_speed(world, body->owner)) > calm_speed) {
            detail->calm_since = now;
        }
        calm &= now - detail->calm_since >= CALM_STEPS * world->rest_step;
    }
    return calm;
}

static void fall_asleep(World *world, RestStep *step, int body)
{
    const Detail *detail = &world->details[body];
    Vec2 velocity = world->discs[body].velocity;
    double mass = body_mass(world, body);
    double spin = body_spin(world, body);
    /* Nothing slows the spin of a single smooth disc. */
    double spin_left = detail->extent > 0 ? 0 : spin;
    sum_add(&world->contact_loss, (mass * vec2_dot(velocity, velocity) +
                                   detail->inertia * (spin * spin - spin_left * spin_left)) /
                                      2);
    step->stop_impulse = vec2_add_scaled(step->stop_impulse, velocity, -mass);
    body_set_velocity(world, body, vec2(0, 0), spin_left);
    body_set_acceleration(world, body, vec2(0, 0), 0);
    world->discs[body].flags |= DISC_ASLEEP;
    sum_add(&world->sleeping_mass, mass);
}

/* Rounding residue shrinks by 16 digits a step and would soon underflow, so it is cut off. */
static double rate_of(const World *world, const RestStep *step, double gain)
{
    return fabs(gain) > 1e-6 * world_still_speed(world) ? gain / step->length : 0;
}

static void apply_force(World *world, const RestStep *step, int index)
{
    if (index == SOLVER_GROUND) {
        return;
    }
    const SolverBody *body = &world->solver.bodies.items[index];
    if (!(world->discs[body->owner].flags & DISC_FORCED)) {
        Vec2 gain = vec2_sub(body->velocity, world->discs[body->owner].velocity);
        double radius = world->discs[body->owner].radius;
        double spin_gain = body->spin - body_spin(world, body->owner);
        body_set_acceleration(world, body->owner,
                              vec2(rate_of(world, step, gain.x), rate_of(world, step, gain.y)),
                              rate_of(world, step, spin_gain * radius) / radius);
    }
}

/* A body that no link pushes stays on gravity's parabola exactly. */
static void apply_forces(World *world, RestStep *step)
{
    for (int i = 0; i < step->bodies.count; i++) {
        body_set_free(world, step->bodies.items[i]);
    }
    for (int i = 0; i < world->solver.rows.count; i++) {
        const SolverRow *row = &world->solver.rows.items[i];
        if (row->impulse > 0) {
            apply_force(world, step, row->a);
            apply_force(world, step, row->b);
        }
        if (row->b == SOLVER_GROUND) {
            step->wall_force =
                vec2_add_scaled(step->wall_force, row->normal, -row->impulse / step->length);
        }
    }
    step->awake_links += step->links.count;
}

void island_update(World *world, RestStep *step, int body)
{
    gather(world, step, body);
    if (step->links.count == 0) {
        if (step->bodies.count > 0) {
            body_set_free(world, body);
        }
        return;
    }
    absorb_closing(world, step);
    double deepest = assemble(world, step);
    bool exact = solve(world, step);
    bool piled = store_forces(world, step);

    /* Sweeps leave a pile trembling. Anything else sleeps only when it has truly stopped, so that a
     * ball sliding ever so slowly slides on. */
    double fall_speed = vec2_length(world->gravity) * world->rest_step;
    double calm_speed =
        piled && !exact ? fall_speed / 8 : greater(1e-9 * fall_speed, world_noise_speed(world));
    if (has_been_calm(world, calm_speed) && deepest < OVERLAP_TO_SLEEP * world->smallest_radius) {
        for (int i = 0; i < step->bodies.count; i++) {
            fall_asleep(world, step, step->bodies.items[i]);
        }
    } else {
        apply_forces(world, step);
    }
}
