/* The pictures that `icon` can put on a body. They change no physics. */
#ifndef CAROM_SCENARIO_ICONS_H
#define CAROM_SCENARIO_ICONS_H

typedef enum {
    ICON_NONE,
    ICON_CAR,
    ICON_LORRY,
    ICON_BUS,
    ICON_TRAIN,
    ICON_WAGON,
    ICON_BICYCLE,
    ICON_MOTORCYCLE,
    ICON_TROLLEY,
    ICON_SLED,
    ICON_BOAT,
    ICON_PLANE,
    ICON_ROCKET,
    ICON_SATELLITE,
    ICON_PERSON,
    ICON_CHILD,
    ICON_RUNNER,
    ICON_SKATER,
    ICON_SKIER,
    ICON_BULLET,
    ICON_ARROW,
    ICON_RIFLE,
    ICON_CANNON,
    ICON_BAT,
    ICON_RACKET,
    ICON_HAMMER,
    ICON_CRATE,
    ICON_EGG,
    ICON_FOOTBALL,
    ICON_RUGBY_BALL,
    ICON_BASKETBALL,
    ICON_VOLLEYBALL,
    ICON_BASEBALL,
    ICON_TENNIS_BALL,
    ICON_GOLF_BALL,
    ICON_BOWLING_BALL,
    ICON_PUCK,
    ICON_CURLING_STONE,
    ICON_ROUNDABOUT,
    ICON_PLANET,
    ICON_NUCLEUS,
    ICON_COUNT
} Icon;

/* Of a typical real one, in metres, seen from the side as it moves along x. */
typedef struct {
    double length, height;
} IconSize;

/* The names that the manual lists, from ICON_NONE + 1 on, and then NULL. */
const char *const *icon_names(void);

/* By name, synonym or Korean word, or else ICON_NONE. Letter case, spaces, '-' and '_' are ignored.
 */
Icon icon_find(const char *word);

/* `icon` is not ICON_NONE. The synonyms end with NULL. */
const char *icon_name(Icon icon);
const char *const *icon_synonyms(Icon icon);
IconSize icon_size(Icon icon);

#endif
