#include "sheet/variants.h"

#include <string.h>

#include "base/hash.h"
#include "platform/interrupt.h"
#include "sheet/givens.h"

enum {
    MOST_DRAWS = 4000,   /* for one version */
    MOST_SOLVINGS = 120, /* likewise; after half of them, a draw changes only some givens */
    MOST_COLLISIONS = 50 /* a run with more is nothing to work by hand */
};

#define MOST_ANSWER_CHANGE 4.0 /* as a factor, either way */
#define NOISE 1e-9

struct Variants {
    const Exercise *original;
    LessonSource source;
    Givens givens;
    bool can_vary;
    Random random;
    int usual_warnings;      /* of the original */
    ARRAY(uint64_t) tried;   /* hashes of the factors */
    ARRAY(uint64_t) answers; /* hashes, of the original and each version */

    /* The version drawn last. */
    ARRAY(char *) settings;
    Buffer title, question;
    Lesson lesson;
    Exercise exercise;
};

static void clear_version(Variants *variants)
{
    exercise_free(&variants->exercise);
    lesson_free(&variants->lesson);
    for (int i = 0; i < variants->settings.count; i++) {
        free(variants->settings.items[i]);
    }
    variants->settings.count = 0;
    buffer_clear(&variants->title);
    buffer_clear(&variants->question);
    for (int i = 0; i < variants->source.overrides.count; i++) {
        ARRAY_PUSH(&variants->settings, memory_copy_string(variants->source.overrides.settings[i]));
    }
}

/* What the file claims is about its own numbers. That a wrong model fails holds for any. */
static void drop_claims(Scenario *scenario)
{
    int kept = 0;
    for (int i = 0; i < scenario->claims.count; i++) {
        if (scenario->claims.items[i].kind == CLAIM_FAILS) {
            scenario->claims.items[kept++] = scenario->claims.items[i];
        }
    }
    scenario->claims.count = kept;
}

/* Returns the number of warnings, or -1 unless it reads, runs and passes. */
static int solve(Variants *variants)
{
    Diagnostics diagnostics = {0};
    Overrides overrides = {(const char *const *)variants->settings.items, variants->settings.count};
    Status status = lesson_load_text(&variants->lesson, variants->source.path,
                                     variants->source.text, overrides, &diagnostics);
    for (int i = 0; i < variants->lesson.panel_count; i++) {
        drop_claims(&variants->lesson.panels[i]);
    }
    if (status == STATUS_OK) {
        status = exercise_verify(&variants->exercise, &variants->lesson, &diagnostics);
    }
    int warnings = diagnostics.list.count;
    diagnostics_free(&diagnostics);
    return status == STATUS_OK && exercise_passed(&variants->exercise) ? warnings : -1;
}

static bool write_texts(Variants *variants)
{
    const Exercise *original = variants->original;
    const Givens *givens = &variants->givens;
    const Problem *problem = &original->lesson->panels[0].problem;
    bool is_exact = givens_rewrite(givens, original->title, "", &variants->title) &&
                    givens_rewrite(givens, givens->keeps_question ? original->question : "", "",
                                   &variants->question);
    Buffer typed = {0};
    for (int i = 0; is_exact && i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role == ROLE_GIVEN) {
            buffer_clear(&typed);
            is_exact = givens_rewrite(givens, variable->typed, variable->unit, &typed);
            if (strcmp(buffer_string(&typed), variable->typed) != 0) {
                ARRAY_PUSH(&variants->settings,
                           string_printf("%s=%s", variable->setting, buffer_string(&typed)));
            }
        }
    }
    buffer_free(&typed);
    return is_exact;
}

static int sign_beside(double value, double scale)
{
    return (value > NOISE * scale) - (value < -NOISE * scale);
}

static bool points_the_same_way(const Variable *was, const Variable *now)
{
    double old_size = vec2_length(was->value), size = vec2_length(now->value);
    return sign_beside(was->value.x, old_size) == sign_beside(now->value.x, size) &&
           sign_beside(was->value.y, old_size) == sign_beside(now->value.y, size);
}

/* The reader must have taken the very number that the question now states. */
static bool is_given_as_drawn(const Variants *variants, const Variable *was, const Variable *now)
{
    Buffer drawn = {0};
    givens_rewrite(&variants->givens, was->typed, was->unit, &drawn);
    Numerals meant = numerals_find(buffer_string(&drawn), was->unit);
    Numerals read = numerals_find(now->typed, now->unit);
    bool agrees = meant.count == read.count;
    for (int i = 0; agrees && i < meant.count; i++) {
        agrees = numerals_agree(&meant.items[i], &read.items[i]);
    }
    ARRAY_FREE(&meant);
    ARRAY_FREE(&read);
    buffer_free(&drawn);
    return agrees;
}

static bool is_answer_alike(const Variable *was, const Variable *now)
{
    double old_size = vec2_length(was->value), size = vec2_length(now->value);
    return size <= MOST_ANSWER_CHANGE * old_size && old_size <= MOST_ANSWER_CHANGE * size;
}

/* What bounced back still does, and nothing has become absurdly large or small. */
static bool tells_the_same_story(const Variants *variants, int panel)
{
    const Problem *problem = &variants->original->lesson->panels[panel].problem;
    CollisionCounts before = variants->original->runs[panel].collisions;
    CollisionCounts after = variants->exercise.runs[panel].collisions;
    bool is_same = before.total == after.total && before.ball == after.ball &&
                   problem->solution_count == variants->lesson.panels[panel].problem.solution_count;
    for (int i = 0; is_same && i < problem->variables.count; i++) {
        const Variable *was = &problem->variables.items[i];
        const Variable *now = exercise_variable(&variants->exercise, panel, was->path);
        if (was->role != ROLE_IMPLIED) {
            is_same = now && now->role == was->role && points_the_same_way(was, now) &&
                      (was->role == ROLE_GIVEN ? is_given_as_drawn(variants, was, now)
                                               : is_answer_alike(was, now));
        }
    }
    return is_same;
}

static uint64_t hash_answers(const Lesson *lesson)
{
    uint64_t hash = HASH_START;
    for (int panel = 0; panel < lesson->panel_count; panel++) {
        const Problem *problem = &lesson->panels[panel].problem;
        for (int i = 0; i < problem->variables.count; i++) {
            const Variable *variable = &problem->variables.items[i];
            if (variable->role == ROLE_ASKED || problem->answer_count == 0) {
                Phrase text = variable_text(variable, variable->value);
                hash = hash_bytes(hash, text.text, strlen(text.text));
            }
        }
    }
    return hash;
}

static uint64_t hash_sizes(const Givens *givens)
{
    uint64_t hash = HASH_START;
    for (int i = 0; i < givens->list.count; i++) {
        const Given *given = &givens->list.items[i];
        hash = hash_double(hash, given->numeral.size * given->factor);
    }
    return hash;
}

static bool is_among(const uint64_t *hashes, int count, uint64_t hash)
{
    for (int i = 0; i < count; i++) {
        if (hashes[i] == hash) {
            return true;
        }
    }
    return false;
}

static bool try_version(Variants *variants, bool needs_new_answers)
{
    clear_version(variants);
    int warnings = write_texts(variants) ? solve(variants) : -1;
    bool is_fit = warnings >= 0 && warnings <= variants->usual_warnings;
    for (int i = 0; is_fit && i < variants->lesson.panel_count; i++) {
        is_fit = tells_the_same_story(variants, i);
    }
    uint64_t answers = hash_answers(&variants->lesson);
    if (is_fit && needs_new_answers &&
        is_among(variants->answers.items, variants->answers.count, answers)) {
        return false; /* It may yet serve, if the answers turn out not to depend on the givens. */
    }
    ARRAY_PUSH(&variants->tried, hash_sizes(&variants->givens));
    if (!is_fit) {
        return false;
    }
    ARRAY_PUSH(&variants->answers, answers);
    variants->exercise.title = buffer_string(&variants->title);
    variants->exercise.question = buffer_string(&variants->question);
    variants->exercise.quiz = NULL;
    return true;
}

Variants *variants_create(const Exercise *original, LessonSource source, uint64_t seed,
                          Diagnostics *diagnostics)
{
    Variants *variants = memory_allocate(1, sizeof *variants);
    *variants = (Variants){.original = original, .source = source, .givens = givens_find(original)};
    /* A problem gets the same numbers whatever its words, and whatever shares its sheet. */
    variants->random.state = hash_integer(hash_sizes(&variants->givens), seed);
    variants->can_vary = givens_can_vary(&variants->givens);
    for (int i = 0; i < original->lesson->panel_count; i++) {
        variants->can_vary &= original->runs[i].collisions.total <= MOST_COLLISIONS;
    }
    if (!variants->can_vary) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "every version has the file's own numbers; only the typed givens "
                            "of a few bodies with a few collisions can vary");
        return variants;
    }
    if (*original->question && !variants->givens.keeps_question) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "the versions list their givens in place of the question, since it has "
                            "%s; to keep it, word it with just the givens, in figures",
                            variants->givens.obstacle.text);
    }
    clear_version(variants);
    variants->usual_warnings = solve(variants);
    ARRAY_PUSH(&variants->answers, hash_answers(original->lesson));
    return variants;
}

void variants_destroy(Variants *variants)
{
    if (variants) {
        variants->source.overrides.count = 0;
        clear_version(variants);
        ARRAY_FREE(&variants->settings);
        ARRAY_FREE(&variants->tried);
        ARRAY_FREE(&variants->answers);
        buffer_free(&variants->title);
        buffer_free(&variants->question);
        givens_free(&variants->givens);
        free(variants);
    }
}

Status variants_next(Variants *variants, const Exercise **exercise, Diagnostics *diagnostics)
{
    *exercise = variants->original;
    if (!variants->can_vary) {
        return STATUS_OK;
    }
    for (int draws = 0, solvings = 0; draws < MOST_DRAWS && solvings < MOST_SOLVINGS; draws++) {
        bool is_early = draws < MOST_DRAWS / 2 && solvings < MOST_SOLVINGS / 2;
        if (!givens_choose(&variants->givens, &variants->random, is_early)) {
            continue;
        }
        uint64_t sizes = hash_sizes(&variants->givens);
        if (is_among(variants->tried.items, variants->tried.count, sizes)) {
            continue;
        }
        if (try_version(variants, solvings++ < MOST_SOLVINGS / 10)) {
            *exercise = &variants->exercise;
            return STATUS_OK;
        }
        if (interrupt_signal()) {
            return STATUS_INTERRUPTED;
        }
    }
    diagnostics_warning(diagnostics, NOWHERE,
                        "some versions have the file's own numbers, since too few other "
                        "round ones suit it; ask for fewer versions, or remove a given that the "
                        "others already settle");
    return STATUS_OK;
}
