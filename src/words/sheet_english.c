#include "words/sheet.h"

const SheetWords sheet_english = {
    .worksheet = "Worksheet",
    .key = "Answer key",
    .version = "Version {1}",
    .problem = "Problem",
    .name = "Name",
    .class_name = "Class",
    .date = "Date",
    .working = "Working",
    .diagram = "The scene at the start, with the given values",
    .not_to_scale = "Before. Arrows show direction only.",
    .strobe = "Strobe picture",
    .strobe_note = "Strobe picture, with one flash every {1}.",
    .signs = "Take right and up as positive.",
    .senses = "Take anticlockwise as positive, with 0° to the right.",
    .gravity = "Take g as {1} m/s².",
    .predict = "Find each body's velocity just after the first collision.",
    .predict_and_measure = "Find each body's velocity just after the first collision. Then check "
                           "your answer by measuring the strobe picture.",
    .describe = "Describe the motion. What happens to the total momentum and to the total kinetic "
                "energy, and why?",
    .right_choice = "Right choice",
    .all_answers = "All the answers",
};
