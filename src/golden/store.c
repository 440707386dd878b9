#include "golden/store.h"

#include <errno.h>
#include <inttypes.h>

#include "golden/manifest.h"
#include "media/png.h"
#include "platform/files.h"

#define RECORD_AGAIN "restore it from a copy, or record it again with carom golden update"

char *series_path(PictureSeries series, int64_t number)
{
    return string_printf("%s/%s-%06" PRId64 ".png", series.folder, series.prefix, number);
}

Status series_write(PictureSeries series, int64_t number, Image image, Outputs *outputs,
                    Diagnostics *diagnostics)
{
    char *path = series_path(series, number);
    Status status = png_save(image, path, outputs, diagnostics);
    free(path);
    return status;
}

/* -1 if the name is not one of the series. */
static int64_t number_in_series(PictureSeries series, const char *name)
{
    size_t length = strlen(series.prefix);
    if (strncmp(name, series.prefix, length) != 0 || name[length] != '-') {
        return -1;
    }
    const char *number = name + length + 1;
    size_t digits = strspn(number, "0123456789");
    return digits >= 6 && strcmp(number + digits, ".png") == 0 ? strtoll(number, NULL, 10) : -1;
}

void series_retire(PictureSeries series, Outputs *outputs)
{
    FileNames names = file_names_in(series.folder);
    for (int i = 0; i < names.count; i++) {
        if (number_in_series(series, names.items[i]) >= 0) {
            char *path = string_printf("%s/%s", series.folder, names.items[i]);
            outputs_retire(outputs, path);
            free(path);
        }
    }
    file_names_free(&names);
}

static PictureSeries frames_in(const char *folder)
{
    return (PictureSeries){folder, "frame"};
}

static char *manifest_path(const char *folder)
{
    return string_printf("%s/manifest.txt", folder);
}

static StoredCondition load_manifest(Golden *golden, const char *path, Buffer *problem)
{
    FILE *stream = fopen(path, "r");
    if (!stream && errno == ENOENT) {
        return STORED_MISSING;
    }
    if (!stream) {
        buffer_printf(problem, "cannot read %s: %s; check --dir and the file's permissions", path,
                      strerror(errno));
        return STORED_UNREADABLE;
    }
    ManifestReading reading = manifest_read(stream, golden);
    fclose(stream);
    if (reading.format > GOLDEN_FORMAT) {
        buffer_printf(problem,
                      "%s is in golden format %" PRId64 ", and this carom reads up to format %d; "
                      "use a newer carom, or delete that golden and record it again",
                      path, reading.format, GOLDEN_FORMAT);
        return STORED_NEWER;
    }
    if (reading.damaged_line > 0) {
        buffer_printf(problem, "%s is damaged at line %d; " RECORD_AGAIN, path,
                      reading.damaged_line);
        return STORED_DAMAGED;
    }
    if (reading.is_altered) {
        buffer_printf(problem, "%s is damaged: a line was changed or removed; " RECORD_AGAIN, path);
        return STORED_DAMAGED;
    }
    return STORED_WHOLE;
}

static StoredCondition load_frame(GoldenFrame *frame, const char *folder, Buffer *problem)
{
    char *path = series_path(frames_in(folder), frame->number);
    StoredCondition condition = STORED_DAMAGED;
    if (!png_load(path, &frame->image)) {
        buffer_printf(problem, "%s is missing or is not a PNG picture; " RECORD_AGAIN, path);
    } else if (golden_image_hash(frame->image) != frame->hash) {
        buffer_printf(problem, "%s is not the picture that was recorded; " RECORD_AGAIN, path);
    } else {
        condition = STORED_WHOLE;
    }
    free(path);
    return condition;
}

/* The first format has no checksum, but a lost line leaves its picture behind. */
static StoredCondition check_all_are_listed(const Golden *golden, const char *folder,
                                            Buffer *problem)
{
    FileNames names = file_names_in(folder);
    StoredCondition condition = STORED_WHOLE;
    for (int i = 0; i < names.count && condition == STORED_WHOLE; i++) {
        int64_t number = number_in_series(frames_in(folder), names.items[i]);
        if (number >= 0 && !golden_frame(golden, number)) {
            buffer_printf(problem,
                          "%s/manifest.txt is damaged: it has no line for %s; " RECORD_AGAIN,
                          folder, names.items[i]);
            condition = STORED_DAMAGED;
        }
    }
    file_names_free(&names);
    return condition;
}

StoredCondition golden_load_manifest(Golden *golden, const char *folder, Buffer *problem)
{
    *golden = (Golden){0};
    char *path = manifest_path(folder);
    StoredCondition condition = load_manifest(golden, path, problem);
    free(path);
    return condition;
}

StoredCondition golden_load(Golden *golden, const char *folder, Buffer *problem)
{
    StoredCondition condition = golden_load_manifest(golden, folder, problem);
    if (condition == STORED_WHOLE && golden->format == GOLDEN_KEY_FRAMES_ONLY) {
        condition = check_all_are_listed(golden, folder, problem);
    }
    for (int i = 0; i < golden->frames.count && condition == STORED_WHOLE; i++) {
        condition = load_frame(&golden->frames.items[i], folder, problem);
    }
    return condition;
}

Status golden_save(const Golden *golden, const Golden *earlier, const char *folder,
                   Outputs *outputs, Diagnostics *diagnostics)
{
    char *path = manifest_path(folder);
    Buffer text = {0};
    manifest_write(&text, golden);
    Status status = outputs_write(outputs, path, text.bytes, text.length, diagnostics);
    buffer_free(&text);
    free(path);
    for (int i = 0; i < golden->frames.count && status == STATUS_OK; i++) {
        const GoldenFrame *frame = &golden->frames.items[i];
        status = series_write(frames_in(folder), frame->number, frame->image, outputs, diagnostics);
    }
    for (int i = 0; i < earlier->frames.count; i++) {
        path = series_path(frames_in(folder), earlier->frames.items[i].number);
        outputs_remove(outputs, path);
        free(path);
    }
    series_retire(frames_in(folder), outputs);
    return status;
}
