#include "protocol/brain/layout.h"

#include <string.h>

static Owner other_side(Owner owner)
{
    if (owner == OWNER_NOBODY)
        return owner;
    return owner == OWNER_BRAIN ? OWNER_OPPONENT : OWNER_BRAIN;
}

bool layout_start(Layout *layout, int width, int height, Error *error)
{
    if (width < MIN_SIDE || width > MAX_SIDE || height < MIN_SIDE || height > MAX_SIDE)
        return error_set(error, "unsupported board size %dx%d: each side must be from %d to %d",
                         width, height, MIN_SIDE, MAX_SIDE);
    layout->width = width;
    layout->height = height;
    layout_clear(layout);
    return true;
}

bool layout_check_started(const Layout *layout, Error *error)
{
    return layout->width > 0 || error_set(error, "there is no board yet: send START first");
}

void layout_clear(Layout *layout)
{
    layout->count = 0;
    layout->to_move = OWNER_BRAIN;
}

static bool check_on_board(const Layout *layout, Point point, Error *error)
{
    if (!layout_check_started(layout, error))
        return false;
    if (point.x < 0 || point.x >= layout->width || point.y < 0 || point.y >= layout->height)
        return error_set(error, "cell %d,%d is off the %dx%d board", point.x, point.y,
                         layout->width, layout->height);
    return true;
}

/* The stone's index, or -1. */
static int find_stone(const Layout *layout, Point point)
{
    for (int i = 0; i < layout->count; i++) {
        if (point_equals(layout->stones[i].point, point))
            return i;
    }
    return -1;
}

bool layout_has_stone(const Layout *layout, Point point)
{
    return find_stone(layout, point) >= 0;
}

bool layout_add(Layout *layout, Point point, Owner owner, Error *error)
{
    if (!check_on_board(layout, point, error))
        return false;
    if (layout_has_stone(layout, point))
        return error_set(error, "cell %d,%d is already occupied", point.x, point.y);
    layout->stones[layout->count++] = (OwnedStone){point, owner};
    if (owner != OWNER_NOBODY)
        layout->to_move = other_side(owner);
    return true;
}

bool layout_remove(Layout *layout, Point point, Error *error)
{
    if (!check_on_board(layout, point, error))
        return false;
    const int index = find_stone(layout, point);
    if (index < 0)
        return error_set(error, "cell %d,%d is empty", point.x, point.y);
    OwnedStone *stone = &layout->stones[index];
    if (stone->owner != OWNER_NOBODY)
        layout->to_move = stone->owner;
    layout->count--;
    memmove(stone, stone + 1, (size_t)(layout->count - index) * sizeof *stone);
    return true;
}

/* The index from which the stones alternate, up to the turn of the side to move. */
static int first_ordered_stone(const Layout *layout)
{
    int first = layout->count;
    Owner expected = other_side(layout->to_move);
    while (first > 0 && layout->stones[first - 1].owner == expected) {
        first--;
        expected = other_side(expected);
    }
    return first;
}

bool layout_alternates(const Layout *layout)
{
    return first_ordered_stone(layout) == 0;
}

void layout_give_turn(Layout *layout, Owner owner)
{
    if (layout->to_move == owner)
        return;
    layout->to_move = owner;
    for (int i = 0; i < layout->count; i++)
        layout->stones[i].owner = other_side(layout->stones[i].owner);
}

static Colour colour_after(int stone_count)
{
    return stone_count % 2 == 0 ? BLACK : WHITE;
}

void layout_position(const Layout *layout, Rule rule, Position *position)
{
    const Colour mover = colour_after(layout->count);
    const int first_ordered = first_ordered_stone(layout);
    position_start(position, rule, layout->width, layout->height);
    for (int i = 0; i < first_ordered; i++) {
        const OwnedStone stone = layout->stones[i];
        const Colour colour = stone.owner == layout->to_move ? mover : opponent(mover);
        grid_set(&position->grid, stone.point,
                 stone.owner == OWNER_NOBODY ? STONE_DEAD : stone_of(colour));
    }
    position->to_move = colour_after(first_ordered);
    for (int i = first_ordered; i < layout->count; i++)
        position_play(position, layout->stones[i].point);
}
