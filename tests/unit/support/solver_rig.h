/* A solver with its board, and seeded positions that are full of threats. */
#ifndef TESTS_UNIT_SUPPORT_SOLVER_RIG_H
#define TESTS_UNIT_SUPPORT_SOLVER_RIG_H

#include "engine/solver/solver.h"
#include "tests/unit/support/samples.h"

typedef struct {
    Solver *solver;
    Board *board;
    Position position;
    Random random;
} Rig;

/* A group's fixtures: the state is a Rig. */
int rig_create(void **state);
int rig_destroy(void **state);

/* Loads a position, with sides of at most `most_side`, in which the mover has no five. */
void rig_deal(Rig *rig, Rule rule, int most_side);

/* Puts dead stones on all but so many empty points, keeping the liveliest. */
void rig_shrink(Rig *rig, int empty_count);

/* Plays on both the board and the position. */
void rig_play(Rig *rig, Cell cell);
void rig_undo(Rig *rig);

/* A budget of 0 nodes is no limit. */
Solution rig_solve(Rig *rig, SolveMode mode, int64_t nodes);

/* Reads out the win just found. */
void rig_prove(Rig *rig, SolveMode mode, MoveList *line, GameTree *proof);

#endif
