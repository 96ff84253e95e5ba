#include "engine/board/update.h"

/* `any` has the shapes of at least one direction, and `twice` those of at least two. */
static Threats combine(unsigned any, unsigned twice, bool is_restricted)
{
    /* From an open three upwards, a shape's bit is also its threat's. */
    Threats threats = any & ~(unsigned)(SHAPE_OPEN_THREE - 1);
    if (any & (SHAPE_OPEN_TWO | SHAPE_CLOSED_THREE))
        threats |= THREAT_SUPPORT;
    if ((any & SHAPE_FOUR) && (any & SHAPE_OPEN_THREE))
        threats |= THREAT_FOUR_THREE;
    if (twice & SHAPE_OPEN_THREE)
        threats |= THREAT_DOUBLE_THREE;
    if (twice & SHAPE_FOUR)
        threats |= is_restricted ? THREAT_FOUL : THREAT_OPEN_FOUR;
    return threats;
}

BytePair board_derive_threats(const Board *board, Cell cell)
{
    BytePair any = 0, twice = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        twice |= any & board->shapes[direction][cell];
        any |= board->shapes[direction][cell];
    }
    const Threats black =
        combine(pair_byte(any, BLACK), pair_byte(twice, BLACK), rules_restrict(board->rule, BLACK));
    const Threats white = combine(pair_byte(any, WHITE), pair_byte(twice, WHITE), false);
    return (BytePair)(black | white << 8);
}

static void place(Board *board, Cell cell, Colour colour)
{
    const int reach = board->patterns.reach;
    Frame *const frame = place_stone(board, cell, colour, reach);
    const BytePair *const span = &board->threats[span_corner(cell, reach)];
    for (int row = 0; row <= 2 * reach; row++)
        memcpy(frame->old_threats[row], span + row * STRIDE, sizeof frame->old_threats[row]);

    board->threats[cell] = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int offset = -reach; offset <= reach; offset++) {
            const Cell other = cell + offset * direction_step(direction);
            if (frame->changes[direction].flips[MAX_REACH + offset] && board_is_empty(board, other))
                board->threats[other] = board_derive_threats(board, other);
        }
    }

    BytePair all = 0;
    for (Cell other = PADDING * STRIDE; other < (PADDING + board->height) * STRIDE; other++)
        all |= board->threats[other];
    frame->all_threats = all;
}

static void lift(Board *board)
{
    lift_stone(board, board->patterns.reach);
}

static void find(const Board *board, BytePair threats, CellSet *found)
{
    *found = (CellSet){0};
    for (int row = PADDING; row < PADDING + board->height; row++)
        for (int column = PADDING; column < PADDING + board->width; column++)
            found->rows[row] |= (uint32_t)((board->threats[row * STRIDE + column] & threats) != 0)
                                << column;
}

static void list_many(const Board *board, const CellSet *set, CellList *list)
{
    (void)board;
    cellset_list(set, list);
}

const BoardKernels BOARD_KERNELS_SCALAR = {place, lift, find, list_many};
