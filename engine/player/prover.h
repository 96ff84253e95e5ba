/* The solver as a student uses it: on positions, with answers as scores and lines. */
#ifndef ENGINE_PLAYER_PROVER_H
#define ENGINE_PLAYER_PROVER_H

#include "engine/search/request.h"
#include "engine/solver/solver.h"

typedef struct Prover Prover;

/* NULL when memory has run out. Each call builds on the earlier ones, until it forgets. */
Prover *prover_create(size_t table_bytes, Simd simd);
void prover_destroy(Prover *prover);
void prover_forget(Prover *prover);

/* Whether the side to move wins by force. */
Solution prover_solve(Prover *prover, const Position *position, SolveRequest request);

/* Whether the opponent would, if the mover passed. */
Solution prover_solve_threat(Prover *prover, const Position *position, SolveRequest request);

/* Whether the opponent does after this legal move. */
Solution prover_solve_after(Prover *prover, const Position *position, Point move,
                            SolveRequest request);

/* The opponent's prospects after each legal move. */
typedef struct {
    int count;
    Point moves[MAX_POINTS];
    Solution replies[MAX_POINTS];
    int64_t nodes;
} Sweep;

/* Lists the legal moves, all unknown. */
void sweep_start(Sweep *sweep, const Position *position);

/* Solves after each move that is still unknown, in rounds of growing effort, so that one hard move
 * cannot starve the rest. The budget is for them all. */
void prover_sweep(Prover *prover, const Position *position, SolveRequest request, Sweep *sweep);

/* These read out a win that was just found: the mover's own, or the opponent's after the move, with
 * which the line then starts. The score is the mover's. If the tables have lost the win and it is
 * not soon found again, the line stops at the winner's first move. */
Variation prover_win(Prover *prover, const Position *position, SolveMode mode, Solution solution);
Variation prover_loss(Prover *prover, const Position *position, Point move, SolveMode mode,
                      Solution reply);

/* A move followed by the opponent's line, scored for the mover. */
Variation variation_through(Point move, const Variation *reply);

#endif
