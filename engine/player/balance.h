/* Finds stones after which a position is even, or has any other wanted score. */
#ifndef ENGINE_PLAYER_BALANCE_H
#define ENGINE_PLAYER_BALANCE_H

#include "engine/platform/random.h"
#include "engine/player/series.h"

enum { MAX_BALANCING_STONES = 3 };

typedef struct {
    int stone_count; /* From 1 to MAX_BALANCING_STONES, and no more than there are empty points. */
    int score;       /* Wanted, for the side that places the first stone. */
    Random *random;  /* Three stones need it, and an empty board: the first two are scattered. */
} BalanceGoal;

/* Uses what is left of the series, and obeys its request's `excluded` and `on_iteration`. The
 * answer is the stones in playing order, with their score for the side that places the first. False
 * when memory has run out. */
bool balance_search(Series *series, const Position *position, BalanceGoal goal);

#endif
