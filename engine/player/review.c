#include "engine/player/review.h"

#include "engine/platform/clock.h"
#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "engine/player/limits.h"

/* The win rate that a move gives away. */
static const double INACCURACY_LOSS = 0.10, MISTAKE_LOSS = 0.20, BLUNDER_LOSS = 0.30;

/* Searches the one move, no deeper than the best was, so that the two scores compare. */
static bool score_played(Player *player, const Position *position, Point played, Limits limits,
                         const atomic_bool *stop, int *score)
{
    MoveList others = {0};
    for (Point point = {0, 0}; point.y < position->grid.height; point.y++)
        for (point.x = 0; point.x < position->grid.width; point.x++)
            if (!point_equals(point, played))
                moves_add(&others, point);
    const SearchRequest request = {.limits = limits,
                                   .considers_all = true,
                                   .is_analysis = true,
                                   .stop = stop,
                                   .excluded = &others};
    SearchResult result;
    if (!player_think(player, position, &request, &result))
        return false;
    *score = result.variations[0].score;
    return true;
}

/* A move's score may follow from the rules, or from what is proved about the next position. */
static bool is_settled(const GameReview *review, int index, Verdict verdict, int *score)
{
    const Game *game = &review->game;
    if (verdict != VERDICT_CONTINUES) {
        *score = verdict == VERDICT_WINS ? score_win_in(1) : score_loss_in(1);
        return true;
    }
    if (index + 1 == game->position.moves.count &&
        grid_count(&game->position.grid, STONE_NONE) == 0) {
        *score = 0;
        return true;
    }
    if (index + 1 == game->position.moves.count ||
        position_mover(&game->position, index + 1) == position_mover(&game->position, index))
        return false;
    const int reply = review->moves[index + 1].best.score;
    if (!score_is_mate(reply))
        return false;
    const int plies = score_mate_plies(reply) + 1;
    *score = reply > 0 ? score_loss_in(plies) : score_win_in(plies);
    return true;
}

static Grade grade_of(const MoveReview *move, Point played)
{
    const int best = move->best.score;
    if (point_equals(played, move->best.line.points[0]))
        return GRADE_BEST;
    if (best == score_win_in(1) || (score_is_win(best) && !score_is_win(move->score)))
        return GRADE_MISSED_WIN;
    const double loss = score_win_rate(best) - score_win_rate(move->score);
    return loss >= BLUNDER_LOSS      ? GRADE_BLUNDER
           : loss >= MISTAKE_LOSS    ? GRADE_MISTAKE
           : loss >= INACCURACY_LOSS ? GRADE_INACCURACY
                                     : GRADE_GOOD;
}

static bool review_move(Player *player, GameReview *review, int index, Limits limits,
                        const atomic_bool *stop)
{
    MoveReview *move = &review->moves[index];
    const Point played = review->game.position.moves.points[index];
    const Position position = game_position(&review->game, index);
    const Verdict verdict = position_judge(&position, played);
    const bool is_known = is_settled(review, index, verdict, &move->score);

    limits.started_us = clock_now_us();
    SearchRequest request = {
        .limits = is_known ? limits : limits_part(limits, 2), .is_analysis = true, .stop = stop};
    /* Otherwise a move that is known to lose could come back as the best. */
    request.excluded = &(MoveList){is_known && score_is_loss(move->score), {played}};
    SearchResult result;
    if (!player_think(player, &position, &request, &result))
        return false;
    move->best = result.variations[0];

    const bool is_same = point_equals(played, move->best.line.points[0]);
    limits.depth = score_is_mate(move->best.score) ? limits.depth : max_int(result.depth, 1);
    limits.nodes = limits.nodes ? max_int64(limits.nodes - result.nodes, 1) : 0;
    if (!is_known && is_same)
        move->score = move->best.score;
    else if (!is_known && !score_played(player, &position, played, limits, stop, &move->score))
        return false;

    if (!is_same && move->score >= move->best.score)
        move->best = (Variation){.line = {1, {played}}};
    if (point_equals(played, move->best.line.points[0]))
        move->best.score = move->score;
    move->grade = verdict_is_foul(verdict)              ? GRADE_FORBIDDEN
                  : index < review->game.opening_length ? GRADE_OPENING
                                                        : grade_of(move, played);
    return true;
}

bool review_game(Player *player, const Game *game, Limits limits, const atomic_bool *stop,
                 void (*on_move)(void *context, int moves_done), void *context, GameReview *review)
{
    const GameOutcome outcome = game_outcome(game);
    review->game = *game;
    game_rewind(&review->game, outcome.move_count);

    const Position start = game_position(game, 0);
    player_start_afresh(player, &start, limits);
    /* From the end, so that what is proved late in the game is known early in it. */
    for (review->first = outcome.move_count; review->first > 0; review->first--) {
        on_move(context, outcome.move_count - review->first);
        if (!review_move(player, review, review->first - 1, limits, stop))
            return false;
        if (atomic_load(stop))
            break; /* A search that was cut short must not grade its move. */
    }
    return true;
}
