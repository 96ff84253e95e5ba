/* How a player plays. */
#ifndef ENGINE_PLAYER_SETTINGS_H
#define ENGINE_PLAYER_SETTINGS_H

#include "engine/search/search.h"

enum { MAX_LEVEL = 10 };

/* How freely it chooses among nearly equal moves. */
typedef enum { VARIETY_FIXED, VARIETY_MODERATE, VARIETY_RICH } Variety;

/* All zeros is full strength on one thread, with a small table. */
typedef struct {
    SearchMaker *search; /* NULL for pvs_create. */
    EvaluatorKind evaluator;
    size_t table_bytes; /* An upper bound: the table shrinks if the system refuses it. */
    int threads;
    const Params *params; /* For tuning, and kept by the caller; NULL for the defaults. */
    int level;            /* From 1 to MAX_LEVEL, which like 0 is full strength. */
    Variety variety;
    uint64_t seed; /* For the variety. */
} PlayerSettings;

#endif
