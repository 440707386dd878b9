#include "audit/table/columns.h"

#include <math.h>
#include <string.h>

#include "scenario/units/spelling.h"

enum {
    MOST_HEADING_ROWS = 3,
    STACKED_WITHIN_ROWS = 60 /* headings in several rows are slow to look for */
};

static short *slot(Columns *columns, Meaning meaning)
{
    return &columns->found[meaning.field][meaning.side][meaning.phase][meaning.part];
}

static bool has(const Columns *columns, Meaning meaning)
{
    return columns_number(columns, meaning) >= 0;
}

/* Whether the column takes a meaning that an earlier one has, where that matters. */
static bool clashes(const Columns *columns, int number)
{
    const ColumnHeading *heading = &columns->list.items[number].heading;
    Meaning meaning = heading->meaning;
    return meaning.side && heading->unit_state != UNIT_WRONG &&
           meaning_dimension(meaning) != DIMENSION_NUMBER && has(columns, meaning) &&
           columns_number(columns, meaning) < number;
}

static void enter_columns(Columns *columns)
{
    memset(columns->found, 0, sizeof columns->found);
    for (int i = 0; i < columns->list.count; i++) {
        const ColumnHeading *heading = &columns->list.items[i].heading;
        if (heading->meaning.field && heading->unit_state != UNIT_WRONG &&
            !has(columns, heading->meaning)) {
            *slot(columns, heading->meaning) = (short)(i + 1);
        }
    }
}

static void refuse_clashes(Columns *columns, Diagnostics *diagnostics)
{
    enter_columns(columns);
    for (int i = 0; i < columns->list.count; i++) {
        const Column *column = &columns->list.items[i];
        Meaning meaning = column->heading.meaning;
        if (clashes(columns, i)) {
            diagnostics_error(diagnostics, column->place,
                              "\"%s\" means the same as the earlier column \"%s\"; %s",
                              column->text,
                              columns->list.items[columns_number(columns, meaning)].text,
                              meaning.field == FIELD_VELOCITY
                                  ? "name velocities u1 and u2 before the collision and v1 and v2 "
                                    "after, and end two directions in x and y"
                                  : "give each its body's number, and each collision its own row");
        }
    }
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
    columns->has_one_body = columns->style.is_loose && !has_velocity(found[SIDE_A][PHASE_BEFORE]) &&
                            !has_velocity(found[SIDE_B][PHASE_BEFORE]) &&
                            has_velocity(found[SIDE_NEITHER][PHASE_BEFORE]);
    if (columns->has_one_body) {
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            memcpy(found[side], found[SIDE_NEITHER], sizeof *found);
            *slot(columns, (Meaning){.field = FIELD_MASS, .side = side}) =
                *slot(columns, (Meaning){.field = FIELD_MASS});
        }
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

static void give_unit(Columns *columns, Dimension dimension, Unit unit)
{
    for (int i = 0; i < columns->list.count; i++) {
        ColumnHeading *heading = &columns->list.items[i].heading;
        if (heading->unit_state == UNIT_UNSAID &&
            meaning_dimension(heading->meaning) == dimension) {
            heading->unit = unit;
            heading->unit_state = UNIT_GIVEN;
        }
    }
}

static void add_column(Columns *columns, char *text)
{
    Column column = {.text = text};
    unit_find("", DIMENSION_NUMBER, &column.heading.unit);
    if (!number_begins(text) || text[strspn(text, "0123456789.+-eE" SHEET_SEPARATORS)] != '\0') {
        column.heading = heading_read(text, &columns->style);
    }
    ARRAY_PUSH(&columns->list, column);
}

/* "Velocity before (cm/s)" over "Cart 1" makes "Velocity before Cart 1 (cm/s)". */
static char *stack(const char *upper, const char *lower)
{
    int name = (int)strcspn(upper, "([");
    const char *unit = strpbrk(lower, "([") ? "" : upper + name;
    return string_printf("%.*s%s%s%s%s", name, upper, name > 0 && lower[0] ? " " : "", lower,
                         unit[0] ? " " : "", unit);
}

static bool is_understood(const char *text, HeadingStyle style)
{
    ColumnHeading heading = heading_read(text, &style);
    return heading.meaning.field && heading.meaning.field != FIELD_NAME &&
           heading.unit_state != UNIT_WRONG;
}

/* A cell of an upper row also stands over the empty ones to its right, as a merged cell does. It is
 * left out where it spoils a heading that is understood without it. */
static void add_stacked_columns(Columns *columns, const Cells *rows, int count)
{
    const char *spans[MOST_HEADING_ROWS] = {"", "", ""};
    int width = 0;
    for (int row = 0; row < count; row++) {
        width = rows[row].list.count > width ? rows[row].list.count : width;
    }
    for (int i = 0; i < width && i < MOST_COLUMNS; i++) {
        char *text = memory_copy_string(cells_at(&rows[count - 1], i));
        for (int row = count - 2; row >= 0; row--) {
            const char *cell = cells_at(&rows[row], i);
            spans[row] = cell[0] != '\0' ? cell : text[0] != '\0' ? spans[row] : "";
            char *joined = stack(spans[row], text);
            bool spoils = !is_understood(joined, columns->style) &&
                          (is_understood(text, columns->style) || cell[0] == '\0');
            free(spoils ? joined : text);
            text = spoils ? text : joined;
        }
        add_column(columns, text);
    }
    /* A unit under the label of the rows is that of every speed. */
    for (int i = 0; i < columns->list.count && count > 1; i++) {
        Unit unit;
        if (!columns->list.items[i].heading.meaning.side &&
            heading_find_unit(cells_at(&rows[count - 1], i), DIMENSION_SPEED, &unit)) {
            ColumnHeading *own = &columns->list.items[i].heading;
            own->unit_state = own->meaning.field == FIELD_LABEL ? UNIT_UNSAID : own->unit_state;
            give_unit(columns, DIMENSION_SPEED, unit);
        }
    }
}

/* Where two headings differ only in a u and a v; or -1. */
static int find_u_for_v(const char *u, const char *v)
{
    int at = 0;
    while (u[at] != '\0' && u[at] == v[at]) {
        at++;
    }
    return at > 0 && (u[at] | ' ') == 'u' && (v[at] | ' ') == 'v' &&
                   strcmp(u + at + 1, v + at + 1) == 0
               ? at
               : -1;
}

/* In "v1_pre_u" beside "v1_pre_v", the last letters are axes. */
static void read_u_and_v_as_axes(Columns *columns)
{
    Column *end = columns->list.items + columns->list.count;
    for (Column *u = columns->list.items; u < end; u++) {
        for (Column *v = columns->list.items; v < end && u->heading.meaning.field == FIELD_VELOCITY;
             v++) {
            int at = find_u_for_v(u->text, v->text);
            if (at < 0) {
                continue;
            }
            char *renamed = string_printf("%.*sx%s", at, u->text, u->text + at + 1);
            ColumnHeading heading = heading_read(renamed, &columns->style);
            free(renamed);
            if (heading.meaning.field == FIELD_VELOCITY && heading.meaning.part == PART_X) {
                u->heading = v->heading = heading;
                v->heading.meaning.part = PART_Y;
            }
        }
    }
}

/* How many masses and velocities are named, each counted once. */
static int score(const Columns *columns)
{
    int count = 0;
    for (int i = 0; i < columns->list.count; i++) {
        const ColumnHeading *heading = &columns->list.items[i].heading;
        Field field = heading->meaning.field;
        count +=
            (field == FIELD_MASS || field == FIELD_VELOCITY) &&
            (heading->unit_state == UNIT_WRONG || columns_number(columns, heading->meaning) == i);
    }
    return count;
}

/* Returns the score. */
static int survey(Columns *columns)
{
    if (columns->style.is_loose && columns->list.count > 0) {
        read_u_and_v_as_axes(columns);
    }
    enter_columns(columns);
    int count = score(columns);
    settle_velocities(columns);
    columns->is_whole = true;
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        columns->is_whole &= has_velocity(columns->found[FIELD_VELOCITY][side][PHASE_BEFORE]) &&
                             has_velocity(columns->found[FIELD_VELOCITY][side][PHASE_AFTER]);
    }
    return count;
}

static bool has_masses(const Columns *columns)
{
    return has(columns, (Meaning){.field = FIELD_MASS, .side = SIDE_A}) &&
           has(columns, (Meaning){.field = FIELD_MASS, .side = SIDE_B});
}

typedef struct {
    const Head *head;
    Columns best;
    int merit;
} Search;

/* Reads `count` rows from `first` as headings, and keeps them if they are the best yet. */
static void try_headings(Search *search, int first, int count, char separator, bool is_loose)
{
    const Head *head = search->head;
    Columns columns = {.first_row = first, .separator = separator, .style = {.is_loose = is_loose}};
    Cells rows[MOST_HEADING_ROWS] = {0};
    int taken = 0;
    for (int row = first; row < head->count && taken < count && !head->items[row].is_numbers;
         row++) {
        if (!head_is_rule(head->items[row].text)) {
            cells_split(&rows[taken++], head->items[row].text, separator);
            columns.last_row = row;
        }
    }
    if (taken == count && rows[0].list.count > 1) {
        add_stacked_columns(&columns, rows, count);
    }
    int named = survey(&columns);
    int merit = columns.is_whole ? MOST_COLUMNS + named : named > 2 ? named : 0;
    /* Of two that say as much, the one that takes in no title is the better. */
    bool is_tighter = merit == search->merit && columns.is_whole && first > search->best.first_row;
    if (merit > search->merit || is_tighter) {
        columns_free(&search->best);
        search->best = columns;
        search->merit = merit;
    } else {
        columns_free(&columns);
    }
    for (int row = 0; row < taken; row++) {
        cells_free(&rows[row]);
    }
}

static void try_separators(Search *search, int first, int count, bool is_loose)
{
    const char *text = search->head->items[first].text;
    for (const char *separator = SHEET_SEPARATORS; *separator != '\0'; separator++) {
        /* Spaces also fall inside headings, so they come last, and only between short names. */
        if (*separator == ' ' ? count == 1 && !strpbrk(text, ",;=(") && !search->best.is_whole
                              : strchr(text, *separator) != NULL) {
            try_headings(search, first, count, *separator, is_loose);
        }
    }
}

static bool name_columns(Columns *columns, const Head *head, const char *names)
{
    *columns = (Columns){.style = {.is_loose = true}, .is_named_by_option = true};
    Cells cells = {0};
    cells_split(&cells, names, ',');
    add_stacked_columns(columns, &cells, 1);
    cells_free(&cells);
    columns->first_row = columns->last_row = head_find_numbers(head, 0, &columns->separator);
    return survey(columns) > 1 && columns->last_row >= 0;
}

static bool has_clash(const Columns *columns)
{
    Columns entered = *columns;
    enter_columns(&entered);
    bool found = false;
    for (int i = 0; i < entered.list.count; i++) {
        found |= clashes(&entered, i);
    }
    return found;
}

bool columns_find(Columns *columns, const Head *head, const AuditSetup *setup)
{
    if (setup->columns) {
        return name_columns(columns, head, setup->columns);
    }
    Search search = {.head = head};
    for (int row = 0; row < head->count; row++) {
        Search plain = {.head = head};
        try_separators(&plain, row, 1, false);
        if (plain.best.is_whole && has_masses(&plain.best) && !has_clash(&plain.best)) {
            *columns = plain.best;
            return true;
        }
        columns_free(&plain.best);
    }
    for (int row = 0; row < head->count; row++) {
        if (search.best.is_whole && row > search.best.last_row) {
            break;
        }
        for (int count = 1; count <= (row < STACKED_WITHIN_ROWS ? MOST_HEADING_ROWS : 1); count++) {
            try_separators(&search, row, count, true);
        }
    }
    *columns = search.best;
    return search.merit > 0;
}

/* A column that would have served but for what follows its name, or NULL. */
static const Column *find_near_miss(const Columns *columns, Meaning wanted)
{
    for (int i = 0; i < columns->list.count; i++) {
        const ColumnHeading *heading = &columns->list.items[i].heading;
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
                      "no column gives the %s body's %s%s; add one named %c%d%s%s",
                      wanted.side == SIDE_A ? "first" : "second", whats[wanted.phase],
                      wanted.part ? " in two dimensions" : "", "muv"[wanted.phase],
                      (int)wanted.side, parts[wanted.part],
                      wanted.field == FIELD_MASS ? ", or give the masses as in --mass 250g,500g"
                                                 : "");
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

/* Plain headings leave a pupils' "Team" unexplained, and it can clash with nothing. */
static void find_team(Columns *columns)
{
    for (int i = 0; i < columns->list.count && !has(columns, (Meaning){.field = FIELD_GROUP});
         i++) {
        Column *column = &columns->list.items[i];
        ColumnHeading heading = heading_read(column->text, &(HeadingStyle){.is_loose = true});
        if (!column->heading.meaning.field && heading.meaning.field == FIELD_GROUP &&
            heading.unit_state == UNIT_UNSAID) {
            column->heading = heading;
            *slot(columns, heading.meaning) = (short)(i + 1);
        }
    }
}

static void mark_what_is_read(Columns *columns)
{
    if (!columns->is_log) {
        Field first = columns->has_one_body ? FIELD_IMPULSE : FIELD_NAME;
        memset(columns->found[first], 0, (FIELD_COUNT - first) * sizeof *columns->found);
    }
    for (int i = 0; i < columns->list.count; i++) {
        Meaning meaning = columns->list.items[i].heading.meaning;
        bool is_of_a_body = meaning.field == FIELD_VELOCITY || meaning.field == FIELD_MASS;
        meaning.side = is_of_a_body && !meaning.side ? SIDE_A : meaning.side;
        for (meaning.phase = 0; meaning.phase < PHASE_COUNT; meaning.phase++) {
            columns->list.items[i].is_read |= columns_number(columns, meaning) == i;
        }
    }
}

/* The option comes before a column, and a column before the lines above. */
static void settle_masses(Columns *columns, const Head *head, const AuditSetup *setup)
{
    HeadingStyle style = columns->style;
    style.is_loose = true;
    head_find_masses(head, columns->first_row, columns->separator, &style, columns->masses);
    for (int body = 0; body < 2; body++) {
        short *column =
            slot(columns, (Meaning){.field = FIELD_MASS, .side = body == 0 ? SIDE_A : SIDE_B});
        *column = *column ? *column : *slot(columns, (Meaning){.field = FIELD_MASS});
        if (setup->mass_count > 0 && !columns->is_log) {
            columns->masses[body] = audit_setup_mass(setup, body);
            *column = 0;
        } else if (*column) {
            columns->masses[body].value = NAN;
        }
    }
}

Status columns_settle(Columns *columns, const Head *head, const AuditSetup *setup, Sheet *sheet)
{
    Diagnostics *diagnostics = sheet->diagnostics;
    head_enter(head, columns->last_row, columns->separator, sheet);
    for (int i = 0; i < columns->list.count; i++) {
        columns->list.items[i].place = sheet_place(sheet, i);
    }
    refuse_clashes(columns, diagnostics);
    settle_velocities(columns);
    columns->is_log = is_log(columns);
    settle_masses(columns, head, setup);
    find_team(columns);
    bool is_ambiguous = diagnostics->error_count > 0;
    for (Side side = SIDE_A; side <= SIDE_B && !is_ambiguous; side++) {
        if (isnan(columns->masses[side - SIDE_A].value)) {
            require(columns, (Meaning){.field = FIELD_MASS, .side = side}, diagnostics);
        }
        require_velocity(columns, side, PHASE_BEFORE, diagnostics);
        require_velocity(columns, side, PHASE_AFTER, diagnostics);
    }
    mark_what_is_read(columns);
    audit_setup_check(setup, 2, diagnostics);
    return diagnostics->error_count > 0 ? STATUS_BAD_INPUT : sheet->status;
}

void columns_free(Columns *columns)
{
    for (int i = 0; i < columns->list.count; i++) {
        free(columns->list.items[i].text);
    }
    ARRAY_FREE(&columns->list);
}

/* Empty, a dash, or a unit that does not contradict the heading's. */
static bool suits_row_of_units(const ColumnHeading *heading, const char *cell)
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
        ColumnHeading *heading = &columns->list.items[i].heading;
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

Status columns_settle_units(Columns *columns, const AuditSetup *setup, Diagnostics *diagnostics)
{
    if (setup->length_unit > 0) {
        give_unit(columns, DIMENSION_LENGTH, (Unit){"", 0, setup->length_unit, 1});
        give_unit(columns, DIMENSION_SPEED, (Unit){"", 0, setup->length_unit, 1});
    }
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
