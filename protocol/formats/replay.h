/* The board on which a page replays its games, with move numbers. A page has at most one.
 *
 * A link to "#game-3" shows the third game added, and "#game-3-12" shows it after 12 moves; such a
 * link to the move on show has the class "current". An element with data-game="3" is visible only
 * with that game. */
#ifndef PROTOCOL_FORMATS_REPLAY_H
#define PROTOCOL_FORMATS_REPLAY_H

#include "engine/platform/buffer.h"
#include "protocol/formats/game.h"

/* Shown while its move is the last on the board. */
typedef struct {
    char text[160];
    bool has_mark;
    Point mark; /* A point to ring, such as the better move. */
} ReplayNote;

/* The board stands where this is called. Add nothing but games until replay_end. */
void replay_begin(Buffer *out);

/* `notes` is NULL, or has one for each move. */
void replay_add_game(Buffer *out, const Game *game, const char *title, const ReplayNote *notes);
void replay_end(Buffer *out);

#endif
