#include "cli/command_table.h"

#include <string.h>

#include "cli/commands.h"

const Command COMMAND_TABLE[] = {
    {
        .name = "studio",
        .bit = FOR_STUDIO,
        .run = command_studio,
        .operand = OPERAND_SCENARIO,
        .takes_none = true,
        .usage = "[SCENARIO]",
        .summary = "Edit a lesson in the browser, with a live picture",
        .description = "Opens a page on this computer with the lessons, an editor, the picture and "
                       "the answers, and buttons for the video, report, worksheet and a still. The "
                       "first line printed is its address. Ctrl-C ends it.",
        .examples = {"carom studio", "carom studio lesson.yaml --no-open"},
    },
    {
        .name = "new",
        .bit = FOR_NEW,
        .run = command_new,
        .operand = OPERAND_LESSON,
        .takes_none = true,
        .usage = "[LESSON]",
        .summary = "Print a bundled lesson to start from, or list them",
        .description = "Prints a bundled lesson, to be saved and changed. With no name, lists the "
                       "lessons and what each teaches. Names that end in -ko are in Korean.",
        .examples = {"carom new", "carom new oblique > lesson.yaml"},
    },
    {
        .name = "render",
        .bit = FOR_RENDER,
        .run = command_render,
        .operand = OPERAND_SCENARIO,
        .usage = "SCENARIO",
        .summary = "Make the video, and check its physics",
        .description = "Makes the video of a scenario, and writes everything that verify writes "
                       "about the same run. Earlier outputs are replaced only when all the new "
                       "ones are whole.",
        .examples = {"carom render lesson.yaml",
                     "carom render lesson.yaml --set video.theme=light --size 1280x720",
                     "carom render lesson.yaml --question -o question.gif"},
    },
    {
        .name = "verify",
        .run = command_verify,
        .bit = FOR_VERIFY,
        .operand = OPERAND_SCENARIO,
        .takes_many = true,
        .usage = "SCENARIO...",
        .summary = "Simulate, check every collision and print a verdict",
        .description = "Simulates each scenario and checks every collision. Prints a table and a "
                       "verdict, and writes collisions.csv, summary.json and report.html. Needs no "
                       "ffmpeg. With several scenarios, each gets its own folder inside --out.",
        .examples = {"carom verify lesson.yaml",
                     "carom verify lesson.yaml --trajectory 0.1 --csv excel",
                     "carom verify course/*.yaml"},
    },
    {
        .name = "still",
        .bit = FOR_STILL,
        .run = command_still,
        .operand = OPERAND_SCENARIO,
        .usage = "SCENARIO",
        .summary = "Draw one picture",
        .description = "Draws one picture as a PNG, chosen with one of --frame, --at, --collision "
                       "and --strobe. A frame has the very pixels that render gives it.",
        .examples = {"carom still lesson.yaml --collision 1 -o impact.png",
                     "carom still lesson.yaml --strobe 0.25 --set video.theme=print -o sheet.png"},
    },
    {
        .name = "sheet",
        .bit = FOR_SHEET,
        .run = command_sheet,
        .operand = OPERAND_SCENARIO,
        .takes_many = true,
        .usage = "SCENARIO...",
        .summary = "Make a worksheet to print, with its answer key",
        .description =
            "Makes one web page to print on A4 or Letter. Each scenario gets a page with "
            "its question, a diagram and room to work. The answer key, with the worked "
            "solutions, follows on pages of its own.",
        .examples = {"carom sheet lesson.yaml -o worksheet.html",
                     "carom sheet course/*.yaml --versions 3 -o test.html"},
    },
    {
        .name = "audit",
        .bit = FOR_AUDIT,
        .run = command_audit,
        .operand = OPERAND_CSV,
        .takes_many = true,
        .usage = "FILE...",
        .summary = "Re-check a collision log or lab measurements",
        .description = "Re-checks a collision log, another program's results or lab measurements "
                       "from raw masses and velocities. The columns m1, m2, u1, u2, v1 and v2 are "
                       "enough. Positions or velocities against time, from one file or from one "
                       "for each body, are fitted on both sides of each collision.",
        .examples = {"carom audit out/lesson/collisions.csv", "carom audit carts.csv --within 5%",
                     "carom audit tracks.csv --mass 250g,500g --out out/lab"},
    },
    {
        .name = "golden",
        .bit = FOR_GOLDEN,
        .run = command_golden,
        .actions = "check|update",
        .operand = OPERAND_SCENARIO,
        .takes_many = true,
        .usage = "check|update SCENARIO...",
        .summary = "Compare or record reference frames",
        .description = "With update, records hashes of each scenario's physics, frames, captions "
                       "and sound, and a few small pictures. With check, compares against that "
                       "record, says what has changed and shows the first frame that differs.",
        .examples = {"carom golden update course/*.yaml --dir goldens",
                     "carom golden check course/*.yaml --dir goldens"},
    },
    {
        .name = "join",
        .bit = FOR_JOIN,
        .run = command_join,
        .operand = OPERAND_PART,
        .takes_many = true,
        .usage = "PART... -o FILE",
        .summary = "Join the pieces that render --part made",
        .description = "Joins the pieces that render --part made into one video, without encoding "
                       "the picture again. Refuses pieces that are missing or that come from "
                       "different scenarios.",
        .examples = {"carom join part1.mp4 part2.mp4 -o whole.mp4"},
    },
    {
        .name = "schema",
        .bit = FOR_SCHEMA,
        .run = command_schema,
        .usage = "",
        .summary = "Print the JSON Schema of scenario files",
        .description = "Prints the JSON Schema of scenario files, with which an editor completes "
                       "keys and marks mistakes.",
        .examples = {"carom schema > scenario.schema.json"},
    },
    {0},
};

const Command *command_find(const char *name)
{
    for (const Command *command = COMMAND_TABLE; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
    }
    return NULL;
}

char *command_names(unsigned commands, const char *separator)
{
    Buffer names = {0};
    buffer_clear(&names);
    for (const Command *command = COMMAND_TABLE; command->name; command++) {
        if (commands & command->bit) {
            buffer_printf(&names, "%s%s", names.length > 0 ? separator : "", command->name);
        }
    }
    return names.bytes;
}
