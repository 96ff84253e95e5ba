/* Seeded games whose stones crowd together, so that threats and fouls are frequent. */
#ifndef TESTS_UNIT_SUPPORT_RANDOM_GAME_H
#define TESTS_UNIT_SUPPORT_RANDOM_GAME_H

#include "engine/board/board.h"
#include "engine/platform/random.h"
#include "engine/rules/position.h"

/* An empty board with sides from `least` to `most`: often a rectangle, at times with dead stones.
 */
void random_game_start(Random *random, Rule rule, int least, int most, Position *position);

/* A move that neither wins nor fouls, mostly in line with the mover's stones. False when none
 * turned up, which happens as the board fills. */
bool random_game_move(Random *random, const Position *position, Point *move);

/* Plays such moves until the game has this many, or none turns up. */
static inline void random_game_play(Random *random, int moves, Position *position)
{
    for (Point move; position->moves.count < moves && random_game_move(random, position, &move);)
        position_play(position, move);
}

/* A second pass undoes the first. */
static inline void board_pass(Board *board)
{
    board->to_move = opponent(board->to_move);
}

#endif
