/* Most line codes are too rare to learn alone, so in training each half of a row is a sum of
 * factors that many codes share. */
#ifndef EVAL_TRAIN_FACTORS_H
#define EVAL_TRAIN_FACTORS_H

#include "eval/network/features.h"

/* Where each family of factors starts. Only renju gives White's view factors of its own. */
enum {
    SHAPE_CLASSES = 9,
    WINDOW_FACTORS = 0, /* By view, place in a five-cell window, and its other four cells. */
    SHAPE_FACTORS = WINDOW_FACTORS + 2 * 3 * SIGHT_KEYS, /* By view, slant and both shapes. */
    CODE_FACTORS = SHAPE_FACTORS + 2 * 2 * SHAPE_CLASSES * SHAPE_CLASSES, /* By code alone. */
    SLANT_FACTORS = CODE_FACTORS + LINE_CODES,                            /* By code and slant. */
    CORNER_FACTORS = SLANT_FACTORS + 2 * LINE_CODES,
    FACTOR_COUNT = CORNER_FACTORS + CORNER_ROWS,
    FACTORS_PER_VIEW = 8,
    LINE_FAMILIES = 6
};

/* Corners are common enough to learn alone. Their one factor only ties the two views. */
static inline int factor_count(int row)
{
    return row < LINE_ROWS ? FACTORS_PER_VIEW : 1;
}

/* Where a family starts among a line's factors. The windows are three: by the cell's place. */
static inline int family_start(int family)
{
    return family < 2 ? 2 * family : family + 2;
}

typedef struct {
    uint16_t by_view[2][FACTORS_PER_VIEW];
} RowFactors;

/* Fills in every row before ZERO_ROW. */
void factors_list(Rule rule, RowFactors *rows);

#endif
