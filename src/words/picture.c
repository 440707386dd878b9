#include "words/picture.h"

static const char *const words[WORD_COUNT][LANGUAGE_COUNT] = {
    [WORD_JUST_BEFORE] = {"Just before", "충돌 직전"},
    [WORD_IMPACT] = {"Impact", "충돌 중"},
    [WORD_JUST_AFTER] = {"Just after", "충돌 직후"},
    [WORD_BEFORE_RELEASE] = {"Just before", "분리 직전"},
    [WORD_RELEASE] = {"Release", "분리 중"},
    [WORD_AFTER_RELEASE] = {"Just after", "분리 직후"},
    [WORD_SLOW_MOTION] = {"Slow motion", "느린 화면"},
    [WORD_NORMAL] = {"normal", "법선"},
    [WORD_TANGENT] = {"tangent", "접선"},
    [WORD_POSITIVE] = {"positive", "(+) 방향"},
    [WORD_BEFORE] = {"before", "직전"},
    [WORD_AFTER] = {"after", "직후"},
    [WORD_CHANGE] = {"change", "변화량"},
    [WORD_AT_REST] = {"at rest", "정지"},
    [WORD_SPEED] = {"speed", "속력"},
    [WORD_ANGLE] = {"angle", "방향"},
    [WORD_POSITION_TITLE] = {"Position", "위치"},
    [WORD_VELOCITY_TITLE] = {"Velocity", "속도"},
    [WORD_MOMENTUM_TITLE] = {"Momentum", "운동량"},
    [WORD_MOTION_TITLE] = {"Velocity and momentum", "속도와 운동량"},
    [WORD_ENERGY_TITLE] = {"Energy", "에너지"},
    [WORD_KINETIC_TITLE] = {"Kinetic energy", "운동 에너지"},
    [WORD_COLLISIONS_TITLE] = {"Collisions", "충돌 횟수"},
    [WORD_SPEEDS_TITLE] = {"Speeds", "속력 분포"},
    [WORD_VELOCITY] = {"velocity", "속도"},
    [WORD_MOMENTUM] = {"momentum", "운동량"},
    [WORD_IMPULSE] = {"impulse", "충격량"},
    [WORD_CENTER_OF_MASS] = {"centre of mass", "질량 중심"},
    [WORD_CENTER_OF_MASS_FRAME] = {"Centre-of-mass frame", "질량 중심 좌표계"},
    [WORD_LAB_FRAME] = {"Laboratory frame", "실험실 좌표계"},
    [WORD_TOTAL] = {"total", "합"},
    [WORD_UNCHANGED] = {"unchanged", "일정"},
    [WORD_KINETIC] = {"kinetic", "운동"},
    [WORD_POTENTIAL] = {"potential", "위치"},
    [WORD_LOST] = {"lost", "손실"},
    [WORD_RELEASED] = {"released", "방출"},
    [WORD_MAXWELL] = {"Maxwell", "맥스웰 분포"},
    [WORD_STICKING] = {"balls stick", "완전 비탄성"},
};

const char *word_in(Language language, Word word)
{
    return words[word][language];
}
