#include "scenario/keys/keys.h"

#include "scenario/limits.h"
#include "scenario/scenario.h"

#define NUMBER(DIMENSION, LEAST, MOST, EXAMPLE)                                                    \
    .kind = FORM_NUMBER, .dimension = DIMENSION_##DIMENSION, .least = (LEAST), .most = (MOST),     \
    .example = (EXAMPLE)
#define INTEGER(LEAST, MOST, EXAMPLE)                                                              \
    .kind = FORM_INTEGER, .least = (LEAST), .most = (MOST), .example = (EXAMPLE)
#define WORDS(...)                                                                                 \
    .words = (const Word[])                                                                        \
    {                                                                                              \
        __VA_ARGS__,                                                                               \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }
#define CHOICE(EXAMPLE, ...) .kind = FORM_WORD, .example = (EXAMPLE), WORDS(__VA_ARGS__)
#define PAIR(ITEM, EXAMPLE) .kind = FORM_PAIR, .item = &(ITEM), .example = (EXAMPLE)
#define LIST(ITEM, MOST) .kind = FORM_LIST, .item = &(ITEM), .most = (MOST)
#define MAP(KEYS, EXAMPLE) .kind = FORM_MAP, .keys = (KEYS), .example = (EXAMPLE)
#define RANGE(ITEM)                                                                                \
    .kind = FORM_MAP, .example = "{min: 1, max: 2}", .keys = (const Key[])                         \
    {                                                                                              \
        {"min", &(ITEM), KEY_REQUIRED | KEY_MAIN, "The least value."},                             \
            {"max", &(ITEM), KEY_REQUIRED | KEY_MAIN, "The greatest value."},                      \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }

/* Integers up to here are exact in a double. */
#define LARGEST_COUNT 1e15

/* clang-format off */

static const Form TEXT = {FORM_TEXT, "\"Two pucks\"", .most = LIMIT_TEXT_CHARACTERS};
static const Form NAME = {FORM_TEXT, "A", .most = LIMIT_NAME_CHARACTERS};
static const Form FLAG = {FORM_FLAG, "true",
    WORDS({"true", 1}, {"false", 0}, {"yes", 1}, {"no", 0}, {"on", 1}, {"off", 0})};
static const Form COLOR = {FORM_COLOR, "orange",
    WORDS({"red", 0xe5484d}, {"orange", 0xf5952f}, {"yellow", 0xf5d630}, {"green", 0x30a46c},
          {"blue", 0x3e8ef7}, {"purple", 0x9b5de5}, {"pink", 0xf28cc0}, {"brown", 0x9c6b45},
          {"black", 0x000000}, {"white", 0xffffff}, {"gray", 0x8b929c}, {"grey", 0x8b929c},
          {"cyan", 0x2cc9e0}, {"magenta", 0xdb3fc4}, {"teal", 0x12a594}, {"lime", 0x9bd636},
          {"navy", 0x24408e}, {"maroon", 0x8c2332}, {"olive", 0x808a2d}, {"violet", 0xb88cf2},
          {"gold", 0xe0b020}, {"silver", 0xc0c5cc}, {"sky_blue", 0x6cc0f0})};

static const Form MASS = {NUMBER(MASS, LIMIT_LEAST_MASS, LIMIT_MASS, "250 g")};
static const Form LENGTH = {NUMBER(LENGTH, LIMIT_LEAST_LENGTH, LIMIT_LENGTH, "5 cm")};
static const Form COORDINATE = {NUMBER(LENGTH, -LIMIT_LENGTH, LIMIT_LENGTH, "1.5 m")};
static const Form POINT = {PAIR(COORDINATE, "[1.5, 0]")};
static const Form CORNERS = {PAIR(POINT, "[[0, 0], [4, 3]]")};
static const Form SPEED = {NUMBER(SPEED, 0, LIMIT_SPEED, "2 m/s")};
static const Form SIGNED_SPEED = {NUMBER(SPEED, -LIMIT_SPEED, LIMIT_SPEED, "2 m/s"),
    WORDS({"rest", 0}, {"at rest", 0}, {"stationary", 0}, {"정지", 0})};
static const Form VELOCITY = {PAIR(SIGNED_SPEED, "[2, 0]"), .is_along_x = true};
static const Form FRICTION = {NUMBER(RATIO, 0, LIMIT_FRICTION, "0.3")};
static const Form SPIN = {NUMBER(SPIN, -LIMIT_SPIN, LIMIT_SPIN, "30 rpm")};
static const Form STIFFNESS = {NUMBER(STIFFNESS, LIMIT_TINY, LIMIT_STIFFNESS, "200 N/m")};
static const Form ANGLE = {NUMBER(ANGLE, -1e6, 1e6, "30 deg")};
static const Form INTERVAL = {NUMBER(TIME, LIMIT_LEAST_TIME, LIMIT_TIME, "2 s")};
static const Form MOMENT = {NUMBER(TIME, 0, LIMIT_TIME, "1.5 s")};
static const Form COLLISION_INDEX = {INTEGER(1, LARGEST_COUNT, "1")};
static const Form RESTITUTION = {NUMBER(RATIO, 0, LIMIT_RESTITUTION, "0.8"),
    WORDS({"elastic", 1}, {"stick", WORD_STICK})};
static const Form WALL_RESTITUTION = {NUMBER(RATIO, 0, LIMIT_RESTITUTION, "0.8"),
    WORDS({"elastic", 1})};

static const Form ACCELERATION = {NUMBER(ACCELERATION, -LIMIT_ACCELERATION, LIMIT_ACCELERATION, "9.81")};
static const Form GRAVITY_VECTOR = {PAIR(ACCELERATION, "[0, -9.81]")};
static const Form GRAVITY = {NUMBER(ACCELERATION, -LIMIT_ACCELERATION, LIMIT_ACCELERATION, "9.81"),
    WORDS({"earth", EARTH_GRAVITY}, {"moon", 1.62}, {"mars", 3.71}), .or_pair = &GRAVITY_VECTOR};

static const Key BOX_KEYS[] = {
    {"width", &LENGTH, KEY_REQUIRED | KEY_MAIN, "The width inside."},
    {"height", &LENGTH, KEY_REQUIRED | KEY_MAIN, "The height inside."},
    {"restitution", &WALL_RESTITUTION, 0, "Of every hit on the box."},
    {0}};
static const Form BOX = {MAP(BOX_KEYS, "{width: 4, height: 3}")};

static const Key FLOOR_KEYS[] = {
    {"y", &COORDINATE, KEY_MAIN, "The floor's height. Default 0."},
    {"restitution", &WALL_RESTITUTION, 0, "Of every hit on the floor."},
    {"friction", &FRICTION, 0, "Of blocks and carts that slide on it. It brings Earth's gravity."},
    {0}};
static const Form FLOOR = {MAP(FLOOR_KEYS, "{y: 0, restitution: 0.8}")};

static const Key TABLE_KEYS[] = {
    {"friction", &FRICTION, KEY_MAIN, "Of every body that slides on it. Default 0."},
    {0}};
static const Form TABLE = {MAP(TABLE_KEYS, "{friction: 0.3}")};

static const Key WALL_KEYS[] = {
    {"from", &POINT, KEY_REQUIRED, "One end."},
    {"to", &POINT, KEY_REQUIRED, "The other end."},
    {"restitution", &WALL_RESTITUTION, 0, "Of every hit on this wall."},
    {0}};
static const Form WALL = {MAP(WALL_KEYS, "{from: [0, 0], to: [4, 1]}")};
static const Form WALLS = {LIST(WALL, LIMIT_WALLS)};

static const Form MOMENTUM = {NUMBER(MOMENTUM, 0, LIMIT_MOMENTUM, "6 kg m/s")};
static const Form SIGNED_MOMENTUM = {NUMBER(MOMENTUM, -LIMIT_MOMENTUM, LIMIT_MOMENTUM, "6 kg m/s")};
static const Form KINETIC_ENERGY = {NUMBER(ENERGY, 0, LIMIT_ENERGY, "6 J")};
static const Form DISTANCE = {NUMBER(LENGTH, 0, LIMIT_LENGTH, "5 cm")};
static const Form SWING = {NUMBER(ANGLE, 0, 180, "30 deg"), .is_turn = true};
#define STATE_KEYS                                                                                 \
    {"velocity", &VELOCITY, KEY_MAIN, "As [x, y], as a speed and a direction, or rest."},          \
    {"speed", &SIGNED_SPEED, KEY_DIRECTED, "The size of its velocity."},                           \
    {"angle", &ANGLE, 0, "Its direction of motion, anticlockwise from +x."},                       \
    {"momentum", &SIGNED_MOMENTUM, KEY_DIRECTED, "The size of its momentum."},                     \
    {"energy", &KINETIC_ENERGY, 0, "Its kinetic energy, with that of its spin."},                  \
    {"spin", &SPIN, 0, "Anticlockwise."}
static const Key MOTION_KEYS[] = {STATE_KEYS, {0}};
static const Form MOTION = {MAP(MOTION_KEYS, "{speed: 2 m/s, angle: ?}")};
static const Key AFTER_KEYS[] = {
    STATE_KEYS,
    {"impulse", &MOMENTUM, 0, "The size of its change of momentum."},
    {"distance", &DISTANCE, 0, "The farthest that it then gets from there."},
    {"rise", &DISTANCE, 0, "Its greatest height above there."},
    {"swing", &SWING, 0, "Its string's greatest angle from the vertical."},
    {0}};
static const Form AFTER = {MAP(AFTER_KEYS, "{speed: 2 m/s, angle: ?}")};

static const Form SWUNG_OUT = {NUMBER(ANGLE, -180, 180, "30 deg"), .is_turn = true};
static const Key STRING_KEYS[] = {
    {"length", &LENGTH, KEY_REQUIRED | KEY_MAIN, "From the fixed point to the ball's centre."},
    {"from", &POINT, 0, "The fixed point. Default straight above."},
    {"angle", &SWUNG_OUT, 0, "Starts the ball swung out to the left, or if negative to the right."},
    {0}};
static const Form STRING = {MAP(STRING_KEYS, "{length: 1.5 m}")};

static const Key SPRING_KEYS[] = {
    {"stiffness", &STIFFNESS, KEY_REQUIRED | KEY_MAIN, "The spring constant."},
    {"length", &LENGTH, 0, "Its natural length. By default it starts unstretched."},
    {"from", &POINT, 0, "The fixed point. By default on the side away from the hit."},
    {0}};
static const Form SPRING = {MAP(SPRING_KEYS, "{stiffness: 200 N/m}")};

static const Form SHAPE = {CHOICE("cart", {"ball", SHAPE_BALL}, {"block", SHAPE_BLOCK},
    {"cart", SHAPE_CART}, {"point", SHAPE_POINT}, {"rod", SHAPE_ROD})};
static const Form ICON = {FORM_ICON, .example = "car"};
static const Form INERTIA = {NUMBER(INERTIA, LIMIT_TINY, LIMIT_INERTIA, "2 kg m^2"),
    WORDS({"disc", INERTIA_WORD_DISC}, {"disk", INERTIA_WORD_DISC}, {"hoop", -INERTIA_HOOP},
          {"sphere", -INERTIA_SPHERE})};
const Form PIVOT_FORM = {CHOICE("center", {"center", PIVOT_CENTER}, {"end", PIVOT_END})};

static const Key BALL_KEYS[] = {
    {"name", &NAME, 0, "Default A, B, C and so on."},
    {"mass", &MASS, 0, "A mass, or a weight. Default 1 kg."},
    {"radius", &LENGTH, 0, "By default chosen from the mass, to suit the scene."},
    {"position", &POINT, 0, "The centre at the start. Leave it out to have meet place the ball."},
    {"velocity", &VELOCITY, 0, "At the start, as [x, y] or as a speed and a direction. Default at rest."},
    {"speed", &SIGNED_SPEED, KEY_DIRECTED, "With angle, another way to give the velocity."},
    {"angle", &ANGLE, 0, "The direction of motion, anticlockwise from +x. Default 0."},
    {"restitution", &RESTITUTION, 0, "This ball's own. A contact uses the smaller of those set."},
    {"color", &COLOR, 0, "A name or \"#rrggbb\". By default the theme chooses."},
    {"fixed", &FLAG, 0, "Makes a peg, which never moves."},
    {"shape", &SHAPE, 0, "Default ball, or block on a floor with friction."},
    {"length", &LENGTH, 0, "Of a block, cart or rod. By default chosen."},
    {"height", &LENGTH, 0, "Of a block or cart. By default chosen."},
    {"tilt", &ANGLE, 0, "The direction in which a rod that has a position points. Default upright."},
    {"icon", &ICON, 0, "A picture on the body. It changes no physics."},
    {"friction", &FRICTION, 0, "Its own, in place of the floor's or the table's."},
    {"string", &STRING, 0, "Hangs it from a fixed point. It brings Earth's gravity."},
    {"spring", &SPRING, 0, "Joins its centre to a fixed point."},
    {"spin", &SPIN, 0, "At the start, anticlockwise. Default 0."},
    {"inertia", &INERTIA, 0, "About its own centre. Default that of a solid disc or a thin rod."},
    {"pivot", &PIVOT_FORM, 0, "The fixed point about which it turns."},
    {"drop", &LENGTH, 0, "Lets it go from rest, to fall this far before it hits."},
    {"before", &MOTION, KEY_OUTCOME, "Just before its first collision, explosion or push."},
    {"after", &AFTER, KEY_OUTCOME, "Just after its first collision, explosion or push."},
    {"end", &MOTION, KEY_OUTCOME, "At the end of the run."},
    {0}};
static const Form BALL = {MAP(BALL_KEYS, "{mass: 2 kg, position: [0, 0], velocity: [1, 0]}")};
static const Form BALLS = {LIST(BALL, LIMIT_BALLS)};

static const Form BALL_COUNT = {INTEGER(1, LIMIT_BALLS, "50")};
static const Form MASS_RANGE = {RANGE(MASS)};
static const Form RADIUS_RANGE = {RANGE(LENGTH)};
static const Form SPEED_RANGE = {RANGE(SPEED)};
static const Form PATTERN = {CHOICE("grid", {"random", PATTERN_RANDOM}, {"grid", PATTERN_GRID},
    {"staggered", PATTERN_STAGGERED}, {"rack", PATTERN_RACK})};
static const Form SPACING = {NUMBER(LENGTH, LIMIT_LEAST_LENGTH, LIMIT_LENGTH, "20 cm"),
    WORDS({"touching", SPACING_TOUCHING})};
static const Form APEX = {CHOICE("left", {"left", 180}, {"right", 0}, {"up", 90}, {"down", 270})};
static const Key FILL_KEYS[] = {
    {"count", &BALL_COUNT, KEY_REQUIRED, "How many balls."},
    {"mass", &MASS_RANGE, 0, "A value or {min, max}. Default 1 kg."},
    {"radius", &RADIUS_RANGE, 0, "A value or {min, max}. Heavier balls get the larger radii."},
    {"speed", &SPEED_RANGE, 0, "A value or {min, max}. Default at rest."},
    {"angle", &ANGLE, 0, "One direction of motion for all. By default each is random."},
    {"restitution", &RESTITUTION, 0, "These balls' own."},
    {"color", &COLOR, 0, "A name or \"#rrggbb\". By default the theme chooses."},
    {"fixed", &FLAG, 0, "Makes pegs."},
    {"region", &CORNERS, 0, "Two opposite corners of the rectangle to fill. Default the box."},
    {"pattern", &PATTERN, 0, "How the balls are arranged. Default random."},
    {"spacing", &SPACING, 0, "Between neighbouring centres in a grid or rack."},
    {"columns", &BALL_COUNT, 0, "Balls in a full row of a grid. By default chosen to fit."},
    {"apex", &APEX, 0, "Where a rack points. Default left."},
    {0}};
static const Form FILL = {MAP(FILL_KEYS, "{count: 50, radius: 5 cm, speed: 1}")};
static const Form FILLS = {LIST(FILL, LIMIT_FILLS)};

static const Form NORMAL = {NUMBER(ANGLE, -1e6, 1e6, "30 deg"), WORDS({"head-on", NORMAL_HEAD_ON})};
static const Key MEET_KEYS[] = {
    {"normal", &NORMAL, KEY_MAIN, "The angle from the first centre to the second as they touch. Default head-on."},
    {"at", &INTERVAL, KEY_PLAIN, "When they touch. By default chosen."},
    {"offset", &COORDINATE, 0, "From the second body's pivot or centre to the first's line of approach."},
    {0}};
static const Form MEET = {MAP(MEET_KEYS, "{normal: 30 deg}")};

static const Form NAMES = {LIST(NAME, LIMIT_ENTRIES), .example = "[A, B]"};
static const Form ENERGY = {NUMBER(ENERGY, LIMIT_TINY, LIMIT_ENERGY, "6 J")};
static const Key EXPLOSION_KEYS[] = {
    {"at", &MOMENT, KEY_PLAIN, "When it happens. By default chosen."},
    {"balls", &NAMES, 0, "The pieces that it pushes apart. Default all the balls."},
    {"energy", &ENERGY, 0, "The kinetic energy that it releases. By default found from the outcome."},
    {0}};
static const Form EXPLOSION = {MAP(EXPLOSION_KEYS, "{at: 1 s, balls: [A, B], energy: 6 J}")};
static const Form EXPLOSIONS = {LIST(EXPLOSION, LIMIT_ENTRIES)};

static const Form FORCE = {NUMBER(FORCE, LIMIT_TINY, LIMIT_FORCE, "40 N")};
static const Form SIGNED_FORCE = {NUMBER(FORCE, -LIMIT_FORCE, LIMIT_FORCE, "40 N")};
static const Form LASTING = {NUMBER(TIME, LIMIT_LEAST_TIME, LIMIT_TIME, "50 ms")};
static const Form PULSE = {CHOICE("triangle", {"constant", PULSE_CONSTANT},
    {"triangle", PULSE_TRIANGLE}, {"sine", PULSE_SINE})};
static const Key CONTACT_KEYS[] = {
    {"time", &LASTING, KEY_MAIN, "How long each collision lasts."},
    {"force", &FORCE, 0, "The mean net force."},
    {"peak", &FORCE, 0, "The greatest force."},
    {"impulse", &MOMENTUM, 0, "The size of each body's change of momentum."},
    {"distance", &LENGTH, 0, "The deepest squash."},
    {"stiffness", &STIFFNESS, 0, "Of a spring bumper."},
    {"force_with_weight", &FORCE, 0, "The mean force of a floor, which also bears the weight."},
    {"shape", &PULSE, 0, "Of force against time. Default constant."},
    {0}};
static const Form CONTACT = {MAP(CONTACT_KEYS, "{time: 50 ms, force: ?}")};

static const Form KNOT = {PAIR(MOMENT, "[50 ms, 30 N]"), .second = &SIGNED_FORCE};
static const Form KNOTS = {LIST(KNOT, LIMIT_KNOTS), .example = "[[0, 0], [50 ms, 30 N], [100 ms, 0]]"};
static const Key PUSH_KEYS[] = {
    {"ball", &NAME, 0, "The ball that is pushed, if there are several."},
    {"at", &MOMENT, KEY_PLAIN, "When it starts. By default chosen."},
    {"time", &LASTING, 0, "How long it lasts."},
    {"force", &SIGNED_FORCE, KEY_DIRECTED, "The mean force, on top of gravity."},
    {"peak", &SIGNED_FORCE, KEY_DIRECTED, "The greatest force."},
    {"impulse", &SIGNED_MOMENTUM, KEY_DIRECTED, "The area under the force."},
    {"distance", &LENGTH, 0, "The farthest that the ball gets meanwhile."},
    {"angle", &ANGLE, 0, "Its direction, anticlockwise from +x. Default 0."},
    {"shape", &PULSE, 0, "Of force against time. Default constant."},
    {"graph", &KNOTS, 0, "Pairs of a time and a force, joined by straight lines."},
    {0}};
static const Form PUSH = {MAP(PUSH_KEYS, "{force: 40 N, time: 0.2 s}")};
static const Form PUSHES = {LIST(PUSH, LIMIT_PUSHES)};

static const Form ENERGY_LOST = {NUMBER(ENERGY, -LIMIT_ENERGY, LIMIT_ENERGY, "91.7 J"), .or_percentage = true};
static const Key SUM_KEYS[] = {
    {"momentum", &MOMENTUM, 0, "The size of the total momentum."},
    {"energy", &KINETIC_ENERGY, 0, "The total kinetic energy."},
    {0}};
static const Form SUM = {MAP(SUM_KEYS, "{energy: ?}")};
static const Key TOTAL_KEYS[] = {
    {"before", &SUM, 0, "Just before the first collision, explosion or push."},
    {"after", &SUM, 0, "Just after it."},
    {"end", &SUM, 0, "At the end of the run."},
    {"energy_lost", &ENERGY_LOST, 0, "In the impacts, as an energy or a percentage."},
    {0}};
static const Form TOTAL = {MAP(TOTAL_KEYS, "{energy_lost: ? %}")};

/* In the order of Check. */
static const Form CHECK = {CHOICE("impulse_direction",
    {"momentum", CHECK_MOMENTUM}, {"energy", CHECK_ENERGY},
    {"angular_momentum", CHECK_ANGULAR_MOMENTUM}, {"impulse_direction", CHECK_IMPULSE_DIRECTION},
    {"restitution", CHECK_RESTITUTION}, {"contact_gap", CHECK_CONTACT_GAP},
    {"overlap", CHECK_OVERLAP}, {"containment", CHECK_CONTAINMENT},
    {"energy_ledger", CHECK_ENERGY_LEDGER}, {"momentum_ledger", CHECK_MOMENTUM_LEDGER},
    {"forces", CHECK_FORCES}, {"force_laws", CHECK_FORCE_LAWS}, {"expect", CHECK_EXPECT})};
static const Form CHECKS = {LIST(CHECK, LIMIT_ENTRIES)};
static const Form WHOLE_NUMBER = {INTEGER(0, LARGEST_COUNT, "3")};
static const Form TOLERANCE = {FORM_TEXT, "2%", .most = LIMIT_NAME_CHARACTERS};
static const Key CLAIM_KEYS[] = {
    {"ball", &NAME, 0, "The ball that speed, angle, velocity and position are about."},
    {"speed", &SIGNED_SPEED, KEY_DIRECTED, "Its speed at the end."},
    {"angle", &ANGLE, 0, "Its direction at the end."},
    {"velocity", &VELOCITY, 0, "Its velocity at the end."},
    {"position", &POINT, 0, "Its position at the end."},
    {"collisions", &WHOLE_NUMBER, 0, "The number of impacts, walls included."},
    {"energy_lost", &ENERGY_LOST, 0, "An energy, or a percentage of the kinetic energy at the start."},
    {"within", &TOLERANCE, 0, "An amount or a percentage. Default half a step in the last digit typed."},
    {"fails", &CHECKS, 0, "A check that this lesson fails on purpose."},
    {0}};
static const Form CLAIM = {MAP(CLAIM_KEYS, "{ball: B, speed: 3.00}")};
static const Form CLAIMS = {LIST(CLAIM, LIMIT_ENTRIES)};

static const Form VIDEO_TIME = {NUMBER(TIME, 0, 3600, "2 s")};
static const Form COLLISION_INDEXES = {LIST(COLLISION_INDEX, LIMIT_ENTRIES)};
static const Key PAUSE_KEYS[] = {
    {"length", &VIDEO_TIME, KEY_REQUIRED | KEY_MAIN, "Of each freeze, in video time."},
    {"collisions", &COLLISION_INDEXES, 0, "The impacts to freeze at, from 1. Default the first three."},
    {0}};
static const Form PAUSE = {MAP(PAUSE_KEYS, "{length: 2 s, collisions: [1, 3]}")};

static const Form SLOWING = {NUMBER(RATIO, 1e-6, 1e6, "4")};
static const Key SLOW_MOTION_KEYS[] = {
    {"factor", &SLOWING, KEY_REQUIRED | KEY_MAIN, "4 and 1/4 both mean four times slower."},
    {"window", &INTERVAL, 0, "The simulated time that is slowed, centred on the impact."},
    {0}};
static const Form SLOW_MOTION = {MAP(SLOW_MOTION_KEYS, "{factor: 4, window: 0.5 s}")};

static const Form CAPTION_TIME = {NUMBER(TIME, 0, LIMIT_TIME, "1.5 s"), WORDS({"impact", WORD_IMPACT})};
static const Key CAPTION_KEYS[] = {
    {"text", &TEXT, KEY_REQUIRED | KEY_MAIN, "The words."},
    {"from", &CAPTION_TIME, 0, "In simulated time, or impact. Default the start."},
    {"to", &CAPTION_TIME, 0, "In simulated time, or impact. Default the end."},
    {"collision", &COLLISION_INDEX, 0, "Shows the words at this impact instead, counted from 1."},
    {0}};
static const Form CAPTION = {MAP(CAPTION_KEYS, "{from: 0, to: 2 s, text: \"Before the hit\"}")};
static const Form CAPTIONS = {LIST(CAPTION, LIMIT_ENTRIES)};

static const Form OVERLAY = {CHOICE("velocity",
    {"labels", SHOW_LABELS}, {"velocity", SHOW_VELOCITY}, {"momentum", SHOW_MOMENTUM},
    {"impulse", SHOW_IMPULSE}, {"trails", SHOW_TRAILS}, {"grid", SHOW_GRID},
    {"center_of_mass", SHOW_CENTER_OF_MASS}, {"table", SHOW_TABLE},
    {"momentum_diagram", SHOW_MOMENTUM_DIAGRAM}, {"energy", SHOW_ENERGY},
    {"counter", SHOW_COUNTER}, {"histogram", SHOW_HISTOGRAM}, {"answers", SHOW_ANSWERS})};
static const Form OVERLAYS = {LIST(OVERLAY, LIMIT_ENTRIES)};
static const Form GRAPH = {CHOICE("energy", {"position", GRAPH_POSITION},
    {"velocity", GRAPH_VELOCITY}, {"momentum", GRAPH_MOMENTUM}, {"energy", GRAPH_ENERGY},
    {"force", GRAPH_FORCE})};
static const Form GRAPHS = {LIST(GRAPH, LIMIT_ENTRIES)};
static const Form PIXELS = {INTEGER(LIMIT_SMALLEST_PICTURE, LIMIT_LARGEST_PICTURE, "1080")};
/* A word's value is the height of a 16:9 picture. */
static const Form SIZE = {FORM_SIZE, "1920x1080", .item = &PIXELS,
    WORDS({"360p", 360}, {"720p", 720}, {"1080p", 1080}, {"1440p", 1440}, {"2160p", 2160}, {"4k", 2160})};
static const Form FPS = {NUMBER(FREQUENCY, 1, LIMIT_FPS, "30")};
static const Form PLAYBACK = {NUMBER(RATIO, LIMIT_LEAST_TIME / 10, LIMIT_TIME, "0.5")};
static const Form FRAME = {CHOICE("lab", {"lab", FRAME_LAB}, {"center_of_mass", FRAME_CENTER_OF_MASS})};
static const Form THEME = {CHOICE("light", {"dark", THEME_DARK}, {"light", THEME_LIGHT}, {"print", THEME_PRINT})};
static const Form LANGUAGE = {CHOICE("ko", {"en", LANGUAGE_ENGLISH}, {"ko", LANGUAGE_KOREAN})};
static const Form TEXT_SIZE = {NUMBER(RATIO, 0.75, 2, "1.25")};
static const Form HEADING = {CHOICE("clock", {"title", HEADING_TITLE}, {"clock", HEADING_CLOCK},
    {"restitution", HEADING_RESTITUTION}, {"gravity", HEADING_GRAVITY}, {"speed", HEADING_SPEED},
    {"panel", HEADING_PANEL})};
static const Form HEADINGS = {LIST(HEADING, LIMIT_ENTRIES)};
static const Form QUIZ_CHOICES = {LIST(TEXT, LIMIT_CHOICES), .example = "[Left, Right]"};
static const Form QUIZ_ANSWER = {INTEGER(1, LIMIT_CHOICES, "2"),
    WORDS({"A", 1}, {"B", 2}, {"C", 3}, {"D", 4}, {"E", 5}, {"F", 6})};
static const Key QUIZ_KEYS[] = {
    {"question", &TEXT, KEY_MAIN, "Default the scenario's question."},
    {"choices", &QUIZ_CHOICES, 0, "The answers to choose from."},
    {"answer", &QUIZ_ANSWER, 0, "The right choice, by its number or letter, to mark at the reveal."},
    {"think", &VIDEO_TIME, 0, "The length of the countdown. Default 10 s."},
    {0}};
static const Form QUIZ = {MAP(QUIZ_KEYS, "{choices: [Left, Right], think: 10 s}")};
static const Key VIDEO_KEYS[] = {
    {"size", &SIZE, 0, "Width and height in pixels, both even. Default 1920x1080."},
    {"fps", &FPS, 0, "Frames per second. Default 60."},
    {"speed", &PLAYBACK, 0, "Simulated seconds per video second. Default 1, or chosen."},
    {"pause", &PAUSE, 0, "Freezes at an impact and shows how it is worked out."},
    {"slow_motion", &SLOW_MOTION, 0, "Slows the video around the impacts."},
    {"show", &OVERLAYS, 0, "What to draw besides the balls. By default what suits their number."},
    {"graphs", &GRAPHS, 0, "Graphs against time."},
    {"captions", &CAPTIONS, 0, "Words on the picture, also written as WebVTT."},
    {"view", &CORNERS, 0, "Two opposite corners of what is shown. By default it fits the action."},
    {"frame", &FRAME, 0, "The frame of reference. Default lab."},
    {"theme", &THEME, 0, "Default dark."},
    {"language", &LANGUAGE, 0, "Of the built-in words. Default en."},
    {"font", &TEXT, 0, "A font file or family. Default Inter, then Noto Sans CJK."},
    {"sound", &FLAG, 0, "A click at each impact."},
    {"quiz", &QUIZ, 0, "Holds before the collision with a question and a countdown, then reveals it."},
    {"hold", &VIDEO_TIME, 0, "How long the final state stays, in video time. Default 2 s with a ?."},
    {"text_size", &TEXT_SIZE, 0, "Scales all text. Default 1."},
    {"hide", &HEADINGS, 0, "The headings to leave out."},
    {0}};
static const Form VIDEO = {MAP(VIDEO_KEYS, "{pause: 2 s, theme: light}")};

static const Form FORMAT = {INTEGER(1, SCENARIO_FORMAT, "1")};
static const Form MODEL = {CHOICE("exact", {"exact", METHOD_EXACT},
    {"componentwise", METHOD_COMPONENTWISE}, {"detect", METHOD_DETECT})};
static const Form SOLUTION = {INTEGER(1, LIMIT_ENTRIES, "2")};
static const Form COMPARISON = {FORM_COMPARISON, .example = "{restitution: [1, 0.5, 0]}"};
static const Key SCENARIO_KEYS[] = {
    {"title", &TEXT, 0, "Shown on the video and the report."},
    {"question", &TEXT, 0, "The problem in your words, for the quiz, the report and the worksheet."},
    {"duration", &INTERVAL, KEY_PLAIN, "Simulated time. Default 10 s, or chosen with meet."},
    {"timestep", &INTERVAL, KEY_PLAIN, "The fixed step. Default 1/240 s, finer for scenes under a second."},
    {"restitution", &RESTITUTION, 0, "0 or more, elastic, or stick. Default 1."},
    {"gravity", &GRAVITY, 0, "A downward acceleration, or a vector [x, y]. Default none."},
    {"model", &MODEL, 0, "How collisions are handled. Default exact."},
    {"box", &BOX, 0, "A closed box with its lower left corner at the origin."},
    {"floor", &FLOOR, 0, "An endless floor at this height."},
    {"table", &TABLE, 0, "A level surface, seen from above. Gravity then only sets g."},
    {"walls", &WALLS, 0, "Thin, two-sided walls with solid ends."},
    {"balls", &BALLS, 0, "Balls and pegs, one by one."},
    {"fill", &FILLS, KEY_PLAIN, "Many balls at once."},
    {"seed", &WHOLE_NUMBER, 0, "Of the random numbers for fill. Default 1."},
    {"meet", &MEET, 0, "Places the balls that have no position so that they collide, in order."},
    {"explosions", &EXPLOSIONS, 0, "Each pushes its pieces apart."},
    {"contact", &CONTACT, 0, "Makes each collision take time."},
    {"push", &PUSHES, 0, "An outside force on one ball, or a list of them."},
    {"total", &TOTAL, KEY_OUTCOME, "Sums over all the balls, given or asked for."},
    {"solution", &SOLUTION, 0, "Picks one of several solutions, counting up by the first unknown."},
    {"expect", &CLAIMS, KEY_PLAIN, "Answers to check, such as those at the back of a textbook."},
    {"compare", &COMPARISON, 0, "A key and a list of values for it: one panel for each."},
    {"video", &VIDEO, KEY_PLAIN, "How the video looks."},
    {"format", &FORMAT, 0, "The version of this file format. Default 1."},
    {"$schema", &TEXT, 0, "Where an editor finds this schema."},
    {0}};
const Form SCENARIO_FORM = {MAP(SCENARIO_KEYS, "title: Two pucks")};

/* clang-format on */
