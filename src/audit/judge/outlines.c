#include "audit/judge/outlines.h"

#include "base/maths.h"

static bool is_box(const AuditParty *party)
{
    return party->outline == OUTLINE_BLOCK || party->outline == OUTLINE_CART;
}

double outline_size(const AuditParty *party)
{
    return is_box(party)                    ? vec2_length(vec2(party->length, party->height)) / 2
           : party->outline == OUTLINE_ROD  ? party->length / 2
           : party->outline == OUTLINE_BALL ? party->radius
                                            : 0;
}

/* How far the point is beyond its faces, along its length and across it. */
static Vec2 beyond_faces(const AuditParty *party, Vec2 point)
{
    Vec2 arm = vec2_sub(point, party->position);
    Vec2 along = is_box(party) ? vec2(1, 0) : maths_direction(party->angle);
    return vec2(fabs(vec2_dot(arm, along)) - party->length / 2,
                fabs(vec2_cross(along, arm)) - (is_box(party) ? party->height / 2 : 0));
}

double outline_distance(const AuditParty *party, Vec2 point)
{
    if (!is_box(party) && party->outline != OUTLINE_ROD) {
        return vec2_distance(point, party->position) - outline_size(party);
    }
    Vec2 beyond = beyond_faces(party, point);
    return beyond.x > 0 && beyond.y > 0 ? vec2_length(beyond) : greater(beyond.x, beyond.y);
}

double outline_tilt(const AuditParty *party, Vec2 point, Vec2 outward, double blur)
{
    if (party->outline == OUTLINE_POINT) {
        return 0;
    }
    if (party->outline == OUTLINE_BALL) {
        return vec2_distance(vec2_unit(vec2_sub(point, party->position)), outward);
    }
    Vec2 beyond = beyond_faces(party, point);
    if (beyond.x > -blur && beyond.y > -blur) {
        return 0;
    }
    return is_box(party) ? lesser(fabs(outward.x), fabs(outward.y))
                         : fabs(vec2_dot(outward, maths_direction(party->angle)));
}
