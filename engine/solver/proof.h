/* A proof that the side to move wins: a tree of the attacker's moves and the defences to them. */
#ifndef ENGINE_SOLVER_PROOF_H
#define ENGINE_SOLVER_PROOF_H

#include "engine/rules/position.h"

/* The root holds no move, and is nobody's child or sibling. */
enum { PROOF_ROOT = 0, PROOF_NO_NODE = 0 };

typedef struct {
    int parent, first_child, last_child, next_sibling;
    Point move;
    bool transposes; /* A note for the reader: an earlier node has the same position. */
} ProofNode;

/* All zeros is empty. The players alternate, and first children form the main line. A defence that
 * loses to a run of fours needs no node, and a position that came up earlier needs no children. */
typedef struct {
    Position start;
    ProofNode *nodes;
    int count, capacity;
} Proof;

/* Leaves only a root. False when memory has run out. */
bool proof_start(Proof *proof, const Position *start);

/* Adds the parent's last child. PROOF_NO_NODE when memory has run out. */
int proof_add(Proof *proof, int parent, Point move);

/* The moves that lead to a node, which must be at most MAX_POINTS deep. Returns how many. */
int proof_path(const Proof *proof, int node, Point *moves);

void proof_free(Proof *proof);

/* Nodes by a 64-bit key of their position. All zeros is empty. */
typedef struct {
    struct NodeSlot *slots;
    int count, capacity;
} NodeIndex;

/* PROOF_NO_NODE when absent. */
int node_index_find(const NodeIndex *index, uint64_t key);

/* False when memory has run out. */
bool node_index_add(NodeIndex *index, uint64_t key, int node);
void node_index_free(NodeIndex *index);

#endif
