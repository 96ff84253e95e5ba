/* The choices of the Swap2 opening. */
#ifndef ENGINE_SEARCH_SWAP2_H
#define ENGINE_SEARCH_SWAP2_H

#include "engine/platform/random.h"
#include "engine/search/inquiry.h"

enum { SWAP2_FIRST_STONES = 3, SWAP2_ALL_STONES = 5 };

typedef struct {
    /* The stones to add, in playing order: none to take Black, one to take White, and more to
     * leave the colours to the opponent. */
    int stone_count;
    Point stones[SWAP2_FIRST_STONES];

    Variation variation; /* The mover's best line, or the stones that it adds. */
    int depth;
    int64_t nodes;
} Swap2Choice;

static inline bool swap2_offers_choice(int stone_count)
{
    return stone_count == 0 || stone_count == SWAP2_FIRST_STONES || stone_count == SWAP2_ALL_STONES;
}

/* The position's moves are all its stones, and their count offers a choice. The request's limits
 * cover the whole choice. */
bool swap2_choose(const Judge *judge, const Position *position, const SearchRequest *request,
                  Random *random, Swap2Choice *choice);

#endif
