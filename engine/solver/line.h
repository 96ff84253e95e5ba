/* Reads a win out as one line, in which the defender holds out longest. */
#ifndef ENGINE_SOLVER_LINE_H
#define ENGINE_SOLVER_LINE_H

#include "engine/solver/attack.h"

/* As solver_line. Once the purse has counted `refining_nodes`, it trusts the table's bounds on the
 * length of each defence, and measures no more. */
int line_read(const Vct *vct, SolveMode mode, int64_t refining_nodes, MoveList *line);

#endif
