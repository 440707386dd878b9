#include "golden/manifest.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/utf8.h"

enum {
    LINE_BYTES = 16384,
    DIGESTS_PER_LINE = 30,
    DIGIT_BITS = 6,
    HASH_DIGITS = 16,
    MAX_NUMBER_DIGITS = 15
};

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* The first format names no version, and only this one wrote it. */
static const char FIRST_VERSION[] = "1.0.0";

static void write_digests(Buffer *text, const Golden *golden)
{
    for (int i = 0; i < golden->digests.count; i++) {
        buffer_append_string(text, i % DIGESTS_PER_LINE == 0 ? "each " : "");
        for (int shift = GOLDEN_DIGEST_BITS - DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
            buffer_append(text, &BASE64[(golden->digests.items[i] >> shift) % (1U << DIGIT_BITS)],
                          1);
        }
        bool ends_line = (i + 1) % DIGESTS_PER_LINE == 0 || i + 1 == golden->digests.count;
        buffer_append_string(text, ends_line ? "\n" : "");
    }
}

/* All that a check compares. */
static void write_body(Buffer *text, const Golden *golden)
{
    buffer_printf(text, "scenario %016" PRIx64 "\n", golden->scenario);
    for (int i = 0; i < golden->states.count; i++) {
        buffer_printf(text, "state %016" PRIx64 "\n", golden->states.items[i]);
    }
    for (int i = 0; i < golden->fonts.count; i++) {
        buffer_printf(text, "font %016" PRIx64 " ", golden->fonts.items[i].hash);
        utf8_append_printable(text, golden->fonts.items[i].name);
        buffer_append_string(text, "\n");
    }
    for (int i = 0; i < golden->frames.count; i++) {
        const GoldenFrame *frame = &golden->frames.items[i];
        buffer_printf(text, "frame %016" PRIx64 " %" PRId64 "\n", frame->hash, frame->number);
    }
    if (golden->format >= GOLDEN_EVERY_FRAME) {
        buffer_printf(text,
                      "captions %016" PRIx64 "\nsound %016" PRIx64 "\nshapes %016" PRIx64 "\n",
                      golden->captions, golden->sound, golden->shapes);
        write_digests(text, golden);
    }
}

static uint64_t checksum_of(const Golden *golden)
{
    Buffer body = {0};
    write_body(&body, golden);
    uint64_t checksum = hash_bytes(HASH_START, body.bytes, body.length);
    buffer_free(&body);
    return checksum;
}

void manifest_write(Buffer *text, const Golden *golden)
{
    buffer_printf(text, "carom-golden %d\n", (int)golden->format);
    if (golden->format == GOLDEN_KEY_FRAMES_ONLY) {
        write_body(text, golden);
        buffer_append_string(text, "end\n");
        return;
    }
    buffer_printf(text, "version %s\nsource ", golden->version);
    utf8_append_printable(text, golden->source);
    buffer_append_string(text, "\n");
    write_body(text, golden);
    buffer_printf(text, "end %016" PRIx64 "\n", checksum_of(golden));
}

typedef struct {
    FILE *stream;
    char line[LINE_BYTES];
    int line_number;
    const char *rest; /* of the line */
} LineReader;

/* Version control may have turned the line ends into CRLF. */
static void next_line(LineReader *reader)
{
    if (!fgets(reader->line, sizeof reader->line, reader->stream)) {
        reader->line[0] = '\0';
    }
    reader->line[strcspn(reader->line, "\r\n")] = '\0';
    reader->line_number++;
    reader->rest = reader->line;
}

static bool take_word(LineReader *reader, const char *word)
{
    bool is_there = strncmp(reader->rest, word, strlen(word)) == 0;
    reader->rest += is_there ? strlen(word) : 0;
    return is_there;
}

static bool take_hash(LineReader *reader, uint64_t *hash)
{
    if (strspn(reader->rest, "0123456789abcdef") != HASH_DIGITS) {
        return false;
    }
    *hash = strtoull(reader->rest, NULL, 16);
    reader->rest += HASH_DIGITS;
    return true;
}

static bool take_number(LineReader *reader, int64_t *number)
{
    size_t digits = strspn(reader->rest, "0123456789");
    if (digits == 0 || digits > MAX_NUMBER_DIGITS) {
        return false;
    }
    *number = strtoll(reader->rest, NULL, 10);
    reader->rest += digits;
    return true;
}

static bool take_line_end(LineReader *reader)
{
    bool is_there = *reader->rest == '\0';
    if (is_there) {
        next_line(reader);
    }
    return is_there;
}

static bool read_states(LineReader *reader, Golden *golden)
{
    while (take_word(reader, "state ")) {
        uint64_t hash = 0;
        if (!take_hash(reader, &hash) || !take_line_end(reader)) {
            return false;
        }
        ARRAY_PUSH(&golden->states, hash);
    }
    return golden->states.count > 0;
}

static bool read_fonts(LineReader *reader, Golden *golden)
{
    while (take_word(reader, "font ")) {
        uint64_t hash = 0;
        if (!take_hash(reader, &hash) || !take_word(reader, " ")) {
            return false;
        }
        ARRAY_PUSH(&golden->fonts, (GoldenFont){memory_copy_string(reader->rest), hash});
        next_line(reader);
    }
    return true;
}

static bool read_frames(LineReader *reader, Golden *golden)
{
    int64_t previous = -1;
    while (take_word(reader, "frame ")) {
        GoldenFrame frame = {0};
        if (!take_hash(reader, &frame.hash) || !take_word(reader, " ") ||
            !take_number(reader, &frame.number) || frame.number <= previous ||
            !take_line_end(reader)) {
            return false;
        }
        ARRAY_PUSH(&golden->frames, frame);
        previous = frame.number;
    }
    return golden->frames.count > 0;
}

static bool read_hash_line(LineReader *reader, const char *word, uint64_t *hash)
{
    return take_word(reader, word) && take_hash(reader, hash) && take_line_end(reader);
}

static bool read_text_line(LineReader *reader, const char *word, char **text)
{
    if (!take_word(reader, word) || !*reader->rest) {
        return false;
    }
    Buffer printable = {0};
    utf8_append_printable(&printable, reader->rest);
    *text = printable.bytes;
    next_line(reader);
    return true;
}

static bool read_digests(LineReader *reader, Golden *golden)
{
    while (take_word(reader, "each ")) {
        while (strspn(reader->rest, BASE64) >= GOLDEN_DIGEST_BITS / DIGIT_BITS) {
            uint32_t digest = 0;
            for (int bits = 0; bits < GOLDEN_DIGEST_BITS; bits += DIGIT_BITS) {
                digest =
                    digest << DIGIT_BITS | (uint32_t)(strchr(BASE64, *reader->rest++) - BASE64);
            }
            ARRAY_PUSH(&golden->digests, digest);
        }
        if (!take_line_end(reader)) {
            return false;
        }
    }
    return golden->digests.count > 0;
}

static bool read_shared_lines(LineReader *reader, Golden *golden)
{
    return read_hash_line(reader, "scenario ", &golden->scenario) && read_states(reader, golden) &&
           read_fonts(reader, golden) && read_frames(reader, golden);
}

static bool read_body(LineReader *reader, Golden *golden, uint64_t *checksum)
{
    if (golden->format == GOLDEN_KEY_FRAMES_ONLY) {
        golden->version = memory_copy_string(FIRST_VERSION);
        return read_shared_lines(reader, golden) && take_word(reader, "end") &&
               take_line_end(reader);
    }
    return read_text_line(reader, "version ", &golden->version) &&
           read_text_line(reader, "source ", &golden->source) &&
           read_shared_lines(reader, golden) &&
           read_hash_line(reader, "captions ", &golden->captions) &&
           read_hash_line(reader, "sound ", &golden->sound) &&
           read_hash_line(reader, "shapes ", &golden->shapes) && read_digests(reader, golden) &&
           read_hash_line(reader, "end ", checksum);
}

ManifestReading manifest_read(FILE *stream, Golden *golden)
{
    *golden = (Golden){0};
    ManifestReading reading = {0};
    LineReader reader = {.stream = stream};
    next_line(&reader);
    uint64_t checksum = 0;
    bool is_whole = take_word(&reader, "carom-golden ") && take_number(&reader, &reading.format) &&
                    reading.format >= GOLDEN_KEY_FRAMES_ONLY && reading.format <= GOLDEN_FORMAT &&
                    take_line_end(&reader);
    if (is_whole) {
        golden->format = (GoldenFormat)reading.format;
        is_whole = read_body(&reader, golden, &checksum) && *reader.rest == '\0';
    }
    reading.damaged_line = is_whole ? 0 : reader.line_number;
    reading.is_altered =
        is_whole && golden->format >= GOLDEN_EVERY_FRAME && checksum != checksum_of(golden);
    return reading;
}
