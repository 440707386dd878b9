#include "audit/table/rows.h"

#include <string.h>

#include "base/maths.h"
#include "scenario/units/spelling.h"

enum {
    MOST_ERRORS = 20
};

/* The columns that a log fills in where its scene has shapes, supports or lasting forces. */
typedef enum {
    LOG_SHAPE,
    LOG_LENGTH,
    LOG_HEIGHT,
    LOG_ANGLE,
    LOG_INERTIA,
    LOG_TURNS,
    LOG_PIVOT_X,
    LOG_PIVOT_Y,
    LOG_HELD_BY,
    LOG_REACTION_X,
    LOG_REACTION_Y,
    LOG_PARTY_COUNT,
    LOG_DURATION = 2 * LOG_PARTY_COUNT,
    LOG_MEAN_FORCE,
    LOG_PEAK_FORCE,
    LOG_POINT_X,
    LOG_POINT_Y,
    LOG_COLUMN_COUNT
} LogColumn;

_Static_assert((int)LOG_COLUMN_COUNT == OUTLINE_COLUMN_COUNT, "rows.h has the count");

static void find_outline_columns(Rows *rows)
{
    static const char *const names[LOG_COLUMN_COUNT] = {
        "a_shape",    "a_length",  "a_height",     "a_angle",      "a_inertia",    "a_turns",
        "a_pivot_x",  "a_pivot_y", "a_held_by",    "a_external_x", "a_external_y", "b_shape",
        "b_length",   "b_height",  "b_angle",      "b_inertia",    "b_turns",      "b_pivot_x",
        "b_pivot_y",  "b_held_by", "b_external_x", "b_external_y", "duration",     "mean_force",
        "peak_force", "point_x",   "point_y"};
    for (int name = 0; name < LOG_COLUMN_COUNT; name++) {
        rows->outline_columns[name] = -1;
        for (int i = 0; i < rows->columns.list.count && rows->columns.is_log; i++) {
            if (strcmp(rows->columns.list.items[i].text, names[name]) == 0) {
                rows->outline_columns[name] = i;
                rows->columns.list.items[i].is_read = true;
            }
        }
    }
}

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
    Status status = columns_settle(&rows->columns, rows->head, rows->setup, rows->sheet);
    if (status == STATUS_OK) {
        rows->notation.separator = rows->sheet->separator;
        rows->has_row = rows->columns.is_named_by_option;
        sheet_look_ahead(rows->sheet, observe_notation, rows);
        find_outline_columns(rows);
        for (int row = rows->columns.first_row; row <= rows->columns.last_row; row++) {
            rows->is_markdown |= head_is_rule(rows->head->items[row].text);
        }
    }
    return status;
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
static Reading read_cell(Rows *rows, int number, Meaning meaning, bool may_be_empty)
{
    const char *cell = sheet_cell(rows->sheet, number);
    Reading reading = {NAN, 0};
    if (number < 0 || (may_be_empty && cell[0] == '\0')) {
        return reading;
    }
    const Column *column = &rows->columns.list.items[number];
    double unit = column->heading.unit_state == UNIT_GIVEN ? unit_size(&column->heading.unit) : 1;
    bool is_size = meaning.field == FIELD_MASS || meaning.field == FIELD_BODY_MASS ||
                   (meaning.field == FIELD_RADIUS && !rows->columns.is_log);
    bool may_be_zero = meaning.field == FIELD_RADIUS || meaning.field == FIELD_BODY_INERTIA;
    Buffer problem = {0};
    if (cell[0] == '\0') {
        buffer_printf(&problem, "\"%s\" is empty in this row; fill it in%s, or remove the row",
                      column->text, meaning.field == FIELD_VELOCITY ? " (0 for at rest)" : "");
    } else if (number_read(&rows->notation, cell, meaning_dimension(meaning), unit, &reading,
                           &problem) &&
               (is_size ? !(reading.value > 0) : may_be_zero && reading.value < 0)) {
        buffer_printf(&problem, "\"%s\" must be above 0, but is %s; check the value", column->text,
                      cell);
    }
    if (problem.length > 0) {
        diagnostics_error(rows->sheet->diagnostics, sheet_place(rows->sheet, number), "%s",
                          problem.bytes);
        buffer_free(&problem);
        return (Reading){NAN, 0};
    }
    reading.error = reading.error > 0 ? reading.error : column->heading.error * unit;
    return reading;
}

static Reading read_number(Rows *rows, Meaning meaning, bool may_be_empty)
{
    return read_cell(rows, columns_number(&rows->columns, meaning), meaning, may_be_empty);
}

/* What only a log must give in every row. */
static double read_extra(Rows *rows, Field field, Side side, Phase phase)
{
    return read_number(rows, (Meaning){field, side, phase, PART_PLAIN}, !rows->columns.is_log)
        .value;
}

static Vec2 read_vector(Rows *rows, Meaning meaning, bool may_be_empty, Vec2 *error)
{
    meaning.part = PART_X;
    Reading x = read_number(rows, meaning, may_be_empty);
    meaning.part = PART_Y;
    Reading y = read_number(rows, meaning, may_be_empty);
    y.value = isnan(y.value) && !rows->columns.is_planar ? 0 : y.value;
    if (error) {
        *error = vec2(x.error, y.error);
    }
    return isnan(x.value) || isnan(y.value) ? vec2(NAN, NAN) : vec2(x.value, y.value);
}

static Vec2 read_velocity(Rows *rows, Side side, Phase phase, Vec2 *error)
{
    Meaning meaning = {FIELD_VELOCITY, side, phase, PART_PLAIN};
    if (columns_number(&rows->columns, meaning) < 0) {
        return read_vector(rows, meaning, false, error);
    }
    Reading speed = read_number(rows, meaning, false);
    meaning.part = PART_ANGLE;
    Reading angle = read_number(rows, meaning, speed.value == 0);
    if (isnan(angle.value)) {
        *error = vec2(speed.error, 0);
        return vec2(speed.value, 0);
    }
    Vec2 direction = maths_direction_degrees(angle.value);
    double across = speed.value * angle.error * MATHS_PI / 180;
    *error = vec2(vec2_length(vec2(speed.error * direction.x, across * direction.y)),
                  vec2_length(vec2(speed.error * direction.y, across * direction.x)));
    return vec2_scale(direction, speed.value);
}

static double read_logged(Rows *rows, int column, bool may_be_empty)
{
    return read_cell(rows, rows->outline_columns[column], (Meaning){0}, may_be_empty).value;
}

static void read_outline(Rows *rows, Side side, AuditParty *party)
{
    static const char *const shapes[] = {"", "ball", "block", "cart", "point", "rod", NULL};
    int first = side == SIDE_A ? 0 : LOG_PARTY_COUNT;
    const int *columns = rows->outline_columns + first;
    int shape = find_word(sheet_cell(rows->sheet, columns[LOG_SHAPE]), shapes);
    if (shape < 0) {
        diagnostics_error(rows->sheet->diagnostics, sheet_place(rows->sheet, columns[LOG_SHAPE]),
                          "\"%s\" is no shape; use ball, block, cart, point or rod",
                          sheet_cell(rows->sheet, columns[LOG_SHAPE]));
    }
    if (shape <= 0) {
        return;
    }
    party->outline = (AuditOutline)shape;
    bool is_box = shape == OUTLINE_BLOCK || shape == OUTLINE_CART;
    party->length = read_logged(rows, first + LOG_LENGTH, !is_box && shape != OUTLINE_ROD);
    party->height = read_logged(rows, first + LOG_HEIGHT, !is_box);
    party->angle = read_logged(rows, first + LOG_ANGLE, shape != OUTLINE_ROD);
    party->inertia = read_logged(rows, first + LOG_INERTIA, false);
    party->turns = strcmp(sheet_cell(rows->sheet, columns[LOG_TURNS]), "no") != 0;
    party->is_held = sheet_cell(rows->sheet, columns[LOG_HELD_BY])[0] != '\0';
    party->pivot.x = read_logged(rows, first + LOG_PIVOT_X, true);
    party->pivot.y = read_logged(rows, first + LOG_PIVOT_Y, isnan(party->pivot.x));
    Vec2 reaction = {read_logged(rows, first + LOG_REACTION_X, !party->is_held),
                     read_logged(rows, first + LOG_REACTION_Y, !party->is_held)};
    party->reaction = isnan(reaction.x + reaction.y) ? vec2(0, 0) : reaction;
}

static void read_body(Rows *rows, Side side, AuditParty *party)
{
    const char *name = text_of(rows, FIELD_BODY, side);
    if (name[0] != '\0') {
        party->body = ball_index_number(rows->balls, name);
        party->body_mass = read_extra(rows, FIELD_BODY_MASS, side, PHASE_UNSAID);
        party->body_inertia = read_extra(rows, FIELD_BODY_INERTIA, side, PHASE_UNSAID);
        party->body_center =
            read_vector(rows, (Meaning){.field = FIELD_BODY_CENTER, .side = side}, false, NULL);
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
    return ball_index_number(rows->balls, name);
}

static AuditParty read_party(Rows *rows, Side side)
{
    static const char *const flights[] = {"", "free", "guided", "resting", NULL};
    bool is_log = rows->columns.is_log;
    AuditParty party = audit_party(read_name(rows, side));
    Reading mass = rows->columns.masses[side - SIDE_A];
    if (isnan(mass.value)) {
        mass = read_number(rows, (Meaning){.field = FIELD_MASS, .side = side}, false);
    }
    Vec2 blur;
    party.mass = mass.value;
    party.position =
        read_vector(rows, (Meaning){.field = FIELD_POSITION, .side = side}, !is_log, &blur);
    party.before = read_velocity(rows, side, PHASE_BEFORE, &party.errors.before);
    party.after = read_velocity(rows, side, PHASE_AFTER, &party.errors.after);
    if (!is_log && rows->setup->flipped >> (side - SIDE_A) & 1) {
        party.before = vec2_sub(vec2(0, 0), party.before);
        party.after = vec2_sub(vec2(0, 0), party.after);
    }
    Reading radius = read_number(rows, (Meaning){.field = FIELD_RADIUS, .side = side}, !is_log);
    party.radius = radius.value;
    party.errors.mass = mass.error;
    party.errors.place = vec2_length(blur) + radius.error;
    party.spin_before = read_extra(rows, FIELD_SPIN, side, PHASE_BEFORE);
    party.spin_after = read_extra(rows, FIELD_SPIN, side, PHASE_AFTER);
    int flight = find_word(text_of(rows, FIELD_FLIGHT, side), flights);
    party.flight = flight < 0 ? FLIGHT_UNSAID : (AuditFlight)flight;
    read_body(rows, side, &party);
    read_outline(rows, side, &party);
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

static ImpactKind read_logged_kind(Rows *rows)
{
    int column = columns_number(&rows->columns, (Meaning){.field = FIELD_KIND});
    int kind = find_word(sheet_cell(rows->sheet, column), impact_kind_names());
    if (kind < 0) {
        diagnostics_error(rows->sheet->diagnostics, sheet_place(rows->sheet, column),
                          "\"%s\" is no kind of collision; use ball, wall, stick, explosion, "
                          "overlap, push, snap or grab",
                          sheet_cell(rows->sheet, column));
    }
    return kind < 0 ? IMPACT_BALL : (ImpactKind)kind;
}

/* A pupil's word for the collision is a claim about it. "Inelastic" alone claims nothing. */
static void read_claimed_kind(Rows *rows, AuditContact *contact)
{
    static const struct {
        const char *names;
        ImpactKind kind;
        double restitution;
    } kinds[] = {
        {"ball|bounce|inelastic|partly elastic|partially elastic|partially inelastic|비탄성|"
         "비탄성 충돌",
         IMPACT_BALL, NAN},
        {"elastic|perfectly elastic|탄성|탄성 충돌|완전 탄성 충돌", IMPACT_BALL, 1},
        {"stick|sticky|stuck|perfectly inelastic|completely inelastic|totally inelastic|완전 "
         "비탄성|"
         "완전 비탄성 충돌",
         IMPACT_STICK, NAN},
        {"explosion|recoil|폭발|분열", IMPACT_EXPLOSION, NAN},
        {"wall|벽", IMPACT_WALL, NAN},
        {"overlap", IMPACT_OVERLAP, NAN},
    };
    int column = columns_number(&rows->columns, (Meaning){.field = FIELD_KIND});
    const char *word = sheet_cell(rows->sheet, column);
    for (int i = 0; i < COUNT_OF(kinds) && word[0] != '\0'; i++) {
        if (spelling_is_among(word, kinds[i].names)) {
            contact->kind = kinds[i].kind;
            contact->restitution =
                isnan(contact->restitution) ? kinds[i].restitution : contact->restitution;
            return;
        }
    }
    if (word[0] != '\0' && !rows->has_warned_of_kind) {
        diagnostics_warning(rows->sheet->diagnostics, sheet_place(rows->sheet, column),
                            "\"%s\" is no known type of collision, so it is not checked; use "
                            "elastic, inelastic, stick, explosion or wall",
                            word);
        rows->has_warned_of_kind = true;
    }
}

/* Outside a log the time is only shown, and may be the time of day. */
static double read_shown_time(Rows *rows)
{
    int number = columns_number(&rows->columns, (Meaning){.field = FIELD_TIME});
    Notation notation = rows->notation;
    Reading time = {NAN, 0};
    Buffer problem = {0};
    bool is_read =
        number >= 0 &&
        number_read(&notation, sheet_cell(rows->sheet, number), DIMENSION_TIME,
                    unit_size(&rows->columns.list.items[number].heading.unit), &time, &problem);
    buffer_free(&problem);
    return is_read ? time.value : NAN;
}

static void read_circumstances(Rows *rows, AuditContact *contact)
{
    /* Each stands at the place of its restitution. */
    static const char *const words[] = {"stick", "elastic", NULL};
    int word = find_word(text_of(rows, FIELD_RESTITUTION, SIDE_NEITHER), words);
    *contact = (AuditContact){
        .line = rows->sheet->line,
        .label = audit_label(text_of(rows, FIELD_LABEL, SIDE_NEITHER)),
        .group = NAN,
        .kind = word == 0 ? IMPACT_STICK : IMPACT_BALL,
        .duration = NAN,
        .sensed_impulse = {NAN, 0},
    };
    contact->restitution =
        word >= 0 ? word : read_extra(rows, FIELD_RESTITUTION, SIDE_NEITHER, PHASE_UNSAID);
    contact->normal =
        read_vector(rows, (Meaning){.field = FIELD_NORMAL}, !rows->columns.is_log, NULL);
    contact->impulse = read_extra(rows, FIELD_IMPULSE, SIDE_NEITHER, PHASE_UNSAID);
    if (rows->columns.is_log) {
        contact->kind = read_logged_kind(rows);
        contact->group = read_extra(rows, FIELD_GROUP, SIDE_NEITHER, PHASE_UNSAID);
        contact->time = read_extra(rows, FIELD_TIME, SIDE_NEITHER, PHASE_UNSAID);
        return;
    }
    read_claimed_kind(rows, contact);
    contact->time = read_shown_time(rows);
    /* A group's name is often written once, beside the first of its rows. */
    const char *team = text_of(rows, FIELD_GROUP, SIDE_NEITHER);
    contact->team = rows->team = team[0] != '\0' ? audit_label(team) : rows->team;
}

static void read_contact(Rows *rows, AuditContact *contact)
{
    read_circumstances(rows, contact);
    contact->a = read_party(rows, SIDE_A);
    if (audit_is_pair(contact->kind)) {
        contact->b = read_party(rows, SIDE_B);
    } else {
        contact->b.ball = read_name(rows, SIDE_B);
    }
    bool is_plain = contact->a.outline == OUTLINE_UNSAID;
    contact->point.x = read_logged(rows, LOG_POINT_X, is_plain);
    contact->point.y = read_logged(rows, LOG_POINT_Y, is_plain);
    contact->duration = read_logged(rows, LOG_DURATION, true);
    contact->mean_force = read_logged(rows, LOG_MEAN_FORCE, !(contact->duration > 0));
    contact->peak_force = read_logged(rows, LOG_PEAK_FORCE, !(contact->duration > 0));
}

static bool repeats_headings(const Rows *rows)
{
    const Columns *columns = &rows->columns;
    for (int row = columns->first_row; row <= columns->last_row && !columns->is_named_by_option;
         row++) {
        if (strcmp(buffer_string(&rows->sheet->row), rows->head->items[row].text) == 0) {
            return true;
        }
    }
    int mass = columns_number(columns, (Meaning){.field = FIELD_MASS, .side = SIDE_B});
    return mass >= 0 && strcmp(sheet_cell(rows->sheet, mass), columns->list.items[mass].text) == 0;
}

/* A Markdown report has prose, and other tables, between its tables of collisions. */
static bool is_outside_table(Rows *rows)
{
    const char *text = buffer_string(&rows->sheet->row);
    if (head_is_rule(text)) {
        if (rows->is_past_table) {
            diagnostics_warning(rows->sheet->diagnostics, sheet_place(rows->sheet, -1),
                                "this table has other headings than the first, and is not "
                                "checked; if it holds collisions, give it a file of its own");
        }
        rows->is_markdown = true;
        return true;
    }
    if (repeats_headings(rows)) {
        rows->is_past_table = false;
        return true;
    }
    rows->is_past_table |= rows->is_markdown && !strchr(text, '|');
    return rows->is_past_table;
}

/* A line of totals, or a remark that happens to stand under a mass or a velocity. */
static bool is_aside(const Rows *rows)
{
    static const char *const totals[] = {"total", "totals", "sum",  "average", "mean",     "avg",
                                         "sd",    "stdev",  "합계", "평균",    "표준편차", NULL};
    int first = 0;
    while (first < rows->sheet->cells.list.count && sheet_cell(rows->sheet, first)[0] == '\0') {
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
    for (int i = count; i < sheet->cells.list.count && count < MOST_COLUMNS; i++) {
        if (sheet_cell(sheet, i)[0] != '\0') {
            diagnostics_error(sheet->diagnostics, sheet_place(sheet, i),
                              "this row has %d cells under %d headings; %s",
                              sheet->cells.list.count, count,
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
    if (is_outside_table(rows) || count_filled(rows) == 0) {
        return false;
    }
    if (!rows->has_begun) {
        bool has_units = columns_take_units(&rows->columns, sheet);
        rows->has_begun = true;
        sheet->status = columns_settle_units(&rows->columns, rows->setup, sheet->diagnostics);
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

static bool find_row(Rows *rows)
{
    while (rows->sheet->diagnostics->error_count < MOST_ERRORS &&
           (rows->has_row || sheet_next(rows->sheet))) {
        rows->has_row = false;
        if (holds_contact(rows)) {
            return true;
        }
    }
    return false;
}

/* With a row for each body, the one that the table names first is always the first body. */
static void read_two_rows(Rows *rows, AuditContact *contact)
{
    AuditLabel name = audit_label(text_of(rows, FIELD_NAME, SIDE_NEITHER));
    rows->first_body = rows->first_body.text[0] != '\0' ? rows->first_body : name;
    read_circumstances(rows, contact);
    if (!audit_is_pair(contact->kind)) {
        contact->a = read_party(rows, SIDE_A);
        return;
    }
    AuditParty as_a = read_party(rows, SIDE_A);
    AuditParty as_b = rows->sheet->diagnostics->error_count > 0 ? as_a : read_party(rows, SIDE_B);
    bool has_second = find_row(rows);
    AuditLabel label = audit_label(text_of(rows, FIELD_LABEL, SIDE_NEITHER));
    AuditLabel other = audit_label(text_of(rows, FIELD_NAME, SIDE_NEITHER));
    bool is_named = name.text[0] != '\0' && strcmp(name.text, other.text) != 0;
    bool is_of_trial = label.text[0] == '\0' || strcmp(label.text, contact->label.text) == 0;
    if (!has_second || !is_of_trial || (!is_named && contact->label.text[0] == '\0')) {
        rows->has_row = has_second;
        diagnostics_error(rows->sheet->diagnostics, (Place){contact->line, 1},
                          "this row holds one body, and the next holds no other of its collision; "
                          "give both a column \"body\" and the same \"trial\", or for a wall, a "
                          "column \"type\" that says wall");
        return;
    }
    bool is_reversed = is_named && strcmp(other.text, rows->first_body.text) == 0;
    contact->a = is_reversed ? read_party(rows, SIDE_A) : as_a;
    contact->b = is_reversed ? as_b : read_party(rows, SIDE_B);
}

bool rows_next(Rows *rows, AuditContact *contact)
{
    while (find_row(rows)) {
        (rows->columns.has_one_body ? read_two_rows : read_contact)(rows, contact);
        if (rows->sheet->diagnostics->error_count == 0) {
            return true;
        }
    }
    return false;
}
