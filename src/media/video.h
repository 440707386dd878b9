/* Filming a clip: its frames and sound go through ffmpeg into one file. */
#ifndef CAROM_MEDIA_VIDEO_H
#define CAROM_MEDIA_VIDEO_H

#include "media/formats.h"
#include "media/part.h"
#include "platform/outputs.h"
#include "scene/clip.h"

typedef struct {
    Clip *clip;
    int width, height;
    Part part;
    bool is_piece; /* for joining, so labelled and with lossless sound */
    Encoding encoding;
    bool pipe_yuv;
    int threads;
    const char *path;          /* the target, beside which working files go */
    const char *reserved_path; /* from outputs_reserve: the file to fill */
    const char *frames_folder; /* or NULL */
    void (*on_progress)(void *context, double share_done);
    void *context;
} Video;

/* Commits nothing. */
Status video_render(const Video *video, Outputs *outputs, Diagnostics *diagnostics);

#endif
