/* The positions that MCTS has expanded, by their keys. Transpositions, threads and later searches
 * all find the same nodes. */
#ifndef ENGINE_SEARCH_MCTS_GRAPH_H
#define ENGINE_SEARCH_MCTS_GRAPH_H

#include "engine/board/board.h"

#include <stdatomic.h>
#include <stddef.h>

/* A value is an estimate within VALUE_ONE, or else a mate score counted from its own node. */
enum { VALUE_ONE = 1 << 14, NODE_EDGES = 13, WIDEST_GAP = 63 };

/* A move. The edge of NO_CELL stands for all that its node has no room for, and leads to another
 * node of the same position. */
typedef struct {
    _Atomic int32_t visits;
    _Atomic int16_t value; /* For the mover. Meaningless before a visit. */
    uint16_t cell : 10;
    uint16_t gap : 6; /* Its prior is the first move's, halved once for every four. */
} Edge;

/* What is known of a position before any of its moves is tried. */
typedef struct {
    int32_t odds;  /* Of all its edges together. */
    int16_t count; /* Of its edges, which are in the order of their priors. */
    int16_t estimate, doubt;
    int16_t unlisted; /* The loss that moves without an edge lead to. */
} Prospect;

typedef struct {
    Prospect prospect;
    Edge edges[NODE_EDGES];
} Node;

typedef struct Slot Slot;

/* All zeros is a graph without memory. */
typedef struct {
    Slot *slots;
    size_t count;
    uint32_t search, first_remembered; /* Searches are numbered from 1. */
} Graph;

/* Empties the graph. It takes less if the system refuses so much, and fails only without any. */
bool graph_resize(Graph *graph, size_t bytes);
void graph_free(Graph *graph);
void graph_forget(Graph *graph);

/* From now on the nodes of earlier searches may give way, until they are found again. */
void graph_begin_search(Graph *graph);

/* A node that these return stays in place until the search ends. Finding gives NULL for an unknown
 * key. Adding copies the draft, or returns the draft itself when there is no room. */
Node *graph_find(Graph *graph, uint64_t key);
Node *graph_add(Graph *graph, uint64_t key, Node *draft);

void graph_prefetch(const Graph *graph, uint64_t key);

#endif
