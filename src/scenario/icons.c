#include "scenario/icons.h"

#include <stdbool.h>
#include <stddef.h>

static const char *const NAMES[ICON_COUNT + 1] = {
    [ICON_CAR] = "car",
    [ICON_LORRY] = "lorry",
    [ICON_BUS] = "bus",
    [ICON_TRAIN] = "train",
    [ICON_WAGON] = "wagon",
    [ICON_BICYCLE] = "bicycle",
    [ICON_MOTORCYCLE] = "motorcycle",
    [ICON_TROLLEY] = "trolley",
    [ICON_SLED] = "sled",
    [ICON_BOAT] = "boat",
    [ICON_PLANE] = "plane",
    [ICON_ROCKET] = "rocket",
    [ICON_SATELLITE] = "satellite",
    [ICON_PERSON] = "person",
    [ICON_CHILD] = "child",
    [ICON_RUNNER] = "runner",
    [ICON_SKATER] = "skater",
    [ICON_SKIER] = "skier",
    [ICON_BULLET] = "bullet",
    [ICON_ARROW] = "arrow",
    [ICON_RIFLE] = "rifle",
    [ICON_CANNON] = "cannon",
    [ICON_BAT] = "bat",
    [ICON_RACKET] = "racket",
    [ICON_HAMMER] = "hammer",
    [ICON_CRATE] = "crate",
    [ICON_EGG] = "egg",
    [ICON_FOOTBALL] = "football",
    [ICON_RUGBY_BALL] = "rugby_ball",
    [ICON_BASKETBALL] = "basketball",
    [ICON_VOLLEYBALL] = "volleyball",
    [ICON_BASEBALL] = "baseball",
    [ICON_TENNIS_BALL] = "tennis_ball",
    [ICON_GOLF_BALL] = "golf_ball",
    [ICON_BOWLING_BALL] = "bowling_ball",
    [ICON_PUCK] = "puck",
    [ICON_CURLING_STONE] = "curling_stone",
    [ICON_ROUNDABOUT] = "roundabout",
    [ICON_PLANET] = "planet",
    [ICON_NUCLEUS] = "nucleus",
};

static const struct {
    IconSize size;
    const char *synonyms[6];
} ICONS[ICON_COUNT] = {
    [ICON_CAR] = {{4.4, 1.5}, {"automobile", "자동차", "승용차"}},
    [ICON_LORRY] = {{7.5, 3.2}, {"truck", "van", "트럭", "화물차"}},
    [ICON_BUS] = {{11, 3.2}, {"coach", "버스"}},
    [ICON_TRAIN] = {{16, 4.2}, {"locomotive", "기차", "기관차"}},
    [ICON_WAGON] = {{12, 3.8}, {"boxcar", "freight_car", "화차"}},
    [ICON_BICYCLE] = {{1.8, 1.7}, {"bike", "cyclist", "자전거"}},
    [ICON_MOTORCYCLE] = {{2.1, 1.2}, {"motorbike", "오토바이"}},
    [ICON_TROLLEY] = {{1, 1}, {"shopping_cart", "카트"}},
    [ICON_SLED] = {{1.3, 1.1}, {"sledge", "toboggan", "썰매"}},
    [ICON_BOAT] = {{4, 1.6}, {"ship", "canoe", "배", "보트"}},
    [ICON_PLANE] = {{12, 12}, {"airplane", "aeroplane", "비행기"}},
    [ICON_ROCKET] = {{10, 7}, {"spacecraft", "로켓", "우주선"}},
    [ICON_SATELLITE] = {{4, 4}, {"probe", "인공위성"}},
    [ICON_PERSON] = {{1, 1.75}, {"man", "woman", "astronaut", "사람"}},
    [ICON_CHILD] = {{0.7, 1.2}, {"boy", "girl", "어린이"}},
    [ICON_RUNNER] = {{1.3, 1.7}, {"player", "athlete", "선수"}},
    [ICON_SKATER] = {{1.3, 1.7}, {"skateboarder", "스케이터"}},
    [ICON_SKIER] = {{1.6, 1.6}, {"스키"}},
    [ICON_BULLET] = {{0.03, 0.009}, {"shell", "pellet", "총알", "탄환"}},
    [ICON_ARROW] = {{0.75, 0.09}, {"dart", "화살"}},
    [ICON_RIFLE] = {{1.1, 0.22}, {"gun", "총", "소총"}},
    [ICON_CANNON] = {{2.5, 1.4}, {"대포"}},
    [ICON_BAT] = {{0.85, 0.1}, {"baseball_bat", "방망이", "배트"}},
    [ICON_RACKET] = {{0.68, 0.27}, {"racquet", "라켓"}},
    [ICON_HAMMER] = {{0.22, 0.3}, {"망치"}},
    [ICON_CRATE] = {{0.5, 0.5}, {"box", "상자"}},
    [ICON_EGG] = {{0.044, 0.057}, {"달걀", "계란"}},
    [ICON_FOOTBALL] = {{0.22, 0.22}, {"soccer_ball", "축구공"}},
    [ICON_RUGBY_BALL] = {{0.28, 0.28}, {"american_football", "럭비공"}},
    [ICON_BASKETBALL] = {{0.24, 0.24}, {"농구공"}},
    [ICON_VOLLEYBALL] = {{0.21, 0.21}, {"배구공"}},
    [ICON_BASEBALL] = {{0.074, 0.074}, {"softball", "cricket_ball", "야구공"}},
    [ICON_TENNIS_BALL] = {{0.067, 0.067}, {"테니스공"}},
    [ICON_GOLF_BALL] = {{0.043, 0.043}, {"골프공"}},
    [ICON_BOWLING_BALL] = {{0.217, 0.217}, {"볼링공"}},
    [ICON_PUCK] = {{0.076, 0.076}, {"hockey_puck", "퍽"}},
    [ICON_CURLING_STONE] = {{0.29, 0.29}, {"stone", "컬링_스톤", "스톤"}},
    [ICON_ROUNDABOUT] = {{3, 3}, {"merry_go_round", "turntable", "회전판"}},
    [ICON_PLANET] = {{1.27e+07, 1.27e+07}, {"earth", "행성", "지구"}},
    [ICON_NUCLEUS] = {{1e-14, 1e-14}, {"atom", "원자핵"}},
};

const char *const *icon_names(void)
{
    return NAMES + 1;
}

static const char *past_separators(const char *text)
{
    while (*text == ' ' || *text == '-' || *text == '_') {
        text++;
    }
    return text;
}

static bool spells(const char *word, const char *name)
{
    for (;; word++, name++) {
        word = past_separators(word);
        name = past_separators(name);
        int letter = *word >= 'A' && *word <= 'Z' ? *word - 'A' + 'a' : *word;
        if (letter != *name || !*name) {
            return letter == *name;
        }
    }
}

Icon icon_find(const char *word)
{
    for (Icon icon = ICON_NONE + 1; icon < ICON_COUNT; icon++) {
        bool matches = spells(word, NAMES[icon]);
        for (const char *const *synonym = ICONS[icon].synonyms; *synonym; synonym++) {
            matches = matches || spells(word, *synonym);
        }
        if (matches) {
            return icon;
        }
    }
    return ICON_NONE;
}

const char *icon_name(Icon icon)
{
    return NAMES[icon];
}

const char *const *icon_synonyms(Icon icon)
{
    return ICONS[icon].synonyms;
}

IconSize icon_size(Icon icon)
{
    return ICONS[icon].size;
}
