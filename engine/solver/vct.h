/* Victory by continuous threats, by depth-first proof-number search. */
#ifndef ENGINE_SOLVER_VCT_H
#define ENGINE_SOLVER_VCT_H

#include "engine/evaluator.h"
#include "engine/solver/table.h"
#include "engine/solver/vcf.h"

typedef struct {
    ProofTable *table;
    Vcf *vcf;
    Purse *purse;
    Board *board;
    Evaluator *evaluator; /* Or NULL. */
    Colour attacker;
    int breadth; /* How freely it searches by fours. Start it at 0. */
    int horizon; /* 0, or MAX_POINTS more than the empty points that the five must leave. */
} Vct;

/* The most plies that a win from the board's position may take. */
static inline int vct_plies_left(const Vct *vct)
{
    return vct->board->empty_count + MAX_POINTS - vct->horizon;
}

/* Searches until the attack is proved or refuted, or the purse runs out. */
Standing vct_search(const Vct *vct);

/* What the table holds on the board's position. */
Standing vct_known(const Vct *vct);

#endif
