#include "scenario/build/builder.h"

#include "base/maths.h"

/* Whether the keys that decide where balls can be are free of errors. An unknown key might be one
 * of them, misspelt. */
static bool is_scene_sound(const Node *root)
{
    static const char *const keys[] = {
        "balls",      "fill",    "meet",  "box",     "floor", "walls", "model",
        "explosions", "gravity", "table", "contact", "push",  ""};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const Node *member = node_member(root, keys[i]);
        if (member && member->broken) {
            return false;
        }
    }
    return true;
}

Restitution builder_read_restitution(const Node *node)
{
    const Node *typed = node_member(node, "restitution");
    if (!node_is_sound(typed)) {
        return (Restitution){RESTITUTION_UNSET, 0};
    }
    return typed->number == WORD_STICK ? (Restitution){RESTITUTION_STICK, 0}
                                       : restitution_of(typed->number);
}

static void require_moving_ball(Builder *builder)
{
    if (model_moving_balls(&builder->scenario->model) == 0) {
        node_error(builder->diagnostics, builder->root,
                   "there is no ball that can move; list some under balls, or add a fill");
    }
}

static void complete_pulses(Builder *builder)
{
    const Trial *trial = builder->trial;
    Model *model = &builder->scenario->model;
    if (!isnan(trial->contact)) {
        bool is_spring = node_member(node_member(builder->root, "contact"), "stiffness");
        model->contact.measure = is_spring ? CONTACT_STIFFNESS : CONTACT_TIME;
        model->contact.value = trial->contact;
    }
    for (int i = 0; i < trial->pushes.count && i < model->pushes.count; i++) {
        PushGuess guess = trial->pushes.items[i];
        Push *push = &model->pushes.items[i];
        push->duration = isnan(guess.duration) ? push->duration : guess.duration;
        push->impulse = isnan(guess.impulse) ? push->impulse : guess.impulse;
        if (!isnan(guess.sign)) {
            push->direction = vec2_add_scaled(vec2(0, 0), trial->axis, guess.sign);
        } else if (!isnan(guess.angle)) {
            push->direction = maths_direction_degrees(guess.angle);
        }
    }
}

Builder builder_read(Scenario *scenario, Node *root, Commons *commons, const Trial *trial)
{
    Builder builder = {scenario,
                       root,
                       commons,
                       trial,
                       commons->diagnostics,
                       .errors_before = commons->diagnostics->error_count};
    Restitution restitution = builder_read_restitution(root);
    *scenario = (Scenario){
        .model = {.restitution =
                      restitution.kind == RESTITUTION_UNSET ? restitution_of(1) : restitution,
                  .method = (Method)node_number(root, "model", METHOD_EXACT)},
        .presentation = {.title = arena_copy_string(commons->strings, node_text(root, "title", "")),
                         .label = "",
                         .question = ""},
    };
    apparatus_gravity(&builder);
    walls_read(&builder);
    balls_read(&builder);
    fills_read(&builder);
    balls_name(&builder);
    apparatus_read(&builder);
    complete_pulses(&builder);
    explosions_read(&builder);
    return builder;
}

/* Each stage builds on the one before it, so the first that fails is the last. */
bool builder_arrange(Builder *builder)
{
    static void (*const stages[])(Builder *) = {require_moving_ball, staging_run, radii_choose,
                                                apparatus_finish, placement_run};
    bool is_sound = is_scene_sound(builder->root);
    for (int i = 0; i < COUNT_OF(stages) && is_sound; i++) {
        if (builder->diagnostics->error_count == builder->errors_before) {
            stages[i](builder);
        }
    }
    return is_sound && builder->diagnostics->error_count == builder->errors_before;
}

void builder_free(Builder *builder)
{
    free(builder->listed.items);
    ARRAY_FREE(&builder->fills);
    name_index_destroy(&builder->names);
}

void scenario_free(Scenario *scenario)
{
    model_free(&scenario->model);
    ARRAY_FREE(&scenario->presentation.looks);
    ARRAY_FREE(&scenario->presentation.video.quiz.choices);
    ARRAY_FREE(&scenario->claims);
    ARRAY_FREE(&scenario->problem.variables);
    ARRAY_FREE(&scenario->presentation.video.pause_collisions);
    ARRAY_FREE(&scenario->presentation.video.captions);
}
