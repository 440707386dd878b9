/* Ctrl-C as a flag: long loops poll it and return STATUS_INTERRUPTED, so that cleanup runs. */
#ifndef CAROM_PLATFORM_INTERRUPT_H
#define CAROM_PLATFORM_INTERRUPT_H

/* Catches SIGINT, SIGTERM and SIGHUP without restarting system calls. Ignores SIGPIPE and SIGXFSZ,
 * so that a failed write is an error that can be reported. */
void interrupt_install(void);

/* The signal that arrived, or 0. */
int interrupt_signal(void);

/* Dies of the signal that arrived, which is what stops a shell loop or a make around us. Returns
 * the usual exit status for it, should that fail. */
int interrupt_end_process(void);

#endif
