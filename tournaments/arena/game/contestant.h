/* A brain at the table: what is said to it, its clock, and the ways in which it can fail. */
#ifndef TOURNAMENTS_ARENA_GAME_CONTESTANT_H
#define TOURNAMENTS_ARENA_GAME_CONTESTANT_H

#include "engine/game/game.h"
#include "tournaments/arena/game/engine.h"
#include "tournaments/arena/game/forfeit.h"
#include "tournaments/arena/game/link.h"
#include "tournaments/arena/game/reply.h"
#include "tournaments/arena/game/thought.h"

#include <stdatomic.h>

enum { FLOOD_BYTES = 16 << 20 }; /* Of output before one reply. */

/* Starts as zeros, with `engine` set. A function that returns false has closed the process; it
 * has set `forfeit` and `reason`, unless the wait was called off. */
typedef struct Contestant {
    const EngineSpec *engine;
    const atomic_bool *stop; /* NULL, or calls off any wait, as an interrupt does. */
    Buffer *messages;        /* NULL, or collects its MESSAGE lines. */
    /* NULL, or is told each ERROR line that answers no question. */
    void (*on_error)(void *context, const struct Contestant *contestant, const char *line);
    void *context;
    Link link;
    const EngineSpec *ignores_restart; /* An engine that kept us waiting, and is not asked again. */
    bool knows_position;
    int64_t clock_us; /* What is left of the game clock. */
    int64_t last_reply_us, thinking_us;
    Thought thought; /* Behind its last answer. */
    int reply_count;
    int64_t error_count;
    int64_t overrun_us; /* The most by which an answer has passed its clock. */
    int64_t peak_bytes; /* The highest memory that has been measured. */
    int64_t weighed_us; /* When its memory was last measured. */
    Forfeit forfeit;
    char reason[200];
} Contestant;

/* Starts the engine for a moment, and names it if it has no name. Fails for a command that cannot
 * start, or that ends without a word. */
bool contestant_introduce(EngineSpec *engine, Error *error);

/* Clears the board of the last game's process or starts a new one, then sends START and the
 * settings. `error` is set when the system refuses a process or the engine's files have changed,
 * which is no forfeit; otherwise it is left alone. */
bool contestant_begin_game(Contestant *contestant, Rule rule, int size, Error *error);

/* Asks for the mover's point, which is not judged here. */
bool contestant_ask_move(Contestant *contestant, const Position *position, bool sends_board,
                         Point *point);

/* Asks for a turn of the opening. The reply is of the kind REPLY_POINTS or REPLY_SWAP. */
bool contestant_ask_opening(Contestant *contestant, const Game *game, Reply *reply);

bool contestant_check_memory(Contestant *contestant);

/* Returns false. */
bool contestant_forfeit(Contestant *contestant, Forfeit forfeit, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Sends END, and waits a second at most. */
void contestant_dismiss(Contestant *contestant);

#endif
