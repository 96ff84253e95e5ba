/* Hands out a node's moves, likeliest first, generating each batch only when it is reached. */
#ifndef ENGINE_SEARCH_PVS_PICKER_H
#define ENGINE_SEARCH_PVS_PICKER_H

#include "engine/search/pvs/worker.h"

typedef enum { STAGE_TABLE_MOVE, STAGE_REORDER, STAGE_SHORTLIST, STAGE_OMITTED, STAGE_FAR } Stage;

enum { KEY_LANES = 8, ANY_GAP = INT32_MAX, WIDEST_SPREAD = 2 * PRIOR_PER_LOGIT };

typedef struct {
    Cell cell; /* NO_CELL when none is left. */
    int gap;   /* How far its prior, with history, falls short of the best. */
} Pick;

typedef struct {
    Worker *worker;
    const CellSet *defences;
    Cell table_move;
    Stage stage;
    int ceiling; /* The shortlist's. */
    int count;
    int best_prior;
    /* Prior and cell in one word, so that the largest below the last is the next move. */
    int32_t last_key;
    int32_t keys[MAX_POINTS + KEY_LANES];
} Picker;

/* `defences` is NULL unless the mover is under threat. The table's move may be any cell. */
void picker_start(Picker *picker, Worker *worker, const CellSet *defences, Cell table_move);

/* How little the first move stands out: the logarithm of the odds of all the likely moves over its
 * own, as a prior, up to WIDEST_SPREAD. Must come before picker_next. */
int picker_spread(const Picker *picker);

/* Moves far from every stone come only for ANY_GAP, which makes a loss a proof. */
Pick picker_next(Picker *picker, int widest_gap);

#endif
