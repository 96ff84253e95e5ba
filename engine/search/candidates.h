/* Which moves a search considers at its root. */
#ifndef ENGINE_SEARCH_CANDIDATES_H
#define ENGINE_SEARCH_CANDIDATES_H

#include "engine/board/tactics.h"
#include "engine/search/request.h"

/* The legal moves that the request does not exclude. It is never empty while a cell is. */
CellSet candidates_allowed(Board *board, const SearchRequest *request);

/* The cells around the stones, or the centre of an empty board. */
CellSet candidates_near(const Board *board);

/* These narrow the moves, unless that would leave none: to those wanted; to the blocks of a five;
 * and to a quick win, or else to what meets the opponent's. */
bool candidates_narrow(CellSet *moves, CellSet wanted);
bool candidates_narrow_to_blocks(Board *board, CellSet *moves);
bool candidates_narrow_to_forced(Board *board, CellSet *moves);

#endif
