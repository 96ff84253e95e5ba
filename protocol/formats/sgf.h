/* Reading SGF: one game tree at a time, with all its variations and properties. */
#ifndef PROTOCOL_FORMATS_SGF_H
#define PROTOCOL_FORMATS_SGF_H

#include "protocol/formats/sgf_text.h"

/* For one game. A file may hold any number of them. */
enum {
    SGF_MAX_NESTING = 10000,
    SGF_MAX_ITEMS = 1 << 24, /* Nodes and values together. */
    SGF_MAX_GAME_BYTES = 1 << 28
};

enum { SGF_ROOT = 0, SGF_NO_NODE = -1 };

/* Nodes are named by their index. The first child continues the main line. A line may be far
 * longer than any game, so bound any recursion by the board's empty points. */
typedef struct {
    int parent, first_child, next_sibling; /* Or SGF_NO_NODE. */
    int first_value, value_count;
    int line; /* In the file. */
} SgfNode;

/* A property with several values, such as AB[aa][bb], has one entry for each. */
typedef struct {
    char name[12]; /* Upper case. */
    int text_offset;
} SgfValue;

/* All zeros is empty. Reading into the same tree again reuses its memory. */
typedef struct {
    SgfNode *nodes;
    SgfValue *values;
    int node_count, node_capacity, value_count, value_capacity;
    Buffer texts;
    const char *charset; /* Set by the caller, for games without CA; NULL for UTF-8. */
    bool has_broken_text;
    const char *file_name;
    int64_t start_offset, end_offset; /* In the file: of the "(", and just past the ")". */
} SgfTree;

/* Reads the next game. Errors name the file and line. After READ_CUT, `start_offset` is where the
 * unfinished game begins. */
ReadStatus sgf_read_tree(TextReader *reader, SgfTree *tree, Error *error);
void sgf_tree_free(SgfTree *tree);

/* The first value of a node's property, as UTF-8 without escapes; NULL when it has none. */
const char *sgf_find(const SgfTree *tree, int node, const char *name);

/* `names` is like " AB AW ". */
bool sgf_name_is_among(const char *name, const char *names);

/* The text of `tree->values[index]`. */
const char *sgf_value_text(const SgfTree *tree, int index);

/* Puts the node's "file:line: " before the message. Returns false. */
bool sgf_blame(const SgfTree *tree, int node, Error *error);

#endif
