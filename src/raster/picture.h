/* A picture as a list of shapes, painted in order. It is plain data, so one thread can build it
 * and another paint it. Units are pixels, with y down and (0, 0) the top left corner of the first
 * pixel. Positions are not snapped, and shapes may reach far outside the picture. One with a
 * coordinate that is not finite, or is beyond 1e100, is left out. */
#ifndef CAROM_RASTER_PICTURE_H
#define CAROM_RASTER_PICTURE_H

#include "base/color.h"
#include "base/vec2.h"
#include "raster/paint/stroke.h"
#include "raster/text/fonts.h"

typedef struct Picture Picture;

typedef struct {
    double width;                   /* of the shaft */
    double head_length, head_width; /* shrunk together when the arrow is too short for them */
    Color color;
} ArrowStyle;

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT
} Align;

Picture *picture_create(void);
void picture_destroy(Picture *picture);

/* Empties the picture, keeping its memory. */
void picture_begin(Picture *picture, int width, int height, Color background);
int picture_width(const Picture *picture);
int picture_height(const Picture *picture);

/* Of its size and all its shapes, the outlines of its glyphs among them, without painting. Equal
 * hashes mean equal pixels, and they are the same on every computer. */
uint64_t picture_hash(const Picture *picture);

/* Tracing outlines is most of the cost of a picture, and its hash does not need them. One that is
 * built while this is set has the same hash, but must not be painted. */
void picture_only_hash(Picture *picture, bool only_hashed);

/* Later shapes show only inside this rounded rectangle. Clips do not nest. */
void picture_clip(Picture *picture, Rect rect, double corner_radius);
void picture_unclip(Picture *picture);

void picture_disc(Picture *picture, Vec2 center, double radius, Color color);

/* The stroke is centred on the radius. */
void picture_circle(Picture *picture, Vec2 center, double radius, Stroke stroke);

/* A disc with a rim of another colour inside its radius. */
void picture_rimmed_disc(Picture *picture, Vec2 center, double radius, double rim_width, Color fill,
                         Color rim);

void picture_rect(Picture *picture, Rect rect, double corner_radius, Color color);
void picture_rect_outline(Picture *picture, Rect rect, double corner_radius, Stroke stroke);
void picture_polygon(Picture *picture, const Vec2 *points, int count, Color color);
void picture_line(Picture *picture, Vec2 from, Vec2 to, Stroke stroke);
void picture_polyline(Picture *picture, const Vec2 *points, int count, Stroke stroke);

/* The tip lands on `to`. */
void picture_arrow(Picture *picture, Vec2 from, Vec2 to, ArrowStyle style);

/* One line of UTF-8, with `anchor` on its baseline. `fonts` must outlive the picture. */
void picture_text(Picture *picture, Fonts *fonts, const char *text, Vec2 anchor, Align align,
                  TextStyle style, Color color);

/* A character of the icon font, if that is installed. Its bounds become `center` plus or minus
 * `right` and `down`, so it may be turned or mirrored. */
void picture_icon(Picture *picture, Fonts *fonts, uint32_t character, Vec2 center, Vec2 right,
                  Vec2 down, Color color);

#endif
