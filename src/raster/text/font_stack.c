#include "raster/text/font_stack.h"

#include "base/paths.h"

typedef struct {
    const char *name;
    int weights[WEIGHT_COUNT];
} Family;

static const Family LATIN = {"Inter", {400, 500, 600}};

/* Only weights that every installation has, so that all draw the same pixels. */
static const Family KOREAN = {"Noto Sans CJK KR", {400, 400, 700}};

static const char ICON_FAMILY[] = "Material Icons";

enum {
    MAX_LAYERS = 3,
    FIRST_HANGUL_SYLLABLE = 0xAC00
};

typedef struct {
    FontFile file;
    Typeface *typeface; /* NULL until needed */
} Layer;

typedef struct {
    char *path;
    int index;
    Typeface *typeface; /* NULL if the file could not be read */
} Opened;

struct FontStack {
    FontCatalog *catalog;
    Layer layers[MAX_LAYERS][WEIGHT_COUNT];
    int layer_count;
    Typeface *icons;
    bool sought_icons;
    ARRAY(Opened) opened;
};

static Typeface *open_once(FontStack *stack, FontFile file)
{
    if (!file.path) {
        return NULL;
    }
    for (int i = 0; i < stack->opened.count; i++) {
        const Opened *opened = &stack->opened.items[i];
        if (opened->index == file.index && strcmp(opened->path, file.path) == 0) {
            return opened->typeface;
        }
    }
    Typeface *typeface = typeface_open(file);
    ARRAY_PUSH(&stack->opened, (Opened){memory_copy_string(file.path), file.index, typeface});
    return typeface;
}

static Typeface *layer_typeface(FontStack *stack, int depth, Weight weight)
{
    Layer *layer = &stack->layers[depth][weight];
    if (!layer->typeface) {
        layer->typeface = open_once(stack, layer->file);
    }
    return layer->typeface;
}

static bool push_family(FontStack *stack, const char *name, const int *weights)
{
    Layer *layers = stack->layers[stack->layer_count];
    for (int weight = 0; weight < WEIGHT_COUNT; weight++) {
        layers[weight].file = font_catalog_find_family(stack->catalog, name, weights[weight]);
    }
    bool is_installed = layers[0].file.path != NULL;
    stack->layer_count += is_installed;
    return is_installed;
}

static bool push_file(FontStack *stack, const char *path)
{
    Typeface *typeface = open_once(stack, (FontFile){.path = path});
    for (int weight = 0; weight < WEIGHT_COUNT; weight++) {
        stack->layers[stack->layer_count][weight].typeface = typeface;
    }
    stack->layer_count += typeface != NULL;
    return typeface != NULL;
}

static bool names_a_file(const char *font)
{
    return strchr(font, '/') || path_has_ending(font, ".ttf") || path_has_ending(font, ".otf") ||
           path_has_ending(font, ".ttc");
}

static Status push_preferred(FontStack *stack, const char *font, Diagnostics *diagnostics)
{
    if (names_a_file(font) && !push_file(stack, font)) {
        return diagnostics_failure(diagnostics,
                                   "the font file '%s' is missing or is not a font; set video.font "
                                   "to a TrueType or OpenType file, or remove it",
                                   font);
    }
    if (!names_a_file(font) && !push_family(stack, font, LATIN.weights)) {
        return diagnostics_failure(
            diagnostics,
            "the font '%s' is %s; set video.font to a TrueType or OpenType family "
            "that `fc-list : family` lists or to a font file, or remove it",
            font,
            stack->layers[stack->layer_count][0].file.only_unusable
                ? "installed only in a format that carom cannot read"
                : "not installed");
    }
    return STATUS_OK;
}

static Status push_defaults(FontStack *stack, Diagnostics *diagnostics)
{
    if (!push_family(stack, LATIN.name, LATIN.weights) && stack->layer_count == 0) {
        return diagnostics_failure(diagnostics,
                                   "the font %s is not installed; install it (on Debian: sudo apt "
                                   "install fonts-inter), or set video.font to another",
                                   LATIN.name);
    }
    push_family(stack, KOREAN.name, KOREAN.weights);
    return STATUS_OK;
}

static Status check_usable(FontStack *stack, const char *language, Diagnostics *diagnostics)
{
    for (Weight weight = 0; weight < WEIGHT_COUNT; weight++) {
        if (!font_stack_top(stack, weight)) {
            return diagnostics_failure(diagnostics,
                                       "cannot read the font file '%s'; install it again, or set "
                                       "video.font to a TrueType or OpenType font",
                                       stack->layers[0][weight].file.path);
        }
    }
    if (strcmp(language, "ko") == 0 &&
        !font_stack_find(stack, FIRST_HANGUL_SYLLABLE, WEIGHT_REGULAR)) {
        return diagnostics_failure(diagnostics,
                                   "no installed font has Korean letters; install %s (on Debian: "
                                   "sudo apt install fonts-noto-cjk)",
                                   KOREAN.name);
    }
    return STATUS_OK;
}

Status font_stack_create(FontStack **stack, const char *preferred, const char *language,
                         Diagnostics *diagnostics)
{
    *stack = memory_allocate(1, sizeof **stack);
    (*stack)->catalog = font_catalog_create();
    Status status = preferred ? push_preferred(*stack, preferred, diagnostics) : STATUS_OK;
    if (status == STATUS_OK) {
        status = push_defaults(*stack, diagnostics);
    }
    if (status == STATUS_OK) {
        status = check_usable(*stack, language, diagnostics);
    }
    if (status != STATUS_OK) {
        font_stack_destroy(*stack);
        *stack = NULL;
    }
    return status;
}

void font_stack_destroy(FontStack *stack)
{
    for (int i = 0; i < stack->opened.count; i++) {
        typeface_close(stack->opened.items[i].typeface);
        free(stack->opened.items[i].path);
    }
    ARRAY_FREE(&stack->opened);
    font_catalog_destroy(stack->catalog);
    free(stack);
}

Typeface *font_stack_top(FontStack *stack, Weight weight)
{
    return layer_typeface(stack, 0, weight);
}

static Typeface *if_it_has(Typeface *typeface, uint32_t character)
{
    return typeface && typeface_index(typeface, character) != 0 ? typeface : NULL;
}

Typeface *font_stack_find(FontStack *stack, uint32_t character, Weight weight)
{
    for (int depth = 0; depth < stack->layer_count; depth++) {
        Typeface *typeface = if_it_has(layer_typeface(stack, depth, weight), character);
        if (typeface) {
            return typeface;
        }
    }
    FontFile file = font_catalog_find_character(stack->catalog, character, LATIN.weights[weight]);
    return if_it_has(open_once(stack, file), character);
}

Typeface *font_stack_icons(FontStack *stack)
{
    if (!stack->sought_icons) {
        stack->sought_icons = true;
        stack->icons = open_once(stack, font_catalog_find_family(stack->catalog, ICON_FAMILY, 400));
    }
    return stack->icons;
}
