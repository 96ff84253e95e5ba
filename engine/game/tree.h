/* A game with variations: a library, a study or a proof. A node takes 32 bytes, is added in
 * constant time, and is reached without recursion. Nothing is checked as it is added. */
#ifndef ENGINE_GAME_TREE_H
#define ENGINE_GAME_TREE_H

#include "engine/rules/position.h"

/* Nodes are named by their index. The root is nobody's child or sibling. It is a pass by the side
 * that does not start, and so says whose turn it is. */
enum { TREE_ROOT = 0, TREE_NO_NODE = 0 };

/* TREE_SETUP puts one stone on a point, or STONE_NONE, and leaves the turn as it is. */
typedef enum { TREE_MOVE, TREE_PASS, TREE_SETUP } TreeKind;

typedef struct {
    int parent, first_child, last_child, next_sibling; /* First children form the main line. */
    int last_note;
    Point point;
    uint8_t kind;    /* A TreeKind. */
    uint8_t stone;   /* A Stone: the mover's, or the one that is set up. */
    bool transposes; /* An earlier node has the same position, and the variations. */
} TreeNode;

/* A label shows on the board after its node's move. A detail is whatever else a record says, by
 * SGF's name for it: "DT=2020-01-31". */
typedef enum { NOTE_COMMENT, NOTE_LABEL, NOTE_DETAIL } NoteKind;

typedef struct {
    NoteKind kind;
    Point point;  /* Of a label. */
    int text;     /* An offset into the tree's `texts`. */
    int previous; /* Of the same node. Notes count from 1, and 0 is none. */
} TreeNote;

/* All zeros is empty. */
typedef struct {
    Position start;
    TreeNode *nodes;
    TreeNote *notes;
    char *texts;
    int count, capacity, note_count, note_capacity, text_bytes, text_capacity;
} GameTree;

/* Leaves only a root, and keeps the memory. False when memory has run out. */
bool tree_start(GameTree *tree, const Position *start);
void tree_free(GameTree *tree);

/* Both add the parent's last child, or give TREE_NO_NODE when memory has run out. The second is for
 * the colour whose turn it is. */
int tree_add(GameTree *tree, int parent, TreeKind kind, Stone stone, Point point);
int tree_add_move(GameTree *tree, int parent, Point point);

/* Copies the text. False when memory has run out. */
bool tree_add_note(GameTree *tree, int node, NoteKind kind, Point point, const char *text);

/* Start with zeros, and free `items`. */
typedef struct {
    TreeNote *items;
    int count, capacity;
} NoteList;

/* A node's notes of one kind, in the order of adding. False when memory has run out. */
bool tree_list_notes(const GameTree *tree, int node, NoteKind kind, NoteList *list);

/* Adds the lines and notes of a tree with the same start, sharing the moves that both begin with.
 * False when memory has run out. */
bool tree_merge(GameTree *tree, const GameTree *other);

typedef struct {
    int moves, passes, setups;
    int variations;             /* Lines other than the main one. */
    int notes[NOTE_DETAIL + 1]; /* By kind. */
} TreeCensus;

TreeCensus tree_census(const GameTree *tree);

/* The last node of the main line. */
int tree_main_end(const GameTree *tree);

/* The next node, parents first and variations in order; TREE_NO_NODE after the last. `closed` is
 * how many variations end on the way there. */
int tree_next(const GameTree *tree, int node, int *closed);

/* True for a node that has siblings. */
bool tree_starts_variation(const GameTree *tree, int node);

/* The points of the moves that lead to a node; of too many, the last. */
void tree_path(const GameTree *tree, int node, MoveList *path);

/* The position at a node. A set-up stone turns the moves before it into set-up stones too. False
 * for a move on a point that is not empty, or when memory has run out. */
bool tree_position(const GameTree *tree, int node, Position *position);

void tree_drop_notes(GameTree *tree, int node,
                     bool (*is_unwanted)(NoteKind kind, const char *text));

#endif
