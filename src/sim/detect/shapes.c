#include "sim/detect/shapes.h"

#include "base/maths.h"

typedef struct {
    const World *world;
    int disc, collider;
    Outline ends[2];
    double precision, tolerance;
} Pairing;

typedef struct {
    Touch items[8];
    int count;
} Touches;

static void make_rectangle(Outline *outline, Vec2 axis, Vec2 half)
{
    outline->vertex_count = outline->face_count = 4;
    for (int i = 0; i < 4; i++) {
        Vec2 middle = vec2_scale(axis, half.x);
        outline->faces[i] = (Face){middle, axis, half.y};
        outline->vertices[i] = vec2_add_scaled(middle, vec2_perp(axis), half.y);
        axis = vec2_perp(axis);
        half = vec2(half.y, half.x);
    }
}

static void outline_wall(Outline *outline, const Wall *wall, double skin)
{
    Vec2 span = vec2_sub(wall->to, wall->from);
    if (wall->kind == WALL_SEGMENT) {
        outline->motion.position = vec2_lerp(wall->from, wall->to, 0.5);
        make_rectangle(outline, vec2_unit(span), vec2(vec2_length(span) / 2 + skin, skin));
    } else {
        outline->motion.position = wall->from;
        outline->face_count = 1;
        outline->faces[0] = (Face){.normal = vec2_perp(vec2_unit(span)), .half = INFINITY};
    }
}

static void outline_collider(const World *world, int collider, double skin, Outline *outline)
{
    *outline = (Outline){0};
    if (is_wall(world, collider)) {
        outline_wall(outline, world_wall(world, collider), skin);
        return;
    }
    const Ball *ball = world_ball(world, collider);
    outline->motion = motion_at(world, collider, world->now);
    if (ball_is_box(ball)) {
        make_rectangle(outline, vec2(1, 0), vec2(ball->length / 2, ball->height / 2));
    } else if (ball->shape == SHAPE_ROD) {
        make_rectangle(outline, maths_direction(ball->angle + outline->motion.angle),
                       vec2(ball->length / 2 + skin, skin));
    } else {
        outline->vertex_count = 1;
        outline->radius = ball->radius + skin;
    }
}

static bool is_point(const World *world, int collider)
{
    return !is_wall(world, collider) && world_ball(world, collider)->shape == SHAPE_POINT;
}

static bool is_thin(const World *world, int collider)
{
    return is_wall(world, collider)
               ? world_wall(world, collider)->kind == WALL_SEGMENT
               : is_point(world, collider) || world_ball(world, collider)->shape == SHAPE_ROD;
}

/* With no thickness at all, nothing would tell which side of the other each is on. */
void shapes_outline_pair(const World *world, int disc, int collider, Outline *a, Outline *b)
{
    double skin =
        is_thin(world, disc) && is_thin(world, collider) ? SKIN_SHARE * world->smallest_radius : 0;
    double share_of_a = 0.5 + 0.5 * (is_point(world, collider) - is_point(world, disc));
    outline_collider(world, disc, share_of_a * skin, a);
    outline_collider(world, collider, (1 - share_of_a) * skin, b);
}

/* The motion of the point of a body that lies at `offset` from one of its balls. */
static Motion motion_of_point(const Motion *ball, Vec2 offset)
{
    Motion point = *ball;
    point.arm = vec2_add(ball->arm, offset);
    point.velocity = vec2_add_scaled(ball->velocity, vec2_perp(offset), ball->spin);
    point.acceleration = motion_point_acceleration(&point);
    return point;
}

/* The caller has set the feature, and the contact's normal, gap and curvature. */
static void finish_touch(const Pairing *pairing, Touch *touch, Vec2 on_a, Vec2 on_b)
{
    Contact *contact = &touch->contact;
    Motion a = motion_of_point(&pairing->ends[0].motion, on_a);
    Motion b = motion_of_point(&pairing->ends[1].motion, on_b);
    Vec2 normal = contact->normal;
    Vec2 velocity = vec2_sub(a.velocity, b.velocity);
    double face_spin = touch->feature == FEATURE_FACE_OF_A   ? a.spin
                       : touch->feature == FEATURE_FACE_OF_B ? b.spin
                                                             : 0;
    touch->arm_a = a.arm;
    touch->arm_b = b.arm;
    contact->a = pairing->disc;
    contact->b = pairing->collider;
    contact->precision = pairing->precision;
    contact->tolerance = pairing->tolerance;
    contact->closing = vec2_dot(velocity, normal);
    contact->sliding = vec2_cross(normal, velocity);
    double swerve = contact->sliding * (contact->sliding * contact->curvature - 2 * face_spin);
    contact->pressing = vec2_dot(vec2_sub(a.acceleration, b.acceleration), normal) - swerve;
    contact->bend = swerve + a.spin * a.spin * vec2_dot(a.arm, normal) -
                    b.spin * b.spin * vec2_dot(b.arm, normal);
    contact->lever_a = vec2_cross(a.arm, normal);
    contact->lever_b = vec2_cross(b.arm, normal);
    double reach = touch->feature == FEATURE_FACE_OF_A ? -pairing->ends[1].radius
                   : touch->feature == FEATURE_STRING  ? 0
                                                       : pairing->ends[0].radius;
    contact->point = vec2_add_scaled(vec2_add(a.position, on_a), normal, reach);
}

/* From one end's centre to the other's. */
static Vec2 between_centres(const Pairing *pairing, int from)
{
    return vec2_sub(pairing->ends[!from].motion.position, pairing->ends[from].motion.position);
}

static Touch touch_vertices(const Pairing *pairing, Vec2 on_a, Vec2 on_b)
{
    Touch touch = {.feature = FEATURE_VERTICES,
                   .offset = vec2_add(between_centres(pairing, 0), vec2_sub(on_b, on_a))};
    double distance = vec2_length(touch.offset);
    touch.contact.normal = vec2_unit(touch.offset);
    touch.contact.gap = distance - (pairing->ends[0].radius + pairing->ends[1].radius);
    touch.contact.curvature = 1 / greater(distance, DBL_MIN);
    finish_touch(pairing, &touch, on_a, on_b);
    return touch;
}

static Touch touch_string(Pairing *pairing)
{
    const String *string = world_string(pairing->world, pairing->collider);
    pairing->ends[1].motion.position = string->from;
    Touch touch = {.feature = FEATURE_STRING, .offset = between_centres(pairing, 0)};
    touch.contact.normal = vec2_unit(vec2_scale(touch.offset, -1));
    touch.contact.gap = string->length - vec2_length(touch.offset);
    touch.contact.curvature = -1 / string->length;
    finish_touch(pairing, &touch, vec2(0, 0), vec2(0, 0));
    return touch;
}

/* Where one of the other's vertices is: x above the face, and y along it. */
static Vec2 place_over_face(const Pairing *pairing, int owner, const Face *face, int vertex)
{
    Vec2 offset = vec2_add(between_centres(pairing, owner),
                           vec2_sub(pairing->ends[!owner].vertices[vertex], face->middle));
    return vec2(vec2_dot(offset, face->normal), vec2_cross(face->normal, offset));
}

static int lowest_vertex(const Pairing *pairing, int owner, const Face *face)
{
    const Outline *other = &pairing->ends[!owner];
    int lowest = 0;
    for (int i = 1; i < other->vertex_count; i++) {
        Vec2 step = vec2_sub(other->vertices[i], other->vertices[lowest]);
        lowest = vec2_dot(step, face->normal) < 0 ? i : lowest;
    }
    return lowest;
}

static double face_gap(const Pairing *pairing, int owner, const Face *face)
{
    return place_over_face(pairing, owner, face, lowest_vertex(pairing, owner, face)).x -
           pairing->ends[!owner].radius;
}

static Touch touch_face(const Pairing *pairing, int owner, const Face *face, int vertex)
{
    Vec2 on_other = pairing->ends[!owner].vertices[vertex];
    Vec2 on_owner = vec2_add(between_centres(pairing, owner), on_other);
    Touch touch = {.feature = owner ? FEATURE_FACE_OF_B : FEATURE_FACE_OF_A};
    touch.contact.normal = vec2_add_scaled(vec2(0, 0), face->normal, owner ? -1 : 1);
    touch.contact.gap =
        place_over_face(pairing, owner, face, vertex).x - pairing->ends[!owner].radius;
    finish_touch(pairing, &touch, owner ? on_other : on_owner, owner ? on_owner : on_other);
    return touch;
}

/* An endless wall has no vertex to hold against the other's faces. */
static int usable_faces(const Pairing *pairing, int owner)
{
    return pairing->ends[!owner].vertex_count > 0 ? pairing->ends[owner].face_count : 0;
}

/* A dent is left along the normal that made it, though another way out may be shorter. */
static bool is_across_dent(const Pairing *pairing, int owner, const Face *face)
{
    const Dent *dent = world_find_dent(pairing->world, pairing->disc, pairing->collider);
    double sign = dent && (dent->a == pairing->disc) == (owner == 0) ? 1 : -1;
    return dent && sign * vec2_dot(dent->normal, face->normal) < 0.5;
}

static double widest_gap(const Pairing *pairing, bool heed_dent)
{
    double widest = -INFINITY;
    for (int owner = 0; owner < 2; owner++) {
        for (int i = 0; i < usable_faces(pairing, owner); i++) {
            const Face *face = &pairing->ends[owner].faces[i];
            if (!heed_dent || !is_across_dent(pairing, owner, face)) {
                widest = greater(widest, face_gap(pairing, owner, face));
            }
        }
    }
    return widest;
}

/* The face that parts the two best. Where corners meet, several do, and it is the one that closes
 * least: a box that slides over a seam does not hit it. */
static const Face *separating_face(const Pairing *pairing, int *chosen_owner)
{
    double widest = widest_gap(pairing, false);
    double radius = pairing->ends[0].radius + pairing->ends[1].radius;
    bool heed_dent = widest + radius < -pairing->tolerance && isfinite(widest_gap(pairing, true));
    widest = heed_dent ? widest_gap(pairing, true) : widest;
    const Face *chosen = NULL;
    double least_closing = INFINITY;
    for (int owner = 0; owner < 2; owner++) {
        for (int i = 0; i < usable_faces(pairing, owner); i++) {
            const Face *face = &pairing->ends[owner].faces[i];
            if (face_gap(pairing, owner, face) < widest - 4 * pairing->tolerance ||
                (heed_dent && is_across_dent(pairing, owner, face))) {
                continue;
            }
            double closing = touch_face(pairing, owner, face, lowest_vertex(pairing, owner, face))
                                 .contact.closing;
            if (!chosen || closing < least_closing) {
                chosen = face;
                *chosen_owner = owner;
                least_closing = closing;
            }
        }
    }
    return chosen;
}

static void add_vertices_on_face(const Pairing *pairing, int owner, const Face *face, double gap,
                                 Touches *found)
{
    for (int i = 0; i < pairing->ends[!owner].vertex_count; i++) {
        Vec2 place = place_over_face(pairing, owner, face, i);
        if (place.x <= greater(gap, 0) + pairing->tolerance &&
            fabs(place.y) <= face->half + pairing->tolerance) {
            found->items[found->count++] = touch_face(pairing, owner, face, i);
        }
    }
}

/* Two straight edges touch along a stretch, whose ends are vertices of either. */
static int touch_along_face(const Pairing *pairing, int owner, const Face *face, Touch *touches)
{
    Touches found = {.count = 0};
    double gap = face_gap(pairing, owner, face);
    add_vertices_on_face(pairing, owner, face, gap, &found);
    for (int i = 0; i < usable_faces(pairing, !owner); i++) {
        const Face *opposite = &pairing->ends[!owner].faces[i];
        if (vec2_dot(opposite->normal, face->normal) < -1 + 1e-12) {
            add_vertices_on_face(pairing, !owner, opposite, gap, &found);
        }
    }
    if (found.count == 0) {
        touches[0] = touch_face(pairing, owner, face, lowest_vertex(pairing, owner, face));
        return 1;
    }
    touches[0] = touches[1] = found.items[0];
    for (int i = 1; i < found.count; i++) {
        double lever = found.items[i].contact.lever_a;
        touches[0] = lever < touches[0].contact.lever_a ? found.items[i] : touches[0];
        touches[1] = lever > touches[1].contact.lever_a ? found.items[i] : touches[1];
    }
    const World *world = pairing->world;
    double stretch = touches[1].contact.lever_a - touches[0].contact.lever_a;
    bool turns =
        collider_can_turn(world, pairing->disc) || collider_can_turn(world, pairing->collider);
    if (turns && stretch > 4 * SKIN_SHARE * world->smallest_radius) {
        return 2;
    }
    Vec2 middle = vec2_lerp(touches[0].contact.point, touches[1].contact.point, 0.5);
    touches[0] = touches[1].contact.gap < touches[0].contact.gap ? touches[1] : touches[0];
    touches[0].contact.point = turns ? touches[0].contact.point : middle;
    return 1;
}

static void set_tolerance(Pairing *pairing)
{
    const World *world = pairing->world;
    double size = world->discs[pairing->disc].radius;
    if (is_string(world, pairing->collider)) {
        size += world_string(world, pairing->collider)->length;
    } else if (pairing->ends[1].vertex_count > 0) {
        size += pairing->ends[1].radius + vec2_length(pairing->ends[1].vertices[0]);
    }
    pairing->precision = contact_precision(pairing->ends[0].motion.position, size);
    pairing->tolerance = contact_tolerance(pairing->precision, world->smallest_radius);
}

int shapes_closest(const World *world, int disc, int collider, Touch touches[MOST_TOUCHES])
{
    Pairing pairing = {.world = world, .disc = disc, .collider = collider};
    if (is_string(world, collider)) {
        pairing.ends[0].motion = motion_at(world, disc, world->now);
        set_tolerance(&pairing);
        touches[0] = touch_string(&pairing);
        return 1;
    }
    shapes_outline_pair(world, disc, collider, &pairing.ends[0], &pairing.ends[1]);
    set_tolerance(&pairing);
    int owner = 0;
    const Face *face = separating_face(&pairing, &owner);
    if (!face) {
        touches[0] = touch_vertices(&pairing, vec2(0, 0), vec2(0, 0));
        return 1;
    }
    if (pairing.ends[!owner].vertex_count > 1) {
        return touch_along_face(&pairing, owner, face, touches);
    }
    Vec2 place = place_over_face(&pairing, owner, face, 0);
    if (pairing.ends[!owner].radius > 0 && place.x > 0 && fabs(place.y) > face->half) {
        Vec2 corner =
            vec2_add_scaled(face->middle, vec2_perp(face->normal), copysign(face->half, place.y));
        touches[0] = owner ? touch_vertices(&pairing, vec2(0, 0), corner)
                           : touch_vertices(&pairing, corner, vec2(0, 0));
    } else {
        touches[0] = touch_face(&pairing, owner, face, 0);
    }
    return 1;
}

int shapes_contacts(const World *world, int disc, int collider, Contact contacts[MOST_TOUCHES])
{
    if (!world->in_pieces) {
        contacts[0] = contact_now(world, disc, collider);
        return 1;
    }
    Touch touches[MOST_TOUCHES];
    int count = shapes_closest(world, disc, collider, touches);
    for (int i = 0; i < count; i++) {
        contacts[i] = touches[i].contact;
    }
    return count;
}

bool contact_can_close(const World *world, const Contact *contact)
{
    for (int end = 0; end < 2; end++) {
        int collider = end ? contact->b : contact->a;
        if (is_movable(world, collider)) {
            int body = world->discs[collider].body;
            double reach = world->cold[body].extent + world->discs[collider].radius;
            if (body_inverse_mass(world, body) > 0 ||
                fabs(end ? contact->lever_b : contact->lever_a) > 1e-6 * reach) {
                return true;
            }
        }
    }
    return false;
}

bool contact_is_reaction(const World *world, const Contact *contact)
{
    if (!world->in_pieces || !is_wall(world, contact->b) || !contact_is_steady(world, contact)) {
        return false;
    }
    return is_string(world, contact->b) || (world_wall(world, contact->b)->kind == WALL_FLOOR &&
                                            ball_is_box(world_ball(world, contact->a)));
}
