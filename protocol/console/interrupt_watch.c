#include "protocol/console/interrupt_watch.h"

#include "engine/platform/clock.h"
#include "engine/platform/interrupt.h"

enum { POLL_MS = 10 };

static void wait_for_interrupt(void *argument)
{
    InterruptWatch *watch = argument;
    while (!atomic_load(&watch->stop) && !interrupt_is_pending())
        clock_sleep_ms(POLL_MS);
    atomic_store(&watch->stop, true);
}

void interrupt_watch_start(InterruptWatch *watch)
{
    interrupt_defer();
    atomic_init(&watch->stop, false);
    watch->thread = thread_start(wait_for_interrupt, watch);
}

void interrupt_watch_end(InterruptWatch *watch)
{
    atomic_store(&watch->stop, true);
    if (watch->thread)
        thread_join(watch->thread);
}
