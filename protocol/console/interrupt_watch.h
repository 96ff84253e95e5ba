/* Turns Ctrl-C into the flag that stops a search, so that a command can keep what it has done. */
#ifndef PROTOCOL_CONSOLE_INTERRUPT_WATCH_H
#define PROTOCOL_CONSOLE_INTERRUPT_WATCH_H

#include "engine/platform/thread.h"

#include <stdatomic.h>

typedef struct {
    atomic_bool stop; /* For a request's `stop`. */
    Thread *thread;   /* Where the system refuses one, a search runs to its own limit. */
} InterruptWatch;

/* Interrupts stay deferred after the end, which is when the results are saved. */
void interrupt_watch_start(InterruptWatch *watch);
void interrupt_watch_end(InterruptWatch *watch);

#endif
