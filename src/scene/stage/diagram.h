/* The arrows, guide lines and labels on a stage at one moment, as geometry. The same diagram is
 * drawn, and used ahead of time to find places for the labels. */
#ifndef CAROM_SCENE_STAGE_DIAGRAM_H
#define CAROM_SCENE_STAGE_DIAGRAM_H

#include "scene/stage/silhouette.h"

typedef enum {
    LINE_WALL,  /* drawn with the scenery; here so that labels avoid it */
    LINE_TRAIL, /* likewise, and only roughly where the trail is */
    LINE_SOLID, /* a rod or a spring, which labels may never touch */
    LINE_AXIS,
    LINE_GUIDE,
    LINE_THIN,
    LINE_LENGTH,    /* with a head at each end */
    LINE_DIRECTION, /* an open arrow that is not to scale */
    LINE_ARROW
} LineKind;

typedef struct {
    LineKind kind;
    Vec2 from, to;
    double width;
    Color color;
} Line;

/* An arc, perhaps with a head at its end. Angles are in radians, anticlockwise as seen. */
typedef struct {
    Vec2 center;
    double radius, start, sweep;
    double width;
    Color color;
    bool has_head;
} Bow;

enum {
    LABELLED_IN_FREEZE = 4, /* balls; the arrows of more go without */
    LABELLED_MEASURES = 4,
    LABELLED_SPINS = 2
};

/* Each label keeps its number for a whole clip. Where two want one place, the lower wins. */
enum {
    LABEL_OF_TRACKED = 0,
    LABEL_OF_FROZEN = LABEL_OF_TRACKED + TRACKED_LIMIT,
    LABEL_OF_ARROW_BEFORE = LABEL_OF_FROZEN + LABELLED_IN_FREEZE,
    LABEL_OF_ARROW_AFTER = LABEL_OF_ARROW_BEFORE + LABELLED_IN_FREEZE,
    LABEL_OF_IMPULSE = LABEL_OF_ARROW_AFTER + LABELLED_IN_FREEZE,
    LABEL_OF_FORCE,
    LABEL_OF_MEASURE = LABEL_OF_FORCE + 2,
    LABEL_OF_LEVER_ARM = LABEL_OF_MEASURE + LABELLED_MEASURES,
    LABEL_OF_SPIN_BEFORE = LABEL_OF_LEVER_ARM + LABELLED_SPINS,
    LABEL_OF_SPIN_AFTER = LABEL_OF_SPIN_BEFORE + LABELLED_SPINS,
    LABEL_OF_PIVOT = LABEL_OF_SPIN_AFTER + LABELLED_SPINS,
    LABEL_OF_NORMAL,
    LABEL_OF_TANGENT,
    LABEL_COUNT
};

/* A text that stands somewhere round its anchor, with perhaps a reading on a second line. */
typedef struct {
    double opacity; /* 0 for a label that is not in use */
    Region anchor;
    Vec2 liked_side;
    Vec2 size;
    Phrase text, reading;
    TextStyle style;
    Color color;
    double reading_opacity;
} Label;

/* Starts zeroed, and may be built again and again. */
typedef struct {
    ARRAY(Line) lines;
    ARRAY(Bow) bows;
    ARRAY(Region) regions; /* balls that labels must keep off */
    Label labels[LABEL_COUNT];
} Diagram;

#define READING_SIZE SMALLEST_TEXT

void diagram_free(Diagram *diagram);

/* All but the labels. */
void diagram_draw(const Pen *pen, const Diagram *diagram);

void diagram_add_line(Diagram *diagram, Line line);
void diagram_add_bow(Diagram *diagram, Bow bow);

/* So that labels keep off them. */
void diagram_add_walls(Diagram *diagram, const Shot *shot);
void diagram_add_silhouette(Diagram *diagram, const Silhouette *silhouette);

Label diagram_label(const Shot *shot, Phrase text, TextStyle style, Color color);

/* Its room is that of `widest`, so that the label keeps its size. `shown` goes from 0 to 1. */
void diagram_add_reading(Label *label, const Shot *shot, Phrase reading, Phrase widest,
                         double shown);

/* A box that stands on the floor, grown so that its label goes under that rather than on it. */
Region diagram_with_floor(const Shot *shot, Region region);

/* A ball's name and mass, anchored on it. */
Label diagram_ball_label(const Shot *shot, int ball);

/* The tail of a ball's arrow: its centre, or beside it where arrows run in lanes. */
Vec2 diagram_arrow_tail(const Shot *shot, int ball, Show kind);

/* One of several small panels has room for little but names. */
static inline bool stage_is_cramped(const Shot *shot)
{
    Rect stage = shot->panel->stage;
    return shot->film->panel_count > 2 && (rect_width(stage) < 500 || rect_height(stage) < 400);
}

#endif
