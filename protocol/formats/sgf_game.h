/* What an SGF tree means as a game. Errors name the file and line. */
#ifndef PROTOCOL_FORMATS_SGF_GAME_H
#define PROTOCOL_FORMATS_SGF_GAME_H

#include "protocol/formats/game.h"
#include "protocol/formats/sgf.h"

typedef enum { SGF_MOVE_NONE, SGF_MOVE_PASS, SGF_MOVE_STONE } SgfMoveKind;

typedef struct {
    SgfMoveKind kind;
    Colour colour;
    Point point; /* On the board, but perhaps occupied. */
} SgfMove;

/* The node's B or W. The grid only gives the size. */
bool sgf_read_move(const SgfTree *tree, int node, const Grid *grid, SgfMove *move, Error *error);

/* The main line's RU and SZ, and the root's set-up stones and PL, without any move that it holds.
 * With no PL, White is to move when Black has more stones. */
bool sgf_read_start(const SgfTree *tree, const GameDefaults *defaults, Position *position,
                    Error *error);

/* The main line, with PB, PW, RE and TE. Set-up stones in a later node turn the moves before them
 * into set-up stones too. */
bool sgf_read_game(const SgfTree *tree, const GameDefaults *defaults, Game *game, Error *error);

#endif
