#include "engine/search/pvs/shortlist.h"

enum { SHORTLIST_DEPTH = 8 * PRIOR_PER_LOGIT };

static inline void keep(Shortlist *list, const CellList *moves, const int16_t *priors, int place)
{
    list->cells[list->count] = moves->cells[place];
    list->priors[list->count++] = priors[place];
}

void shortlist_choose(Shortlist *list, const CellList *moves, int16_t priors[PRIORS_WITH_ROOM],
                      Simd simd)
{
    list->count = 0;
    if (moves->count <= SHORTLIST_MOVES) {
        list->ceiling = NONE_OMITTED;
        for (int i = 0; i < moves->count; i++)
            keep(list, moves, priors, i);
        return;
    }
    Largest best;
    largest_find(priors, moves->count, (LargestRequest){SHORTLIST_MOVES, SHORTLIST_DEPTH}, simd,
                 &best);
    list->ceiling = best.ceiling;
    for (int i = 0; i < best.count; i++)
        keep(list, moves, priors, best.places[i]);
}
