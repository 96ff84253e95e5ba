/* Listens to standard input on a thread of its own, so that a search can be stopped, and queues
 * what it hears. */
#ifndef PROTOCOL_BRAIN_INBOX_H
#define PROTOCOL_BRAIN_INBOX_H

#include "protocol/brain/line.h"

#include <stdatomic.h>

typedef struct Inbox Inbox;

/* NULL when the system refuses memory or a thread. */
Inbox *inbox_open(void);

/* Requires that inbox_next has returned NULL. */
void inbox_close(Inbox *inbox);

/* Waits for the next line, which lasts until the next call. NULL after END or the end of input. */
const Line *inbox_next(Inbox *inbox);

/* Set while a line that stops thinking is queued behind the current one, and once the manager has
 * closed both pipes. */
const atomic_bool *inbox_stop_flag(const Inbox *inbox);

/* Set while inbox_next would not have to wait. */
const atomic_bool *inbox_news_flag(const Inbox *inbox);

#endif
