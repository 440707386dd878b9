/* What a value may look like. The tree of forms in keys.c drives reading, settings and the schema.
 */
#ifndef CAROM_SCENARIO_KEYS_FORM_H
#define CAROM_SCENARIO_KEYS_FORM_H

#include "base/buffer.h"
#include "scenario/units/units.h"
#include "scenario/yaml/node.h"

typedef enum {
    FORM_TEXT,
    FORM_NUMBER,
    FORM_INTEGER,
    FORM_WORD,
    FORM_FLAG,
    FORM_COLOR,
    FORM_ICON,
    FORM_SIZE, /* a pair, also written 1920x1080 */
    FORM_PAIR,
    FORM_LIST, /* a lone item stands for a list of one */
    FORM_MAP,
    FORM_COMPARISON /* settings, each with a list of values */
} FormKind;

/* Tables of words and of keys end with a zeroed row. */
typedef struct {
    const char *name;
    double value;
} Word;

enum {
    KEY_REQUIRED = 1 << 0,
    KEY_MAIN = 1 << 1,    /* takes a lone value typed in place of the map: "floor: 0" */
    KEY_PLAIN = 1 << 2,   /* nothing under it may be unknown or name another value */
    KEY_OUTCOME = 1 << 3, /* all under it is known only from a run */
    KEY_DIRECTED = 1 << 4 /* a size that may be typed with the direction that `angle` takes */
};

typedef struct {
    const char *name;
    const Form *form;
    unsigned flags;
    const char *description;
} Key;

struct Form {
    FormKind kind;
    const char *example; /* of a good value, for messages */
    Dimension dimension;
    double least, most; /* a number's bounds. `most` also bounds a text's or a list's length */
    bool or_percentage;
    bool is_turn;        /* an angle that is no direction, so "west" cannot stand for it */
    bool is_along_x;     /* a pair for which one number stands, as its x */
    const Word *words;   /* the choices, or words that stand for numbers */
    const Form *item;    /* of a pair or a list */
    const Form *second;  /* of a pair whose two values differ in kind */
    const Form *or_pair; /* used instead when a pair is typed */
    const Key *keys;
};

/* Both forgive letter case, word separators and British spelling, and return NULL for no match. */
const Key *form_find_key(const Form *map, const char *typed);
const Word *form_find_word(const Form *form, const char *typed);

/* For a name that is none of a form's keys or words: appends a remedy, and returns the nearest
 * name, or NULL if none is near. */
const char *form_suggest(const Form *form, const char *typed, Buffer *remedy);

/* Which of a map's keys has a key of this name under it: "" for the map itself, NULL for none. */
const char *form_home_of(const Form *map, const char *typed);

bool form_has_key_anywhere(const Form *form, const char *typed);

#endif
