/* Changing a tree that someone studies. Nodes keep their numbers. */
#ifndef PROTOCOL_LIBRARY_TREE_EDITS_H
#define PROTOCOL_LIBRARY_TREE_EDITS_H

#include "engine/game/tree.h"
#include "engine/platform/buffer.h"

/* The child with this move or pass, which is added if need be; TREE_NO_NODE without memory. */
int tree_follow(GameTree *tree, int parent, TreeKind kind, Stone stone, Point point);

/* False for a number that no node has, and for a node that was cut off. */
bool tree_holds(const GameTree *tree, int node);

/* Cuts off a node other than the root, with all after it. */
void tree_cut(GameTree *tree, int node);

/* Makes the line to this node the start of the main line. */
void tree_promote(GameTree *tree, int node);

/* Drops the root's details of an opening rule, so that a file gets the game's own instead. */
void tree_drop_opening_details(GameTree *tree);

/* These three leave out the comments that only give a move's time. */
bool tree_has_comment(const GameTree *tree, int node);
void tree_write_comment(Buffer *out, const GameTree *tree, int node);
bool tree_set_comment(GameTree *tree, int node, const char *text);

#endif
