/* The kinds of video file, and the ffmpeg encoders that can make each. */
#ifndef CAROM_MEDIA_FORMATS_H
#define CAROM_MEDIA_FORMATS_H

#include "media/ffmpeg.h"
#include "scenario/scenario.h"

typedef struct {
    const char *name;
    const char *options;
    double bits_per_pixel; /* for an encoder that needs a bit rate; otherwise 0 */
} Encoder;

typedef enum {
    FORMAT_MP4,
    FORMAT_WEBM,
    FORMAT_GIF,
    FORMAT_COUNT
} Format;

typedef struct {
    Format format;
    const Encoder *video;
    const Encoder *sound;      /* NULL for silence */
    bool has_movie_timescale;  /* an option that ffmpeg 4.4 refuses */
    bool has_chroma_parameter; /* of setparams, which from ffmpeg 7.1 decides the tag */
} Encoding;

/* False if the ending of the name is not one of ours. */
bool format_of_path(const char *path, Format *format);

/* Such as ".mp4". */
const char *format_ending(Format format);

/* The rate itself, or one near it that the format can keep to. */
FrameRate format_frame_rate(Format format, FrameRate wanted);

/* Starts ffmpeg listing what it has, so this is also where a missing ffmpeg shows. */
Status format_ask_for_encoders(Ffmpeg *inquiry, Diagnostics *diagnostics);

/* Waits for that list, and chooses for the encoding's format. */
Status format_choose_encoders(Encoding *encoding, Ffmpeg *inquiry, bool sound,
                              Diagnostics *diagnostics);

/* The same two steps for an MP4 whose picture is copied, and so needs no encoder. */
Status format_prepare_join(Encoding *encoding, Diagnostics *diagnostics);

/* `stream` is 'v' for video or 'a' for sound. */
void encoder_add_options(Ffmpeg *ffmpeg, const Encoder *encoder, char stream);

/* The first choice of sound encoder, or NULL if the format is silent. Any ffmpeg has MP4's. */
const Encoder *format_sound_encoder(Format format);

/* The arguments that end a command line. */
void format_add_output(Ffmpeg *ffmpeg, Encoding encoding, FrameRate fps, const char *path);

/* Waits for ffmpeg, and makes sure that the file holds every frame. */
Status format_finish_output(Ffmpeg *ffmpeg, const char *path, int64_t frame_count,
                            Diagnostics *diagnostics);

#endif
