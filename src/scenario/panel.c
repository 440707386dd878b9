#include "scenario/panel.h"

#include "scenario/asking/asking.h"

void scenario_build(Scenario *scenario, Node *root, Arena *nodes, Commons *commons)
{
    Asking asking;
    asking_solve(&asking, root, nodes, commons);
    Builder builder = builder_read(scenario, root, commons, &asking.trial);
    bool is_arranged = !asking.has_failed && builder_arrange(&builder);
    timing_read(&builder, is_arranged ? &asking.variables.problem : NULL);
    if (is_arranged) {
        asking_answer(&asking, &builder);
    }
    claims_read(&builder);
    video_read(&builder);
    builder_free(&builder);
    asking_free(&asking);
}
