/* What the command line gives the studio. */
#ifndef CAROM_STUDIO_SETTINGS_H
#define CAROM_STUDIO_SETTINGS_H

#include "base/diagnostics.h"

typedef struct {
    const char *name, *text;
} StudioLesson;

/* A command to run on a text that may not have been saved. */
typedef struct {
    const char *const *words; /* those after "carom", ending with NULL */
    const char *text;
    void (*on_progress)(void *context, double share_done);
    void *context;
} StudioCommand;

typedef struct {
    const char *path; /* of the scenario to open, or NULL */
    int port;
    ARRAY(StudioLesson) lessons;
    void (*on_listening)(const void *context, const char *address);
    const void *context;
    Status (*run)(const StudioCommand *command); /* in a worker */
    char *(*name_of)(const char *path);          /* as the commands name a scenario's outputs */
} StudioSettings;

#endif
