/* Victory by continuous fours. The search places its stones in the board's line bitboards alone,
 * and leaves the board as it found it. */
#ifndef ENGINE_SOLVER_VCF_H
#define ENGINE_SOLVER_VCF_H

#include "engine/board/board.h"
#include "engine/solver/budget.h"

#include <stddef.h>

enum { VCF_UNLIMITED = 255 };

/* Unless the attacker is to move and there is no reply, neither side may have a five to
 * play. */
typedef struct {
    Colour attacker;
    /* How often a four may be out of line with the one before it. Unrelated fours multiply the
     * work and seldom help. */
    int allowance;
    bool limits_length; /* The allowance counts every four instead. */
    Cell reply;         /* NO_CELL, or a defender's stone to place first. It must not be a four. */
    /* Optional, and only added to. After a win, no other defender's stone but a four stops it. */
    CellSet *defences;
    /* The same. After a failure, no other attacker's stone but a four turns it into a win. */
    CellSet *preparations;
} VcfQuery;

typedef struct Vcf Vcf;

/* Takes at most so many bytes for its table of failures. NULL when memory has run out. */
Vcf *vcf_create(size_t table_bytes, Purse *purse);
void vcf_destroy(Vcf *vcf);
void vcf_forget(Vcf *vcf);

/* The plies up to and including the five; 0 when no win was found or the purse ran out. */
int vcf_search(Vcf *vcf, Board *board, const VcfQuery *query);

/* The first move of the last win. */
Cell vcf_first_move(const Vcf *vcf);

/* A complete search for the mover, which raises the allowance step by step. */
int vcf_solve(Vcf *vcf, Board *board, bool wants_shortest);

#endif
