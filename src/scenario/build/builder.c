#include "scenario/build/builder.h"

#include "scenario/build/apparatus.h"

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

/* Each stage builds on the one before it, so the first that fails is the last. */
static void arrange_scene(Builder *builder, int errors_before)
{
    static void (*const stages[])(Builder *) = {require_moving_ball, meet_arrange, radii_choose,
                                                apparatus_finish, placement_run};
    for (int i = 0; i < COUNT_OF(stages); i++) {
        if (builder->diagnostics->error_count == errors_before && is_scene_sound(builder->root)) {
            stages[i](builder);
        }
    }
}

void scenario_build(Scenario *scenario, Node *root, Commons *commons)
{
    Builder builder = {scenario, root, commons, .diagnostics = commons->diagnostics};
    Restitution restitution = builder_read_restitution(root);
    *scenario = (Scenario){
        .model = {.restitution =
                      restitution.kind == RESTITUTION_UNSET ? restitution_of(1) : restitution,
                  .method = (Method)node_number(root, "model", METHOD_EXACT)},
        .presentation = {.title = arena_copy_string(commons->strings, node_text(root, "title", "")),
                         .label = "",
                         .question = ""},
    };
    int errors_before = builder.diagnostics->error_count;
    apparatus_gravity(&builder);
    walls_read(&builder);
    balls_read(&builder);
    fills_read(&builder);
    balls_name(&builder);
    apparatus_read(&builder);
    explosions_read(&builder);
    arrange_scene(&builder, errors_before);
    timing_read(&builder);
    claims_read(&builder);
    video_read(&builder);
    free(builder.listed.items);
    ARRAY_FREE(&builder.fills);
    name_index_destroy(&builder.names);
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
