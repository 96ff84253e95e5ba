/* A position's likeliest moves, kept so that a later visit need not ask the evaluator again. */
#ifndef ENGINE_SEARCH_PVS_SHORTLIST_H
#define ENGINE_SEARCH_PVS_SHORTLIST_H

#include "engine/evaluator.h"

enum { SHORTLIST_MOVES = 13, SHORTLIST_SLOTS = 1 << 14, NONE_OMITTED = INT16_MIN };

/* One cache line. */
typedef struct {
    _Alignas(64) uint64_t tag;
    uint16_t cells[SHORTLIST_MOVES];
    int16_t priors[SHORTLIST_MOVES];
    int16_t count;
    int16_t ceiling; /* No omitted move has a higher prior; or NONE_OMITTED. */
} Shortlist;

/* Each thread has its own. Start from all zeros. */
typedef struct {
    Shortlist slots[SHORTLIST_SLOTS];
    uint64_t era; /* Part of every tag, so that a new one empties all slots at once. */
} Shortlists;

static inline Shortlist *shortlists_slot(Shortlists *lists, uint64_t key)
{
    return &lists->slots[key % SHORTLIST_SLOTS];
}

static inline uint64_t shortlists_tag(const Shortlists *lists, uint64_t key)
{
    return key + lists->era;
}

static inline void shortlists_forget(Shortlists *lists)
{
    lists->era++;
}

/* Keeps the moves above the lowest ceiling that leaves few enough, in their order. May write
 * past the last prior. */
void shortlist_choose(Shortlist *list, const CellList *moves, int16_t priors[PRIORS_WITH_ROOM],
                      Simd simd);

#endif
