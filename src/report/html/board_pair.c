/* The textbook cases on the board: two balls, a ball and a wall, an explosion, and the mistakes. */
#include "base/maths.h"
#include "report/html/board.h"

/* In degrees: an impulse nearer to the normal than this looks right. */
static const double HEAD_ON = 1e-6;

/* A ball, with its velocity before the impact split into `u` along the normal and `w` across. */
typedef struct {
    const char *mark; /* the subscript of its symbols */
    const ImpactBall *state;
    double mass, radius;
    double u, w;
    double speed; /* beside which its small speeds are rounding error */
} Side;

typedef struct {
    const Page *page;
    Side a, b; /* `b` is unused against a wall */
    Vec2 normal, tangent;
    bool on_axis;  /* nothing needs splitting, and `normal` is the positive direction */
    const char *u; /* the symbol for a velocity along `normal` */
    double e;
    const char *find_normal; /* the sentence that says what the normal is */
    MotionScale scale;
} Pair;

static Side side_of(const Pair *pair, const ImpactBall *state, const char *mark)
{
    const Ball *ball = html_ball_of(pair->page, state);
    double speed = motion_scale_speed(pair->scale, ball->mass);
    return (Side){mark,
                  state,
                  ball->mass,
                  ball->radius,
                  denoise(vec2_dot(state->velocity_before, pair->normal), speed),
                  denoise(vec2_dot(state->velocity_before, pair->tangent), speed),
                  speed};
}

static double head_on_result(const Pair *pair, const Side *self, double own, const Side *other,
                             double others)
{
    double result =
        ((self->mass - pair->e * other->mass) * own + (1 + pair->e) * other->mass * others) /
        (self->mass + other->mass);
    return denoise(result, self->speed);
}

/* Writes the head-on formula with its numbers, from the first equals sign on. */
static void write_head_on(const Pair *pair, const Side *self, double own, const Side *other,
                          double others)
{
    WRITE(pair->page->out,
          " = [({1} − {3} × {2}) × {4} + (1 + {3}) × {2} × {5}|{1} + {2}] = <mark>{6} m/s</mark>",
          TERM(self->mass), TERM(other->mass), TERM(pair->e), TERM(own), TERM(others),
          NUMBER(head_on_result(pair, self, own, other, others)));
}

static void write_axes(const Pair *pair)
{
    ALGEBRA(pair->page, "<b class=\"normal\">n</b> = {1},&emsp;<b class=\"tangent\">t</b> = {2}",
            page_vector(pair->normal, 1).text, page_vector(pair->tangent, 1).text);
}

static void write_split(const Pair *pair, const Side *side)
{
    ALGEBRA(
        pair->page,
        "<b>v</b>{1} = {2}:&emsp;u{1} = <b>v</b>{1}·<b>n</b> = <span class=\"normal\">{3}</span>,"
        "&emsp;w{1} = <b>v</b>{1}·<b>t</b> = <span class=\"tangent\">{4}</span>",
        side->mark, page_vector(side->state->velocity_before, side->speed).text, NUMBER(side->u),
        NUMBER(side->w));
}

static void write_recombined(const Pair *pair, const Side *side, double u_after)
{
    Vec2 velocity = vec2_add_scaled(vec2_scale(pair->normal, u_after), pair->tangent, side->w);
    ALGEBRA(pair->page,
            "<b>v</b>{1}′ = <span class=\"normal\">{2}</span> <b>n</b> + "
            "<span class=\"tangent\">{3}</span> <b>t</b> = <mark>{4} m/s</mark>",
            side->mark, NUMBER(u_after), TERM(side->w), page_vector(velocity, side->speed).text);
}

static void work_split(const Pair *pair)
{
    const Page *page = pair->page;
    const Side *a = &pair->a, *b = &pair->b;
    if (pair->on_axis) {
        ALGEBRA(page, b->state ? "v{1} = {2} m/s,&emsp;v{3} = {4} m/s" : "v = {2} m/s", a->mark,
                NUMBER(a->u), b->mark, NUMBER(b->u));
        return;
    }
    STEP(page, pair->find_normal);
    write_axes(pair);
    STEP(page, page->words->split);
    write_split(pair, a);
    if (b->state) {
        write_split(pair, b);
    }
}

static void work_recombination(const Pair *pair, double a_after, double b_after)
{
    if (pair->on_axis) {
        return;
    }
    STEP(pair->page, pair->page->words->recombine);
    write_recombined(pair, &pair->a, a_after);
    if (pair->b.state) {
        write_recombined(pair, &pair->b, b_after);
    }
}

static double write_normal_result(const Pair *pair, const Side *self, const Side *other)
{
    WRITE(pair->page->out,
          "<div class=\"algebra\">{3}{1}′ = "
          "[(m{1} − e m{2}) {3}{1} + (1 + e) m{2} {3}{2}|m₁ + m₂]",
          self->mark, other->mark, pair->u);
    write_head_on(pair, self, self->u, other, other->u);
    WRITE(pair->page->out, "</div>\n");
    return head_on_result(pair, self, self->u, other, other->u);
}

/* The tangential parts keep their energy. */
static void write_loss(const Pair *pair, double a_after, double b_after)
{
    const Side *a = &pair->a, *b = &pair->b;
    double before = (a->mass * a->u * a->u + b->mass * b->u * b->u) / 2;
    double after = (a->mass * a_after * a_after + b->mass * b_after * b_after) / 2;
    STEP(pair->page,
         pair->e > 1 ? pair->page->words->predict_gain : pair->page->words->predict_loss);
    Buffer *out = pair->page->out;
    WRITE(out, "<div class=\"algebra\">{1} = ½m{2}({3}{2}² − {3}{2}′²)", pair->page->words->loss,
          a->mark, pair->u);
    WRITE(out, b->state ? " + ½m₂({1}₂² − {1}₂′²)" : "", pair->u);
    WRITE(out, " = ½ × {1} × ({2}² − {3}²)", TERM(a->mass), TERM(a->u), TERM(a_after));
    WRITE(out, b->state ? " + ½ × {1} × ({2}² − {3}²)" : "", TERM(b->mass), TERM(b->u),
          TERM(b_after));
    WRITE(out, " = <mark>{1} J</mark></div>\n", NUMBER(denoise(before - after, before)));
}

/* The two equations that the head-on formula solves. */
static void work_laws(const Pair *pair)
{
    const Page *page = pair->page;
    const Side *a = &pair->a, *b = &pair->b;
    double momentum =
        denoise(a->mass * a->u + b->mass * b->u, a->mass * fabs(a->u) + b->mass * fabs(b->u));
    STEP(page, page->words->two_laws, NUMBER(pair->e));
    ALGEBRA(page, "m₁v₁′ + m₂v₂′ = m₁v₁ + m₂v₂ = {1} × {2} + {3} × {4} = {5} kg·m/s", TERM(a->mass),
            TERM(a->u), TERM(b->mass), TERM(b->u), NUMBER(momentum));
    ALGEBRA(page, "v₂′ − v₁′ = e (v₁ − v₂) = {1} × ({2} − {3}) = {4} m/s", TERM(pair->e),
            NUMBER(a->u), TERM(b->u), NUMBER(pair->e * (a->u - b->u)));
}

static void work_bounce(const Pair *pair)
{
    const ReportWords *words = pair->page->words;
    work_split(pair);
    if (pair->on_axis) {
        work_laws(pair);
    }
    STEP(pair->page, pair->on_axis ? words->solve : words->apply_formula, NUMBER(pair->e));
    double a_after = write_normal_result(pair, &pair->a, &pair->b);
    double b_after = write_normal_result(pair, &pair->b, &pair->a);
    work_recombination(pair, a_after, b_after);
    if (pair->e != 1) {
        write_loss(pair, a_after, b_after);
    }
}

static void work_wall(const Pair *pair, ImpactKind kind)
{
    const Page *page = pair->page;
    const Side *ball = &pair->a;
    double after = -pair->e * ball->u;
    work_split(pair);
    STEP(page,
         kind == IMPACT_SNAP ? page->words->snap
         : pair->on_axis     ? page->words->reverse
                             : page->words->reflect,
         NUMBER(pair->e));
    ALGEBRA(page, "{1}′ = −e {1} = −{2} × {3} = <mark>{4} m/s</mark>", pair->u, TERM(pair->e),
            TERM(ball->u), NUMBER(after));
    ALGEBRA(page, "{1} J = m ({2}′ − {2}) = {3} × ({4} − {5}) = <mark>{6} N·s</mark>",
            page->words->impulse_on_ball, pair->u, TERM(ball->mass), NUMBER(after), TERM(ball->u),
            NUMBER(ball->mass * (after - ball->u)));
    work_recombination(pair, after, 0);
    if (pair->e != 1) {
        write_loss(pair, after, 0);
    }
}

static double write_kick(const Pair *pair, const Side *side, double impulse)
{
    double after = denoise(side->u + impulse / side->mass, side->speed);
    ALGEBRA(pair->page, "{7}{1}′ = {7}{1} {2} [J|m{1}] = {3} {2} [{4}|{5}] = <mark>{6} m/s</mark>",
            side->mark, impulse < 0 ? "−" : "+", NUMBER(side->u), NUMBER(fabs(impulse)),
            NUMBER(side->mass), NUMBER(after), pair->u);
    return after;
}

static void work_push(const Pair *pair, const Impact *impact)
{
    const Page *page = pair->page;
    const ImpactBall *state = pair->a.state;
    const Push *push = &page->model->pushes.items[impact->entry];
    Vec2 impulse = vec2_scale(push->direction, push->impulse);
    Vec2 after = vec2_add_scaled(state->velocity_before, impulse, 1 / pair->a.mass);
    STEP(page, page->words->push);
    if (pair->on_axis) {
        write_kick(pair, &pair->a, vec2_dot(impulse, pair->normal));
        return;
    }
    ALGEBRA(page, "<b>v</b>′ = <b>v</b> + [<b>J</b>|m] = {1} + [{2}|{3}] = <mark>{4} m/s</mark>",
            page_vector(state->velocity_before, pair->a.speed).text, page_vector(impulse, 0).text,
            NUMBER(pair->a.mass), page_vector(after, pair->a.speed).text);
}

static void work_explosion(const Pair *pair, const Impact *impact)
{
    const Page *page = pair->page;
    double energy = impact->energy;
    bool b_leads = vec2_dot(impact->normal, pair->normal) > 0;
    const Side *back = b_leads ? &pair->a : &pair->b, *front = b_leads ? &pair->b : &pair->a;
    Label difference = LABEL("({1}{2} − {1}{3})", pair->u, front->mark, back->mark);
    work_split(pair);
    STEP(page, page->words->explode, NUMBER(energy));
    double per_impulse = 1 / back->mass + 1 / front->mass;
    double opening = denoise(front->u - back->u, pair->scale.speed);
    double parting = sqrt(opening * opening + 2 * energy * per_impulse);
    ALGEBRA(page,
            "s² = {1}² + [2E (m₁ + m₂)|m₁m₂] = {2}² + [2 × {3} × ({4} + {5})|{4} × {5}] = {6},"
            "&emsp;s = {7} m/s",
            difference.text, TERM(opening), TERM(energy), TERM(pair->a.mass), TERM(pair->b.mass),
            NUMBER(parting * parting), NUMBER(parting));

    double impulse = (parting - opening) / per_impulse;
    STEP(page, page->words->share_impulse);
    ALGEBRA(page, "J = [m₁m₂ (s − {1})|m₁ + m₂] = [{2} × {3} × ({4} − {5})|{2} + {3}] = {6} N·s",
            difference.text, TERM(pair->a.mass), TERM(pair->b.mass), NUMBER(parting), TERM(opening),
            NUMBER(impulse));
    double a_after = write_kick(pair, &pair->a, b_leads ? -impulse : impulse);
    double b_after = write_kick(pair, &pair->b, b_leads ? impulse : -impulse);
    work_recombination(pair, a_after, b_after);
}

static void work_detection(const Pair *pair)
{
    Vec2 offset = vec2_sub(pair->b.state->position, pair->a.state->position);
    double reach = pair->a.radius + pair->b.radius;
    STEP(pair->page, pair->page->words->detect);
    ALGEBRA(pair->page, "d = √(Δx² + Δy²) = √({1}² + {2}²) = <mark>{3} m</mark>",
            TERM(denoise(offset.x, reach)), TERM(denoise(offset.y, reach)),
            NUMBER(vec2_length(offset)));
    ALGEBRA(pair->page, "r₁ + r₂ = {1} + {2} = <mark>{3} m</mark>", NUMBER(pair->a.radius),
            NUMBER(pair->b.radius), NUMBER(reach));
}

static void write_per_axis(const Pair *pair, const Side *self, const Side *other)
{
    Vec2 own = self->state->velocity_before;
    Vec2 others = other->state->velocity_before;
    WRITE(pair->page->out, "<div class=\"algebra\">v{1}<sub>x</sub>′", self->mark);
    write_head_on(pair, self, denoise(own.x, pair->scale.speed), other,
                  denoise(others.x, pair->scale.speed));
    WRITE(pair->page->out, "</div>\n<div class=\"algebra\">v{1}<sub>y</sub>′", self->mark);
    write_head_on(pair, self, denoise(own.y, pair->scale.speed), other,
                  denoise(others.y, pair->scale.speed));
    WRITE(pair->page->out, "</div>\n");
}

static void work_per_axis_mistake(const Pair *pair)
{
    const Page *page = pair->page;
    const ReportWords *words = page->words;
    STEP(page, words->per_axis);
    ALGEBRA(page, "v₁′ = [(m₁ − e m₂) v₁ + (1 + e) m₂ v₂|m₁ + m₂]");
    write_per_axis(pair, &pair->a, &pair->b);
    write_per_axis(pair, &pair->b, &pair->a);
    Vec2 offset = vec2_sub(pair->b.state->position, pair->a.state->position);
    if (vec2_dot(vec2_sub(pair->a.state->velocity_before, pair->b.state->velocity_before),
                 offset) <= 0) {
        STEP(page, words->per_axis_parting);
        return;
    }
    Vec2 kick = vec2_sub(pair->b.state->velocity_after, pair->b.state->velocity_before);
    Vec2 parts = vec2(vec2_dot(kick, pair->normal), fabs(vec2_dot(kick, pair->tangent)));
    if (pair->on_axis || maths_angle_degrees(parts) < HEAD_ON) {
        STEP(page, words->per_axis_lucky);
        return;
    }
    STEP(page, words->per_axis_angle, page_angle(parts).text);
    STEP(page, words->real_answer);
    write_axes(pair);
    write_split(pair, &pair->a);
    write_split(pair, &pair->b);
    double a_after = write_normal_result(pair, &pair->a, &pair->b);
    double b_after = write_normal_result(pair, &pair->b, &pair->a);
    write_recombined(pair, &pair->a, a_after);
    write_recombined(pair, &pair->b, b_after);
}

static const char *normal_sentence(const Page *page, const ImpactGroup *group)
{
    const Impact *impact = &group->impacts[0];
    if (impact->kind == IMPACT_SNAP) {
        return page->words->find_string_normal;
    }
    for (int i = 0; i < group->ball_count; i++) {
        if (ball_is_box(html_ball_of(page, &group->balls[i]))) {
            return page->words->find_face_normal;
        }
    }
    return impact->b >= 0 ? page->words->find_normal : page->words->find_wall_normal;
}

void html_board_pair(const Page *page, const ImpactGroup *group)
{
    const Impact *impact = &group->impacts[0];
    Vec2 axis = html_group_axis(group);
    bool on_axis = !vec2_is_zero(axis);
    Pair pair = {.page = page,
                 .b.mark = "",
                 .normal = on_axis ? axis : impact->normal,
                 .tangent = vec2_perp(impact->normal),
                 .on_axis = on_axis,
                 .u = on_axis ? "v" : "u",
                 .e = impact->restitution,
                 .find_normal = normal_sentence(page, group),
                 .scale = motion_scale_of_group(page->model, group)};
    if (impact_is_from_outside(impact->kind)) {
        pair.a = side_of(&pair, &group->balls[impact->a], "");
        if (impact->kind == IMPACT_PUSH) {
            work_push(&pair, impact);
        } else {
            work_wall(&pair, impact->kind);
        }
        return;
    }
    pair.a = side_of(&pair, &group->balls[impact->a], "₁");
    pair.b = side_of(&pair, &group->balls[impact->b], "₂");
    if (impact->kind == IMPACT_EXPLOSION) {
        work_explosion(&pair, impact);
    } else if (impact->kind == IMPACT_OVERLAP) {
        work_detection(&pair);
    } else if (page->model->method == METHOD_COMPONENTWISE) {
        work_per_axis_mistake(&pair);
    } else {
        work_bounce(&pair);
    }
}
