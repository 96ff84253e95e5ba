/* White keeps the worst of n offers. So four stones are worth what Black's n-th best fifth move is,
 * and it is by that score that earlier stones and the number n are chosen. */
#include "engine/player/opening_turn.h"

#include "engine/game/twins.h"
#include "engine/platform/minmax.h"
#include "engine/player/balance.h"

enum {
    MOST_DECLARED = 8, /* Scoring more fifth moves for each candidate would thin the search out. */
    EVEN_LUCK = 40,    /* Stones within this of each other in score are chosen by lot. */
    BEST_LUCK = 15,
    RISK_PER_OFFER = 75,
    OPENINGS_WEIGHED = 5, /* Of 13. With the number of offers open, most can be made even. */
    KEEP_PERCENT = 60     /* The rest goes to the sixth move. */
};

/* One of each set of twins that the step allows; and of those, if `wanted` are left, only what the
 * request allows too. */
static void list_candidates(const Series *series, const Game *game, int wanted, MoveList *points)
{
    const Twins twins = twins_find(&game->position.grid);
    const MoveList *blocked = series->request->excluded;
    MoveList allowed;
    game_list_allowed(game, &allowed);
    *points = allowed;
    for (int i = 0; blocked && i < blocked->count; i++)
        moves_remove(points, blocked->points[i]);
    twins_thin_out(&twins, points);
    if (points->count < wanted) {
        *points = allowed;
        twins_thin_out(&twins, points);
    }
}

/* Keeps so many of the points, by lot. */
static void draw_points(MoveList *points, int count, Random *random)
{
    while (points->count > count)
        moves_remove(points, points->points[random_below(random, points->count)]);
}

/* Scores so many of the step's points. No limit of nodes means all that are left. */
static bool rank_points(Series *series, const Game *game, int count, int64_t nodes,
                        SearchResult *result)
{
    MoveList points, excluded;
    list_candidates(series, game, count, &points);
    grid_list_others(&game->position.grid, &points, &excluded);
    const OpeningStep *step = opening_step(&game->opening);
    /* A search looks only near the stones unless it is told otherwise. */
    const bool may_be_far = step && (step->outside || step->next[ACTION_KEEP]);
    const SearchRequest request = {.limits.nodes = nodes,
                                   .variation_count = count,
                                   .considers_all = may_be_far,
                                   .excluded = &excluded};
    return series_search(series, &game->position, request, result);
}

static void settle_on_worst(Series *series, const SearchResult *result)
{
    const Variation *worst = result->variations;
    for (int i = 1; i < result->count; i++)
        if (result->variations[i].score <= worst->score)
            worst = &result->variations[i];
    series->answer = *worst;
    series->depth = result->depth;
}

/* What the rule still holds after a turn's stones. */
typedef struct {
    Opening opening;
    int fewest, most; /* The fifth moves that may have to be offered; 0 for none. */
} Outlook;

static Outlook outlook_after(const Game *game, int stone_count)
{
    Outlook outlook = {.opening = game->opening};
    for (int i = 0; i < stone_count; i++)
        opening_advance(&outlook.opening, ACTION_STONE);
    if (!opening_step_ahead(&outlook.opening, ACTION_OFFER))
        return outlook;
    const OpeningStep *declaration = opening_step_ahead(&outlook.opening, ACTION_DECLARE);
    /* Where Black may choose between one fifth move and many, the stones are as fair when some
     * move short of that many is even. */
    outlook.fewest = declaration ? 1 : outlook.opening.now.declared;
    outlook.most = declaration ? min_int(declaration->most, MOST_DECLARED) : outlook.fewest;
    return outlook;
}

/* Each further offer is one more that the search may have overrated, and White will find it. */
static int score_of_offers(const SearchResult *result, int offers)
{
    const int count = min_int(offers, result->count);
    const int risk = RISK_PER_OFFER * (count - 1) / (result->depth + 1);
    return score_lowered(result->variations[count - 1].score, risk);
}

/* Of the numbers of offers that are open, takes the one that leaves the position most even. */
static bool weigh_offers(const void *context, Series *series, const Position *position,
                         int64_t nodes, Weighing *weighing)
{
    const Outlook *outlook = context;
    Game game = {.position = *position};
    SearchResult result;
    const bool lacks_a_stone = position->moves.count < STONES_BEFORE_OFFERS;
    if (lacks_a_stone) {
        Series stage = series_until(series, nodes ? 100 : 30);
        if (!rank_points(&stage, &game, 1, nodes, &result))
            return false;
        series_resume(series, &stage);
        position_play(&game.position, result.variations[0].line.points[0]);
    }
    if (!rank_points(series, &game, outlook->most, 2 * nodes, &result))
        return false;
    int offers = outlook->fewest;
    for (int count = offers + 1; count <= result.count; count++)
        if (abs(score_of_offers(&result, count)) < abs(score_of_offers(&result, offers)))
            offers = count;
    const int score = score_of_offers(&result, offers);
    *weighing = (Weighing){lacks_a_stone ? -score : score, result.depth, offers};
    return true;
}

static bool weigh_bounded_reply(const void *context, Series *series, const Position *position,
                                int64_t nodes, Weighing *weighing)
{
    const Outlook *outlook = context;
    const Game game = {.position = *position, .opening = outlook->opening};
    SearchResult result;
    if (!rank_points(series, &game, 1, nodes, &result))
        return false;
    *weighing = (Weighing){.score = result.variations[0].score, .depth = result.depth};
    return true;
}

/* The centre is forced, and a second stone beside it only makes the opening direct or indirect,
 * either of which the third can even out. */
static bool is_left_to_lot(const Game *game)
{
    const OpeningStep *step = opening_step(&game->opening);
    return step->within > 0 && step->within <= 3;
}

static bool search_stones(Series *series, const Game *game, Random *random, int count, int *offers)
{
    const Outlook outlook = outlook_after(game, count);
    const OpeningStep *reply = opening_step(&outlook.opening);
    const bool must_be_even = opening_step_ahead(&outlook.opening, ACTION_TAKE_BLACK) != NULL;
    const Scales scales = {outlook.most ? weigh_offers : weigh_bounded_reply, &outlook, offers};
    BalanceGoal goal = {.stone_count = count,
                        .score = must_be_even ? 0 : SCORE_MATE,
                        .random = random,
                        .scales = outlook.most || (reply && reply->outside) ? &scales : NULL};
    MoveList points, excluded;
    if (count == 1) {
        list_candidates(series, game, 1, &points);
        if (outlook.fewest < outlook.most && game->position.moves.count + 1 < STONES_BEFORE_OFFERS)
            draw_points(&points, OPENINGS_WEIGHED, random);
        grid_list_others(&game->position.grid, &points, &excluded);
        goal.excluded = &excluded;
        goal.luck = must_be_even ? EVEN_LUCK : BEST_LUCK;
    }
    *offers = outlook.fewest;
    return balance_search(series, &game->position, goal);
}

static bool place_stones(Series *series, const Game *game, Random *random, GameTurn *turn)
{
    const int count = game_stones_in_turn(game, ACTION_STONE);
    Game later = *game;
    while (turn->stones.count < count && is_left_to_lot(&later)) {
        MoveList points;
        list_candidates(series, &later, 1, &points);
        draw_points(&points, 1, random);
        moves_add(&turn->stones, points.points[0]);
        game_play(&later, points.points[0], 0);
    }
    const int drawn = turn->stones.count;
    int offers = 0;
    series->answer = (Variation){0};
    if (drawn < count && !search_stones(series, &later, random, count - drawn, &offers))
        return false;
    for (int i = 0; i < count - drawn; i++)
        moves_add(&turn->stones, series->answer.line.points[i]);
    series->answer.line = turn->stones;
    series->answer.score *= drawn % 2 == 0 ? 1 : -1;
    turn->declared = game_declaration_in_turn(game, ACTION_STONE) ? offers : 0;
    return true;
}

static bool declare(Series *series, const Game *game, GameTurn *turn)
{
    Outlook outlook = outlook_after(game, 0);
    outlook.most = opening_step(&game->opening)->most; /* There is only one position to search. */
    Weighing weighing;
    SearchResult result;
    /* Only to have a line to show. */
    if (!rank_points(series, &(Game){.position = game->position}, 1, 1, &result))
        return false;
    series->answer = result.variations[0];
    if (!weigh_offers(&outlook, series, &game->position, 0, &weighing))
        return false;
    series->answer.score = weighing.score;
    series->depth = weighing.depth;
    turn->declared = weighing.offers;
    return true;
}

static bool offer(Series *series, const Game *game, GameTurn *turn)
{
    SearchResult result;
    if (!rank_points(series, game, game_stones_in_turn(game, ACTION_OFFER), 0, &result))
        return false;
    for (int i = 0; i < result.count; i++)
        moves_add(&turn->stones, result.variations[i].line.points[0]);
    settle_on_worst(series, &result);
    return true;
}

static bool keep(Series *series, const Game *game, GameTurn *turn)
{
    Series stage = series_until(series, game->opening.now.offer_count > 1 ? KEEP_PERCENT : 1);
    SearchResult result;
    if (!rank_points(&stage, game, game->opening.now.offer_count, 0, &result))
        return false;
    series_resume(series, &stage);
    settle_on_worst(series, &result);
    moves_add(&turn->stones, series->answer.line.points[0]);

    Position position = game->position;
    position_play(&position, turn->stones.points[0]);
    const SearchRequest request = {.excluded = series->request->excluded};
    if (!series_search(series, &position, request, &result))
        return false;
    moves_add(&turn->stones, result.variations[0].line.points[0]);
    series->answer = (Variation){.score = -result.variations[0].score, .line = turn->stones};
    series->depth = result.depth;
    return true;
}

bool opening_turn_plan(Series *series, const Game *game, Random *random, GameTurn *turn)
{
    turn->stones.count = turn->declared = 0;
    if (game_allows(game, ACTION_STONE))
        return place_stones(series, game, random, turn);
    if (game_allows(game, ACTION_OFFER))
        return offer(series, game, turn);
    return game_allows(game, ACTION_KEEP) ? keep(series, game, turn) : declare(series, game, turn);
}
