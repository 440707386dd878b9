#include "sheet/exercise.h"

#include <string.h>

#include "run/run.h"

Status exercise_verify(Exercise *exercise, const Lesson *lesson, Diagnostics *diagnostics)
{
    const Presentation *presentation = &lesson->panels[0].presentation;
    const Quiz *quiz = &presentation->video.quiz;
    *exercise =
        (Exercise){.lesson = lesson,
                   .runs = memory_allocate((size_t)lesson->panel_count, sizeof *exercise->runs),
                   .title = presentation->title,
                   .question = !*presentation->question && quiz->is_set ? quiz->question
                                                                        : presentation->question};
    if (quiz->choices.count > 0 && strcmp(quiz->question, exercise->question) == 0) {
        exercise->quiz = quiz;
    }
    for (int i = 0; i < lesson->panel_count; i++) {
        const Scenario *scenario = &lesson->panels[i];
        Verification run;
        Status status = run_verify(&run, &scenario->model, &scenario->claims,
                                   (RunObserver){.threads = 1}, diagnostics);
        if (status != STATUS_OK) {
            return status;
        }
        exercise->runs[i] = run;
    }
    return STATUS_OK;
}

void exercise_free(Exercise *exercise)
{
    for (int i = 0; exercise->runs && i < exercise->lesson->panel_count; i++) {
        verification_free(&exercise->runs[i]);
    }
    free(exercise->runs);
    *exercise = (Exercise){0};
}

bool exercise_passed(const Exercise *exercise)
{
    return verification_all_passed(exercise->runs, exercise->lesson->panel_count);
}

bool exercise_asks(const Exercise *exercise)
{
    for (int i = 0; i < exercise->lesson->panel_count; i++) {
        if (exercise->lesson->panels[i].problem.answer_count > 0) {
            return true;
        }
    }
    return false;
}

bool scenario_omits_mass(const Scenario *scenario, int ball)
{
    return !scenario->model.balls.items[ball].fixed &&
           !problem_find(&scenario->problem, OWNER_BALL, ball, WHEN_NONE, QUANTITY_MASS);
}

const Variable *exercise_variable(const Exercise *exercise, int panel, const char *path)
{
    const Problem *problem = &exercise->lesson->panels[panel].problem;
    for (int i = 0; i < problem->variables.count; i++) {
        if (strcmp(problem->variables.items[i].path, path) == 0) {
            return &problem->variables.items[i];
        }
    }
    return NULL;
}
