/* A folder of a clip's frames: 000000.png, 000001.png, ... */
#ifndef CAROM_MEDIA_FRAME_FOLDER_H
#define CAROM_MEDIA_FRAME_FOLDER_H

#include <stdint.h>

#include "platform/outputs.h"

Status frame_folder_add(Outputs *outputs, const char *folder, int64_t frame, const Buffer *png,
                        Diagnostics *diagnostics);

/* Retires the frames that a longer clip left, which would pass for the end of this one. Files with
 * other names stay. */
void frame_folder_trim(Outputs *outputs, const char *folder, int64_t frame_count);

#endif
