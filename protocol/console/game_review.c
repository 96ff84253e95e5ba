#include "protocol/console/game_review.h"

#include "engine/platform/clock.h"
#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/console/appraisal.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

/* The win rate that a move gives away. */
static const double INACCURACY_LOSS = 0.10, MISTAKE_LOSS = 0.20, BLUNDER_LOSS = 0.30;

enum { ADVISED_LINE_LENGTH = 9 };

const char *grade_name(Grade grade)
{
    static const char *const NAMES[GRADE_COUNT] = {"opening", "best",    "good",       "inaccuracy",
                                                   "mistake", "blunder", "missed-win", "forbidden"};
    return NAMES[grade];
}

/* Rounds up, since 0 would lift the limit. */
static Limits first_half(Limits limits)
{
    limits.turn_ms -= limits.turn_ms / 2;
    limits.nodes -= limits.nodes / 2;
    return limits;
}

/* Searches the one move, no deeper than the best was, so that the two scores compare. */
static bool score_played(Player *player, const Position *position, Point played, Limits limits,
                         const atomic_bool *stop, int *score)
{
    PointList others = {0};
    for (Point point = {0, 0}; point.y < position->grid.height; point.y++)
        for (point.x = 0; point.x < position->grid.width; point.x++)
            if (!point_equals(point, played))
                others.points[others.count++] = point;
    const SearchRequest request = {.limits = limits,
                                   .considers_all = true,
                                   .is_analysis = true,
                                   .stop = stop,
                                   .excluded = others.points,
                                   .excluded_count = others.count};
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
    if (index + 1 == grid_count(&game->setup, STONE_NONE)) {
        *score = 0;
        return true;
    }
    if (index + 1 == game->move_count || game->moves[index + 1].colour == game->moves[index].colour)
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
    if (point_equals(played, move->best.moves[0]))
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
    const Point played = review->game.moves[index].point;
    Position position;
    game_position(&review->game, index, &position);
    const Verdict verdict = position_judge(&position, played);
    const bool is_known = is_settled(review, index, verdict, &move->score);

    limits.started_us = clock_now_us();
    SearchRequest request = {
        .limits = is_known ? limits : first_half(limits), .is_analysis = true, .stop = stop};
    /* Otherwise a move that is known to lose could come back as the best. */
    request.excluded = &played;
    request.excluded_count = is_known && score_is_loss(move->score);
    SearchResult result;
    if (!player_think(player, &position, &request, &result))
        return false;
    move->best = result.variations[0];

    const bool is_same = point_equals(played, move->best.moves[0]);
    limits.depth = score_is_mate(move->best.score) ? limits.depth : max_int(result.depth, 1);
    limits.nodes = limits.nodes ? max_int64(limits.nodes - result.nodes, 1) : 0;
    if (!is_known && is_same)
        move->score = move->best.score;
    else if (!is_known && !score_played(player, &position, played, limits, stop, &move->score))
        return false;

    if (!is_same && move->score >= move->best.score)
        move->best = (Variation){.length = 1, .moves = {played}};
    if (point_equals(played, move->best.moves[0]))
        move->best.score = move->score;
    move->grade = verdict_is_foul(verdict)              ? GRADE_FORBIDDEN
                  : index < review->game.opening_length ? GRADE_OPENING
                                                        : grade_of(move, played);
    return true;
}

bool review_game(Player *player, const Game *game, Limits limits, const atomic_bool *stop,
                 Progress *progress, GameReview *review)
{
    const GameOutcome outcome = game_outcome(game);
    review->game = *game;
    review->game.move_count = outcome.move_count;
    if (outcome.verdict != VERDICT_CONTINUES ||
        (outcome.result != RESULT_NONE && game->result == RESULT_NONE)) {
        review->game.result = outcome.result;
        utf8_copy_line(review->game.reason, GAME_TEXT_SIZE, outcome_phrase(game, outcome).text);
    }

    Position start;
    game_position(game, 0, &start);
    player_start_afresh(player, &start, limits);
    /* From the end, so that what is proved late in the game is known early in it. */
    progress_start(progress, "moves", 0, outcome.move_count);
    for (review->first = outcome.move_count; review->first > 0; review->first--) {
        progress_update(progress, outcome.move_count - review->first, NULL);
        if (!review_move(player, review, review->first - 1, limits, stop))
            return false;
        if (atomic_load(stop))
            break; /* A search that was cut short must not grade its move. */
    }
    return true;
}

double review_black_win_rate(const GameReview *review, int index)
{
    const double rate = shown_win_rate(review->moves[index].score);
    return review->game.moves[index].colour == BLACK ? rate : 1 - rate;
}

Advice review_advice(const GameReview *review, int index)
{
    const MoveReview *move = &review->moves[index];
    const Variation *best = &move->best;
    const Point played = review->game.moves[index].point;
    Advice note = {.has_mark = grade_is_fault(move->grade) && !point_equals(played, best->moves[0]),
                   .mark = best->moves[0]};
    if (!note.has_mark)
        return note;

    Position position;
    game_position(&review->game, index, &position);
    Buffer text = {0};
    if (move->grade == GRADE_FORBIDDEN)
        buffer_printf(&text, "%s; ", foul_name(position_judge(&position, played)));
    if (score_is_win(best->score))
        buffer_printf(&text, "%s%s: %s",
                      pos_spaced_text(best->moves, min_int(best->length, ADVISED_LINE_LENGTH)).text,
                      best->length > ADVISED_LINE_LENGTH ? " ..." : "",
                      proof_phrase(&position, note.mark, best->score).text);
    else
        buffer_printf(&text, "%s gives %s %s%s", cell_name(note.mark).text,
                      colour_name(position.to_move), score_is_mate(best->score) ? "a " : "",
                      score_phrase(best->score).text);
    utf8_copy_line(note.text, sizeof note.text, buffer_text(&text));
    buffer_free(&text);
    return note;
}
