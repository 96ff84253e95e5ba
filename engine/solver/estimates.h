/* First guesses at the work that a move needs, which steer the proof-number search. */
#ifndef ENGINE_SOLVER_ESTIMATES_H
#define ENGINE_SOLVER_ESTIMATES_H

#include "engine/evaluator.h"
#include "engine/solver/table.h"

/* Fills one edge for each move of a mover with this goal. The evaluator may be NULL. */
void estimates_fill(const Board *board, Evaluator *evaluator, Goal goal, const CellList *moves,
                    Edge *edges);

#endif
