#include "protocol/brain/game.h"

#include <string.h>

static Owner other_side(Owner owner)
{
    if (owner == OWNER_NOBODY)
        return owner;
    return owner == OWNER_BRAIN ? OWNER_OPPONENT : OWNER_BRAIN;
}

bool game_start(Game *game, int width, int height, Error *error)
{
    if (width < MIN_SIDE || width > MAX_SIDE || height < MIN_SIDE || height > MAX_SIDE)
        return error_set(error, "unsupported board size %dx%d: each side must be from %d to %d",
                         width, height, MIN_SIDE, MAX_SIDE);
    game->width = width;
    game->height = height;
    game_clear(game);
    return true;
}

bool game_check_started(const Game *game, Error *error)
{
    return game->width > 0 || error_set(error, "there is no board yet: send START first");
}

void game_clear(Game *game)
{
    game->count = 0;
    game->to_move = OWNER_BRAIN;
}

static bool check_on_board(const Game *game, Point point, Error *error)
{
    if (!game_check_started(game, error))
        return false;
    if (point.x < 0 || point.x >= game->width || point.y < 0 || point.y >= game->height)
        return error_set(error, "cell %d,%d is off the %dx%d board", point.x, point.y, game->width,
                         game->height);
    return true;
}

/* The stone's index, or -1. */
static int find_stone(const Game *game, Point point)
{
    for (int i = 0; i < game->count; i++) {
        if (point_equals(game->stones[i].point, point))
            return i;
    }
    return -1;
}

bool game_add(Game *game, Point point, Owner owner, Error *error)
{
    if (!check_on_board(game, point, error))
        return false;
    if (find_stone(game, point) >= 0)
        return error_set(error, "cell %d,%d is already occupied", point.x, point.y);
    game->stones[game->count++] = (GameStone){point, owner};
    if (owner != OWNER_NOBODY)
        game->to_move = other_side(owner);
    return true;
}

bool game_remove(Game *game, Point point, Error *error)
{
    if (!check_on_board(game, point, error))
        return false;
    const int index = find_stone(game, point);
    if (index < 0)
        return error_set(error, "cell %d,%d is empty", point.x, point.y);
    GameStone *stone = &game->stones[index];
    if (stone->owner != OWNER_NOBODY)
        game->to_move = stone->owner;
    game->count--;
    memmove(stone, stone + 1, (size_t)(game->count - index) * sizeof *stone);
    return true;
}

/* The index from which the stones alternate, up to the turn of the side to move. */
static int first_ordered_stone(const Game *game)
{
    int first = game->count;
    Owner expected = other_side(game->to_move);
    while (first > 0 && game->stones[first - 1].owner == expected) {
        first--;
        expected = other_side(expected);
    }
    return first;
}

bool game_alternates(const Game *game)
{
    return first_ordered_stone(game) == 0;
}

void game_give_turn(Game *game, Owner owner)
{
    if (game->to_move == owner)
        return;
    game->to_move = owner;
    for (int i = 0; i < game->count; i++)
        game->stones[i].owner = other_side(game->stones[i].owner);
}

static Colour colour_after(int stone_count)
{
    return stone_count % 2 == 0 ? BLACK : WHITE;
}

void game_position(const Game *game, Rule rule, Position *position)
{
    const Colour mover = colour_after(game->count);
    const int first_ordered = first_ordered_stone(game);
    position_start(position, rule, game->width, game->height);
    for (int i = 0; i < first_ordered; i++) {
        const GameStone stone = game->stones[i];
        const Colour colour = stone.owner == game->to_move ? mover : opponent(mover);
        grid_set(&position->grid, stone.point,
                 stone.owner == OWNER_NOBODY ? STONE_DEAD : stone_of(colour));
    }
    position->to_move = colour_after(first_ordered);
    for (int i = first_ordered; i < game->count; i++)
        position_play(position, game->stones[i].point);
}
