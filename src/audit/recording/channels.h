/* What the headings of an instrument's export mean: "Latest: Position 2 (m)", "Position, Red (m)
 * Run #1", "x" under "mass A". A body may be called anything, so a heading is searched for the
 * words of quantities, and what is left over is the body's name. */
#ifndef CAROM_AUDIT_RECORDING_CHANNELS_H
#define CAROM_AUDIT_RECORDING_CHANNELS_H

#include "audit/read/head.h"
#include "audit/setup.h"

typedef enum {
    CHANNEL_NONE,
    CHANNEL_TIME,
    CHANNEL_FRAME,
    CHANNEL_POSITION,
    CHANNEL_VELOCITY,
    CHANNEL_ACCELERATION,
    CHANNEL_FORCE,
    CHANNEL_MASS,
    CHANNEL_BODY, /* which body the row is about */
    CHANNEL_RUN,  /* and which run */
    CHANNEL_OTHER
} ChannelKind;

enum {
    AXIS_UNSAID = -1
};

typedef struct {
    char *text;
    ChannelKind kind;
    int axis;    /* 0 for x to 2 for z, or AXIS_UNSAID */
    double unit; /* its size in SI; 0 if none is stated */
    bool has_wrong_unit;
    char *body, *run; /* either may be empty */
} Channel;

typedef struct {
    ARRAY(Channel) list;
    int heading_row; /* in the head; the same as `data_row` if there is none */
    int data_row;
    char separator;
    double rate;        /* in frames a second; 0 if none is stated */
    double length_unit; /* that the lines above the headings state; or 0 */
    bool zero_is_lost;  /* a marker that is not seen is put at the origin */
} Channels;

/* False unless some row names a time or a frame rate, and a motion or a force, over rows of
 * numbers. Needs channels_free either way. */
bool channels_find(Channels *channels, const Head *head, const AuditSetup *setup);
void channels_free(Channels *channels);

int channels_count(const Channels *channels, ChannelKind kind);

#endif
