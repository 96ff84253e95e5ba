/* What a player asks of a search. */
#ifndef ENGINE_SEARCH_SEARCH_H
#define ENGINE_SEARCH_SEARCH_H

#include "engine/evaluator.h"
#include "engine/search/params.h"
#include "engine/search/request.h"

#include <stddef.h>

typedef struct Search Search;

typedef struct {
    size_t table_bytes;
    Params params;
    int threads;
    Evaluator *const *evaluators; /* One for each thread. */
} SearchSetup;

/* An implementation begins its own state with this. */
struct Search {
    /* False when the board is full or memory has run out. On one thread, and without a time limit,
     * the result depends only on the arguments and on the searches since `forget`. */
    bool (*run)(Search *self, const SearchSetup *setup, const Position *position,
                const SearchRequest *request, SearchResult *result);
    /* Forgets all that earlier searches learned; a change of evaluator calls for it. */
    void (*forget)(Search *self);
    void (*destroy)(Search *self);
};

/* NULL when memory has run out. */
typedef Search *SearchMaker(Simd simd);

#endif
