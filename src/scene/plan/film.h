/* Everything that is decided about a clip before its first picture is drawn. Lengths on the picture
 * are in points (see pen.h). */
#ifndef CAROM_SCENE_PLAN_FILM_H
#define CAROM_SCENE_PLAN_FILM_H

#include "scene/cue.h"
#include "scene/pen.h"
#include "scene/plan/survey.h"
#include "scene/plan/timeline.h"
#include "words/picture.h"

typedef enum {
    FILM_WHOLE,
    FILM_QUESTION,
    FILM_QUIZ, /* the approach and the countdown, planned from a run that ends before the impact */
    FILM_COLLISION, /* stops at one collision only, whatever the file says */
    FILM_STROBE
} FilmKind;

/* The read-outs beside a stage, in the order in which they are stacked. */
typedef enum {
    CARD_ANSWERS,
    CARD_COUNTER,
    CARD_TABLE,
    CARD_ANGULAR_MOMENTUM,
    CARD_MOMENTUM_TABLE,
    CARD_MOMENTUM_DIAGRAM,
    CARD_MOMENTUM_TOTAL,
    CARD_ENERGY,
    CARD_HISTOGRAM,
    CARD_FORCE_GRAPH,
    CARD_POSITION_GRAPH,
    CARD_VELOCITY_GRAPH,
    CARD_MOMENTUM_GRAPH,
    CARD_ENERGY_GRAPH,
    CARD_COUNT
} CardKind;

typedef struct {
    Vec2 center;  /* the place in the world at the middle of the stage */
    double scale; /* points per metre */
    /* Metres: the side of a square of the grid. A moving camera fades from one to the next. */
    double grid, next_grid, next_share;
} Camera;

typedef struct LabelPlan LabelPlan;

typedef struct {
    const Freeze *freeze; /* NULL if only other panels have an impact then */
    Camera camera;
} PanelHold;

/* One scenario: its stage and its cards. */
typedef struct {
    const Scenario *scenario;
    Tracked tracked;
    Color *colors;
    Survey survey;
    Replay *replay;
    PanelHold *holds; /* one for each of the timeline's */
    Rect stage, cards[CARD_COUNT];
    Rect momentum_reach; /* all that the tip-to-tail diagram ever covers */
    double
        framed_until[TRACKED_LIMIT]; /* the simulated time after which a ball may leave the view */
    Camera home;
    ARRAY(Camera) keyframes; /* see view.h; empty for a camera that stays at home */
    bool has_lanes;          /* arrows run beside a line of balls, so that none hides another */
    int lanes[TRACKED_LIMIT];
    double label_reach; /* how far a label under a line of balls may stick out sideways */
    bool has_tracks;  /* in a strobe picture: heights mean nothing, as each flash has its own row */
    bool has_columns; /* likewise for widths */
    bool names_inside; /* names are on the balls, not beside them */
    LabelPlan *labels;
} Panel;

typedef struct {
    Cue cue;
    Place place;
    Paragraph paragraph;
} Subtitle;

typedef struct {
    Gauge time, length, mass, speed, momentum, impulse, energy, force, spin, angular_momentum;
} Gauges;

/* A constant of the scene, such as "e = 0.5". */
typedef struct {
    Phrase text;
    const char *symbol;
    const Variable *unknown; /* NULL unless it must wait for that */
} Fact;

/* What stands to the left of the clock, nearest first. */
typedef struct {
    Fact items[3];
    int count;
} Facts;

enum {
    MOST_CHOICES = 6
};

/* A quiz's question and choices, or in the film of its answer the right choice alone. */
typedef struct {
    Rect box; /* empty if there is none */
    Paragraph question, choices[MOST_CHOICES];
    Vec2 corner;                     /* of the text */
    Rect choice_boxes[MOST_CHOICES]; /* from that corner */
} QuizBand;

typedef struct {
    FilmKind kind;
    const VideoSettings *video;
    const Theme *theme;
    const PictureWords *words;
    Fonts *fonts;
    Scenario *approaches; /* for FILM_QUIZ: copies that share all arrays with the lesson */
    Panel *panels;
    int panel_count;
    CollisionNumbers featured, captioned; /* as in SurveyRequest */
    Timeline timeline;
    double length; /* video seconds; a question ends before its timeline does */
    int64_t frame_count;
    ARRAY(Subtitle) subtitles; /* in order, and never two at once */
    double strobe_interval;
    double first_impact; /* in any panel, or INFINITY */
    bool hides_outcome;  /* nothing in the picture may hint at what follows that */
    Period focus;        /* what the home cameras hold */

    unsigned show;               /* a set of Show */
    unsigned cards, asked_cards; /* sets of 1 << CardKind: all, and those that the file named */
    Gauges gauges;
    double top_speed, top_momentum; /* of the balls that get arrows, and of any impulse */
    double top_force;
    double longest_arrow;

    Rect frame;
    Rect page; /* the part of it with the title at its top and the captions at its bottom */
    Rect caption_band;
    QuizBand quiz;
    Paragraph title;
    Facts facts;
    Vec2 status_end; /* where the clock ends */
} Film;

/* Of the panel that has most. */
int64_t film_collision_count(const Film *film);

/* Such as "there are only 2", for messages. */
Phrase film_describe_collisions(const Film *film);

/* In metres: the radius of the largest tracked ball, or a like length if all are points. */
double panel_size(const Panel *panel);

/* A ball's name, short enough for a label. */
Phrase ball_short_name(const Film *film, const Ball *ball);

/* Larger text is drawn as a frame of fewer, larger points. */
static inline double film_pixels_per_point(const Film *film)
{
    return lesser(film->video->width, film->video->height) * film->video->text_size /
           FRAME_SHORT_SIDE;
}

static inline bool film_shows_heading(const Film *film, Heading heading)
{
    return !(film->video->hidden & heading);
}

static inline bool film_has_card(const Film *film, int card)
{
    return film->cards & 1U << card;
}

static inline double film_frames_per_second(const Film *film)
{
    return (double)film->video->fps.numerator / film->video->fps.denominator;
}

/* The video time at which a question stops, to rest there for its `hold`; otherwise INFINITY. */
static inline double film_last_motion(const Film *film)
{
    return film->kind == FILM_QUESTION ? timeline_video_time(&film->timeline, film->first_impact, 0)
                                       : INFINITY;
}

static inline Moment film_moment(const Film *film, double video_time)
{
    return timeline_moment(&film->timeline,
                           lesser(video_time, film_last_motion(film) * (1 - 1e-12)));
}

static inline Moment film_frame_moment(const Film *film, int64_t frame)
{
    FrameRate fps = film->video->fps;
    return film_moment(film, (double)frame * fps.denominator / fps.numerator);
}

/* How many of a panel's samples the ranges of its cards may depend on. */
static inline int film_known_samples(const Film *film, const Panel *panel)
{
    return 1 + survey_sample_before(&panel->survey,
                                    film->hides_outcome ? film->first_impact : INFINITY);
}

/* How far arrows may reach past a stage that has no outline. */
#define OVERHANG 20.0

/* A box that is always seen whole is its own frame, and the stage needs no other. */
static inline bool stage_is_box(const Film *film, const Panel *panel)
{
    return panel->scenario->model.has_box && film->timeline.pause == 0 && !film->video->has_view &&
           panel->scenario->presentation.video.frame == FRAME_LAB;
}

static inline const Ball *panel_ball(const Panel *panel, int ball)
{
    return &panel->scenario->model.balls.items[ball];
}

#endif
