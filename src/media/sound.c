#include "media/sound.h"

#include "base/hash.h"
#include "base/maths.h"
#include "platform/interrupt.h"

enum {
    CLICK_LENGTH = SOUND_RATE / 25,
    /* The ear cannot part clicks closer than this, so only the loudest in each slot is played. That
     * bounds the work however many impacts there are. */
    SLOT_LENGTH = SOUND_RATE / 250,
    BLOCK_LENGTH = 4096
};

#define QUIETEST_GAIN 0.04
#define LOUDEST_SAMPLE 28000.0

typedef struct {
    int64_t start;
    double gain;
} Voice;

typedef ARRAY(Voice) Voices;

/* Three modes that are not in tune with each other and die quickly, as in a knock on hard resin. */
static void shape_click(double *wave)
{
    static const struct {
        double hertz, seconds, amplitude;
    } modes[] = {{1150, 0.005, 0.45}, {2630, 0.003, 0.60}, {4410, 0.0015, 0.35}};
    for (int i = 0; i < CLICK_LENGTH; i++) {
        double time = (double)i / SOUND_RATE;
        wave[i] = 0;
        for (int m = 0; m < COUNT_OF(modes); m++) {
            double sine = maths_direction(2 * MATHS_PI * modes[m].hertz * time).y;
            wave[i] += modes[m].amplitude * sine * maths_exp(-time / modes[m].seconds);
        }
    }
}

static Voices choose_voices(const Click *clicks, int click_count)
{
    Voices voices = {0};
    for (int i = 0; i < click_count; i++) {
        /* The root keeps a light tap audible in a clip that also has a hard hit. */
        double loudness = sqrt(clamp(clicks[i].strength, 0, 1));
        Voice voice = {(int64_t)rint(clicks[i].time * SOUND_RATE),
                       QUIETEST_GAIN + (1 - QUIETEST_GAIN) * loudness};
        Voice *last = voices.count > 0 ? &voices.items[voices.count - 1] : NULL;
        if (!last || last->start / SLOT_LENGTH != voice.start / SLOT_LENGTH) {
            ARRAY_PUSH(&voices, voice);
        } else if (voice.gain > last->gain) {
            *last = voice;
        }
    }
    return voices;
}

/* Overlapping clicks are eased towards the loudest sample, never clipped. */
static void quantize(uint8_t *bytes, const double *mix, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint16_t sample = (uint16_t)(int)rint(LOUDEST_SAMPLE * mix[i] / sqrt(1 + mix[i] * mix[i]));
        bytes[2 * i] = (uint8_t)sample;
        bytes[2 * i + 1] = (uint8_t)(sample >> 8);
    }
}

static void mix_voice(double *mix, int64_t first, int64_t end, Voice voice, const double *wave)
{
    int64_t from = voice.start > first ? voice.start : first;
    for (int64_t sample = from; sample < end && sample < voice.start + CLICK_LENGTH; sample++) {
        mix[sample - first] += voice.gain * wave[sample - voice.start];
    }
}

int64_t sound_sample_of_frame(int64_t frame, FrameRate fps)
{
    return (int64_t)rint((double)frame * fps.denominator * SOUND_RATE / fps.numerator);
}

/* Returns false to stop. */
typedef bool SampleSink(void *context, const uint8_t *bytes, size_t count);

static void synthesize(SampleSink *sink, void *context, const Click *clicks, int click_count,
                       int64_t first, int64_t end)
{
    double wave[CLICK_LENGTH];
    shape_click(wave);
    Voices voices = choose_voices(clicks, click_count);
    int oldest = 0;
    for (int64_t from = first; from < end && !interrupt_signal(); from += BLOCK_LENGTH) {
        int64_t to = from + BLOCK_LENGTH < end ? from + BLOCK_LENGTH : end;
        double mix[BLOCK_LENGTH] = {0};
        while (oldest < voices.count && voices.items[oldest].start + CLICK_LENGTH <= from) {
            oldest++;
        }
        for (int i = oldest; i < voices.count && voices.items[i].start < to; i++) {
            mix_voice(mix, from, to, voices.items[i], wave);
        }
        uint8_t bytes[2 * BLOCK_LENGTH];
        quantize(bytes, mix, (size_t)(to - from));
        if (!sink(context, bytes, 2 * (size_t)(to - from))) {
            break;
        }
    }
    ARRAY_FREE(&voices);
}

static bool write_samples(void *stream, const uint8_t *bytes, size_t count)
{
    return fwrite(bytes, 1, count, stream) == count;
}

void sound_write(FILE *stream, const Click *clicks, int click_count, int64_t first, int64_t end)
{
    synthesize(write_samples, stream, clicks, click_count, first, end);
}

static bool hash_samples(void *context, const uint8_t *bytes, size_t count)
{
    uint64_t *hash = context;
    *hash = hash_bytes(*hash, bytes, count);
    return true;
}

uint64_t sound_hash(const Click *clicks, int click_count, int64_t end)
{
    uint64_t hash = HASH_START;
    synthesize(hash_samples, &hash, clicks, click_count, 0, end);
    return hash;
}
