/* How a scenario is shown. Nothing here changes its physics. */
#ifndef CAROM_SCENARIO_PRESENTATION_H
#define CAROM_SCENARIO_PRESENTATION_H

#include <stdint.h>

#include "base/color.h"
#include "base/memory.h"
#include "base/place.h"
#include "base/vec2.h"
#include "words/language.h"

typedef enum {
    SHOW_LABELS = 1 << 0,
    SHOW_VELOCITY = 1 << 1,
    SHOW_MOMENTUM = 1 << 2,
    SHOW_IMPULSE = 1 << 3,
    SHOW_TRAILS = 1 << 4,
    SHOW_GRID = 1 << 5,
    SHOW_CENTER_OF_MASS = 1 << 6,
    SHOW_TABLE = 1 << 7,
    SHOW_MOMENTUM_DIAGRAM = 1 << 8,
    SHOW_ENERGY = 1 << 9,
    SHOW_COUNTER = 1 << 10,
    SHOW_HISTOGRAM = 1 << 11,
    SHOW_ANSWERS = 1 << 12
} Show;

typedef enum {
    GRAPH_POSITION = 1 << 0,
    GRAPH_VELOCITY = 1 << 1,
    GRAPH_MOMENTUM = 1 << 2,
    GRAPH_ENERGY = 1 << 3,
    GRAPH_FORCE = 1 << 4
} Graph;

typedef enum {
    FRAME_LAB,
    FRAME_CENTER_OF_MASS
} ReferenceFrame;
typedef enum {
    THEME_DARK,
    THEME_LIGHT,
    THEME_PRINT
} ThemeName;

typedef struct {
    const char *text;
    double from, to;   /* simulated time; `to` may be INFINITY */
    int64_t collision; /* the log's index, from 1; 0 for a timed caption */
    Place place;
} Caption;

typedef struct {
    int numerator, denominator;
} FrameRate;

/* Predict, then reveal. */
typedef struct {
    bool is_set;
    const char *question; /* its own, or else the scenario's; "" for none */
    ARRAY(const char *) choices;
    int answer;   /* the right choice, from 1; 0 if none is marked */
    double think; /* video seconds of countdown */
    Place place;
} Quiz;

/* The lines above a stage, any of which may be hidden. */
typedef enum {
    HEADING_TITLE = 1 << 0,
    HEADING_CLOCK = 1 << 1,
    HEADING_RESTITUTION = 1 << 2,
    HEADING_GRAVITY = 1 << 3,
    HEADING_SPEED = 1 << 4, /* of playback */
    HEADING_PANEL = 1 << 5
} Heading;

typedef struct {
    int width, height;
    FrameRate fps;
    double speed;                    /* 0 leaves the choice to the clip */
    double pause;                    /* video seconds; 0 for none */
    ARRAY(int64_t) pause_collisions; /* log indexes, ascending; empty means the first three */
    Place pause_place;
    double slow_factor;    /* how many times slower; 1 for none */
    double slow_window;    /* simulated seconds, centred on the impact; 0 if not given */
    bool has_show;         /* otherwise the clip shows what suits the scene */
    unsigned show, graphs; /* sets of Show and of Graph */
    ARRAY(Caption) captions;
    bool has_view;
    Rect view;
    Place view_place;
    ReferenceFrame frame;
    ThemeName theme;
    Language language;
    const char *font; /* a file or a family; NULL for the default */
    bool sound;
    bool has_graphs;  /* otherwise the clip draws those that suit the scene */
    bool has_hold;    /* otherwise the clip holds as long as suits the scene */
    double hold;      /* video seconds for which the final state stays */
    double text_size; /* a ratio */
    unsigned hidden;  /* a set of Heading */
    Quiz quiz;
} VideoSettings;

/* How one ball is drawn. */
typedef struct {
    Color color; /* alpha 0 leaves the choice to the theme */
    int icon;    /* from 1, into the table of scenario/icons.h; 0 for none */
} Look;

typedef struct {
    const char *title;    /* "" for none */
    const char *label;    /* a panel's heading under `compare`, such as "e = 0.5"; otherwise "" */
    const char *question; /* the problem in the teacher's words; "" for none */
    ARRAY(Look) looks;    /* by ball */
    VideoSettings video;
} Presentation;

#endif
