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
    layout->owners.width = width;
    layout->owners.height = height;
    layout_clear(layout);
    return true;
}

bool layout_check_started(const Layout *layout, Error *error)
{
    return layout->owners.width > 0 || error_set(error, "there is no board yet: send START first");
}

void layout_clear(Layout *layout)
{
    memset(layout->owners.stones, 0, sizeof layout->owners.stones);
    layout->stones.count = 0;
    layout->to_move = OWNER_BRAIN;
}

static bool check_on_board(const Layout *layout, Point point, Error *error)
{
    if (!layout_check_started(layout, error))
        return false;
    if (!grid_contains(&layout->owners, point))
        return error_set(error, "cell %d,%d is off the %dx%d board", point.x, point.y,
                         layout->owners.width, layout->owners.height);
    return true;
}

static Owner owner_of(const Layout *layout, int index)
{
    return (Owner)grid_at(&layout->owners, layout->stones.points[index]);
}

bool layout_has_stone(const Layout *layout, Point point)
{
    return grid_contains(&layout->owners, point) && grid_at(&layout->owners, point) != STONE_NONE;
}

bool layout_add(Layout *layout, Point point, Owner owner, Error *error)
{
    if (!check_on_board(layout, point, error))
        return false;
    if (layout_has_stone(layout, point))
        return error_set(error, "cell %d,%d is already occupied", point.x, point.y);
    grid_set(&layout->owners, point, (Stone)owner);
    moves_add(&layout->stones, point);
    if (owner != OWNER_NOBODY)
        layout->to_move = other_side(owner);
    return true;
}

bool layout_remove(Layout *layout, Point point, Error *error)
{
    if (!check_on_board(layout, point, error))
        return false;
    if (!layout_has_stone(layout, point))
        return error_set(error, "cell %d,%d is empty", point.x, point.y);
    if (grid_at(&layout->owners, point) != (Stone)OWNER_NOBODY)
        layout->to_move = (Owner)grid_at(&layout->owners, point);
    grid_set(&layout->owners, point, STONE_NONE);
    moves_remove(&layout->stones, point);
    return true;
}

/* The index from which the stones alternate, up to the turn of the side to move. */
static int first_ordered_stone(const Layout *layout)
{
    int first = layout->stones.count;
    Owner expected = other_side(layout->to_move);
    while (first > 0 && owner_of(layout, first - 1) == expected) {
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
    for (int i = 0; i < layout->stones.count; i++)
        grid_set(&layout->owners, layout->stones.points[i], (Stone)other_side(owner_of(layout, i)));
}

static Colour colour_after(int stone_count)
{
    return stone_count % 2 == 0 ? BLACK : WHITE;
}

void layout_game(const Layout *layout, Rule rule, Game *game)
{
    Position *position = &game->position;
    const Colour mover = colour_after(layout->stones.count);
    const int first_ordered = first_ordered_stone(layout);
    game_start(game, rule, layout->owners.width, layout->owners.height);
    for (int i = 0; i < first_ordered; i++) {
        const Owner owner = owner_of(layout, i);
        const Colour colour = owner == layout->to_move ? mover : opponent(mover);
        grid_set(&position->grid, layout->stones.points[i],
                 owner == OWNER_NOBODY ? STONE_DEAD : stone_of(colour));
    }
    position->to_move = colour_after(first_ordered);
    for (int i = first_ordered; i < layout->stones.count; i++)
        game_play(game, layout->stones.points[i], 0);
}
