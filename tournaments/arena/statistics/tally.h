/* The results of one engine against one opponent, or against all. */
#ifndef TOURNAMENTS_ARENA_STATISTICS_TALLY_H
#define TOURNAMENTS_ARENA_STATISTICS_TALLY_H

#include <stdint.h>

/* A game's result, in half points. */
typedef enum { GAME_LOST, GAME_DRAWN, GAME_WON } HalfPoints;
enum { GAME_OUTCOMES = 3, PAIR_OUTCOMES = 5 };

/* The games of a colour-swapped pair depend on each other, so a pair is one observation. A game
 * whose partner is missing is an observation of its own. */
typedef struct {
    int64_t games[GAME_OUTCOMES]; /* The games of all observations. */
    int64_t pairs[PAIR_OUTCOMES]; /* By the pair's half points. */
    int64_t singles[GAME_OUTCOMES];
    int64_t played[GAME_OUTCOMES]; /* With the repeats, which no statistic may use. */
} Tally;

void tally_add_single(Tally *tally, HalfPoints result);
void tally_remove_single(Tally *tally, HalfPoints result);
void tally_add_pair(Tally *tally, HalfPoints first, HalfPoints second);
void tally_add(Tally *sum, const Tally *part);

int64_t tally_games(const Tally *tally);
int64_t tally_pairs(const Tally *tally);
int64_t tally_observations(const Tally *tally);
double tally_points(const Tally *tally);

/* From 0 to 1; a half when there are no games. */
double tally_score(const Tally *tally);

int64_t tally_played(const Tally *tally);
double tally_played_score(const Tally *tally);

/* The estimated variance of tally_points. */
double tally_variance(const Tally *tally);

#endif
