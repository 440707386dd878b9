#include "problem/problem.h"

#include <string.h>

#include "base/figure.h"

const Variable *problem_find(const Problem *problem, Owner owner, int index, When when,
                             QuantityKind quantity)
{
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->owner == owner && variable->index == index && variable->when == when &&
            variable->quantity == quantity) {
            return variable;
        }
    }
    return NULL;
}

bool variable_is_extreme(const Variable *variable)
{
    return variable->owner == OWNER_BALL && variable->when == WHEN_AFTER &&
           (variable->quantity == QUANTITY_DISTANCE || variable->quantity == QUANTITY_RISE ||
            variable->quantity == QUANTITY_SWING);
}

Phrase variable_text(const Variable *variable, Vec2 value)
{
    const char *unit = variable->unit;
    const char *space = !unit[0] || strcmp(unit, "°") == 0 || strcmp(unit, "%") == 0 ? "" : " ";
    Figure x = figure_fixed(value.x / variable->unit_size, variable->figures);
    Figure y = figure_fixed(value.y / variable->unit_size, variable->figures);
    return variable->is_pair ? phrase("(%s, %s)%s%s", x.text, y.text, space, unit)
                             : phrase("%s%s%s", x.text, space, unit);
}

const char *quantity_kind_name(QuantityKind quantity)
{
    static const char *const names[QUANTITY_COUNT] = {
        [QUANTITY_OTHER] = "",
        [QUANTITY_MASS] = "mass",
        [QUANTITY_SPEED] = "speed",
        [QUANTITY_ANGLE] = "angle",
        [QUANTITY_VELOCITY] = "velocity",
        [QUANTITY_MOMENTUM] = "momentum",
        [QUANTITY_ENERGY] = "energy",
        [QUANTITY_SPIN] = "spin",
        [QUANTITY_IMPULSE] = "impulse",
        [QUANTITY_DISTANCE] = "distance",
        [QUANTITY_RISE] = "rise",
        [QUANTITY_SWING] = "swing",
        [QUANTITY_ENERGY_LOST] = "energy_lost",
        [QUANTITY_TIME] = "time",
        [QUANTITY_FORCE] = "force",
        [QUANTITY_PEAK] = "peak",
        [QUANTITY_STIFFNESS] = "stiffness",
        [QUANTITY_FORCE_WITH_WEIGHT] = "force_with_weight",
        [QUANTITY_RESTITUTION] = "restitution",
        [QUANTITY_FRICTION] = "friction",
        [QUANTITY_GRAVITY] = "gravity",
        [QUANTITY_DROP] = "drop",
        [QUANTITY_RADIUS] = "radius",
        [QUANTITY_LENGTH] = "length",
        [QUANTITY_HEIGHT] = "height",
        [QUANTITY_INERTIA] = "inertia",
        [QUANTITY_POSITION] = "position",
        [QUANTITY_NORMAL] = "normal",
        [QUANTITY_OFFSET] = "offset",
    };
    return names[quantity];
}
