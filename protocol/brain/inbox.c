#include "protocol/brain/inbox.h"

#include "engine/platform/clock.h"
#include "engine/platform/streams.h"
#include "engine/platform/thread.h"

#include <stdlib.h>
#include <string.h>

/* Beyond this the listener waits, and the rest of a long script stays in its pipe. */
enum { MAX_QUEUED_BYTES = 1 << 20 };

enum { WATCH_MS = 5 };

typedef struct Letter {
    struct Letter *next;
    size_t bytes;
    bool stops_thinking;
    Line line;
    char text[];
} Letter;

struct Inbox {
    Thread *listener;
    Letter *current;
    atomic_bool stop;
    atomic_bool has_news;
    atomic_bool is_closing;

    Monitor *monitor; /* Guards the rest, and writes to `stop` and `has_news`. */
    Letter *first;
    Letter *last;
    size_t queued_bytes;
    int queued_stops;
    bool has_ended, is_deserted;
};

/* Requires the lock. */
static void publish(Inbox *inbox)
{
    atomic_store(&inbox->stop, inbox->queued_stops > 0 || inbox->is_deserted);
    atomic_store(&inbox->has_news, inbox->first || inbox->has_ended);
    monitor_wake_all(inbox->monitor);
}

static void announce(Inbox *inbox, bool *fact)
{
    monitor_lock(inbox->monitor);
    *fact = true;
    publish(inbox);
    monitor_unlock(inbox->monitor);
}

static void enqueue(Inbox *inbox, Letter *letter)
{
    monitor_lock(inbox->monitor);
    *(inbox->first ? &inbox->last->next : &inbox->first) = letter;
    inbox->last = letter;
    inbox->queued_bytes += letter->bytes;
    inbox->queued_stops += letter->stops_thinking;
    publish(inbox);
    while (inbox->queued_bytes > MAX_QUEUED_BYTES)
        monitor_wait(inbox->monitor);
    monitor_unlock(inbox->monitor);
}

static bool post(void *context, const Line *line)
{
    const size_t text_bytes = strlen(line->text) + 1;
    Letter *letter = malloc(sizeof *letter + text_bytes);
    if (!letter)
        return false;
    *letter = (Letter){.bytes = sizeof *letter + text_bytes,
                       .stops_thinking = line_stops_thinking(line),
                       .line = *line};
    letter->line.text = memcpy(letter->text, line->text, text_bytes);
    enqueue(context, letter);
    return !line_ends_session(line);
}

/* A script's input ends long before its answers are read, so only the output tells whether anyone
 * still waits for them. */
static void watch_output(Inbox *inbox)
{
    while (!atomic_load(&inbox->is_closing) && !streams_has_lost_reader())
        clock_sleep_ms(WATCH_MS);
    announce(inbox, &inbox->is_deserted);
}

static void listen_to_input(void *context)
{
    Inbox *inbox = context;
    LineFilter filter = {.handle = post, .context = inbox};
    char bytes[16384];
    size_t count;
    do {
        count = streams_read_input(bytes, sizeof bytes);
    } while (count > 0 && line_filter_feed(&filter, bytes, count));
    if (count == 0)
        line_filter_finish(&filter);

    announce(inbox, &inbox->has_ended);
    if (count == 0)
        watch_output(inbox);
}

Inbox *inbox_open(void)
{
    Inbox *inbox = calloc(1, sizeof *inbox);
    if (!inbox)
        return NULL;
    inbox->monitor = monitor_create();
    if (inbox->monitor)
        inbox->listener = thread_start(listen_to_input, inbox);
    if (inbox->listener)
        return inbox;
    monitor_destroy(inbox->monitor);
    free(inbox);
    return NULL;
}

void inbox_close(Inbox *inbox)
{
    atomic_store(&inbox->is_closing, true);
    thread_join(inbox->listener);
    monitor_destroy(inbox->monitor);
    free(inbox);
}

const Line *inbox_next(Inbox *inbox)
{
    free(inbox->current);
    monitor_lock(inbox->monitor);
    while (!inbox->first && !inbox->has_ended)
        monitor_wait(inbox->monitor);
    Letter *letter = inbox->first;
    if (letter) {
        inbox->first = letter->next;
        inbox->queued_bytes -= letter->bytes;
        inbox->queued_stops -= letter->stops_thinking;
        publish(inbox);
    }
    monitor_unlock(inbox->monitor);
    inbox->current = letter;
    return letter ? &letter->line : NULL;
}

const atomic_bool *inbox_stop_flag(const Inbox *inbox)
{
    return &inbox->stop;
}

const atomic_bool *inbox_news_flag(const Inbox *inbox)
{
    return &inbox->has_news;
}
