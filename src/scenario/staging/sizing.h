/* Sizes for the bodies that have none typed. */
#ifndef CAROM_SCENARIO_STAGING_SIZING_H
#define CAROM_SCENARIO_STAGING_SIZING_H

#include "scenario/scenario.h"

/* A ball of this mass has this radius, and others follow from it. */
typedef struct {
    double mass, radius;
} Sizing;

/* From the first moving ball that has a radius. If none has, the radius is 0 and the mass is the
 * heaviest ball's. */
Sizing sizing_from_balls(const Ball *balls, int count);

/* As for spheres of one material, but never so unequal that one is hard to see. */
double sizing_radius(Sizing sizing, const Ball *ball);

/* Of a sphere about as dense as water, for scenes that give no other clue to their scale. */
double sizing_natural_radius(double mass);

/* As a share of a box's shorter side, the radius of the larger of two balls that meet in it. */
#define BOX_RADIUS 0.06

double sizing_box_side(const Model *model);

/* Whether its radius, length or height is still to be chosen. */
bool sizing_is_needed(const Ball *ball);

/* Fills in what is missing, so that it looks about as large as a ball of this radius. */
void sizing_fit(Ball *ball, int icon, double radius);

/* The radius of a ball that needs as much room on the stage. */
double sizing_apparent_radius(const Ball *ball);

#endif
