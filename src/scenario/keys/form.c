#include "scenario/keys/form.h"

#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "scenario/units/spelling.h"

/* Words that people reach for, which spelling alone would not lead to. They are only suggested.
 * `typed` has | between its words. */
typedef struct {
    const char *meant, *typed;
} Synonyms;

static const Synonyms SYNONYMS[] = {
    {"title", "name|제목"},
    {"duration", "time|시간"},
    {"timestep", "dt"},
    {"restitution", "e|elasticity|bounce|coefficient of restitution|반발 계수"},
    {"gravity", "g|중력|중력 가속도"},
    {"model", "모형|모델"},
    {"box", "상자"},
    {"floor", "ground|바닥"},
    {"walls", "벽"},
    {"balls", "ball|objects|particles|carts|공|물체"},
    {"meet", "collision|충돌"},
    {"explosions", "폭발"},
    {"expect", "answer|answers|답|정답"},
    {"compare", "비교"},
    {"video", "영상|동영상"},
    {"name", "label|이름"},
    {"mass", "m|weight|질량|무게"},
    {"radius", "r|size|반지름"},
    {"position", "x|y|pos|위치"},
    {"velocity", "v|vx|vy|속도"},
    {"speed", "속력"},
    {"angle", "direction|theta|θ|각도|방향"},
    {"color", "색|색깔|색상"},
    {"fixed", "고정"},
    {"question", "problem|문제|질문"},
    {"friction", "mu|µ|coefficient of friction|마찰|마찰 계수"},
    {"spin", "rotation|angular velocity|omega|ω|회전|각속도"},
    {"inertia", "moment of inertia|i|관성 모멘트"},
    {"pivot", "hinge|axle|axis|pin|회전축"},
    {"string", "rope|thread|cord|pendulum|줄|실"},
    {"spring", "용수철"},
    {"stiffness", "k|spring constant|용수철 상수"},
    {"shape", "type|kind|모양"},
    {"length", "l|width|길이"},
    {"before", "initial|전|충돌 전"},
    {"after", "final|후|충돌 후"},
    {"momentum", "p|운동량"},
    {"energy", "ke|kinetic energy|에너지|운동 에너지"},
    {"impulse", "j|충격량"},
    {"force", "f|mean force|average force|힘"},
    {"time", "duration|t|dt|시간"},
    {"rise", "height|h|높이"},
    {"drop", "fall|낙하"},
    {"push", "force|kick|힘"},
    {"block", "box|crate|나무토막"},
    {"cart", "trolley|glider|수레"},
    {"point", "particle|질점"},
    {"rod", "stick|bar|막대"},
    {"sphere", "solid sphere|ball|구"},
    {"hoop", "ring|고리"},
    {"disc", "solid disc|cylinder|solid cylinder|원판"},
    {"width", "가로|너비"},
    {"height", "세로|높이"},
    {"count", "n|number|개수"},
    {"at", "time|시각"},
    {"normal", "angle|각도|법선"},
    {"size", "resolution|크기|해상도"},
    {"fps", "frame rate"},
    {"pause", "freeze|정지|멈춤"},
    {"captions", "subtitles|자막"},
    {"language", "언어"},
    {"elastic", "perfectly elastic|탄성|완전 탄성"},
    {"stick", "inelastic|perfectly inelastic|completely inelastic|plastic|비탄성|완전 비탄성"},
    {"earth", "g|true|yes|on|지구"},
    {"moon", "달"},
    {"ko", "korean|kr|한국어|한글"},
    {"en", "english|영어"},
    {"true", "예|네"},
    {"false", "아니오|아니요"},
    {"light", "white|밝게"},
    {"dark", "black|어둡게"},
    {"red", "빨강|빨간색"},
    {"orange", "주황|주황색"},
    {"yellow", "노랑|노란색"},
    {"green", "초록|초록색|녹색"},
    {"blue", "파랑|파란색"},
    {"purple", "보라|보라색"},
    {"black", "검정|검은색"},
    {"white", "하양|흰색"},
    {"sky_blue", "light blue|하늘색"},
};

static const Synonyms ADVICE[] = {
    {"give radius instead, which is half of it", "diameter|지름"},
    {"carom has sliding friction but no drag, so remove it",
     "drag|air resistance|damping|공기 저항"},
    {"give a force under push, or gravity at the top level", "acceleration|가속도"},
};

static bool synonyms_lead_to(const char *typed, const char *name)
{
    for (int i = 0; i < COUNT_OF(SYNONYMS); i++) {
        if (strcmp(SYNONYMS[i].meant, name) == 0) {
            return spelling_is_among(typed, SYNONYMS[i].typed);
        }
    }
    return false;
}

/* The remedy for a key that no other key can simply replace, or NULL. */
static const char *synonyms_advice(const char *typed)
{
    for (int i = 0; i < COUNT_OF(ADVICE); i++) {
        if (spelling_is_among(typed, ADVICE[i].typed)) {
            return ADVICE[i].meant;
        }
    }
    return NULL;
}

/* The name of the form's key or word number `index`; NULL just past the last. */
static const char *name_at(const Form *form, int index)
{
    return form->keys ? form->keys[index].name : form->words[index].name;
}

/* The index of the name, or -1. Exact spelling is tried first because it is far quicker. */
static int find_name(const Form *form, const char *typed)
{
    for (int i = 0; name_at(form, i); i++) {
        if (strcmp(typed, name_at(form, i)) == 0) {
            return i;
        }
    }
    for (int i = 0; name_at(form, i); i++) {
        if (spelling_matches(typed, name_at(form, i))) {
            return i;
        }
    }
    return -1;
}

const Key *form_find_key(const Form *map, const char *typed)
{
    int index = map->keys ? find_name(map, typed) : -1;
    return index < 0 ? NULL : &map->keys[index];
}

const Word *form_find_word(const Form *form, const char *typed)
{
    int index = form->words ? find_name(form, typed) : -1;
    return index < 0 ? NULL : &form->words[index];
}

static const char *synonym_of(const Form *form, const char *typed)
{
    for (int i = 0; name_at(form, i); i++) {
        if (synonyms_lead_to(typed, name_at(form, i))) {
            return name_at(form, i);
        }
    }
    return NULL;
}

static const char *nearest_name(const Form *form, const char *typed)
{
    Suggestion suggestion = {.word = typed, .best = synonym_of(form, typed)};
    for (int i = 0; name_at(form, i); i++) {
        suggestion_consider(&suggestion, name_at(form, i));
    }
    return suggestion.best;
}

const char *form_suggest(const Form *form, const char *typed, Buffer *remedy)
{
    const char *advice = form->keys ? synonyms_advice(typed) : NULL;
    if (advice) {
        buffer_append_string(remedy, advice);
        return NULL;
    }
    const char *nearest = nearest_name(form, typed);
    if (nearest) {
        buffer_printf(remedy, "did you mean \"%s\"?", nearest);
        return nearest;
    }
    for (int i = 0; name_at(form, i); i++) {
        const char *separator = name_at(form, i + 1) ? ", " : " or ";
        buffer_printf(remedy, "%s%s", i == 0 ? "use " : separator, name_at(form, i));
    }
    return NULL;
}

const char *form_home_of(const Form *map, const char *typed)
{
    if (form_find_key(map, typed)) {
        return "";
    }
    for (const Key *key = map->keys; key->name && !synonym_of(map, typed); key++) {
        if (form_find_key(key->form->kind == FORM_LIST ? key->form->item : key->form, typed)) {
            return key->name;
        }
    }
    return NULL;
}

bool form_has_key_anywhere(const Form *form, const char *typed)
{
    const Form *map = form->kind == FORM_LIST ? form->item : form;
    for (const Key *key = map->keys; key && key->name; key++) {
        if (text_equal_any_case(typed, key->name) || form_has_key_anywhere(key->form, typed)) {
            return true;
        }
    }
    return false;
}
