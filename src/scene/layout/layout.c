#include "scene/layout/layout.h"

#include "scene/camera/camera.h"
#include "scene/cards/cards.h"
#include "scene/cards/hud.h"
#include "scene/geometry.h"
#include "scene/layout/heading.h"
#include "scene/layout/quiz.h"

#define GUTTER 18.0 /* between cards, stages and panels */
#define CARD_WIDTH 590.0
#define NARROW_CARD_WIDTH 410.0
#define WIDE_CARD_WIDTH 720.0
#define CHART_WEIGHT 1.5
#define COMPARED_GRAPH_HEIGHT 560.0 /* in which a fifth of the peak force still has a shape */
#define NARROW_PAGE 820.0
#define WIDE_PAGE 900.0
#define BOX_MARGIN 32.0    /* round the stage of a box that has the frame's full height */
#define SWING_MARGIN 200.0 /* more, for the marks beside a swing */
#define STAGE_MARGIN 170.0 /* about what arrows and labels add to the action */

/* The stage that is enough for a freeze on one line, for sticking, and for split velocities. */
#define LINE_ROOM 400.0
#define STICK_ROOM 560.0
#define PLANE_ROOM 720.0
#define LEAST_TURNING_ROOM 340.0 /* the height in which a spin and a lever arm can be labelled */

/* The least share of a panel that its stage keeps: against cards that we chose, and against those
 * that the file asked for. */
#define GENEROUS_STAGE 0.42
#define MODEST_STAGE 0.25

enum {
    MOST_COLUMNS = 4
};

/* Of one panel, with its top left corner at the origin. */
typedef struct {
    Vec2 size;
    Rect stage, cards[CARD_COUNT];
    int across;   /* panels in a row */
    double score; /* 0 if it does not fit */
} Arrangement;

typedef struct {
    const Film *film;
    Vec2 action; /* its size in metres */
    double least_share;
    double least_height;
    double card_widths[CARD_COUNT],
        least_card_width; /* the least of each, and of one column for all */
    double freeze_room;   /* the width and height that its freezes want */
} Needs;

/* A film's cards in order, in columns. */
typedef struct {
    int columns;
    int column[CARD_COUNT];
    double heights[CARD_COUNT];
    double widths[MOST_COLUMNS];
    double tallest; /* INFINITY if they are too wide */
} Stacks;

/* Fills each column up to `limit`. Returns the number of columns. */
static int pour(const Film *film, Stacks *stacks, double limit)
{
    int column = 0;
    double height = -GUTTER;
    for (int card = 0; card < CARD_COUNT; card++) {
        if (film_has_card(film, card)) {
            if (height > 0 && height + GUTTER + stacks->heights[card] > limit) {
                column++;
                height = -GUTTER;
            }
            height += GUTTER + stacks->heights[card];
            stacks->column[card] = column;
        }
    }
    return column + 1;
}

static double column_width(double width, int columns)
{
    return floor((width + GUTTER) / columns - GUTTER);
}

/* Columns are equally wide, but for those with a chart or a card that needs more. False if they do
 * not fit. */
static bool share_width(const Needs *needs, Stacks *stacks, double width)
{
    double least[MOST_COLUMNS] = {0};
    double weights[MOST_COLUMNS] = {0};
    double needed = -GUTTER;
    for (int column = 0; column < stacks->columns; column++) {
        for (int card = 0; card < CARD_COUNT; card++) {
            bool is_here = film_has_card(needs->film, card) && stacks->column[card] == column;
            weights[column] =
                greater(weights[column], is_here && card >= CARD_HISTOGRAM ? CHART_WEIGHT : 1);
            least[column] =
                is_here ? greater(least[column], needs->card_widths[card]) : least[column];
        }
        needed += least[column] + GUTTER;
    }
    for (int equal = (int)column_width(width, stacks->columns); needed <= width; equal--) {
        double total = -GUTTER;
        for (int column = 0; column < stacks->columns; column++) {
            stacks->widths[column] = greater(least[column], floor(equal * weights[column]));
            total += stacks->widths[column] + GUTTER;
        }
        if (total <= width) {
            stacks->widths[stacks->columns - 1] += width - total;
            return true;
        }
    }
    return false;
}

static double card_height(const Film *film, int card, double width)
{
    double height = 0;
    for (int i = 0; film_has_card(film, card) && i < film->panel_count; i++) {
        height = greater(height, card_least_height(film, &film->panels[i], (CardKind)card, width));
    }
    return height;
}

/* The lowest stacks that fill `columns`, which together are `width` wide. */
static Stacks stacks_build(const Needs *needs, int columns, double width)
{
    const Film *film = needs->film;
    double equal = column_width(width, columns);
    Stacks stacks = {0};
    for (int card = 0; card < CARD_COUNT; card++) {
        stacks.heights[card] = card_height(film, card, greater(equal, needs->card_widths[card]));
        stacks.tallest = greater(stacks.tallest, stacks.heights[card]);
    }
    while ((stacks.columns = pour(film, &stacks, stacks.tallest)) > columns) {
        stacks.tallest += 2;
    }
    if (stacks.columns != columns || !share_width(needs, &stacks, width)) {
        return (Stacks){.tallest = INFINITY};
    }
    double totals[MOST_COLUMNS] = {0};
    stacks.tallest = 0;
    for (int card = 0; card < CARD_COUNT; card++) {
        if (film_has_card(film, card)) {
            int column = stacks.column[card];
            stacks.heights[card] = card_height(film, card, stacks.widths[column]);
            totals[column] += stacks.heights[card] + GUTTER;
            stacks.tallest = greater(stacks.tallest, totals[column] - GUTTER);
        }
    }
    return stacks;
}

/* Spare height goes to the cards that can use it. Returns the share that they fill. */
static double place_column(const Film *film, const Stacks *stacks, int column, Rect room,
                           Rect *cards)
{
    double spare = rect_height(room) + GUTTER;
    double flex = 0;
    for (int card = 0; card < CARD_COUNT; card++) {
        if (film_has_card(film, card) && stacks->column[card] == column) {
            spare -= stacks->heights[card] + GUTTER;
            flex += card_flex((CardKind)card);
        }
    }
    double heights[CARD_COUNT] = {0};
    double left_over = spare;
    for (int card = 0; card < CARD_COUNT; card++) {
        if (film_has_card(film, card) && stacks->column[card] == column) {
            double extra =
                lesser(spare * card_flex((CardKind)card) / flex, card_most_growth((CardKind)card));
            heights[card] = stacks->heights[card] + extra;
            left_over -= extra;
        }
    }
    /* A ragged edge looks worse than cards with too much room, unless they stand alone. */
    bool stretch = stacks->columns > 1 || left_over < 0.4 * rect_height(room);
    double top = room.min.y;
    for (int card = 0; card < CARD_COUNT; card++) {
        if (heights[card] > 0) {
            double height =
                heights[card] + (stretch ? left_over * card_flex((CardKind)card) / flex : 0);
            cards[card] = (Rect){{room.min.x, rint(top)}, {room.max.x, rint(top + height)}};
            top += height + GUTTER;
        }
    }
    return 1 - left_over / rect_height(room);
}

/* Sets the box of each card. Returns how tidy they are, from 0 to 1: a half-empty column is not. */
static double stacks_place(const Film *film, const Stacks *stacks, Rect room, Rect *cards)
{
    double left = room.min.x;
    double filled = 1;
    for (int column = 0; column < stacks->columns; column++) {
        Rect strip = rect_at(left, room.min.y, stacks->widths[column], rect_height(room));
        left = strip.max.x + GUTTER;
        filled = lesser(filled, place_column(film, stacks, column, strip, cards));
    }
    return lerp(0.5, 1, lesser(filled / 0.7, 1));
}

static bool has_charts(const Film *film)
{
    return film->cards >> CARD_HISTOGRAM != 0;
}

static double action_scale(const Needs *needs, double width, double height)
{
    double marks = needs->film->panels->scenario->model.strings.count > 0 ? SWING_MARGIN : 0;
    return lesser((width - STAGE_MARGIN - marks) / needs->action.x,
                  (height - STAGE_MARGIN) / needs->action.y);
}

static double score_stage(const Needs *needs, const Arrangement *arrangement)
{
    double width = rect_width(arrangement->stage);
    double height = rect_height(arrangement->stage);
    double share = width * height / (arrangement->size.x * arrangement->size.y);
    if (width < 420 || height < needs->least_height || share < needs->least_share) {
        return 0;
    }
    /* A freeze needs room both ways, however flat the action is. */
    double roominess = lesser(lesser(width, height) / needs->freeze_room, 1);
    /* A force graph is the point of its picture, and a flat one hides the shape of its area. */
    if (film_has_card(needs->film, CARD_FORCE_GRAPH)) {
        Rect graph = arrangement->cards[CARD_FORCE_GRAPH];
        roominess *= lesser(rect_height(graph) / (0.6 * rect_width(graph)), 1);
        double tallness = lesser(rect_height(graph) / COMPARED_GRAPH_HEIGHT, 1);
        roominess *= needs->film->panel_count > 1 ? tallness * tallness : 1;
    }
    bool leaves_hole = needs->film->panel_count % arrangement->across != 0;
    return action_scale(needs, width, height) * roominess * roominess * lerp(0.7, 1, share) *
           (leaves_hole ? 0.5 : 1);
}

static Arrangement cards_beside(const Needs *needs, Arrangement arrangement, int columns,
                                double width)
{
    Vec2 size = arrangement.size;
    double split = size.x - columns * (width + GUTTER);
    if (has_charts(needs->film)) {
        double needed = action_scale(needs, split, size.y) * needs->action.x + STAGE_MARGIN;
        split = rint(greater(greater(needed, lesser(split, size.x / 2)),
                             size.x - columns * (WIDE_CARD_WIDTH + GUTTER)));
    }
    Rect room = {{split + GUTTER, 0}, size};
    Stacks stacks = stacks_build(needs, columns, rect_width(room));
    if (stacks.tallest <= size.y) {
        arrangement.stage = rect_at(0, 0, split, size.y);
        double tidiness = stacks_place(needs->film, &stacks, room, arrangement.cards);
        /* Narrow cards are cramped, and must earn their place. */
        arrangement.score =
            tidiness * score_stage(needs, &arrangement) * (width < CARD_WIDTH ? 0.8 : 1);
    }
    return arrangement;
}

static Arrangement cards_below(const Needs *needs, Arrangement arrangement, int columns)
{
    Vec2 size = arrangement.size;
    double width = column_width(size.x, columns);
    Stacks stacks = stacks_build(needs, columns, size.x);
    if (stacks.tallest > size.y) {
        return arrangement;
    }
    double split = size.y - stacks.tallest - GUTTER;
    double needed = action_scale(needs, size.x, split) * needs->action.y + STAGE_MARGIN;
    double spare = greater(split - greater(needed, greater(size.y * 0.45, needs->freeze_room)), 0);
    split -= rint(lesser(spare, has_charts(needs->film) ? spare : stacks.tallest / 4));
    arrangement.stage = rect_at(0, 0, size.x, split);
    stacks_place(needs->film, &stacks, (Rect){{0, split + GUTTER}, size}, arrangement.cards);
    arrangement.score = score_stage(needs, &arrangement) * (width < CARD_WIDTH ? 0.85 : 0.95);
    return arrangement;
}

static void keep_better(Arrangement *best, Arrangement candidate)
{
    if (candidate.score > best->score) {
        *best = candidate;
    }
}

static Needs find_needs(const Film *film)
{
    Needs needs = {
        .film = film,
        .action = camera_action_size(film),
        .least_share = film->cards & ~film->asked_cards ? GENEROUS_STAGE : MODEST_STAGE,
        .least_height = greater(hud_least_height(film), 220),
        .least_card_width = NARROW_CARD_WIDTH,
        .freeze_room = LINE_ROOM,
    };
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        for (int card = 0; card < CARD_COUNT; card++) {
            double width =
                film_has_card(film, card) ? card_least_width(film, panel, (CardKind)card) : 0;
            needs.card_widths[card] =
                greater(needs.card_widths[card], greater(ceil(width), NARROW_CARD_WIDTH));
            needs.least_card_width = greater(needs.least_card_width, ceil(width));
        }
        for (int i = 0; film->timeline.pause > 0 && i < panel->survey.freezes.count; i++) {
            const Freeze *freeze = &panel->survey.freezes.items[i];
            double room = freeze->head_on && !(freeze->lasts && freeze->ball_count > 1) ? LINE_ROOM
                          : freeze->sticks || freeze->lasts || freeze->turns            ? STICK_ROOM
                                                                             : PLANE_ROOM;
            needs.freeze_room = greater(needs.freeze_room, room);
            needs.least_height =
                greater(needs.least_height, freeze->turns ? LEAST_TURNING_ROOM : 0);
        }
    }
    return needs;
}

static Arrangement best_arrangement(const Film *film, Rect room)
{
    const Needs needs = find_needs(film);
    int panels = film->panel_count;
    Arrangement best = {0};
    for (int across = panels; across >= 1; across--) {
        int down = (panels + across - 1) / across;
        Arrangement bare = {
            .size = {column_width(rect_width(room), across), column_width(rect_height(room), down)},
            .across = across};
        bare.stage = (Rect){{0, 0}, bare.size};
        if (!film->cards) {
            /* Bare stages always do, however small. */
            bare.score =
                greater(score_stage(&needs, &bare), 1e-300 * lesser(bare.size.x, 2 * bare.size.y));
            keep_better(&best, bare);
        }
        for (int columns = 1; film->cards && columns <= MOST_COLUMNS; columns++) {
            keep_better(&best, cards_beside(&needs, bare, columns,
                                            greater(CARD_WIDTH, needs.least_card_width)));
            keep_better(&best, cards_beside(&needs, bare, columns, needs.least_card_width));
            keep_better(&best, cards_beside(&needs, bare, columns,
                                            (needs.least_card_width + NARROW_CARD_WIDTH) / 2));
            keep_better(&best, cards_below(&needs, bare, columns));
        }
    }
    return best;
}

/* Gives up the card of our own choosing that will be missed least. Returns by how much the stage
 * must gain to be worth it, or 0 if there is none. */
static double drop_chosen_card(Film *film)
{
    static const struct {
        CardKind card;
        double price;
    } order[] = {{CARD_MOMENTUM_DIAGRAM, 1.35}, {CARD_COUNTER, 1.35},
                 {CARD_HISTOGRAM, 1.35},        {CARD_TABLE, 1.35},
                 {CARD_MOMENTUM_TOTAL, 1.35},   {CARD_ENERGY, 1.35},
                 {CARD_MOMENTUM_TABLE, 3},      {CARD_ANGULAR_MOMENTUM, 4},
                 {CARD_FORCE_GRAPH, 4},         {CARD_ANSWERS, 4}};
    unsigned chosen = film->cards & ~film->asked_cards;
    /* Beside the momentum triangle, the velocities on the stage will do, unless they are split. */
    bool splits = false;
    for (int i = 0; film->timeline.pause > 0 && i < film->panels->survey.freezes.count; i++) {
        const Freeze *freeze = &film->panels->survey.freezes.items[i];
        splits |= freeze_splits(freeze) && freeze->one_normal;
    }
    if (film_has_card(film, CARD_MOMENTUM_TABLE) && !splits && chosen & 1U << CARD_TABLE) {
        film->cards &= ~(1U << CARD_TABLE);
        return 1.1;
    }
    if (film_has_card(film, CARD_MOMENTUM_TABLE) && film_has_card(film, CARD_MOMENTUM_DIAGRAM) &&
        chosen & 1U << CARD_ENERGY) {
        film->cards &= ~(1U << CARD_ENERGY);
        return 1.35;
    }
    /* A force graph has the change of momentum too, but only the bar has what a bumper stores. */
    bool is_springy = film->panels->scenario->model.contact.measure == CONTACT_STIFFNESS;
    if (film_has_card(film, CARD_FORCE_GRAPH) && (film->panel_count > 1 || is_springy) &&
        chosen & 1U << CARD_MOMENTUM_TABLE) {
        film->cards &= ~(1U << CARD_MOMENTUM_TABLE);
        return 1.1;
    }
    for (int i = 0; i < COUNT_OF(order); i++) {
        CardKind card = order[i].card;
        if (chosen & 1U << card) {
            film->cards &= ~(1U << card);
            bool needs_total =
                card == CARD_MOMENTUM_DIAGRAM && !film_has_card(film, CARD_MOMENTUM_TABLE);
            film->cards |= needs_total ? 1U << CARD_MOMENTUM_TOTAL : 0;
            return order[i].price;
        }
    }
    return 0;
}

/* Leaves the film with the cards of the arrangement that it returns. */
static Arrangement best_with_fewer_cards(Film *film, Rect room)
{
    Arrangement best = {0};
    unsigned best_cards = film->cards;
    double price = 1;
    while (price > 0) {
        Arrangement candidate = best_arrangement(film, room);
        candidate.score /= price;
        if (candidate.score > best.score || best.score == 0) {
            best = candidate;
            best_cards = film->cards;
        }
        price *= drop_chosen_card(film);
    }
    film->cards = best_cards;
    return best;
}

static void drop_asked_card(Film *film, Diagnostics *diagnostics)
{
    int last = CARD_COUNT - 1;
    while (!film_has_card(film, last)) {
        last--;
    }
    film->cards &= ~(1U << last);
    diagnostics_warning(
        diagnostics, NOWHERE,
        "there is no room for %s, so it is left out; ask for less in `show` and `graphs`",
        card_name((CardKind)last));
}

static Rect moved(Rect rect, Vec2 offset)
{
    return (Rect){vec2_add(rect.min, offset), vec2_add(rect.max, offset)};
}

/* Fits the words to a page of this width. False if any would be cut short. */
static bool try_page(Film *film, double width, Rect *room)
{
    Diagnostics ignored = {0};
    film->page.max.x = width;
    *room = heading_arrange(film, &ignored);
    diagnostics_free(&ignored);
    bool whole = !film->title.cut_short;
    for (int i = 0; i < film->subtitles.count; i++) {
        whole &= !film->subtitles.items[i].paragraph.cut_short;
    }
    return whole && heading_status_width(film) <= rect_width(*room);
}

/* Gives up cards of our own choosing until the rest fit in one column. */
static bool fill_column(Film *film, Rect room, Rect *cards)
{
    do {
        const Needs needs = find_needs(film);
        Stacks stacks = stacks_build(&needs, 1, rect_width(room));
        if (stacks.tallest <= rect_height(room) || !film->cards) {
            stacks_place(film, &stacks, room, cards);
            return true;
        }
    } while (drop_chosen_card(film) > 0);
    return false;
}

/* A title above and captions below leave a box little of a wide frame. It gets the full height
 * instead, with the words and the cards in a column beside it. False if that gains too little. */
static bool arrange_beside_box(Film *film)
{
    Panel *panel = film->panels;
    Rect room;
    if (film->panel_count > 1 || !stage_is_box(film, panel) || film->video->quiz.is_set ||
        rect_width(film->frame) < 1.5 * WIDE_PAGE ||
        rect_width(film->frame) < 1.5 * rect_height(film->frame)) {
        return false;
    }
    try_page(film, film->frame.max.x, &room);
    Vec2 action = camera_action_size(film);
    Rect stage = rect_grow(film->frame, -BOX_MARGIN);
    double page =
        rint(clamp(stage.max.x - rect_height(stage) * action.x / action.y, NARROW_PAGE, WIDE_PAGE));
    stage.min.x = page - BOX_MARGIN;
    unsigned cards = film->cards;
    if (rect_width(stage) / action.x > 1.2 * rect_height(room) / action.y &&
        try_page(film, page, &room) && fill_column(film, room, panel->cards)) {
        panel->stage = stage;
        return true;
    }
    film->cards = cards;
    film->page = film->frame;
    return false;
}

void layout_arrange(Film *film, Diagnostics *diagnostics)
{
    double points_per_pixel = 1 / film_pixels_per_point(film);
    film->frame = rect_at(0, 0, rint(film->video->width * points_per_pixel),
                          rint(film->video->height * points_per_pixel));
    film->page = film->frame;
    bool done = arrange_beside_box(film);
    Rect room = heading_arrange(film, diagnostics);
    if (done) {
        return;
    }
    room = quiz_arrange(film, room, diagnostics);
    bool had_answers = film_has_card(film, CARD_ANSWERS);
    Arrangement best = best_with_fewer_cards(film, room);
    if (had_answers && !film_has_card(film, CARD_ANSWERS) && film->kind == FILM_WHOLE) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "there is no room for the answers, so they are left out; use a wider "
                            "frame, fewer panels or a smaller `text_size`");
    }
    while (best.score <= 0 && film->cards) {
        drop_asked_card(film, diagnostics);
        best = best_arrangement(film, room);
    }
    for (int i = 0; i < film->panel_count; i++) {
        div_t cell = div(i, best.across);
        Vec2 corner = vec2(room.min.x + cell.rem * (best.size.x + GUTTER),
                           room.min.y + cell.quot * (best.size.y + GUTTER));
        film->panels[i].stage = moved(best.stage, corner);
        for (int card = 0; card < CARD_COUNT; card++) {
            film->panels[i].cards[card] = moved(best.cards[card], corner);
        }
    }
}
