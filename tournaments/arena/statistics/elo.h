/* Logistic Elo with 95% intervals. Every figure is finite, however lopsided the results. */
#ifndef TOURNAMENTS_ARENA_STATISTICS_ELO_H
#define TOURNAMENTS_ARENA_STATISTICS_ELO_H

#include "tournaments/arena/statistics/tally.h"

#include <stdbool.h>

enum { MAX_ENGINES = 64 };

typedef struct {
    double elo, low, high;
} Rating;

/* An engine whose rating is given. */
typedef struct {
    bool is_set;
    int engine;
    double elo;
} Anchor;

double elo_expected_score(double elo);

/* The difference to the opponents. No score counts as nearer to 0 or 1 than a quarter of a point
 * in all, so a clean sweep gives a bound, at which one end of the interval lies too. */
Rating elo_difference(const Tally *tally);

/* The likelihood of superiority, from 0 to 1. */
double elo_superiority(const Tally *tally);

/* Maximum-likelihood ratings with a mean of 0, or with intervals of the difference to the anchor.
 * `table[i * count + j]` holds i's results against j. */
void elo_ratings(const Tally *table, int count, Anchor anchor, Rating *ratings);

#endif
