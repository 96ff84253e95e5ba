/* The board as the protocol describes it: stones are the brain's or its opponent's, and their
 * colours follow only from how many there are. */
#ifndef PROTOCOL_BRAIN_LAYOUT_H
#define PROTOCOL_BRAIN_LAYOUT_H

#include "engine/game/game.h"
#include "engine/platform/error.h"

/* The values are those of a BOARD line's third field. */
typedef enum { OWNER_BRAIN = 1, OWNER_OPPONENT = 2, OWNER_NOBODY = 3 } Owner;

typedef struct {
    Grid owners;     /* Holds an Owner for each stone. Its size is 0 until one is given. */
    MoveList stones; /* In the order received. */
    Owner to_move;
} Layout;

/* The functions that can fail leave the layout as it was. */
bool layout_start(Layout *layout, int width, int height, Error *error);
bool layout_check_started(const Layout *layout, Error *error);
void layout_clear(Layout *layout);

bool layout_has_stone(const Layout *layout, Point point);

/* After either, the turn is as if the stone had just been played, or had not been yet. */
bool layout_add(Layout *layout, Point point, Owner owner, Error *error);
bool layout_remove(Layout *layout, Point point, Error *error);

/* True when the owners take turns from the first stone to the last. */
bool layout_alternates(const Layout *layout);

/* Exchanges the two sides, if need be, so that the one to move is this owner. */
void layout_give_turn(Layout *layout, Owner owner);

/* The side to move is Black when the number of stones, dead ones included, is even. */
void layout_game(const Layout *layout, Rule rule, Game *game);

#endif
