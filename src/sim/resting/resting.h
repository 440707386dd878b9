/* Resting contact. Impacts alone never finish a pile, so contacts that have stopped bouncing become
 * resting contacts, and every rest step this finds the constant forces that keep them from closing.
 * Between steps each body is still on a parabola, and faster impacts are still found exactly. */
#ifndef CAROM_SIM_RESTING_RESTING_H
#define CAROM_SIM_RESTING_RESTING_H

#include "sim/world.h"

Resting *resting_create(void);
void resting_destroy(Resting *resting);

/* When resting_update is next due; INFINITY while everything flies or sleeps. */
double resting_due(const World *world);

void resting_update(World *world);

/* For when the epoch moves forward by `shift`. */
void resting_shift_clock(Resting *resting, double shift);

RestingLedger resting_ledger(const World *world, double time);

#endif
