/* From the searches' tables to a move, a line and a proof. Private to the solver. */
#ifndef ENGINE_SOLVER_READOUT_H
#define ENGINE_SOLVER_READOUT_H

#include "engine/solver/solver.h"
#include "engine/solver/vct.h"

/* Solves for the attacker, who is to move. */
Standing readout_attack(const Vct *vct, SolveMode mode);

bool readout_line(const Vct *vct, SolveMode mode, MoveList *line);
bool readout_proof(const Vct *vct, const MoveList *main_line, Proof *proof);

#endif
