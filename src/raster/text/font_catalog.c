#include "raster/text/font_catalog.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

#include "base/memory.h"

struct FontCatalog {
    FcConfig *config;
    const FcFontSet *installed;
};

/* A family or, with that NULL, a character. */
typedef struct {
    const char *family;
    uint32_t character;
    int weight;
} Wish;

FontCatalog *font_catalog_create(void)
{
    FontCatalog *catalog = memory_allocate(1, sizeof *catalog);
    catalog->config = FcInitLoadConfigAndFonts();
    catalog->installed = catalog->config ? FcConfigGetFonts(catalog->config, FcSetSystem) : NULL;
    return catalog;
}

void font_catalog_destroy(FontCatalog *catalog)
{
    if (catalog->config) {
        FcConfigDestroy(catalog->config);
    }
    free(catalog);
}

static const char *text_of(const FcPattern *font, const char *property, int which)
{
    FcChar8 *text = NULL;
    return FcPatternGetString(font, property, which, &text) == FcResultMatch ? (char *)text : NULL;
}

static int number_of(const FcPattern *font, const char *property, int otherwise)
{
    int number = 0;
    return FcPatternGetInteger(font, property, 0, &number) == FcResultMatch ? number : otherwise;
}

static bool has_flag(const FcPattern *font, const char *property)
{
    FcBool flag = FcFalse;
    return FcPatternGetBool(font, property, 0, &flag) == FcResultMatch && flag;
}

static bool is_of_family(const FcPattern *font, const char *family)
{
    const char *name = NULL;
    for (int i = 0; (name = text_of(font, FC_FAMILY, i)); i++) {
        if (FcStrCmpIgnoreCase((const FcChar8 *)name, (const FcChar8 *)family) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_character(const FcPattern *font, uint32_t character)
{
    FcCharSet *characters = NULL;
    return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

/* A variable font is also listed once for each of its named weights, and those are taken. */
static bool grants(const FcPattern *font, Wish wish)
{
    bool suits =
        wish.family ? is_of_family(font, wish.family) : has_character(font, wish.character);
    return suits && text_of(font, FC_FILE, 0) && has_flag(font, FC_OUTLINE) &&
           !has_flag(font, FC_COLOR) && !has_flag(font, FC_VARIABLE);
}

/* Each kind of fault outweighs all those after it. */
static int demerits(const FcPattern *font, Wish wish)
{
    const char *family = text_of(font, FC_FAMILY, 0);
    int weight = FcWeightToOpenType(number_of(font, FC_WEIGHT, FC_WEIGHT_REGULAR));
    return 16000 * (number_of(font, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN) +
           8000 * (number_of(font, FC_WIDTH, FC_WIDTH_NORMAL) != FC_WIDTH_NORMAL) +
           4000 * (number_of(font, FC_SPACING, FC_PROPORTIONAL) != FC_PROPORTIONAL) +
           2000 * !(family && strstr(family, "Sans")) + abs(weight - wish.weight);
}

static bool is_listed_before(FontFile a, FontFile b)
{
    int order = strcmp(a.path, b.path);
    return order != 0 ? order < 0 : a.index < b.index;
}

static FontFile find(const FontCatalog *catalog, Wish wish)
{
    FontFile best = {0};
    int fewest = 0;
    for (int i = 0; catalog->installed && i < catalog->installed->nfont; i++) {
        const FcPattern *font = catalog->installed->fonts[i];
        if (!grants(font, wish)) {
            continue;
        }
        FontFile file = {text_of(font, FC_FILE, 0), number_of(font, FC_INDEX, 0)};
        int count = demerits(font, wish);
        if (!best.path || count < fewest || (count == fewest && is_listed_before(file, best))) {
            best = file;
            fewest = count;
        }
    }
    return best;
}

FontFile font_catalog_find_family(const FontCatalog *catalog, const char *family, int weight)
{
    return find(catalog, (Wish){.family = family, .weight = weight});
}

FontFile font_catalog_find_character(const FontCatalog *catalog, uint32_t character, int weight)
{
    return find(catalog, (Wish){.character = character, .weight = weight});
}
