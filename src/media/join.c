#include "media/join.h"

#include <errno.h>
#include <string.h>

#include "media/containers.h"
#include "media/formats.h"
#include "media/part.h"

enum {
    MOST_MISSING_NAMED = 10
};

typedef struct {
    const char *path;
    Part part;
    uint64_t codec_hash;
} Piece;

static Status read_piece(Piece *piece, const char *path, Diagnostics *diagnostics)
{
    VideoFacts facts;
    if (!containers_inspect(path, &facts)) {
        return diagnostics_error(diagnostics, NOWHERE, "cannot read %s: %s; check its name", path,
                                 strerror(errno));
    }
    *piece = (Piece){.path = path, .codec_hash = facts.codec_hash};
    if (strpbrk(path, "\r\n")) {
        return diagnostics_error(
            diagnostics, NOWHERE,
            "ffmpeg cannot be given %s, whose name has a line break; rename it", path);
    }
    if (facts.frame_count > 0 && !part_parse_label(&piece->part, facts.comment)) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "%s is not a piece of a clip; give only files that `carom render "
                                 "--part K/N` made",
                                 path);
    }
    if (facts.frame_count == 0 || facts.frame_count != part_frame_count(piece->part)) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "%s is cut short, or is not a piece of a clip; copy it again, or "
                                 "make it with `carom render --part K/N`",
                                 path);
    }
    return STATUS_OK;
}

static Status check_kinship(const Piece *first, const Piece *piece, Diagnostics *diagnostics)
{
    if (piece->part.clip_hash != first->part.clip_hash) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "%s and %s come from different scenarios or settings; render "
                                 "every piece from the same file, with the same options and "
                                 "version of carom",
                                 first->path, piece->path);
    }
    if (piece->part.count != first->part.count) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "%s is one of %d pieces but %s is one of %d; give only the pieces "
                                 "of one division",
                                 first->path, first->part.count, piece->path, piece->part.count);
    }
    if (piece->codec_hash != first->codec_hash) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "%s and %s were encoded differently; render every piece with the "
                                 "same ffmpeg and the same --pipe",
                                 first->path, piece->path);
    }
    return STATUS_OK;
}

static int compare_pieces(const void *left, const void *right)
{
    const Piece *a = left;
    const Piece *b = right;
    int order = a->part.number - b->part.number;
    return order != 0 ? order : strcmp(a->path, b->path);
}

/* The pieces are sorted, and none is repeated. */
static Status report_missing(const Piece *pieces, int count, Diagnostics *diagnostics)
{
    int total = pieces[0].part.count;
    Buffer numbers = {0};
    for (int number = 1, next = 0, named = 0; named < total - count; number++) {
        if (next < count && pieces[next].part.number == number) {
            next++;
        } else if (named++ < MOST_MISSING_NAMED) {
            buffer_printf(&numbers, "%s%d", named > 1 ? ", " : "", number);
        } else {
            buffer_append_string(&numbers, ", ...");
            break;
        }
    }
    bool one = total - count == 1;
    Status status = diagnostics_error(
        diagnostics, NOWHERE, "%s %s of %d %s missing; make %s with `carom render --part K/%d`",
        one ? "piece" : "pieces", buffer_string(&numbers), total, one ? "is" : "are",
        one ? "it" : "them", total);
    buffer_free(&numbers);
    return status;
}

/* Leaves them in order. */
static Status check_set(Piece *pieces, int count, Diagnostics *diagnostics)
{
    qsort(pieces, (size_t)count, sizeof *pieces, compare_pieces);
    for (int i = 1; i < count; i++) {
        Status status = check_kinship(&pieces[0], &pieces[i], diagnostics);
        if (status != STATUS_OK) {
            return status;
        }
    }
    for (int i = 1; i < count; i++) {
        if (pieces[i].part.number == pieces[i - 1].part.number) {
            return diagnostics_error(
                diagnostics, NOWHERE, "%s and %s are both piece %d of %d; give each piece once",
                pieces[i - 1].path, pieces[i].path, pieces[i].part.number, pieces[i].part.count);
        }
    }
    return count == pieces[0].part.count ? STATUS_OK : report_missing(pieces, count, diagnostics);
}

static double microseconds_before(int64_t frame, FrameRate fps)
{
    return rint(1e6 * (double)frame * fps.denominator / fps.numerator);
}

/* ffmpeg adds up lengths in microseconds. Rounding each piece's ends, rather than its length, keeps
 * the sum exact to far less than a tick of the video's clock. */
static void append_entry(Buffer *script, const Piece *piece)
{
    buffer_append_string(script, "file 'file:");
    for (const char *c = piece->path; *c; c++) {
        buffer_printf(script, *c == '\'' ? "'\\%c'" : "%c", *c);
    }
    int64_t first = part_first_frame(piece->part);
    int64_t end = first + part_frame_count(piece->part);
    buffer_printf(script, "'\nduration %.0fus\n",
                  microseconds_before(end, piece->part.fps) -
                      microseconds_before(first, piece->part.fps));
}

static Status concatenate(const Piece *pieces, int count, Encoding encoding, const char *path,
                          Diagnostics *diagnostics)
{
    Buffer script = {0};
    for (int i = 0; i < count; i++) {
        append_entry(&script, &pieces[i]);
    }
    Ffmpeg ffmpeg = {0};
    ffmpeg_add(&ffmpeg, "-f concat -safe 0 -auto_convert 0 -protocol_whitelist pipe,file -i pipe:0 "
                        "-map_metadata -1 -c:v copy -af asetpts=N/SR/TB");
    encoder_add_options(&ffmpeg, encoding.sound, 'a');
    format_add_output(&ffmpeg, encoding, pieces[0].part.fps, path);
    Status status = ffmpeg_start(&ffmpeg, diagnostics);
    if (status == STATUS_OK) {
        status = ffmpeg_write(&ffmpeg, script.bytes, script.length, diagnostics);
    }
    if (status == STATUS_OK) {
        status = format_finish_output(&ffmpeg, path, pieces[0].part.clip_frames, diagnostics);
    }
    ffmpeg_free(&ffmpeg);
    buffer_free(&script);
    return status;
}

Status join_pieces(const char *const *paths, int count, const char *target, Outputs *outputs,
                   Diagnostics *diagnostics)
{
    Piece *pieces = memory_allocate((size_t)count, sizeof *pieces);
    Status status = STATUS_OK;
    for (int i = 0; i < count; i++) {
        outputs_protect(outputs, paths[i]);
        Status own = read_piece(&pieces[i], paths[i], diagnostics);
        status = status == STATUS_OK ? own : status;
    }
    if (status == STATUS_OK) {
        status = check_set(pieces, count, diagnostics);
    }
    const char *reserved_path = NULL;
    if (status == STATUS_OK) {
        status = outputs_reserve(outputs, target, &reserved_path, diagnostics);
    }
    Encoding encoding;
    if (status == STATUS_OK) {
        status = format_prepare_join(&encoding, diagnostics);
    }
    if (status == STATUS_OK) {
        status = concatenate(pieces, count, encoding, reserved_path, diagnostics);
    }
    free(pieces);
    return status;
}
