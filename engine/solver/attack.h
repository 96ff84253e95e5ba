/* The attacker's turn: by fours where those are quickly found, and else by threats. */
#ifndef ENGINE_SOLVER_ATTACK_H
#define ENGINE_SOLVER_ATTACK_H

#include "engine/solver/mode.h"
#include "engine/solver/vct.h"

Standing attack_solve(const Vct *vct, SolveMode mode);

/* Each gives the plies of a win by fours, or 0; vcf_first_move has its move. The first is a narrow
 * search. The second is complete, but gets only a share of the budget. */
int attack_quick_fours(const Vct *vct);
int attack_fours_within_share(const Vct *vct, bool wants_shortest);

#endif
