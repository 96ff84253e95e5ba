/* A seeded choice among nearly equal moves. */
#ifndef ENGINE_PLAYER_VARIETY_H
#define ENGINE_PLAYER_VARIETY_H

#include "engine/player/settings.h"

/* How much worse than the best a move may score. */
int variety_margin(Variety variety);

/* From 0 to count - 1: always the same for one seed and position. */
int variety_draw(uint64_t seed, const Position *position, int count);

/* In a symmetric position a move's twins are exactly as good, so this turns it into any of them. */
void variety_turn(uint64_t seed, const Position *position, Variation *line);

/* As a search's `run`, with the move in `chosen`, to which the result points. A five, a forced
 * block and a proven result are never varied. */
bool variety_search(Search *search, const SearchSetup *setup, const PlayerSettings *settings,
                    const Position *position, const SearchRequest *request, Variation *chosen,
                    SearchResult *result);

#endif
