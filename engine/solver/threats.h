/* The moves of a threat-space search: the attacker's threats, and the defences to them. */
#ifndef ENGINE_SOLVER_THREATS_H
#define ENGINE_SOLVER_THREATS_H

#include "engine/solver/vcf.h"

typedef enum { OUTCOME_OPEN, OUTCOME_ATTACK_WINS, OUTCOME_ATTACK_FAILS } Outcome;

typedef struct {
    Outcome outcome;
    int plies;      /* To the five, at most: of a win, or after any defence that was left out. */
    CellList moves; /* While the outcome is open; or first, the attacker's winning move. */
} Choices;

/* How far the searches by fours go, as in a VcfQuery. Short of VCF_UNLIMITED a win is still
 * certain, but a threat may be missed. Nothing is certain once the purse has run out. */
typedef struct {
    int allowance;
    bool limits_length;
} Reach;

/* The mover wins by fours, or has these moves, which include all that block a four or threaten to
 * win by fours. Testing each is left to its turn, which for most never comes. */
void threats_list_attacks(Vcf *vcf, Board *board, Reach reach, Choices *choices);

/* The mover's legal moves after which the opponent does not win by fours at once. The attack fails
 * if the mover can pass, or has its own win by fours. */
void threats_list_defences(Vcf *vcf, Board *board, Reach reach, Choices *choices);

/* All legal moves that might stop the opponent's win by fours, untested. Returns that win's plies,
 * or 0. Neither side may have a five to play. */
int threats_list_tries(Vcf *vcf, Board *board, Reach reach, CellList *tries);

#endif
