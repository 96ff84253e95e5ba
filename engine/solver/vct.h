/* Victory by continuous threats, by depth-first proof-number search. */
#ifndef ENGINE_SOLVER_VCT_H
#define ENGINE_SOLVER_VCT_H

#include "engine/evaluator.h"
#include "engine/solver/table.h"
#include "engine/solver/vcf.h"

typedef struct {
    ProofTable *table;
    Vcf *vcf;
    Meter *meter;
    Board *board;
    Evaluator *evaluator; /* Or NULL. */
    Colour attacker;
    int breadth; /* How freely it searches by fours. Start it at 0. */
} Vct;

/* Searches until the attack is proved or refuted, or the meter runs out. */
Standing vct_search(const Vct *vct);

/* What the table holds on the board's position. */
Standing vct_known(const Vct *vct);

#endif
