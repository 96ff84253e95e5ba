/* What a search asks of an evaluator. */
#ifndef ENGINE_EVALUATOR_H
#define ENGINE_EVALUATOR_H

#include "engine/board/board.h"
#include "engine/platform/largest.h"
#include "engine/score.h"

/* A prior is this many times the logarithm of a move's chance of being best, plus any constant. */
enum { PRIOR_PER_LOGIT = 64, PRIORS_WITH_ROOM = MAX_POINTS + LARGEST_ROOM };

/* How far below and above a value a search is expected to end, on average. Each is a grade, small
 * enough to keep in the table. */
typedef struct {
    uint8_t fall, rise;
} Doubt;

enum { DOUBT_GRADES = 8 };

/* Each grade is 1.6 times the one before. */
static inline int doubt_score(int grade)
{
    static const int16_t SCORES[DOUBT_GRADES] = {12, 19, 31, 49, 79, 126, 201, 322};
    return SCORES[grade];
}

typedef struct Evaluator Evaluator;

/* An evaluator serves one thread. It is not told of moves: when asked, it reads from the board's
 * frames which stones were placed and removed since, so moves that are never evaluated are free. */
struct Evaluator {
    /* Must follow each board_load. */
    void (*reset)(Evaluator *self, const Board *board);
    /* The mover's score, within SCORE_ESTIMATE_MAX. */
    int (*value)(Evaluator *self, const Board *board);
    Doubt (*doubt)(Evaluator *self, const Board *board);
    /* One prior for each of the mover's moves, in an array of PRIORS_WITH_ROOM. The likeliest may
     * get a closer look, so only the priors of one call can be compared. */
    void (*priors)(Evaluator *self, const Board *board, const CellList *moves, int16_t *priors);
    void (*destroy)(Evaluator *self);
};

typedef enum { EVALUATOR_NETWORK, EVALUATOR_SHAPES } EvaluatorKind;

/* Where a player gets an evaluator for each of its threads. */
typedef struct {
    Evaluator *(*create)(const void *weights, EvaluatorKind kind, Simd simd); /* Or NULL. */
    void (*release)(void *weights);
    void *weights;
} EvaluatorSource;

#endif
