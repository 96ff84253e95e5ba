#include "engine/search/shortlist.h"

#include "engine/platform/minmax.h"

/* The ceiling lies less than twice the first step below the best prior. */
enum { FIRST_STEP = 256, LAST_STEP = 16 };

static int count_above(const int16_t *priors, int count, int16_t ceiling)
{
    int16_t above = 0;
    for (int i = 0; i < count; i++)
        above = (int16_t)(above + (priors[i] > ceiling));
    return above;
}

/* Bisection, whose passes are vectorised, is quicker than any sort. */
static int16_t find_ceiling(const int16_t *priors, int count)
{
    int16_t ceiling = NONE_OMITTED + 1;
    for (int i = 0; i < count; i++)
        ceiling = (int16_t)(priors[i] > ceiling ? priors[i] : ceiling);
    for (int step = FIRST_STEP; step >= LAST_STEP; step /= 2) {
        const int16_t lower = (int16_t)max_int(ceiling - step, NONE_OMITTED + 1);
        ceiling = (int16_t)(count_above(priors, count, lower) <= SHORTLIST_MOVES ? lower : ceiling);
    }
    return ceiling;
}

void shortlist_choose(Shortlist *list, const CellList *moves, const int16_t *priors)
{
    const bool keeps_all = moves->count <= SHORTLIST_MOVES;
    const int ceiling = keeps_all ? NONE_OMITTED - 1 : find_ceiling(priors, moves->count);
    int places[SHORTLIST_MOVES + 1], count = 0;
    for (int i = 0; i < moves->count; i++) {
        places[count] = i;
        count += priors[i] > ceiling;
    }
    for (int i = 0; i < count; i++) {
        list->cells[i] = moves->cells[places[i]];
        list->priors[i] = priors[places[i]];
    }
    list->count = (int16_t)count;
    list->ceiling = (int16_t)max_int(ceiling, NONE_OMITTED);
}
