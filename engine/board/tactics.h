/* Wins that need no search, and the moves that answer them. These queries leave the board as they
 * found it. */
#ifndef ENGINE_BOARD_TACTICS_H
#define ENGINE_BOARD_TACTICS_H

#include "engine/board/fouls.h"

typedef struct {
    int plies; /* Up to and including the five, at most; 0 when no win was seen. */
    Cell move;
} QuickWin;

/* Only caro gives a second way to stop a five: enclosing it. */
typedef struct {
    int count;
    Cell cells[2];
} Blocks;

/* The mover's five, open four, unanswerable four-three or unanswerable double three. */
QuickWin tactics_quick_win(Board *board);

/* True when a four must be blocked or a quick win played: a search asks no evaluator then. */
static inline bool tactics_is_forced(Board *board)
{
    return board_has_five(board, opponent(board->to_move)) || tactics_quick_win(board).plies;
}

/* The legal moves that leave the opponent no five to play. Requires that it has one. */
Blocks tactics_blocks(Board *board);

/* True when the opponent threatens an open four or a winning four-three. Then `defences` has
 * every legal move that might stop it, counter-fours included, and all others lose by fours.
 * Requires that neither side has a five to play. */
bool tactics_defences(Board *board, CellSet *defences);

/* The mover's legal moves near stones, which include all that make or meet a threat of four. */
void tactics_candidates(Board *board, CellSet *moves);

/* What a search chooses among: the defences when under threat, or else the candidates. */
static inline void tactics_choices(Board *board, CellSet *moves)
{
    if (!tactics_defences(board, moves))
        tactics_candidates(board, moves);
}

#endif
