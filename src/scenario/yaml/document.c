#include "scenario/yaml/document.h"

#include <ctype.h>
#include <string.h>
#include <yaml.h>

#include "base/utf8.h"
#include "scenario/limits.h"
#include "scenario/yaml/repair.h"
#include "scenario/yaml/tidy.h"

enum {
    MOST_REPAIRS = 20,
    LONGEST_QUOTED_COMMENT = 24,
    BYTES_PER_VALUE = 16 /* a long text counts as several values */
};

typedef struct {
    const char *name;
    const Node *node;
    long values;
    int height;
    bool used;
} Anchor;

typedef struct {
    Reader *reader;
    const char *setting;
    yaml_parser_t yaml;
    yaml_event_t event;
    const char *text;
    const char *cursor; /* only moves forward, to the byte that `cursor_place` names */
    Place cursor_place;
    ARRAY(Anchor) anchors;
    ARRAY(Node) run_on_values;
    long values;
    int deepest;
} Parser;

static Place place_of(yaml_mark_t mark)
{
    return (Place){(int)mark.line + 1, (int)mark.column + 1};
}

static const char *seek(Parser *parser, yaml_mark_t mark)
{
    Place goal = place_of(mark);
    Place *at = &parser->cursor_place;
    while (*parser->cursor && place_is_before(*at, goal)) {
        *at = place_after(*at, utf8_next(&parser->cursor));
    }
    return parser->cursor;
}

static bool advance(Parser *parser)
{
    yaml_event_delete(&parser->event);
    return yaml_parser_parse(&parser->yaml, &parser->event);
}

static Node *create(const Parser *parser, NodeKind kind)
{
    Node origin = {.setting = parser->setting,
                   .place = parser->setting ? NOWHERE : place_of(parser->event.start_mark)};
    return node_create(parser->reader->arena, kind, &origin);
}

static bool fits_limits(Parser *parser, Node *node, long values, int depth)
{
    parser->values += values;
    parser->deepest = depth > parser->deepest ? depth : parser->deepest;
    if (parser->values > LIMIT_VALUES) {
        node_error(parser->reader->diagnostics, node,
                   "the file holds more than %d values; make many balls with fill", LIMIT_VALUES);
    } else if (depth > LIMIT_NESTING) {
        node_error(parser->reader->diagnostics, node,
                   "values are nested more than %d deep; check the brackets", LIMIT_NESTING);
    }
    return parser->values <= LIMIT_VALUES && depth <= LIMIT_NESTING;
}

/* "#1" and "#ff0000" look like content, and so does "# 1". "# a remark" does not. */
static const char *doubtful_comment(Arena *arena, const char *after)
{
    const char *comment = after + strspn(after, " \t");
    if (comment[0] != '#') {
        return NULL;
    }
    size_t length = strcspn(comment, "\n");
    bool is_remark = length == 1 || strchr(" \t#", comment[1]);
    bool is_numeral = strspn(comment, "# 0123456789") == length && strspn(comment, "# ") < length;
    if (is_remark && !is_numeral) {
        return NULL;
    }
    const char *end = comment;
    while (end < comment + length && end - comment < LONGEST_QUOTED_COMMENT) {
        utf8_next(&end);
    }
    return disguise_remove(arena, comment, (size_t)(end - comment), false);
}

/* Word processors curl the quotes that were typed around a value. */
static void remove_curly_quotes(const char **text, size_t *length)
{
    static const char *const pairs[][2] = {{"“", "”"}, {"‘", "’"}, {"„", "“"}};
    const size_t width = sizeof "“" - 1;
    for (int i = 0; i < COUNT_OF(pairs) && *length >= 2 * width; i++) {
        if (strncmp(*text, pairs[i][0], width) == 0 &&
            strstr(*text + width, pairs[i][1]) == *text + *length - width) {
            *text += width;
            *length -= 2 * width;
            return;
        }
    }
}

static Node *read_scalar(Parser *parser, int depth)
{
    Node *node = create(parser, NODE_SCALAR);
    const char *text = (const char *)parser->event.data.scalar.value;
    size_t length = parser->event.data.scalar.length;
    if (strlen(text) < length) {
        node_error(parser->reader->diagnostics, node, "this text holds \\0; remove it");
    }
    const char *start = seek(parser, parser->event.start_mark);
    node->glued = start - parser->text >= 2 && start[-1] == ',' &&
                  isdigit((unsigned char)start[-2]) && isdigit((unsigned char)start[0]);
    node->quoted = parser->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (!node->quoted) {
        const char *after = seek(parser, parser->event.end_mark);
        node->comment = doubtful_comment(parser->reader->arena, after);
        remove_curly_quotes(&text, &length);
        if (repair_swallows_key(start, after)) {
            ARRAY_PUSH(&parser->run_on_values, *node);
            node->broken = true;
        }
    }
    while (length > 0 && text[length - 1] == '\n') {
        length--;
    }
    node->text =
        disguise_remove(parser->reader->arena, text, length,
                        parser->event.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE);
    return fits_limits(parser, node, 1 + (long)(length / BYTES_PER_VALUE), depth) ? node : NULL;
}

/* An alias is a copy, and is charged in full against the limits. */
static Node *read_alias(Parser *parser, int depth)
{
    const char *name = (const char *)parser->event.data.alias.anchor;
    Node *node = create(parser, NODE_SCALAR);
    for (int i = parser->anchors.count - 1; i >= 0; i--) {
        Anchor *anchor = &parser->anchors.items[i];
        if (strcmp(anchor->name, name) != 0) {
            continue;
        }
        if (!fits_limits(parser, node, anchor->values, depth + anchor->height)) {
            return NULL;
        }
        anchor->used = true;
        Place place = node->place;
        node_assign(node, node_copy(parser->reader->arena, anchor->node));
        node->place = place;
        node->glued = false;
        return node;
    }
    node_error(parser->reader->diagnostics, node,
               "*%.40s refers to no earlier &%.40s; if it is text, put it in quotes", name, name);
    return node;
}

static Node *read_node(Parser *parser, int depth);

static void merge(Parser *parser, Node *map, Node *source)
{
    if (source->kind == NODE_SCALAR) {
        node_error(parser->reader->diagnostics, source,
                   "<< takes keys with values; write <<: *name, where &name marks them");
    }
    for (Node *child = source->first, *next; child; child = next) {
        next = child->next;
        if (source->kind == NODE_LIST) {
            merge(parser, map, child);
        } else {
            child->inherited = true;
            node_append(map, child);
        }
    }
}

/* In {mass: 1,5} and {velocity: (3, 0)}, YAML sees the keys "5" and "0)" without a value. Each can
 * only be the rest of the value before it. */
static bool rejoin_value(Arena *arena, Node *previous, const Node *key, const Node *value)
{
    if (!node_is_blank(value) || !previous || previous->kind != NODE_SCALAR ||
        strlen(previous->text) > LIMIT_TEXT_CHARACTERS) {
        return false;
    }
    const char *open = strrchr(previous->text, '(');
    bool in_brackets = !previous->quoted && open && !strchr(open, ')');
    if (!key->glued && !in_brackets) {
        return false;
    }
    char *joined = string_printf("%s,%s%s", previous->text, key->glued ? "" : " ", key->text);
    previous->text = arena_copy_string(arena, joined);
    free(joined);
    return true;
}

static bool read_member(Parser *parser, Node *map, Node *merged, int depth)
{
    Node *key = read_node(parser, depth);
    Node *value = key && advance(parser) ? read_node(parser, depth) : NULL;
    if (!value) {
        return false;
    }
    if (key->kind != NODE_SCALAR) {
        node_error(parser->reader->diagnostics, key,
                   "brackets stand where a key should; write key: value, and put text in quotes");
    } else if (strcmp(key->text, "<<") == 0) {
        merge(parser, merged, value);
    } else if (!rejoin_value(parser->reader->arena, map->last, key, value)) {
        value->key = key->text;
        value->key_place = key->place;
        node_append(map, value);
    }
    return true;
}

static Node *read_map(Parser *parser, int depth)
{
    Node *map = create(parser, NODE_MAP);
    Node merged = {.kind = NODE_MAP};
    bool good = fits_limits(parser, map, 1, depth) && advance(parser);
    while (good && parser->event.type != YAML_MAPPING_END_EVENT) {
        good = read_member(parser, map, &merged, depth + 1) && advance(parser);
    }
    /* Merged keys go last, so that the first of a name is the one that counts. */
    merge(parser, map, &merged);
    return good ? map : NULL;
}

static Node *read_list(Parser *parser, int depth)
{
    Node *list = create(parser, NODE_LIST);
    bool good = fits_limits(parser, list, 1, depth) && advance(parser);
    while (good && parser->event.type != YAML_SEQUENCE_END_EVENT) {
        Node *item = read_node(parser, depth + 1);
        if (!item) {
            return NULL;
        }
        node_append(list, item);
        good = advance(parser);
    }
    return good ? list : NULL;
}

static Node *read_anchored(Parser *parser, Node *(*read)(Parser *, int), const yaml_char_t *anchor,
                           const yaml_char_t *tag, int depth)
{
    if (tag && strncmp((const char *)tag, "tag:yaml.org,", strlen("tag:yaml.org,")) != 0) {
        node_error(parser->reader->diagnostics, create(parser, NODE_SCALAR),
                   "YAML takes a word that starts with ! for a tag; put the text in quotes");
    }
    if (!anchor) {
        return read(parser, depth);
    }
    if (parser->anchors.count >= LIMIT_ANCHORS) {
        node_error(parser->reader->diagnostics, create(parser, NODE_SCALAR),
                   "the file has more than %d anchors; use fewer", LIMIT_ANCHORS);
        return NULL;
    }
    const char *name = arena_copy_string(parser->reader->arena, (const char *)anchor);
    long values_before = parser->values;
    int deepest_before = parser->deepest;
    parser->deepest = depth;
    Node *node = read(parser, depth);
    if (node) {
        ARRAY_PUSH(&parser->anchors,
                   (Anchor){name, node_copy(parser->reader->arena, node),
                            parser->values - values_before, parser->deepest - depth, false});
    }
    parser->deepest = deepest_before > parser->deepest ? deepest_before : parser->deepest;
    return node;
}

/* Reads the value that starts at the current event, and stops on its last event. */
static Node *read_node(Parser *parser, int depth)
{
    const yaml_event_t *event = &parser->event;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return read_anchored(parser, read_scalar, event->data.scalar.anchor, event->data.scalar.tag,
                             depth);
    case YAML_SEQUENCE_START_EVENT:
        return read_anchored(parser, read_list, event->data.sequence_start.anchor,
                             event->data.sequence_start.tag, depth);
    case YAML_MAPPING_START_EVENT:
        return read_anchored(parser, read_map, event->data.mapping_start.anchor,
                             event->data.mapping_start.tag, depth);
    default:
        return read_alias(parser, depth);
    }
}

/* "title: &more pucks" would lose its first word. */
static void warn_of_idle_anchors(const Parser *parser)
{
    for (int i = 0; i < parser->anchors.count; i++) {
        const Anchor *anchor = &parser->anchors.items[i];
        if (!anchor->used && anchor->node->kind == NODE_SCALAR) {
            diagnostics_warning(parser->reader->diagnostics, anchor->node->place,
                                "YAML takes &%.40s for an anchor, and nothing uses it; if it is "
                                "text, put the text in quotes",
                                anchor->name);
        }
    }
}

/* Left to the end, since a syntax error further on often explains the same typo better. */
static void refuse_run_on_values(const Parser *parser)
{
    for (int i = 0; i < parser->run_on_values.count; i++) {
        node_error(parser->reader->diagnostics, &parser->run_on_values.items[i],
                   "this value runs on into a line below, which looks like a key; line that up "
                   "with the other keys and write key: value, or put the text in quotes");
    }
}

static Node *read_stream(Parser *parser)
{
    Node *root = create(parser, NODE_SCALAR);
    while (advance(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT) {
            warn_of_idle_anchors(parser);
            refuse_run_on_values(parser);
            return root;
        }
        if (parser->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        Node *start = create(parser, NODE_SCALAR);
        Node *document = advance(parser) ? read_node(parser, 0) : NULL;
        if (!document) {
            return NULL;
        }
        if (node_is_blank(root)) {
            root = document;
        } else if (!node_is_blank(document)) {
            node_error(parser->reader->diagnostics, start,
                       "a second document starts here, and a file holds one scenario; remove the "
                       "--- line, or move what follows it to a file of its own");
        }
    }
    return NULL;
}

static SyntaxError describe(const Parser *parser)
{
    const yaml_parser_t *yaml = &parser->yaml;
    SyntaxError error = {yaml->problem, place_of(yaml->problem_mark),
                         place_of(yaml->context ? yaml->context_mark : yaml->problem_mark)};
    if (yaml->error == YAML_READER_ERROR) {
        error.place = error.start =
            place_in_text(parser->text, parser->text + yaml->problem_offset);
    }
    return error;
}

/* `error->problem` stays NULL unless the text is not YAML. */
static Node *parse(Reader *reader, const Buffer *typed, const char *setting, SyntaxError *error)
{
    Buffer text = {0};
    disguise_text(buffer_string(typed), &text);
    Parser parser = {.reader = reader,
                     .setting = setting,
                     .text = buffer_string(&text),
                     .cursor = buffer_string(&text),
                     .cursor_place = FILE_START};
    yaml_parser_initialize(&parser.yaml);
    yaml_parser_set_encoding(&parser.yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)parser.text, text.length);
    Node *root = read_stream(&parser);
    *error = describe(&parser);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    ARRAY_FREE(&parser.anchors);
    ARRAY_FREE(&parser.run_on_values);
    buffer_free(&text);
    return root;
}

Node *document_read(Reader *reader, const char *text, const char *setting)
{
    Buffer tidy = {0};
    tidy_text(text, &tidy);
    SyntaxError error;
    Arena attempt = {0};
    Reader attempt_reader = {&attempt, reader->diagnostics};
    Node *root = parse(&attempt_reader, &tidy, setting, &error);
    for (int mended = 0; error.problem && !setting && mended < MOST_REPAIRS; mended++) {
        if (!repair_typo(&tidy, error, reader->diagnostics)) {
            break;
        }
        arena_free(&attempt);
        root = parse(&attempt_reader, &tidy, setting, &error);
    }
    if (error.problem) {
        repair_explain(buffer_string(&tidy), error, setting, reader->diagnostics);
    }
    arena_adopt(reader->arena, &attempt);
    buffer_free(&tidy);
    return root;
}
