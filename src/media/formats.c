#include "media/formats.h"

#include <inttypes.h>
#include <string.h>

#include "base/paths.h"
#include "media/containers.h"

enum {
    ENCODER_CHOICES = 2
};

typedef struct {
    const char *ending;
    const char *muxer_options;
    Encoder video[ENCODER_CHOICES], sound[ENCODER_CHOICES]; /* the better one first */
} FormatRow;

/* Drawn shapes on a still background gain little from B-frames, small partitions, deblocking or
 * rate control, which are most of an encoder's work. They do need small coefficients kept, without
 * which a ball leaves a faint smear behind it, and finer chroma for thin coloured lines.
 * ffmpeg 4.4 does not pass on that the chroma is centred, so the encoder is told itself. */
#define X264_OPTIONS                                                                               \
    "-preset ultrafast -qp 22 -profile:v high -threads 4 -x264-params "                            \
    "cabac=1:8x8dct=1:dct-decimate=0:chroma-qp-offset=-8:chromaloc=1:cpu-independent=1:"           \
    "stitchable=1"

/* An encoder's bytes depend on its number of threads, so that is fixed. */
static const FormatRow FORMATS[FORMAT_COUNT] = {
    [FORMAT_MP4] = {".mp4",
                    "-movflags +faststart -f mp4",
                    {{"libx264", X264_OPTIONS, 0},
                     {"libopenh264", "-threads 1 -bsf:v h264_metadata=chroma_sample_loc_type=1",
                      0.1}},
                    {{"aac", "-b:a 96k", 0}}},
    [FORMAT_WEBM] = {".webm",
                     "-f webm",
                     {{"libvpx-vp9",
                       "-crf 24 -b:v 0 -deadline realtime -cpu-used 7 -row-mt 1 -threads 4", 0},
                      {"libvpx", "-crf 8 -cpu-used 4 -auto-alt-ref 0 -threads 1", 0.1}},
                     {{"libopus", "-b:a 64k", 0}, {"libvorbis", "-q:a 4", 0}}},
    [FORMAT_GIF] = {".gif", "-loop 0 -f gif", {{"gif", "", 0}}, {{0}}},
};

bool format_of_path(const char *path, Format *format)
{
    for (*format = 0; *format < FORMAT_COUNT; (*format)++) {
        if (path_has_ending(path, FORMATS[*format].ending)) {
            return true;
        }
    }
    *format = FORMAT_MP4;
    return path_names_device(path);
}

const char *format_ending(Format format)
{
    return FORMATS[format].ending;
}

const Encoder *format_sound_encoder(Format format)
{
    return FORMATS[format].sound[0].name ? &FORMATS[format].sound[0] : NULL;
}

/* A GIF counts in hundredths of a second, and browsers slow down any delay under two of them. */
FrameRate format_frame_rate(Format format, FrameRate wanted)
{
    if (format != FORMAT_GIF) {
        return wanted;
    }
    double hundredths = 100.0 * wanted.denominator / wanted.numerator;
    return (FrameRate){100, hundredths <= 2 ? 2 : (int)greater(rint(hundredths), 4)};
}

/* A program that lists nothing gets the benefit of the doubt: its real fault will show in use. */
static bool is_listed(const char *listing, const char *encoder)
{
    char *word = string_printf(" %s ", encoder);
    bool listed =
        strstr(listing, word) || (!strstr(listing, "Encoders:") && !strstr(listing, " V."));
    free(word);
    return listed;
}

static Status choose_encoder(const Encoder **chosen, const Encoder *choices, const char *ending,
                             const char *listing, Diagnostics *diagnostics)
{
    for (int i = 0; i < ENCODER_CHOICES && choices[i].name; i++) {
        if (is_listed(listing, choices[i].name)) {
            *chosen = &choices[i];
            return STATUS_OK;
        }
    }
    return diagnostics_failure(diagnostics,
                               "this ffmpeg cannot write %s, because it was built without %s%s%s; "
                               "install a full one (on Debian: sudo apt install ffmpeg) or name "
                               "another in CAROM_FFMPEG",
                               ending, choices[0].name, choices[1].name ? " or " : "",
                               choices[1].name ? choices[1].name : "");
}

Status format_ask_for_encoders(Ffmpeg *inquiry, Diagnostics *diagnostics)
{
    inquiry->shows_banner = true;
    ffmpeg_add(inquiry, "-encoders");
    return ffmpeg_start(inquiry, diagnostics);
}

/* By the banner's line for libavformat, since the program's own version may be any text. One that
 * does not say is taken for ffmpeg 5. */
static void note_version(Encoding *encoding, const char *listing)
{
    const char *line = strstr(listing, "  libavformat ");
    char *rest = NULL;
    long major = line ? strtol(line + strlen("  libavformat "), &rest, 10) : 0;
    long minor = major > 0 && *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    encoding->has_movie_timescale = major <= 0 || major >= 59;
    encoding->has_chroma_parameter = major > 61 || (major == 61 && minor >= 7);
}

Status format_choose_encoders(Encoding *encoding, Ffmpeg *inquiry, bool sound,
                              Diagnostics *diagnostics)
{
    const FormatRow *row = &FORMATS[encoding->format];
    Status status = ffmpeg_finish(inquiry, diagnostics);
    const char *listing = buffer_string(&inquiry->child.printed);
    note_version(encoding, listing);
    if (status == STATUS_OK) {
        status = choose_encoder(&encoding->video, row->video, row->ending, listing, diagnostics);
    }
    if (status == STATUS_OK && sound && format_sound_encoder(encoding->format)) {
        status = choose_encoder(&encoding->sound, row->sound, row->ending, listing, diagnostics);
    }
    return status;
}

Status format_prepare_join(Encoding *encoding, Diagnostics *diagnostics)
{
    Ffmpeg inquiry = {0};
    Status status = format_ask_for_encoders(&inquiry, diagnostics);
    if (status == STATUS_OK) {
        status = ffmpeg_finish(&inquiry, diagnostics);
    }
    *encoding = (Encoding){.format = FORMAT_MP4, .sound = format_sound_encoder(FORMAT_MP4)};
    note_version(encoding, buffer_string(&inquiry.child.printed));
    ffmpeg_free(&inquiry);
    return status;
}

void encoder_add_options(Ffmpeg *ffmpeg, const Encoder *encoder, char stream)
{
    ffmpeg_add(ffmpeg, "-c:%c %s %s -flags:%c +bitexact", stream, encoder->name, encoder->options,
               stream);
}

void format_add_output(Ffmpeg *ffmpeg, Encoding encoding, FrameRate fps, const char *path)
{
    if (encoding.format == FORMAT_MP4 && encoding.has_movie_timescale) {
        /* In the usual milliseconds, a length would be rounded and joined pieces would slip. */
        ffmpeg_add(ffmpeg, "-movie_timescale %d", fps.numerator);
    }
    ffmpeg_add(ffmpeg, "-fflags +bitexact %s -y", FORMATS[encoding.format].muxer_options);
    ffmpeg_add_file(ffmpeg, path);
    ffmpeg->output_path = path;
}

Status format_finish_output(Ffmpeg *ffmpeg, const char *path, int64_t frame_count,
                            Diagnostics *diagnostics)
{
    Status status = ffmpeg_finish(ffmpeg, diagnostics);
    VideoFacts facts;
    if (status != STATUS_OK ||
        (containers_inspect(path, &facts) && facts.frame_count == frame_count)) {
        return status;
    }
    char *fault = string_printf("reported success but left no whole video (%" PRId64 " of %" PRId64
                                " frames)",
                                facts.frame_count, frame_count);
    status = ffmpeg_blame(ffmpeg, fault, diagnostics);
    free(fault);
    return status;
}
