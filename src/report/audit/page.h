/* An audit as report.html: what was measured, and whether the class's momentum was conserved. */
#ifndef CAROM_REPORT_AUDIT_PAGE_H
#define CAROM_REPORT_AUDIT_PAGE_H

#include "report/audit/table.h"
#include "words/language.h"

enum {
    AUDIT_MOST_LISTED = 500,
    AUDIT_MOST_PLOTTED = 40
};

typedef ARRAY(Vec2) PlotPoints;

enum {
    FIT_POINTS = 13
};

/* One body along one axis, against time. */
typedef struct {
    PlotPoints used, unused; /* samples inside the windows, and outside */
    Vec2 fits[2][FIT_POINTS];
} PlottedBody;

/* A recording is freed before the page is written, so what is drawn of it is copied. */
typedef struct {
    int row;
    int axes, bodies;
    bool holds_velocities;
    double start, from, to, end; /* the windows run from `start` to `from`, and `to` to `end` */
    PlottedBody plotted[PLANE_AXES][2];
    PlotPoints force;
} PlottedCrossing;

/* Starts zeroed. Keeps the first rows, and the first failures after them. */
typedef struct {
    ARRAY(KeptRow) rows;
    ARRAY(PlottedCrossing) plots;
} AuditPage;

void audit_page_add(AuditPage *page, const AuditRow *row);
void audit_page_write(Buffer *out, const AuditPage *page, const Audit *audit, Language language);
void audit_page_free(AuditPage *page);

#endif
