#include "scenario/hints/stray_words.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define DIRECTION                                                                                  \
    "give the direction as an angle in degrees: 0 is right or east, 90 up or north, 180 left or "  \
    "west, and 270 down or south"

enum {
    DIRECTED = 1U << DIMENSION_SPEED | 1U << DIMENSION_ANGLE
};

static const struct {
    const char *parts[20];
    unsigned dimensions;
    const char *remedy;
} STRAYS[] = {
    {{"#", "//"}, ~0U, "start a remark with a space and #"},
    {{"±", "+/-", "+-"}, ~0U, "write the value alone, and any tolerance as within"},
    {{"north", "south", "east", "west", "left", "right", "up", "down", "above", "below", "wise",
      "back", "opposite", "vertical", "horizontal", "axis", "쪽", "방향"},
     DIRECTED,
     DIRECTION},
    {{"rest", "stationary", "정지"}, 1U << DIMENSION_SPEED, "write 0"},
    {{"√", "sqrt", "sin", "cos"}, ~0U, "work it out, and write the result"},
};

/* "30° W of N" or "3 m/s NE" */
static bool ends_in_compass_point(const char *text)
{
    const char *space = strrchr(text, ' ');
    return space && space[1] && !space[1 + strspn(space + 1, "NESW")];
}

const char *stray_words_remedy(const char *text, Dimension dimension)
{
    for (int i = 0; i < COUNT_OF(STRAYS); i++) {
        for (const char *const *part = STRAYS[i].parts; *part; part++) {
            if ((STRAYS[i].dimensions & 1U << dimension) && text_find_any_case(text, *part)) {
                return STRAYS[i].remedy;
            }
        }
    }
    return (DIRECTED & 1U << dimension) && ends_in_compass_point(text) ? DIRECTION : NULL;
}
