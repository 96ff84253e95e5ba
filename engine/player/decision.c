#include "engine/player/decision.h"

#include "engine/player/level.h"
#include "engine/player/limits.h"
#include "engine/player/opening_turn.h"

enum {
    CLEAR_SCORE = 40, /* A win rate of 53%. */
    /* Shares of the limits, counted from the start, for what is looked at before the main search.
     */
    FIRST_LOOK_PERCENT = 33,
    GLANCE_PERCENT = 10,
    OFFERS_PERCENT = 45,
    NODES_PER_SHALLOW_PLY = 250,
    FIRST_UNLIMITED_NODES = 10000,
    LEVEL_SEARCHES_IN_TURN = 4 /* A weak level may spend as much as on so many moves. */
};

/* Takes the better colour as the stones stand, unless an earlier search of the series went deeper.
 */
static bool take_better_colour(Series *series, const Game *game, int percent, GameTurn *turn)
{
    Series stage = series_until(series, percent);
    SearchRequest request = *series->request;
    request.limits = (Limits){0};
    SearchResult result;
    if (!series_search(&stage, &game->position, request, &result))
        return false;
    series_resume(series, &stage);
    if (result.depth >= series->depth) {
        series->answer = result.variations[0];
        series->depth = result.depth;
    }
    const Colour mover = game->position.to_move;
    turn->action = action_taking(series->answer.score >= 0 ? mover : opponent(mover));
    turn->stones = series->answer.line;
    turn->stones.count = series->answer.score >= 0;
    return true;
}

static Game game_after(const Game *game, Action action)
{
    Game later = *game;
    game_choose(&later, action);
    return later;
}

static bool plan_after(Series *series, const Game *game, Action action, Random *random,
                       GameTurn *turn)
{
    const Game later = game_after(game, action);
    turn->action = action;
    return opening_turn_plan(series, &later, random, turn);
}

static void leave_the_move(const Game *game, GameTurn *turn)
{
    *turn = (GameTurn){.action = action_taking(opponent(game->position.to_move))};
}

static bool choose_or_add_stones(Series *series, const Game *game, Random *random, GameTurn *turn)
{
    if (!take_better_colour(series, game, FIRST_LOOK_PERCENT, turn))
        return false;
    /* Stones that nobody has weighed would hand the opponent the better colour. */
    if (series_is_over(series))
        return true;
    if (abs(series->answer.score) < CLEAR_SCORE)
        return plan_after(series, game, ACTION_ADD_STONES, random, turn);
    return take_better_colour(series, game, 100, turn);
}

/* The colours are final, but the rule still binds the moves, so the mover's turn is tried out. */
static bool choose_for_good(Series *series, const Game *game, Random *random, GameTurn *turn)
{
    if (!plan_after(series, game, action_taking(game->position.to_move), random, turn))
        return false;
    if (series->answer.score < 0)
        leave_the_move(game, turn);
    return true;
}

/* Whoever moves next must even the position out, since the other may then swap. So the mover's
 * colour is taken only if it is the better, and a stone is found that does that. */
static bool choose_for_now(Series *series, const Game *game, Random *random, GameTurn *turn)
{
    const Action moves = action_taking(game->position.to_move);
    if (!take_better_colour(series, game, GLANCE_PERCENT, turn))
        return false;
    if (turn->action != moves)
        return true;
    if (game_allows(game, ACTION_DECLARE)) {
        Series stage = series_until(series, OFFERS_PERCENT);
        if (!plan_after(&stage, game, ACTION_DECLARE, random, turn))
            return false;
        series_resume(series, &stage);
        /* Many offers end the swaps, so they are made if even the worst leaves Black ahead. */
        if (series->answer.score > 0 && !plan_after(series, game, ACTION_DECLARE, random, turn))
            return false;
        if (series->answer.score > 0)
            return true;
        if (series_is_over(series)) {
            leave_the_move(game, turn);
            return true;
        }
    }
    if (!plan_after(series, game, moves, random, turn))
        return false;
    if (abs(series->answer.score) >= CLEAR_SCORE)
        leave_the_move(game, turn);
    return true;
}

static bool take_opening_turn(Series *series, const Game *game, Random *random, GameTurn *turn)
{
    if (!game_allows(game, ACTION_TAKE_BLACK)) {
        if (!opening_point_action(&game->opening, &turn->action))
            turn->action = ACTION_DECLARE;
        return opening_turn_plan(series, game, random, turn);
    }
    if (game_allows(game, ACTION_ADD_STONES))
        return choose_or_add_stones(series, game, random, turn);
    const Game later = game_after(game, ACTION_TAKE_BLACK);
    if (game_is_in_free_play(&later))
        return take_better_colour(series, game, 100, turn);
    if (opening_step_ahead(&later.opening, ACTION_TAKE_BLACK))
        return choose_for_now(series, game, random, turn);
    return choose_for_good(series, game, random, turn);
}

/* A level bounds each search, but many small searches would add up to a strong one. */
static void hold_to_level(Series *series)
{
    const int level = player_settings(series->player)->level;
    const Limits each = level_request(level, &(SearchRequest){0}).limits;
    const int64_t nodes = each.nodes ? each.nodes : each.depth * NODES_PER_SHALLOW_PLY;
    series->limits.nodes = limit_tighter(series->limits.nodes, nodes * LEVEL_SEARCHES_IN_TURN);
    series->limits.depth = (int)limit_tighter(series->limits.depth, each.depth);
}

/* Shares of no limit would give the first search all the time. So the turn is taken again and again
 * with twice the nodes, until a stop or until it has no use for more. */
static bool take_turn_ever_deeper(Series *series, const Game *game, Random *random, GameTurn *turn)
{
    const Series start = *series;
    const Random first_draws = *random;
    int64_t spent = 0, last_nodes = 0;
    for (int64_t nodes = FIRST_UNLIMITED_NODES;; nodes *= 2) {
        Series attempt = start;
        attempt.limits.nodes = nodes;
        GameTurn found = *turn;
        *random = first_draws;
        if (!take_opening_turn(&attempt, game, random, &found))
            return false;
        const bool is_cut_short = series_is_over(&start);
        if (!is_cut_short || spent == 0) {
            series_resume(series, &attempt);
            *turn = found;
        }
        series->nodes = spent += attempt.nodes;
        if (is_cut_short || attempt.nodes <= last_nodes)
            return true;
        last_nodes = attempt.nodes;
    }
}

bool player_decide(Player *player, const Game *game, const SearchRequest *request, Random *random,
                   Decision *decision)
{
    *decision = (Decision){.turn.action = ACTION_STONE};
    if (game_is_in_free_play(game)) {
        if (!player_think(player, &game->position, request, &decision->result))
            return false;
        moves_add(&decision->turn.stones, decision->result.variations[0].line.points[0]);
        return true;
    }
    Series series = series_start(player, &game->position, request);
    hold_to_level(&series);
    const bool has_limit = series.limits.turn_ms || series.limits.nodes || series.limits.depth;
    if (!(has_limit ? take_opening_turn : take_turn_ever_deeper)(&series, game, random,
                                                                 &decision->turn))
        return false;
    decision->line = series.answer;
    decision->result = series_result(&series, &decision->line);
    return true;
}
