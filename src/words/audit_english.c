#include "words/audit.h"

const AuditWords audit_english = {
    .language = "en",
    .title = "Results of the collision lab",
    .file_count = "{1} files",
    .passed = "PASS",
    .failed = "FAIL",
    .all_hold = "Every check that the data allow holds, {1}.",
    .some_fail = "{2} of {3} failed a check, judged {1}.",
    .within = "to within {1}%",
    .own_limits = "to within {1} standard errors of the measurements",
    .exact_limits = "to rounding error",
    .collisions = "Collisions",
    .worst_drift = "Worst momentum drift",
    .mean_lost = "Mean kinetic energy lost",
    .mean_restitution = "Mean restitution e",
    .footer = "Audited by carom {1}, from the masses and the motion alone.",
    .advise_signs = "<b>{1}</b> would balance to {2} with {3} negative. Give each speed its sign: "
                    "minus for leftwards.",
    .advise_flip = "<b>{1}</b> would balance to {2} if one sensor faced the other way. If it did, "
                   "audit again with --flip {3}.",
    .advise_unflip = "<b>{1}</b> would balance to {2} without --flip {3}.",
    .advise_masses = "<b>{1}</b> would balance to {2} with the masses the other way round. Check "
                     "their order.",

    .measured = "What was measured",
    .fit_note = "A curve of steady acceleration is fitted to each body in the shaded windows, and "
                "gives its velocity at the moment of the collision. Pale points, such as those of "
                "a launch or of the contact itself, are left out. Each ± is one standard error.",
    .first_plotted = "Only the first {1} collisions are drawn.",
    .time = "Time",
    .position = "Position",
    .velocity = "Velocity",
    .force = "Force",
    .fitted = "Fitted",
    .window = "Window of the fit",
    .body = "Body",
    .mass = "Mass",
    .velocity_before = "Velocity before",
    .velocity_after = "Velocity after",
    .impulse_note = "The area under the force is {1} N·s, and the momentum changed by {2} kg·m/s.",

    .momentum_chart = "Momentum before and after",
    .momentum_before = "Momentum before",
    .momentum_after = "Momentum after",
    .conserved = "After = before",
    .momentum_note = "Where the total momentum is conserved, a collision lies on the dashed line.",
    .bars_note = "The bars are one standard error, and may be smaller than the marks.",
    .two_points_note = "Each collision has two marks, one for x and one for y.",
    .energy_chart = "Energy lost and restitution",
    .energy_lost = "Kinetic energy lost",
    .restitution = "Restitution e",
    .most_lost = "The most that can be lost, 1 − e²",
    .energy_note = "e is the speed of parting over the speed of approach: 1 if elastic, and 0 if "
                   "the bodies stick. Less than the most is lost when the pair as a whole keeps "
                   "moving.",
    .each_collision = "Each collision",
    .collision = "Collision",
    .line = "line {1}",
    .change = "Change",
    .drift = "Momentum drift",
    .pass = "Pass",
    .fail = "Fail",
    .table_note = "The change is a share of the momentum before. The drift, which is what is "
                  "checked, is the same difference as a share of the sum of mass × speed, so that "
                  "it stays fair when two momenta nearly cancel.",
    .and_more = "{1} more were checked, and are in neither the charts nor the table.",
    .checks = {"momentum", "energy", "angular momentum", "direction of the impulse", "restitution",
               "contact", "overlap", "continuity", "area under the force"},

    .replay_title = "The measured collision",
    .replay_of = "The collision on line {2} of {1}, from its masses, velocities before and e.",
    .measured_after = "Measured velocity of {1} afterwards: {2}",
};
