#include "studio/documents.h"

#include <inttypes.h>
#include <string.h>

#include "base/encoding.h"
#include "base/hash.h"
#include "base/paths.h"
#include "platform/files.h"
#include "platform/outputs.h"

enum {
    LONGEST_NAME = 200
};

typedef struct {
    Buffer bytes;
    char version[17];
} Document;

static bool is_plain_name(const char *name)
{
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '/' || *at == '\\') {
            return false;
        }
    }
    return name[0] != '.' && strlen(name) <= LONGEST_NAME &&
           (path_has_ending(name, ".yaml") || path_has_ending(name, ".yml"));
}

/* A link could lead out of the folder. */
bool document_is_allowed(const char *path, const char *opened)
{
    if (opened && strcmp(path, opened) == 0) {
        return true;
    }
    if (!is_plain_name(path)) {
        return false;
    }
    char *target = file_follow_links(path);
    bool is_link = strcmp(target, path) != 0;
    free(target);
    return !is_link;
}

/* Read, not mapped, since another editor may shorten the file meanwhile. */
static Status read_document(Document *document, const char *path, Diagnostics *diagnostics)
{
    *document = (Document){0};
    FileKind kind = file_facts(path).kind;
    if (kind == FILE_MISSING) {
        return STATUS_OK;
    }
    FILE *file = kind == FILE_REGULAR ? fopen(path, "rb") : NULL;
    bool is_read = false;
    Buffer *bytes = &document->bytes;
    if (file) {
        char block[1 << 14];
        while (!feof(file) && !ferror(file) && bytes->length <= HTTP_MOST_BYTES) {
            buffer_append(bytes, block, fread(block, 1, sizeof block, file));
        }
        is_read = feof(file) && bytes->length <= HTTP_MOST_BYTES;
        fclose(file);
    }
    if (!is_read) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "cannot open %s; the studio takes a readable file of up to 1 MiB",
                                 path);
    }
    snprintf(document->version, sizeof document->version, "%016" PRIx64,
             hash_bytes(HASH_START, bytes->bytes, bytes->length));
    return STATUS_OK;
}

static Status read_text(Document *document, const char *path, Buffer *text,
                        Diagnostics *diagnostics)
{
    Status status = read_document(document, path, diagnostics);
    if (status == STATUS_OK) {
        status = encoding_decode(buffer_string(&document->bytes), document->bytes.length, text,
                                 diagnostics);
    }
    buffer_free(&document->bytes);
    return status;
}

Status document_check(const char *path, Diagnostics *diagnostics)
{
    if (!file_exists(path)) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "there is no file %s; check the name, or leave it out to start "
                                 "from a lesson",
                                 path);
    }
    Document document;
    Buffer text = {0};
    diagnostics_set_source(diagnostics, path, "");
    Status status = read_text(&document, path, &text, diagnostics);
    buffer_free(&text);
    return status;
}

void documents_list(Request *request)
{
    FileNames names = file_names_in(".");
    Json json = answer_begin();
    json_open(&json, "names", '[', JSON_ON_ONE_LINE);
    for (int i = 0; i < names.count; i++) {
        if (document_is_allowed(names.items[i], NULL) &&
            file_facts(names.items[i]).kind == FILE_REGULAR) {
            json_string(&json, NULL, names.items[i]);
        }
    }
    json_close(&json, ']');
    request_answer_json(request, HTTP_OK, &json);
    file_names_free(&names);
}

static void answer(Request *request, HttpStatus status, const Document *document, const char *text)
{
    Json json = answer_begin();
    json_string(&json, "version", document->version);
    json_string(&json, "text", text);
    request_answer_json(request, status, &json);
}

static void refuse(Request *request, const Diagnostics *diagnostics)
{
    int count = diagnostics->list.count;
    request_refuse(request, HTTP_FAILED,
                   count > 0 ? diagnostics->list.items[count - 1].message : "interrupted");
}

void document_send(Request *request, const char *path)
{
    Diagnostics diagnostics = {0};
    Document document;
    Buffer text = {0};
    if (read_text(&document, path, &text, &diagnostics) == STATUS_OK) {
        answer(request, HTTP_OK, &document, buffer_string(&text));
    } else {
        refuse(request, &diagnostics);
    }
    buffer_free(&text);
    diagnostics_free(&diagnostics);
}

/* Keeps the line endings of a file from Windows. */
static Status replace(Document *document, const char *path, const char *text,
                      Diagnostics *diagnostics)
{
    Buffer *bytes = &document->bytes;
    bool has_returns = strstr(buffer_string(bytes), "\r\n") && !strchr(text, '\r');
    buffer_clear(bytes);
    for (; *text; text++) {
        buffer_append(bytes, "\r", has_returns && *text == '\n');
        buffer_append(bytes, text, 1);
    }
    snprintf(document->version, sizeof document->version, "%016" PRIx64,
             hash_bytes(HASH_START, bytes->bytes, bytes->length));
    Outputs *outputs = outputs_create();
    Status status = outputs_write(outputs, path, bytes->bytes, bytes->length, diagnostics);
    if (status == STATUS_OK) {
        status = outputs_commit(outputs, diagnostics);
    }
    outputs_destroy(outputs);
    return status;
}

void document_save(Request *request, const char *path)
{
    Diagnostics diagnostics = {0};
    Document document;
    Status status = read_document(&document, path, &diagnostics);
    if (status == STATUS_OK &&
        strcmp(document.version, request_argument(request, "version")) != 0) {
        answer(request, HTTP_CONFLICT, &document, NULL);
    } else if (status == STATUS_OK &&
               replace(&document, path, request_text(request), &diagnostics) == STATUS_OK) {
        answer(request, HTTP_OK, &document, NULL);
    } else {
        refuse(request, &diagnostics);
    }
    buffer_free(&document.bytes);
    diagnostics_free(&diagnostics);
}
