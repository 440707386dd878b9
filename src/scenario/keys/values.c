#include "scenario/keys/values.h"

#include <stdio.h>
#include <string.h>

#include "base/figure.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "scenario/icons.h"
#include "scenario/limits.h"
#include "scenario/units/direction.h"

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
        buffer_printf(&remedy, ", or %s such as %s",
                      form->kind == FORM_COLOR ? "a code" : "a number",
                      form->kind == FORM_COLOR ? "\"#ff8000\"" : form->example);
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

static void conform_icon(Diagnostics *diagnostics, Node *node)
{
    node->number = icon_find(node->text);
    if (node->number != ICON_NONE) {
        return;
    }
    Suggestion suggestion = {.word = node->text};
    Buffer names = {0};
    for (const char *const *name = icon_names(); *name; name++) {
        suggestion_consider(&suggestion, *name);
        buffer_printf(&names, "%s%s", names.length == 0 ? "" : name[1] ? ", " : " or ", *name);
    }
    node_error(diagnostics, node,
               suggestion.best ? "there is no icon \"%.60s\"; did you mean \"%s\"?"
                               : "there is no icon \"%.60s\"; use %s",
               node->text, suggestion.best ? suggestion.best : names.bytes);
    buffer_free(&names);
}

static const char *remedy_for_sign(const Form *form)
{
    return form->dimension == DIMENSION_SPEED ? "give the direction with angle, such as angle: left"
                                              : "remove the minus sign";
}

void value_check_bounds(Diagnostics *diagnostics, Node *node, const char *label)
{
    const Form *form = node->form;
    double value = node->number;
    Unit unit;
    unit_find("", form->dimension, &unit);
    const char *gap = unit.symbol[0] ? " " : "";
    if (node->formula && !(value >= form->least && value <= form->most)) {
        node_error(diagnostics, node, "%s comes to %s%s%s, which it cannot be; check \"%s\"", label,
                   isfinite(value) ? figure(value, 4).text : "infinity", gap, unit.symbol,
                   node->text);
    } else if (value < 0 && form->least >= 0) {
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

static bool is_percentage(const Quantity *quantity)
{
    return strcmp(quantity->unit.symbol, "%") == 0;
}

static bool parse(const char *text, Dimension dimension, Quantity *quantity, Buffer *problem)
{
    return quantity_parse_marked(text, dimension, DECIMAL_ROUND_THOUSANDS, quantity, problem);
}

/* The unit stays a force, and its size becomes that of the mass which has that weight. */
static bool read_weight(const Conformer *conformer, const char *text, Quantity *quantity)
{
    if (conformer->gravity == 0 || !parse(text, DIMENSION_FORCE, quantity, NULL)) {
        return false;
    }
    quantity->value /= conformer->gravity;
    quantity->last_digit /= conformer->gravity;
    quantity->unit.per *= conformer->gravity;
    return true;
}

static bool read_turning(const char *text, Quantity *quantity)
{
    char folded[SPELLING_LONGEST];
    spelling_fold(text, folded);
    int sense = direction_remove_sense(folded);
    if (!parse(folded, DIMENSION_SPIN, quantity, NULL) || quantity->value < 0) {
        return false;
    }
    quantity->value = sense * quantity->value + 0.0;
    return true;
}

/* A force or momentum typed as "(3 i + 4 j) N" gives its text to both its size and its angle. */
static bool read_components(const Conformer *conformer, const char *text, const Form *form,
                            Quantity *quantity)
{
    Quantity other;
    if (form->dimension == DIMENSION_ANGLE && !form->is_turn) {
        return direction_parse_components(text, DIMENSION_FORCE, &other, quantity) ||
               direction_parse_components(text, DIMENSION_MOMENTUM, &other, quantity) ||
               direction_parse_components(text, DIMENSION_SPEED, &other, quantity);
    }
    return (conformer->flags & KEY_DIRECTED) &&
           direction_parse_components(text, form->dimension, quantity, &other);
}

/* One amount, in any of the ways that suit the form. */
static bool read_amount(const Conformer *conformer, const char *text, const Form *form,
                        Quantity *quantity, Buffer *problem)
{
    if (form->kind == FORM_INTEGER) {
        return read_integer(text, quantity, problem);
    }
    return parse(text, form->dimension, quantity, problem) ||
           (form->or_percentage && parse(text, DIMENSION_RATIO, quantity, NULL) &&
            is_percentage(quantity)) ||
           (form->dimension == DIMENSION_MASS && read_weight(conformer, text, quantity)) ||
           (form->dimension == DIMENSION_ANGLE && !form->is_turn &&
            direction_parse(text, quantity)) ||
           (form->dimension == DIMENSION_SPIN && read_turning(text, quantity)) ||
           read_components(conformer, text, form, quantity);
}

static void note_commas(Conformer *conformer, Node *node, const Quantity *quantity)
{
    conformer->has_decimal_comma |= quantity->has_decimal_comma;
    if (quantity->assumes_thousands) {
        ARRAY_PUSH(&conformer->thousands, node);
    }
}

static void note(Conformer *conformer, Node *node, const Quantity *quantity)
{
    node->notation = arena_allocate(conformer->arena, sizeof *node->notation);
    *node->notation = (Notation){.unit = arena_copy_string(conformer->arena, quantity->unit.symbol),
                                 .unit_size = unit_size(&quantity->unit),
                                 .precision = quantity->last_digit / 2,
                                 .has_unit = quantity->has_unit,
                                 .is_percentage = is_percentage(quantity)};
    node->number = quantity->value;
    note_commas(conformer, node, quantity);
}

static void note_exact(Conformer *conformer, Node *node, double value)
{
    Quantity exact = {.value = value};
    unit_find("", node->form->dimension, &exact.unit);
    note(conformer, node, &exact);
}

void values_judge_thousands(Conformer *conformer)
{
    for (int i = 0; i < conformer->thousands.count; i++) {
        Node *node = conformer->thousands.items[i];
        if (conformer->has_decimal_comma) {
            node_error(conformer->diagnostics, node,
                       "\"%s\" is ambiguous, since this file also has decimal commas; write "
                       "thousands with no comma, and decimals with a point",
                       node->text);
        } else {
            diagnostics_warning(conformer->diagnostics, node->place,
                                "the comma in %s is read as marking thousands; leave it out to "
                                "say so, or write a point if it marks decimals",
                                node->text);
        }
    }
}

const char *value_skip_unknown(const char *folded)
{
    char word[sizeof "unknown"];
    snprintf(word, sizeof word, "%.*s", (int)sizeof word - 1, folded);
    size_t length = folded[0] == '?' ? 1 : spelling_matches(word, "unknown") ? strlen(word) : 0;
    return length == 0 ? NULL : folded + length + (folded[length] == ' ');
}

/* Ends the text at the first of two signs, and returns what followed it; NULL if neither is in. */
static char *cut_at(char *text, const char *sign, const char *other)
{
    sign = strstr(text, sign) ? sign : other;
    char *at = strstr(text, sign);
    if (!at) {
        return NULL;
    }
    char *rest = at + strlen(sign);
    *(at > text && at[-1] == ' ' ? at - 1 : at) = '\0';
    return rest + (*rest == ' ');
}

static bool read_tolerance(const Conformer *conformer, Node *node, const char *text)
{
    Notation *notation = node->notation;
    Quantity within;
    if (parse(text, DIMENSION_RATIO, &within, NULL) && is_percentage(&within)) {
        notation->precision = within.value * (notation->is_percentage ? 1 : fabs(notation->claim));
    } else if (read_amount(conformer, text, node->form, &within, NULL)) {
        notation->precision = within.value * (within.has_unit ? 1 : notation->unit_size);
    } else {
        return false;
    }
    return within.value >= 0;
}

/* The "4.58 m/s ± 2%" after "? =". A bare number is in the unit that was asked for. */
static void read_claim(Conformer *conformer, Node *node, char *text, const char *label)
{
    Notation *notation = node->notation;
    const char *tolerance = cut_at(text, "±", "within");
    Quantity claim;
    Buffer problem = {0};
    if (!read_amount(conformer, text, node->form, &claim, &problem)) {
        node_error(conformer->diagnostics, node, "%s: the claimed answer %s", label, problem.bytes);
    } else if (notation->has_unit && claim.has_unit && node->form->or_percentage &&
               notation->is_percentage != is_percentage(&claim)) {
        node_error(conformer->diagnostics, node,
                   "%s is asked for in one way and claimed in another; write ? = %s", label, text);
    } else {
        double scale = claim.has_unit ? 1 : notation->unit_size;
        if (notation->has_unit) {
            note_commas(conformer, node, &claim);
        } else {
            note(conformer, node, &claim);
            notation = node->notation;
        }
        node->number = notation->claim = claim.value * scale;
        notation->precision = claim.last_digit * scale / 2;
        notation->claim_text = arena_copy_string(conformer->arena, text);
        if (tolerance && !read_tolerance(conformer, node, tolerance)) {
            node_error(conformer->diagnostics, node,
                       "%s: \"%s\" is no tolerance; write a percentage such as 2%%, or an amount",
                       label, tolerance);
        }
    }
    buffer_free(&problem);
}

/* `rest` follows the "?": a unit to print in, a claimed answer, both or neither. */
static void conform_unknown(Conformer *conformer, Node *node, const char *rest, const char *label)
{
    const Form *form = node->form;
    if (form->kind != FORM_NUMBER || (conformer->flags & KEY_PLAIN)) {
        node_error(conformer->diagnostics, node,
                   "%s cannot be asked for; write a value such as %s, or remove it", label,
                   form->example);
        return;
    }
    char unit[SPELLING_LONGEST];
    snprintf(unit, sizeof unit, "%s", rest);
    char *claim = cut_at(unit, "=", "≈");
    char *one = string_printf("1 %s", unit);
    Quantity asked;
    bool is_unit = read_amount(conformer, one, form, &asked, NULL) &&
                   fabs(asked.value / unit_size(&asked.unit) - 1) < 1e-9;
    free(one);
    if (!is_unit) {
        const char *usual = dimension_usual_units(form->dimension);
        node_error(
            conformer->diagnostics, node,
            "%s: \"%s\" is no unit of %s; write ? alone, ? = and the book's answer, or ? and "
            "%s",
            label, unit, dimension_name(form->dimension), usual ? usual : "no unit");
        return;
    }
    asked.value = asked.last_digit = 0;
    note(conformer, node, &asked);
    node->unknown = true;
    if (claim) {
        read_claim(conformer, node, claim, label);
    }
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

/* Returns false if the text is not meant as a formula. */
static bool conform_formula(Conformer *conformer, Node *node, const char *label)
{
    Dimension dimension = node->form->dimension;
    FormulaUse use = {dimension, dimension == DIMENSION_MASS ? conformer->gravity : 0,
                      conformer->flags & KEY_OUTCOME};
    Quantity quantity;
    Buffer problem = {0};
    FormulaStatus status = formula_read(conformer->arena, &conformer->scope, node->text, use,
                                        &quantity, &node->formula, &problem);
    if (status == FORMULA_REFUSED) {
        node_error(conformer->diagnostics, node, "%s: %s", label, problem.bytes);
    } else if (node->formula && (conformer->flags & KEY_PLAIN)) {
        node_error(conformer->diagnostics, node,
                   "%s cannot name other values here; write a value such as %s", label,
                   node->form->example);
        node->formula = NULL;
    } else if (status == FORMULA_READ) {
        note(conformer, node, &quantity);
        if (!node->formula) {
            value_check_bounds(conformer->diagnostics, node, label);
        }
    }
    buffer_free(&problem);
    return status != FORMULA_NONE;
}

static void refuse_number(Diagnostics *diagnostics, Node *node, const char *label,
                          const char *problem)
{
    const Form *form = node->form;
    if (strpbrk(node->text, "0123456789") || quantity_advice(node->text, form->dimension)) {
        node_error(diagnostics, node, "%s: %s", label, problem);
    } else if (!form->words) {
        node_error(diagnostics, node, "%s: \"%.60s\" is not a number; write a value such as %s",
                   label, node->text, form->example);
    } else {
        refuse_word(diagnostics, node, form, label);
    }
}

static void conform_number(Conformer *conformer, Node *node, const Form *form, const char *label)
{
    Quantity quantity;
    Buffer problem = {0};
    char folded[SPELLING_LONGEST];
    if (read_amount(conformer, node->text, form, &quantity, &problem)) {
        note(conformer, node, &quantity);
        value_check_bounds(conformer->diagnostics, node, label);
        warn_of_lost_percent(conformer->diagnostics, node, form, &quantity);
    } else if (spelling_fold(node->text, folded) && value_skip_unknown(folded)) {
        conform_unknown(conformer, node, value_skip_unknown(folded), label);
    } else if (form->kind == FORM_INTEGER || !conform_formula(conformer, node, label)) {
        refuse_number(conformer->diagnostics, node, label, problem.bytes);
    }
    buffer_free(&problem);
}

void value_conform(Conformer *conformer, Node *node, const Form *form, const char *label)
{
    const Word *word = form_find_word(form, node->text);
    node->form = form;
    if (word) {
        note_exact(conformer, node, word->value);
    } else if (form->kind == FORM_TEXT) {
        conform_text(conformer->diagnostics, node, form, label);
    } else if (form->kind == FORM_ICON) {
        conform_icon(conformer->diagnostics, node);
    } else if (form->kind == FORM_NUMBER || form->kind == FORM_INTEGER) {
        conform_number(conformer, node, form, label);
    } else if (form->kind != FORM_COLOR || !read_color_code(node)) {
        refuse_word(conformer->diagnostics, node, form, label);
    }
}
