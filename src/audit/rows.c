#include "audit/rows.h"

#include <string.h>

#include "base/maths.h"
#include "base/utf8.h"
#include "scenario/units/spelling.h"

enum {
    MOST_ERRORS = 20
};

static bool is_numeric(const Column *column)
{
    return column->is_read && meaning_dimension(column->heading.meaning) != DIMENSION_NUMBER;
}

static void observe_notation(const Sheet *row, void *context)
{
    Rows *rows = context;
    for (int i = 0; i < rows->columns.list.count; i++) {
        if (is_numeric(&rows->columns.list.items[i])) {
            notation_observe(&rows->notation, sheet_cell(row, i));
        }
    }
}

Status rows_begin(Rows *rows)
{
    Status status = columns_find(&rows->columns, rows->sheet);
    if (status == STATUS_OK) {
        rows->notation.separator = rows->sheet->separator;
        sheet_look_ahead(rows->sheet, observe_notation, rows);
    }
    return status;
}

void rows_free(Rows *rows)
{
    columns_free(&rows->columns);
}

static const char *text_of(const Rows *rows, Field field, Side side)
{
    Meaning meaning = {.field = field, .side = side};
    return sheet_cell(rows->sheet, columns_number(&rows->columns, meaning));
}

/* The place in a list that ends with NULL, or -1. */
static int find_word(const char *text, const char *const *words)
{
    for (int i = 0; words[i]; i++) {
        if (strcmp(text, words[i]) == 0) {
            return i;
        }
    }
    for (int i = 0; text[0] != '\0' && words[i]; i++) {
        if (spelling_matches(text, words[i])) {
            return i;
        }
    }
    return -1;
}

/* NAN if there is no such column, or after an error. */
static double read_number(Rows *rows, Meaning meaning, bool may_be_empty)
{
    int number = columns_number(&rows->columns, meaning);
    const char *cell = sheet_cell(rows->sheet, number);
    if (number < 0 || (may_be_empty && cell[0] == '\0')) {
        return NAN;
    }
    const Column *column = &rows->columns.list.items[number];
    bool is_size = meaning.field == FIELD_MASS || meaning.field == FIELD_RADIUS ||
                   meaning.field == FIELD_BODY_MASS || meaning.field == FIELD_BODY_INERTIA;
    Buffer problem = {0};
    double value = NAN;
    if (cell[0] == '\0') {
        buffer_printf(&problem, "\"%s\" is empty in this row; fill it in%s, or remove the row",
                      column->text, meaning.field == FIELD_VELOCITY ? " (0 for at rest)" : "");
    } else if (number_read(&rows->notation, cell, &column->heading, &value, &problem) && is_size &&
               !(value > 0)) {
        buffer_printf(&problem, "\"%s\" must be above 0, but is %s; check the value", column->text,
                      cell);
    }
    if (problem.length > 0) {
        diagnostics_error(rows->sheet->diagnostics, sheet_place(rows->sheet, number), "%s",
                          problem.bytes);
        buffer_free(&problem);
        return NAN;
    }
    return value;
}

/* What only a log must give in every row. */
static double read_extra(Rows *rows, Field field, Side side, Phase phase)
{
    return read_number(rows, (Meaning){field, side, phase, PART_PLAIN}, !rows->columns.is_log);
}

static Vec2 read_vector(Rows *rows, Meaning meaning, bool may_be_empty)
{
    meaning.part = PART_X;
    double x = read_number(rows, meaning, may_be_empty);
    meaning.part = PART_Y;
    double y = read_number(rows, meaning, may_be_empty);
    y = isnan(y) && !rows->columns.is_planar ? 0 : y;
    return isnan(x) || isnan(y) ? vec2(NAN, NAN) : vec2(x, y);
}

static Vec2 read_velocity(Rows *rows, Side side, Phase phase)
{
    Meaning meaning = {FIELD_VELOCITY, side, phase, PART_PLAIN};
    if (columns_number(&rows->columns, meaning) < 0) {
        return read_vector(rows, meaning, false);
    }
    double speed = read_number(rows, meaning, false);
    meaning.part = PART_ANGLE;
    double angle = read_number(rows, meaning, speed == 0);
    return isnan(angle) ? vec2(speed, 0) : vec2_scale(maths_direction_degrees(angle), speed);
}

static void read_body(Rows *rows, Side side, AuditParty *party)
{
    const char *name = text_of(rows, FIELD_BODY, side);
    party->body = party->ball;
    party->body_mass = party->body_inertia = NAN;
    if (name[0] != '\0') {
        party->body = lineup_number(rows->lineup, name);
        party->body_mass = read_extra(rows, FIELD_BODY_MASS, side, PHASE_UNSAID);
        party->body_inertia = read_extra(rows, FIELD_BODY_INERTIA, side, PHASE_UNSAID);
        party->body_center =
            read_vector(rows, (Meaning){.field = FIELD_BODY_CENTER, .side = side}, false);
    }
}

static int read_name(Rows *rows, Side side)
{
    if (!rows->columns.is_log) {
        return (int)side;
    }
    int column = columns_number(&rows->columns, (Meaning){.field = FIELD_NAME, .side = side});
    const char *name = sheet_cell(rows->sheet, column);
    if (name[0] == '\0') {
        diagnostics_error(rows->sheet->diagnostics, sheet_place(rows->sheet, column),
                          "a name is missing here; give the ball's or the wall's");
    }
    return lineup_number(rows->lineup, name);
}

static AuditParty read_party(Rows *rows, Side side)
{
    static const char *const flights[] = {"", "free", "guided", "resting", NULL};
    AuditParty party = {.ball = read_name(rows, side)};
    party.mass = read_number(rows, (Meaning){.field = FIELD_MASS, .side = side}, false);
    party.position =
        read_vector(rows, (Meaning){.field = FIELD_POSITION, .side = side}, !rows->columns.is_log);
    party.before = read_velocity(rows, side, PHASE_BEFORE);
    party.after = read_velocity(rows, side, PHASE_AFTER);
    party.radius = read_extra(rows, FIELD_RADIUS, side, PHASE_UNSAID);
    party.spin_before = read_extra(rows, FIELD_SPIN, side, PHASE_BEFORE);
    party.spin_after = read_extra(rows, FIELD_SPIN, side, PHASE_AFTER);
    int flight = find_word(text_of(rows, FIELD_FLIGHT, side), flights);
    party.flight = flight < 0 ? FLIGHT_UNSAID : (AuditFlight)flight;
    read_body(rows, side, &party);
    return party;
}

/* How many of the row's masses and velocities are filled in. */
static int count_filled(const Rows *rows)
{
    int filled = 0;
    for (int i = 0; i < rows->columns.list.count; i++) {
        filled += column_is_essential(&rows->columns.list.items[i]) &&
                  sheet_cell(rows->sheet, i)[0] != '\0';
    }
    return filled;
}

static ImpactKind read_kind(Rows *rows, bool sticks)
{
    int column = columns_number(&rows->columns, (Meaning){.field = FIELD_KIND});
    int kind = find_word(sheet_cell(rows->sheet, column), impact_kind_names());
    if (kind < 0 && rows->columns.is_log) {
        diagnostics_error(rows->sheet->diagnostics, sheet_place(rows->sheet, column),
                          "\"%s\" is no kind of collision; use ball, wall, stick, explosion or "
                          "overlap",
                          sheet_cell(rows->sheet, column));
    }
    return kind >= 0 ? (ImpactKind)kind : sticks ? IMPACT_STICK : IMPACT_BALL;
}

static void copy_label(AuditContact *contact, const char *text)
{
    const char *end = text;
    for (const char *next = text; *next != '\0'; end = next) {
        utf8_next(&next);
        if ((size_t)(next - text) >= sizeof contact->label) {
            break;
        }
    }
    memcpy(contact->label, text, (size_t)(end - text));
}

static void read_contact(Rows *rows, AuditContact *contact)
{
    /* Each stands at the place of its restitution. */
    static const char *const words[] = {"stick", "elastic", NULL};
    int word = find_word(text_of(rows, FIELD_RESTITUTION, SIDE_NEITHER), words);
    *contact = (AuditContact){.line = rows->sheet->line, .kind = read_kind(rows, word == 0)};
    copy_label(contact, text_of(rows, FIELD_LABEL, SIDE_NEITHER));
    contact->group = read_extra(rows, FIELD_GROUP, SIDE_NEITHER, PHASE_UNSAID);
    contact->time = read_extra(rows, FIELD_TIME, SIDE_NEITHER, PHASE_UNSAID);
    contact->restitution =
        word >= 0 ? word : read_extra(rows, FIELD_RESTITUTION, SIDE_NEITHER, PHASE_UNSAID);
    contact->normal = read_vector(rows, (Meaning){.field = FIELD_NORMAL}, !rows->columns.is_log);
    contact->impulse = read_extra(rows, FIELD_IMPULSE, SIDE_NEITHER, PHASE_UNSAID);
    contact->a = read_party(rows, SIDE_A);
    if (contact->kind == IMPACT_WALL) {
        contact->b.ball = read_name(rows, SIDE_B);
    } else {
        contact->b = read_party(rows, SIDE_B);
    }
}

static bool repeats_headings(const Rows *rows)
{
    int mass = columns_number(&rows->columns, (Meaning){.field = FIELD_MASS, .side = SIDE_B});
    return strcmp(sheet_cell(rows->sheet, mass), rows->columns.list.items[mass].text) == 0;
}

/* A line of totals, or a remark that happens to stand under a mass or a velocity. */
static bool is_aside(const Rows *rows)
{
    static const char *const totals[] = {"total", "totals", "sum",  "average", "mean",     "avg",
                                         "sd",    "stdev",  "합계", "평균",    "표준편차", NULL};
    int first = 0;
    while (first < rows->sheet->cells.count && sheet_cell(rows->sheet, first)[0] == '\0') {
        first++;
    }
    const char *text = sheet_cell(rows->sheet, first);
    if (strchr("0123456789-+.,", text[0])) {
        return false;
    }
    bool stands_alone = count_filled(rows) == 1 && first < rows->columns.list.count &&
                        column_is_essential(&rows->columns.list.items[first]);
    /* A spreadsheet's errors, such as #REF!, are no comments. */
    bool is_comment = text[0] == '#' && (text[1] < 'A' || text[1] > 'Z');
    return stands_alone || is_comment || find_word(text, totals) >= 0;
}

static bool fits_headings(Rows *rows)
{
    Sheet *sheet = rows->sheet;
    int count = rows->columns.list.count;
    for (int i = count; i < sheet->cells.count && count < MOST_COLUMNS; i++) {
        if (sheet_cell(sheet, i)[0] != '\0') {
            diagnostics_error(sheet->diagnostics, sheet_place(sheet, i),
                              "this row has %d cells under %d headings; %s", sheet->cells.count,
                              count,
                              sheet->separator == ','
                                  ? "if its numbers have decimal commas, write decimal points or "
                                    "put semicolons between the cells"
                                  : "give every column a heading");
            return false;
        }
    }
    return true;
}

static bool holds_contact(Rows *rows)
{
    Sheet *sheet = rows->sheet;
    if (count_filled(rows) == 0 || repeats_headings(rows)) {
        return false;
    }
    if (!rows->has_begun) {
        bool has_units = columns_take_units(&rows->columns, sheet);
        rows->has_begun = true;
        sheet->status = columns_check_units(&rows->columns, sheet->diagnostics);
        if (has_units || sheet->status != STATUS_OK) {
            return false;
        }
    }
    if (is_aside(rows)) {
        diagnostics_warning(sheet->diagnostics, sheet_place(sheet, -1),
                            "this row is taken for a remark or a total, and is not checked; remove "
                            "it to be rid of this warning");
        return false;
    }
    return fits_headings(rows);
}

bool rows_next(Rows *rows, AuditContact *contact)
{
    const Diagnostics *diagnostics = rows->sheet->diagnostics;
    while (diagnostics->error_count < MOST_ERRORS && sheet_next(rows->sheet)) {
        if (holds_contact(rows)) {
            read_contact(rows, contact);
            if (diagnostics->error_count == 0) {
                return true;
            }
        }
    }
    return false;
}
