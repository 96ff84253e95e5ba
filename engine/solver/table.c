#include "engine/solver/table.h"

#include "engine/platform/memory.h"
#include "engine/platform/random.h"

enum { BUCKET_SIZE = 4, COUNT_BITS = 16, LEAST_EDGES = 4096, LEAST_BUCKETS = 64 };

static size_t entry_bytes(const ProofTable *table)
{
    return table->bucket_count * BUCKET_SIZE * sizeof(Entry);
}

bool proof_table_create(ProofTable *table, size_t bytes)
{
    *table = (ProofTable){.bucket_count = LEAST_BUCKETS, .edge_capacity = LEAST_EDGES};
    while (2 * entry_bytes(table) <= bytes / 2)
        table->bucket_count *= 2;
    while (entry_bytes(table) + 2 * sizeof(Edge) * table->edge_capacity <= bytes &&
           table->edge_capacity < 1U << 30)
        table->edge_capacity *= 2;
    table->entries = memory_reserve(entry_bytes(table));
    table->edges = memory_reserve(table->edge_capacity * sizeof(Edge));
    return table->entries && table->edges;
}

void proof_table_destroy(ProofTable *table)
{
    memory_release(table->entries, entry_bytes(table));
    memory_release(table->edges, table->edge_capacity * sizeof(Edge));
}

void proof_table_forget(ProofTable *table)
{
    table->salt = random_mix(table->salt + 1);
    table->edges_used += table->edge_capacity - table->edges_used % table->edge_capacity;
    table->age++;
}

static Entry *bucket_of(const ProofTable *table, uint64_t key)
{
    return &table->entries[(key & (table->bucket_count - 1)) * BUCKET_SIZE];
}

void proof_table_prefetch(const ProofTable *table, uint64_t key)
{
    __builtin_prefetch(bucket_of(table, key));
    __builtin_prefetch(bucket_of(table, key) + BUCKET_SIZE / 2);
}

const Entry *proof_table_find(const ProofTable *table, uint64_t key)
{
    const Entry *const bucket = bucket_of(table, key);
    for (int i = 0; i < BUCKET_SIZE; i++)
        if (bucket[i].key == (key ^ table->salt))
            return &bucket[i];
    return NULL;
}

static int worth(const ProofTable *table, const Entry *entry)
{
    enum { PROOF_BONUS = 4, AGE_BONUS = 64 };
    if (entry->key == 0)
        return -1;
    return entry->work + PROOF_BONUS * (entry->standing.efforts[PROOF] == 0) +
           AGE_BONUS * (entry->age == table->age);
}

void proof_table_store(ProofTable *table, uint64_t key, const Entry *entry)
{
    Entry *const bucket = bucket_of(table, key);
    Entry *slot = bucket;
    for (int i = 0; i < BUCKET_SIZE; i++) {
        if (bucket[i].key == (key ^ table->salt)) {
            slot = &bucket[i];
            break;
        }
        if (worth(table, &bucket[i]) < worth(table, slot))
            slot = &bucket[i];
    }
    *slot = *entry;
    slot->key = key ^ table->salt;
    slot->age = table->age;
}

Edges proof_table_new_edges(ProofTable *table, Entry *entry, int count)
{
    const uint64_t room = table->edge_capacity - (table->edges_used & (table->edge_capacity - 1));
    if (room < (uint64_t)count)
        table->edges_used += room;
    entry->edges = table->edges_used << COUNT_BITS | (uint64_t)count;
    table->edges_used += count;
    return proof_table_edges(table, entry);
}

Edges proof_table_edges(const ProofTable *table, const Entry *entry)
{
    const uint64_t first = entry->edges >> COUNT_BITS;
    const bool is_intact = table->edges_used - first <= table->edge_capacity;
    return (Edges){&table->edges[first & (table->edge_capacity - 1)],
                   is_intact ? (int)(entry->edges % (1 << COUNT_BITS)) : 0};
}
