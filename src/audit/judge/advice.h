/* Looks for the common slip that would explain a measured collision's failure. */
#ifndef CAROM_AUDIT_JUDGE_ADVICE_H
#define CAROM_AUDIT_JUDGE_ADVICE_H

#include "audit/judge/laws.h"

typedef enum {
    ADVICE_NONE,
    ADVICE_SIGNS,  /* speeds were written without their directions */
    ADVICE_FLIP,   /* the second body's sensor faces the other way */
    ADVICE_MASSES, /* they were given in the other order */
    ADVICE_COUNT
} AdviceKind;

enum {
    NEGATIVE_U2 = 1,
    NEGATIVE_V1 = 2,
    NEGATIVE_V2 = 4
};

typedef struct {
    AdviceKind kind;
    unsigned negative; /* for ADVICE_SIGNS */
    int body;          /* for ADVICE_FLIP: the one to reverse, from 0 in the file's order */
    bool is_flipped;   /* and whether the setup already reverses it */
    double drift;      /* of the momentum, once mended */
} Advice;

/* Advises only what would make every check pass. Fitted velocities always have their signs. */
Advice advice_for(const AuditContact *contact, Tolerance tolerance, bool is_fitted);

/* "u2 and v1", with `joint` between the names. The text lasts until the end of the statement. */
AuditLabel advice_negatives(Advice advice, const char *joint);

#endif
