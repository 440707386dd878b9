/* The installed fonts. The choice among them ignores fontconfig's substitution rules, which differ
 * between computers and would return some font whatever was asked for. */
#ifndef CAROM_RASTER_TEXT_FONT_CATALOG_H
#define CAROM_RASTER_TEXT_FONT_CATALOG_H

#include <stdbool.h>
#include <stdint.h>

typedef struct FontCatalog FontCatalog;

typedef struct {
    const char *path;   /* NULL if there is none; owned by the catalog */
    int index;          /* of the face within the file */
    bool only_unusable; /* there is none, but for files such as Type 1 or WOFF */
} FontFile;

FontCatalog *font_catalog_create(void);
void font_catalog_destroy(FontCatalog *catalog);

/* Each gives the usable upright face nearest to `weight`, where 400 is regular and 700 is bold. */
FontFile font_catalog_find_family(const FontCatalog *catalog, const char *family, int weight);
FontFile font_catalog_find_character(const FontCatalog *catalog, uint32_t character, int weight);

#endif
