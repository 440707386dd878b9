#include "raster/text/typeface.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include "base/buffer.h"
#include "base/hash.h"

struct Typeface {
    char *name;
    hb_blob_t *file; /* mapped, so that only the pages in use are read */
    hb_font_t *shaper;
    FT_Library library;
    FT_Face face;
    Glyph **glyphs; /* by index, each NULL until asked for */
    unsigned glyph_count;
};

static bool open_face(Typeface *typeface, int index)
{
    unsigned size = 0;
    const char *bytes = hb_blob_get_data(typeface->file, &size);
    return size > 0 && FT_Init_FreeType(&typeface->library) == 0 &&
           FT_New_Memory_Face(typeface->library, (const FT_Byte *)bytes, size, index,
                              &typeface->face) == 0 &&
           FT_IS_SCALABLE(typeface->face) && typeface->face->units_per_EM > 0;
}

static bool open_shaper(Typeface *typeface, int index)
{
    hb_face_t *face = hb_face_create(typeface->file, (unsigned)index);
    typeface->glyph_count = hb_face_get_glyph_count(face);
    typeface->shaper = hb_font_create(face);
    hb_face_destroy(face);
    return typeface->glyph_count > 0;
}

Typeface *typeface_open(FontFile file)
{
    Typeface *typeface = memory_allocate(1, sizeof *typeface);
    typeface->file = hb_blob_create_from_file(file.path);
    if (!open_face(typeface, file.index) || !open_shaper(typeface, file.index)) {
        typeface_close(typeface);
        return NULL;
    }
    FT_Face face = typeface->face;
    typeface->name = string_printf("%s %s", face->family_name ? face->family_name : "Unnamed",
                                   face->style_name ? face->style_name : "Regular");
    typeface->glyphs = memory_allocate(typeface->glyph_count, sizeof(Glyph *));
    return typeface;
}

void typeface_close(Typeface *typeface)
{
    if (!typeface) {
        return;
    }
    for (unsigned i = 0; typeface->glyphs && i < typeface->glyph_count; i++) {
        if (typeface->glyphs[i]) {
            ARRAY_FREE(&typeface->glyphs[i]->curves);
            free(typeface->glyphs[i]);
        }
    }
    free(typeface->glyphs);
    FT_Done_FreeType(typeface->library);
    hb_font_destroy(typeface->shaper);
    hb_blob_destroy(typeface->file);
    free(typeface->name);
    free(typeface);
}

unsigned typeface_index(const Typeface *typeface, uint32_t character)
{
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(typeface->shaper, character, &glyph) ? glyph : 0;
}

hb_font_t *typeface_shaper(const Typeface *typeface)
{
    return typeface->shaper;
}

double typeface_em(const Typeface *typeface)
{
    return typeface->face->units_per_EM;
}

typedef struct {
    Glyph *glyph;
    double em;
    Vec2 position;
} Tracer;

static Vec2 in_ems(const Tracer *tracer, const FT_Vector *point)
{
    return vec2((double)point->x / tracer->em, (double)-point->y / tracer->em);
}

static int add_curve(Tracer *tracer, Vec2 first, Vec2 second, Vec2 end)
{
    glyph_add_curve(tracer->glyph, (Cubic){{tracer->position, first, second, end}});
    tracer->position = end;
    return 0;
}

static int move_to(const FT_Vector *to, void *context)
{
    Tracer *tracer = context;
    tracer->position = in_ems(tracer, to);
    return 0;
}

static int line_to(const FT_Vector *to, void *context)
{
    Tracer *tracer = context;
    Vec2 end = in_ems(tracer, to);
    return add_curve(tracer, vec2_lerp(tracer->position, end, 1.0 / 3),
                     vec2_lerp(tracer->position, end, 2.0 / 3), end);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *context)
{
    Tracer *tracer = context;
    Vec2 end = in_ems(tracer, to);
    return add_curve(tracer, vec2_lerp(tracer->position, in_ems(tracer, control), 2.0 / 3),
                     vec2_lerp(end, in_ems(tracer, control), 2.0 / 3), end);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *context)
{
    return add_curve(context, in_ems(context, first), in_ems(context, second), in_ems(context, to));
}

/* Unscaled outlines are the font's own numbers, the same under every version of FreeType. */
static Glyph *load_glyph(const Typeface *typeface, unsigned index)
{
    /* Doubling the coordinates keeps the points that TrueType implies midway from being rounded. */
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, .shift = 1};
    Glyph *glyph = memory_allocate(1, sizeof *glyph);
    glyph->bounds = rect_empty();
    if (FT_Load_Glyph(typeface->face, index, FT_LOAD_NO_SCALE) == 0 &&
        typeface->face->glyph->format == FT_GLYPH_FORMAT_OUTLINE) {
        Tracer tracer = {.glyph = glyph, .em = 2 * typeface_em(typeface)};
        FT_Outline_Decompose(&typeface->face->glyph->outline, &steps, &tracer);
    }
    return glyph;
}

const Glyph *typeface_glyph(Typeface *typeface, unsigned index)
{
    index = index < typeface->glyph_count ? index : 0;
    if (!typeface->glyphs[index]) {
        typeface->glyphs[index] = load_glyph(typeface, index);
    }
    return typeface->glyphs[index];
}

const char *typeface_name(const Typeface *typeface)
{
    return typeface->name;
}

uint64_t typeface_file_hash(const Typeface *typeface)
{
    unsigned size = 0;
    const char *bytes = hb_blob_get_data(typeface->file, &size);
    return hash_bytes(HASH_START, bytes, size);
}
