#include "scenario/keys/scalars.h"

#include <string.h>

#include "base/figure.h"
#include "base/utf8.h"
#include "scenario/hints/stray_words.h"
#include "scenario/limits.h"
#include "scenario/units/quantity.h"

static void conform_text(Diagnostics *diagnostics, Node *node, const Form *form, const char *label)
{
    bool is_prose = form->most > LIMIT_NAME_CHARACTERS;
    int length = 0;
    bool is_printable = true;
    for (const char *at = node->text; *at; length++) {
        uint32_t code = utf8_next(&at);
        is_printable &= utf8_printable(code) != UTF8_REPLACEMENT || (code == '\n' && is_prose);
    }
    if (node->comment) {
        node_error(diagnostics, node,
                   "%s is cut short, because YAML takes \"%s\" for a comment; put the whole text "
                   "in quotes, or if it is a comment, write # and a space before its first word",
                   label, node->comment);
    } else if (length > form->most) {
        node_error(diagnostics, node, "%s is %d characters long; shorten it to at most %.0f", label,
                   length, form->most);
    } else if (!is_printable) {
        node_error(diagnostics, node,
                   "%s holds a control character or a damaged letter; retype it, and put text "
                   "with a backslash in single quotes",
                   label);
    }
}

static void refuse_word(Diagnostics *diagnostics, Node *node, const Form *form, const char *label)
{
    Buffer remedy = {0};
    if (!form_suggest(form, node->text, &remedy) && form->kind != FORM_WORD &&
        form->kind != FORM_FLAG) {
        buffer_printf(&remedy, ", or %s",
                      form->kind == FORM_COLOR ? "a code such as \"#ff8000\"" : "a number");
    }
    node_error(diagnostics, node, "%s cannot be \"%.60s\"; %s", label, node->text, remedy.bytes);
    buffer_free(&remedy);
}

/* #rrggbb, rrggbb or #rgb. */
static bool read_color_code(Node *node)
{
    const char *digits = node->text + (node->text[0] == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] != '\0' || (count != 6 && (count != 3 || digits == node->text))) {
        return false;
    }
    unsigned long code = strtoul(digits, NULL, 16);
    if (count == 3) {
        code = 0x11 * ((code & 0xf00) << 8 | (code & 0xf0) << 4 | (code & 0xf));
    }
    node->number = (double)code;
    return true;
}

static const char *remedy_for_sign(const Form *form)
{
    return form->dimension == DIMENSION_SPEED
               ? "give the direction with angle, which is 180 for leftwards"
               : "remove the minus sign";
}

static void check_bounds(Diagnostics *diagnostics, Node *node, const Form *form, const char *label)
{
    double value = node->number;
    Unit unit;
    unit_find("", form->dimension, &unit);
    const char *gap = unit.symbol[0] ? " " : "";
    if (value < 0 && form->least >= 0) {
        node_error(diagnostics, node, "%s cannot be negative; %s", label, remedy_for_sign(form));
    } else if (value == 0 && form->least > 0) {
        node_error(diagnostics, node, "%s must be more than 0; write a value such as %s", label,
                   form->example);
    } else if (value < form->least || value > form->most) {
        Figure least = figure(form->least, 9);
        Figure most =
            form->kind == FORM_INTEGER ? figure_count((int64_t)form->most) : figure(form->most, 9);
        node_error(diagnostics, node, "%s %s is past the limit; keep it between %s and %s%s%s",
                   label, node->text, least.text, most.text, gap, unit.symbol);
    } else if (value != 0 && fabs(value) < LIMIT_TINY) {
        node_error(diagnostics, node, "%s %s is too small to work with; write 0, or at least %s",
                   label, node->text, figure(LIMIT_TINY, 1).text);
    }
}

/* Nobody counts in thousandths, so 1,500 is fifteen hundred. 10.000 could be ten or ten thousand.
 */
static bool read_integer(const char *text, Quantity *quantity, Buffer *problem)
{
    Quantity other;
    if (!quantity_parse_marked(text, DIMENSION_NUMBER, DECIMAL_POINT, quantity, problem)) {
        return false;
    }
    if (quantity_parse_marked(text, DIMENSION_NUMBER, DECIMAL_COMMA, &other, NULL) &&
        other.value > quantity->value && other.value > 0) {
        buffer_printf(problem,
                      "\"%s\" is ambiguous, since a point can mark thousands or decimals; "
                      "write the digits alone",
                      text);
        return false;
    }
    if (quantity->value != floor(quantity->value)) {
        buffer_printf(problem, "\"%s\" is not a whole number; round it", text);
        return false;
    }
    return true;
}

static bool read_number(const char *text, const Form *form, Quantity *quantity, Buffer *problem)
{
    if (form->kind == FORM_INTEGER) {
        return read_integer(text, quantity, problem);
    }
    return quantity_parse(text, form->dimension, quantity, problem) ||
           (form->or_percentage && quantity_parse(text, DIMENSION_RATIO, quantity, NULL) &&
            strcmp(quantity->unit.symbol, "%") == 0);
}

static void warn_of_lost_percent(Diagnostics *diagnostics, const Node *node, const Form *form,
                                 const Quantity *quantity)
{
    bool is_restitution = form_find_word(form, "elastic");
    if (is_restitution && !node->broken && !quantity->has_unit && quantity->value >= 10) {
        diagnostics_warning(diagnostics, node->place,
                            "a restitution of %s makes balls part that many times faster than "
                            "they met; write %s%% if it is a percentage, or %sx if it is meant",
                            node->text, node->text, node->text);
    }
}

static void conform_number(Diagnostics *diagnostics, Node *node, const Form *form,
                           const char *label)
{
    Quantity quantity;
    Buffer problem = {0};
    if (read_number(node->text, form, &quantity, &problem)) {
        node->number = quantity.value;
        check_bounds(diagnostics, node, form, label);
        warn_of_lost_percent(diagnostics, node, form, &quantity);
    } else if (strpbrk(node->text, "0123456789") ||
               stray_words_remedy(node->text, form->dimension)) {
        node_error(diagnostics, node, "%s: %s", label, problem.bytes);
    } else if (!form->words) {
        node_error(diagnostics, node, "%s: \"%.60s\" is not a number; write a value such as %s",
                   label, node->text, form->example);
    } else {
        refuse_word(diagnostics, node, form, label);
    }
    buffer_free(&problem);
}

void scalar_conform(Diagnostics *diagnostics, Node *node, const Form *form, const char *label)
{
    const Word *word = form_find_word(form, node->text);
    if (word) {
        node->number = word->value;
    } else if (form->kind == FORM_TEXT) {
        conform_text(diagnostics, node, form, label);
    } else if (form->kind == FORM_NUMBER || form->kind == FORM_INTEGER) {
        conform_number(diagnostics, node, form, label);
    } else if (form->kind != FORM_COLOR || !read_color_code(node)) {
        refuse_word(diagnostics, node, form, label);
    }
}
