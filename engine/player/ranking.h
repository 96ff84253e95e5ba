/* Moves in the order of their scores. */
#ifndef ENGINE_PLAYER_RANKING_H
#define ENGINE_PLAYER_RANKING_H

#include "engine/search/request.h"

typedef struct {
    int depth;
    int64_t nodes, elapsed_us; /* The nodes are the search's, without the solver's. */
    bool is_recalled;          /* It came from the store, with no search. */
    int count;
    Variation moves[MAX_POINTS]; /* Legal moves, best first. */
} Analysis;

static inline Point variation_move(const Variation *variation)
{
    return variation->line.points[0];
}

static inline void ranking_clear(Analysis *ranking)
{
    ranking->nodes = ranking->elapsed_us = ranking->depth = ranking->count = 0;
    ranking->is_recalled = false;
}

void variation_transform(Variation *variation, const Grid *grid, int symmetry);

/* The symmetry that turns a point into the first, row by row, of those that it is equal to. */
int symmetry_to_first(const Grid *grid, const Symmetries *symmetries, Point point);

/* The move's place, or -1. */
int ranking_find(const Analysis *ranking, Point move);

/* Puts a move after those that score as well, in place of any earlier line of the same move. */
void ranking_put(Analysis *ranking, const Variation *variation);

/* Follows each move with those that the grid's symmetry makes equal, up to `most` in all. */
void ranking_add_twins(Analysis *ranking, const Grid *grid, int most);

#endif
