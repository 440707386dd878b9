#include "scenario/units/spelling.h"

#include <string.h>

#include "base/encoding.h"
#include "base/utf8.h"

static const struct {
    uint32_t code;
    const char *plain;
} LOOK_ALIKES[] = {
    {'\t', " "},     {'\n', " "},     {0xd7, "*"},       {0xb7, "*"},     {0x2219, "*"},
    {0x22c5, "*"},   {0x2217, "*"},   {0x2715, "*"},     {0x2022, "*"},   {0x2044, "/"},
    {0x2215, "/"},   {0xba, "°"},     {0x2da, "°"},      {0x2218, "°"},   {0x3bc, "µ"},
    {0x2019, "'"},   {0xbc, "1/4"},   {0xbd, "1/2"},     {0xbe, "3/4"},   {0x2153, "1/3"},
    {0x2154, "2/3"}, {0x338d, "µg"},  {0x338e, "mg"},    {0x338f, "kg"},  {0x3390, "Hz"},
    {0x3399, "fm"},  {0x339a, "nm"},  {0x339b, "µm"},    {0x339c, "mm"},  {0x339d, "cm"},
    {0x339e, "km"},  {0x33a7, "m/s"}, {0x33a8, "m/s^2"}, {0x33ad, "rad"}, {0x33b0, "ps"},
    {0x33b1, "ns"},  {0x33b2, "µs"},  {0x33b3, "ms"},    {0x3161, "-"},   {0x27e8, "<"},
    {0x27e9, ">"},   {0x3008, "<"},   {0x3009, ">"},
};

/* The plain character that a raised one stands for, or 0. */
static char lowered(uint32_t code)
{
    static const uint32_t raised[] = {0x2070, 0xb9,   0xb2,   0xb3,   0x2074, 0x2075,
                                      0x2076, 0x2077, 0x2078, 0x2079, 0x207a, 0x207b};
    for (int i = 0; code > 0x7f && i < COUNT_OF(raised); i++) {
        if (raised[i] == code) {
            return "0123456789+-"[i];
        }
    }
    return '\0';
}

typedef struct {
    char *text;
    size_t length; /* keeps counting once the text is full */
    char last;
} Folded;

static void put(Folded *folded, char character)
{
    if (character == ' ' && folded->last == ' ') {
        return;
    }
    if (folded->length < SPELLING_LONGEST) {
        folded->text[folded->length] = character;
    }
    folded->length++;
    folded->last = character;
}

static bool put_look_alike(Folded *folded, uint32_t code)
{
    for (int i = 0; (code < ' ' || code > '~') && i < COUNT_OF(LOOK_ALIKES); i++) {
        if (LOOK_ALIKES[i].code != code) {
            continue;
        }
        /* Keeps 1½ from becoming 11/2. */
        if (LOOK_ALIKES[i].plain[0] >= '1' && LOOK_ALIKES[i].plain[0] <= '3' &&
            folded->last != '-') {
            put(folded, ' ');
        }
        for (const char *plain = LOOK_ALIKES[i].plain; *plain; plain++) {
            put(folded, *plain);
        }
        return true;
    }
    return false;
}

static void put_plainly(Folded *folded, uint32_t code, const char *bytes, int length)
{
    if (encoding_is_space(code)) {
        put(folded, ' ');
    } else if (encoding_is_dash(code)) {
        put(folded, '-');
    } else if (code >= 0xff01 && code <= 0xff5e) { /* full-width ASCII */
        put(folded, (char)(code - 0xfee0));
    } else if (!encoding_is_invisible(code) && !put_look_alike(folded, code)) {
        for (int i = 0; i < length; i++) {
            put(folded, bytes[i]);
        }
    }
}

bool spelling_fold(const char *text, char folded[SPELLING_LONGEST])
{
    Folded result = {folded, 0, ' '};
    bool in_power = false;
    while (*text && result.length < SPELLING_LONGEST) {
        const char *start = text;
        uint32_t code = utf8_next(&text);
        char power = lowered(code);
        if (power && !in_power) {
            put(&result, '^');
        }
        if (power) {
            put(&result, power);
        } else {
            put_plainly(&result, code, start, (int)(text - start));
        }
        in_power = power;
    }
    bool fits = result.length < SPELLING_LONGEST;
    folded[fits ? result.length - (result.length > 0 && result.last == ' ') : 0] = '\0';
    return fits;
}

/* Lower case, without separators, in American spelling. */
static void reduce(const char *text, char word[SPELLING_LONGEST])
{
    spelling_fold(text, word);
    char *end = word;
    for (const char *at = word; *at; at++) {
        if (!strchr(" _-", *at)) {
            *end++ = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        }
    }
    *end = '\0';
    char *centre = strstr(word, "centre");
    if (centre) {
        centre[4] = 'e';
        centre[5] = 'r';
    }
    char *colour = strstr(word, "colour");
    if (colour) {
        memmove(colour + 4, colour + 5, strlen(colour + 4));
    }
}

static bool is_letter_or_digit(char character)
{
    return (character >= '0' && character <= '9') ||
           ((character | ' ') >= 'a' && (character | ' ') <= 'z');
}

/* Most words differ in their first few letters, which is far quicker to see than to reduce them. */
static bool surely_differ(const char *a, const char *b)
{
    for (int i = 0; i < 4 && is_letter_or_digit(a[i]) && is_letter_or_digit(b[i]); i++) {
        if ((a[i] | ' ') != (b[i] | ' ')) {
            return true;
        }
    }
    return false;
}

bool spelling_matches(const char *typed, const char *name)
{
    if (surely_differ(typed, name)) {
        return false;
    }
    char a[SPELLING_LONGEST];
    char b[SPELLING_LONGEST];
    reduce(typed, a);
    reduce(name, b);
    return strcmp(a, b) == 0;
}

bool spelling_is_among(const char *typed, const char *names)
{
    while (*names) {
        char name[SPELLING_LONGEST];
        size_t length = strcspn(names, "|");
        memcpy(name, names, length);
        name[length] = '\0';
        if (spelling_matches(typed, name)) {
            return true;
        }
        names += length + (names[length] == '|');
    }
    return false;
}
