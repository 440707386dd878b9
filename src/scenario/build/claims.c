/* `expect`: each number typed becomes a claim with its own tolerance. */
#include <string.h>

#include "scenario/build/builder.h"
#include "scenario/units/quantity.h"

/* The relative tolerance of a number with no last digit, such as 1/3. */
#define EXACT 1e-9

typedef struct {
    const char *key;
    ClaimKind kind; /* of a pair's x; its y is the next */
    Dimension dimension;
    bool is_about_ball;
} Subject;

static const Subject SUBJECTS[] = {
    {"speed", CLAIM_SPEED, DIMENSION_SPEED, true},
    {"angle", CLAIM_ANGLE, DIMENSION_ANGLE, true},
    {"velocity", CLAIM_VELOCITY_X, DIMENSION_SPEED, true},
    {"position", CLAIM_POSITION_X, DIMENSION_LENGTH, true},
    {"collisions", CLAIM_COLLISIONS, DIMENSION_NUMBER, false},
    {"energy_lost", CLAIM_ENERGY_LOST, DIMENSION_ENERGY, false},
};

typedef struct {
    Builder *builder;
    int ball;
    Node *within;
    bool used_within;
} Entry;

static double starting_kinetic_energy(const Scenario *scenario)
{
    double energy = 0;
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        energy += ball_kinetic_energy(ball, ball->velocity, ball->spin);
    }
    return energy;
}

static bool read_percentage(const char *text, Quantity *share)
{
    return quantity_parse(text, DIMENSION_RATIO, share, NULL) &&
           strcmp(share->unit.symbol, "%") == 0;
}

/* A number as it was claimed. Amounts are in SI. */
typedef struct {
    double value, precision, unit_size;
} Claimed;

static Claimed read_claimed(const Entry *entry, const Subject *subject, Node *number)
{
    if (subject->kind == CLAIM_COLLISIONS) {
        return (Claimed){number->number, 0, 1};
    }
    const Notation *notation = number->notation;
    if (!notation->is_percentage) {
        return (Claimed){number->number, notation->precision, notation->unit_size};
    }
    double whole = starting_kinetic_energy(entry->builder->scenario);
    if (whole == 0) {
        node_error(entry->builder->diagnostics, number,
                   "nothing moves at the start, so there is no energy to take a percentage of; "
                   "give the loss in joules");
    }
    return (Claimed){number->number * whole, notation->precision * whole, whole / 100};
}

/* `size` is what a percentage is of: the number, or the length of the pair that it is in. */
static double tolerance_of(Entry *entry, const Subject *subject, const Claimed *claimed,
                           double size)
{
    Quantity within;
    if (entry->within && read_percentage(entry->within->text, &within) && within.value >= 0) {
        entry->used_within = true;
        return greater(within.value * size, size > 0 ? 0 : claimed->precision);
    }
    if (entry->within && quantity_parse(entry->within->text, subject->dimension, &within, NULL) &&
        within.value >= 0) {
        entry->used_within = true;
        return within.value;
    }
    bool is_exact = claimed->precision == 0 && subject->kind != CLAIM_COLLISIONS;
    return is_exact ? EXACT * size : claimed->precision;
}

static void add_claim(Entry *entry, const Subject *subject, Node *number, int axis, double size)
{
    Arena *strings = entry->builder->commons->strings;
    Claimed claimed = read_claimed(entry, subject, number);
    Claim claim = {.kind = (ClaimKind)((int)subject->kind + axis),
                   .ball = subject->is_about_ball ? entry->ball : -1,
                   .value = claimed.value,
                   .unit_size = claimed.unit_size,
                   .place = number->place};
    claim.tolerance = tolerance_of(entry, subject, &claimed, greater(size, fabs(claimed.value)));
    claim.typed = arena_copy_string(strings, number->text);
    claim.unit = arena_copy_string(strings, number->notation ? number->notation->unit : "");
    ARRAY_PUSH(&entry->builder->scenario->claims, claim);
}

static void add_claims(Entry *entry, const Subject *subject, Node *value)
{
    if (value->kind == NODE_SCALAR) {
        add_claim(entry, subject, value, 0, 0);
        return;
    }
    double size = vec2_length(vec2(value->first->number, value->last->number));
    add_claim(entry, subject, value->first, 0, size);
    add_claim(entry, subject, value->last, 1, size);
}

static void add_failure(Builder *builder, Node *check)
{
    if (check->number == CHECK_EXPECT) {
        node_error(builder->diagnostics, check,
                   "a claim cannot be about the claims themselves; name a check of the physics");
        return;
    }
    /* Where models are compared, the failure shown on purpose is that of the wrong ones. */
    if (!builder->commons->varies_model || builder->scenario->model.method != METHOD_EXACT) {
        ARRAY_PUSH(&builder->scenario->claims, (Claim){.kind = CLAIM_FAILS,
                                                       .ball = -1,
                                                       .typed = check_name((Check)check->number),
                                                       .unit_size = 1,
                                                       .unit = "",
                                                       .check = (int)check->number,
                                                       .place = check->place});
    }
}

static void read_entry(Builder *builder, Node *node)
{
    Node *name = node_member(node, "ball");
    Entry entry = {builder, name ? balls_find(builder, name) : -1, node_member(node, "within"),
                   false};
    bool needs_ball = false;
    bool claims_something = node_member(node, "fails");
    for (int i = 0; i < COUNT_OF(SUBJECTS); i++) {
        Node *value = node_member(node, SUBJECTS[i].key);
        if (value) {
            add_claims(&entry, &SUBJECTS[i], value);
            needs_ball |= SUBJECTS[i].is_about_ball;
            claims_something = true;
        }
    }
    FOR_CHILDREN (check, node_member(node, "fails")) {
        add_failure(builder, check);
    }
    if (needs_ball && !name) {
        node_error(builder->diagnostics, node, "this claim names no ball; add one, as in ball: A");
    } else if (!claims_something || (name && !needs_ball)) {
        node_error(builder->diagnostics, node, "this entry claims nothing%s; add %s",
                   name ? " about its ball" : "",
                   name ? "speed, angle, velocity or position"
                        : "a claim, as in {ball: B, speed: 3.00}");
    } else if (entry.within && !entry.used_within) {
        node_error(builder->diagnostics, entry.within,
                   "within \"%s\" suits none of this entry's claims; write a percentage such as "
                   "2%%, or an amount of what is claimed",
                   entry.within->text);
    }
}

void claims_read(Builder *builder)
{
    FOR_CHILDREN (node, node_member(builder->root, "expect")) {
        if (!node->broken) {
            read_entry(builder, node);
        }
    }
}
