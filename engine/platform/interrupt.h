/* Ctrl-C, SIGTERM and SIGHUP, as something to ask about. */
#ifndef ENGINE_PLATFORM_INTERRUPT_H
#define ENGINE_PLATFORM_INTERRUPT_H

#include <stdbool.h>

/* From now on an interrupt does not end the process, unless a person follows it with another
 * Ctrl-C. */
void interrupt_defer(void);

/* The same, but an interrupt also fails a read or write that is waiting, as for a person's next
 * line. Each of the two undoes the other. */
void interrupt_defer_and_wake(void);

/* Stays true. Safe from any thread; it costs a system call. */
bool interrupt_is_pending(void);

#endif
