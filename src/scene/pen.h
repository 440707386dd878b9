/* Drawing in points. At the usual size of text a frame's shorter side is 1080 points, so one
 * layout serves every resolution. */
#ifndef CAROM_SCENE_PEN_H
#define CAROM_SCENE_PEN_H

#include "raster/picture.h"
#include "scene/paragraph.h"

#define FRAME_SHORT_SIDE 1080.0

typedef enum {
    MARK_TEXT,
    MARK_LABEL, /* its box is a point: the label's middle, as seen from what it follows */
    MARK_ARROW,
    MARK_CARD,
    MARK_STAGE
} MarkKind;

/* Where something was drawn, for checking a layout. */
typedef struct {
    MarkKind kind;
    int label; /* the same from frame to frame */
    Rect box;  /* an arrow runs from `min` to `max` */
    Phrase text;
    double text_size;
    double opacity; /* of a label */
} Mark;

typedef ARRAY(Mark) Marks;

typedef struct {
    Picture *picture;
    Fonts *fonts;
    double pixels_per_point;
    Marks *marks; /* or NULL */
} Pen;

static inline TextStyle plain_text(double size)
{
    return (TextStyle){size, WEIGHT_MEDIUM, false};
}
static inline TextStyle bold_text(double size)
{
    return (TextStyle){size, WEIGHT_SEMIBOLD, false};
}
static inline TextStyle number_text(double size)
{
    return (TextStyle){size, WEIGHT_MEDIUM, true};
}
static inline Stroke solid_stroke(double width, Color color)
{
    return (Stroke){.width = width, .color = color};
}

void pen_mark(const Pen *pen, Mark mark);
void pen_clip(const Pen *pen, Rect rect, double corner_radius);
void pen_unclip(const Pen *pen);

void pen_disc(const Pen *pen, Vec2 center, double radius, Color color);
void pen_circle(const Pen *pen, Vec2 center, double radius, Stroke stroke);
void pen_rimmed_disc(const Pen *pen, Vec2 center, double radius, double rim_width, Color fill,
                     Color rim);
void pen_rect(const Pen *pen, Rect rect, double corner_radius, Color color);
void pen_rect_outline(const Pen *pen, Rect rect, double corner_radius, Stroke stroke);
void pen_line(const Pen *pen, Vec2 from, Vec2 to, Stroke stroke);

/* These two leave `points` in pixels. */
void pen_polygon(const Pen *pen, Vec2 *points, int count, Color color);
void pen_polyline(const Pen *pen, Vec2 *points, int count, Stroke stroke);

void pen_arrow(const Pen *pen, Vec2 from, Vec2 to, double width, Color color);

/* `anchor` is halfway up the line. */
void pen_text(const Pen *pen, const char *text, Vec2 anchor, Align align, TextStyle style,
              Color color);

void pen_paragraph(const Pen *pen, const Paragraph *paragraph, Vec2 top, Align align, Color color);

/* The ground of a card. */
void pen_card(const Pen *pen, Rect box, Color fill, Color edge);

/* Shrinks the text to fit `width`, and at the smallest size cuts it short. */
void pen_text_within(const Pen *pen, const char *text, Vec2 anchor, Align align, TextStyle style,
                     Color color, double width);

#endif
