/* Seeded scenes that mix every part of the simulator. They are YAML, so that one that fails can be
 * saved and run like any other. */
#ifndef CAROM_TESTS_RANDOM_SCENE_H
#define CAROM_TESTS_RANDOM_SCENE_H

#include <stdint.h>

/* For the caller to free. The first has only discs, walls and explosions; the second has shapes,
 * friction, strings, springs, pivots and lasting forces. */
char *random_scene_yaml(uint64_t seed);
char *random_apparatus_yaml(uint64_t seed);

#endif
