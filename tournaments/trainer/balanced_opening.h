/* Random openings that leave both sides about equal chances. */
#ifndef TOURNAMENTS_TRAINER_BALANCED_OPENING_H
#define TOURNAMENTS_TRAINER_BALANCED_OPENING_H

#include "engine/platform/random.h"
#include "engine/player/player.h"

typedef struct {
    Rule rule;
    int width, height;
    int fewest_stones, most_stones; /* From 1 to 12. */
    int64_t nodes;                  /* For the search that accepts an opening. */
    int margin;                     /* The largest score, either way, that it accepts. */
    bool prefers_centre;            /* Two in three are central, in place of one in three. */
} OpeningRecipe;

/* Scatters stones around a point, which is central or anywhere. The margin
 * widens slowly if nothing meets it. False when memory has run out. */
bool balanced_opening(Player *player, Random *random, const OpeningRecipe *recipe,
                      Position *opening);

#endif
