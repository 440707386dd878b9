#include "scene/plan/survey.h"

#include "scene/geometry.h"

#define SAME_INSTANT 1e-9 /* of the duration */
#define NEGLIGIBLE 1e-6   /* of the top speed */

typedef struct {
    Survey *survey;
    const SurveyRequest *request;
    Freeze instant; /* the impacts so far at the latest instant */
    bool instant_featured;
    int next_featured;
    bool *in_view;
    double lowest_level; /* the least potential per kilogram at the bottom of a ball */
    Vec2 top_velocity;   /* along each axis */
} Surveyor;

static void note_velocity(Surveyor *surveyor, int ball, Vec2 velocity)
{
    Survey *survey = surveyor->survey;
    double speed = vec2_length(velocity);
    double momentum = speed * surveyor->request->scenario->model.balls.items[ball].mass;
    survey->top_speed = greater(survey->top_speed, speed);
    survey->top_momentum = greater(survey->top_momentum, momentum);
    surveyor->top_velocity = vec2(greater(surveyor->top_velocity.x, fabs(velocity.x)),
                                  greater(surveyor->top_velocity.y, fabs(velocity.y)));
    if (tracked_find(surveyor->request->tracked, ball) >= 0) {
        survey->top_tracked_speed = greater(survey->top_tracked_speed, speed);
        survey->top_tracked_momentum = greater(survey->top_tracked_momentum, momentum);
    }
}

static void note_position(Surveyor *surveyor, int ball, Vec2 position)
{
    const Scenario *scenario = surveyor->request->scenario;
    Survey *survey = surveyor->survey;
    double radius = scenario->model.balls.items[ball].radius;
    survey->reach = rect_include_disc(survey->reach, position, radius);
    if (tracked_find(surveyor->request->tracked, ball) < 0) {
        survey->crowd_reach = rect_include_disc(survey->crowd_reach, position, radius);
    }
    if (!vec2_is_zero(scenario->model.gravity)) {
        double level = -vec2_dot(scenario->model.gravity, position) -
                       vec2_length(scenario->model.gravity) * radius;
        surveyor->lowest_level = lesser(surveyor->lowest_level, level);
    }
}

static void close_instant(Surveyor *surveyor)
{
    if (surveyor->instant_featured) {
        ARRAY_PUSH(&surveyor->survey->freezes, surveyor->instant);
    }
    surveyor->instant_featured = false;
    surveyor->instant.ball_count = surveyor->instant.contact_count = 0;
}

/* A featured collision may be the last of its instant, so every instant is gathered until then. */
static void note_instant(Surveyor *surveyor, const ImpactGroup *group)
{
    const SurveyRequest *request = surveyor->request;
    if (group->time - surveyor->instant.first > SAME_INSTANT * request->scenario->model.duration) {
        close_instant(surveyor);
    }
    if (surveyor->instant_featured || surveyor->next_featured < request->featured.count) {
        freeze_add(&surveyor->instant, request->scenario, group);
    }
    while (surveyor->next_featured < request->featured.count &&
           request->featured.items[surveyor->next_featured] <= surveyor->survey->collisions) {
        surveyor->instant_featured = true;
        surveyor->next_featured++;
    }
}

static void note_sound(Survey *survey, double slice, Sound sound)
{
    int last = survey->sounds.count - 1;
    if (last < 0 || floor(survey->sounds.items[last].time / slice) != floor(sound.time / slice)) {
        ARRAY_PUSH(&survey->sounds, sound);
    } else if (sound.impulse > survey->sounds.items[last].impulse) {
        survey->sounds.items[last] = sound;
    }
}

static void note_impacts(void *context, const ImpactGroup *group)
{
    Surveyor *surveyor = context;
    Survey *survey = surveyor->survey;
    const SurveyRequest *request = surveyor->request;
    if (survey->collisions == 0) {
        survey->first_hit = hit_of(request->scenario, group, group->impacts);
        survey->early_crowd_reach = survey->crowd_reach;
    }
    survey->last_impact = group->time;
    survey->collisions += group->impact_count;
    survey->first_impact = lesser(survey->first_impact, group->time);
    note_instant(surveyor, group);
    while (survey->caption_times.count < request->captioned.count &&
           request->captioned.items[survey->caption_times.count] <= survey->collisions) {
        ARRAY_PUSH(&survey->caption_times, group->time);
    }
    for (int i = 0; i < group->impact_count; i++) {
        double impulse = vec2_length(hit_of(request->scenario, group, &group->impacts[i]).impulse);
        survey->top_impulse = greater(survey->top_impulse, impulse);
        if (request->sound_slice > 0) {
            note_sound(survey, request->sound_slice, (Sound){group->time, impulse});
        }
    }
    /* Extremes come at impacts, which the samples miss. */
    for (int i = 0;
         request->scenario->presentation.video.frame == FRAME_LAB && i < group->ball_count; i++) {
        const ImpactBall *ball = &group->balls[i];
        note_position(surveyor, ball->ball, ball->position);
        note_velocity(surveyor, ball->ball, ball->velocity_before);
        note_velocity(surveyor, ball->ball, ball->velocity_after);
    }
}

static void watch_view(Surveyor *surveyor, int ball, Vec2 position, double time)
{
    Survey *survey = surveyor->survey;
    bool inside = rect_contains(surveyor->request->video->view, position);
    if (!inside && surveyor->in_view[ball] && survey->strayed_ball < 0) {
        survey->strayed_ball = ball;
        survey->strayed_time = time;
    }
    surveyor->in_view[ball] = inside;
    survey->ever_in_view |= inside;
}

static void note_sample(Surveyor *surveyor, const Snapshot *snapshot)
{
    const SurveyRequest *request = surveyor->request;
    const Ball *balls = request->scenario->model.balls.items;
    for (int i = 0; i < request->scenario->model.balls.count; i++) {
        if (balls[i].fixed) {
            continue;
        }
        note_position(surveyor, i, snapshot->balls[i].position);
        note_velocity(surveyor, i, snapshot->balls[i].velocity);
        if (request->video->has_view) {
            watch_view(surveyor, i, snapshot->balls[i].position, snapshot->time);
        }
    }
    ARRAY_PUSH(&surveyor->survey->samples, (Sample){snapshot->time, snapshot->totals});
    for (int slot = 0; slot < request->tracked->count; slot++) {
        int ball = request->tracked->balls[slot];
        ARRAY_PUSH(&surveyor->survey->poses, pose_of(&balls[ball], &snapshot->balls[ball]));
    }
}

static void find_line(Survey *survey, const SurveyRequest *request)
{
    const Tracked *tracked = request->tracked;
    if (tracked->count == 0 || tracked_has_crowd(tracked)) {
        return;
    }
    Vec2 start = survey->poses.items[0].position;
    Vec2 farthest = vec2(0, 0);
    for (int i = 0; i < survey->poses.count; i++) {
        Vec2 offset = vec2_sub(survey->poses.items[i].position, start);
        farthest = vec2_dot(offset, offset) > vec2_dot(farthest, farthest) ? offset : farthest;
    }
    survey->line = line_direction(vec2_unit(farthest));
    survey->on_one_line = true;
    for (int i = 0; i < survey->poses.count; i++) {
        double off_line =
            vec2_cross(survey->line, vec2_sub(survey->poses.items[i].position, start));
        survey->on_one_line &= fabs(off_line) <= 1e-3 * vec2_length(farthest);
    }
}

static void measure_energy(Survey *survey, const SurveyRequest *request, double lowest_level)
{
    const Scenario *scenario = request->scenario;
    double gravity =
        scenario->presentation.video.frame == FRAME_LAB ? vec2_length(scenario->model.gravity) : 0;
    for (int i = 0; gravity > 0 && i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        survey->least_potential +=
            ball->fixed ? 0 : ball->mass * (lowest_level + gravity * ball->radius);
    }
    for (int i = 0; i < survey->samples.count; i++) {
        const SceneTotals *totals = &survey->samples.items[i].totals;
        double energy =
            totals->kinetic + (totals->potential - survey->least_potential) + totals->lost;
        survey->top_kinetic = greater(survey->top_kinetic, totals->kinetic);
        survey->top_energy = greater(survey->top_energy, energy);
    }
}

/* A second, short run: a listener cannot sample the simulation from inside an impact. */
static Status complete_freezes(Survey *survey, ReplaySettings settings, Diagnostics *diagnostics)
{
    if (survey->freezes.count == 0) {
        return STATUS_OK;
    }
    Replay *replay = replay_create(settings);
    Status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < survey->freezes.count; i++) {
        Freeze *freeze = &survey->freezes.items[i];
        status = replay_straddle(replay, freeze->first, freeze->last, diagnostics);
        freeze_complete(freeze, replay_before(replay), replay_after(replay));
    }
    replay_destroy(replay);
    return status;
}

static Status take_samples(Surveyor *surveyor, ReplaySettings settings, Diagnostics *diagnostics)
{
    const SurveyRequest *request = surveyor->request;
    settings.listener = (SimListener){.on_impacts = note_impacts, .context = surveyor};
    Replay *replay = replay_create(settings);
    Status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < request->sample_count; i++) {
        double share = (double)i / (request->sample_count - 1);
        status = replay_seek(replay, share * request->scenario->model.duration, diagnostics);
        note_sample(surveyor, replay_after(replay));
    }
    close_instant(surveyor);
    surveyor->survey->state_hash = replay_state_hash(replay);
    replay_destroy(replay);
    return status;
}

Status survey_run(Survey *survey, const SurveyRequest *request, Diagnostics *diagnostics)
{
    *survey = (Survey){.first_impact = INFINITY,
                       .reach = rect_empty(),
                       .crowd_reach = rect_empty(),
                       .strayed_ball = -1};
    Surveyor surveyor = {.survey = survey, .request = request, .lowest_level = INFINITY};
    surveyor.in_view = memory_allocate((size_t)request->scenario->model.balls.count, sizeof(bool));
    ReplaySettings settings = {.scenario = request->scenario, .tracked = request->tracked};
    Status status = take_samples(&surveyor, settings, diagnostics);
    free(surveyor.in_view);
    if (status != STATUS_OK) {
        return status;
    }
    survey->moves_in_y = surveyor.top_velocity.y > NEGLIGIBLE * survey->top_speed;
    survey->moves_in_x =
        surveyor.top_velocity.x > NEGLIGIBLE * survey->top_speed || !survey->moves_in_y;
    find_line(survey, request);
    measure_energy(survey, request, surveyor.lowest_level);
    return complete_freezes(survey, settings, diagnostics);
}

int survey_sample_before(const Survey *survey, double time)
{
    int last = survey->samples.count - 1;
    double share = time / survey->samples.items[last].time;
    return share >= 1 ? last : (int)greater(ceil(share * last - 1e-6) - 1, 0);
}

void survey_free(Survey *survey)
{
    ARRAY_FREE(&survey->samples);
    ARRAY_FREE(&survey->poses);
    ARRAY_FREE(&survey->freezes);
    ARRAY_FREE(&survey->caption_times);
    ARRAY_FREE(&survey->sounds);
}
