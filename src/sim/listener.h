/* Who hears what the simulator does. */
#ifndef CAROM_SIM_LISTENER_H
#define CAROM_SIM_LISTENER_H

#include "model/impact.h"
#include "model/piece.h"

/* A group or a piece is valid only during the call, which must not call back into the simulator. */
typedef struct {
    void (*on_impacts)(void *context, const ImpactGroup *group);
    void *context;
    void (*on_piece)(void *context, const Piece *piece); /* called as the piece begins */
} SimListener;

#endif
