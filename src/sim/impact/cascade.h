/* Everything that happens at one instant among touching bodies. In each round the contacts that
 * are closing are solved together, and rounds repeat until none is. One pair at a time would make a
 * symmetric hit lopsided; all touching contacts at once would break Newton's cradle. */
#ifndef CAROM_SIM_IMPACT_CASCADE_H
#define CAROM_SIM_IMPACT_CASCADE_H

#include "sim/detect/contact.h"

Cascade *cascade_create(void);
void cascade_destroy(Cascade *cascade);

/* Starts from a closing contact and ends with new predictions for every body involved. */
void cascade_resolve(World *world, const Contact *trigger);

/* In pieces, where nothing is predicted: resolves whatever is closing now. */
void cascade_resolve_all(World *world);

#endif
