#include "raster/text/bidi.h"

#include <fribidi.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

bool bidi_is_control(uint32_t character)
{
    FriBidiCharType type = fribidi_get_bidi_type(character);
    return FRIBIDI_IS_EXPLICIT(type) || FRIBIDI_IS_ISOLATE(type) || character == FRIBIDI_CHAR_LRM ||
           character == FRIBIDI_CHAR_RLM;
}

bool bidi_is_needed(const char *text)
{
    while (*text) {
        uint32_t character = utf8_next(&text);
        FriBidiCharType type = fribidi_get_bidi_type(character);
        if (FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type) || bidi_is_control(character)) {
            return true;
        }
    }
    return false;
}

int bidi_resolve(const uint32_t *characters, int count, int8_t *levels)
{
    FriBidiCharType *types = memory_allocate((size_t)count, sizeof *types);
    FriBidiBracketType *brackets = memory_allocate((size_t)count, sizeof *brackets);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(characters, count, types);
    fribidi_get_bracket_types(characters, count, types, brackets);
    if (!fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels)) {
        memset(levels, 0, (size_t)count);
    }
    free(types);
    free(brackets);
    return FRIBIDI_IS_RTL(direction) ? 1 : 0;
}

/* Each override goes one level deeper, and each pop one level back. */
static void change_level(Buffer *line, int from, int to)
{
    for (; from < to; from++) {
        utf8_append(line, from % 2 == 0 ? FRIBIDI_CHAR_RLO : FRIBIDI_CHAR_LRO);
    }
    for (; from > to; from--) {
        utf8_append(line, FRIBIDI_CHAR_PDF);
    }
}

char *bidi_line(const char *text, size_t start, size_t length)
{
    if (length == 0 || !bidi_is_needed(text)) {
        return string_printf("%.*s", (int)length, text + start);
    }
    const char *at = text + start;
    while (at > text && at[-1] != '\n') {
        at--;
    }
    ARRAY(uint32_t) characters = {0};
    int first = 0;
    int end = 0;
    while (*at && *at != '\n') {
        first += at < text + start;
        end += at < text + start + length;
        uint32_t character = utf8_next(&at);
        ARRAY_PUSH(&characters, character);
    }
    int8_t *levels = memory_allocate((size_t)characters.count, sizeof *levels);
    int base = bidi_resolve(characters.items, characters.count, levels);
    Buffer line = {0};
    utf8_append(&line, base ? FRIBIDI_CHAR_RLM : FRIBIDI_CHAR_LRM);
    /* Two levels more keep the order, and put even the paragraph's own under an override. */
    int level = base;
    for (int i = first; i < end; i++) {
        if (!bidi_is_control(characters.items[i])) {
            change_level(&line, level, levels[i] + 2);
            level = levels[i] + 2;
            utf8_append(&line, characters.items[i]);
        }
    }
    change_level(&line, level, base);
    char *result = memory_copy_string(buffer_string(&line));
    buffer_free(&line);
    free(levels);
    ARRAY_FREE(&characters);
    return result;
}
