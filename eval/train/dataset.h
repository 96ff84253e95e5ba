/* The positions of self-play games, with their targets. */
#ifndef EVAL_TRAIN_DATASET_H
#define EVAL_TRAIN_DATASET_H

#include "engine/board/board.h"
#include "eval/train/record.h"

typedef struct {
    uint32_t first_move; /* Where its game starts in the dataset's moves. */
    float win_rate;      /* The mover's. */
    uint16_t ply;
    uint16_t best; /* A Cell, or NO_CELL where every move loses. */
    uint8_t rule, width, height;
    bool teaches_value;
} Sample;

typedef struct {
    Sample *items;
    size_t count, capacity;
} Samples;

/* One board for each rule, because a change of rule rebuilds a board's tables. */
typedef struct {
    Board *by_rule[RULE_COUNT];
} Boards;

/* Start from all zeros. */
typedef struct {
    Samples training;
    Samples held_out; /* Of whole games, chosen by their ids. */
    uint16_t *moves;
    size_t move_count, move_capacity;
    size_t games;         /* Without their branches. */
    uint32_t fingerprint; /* Tells one collection of games from another. */
    Boards boards;
} Dataset;

/* A target blends the position's own score with the next position's target, which gets the weight
 * `lookahead`; at the end of a game, that is the result, and a branch ends on its last score. False
 * when memory has run out. */
bool dataset_add(Dataset *dataset, const Record *record, float lookahead);
void dataset_free(Dataset *dataset);

/* The board of that rule, loaded with the sample. NULL when memory has run out. If these boards
 * last loaded `previous`, which may be NULL, a later position of that game costs only its moves. */
Board *dataset_load(const Dataset *dataset, const Sample *sample, const Sample *previous,
                    Boards *boards);
void boards_free(Boards *boards);

#endif
