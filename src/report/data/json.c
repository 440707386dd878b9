#include "report/data/json.h"

#include <stdlib.h>
#include <string.h>

#include "platform/outputs.h"

enum {
    MOST_PENDING = 1 << 16,
    FLUSHES_PER_SYNC = 16
};

/* A million balls take forty million short appends, which are quicker inline. */
static inline void put(Buffer *pending, const char *bytes, size_t count)
{
    if (pending->length + count >= pending->capacity) {
        buffer_reserve(pending, count);
    }
    memcpy(pending->bytes + pending->length, bytes, count);
    pending->bytes[pending->length += count] = '\0';
}

static inline void put_string(Buffer *pending, const char *text)
{
    put(pending, text, strlen(text));
}

Json json_begin(FILE *stream)
{
    return (Json){.stream = stream, .decimals = decimals_create(), .is_empty = true};
}

static void flush(Json *json)
{
    fwrite(buffer_string(&json->pending), 1, json->pending.length, json->stream);
    buffer_clear(&json->pending);
    if (++json->flushes % FLUSHES_PER_SYNC == 0) {
        outputs_start_sync(json->stream);
    }
}

void json_end(Json *json)
{
    put_string(&json->pending, "\n");
    flush(json);
    buffer_free(&json->pending);
    free(json->decimals);
}

Buffer json_end_as_text(Json *json)
{
    free(json->decimals);
    return json->pending;
}

static void start_line(Json *json)
{
    if (json->stream && json->pending.length > MOST_PENDING) {
        flush(json);
    }
    put_string(&json->pending, "\n");
    for (int i = 0; i < json->depth; i++) {
        put_string(&json->pending, "  ");
    }
}

static void append_quoted(Buffer *pending, const char *text)
{
    put_string(pending, "\"");
    while (*text != '\0') {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\') {
            plain++;
        }
        put(pending, text, plain);
        text += plain;
        if (*text == '"' || *text == '\\') {
            buffer_printf(pending, "\\%c", *text++);
        } else if (*text != '\0') {
            buffer_printf(pending, "\\u%04x", (unsigned)*text++);
        }
    }
    put_string(pending, "\"");
}

static void start_value(Json *json, const char *key)
{
    if (!json->is_empty) {
        put(&json->pending, ", ", json->line_depth > 0 ? 2 : 1);
    }
    json->is_empty = false;
    if (json->depth > 0 && json->line_depth == 0) {
        start_line(json);
    }
    if (key) {
        append_quoted(&json->pending, key);
        put_string(&json->pending, ": ");
    }
}

void json_open(Json *json, const char *key, char bracket, JsonLayout layout)
{
    start_value(json, key);
    put(&json->pending, &bracket, 1);
    json->depth++;
    json->is_empty = true;
    if (layout == JSON_ON_ONE_LINE && json->line_depth == 0) {
        json->line_depth = json->depth;
    }
}

void json_close(Json *json, char bracket)
{
    json->depth--;
    if (json->line_depth == 0 && !json->is_empty) {
        start_line(json);
    }
    if (json->line_depth > json->depth) {
        json->line_depth = 0;
    }
    put(&json->pending, &bracket, 1);
    json->is_empty = false;
}

void json_number(Json *json, const char *key, double value)
{
    if (!isfinite(value)) {
        json_string(json, key, NULL);
        return;
    }
    char text[DECIMAL_ROOM];
    char *end = decimal_write(json->decimals, text, value, '.');
    start_value(json, key);
    put(&json->pending, text, (size_t)(end - text));
}

void json_string(Json *json, const char *key, const char *text)
{
    start_value(json, key);
    if (text) {
        append_quoted(&json->pending, text);
    } else {
        put_string(&json->pending, "null");
    }
}

void json_boolean(Json *json, const char *key, bool value)
{
    start_value(json, key);
    put_string(&json->pending, value ? "true" : "false");
}

void json_vector(Json *json, const char *key, Vec2 vector)
{
    json_open(json, key, '[', JSON_ON_ONE_LINE);
    json_number(json, NULL, vector.x);
    json_number(json, NULL, vector.y);
    json_close(json, ']');
}
