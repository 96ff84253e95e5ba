/* The board as the protocol describes it: stones are the brain's or its opponent's, and their
 * colours follow only from how many there are. */
#ifndef PROTOCOL_BRAIN_LAYOUT_H
#define PROTOCOL_BRAIN_LAYOUT_H

#include "engine/platform/error.h"
#include "engine/rules/position.h"

/* The values are those of a BOARD line's third field. */
typedef enum { OWNER_BRAIN = 1, OWNER_OPPONENT = 2, OWNER_NOBODY = 3 } Owner;

typedef struct {
    Point point;
    Owner owner;
} OwnedStone;

typedef struct {
    int width, height; /* 0 until a size is given. */
    Owner to_move;
    int count;
    OwnedStone stones[MAX_POINTS]; /* In the order received. */
} Layout;

/* The functions that can fail leave the layout as it was. */
bool layout_start(Layout *layout, int width, int height, Error *error);
bool layout_check_started(const Layout *layout, Error *error);
void layout_clear(Layout *layout);

static inline int layout_empty_cells(const Layout *layout)
{
    return layout->width * layout->height - layout->count;
}

bool layout_has_stone(const Layout *layout, Point point);

/* After either, the turn is as if the stone had just been played, or had not been yet. */
bool layout_add(Layout *layout, Point point, Owner owner, Error *error);
bool layout_remove(Layout *layout, Point point, Error *error);

/* True when the owners take turns from the first stone to the last. */
bool layout_alternates(const Layout *layout);

/* Exchanges the two sides, if need be, so that the one to move is this owner. */
void layout_give_turn(Layout *layout, Owner owner);

/* The side to move is Black when the number of stones, dead ones included, is even. */
void layout_position(const Layout *layout, Rule rule, Position *position);

#endif
