#include "tournaments/arena/game/referee.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

#include <stdio.h>

static void seat(Table *table, Game *game, int player, Colour colour)
{
    table->seats[colour] = table->players[player];
    table->seats[opponent(colour)] = table->players[1 - player];
    for (int side = BLACK; side <= WHITE; side++)
        utf8_copy_line(game->names[side], GAME_TEXT_SIZE, table->seats[side]->engine->name);
}

static void judge(const Table *table, Game *game, Colour mover, Verdict verdict)
{
    const int size = table->conditions->size;
    const int draw_after = table->conditions->draw_after;
    if (verdict == VERDICT_WINS) {
        game->result = result_won_by(mover);
        snprintf(game->reason, GAME_TEXT_SIZE, "%s wins by five in a row", colour_name(mover));
    } else if (verdict_is_foul(verdict)) {
        game->result = RESULT_WHITE_WINS;
        snprintf(game->reason, GAME_TEXT_SIZE, "Black plays a forbidden %s", foul_name(verdict));
    } else if (game->move_count == size * size) {
        game->result = RESULT_DRAW;
        snprintf(game->reason, GAME_TEXT_SIZE, "Draw by a full board");
    } else if (draw_after > 0 && game->move_count >= draw_after) {
        game->result = RESULT_DRAW;
        snprintf(game->reason, GAME_TEXT_SIZE, "Draw after %d stones", game->move_count);
    }
}

static bool place(Table *table, Game *game, Contestant *player, Point point)
{
    Position *position = &table->position;
    if (!grid_contains(&position->grid, point))
        return contestant_forfeit(player, FORFEIT_ILLEGAL, "illegal move: %d,%d is off the board",
                                  point.x, point.y);
    Error unused;
    if (!game_play(game, point, (int)((player->last_reply_us + 500) / 1000), &unused))
        return contestant_forfeit(player, FORFEIT_ILLEGAL, "illegal move: %d,%d (%s) is occupied",
                                  point.x, point.y, cell_name(point).text);
    judge(table, game, position->to_move, position_judge(position, point));
    position_play(position, point);
    if (table->on_move && game->result == RESULT_NONE)
        table->on_move(table->context, game);
    return true;
}

static bool is_swap2_choice(const Reply *reply, int stones)
{
    if (reply->kind == REPLY_SWAP)
        return stones > 0;
    return stones == 0 ? reply->count == 3
                       : reply->count == 1 || (stones == 3 && reply->count == 2);
}

/* The players take turns until one of them has chosen a colour. */
static bool open_by_swap2(Table *table, Game *game)
{
    for (int player = 0; game->result == RESULT_NONE; player = 1 - player) {
        Contestant *chooser = table->players[player];
        const int stones = game->move_count;
        Reply reply;
        if (!contestant_ask_swap2(chooser, &table->position, &reply))
            return false;
        if (!is_swap2_choice(&reply, stones))
            return contestant_forfeit(chooser, FORFEIT_ILLEGAL,
                                      "illegal move: no answer of Swap2 to %d stones has %d points",
                                      stones, reply.count);
        if (reply.count <= 1)
            seat(table, game, player, reply.kind == REPLY_SWAP ? BLACK : WHITE);
        for (int i = 0; i < reply.count && game->result == RESULT_NONE; i++) {
            if (!place(table, game, chooser, reply.points[i]))
                return false;
            game->opening_length = game->move_count;
        }
        if (reply.count <= 1)
            break;
    }
    return true;
}

static bool play_out(Table *table, Game *game, Error *error)
{
    const Conditions *conditions = table->conditions;
    for (int i = 0; i < 2; i++)
        if (!contestant_begin_game(table->players[i], conditions->rule, conditions->size, error))
            return false;
    if (conditions->is_swap2 && !open_by_swap2(table, game))
        return false;
    while (game->result == RESULT_NONE) {
        Contestant *mover = table->seats[table->position.to_move];
        Point point;
        if (!contestant_ask_move(mover, &table->position, conditions->sends_board, &point) ||
            !place(table, game, mover, point))
            return false;
    }
    return contestant_check_memory(table->players[0]) && contestant_check_memory(table->players[1]);
}

bool referee_play(Table *table, Game *game, Error *error)
{
    game_from_position(game, &table->position);
    game->opening_length = game->move_count;
    seat(table, game, 0, table->position.to_move);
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
