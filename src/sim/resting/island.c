#include "sim/resting/island.h"

#include "sim/impact/assembly.h"
#include "sim/impact/record.h"
#include "sim/impact/sweeps.h"

enum {
    MOST_SOLVED_EXACTLY = 48, /* resting contacts; a larger island is solved by sweeps */
    MOST_RESCUED = 2000,
    SWEEPS = 40,
    CALM_STEPS = 60 /* before sleeping */
};

/* Of the speed that gravity gives in a step. */
#define TREMBLE 1.0

static void reach(World *world, RestStep *step, int collider)
{
    if (!is_movable(world, collider)) {
        return;
    }
    int body = world->discs[collider].body;
    Tag *tag = &world->cold[body].in_search;
    if (tag_claim(tag, step->mark)) {
        tag->value = step->bodies.count;
        awake_set_add(step->awake, world, body);
        ARRAY_PUSH(&step->bodies, body);
    }
}

/* Breadth first, which keeps resting contacts that share a body close together for the solver. */
static void gather(World *world, RestStep *step, int first_body)
{
    step->bodies.count = step->contacts.count = 0;
    reach(world, step, first_body);
    for (int i = 0; i < step->bodies.count; i++) {
        FOR_EACH_MEMBER (world, step->bodies.items[i], member) {
            FOR_EACH_RESTING_CONTACT (world, member, index) {
                int other =
                    resting_contact_other_end(&world->resting_contacts.items[index], member);
                reach(world, step, other);
                if (!is_movable(world, other) ||
                    world->cold[world->discs[other].body].in_search.value > i) {
                    ARRAY_PUSH(&step->contacts, index);
                }
            }
        }
    }
}

/* The resting contact may close during the step only as far as its gap allows. Taking the gap and
 * the normal half a step ahead makes a ball that slides round a curve keep its energy. */
static SolverRow contact_row(World *world, RestStep *step, const RestingContact *held)
{
    double ahead = step->length / 2;
    double to_end =
        is_wall(world, held->b) ? contact_time_to_wall_end(world, held->a, held->b) : INFINITY;
    if (to_end > 1e-6 * step->length && to_end < step->length) {
        /* The face holds the ball right up to the edge, and the step stops there. */
        step->valid_for = lesser(step->valid_for, to_end);
        ahead = lesser(ahead, to_end / 2);
    }
    Contact coasted = contact_after_coasting(world, held->a, held->b, ahead);
    double room = coasted.gap - held->settled;
    SolverRow row =
        assembly_row(world, &coasted, room > coasted.precision ? -room / step->length : 0);
    row.impulse = held->force * step->length;
    return row;
}

static bool solve_small_island(Solver *solver)
{
    return solver_solve_exactly(solver, 16 + 4 * solver->rows.count);
}

/* How fast the contact may close and still not sink during the step. */
static inline double allowed_closing(const RestStep *step, const RestingContact *held,
                                     const Contact *contact)
{
    /* On a curve, the path's chords close a little on the way. */
    return greater(contact->gap - held->settled, 0) / step->length +
           contact->sliding * contact->sliding * contact->curvature * step->length / 2;
}

typedef struct {
    double deepest_overlap;
    bool is_closing;
} Survey;

/* Renews each contact's guard on the way. */
static Survey survey_contacts(World *world, const RestStep *step)
{
    /* Sweeps leave a large pile trembling, and that much the forces can take. */
    bool is_rough = step->contacts.count > MOST_SOLVED_EXACTLY;
    double slight = is_rough ? TREMBLE * vec2_length(world->gravity) * step->length : 0;
    Survey survey = {0};
    for (int i = 0; i < step->contacts.count; i++) {
        RestingContact *held = &world->resting_contacts.items[step->contacts.items[i]];
        held->absorbed = vec2(0, 0);
        Contact contact = contact_of_held(world, held);
        resting_contact_note_gap(world, held, contact.gap);
        survey.deepest_overlap = greater(survey.deepest_overlap, held->settled - contact.gap);
        survey.is_closing =
            survey.is_closing ||
            (contact.closing > slight && contact.closing > allowed_closing(step, held, &contact) +
                                                               world_noise_speed(world) + slight);
    }
    return survey;
}

/* Takes out at once, without bounce, the slow closing that has built up since the last step. Left
 * to the forces, it would sink the balls further, and lifting them out would feed energy back. */
static void absorb_closing(World *world, RestStep *step)
{
    Solver *solver = &world->solver;
    assembly_begin(world);
    for (int i = 0; i < step->contacts.count; i++) {
        const RestingContact *held = &world->resting_contacts.items[step->contacts.items[i]];
        Contact contact = contact_of_held(world, held);
        solver_add_row(solver,
                       assembly_row(world, &contact, -allowed_closing(step, held, &contact)));
    }
    if (solver->rows.count <= MOST_SOLVED_EXACTLY) {
        solve_small_island(solver);
    } else {
        sweeps_iterate(solver, SWEEPS, 1e-3 * vec2_length(world->gravity) * step->length);
    }
    for (int i = 0; i < solver->rows.count; i++) {
        const SolverRow *row = &solver->rows.items[i];
        if (row->impulse > 0) {
            RestingContact *held = &world->resting_contacts.items[step->contacts.items[i]];
            held->absorbed = vec2_scale(row->normal, -row->impulse);
            double before = contact_of_held(world, held).closing;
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

static void assemble(World *world, RestStep *step)
{
    assembly_begin(world);
    for (int i = 0; i < step->bodies.count; i++) {
        int index = assembly_body(world, step->bodies.items[i]);
        SolverBody *body = &world->solver.bodies.items[index];
        body->velocity = vec2_add_scaled(body->velocity, world->gravity, step->length);
    }
    for (int i = 0; i < step->contacts.count; i++) {
        const RestingContact *held = &world->resting_contacts.items[step->contacts.items[i]];
        solver_add_row(&world->solver, contact_row(world, step, held));
    }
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
    double error = sweeps_iterate(solver, SWEEPS, 1e-5 * fall_speed + world_noise_speed(world));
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
    for (int i = 0; i < step->contacts.count; i++) {
        RestingContact *held = &world->resting_contacts.items[step->contacts.items[i]];
        const SolverRow *row = &world->solver.rows.items[i];
        bool between_balls = row->b != SOLVER_GROUND;
        held->force = row->impulse / step->length;
        held->granted = -1.25 * (solver_slack(&world->solver, row) + row->parting);
        held->state = row->impulse > least_load * row->mass ? RESTING_LOADED : RESTING_IDLE;
        if (held->state == RESTING_LOADED) {
            bool elastic = !between_balls && world_restitution(world, held->a, held->b).e >= 1;
            held->speed = greater(held->speed, resting_speed(world, gravity, elastic));
            piled |= between_balls;
        }
    }
    return piled;
}

static void tell_forces(World *world, const RestStep *step)
{
    for (int i = 0; i < step->contacts.count; i++) {
        const RestingContact *held = &world->resting_contacts.items[step->contacts.items[i]];
        Vec2 normal = world->solver.rows.items[i].normal;
        Vec2 centre = motion_at(world, held->a, world->now).position;
        Force force = {.kind = FORCE_SUPPORT,
                       .entry = -1,
                       .point = vec2_add_scaled(centre, normal, world->discs[held->a].radius),
                       .absorbed = held->absorbed};
        Vec2 value = vec2_scale(normal, -held->force);
        record_force(world, force, held->a, held->b, &value, PARABOLA_TERMS);
    }
}

static bool has_been_calm(World *world, double calm_speed)
{
    double now = world_absolute_time(world, world->now);
    bool calm = true;
    for (int i = SOLVER_GROUND + 1; i < world->solver.bodies.count; i++) {
        const SolverBody *body = &world->solver.bodies.items[i];
        ColdDisc *cold = &world->cold[body->owner];
        double coming_speed = vec2_length(body->velocity) + fabs(body->spin) * cold->extent;
        if (greater(coming_speed, body_top_speed(world, body->owner)) > calm_speed) {
            cold->calm_since = now;
        }
        calm &= now - cold->calm_since >= CALM_STEPS * world->rest_step;
    }
    return calm;
}

static void fall_asleep(World *world, RestStep *step, int body)
{
    const ColdDisc *cold = &world->cold[body];
    Vec2 velocity = world->discs[body].velocity;
    double mass = body_mass(world, body);
    double spin = body_spin(world, body);
    /* Nothing slows the spin of a single smooth disc. */
    double spin_left = cold->extent > 0 ? 0 : spin;
    sum_add(&world->contact_loss, (mass * vec2_dot(velocity, velocity) +
                                   cold->inertia * (spin * spin - spin_left * spin_left)) /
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

/* A body that no resting contact pushes stays on gravity's parabola exactly. */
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
    step->awake_contacts += step->contacts.count;
}

void island_update(World *world, RestStep *step, int body)
{
    gather(world, step, body);
    if (step->contacts.count == 0) {
        if (step->bodies.count > 0) {
            body_set_free(world, body);
        }
        return;
    }
    Survey survey = survey_contacts(world, step);
    if (survey.is_closing) {
        absorb_closing(world, step);
    }
    assemble(world, step);
    bool exact = solve(world, step);
    bool piled = store_forces(world, step);
    if (world->listener.on_piece) {
        tell_forces(world, step);
    }

    /* Sweeps leave a pile trembling. Anything else sleeps only when it has truly stopped, so that a
     * ball sliding ever so slowly slides on. */
    double fall_speed = vec2_length(world->gravity) * world->rest_step;
    double calm_speed =
        piled && !exact ? fall_speed / 8 : greater(1e-9 * fall_speed, world_noise_speed(world));
    if (has_been_calm(world, calm_speed) &&
        survey.deepest_overlap < OVERLAP_TO_SLEEP * world->smallest_radius) {
        for (int i = 0; i < step->bodies.count; i++) {
            fall_asleep(world, step, step->bodies.items[i]);
        }
    } else {
        apply_forces(world, step);
    }
}
