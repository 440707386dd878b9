#include "sim/world.h"

#include "platform/system.h"

enum {
    BALLS_FETCHED_AHEAD = 16
};

typedef struct {
    double band;
    Vec2 position;
    int ball;
} SortKey;

static int compare_doubles(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_keys(const void *left, const void *right)
{
    const SortKey *a = left;
    const SortKey *b = right;
    int order = compare_doubles(a->band, b->band);
    order = order ? order : compare_doubles(a->position.x, b->position.x);
    order = order ? order : compare_doubles(a->position.y, b->position.y);
    return order ? order : a->ball - b->ball;
}

/* Deals the keys out into their bands first, so that each sort is a short one. */
static SortKey *sorted_copy(const SortKey *listed, int count)
{
    int *ends = memory_allocate((size_t)count + 2, sizeof *ends);
    for (int i = 0; i < count; i++) {
        ends[(int)lesser(listed[i].band, count) + 1]++;
    }
    for (int band = 1; band <= count; band++) {
        ends[band] += ends[band - 1];
    }
    SortKey *keys = memory_allocate((size_t)count, sizeof *keys);
    for (int i = 0; i < count; i++) {
        keys[ends[(int)lesser(listed[i].band, count)]++] = listed[i];
    }
    for (int band = 0, start = 0; start < count; start = ends[band++]) {
        qsort(&keys[start], (size_t)(ends[band] - start), sizeof *keys, compare_keys);
    }
    free(ends);
    return keys;
}

/* Left to right along bands a few balls high. */
static SortKey *sort_by_position(const Model *model)
{
    int count = model->balls.count;
    SortKey *listed = memory_allocate((size_t)count, sizeof *listed);
    Rect bounds = rect_empty();
    for (int i = 0; i < count; i++) {
        listed[i] = (SortKey){0, model->balls.items[i].position, i};
        bounds = rect_include(bounds, listed[i].position);
    }
    double band_height = 4 * sqrt(rect_width(bounds) * rect_height(bounds) / count);
    for (int i = 0; band_height > 0 && i < count; i++) {
        listed[i].band = floor((listed[i].position.y - bounds.min.y) / band_height);
    }
    SortKey *keys = sorted_copy(listed, count);
    free(listed);
    return keys;
}

static void place_discs(World *world)
{
    SortKey *keys = sort_by_position(world->model);
    world->smallest_radius = INFINITY;
    for (int i = 0; i < world->disc_count; i++) {
        if (i + BALLS_FETCHED_AHEAD < world->disc_count) {
            int later = keys[i + BALLS_FETCHED_AHEAD].ball;
            __builtin_prefetch(&world->model->balls.items[later].mass);
            __builtin_prefetch(&world->model->balls.items[later].fixed);
            __builtin_prefetch(&world->disc_of_ball[later], 1);
        }
        const Ball *ball = &world->model->balls.items[keys[i].ball];
        world->disc_of_ball[keys[i].ball] = i;
        world->discs[i] = (Disc){
            .position = ball->position,
            .velocity = ball->fixed ? vec2(0, 0) : ball->velocity,
            .radius = ball->radius,
            .flags = ball->fixed ? DISC_FIXED : 0,
            .body = i,
            .mass = ball->mass,
            .ball = keys[i].ball,
            .partner = NOTHING,
        };
        if (ball->restitution.kind != RESTITUTION_UNSET) {
            world->shared_restitution.kind = RESTITUTION_UNSET;
        }
        if (!ball->fixed) {
            world->smallest_radius = lesser(world->smallest_radius, ball->radius);
            world->total_mass += ball->mass;
            world->fastest = greater(world->fastest, vec2_length(ball->velocity));
        }
    }
    free(keys);
    for (int i = 0; i < world->model->walls.count; i++) {
        world->discs[world->disc_count + i].flags = DISC_FIXED;
    }
}

/* The timestep, divided until a ball falls no more than 1/400 of the smallest radius in one. */
static double choose_rest_step(const World *world)
{
    double timestep = world->model->timestep;
    double fall = vec2_length(world->gravity) * timestep * timestep / 2;
    return timestep / greater(1, ceil(sqrt(400 * fall / world->smallest_radius)));
}

/* What the strongest force gives over the least size. It sets the scale of rounding errors until
 * something moves faster. */
static double natural_speed(const World *world)
{
    const Model *model = world->model;
    const Ball *balls = model->balls.items;
    double size = world->smallest_radius;
    double square = vec2_length(model->gravity) * size;
    for (int i = 0; i < model->pushes.count; i++) {
        const Push *push = &model->pushes.items[i];
        double acceleration = push_peak(push) / balls[push->ball].mass;
        double gain = acceleration * push->duration;
        square = greater(square, lesser(acceleration * size, gain * gain));
    }
    for (int i = 0; i < model->springs.count; i++) {
        const Spring *spring = &model->springs.items[i];
        square = greater(square, spring->stiffness / balls[spring->ball].mass * size * size);
    }
    return sqrt(square);
}

static bool gives_energy(Restitution restitution)
{
    return restitution.e > 1;
}

/* Only a restitution over 1 can multiply speeds without end. The line is drawn at thirty times the
 * speed of light. */
static double choose_runaway_speed(const Model *model)
{
    bool possible = gives_energy(model->restitution);
    for (int i = 0; i < model->balls.count; i++) {
        possible |= gives_energy(model->balls.items[i].restitution);
    }
    for (int i = 0; i < model->walls.count; i++) {
        possible |= gives_energy(model->walls.items[i].restitution);
    }
    return possible ? 1e10 : INFINITY;
}

void world_init(World *world, const Model *model, SimListener listener)
{
    size_t count = (size_t)model->balls.count;
    Disc *blank = system_allocate_table(1 + count + (size_t)model->walls.count, sizeof(Disc));
    *world = (World){
        .model = model,
        .gravity = model->gravity,
        .shared_restitution = model->restitution,
        .disc_count = model->balls.count,
        .discs = blank + 1,
        /* Pages that no disc needs are never touched, and so cost nothing. */
        .cold = memory_allocate(count, sizeof(ColdDisc)),
        .disc_of_ball = memory_allocate(count, sizeof(int)),
        .queue = queue_create(model->balls.count),
        .noted_contacts = memory_allocate(count + (size_t)model->walls.count, sizeof(int)),
        .in_pieces = model->in_pieces,
        .listener = listener,
        .looked_at = INFINITY,
        .runaway_speed = choose_runaway_speed(model),
    };
    place_discs(world);
    if (world->in_pieces) {
        world->smallest_radius = model_least_size(model);
        world->fastest = greater(world->fastest, 1e-3 * natural_speed(world));
        return;
    }
    world->rest_step = choose_rest_step(world);
    world->fastest = greater(world->fastest, vec2_length(world->gravity) * world->rest_step);
}

void world_free(World *world)
{
    queue_destroy(&world->queue);
    solver_free(&world->solver);
    ARRAY_FREE(&world->resting_contacts);
    ARRAY_FREE(&world->group_impacts);
    ARRAY_FREE(&world->group_balls);
    ARRAY_FREE(&world->piece.paths);
    ARRAY_FREE(&world->piece.forces);
    ARRAY_FREE(&world->piece.centre_terms);
    ARRAY_FREE(&world->piece.force_terms);
    ARRAY_FREE(&world->piece.turn_terms);
    ARRAY_FREE(&world->group_reactions);
    ARRAY_FREE(&world->group_pulses);
    ARRAY_FREE(&world->pulses);
    ARRAY_FREE(&world->dents);
    free(world->saved_discs);
    free(world->saved_cold);
    free(world->noted_contacts);
    free(&world->discs[NOTHING]);
    free(world->cold);
    free(world->disc_of_ball);
}

Restitution world_restitution(const World *world, int disc, int collider)
{
    const Model *model = world->model;
    const Ball *ball = world_ball(world, disc);
    if (is_wall(world, collider)) {
        return is_string(world, collider)
                   ? restitution_of(0)
                   : model_wall_restitution(model, ball, world_wall(world, collider));
    }
    return model_ball_restitution(model, ball, world_ball(world, collider));
}

bool world_refuse(World *world, Place place, const char *format, ...)
{
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    if (!world->has_refused) {
        diagnostics_error(world->diagnostics, place, "%s", message.bytes);
    }
    buffer_free(&message);
    world->has_refused = true;
    return false;
}

const char *world_collider_name(const World *world, int collider)
{
    if (!is_wall(world, collider)) {
        return world_ball(world, collider)->name;
    }
    return is_string(world, collider) ? "its string" : world_wall(world, collider)->name;
}

static bool is_same_pair(int a, int b, int disc, int collider)
{
    return (a == disc && b == collider) || (a == collider && b == disc);
}

bool world_excuses_pair(const World *world, int disc, int collider)
{
    if (is_string(world, collider)) {
        return world_string(world, collider)->ball != world->discs[disc].ball;
    }
    bool excused = false;
    for (int i = 0; i < world->pulses.count; i++) {
        excused |= is_same_pair(world->pulses.items[i].a, world->pulses.items[i].b, disc, collider);
    }
    for (int i = world->next_grab; i < world->model->grabs.count; i++) {
        const Grab *grab = &world->model->grabs.items[i];
        excused |= is_same_pair(world->disc_of_ball[grab->a], world->disc_of_ball[grab->b], disc,
                                collider);
    }
    return excused;
}

const Dent *world_find_dent(const World *world, int disc, int collider)
{
    for (int i = world->dents.count - 1; i >= 0; i--) {
        if (is_same_pair(world->dents.items[i].a, world->dents.items[i].b, disc, collider)) {
            return &world->dents.items[i];
        }
    }
    return NULL;
}
