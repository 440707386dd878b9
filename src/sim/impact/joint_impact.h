/* One group of contacts, solved together and logged. */
#ifndef CAROM_SIM_IMPACT_JOINT_IMPACT_H
#define CAROM_SIM_IMPACT_JOINT_IMPACT_H

#include "sim/detect/contact.h"

/* Every contact is closing, and parts at its restitution times that speed. */
void joint_impact_bounce(World *world, const Contact *contacts, int count);

/* Leaves no contact closing, without bounce. False, with nothing changed, if that could not be
 * solved to rounding. */
bool joint_impact_settle(World *world, const Contact *contacts, int count);

/* The contacts must join their bodies into one. `kind` is IMPACT_STICK or IMPACT_GRAB. */
void joint_impact_stick(World *world, const Contact *contacts, int count, ImpactKind kind);

/* Adds `energy` by an impulse along the normal. */
void joint_impact_explode(World *world, const Contact *contact, double energy);

/* Each of the explosion's fragments must be a body of its own. */
void joint_impact_burst(World *world, const Explosion *explosion);

/* Starts one of the model's pushes. */
void joint_impact_push(World *world, int entry);

#endif
