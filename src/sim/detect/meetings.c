#include "sim/detect/meetings.h"

#include "sim/detect/shapes.h"

/* One pair. All is measured from where the two stand at the start. */
typedef struct {
    Outline ends[2];
    Curve turns[2];
    Curve offset; /* from the first one's centre to the second's */
    bool is_touching;
    double tolerance;
    double soonest;
} Search;

static const Curve NO_TURN = {{1, {1}}, {1, {0}}};

static Curve constant_curve(Vec2 value)
{
    return curve_of(&value, 1);
}

/* How the centre of a collider moves from where it is. */
static Curve displacement(const World *world, int collider)
{
    if (!is_movable(world, collider)) {
        return constant_curve(vec2(0, 0));
    }
    Curve curve = motion_curve(world, collider);
    curve.x.term[0] = curve.y.term[0] = 0;
    return curve;
}

static void stop_at_fall(Search *search, const Series *series)
{
    search->soonest = lesser(search->soonest, series_next_fall(series, 0, search->soonest));
}

/* One that starts at 0 must get clear of it, so that the next look sees which side it took. */
static void stop_at_change_of_sign(Search *search, const Series *series)
{
    bool is_at_zero = fabs(series->term[0]) <= search->tolerance;
    for (int sign = -1; sign <= 1; sign += 2) {
        Series side = series_blend(sign, series, 0, series);
        side.term[0] += is_at_zero ? 2 * search->tolerance : 0;
        if (side.term[0] >= 0) {
            stop_at_fall(search, &side);
        }
    }
}

/* For `sign` -1 the point starts within the circle. From afar the squares lose digits, so the
 * search stops short by what they may have lost, and the next piece goes the rest of the way. */
static void stop_at_circle(Search *search, const Curve *point, double radius, double sign)
{
    Series square = curve_dot(point, point);
    double lost = square.term[0] > 16 * radius * radius ? 16 * DBL_EPSILON * square.term[0] : 0;
    Series clearance = series_blend(sign, &square, 0, &square);
    clearance.term[0] -= sign * radius * radius + lost;
    stop_at_fall(search, &clearance);
}

/* A vertex of the other, as the owner sees it if it takes itself to be still. */
static Curve vertex_seen_by(const Search *search, int owner, int vertex)
{
    Curve own = constant_curve(search->ends[!owner].vertices[vertex]);
    own = curve_rotate(&own, &search->turns[!owner]);
    Curve place = curve_blend(owner ? -1 : 1, &search->offset, 1, &own);
    Curve back = search->turns[owner];
    back.y = series_blend(-1, &back.y, 0, &back.y);
    return curve_rotate(&place, &back);
}

static void stop_at_face(Search *search, const Curve *vertex, double radius, const Face *face)
{
    Series height =
        series_plus(curve_along(vertex, face->normal), -vec2_dot(face->middle, face->normal));
    if (search->is_touching) {
        stop_at_change_of_sign(search, &height);
        return;
    }
    height.term[0] -= radius;
    double time = series_next_fall(&height, 0, search->soonest);
    while (time < search->soonest) {
        double along = vec2_cross(face->normal, vec2_sub(curve_at(vertex, time), face->middle));
        if (fabs(along) <= face->half + search->tolerance) {
            search->soonest = time;
        }
        time = series_next_fall(&height, nextafter(time, INFINITY) + DBL_MIN, search->soonest);
    }
}

static void search_faces(Search *search, int owner)
{
    const Outline *own = &search->ends[owner];
    const Outline *other = &search->ends[!owner];
    for (int i = 0; i < other->vertex_count && own->face_count > 0; i++) {
        Curve vertex = vertex_seen_by(search, owner, i);
        for (int j = 0; j < own->face_count; j++) {
            stop_at_face(search, &vertex, other->radius, &own->faces[j]);
        }
        for (int j = 0; j < own->vertex_count && other->radius > 0 && !search->is_touching; j++) {
            Curve from_corner = {series_plus(vertex.x, -own->vertices[j].x),
                                 series_plus(vertex.y, -own->vertices[j].y)};
            stop_at_circle(search, &from_corner, other->radius, 1);
        }
    }
}

static double pair_meets(const World *world, int disc, int collider, double limit)
{
    Touch touches[MOST_TOUCHES];
    int count = shapes_closest(world, disc, collider, touches);
    Search search = {.is_touching = contact_touches(&touches[0].contact) ||
                                    contact_touches(&touches[count - 1].contact),
                     .tolerance = touches[0].contact.tolerance,
                     .soonest = limit};
    Curve own = displacement(world, disc);
    Curve others = displacement(world, collider);
    search.offset = curve_blend(1, &others, -1, &own);
    Vec2 start = touches[0].offset;
    if (!is_string(world, collider)) {
        shapes_outline_pair(world, disc, collider, &search.ends[0], &search.ends[1]);
        start = vec2_sub(search.ends[1].motion.position, search.ends[0].motion.position);
    }
    search.offset.x.term[0] = start.x;
    search.offset.y.term[0] = start.y;

    if (search.ends[0].face_count + search.ends[1].face_count > 0) {
        for (int end = 0; end < 2; end++) {
            int which = end ? collider : disc;
            bool turns = search.ends[end].face_count > 0 && is_movable(world, which);
            search.turns[end] =
                turns ? world->cold[world->discs[which].body].trajectory->turn : NO_TURN;
        }
        search_faces(&search, 0);
        search_faces(&search, 1);
    } else if (!search.is_touching && is_string(world, collider)) {
        stop_at_circle(&search, &search.offset, world_string(world, collider)->length, -1);
    } else if (!search.is_touching) {
        stop_at_circle(&search, &search.offset, search.ends[0].radius + search.ends[1].radius, 1);
    }
    return search.soonest;
}

/* No point of it gets farther than this times the time from where its centre starts, but for its
 * radius. */
static double top_speed(const World *world, int disc, double limit)
{
    Curve curve = displacement(world, disc);
    return (series_bound(&curve.x, limit) + series_bound(&curve.y, limit)) / limit;
}

double meetings_first(const World *world, double limit)
{
    double speeds[LIMIT_BALLS_IN_PIECES];
    Vec2 centres[LIMIT_BALLS_IN_PIECES];
    for (int disc = 0; disc < world->disc_count; disc++) {
        speeds[disc] = top_speed(world, disc, limit);
        centres[disc] = motion_at(world, disc, world->now).position;
    }
    for (int collider = world_collider_count(world) - 1; collider >= 0; collider--) {
        for (int disc = 0; disc < world->disc_count; disc++) {
            if (!world_lists_pair(world, disc, collider)) {
                continue;
            }
            if (!is_wall(world, collider)) {
                Vec2 offset = vec2_sub(centres[collider], centres[disc]);
                double reach = world->discs[disc].radius + world->discs[collider].radius +
                               world_near_gap(world) + (speeds[disc] + speeds[collider]) * limit;
                if (vec2_dot(offset, offset) > reach * reach) {
                    continue;
                }
            }
            if (world_can_hit(world, disc, collider)) {
                limit = pair_meets(world, disc, collider, limit);
            }
        }
    }
    return limit;
}
