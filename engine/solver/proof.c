#include "engine/solver/proof.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256, MOST_CAPACITY = 1 << 28 };

typedef struct NodeSlot {
    uint64_t key;
    int node;
} NodeSlot;

static bool make_room(Proof *proof)
{
    if (proof->count < proof->capacity)
        return true;
    const int capacity = proof->capacity ? 2 * proof->capacity : FIRST_CAPACITY;
    ProofNode *const nodes =
        capacity <= MOST_CAPACITY ? realloc(proof->nodes, capacity * sizeof *nodes) : NULL;
    if (!nodes)
        return false;
    proof->nodes = nodes;
    proof->capacity = capacity;
    return true;
}

bool proof_start(Proof *proof, const Position *start)
{
    proof->start = *start;
    proof->count = 0;
    if (!make_room(proof))
        return false;
    proof->nodes[proof->count++] = (ProofNode){0};
    return true;
}

int proof_add(Proof *proof, int parent, Point move)
{
    if (!make_room(proof))
        return PROOF_NO_NODE;
    const int node = proof->count++;
    proof->nodes[node] = (ProofNode){.parent = parent, .move = move};
    ProofNode *const above = &proof->nodes[parent];
    if (above->last_child)
        proof->nodes[above->last_child].next_sibling = node;
    else
        above->first_child = node;
    above->last_child = node;
    return node;
}

int proof_path(const Proof *proof, int node, Point *moves)
{
    int count = 0;
    for (int above = node; above != PROOF_ROOT; above = proof->nodes[above].parent)
        count++;
    for (int i = count; i-- > 0; node = proof->nodes[node].parent)
        moves[i] = proof->nodes[node].move;
    return count;
}

void proof_free(Proof *proof)
{
    free(proof->nodes);
    *proof = (Proof){0};
}

/* The key's slot, or the free one where it belongs. */
static NodeSlot *slot_of(const NodeIndex *index, uint64_t key)
{
    const uint64_t mask = (uint64_t)index->capacity - 1;
    uint64_t at = key & mask;
    while (index->slots[at].node && index->slots[at].key != key)
        at = (at + 1) & mask;
    return &index->slots[at];
}

int node_index_find(const NodeIndex *index, uint64_t key)
{
    return index->count ? slot_of(index, key)->node : PROOF_NO_NODE;
}

static bool grow_index(NodeIndex *index)
{
    NodeIndex larger = {.count = index->count,
                        .capacity = index->capacity ? 2 * index->capacity : FIRST_CAPACITY};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (int i = 0; i < index->capacity; i++)
        if (index->slots[i].node)
            *slot_of(&larger, index->slots[i].key) = index->slots[i];
    free(index->slots);
    *index = larger;
    return true;
}

bool node_index_add(NodeIndex *index, uint64_t key, int node)
{
    if (2 * index->count >= index->capacity && !grow_index(index))
        return false;
    *slot_of(index, key) = (NodeSlot){key, node};
    index->count++;
    return true;
}

void node_index_free(NodeIndex *index)
{
    free(index->slots);
    *index = (NodeIndex){0};
}
