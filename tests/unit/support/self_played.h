/* Quick games of self-play on a 15x13 board, as they are read back. */
#ifndef TESTS_UNIT_SUPPORT_SELF_PLAYED_H
#define TESTS_UNIT_SUPPORT_SELF_PLAYED_H

#include "eval/train/record.h"

typedef struct {
    Record *items; /* To be freed. The game is last. */
    int count;
} Records;

Records self_played_with_branches(Rule rule, uint64_t seed);
Record self_played(Rule rule, uint64_t seed);

#endif
