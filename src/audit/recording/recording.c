#include "audit/recording/recording.h"

#include <string.h>

#include "audit/recording/segments.h"

enum {
    NO_COLUMN = -1,
    MOST_ERRORS = 20,
    MOST_RUNS = 100000
};

/* The columns of one body. */
typedef struct {
    const char *name;
    int clock, mass, force;
    int position[FILE_AXES], velocity[FILE_AXES];
} BodyColumns;

/* The columns of one run. Runs that follow one another down the file share them. */
typedef struct {
    const char *name;
    BodyColumns bodies[MOST_BODIES];
    int count;
    int run;        /* that is being filled */
    char *run_cell; /* its text in the column of runs */
    int repeats;
} Block;

typedef struct {
    Recording *recording;
    const Channels *channels;
    const AuditSetup *setup;
    Sheet *sheet;
    Notation notation;
    ARRAY(Block) blocks;
    int body_column, run_column;
    double length_unit;
    int frame; /* rows of numbers so far */
    bool has_warned_of_time;
    Buffer rejoined;
} Importer;

static const Channel *channel_at(const Importer *importer, int column)
{
    return &importer->channels->list.items[column];
}

static int find_column(const Channels *channels, ChannelKind kind)
{
    for (int i = 0; i < channels->list.count; i++) {
        if (channels->list.items[i].kind == kind) {
            return i;
        }
    }
    return NO_COLUMN;
}

static int *slot_for(BodyColumns *body, const Channel *channel)
{
    int axis = channel->axis == AXIS_UNSAID ? 0 : channel->axis;
    return channel->kind == CHANNEL_POSITION ? &body->position[axis] : &body->velocity[axis];
}

/* The nearest time to the left in the same run, or else the first; frames where there is none. */
static int find_clock(const Importer *importer, int column)
{
    const Channels *channels = importer->channels;
    ChannelKind kind = channels_count(channels, CHANNEL_TIME) > 0 ? CHANNEL_TIME : CHANNEL_FRAME;
    int best = NO_COLUMN, best_rank = 0;
    for (int i = 0; i < channels->list.count; i++) {
        const Channel *clock = &channels->list.items[i];
        int rank =
            1 + 2 * (strcmp(clock->run, channel_at(importer, column)->run) == 0) + (i < column);
        if (clock->kind == kind && (rank > best_rank || (rank == best_rank && i < column))) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

/* Runs with no names show themselves by a second time column after two bodies or more. */
static Block *find_block(Importer *importer, int column)
{
    const char *run = channel_at(importer, column)->run;
    for (int i = importer->blocks.count - 1; i >= 0; i--) {
        Block *block = &importer->blocks.items[i];
        if (strcmp(block->name, run) == 0) {
            int clock = find_clock(importer, column);
            bool is_over = run[0] == '\0' && block->count > 1 && clock != block->bodies[0].clock &&
                           block->bodies[1].clock == block->bodies[0].clock;
            if (!is_over) {
                return block;
            }
            break;
        }
    }
    ARRAY_PUSH(&importer->blocks, (Block){.name = run});
    return &importer->blocks.items[importer->blocks.count - 1];
}

/* A heading that comes again belongs to another body. */
static Status place_motion(Importer *importer, int column)
{
    const Channel *channel = channel_at(importer, column);
    Block *block = find_block(importer, column);
    for (int i = block->count - 1; i >= 0; i--) {
        int *slot = slot_for(&block->bodies[i], channel);
        if (strcmp(block->bodies[i].name, channel->body) == 0) {
            /* A velocity with no axis beside its components is their size. */
            if (*slot == NO_COLUMN) {
                *slot = column;
                return STATUS_OK;
            }
            if (channel->axis != channel_at(importer, *slot)->axis) {
                *slot = channel->axis == AXIS_UNSAID ? *slot : column;
                return STATUS_OK;
            }
            break;
        }
    }
    if (block->count == MOST_BODIES) {
        return diagnostics_error(importer->sheet->diagnostics, sheet_place(importer->sheet, column),
                                 "this column makes over %d bodies; pick those that collide, as in "
                                 "--columns t,-,-,x1,y1,x2,y2",
                                 MOST_BODIES);
    }
    BodyColumns *body = &block->bodies[block->count++];
    *body = (BodyColumns){
        channel->body, find_clock(importer, column),      NO_COLUMN,
        NO_COLUMN,     {NO_COLUMN, NO_COLUMN, NO_COLUMN}, {NO_COLUMN, NO_COLUMN, NO_COLUMN}};
    *slot_for(body, channel) = column;
    return STATUS_OK;
}

/* A force or a mass goes to the body of its name, or else to the first that has none. */
static void place_extra(Importer *importer, int column)
{
    const Channel *channel = channel_at(importer, column);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < importer->blocks.count; i++) {
            Block *block = &importer->blocks.items[i];
            for (int j = 0; j < block->count && strcmp(block->name, channel->run) == 0; j++) {
                BodyColumns *body = &block->bodies[j];
                int *slot = channel->kind == CHANNEL_FORCE ? &body->force : &body->mass;
                if (*slot == NO_COLUMN && (pass > 0 || strcmp(body->name, channel->body) == 0)) {
                    *slot = column;
                    return;
                }
            }
        }
    }
}

static Status refuse_channels(Importer *importer, ChannelKind motion)
{
    const Channels *channels = importer->channels;
    Diagnostics *diagnostics = importer->sheet->diagnostics;
    Sheet *sheet = importer->sheet;
    if (channels_count(channels, motion) == 0) {
        int column = find_column(channels, CHANNEL_ACCELERATION);
        return diagnostics_error(
            diagnostics,
            sheet_place(sheet, column >= 0 ? column : find_column(channels, CHANNEL_FORCE)),
            "this recording has %s alone, which cannot tell how fast a body moved before a "
            "collision; record positions or velocities, with a motion sensor or a video",
            column >= 0 ? "accelerations" : "forces");
    }
    if (channels_count(channels, CHANNEL_TIME) == 0 && channels->rate == 0) {
        return diagnostics_error(diagnostics,
                                 sheet_place(sheet, find_column(channels, CHANNEL_FRAME)),
                                 "frames are counted but not timed; add a column t, or a line such "
                                 "as \"fps = 30\" above the headings");
    }
    for (int i = 0; i < channels->list.count; i++) {
        const Channel *channel = channel_at(importer, i);
        bool is_needed = channel->kind == CHANNEL_TIME || channel->kind == motion;
        if (is_needed && channel->has_wrong_unit && channel->unit == 0) {
            return diagnostics_error(diagnostics, sheet_place(sheet, i),
                                     "\"%s\" does not end in a unit for %s; calibrate the "
                                     "recording, or correct the heading",
                                     channel->text,
                                     channel->kind == CHANNEL_TIME       ? "a time"
                                     : channel->kind == CHANNEL_POSITION ? "a length"
                                                                         : "a speed");
        }
    }
    return STATUS_OK;
}

/* Programs work their velocities out from positions and smooth them across a collision, so
 * positions are preferred. */
static Status lay_out(Importer *importer)
{
    const Channels *channels = importer->channels;
    ChannelKind motion =
        channels_count(channels, CHANNEL_POSITION) >= 1 ? CHANNEL_POSITION : CHANNEL_VELOCITY;
    Status status = refuse_channels(importer, motion);
    for (int i = 0; i < channels->list.count && status == STATUS_OK; i++) {
        const Channel *channel = channel_at(importer, i);
        if (channel->kind == motion) {
            status = place_motion(importer, i);
            importer->recording->is_unit_assumed |=
                channel->unit == 0 && importer->length_unit == 0;
        } else if (!channel->kind && channel->text[0] != '\0' && !importer->setup->columns) {
            ARRAY_PUSH(&importer->recording->unused, memory_copy_string(channel->text));
        }
    }
    for (int i = 0; i < channels->list.count && status == STATUS_OK; i++) {
        const Channel *channel = channel_at(importer, i);
        if ((channel->kind == CHANNEL_FORCE && channel->axis <= 0) ||
            channel->kind == CHANNEL_MASS) {
            place_extra(importer, i);
        }
    }
    importer->length_unit = importer->length_unit > 0 ? importer->length_unit : 1;
    bool is_lone = importer->blocks.count == 1 && importer->blocks.items[0].count == 1;
    importer->body_column = is_lone ? find_column(channels, CHANNEL_BODY) : NO_COLUMN;
    importer->run_column = find_column(channels, CHANNEL_RUN);
    return status;
}

/* NAN for a lost sample, or after an error. */
static double read_cell(Importer *importer, int column)
{
    static const Dimension dimensions[CHANNEL_OTHER] = {[CHANNEL_TIME] = DIMENSION_TIME,
                                                        [CHANNEL_POSITION] = DIMENSION_LENGTH,
                                                        [CHANNEL_VELOCITY] = DIMENSION_SPEED,
                                                        [CHANNEL_FORCE] = DIMENSION_FORCE,
                                                        [CHANNEL_MASS] = DIMENSION_MASS};
    const char *cell = sheet_cell(importer->sheet, column);
    if (number_is_missing(cell)) {
        return NAN;
    }
    const Channel *channel = channel_at(importer, column);
    bool has_length = channel->kind == CHANNEL_POSITION || channel->kind == CHANNEL_VELOCITY;
    double unit = channel->unit > 0 ? channel->unit : has_length ? importer->length_unit : 1;
    Buffer problem = {0};
    Reading reading;
    if (!number_read(&importer->notation, cell, dimensions[channel->kind], unit, &reading,
                     &problem)) {
        diagnostics_error(importer->sheet->diagnostics, sheet_place(importer->sheet, column), "%s",
                          problem.bytes);
        buffer_free(&problem);
        return NAN;
    }
    return reading.value;
}

static double read_time(Importer *importer, int clock)
{
    if (clock == NO_COLUMN) {
        return importer->frame / importer->channels->rate;
    }
    const char *cell = sheet_cell(importer->sheet, clock);
    if (!number_begins(cell)) {
        if (!number_is_missing(cell) && number_begins(sheet_cell(importer->sheet, clock + 1)) &&
            !importer->has_warned_of_time) {
            diagnostics_warning(importer->sheet->diagnostics, sheet_place(importer->sheet, clock),
                                "\"%s\" is no time, so this row and any like it are passed over; "
                                "correct it if it is a sample",
                                cell);
            importer->has_warned_of_time = true;
        }
        return NAN;
    }
    double time = read_cell(importer, clock);
    return channel_at(importer, clock)->kind == CHANNEL_FRAME ? time / importer->channels->rate
                                                              : time;
}

static RecordedRun *begin_run(Importer *importer, Block *block)
{
    Recording *recording = importer->recording;
    const char *cell = sheet_cell(importer->sheet, importer->run_column);
    free(block->run_cell);
    block->run_cell = memory_copy_string(cell);
    block->run = recording->runs.count;
    char *name =
        cell[0] != '\0' || block->repeats == 0
            ? memory_copy_string(cell[0] != '\0' ? cell : block->name)
            : string_printf("%s%s%d", block->name, block->name[0] ? " " : "", block->repeats + 1);
    block->repeats++;
    ARRAY_PUSH(&recording->runs, (RecordedRun){.name = name});
    RecordedRun *run = &recording->runs.items[block->run];
    for (; run->count < block->count && importer->body_column == NO_COLUMN; run->count++) {
        run->tracks[run->count] =
            (Track){.name = memory_copy_string(block->bodies[run->count].name), .mass = {NAN, 0}};
    }
    return run;
}

/* NULL after an error. */
static Track *find_track(Importer *importer, RecordedRun *run, int body)
{
    if (importer->body_column == NO_COLUMN) {
        return &run->tracks[body];
    }
    const char *name = sheet_cell(importer->sheet, importer->body_column);
    for (int i = 0; i < run->count; i++) {
        if (strcmp(run->tracks[i].name, name) == 0) {
            return &run->tracks[i];
        }
    }
    if (run->count == MOST_BODIES) {
        importer->sheet->status = diagnostics_error(
            importer->sheet->diagnostics, sheet_place(importer->sheet, importer->body_column),
            "this makes over %d bodies; keep the rows of those that collide", MOST_BODIES);
        return NULL;
    }
    run->tracks[run->count] = (Track){.name = memory_copy_string(name), .mass = {NAN, 0}};
    return &run->tracks[run->count++];
}

static double last_time(const TrackSamples *samples)
{
    return samples->count > 0 ? samples->items[samples->count - 1].time : -INFINITY;
}

/* Returns whether the row has the body's whole motion. A lone axis counts as x. */
static bool read_motion(Importer *importer, const BodyColumns *body, Track *track,
                        TrackSample *sample)
{
    track->holds_velocities = true;
    for (int axis = 0; axis < FILE_AXES; axis++) {
        track->holds_velocities &= body->position[axis] == NO_COLUMN;
    }
    const int *columns = track->holds_velocities ? body->velocity : body->position;
    bool is_whole = true, is_zero = true;
    track->axes = 0;
    for (int axis = 0; axis < FILE_AXES; axis++) {
        if (columns[axis] != NO_COLUMN) {
            double value = sample->value[track->axes++] = read_cell(importer, columns[axis]);
            is_whole &= !isnan(value);
            is_zero &= value == 0;
        }
    }
    return is_whole && !(is_zero && importer->channels->zero_is_lost);
}

/* Time that runs backwards begins another run. */
static void read_body(Importer *importer, Block *block, int number, double time)
{
    const BodyColumns *body = &block->bodies[number];
    const char *run_cell = sheet_cell(importer->sheet, importer->run_column);
    bool is_new = run_cell[0] != '\0' && strcmp(run_cell, block->run_cell) != 0;
    RecordedRun *run =
        is_new ? begin_run(importer, block) : &importer->recording->runs.items[block->run];
    Track *track = find_track(importer, run, number);
    if (track && time < last_time(&track->samples)) {
        track = find_track(importer, begin_run(importer, block), number);
    }
    if (!track) {
        return;
    }
    TrackSample sample = {.time = time, .line = importer->sheet->line};
    if (read_motion(importer, body, track, &sample) && time > last_time(&track->samples)) {
        ARRAY_PUSH(&track->samples, sample);
    }
    if (body->mass != NO_COLUMN && isnan(track->mass.value)) {
        double mass = read_cell(importer, body->mass);
        track->mass.value = mass > 0 ? mass : NAN;
    }
}

/* A force sensor is often read faster than a motion sensor, and then has its own column of times.
 */
static void read_force(Importer *importer, const Block *block, int number, int clock)
{
    double time = read_time(importer, clock);
    Track *track = isnan(time)
                       ? NULL
                       : find_track(importer, &importer->recording->runs.items[block->run], number);
    if (track && time > last_time(&track->force)) {
        double force = read_cell(importer, block->bodies[number].force);
        if (!isnan(force)) {
            ARRAY_PUSH(&track->force, (TrackSample){time, {force}, importer->sheet->line});
        }
    }
}

/* Tracker in a country of decimal commas writes "2,000000E−2,−1,296930E1". */
static void rejoin_decimals(Importer *importer)
{
    Sheet *sheet = importer->sheet;
    const char *row = buffer_string(&sheet->row);
    if (sheet->separator != ',' || !strchr(row, 'E') || strpbrk(row, ".\"")) {
        return;
    }
    buffer_clear(&importer->rejoined);
    buffer_append_string(&importer->rejoined, row);
    char *text = importer->rejoined.bytes;
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        size_t digits = strspn(comma + 1, "0123456789");
        bool follows_digit = comma > text && comma[-1] >= '0' && comma[-1] <= '9';
        *comma = follows_digit && digits >= 2 && comma[1 + digits] == 'E' ? '.' : ',';
    }
    cells_split(&sheet->cells, text, ',');
}

static bool fits_headings(Importer *importer)
{
    Sheet *sheet = importer->sheet;
    int count = importer->channels->list.count;
    bool may_have_more = importer->setup->columns || count >= MOST_COLUMNS;
    for (int i = count; i < sheet->cells.list.count && !may_have_more; i++) {
        if (number_begins(sheet_cell(sheet, i))) {
            sheet->status = diagnostics_error(
                sheet->diagnostics, sheet_place(sheet, i),
                "this row has %d cells under %d headings; %s", sheet->cells.list.count, count,
                sheet->separator == ','
                    ? "if its numbers have decimal commas, export it with tabs "
                      "or semicolons between the cells"
                    : "give every column a heading, or name them with --columns");
            return false;
        }
    }
    return true;
}

static void read_row(Importer *importer, const int *force_clocks)
{
    /* A remark or a line of spaces is no frame, where frames are counted by rows. */
    if (importer->sheet->cells.list.count == 1 && !number_begins(sheet_cell(importer->sheet, 0))) {
        return;
    }
    rejoin_decimals(importer);
    bool has_numbers = false;
    for (int i = 0; i < importer->blocks.count; i++) {
        Block *block = &importer->blocks.items[i];
        double time = NAN;
        for (int j = 0; j < block->count; j++) {
            int clock = block->bodies[j].clock;
            time = j > 0 && clock == block->bodies[j - 1].clock ? time : read_time(importer, clock);
            if (!isnan(time) && (has_numbers || fits_headings(importer))) {
                has_numbers = true;
                read_body(importer, block, j, time);
            }
            if (block->bodies[j].force != NO_COLUMN) {
                read_force(importer, block, j, force_clocks[block->bodies[j].force]);
            }
        }
    }
    importer->frame++;
    if (importer->recording->runs.count > MOST_RUNS) {
        importer->sheet->status =
            diagnostics_error(importer->sheet->diagnostics, sheet_place(importer->sheet, -1),
                              "time has run backwards too often; sort the rows by time");
    }
}

static void observe_notation(const Sheet *row, void *notation)
{
    for (int i = 0; i < row->cells.list.count; i++) {
        if (number_begins(sheet_cell(row, i)) && !strchr(sheet_cell(row, i), ':')) {
            notation_observe(notation, sheet_cell(row, i));
        }
    }
}

static void read_rows(Importer *importer, const Head *head)
{
    const Channels *channels = importer->channels;
    Sheet *sheet = importer->sheet;
    int *force_clocks = memory_allocate((size_t)channels->list.count, sizeof *force_clocks);
    for (int i = 0; i < channels->list.count; i++) {
        force_clocks[i] =
            channel_at(importer, i)->kind == CHANNEL_FORCE ? find_clock(importer, i) : 0;
    }
    head_enter(head, channels->data_row, channels->separator, sheet);
    sheet_look_ahead(sheet, observe_notation, &importer->notation);
    for (int i = 0; i < importer->blocks.count; i++) {
        begin_run(importer, &importer->blocks.items[i]);
    }
    do {
        read_row(importer, force_clocks);
    } while (sheet->status == STATUS_OK && sheet->diagnostics->error_count < MOST_ERRORS &&
             sheet_next(sheet));
    free(force_clocks);
}

/* Masses above the headings go to the bodies by colour, or else in order. */
static void take_stated_masses(RecordedRun *run, const Channels *channels, const Head *head)
{
    HeadingStyle style = {.is_loose = true};
    Side sides[2] = {SIDE_A, SIDE_B};
    for (int i = 0; i < run->count && i < 2; i++) {
        char *name = string_printf("mass %s", run->tracks[i].name);
        Side side = heading_read(name, &style).meaning.side;
        sides[i] = side ? side : sides[i];
        free(name);
    }
    Reading masses[2];
    head_find_masses(head, channels->heading_row, channels->separator, &style, masses);
    for (int i = 0; i < run->count && i < 2; i++) {
        if (isnan(run->tracks[i].mass.value)) {
            run->tracks[i].mass = masses[sides[0] == sides[1] ? i : (int)sides[i] - SIDE_A];
        }
    }
}

Status recording_read(Recording *recording, const Channels *channels, const Head *head,
                      const AuditSetup *setup, Sheet *sheet)
{
    *recording = (Recording){0};
    Importer importer = {recording, channels, setup, sheet,
                         .notation = {.separator = channels->separator}};
    importer.length_unit = channels->length_unit > 0 ? channels->length_unit
                           : setup->length_unit > 0  ? setup->length_unit
                           : channels->zero_is_lost  ? 1e-3
                                                     : 0;
    head_enter(head, channels->heading_row, channels->separator, sheet);
    if (lay_out(&importer) == STATUS_OK) {
        read_rows(&importer, head);
    }
    for (int i = 0; i < importer.blocks.count; i++) {
        free(importer.blocks.items[i].run_cell);
    }
    for (int i = 0; i < recording->runs.count && setup->mass_count == 0; i++) {
        take_stated_masses(&recording->runs.items[i], channels, head);
    }
    ARRAY_FREE(&importer.blocks);
    buffer_free(&importer.rejoined);
    return sheet->status == STATUS_OK && sheet->diagnostics->error_count > 0 ? STATUS_BAD_INPUT
                                                                             : sheet->status;
}

void recording_free_run(RecordedRun *run)
{
    free(run->name);
    for (int i = 0; i < run->count; i++) {
        track_free(&run->tracks[i]);
    }
    *run = (RecordedRun){0};
}

void recording_free(Recording *recording)
{
    for (int i = 0; i < recording->runs.count; i++) {
        recording_free_run(&recording->runs.items[i]);
    }
    for (int i = 0; i < recording->unused.count; i++) {
        free(recording->unused.items[i]);
    }
    ARRAY_FREE(&recording->runs);
    ARRAY_FREE(&recording->unused);
}

/* How far any body moves along the axis, beyond what its noise would make. */
static double travel_along(const RecordedRun *run, int axis)
{
    double travel = 0;
    for (int i = 0; i < run->count; i++) {
        const Track *track = &run->tracks[i];
        double low = track->holds_velocities ? 0 : INFINITY, high = -low;
        for (int j = 0; j < track->samples.count; j++) {
            low = lesser(low, track->samples.items[j].value[axis]);
            high = greater(high, track->samples.items[j].value[axis]);
        }
        if (high > low) {
            travel = greater(travel, high - low - 10 * segmentation_noise(track, axis));
        }
    }
    return travel;
}

/* Motion capture may have y or z upwards. A track that sags by a little is still a line. */
static void choose_axes(RecordedRun *run)
{
    double travel[FILE_AXES];
    for (int axis = 0; axis < FILE_AXES; axis++) {
        travel[axis] = travel_along(run, axis);
    }
    int least = travel[1] <= travel[0];
    bool takes_z = travel[2] > 3 * travel[least] && travel[2] > travel[!least] / 50;
    travel[least] = takes_z ? travel[2] : travel[least];
    for (int i = 0; i < run->count; i++) {
        Track *track = &run->tracks[i];
        track->axes = travel[1] > travel[0] / 200 ? 2 : 1;
        for (int j = 0; j < track->samples.count; j++) {
            double *value = track->samples.items[j].value;
            value[least] = takes_z ? value[2] : value[least];
            value[1] = track->axes > 1 ? value[1] : 0;
        }
    }
}

Status recording_prepare(RecordedRun *run, const AuditSetup *setup, Diagnostics *diagnostics)
{
    Status status = audit_setup_check(setup, run->count, diagnostics);
    for (int i = 0; i < run->count && status == STATUS_OK; i++) {
        Track *track = &run->tracks[i];
        track->mass = setup->mass_count > 0 ? audit_setup_mass(setup, i) : track->mass;
        if (isnan(track->mass.value)) {
            return diagnostics_error(diagnostics, NOWHERE,
                                     "this recording of %d %s holds no masses; give them in the "
                                     "file's order, as in --mass %s",
                                     run->count, run->count == 1 ? "body" : "bodies",
                                     run->count == 1 ? "250g" : "250g,500g");
        }
        if (track->name[0] == '\0') {
            free(track->name);
            track->name = string_printf("%d", i + 1);
        }
        for (int j = 0; j < track->samples.count && setup->flipped >> i & 1; j++) {
            for (int axis = 0; axis < FILE_AXES; axis++) {
                track->samples.items[j].value[axis] = 0 - track->samples.items[j].value[axis];
            }
        }
    }
    if (status == STATUS_OK) {
        choose_axes(run);
    }
    return status;
}
