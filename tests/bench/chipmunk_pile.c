/* The pile of simulation.py in Chipmunk, at carom's timestep and with no checks. Prints the deepest
 * overlap at the end, in percent of the two radii. */
#include <chipmunk/chipmunk.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define WIDTH 6.0
#define HEIGHT 8.0
#define RESTITUTION 0.5
#define WALL_RADIUS 1.0 /* thick, so that no ball is pushed through */

enum {
    BALLS = 2000,
    BALLS_PER_ROW = 40,
    ROWS = BALLS / BALLS_PER_ROW,
    ITERATIONS = 10, /* Chipmunk's default */
    STEPS_PER_SECOND = 240,
    SECONDS = 10
};

/* Chipmunk multiplies the elasticities of the two shapes that meet. */
static cpShape *add_shape(cpSpace *space, cpShape *shape)
{
    cpShapeSetElasticity(shape, sqrt(RESTITUTION));
    return cpSpaceAddShape(space, shape);
}

static cpSpace *create_box(void)
{
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -9.81));
    cpSpaceSetIterations(space, ITERATIONS);
    /* The defaults suit a game measured in pixels, and let nothing sleep. */
    cpSpaceSetCollisionSlop(space, 2e-4);
    cpSpaceSetIdleSpeedThreshold(space, 0.005);
    cpSpaceSetSleepTimeThreshold(space, 0.25);
    cpBB box = cpBBNew(-WALL_RADIUS, -WALL_RADIUS, WIDTH + WALL_RADIUS, HEIGHT + WALL_RADIUS);
    cpVect path[] = {
        {box.l, box.b}, {box.r, box.b}, {box.r, box.t}, {box.l, box.t}, {box.l, box.b}};
    for (int side = 0; side < 4; side++) {
        add_shape(space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), path[side], path[side + 1],
                                           WALL_RADIUS));
    }
    return space;
}

static cpShape *add_ball(cpSpace *space, int index)
{
    div_t cell = div(index, BALLS_PER_ROW);
    double radius = 0.04 + 0.01 * drand48();
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
    cpBodySetPosition(
        body, cpv(WIDTH * (cell.rem + 0.5) / BALLS_PER_ROW, HEIGHT * (cell.quot + 0.5) / ROWS));
    cpBodySetVelocity(body, cpvforangle(2 * CP_PI * drand48()));
    return add_shape(space, cpCircleShapeNew(body, radius, cpvzero));
}

static double overlap(const cpShape *a, const cpShape *b)
{
    double apart =
        cpvdist(cpBodyGetPosition(cpShapeGetBody(a)), cpBodyGetPosition(cpShapeGetBody(b)));
    return 1 - apart / (cpCircleShapeGetRadius(a) + cpCircleShapeGetRadius(b));
}

int main(void)
{
    static cpShape *balls[BALLS];
    cpSpace *space = create_box();
    for (int i = 0; i < BALLS; i++) {
        balls[i] = add_ball(space, i);
    }
    for (int step = 0; step < SECONDS * STEPS_PER_SECOND; step++) {
        cpSpaceStep(space, 1.0 / STEPS_PER_SECOND);
    }
    double deepest = 0;
    for (int i = 0; i < BALLS; i++) {
        for (int j = 0; j < i; j++) {
            deepest = fmax(deepest, overlap(balls[i], balls[j]));
        }
    }
    printf("%f\n", 100 * deepest);
    return 0;
}
