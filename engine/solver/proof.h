/* A proof that the side to move wins: a tree of the attacker's moves and the defences to them. */
#ifndef ENGINE_SOLVER_PROOF_H
#define ENGINE_SOLVER_PROOF_H

#include "engine/game/tree.h"

/* It holds only moves, by each player in turn. A defence that loses to a run of fours needs no
 * node, and a position that came up earlier needs no children. */
typedef GameTree Proof;

#endif
