#include "raster/text/font_catalog.h"

#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <string.h>

#include "base/memory.h"

typedef enum {
    FACE_UNTRIED,
    FACE_USABLE,
    FACE_UNUSABLE
} Usability;

struct FontCatalog {
    FcConfig *config;
    const FcFontSet *installed;
    Usability *usability; /* of each */
};

/* A family or, with that NULL, a character. */
typedef struct {
    const char *family;
    uint32_t character;
    int weight;
} FontQuery;

FontCatalog *font_catalog_create(void)
{
    FontCatalog *catalog = memory_allocate(1, sizeof *catalog);
    catalog->config = FcInitLoadConfigAndFonts();
    catalog->installed = catalog->config ? FcConfigGetFonts(catalog->config, FcSetSystem) : NULL;
    catalog->usability = memory_allocate(catalog->installed ? (size_t)catalog->installed->nfont : 0,
                                         sizeof(Usability));
    return catalog;
}

void font_catalog_destroy(FontCatalog *catalog)
{
    if (catalog->config) {
        FcConfigDestroy(catalog->config);
    }
    free(catalog->usability);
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
static bool matches(const FcPattern *font, FontQuery query)
{
    bool suits =
        query.family ? is_of_family(font, query.family) : has_character(font, query.character);
    return suits && has_flag(font, FC_OUTLINE) && !has_flag(font, FC_COLOR) &&
           !has_flag(font, FC_VARIABLE);
}

/* Each kind of fault outweighs all those after it. */
static int penalty(const FcPattern *font, FontQuery query)
{
    const char *family = text_of(font, FC_FAMILY, 0);
    int weight = FcWeightToOpenType(number_of(font, FC_WEIGHT, FC_WEIGHT_REGULAR));
    return 16000 * (number_of(font, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN) +
           8000 * (number_of(font, FC_WIDTH, FC_WIDTH_NORMAL) != FC_WIDTH_NORMAL) +
           4000 * (number_of(font, FC_SPACING, FC_PROPORTIONAL) != FC_PROPORTIONAL) +
           2000 * !(family && strstr(family, "Sans")) + abs(weight - query.weight);
}

static bool is_listed_before(FontFile a, FontFile b)
{
    int order = strcmp(a.path, b.path);
    return order != 0 ? order < 0 : a.index < b.index;
}

static FontFile file_of(const FcPattern *font)
{
    const char *path = text_of(font, FC_FILE, 0);
    return (FontFile){path ? path : "", .index = number_of(font, FC_INDEX, 0)};
}

/* Among those not yet found unusable; -1 if there is none. */
static int best_match(const FontCatalog *catalog, FontQuery query, bool *passed_over)
{
    int best = -1;
    int least = 0;
    for (int i = 0; catalog->installed && i < catalog->installed->nfont; i++) {
        FcPattern *const *fonts = catalog->installed->fonts;
        if (!matches(fonts[i], query)) {
            continue;
        }
        int count = penalty(fonts[i], query);
        if (catalog->usability[i] == FACE_UNUSABLE) {
            *passed_over = true;
        } else if (best < 0 || count < least ||
                   (count == least && is_listed_before(file_of(fonts[i]), file_of(fonts[best])))) {
            best = i;
            least = count;
        }
    }
    return best;
}

/* Fontconfig lists all that FreeType reads, of which HarfBuzz reads only TrueType and OpenType. */
static bool can_shape(FontFile file)
{
    hb_blob_t *blob = hb_blob_create_from_file(file.path);
    hb_face_t *face = hb_face_create(blob, (unsigned)file.index);
    bool has_glyphs = hb_face_get_glyph_count(face) > 0;
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return has_glyphs;
}

static FontFile find(const FontCatalog *catalog, FontQuery query)
{
    bool passed_over = false;
    for (int best; (best = best_match(catalog, query, &passed_over)) >= 0;) {
        FontFile file = file_of(catalog->installed->fonts[best]);
        if (catalog->usability[best] == FACE_UNTRIED) {
            catalog->usability[best] = can_shape(file) ? FACE_USABLE : FACE_UNUSABLE;
        }
        if (catalog->usability[best] == FACE_USABLE) {
            return file;
        }
    }
    return (FontFile){.only_unusable = passed_over};
}

FontFile font_catalog_find_family(const FontCatalog *catalog, const char *family, int weight)
{
    return find(catalog, (FontQuery){.family = family, .weight = weight});
}

FontFile font_catalog_find_character(const FontCatalog *catalog, uint32_t character, int weight)
{
    return find(catalog, (FontQuery){.character = character, .weight = weight});
}
