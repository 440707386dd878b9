#include "media/frame_folder.h"

#include <inttypes.h>

#include "platform/files.h"

static char *frame_path(const char *folder, int64_t frame)
{
    return string_printf("%s/%06" PRId64 ".png", folder, frame);
}

Status frame_folder_add(Outputs *outputs, const char *folder, int64_t frame, const Buffer *png,
                        Diagnostics *diagnostics)
{
    char *path = frame_path(folder, frame);
    Status status = outputs_write(outputs, path, png->bytes, png->length, diagnostics);
    free(path);
    return status;
}

/* Only an unbroken run is a clip's: 20240131.png in the same folder is somebody's photograph. */
void frame_folder_trim(Outputs *outputs, const char *folder, int64_t frame_count)
{
    bool exists = true;
    for (int64_t frame = frame_count; exists; frame++) {
        char *path = frame_path(folder, frame);
        exists = file_exists(path);
        if (exists) {
            outputs_retire(outputs, path);
        }
        free(path);
    }
}
