#include "audit/audit.h"

#include <string.h>

#include "audit/read/workbook.h"
#include "audit/recording/collisions.h"
#include "audit/table/rows.h"
#include "platform/interrupt.h"

enum {
    MOST_ADVISED = 1000 /* each failure that is advised on is judged some twenty times */
};

/* The audit of one file, or of one worksheet. */
typedef struct {
    Audit *audit;
    const AuditRequest *request;
    Sheet *sheet;
    bool is_log;
    BallIndex balls;
    Continuity continuity;
    AuditBodies bodies;
    ARRAY(AuditContact) group;
    const Crossing *crossing; /* that the group was fitted from */
    double extent;            /* the largest length that a position may have been worked out from */
    double last_index;
    bool has_gaps, may_be_dented;
} Auditor;

static double party_extent(const AuditParty *party, double time)
{
    double speed = greater(measure_rough_length(party->before), measure_rough_length(party->after));
    double extent = measure_rough_length(party->position) + (isnan(time) ? 0 : speed * fabs(time));
    return isnan(extent) ? 0 : extent;
}

static Tolerance find_tolerance(Auditor *auditor)
{
    auditor->extent = auditor->is_log ? auditor->extent : 0;
    for (int i = 0; i < auditor->group.count; i++) {
        const AuditContact *contact = &auditor->group.items[i];
        auditor->extent = greater(auditor->extent, party_extent(&contact->a, contact->time));
        auditor->extent = greater(auditor->extent, party_extent(&contact->b, contact->time));
    }
    return (Tolerance){auditor->request->within, AUDIT_ROUNDING * auditor->extent,
                       auditor->may_be_dented};
}

static void tally_row(Audit *audit, const AuditRow *row)
{
    const Findings *findings = row->findings;
    int line = row->contact->line;
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        AuditTally *tally = &audit->checks[check];
        bool is_made = findings->made >> check & 1;
        if (is_made && (tally->made == 0 || findings->drift[check] * tally->limit >
                                                tally->worst * findings->limit[check])) {
            tally->worst = findings->drift[check];
            tally->limit = findings->limit[check];
            tally->worst_line = line;
        }
        tally->made += is_made;
        tally->partly += findings->partly >> check & 1;
        tally->barred += findings->barred >> check & 1;
        if (row->failed >> check & 1 && tally->failures++ == 0) {
            tally->first_failed_line = line;
            tally->first_failed_source = row->source;
        }
    }
    audit->rows++;
    audit->failed_rows += row->failed != 0;
    audit->has_own_limits |= audit->within < 0 && audit_has_errors(row->contact);
}

static void name_bodies(const Auditor *auditor, AuditRow *row)
{
    const Crossing *crossing = auditor->crossing;
    if (auditor->is_log) {
        row->a = auditor->balls.entries.items[row->contact->a.ball].name;
        row->b = auditor->balls.entries.items[row->contact->b.ball].name;
    } else if (crossing) {
        row->a = crossing->bodies[0].early.track->name;
        row->b = crossing->count > 1 ? crossing->bodies[1].early.track->name : "wall";
    }
}

/* Reversing either sensor balances the momentum. One that was reversed already is the suspect. */
static void aim_flip(const Auditor *auditor, Advice *advice)
{
    const Crossing *crossing = auditor->crossing;
    int first = crossing ? crossing->bodies[0].track : 0;
    int second = crossing ? crossing->bodies[1].track : 1;
    unsigned flipped = auditor->request->setup.flipped;
    advice->body = flipped >> first & 1 ? first : second;
    advice->is_flipped = flipped >> advice->body & 1;
}

static void judge_group(Auditor *auditor)
{
    Audit *audit = auditor->audit;
    AuditContact *contacts = auditor->group.items;
    int count = auditor->group.count;
    if (count == 0) {
        return;
    }
    /* Only a log's times say anything about its flights. */
    double time = contacts->time;
    contacts->time = auditor->is_log ? time : NAN;
    Tolerance tolerance = find_tolerance(auditor);
    Findings findings = {0};
    if (auditor->is_log) {
        continuity_follow(&auditor->continuity, contacts, count, tolerance, &findings);
    }
    audit_bodies_gather(&auditor->bodies, contacts, count, tolerance, &findings);
    laws_judge(&auditor->bodies, contacts, count, tolerance, &findings);
    unsigned failed = findings_failed(&findings);
    Advice advice = {0};
    if (failed && !auditor->is_log && audit->failed_rows < MOST_ADVISED) {
        advice = advice_for(contacts, tolerance, auditor->crossing != NULL);
        aim_flip(auditor, &advice);
    }
    contacts->time = time;
    for (int i = 0; i < count; i++) {
        AuditRow row = {
            .contact = &contacts[i],
            .crossing = auditor->crossing,
            .source = audit->sources.count - 1,
            .restitution = audit_measured_restitution(&contacts[i]),
            .findings = &findings,
            .failed = failed,
            .advice = advice,
        };
        name_bodies(auditor, &row);
        tally_row(audit, &row);
        auditor->may_be_dented |= contacts[i].duration > 0 && contacts[i].kind != IMPACT_PUSH;
        auditor->request->on_row(auditor->request->context, audit, &row);
    }
    auditor->group.count = 0;
}

/* A log that was filtered or sorted in a spreadsheet can still be checked row by row. */
static void watch_index(Auditor *auditor, const AuditContact *contact)
{
    double index = strtod(contact->label.text, NULL);
    if (auditor->is_log && index > 0 && index != auditor->last_index + 1) {
        continuity_break(&auditor->continuity);
        if (!auditor->has_gaps) {
            diagnostics_warning(auditor->sheet->diagnostics, sheet_place(auditor->sheet, -1),
                                "rows are missing or out of order before this one, so flights "
                                "across the gap go unchecked; audit the whole log to check them");
        }
        auditor->has_gaps = true;
    }
    auditor->last_index = index;
}

static Status judge_rows(Auditor *auditor, Rows *rows)
{
    Sheet *sheet = auditor->sheet;
    int64_t rows_before = auditor->audit->rows;
    AuditContact contact;
    while (rows_next(rows, &contact)) {
        if (auditor->group.count > 0 && contact.group != auditor->group.items[0].group) {
            judge_group(auditor);
        }
        if (auditor->group.count == MOST_GROUP_ROWS) {
            return diagnostics_error(sheet->diagnostics, sheet_place(sheet, -1),
                                     "over a million rows share this group; give impacts that were "
                                     "not solved together their own groups");
        }
        watch_index(auditor, &contact);
        ARRAY_PUSH(&auditor->group, contact);
    }
    if (sheet->status != STATUS_OK || sheet->diagnostics->error_count > 0) {
        return sheet->status != STATUS_OK ? sheet->status : STATUS_BAD_INPUT;
    }
    judge_group(auditor);
    /* A run in which nothing collided has an empty log, but empty measurements prove nothing. */
    if (auditor->audit->rows == rows_before && !auditor->is_log) {
        return diagnostics_error(sheet->diagnostics, rows->columns.list.items[0].place,
                                 "there are no numbers under these headings; add a row for each "
                                 "collision");
    }
    return STATUS_OK;
}

static void note_unused(Audit *audit, const char *heading)
{
    for (int i = 0; i < audit->unused_columns.count && audit->sources.count > 1; i++) {
        if (strcmp(audit->unused_columns.items[i], heading) == 0) {
            return;
        }
    }
    ARRAY_PUSH(&audit->unused_columns, memory_copy_string(heading));
}

static Status audit_table(Auditor *auditor, const Head *head, const Columns *columns)
{
    Audit *audit = auditor->audit;
    Rows rows = {auditor->sheet, head, &auditor->request->setup, &auditor->balls,
                 .columns = *columns};
    Status status = rows_begin(&rows);
    if (status != STATUS_OK) {
        return status;
    }
    auditor->is_log = rows.columns.is_log;
    audit->is_log |= rows.columns.is_log;
    audit->is_planar |= rows.columns.is_planar;
    for (int i = 0; i < rows.columns.list.count; i++) {
        const Column *column = &rows.columns.list.items[i];
        if (!column->is_read && column->text[0] != '\0' && !rows.columns.is_named_by_option) {
            note_unused(audit, column->text);
        }
    }
    return judge_rows(auditor, &rows);
}

/* "what is wrong; how to mend it", for the caller to free. */
static char *explain_no_collision(const RecordedRun *run, int kicks)
{
    int fewest = run->tracks[0].samples.count;
    for (int i = 1; i < run->count; i++) {
        fewest = run->tracks[i].samples.count < fewest ? run->tracks[i].samples.count : fewest;
    }
    const char *remedy =
        fewest < 8   ? "record at least four samples of each body before it, and four after"
        : kicks == 0 ? "no velocity changes by more than its noise, so check that the columns hold "
                       "positions, and that the recording starts before the collision"
        : run->count == 1 ? "the body is set going but never turned back or stopped, so if it met "
                            "another body, add that one's columns or its file"
                          : "the bodies never change velocity together in opposite directions, so "
                            "check the masses, and pick the two that collide with --columns";
    return string_printf("no collision was found%s%s; %s", run->name[0] != '\0' ? " in " : "",
                         run->name, remedy);
}

/* Sets `complaint` if the run has no collision. */
static Status audit_run(Auditor *auditor, RecordedRun *run, char **complaint)
{
    Audit *audit = auditor->audit;
    Diagnostics *diagnostics = auditor->sheet->diagnostics;
    Status status = recording_prepare(run, &auditor->request->setup, diagnostics);
    if (status != STATUS_OK) {
        return status;
    }
    RecordedCollisions found = collisions_find(run->tracks, run->count);
    audit->is_planar |= found.list.count > 0 && run->tracks[0].axes > 1;
    for (int i = 0; i < found.list.count && !interrupt_signal(); i++) {
        auditor->crossing = &found.list.items[i];
        AuditContact contact = collisions_contact(auditor->crossing, run->tracks, run->count);
        contact.label = audit_label(run->name);
        ARRAY_PUSH(&auditor->group, contact);
        judge_group(auditor);
    }
    auditor->crossing = NULL;
    if (found.crowded > 0) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "three bodies or more meet at once, and are not checked there; give "
                            "joined bodies as one, with --columns and their total mass");
    }
    if (found.list.count == 0) {
        *complaint = explain_no_collision(run, found.kicks);
    }
    ARRAY_FREE(&found.list);
    return interrupt_signal() ? STATUS_INTERRUPTED : STATUS_OK;
}

/* Tracker exports one body to a file. Returns whether the run must wait for the next file's. */
static bool gather(Auditor *auditor, Recording *recording)
{
    RecordedRun *gathered = &auditor->audit->gathered, *run = recording->runs.items;
    int wanted = auditor->request->setup.mass_count;
    if (recording->runs.count != 1 || run->count != 1 || wanted < 2) {
        return false;
    }
    gathered->tracks[gathered->count++] = run->tracks[--run->count];
    if (gathered->count < wanted && auditor->request->has_more_files) {
        return true;
    }
    memcpy(run->tracks, gathered->tracks, sizeof run->tracks);
    run->count = gathered->count;
    gathered->count = 0;
    return false;
}

static Status audit_recording(Auditor *auditor, const Head *head, const Channels *channels)
{
    Audit *audit = auditor->audit;
    Recording recording;
    Status status =
        recording_read(&recording, channels, head, &auditor->request->setup, auditor->sheet);
    audit->is_recording = true;
    audit->is_unit_assumed |= recording.is_unit_assumed;
    for (int i = 0; i < recording.unused.count; i++) {
        note_unused(audit, recording.unused.items[i]);
    }
    if (status == STATUS_OK && !gather(auditor, &recording)) {
        int64_t rows_before = audit->rows;
        char *complaint = NULL;
        for (int i = 0; i < recording.runs.count && status == STATUS_OK; i++) {
            char *own = NULL;
            status = audit_run(auditor, &recording.runs.items[i], &own);
            recording_free_run(&recording.runs.items[i]);
            if (own && recording.runs.count > 1) {
                diagnostics_warning(auditor->sheet->diagnostics, NOWHERE, "%s", own);
            }
            free(complaint);
            complaint = own;
        }
        if (status == STATUS_OK && audit->rows == rows_before) {
            status = diagnostics_error(
                auditor->sheet->diagnostics, NOWHERE, "%s",
                recording.runs.count == 1 && complaint
                    ? complaint
                    : "no run holds a collision; check that the columns hold times and positions");
        }
        free(complaint);
    }
    recording_free(&recording);
    return status;
}

static bool has_hangul(const char *text)
{
    while (*text != '\0') {
        uint32_t character = utf8_next(&text);
        if (character >= 0xac00 && character <= 0xd7a3) {
            return true;
        }
    }
    return false;
}

static Status refuse_headings(const Auditor *auditor, const Head *head)
{
    if (auditor->request->setup.columns && head->count > 0) {
        return diagnostics_error(auditor->sheet->diagnostics, FILE_START,
                                 "--columns %s does not fit this file; over rows of numbers, name "
                                 "a time and positions, as in t,x1,y1,x2,y2, or velocities before "
                                 "and after, as in m1,m2,u1,u2,v1,v2",
                                 auditor->request->setup.columns);
    }
    return diagnostics_error(auditor->sheet->diagnostics, FILE_START,
                             "%s; put a row of headings above the numbers, such as m1, m2, u1, u2, "
                             "v1, v2 for collisions or t, x1, x2 for a recording, or name them as "
                             "in --columns t,x1,x2",
                             head->count == 0 ? "the file is empty"
                                              : "no row names the masses and velocities, or a time "
                                                "and positions over numbers");
}

/* A table with velocities before and after comes first, then a recording, and last a table that
 * lacks something, for its error to say what. A worksheet that is none of them may be passed over.
 */
static Status audit_sheet(Audit *audit, const AuditRequest *request, Sheet *sheet, bool is_optional)
{
    Auditor auditor = {audit, request, .sheet = sheet};
    auditor.continuity.balls = &auditor.balls;
    Head head = head_read(sheet);
    if (head.count > 0) {
        /* Keeps the row, for an error about the whole file to quote. */
        sheet_place(sheet, -1);
    }
    Columns columns;
    Channels channels = {0};
    bool is_table = columns_find(&columns, &head, &request->setup);
    bool is_recording =
        !(is_table && columns.is_whole) && channels_find(&channels, &head, &request->setup);
    Status status = sheet->status;
    if (status == STATUS_OK && (is_recording || (is_table && (columns.is_whole || !is_optional)))) {
        ARRAY_PUSH(&audit->sources, memory_copy_string(sheet->name));
        audit->has_korean |=
            has_hangul(head.items[is_recording ? channels.heading_row : columns.first_row].text);
        status = is_recording ? audit_recording(&auditor, &head, &channels)
                              : audit_table(&auditor, &head, &columns);
    } else if (status == STATUS_OK && !is_optional) {
        status = refuse_headings(&auditor, &head);
    }
    ARRAY_FREE(&auditor.group);
    audit_bodies_free(&auditor.bodies);
    ball_index_free(&auditor.balls);
    channels_free(&channels);
    columns_free(&columns);
    head_free(&head);
    return status;
}

/* Messages point into one text, so those of a worksheet that passed give their place in words. */
static void adopt_messages(Diagnostics *diagnostics, Diagnostics *own, const char *sheet,
                           bool has_failed)
{
    if (has_failed) {
        diagnostics_set_source(diagnostics, own->file_name, own->source);
    }
    for (int i = 0; i < own->list.count; i++) {
        const Diagnostic *message = &own->list.items[i];
        if (!message->is_warning) {
            diagnostics_error(diagnostics, message->place, "%s", message->message);
        } else if (message->place.line > 0) {
            diagnostics_warning(diagnostics, NOWHERE, "in row %d of \"%s\", %s",
                                message->place.line, sheet, message->message);
        } else {
            diagnostics_warning(diagnostics, NOWHERE, "in \"%s\", %s", sheet, message->message);
        }
    }
    diagnostics_free(own);
}

/* Sheets of notes and charts are passed over. If all are such, the first gets the error. */
static Status audit_workbook(Audit *audit, const AuditRequest *request, const Workbook *workbook,
                             Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    int sources_before = audit->sources.count;
    for (int i = 0; i <= workbook->count && status == STATUS_OK; i++) {
        bool is_retry = i == workbook->count;
        if (is_retry && audit->sources.count > sources_before) {
            break;
        }
        const Worksheet *worksheet = &workbook->items[is_retry ? 0 : i];
        char *name = workbook->count > 1 ? string_printf("%s[%s]", request->name, worksheet->name)
                                         : memory_copy_string(request->name);
        Diagnostics own = {0};
        Sheet sheet = sheet_open_text(&worksheet->text, name, &own);
        status = audit_sheet(audit, request, &sheet, !is_retry);
        sheet_close(&sheet);
        adopt_messages(diagnostics, &own, worksheet->name, status != STATUS_OK);
        free(name);
    }
    return status;
}

Status audit_stream(Audit *audit, FILE *stream, AuditRequest request, Diagnostics *diagnostics)
{
    audit->within = request.within;
    Sheet sheet = sheet_open(stream, request.name, diagnostics);
    const Buffer *bytes = sheet_bytes(&sheet, 0);
    Status status;
    if (workbook_has_signature(bytes->bytes, bytes->length)) {
        Workbook workbook = {0};
        sheet_bytes(&sheet, ((size_t)WORKBOOK_MOST_MIB << 20) + 1);
        status = sheet.status == STATUS_OK
                     ? workbook_read(&workbook, bytes->bytes, bytes->length, diagnostics)
                     : sheet.status;
        sheet_close(&sheet);
        status =
            status == STATUS_OK ? audit_workbook(audit, &request, &workbook, diagnostics) : status;
        workbook_free(&workbook);
    } else {
        status = audit_sheet(audit, &request, &sheet, false);
        sheet_close(&sheet);
    }
    if (status == STATUS_OK && audit->gathered.count > 0 && !request.has_more_files) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "an earlier file holds one body of the %d in --mass, and this one "
                                 "does not hold the next; audit them apart",
                                 request.setup.mass_count);
    }
    return status;
}

void audit_free(Audit *audit)
{
    for (int i = 0; i < audit->unused_columns.count; i++) {
        free(audit->unused_columns.items[i]);
    }
    for (int i = 0; i < audit->sources.count; i++) {
        free(audit->sources.items[i]);
    }
    ARRAY_FREE(&audit->unused_columns);
    ARRAY_FREE(&audit->sources);
    recording_free_run(&audit->gathered);
}

const char *audit_check_needs(const Audit *audit, int check)
{
    static const char *const needs[AUDIT_CHECK_COUNT] = {
        [CHECK_MOMENTUM] = "a wall's impulse",
        [CHECK_ENERGY] = "the restitution e, or an explosion's energy",
        [CHECK_ANGULAR_MOMENTUM] = "positions, and spins where bodies stick",
        [CHECK_IMPULSE_DIRECTION] = "positions, or the normal",
        [CHECK_RESTITUTION] = "the restitution e",
        [CHECK_CONTACT_GAP] = "positions and radii",
    };
    if (check == AUDIT_CONTINUITY) {
        return audit->is_log ? NULL : "a log that names the balls";
    }
    return audit->checks[check].partly + audit->checks[check].barred > 0 ? needs[check] : NULL;
}
