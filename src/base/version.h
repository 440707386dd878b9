#ifndef CAROM_BASE_VERSION_H
#define CAROM_BASE_VERSION_H

/* The Makefile reads this line to name the tarball. */
#define CAROM_VERSION "1.1.0"

#endif
