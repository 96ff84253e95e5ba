/* Ctrl-C and its like, as something to ask about. */
#ifndef TOURNAMENTS_ARENA_SYSTEM_INTERRUPT_H
#define TOURNAMENTS_ARENA_SYSTEM_INTERRUPT_H

#include <stdbool.h>

/* From now on an interrupt does not end the process. Call it before any thread starts. */
void interrupt_defer(void);

bool interrupt_is_pending(void);

#endif
