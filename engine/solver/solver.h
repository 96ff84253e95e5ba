/* Proves that the side to move wins by force. One solver serves one thread; its searches allocate
 * nothing, and its calls leave the board as they found it. */
#ifndef ENGINE_SOLVER_SOLVER_H
#define ENGINE_SOLVER_SOLVER_H

#include "engine/evaluator.h"
#include "engine/game/tree.h"
#include "engine/solver/budget.h"
#include "engine/solver/mode.h"

#include <stddef.h>

/* There may be a win by other means after SOLVED_NO_WIN. */
typedef enum { SOLVED_UNKNOWN, SOLVED_WIN, SOLVED_NO_WIN } Solved;

typedef struct {
    SolveMode mode;
    Evaluator *evaluator; /* NULL, or one that is reset to the board. It only orders moves. */
    Budget budget;
    int most_plies;         /* 0, or the longest win by threats that counts. */
    int64_t refining_nodes; /* What solver_line may spend on measuring each defence. */
} SolveRequest;

typedef struct {
    Solved result;
    Cell move; /* Of a win. */
    int plies; /* Of a win: up to and including the five, at most, against any defence. */
    int64_t nodes;
} Solution;

typedef struct Solver Solver;

/* NULL when memory has run out. */
Solver *solver_create(size_t table_bytes);
void solver_destroy(Solver *solver);

/* Takes no time. Without it each call builds on the earlier ones, of any position, rule and side:
 * a search that ran out goes on where it was, and a proved win is found again along its tree. */
void solver_forget(Solver *solver);

Solution solver_solve(Solver *solver, Board *board, const SolveRequest *request);

/* After a win by threats: looks for one of 3 plies, then of 5, and so on. A shorter one takes the
 * place of `win`, and sets the request's `most_plies` for reading it out. The budget's nodes
 * include the win's. False when the budget ran out before the shortest was known. */
bool solver_shorten(Solver *solver, Board *board, SolveRequest *request, Solution *win);

/* These two read out a win that solver_solve has found, searching again for whatever the tables
 * have lost. They fail when the budget runs out, or memory for the proof. */

/* Both sides' moves through the five, or through a four that Black may not block. The defender
 * holds out longest. Returns the most plies against any defence, or 0 for a failure. */
int solver_line(Solver *solver, Board *board, const SolveRequest *request, MoveList *line);

/* Adds the whole win to a tree that was started with the board's position. A proof holds only
 * moves, by each player in turn. A defence that loses to a run of fours needs no node, and a
 * position that came up earlier needs no children. */
bool solver_prove(Solver *solver, Board *board, const SolveRequest *request,
                  const MoveList *main_line, GameTree *proof);

#endif
