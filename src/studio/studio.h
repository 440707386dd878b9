/* carom studio: one page for editing a scenario beside its picture. */
#ifndef CAROM_STUDIO_STUDIO_H
#define CAROM_STUDIO_STUDIO_H

#include "studio/settings.h"

/* Serves until an interrupt. */
Status studio_run(const StudioSettings *settings, Diagnostics *diagnostics);

#endif
