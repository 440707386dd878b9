/* The worksheets of an .xlsx workbook, each as text with tabs between its cells. */
#ifndef CAROM_AUDIT_READ_WORKBOOK_H
#define CAROM_AUDIT_READ_WORKBOOK_H

#include "base/diagnostics.h"

enum {
    WORKBOOK_MOST_MIB = 256 /* unpacked; also of the text that its cells make */
};

typedef struct {
    char *name;
    Buffer text; /* a row's number is its line's */
} Worksheet;

typedef ARRAY(Worksheet) Workbook;

bool workbook_has_signature(const void *bytes, size_t count);

/* Hidden and empty sheets are left out. Needs workbook_free whatever it returns. */
Status workbook_read(Workbook *workbook, const void *bytes, size_t count, Diagnostics *diagnostics);
void workbook_free(Workbook *workbook);

#endif
