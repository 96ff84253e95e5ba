/* Many searches under the limits of one request. */
#ifndef ENGINE_PLAYER_SERIES_H
#define ENGINE_PLAYER_SERIES_H

#include "engine/player/player.h"

typedef struct {
    Player *player;
    const SearchRequest *request;
    Limits limits;    /* The request's, with a game clock turned into this move's share of it. */
    int64_t nodes;    /* Used so far. */
    Variation answer; /* The line that it has settled on so far, and the depth behind that. */
    int depth;
} Series;

Series series_start(Player *player, const Position *position, const SearchRequest *request);

/* An analysis under the tighter of the part's limits and what is left of the series'. The part's
 * time, like the series', runs from the series' start. */
bool series_search(Series *series, const Position *position, SearchRequest part,
                   SearchResult *result);

/* True once the time or the nodes are spent, or a stop was asked for. */
bool series_is_over(const Series *series);

/* The same series, ending after so many hundredths of its limits, counted from its start. */
Series series_until(const Series *series, int percent);

/* Takes over what such a stage has spent and found. */
void series_resume(Series *series, const Series *stage);

/* The searches so far as one result, whose line is the answer or a copy of it. */
SearchResult series_result(const Series *series, const Variation *answer);

#endif
