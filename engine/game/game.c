#include "engine/game/game.h"

#include "engine/platform/minmax.h"

#include <assert.h>
#include <string.h>

enum { RENJU_DRAW_EMPTY_POINTS = 25 };

void game_start(Game *game, Rule rule, int width, int height)
{
    *game = (Game){0};
    position_start(&game->position, rule, width, height);
}

bool game_enter_opening(Game *game, OpeningRule rule)
{
    const Position *position = &game->position;
    if (rule == OPENING_FREE || !game_alternates_from_empty(game))
        return rule == OPENING_FREE;
    Opening opening = opening_start(rule);
    for (int i = 0; i < position->moves.count; i++) {
        if (opening_allows(&opening, ACTION_ADD_STONES))
            opening_advance(&opening, ACTION_ADD_STONES);
        if (!opening_allows(&opening, ACTION_STONE) ||
            !opening_allows_point(&opening, &position->grid, position->moves.points[i]))
            return false;
        opening_advance(&opening, ACTION_STONE);
    }
    game->opening = opening;
    return true;
}

Position game_position(const Game *game, int move_count)
{
    Position position = game->position;
    while (position.moves.count > move_count)
        position_undo(&position);
    return position;
}

bool game_alternates_from_empty(const Game *game)
{
    const Position *position = &game->position;
    const Grid *grid = &position->grid;
    const int count = position->moves.count;
    for (int i = 0; i < count; i++)
        if (position_mover(position, i) != (Colour)(i % 2))
            return false;
    return position->to_move == (Colour)(count % 2) &&
           grid_count(grid, STONE_NONE) + count == grid->width * grid->height;
}

static int move_limit(const Game *game)
{
    const Grid *grid = &game->position.grid;
    if (game->draw_after > 0)
        return game->draw_after;
    if (game->position.rule == RULE_RENJU && min_int(grid->width, grid->height) >= DEFAULT_SIDE)
        return grid->width * grid->height - RENJU_DRAW_EMPTY_POINTS;
    return MAX_POINTS;
}

GameOutcome game_outcome(const Game *game)
{
    const Position *position = &game->position;
    const MoveList *moves = &position->moves;
    Grid grid = game_position(game, 0).grid;
    for (int i = 0; i < moves->count; i++) {
        const Colour mover = position_mover(position, i);
        const Verdict verdict = rules_judge(&grid, position->rule, mover, moves->points[i]);
        if (verdict == VERDICT_WINS)
            return (GameOutcome){result_won_by(mover), END_FIVE, i + 1, verdict};
        if (verdict_is_foul(verdict))
            return (GameOutcome){result_won_by(opponent(mover)), END_FOUL, i + 1, verdict};
        grid_set(&grid, moves->points[i], stone_of(mover));
    }

    GameOutcome outcome = {RESULT_DRAW, END_NONE, moves->count, VERDICT_CONTINUES};
    if (grid_count(&grid, STONE_NONE) == 0) {
        outcome.ending = END_FULL_BOARD;
    } else if (moves->count >= move_limit(game)) {
        outcome.ending = END_MOVE_LIMIT;
    } else if (game->has_resigned) {
        outcome.ending = END_RESIGNED;
        outcome.result = result_won_by(opponent(opening_actor(&game->opening, position->to_move)));
    } else {
        outcome.result = RESULT_NONE;
    }
    return outcome;
}

Role game_actor(const Game *game)
{
    return opening_role(&game->opening, opening_actor(&game->opening, game->position.to_move));
}

int game_open_choice(const Game *game)
{
    if (game_is_in_free_play(game) || game->result != RESULT_NONE)
        return 0;
    return 1 + opening_count(&game->opening, ACTION_ADD_STONES);
}

int game_stones_in_turn(const Game *game, Action action)
{
    Opening later = game->opening;
    Colour to_move = game->position.to_move;
    int stones = 0;
    do {
        opening_advance(&later, action);
        stones += action == ACTION_STONE;
        to_move = action == ACTION_STONE ? opponent(to_move) : to_move;
        action = ACTION_STONE;
    } while (opening_allows(&later, ACTION_STONE) &&
             opening_role(&later, opening_actor(&later, to_move)) == game_actor(game));
    return stones;
}

bool game_action_with_stones(const Game *game, int stone_count, Action *action)
{
    for (int i = 0; i < ACTION_COUNT; i++) {
        *action = (Action)i;
        if (game_allows(game, *action) && game_stones_in_turn(game, *action) == stone_count)
            return true;
    }
    return false;
}

StoneCheck game_check_stone(const Game *game, Point point)
{
    const Position *position = &game->position;
    if (!game_allows(game, ACTION_STONE))
        return STONE_BEFORE_CHOICE;
    if (!grid_contains(&position->grid, point))
        return STONE_OFF_BOARD;
    if (grid_at(&position->grid, point) != STONE_NONE)
        return STONE_ON_STONE;
    if (!opening_allows_point(&game->opening, &position->grid, point))
        return STONE_OUT_OF_ZONE;
    if (!verdict_is_foul(position_judge(position, point)))
        return STONE_ALLOWED;
    MoveList fouls;
    rules_list_fouls(&position->grid, position->rule, position->to_move, &fouls);
    return fouls.count < grid_count(&position->grid, STONE_NONE) ? STONE_AVOIDABLE_FOUL
                                                                 : STONE_ALLOWED;
}

void game_play(Game *game, Point point, int ms)
{
    assert(grid_at(&game->position.grid, point) == STONE_NONE);
    game->ms[game->position.moves.count] = ms;
    position_play(&game->position, point);
    if (!game_is_in_free_play(game))
        game->opening_length = game->position.moves.count;
    opening_advance(&game->opening, ACTION_STONE);
}

static void let_names_follow_colours(Game *game, Role was_black)
{
    if (game->opening.now.black == was_black)
        return;
    char name[GAME_TEXT_SIZE];
    memcpy(name, game->names[BLACK], sizeof name);
    memcpy(game->names[BLACK], game->names[WHITE], sizeof name);
    memcpy(game->names[WHITE], name, sizeof name);
}

void game_choose(Game *game, Action action)
{
    const Role was_black = game->opening.now.black;
    if (action != ACTION_STONE)
        opening_advance(&game->opening, action);
    let_names_follow_colours(game, was_black);
}

bool game_undo(Game *game)
{
    Opening *opening = &game->opening;
    const int stones = game->position.moves.count;
    if (game->has_resigned) {
        game->has_resigned = false;
        return true;
    }
    if (stones == 0)
        return false;
    const Role was_black = opening->now.black;
    if (stones == opening_count(opening, ACTION_STONE))
        opening_undo(opening);
    let_names_follow_colours(game, was_black);
    /* Unless it was a choice that went, a stone goes too. */
    if (stones > opening_count(opening, ACTION_STONE))
        game_rewind(game, stones - 1);
    return true;
}

void game_rewind(Game *game, int move_count)
{
    if (move_count < opening_count(&game->opening, ACTION_STONE))
        game->opening = (Opening){.now.black = game->opening.now.black};
    game->position = game_position(game, move_count);
    game->opening_length = min_int(game->opening_length, move_count);
    game->has_resigned = false;
}
