#include "words/stage.h"

const StageWords stage_korean = {
    .force = "힘",
    .net_force = "알짜힘",
    .force_on = "",
    .force_on_end = "에 작용하는 힘",
    .net_force_on = "",
    .net_force_on_end = "에 작용하는 알짜힘",
    .pivot = "회전축",
    .pivot_impulse = "회전축이 준 충격량",
    .no_pivot_impulse = "회전축의 충격량 0",
};
