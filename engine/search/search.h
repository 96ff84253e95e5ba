/* Chooses a move: iterative deepening on one or more threads that share a table. */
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

/* NULL when memory has run out. */
Search *search_create(Simd simd);
void search_destroy(Search *search);

/* Forgets all that earlier searches learned; a change of evaluator calls for it. */
void search_forget(Search *search);

/* False when the board is full or memory has run out. On one thread, and without a time limit,
 * the result depends only on the arguments and on the searches since search_forget. */
bool search_run(Search *search, const SearchSetup *setup, const Position *position,
                const SearchRequest *request, SearchResult *result);

#endif
