#include "protocol/console/play_round.h"

#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "engine/search/swap2.h"
#include "protocol/console/appraisal.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

#include <limits.h>

static void judge(Round *round)
{
    Game *game = &round->game;
    const GameOutcome outcome = game_outcome(game);
    round->has_resigned = false;
    game->result = outcome.result;
    utf8_copy_line(game->reason, sizeof game->reason,
                   outcome.result == RESULT_NONE ? "" : outcome_phrase(game, outcome).text);
}

void round_start(Round *round, const Game *game, Seat opener, bool is_swap2)
{
    *round = (Round){.game = *game, .opener = opener, .black = opener, .is_swap2 = is_swap2};
    round->is_swap2 |= game->open_swap2 != SWAP2_NOT_OPEN;
    round->adds_two = game->open_swap2 == SWAP2_SECOND_CHOICE;
    judge(round);
}

void round_game(const Round *round, Game *game)
{
    *game = round->game;
    if (round_has_colours(round) || round_step(round) == STEP_OVER)
        game->open_swap2 = SWAP2_NOT_OPEN;
    else
        game->open_swap2 = round->adds_two ? SWAP2_SECOND_CHOICE : SWAP2_FIRST_CHOICE;
}

bool round_has_colours(const Round *round)
{
    return !round->is_swap2 || round->settled_at > 0;
}

Seat round_seat_of(const Round *round, Colour colour)
{
    return colour == BLACK ? round->black : other_seat(round->black);
}

Step round_step(const Round *round)
{
    if (round->game.result != RESULT_NONE)
        return STEP_OVER;
    if (round_has_colours(round))
        return STEP_MOVE;
    const int stones = round->adds_two ? SWAP2_ALL_STONES : SWAP2_FIRST_STONES;
    return round->game.move_count < stones ? STEP_PLACE : STEP_CHOOSE;
}

Seat round_actor(const Round *round)
{
    if (round_has_colours(round))
        return round_seat_of(round, round->game.to_move);
    const int stones = round->game.move_count;
    return stones < SWAP2_FIRST_STONES || stones == SWAP2_ALL_STONES ? round->opener
                                                                     : other_seat(round->opener);
}

static bool check_allowed(const Position *position, Point point, Error *error)
{
    if (!cell_check_empty(&position->grid, point, error))
        return false;
    const Verdict verdict = position_judge(position, point);
    if (!verdict_is_foul(verdict))
        return true;
    PointList fouls;
    find_fouls(&position->grid, position->rule, position->to_move, &fouls);
    return fouls.count == grid_count(&position->grid, STONE_NONE) ||
           error_set(error, "%s is forbidden for Black: %s", cell_name(point).text,
                     foul_name(verdict));
}

bool round_play(Round *round, Point point, int64_t elapsed_us, Error *error)
{
    /* In .psq a time of 0 marks a stone of the opening. */
    const int ms =
        round_has_colours(round) ? (int)min_int64(max_int64(elapsed_us / 1000, 1), INT_MAX) : 0;
    Position position;
    game_position(&round->game, round->game.move_count, &position);
    if (!check_allowed(&position, point, error) || !game_play(&round->game, point, ms, error))
        return false;
    if (!round_has_colours(round))
        round->game.opening_length = round->game.move_count;
    judge(round);
    return true;
}

void round_take_colour(Round *round, Colour colour)
{
    const Seat chooser = round_actor(round);
    round->black = colour == BLACK ? chooser : other_seat(chooser);
    round->settled_at = round->game.move_count;
}

bool round_may_add_two(const Round *round)
{
    return round_step(round) == STEP_CHOOSE && !round->adds_two;
}

void round_resign(Round *round)
{
    const Colour loser = round_actor(round) == round->black ? BLACK : WHITE;
    round->has_resigned = true;
    round->game.result = result_won_by(opponent(loser));
    utf8_copy_line(round->game.reason, sizeof round->game.reason, "resignation");
}

static void keep_moves(Round *round, int move_count)
{
    Game *game = &round->game;
    if (move_count < game->move_count)
        game->to_move = game->moves[move_count].colour;
    game->move_count = move_count;
    if (game->opening_length > move_count)
        game->opening_length = move_count;
    judge(round);
}

bool round_step_back(Round *round)
{
    const int stones = round->game.move_count;
    if (round->has_resigned) {
        judge(round);
    } else if (stones == 0) {
        return false;
    } else if (stones == round->settled_at) {
        round->settled_at = 0;
        round->black = round->opener;
    } else if (stones == SWAP2_FIRST_STONES && round->adds_two) {
        round->adds_two = false;
    } else {
        keep_moves(round, stones - 1);
    }
    return true;
}

void round_rewind(Round *round, int move_count)
{
    if (move_count < (round->settled_at ? round->settled_at : round->game.move_count)) {
        round->is_swap2 = round->adds_two = false;
        round->settled_at = 0;
    }
    keep_moves(round, move_count);
}
