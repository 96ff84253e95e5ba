#include "engine/search/mcts/graph.h"

#include "engine/platform/memory.h"

#include <string.h>

enum { PROBES = 4, FEWEST_SLOTS = 512 };

/* Later than any search, so that nobody else takes the slot. */
static const uint32_t BEING_WRITTEN = UINT32_MAX;

struct Slot {
    _Atomic uint64_t key;
    _Atomic uint32_t search; /* The last that used it. */
    Node node;
};
_Static_assert(sizeof(Slot) == 128, "a slot is two cache lines");

void graph_free(Graph *graph)
{
    memory_release(graph->slots, graph->count * sizeof(Slot));
    *graph = (Graph){0};
}

bool graph_resize(Graph *graph, size_t bytes)
{
    graph_free(graph);
    size_t count = bytes / sizeof(Slot) > FEWEST_SLOTS ? bytes / sizeof(Slot) : FEWEST_SLOTS;
    for (count = count < UINT32_MAX ? count : UINT32_MAX; count >= FEWEST_SLOTS; count /= 2) {
        Slot *const slots = memory_reserve(count * sizeof(Slot));
        if (slots) {
            *graph = (Graph){.slots = slots, .count = count, .first_remembered = 1};
            return true;
        }
    }
    return false;
}

void graph_forget(Graph *graph)
{
    graph->first_remembered = graph->search + 1;
}

void graph_begin_search(Graph *graph)
{
    graph->search++;
}

static Slot *first_slot(const Graph *graph, uint64_t key)
{
    return &graph->slots[(key >> 32) * (graph->count - PROBES) >> 32];
}

void graph_prefetch(const Graph *graph, uint64_t key)
{
    __builtin_prefetch(first_slot(graph, key));
}

Node *graph_find(Graph *graph, uint64_t key)
{
    Slot *const first = first_slot(graph, key);
    for (Slot *slot = first; slot < first + PROBES; slot++) {
        uint32_t search = slot->search;
        if (search < graph->first_remembered)
            break;
        if (search == BEING_WRITTEN || slot->key != key)
            continue;
        /* Another thread may have taken the slot since its key was read. */
        if (search == graph->search ||
            atomic_compare_exchange_strong(&slot->search, &search, graph->search))
            return &slot->node;
    }
    return NULL;
}

Node *graph_add(Graph *graph, uint64_t key, Node *draft)
{
    Slot *const first = first_slot(graph, key), *oldest = NULL;
    uint32_t its_search = graph->search;
    for (Slot *slot = first; slot < first + PROBES && its_search >= graph->first_remembered;
         slot++) {
        const uint32_t search = slot->search;
        if (search < its_search) {
            oldest = slot;
            its_search = search;
        }
    }
    if (!oldest || !atomic_compare_exchange_strong(&oldest->search, &its_search, BEING_WRITTEN))
        return draft;
    memcpy(&oldest->node, draft, sizeof *draft);
    atomic_store_explicit(&oldest->key, key, memory_order_release);
    atomic_store_explicit(&oldest->search, graph->search, memory_order_release);
    return &oldest->node;
}
