/* What the command line adds to a file: masses, a unit, reversed sensors and columns' names. */
#ifndef CAROM_AUDIT_SETUP_H
#define CAROM_AUDIT_SETUP_H

#include "audit/read/numbers.h"
#include "base/diagnostics.h"

enum {
    MOST_BODIES = 8
};

/* Zeroed, it adds nothing. */
typedef struct {
    Reading masses[MOST_BODIES];
    int mass_count;     /* one serves every body */
    double length_unit; /* in metres; 0 if not given */
    unsigned flipped;   /* bit 1 << body */
    const char *columns;
} AuditSetup;

/* The options as they were typed; NULL for one that was not. */
typedef struct {
    const char *mass, *unit, *flip, *columns;
} AuditOptions;

Status audit_setup_read(AuditSetup *setup, AuditOptions options, Diagnostics *diagnostics);

/* Refuses masses or flips for more bodies than there are, or too few masses. */
Status audit_setup_check(const AuditSetup *setup, int bodies, Diagnostics *diagnostics);

/* There must be at least one. */
static inline Reading audit_setup_mass(const AuditSetup *setup, int body)
{
    return setup->masses[body < setup->mass_count ? body : 0];
}

#endif
