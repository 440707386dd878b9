#include "words/stage.h"

const StageWords stage_english = {
    .force = "force",
    .net_force = "net force",
    .force_on = "force on ",
    .force_on_end = "",
    .net_force_on = "net force on ",
    .net_force_on_end = "",
    .pivot = "pivot",
    .pivot_impulse = "impulse from the pivot",
    .no_pivot_impulse = "no impulse at the pivot",
};
