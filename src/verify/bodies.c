#include "verify/bodies.h"

#include "verify/measure.h"

Bond *bodies_create(const Model *model)
{
    Bond *bonds = memory_allocate((size_t)model->balls.count, sizeof *bonds);
    for (int i = 0; i < model->balls.count; i++) {
        bonds[i].first = i;
    }
    return bonds;
}

void bodies_join(Bond *bonds, const ImpactGroup *group)
{
    const ImpactBall *first = &group->balls[0];
    for (int i = 1; i < group->ball_count; i++) {
        first = group->balls[i].ball < first->ball ? &group->balls[i] : first;
    }
    for (int i = 0; i < group->ball_count; i++) {
        double arm = vec2_distance(group->balls[i].position, first->position);
        bonds[group->balls[i].ball] = (Bond){first->ball, true, arm, group->first_index};
    }
}

void bodies_break(Bond *bonds, const ImpactGroup *group)
{
    int stays = group->balls[group->impacts[0].a].ball;
    int leaves = group->balls[group->impacts[0].b].ball;
    if (bonds[stays].first == bonds[leaves].first) {
        bonds[leaves] = (Bond){.first = leaves};
        bonds[stays].is_stuck = group->ball_count > 2;
    }
}

void bodies_check(const Bond *bonds, Verification *result, double time, const BallState *states,
                  double blur)
{
    for (int i = 0; i < result->model->balls.count; i++) {
        const Bond *bond = &bonds[i];
        if (bond->first != i) {
            double arm = vec2_distance(states[i].position, states[bond->first].position);
            double share = measure_share(arm - bond->arm, bond->arm, blur, USUAL_LIMIT);
            Finding finding = {share, USUAL_LIMIT, time, bond->collision, bond->first, i, -1};
            measure_record(&result->checks[CHECK_OVERLAP], &finding);
        }
    }
}
