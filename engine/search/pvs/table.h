/* The transposition table. Threads share it without locks: a torn entry fails its check. */
#ifndef ENGINE_SEARCH_PVS_TABLE_H
#define ENGINE_SEARCH_PVS_TABLE_H

#include "engine/board/cell.h"
#include "engine/evaluator.h"

#include <stdatomic.h>
#include <stddef.h>

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    int score; /* Mates count from the root. */
    int eval;
    Cell move;
    int depth;
    Bound bound;
    Doubt doubt;
} Entry;

/* A mate score that is only a bound from the other side proves nothing. */
static inline bool entry_is_win(Entry entry)
{
    return score_is_win(entry.score) && (entry.bound & BOUND_LOWER);
}

static inline bool entry_is_loss(Entry entry)
{
    return score_is_loss(entry.score) && (entry.bound & BOUND_UPPER);
}

enum { BUCKET_ENTRIES = 5 };

typedef struct {
    _Alignas(64) _Atomic uint64_t data[BUCKET_ENTRIES];
    _Atomic uint32_t checks[BUCKET_ENTRIES];
} Bucket;

typedef struct {
    Bucket *buckets;
    size_t bucket_count;
    unsigned generation;
} Table;

/* Frees the old buckets first, and settles for fewer bytes if it must. False if it got none. */
bool table_resize(Table *table, size_t bytes);
void table_free(Table *table);
void table_clear(Table *table);

/* Marks the entries of earlier searches as the first to replace. */
static inline void table_age(Table *table)
{
    table->generation++;
}

static inline Bucket *table_bucket(const Table *table, uint64_t key)
{
    return &table->buckets[((key >> 32) * table->bucket_count) >> 32];
}

static inline void table_prefetch(const Table *table, uint64_t key)
{
    __builtin_prefetch(table_bucket(table, key));
}

/* The bound is BOUND_NONE, and the move NO_CELL, when the position is absent. */
Entry table_probe(const Table *table, uint64_t key, int ply);
void table_store(Table *table, uint64_t key, int ply, Entry entry);

#endif
