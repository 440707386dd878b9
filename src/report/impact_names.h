/* What reports call the two things in an impact. */
#ifndef CAROM_REPORT_IMPACT_NAMES_H
#define CAROM_REPORT_IMPACT_NAMES_H

#include "model/impact.h"
#include "model/model.h"

typedef struct {
    const char *a, *b;
} ImpactNames;

static inline ImpactNames impact_names(const Model *model, const ImpactGroup *group,
                                       const Impact *impact)
{
    int other = impact_other_ball(group, impact);
    return (ImpactNames){model->balls.items[group->balls[impact->a].ball].name,
                         other >= 0 ? model->balls.items[other].name
                                    : model->walls.items[impact->wall].name};
}

#endif
