#include "engine/game/game.h"

#include "engine/game/twins.h"
#include "engine/platform/minmax.h"

#include <assert.h>
#include <string.h>

enum { RENJU_DRAW_EMPTY_POINTS = 25, MOVES_BEFORE_A_PASS = 3 };

void game_start(Game *game, Rule rule, int width, int height)
{
    *game = (Game){0};
    position_start(&game->position, rule, width, height);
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
    } else if (game->has_passed_twice) {
        outcome.ending = END_PASSES;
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
    if (game->opening.rule != OPENING_SWAP2 || game_is_in_free_play(game) ||
        game->result != RESULT_NONE)
        return 0;
    return 1 + opening_count(&game->opening, ACTION_ADD_STONES);
}

bool game_allows(const Game *game, Action action)
{
    if (action != ACTION_PASS)
        return opening_allows(&game->opening, action);
    return game->position.rule == RULE_RENJU && game_is_in_free_play(game) &&
           game->position.moves.count >= MOVES_BEFORE_A_PASS;
}

bool game_may_declare(const Game *game, int number)
{
    const OpeningStep *step = opening_step(&game->opening);
    return game_allows(game, ACTION_DECLARE) && number >= step->fewest && number <= step->most;
}

/* Walks through the turn's points, and returns their number. */
static int walk_turn(const Game *game, Action action, const OpeningStep **declaration)
{
    Opening later = game->opening;
    Colour to_move = game->position.to_move;
    const OpeningStep *first = opening_step(&later);
    *declaration = action == ACTION_DECLARE && first->fewest < first->most ? first : NULL;
    if (action == ACTION_PASS)
        return 0;
    for (int points = 0;;) {
        opening_advance(&later, action);
        points += action_needs_point(action);
        if (action == ACTION_STONE || action == ACTION_KEEP)
            to_move = opponent(to_move);
        if (opening_role(&later, opening_actor(&later, to_move)) != game_actor(game))
            return points;
        if (!opening_point_action(&later, &action)) {
            *declaration = opening_step(&later);
            return points;
        }
    }
}

int game_stones_in_turn(const Game *game, Action action)
{
    const OpeningStep *declaration;
    return walk_turn(game, action, &declaration);
}

const OpeningStep *game_declaration_in_turn(const Game *game, Action action)
{
    const OpeningStep *declaration;
    walk_turn(game, action, &declaration);
    return declaration;
}

bool game_action_with_stones(const Game *game, int stone_count, Action *action)
{
    for (int i = 0; i < ACTION_COUNT; i++) {
        *action = (Action)i;
        if (opening_allows(&game->opening, *action) &&
            game_stones_in_turn(game, *action) == stone_count)
            return true;
    }
    return false;
}

static bool is_like_an_offer(const Game *game, Point point)
{
    const Twins twins = twins_find(&game->position.grid);
    for (int i = 0; i < game->opening.now.offer_count; i++)
        if (twins_match(&twins, game->opening.offers[i], point))
            return true;
    return false;
}

StoneCheck game_check_stone(const Game *game, Point point)
{
    const Position *position = &game->position;
    Action action;
    if (!opening_point_action(&game->opening, &action))
        return STONE_BEFORE_CHOICE;
    if (!grid_contains(&position->grid, point))
        return STONE_OFF_BOARD;
    if (grid_at(&position->grid, point) != STONE_NONE)
        return STONE_ON_STONE;
    if (!opening_is_in_zone(&game->opening, &position->grid, point))
        return STONE_OUT_OF_ZONE;
    if (action == ACTION_OFFER && is_like_an_offer(game, point))
        return STONE_LIKE_AN_OFFER;
    if (action == ACTION_KEEP && !opening_has_offer(&game->opening, point))
        return STONE_NOT_OFFERED;
    if (!verdict_is_foul(position_judge(position, point)))
        return STONE_ALLOWED;
    MoveList fouls;
    rules_list_fouls(&position->grid, position->rule, position->to_move, &fouls);
    return fouls.count < grid_count(&position->grid, STONE_NONE) ? STONE_AVOIDABLE_FOUL
                                                                 : STONE_ALLOWED;
}

void game_list_allowed(const Game *game, MoveList *points)
{
    points->count = 0;
    for (Point point = {0, 0}; point.y < game->position.grid.height; point.y++)
        for (point.x = 0; point.x < game->position.grid.width; point.x++)
            if (game_check_stone(game, point) == STONE_ALLOWED)
                moves_add(points, point);
}

void game_play(Game *game, Point point, int ms)
{
    assert(grid_at(&game->position.grid, point) == STONE_NONE);
    Opening *opening = &game->opening;
    Action action;
    opening_point_action(opening, &action);
    if (action == ACTION_OFFER) {
        opening->offers[opening->now.offer_count] = point;
    } else {
        game->ms[game->position.moves.count] = game_is_in_free_play(game) ? ms : 0;
        game->has_passed_twice = false;
        position_play(&game->position, point);
    }
    if (!game_is_in_free_play(game))
        game->opening_length = game->position.moves.count;
    opening_advance(opening, action);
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

static bool follows_a_pass(const Position *position)
{
    const int count = position->moves.count;
    return count > 0 && position_mover(position, count - 1) == position->to_move;
}

void game_choose(Game *game, Action action)
{
    const Role was_black = game->opening.now.black;
    if (action == ACTION_PASS) {
        game->has_passed_twice = follows_a_pass(&game->position);
        game->position.to_move = opponent(game->position.to_move);
    } else if (!action_needs_point(action)) {
        opening_advance(&game->opening, action);
    }
    let_names_follow_colours(game, was_black);
}

void game_declare(Game *game, int number)
{
    assert(game_may_declare(game, number));
    opening_advance(&game->opening, ACTION_DECLARE);
    game->opening.now.declared = number;
}

int game_take_turn(Game *game, const GameTurn *turn, int ms)
{
    const bool declares = game_declaration_in_turn(game, turn->action) != NULL;
    if (!declares || turn->action != ACTION_DECLARE)
        game_choose(game, turn->action);
    for (int i = 0; i < turn->stones.count; i++) {
        const StoneCheck check = game_check_stone(game, turn->stones.points[i]);
        if (check != STONE_ALLOWED && check != STONE_AVOIDABLE_FOUL)
            return i;
        game_play(game, turn->stones.points[i], ms);
    }
    if (declares && game_may_declare(game, turn->declared))
        game_declare(game, turn->declared);
    return turn->stones.count;
}

bool game_undo(Game *game)
{
    Opening *opening = &game->opening;
    const int stones = game->position.moves.count;
    if (game->has_resigned) {
        game->has_resigned = false;
        return true;
    }
    if (game->has_passed_twice || follows_a_pass(&game->position)) {
        game->has_passed_twice = false;
        game->position.to_move = opponent(game->position.to_move);
        return true;
    }
    if (stones == 0)
        return false;
    const Role was_black = opening->now.black;
    if (stones == opening_stone_count(opening))
        opening_undo(opening);
    let_names_follow_colours(game, was_black);
    /* A stone goes too, unless it was a choice or an offer that went. */
    if (stones > opening_stone_count(opening))
        game_rewind(game, stones - 1);
    return true;
}

static bool ends_with_a_stone(const Opening *opening)
{
    return opening->count == 0 || opening->history[opening->count - 1].action == ACTION_STONE;
}

void game_rewind(Game *game, int move_count)
{
    Opening *opening = &game->opening;
    const Role was_black = opening->now.black;
    if (move_count < opening_stone_count(opening)) {
        while (opening_stone_count(opening) > move_count || !ends_with_a_stone(opening))
            opening_undo(opening);
        let_names_follow_colours(game, was_black);
    }
    game->has_passed_twice &= move_count >= game->position.moves.count;
    game->position = game_position(game, move_count);
    game->opening_length = min_int(game->opening_length, move_count);
    game->has_resigned = false;
}
