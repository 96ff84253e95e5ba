/* What the proof-number search knows of positions: their numbers, and lists of their moves. Both
 * live in fixed memory, so either can be lost at any store. */
#ifndef ENGINE_SOLVER_TABLE_H
#define ENGINE_SOLVER_TABLE_H

#include "engine/board/cell.h"

#include <stddef.h>

typedef enum { PROOF, DISPROOF } Goal;

/* An estimate of the work that reaches a goal: 0 once reached, and UNREACHABLE once refuted. */
typedef uint32_t Effort;
enum { UNREACHABLE = 1 << 30 };

/* What is known of a position. */
typedef struct {
    Effort efforts[2]; /* By Goal. */
    uint16_t move;     /* Once proved: the attacker's move. */
    uint16_t plies;    /* Once proved: to the five, at most. */
} Standing;

static inline Standing standing_settled(Goal reached, Cell move, int plies)
{
    Standing standing = {{UNREACHABLE, UNREACHABLE}, (uint16_t)move, (uint16_t)plies};
    standing.efforts[reached] = 0;
    return standing;
}

static inline Standing standing_unknown(void)
{
    return (Standing){.efforts = {1, 1}};
}

enum { WEIGHT_ONE = 16 };

/* A move, and the position after it as last seen from here. */
typedef struct {
    Standing after;
    uint16_t cell;
    uint16_t weight; /* Multiplies the mover's effort, so a doubtful move stays doubtful. */
} Edge;

typedef struct {
    Edge *items;
    int count;
} Edges;

typedef struct {
    uint64_t key;
    uint64_t edges; /* Where they start, counted over all laps of the ring, and how many. */
    Standing standing;
    uint16_t age;
    uint8_t work;    /* The logarithm of the most nodes that one visit spent on it. */
    uint8_t breadth; /* Of the search that stored it. */
} Entry;

typedef struct {
    Entry *entries;
    size_t bucket_count;
    Edge *edges; /* A ring, in which new lists overwrite the oldest. */
    uint32_t edge_capacity;
    uint64_t edges_used;
    uint64_t salt;
    uint16_t age; /* Stores prefer to replace what was stored at another age. */
} ProofTable;

/* False when memory has run out. */
bool proof_table_create(ProofTable *table, size_t bytes);
void proof_table_destroy(ProofTable *table);

void proof_table_forget(ProofTable *table);

void proof_table_prefetch(const ProofTable *table, uint64_t key);

/* NULL when absent. */
const Entry *proof_table_find(const ProofTable *table, uint64_t key);
void proof_table_store(ProofTable *table, uint64_t key, const Entry *entry);

/* Room for at most MAX_POINTS edges, which the entry then refers to. */
Edges proof_table_new_edges(ProofTable *table, Entry *entry, int count);

/* No edges when the entry has none, or they have been overwritten. */
Edges proof_table_edges(const ProofTable *table, const Entry *entry);

#endif
