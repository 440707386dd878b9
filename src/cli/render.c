/* carom render: the video, its captions, and everything that `verify` writes. */
#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "base/paths.h"
#include "base/version.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "cli/verified_run.h"
#include "media/video.h"
#include "media/webvtt.h"
#include "platform/files.h"

enum {
    QUICKLY_PLANNED_BALLS = 20
};

typedef struct {
    Job job;
    char *stem; /* the default outputs' path without an ending */
    char *path;
    Video video;
    Ffmpeg inquiry;
    VerifiedRun *run;
} Render;

static void name_outputs(Render *render)
{
    const Job *job = &render->job;
    const Options *options = job->options;
    render->stem =
        string_printf("%s/%s%s", job->folder, job->name, options->question ? "-question" : "");
    if (options->output) {
        render->path = memory_copy_string(options->output);
    } else if (options->part_count > 0) {
        render->path =
            string_printf("%s.part-%d-of-%d.mp4", render->stem, options->part, options->part_count);
    } else {
        render->path = string_printf("%s.mp4", render->stem);
    }
}

static Status choose_format(Render *render)
{
    Job *job = &render->job;
    Format format;
    if (!format_of_path(render->path, &format)) {
        return diagnostics_error(&job->diagnostics, NOWHERE,
                                 "cannot tell which kind of video %s should be; end its name in "
                                 ".mp4, .webm or .gif",
                                 render->path);
    }
    if (job->options->part_count > 0 && format != FORMAT_MP4) {
        return diagnostics_error(&job->diagnostics, NOWHERE,
                                 "only pieces of MP4 can be joined; end the name %s in .mp4, or "
                                 "leave out --part",
                                 render->path);
    }
    VideoSettings *settings = &job->lesson.panels[0].presentation.video;
    if (settings->sound && !format_sound_encoder(format)) {
        diagnostics_warning(&job->diagnostics, NOWHERE,
                            "a GIF has no sound; write an .mp4 or a .webm to hear the clicks");
    }
    settings->fps = format_frame_rate(format, settings->fps);
    render->video.encoding.format = format;
    return format_ask_for_encoders(&render->inquiry, &job->diagnostics);
}

static Status choose_encoders(Render *render)
{
    Job *job = &render->job;
    return format_choose_encoders(&render->video.encoding, &render->inquiry,
                                  job->lesson.panels[0].presentation.video.sound,
                                  &job->diagnostics);
}

static uint64_t hash_clip(const Job *job, const Clip *clip)
{
    uint64_t hash = hash_bytes(HASH_START, CAROM_VERSION, strlen(CAROM_VERSION));
    hash = hash_integer(hash, job->lesson.fingerprint);
    hash = hash_integer(hash, job->options->question);
    for (int panel = 0; panel < job->lesson.panel_count; panel++) {
        hash = hash_integer(hash, clip_state_hash(clip, panel));
    }
    return hash;
}

static Status plan_clip(Render *render)
{
    Job *job = &render->job;
    const Options *options = job->options;
    Video *video = &render->video;
    ClipOptions clip_options = {.question = options->question};
    Clip *clip = NULL;
    Status status = clip_create(&clip, &job->lesson, clip_options, &job->diagnostics);
    if (status != STATUS_OK) {
        return status;
    }
    video->clip = clip;
    video->part = (Part){.number = video->is_piece ? options->part : 1,
                         .count = video->is_piece ? options->part_count : 1,
                         .clip_frames = clip_frame_count(clip),
                         .fps = job->lesson.panels[0].presentation.video.fps,
                         .clip_hash = hash_clip(job, clip)};
    if (video->part.count > video->part.clip_frames) {
        return diagnostics_error(&job->diagnostics, NOWHERE,
                                 "a clip of %" PRId64 " frames cannot be cut into %d pieces; ask "
                                 "for fewer",
                                 video->part.clip_frames, video->part.count);
    }
    if (options->question && video->part.clip_frames == 1) {
        diagnostics_warning(&job->diagnostics, NOWHERE,
                            "the first impact comes at once, so the question is a single frame; "
                            "make it come later, or use `carom still --question`");
    }
    return STATUS_OK;
}

/* A small scene is planned while ffmpeg lists its encoders. A large one would keep bad news
 * waiting. */
static Status plan_and_choose_encoders(Render *render)
{
    bool is_small = render->job.lesson.panels[0].model.balls.count <= QUICKLY_PLANNED_BALLS;
    Status status = is_small ? plan_clip(render) : choose_encoders(render);
    if (status != STATUS_OK) {
        return status;
    }
    return is_small ? choose_encoders(render) : plan_clip(render);
}

static Status reserve_video(Render *render)
{
    return outputs_reserve(render->job.outputs, render->path, &render->video.reserved_path,
                           &render->job.diagnostics);
}

static Status verify(Render *render)
{
    Job *job = &render->job;
    VerifiedRun *run = NULL;
    Status status = verified_run_create(&run, job);
    if (status != STATUS_OK) {
        return status;
    }
    render->run = run;
    outputs_tag(job->outputs, render->video.reserved_path, verified_run_tag(run));
    for (int panel = 0; panel < job->lesson.panel_count; panel++) {
        if (clip_state_hash(render->video.clip, panel) != verified_run_state_hash(run, panel)) {
            return diagnostics_failure(&job->diagnostics,
                                       "the run to be filmed differs from the run that was "
                                       "verified; this is a fault in carom, so please report it "
                                       "with the scenario");
        }
    }
    return outputs_check(job->outputs, &job->diagnostics);
}

static bool holds(const char *path, const Buffer *text)
{
    FileView file;
    bool is_equal = file_view_open(&file, path) == 0 && file.count == text->length &&
                    (file.count == 0 || memcmp(file.bytes, text->bytes, file.count) == 0);
    file_view_close(&file);
    return is_equal;
}

/* Whether STEM.vtt serves a video other than the one being made. A GIF shows no captions. */
static bool serves_another_video(const Render *render, const char *stem)
{
    bool serves = false;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        char *video = string_printf("%s%s", stem, format_ending(format));
        char *own_captions = string_printf("%s.vtt", video);
        serves |= format != FORMAT_GIF && file_exists(video) &&
                  !file_is_same(video, render->path) && !file_exists(own_captions);
        free(own_captions);
        free(video);
    }
    return serves;
}

/* With no text, retires the file: a player would show the old captions over the new video. */
static Status put_captions(Job *job, const char *path, const Buffer *text)
{
    if (text->length == 0) {
        outputs_retire(job->outputs, path);
        return STATUS_OK;
    }
    return outputs_write(job->outputs, path, text->bytes, text->length, &job->diagnostics);
}

/* As STEM.vtt or, where that would destroy other captions, as STEM`ending`.vtt. */
static Status place_captions(Render *render, const char *stem, const char *ending,
                             const Buffer *text)
{
    Job *job = &render->job;
    char *usual = string_printf("%s.vtt", stem);
    char *spare = string_printf("%s%s.vtt", stem, ending);
    bool may_be_users = strcmp(stem, render->stem) != 0 && !outputs_wrote(usual, 0);
    bool is_taken = file_exists(usual) && !holds(usual, text) &&
                    (may_be_users || serves_another_video(render, stem));
    if (!is_taken) {
        outputs_retire(job->outputs, spare);
    } else if (text->length > 0) {
        diagnostics_warning(&job->diagnostics, NOWHERE,
                            "%s holds other captions and was kept, so this video's are in %s; for "
                            "a player to find them, give the video another name",
                            usual, spare);
    }
    Status status = put_captions(job, is_taken ? spare : usual, text);
    free(spare);
    free(usual);
    return status;
}

/* Captions go beside their video, under its name, which is where players look. DIR/NAME.vtt gets
 * them too, unless it is another video's. Those of a piece are the whole clip's. */
static Status write_captions(Render *render)
{
    const Cue *cues;
    int count = clip_cues(render->video.clip, &cues);
    Buffer text = {0};
    if (count > 0) {
        webvtt_write(&text, cues, count);
    }
    bool has_own_name = !render->video.is_piece && !path_names_device(render->path);
    char *stem =
        has_own_name ? path_with_ending(render->path, "") : memory_copy_string(render->stem);
    Status status =
        place_captions(render, stem, has_own_name ? path_ending(render->path) : ".new", &text);
    if (status == STATUS_OK && strcmp(stem, render->stem) != 0 &&
        !serves_another_video(render, render->stem)) {
        char *path = string_printf("%s.vtt", render->stem);
        status = put_captions(&render->job, path, &text);
        free(path);
    }
    free(stem);
    buffer_free(&text);
    return status;
}

static void show_progress(void *progress, double share_done)
{
    progress_update(progress, share_done);
}

static Status film(Render *render)
{
    Job *job = &render->job;
    /* A warning is of most use before the wait. */
    terminal_report(&job->diagnostics);
    Progress *progress = progress_create("Rendering", job->options->quiet);
    bool is_followed = job->options->on_progress != NULL;
    render->video.on_progress = is_followed ? job->options->on_progress : show_progress;
    render->video.context = is_followed ? job->options->progress_context : progress;
    Status status = video_render(&render->video, job->outputs, &job->diagnostics);
    progress_destroy(progress);
    return status;
}

static Status commit(Render *render)
{
    return outputs_commit(render->job.outputs, &render->job.diagnostics);
}

static void print_outcome(const Render *render)
{
    const Options *options = render->job.options;
    const Video *video = &render->video;
    int64_t count = part_frame_count(video->part);
    verified_run_print(render->run);
    if (!options->quiet && !options->json) {
        printf("Wrote %s: %" PRId64 " %s of %dx%d at %.4g fps\n", render->path, count,
               count == 1 ? "frame" : "frames", video->width, video->height,
               (double)video->part.fps.numerator / video->part.fps.denominator);
    }
}

static Status announce(Render *render)
{
    verified_run_warn_of_old_videos(render->run, render->path);
    /* Text would become part of a video that is piped onwards. */
    if (!file_is_standard_output(render->path)) {
        print_outcome(render);
    }
    return verified_run_passed(render->run) ? STATUS_OK : STATUS_CHECK_FAILED;
}

static Status render_job(Render *render)
{
    /* What can fail at once comes before what takes long. */
    static Status (*const steps[])(Render *) = {
        choose_format, reserve_video, plan_and_choose_encoders, verify, write_captions, film,
        commit,        announce};
    const Options *options = render->job.options;
    const VideoSettings *settings = &render->job.lesson.panels[0].presentation.video;
    name_outputs(render);
    render->video = (Video){.width = settings->width,
                            .height = settings->height,
                            .is_piece = options->part_count > 0,
                            .pipe_yuv = options->pipe_yuv,
                            .threads = options->threads,
                            .path = render->path,
                            .frames_folder = options->frames_folder};
    Status status = STATUS_OK;
    for (int i = 0; i < COUNT_OF(steps) && status == STATUS_OK; i++) {
        status = steps[i](render);
    }
    return status;
}

Status command_render(const Options *options)
{
    Render render = {0};
    Status status = job_open(&render.job, options, options->operands.items[0]);
    if (status == STATUS_OK) {
        status = render_job(&render);
    }
    if (render.run) {
        verified_run_destroy(render.run);
    }
    if (render.video.clip) {
        clip_destroy(render.video.clip);
    }
    ffmpeg_free(&render.inquiry);
    free(render.stem);
    free(render.path);
    job_close(&render.job);
    return status;
}
