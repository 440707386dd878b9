/* Joining the pieces of a clip. The pictures are copied, not encoded again. */
#ifndef CAROM_MEDIA_JOIN_H
#define CAROM_MEDIA_JOIN_H

#include "platform/outputs.h"

/* The pieces may come in any order, but must be each piece of one clip once. Commits nothing. */
Status join_pieces(const char *const *paths, int count, const char *target, Outputs *outputs,
                   Diagnostics *diagnostics);

#endif
