/* Checks a proof by the plain rules. It shares no code with the search, nor with its board. */
#ifndef ENGINE_SOLVER_CHECKER_H
#define ENGINE_SOLVER_CHECKER_H

#include "engine/game/tree.h"

typedef enum {
    FLAW_NONE,
    FLAW_NO_MOVES,
    FLAW_TAKEN_POINT,     /* The node's move is on a stone or off the board. */
    FLAW_FORBIDDEN_MOVE,  /* The node's move is the attacker's foul. */
    FLAW_GAME_IS_OVER,    /* Moves follow the node's five or foul. */
    FLAW_DEFENDER_WINS,   /* After the node, at `point`. */
    FLAW_MISSING_DEFENCE, /* After the node, `point` is not in the tree and no fours beat it. */
    FLAW_MISSING_ATTACK,  /* The tree ends at the node, and no fours win from there. */
    FLAW_DRAW,            /* The node's move fills the board. */
    FLAW_OUT_OF_TIME,
    FLAW_OUT_OF_MEMORY
} Flaw;

/* The first flaw, in the order of the tree. */
typedef struct {
    Flaw flaw;
    int node;
    Point point;
} Finding;

/* The deadline is by clock_now_us, or 0 for none. */
Finding checker_check(const GameTree *proof, int64_t deadline_us);

#endif
