#include "model/pulse.h"

#include "base/maths.h"

double pulse_profile(PulseShape shape, double share)
{
    if (share < 0 || share > 1) {
        return 0;
    }
    if (shape == PULSE_SINE) {
        return MATHS_PI / 2 * maths_direction_degrees(180 * share).y;
    }
    return shape == PULSE_TRIANGLE ? 4 * lesser(share, 1 - share) : 1;
}

double pulse_delivered(PulseShape shape, double share)
{
    share = clamp(share, 0, 1);
    if (shape == PULSE_SINE) {
        return (1 - maths_direction_degrees(180 * share).x) / 2;
    }
    if (shape == PULSE_TRIANGLE) {
        return share < 0.5 ? 2 * share * share : 1 - 2 * (1 - share) * (1 - share);
    }
    return share;
}

double push_force(const Push *push, double elapsed)
{
    if (push->graph.count == 0) {
        return push->impulse / push->duration *
               pulse_profile(push->shape, elapsed / push->duration);
    }
    for (int i = 1; i < push->graph.count; i++) {
        Knot from = push->graph.items[i - 1];
        Knot to = push->graph.items[i];
        if (from.time <= elapsed && elapsed <= to.time && from.time < to.time) {
            return from.force +
                   (to.force - from.force) * (elapsed - from.time) / (to.time - from.time);
        }
    }
    return 0;
}

double push_peak(const Push *push)
{
    double peak = push->graph.count == 0 ? fabs(push_force(push, push->duration / 2)) : 0;
    for (int i = 0; i < push->graph.count; i++) {
        peak = greater(peak, fabs(push->graph.items[i].force));
    }
    return peak;
}
