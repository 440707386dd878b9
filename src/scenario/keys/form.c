#include "scenario/keys/form.h"

#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "scenario/hints/synonyms.h"
#include "scenario/units/spelling.h"

/* The name of the form's key or word number `index`; NULL just past the last. */
static const char *name_at(const Form *form, int index)
{
    return form->keys ? form->keys[index].name : form->words[index].name;
}

/* The index of the name, or -1. Exact spelling is tried first because it is far quicker. */
static int find_name(const Form *form, const char *typed)
{
    for (int i = 0; name_at(form, i); i++) {
        if (strcmp(typed, name_at(form, i)) == 0) {
            return i;
        }
    }
    for (int i = 0; name_at(form, i); i++) {
        if (spelling_matches(typed, name_at(form, i))) {
            return i;
        }
    }
    return -1;
}

const Key *form_find_key(const Form *map, const char *typed)
{
    int index = map->keys ? find_name(map, typed) : -1;
    return index < 0 ? NULL : &map->keys[index];
}

const Word *form_find_word(const Form *form, const char *typed)
{
    int index = form->words ? find_name(form, typed) : -1;
    return index < 0 ? NULL : &form->words[index];
}

static const char *synonym_of(const Form *form, const char *typed)
{
    for (int i = 0; name_at(form, i); i++) {
        if (synonyms_lead_to(typed, name_at(form, i))) {
            return name_at(form, i);
        }
    }
    return NULL;
}

static const char *nearest_name(const Form *form, const char *typed)
{
    Suggestion suggestion = {.word = typed, .best = synonym_of(form, typed)};
    for (int i = 0; name_at(form, i); i++) {
        suggestion_consider(&suggestion, name_at(form, i));
    }
    return suggestion.best;
}

const char *form_suggest(const Form *form, const char *typed, Buffer *remedy)
{
    const char *advice = form->keys ? synonyms_advice(typed) : NULL;
    if (advice) {
        buffer_append_string(remedy, advice);
        return NULL;
    }
    const char *nearest = nearest_name(form, typed);
    if (nearest) {
        buffer_printf(remedy, "did you mean \"%s\"?", nearest);
        return nearest;
    }
    for (int i = 0; name_at(form, i); i++) {
        const char *separator = name_at(form, i + 1) ? ", " : " or ";
        buffer_printf(remedy, "%s%s", i == 0 ? "use " : separator, name_at(form, i));
    }
    return NULL;
}

const char *form_home_of(const Form *map, const char *typed)
{
    if (form_find_key(map, typed)) {
        return "";
    }
    for (const Key *key = map->keys; key->name && !synonym_of(map, typed); key++) {
        if (form_find_key(key->form->kind == FORM_LIST ? key->form->item : key->form, typed)) {
            return key->name;
        }
    }
    return NULL;
}

bool form_has_key_anywhere(const Form *form, const char *typed)
{
    const Form *map = form->kind == FORM_LIST ? form->item : form;
    for (const Key *key = map->keys; key && key->name; key++) {
        if (text_equal_any_case(typed, key->name) || form_has_key_anywhere(key->form, typed)) {
            return true;
        }
    }
    return false;
}
