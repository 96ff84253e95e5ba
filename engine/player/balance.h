/* Finds stones after which a position is even, or has any other wanted score. */
#ifndef ENGINE_PLAYER_BALANCE_H
#define ENGINE_PLAYER_BALANCE_H

#include "engine/platform/random.h"
#include "engine/player/series.h"

enum { MAX_BALANCING_STONES = 3 };

typedef struct {
    int score; /* For the side to move. */
    int depth;
    int offers; /* The number of fifth moves at which it has that score, or 0. */
} Weighing;

/* Weighs a position that a plain search would misjudge, since an opening rule still binds it. False
 * when memory has run out. */
typedef struct {
    bool (*weigh)(const void *context, Series *series, const Position *position, int64_t nodes,
                  Weighing *weighing);
    const void *context;
    int *offers; /* Gets the answer's, if that was weighed. */
} Scales;

typedef struct {
    int stone_count; /* From 1 to MAX_BALANCING_STONES, and no more than there are empty points. */
    int score;       /* Wanted, for the side that places the first stone. SCORE_MATE is the best. */
    Random *random;  /* Three stones need it, and an empty board: the first two are scattered. */
    int luck; /* Each candidate is marked down by lot, by less than this. It needs `random`. */
    const MoveList *excluded; /* NULL, or in place of the request's. */
    const Scales *scales;     /* NULL for a plain search. */
} BalanceGoal;

/* Uses what is left of the series, and obeys its request's `excluded` and `on_iteration`. The
 * answer is the stones in playing order, with their score for the side that places the first. False
 * when memory has run out. */
bool balance_search(Series *series, const Position *position, BalanceGoal goal);

#endif
