/* Lines to and from a running engine, with a timed transcript of both. */
#ifndef TOURNAMENTS_ARENA_GAME_LINK_H
#define TOURNAMENTS_ARENA_GAME_LINK_H

#include "engine/platform/buffer.h"
#include "engine/rules/position.h"
#include "protocol/formats/line_splitter.h"
#include "tournaments/arena/game/command_line.h"

enum { LINK_LINE_BYTES = 8192, LINK_CHUNK_BYTES = 65536, TRANSCRIPT_CHATTER_BYTES = 1 << 18 };

typedef enum { LINK_LINE, LINK_SILENT, LINK_CLOSED } LinkStatus;

/* All zeros is closed. */
typedef struct {
    Process *process;
    bool is_suspended;
    const char *line_end; /* Of what is said. Opening sets the system's own. */
    Buffer outgoing;
    Buffer transcript; /* Lines of "MILLISECONDS MARK TEXT": > sent, < stdout, ! stderr, # note. */
    int64_t transcript_started_us;
    size_t transcript_chatter;    /* How much of it came from the engine. */
    int64_t received_bytes;       /* On both streams. */
    int64_t looked_us;            /* When the last look for output began. */
    LineSplitter line, complaint; /* Longer lines than LINK_LINE_BYTES are cut. */
    char last_complaint[200];     /* The last line on stderr. */
    size_t chunk_start, chunk_end;
    char chunk[LINK_CHUNK_BYTES];
} Link;

bool link_open(Link *link, const char *command, Error *error);

/* The transcript stays. */
ProcessEnd link_close(Link *link, int grace_ms);
void link_free(Link *link);

void link_clear_transcript(Link *link);
void link_note(Link *link, const char *text);

/* Queues lines, parted by '\n' and given without the last one's end. */
void link_say(Link *link, const char *format, ...) PRINTF_LIKE(2, 3);
void link_vsay(Link *link, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Queues a heading such as BOARD, the stones and DONE. An opening's stones have no owners. */
void link_say_stones(Link *link, const char *heading, const Position *position, bool has_owners);

/* Gives the engine no CPU time until the next flush. */
void link_suspend(Link *link);

/* Sends all that is in `outgoing`, in one write. */
ProcessWrite link_flush(Link *link, int timeout_ms);

/* The next line on stdout that is not empty, valid until the next call. What the engine has
 * already written is looked at once more after the deadline, in case the delay was ours. */
LinkStatus link_read(Link *link, int64_t deadline_us, const char **line);

/* "exited with status 3" or "was ended by signal 11". */
void process_end_describe(ProcessEnd end, char *text, size_t size);

#endif
