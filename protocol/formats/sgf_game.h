/* What an SGF tree means as a game. Errors name the file and line. */
#ifndef PROTOCOL_FORMATS_SGF_GAME_H
#define PROTOCOL_FORMATS_SGF_GAME_H

#include "engine/game/tree.h"
#include "protocol/formats/names.h"
#include "protocol/formats/sgf.h"

/* The node's B or W, as a move or a pass; without either, its stone is STONE_NONE. The board only
 * gives the size and the rows, so the point may be occupied. */
bool sgf_read_move(const SgfTree *tree, int node, const Position *board, TreeNode *move,
                   Error *error);

/* Reads two letters that name a point of the board. */
bool sgf_scan_point(const char **cursor, const Position *board, Point *point);

/* True for the properties in which Gomoku Quest lists moves, parted by commas. */
bool sgf_is_quest_move(const char *name);

bool sgf_has_setup(const SgfTree *tree, int node);
bool sgf_names_rule(const SgfTree *tree);

/* Apply a node's AB, AW and AE, and its PL. */
bool sgf_read_setup(const SgfTree *tree, int node, Position *position, Error *error);
bool sgf_read_player(const SgfTree *tree, int node, Colour *to_move, Error *error);

/* The main line's RU and SZ, and the root's set-up stones and PL, without any move that it holds.
 * With no PL, White is to move when Black has more stones. */
bool sgf_read_start(const SgfTree *tree, const GameDefaults *defaults, Position *position,
                    Error *error);

/* The main line, with PB, PW, RE and TE. Set-up stones in a later node turn the moves before them
 * into set-up stones too. */
bool sgf_read_game(const SgfTree *tree, const GameDefaults *defaults, Game *game, Error *error);

#endif
