#include "base/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "base/text.h"

enum {
    LONGEST_WORD = 48,
    SHORTEST_ABBREVIATION = 3
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours each count as one slip. */
static int count_slips(const char *a, int a_length, const char *b, int b_length)
{
    int slips[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            slips[i][j] = least(least(slips[i - 1][j], slips[i][j - 1]) + 1,
                                slips[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                slips[i][j] = least(slips[i][j], slips[i - 2][j - 2] + 1);
            }
        }
    }
    return slips[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *name)
{
    const char *word = suggestion->word;
    int word_length = (int)text_length_within(word, LONGEST_WORD);
    int name_length = (int)text_length_within(name, LONGEST_WORD);
    int distance = count_slips(word, word_length, name, name_length);
    bool is_abbreviation = word_length >= SHORTEST_ABBREVIATION &&
                           text_start_equal_any_case(word, name, (size_t)word_length);
    bool is_near = is_abbreviation || distance <= (least(word_length, name_length) + 1) / 3;
    if (is_near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
