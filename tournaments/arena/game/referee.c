#include "tournaments/arena/game/referee.h"

#include "engine/game/opening_notes.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/names.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/pos.h"

#include <stdio.h>

static void seat_players(Table *table, Game *game)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        table->seats[colour] = table->players[opening_role(&game->opening, colour)];
        utf8_copy_line(game->names[colour], GAME_TEXT_SIZE, table->seats[colour]->engine->name);
    }
}

static void record_outcome(Game *game)
{
    const GameOutcome outcome = game_outcome(game);
    const char *mover = colour_name(opponent(game->position.to_move));
    game->result = outcome.result;
    if (outcome.ending == END_FIVE)
        snprintf(game->reason, GAME_TEXT_SIZE, "%s wins by five in a row", mover);
    else if (outcome.ending == END_FOUL)
        snprintf(game->reason, GAME_TEXT_SIZE, "%s plays a forbidden %s", mover,
                 foul_name(outcome.verdict));
    else if (outcome.ending == END_FULL_BOARD)
        snprintf(game->reason, GAME_TEXT_SIZE, "Draw by a full board");
    else if (outcome.ending == END_MOVE_LIMIT)
        snprintf(game->reason, GAME_TEXT_SIZE, "Draw after %d stones", outcome.move_count);
}

static bool place(Table *table, Game *game, Contestant *player, Point point)
{
    const StoneCheck check = game_check_stone(game, point);
    if (check == STONE_OFF_BOARD)
        return contestant_forfeit(player, FORFEIT_ILLEGAL, "illegal move: %d,%d is off the board",
                                  point.x, point.y);
    if (check == STONE_ON_STONE)
        return contestant_forfeit(player, FORFEIT_ILLEGAL, "illegal move: %d,%d (%s) is occupied",
                                  point.x, point.y, cell_name(point).text);
    Error error;
    if (check != STONE_AVOIDABLE_FOUL && !game_check_point(game, point, &error))
        return contestant_forfeit(player, FORFEIT_ILLEGAL, "illegal move: %d,%d: %s", point.x,
                                  point.y, error.message);
    table->thoughts[game->position.moves.count] = player->thought;
    game_play(game, point, (int)((player->last_reply_us + 500) / 1000));
    record_outcome(game);
    if (game_is_in_free_play(game))
        adjudicate(game, table->thoughts, &table->conditions->adjudication);
    if (table->on_move && game->result == RESULT_NONE)
        table->on_move(table->context, game);
    return true;
}

static bool take_opening_turn(Table *table, Game *game, Contestant *player)
{
    Reply reply;
    Action action;
    if (!contestant_ask_opening(player, game, &reply))
        return false;
    if (!game_action_with_stones(game, reply.count, &action))
        return contestant_forfeit(
            player, FORFEIT_ILLEGAL, "illegal move: no answer of %s to %d stones has %d points",
            opening_rule_title(game->opening.rule), game->position.moves.count, reply.count);
    const OpeningStep *declaration = game_declaration_in_turn(game, action);
    game_choose(game, action);
    seat_players(table, game);
    /* A score that came with several stones need not be that of the last one's colour. */
    if (reply.count > 1)
        player->thought = (Thought){0};
    for (int i = 0; i < reply.count && game->result == RESULT_NONE; i++)
        if (!place(table, game, player, reply.points[i]))
            return false;
    if (declaration && !game_may_declare(game, reply.number))
        return contestant_forfeit(
            player, FORFEIT_ILLEGAL,
            "illegal move: a number of offers from %d to %d must follow the stones",
            declaration->fewest, declaration->most);
    if (declaration)
        game_declare(game, reply.number);
    return true;
}

static bool take_turn(Table *table, Game *game)
{
    Contestant *player = table->players[game_actor(game)];
    if (!game_is_in_free_play(game))
        return take_opening_turn(table, game, player);
    Point point;
    return contestant_ask_move(player, &game->position, table->conditions->sends_board, &point) &&
           place(table, game, player, point);
}

static bool play_out(Table *table, Game *game, Error *error)
{
    const Conditions *conditions = table->conditions;
    for (int i = 0; i < 2; i++)
        if (!contestant_begin_game(table->players[i], conditions->rule, conditions->size, error))
            return false;
    while (game->result == RESULT_NONE)
        if (!take_turn(table, game))
            return false;
    return contestant_check_memory(table->players[0]) && contestant_check_memory(table->players[1]);
}

bool referee_play(Table *table, Game *game, Error *error)
{
    *game = (Game){.position = table->position};
    game->opening_length = game->position.moves.count;
    game->draw_after = table->conditions->draw_after ? table->conditions->draw_after : MAX_POINTS;
    if (table->conditions->opening != OPENING_FREE)
        game_enter_opening(game, table->conditions->opening);
    else if (game->position.to_move == WHITE)
        game->opening.now.black = RESPONDER;
    seat_players(table, game);
    for (int i = 0; i < 2; i++) {
        table->players[i]->forfeit = FORFEIT_NONE;
        table->players[i]->thinking_us = 0;
        table->players[i]->reply_count = 0;
        table->players[i]->error_count = 0;
        table->players[i]->overrun_us = 0;
        table->players[i]->peak_bytes = 0;
    }

    bool has_result = play_out(table, game, error);
    for (int side = BLACK; side <= WHITE; side++) {
        const Contestant *player = table->seats[side];
        if (player->forfeit != FORFEIT_NONE) {
            has_result = true;
            game->result = result_won_by(opponent((Colour)side));
            snprintf(game->reason, GAME_TEXT_SIZE, "%s forfeits by %s", colour_name((Colour)side),
                     player->reason);
        }
    }
    if (has_result && table->on_move)
        table->on_move(table->context, game);
    return has_result;
}
