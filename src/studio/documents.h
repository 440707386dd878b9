/* The scenario files that the page may read and save: the one that was named on the command line,
 * and YAML files in the starting folder. A file's version is a hash of its bytes. */
#ifndef CAROM_STUDIO_DOCUMENTS_H
#define CAROM_STUDIO_DOCUMENTS_H

#include "studio/http.h"

/* `opened` may be NULL. */
bool document_is_allowed(const char *path, const char *opened);

/* Whether the studio can edit this file. */
Status document_check(const char *path, Diagnostics *diagnostics);

void documents_list(Request *request);
void document_send(Request *request, const char *path);

/* Only if the request names the version that is on disk, which is "" for none. */
void document_save(Request *request, const char *path);

#endif
