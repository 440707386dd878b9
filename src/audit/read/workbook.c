#include "audit/read/workbook.h"

#include <expat.h>
#include <string.h>
#include <zip.h>

#include "platform/interrupt.h"

enum {
    CHUNK_BYTES = 1 << 16,
    LAST_ROW = 1 << 20, /* as in Excel */
    LAST_COLUMN = 1 << 14,
    MOST_DEPTH = 64,
    MOST_SHEETS = 256
};

static const size_t MOST_BYTES = (size_t)WORKBOOK_MOST_MIB << 20;

typedef enum {
    FAULT_NONE,
    FAULT_DAMAGED,
    FAULT_TOO_LARGE,
    FAULT_INTERRUPTED
} Fault;

typedef struct {
    char *name, *id, *path;
} SheetEntry;

typedef struct BookReader BookReader;

/* What to do with the elements of one part of the archive. */
typedef struct {
    void (*open)(BookReader *reader, const char *element, const char **attributes);
    void (*close)(BookReader *reader, const char *element);
} PartReader;

struct BookReader {
    zip_t *archive;
    XML_Parser parser;
    PartReader part;
    Fault fault;
    size_t unpacked, written;
    int depth;

    ARRAY(SheetEntry) sheets;
    Buffer strings; /* the shared ones, each ended by a NUL */
    ARRAY(size_t) string_starts;

    Buffer value;
    bool is_in_value, is_in_phonetics, is_shared;
    Buffer *text;
    long row, column, columns_written;
};

static void stop(BookReader *reader, Fault fault)
{
    reader->fault = reader->fault ? reader->fault : fault;
    XML_StopParser(reader->parser, XML_FALSE);
}

static const char *without_prefix(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(without_prefix(attributes[0]), name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static void on_open(void *context, const char *name, const char **attributes)
{
    BookReader *reader = context;
    const char *element = without_prefix(name);
    if (++reader->depth > MOST_DEPTH) {
        stop(reader, FAULT_DAMAGED);
    }
    reader->is_in_phonetics |= strcmp(element, "rPh") == 0;
    reader->is_in_value =
        !reader->is_in_phonetics && (strcmp(element, "v") == 0 || strcmp(element, "t") == 0);
    if (reader->part.open) {
        reader->part.open(reader, element, attributes);
    }
}

static void on_close(void *context, const char *name)
{
    BookReader *reader = context;
    const char *element = without_prefix(name);
    reader->depth--;
    reader->is_in_value = false;
    reader->is_in_phonetics &= strcmp(element, "rPh") != 0;
    if (reader->part.close) {
        reader->part.close(reader, element);
    }
}

static void on_text(void *context, const char *text, int length)
{
    BookReader *reader = context;
    if (reader->is_in_value) {
        buffer_append(&reader->value, text, (size_t)length);
    }
}

/* No workbook has one, and its entities could unpack without limit. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset)
{
    (void)name, (void)system, (void)public, (void)has_subset;
    stop(context, FAULT_DAMAGED);
}

/* The sizes that an archive states may be false, so the bytes are counted too. */
static void parse_file(BookReader *reader, zip_file_t *file)
{
    for (zip_int64_t count = 1; count > 0 && !reader->fault;) {
        void *chunk = XML_GetBuffer(reader->parser, CHUNK_BYTES);
        count = chunk ? zip_fread(file, chunk, CHUNK_BYTES) : -1;
        reader->unpacked += count > 0 ? (size_t)count : 0;
        if (interrupt_signal() || reader->unpacked > MOST_BYTES) {
            stop(reader, interrupt_signal() ? FAULT_INTERRUPTED : FAULT_TOO_LARGE);
        } else if (count < 0 || !XML_ParseBuffer(reader->parser, (int)count, count == 0)) {
            stop(reader, FAULT_DAMAGED);
        }
    }
}

/* Returns whether the archive has the part. */
static bool read_part(BookReader *reader, const char *path, PartReader part)
{
    zip_file_t *file = reader->fault ? NULL : zip_fopen(reader->archive, path, ZIP_FL_NOCASE);
    if (!file) {
        return false;
    }
    reader->parser = XML_ParserCreate(NULL);
    reader->part = part;
    reader->depth = 0;
    buffer_clear(&reader->value);
    if (reader->parser) {
        XML_SetUserData(reader->parser, reader);
        XML_SetElementHandler(reader->parser, on_open, on_close);
        XML_SetCharacterDataHandler(reader->parser, on_text);
        XML_SetStartDoctypeDeclHandler(reader->parser, on_doctype);
        parse_file(reader, file);
        XML_ParserFree(reader->parser);
    }
    zip_fclose(file);
    return true;
}

static void list_sheet(BookReader *reader, const char *element, const char **attributes)
{
    if (strcmp(element, "sheet") == 0 && !strstr(attribute(attributes, "state"), "idden") &&
        reader->sheets.count < MOST_SHEETS) {
        ARRAY_PUSH(&reader->sheets,
                   (SheetEntry){memory_copy_string(attribute(attributes, "name")),
                                memory_copy_string(attribute(attributes, "id")), NULL});
    }
}

static void locate_sheet(BookReader *reader, const char *element, const char **attributes)
{
    const char *id = attribute(attributes, "Id"), *target = attribute(attributes, "Target");
    for (int i = 0; i < reader->sheets.count && strcmp(element, "Relationship") == 0; i++) {
        SheetEntry *sheet = &reader->sheets.items[i];
        if (!sheet->path && strcmp(sheet->id, id) == 0) {
            sheet->path =
                target[0] == '/' ? memory_copy_string(target + 1) : string_printf("xl/%s", target);
        }
    }
}

static void keep_string(BookReader *reader, const char *element)
{
    if (strcmp(element, "si") == 0) {
        ARRAY_PUSH(&reader->string_starts, reader->strings.length);
        buffer_append(&reader->strings, buffer_string(&reader->value), reader->value.length + 1);
        buffer_clear(&reader->value);
    }
}

/* One long shared string in many cells, or cells far apart, make much text from few bytes. */
static char *make_room(BookReader *reader, size_t count)
{
    reader->written += count;
    if (reader->written > MOST_BYTES) {
        stop(reader, FAULT_TOO_LARGE);
        return NULL;
    }
    char *room = buffer_reserve(reader->text, count);
    reader->text->length += count;
    room[count] = '\0';
    return room;
}

static void repeat(BookReader *reader, char character, long count)
{
    char *room = count > 0 ? make_room(reader, (size_t)count) : NULL;
    if (room) {
        memset(room, character, (size_t)count);
    }
}

static void enter_cell(BookReader *reader, const char *element, const char **attributes)
{
    const char *reference = attribute(attributes, "r");
    if (strcmp(element, "row") == 0) {
        long row = reference[0] != '\0' ? strtol(reference, NULL, 10) : reader->row + 1;
        if (row <= reader->row || row > LAST_ROW) {
            stop(reader, FAULT_DAMAGED);
            return;
        }
        repeat(reader, '\n', row - (reader->row > 0 ? reader->row : 1));
        reader->row = row;
        reader->column = 0;
        reader->columns_written = 1;
    } else if (strcmp(element, "c") == 0) {
        long column = 0;
        for (; *reference >= 'A' && *reference <= 'Z' && column <= LAST_COLUMN; reference++) {
            column = 26 * column + (*reference - 'A' + 1);
        }
        reader->column = column > reader->column ? column : reader->column + 1;
        reader->is_shared = strcmp(attribute(attributes, "t"), "s") == 0;
        buffer_clear(&reader->value);
    }
}

static void write_cell(BookReader *reader, const char *element)
{
    if (strcmp(element, "c") != 0 || reader->value.length == 0) {
        return;
    }
    const char *value = reader->value.bytes;
    if (reader->is_shared) {
        long number = strtol(value, NULL, 10);
        if (number < 0 || number >= reader->string_starts.count) {
            stop(reader, FAULT_DAMAGED);
            return;
        }
        value = reader->strings.bytes + reader->string_starts.items[number];
    }
    repeat(reader, '\t', reader->column - reader->columns_written);
    reader->columns_written = reader->column;
    size_t length = strlen(value);
    char *room = make_room(reader, length);
    /* Quotes, tabs and line ends would be taken for the table's own. */
    for (size_t i = 0; room && i < length; i++) {
        room[i] = strchr("\"\t\r\n", value[i]) ? ' ' : value[i];
    }
}

static void read_sheets(BookReader *reader, Workbook *workbook)
{
    read_part(reader, "xl/_rels/workbook.xml.rels", (PartReader){.open = locate_sheet});
    read_part(reader, "xl/sharedStrings.xml", (PartReader){.close = keep_string});
    for (int i = 0; i < reader->sheets.count; i++) {
        const SheetEntry *entry = &reader->sheets.items[i];
        Buffer text = {0};
        reader->text = &text;
        reader->row = reader->column = reader->columns_written = 0;
        if (!entry->path || !read_part(reader, entry->path, (PartReader){enter_cell, write_cell})) {
            reader->fault = reader->fault ? reader->fault : FAULT_DAMAGED;
        }
        if (strspn(buffer_string(&text), "\n") < text.length) {
            ARRAY_PUSH(workbook, (Worksheet){memory_copy_string(entry->name), text});
        } else {
            buffer_free(&text);
        }
    }
    reader->text = NULL;
}

static bool states_too_much(zip_t *archive)
{
    zip_uint64_t total = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); i++) {
        zip_stat_t entry;
        if (zip_stat_index(archive, (zip_uint64_t)i, 0, &entry) == 0) {
            if (entry.size > MOST_BYTES - total) {
                return true;
            }
            total += entry.size;
        }
    }
    return false;
}

static zip_t *open_archive(const void *bytes, size_t count)
{
    zip_source_t *source = zip_source_buffer_create(bytes, count, 0, NULL);
    zip_t *archive = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!archive) {
        zip_source_free(source);
    }
    return archive;
}

static void free_reader(BookReader *reader)
{
    for (int i = 0; i < reader->sheets.count; i++) {
        free(reader->sheets.items[i].name);
        free(reader->sheets.items[i].id);
        free(reader->sheets.items[i].path);
    }
    ARRAY_FREE(&reader->sheets);
    ARRAY_FREE(&reader->string_starts);
    buffer_free(&reader->strings);
    buffer_free(&reader->value);
    if (reader->archive) {
        zip_discard(reader->archive);
    }
}

bool workbook_has_signature(const void *bytes, size_t count)
{
    return count >= 4 && memcmp(bytes, "PK\3\4", 4) == 0;
}

Status workbook_read(Workbook *workbook, const void *bytes, size_t count, Diagnostics *diagnostics)
{
    *workbook = (Workbook){0};
    BookReader reader = {.archive = count > MOST_BYTES ? NULL : open_archive(bytes, count)};
    if (count > MOST_BYTES || (reader.archive && states_too_much(reader.archive))) {
        reader.fault = FAULT_TOO_LARGE;
    }
    bool is_workbook =
        reader.archive && read_part(&reader, "xl/workbook.xml", (PartReader){.open = list_sheet});
    if (is_workbook) {
        read_sheets(&reader, workbook);
    }
    free_reader(&reader);
    if (reader.fault == FAULT_INTERRUPTED) {
        return STATUS_INTERRUPTED;
    }
    if (reader.fault == FAULT_TOO_LARGE) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "this workbook unpacks to over %d MiB; save its sheet of "
                                 "measurements as CSV, which may have any length",
                                 WORKBOOK_MOST_MIB);
    }
    const char *problem = !is_workbook ? "this office document or zip archive is no .xlsx workbook"
                          : reader.fault         ? "this workbook is damaged"
                          : workbook->count == 0 ? "this workbook is empty"
                                                 : NULL;
    return problem ? diagnostics_error(diagnostics, NOWHERE,
                                       "%s; save the measurements as .xlsx or CSV", problem)
                   : STATUS_OK;
}

void workbook_free(Workbook *workbook)
{
    for (int i = 0; i < workbook->count; i++) {
        free(workbook->items[i].name);
        buffer_free(&workbook->items[i].text);
    }
    ARRAY_FREE(workbook);
}
