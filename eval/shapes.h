/* The hand-set evaluator: each empty cell is worth the shapes that a stone would make there. */
#ifndef EVAL_SHAPES_H
#define EVAL_SHAPES_H

#include "engine/evaluator.h"

/* NULL when memory has run out. */
Evaluator *shapes_create(Simd simd);

#endif
