/* Writes JSON to a stream as it is made, indented so that people can read it too. */
#ifndef CAROM_REPORT_DATA_JSON_H
#define CAROM_REPORT_DATA_JSON_H

#include <stdint.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/decimal.h"
#include "base/vec2.h"

typedef struct {
    FILE *stream;
    Decimals *decimals;
    int64_t flushes;
    Buffer pending;
    int depth;
    int line_depth; /* of the outermost container that is kept on one line, or 0 */
    bool is_empty;  /* the innermost container */
} Json;

typedef enum {
    JSON_SPREAD, /* a line for each member */
    JSON_ON_ONE_LINE
} JsonLayout;

Json json_begin(FILE *stream);
void json_end(Json *json);

/* In place of json_end, where the stream is NULL. The caller frees the text. */
Buffer json_end_as_text(Json *json);

/* `key` is NULL in an array and at the top. `bracket` is '{' or '[', and then '}' or ']'. */
void json_open(Json *json, const char *key, char bracket, JsonLayout layout);
void json_close(Json *json, char bracket);

/* A number that is not finite, and a NULL string, are written as null. */
void json_number(Json *json, const char *key, double value);
void json_string(Json *json, const char *key, const char *text);
void json_boolean(Json *json, const char *key, bool value);
void json_vector(Json *json, const char *key, Vec2 vector);

#endif
