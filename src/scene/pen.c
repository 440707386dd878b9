#include "scene/pen.h"

#include "scene/geometry.h"

#define CARD_CORNER 18.0
#define BASELINE_BELOW_MIDDLE 0.36 /* ems: half the height of a capital */

static Vec2 point_in_pixels(const Pen *pen, Vec2 point)
{
    return vec2_scale(point, pen->pixels_per_point);
}

static Rect rect_in_pixels(const Pen *pen, Rect rect)
{
    return (Rect){point_in_pixels(pen, rect.min), point_in_pixels(pen, rect.max)};
}

static Stroke stroke_in_pixels(const Pen *pen, Stroke stroke)
{
    stroke.width *= pen->pixels_per_point;
    stroke.dash *= pen->pixels_per_point;
    stroke.gap *= pen->pixels_per_point;
    return stroke;
}

static void points_to_pixels(const Pen *pen, Vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        points[i] = point_in_pixels(pen, points[i]);
    }
}

void pen_mark(const Pen *pen, Mark mark)
{
    if (pen->marks) {
        ARRAY_PUSH(pen->marks, mark);
    }
}

void pen_clip(const Pen *pen, Rect rect, double corner_radius)
{
    picture_clip(pen->picture, rect_in_pixels(pen, rect), corner_radius * pen->pixels_per_point);
}

void pen_unclip(const Pen *pen)
{
    picture_unclip(pen->picture);
}

void pen_disc(const Pen *pen, Vec2 center, double radius, Color color)
{
    picture_disc(pen->picture, point_in_pixels(pen, center), radius * pen->pixels_per_point, color);
}

void pen_circle(const Pen *pen, Vec2 center, double radius, Stroke stroke)
{
    picture_circle(pen->picture, point_in_pixels(pen, center), radius * pen->pixels_per_point,
                   stroke_in_pixels(pen, stroke));
}

void pen_rimmed_disc(const Pen *pen, Vec2 center, double radius, double rim_width, Color fill,
                     Color rim)
{
    picture_rimmed_disc(pen->picture, point_in_pixels(pen, center), radius * pen->pixels_per_point,
                        rim_width * pen->pixels_per_point, fill, rim);
}

void pen_rect(const Pen *pen, Rect rect, double corner_radius, Color color)
{
    picture_rect(pen->picture, rect_in_pixels(pen, rect), corner_radius * pen->pixels_per_point,
                 color);
}

void pen_rect_outline(const Pen *pen, Rect rect, double corner_radius, Stroke stroke)
{
    picture_rect_outline(pen->picture, rect_in_pixels(pen, rect),
                         corner_radius * pen->pixels_per_point, stroke_in_pixels(pen, stroke));
}

void pen_line(const Pen *pen, Vec2 from, Vec2 to, Stroke stroke)
{
    picture_line(pen->picture, point_in_pixels(pen, from), point_in_pixels(pen, to),
                 stroke_in_pixels(pen, stroke));
}

void pen_polygon(const Pen *pen, Vec2 *points, int count, Color color)
{
    points_to_pixels(pen, points, count);
    picture_polygon(pen->picture, points, count, color);
}

void pen_polyline(const Pen *pen, Vec2 *points, int count, Stroke stroke)
{
    points_to_pixels(pen, points, count);
    picture_polyline(pen->picture, points, count, stroke_in_pixels(pen, stroke));
}

void pen_arrow(const Pen *pen, Vec2 from, Vec2 to, double width, Color color)
{
    if (color.a == 0 || vec2_distance(from, to) < 1) {
        return;
    }
    double shaft = width * pen->pixels_per_point;
    ArrowStyle style = {
        .width = shaft, .head_length = 4 * shaft, .head_width = 3.6 * shaft, .color = color};
    picture_arrow(pen->picture, point_in_pixels(pen, from), point_in_pixels(pen, to), style);
    if (pen->marks) {
        pen_mark(pen, (Mark){.kind = MARK_ARROW, .box = {from, to}});
    }
}

static void mark_text(const Pen *pen, const char *text, Vec2 anchor, Align align, TextStyle style)
{
    double width = fonts_text_width(pen->fonts, text, style);
    double left = anchor.x - (align == ALIGN_LEFT ? 0 : align == ALIGN_CENTER ? width / 2 : width);
    pen_mark(pen, (Mark){.kind = MARK_TEXT,
                         .box = rect_at(left, anchor.y - style.size / 2, width, style.size),
                         .text = phrase("%s", text),
                         .text_size = style.size});
}

void pen_text(const Pen *pen, const char *text, Vec2 anchor, Align align, TextStyle style,
              Color color)
{
    if (color.a == 0 || !*text) {
        return;
    }
    if (pen->marks) {
        mark_text(pen, text, anchor, align, style);
    }
    anchor.y += BASELINE_BELOW_MIDDLE * style.size;
    style.size *= pen->pixels_per_point;
    picture_text(pen->picture, pen->fonts, text, point_in_pixels(pen, anchor), align, style, color);
}

void pen_paragraph(const Pen *pen, const Paragraph *paragraph, Vec2 top, Align align, Color color)
{
    for (int i = 0; i < paragraph->line_count; i++) {
        Vec2 anchor = vec2(top.x, top.y + (i + 0.5) * paragraph_line_height(paragraph));
        pen_text(pen, paragraph->lines[i], anchor, align, paragraph->style, color);
    }
}

void pen_card(const Pen *pen, Rect box, Color fill, Color edge)
{
    pen_mark(pen, (Mark){.kind = MARK_CARD, .box = box});
    pen_rect(pen, box, CARD_CORNER, fill);
    pen_rect_outline(pen, box, CARD_CORNER, solid_stroke(1.5, edge));
}

void pen_text_within(const Pen *pen, const char *text, Vec2 anchor, Align align, TextStyle style,
                     Color color, double width)
{
    double natural = fonts_text_width(pen->fonts, text, style);
    if (natural <= width) {
        pen_text(pen, text, anchor, align, style, color);
        return;
    }
    style.size = greater(floor(style.size * width / natural), SMALLEST_TEXT);
    pen_text(pen, text_shortened(pen->fonts, text, style, width).text, anchor, align, style, color);
}
