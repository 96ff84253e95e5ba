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

/* The empty cells, less those that surely leave the opponent a five to play. */
static inline CellSet candidates_in_time(Board *board)
{
    CellSet moves = board->empty;
    candidates_narrow_to_blocks(board, &moves);
    return moves;
}

/* In how many plies the mover loses without a move to choose, unless the board fills first. Without
 * a defence, an open four or a four-three follows; without a legal move, Black's foul. */
static inline int candidates_plies_without(const Board *board, bool is_threatened)
{
    const Colour attacker = opponent(board->to_move);
    const bool has_open_four = (board_all_threats(board, attacker) & THREAT_OPEN_FOUR) &&
                               !rules_restrict(board->rule, attacker);
    return !is_threatened ? 1 : has_open_four ? 4 : 6;
}

#endif
