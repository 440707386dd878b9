#include "cli/option_table.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "scenario/units/quantity.h"

/* Reads digits up to `terminator`, and returns what follows it or NULL. */
static const char *scan_count(const char *text, char terminator, int64_t *count)
{
    char *end;
    errno = 0;
    *count = strtoll(text, &end, 10);
    return isdigit((unsigned char)*text) && errno == 0 && *end == terminator ? end + 1 : NULL;
}

static bool read_text(void *field, const char *text)
{
    *(const char **)field = text;
    return true;
}

static bool read_language(void *field, const char *text)
{
    return (strcmp(text, "en") == 0 || strcmp(text, "ko") == 0) && read_text(field, text);
}

static bool read_index(void *field, const char *text)
{
    return scan_count(text, '\0', field);
}

static bool read_ordinal(void *field, const char *text)
{
    return read_index(field, text) && *(int64_t *)field > 0;
}

static bool read_threads(void *field, const char *text)
{
    int64_t count;
    if (!read_ordinal(&count, text) || count > MOST_THREADS) {
        return false;
    }
    *(int *)field = (int)count;
    return true;
}

static bool read_port(void *field, const char *text)
{
    int64_t port;
    if (!read_index(&port, text) || port > UINT16_MAX) {
        return false;
    }
    *(int *)field = (int)port;
    return true;
}

static bool read_versions(void *field, const char *text)
{
    int64_t count;
    if (!read_ordinal(&count, text) || count > MOST_VERSIONS) {
        return false;
    }
    *(int *)field = (int)count;
    return true;
}

static bool read_part(void *field, const char *text)
{
    Options *options = field;
    int64_t part, count;
    const char *rest = scan_count(text, '/', &part);
    if (!rest || !read_ordinal(&count, rest) || part < 1 || part > count || count > MOST_PARTS) {
        return false;
    }
    options->part = (int)part;
    options->part_count = (int)count;
    return true;
}

static bool read_amount(double *field, const char *text, Dimension dimension)
{
    Quantity quantity;
    if (!quantity_parse(text, dimension, &quantity, NULL) || quantity.value < 0) {
        return false;
    }
    *field = quantity.value;
    return true;
}

static bool read_time(void *field, const char *text)
{
    return read_amount(field, text, DIMENSION_TIME);
}

static bool read_interval(void *field, const char *text)
{
    return read_time(field, text) && *(double *)field > 0;
}

/* A bare 5 is meant as 5%, and as 500% would let anything pass. */
static bool read_ratio(void *field, const char *text)
{
    return read_amount(field, text, DIMENSION_RATIO) && *(double *)field < 1;
}

static bool read_csv(void *field, const char *text)
{
    static const char *const NAMES[] = {[CSV_OPTION_STANDARD] = "standard",
                                        [CSV_OPTION_EXCEL] = "excel",
                                        [CSV_OPTION_EXCEL_EU] = "excel-eu"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_equal_any_case(text, NAMES[i])) {
            *(CsvOption *)field = (CsvOption)i;
            return true;
        }
    }
    return false;
}

static bool read_pipe(void *field, const char *text)
{
    *(bool *)field = text_equal_any_case(text, "yuv");
    return *(bool *)field || text_equal_any_case(text, "png");
}

/* The scenario reader judges the key and the value. */
static bool add_setting(Options *options, const char *prefix, const char *text)
{
    ARRAY_PUSH(&options->settings, string_printf("%s%s", prefix, text));
    return true;
}

static bool read_setting(void *field, const char *text)
{
    return text[0] != '=' && strchr(text, '=') && add_setting(field, "", text);
}

static bool read_size(void *field, const char *text)
{
    return add_setting(field, "video.size=", text);
}

static bool read_fps(void *field, const char *text)
{
    return add_setting(field, "video.fps=", text);
}

static const ValueType FOLDER = {read_text, "the name of a folder"};
static const ValueType FILE_NAME = {read_text, "the name of a file"};
static const ValueType MASSES = {read_text, "one mass for each body, such as 250g,500g"};
static const ValueType LENGTH_UNIT = {read_text, "a unit of length, such as cm"};
static const ValueType BODIES = {read_text, "the number of a body, such as 2"};
static const ValueType COLUMNS = {read_text, "a name for each column, such as t,x1,-,x2"};
static const ValueType LANGUAGE = {read_language, "en or ko"};
static const ValueType INDEX = {read_index, "a whole number, counting from 0"};
static const ValueType ORDINAL = {read_ordinal, "a whole number, counting from 1"};
static const ValueType THREADS = {read_threads, "a whole number from 1 to 1024"};
static const ValueType PORT = {read_port, "a whole number from 0 to 65535"};
static const ValueType VERSIONS = {read_versions, "a whole number from 1 to 100"};
static const ValueType PART = {read_part, "K/N, such as 2/4, with K from 1 to N, at most 10000"};
static const ValueType TIME = {read_time, "a time of 0 or more, such as 1.5 or 250ms"};
static const ValueType INTERVAL = {read_interval, "a time above 0, such as 0.1, 50ms or 1/30"};
static const ValueType RATIO = {read_ratio, "a ratio from 0 to below 100%, such as 5% or 0.05"};
static const ValueType CSV = {read_csv, "standard, excel or excel-eu"};
static const ValueType PIPE = {read_pipe, "png or yuv"};
static const ValueType SETTING = {read_setting, "KEY=VALUE, such as restitution=0.5"};
static const ValueType SIZE = {read_size, "a size in pixels, such as 1280x720"};
static const ValueType FPS = {read_fps, "a frame rate, such as 30 or 29.97"};

#define FIELD(name) offsetof(Options, name)

enum {
    /* For a value that fills several fields, the reader is given all of Options. */
    WHOLE = 0,
    FOR_VERIFYING = FOR_RENDER | FOR_VERIFY,
    FOR_SCENARIOS = FOR_VERIFYING | FOR_STILL | FOR_GOLDEN
};

const OptionRow OPTION_TABLE[] = {
    {"--frame", "N", FOR_STILL, &INDEX, FIELD(frame), "Draw frame N of the video, counting from 0"},
    {"--at", "TIME", FOR_STILL, &TIME, FIELD(at), "Draw the scene at this simulated time"},
    {"--collision", "K", FOR_STILL, &ORDINAL, FIELD(collision),
     "Draw the freeze at collision K of the log"},
    {"--strobe", "INTERVAL", FOR_STILL, &INTERVAL, FIELD(strobe),
     "Draw a multiple exposure, one every INTERVAL"},
    {"--versions", "N", FOR_SHEET, &VERSIONS, FIELD(versions),
     "Make N versions, each with other round numbers and its own key"},
    {"--seed", "N", FOR_SHEET, &INDEX, FIELD(seed),
     "Draw other versions; the same seed gives the same ones (default: 0)"},
    {"--dir", "DIR", FOR_GOLDEN, &FOLDER, FIELD(golden_folder),
     "Where the references are kept (default: goldens)"},
    {"--within", "RATIO", FOR_AUDIT, &RATIO, FIELD(within),
     "The drift to allow, such as 5% (default: only rounding error)"},
    {"--mass", "MASS,...", FOR_AUDIT, &MASSES, FIELD(masses),
     "The bodies' masses in the file's order, such as 250g,500g; one value serves all"},
    {"--unit", "UNIT", FOR_AUDIT, &LENGTH_UNIT, FIELD(length_unit),
     "The unit of length, where the file states none"},
    {"--flip", "BODY", FOR_AUDIT, &BODIES, FIELD(flip),
     "The body, counting from 1, whose sensor faces the other way"},
    {"--columns", "NAME,...", FOR_AUDIT, &COLUMNS, FIELD(columns),
     "Name the columns, such as t,x1,y1,x2,y2, where headings are missing or unclear; - skips one"},
    {"--language", "en|ko", FOR_AUDIT, &LANGUAGE, FIELD(language),
     "The language of the report and the scenario (default: en)"},
    {"--out", "DIR", FOR_AUDIT, &FOLDER, FIELD(out_folder),
     "Also write report.html and scenario.yaml there"},
    {"--out", "DIR", FOR_SCENARIOS, &FOLDER, FIELD(out_folder),
     "The output folder (default: out/NAME, after the scenario file)"},
    {"-o", "FILE", FOR_RENDER, &FILE_NAME, FIELD(output),
     "The video: .mp4, .webm or .gif (default: DIR/NAME.mp4)"},
    {"-o", "FILE", FOR_STILL, &FILE_NAME, FIELD(output), "The picture: .png"},
    {"-o", "FILE", FOR_SHEET, &FILE_NAME, FIELD(output),
     "The worksheet: .html (default: out/NAME/NAME-sheet.html, or out/sheet.html for several)"},
    {"-o", "FILE", FOR_JOIN, &FILE_NAME, FIELD(output), "The joined video"},
    {"--set", "KEY=VALUE", FOR_SCENARIOS | FOR_SHEET, &SETTING, WHOLE,
     "Override a key of the scenario, such as balls.A.mass=3kg; may be repeated"},
    {"--size", "WxH", FOR_SCENARIOS, &SIZE, WHOLE, "The picture's size in pixels, both even"},
    {"--fps", "N", FOR_SCENARIOS, &FPS, WHOLE, "Frames per second"},
    {"--question", NULL, FOR_RENDER | FOR_STILL, NULL, FIELD(question),
     "End just before the first impact, and hide the outcome"},
    {"--frames", "DIR", FOR_RENDER, &FOLDER, FIELD(frames_folder),
     "Also keep each frame, as DIR/000000.png and onwards"},
    {"--trajectory", "INTERVAL", FOR_VERIFYING, &INTERVAL, FIELD(trajectory),
     "Also write trajectory.csv, with every ball at each INTERVAL"},
    {"--csv", "standard|excel|excel-eu", FOR_VERIFYING, &CSV, FIELD(csv),
     "The kind of CSV: excel adds a byte order mark, and excel-eu also uses semicolons and decimal "
     "commas"},
    {"--no-log", NULL, FOR_VERIFYING, NULL, FIELD(no_log),
     "Check every collision, but write no collisions.csv"},
    {"--json", NULL, FOR_VERIFYING | FOR_AUDIT, NULL, FIELD(json),
     "Print the summary as JSON instead of the table"},
    {"--pipe", "png|yuv", FOR_RENDER, &PIPE, FIELD(pipe_yuv),
     "What ffmpeg is fed; yuv is faster (default: png)"},
    {"--part", "K/N", FOR_RENDER, &PART, WHOLE, "Render only piece K of N, to be joined later"},
    {"--threads", "N", FOR_SCENARIOS, &THREADS, FIELD(threads),
     "The most threads to use; changes no output (default: one for each processor)"},
    {"--quiet", NULL, FOR_SCENARIOS | FOR_SHEET | FOR_AUDIT | FOR_JOIN, NULL, FIELD(quiet),
     "Print no progress, and only what went wrong"},
    {"--port", "N", FOR_STUDIO, &PORT, FIELD(port),
     "The port to listen on (default: 0, which picks a free one)"},
    {"--no-open", NULL, FOR_STUDIO, NULL, FIELD(no_open), "Print the address, but open no browser"},
    {"--help", NULL, FOR_ALL, NULL, FIELD(help), "Print the help"},
    {"--version", NULL, FOR_ALL, NULL, FIELD(version), "Print the version"},
    {0},
};

const OptionRow *option_find(const char *name, unsigned commands)
{
    for (const OptionRow *row = OPTION_TABLE; row->name; row++) {
        if ((row->commands & commands) && strcmp(row->name, name) == 0) {
            return row;
        }
    }
    return NULL;
}
