/* Many searches under the limits of one request. */
#ifndef ENGINE_SEARCH_INQUIRY_H
#define ENGINE_SEARCH_INQUIRY_H

#include "engine/search/request.h"

/* Whatever searches a position, with its evaluator. False when it cannot. */
typedef struct {
    bool (*think)(void *context, const Position *position, const SearchRequest *request,
                  SearchResult *result);
    void *context;
} Judge;

typedef struct {
    Judge judge;
    const SearchRequest *request;
    Limits limits; /* The request's, with a game clock turned into this move's share of it. */
    int64_t nodes; /* Used so far. */
} Inquiry;

Inquiry inquiry_start(const Judge *judge, const Position *position, const SearchRequest *request);

/* An analysis under the tighter of the part's limits and what is left of the inquiry's. The part's
 * time, like the inquiry's, runs from the inquiry's start. */
bool inquiry_search(Inquiry *inquiry, const Position *position, SearchRequest part,
                    SearchResult *result);

/* True once the time or the nodes are spent, or a stop was asked for. */
bool inquiry_is_over(const Inquiry *inquiry);

/* One line as the result of all the searches so far. */
SearchResult inquiry_result(const Inquiry *inquiry, const Variation *variation, int depth);

#endif
