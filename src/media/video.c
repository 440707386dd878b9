#include "media/video.h"

#include "media/pipeline.h"
#include "media/sound.h"

#include <inttypes.h>

/* Left to itself, ffmpeg converts with the matrix of standard-definition television and tags
 * nothing, and players show colours up to 39 levels off. The curve is tagged as what it is, sRGB.
 * full_chroma_inp changes little but the speed: only that path has vector code. */
#define TO_YUV                                                                                     \
    "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp+"           \
    "bitexact,format=yuv420p,"
#define TAGS                                                                                       \
    "setsar=1,setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"

enum {
    PALETTE_SAMPLES = 48
};

/* One run of ffmpeg over evenly spread frames of the video. */
typedef struct {
    const Video *video;
    Outputs *outputs;
    Diagnostics *diagnostics;
    Ffmpeg ffmpeg;
    int64_t count;
    bool pipe_yuv;
    bool is_final; /* the pass that makes the video itself */
} Pass;

static int64_t frame_of(const Pass *pass, int64_t index)
{
    Part part = pass->video->part;
    return part_first_frame(part) + index * part_frame_count(part) / pass->count;
}

static char *frame_path(const char *folder, int64_t frame)
{
    return string_printf("%s/%06" PRId64 ".png", folder, frame);
}

/* The frames that a longer clip left would pass for the end of this one. */
static void retire_later_frames(Outputs *outputs, const char *folder, int64_t frame_count)
{
    bool is_ours = true;
    for (int64_t frame = frame_count; is_ours; frame++) {
        char *path = frame_path(folder, frame);
        is_ours = outputs_wrote(path, 0);
        outputs_retire(outputs, path);
        free(path);
    }
}

static Status draw_frame(void *context, int64_t index, Picture *picture)
{
    Pass *pass = context;
    return clip_draw_frame(pass->video->clip, frame_of(pass, index), picture, pass->diagnostics);
}

static Status take_frame(void *context, EncodedFrame frame)
{
    Pass *pass = context;
    const Video *video = pass->video;
    const Buffer *piped = pass->pipe_yuv ? frame.yuv : frame.png;
    Status status = ffmpeg_write(&pass->ffmpeg, piped->bytes, piped->length, pass->diagnostics);
    if (status != STATUS_OK || !pass->is_final) {
        return status;
    }
    video->on_progress(video->context, (double)(frame.index + 1) / (double)pass->count);
    if (!video->frames_folder) {
        return STATUS_OK;
    }
    char *path = frame_path(video->frames_folder, frame_of(pass, frame.index));
    status =
        outputs_write(pass->outputs, path, frame.png->bytes, frame.png->length, pass->diagnostics);
    free(path);
    return status;
}

static Status feed_ffmpeg(Pass *pass)
{
    const Video *video = pass->video;
    Pipeline pipeline = {.width = video->width,
                         .height = video->height,
                         .count = pass->count,
                         .threads = video->threads,
                         .wants_png = !pass->pipe_yuv || video->frames_folder,
                         .wants_yuv = pass->pipe_yuv,
                         .context = pass,
                         .draw = draw_frame,
                         .take = take_frame};
    Status status = ffmpeg_start(&pass->ffmpeg, pass->diagnostics);
    return status == STATUS_OK ? pipeline_run(&pipeline) : status;
}

static void add_frames_input(Pass *pass)
{
    const Video *video = pass->video;
    if (pass->pipe_yuv) {
        ffmpeg_add(&pass->ffmpeg,
                   "-f rawvideo -pixel_format yuv420p -video_size %dx%d -color_range tv "
                   "-colorspace bt709",
                   video->width, video->height);
    } else {
        ffmpeg_add(&pass->ffmpeg, "-f image2pipe -c:v png");
    }
    ffmpeg_add(&pass->ffmpeg, "-framerate %d/%d -i pipe:0", video->part.fps.numerator,
               video->part.fps.denominator);
}

/* A pass of its own, over a sample: in a single pass, ffmpeg would hold every frame in memory. */
static Status make_palette(const Pass *final, const char *path)
{
    Pass pass = {.video = final->video,
                 .diagnostics = final->diagnostics,
                 .count = final->count < PALETTE_SAMPLES ? final->count : PALETTE_SAMPLES};
    add_frames_input(&pass);
    ffmpeg_add(&pass.ffmpeg, "-vf palettegen -c:v png -f image2pipe -y");
    ffmpeg_add_file(&pass.ffmpeg, path);
    Status status = feed_ffmpeg(&pass);
    if (status == STATUS_OK) {
        status = ffmpeg_finish(&pass.ffmpeg, pass.diagnostics);
    }
    ffmpeg_free(&pass.ffmpeg);
    return status;
}

static Status add_palette(Pass *pass)
{
    const char *path;
    FILE *stream;
    Status status =
        outputs_scratch(pass->outputs, pass->video->path, &path, &stream, pass->diagnostics);
    if (status != STATUS_OK) {
        return status;
    }
    ffmpeg_add(&pass->ffmpeg, "-f png_pipe -i");
    ffmpeg_add_file(&pass->ffmpeg, path);
    ffmpeg_add(&pass->ffmpeg, "-lavfi [0:v][1:v]paletteuse=dither=none:diff_mode=rectangle");
    return make_palette(pass, path);
}

static Status add_sound(Pass *pass)
{
    /* A lossy encoder pads both ends of a piece, which would be heard at each join. */
    static const Encoder lossless = {"alac", "", 0};
    const Video *video = pass->video;
    const char *path;
    FILE *stream;
    Status status = outputs_scratch(pass->outputs, video->path, &path, &stream, pass->diagnostics);
    if (status != STATUS_OK) {
        return status;
    }
    const Click *clicks;
    int click_count = clip_clicks(video->clip, &clicks);
    int64_t first = part_first_frame(video->part);
    sound_write(stream, clicks, click_count, sound_sample_of_frame(first, video->part.fps),
                sound_sample_of_frame(first + pass->count, video->part.fps));
    ffmpeg_add(&pass->ffmpeg, "-f s16le -ar %d -ac 1 -i", SOUND_RATE);
    ffmpeg_add_file(&pass->ffmpeg, path);
    encoder_add_options(&pass->ffmpeg, video->is_piece ? &lossless : video->encoding.sound, 'a');
    return outputs_check(pass->outputs, pass->diagnostics);
}

static void add_output(Pass *pass)
{
    const Video *video = pass->video;
    const Encoder *encoder = video->encoding.video;
    FrameRate fps = video->part.fps;
    if (video->encoding.format != FORMAT_GIF) {
        ffmpeg_add(&pass->ffmpeg, "-vf %s" TAGS "%s -chroma_sample_location center",
                   pass->pipe_yuv ? "" : TO_YUV,
                   video->encoding.has_chroma_parameter ? ":chroma_location=center" : "");
    }
    encoder_add_options(&pass->ffmpeg, encoder, 'v');
    if (encoder->bits_per_pixel > 0) {
        double pixel_rate = (double)video->width * video->height * fps.numerator / fps.denominator;
        ffmpeg_add(&pass->ffmpeg, "-b:v %.0f",
                   clamp(encoder->bits_per_pixel * pixel_rate, 1e6, 1e8));
    }
    if (video->is_piece) {
        char *label = part_label(video->part);
        ffmpeg_add(&pass->ffmpeg, "-metadata comment=%s", label);
        free(label);
    }
    format_add_output(&pass->ffmpeg, video->encoding, fps, video->reserved_path);
}

Status video_render(const Video *video, Outputs *outputs, Diagnostics *diagnostics)
{
    bool is_gif = video->encoding.format == FORMAT_GIF;
    Pass pass = {.video = video,
                 .outputs = outputs,
                 .diagnostics = diagnostics,
                 .count = part_frame_count(video->part),
                 .pipe_yuv = video->pipe_yuv && !is_gif, /* a GIF is made of RGB */
                 .is_final = true};
    add_frames_input(&pass);
    Status status = STATUS_OK;
    if (is_gif) {
        status = add_palette(&pass);
    } else if (video->encoding.sound) {
        status = add_sound(&pass);
    }
    if (status == STATUS_OK) {
        add_output(&pass);
        status = feed_ffmpeg(&pass);
    }
    if (status == STATUS_OK) {
        status = format_finish_output(&pass.ffmpeg, video->reserved_path, pass.count, diagnostics);
    }
    ffmpeg_free(&pass.ffmpeg);
    if (status == STATUS_OK && video->frames_folder) {
        retire_later_frames(outputs, video->frames_folder, video->part.clip_frames);
    }
    return status;
}
