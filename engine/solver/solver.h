/* Proves that the side to move wins by force. One solver serves one thread; its calls allocate
 * nothing but a proof, and leave the board as they found it. */
#ifndef ENGINE_SOLVER_SOLVER_H
#define ENGINE_SOLVER_SOLVER_H

#include "engine/evaluator.h"
#include "engine/game/tree.h"
#include "engine/solver/budget.h"

#include <stddef.h>

typedef enum {
    SOLVE_VCF,          /* By fours alone. */
    SOLVE_SHORTEST_VCF, /* The same, with as few as possible. */
    SOLVE_VCT           /* By moves after which a pass would lose to fours. */
} SolveMode;

/* There may be a win by other means after SOLVED_NO_WIN. */
typedef enum { SOLVED_UNKNOWN, SOLVED_WIN, SOLVED_NO_WIN } Solved;

typedef struct {
    SolveMode mode;
    Evaluator *evaluator; /* NULL, or one that is reset to the board. It only orders moves. */
    Budget budget;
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

/* These two read out a win that solver_solve has found, searching again for whatever the tables
 * have lost. They fail when the budget runs out, or memory for the proof. */

/* Both sides' moves through the five, or through a four that Black may not block. */
bool solver_line(Solver *solver, Board *board, const SolveRequest *request, MoveList *line);

/* Adds the whole win to a tree that was started with the board's position. A proof holds only
 * moves, by each player in turn. A defence that loses to a run of fours needs no node, and a
 * position that came up earlier needs no children. */
bool solver_prove(Solver *solver, Board *board, const SolveRequest *request,
                  const MoveList *main_line, GameTree *proof);

#endif
