#include "engine/player/decision.h"

#include "engine/player/balance.h"
#include "engine/player/limits.h"

enum {
    CLEAR_SCORE = 40,    /* A win rate of 53%. */
    FIRST_LOOK_PARTS = 3 /* Whether to add stones is decided on one part of the limits. */
};

/* The opponent chooses the colours next, so neither may be the better. */
static bool place_evenly(Series *series, const Game *game, Random *random, Action action)
{
    const BalanceGoal goal = {.stone_count = game_stones_in_turn(game, action), .random = random};
    return balance_search(series, &game->position, goal);
}

/* Takes the better colour, unless an earlier search of the series went deeper. */
static bool take_colour(Series *series, const Game *game, Limits limits, Action *action)
{
    SearchRequest request = *series->request;
    request.limits = limits;
    SearchResult result;
    if (!series_search(series, &game->position, request, &result))
        return false;
    if (result.depth >= series->depth) {
        series->answer = result.variations[0];
        series->depth = result.depth;
    }
    const bool takes_black = (series->answer.score >= 0) == (game->position.to_move == BLACK);
    *action = takes_black ? ACTION_TAKE_BLACK : ACTION_TAKE_WHITE;
    return true;
}

static bool take_opening_turn(Series *series, const Game *game, Random *random, Action *action)
{
    if (game_allows(game, ACTION_STONE))
        return place_evenly(series, game, random, ACTION_STONE);
    if (game_allows(game, ACTION_ADD_STONES)) {
        if (!take_colour(series, game, limits_part(series->limits, FIRST_LOOK_PARTS), action))
            return false;
        /* Stones that nobody has weighed would hand the opponent the better colour. */
        if (series_is_over(series))
            return true;
        if (abs(series->answer.score) < CLEAR_SCORE) {
            *action = ACTION_ADD_STONES;
            return place_evenly(series, game, random, *action);
        }
    }
    return take_colour(series, game, (Limits){0}, action);
}

bool player_decide(Player *player, const Game *game, const SearchRequest *request, Random *random,
                   Decision *decision)
{
    *decision = (Decision){.action = ACTION_STONE};
    if (game_is_in_free_play(game)) {
        if (!player_think(player, &game->position, request, &decision->result))
            return false;
    } else {
        Series series = series_start(player, &game->position, request);
        if (!take_opening_turn(&series, game, random, &decision->action))
            return false;
        decision->line = series.answer;
        decision->result = series_result(&series, &decision->line);
    }
    decision->stones = decision->result.variations[0].line;
    decision->stones.count = game_stones_in_turn(game, decision->action);
    return true;
}
