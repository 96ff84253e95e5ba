/* Twins are moves that the stones' symmetry makes alike. As for renju's offers, that symmetry is
 * about the stones' own centre, wherever the edges are. */
#ifndef ENGINE_GAME_TWINS_H
#define ENGINE_GAME_TWINS_H

#include "engine/rules/grid.h"

typedef struct {
    Point doubled_centre;
    Symmetries symmetries;
} Twins;

/* An empty board has its own centre. */
Twins twins_find(const Grid *grid);

/* A point is its own twin. */
bool twins_match(const Twins *twins, Point a, Point b);

/* Keeps the last of each set of twins, and the order. */
void twins_thin_out(const Twins *twins, MoveList *points);

#endif
