/* A bitboard of cells. */
#ifndef ENGINE_BOARD_CELLSET_H
#define ENGINE_BOARD_CELLSET_H

#include "engine/board/cell.h"

enum {
    CELLSET_WORDS = CELL_COUNT / 64,
    /* The words that can hold a cell of the board. */
    CELLSET_FIRST_WORD = PADDING / 2,
    CELLSET_END_WORD = (PADDING + MAX_SIDE + 1) / 2
};

/* Bit n is cell n; the two views agree on the little-endian CPUs that we build for. */
typedef union {
    uint64_t words[CELLSET_WORDS];
    uint32_t rows[STRIDE];
} CellSet;

typedef struct {
    int count;
    uint16_t cells[MAX_POINTS + 8]; /* Vector code writes past the end. */
} CellList;

static inline bool cellset_has(const CellSet *set, Cell cell)
{
    return (set->words[cell >> 6] >> (cell & 63)) & 1;
}

static inline void cellset_add(CellSet *set, Cell cell)
{
    set->words[cell >> 6] |= (uint64_t)1 << (cell & 63);
}

static inline void cellset_remove(CellSet *set, Cell cell)
{
    set->words[cell >> 6] &= ~((uint64_t)1 << (cell & 63));
}

static inline void cellset_unite(CellSet *restrict set, const CellSet *restrict other)
{
    for (int i = 0; i < CELLSET_WORDS; i++)
        set->words[i] |= other->words[i];
}

static inline void cellset_intersect(CellSet *restrict set, const CellSet *restrict other)
{
    for (int i = 0; i < CELLSET_WORDS; i++)
        set->words[i] &= other->words[i];
}

static inline void cellset_subtract(CellSet *restrict set, const CellSet *restrict other)
{
    for (int i = 0; i < CELLSET_WORDS; i++)
        set->words[i] &= ~other->words[i];
}

/* Lists the set's cells in rising order. They must all be on the board. An empty set leaves
 * NO_CELL first. */
static inline void cellset_list(const CellSet *set, CellList *list)
{
    unsigned pending = 0;
    for (int i = CELLSET_FIRST_WORD; i < CELLSET_END_WORD; i++)
        pending |= (unsigned)(set->words[i] != 0) << i;

    /* One loop for all words, since every loop's exit is a mispredicted branch. */
    int count = 0;
    list->cells[0] = NO_CELL;
    uint64_t unlisted = UINT64_MAX;
    while (pending) {
        const int index = __builtin_ctz(pending);
        const uint64_t word = set->words[index] & unlisted;
        list->cells[count++] = (uint16_t)(index * 64 + __builtin_ctzll(word));
        const uint64_t rest = word & (word - 1);
        const bool is_done = rest == 0;
        pending &= pending - is_done;
        unlisted = rest | -(uint64_t)is_done;
    }
    list->count = count;
}

static inline void celllist_add(CellList *list, Cell cell)
{
    list->cells[list->count++] = (uint16_t)cell;
}

#endif
