/* The sequential probability ratio test, on colour-swapped pairs. */
#ifndef TOURNAMENTS_ARENA_STATISTICS_SPRT_H
#define TOURNAMENTS_ARENA_STATISTICS_SPRT_H

#include "tournaments/arena/statistics/tally.h"

#include <stdbool.h>

typedef struct {
    bool is_on;
    bool is_normalized; /* The bounds are normalised Elo, not logistic. */
    double elo0, elo1;
    double alpha, beta;
} Sprt;

/* A spoiled test has stopped without a verdict, because forfeits would have given it. */
typedef enum { SPRT_OPEN, SPRT_H0, SPRT_H1, SPRT_SPOILED } SprtVerdict;

/* False for bounds or error rates with which the test could not work. */
bool sprt_is_sound(const Sprt *sprt);

/* The log-likelihood ratio of elo1 against elo0. Only whole pairs count. */
double sprt_ratio(const Sprt *sprt, const Tally *tally);

double sprt_lower_bound(const Sprt *sprt);
double sprt_upper_bound(const Sprt *sprt);
SprtVerdict sprt_verdict(const Sprt *sprt, double ratio);

/* The verdict on all pairs holds only once the pairs without a forfeit give it too. If they have
 * not come half the way by then, the test is spoiled. */
SprtVerdict sprt_confirmed_verdict(const Sprt *sprt, double ratio, double ratio_without_forfeits);

/* "undecided", "H0" or "H1". */
const char *sprt_verdict_name(SprtVerdict verdict);

#endif
