/* The search along a piece for shapes that pass into each other, and strings that stretch. */
#ifndef CAROM_VERIFY_PIECE_SEARCH_H
#define CAROM_VERIFY_PIECE_SEARCH_H

#include "verify/tracker.h"

/* The tracker must be sampled at the end of the piece. Dents close as far as they have by then. */
void piece_search(Tracker *tracker);

#endif
