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
} Side;

typedef struct {
    const Page *page;
    Side a, b; /* `b` is unused against a wall */
    Vec2 normal, tangent;
    bool on_axis;  /* nothing needs splitting, and `normal` is the positive direction */
    const char *u; /* the symbol for a velocity along `normal` */
    double e;
    double speed; /* beside which small speeds are rounding error */
} Pair;

static Side side_of(const Pair *pair, const ImpactBall *state, const char *mark)
{
    const Ball *ball = html_ball_of(pair->page, state);
    return (Side){mark,
                  state,
                  ball->mass,
                  ball->radius,
                  page_tidy(vec2_dot(state->velocity_before, pair->normal), pair->speed),
                  page_tidy(vec2_dot(state->velocity_before, pair->tangent), pair->speed)};
}

static double head_on_result(const Pair *pair, const Side *self, double own, const Side *other,
                             double others)
{
    double result =
        ((self->mass - pair->e * other->mass) * own + (1 + pair->e) * other->mass * others) /
        (self->mass + other->mass);
    return page_tidy(result, pair->speed);
}

/* Writes the head-on formula with its numbers, from the first equals sign on. */
static void write_head_on(const Pair *pair, const Side *self, double own, const Side *other,
                          double others)
{
    WRITE(pair->page,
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
        side->mark, page_vector(side->state->velocity_before, pair->speed).text, NUMBER(side->u),
        NUMBER(side->w));
}

static void write_recombined(const Pair *pair, const Side *side, double u_after)
{
    Vec2 velocity = vec2_add_scaled(vec2_scale(pair->normal, u_after), pair->tangent, side->w);
    ALGEBRA(pair->page,
            "<b>v</b>{1}′ = <span class=\"normal\">{2}</span> <b>n</b> + "
            "<span class=\"tangent\">{3}</span> <b>t</b> = <mark>{4} m/s</mark>",
            side->mark, NUMBER(u_after), TERM(side->w), page_vector(velocity, pair->speed).text);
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
    STEP(page, b->state ? page->words->find_normal : page->words->find_wall_normal);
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
    WRITE(pair->page,
          "<div class=\"algebra\">{3}{1}′ = "
          "[(m{1} − e m{2}) {3}{1} + (1 + e) m{2} {3}{2}|m₁ + m₂]",
          self->mark, other->mark, pair->u);
    write_head_on(pair, self, self->u, other, other->u);
    WRITE(pair->page, "</div>\n");
    return head_on_result(pair, self, self->u, other, other->u);
}

static double write_reduced_mass(const Pair *pair)
{
    double reduced = pair->a.mass * pair->b.mass / (pair->a.mass + pair->b.mass);
    ALGEBRA(pair->page, "{1} μ = [m₁m₂|m₁ + m₂] = [{2} × {3}|{2} + {3}] = {4} kg",
            pair->page->words->reduced_mass, TERM(pair->a.mass), TERM(pair->b.mass),
            NUMBER(reduced));
    return reduced;
}

static void write_loss(const Pair *pair, const char *formula, double mass, double closing)
{
    ALGEBRA(pair->page, "{1} = {2} = ½ × {3} × (1 − {4}²) × {5}² = <mark>{6} J</mark>",
            pair->page->words->loss, LABEL(formula, pair->u).text, TERM(mass), TERM(pair->e),
            TERM(closing), NUMBER(mass * (1 - pair->e * pair->e) * closing * closing / 2));
}

/* The two equations that the head-on formula solves. */
static void work_laws(const Pair *pair)
{
    const Page *page = pair->page;
    const Side *a = &pair->a, *b = &pair->b;
    double momentum =
        page_tidy(a->mass * a->u + b->mass * b->u, a->mass * fabs(a->u) + b->mass * fabs(b->u));
    STEP(page, page->words->two_laws, NUMBER(pair->e));
    ALGEBRA(page, "m₁v₁′ + m₂v₂′ = m₁v₁ + m₂v₂ = {1} × {2} + {3} × {4} = {5} kg·m/s", TERM(a->mass),
            TERM(a->u), TERM(b->mass), TERM(b->u), NUMBER(momentum));
    ALGEBRA(page, "v₂′ − v₁′ = e (v₁ − v₂) = {1} × ({2} − {3}) = {4} m/s", TERM(pair->e),
            NUMBER(a->u), TERM(b->u), NUMBER(pair->e * (a->u - b->u)));
}

static void work_bounce(const Pair *pair)
{
    const Words *words = pair->page->words;
    work_split(pair);
    if (pair->on_axis) {
        work_laws(pair);
    }
    STEP(pair->page, pair->on_axis ? words->solve : words->apply_formula, NUMBER(pair->e));
    double a_after = write_normal_result(pair, &pair->a, &pair->b);
    double b_after = write_normal_result(pair, &pair->b, &pair->a);
    work_recombination(pair, a_after, b_after);
    if (pair->e != 1) {
        STEP(pair->page, pair->e > 1 ? words->predict_gain : words->predict_loss);
        double reduced = write_reduced_mass(pair);
        write_loss(pair, "½μ(1 − e²)({1}₁ − {1}₂)²", reduced, pair->a.u - pair->b.u);
    }
}

static void work_wall(const Pair *pair)
{
    const Page *page = pair->page;
    const Side *ball = &pair->a;
    double after = -pair->e * ball->u;
    work_split(pair);
    STEP(page, pair->on_axis ? page->words->reverse : page->words->reflect, NUMBER(pair->e));
    ALGEBRA(page, "{1}′ = −e {1} = −{2} × {3} = <mark>{4} m/s</mark>", pair->u, TERM(pair->e),
            TERM(ball->u), NUMBER(after));
    ALGEBRA(page, "{1} J = m ({2}′ − {2}) = {3} × ({4} − {5}) = <mark>{6} N·s</mark>",
            page->words->impulse_on_ball, pair->u, TERM(ball->mass), NUMBER(after), TERM(ball->u),
            NUMBER(ball->mass * (after - ball->u)));
    work_recombination(pair, after, 0);
    if (pair->e != 1) {
        STEP(page, pair->e > 1 ? page->words->predict_gain : page->words->predict_loss);
        write_loss(pair, "½m(1 − e²){1}²", ball->mass, ball->u);
    }
}

static double write_kick(const Pair *pair, const Side *side, double impulse)
{
    double after = page_tidy(side->u + impulse / side->mass, pair->speed);
    ALGEBRA(pair->page, "{7}{1}′ = {7}{1} {2} [J|m{1}] = {3} {2} [{4}|{5}] = <mark>{6} m/s</mark>",
            side->mark, impulse < 0 ? "−" : "+", NUMBER(side->u), NUMBER(fabs(impulse)),
            NUMBER(side->mass), NUMBER(after), pair->u);
    return after;
}

static void work_explosion(const Pair *pair, double energy)
{
    const Page *page = pair->page;
    Vec2 offset = vec2_sub(pair->b.state->position, pair->a.state->position);
    bool b_leads = vec2_dot(offset, pair->normal) > 0;
    const Side *back = b_leads ? &pair->a : &pair->b, *front = b_leads ? &pair->b : &pair->a;
    Label difference = LABEL("({1}{2} − {1}{3})", pair->u, front->mark, back->mark);
    work_split(pair);
    STEP(page, page->words->explode, NUMBER(energy));
    double reduced = write_reduced_mass(pair);
    double opening = page_tidy(front->u - back->u, pair->speed);
    double parting = sqrt(opening * opening + 2 * energy / reduced);
    ALGEBRA(page, "s² = {1}² + [2E|μ] = {2}² + [2 × {3}|{4}] = {5},&emsp;s = {6} m/s",
            difference.text, TERM(opening), TERM(energy), NUMBER(reduced),
            NUMBER(parting * parting), NUMBER(parting));

    double impulse = reduced * (parting - opening);
    STEP(page, page->words->share_impulse);
    ALGEBRA(page, "J = μ (s − {1}) = {2} × ({3} − {4}) = {5} N·s", difference.text, TERM(reduced),
            NUMBER(parting), TERM(opening), NUMBER(impulse));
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
            TERM(page_tidy(offset.x, reach)), TERM(page_tidy(offset.y, reach)),
            NUMBER(vec2_length(offset)));
    ALGEBRA(pair->page, "r₁ + r₂ = {1} + {2} = <mark>{3} m</mark>", NUMBER(pair->a.radius),
            NUMBER(pair->b.radius), NUMBER(reach));
}

static void write_per_axis(const Pair *pair, const Side *self, const Side *other)
{
    Vec2 own = self->state->velocity_before;
    Vec2 others = other->state->velocity_before;
    WRITE(pair->page, "<div class=\"algebra\">v{1}<sub>x</sub>′", self->mark);
    write_head_on(pair, self, page_tidy(own.x, pair->speed), other,
                  page_tidy(others.x, pair->speed));
    WRITE(pair->page, "</div>\n<div class=\"algebra\">v{1}<sub>y</sub>′", self->mark);
    write_head_on(pair, self, page_tidy(own.y, pair->speed), other,
                  page_tidy(others.y, pair->speed));
    WRITE(pair->page, "</div>\n");
}

static void work_per_axis_mistake(const Pair *pair)
{
    const Page *page = pair->page;
    const Words *words = page->words;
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
                 .speed = html_group_speed(group)};
    if (impact->kind == IMPACT_WALL) {
        pair.a = side_of(&pair, &group->balls[impact->a], "");
        work_wall(&pair);
        return;
    }
    pair.a = side_of(&pair, &group->balls[impact->a], "₁");
    pair.b = side_of(&pair, &group->balls[impact->b], "₂");
    if (impact->kind == IMPACT_EXPLOSION) {
        work_explosion(&pair, impact->energy);
    } else if (impact->kind == IMPACT_OVERLAP) {
        work_detection(&pair);
    } else if (page->scenario->model.method == METHOD_COMPONENTWISE) {
        work_per_axis_mistake(&pair);
    } else {
        work_bounce(&pair);
    }
}
