/* The board as the protocol describes it: stones are the brain's or its opponent's, and their
 * colours follow only from how many there are. */
#ifndef PROTOCOL_BRAIN_GAME_H
#define PROTOCOL_BRAIN_GAME_H

#include "engine/rules/position.h"
#include "protocol/formats/error.h"

/* The values are those of a BOARD line's third field. */
typedef enum { OWNER_BRAIN = 1, OWNER_OPPONENT = 2, OWNER_NOBODY = 3 } Owner;

typedef struct {
    Point point;
    Owner owner;
} GameStone;

typedef struct {
    int width, height; /* 0 until a size is given. */
    Owner to_move;
    int count;
    GameStone stones[MAX_POINTS]; /* In the order received. */
} Game;

/* The functions that can fail leave the game as it was. */
bool game_start(Game *game, int width, int height, Error *error);
bool game_check_started(const Game *game, Error *error);
void game_clear(Game *game);

/* After either, the turn is as if the stone had just been played, or had not been yet. */
bool game_add(Game *game, Point point, Owner owner, Error *error);
bool game_remove(Game *game, Point point, Error *error);

/* True when the owners take turns from the first stone to the last. */
bool game_alternates(const Game *game);

/* Exchanges the two sides, if need be, so that the one to move is this owner. */
void game_give_turn(Game *game, Owner owner);

/* The side to move is Black when the number of stones, dead ones included, is even. */
void game_position(const Game *game, Rule rule, Position *position);

#endif
