/* The search for balls that have passed into each other, a peg or a wall. It looks along their
 * paths, so a fast ball cannot slip through between two looks. */
#ifndef CAROM_VERIFY_SEARCH_H
#define CAROM_VERIFY_SEARCH_H

#include "verify/courses.h"
#include "verify/flight.h"

typedef struct Search Search;

/* What it finds goes to the `overlap` and `containment` checks of `result`. */
Search *search_create(Verification *result);
void search_destroy(Search *search);

/* Holds a leg against the walls and pegs. `blur` is how far rounding may have moved a position. */
void search_obstacles(Search *search, const Leg *leg, double blur);

/* Keeps the last `length` seconds of a leg for search_pairs. */
void search_add(Search *search, const Leg *leg, double length);

/* Holds the legs kept against each other, and forgets them. */
void search_pairs(Search *search, const Bond *bonds, double blur);

#endif
