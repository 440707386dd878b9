#include "report/data/csv_style.h"

void csv_append_heading(Buffer *line, CsvStyle style, const char *heading)
{
    if (line->length > 0) {
        buffer_append(line, &style.separator, 1);
    } else if (style.has_bom) {
        buffer_append_string(line, "\xEF\xBB\xBF");
    }
    buffer_append_string(line, heading);
}

static bool starts_formula(const char *text)
{
    while (*text == ' ') {
        text++;
    }
    return *text == '=' || *text == '+' || *text == '-' || *text == '@' || *text == '\t' ||
           *text == '\r';
}

/* Either separator is quoted, in case the file is opened under the other convention. */
static bool is_plain(char byte)
{
    return (unsigned char)byte >= ' ' && byte != ',' && byte != ';' && byte != '"';
}

void csv_append_text(Buffer *line, const char *text)
{
    size_t plain = 0;
    while (is_plain(text[plain])) {
        plain++;
    }
    bool is_formula = starts_formula(text);
    if (text[plain] == '\0' && !is_formula) {
        buffer_append(line, text, plain);
        return;
    }
    buffer_append_string(line, is_formula ? "\"'" : "\"");
    for (; *text != '\0'; text++) {
        buffer_append(line, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    buffer_append_string(line, "\"");
}
