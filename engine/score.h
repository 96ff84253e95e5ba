/* Scores, always from the mover's side. */
#ifndef ENGINE_SCORE_H
#define ENGINE_SCORE_H

#include "engine/platform/minmax.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    SCORE_PER_LOGIT = 200, /* An estimate is this many times the network's log-odds. */
    /* Results are less certain than a search's score says. Fitted by `sente-train assess`. */
    SCORE_PER_RESULT_LOGIT = 325,
    SCORE_ESTIMATE_MAX = 6000,
    SCORE_MATE = 30000, /* Less the plies up to and including the five. */
    SCORE_MATE_MIN = SCORE_MATE - 1000,
    SCORE_INFINITE = SCORE_MATE + 1
};

static inline int score_win_in(int plies)
{
    return SCORE_MATE - plies;
}

static inline int score_loss_in(int plies)
{
    return plies - SCORE_MATE;
}

static inline bool score_is_win(int score)
{
    return score >= SCORE_MATE_MIN;
}

static inline bool score_is_loss(int score)
{
    return score <= -SCORE_MATE_MIN;
}

static inline bool score_is_mate(int score)
{
    return abs(score) >= SCORE_MATE_MIN;
}

/* An estimate stays one, and a proof stays as it is. */
static inline int score_lowered(int score, int amount)
{
    return score_is_mate(score) ? score : max_int(score - amount, -SCORE_ESTIMATE_MAX);
}

static inline int score_mate_plies(int score)
{
    return SCORE_MATE - abs(score);
}

static inline double score_logistic(int score, int score_per_logit)
{
    if (score_is_mate(score))
        return score > 0 ? 1.0 : 0.0;
    return 1.0 / (1.0 + exp(-(double)score / score_per_logit));
}

/* From 0 to 1, a draw counting half. */
static inline double score_win_rate(int score)
{
    return score_logistic(score, SCORE_PER_RESULT_LOGIT);
}

#endif
