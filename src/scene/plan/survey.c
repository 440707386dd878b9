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
    double *own_levels;  /* in a scene with apparatus: the least at the centre of each */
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
        if (surveyor->own_levels) {
            surveyor->own_levels[ball] =
                lesser(surveyor->own_levels[ball], -vec2_dot(scenario->model.gravity, position));
        }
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
    const Freeze *instant = &surveyor->instant;
    double since = group->time - (instant->lasts ? instant->last : instant->first);
    if (since > SAME_INSTANT * request->scenario->model.duration) {
        close_instant(surveyor);
    }
    surveyor->instant_featured |= request->features_pulses && impact_group_duration(group) > 0 &&
                                  surveyor->survey->pulses.count < FEATURED_PULSES;
    if (surveyor->instant_featured || surveyor->next_featured < request->featured.count) {
        freeze_add(&surveyor->instant, request->scenario, group);
    }
    while (surveyor->next_featured < request->featured.count &&
           request->featured.items[surveyor->next_featured] <= surveyor->survey->collisions) {
        surveyor->instant_featured = true;
        surveyor->next_featured++;
    }
}

static void note_period(Survey *survey, const Model *model, const ImpactGroup *group)
{
    Period period = {group->time,
                     lesser(group->time + impact_group_duration(group), model->duration)};
    int last = survey->instants.count - 1;
    if (last >= 0 &&
        period.from - survey->instants.items[last].to <= SAME_INSTANT * model->duration) {
        survey->instants.items[last].to = greater(survey->instants.items[last].to, period.to);
    } else if (survey->instants.count < INSTANTS_KEPT) {
        ARRAY_PUSH(&survey->instants, period);
    }
    survey->last_impact = greater(survey->last_impact, period.to);
}

static void note_departures(Survey *survey, const Tracked *tracked, const ImpactGroup *group)
{
    for (int i = 0; i < group->ball_count; i++) {
        int slot = tracked_find(tracked, group->balls[i].ball);
        if (slot >= 0 && survey->departures[slot].time == INFINITY) {
            survey->departures[slot].time = group->time + impact_group_duration(group);
        }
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
    note_period(survey, &request->scenario->model, group);
    note_departures(survey, request->tracked, group);
    survey->collisions += group->impact_count;
    survey->first_impact = lesser(survey->first_impact, group->time);
    note_instant(surveyor, group);
    while (survey->caption_times.count < request->captioned.count &&
           request->captioned.items[survey->caption_times.count] <= survey->collisions) {
        ARRAY_PUSH(&survey->caption_times, group->time);
    }
    for (int i = 0; i < group->impact_count; i++) {
        Hit hit = hit_of(request->scenario, group, &group->impacts[i]);
        double impulse = vec2_length(hit.impulse);
        if (hit.duration > 0 && survey->pulses.count < PULSES_KEPT) {
            ARRAY_PUSH(&survey->pulses, hit);
        }
        survey->has_restitution |=
            hit.kind != IMPACT_EXPLOSION && hit.kind != IMPACT_PUSH && hit.kind != IMPACT_SNAP;
        survey->top_force = greater(survey->top_force, hit.peak);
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
        surveyor->survey->top_spin =
            greater(surveyor->survey->top_spin, fabs(snapshot->balls[i].spin));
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

/* Boxes of unequal height run on one line although their centres do not. */
static void find_line(Survey *survey, const SurveyRequest *request)
{
    const Tracked *tracked = request->tracked;
    if (tracked->count == 0 || tracked_has_crowd(tracked)) {
        return;
    }
    double slack = 0;
    for (int slot = 0; slot < tracked->count; slot++) {
        const Ball *ball = &request->scenario->model.balls.items[tracked->balls[slot]];
        slack = ball_is_box(ball) && !survey->moves_in_y ? greater(slack, ball->height / 2) : slack;
    }
    Vec2 start = survey->poses.items[0].position;
    Vec2 farthest = vec2(0, 0);
    for (int i = 0; i < survey->poses.count; i++) {
        Vec2 offset = vec2_sub(survey->poses.items[i].position, start);
        farthest = vec2_dot(offset, offset) > vec2_dot(farthest, farthest) ? offset : farthest;
    }
    survey->line = slack > 0 ? vec2(1, 0) : line_direction(vec2_unit(farthest));
    survey->on_one_line = survey->top_spin == 0;
    for (int i = 0; i < survey->poses.count; i++) {
        double off_line =
            vec2_cross(survey->line, vec2_sub(survey->poses.items[i].position, start));
        survey->on_one_line &= fabs(off_line) <= slack + 1e-3 * vec2_length(farthest);
    }
}

static void measure_energy(const Surveyor *surveyor)
{
    Survey *survey = surveyor->survey;
    const Scenario *scenario = surveyor->request->scenario;
    double gravity =
        scenario->presentation.video.frame == FRAME_LAB ? vec2_length(scenario->model.gravity) : 0;
    for (int i = 0; gravity > 0 && i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        double level = surveyor->own_levels ? surveyor->own_levels[i]
                                            : surveyor->lowest_level + gravity * ball->radius;
        survey->least_potential += ball->fixed ? 0 : ball->mass * level;
    }
    for (int i = 0; i < survey->samples.count; i++) {
        const SceneTotals *totals = &survey->samples.items[i].totals;
        double energy = totals_accounted(totals) - survey->least_potential;
        SceneTotals *top = &survey->top_totals;
        top->rotational = greater(top->rotational, totals->rotational);
        top->stored = greater(top->stored, totals->stored);
        top->lost = greater(top->lost, totals->lost);
        top->heat = greater(top->heat, totals->heat);
        top->released = greater(top->released, totals->released);
        top->work = fabs(totals->work) > fabs(top->work) ? totals->work : top->work;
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
        freeze_complete(freeze, &settings.scenario->model, replay_before(replay),
                        replay_after(replay));
    }
    replay_destroy(replay);
    return status;
}

static Status place_departures(Survey *survey, ReplaySettings settings, Diagnostics *diagnostics)
{
    Replay *replay = replay_create(settings);
    Status status = STATUS_OK;
    for (int slot = 0; status == STATUS_OK && slot < settings.tracked->count; slot++) {
        Departure *departure = &survey->departures[slot];
        if (departure->time < INFINITY) {
            status = replay_seek(replay, departure->time, diagnostics);
            departure->position =
                replay_after(replay)->balls[settings.tracked->balls[slot]].position;
        }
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
        status = replay_seek(
            replay, request->times ? request->times[i] : share * request->scenario->model.duration,
            diagnostics);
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
    for (int slot = 0; slot < TRACKED_LIMIT; slot++) {
        survey->departures[slot].time = INFINITY;
    }
    Surveyor surveyor = {.survey = survey, .request = request, .lowest_level = INFINITY};
    surveyor.in_view = memory_allocate((size_t)request->scenario->model.balls.count, sizeof(bool));
    ReplaySettings settings = {.scenario = request->scenario, .tracked = request->tracked};
    const Model *model = &request->scenario->model;
    surveyor.own_levels =
        model->in_pieces ? memory_allocate((size_t)model->balls.count, sizeof(double)) : NULL;
    for (int i = 0; surveyor.own_levels && i < model->balls.count; i++) {
        surveyor.own_levels[i] = INFINITY;
    }
    Status status = take_samples(&surveyor, settings, diagnostics);
    measure_energy(&surveyor);
    free(surveyor.own_levels);
    free(surveyor.in_view);
    if (status == STATUS_OK && !tracked_has_crowd(request->tracked)) {
        status = place_departures(survey, settings, diagnostics);
    }
    if (status != STATUS_OK) {
        return status;
    }
    survey->moves_in_y = surveyor.top_velocity.y > NEGLIGIBLE * survey->top_speed;
    survey->moves_in_x =
        surveyor.top_velocity.x > NEGLIGIBLE * survey->top_speed || !survey->moves_in_y;
    /* A hit through the centre may leave a spin of rounding error. */
    if (survey->top_spin * greater(rect_width(survey->reach), rect_height(survey->reach)) <=
        1e-9 * survey->top_speed) {
        survey->top_spin = 0;
    }
    find_line(survey, request);

    return complete_freezes(survey, settings, diagnostics);
}

int survey_sample_before(const Survey *survey, double time)
{
    const Sample *samples = survey->samples.items;
    int low = 0;
    int high = survey->samples.count - 1;
    if (time >= samples[high].time) {
        return high;
    }
    while (high - low > 1) {
        int middle = (low + high) / 2;
        /* One that is at `time` but for rounding may already show an impact there. */
        *(samples[middle].time < time * (1 - 1e-9) ? &low : &high) = middle;
    }
    return low;
}

void survey_free(Survey *survey)
{
    ARRAY_FREE(&survey->samples);
    ARRAY_FREE(&survey->poses);
    ARRAY_FREE(&survey->freezes);
    ARRAY_FREE(&survey->caption_times);
    ARRAY_FREE(&survey->sounds);
    ARRAY_FREE(&survey->pulses);
    ARRAY_FREE(&survey->instants);
}
