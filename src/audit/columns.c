#include "audit/columns.h"

#include <string.h>

#include "scenario/units/spelling.h"

#define USUAL_NAMES "m1, m2, u1, u2, v1, v2"

static short *slot(Columns *columns, Meaning meaning)
{
    return &columns->found[meaning.field][meaning.side][meaning.phase][meaning.part];
}

static bool has(const Columns *columns, Meaning meaning)
{
    return columns_number(columns, meaning) >= 0;
}

/* How many masses and velocities the row names, and whether there are both. */
static int score_row(const Sheet *sheet, bool *has_both)
{
    int masses = 0, velocities = 0;
    for (int i = 0; i < sheet->cells.count && i < MOST_COLUMNS; i++) {
        const char *cell = sheet_cell(sheet, i);
        bool is_numbers = cell[strspn(cell, "0123456789.+-eE" SHEET_SEPARATORS)] == '\0';
        Field field = is_numbers ? FIELD_NONE : heading_read(cell).meaning.field;
        masses += field == FIELD_MASS;
        velocities += field == FIELD_VELOCITY;
    }
    *has_both = masses > 0 && velocities > 0;
    return masses + velocities;
}

/* Returns 0 unless the row holds headings. A title such as "m1 = 250 g, m2 = 500 g" does not. */
static char choose_separator(Sheet *sheet)
{
    char best = 0;
    int most = 2;
    for (const char *separator = SHEET_SEPARATORS; *separator != '\0'; separator++) {
        /* Spaces also fall inside headings, so they come last, and only between short names. */
        if (*separator == ' ' && (best || strpbrk(sheet->row.bytes, ",;=("))) {
            break;
        }
        bool has_both;
        sheet_split(sheet, *separator);
        int score = score_row(sheet, &has_both);
        if (score > most && (has_both || score > 3)) {
            most = score;
            best = *separator;
        }
    }
    return best;
}

static Status find_headings(Sheet *sheet)
{
    int rows = 0;
    for (; rows <= MOST_TITLE_ROWS && sheet_next(sheet); rows++) {
        /* NumPy writes its headings as a comment. */
        if (sheet->row.bytes[0] == '#') {
            sheet->row.bytes[0] = ' ';
        }
        sheet->separator = choose_separator(sheet);
        if (sheet->separator) {
            sheet_split(sheet, sheet->separator);
            return STATUS_OK;
        }
        if (rows == 0) {
            /* Keeps the row, for the error below to quote. */
            sheet_place(sheet, -1);
        }
    }
    if (sheet->status != STATUS_OK) {
        return sheet->status;
    }
    return diagnostics_error(sheet->diagnostics, (Place){1, 1},
                             "%s; put a row of headings such as " USUAL_NAMES
                             " above the numbers, with a row for each collision",
                             rows == 0 ? "the file is empty"
                                       : "no row names the masses and velocities");
}

static Status enter_column(Columns *columns, int number, Diagnostics *diagnostics)
{
    const Column *column = &columns->list.items[number];
    Meaning meaning = column->heading.meaning;
    if (!meaning.field || column->heading.unit_state == UNIT_WRONG) {
        return STATUS_OK;
    }
    if (!has(columns, meaning)) {
        *slot(columns, meaning) = (short)(number + 1);
        return STATUS_OK;
    }
    if (meaning_dimension(meaning) == DIMENSION_NUMBER || !meaning.side) {
        return STATUS_OK;
    }
    return diagnostics_error(
        diagnostics, column->place, "\"%s\" means the same as the earlier column \"%s\"; %s",
        column->text, columns->list.items[columns_number(columns, meaning)].text,
        meaning.field == FIELD_VELOCITY
            ? "name velocities u1 and u2 before the collision and v1 and v2 after, or remove one"
            : "rename or remove one");
}

/* A bare v1 is the velocity after beside u1, and the velocity before beside v1′. */
static void settle_phases(Columns *columns, Side side)
{
    short(*found)[PART_COUNT] = columns->found[FIELD_VELOCITY][side];
    for (int part = 0; part < PART_COUNT; part++) {
        Phase phase = found[PHASE_AFTER][part] ? PHASE_BEFORE : PHASE_AFTER;
        if (!found[phase][part]) {
            found[phase][part] = found[PHASE_UNSAID][part];
        }
        found[PHASE_UNSAID][part] = 0;
    }
}

static bool has_velocity(const short *parts)
{
    return parts[PART_PLAIN] || parts[PART_X] || parts[PART_Y];
}

static void settle_velocities(Columns *columns)
{
    short(*found)[PHASE_COUNT][PART_COUNT] = columns->found[FIELD_VELOCITY];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        settle_phases(columns, side);
    }
    /* Carts that stick have one velocity after. */
    if (!has_velocity(found[SIDE_A][PHASE_AFTER]) && !has_velocity(found[SIDE_B][PHASE_AFTER])) {
        memcpy(found[SIDE_A][PHASE_AFTER], found[SIDE_NEITHER][PHASE_AFTER], sizeof **found);
        memcpy(found[SIDE_B][PHASE_AFTER], found[SIDE_NEITHER][PHASE_AFTER], sizeof **found);
    }
    memset(found[SIDE_NEITHER], 0, sizeof *found);
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        for (Phase phase = PHASE_BEFORE; phase <= PHASE_AFTER; phase++) {
            short *parts = found[side][phase];
            if (parts[PART_X] || parts[PART_Y]) {
                parts[PART_PLAIN] = parts[PART_ANGLE] = 0;
            }
            columns->is_planar |= parts[PART_Y] || parts[PART_ANGLE];
        }
    }
}

/* A column that would have served but for what follows its name, or NULL. */
static const Column *find_near_miss(const Columns *columns, Meaning wanted)
{
    for (int i = 0; i < columns->list.count; i++) {
        const Heading *heading = &columns->list.items[i].heading;
        Meaning meaning = heading->meaning;
        bool same_phase = meaning.phase == wanted.phase || meaning.phase == PHASE_UNSAID;
        if (heading->unit_state == UNIT_WRONG && meaning.field == wanted.field &&
            meaning.side == wanted.side && same_phase && meaning.part == wanted.part) {
            return &columns->list.items[i];
        }
    }
    return NULL;
}

static void require(const Columns *columns, Meaning wanted, Diagnostics *diagnostics)
{
    static const char *const whats[] = {"mass", "velocity before", "velocity after"};
    static const char *const parts[] = {"", "x", "y", "_angle"};
    if (has(columns, wanted)) {
        return;
    }
    const Column *near = find_near_miss(columns, wanted);
    Dimension dimension = meaning_dimension(wanted);
    if (near) {
        diagnostics_error(diagnostics, near->place, "\"%s\" does not end in a unit for %s; use %s",
                          near->text, dimension_name(dimension), dimension_usual_units(dimension));
        return;
    }
    diagnostics_error(diagnostics, columns->list.items[0].place,
                      "no column gives the %s body's %s%s; add one named %c%d%s",
                      wanted.side == SIDE_A ? "first" : "second", whats[wanted.phase],
                      wanted.part ? " in two dimensions" : "", "muv"[wanted.phase],
                      (int)wanted.side, parts[wanted.part]);
}

static void require_velocity(const Columns *columns, Side side, Phase phase,
                             Diagnostics *diagnostics)
{
    const short *parts = columns->found[FIELD_VELOCITY][side][phase];
    Meaning wanted = {FIELD_VELOCITY, side, phase, PART_PLAIN};
    if (parts[PART_X] || parts[PART_Y]) {
        wanted.part = parts[PART_X] && columns->is_planar ? PART_Y : PART_X;
    } else if (parts[PART_PLAIN] && columns->is_planar && phase == PHASE_AFTER) {
        /* Only the approach may be taken to lie along the x axis. */
        wanted.part = PART_ANGLE;
    }
    require(columns, wanted, diagnostics);
}

static bool is_log(const Columns *columns)
{
    static const Meaning needed[] = {
        {.field = FIELD_NAME, .side = SIDE_A},
        {.field = FIELD_NAME, .side = SIDE_B},
        {.field = FIELD_GROUP},
        {.field = FIELD_KIND},
        {.field = FIELD_IMPULSE},
        {.field = FIELD_RESTITUTION},
        {.field = FIELD_NORMAL, .part = PART_X},
        {.field = FIELD_NORMAL, .part = PART_Y},
    };
    for (int i = 0; i < COUNT_OF(needed); i++) {
        if (!has(columns, needed[i])) {
            return false;
        }
    }
    return true;
}

static void mark_what_is_read(Columns *columns)
{
    if (!columns->is_log) {
        memset(columns->found[FIELD_NAME], 0, (FIELD_COUNT - FIELD_NAME) * sizeof *columns->found);
    }
    for (int i = 0; i < columns->list.count; i++) {
        Meaning meaning = columns->list.items[i].heading.meaning;
        meaning.side = meaning.field == FIELD_VELOCITY && !meaning.side ? SIDE_A : meaning.side;
        for (meaning.phase = 0; meaning.phase < PHASE_COUNT; meaning.phase++) {
            columns->list.items[i].is_read |= columns_number(columns, meaning) == i;
        }
    }
}

Status columns_find(Columns *columns, Sheet *sheet)
{
    *columns = (Columns){0};
    Status status = find_headings(sheet);
    if (status != STATUS_OK) {
        return status;
    }
    Diagnostics *diagnostics = sheet->diagnostics;
    for (int i = 0; i < sheet->cells.count && i < MOST_COLUMNS; i++) {
        const char *text = sheet_cell(sheet, i);
        Column column = {memory_copy_string(text), sheet_place(sheet, i), heading_read(text),
                         false};
        ARRAY_PUSH(&columns->list, column);
        enter_column(columns, i, diagnostics);
    }
    settle_velocities(columns);
    bool is_ambiguous = diagnostics->error_count > 0;
    for (Side side = SIDE_A; side <= SIDE_B && !is_ambiguous; side++) {
        require(columns, (Meaning){.field = FIELD_MASS, .side = side}, diagnostics);
        require_velocity(columns, side, PHASE_BEFORE, diagnostics);
        require_velocity(columns, side, PHASE_AFTER, diagnostics);
    }
    columns->is_log = is_log(columns);
    mark_what_is_read(columns);
    return diagnostics->error_count > 0 ? STATUS_BAD_INPUT : STATUS_OK;
}

void columns_free(Columns *columns)
{
    for (int i = 0; i < columns->list.count; i++) {
        free(columns->list.items[i].text);
    }
    ARRAY_FREE(&columns->list);
}

/* Empty, a dash, or a unit that does not contradict the heading's. */
static bool suits_row_of_units(const Heading *heading, const char *cell)
{
    Unit unit;
    if (!heading_find_unit(cell, meaning_dimension(heading->meaning), &unit)) {
        return spelling_matches(cell, "");
    }
    return heading->unit_state == UNIT_UNSAID || unit_size(&unit) == unit_size(&heading->unit);
}

bool columns_take_units(Columns *columns, const Sheet *sheet)
{
    for (int i = 0; i < columns->list.count; i++) {
        const Column *column = &columns->list.items[i];
        if (column_is_essential(column) &&
            !suits_row_of_units(&column->heading, sheet_cell(sheet, i))) {
            return false;
        }
    }
    for (int i = 0; i < columns->list.count; i++) {
        Heading *heading = &columns->list.items[i].heading;
        Unit unit;
        if (heading_find_unit(sheet_cell(sheet, i), meaning_dimension(heading->meaning), &unit)) {
            heading->unit = unit;
            heading->unit_state = UNIT_GIVEN;
        }
    }
    return true;
}

static const Column *find_scaled_like(const Columns *columns, Dimension dimension)
{
    for (int i = 0; i < columns->list.count; i++) {
        const Column *column = &columns->list.items[i];
        if (column->is_read && meaning_dimension(column->heading.meaning) == dimension &&
            unit_size(&column->heading.unit) != 1) {
            return column;
        }
    }
    return NULL;
}

Status columns_check_units(const Columns *columns, Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    for (int i = 0; i < columns->list.count; i++) {
        const Column *bare = &columns->list.items[i];
        if (!bare->is_read || bare->heading.unit_state != UNIT_UNSAID) {
            continue;
        }
        const Column *scaled = find_scaled_like(columns, meaning_dimension(bare->heading.meaning));
        if (scaled) {
            const char *symbol = scaled->heading.unit.symbol;
            status = diagnostics_error(
                diagnostics, bare->place,
                "\"%s\" has no unit, while \"%s\" is in %s; give its own, as in \"%s (%s)\"",
                bare->text, scaled->text, symbol, bare->text, symbol);
        }
    }
    return status;
}
