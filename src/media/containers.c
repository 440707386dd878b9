#include "media/containers.h"

#include <errno.h>
#include <string.h>

#include "base/hash.h"
#include "platform/files.h"

/* Bytes still to be read. Reading past the end leaves it empty and broken. */
typedef struct {
    const uint8_t *bytes;
    size_t count;
    bool broken;
} Span;

static const Span BROKEN = {.broken = true};

static Span take(Span *span, uint64_t count)
{
    if (span->broken || count > span->count) {
        *span = BROKEN;
        return BROKEN;
    }
    Span taken = {span->bytes, (size_t)count, false};
    span->bytes += count;
    span->count -= count;
    return taken;
}

static Span after(Span span, uint64_t count)
{
    take(&span, count);
    return span;
}

/* Big-endian. */
static uint64_t take_number(Span *span, int size)
{
    Span digits = take(span, (uint64_t)size);
    uint64_t number = 0;
    for (size_t i = 0; i < digits.count; i++) {
        number = number << 8 | digits.bytes[i];
    }
    return number;
}

static bool starts_with(Span span, const char *text)
{
    return span.count > 0 && span.count >= strlen(text) &&
           memcmp(span.bytes, text, strlen(text)) == 0;
}

/* The first box of a type, provided that all its siblings are whole too. */
static Span find_box(Span boxes, const char *type)
{
    Span found = BROKEN;
    while (boxes.count > 0) {
        uint64_t size = take_number(&boxes, 4);
        bool matches = starts_with(take(&boxes, 4), type);
        uint64_t content_size = size == 1 ? take_number(&boxes, 8) - 16 : size - 8;
        Span content = take(&boxes, content_size);
        found = matches && found.broken ? content : found;
    }
    return boxes.broken ? BROKEN : found;
}

/* Follows four-letter types with a slash between them. */
static Span find_nested_box(Span boxes, const char *path)
{
    char type[5] = {0};
    memcpy(type, path, 4);
    Span box = find_box(boxes, type);
    return path[4] ? find_nested_box(box, path + 5) : box;
}

static VideoFacts inspect_mp4(Span file)
{
    /* The bytes that come before what is wanted from each box. */
    enum {
        STSZ_HEAD = 8,
        STSD_HEAD = 8,
        AVC1_HEAD = 78,
        META_HEAD = 4,
        DATA_HEAD = 8
    };
    VideoFacts facts = {0};
    Span tables = find_nested_box(file, "moov/trak/mdia/minf/stbl");
    Span sizes = after(find_box(tables, "stsz"), STSZ_HEAD);
    facts.frame_count = find_box(file, "mdat").broken ? 0 : (int64_t)take_number(&sizes, 4);

    Span codec = find_box(after(find_box(tables, "stsd"), STSD_HEAD), "avc1");
    Span settings = find_box(after(codec, AVC1_HEAD), "avcC");
    facts.codec_hash = hash_bytes(HASH_START, settings.bytes, settings.count);

    Span tags = after(find_nested_box(file, "moov/udta/meta"), META_HEAD);
    Span comment = after(find_nested_box(tags, "ilst/\251cmt/data"), DATA_HEAD);
    if (comment.count > 0 && comment.count < sizeof facts.comment) {
        memcpy(facts.comment, comment.bytes, comment.count);
    }
    return facts;
}

/* The zeros before the first set bit say how many bytes follow. */
static uint64_t take_ebml_number(Span *span)
{
    uint64_t first = take_number(span, 1);
    int extra = 0;
    while (extra < 7 && !(first & 0x80U >> extra)) {
        extra++;
    }
    return (first & 0x7FU >> extra) << 8 * extra | take_number(span, extra);
}

/* The blocks of the first track, or -1. */
static int64_t count_webm_frames(Span elements, int depth)
{
    enum {
        SEGMENT = 0x8538067,
        CLUSTER = 0xF43B675,
        BLOCK_GROUP = 0x20,
        BLOCK = 0x21,
        SIMPLE_BLOCK = 0x23,
        DEEPEST = 3
    };
    int64_t total = 0;
    while (elements.count > 0) {
        uint64_t id = take_ebml_number(&elements);
        uint64_t size = take_ebml_number(&elements);
        Span content = take(&elements, size);
        if (id == BLOCK || id == SIMPLE_BLOCK) {
            total += take_ebml_number(&content) == 1;
        } else if ((id == SEGMENT || id == CLUSTER || id == BLOCK_GROUP) && depth < DEEPEST) {
            int64_t inside = count_webm_frames(content, depth + 1);
            if (inside < 0) {
                return -1;
            }
            total += inside;
        }
    }
    return elements.broken ? -1 : total;
}

static void skip_gif_palette(Span *file, uint64_t flags)
{
    take(file, flags & 0x80 ? 6U << (flags & 7) : 0);
}

static int64_t count_gif_frames(Span file)
{
    enum {
        SCREEN_HEAD = 10,
        IMAGE_HEAD = 8
    };
    take(&file, SCREEN_HEAD);
    skip_gif_palette(&file, take_number(&file, 3) >> 16);
    int64_t count = 0;
    uint64_t introducer;
    while ((introducer = take_number(&file, 1)) == ',' || introducer == '!') {
        if (introducer == ',') {
            take(&file, IMAGE_HEAD);
            skip_gif_palette(&file, take_number(&file, 1));
            count++;
        }
        take(&file, 1); /* an image's code size, or an extension's label */
        for (uint64_t size; (size = take_number(&file, 1)) > 0;) {
            take(&file, size);
        }
    }
    return introducer == ';' ? count : 0;
}

VideoFacts containers_inspect_bytes(const void *bytes, size_t count)
{
    Span file = {bytes, count, false};
    if (starts_with(file, "GIF8")) {
        return (VideoFacts){.frame_count = count_gif_frames(file)};
    }
    if (starts_with(file, "\x1A\x45\xDF\xA3")) {
        int64_t frames = count_webm_frames(file, 0);
        return (VideoFacts){.frame_count = frames < 0 ? 0 : frames};
    }
    return inspect_mp4(file);
}

bool containers_inspect(const char *path, VideoFacts *facts)
{
    FileView file;
    int error = file_view_open(&file, path);
    *facts = containers_inspect_bytes(file.bytes, file.count);
    file_view_close(&file);
    errno = error;
    return !error;
}
