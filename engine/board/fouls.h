/* Black's forbidden points in renju. These queries leave the board as they found it. */
#ifndef ENGINE_BOARD_FOULS_H
#define ENGINE_BOARD_FOULS_H

#include "engine/board/board.h"

/* A cell without these is legal, and no white stone can make it forbidden. */
enum { THREATS_OF_FOUL = THREAT_FOUL | THREAT_DOUBLE_THREE };

/* The exact, recursive test of a black stone on an empty cell. */
bool foul_test(Board *board, Cell cell);

static inline bool foul_at(Board *board, Colour colour, Cell cell)
{
    return rules_restrict(board->rule, colour) &&
           (board_threats(board, BLACK, cell) & THREATS_OF_FOUL) && foul_test(board, cell);
}

/* Takes the mover's forbidden points out of the set. */
void fouls_remove(Board *board, CellSet *moves);

#endif
