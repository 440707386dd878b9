#include "verify/geometry.h"

Clearance clearance_of_wall(const Ball *ball, Vec2 position, const Wall *wall)
{
    double diameter = 2 * ball->radius;
    Vec2 along = vec2_unit(vec2_sub(wall->to, wall->from));
    Vec2 from_start = vec2_sub(position, wall->from);
    double height = vec2_cross(along, from_start);
    if (wall->kind == WALL_SEGMENT) {
        if (vec2_dot(from_start, along) < 0) {
            return clearance_across(vec2_sub(wall->from, position), ball->radius, diameter);
        }
        if (vec2_dot(vec2_sub(position, wall->to), along) > 0) {
            return clearance_across(vec2_sub(wall->to, position), ball->radius, diameter);
        }
        along = vec2_scale(along, copysign(1, height));
        height = fabs(height);
    }
    return (Clearance){height - ball->radius, diameter, INFINITY, vec2(along.y, -along.x)};
}

double clearance_typed_overlap(const Ball *a, const Ball *b)
{
    double gap = clearance_of_balls(a, b, vec2_sub(b->position, a->position)).gap;
    return clamp(-gap, 0, TYPED_TOUCH * lesser(a->radius, b->radius));
}

double clearance_typed_wall_overlap(const Ball *ball, const Wall *wall)
{
    return clamp(-clearance_of_wall(ball, ball->position, wall).gap, 0, TYPED_TOUCH * ball->radius);
}
