/* Each form is one definition, named after the first key that has it. Names are listed plainly, for
 * an editor to offer, and again as patterns, which forgive what the reader does. */
#include "scenario/keys/schema.h"

#include <string.h>

#include "base/text.h"
#include "scenario/icons.h"
#include "scenario/keys/keys.h"

#define STRING_LIKE "{\"type\": \"string\", \"pattern\": "
#define DEFINITION "\"$ref\": \"#/definitions/"

/* A digit or the like, an unknown, or the name of another value. */
#define AMOUNT "[0-9０-９¼½¾⅓⅔π?？]|pi|[Uu]nknown|UNKNOWN|[^ ][.][A-Za-z]|^gravity$|^restitution$"

typedef struct {
    const Form *form;
    char *name;
} Definition;

typedef struct {
    Buffer *json;
    int depth;
    ARRAY(Definition) definitions;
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

static const char *define(Writer *writer, const Form *form, const char *name)
{
    int namesakes = 0;
    for (int i = 0; i < writer->definitions.count; i++) {
        const Definition *known = &writer->definitions.items[i];
        if (known->form == form) {
            return known->name;
        }
        namesakes += text_starts_with(known->name, name) && strchr("-", known->name[strlen(name)]);
    }
    char *own = namesakes ? string_printf("%s-%d", name, namesakes + 1) : memory_copy_string(name);
    ARRAY_PUSH(&writer->definitions, (Definition){form, own});
    return own;
}

/* A pattern for a name in any letter case, with any word separator, and in British spelling. */
static void append_pattern(Buffer *pattern, const char *name)
{
    for (const char *at = name; *at; at++) {
        if (text_starts_with(at, "center")) {
            buffer_append_string(pattern, "[Cc][Ee][Nn][Tt][EeRr]{2}");
            at += strlen("center") - 1;
        } else if (*at >= 'a' && *at <= 'z') {
            buffer_printf(pattern, "[%c%c]", *at - 'a' + 'A', *at);
            buffer_append_string(pattern,
                                 at == name + 3 && strcmp(name, "color") == 0 ? "[Uu]?" : "");
        } else if (strchr(" _-", *at)) {
            buffer_append_string(pattern, "[ _-]?");
        } else {
            buffer_printf(pattern, *at == '$' ? "[%c]" : "%c", *at);
        }
    }
}

typedef struct {
    Buffer list, pattern;
} Names;

static void add_name(Names *names, const char *name, bool is_offered)
{
    if (is_offered) {
        buffer_printf(&names->list, "%s\"%s\"", names->list.length > 0 ? ", " : "", name);
    }
    buffer_append_string(&names->pattern, names->pattern.length > 0 ? "|" : "");
    append_pattern(&names->pattern, name);
}

static void put_names(Writer *writer, Names *names)
{
    put(writer, "{\"enum\": [%s]}", names->list.bytes);
    put(writer, STRING_LIKE "\"^(%s)$\"}", names->pattern.bytes);
    buffer_free(&names->list);
    buffer_free(&names->pattern);
}

static void put_icons(Writer *writer)
{
    Names names = {0};
    for (Icon icon = ICON_NONE + 1; icon < ICON_COUNT; icon++) {
        add_name(&names, icon_name(icon), true);
        for (const char *const *synonym = icon_synonyms(icon); *synonym; synonym++) {
            add_name(&names, *synonym, false);
        }
    }
    put_names(writer, &names);
}

static void put_reference(Writer *writer, const Form *form, const char *name)
{
    put(writer, "{" DEFINITION "%s\"}", define(writer, form, name));
}

static void put_properties(Writer *writer, const Form *map)
{
    put(writer, "\"type\": \"object\"");
    put(writer, "\"additionalProperties\": false");
    put(writer, "\"properties\": {");
    for (const Key *key = map->keys; key->name; key++) {
        put(writer, "\"%s\": {\"description\": \"", key->name);
        /* The table's descriptions hold nothing else that JSON escapes. */
        for (const char *text = key->description; *text; text++) {
            buffer_printf(writer->json, *text == '"' ? "\\%c" : "%c", *text);
        }
        buffer_printf(writer->json, "\", \"allOf\": [{" DEFINITION "%s\"}]}",
                      define(writer, key->form, key->name));
    }
    put_end(writer, '}');
    put(writer, "\"patternProperties\": {");
    Buffer required = {0};
    for (const Key *key = map->keys; key->name; key++) {
        Buffer pattern = {0};
        append_pattern(&pattern, key->name);
        put(writer, "\"^%s$\": {" DEFINITION "%s\"}", pattern.bytes,
            define(writer, key->form, key->name));
        if (key->flags & KEY_REQUIRED) {
            buffer_printf(&required,
                          "%s{\"not\": {\"propertyNames\": {\"not\": {\"pattern\": \"^%s$\"}}}}",
                          required.length > 0 ? ", " : "", pattern.bytes);
        }
        buffer_free(&pattern);
    }
    put_end(writer, '}');
    if (required.length > 0) {
        put(writer, "\"allOf\": [%s]", required.bytes);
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
        put_reference(writer, key->form, key->name);
    }
}

static void put_array(Writer *writer, const Form *form, const char *name)
{
    char *item_name = string_printf("%s_item", name);
    const char *item = define(writer, form->item, item_name);
    if (form->kind == FORM_LIST) {
        put(writer, "{\"type\": \"array\", \"items\": {" DEFINITION "%s\"}}", item);
    } else {
        put(writer,
            "{\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": [{" DEFINITION
            "%s\"}, {" DEFINITION "%s\"}]}",
            item, form->second ? define(writer, form->second, item_name) : item);
    }
    if (form->kind == FORM_LIST || form->is_along_x) {
        put_reference(writer, form->item, item_name);
    }
    if (form->kind != FORM_LIST) {
        put(writer, STRING_LIKE "\"" AMOUNT "|[ijîĵ]$\"}");
    } else if (form->item->kind == FORM_WORD) {
        put(writer, STRING_LIKE "\",\"}");
    }
    free(item_name);
}

static void put_number(Writer *writer, const Form *form)
{
    put(writer, "{\"type\": \"%s\", \"minimum\": %.9g, \"maximum\": %.9g}",
        form->kind == FORM_INTEGER ? "integer" : "number", form->least, form->most);
    if (form->dimension == DIMENSION_ANGLE && !form->is_turn) {
        put(writer,
            "{\"type\": \"string\", \"examples\": [\"east\", \"north\", \"west\", \"south\"]}");
    } else {
        put(writer, STRING_LIKE "\"%s\"}", form->kind == FORM_INTEGER ? "[0-9０-９]" : AMOUNT);
    }
}

static void put_choices(Writer *writer, const Form *form, const char *name)
{
    switch (form->kind) {
    case FORM_TEXT:
        put(writer, "{\"type\": [\"string\", \"number\", \"boolean\"]}");
        break;
    case FORM_NUMBER:
    case FORM_INTEGER:
        put_number(writer, form);
        break;
    case FORM_WORD:
        break;
    case FORM_FLAG:
        put(writer, "{\"type\": \"boolean\"}");
        break;
    case FORM_COLOR:
        put(writer,
            "{\"type\": [\"string\", \"number\"], \"pattern\": \"^#?([0-9A-Fa-f]{3}){1,2}$\"}");
        break;
    case FORM_ICON:
        put_icons(writer);
        break;
    case FORM_SIZE:
    case FORM_PAIR:
    case FORM_LIST:
        put_array(writer, form, name);
        break;
    case FORM_MAP:
        put_map(writer, form);
        break;
    case FORM_COMPARISON:
        put(writer, "{\"type\": \"object\", \"additionalProperties\": {\"type\": \"array\"}}");
        break;
    }
}

static void put_definition(Writer *writer, Definition definition)
{
    const Form *form = definition.form;
    put(writer, "\"%s\": {\"anyOf\": [", definition.name);
    put_choices(writer, form, definition.name);
    Names names = {0};
    for (const Word *word = form->words; word && word->name; word++) {
        add_name(&names, word->name, true);
    }
    if (form->words) {
        put_names(writer, &names);
    }
    if (form->or_pair) {
        put_reference(writer, form->or_pair, definition.name);
    }
    bool can_be_off = form->kind == FORM_MAP || form->kind == FORM_LIST || form->or_pair;
    put(writer, "{\"enum\": [null, \"none\", \"None\", \"NONE\"%s%s]}",
        can_be_off ? ", false, \"off\", \"no\"" : "",
        form->kind == FORM_MAP ? ", true, \"on\", \"yes\"" : "");
    put_end(writer, ']');
    buffer_append_string(writer->json, "}");
}

void schema_append(Buffer *json)
{
    Writer writer = {.json = json};
    put(&writer, "{");
    put(&writer, "\"$schema\": \"http://json-schema.org/draft-07/schema#\"");
    put(&writer, "\"title\": \"Carom scenario, format %d\"", SCENARIO_FORMAT);
    put_properties(&writer, &SCENARIO_FORM);
    put(&writer, "\"definitions\": {");
    for (int i = 0; i < writer.definitions.count; i++) {
        put_definition(&writer, writer.definitions.items[i]);
    }
    put_end(&writer, '}');
    put_end(&writer, '}');
    buffer_append_string(json, "\n");
    for (int i = 0; i < writer.definitions.count; i++) {
        free(writer.definitions.items[i].name);
    }
    ARRAY_FREE(&writer.definitions);
}
