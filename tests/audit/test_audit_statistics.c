/* Recordings of random simulated runs, with noise added: the audit must find every collision,
 * invent none, and state errors that mean what they say. */
#include <string.h>

#include "base/maths.h"
#include "base/random.h"
#include "support/auditing.h"
#include "support/lessons.h"
#include "support/simulate.h"
#include "support/testing.h"

enum {
    RUNS = 400,
    MOST_HITS = 64
};

/* Impacts any nearer to each other, or to an end, leave too few samples between them to fit. */
static const double CLEAR_FRAMES = 12;

typedef struct {
    double time, duration;
    bool is_measured; /* of the pair, or of a lone body and a wall */
    Vec2 before[2], after[2];
} Hit;

typedef struct {
    Hit hits[MOST_HITS];
    int count, bodies;
    bool is_planar, has_own_zeros;
    double masses[2], rate, noise, loss, duration;
} Trial;

typedef struct {
    int runs, hits, missed, invented, failed, values, within_one, within_two, beyond_five;
} Score;

static double gaussian(Random *random)
{
    double radius = sqrt(-2 * maths_log(1 - random_between(random, 0, 1)));
    return radius * maths_direction(random_between(random, 0, 2 * MATHS_PI)).x;
}

static void note_group(void *context, const ImpactGroup *group)
{
    Trial *trial = context;
    if (trial->count == MOST_HITS) {
        return;
    }
    Hit *hit = &trial->hits[trial->count++];
    double duration = impact_group_duration(group);
    *hit = (Hit){group->time + duration / 2, duration,
                 .is_measured =
                     group->ball_count == trial->bodies && group->impacts->kind != IMPACT_PUSH};
    for (int i = 0; i < group->ball_count; i++) {
        hit->before[group->balls[i].ball] = group->balls[i].velocity_before;
        hit->after[group->balls[i].ball] = group->balls[i].velocity_after;
    }
}

/* Carts between end stops, pucks in a box, a soft bumper after a push, sliding coins, a bouncing
 * ball. */
static void write_scene(Buffer *yaml, Trial *trial, Random *random)
{
    static const char *const shapes[] = {"constant", "triangle", "sine"};
    int kind = random_below(random, 5);
    double speed = random_between(random, 0.3, 0.9), e = random_between(random, 0.2, 1);
    double other = random_below(random, 2) ? 0 : random_between(random, -0.5, 0.15);
    double aside = random_between(random, -0.07, 0.07);
    trial->bodies = kind == 4 ? 1 : 2;
    trial->is_planar = kind == 1 || kind == 3;
    trial->has_own_zeros = !trial->is_planar;
    trial->duration = kind == 3 ? 1.2 : 3;
    buffer_printf(yaml, "duration: %g\nrestitution: %g\n", trial->duration,
                  kind == 0 && e < 0.35 ? 0 : e);
    if (kind == 4) {
        double height = random_between(random, 1, 2);
        buffer_printf(yaml,
                      "gravity: %g\nfloor: {y: 0, restitution: 0.9}\n"
                      "balls: [{mass: %g, radius: 0.05, position: [0, %g]}]\n",
                      random_between(random, 1, 9.8), trial->masses[0], height);
        return;
    }
    buffer_append_string(yaml, kind <= 1 ? "box: {width: 2.2, height: 1, restitution: 0.6}\n" : "");
    if (kind == 2) {
        /* Drawn apart, since compilers take a call's arguments in different orders. */
        const char *shape = shapes[random_below(random, 3)];
        buffer_printf(yaml, "contact: {time: %g, shape: %s}\n", random_between(random, 0.03, 0.25),
                      shape);
        buffer_printf(yaml, "push: {ball: A, at: 0.45, time: 0.25, impulse: %g, shape: %s}\n",
                      speed * trial->masses[0], shapes[random_below(random, 3)]);
    } else if (kind == 3) {
        buffer_printf(yaml, "table: {friction: %g}\n", random_between(random, 0.002, 0.02));
    }
    buffer_printf(yaml,
                  "balls:\n"
                  "  - {name: A, mass: %g, radius: %g, position: [0.5, 0.5], velocity: [%g, 0]}\n"
                  "  - {name: B, mass: %g, radius: %g, position: [%g, %g], velocity: [%g, 0]}\n",
                  trial->masses[0], kind == 2 ? 0.25 : 0.05,
                  kind == 2   ? 0
                  : kind == 3 ? 1 + speed
                              : speed,
                  trial->masses[1], kind == 2 ? 0.25 : 0.05, kind == 2 ? 1.7 : 1.3,
                  trial->is_planar ? 0.5 + aside : 0.5, kind == 2 ? 0 : other);
}

static void record(Buffer *csv, Trial *trial, const char *yaml, Random *random)
{
    Lesson lesson = lesson_from_yaml("%s", yaml);
    Sim *sim = sim_create(&lesson.panels[0].model, (SimListener){note_group, trial, NULL});
    double zero = trial->has_own_zeros ? random_between(random, -3, 3) : 0;
    buffer_append_string(csv, trial->bodies == 1 ? "t,y\n"
                              : trial->is_planar ? "t,x1,y1,x2,y2\n"
                                                 : "t,x1,x2\n");
    for (int frame = 0; frame <= trial->duration * trial->rate; frame++) {
        advance_or_fail(sim, lesser(frame / trial->rate, trial->duration));
        buffer_printf(csv, "%.6f", sim_time(sim));
        for (int i = 0; i < trial->bodies; i++) {
            Vec2 at = sim_ball(sim, i).position;
            bool is_lost = random_between(random, 0, 1) < trial->loss;
            for (int axis = 0; axis <= trial->is_planar; axis++) {
                double value = (axis == 1 || trial->bodies == 1 ? at.y : at.x + i * zero) +
                               trial->noise * gaussian(random);
                buffer_append_string(csv, ",");
                if (!is_lost) {
                    buffer_printf(csv, "%.6f", value);
                }
            }
        }
        buffer_append_string(csv, "\n");
    }
    sim_destroy(sim);
    lesson_free(&lesson);
}

/* Decided from the truth alone. A change under three times the noise over a frame, or under a
 * twentieth of the top speed, is not one that the recording can be asked to show. */
static bool is_resolvable(const Trial *trial)
{
    double clear = CLEAR_FRAMES / trial->rate, top = 0;
    int measured = 0;
    for (int i = 0; i < trial->count; i++) {
        const Hit *hit = &trial->hits[i];
        top = greater(top, greater(vec2_length(hit->before[0]), vec2_length(hit->after[1])));
    }
    for (int i = 0; i < trial->count; i++) {
        const Hit *hit = &trial->hits[i];
        double earlier = i > 0 ? hit[-1].time + hit[-1].duration / 2 : 0;
        double later = i + 1 < trial->count ? hit[1].time - hit[1].duration / 2 : trial->duration;
        bool is_clear = lesser(hit->time - earlier, later - hit->time) > clear + hit->duration / 2;
        for (int body = 0; body < trial->bodies; body++) {
            is_clear &= vec2_distance(hit->before[body], hit->after[body]) >
                        greater(3 * trial->noise * trial->rate, top / 20);
        }
        if (hit->is_measured && !is_clear) {
            return false;
        }
        measured += hit->is_measured;
    }
    return measured > 0 && trial->count < MOST_HITS;
}

static void score_value(Score *score, double found, double error, double truth)
{
    double deviations = fabs(found - truth) / error;
    score->values++;
    score->within_one += deviations <= 1;
    score->within_two += deviations <= 2;
    score->beyond_five += deviations > 5;
}

static void score_vector(Score *score, const Trial *trial, Vec2 found, Vec2 error, Vec2 truth)
{
    score_value(score, found.x, error.x, trial->bodies == 1 ? truth.y : truth.x);
    if (error.y > 0) {
        score_value(score, found.y, error.y, truth.y);
    } else if (trial->is_planar) {
        /* A hit that is all but head-on is read along a line. */
        assert_near(truth.y, 0, 0.03);
    }
}

static void score_trial(Score *score, const Trial *trial, const Auditing *found, uint64_t seed)
{
    int matched = 0;
    for (const Hit *hit = trial->hits; hit < trial->hits + trial->count; hit++) {
        const AuditedRow *row = matched < found->rows.count ? &found->rows.items[matched] : NULL;
        if (!hit->is_measured) {
            continue;
        }
        score->hits++;
        if (!row || fabs(row->contact.time - hit->time) > 2 / trial->rate) {
            print_message("seed %d: the collision at %g s was missed\n", (int)seed, hit->time);
            score->missed++;
            continue;
        }
        for (int i = 0; i < trial->bodies; i++) {
            const AuditParty *party = i == 0 ? &row->contact.a : &row->contact.b;
            score_vector(score, trial, party->before, party->errors.before, hit->before[i]);
            score_vector(score, trial, party->after, party->errors.after, hit->after[i]);
        }
        score->failed += row->failed != 0;
        matched++;
    }
    if (matched < found->rows.count) {
        print_message("seed %d: a collision was invented\n", (int)seed);
        score->invented += found->rows.count - matched;
    }
}

static void run_trial(Score *score, uint64_t seed)
{
    static const double rates[] = {25, 30, 50, 60, 120, 240};
    Random random = {seed};
    Trial trial = {.rate = rates[random_below(&random, COUNT_OF(rates))]};
    trial.masses[0] = rint(random_between(&random, 200, 1000)) / 1000;
    trial.masses[1] = rint(random_between(&random, 200, 1000)) / 1000;
    trial.noise = 5e-5 * maths_exp(random_between(&random, 0, 3));
    trial.loss = random_below(&random, 2) * 0.05;
    Buffer yaml = {0}, csv = {0}, masses = {0};
    write_scene(&yaml, &trial, &random);
    record(&csv, &trial, yaml.bytes, &random);
    buffer_printf(&masses, trial.bodies == 1 ? "%g" : "%g,%g", trial.masses[0], trial.masses[1]);
    if (is_resolvable(&trial)) {
        Auditing found =
            auditing_with((AuditOptions){.mass = masses.bytes}, csv.bytes, csv.length, EXACTLY);
        score_trial(score, &trial, &found, seed);
        score->runs++;
        auditing_free(&found);
    }
    buffer_free(&yaml);
    buffer_free(&csv);
    buffer_free(&masses);
}

TEST(finds_every_collision_with_honest_errors)
{
    const char *asked = getenv("SCENES");
    uint64_t count = asked ? strtoull(asked, NULL, 10) : RUNS;
    Score score = {0};
    for (uint64_t seed = 1; seed <= count; seed++) {
        run_trial(&score, seed);
    }
    if (asked) {
        print_message("%d runs, %d collisions, %d missed, %d invented, %d failed; of %d velocities "
                      "%.1f%% within one error, %.1f%% within two, %d beyond five\n",
                      score.runs, score.hits, score.missed, score.invented, score.failed,
                      score.values, 100.0 * score.within_one / score.values,
                      100.0 * score.within_two / score.values, score.beyond_five);
    }
    assert_true(score.runs > (int)count / 2);
    assert_int_equal(score.missed, 0);
    assert_int_equal(score.invented, 0);
    assert_near((double)score.within_two / score.values, 0.954, 0.02);
    assert_near((double)score.within_one / score.values, 0.683, 0.04);
    assert_true(score.failed <= score.hits / 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_every_collision_with_honest_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
