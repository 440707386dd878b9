#include "media/png.h"

#include "base/memory.h"

#include <isa-l/igzip_lib.h>
#include <png.h>
#include <string.h>

enum {
    COMPRESSION_LEVEL = 6,
    MOST_PIXELS = 1 << 28,
    ADLER_MODULUS = 65521,
    DEFLATE_SLACK = 1024 /* for the headers of a band that does not compress */
};

typedef struct {
    png_structp png;
    png_infop info;
} PngWriter;

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    (void)png;
    return memory_resize(NULL, size, 1);
}

static void release(png_structp png, png_voidp block)
{
    (void)png;
    free(block);
}

static void append(png_structp png, png_bytep bytes, size_t count)
{
    buffer_append(png_get_io_ptr(png), bytes, count);
}

static void skip_flush(png_structp png)
{
    (void)png;
}

/* Neither allocating nor appending can return a failure, so libpng has no error to jump out of. */
static PngWriter png_writer_begin(int width, int height, Buffer *file)
{
    png_structp png =
        png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL, NULL, allocate, release);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append, skip_flush);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    return (PngWriter){png, info};
}

static void png_writer_end(PngWriter *writer)
{
    png_write_chunk(writer->png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&writer->png, &writer->info);
}

void png_encode(Image image, Buffer *file)
{
    PngWriter writer = png_writer_begin(image.width, image.height, file);
    /* Flat colours deflate better, and several times faster, without a filter. */
    png_set_filter(writer.png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(writer.png, COMPRESSION_LEVEL);
    for (int y = 0; y < image.height; y++) {
        png_write_row(writer.png, image.pixels + (size_t)y * (size_t)image.width * 3);
    }
    png_writer_end(&writer);
}

Status png_save(Image image, const char *path, Outputs *outputs, Diagnostics *diagnostics)
{
    Buffer file = {0};
    png_encode(image, &file);
    Status status = outputs_write(outputs, path, file.bytes, file.length, diagnostics);
    buffer_free(&file);
    return status;
}

static bool finish_reading(png_image *reader, Image *image)
{
    if ((uint64_t)reader->width * reader->height > MOST_PIXELS) {
        png_image_free(reader);
        return false;
    }
    reader->format = PNG_FORMAT_RGB;
    uint8_t *pixels = memory_allocate((size_t)reader->width * reader->height, 3);
    if (!png_image_finish_read(reader, NULL, pixels, 0, NULL)) {
        free(pixels);
        return false;
    }
    *image = (Image){(int)reader->width, (int)reader->height, pixels};
    return true;
}

bool png_load(const char *path, Image *image)
{
    png_image reader = {.version = PNG_IMAGE_VERSION};
    *image = (Image){0};
    return png_image_begin_read_from_file(&reader, path) && finish_reading(&reader, image);
}

typedef struct {
    Buffer deflated; /* whole blocks that end on a byte and refer to nothing before them */
    uint32_t adler;
    size_t raw_length;
} Band;

struct PngFrames {
    Band *bands;
    int band_count;
    uint8_t *raw; /* one band, with a filter byte before each row */
    uint8_t *deflated;
    size_t deflated_room;
    Buffer file;
    struct isal_zstream stream;
    _Alignas(16) uint8_t level_memory[ISAL_DEF_LVL1_DEFAULT];
};

PngFrames *png_frames_create(int width, int height)
{
    PngFrames *frames = memory_allocate(1, sizeof *frames);
    size_t band_size = CANVAS_TILE_HEIGHT * (1 + 3 * (size_t)width);
    frames->band_count = (height + CANVAS_TILE_HEIGHT - 1) / CANVAS_TILE_HEIGHT;
    frames->bands = memory_allocate((size_t)frames->band_count, sizeof *frames->bands);
    frames->raw = memory_allocate(band_size, 1);
    frames->deflated_room = band_size + DEFLATE_SLACK;
    frames->deflated = memory_allocate(frames->deflated_room, 1);
    return frames;
}

void png_frames_destroy(PngFrames *frames)
{
    if (!frames) {
        return;
    }
    for (int i = 0; i < frames->band_count; i++) {
        buffer_free(&frames->bands[i].deflated);
    }
    buffer_free(&frames->file);
    free(frames->bands);
    free(frames->raw);
    free(frames->deflated);
    free(frames);
}

static bool band_changed(const Canvas *canvas, int band)
{
    int width = canvas_image(canvas).width;
    for (int column = 0; column * CANVAS_TILE_WIDTH < width; column++) {
        if (canvas_tile_changed(canvas, column, band)) {
            return true;
        }
    }
    return false;
}

/* Rows stay unfiltered: undoing a filter would take ffmpeg three times as long as inflating. */
static size_t gather_rows(uint8_t *raw, Image image, int band)
{
    size_t row_size = 3 * (size_t)image.width;
    size_t length = 0;
    int top = band * CANVAS_TILE_HEIGHT;
    for (int y = top; y < top + CANVAS_TILE_HEIGHT && y < image.height; y++) {
        raw[length] = PNG_FILTER_VALUE_NONE;
        memcpy(raw + length + 1, image.pixels + (size_t)y * row_size, row_size);
        length += 1 + row_size;
    }
    return length;
}

/* ISA-L 2.30 seeds its table of matches with the stream's address when it starts without history,
 * which now and then changes the bytes. So the first byte is stored, and given as the history. */
static void compress_band(PngFrames *frames, Image image, int index)
{
    Band *band = &frames->bands[index];
    band->raw_length = gather_rows(frames->raw, image, index);
    band->adler = isal_adler32(1, frames->raw, band->raw_length);
    const uint8_t stored_block[] = {0x00, 0x01, 0x00, 0xFE, 0xFF, frames->raw[0]};
    buffer_clear(&band->deflated);
    buffer_append(&band->deflated, stored_block, sizeof stored_block);

    struct isal_zstream *stream = &frames->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = frames->level_memory;
    stream->level_buf_size = sizeof frames->level_memory;
    stream->flush = FULL_FLUSH;
    stream->end_of_stream = index == frames->band_count - 1;
    isal_deflate_set_dict(stream, frames->raw, 1);
    stream->next_in = frames->raw + 1;
    stream->avail_in = (uint32_t)band->raw_length - 1;
    do {
        stream->next_out = frames->deflated;
        stream->avail_out = (uint32_t)frames->deflated_room;
        isal_deflate(stream);
        buffer_append(&band->deflated, frames->deflated, frames->deflated_room - stream->avail_out);
    } while (stream->avail_out == 0);
}

/* The checksum of some bytes followed by a band, from the checksum of each. */
static uint32_t adler_extend(uint32_t adler, const Band *band)
{
    uint64_t sum_less_one = (adler & 0xFFFF) + ADLER_MODULUS - 1;
    uint64_t sum = sum_less_one + (band->adler & 0xFFFF);
    uint64_t weighted = (adler >> 16) + (band->adler >> 16) + sum_less_one * band->raw_length;
    return (uint32_t)(weighted % ADLER_MODULUS << 16 | sum % ADLER_MODULUS);
}

static void write_file(PngFrames *frames, Image image)
{
    static const uint8_t zlib_header[] = {0x78, 0x01};
    uint8_t checksum[4];
    size_t length = sizeof zlib_header + sizeof checksum;
    uint32_t adler = 1;
    for (int i = 0; i < frames->band_count; i++) {
        length += frames->bands[i].deflated.length;
        adler = adler_extend(adler, &frames->bands[i]);
    }
    png_save_uint_32(checksum, adler);

    buffer_clear(&frames->file);
    PngWriter writer = png_writer_begin(image.width, image.height, &frames->file);
    png_write_chunk_start(writer.png, (png_const_bytep) "IDAT", (png_uint_32)length);
    png_write_chunk_data(writer.png, zlib_header, sizeof zlib_header);
    for (int i = 0; i < frames->band_count; i++) {
        const Buffer *deflated = &frames->bands[i].deflated;
        png_write_chunk_data(writer.png, (png_const_bytep)deflated->bytes, deflated->length);
    }
    png_write_chunk_data(writer.png, checksum, sizeof checksum);
    png_write_chunk_end(writer.png);
    png_writer_end(&writer);
}

const Buffer *png_frames_encode(PngFrames *frames, const Canvas *canvas)
{
    Image image = canvas_image(canvas);
    bool changed = false;
    for (int band = 0; band < frames->band_count; band++) {
        if (frames->file.length == 0 || band_changed(canvas, band)) {
            compress_band(frames, image, band);
            changed = true;
        }
    }
    if (changed) {
        write_file(frames, image);
    }
    return &frames->file;
}
