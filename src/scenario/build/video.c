/* The `video` settings. */
#include "scenario/build/builder.h"

#define THINKING_SECONDS 10.0

/* Rounding can bring an impact a hair earlier than it was staged, and a caption must not miss it.
 */
#define JUST_SHORT (1 - 1e-7)

enum {
    TELEVISION_DENOMINATOR = 1001
};

static void read_size(Diagnostics *diagnostics, const Node *node, VideoSettings *video)
{
    Vec2 size = node_vector(node, "size", vec2(1920, 1080));
    video->width = (int)size.x;
    video->height = (int)size.y;
    if (video->width % 2 || video->height % 2) {
        node_error(diagnostics, node_member(node, "size"),
                   "a video's width and height must be even; use %dx%d",
                   video->width + video->width % 2, video->height + video->height % 2);
    }
}

/* 23.976, 29.97 and 59.94 are roundings of the television rates, n * 1000/1001. Any other rate
 * becomes the nearest simple fraction. */
static FrameRate frame_rate(double fps)
{
    double nominal = ceil(fps);
    if (fmod(nominal, 6) == 0 && nominal >= 24 &&
        fabs(fps - nominal * 1000 / TELEVISION_DENOMINATOR) < 0.005) {
        return (FrameRate){(int)nominal * 1000, TELEVISION_DENOMINATOR};
    }
    FrameRate best = {(int)nominal, 1};
    double least_error = nominal - fps;
    for (int denominator = 1; denominator <= TELEVISION_DENOMINATOR; denominator++) {
        double numerator = rint(fps * denominator);
        double error = fabs(numerator / denominator - fps);
        if (error < least_error) {
            best = (FrameRate){(int)numerator, denominator};
            least_error = error;
        }
    }
    return best;
}

static int compare_indexes(const void *first, const void *second)
{
    int64_t a = *(const int64_t *)first;
    int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

static void read_pause(Diagnostics *diagnostics, const Node *pause, VideoSettings *video)
{
    Node *collisions = node_member(pause, "collisions");
    video->pause = node_number(pause, "length", 0);
    video->pause_place = collisions ? collisions->place : pause ? pause->place : NOWHERE;
    if (!node_is_sound(collisions)) {
        return;
    }
    if (collisions->count == 0) {
        node_error(diagnostics, collisions,
                   "this list names no collision to pause at; add one, or remove pause");
        return;
    }
    int64_t *indexes = memory_allocate((size_t)collisions->count, sizeof *indexes);
    int count = 0;
    FOR_CHILDREN (index, collisions) {
        indexes[count++] = (int64_t)index->number;
    }
    qsort(indexes, (size_t)count, sizeof *indexes, compare_indexes);
    for (int i = 0; i < count; i++) {
        if (i == 0 || indexes[i] != indexes[i - 1]) {
            ARRAY_PUSH(&video->pause_collisions, indexes[i]);
        }
    }
    free(indexes);
}

static unsigned read_set(const Node *list)
{
    unsigned set = 0;
    FOR_CHILDREN (word, list) {
        set |= (unsigned)word->number;
    }
    return set;
}

/* Where carom stages the scene, the user cannot know the time of its impact. */
static double read_caption_time(Builder *builder, Node *caption, const char *key, double fallback)
{
    const Scenario *scenario = builder->scenario;
    double time = node_number(caption, key, fallback);
    if (time != WORD_IMPACT) {
        return time;
    }
    if (scenario->has_meet) {
        return scenario->meet_time * JUST_SHORT;
    }
    double first =
        scenario->model.pushes.count > 0 ? scenario->model.pushes.items[0].time : INFINITY;
    if (scenario->model.explosions.count > 0) {
        first = lesser(first, scenario->model.explosions.items[0].time);
    }
    if (isinf(first) && builder->diagnostics->error_count == 0) {
        node_error(builder->diagnostics, node_member(caption, key),
                   "the time of the impact is known only where carom places the balls; write a "
                   "time, or collision: 1");
    }
    return isinf(first) ? fallback : first;
}

static void read_caption(Builder *builder, Node *node)
{
    Caption caption = {arena_copy_string(builder->commons->strings, node_text(node, "text", "")),
                       read_caption_time(builder, node, "from", 0),
                       read_caption_time(builder, node, "to", INFINITY),
                       (int64_t)node_number(node, "collision", 0), node->place};
    /* After another error, the time of the impact has not been worked out. */
    bool has_times =
        builder->diagnostics->error_count == 0 ||
        (node_number(node, "from", 0) != WORD_IMPACT && node_number(node, "to", 0) != WORD_IMPACT);
    if (caption.collision > 0 && (node_member(node, "from") || node_member(node, "to"))) {
        node_error(builder->diagnostics, node,
                   "this caption has both a collision and times; keep either collision, or from "
                   "and to");
    } else if (has_times && caption.to <= caption.from) {
        node_error(builder->diagnostics, node_member(node, "to"),
                   "this caption ends before it has begun; make to later than from");
    }
    ARRAY_PUSH(&builder->scenario->presentation.video.captions, caption);
}

static void read_view(Diagnostics *diagnostics, const Node *node, VideoSettings *video)
{
    Node *view = node_member(node, "view");
    if (!node_is_sound(view)) {
        return;
    }
    video->has_view = true;
    video->view = node_rect(node, "view", rect_empty());
    video->view_place = view->place;
    if (rect_width(video->view) <= 0 || rect_height(video->view) <= 0) {
        node_error(diagnostics, view,
                   "this view has no area; give two opposite corners, as in [[0, 0], [4, 3]]");
    }
}

static const char *keep_text(const Builder *builder, const char *text)
{
    return arena_copy_string(builder->commons->strings, text);
}

static void read_quiz(Builder *builder, const Node *node, Quiz *quiz)
{
    const char *question = builder->scenario->presentation.question;
    *quiz = (Quiz){.is_set = node_is_sound(node),
                   .question = keep_text(builder, node_text(node, "question", question)),
                   .answer = (int)node_number(node, "answer", 0),
                   .think = node_number(node, "think", THINKING_SECONDS),
                   .place = node ? node->place : NOWHERE};
    if (!quiz->is_set) {
        return;
    }
    Node *choices = node_member(node, "choices");
    FOR_CHILDREN (choice, choices) {
        ARRAY_PUSH(&quiz->choices, keep_text(builder, choice->text));
    }
    if (quiz->choices.count == 1) {
        node_error(builder->diagnostics, choices,
                   "one choice is no choice; list at least two, as in [Left, Right]");
    } else if (quiz->answer > quiz->choices.count) {
        node_error(builder->diagnostics, node_member(node, "answer"),
                   "the quiz has %d choices, and this is none of them; list it under choices",
                   quiz->choices.count);
    }
}

void video_read(Builder *builder)
{
    Scenario *scenario = builder->scenario;
    const Node *node = node_member(builder->root, "video");
    const Node *slow_motion = node_member(node, "slow_motion");
    double slowing = node_number(slow_motion, "factor", 1);
    const char *font = node_text(node, "font", "");
    scenario->presentation.video = (VideoSettings){
        .fps = frame_rate(node_number(node, "fps", 60)),
        .speed = node_number(node, "speed", 0),
        .slow_factor = greater(slowing, 1 / slowing),
        .slow_window = node_number(slow_motion, "window", 0),
        .has_show = node_member(node, "show"),
        .show = read_set(node_member(node, "show")),
        .graphs = read_set(node_member(node, "graphs")),
        .frame = (ReferenceFrame)node_number(node, "frame", FRAME_LAB),
        .theme = (ThemeName)node_number(node, "theme", THEME_DARK),
        .language = (Language)node_number(node, "language", LANGUAGE_ENGLISH),
        .font = font[0] ? arena_copy_string(builder->commons->strings, font) : NULL,
        .sound = node_number(node, "sound", 0) != 0,
        .has_graphs = node_member(node, "graphs"),
        .has_hold = node_member(node, "hold"),
        .hold = node_number(node, "hold", 0),
        .text_size = node_number(node, "text_size", 1),
        .hidden = read_set(node_member(node, "hide")),
    };
    scenario->presentation.question = keep_text(builder, node_text(builder->root, "question", ""));
    read_quiz(builder, node_member(node, "quiz"), &scenario->presentation.video.quiz);
    read_size(builder->diagnostics, node, &scenario->presentation.video);
    read_pause(builder->diagnostics, node_member(node, "pause"), &scenario->presentation.video);
    read_view(builder->diagnostics, node, &scenario->presentation.video);
    FOR_CHILDREN (caption, node_member(node, "captions")) {
        if (!caption->broken) {
            read_caption(builder, caption);
        }
    }
}
