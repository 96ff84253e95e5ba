/* The checker's own search for runs of fours. Counts of the stones in each five points in a row
 * suggest the moves, and the plain rules judge them. */
#ifndef ENGINE_SOLVER_CHECKER_RUNS_H
#define ENGINE_SOLVER_CHECKER_RUNS_H

#include "engine/rules/position.h"

typedef struct Runs Runs;

/* The side to move is the attacker. NULL when memory has run out. */
Runs *runs_create(const Position *position, int64_t deadline_us);
void runs_destroy(Runs *runs);

const Grid *runs_grid(const Runs *runs);
uint64_t runs_key(const Runs *runs);
void runs_place(Runs *runs, Colour colour, Point point);
void runs_lift(Runs *runs, Point point);

/* True when the attacker, to move, wins by fours alone. False also once time has run out. */
bool runs_win(Runs *runs);
bool runs_are_out_of_time(const Runs *runs);

#endif
