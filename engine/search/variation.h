/* Reads out the best play after a root move. */
#ifndef ENGINE_SEARCH_VARIATION_H
#define ENGINE_SEARCH_VARIATION_H

#include "engine/board/board.h"
#include "engine/search/request.h"

/* The move that a search's table holds for the board's position, or NO_CELL. */
typedef Cell RememberedMove(void *table, const Board *board);

/* Follows the move as far as tactics and the table lead. The board is at the root, and stays. */
void variation_read(Board *board, Cell move, int score, RememberedMove *remembered, void *table,
                    Variation *variation);

#endif
