#include "engine/player/decision.h"

#include "engine/player/balance.h"
#include "engine/player/limits.h"

enum {
    CLEAR_SCORE = 40,    /* A win rate of 53%. */
    FIRST_LOOK_PARTS = 3 /* Whether to add stones is decided on one part of the limits. */
};

static void settle(const Series *series, Action action, const Variation *line, int depth,
                   Decision *decision)
{
    decision->action = action;
    decision->line = *line;
    decision->result = series_result(series, &decision->line, depth);
}

/* The opponent chooses the colours next, so neither may be the better. */
static bool place_evenly(Series *series, const Game *game, Action action, Random *random,
                         Decision *decision)
{
    const BalanceGoal goal = {.stone_count = game_stones_in_turn(game, action), .random = random};
    Balance balance;
    if (!balance_search(series, &game->position, goal, &balance))
        return false;
    settle(series, action, &balance.stones, balance.depth, decision);
    return true;
}

/* Takes the better colour, unless `decision` comes from a deeper search. */
static bool take_colour(Series *series, const Game *game, Limits limits, Decision *decision)
{
    SearchRequest request = *series->request;
    request.limits = limits;
    SearchResult result;
    if (!series_search(series, &game->position, request, &result))
        return false;
    const Variation *best = &result.variations[0];
    const bool takes_black = (best->score >= 0) == (game->position.to_move == BLACK);
    if (result.depth >= decision->result.depth)
        settle(series, takes_black ? ACTION_TAKE_BLACK : ACTION_TAKE_WHITE, best, result.depth,
               decision);
    return true;
}

static bool take_opening_turn(Series *series, const Game *game, Random *random, Decision *decision)
{
    if (game_allows(game, ACTION_STONE))
        return place_evenly(series, game, ACTION_STONE, random, decision);
    if (game_allows(game, ACTION_ADD_STONES)) {
        if (!take_colour(series, game, limits_part(series->limits, FIRST_LOOK_PARTS), decision))
            return false;
        /* Stones that nobody has weighed would hand the opponent the better colour. */
        if (series_is_over(series))
            return true;
        if (abs(decision->line.score) < CLEAR_SCORE)
            return place_evenly(series, game, ACTION_ADD_STONES, random, decision);
    }
    return take_colour(series, game, (Limits){0}, decision);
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
        if (!take_opening_turn(&series, game, random, decision))
            return false;
        decision->result = series_result(&series, &decision->line, decision->result.depth);
    }
    decision->stones = decision->result.variations[0].line;
    decision->stones.count = game_stones_in_turn(game, decision->action);
    return true;
}
