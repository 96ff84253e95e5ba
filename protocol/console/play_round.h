/* One game of `sente play`: whose turn it is, Swap2's steps, and taking them back. */
#ifndef PROTOCOL_CONSOLE_PLAY_ROUND_H
#define PROTOCOL_CONSOLE_PLAY_ROUND_H

#include "protocol/formats/game.h"

/* The two sides of a match keep their seats, 0 and 1, while the colours change. */
typedef int Seat;
enum { SEAT_COUNT = 2 };

typedef enum { STEP_MOVE, STEP_PLACE, STEP_CHOOSE, STEP_OVER } Step;

typedef struct {
    Game game;
    Seat opener; /* Places the first stone. */
    Seat black;  /* Once the colours are settled. */
    bool is_swap2;
    bool adds_two;  /* The first choice was to add two stones. */
    int settled_at; /* The stones on the board when the colours were chosen, or 0. */
    bool has_resigned;
} Round;

static inline Seat other_seat(Seat seat)
{
    return 1 - seat;
}

/* Goes on from the game's last move or open choice, whatever result its file gave. `is_swap2` needs
 * an empty board. */
void round_start(Round *round, const Game *game, Seat opener, bool is_swap2);

/* The game as a file should hold it, but for the names. */
void round_game(const Round *round, Game *game);

Step round_step(const Round *round);
Seat round_actor(const Round *round);
bool round_has_colours(const Round *round);
Seat round_seat_of(const Round *round, Colour colour);

/* Fails, saying why, for a point that is off the board, occupied, or forbidden while another is
 * not. */
bool round_play(Round *round, Point point, int64_t elapsed_us, Error *error);

/* At STEP_CHOOSE. Only the first choice may add two stones. */
void round_take_colour(Round *round, Colour colour);
bool round_may_add_two(const Round *round);

void round_resign(Round *round);

/* Takes back one stone, choice or resignation. False at the start. */
bool round_step_back(Round *round);

/* Goes back to so many moves, keeping the colours as they are. */
void round_rewind(Round *round, int move_count);

#endif
