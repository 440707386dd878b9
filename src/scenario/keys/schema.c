#include "scenario/keys/schema.h"

#include <string.h>

#include "scenario/keys/keys.h"

#define ANY_TEXT_WITH_A_DIGIT "{\"type\": \"string\", \"pattern\": \"[0-9]|pi|π\"}"

typedef struct {
    Buffer *json;
    int depth;
} Writer;

/* Starts a line, after a comma unless it is the first in its brackets. */
PRINTF_LIKE(2, 3)
static void put(Writer *writer, const char *format, ...)
{
    Buffer *json = writer->json;
    if (writer->depth > 0) {
        bool is_first = strchr("{[", json->bytes[json->length - 1]);
        buffer_printf(json, "%s\n%*s", is_first ? "" : ",", writer->depth, "");
    }
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(json, format, arguments);
    va_end(arguments);
    writer->depth += strchr("{[", json->bytes[json->length - 1]) != NULL;
}

static void put_end(Writer *writer, char bracket)
{
    buffer_printf(writer->json, "\n%*s%c", --writer->depth, "", bracket);
}

/* The table's descriptions hold nothing else that JSON escapes. */
static void put_description(Writer *writer, const char *text)
{
    put(writer, "\"description\": \"");
    for (; *text; text++) {
        buffer_printf(writer->json, *text == '"' ? "\\%c" : "%c", *text);
    }
    buffer_append_string(writer->json, "\"");
}

static void put_words(Writer *writer, const Word *words)
{
    put(writer, "{\"enum\": [\"%s\"", words->name);
    while ((++words)->name) {
        buffer_printf(writer->json, ", \"%s\"", words->name);
    }
    buffer_append_string(writer->json, "]}");
}

static void put_choices(Writer *writer, const Form *form);

static void put_any_of(Writer *writer, const Form *form)
{
    put(writer, "\"anyOf\": [");
    put_choices(writer, form);
    put_end(writer, ']');
}

static void put_properties(Writer *writer, const Form *map)
{
    put(writer, "\"type\": \"object\"");
    put(writer, "\"additionalProperties\": false");
    put(writer, "\"properties\": {");
    Buffer required = {0};
    for (const Key *key = map->keys; key->name; key++) {
        put(writer, "\"%s\": {", key->name);
        put_description(writer, key->description);
        put_any_of(writer, key->form);
        put_end(writer, '}');
        if (key->flags & KEY_REQUIRED) {
            buffer_printf(&required, "%s\"%s\"", required.length > 0 ? ", " : "", key->name);
        }
    }
    put_end(writer, '}');
    if (required.length > 0) {
        put(writer, "\"required\": [%s]", required.bytes);
    }
    buffer_free(&required);
}

static void put_map(Writer *writer, const Form *map)
{
    put(writer, "{");
    put_properties(writer, map);
    put_end(writer, '}');
    const Key *key = map->keys;
    while (key->name && !(key->flags & KEY_MAIN)) {
        key++;
    }
    if (key->name) {
        put_choices(writer, key->form);
    }
    put(writer, "{\"enum\": [null, \"none\"]}");
}

static void put_array(Writer *writer, const Form *form)
{
    put(writer, "{");
    put(writer, "\"type\": \"array\"%s",
        form->kind == FORM_LIST ? "" : ", \"minItems\": 2, \"maxItems\": 2");
    put(writer, "\"items\": {");
    put_any_of(writer, form->item);
    put_end(writer, '}');
    put_end(writer, '}');
    /* A lone word or number may stand for a list. Editors would offer a lone map too readily. */
    if (form->kind != FORM_LIST) {
        put(writer, ANY_TEXT_WITH_A_DIGIT);
    } else if (form->item->kind != FORM_MAP) {
        put_choices(writer, form->item);
    }
}

static void put_choices(Writer *writer, const Form *form)
{
    switch (form->kind) {
    case FORM_TEXT:
    case FORM_ICON:
        put(writer, "{\"type\": [\"string\", \"number\"]}");
        break;
    case FORM_NUMBER:
    case FORM_INTEGER:
        put(writer, "{\"type\": \"%s\", \"minimum\": %.9g, \"maximum\": %.9g}",
            form->kind == FORM_INTEGER ? "integer" : "number", form->least, form->most);
        put(writer, ANY_TEXT_WITH_A_DIGIT);
        break;
    case FORM_WORD:
        break;
    case FORM_FLAG:
        put(writer, "{\"type\": \"boolean\"}");
        break;
    case FORM_COLOR:
        put(writer, "{\"type\": \"string\", \"pattern\": \"^#?([0-9A-Fa-f]{3}){1,2}$\"}");
        break;
    case FORM_SIZE:
    case FORM_PAIR:
    case FORM_LIST:
        put_array(writer, form);
        break;
    case FORM_MAP:
        put_map(writer, form);
        break;
    case FORM_COMPARISON:
        put(writer, "{\"type\": \"object\", \"additionalProperties\": {\"type\": \"array\"}}");
        break;
    }
    if (form->words) {
        put_words(writer, form->words);
    }
    if (form->or_pair) {
        put_choices(writer, form->or_pair);
    }
}

void schema_append(Buffer *json)
{
    Writer writer = {json, 0};
    put(&writer, "{");
    put(&writer, "\"$schema\": \"http://json-schema.org/draft-07/schema#\"");
    put(&writer, "\"title\": \"Carom scenario, format %d\"", SCENARIO_FORMAT);
    put_properties(&writer, &SCENARIO_FORM);
    put_end(&writer, '}');
    buffer_append_string(json, "\n");
}
