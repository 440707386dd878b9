#ifndef CAROM_BASE_STATUS_H
#define CAROM_BASE_STATUS_H

/* The first four are the program's exit statuses. */
typedef enum {
    STATUS_OK = 0,
    STATUS_CHECK_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_SURROUNDINGS = 3,
    STATUS_INTERRUPTED = 4
} Status;

#endif
