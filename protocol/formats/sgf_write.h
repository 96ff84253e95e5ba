/* Writing SGF. */
#ifndef PROTOCOL_FORMATS_SGF_WRITE_H
#define PROTOCOL_FORMATS_SGF_WRITE_H

#include "engine/game/tree.h"
#include "engine/platform/buffer.h"
#include "protocol/formats/names.h"

/* Fails for a path whose ending promises another format, such as RenLib's .lib. */
bool sgf_check_name(const char *path, Error *error);

/* NAME[text], escaped and as valid UTF-8. */
void sgf_write_property(Buffer *out, const char *name, const char *text);

/* "[hh]", by the picture of the board. */
void sgf_write_point(Buffer *out, const Position *board, Point point);

/* Opens a game with a root node: the format, SZ, RU, and all the grid's stones as AB and AW with
 * PL. More properties may follow, then moves, then ")". */
void sgf_write_start(Buffer *out, const Position *start);

/* sgf_write_start for a game, with its PB, PW, RE and TE. */
void sgf_write_root(Buffer *out, const Game *game);

/* The moves, each with "opening move" or its time as the comment, then ")" and a line end. */
void sgf_write_moves(Buffer *out, const Game *game);

/* The same, where `annotate` adds to each time a text that needs no escapes. */
typedef void (*MoveAnnotator)(Buffer *out, const void *context, int move);
void sgf_write_annotated_moves(Buffer *out, const Game *game, MoveAnnotator annotate,
                               const void *context);

/* The root's notes and all of a tree's nodes, then ")" and a line end. */
void sgf_write_variations(Buffer *out, const GameTree *tree);

/* A whole tree, with the names and the result of `game`, its main line. A node's comments are
 * joined by line ends. */
void sgf_write_tree(Buffer *out, const Game *game, const GameTree *tree);

/* True for a comment that says no more than these functions add by themselves. */
bool sgf_is_routine_comment(const char *text);

/* The root, then the moves. */
void sgf_write_game(Buffer *out, const Game *game);

#endif
