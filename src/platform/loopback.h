/* What serving a page to this computer's own browser takes. */
#ifndef CAROM_PLATFORM_LOOPBACK_H
#define CAROM_PLATFORM_LOOPBACK_H

#include <stddef.h>

/* Listens on 127.0.0.1. A port of 0 is replaced by a free one. Returns 0 or an errno. */
int loopback_listen(int *port, int *listener);

/* Returns when one of them can be read, at a signal, or after this long. */
void loopback_wait(const int *descriptors, int count, double seconds);

/* At most 256 bytes that nobody can guess. Returns 0 or an errno. */
int loopback_secret(void *bytes, size_t count);

/* Hands the address to the desktop's browser, if there is one, and does not wait. */
void loopback_open_browser(const char *address);

#endif
