#include "audit/recording/channels.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "scenario/units/spelling.h"

#define GAPS " _-.,:#()[]{}*$/\\"

enum {
    MOST_WORDS = 24,
    MOST_ROWS_UNDER = 4, /* between headings and numbers: short names, units, a rule */
    MOST_ROWS_OVER = 6
};

static const struct {
    const char *spellings;
    ChannelKind kind;
} QUANTITIES[] = {
    {"time|timestamp|zeit|temps|tiempo|tempo|tijd|tid|시간|시각", CHANNEL_TIME},
    {"frame|frames|프레임", CHANNEL_FRAME},
    {"position|pos|distance|displacement|posición|posição|positie|ort|weg|위치|변위|거리",
     CHANNEL_POSITION},
    {"velocity|vel|speed|geschwindigkeit|vitesse|velocidad|snelheid|속도|속력", CHANNEL_VELOCITY},
    {"acceleration|accel|acc|accelerometer|gforce|beschleunigung|accélération|aceleración|가속도",
     CHANNEL_ACCELERATION},
    {"force|kraft|fuerza|kracht|힘", CHANNEL_FORCE},
    {"angle|angular|rotation|theta|θ|ω|omega|spin|momentum|energy|ke|pixel|pixelx|pixely|px|py|sub|"
     "step|date|error|err|residual|relative|cm|com|운동량|에너지",
     CHANNEL_OTHER},
};

typedef struct {
    char text[MOST_WORDS][SPELLING_LONGEST];
    int count;
} HeadingWords;

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_any(const char *word, const char *spellings)
{
    size_t wanted = strlen(word);
    for (const char *at = spellings; *at != '\0';) {
        size_t length = strcspn(at, "|");
        if (length == wanted && text_start_equal_any_case(word, at, length)) {
            return true;
        }
        at += length + (at[length] == '|');
    }
    return false;
}

static void add_word(HeadingWords *words, const char *text, size_t length)
{
    if (words->count < MOST_WORDS) {
        snprintf(words->text[words->count++], SPELLING_LONGEST, "%.*s", (int)length, text);
    }
}

/* "vx1" is v, x and 1, and "xA" is x and A. */
static void split_words(HeadingWords *words, const char *text)
{
    words->count = 0;
    for (text += strspn(text, GAPS); *text != '\0'; text += strspn(text, GAPS)) {
        size_t length = 1;
        while (text[length] != '\0' && !strchr(GAPS, text[length]) &&
               is_digit(text[length]) == is_digit(text[0])) {
            length++;
        }
        char word[SPELLING_LONGEST];
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        bool is_letters =
            is_any(word, "vx|vy|vz|ax|ay|az|fx|fy|fz|tx|ty|tz|bx|by|bz|xa|xb|ya|yb|za|"
                         "zb|va|vb|fa|fb|ma|mb|vxa|vxb|vya|vyb|vax|vay|vbx|vby");
        for (size_t i = 0; i < (is_letters ? length : 1); i++) {
            add_word(words, text + i, is_letters ? 1 : length);
        }
        text += length;
    }
}

static Dimension dimension_of(ChannelKind kind)
{
    return kind == CHANNEL_TIME       ? DIMENSION_TIME
           : kind == CHANNEL_POSITION ? DIMENSION_LENGTH
           : kind == CHANNEL_VELOCITY ? DIMENSION_SPEED
           : kind == CHANNEL_MASS     ? DIMENSION_MASS
           : kind == CHANNEL_FORCE    ? DIMENSION_FORCE
                                      : DIMENSION_NUMBER;
}

/* 0 if it is no unit of that quantity. */
static double find_unit(const char *text, ChannelKind kind)
{
    Unit unit;
    return dimension_of(kind) != DIMENSION_NUMBER &&
                   heading_find_unit(text, dimension_of(kind), &unit)
               ? unit_size(&unit)
               : 0;
}

/* Moves the run's name out of the text: "Latest:" before it, or whatever follows the unit. */
static void take_run(char *text, Buffer *run)
{
    for (char *at = text; *at != '\0'; at++) {
        size_t length = at == text || strchr(GAPS, at[-1]) ? heading_run_length(at) : 0;
        if (length > 0 && run->length == 0) {
            buffer_append(run, at, length);
            memset(at, ' ', length);
        }
    }
    char *colon = strchr(text, ':'), *close = strrchr(text, ')');
    if (colon && run->length == 0 && strchr(colon, '(')) {
        buffer_append(run, text, (size_t)(colon - text));
        memset(text, ' ', (size_t)(colon - text));
    } else if (close && close[1] == ' ' && run->length == 0 && strlen(close + 2) > 1) {
        buffer_append_string(run, close + 2);
        close[1] = '\0';
    }
}

/* Cuts off what may be a unit, in the last brackets or after a slash. */
static void take_unit(char *text, char unit[SPELLING_LONGEST])
{
    char *open = strrchr(text, '(');
    open = open ? open : strrchr(text, '[');
    open = open ? open : strchr(text, '/');
    size_t length = !open ? 0 : *open == '/' ? strlen(open) : strcspn(open, ")]");
    snprintf(unit, SPELLING_LONGEST, "%.*s", (int)length, open ? open : "");
    if (open) {
        memset(open, ' ', length);
    }
}

/* A letter is a quantity only at the front: "v_{x}", but "x_{mass V}". */
static ChannelKind kind_of_letter(const HeadingWords *words, bool a_is_body)
{
    const char *first = words->text[0];
    bool is_alone = words->count == 1 || is_digit(words->text[1][0]);
    return is_any(first, "t") && !(words->count > 1 && is_any(words->text[1], "x|y|z"))
               ? CHANNEL_TIME
           : is_any(first, "v")               ? CHANNEL_VELOCITY
           : is_any(first, "a") && !a_is_body ? CHANNEL_ACCELERATION
           : is_any(first, "f")               ? CHANNEL_FORCE
           : is_any(first, "m|mass|질량") && words->count <= 2 &&
                   !is_any(words->text[words->count - 1], "x|y|z")
               ? CHANNEL_MASS
           : is_any(first, "s|d") && is_alone ? CHANNEL_POSITION
           : is_any(first, "p|r|k")           ? CHANNEL_OTHER
                                              : CHANNEL_NONE;
}

/* Blanks the words that it has used. */
static void read_quantity(Channel *channel, HeadingWords *words, bool a_is_body)
{
    for (int i = 0; i < words->count; i++) {
        for (int q = 0; q < COUNT_OF(QUANTITIES); q++) {
            /* After the quantity, "cm" is its unit; before it, a centre of mass. */
            bool is_unit = i > 0 && i == words->count - 1 && is_any(words->text[i], "cm|px");
            if (!is_unit && is_any(words->text[i], QUANTITIES[q].spellings)) {
                channel->kind =
                    QUANTITIES[q].kind > channel->kind ? QUANTITIES[q].kind : channel->kind;
                words->text[i][0] = '\0';
            }
        }
    }
    if (!channel->kind && words->count > 0) {
        channel->kind = kind_of_letter(words, a_is_body);
        if (channel->kind || is_any(words->text[0], "t")) {
            words->text[0][0] = '\0';
        }
    }
    for (int i = 0; i < words->count && channel->axis == AXIS_UNSAID; i++) {
        if (is_any(words->text[i], "x|y|z")) {
            channel->axis = (words->text[i][0] | ' ') - 'x';
            channel->kind = channel->kind ? channel->kind : CHANNEL_POSITION;
            words->text[i][0] = '\0';
        }
    }
}

/* Programs end a name in its unit: x1_mm, t_ms, v2_m_s. */
static void take_last_words(Channel *channel, HeadingWords *words)
{
    for (int count = 3; count > 0 && channel->unit == 0; count--) {
        Buffer unit = {0};
        for (int i = words->count - count; i > 0 && i < words->count; i++) {
            buffer_printf(&unit, "_%s", words->text[i]);
        }
        bool is_known = unit.length > 0 && is_any(unit.bytes + 1, "s|ms|us|sec|m|cm|mm|n|kg|g|m_s|"
                                                                  "cm_s|mm_s|mps|m_per_s");
        channel->unit = is_known ? find_unit(unit.bytes, channel->kind) : 0;
        words->count -= channel->unit > 0 ? count : 0;
        buffer_free(&unit);
    }
}

static void read_unit(Channel *channel, const char *unit, Buffer *body)
{
    for (ChannelKind kind = CHANNEL_POSITION; kind <= CHANNEL_VELOCITY && !channel->kind; kind++) {
        channel->kind = find_unit(unit, kind) > 0 ? kind : CHANNEL_NONE;
    }
    channel->unit = find_unit(unit, channel->kind);
    if (channel->unit == 0 && unit[0] != '\0') {
        /* The brackets may hold the body instead, as in "x (cart 1)". */
        bool is_name = strpbrk(unit, "0123456789 ") || strlen(unit) == 2 ||
                       is_any(unit + 1, "red|blue|green|yellow");
        channel->has_wrong_unit = !is_name;
        buffer_append_string(body, is_name ? unit + 1 : "");
    }
}

static Channel read_channel(const char *text, bool a_is_body)
{
    Channel channel = {.text = memory_copy_string(text), .axis = AXIS_UNSAID};
    char folded[SPELLING_LONGEST], unit[SPELLING_LONGEST];
    Buffer run = {0}, body = {0};
    HeadingWords words;
    spelling_fold(text, folded);
    take_run(folded, &run);
    take_unit(folded, unit);
    split_words(&words, folded);
    if (spelling_is_among(folded, "body|ball|cart|disc|puck|object|particle|id|name|track|marker|"
                                  "body id|ball id|disc id|puck id|track id|object id")) {
        channel.kind = unit[0] == '\0' ? CHANNEL_BODY : CHANNEL_NONE;
    } else if (spelling_is_among(folded, "run|trial|실험|회차")) {
        channel.kind = CHANNEL_RUN;
    } else {
        read_quantity(&channel, &words, a_is_body);
    }
    read_unit(&channel, unit, &body);
    take_last_words(&channel, &words);
    for (int i = 0; i < words.count; i++) {
        if (words.text[i][0] != '\0' && !is_any(words.text[i], "of|the")) {
            buffer_printf(&body, "%s%s", body.length > 0 ? " " : "", words.text[i]);
        }
    }
    channel.body = memory_copy_string(buffer_string(&body));
    channel.run = memory_copy_string(buffer_string(&run));
    buffer_free(&body);
    buffer_free(&run);
    return channel;
}

static void free_channel(Channel *channel)
{
    free(channel->text);
    free(channel->body);
    free(channel->run);
}

void channels_free(Channels *channels)
{
    for (int i = 0; i < channels->list.count; i++) {
        free_channel(&channels->list.items[i]);
    }
    ARRAY_FREE(&channels->list);
}

int channels_count(const Channels *channels, ChannelKind kind)
{
    int count = 0;
    for (int i = 0; i < channels->list.count; i++) {
        count += channels->list.items[i].kind == kind;
    }
    return count;
}

/* Beside "b_x", "a_x" is a body's position; otherwise it is an acceleration. */
static void read_headings(Channels *channels, const Cells *cells)
{
    bool a_is_body = false;
    for (int i = 0; i < cells->list.count && i < MOST_COLUMNS; i++) {
        char folded[SPELLING_LONGEST];
        HeadingWords words;
        spelling_fold(cells_at(cells, i), folded);
        split_words(&words, folded);
        a_is_body |= words.count > 0 && is_any(words.text[0], "b");
    }
    for (int i = 0; i < cells->list.count && i < MOST_COLUMNS; i++) {
        ARRAY_PUSH(&channels->list, read_channel(cells_at(cells, i), a_is_body));
    }
}

static void prefix(char **text, const char *before)
{
    char *joined = string_printf("%s%s%s", before, **text != '\0' ? " " : "", *text);
    free(*text);
    *text = joined;
}

/* A cell over a heading gives it a run, a quantity or a body. */
static void apply_upper_cell(Channel *channel, const char *text)
{
    Channel upper = read_channel(text, true);
    if (upper.run[0] != '\0' && channel->run[0] == '\0') {
        prefix(&channel->run, upper.run);
    } else if (upper.kind == CHANNEL_OTHER && strlen(text) > 2) {
        channel->kind = channel->kind >= CHANNEL_POSITION ? CHANNEL_OTHER : channel->kind;
    } else if (upper.kind >= CHANNEL_POSITION && upper.kind <= CHANNEL_FORCE &&
               upper.axis == AXIS_UNSAID && strlen(text) > 2 && upper.body[0] == '\0') {
        bool is_open = !channel->kind || channel->kind == CHANNEL_POSITION;
        channel->kind = is_open ? upper.kind : channel->kind;
        channel->unit = channel->unit > 0 || !is_open ? channel->unit : upper.unit;
    } else {
        prefix(&channel->body, text);
    }
    prefix(&channel->text, text);
    free_channel(&upper);
}

/* A cell also stands over the empty ones to its right. One alone at the left is a title. */
static void apply_upper_row(Channels *channels, const Cells *cells)
{
    int filled = 0;
    for (int i = 1; i < cells->list.count; i++) {
        filled += cells_at(cells, i)[0] != '\0';
    }
    const char *over = "";
    for (int i = 0; i < channels->list.count && filled > 0; i++) {
        over = cells_at(cells, i)[0] != '\0' ? cells_at(cells, i) : over;
        if (over[0] != '\0' && channels->list.items[i].text[0] != '\0') {
            apply_upper_cell(&channels->list.items[i], over);
        }
    }
}

/* OptiTrack labels each of its rows; other programs have one, just above the headings. */
static void read_rows_over(Channels *channels, const Head *head)
{
    Cells cells = {0};
    for (int row = channels->heading_row - 1;
         row >= 0 && row >= channels->heading_row - MOST_ROWS_OVER; row--) {
        const char *text = head->items[row].text;
        cells_split(&cells, text, channels->separator);
        bool is_names = is_any(cells_at(&cells, 0), "name") || is_any(cells_at(&cells, 1), "name");
        bool is_stated = strchr(text, '=') || number_begins(cells_at(&cells, 1)) ||
                         is_any(cells_at(&cells, 0), "trajectory_types|marker_names");
        if (is_names || (row == channels->heading_row - 1 && !is_stated)) {
            apply_upper_row(channels, &cells);
        }
    }
    cells_free(&cells);
}

static void read_rows_under(Channels *channels, const Head *head)
{
    Cells cells = {0};
    for (int row = channels->heading_row + 1; row < channels->data_row; row++) {
        cells_split(&cells, head->items[row].text, channels->separator);
        for (int i = 0; i < channels->list.count; i++) {
            Channel *channel = &channels->list.items[i];
            double unit = find_unit(cells_at(&cells, i), channel->kind);
            channel->unit = unit > 0 ? unit : channel->unit;
        }
    }
    cells_free(&cells);
}

static double number_in(const char *text)
{
    char *copy = memory_copy_string(text), *comma = strchr(copy, ',');
    if (comma) {
        *comma = '.';
    }
    double value = strtod(copy, NULL);
    free(copy);
    return value > 1e-9 && value < 1e12 ? value : 0;
}

/* Qualisys may leave the headings out, having named its markers above. */
static void name_markers(Channels *channels, const Head *head, const Cells *names)
{
    Cells numbers = {0}, headings = {0};
    Buffer text = {0};
    cells_split(&numbers, head->items[channels->data_row].text, channels->separator);
    int count = numbers.list.count - (cells_at(&numbers, numbers.list.count - 1)[0] == '\0');
    int markers = names->list.count - 1 - (cells_at(names, names->list.count - 1)[0] == '\0');
    buffer_append_string(&text, count == 3 * markers + 2 ? "Frame\tTime\t" : "");
    for (int i = 0; i < 3 * markers && i < MOST_COLUMNS; i++) {
        buffer_printf(&text, "%c%s", "XYZ"[i % 3], i + 1 < 3 * markers ? "\t" : "");
    }
    cells_split(&headings, buffer_string(&text), '\t');
    channels_free(channels);
    read_headings(channels, &headings);
    for (int i = 0, axis = 0; i < channels->list.count; i++) {
        if (channels->list.items[i].kind == CHANNEL_POSITION) {
            prefix(&channels->list.items[i].body, cells_at(names, 1 + axis++ / 3));
        }
    }
    cells_free(&numbers);
    cells_free(&headings);
    buffer_free(&text);
}

/* Motion capture states its rate and unit by name, or as Vicon does, gives the rate a line. */
static void read_preamble(Channels *channels, const Head *head)
{
    Cells cells = {0};
    for (int row = 0; row < channels->heading_row; row++) {
        char *text = memory_copy_string(head->items[row].text);
        for (char *at = strpbrk(text, ":="); at; at = strpbrk(at + 1, ":=")) {
            *at = channels->separator;
        }
        cells_split(&cells, text, channels->separator);
        for (int i = 0; i < cells.list.count && i < MOST_COLUMNS; i++) {
            const char *name = cells_at(&cells, i), *value = cells_at(&cells, i + 1);
            if (is_any(name, "frequency|fps|frame rate|sample rate|sampling rate|rate|"
                             "export frame rate")) {
                channels->rate = number_in(value);
            } else if (is_any(name, "length units|units|unit")) {
                channels->length_unit = find_unit(value, CHANNEL_POSITION);
            }
        }
        if (row == channels->heading_row - 2 && head->items[row].is_numbers &&
            cells_at(&cells, 1)[0] == '\0') {
            channels->rate = number_in(cells_at(&cells, 0));
        }
        channels->zero_is_lost |= is_any(cells_at(&cells, 0), "marker_names");
        free(text);
    }
    cells_free(&cells);
}

static bool has_motion(const Channels *channels)
{
    return channels_count(channels, CHANNEL_POSITION) + channels_count(channels, CHANNEL_VELOCITY) >
           0;
}

static bool is_recording(const Channels *channels)
{
    int clocks = channels_count(channels, CHANNEL_TIME) + channels_count(channels, CHANNEL_FRAME);
    int others =
        channels_count(channels, CHANNEL_ACCELERATION) + channels_count(channels, CHANNEL_FORCE);
    return (clocks > 0 || channels->rate > 0) && (has_motion(channels) || others > 0);
}

/* A row of data starts with a number, or has one after a name or two. */
static bool holds_numbers(const Head *head, int row, char separator)
{
    Cells cells = {0};
    cells_split(&cells, head->items[row].text, separator);
    int numbers = 0, words = 0;
    for (int i = 0; i < cells.list.count; i++) {
        numbers += number_begins(cells_at(&cells, i));
        words += !number_begins(cells_at(&cells, i)) && !number_is_missing(cells_at(&cells, i));
    }
    cells_free(&cells);
    return numbers > 0 && numbers >= words;
}

static bool try_row(Channels *channels, const Head *head, int row, char separator)
{
    *channels = (Channels){.heading_row = row, .data_row = row + 1, .separator = separator};
    if (holds_numbers(head, row, separator)) {
        return false;
    }
    for (; channels->data_row < head->count && !holds_numbers(head, channels->data_row, separator);
         channels->data_row++) {
        if (channels->data_row - row > MOST_ROWS_UNDER) {
            return false;
        }
    }
    /* Beside semicolons or tabs, a comma is a decimal mark. */
    if (channels->data_row == head->count ||
        (separator == ',' && strpbrk(head->items[channels->data_row].text, ";\t"))) {
        return false;
    }
    Cells cells = {0};
    cells_split(&cells, head->items[row].text, separator);
    read_headings(channels, &cells);
    read_rows_over(channels, head);
    read_rows_under(channels, head);
    read_preamble(channels, head);
    bool names_markers = is_any(cells_at(&cells, 0), "marker_names");
    if (names_markers) {
        channels->zero_is_lost = true;
        name_markers(channels, head, &cells);
    }
    cells_free(&cells);
    return is_recording(channels);
}

/* The file's own headings may still give the units. */
static bool name_channels(Channels *channels, const Head *head, const char *names)
{
    *channels = (Channels){0};
    int row = head_find_numbers(head, 0, &channels->separator);
    channels->heading_row = channels->data_row = row;
    Cells cells = {0};
    cells_split(&cells, names, ',');
    read_headings(channels, &cells);
    cells_split(&cells, row > 0 ? head->items[row - 1].text : "",
                row > 0 ? channels->separator : ',');
    for (int i = 0; i < channels->list.count; i++) {
        Channel *channel = &channels->list.items[i];
        const char *own = cells_at(&cells, i), *bracket = strrchr(own, '(');
        char *unit = bracket ? string_printf("%.*s", (int)strcspn(bracket, ")"), bracket)
                             : memory_copy_string(own);
        channel->unit = channel->unit > 0 ? channel->unit : find_unit(unit, channel->kind);
        free(unit);
    }
    cells_free(&cells);
    read_preamble(channels, head);
    return row >= 0 && is_recording(channels);
}

static int count_motions(const Channels *channels)
{
    return 2 * (channels_count(channels, CHANNEL_POSITION) +
                channels_count(channels, CHANNEL_VELOCITY)) +
           channels_count(channels, CHANNEL_TIME) + 1;
}

bool channels_find(Channels *channels, const Head *head, const AuditSetup *setup)
{
    if (setup->columns) {
        return name_channels(channels, head, setup->columns);
    }
    *channels = (Channels){0};
    int best = 0;
    for (int row = 0; row < head->count && !(has_motion(channels) && row >= channels->data_row);
         row++) {
        const char *text = head->items[row].text;
        bool are_headings_guessed = channels->zero_is_lost;
        for (const char *tried = SHEET_SEPARATORS; *tried != '\0' && !head->items[row].is_numbers;
             tried++) {
            Channels trial = {0};
            bool may_split = *tried == ' ' ? !strpbrk(text, ",;\t|") : strchr(text, *tried) != NULL;
            if (may_split && try_row(&trial, head, row, *tried) &&
                count_motions(&trial) + are_headings_guessed > best) {
                best = count_motions(&trial);
                channels_free(channels);
                *channels = trial;
            } else {
                channels_free(&trial);
            }
        }
    }
    return best > 0;
}
