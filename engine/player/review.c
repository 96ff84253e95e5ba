/* Each position of the game gets a look, from the last one back and with one table. A move is worth
 * what the position after it is. Where the two sides of a move disagree, both get longer looks. */
#include "engine/player/review.h"

#include "engine/platform/minmax.h"
#include "engine/player/analysis.h"

/* The win rate that a move gives away. */
static const double NO_LOSS = 0.02, DOUBTFUL_LOSS = 0.04, SUSPECT_LOSS = 0.08,
                    INACCURACY_LOSS = 0.10, MISTAKE_LOSS = 0.20, BLUNDER_LOSS = 0.30;

typedef enum { LOOK_NONE, LOOK_FIRST, LOOK_SECOND, LOOK_LAST } Look;

static const struct {
    int times, more_depth;
} LOOKS[] = {[LOOK_FIRST] = {1, 0}, [LOOK_SECOND] = {4, 2}, [LOOK_LAST] = {16, 4}};

enum { THEME_NODES = 200000, LEAD_UP_MOVES = 4 };

typedef struct {
    Variation best;      /* Without a line where the game is over. */
    Variation hindsight; /* The same, or the game's own line where that has shown more. */
    Look look;
} Outlook;

typedef struct {
    Player *player;
    const Game *game;
    Limits limits;
    const atomic_bool *stop;
    Analysis analysis;
    Outlook before[MAX_POINTS];
    Outlook after[MAX_POINTS]; /* Only where the next move is not the opponent's. */
} Reviewer;

static Limits limits_of_look(Limits limits, Look look)
{
    limits.nodes *= LOOKS[look].times;
    limits.turn_ms *= LOOKS[look].times;
    limits.depth += limits.depth ? LOOKS[look].more_depth : 0;
    return limits;
}

Limits review_longest_look(Limits limits)
{
    return limits_of_look(limits, LOOK_LAST);
}

static bool is_answered(const Game *game, int index)
{
    return index + 1 < game->position.moves.count &&
           position_mover(&game->position, index + 1) != position_mover(&game->position, index);
}

static Outlook *outlook_after(Reviewer *reviewer, int index)
{
    return is_answered(reviewer->game, index) ? &reviewer->before[index + 1]
                                              : &reviewer->after[index];
}

static Variation played_line(Reviewer *reviewer, int index)
{
    return variation_through(reviewer->game->position.moves.points[index],
                             &outlook_after(reviewer, index)->hindsight);
}

static bool is_stopped(const Reviewer *reviewer)
{
    return reviewer->stop && atomic_load(reviewer->stop);
}

static bool examine(Reviewer *reviewer, const Position *position, const Variation *proven,
                    Look look, Outlook *outlook)
{
    const AnalysisRequest request = {.limits = limits_of_look(reviewer->limits, look),
                                     .wanted = 1,
                                     .proven = proven,
                                     .stop = reviewer->stop};
    const Analysis *const analysis = &reviewer->analysis;
    if (!analysis_run(reviewer->player, position, &request, &reviewer->analysis))
        return false;
    if (is_stopped(reviewer))
        return true; /* A search that was cut short must not grade a move. */
    outlook->best = analysis->count ? analysis->moves[0] : (Variation){.score = score_loss_in(1)};
    outlook->hindsight = outlook->best;
    outlook->look = score_is_mate(outlook->best.score) ? LOOK_LAST : look;
    return true;
}

static double loss_of(const Variation *best, const Variation *played)
{
    return score_win_rate(best->score) - score_win_rate(played->score);
}

static bool is_same_move(const Variation *a, const Variation *b)
{
    return point_equals(variation_move(a), variation_move(b));
}

static bool examine_before(Reviewer *reviewer, int index, Look look)
{
    const Position position = game_position(reviewer->game, index);
    const Variation played = played_line(reviewer, index);
    const bool is_proven = score_is_mate(played.score) &&
                           !verdict_is_foul(position_judge(&position, variation_move(&played)));
    Outlook *const before = &reviewer->before[index];
    if (!examine(reviewer, &position, is_proven ? &played : NULL, look, before))
        return false;
    /* The game went as the search expects, so the looks further on are the longer look. */
    if (before->look == LOOK_SECOND && is_same_move(&before->best, &played) &&
        !score_is_mate(played.score) && fabs(loss_of(&before->best, &played)) < NO_LOSS)
        before->look = LOOK_LAST;
    return true;
}

static bool examine_after(Reviewer *reviewer, int index, Look look)
{
    if (is_answered(reviewer->game, index))
        return examine_before(reviewer, index + 1, look);
    Position position = game_position(reviewer->game, index);
    const Point played = reviewer->game->position.moves.points[index];
    const Verdict verdict = position_judge(&position, played);
    position_play(&position, played);
    if (verdict == VERDICT_CONTINUES && grid_count(&position.grid, STONE_NONE) > 0)
        return examine(reviewer, &position, NULL, look, &reviewer->after[index]);
    const int score = verdict == VERDICT_CONTINUES ? 0
                      : verdict == VERDICT_WINS    ? score_loss_in(0)
                                                   : score_win_in(0);
    reviewer->after[index] =
        (Outlook){.best.score = score, .hindsight.score = score, .look = LOOK_LAST};
    return true;
}

/* A collapse often begins a few moves before it shows. */
static bool leads_to_a_fault(Reviewer *reviewer, int index)
{
    const int last = min_int(index + LEAD_UP_MOVES, reviewer->game->position.moves.count - 1);
    for (int later = index + 1; later <= last; later++) {
        const Variation played = played_line(reviewer, later);
        if (loss_of(&reviewer->before[later].hindsight, &played) >= INACCURACY_LOSS)
            return true;
    }
    return false;
}

/* How long a look the two sides of a move deserve. */
static Look look_needed(Reviewer *reviewer, int index, const Variation *played)
{
    const Variation *const best = &reviewer->before[index].best;
    const double loss = loss_of(best, played);
    if (index < reviewer->game->opening_length)
        return LOOK_FIRST;
    /* Where every move is proved to lose, the opponent has a win to be shown. */
    const bool is_proof_missing = score_is_loss(best->score) && !score_is_loss(played->score);
    if (loss >= SUSPECT_LOSS || is_proof_missing ||
        score_is_win(best->score) != score_is_win(played->score))
        return LOOK_LAST;
    const bool is_doubtful = loss >= DOUBTFUL_LOSS ||
                             score_is_loss(best->score) != score_is_loss(played->score) ||
                             leads_to_a_fault(reviewer, index);
    return is_doubtful ? LOOK_SECOND : LOOK_FIRST;
}

/* True when the position before the move has yet to hear what is proved after it. */
static bool is_outdated(const Outlook *before, const Variation *played)
{
    return !score_is_mate(before->best.score) &&
           (score_is_win(played->score) ||
            (score_is_loss(played->score) && is_same_move(&before->best, played)));
}

static Variation with_hindsight(const Variation *best, const Variation *played)
{
    if (score_is_mate(best->score) != score_is_mate(played->score))
        return *best;
    return is_same_move(best, played) || played->score > best->score ? *played : *best;
}

/* Takes one more look for the move at `*index`, or finds that it needs none. Then `*index` is the
 * move to turn to: the next one when its position was looked at again. */
static bool step(Reviewer *reviewer, int *index)
{
    Outlook *const before = &reviewer->before[*index], *after = outlook_after(reviewer, *index);
    if (after->look == LOOK_NONE)
        return examine_after(reviewer, *index, LOOK_FIRST);
    if (before->look == LOOK_NONE)
        return examine_before(reviewer, *index, LOOK_FIRST);
    const Variation played = played_line(reviewer, *index);
    if (is_outdated(before, &played))
        return examine_before(reviewer, *index, before->look);

    const Look needed = look_needed(reviewer, *index, &played);
    if (before->look < needed && before->look < after->look)
        return examine_before(reviewer, *index, before->look + 1);
    if (after->look >= needed) {
        before->hindsight = with_hindsight(&before->best, &played);
        --*index;
        return true;
    }
    const int move = *index;
    *index += is_answered(reviewer->game, move);
    return examine_after(reviewer, move, after->look + 1);
}

/* A slower win is as good, unless a five was there, or it puts off an open four by two moves. */
static bool misses_a_win(int best, int played)
{
    return best == score_win_in(1) || (best == score_win_in(3) && played < score_win_in(5)) ||
           (score_is_win(best) && !score_is_win(played));
}

static Grade grade_of(const MoveReview *move, Point played)
{
    const int best = move->best.score;
    if (point_equals(played, variation_move(&move->best)))
        return GRADE_BEST;
    if (misses_a_win(best, move->score))
        return GRADE_MISSED_WIN;
    const double loss = score_win_rate(best) - score_win_rate(move->score);
    return loss >= BLUNDER_LOSS                              ? GRADE_BLUNDER
           : loss >= MISTAKE_LOSS                            ? GRADE_MISTAKE
           : loss >= INACCURACY_LOSS || move->loses_by_force ? GRADE_INACCURACY
                                                             : GRADE_GOOD;
}

static Theme theme_of(Prover *prover, const Position *position, const MoveReview *move,
                      Point played)
{
    if (!grade_is_fault(move->grade))
        return THEME_NONE;
    if (move->grade == GRADE_FORBIDDEN)
        return THEME_FOUL;
    if (move->grade == GRADE_MISSED_WIN)
        return THEME_MISSED_WIN;
    const SolveRequest by_threats = {.mode = SOLVE_VCT, .budget.nodes = THEME_NODES};
    if (move->loses_by_force)
        return prover_solve_threat(prover, position, by_threats).result == SOLVED_WIN
                   ? THEME_UNMET_THREAT
                   : THEME_ALLOWED_WIN;
    Position after = *position;
    position_play(&after, played);
    const SolveRequest by_fours = {.mode = SOLVE_VCF, .budget.nodes = THEME_NODES};
    return prover_solve_threat(prover, &after, by_fours).result == SOLVED_WIN ? THEME_HASTY_ATTACK
                                                                              : THEME_QUIET_MOVE;
}

static bool are_twins(const Grid *grid, Point a, Point b)
{
    const Symmetries symmetries = grid_symmetries(grid);
    return point_equals(grid_transform(grid, symmetry_to_first(grid, &symmetries, a), a),
                        grid_transform(grid, symmetry_to_first(grid, &symmetries, b), b));
}

static void judge(Reviewer *reviewer, Prover *prover, int index, MoveReview *move)
{
    const Position position = game_position(reviewer->game, index);
    Variation played = played_line(reviewer, index);
    const Point point = variation_move(&played);
    const bool is_foul = verdict_is_foul(position_judge(&position, point));
    move->best = reviewer->before[index].best;
    move->reply = outlook_after(reviewer, index)->hindsight.line;

    /* A proof before the move holds after it, even where the next look did not find it again. */
    const bool is_same =
        move->best.line.count == 0 || are_twins(&position.grid, point, variation_move(&move->best));
    if (score_is_loss(move->best.score) && !score_is_loss(played.score))
        played.score = move->best.score;
    if (is_same && score_is_win(move->best.score) && !score_is_win(played.score)) {
        played.score = move->best.score;
        outlook_after(reviewer, index)->best.score =
            score_loss_in(score_mate_plies(played.score) - 1);
    }
    if (is_same || played.score >= move->best.score)
        move->best = played;
    move->score = played.score;
    if (!score_is_mate(move->best.score))
        move->best.line.count = min_int(move->best.line.count, MAX_LINE_LENGTH);
    move->loses_by_force = score_is_loss(move->score) && !score_is_loss(move->best.score);
    move->grade = is_foul                                  ? GRADE_FORBIDDEN
                  : index < reviewer->game->opening_length ? GRADE_OPENING
                                                           : grade_of(move, point);
    move->theme = theme_of(prover, &position, move, point);
}

bool review_game(Player *player, const Game *game, Limits limits, const atomic_bool *stop,
                 void (*on_move)(void *context, int moves_done), void *context, GameReview *review)
{
    const int count = game_outcome(game).move_count;
    review->game = *game;
    game_rewind(&review->game, count);
    review->first = count;
    Prover *const prover = player_prover(player);
    Reviewer *const reviewer = prover ? calloc(1, sizeof *reviewer) : NULL;
    if (!reviewer)
        return false;
    reviewer->player = player;
    reviewer->game = &review->game;
    reviewer->limits = limits;
    reviewer->stop = stop;

    const Position start = game_position(game, 0);
    player_start_afresh(player, &start, limits);
    bool is_sound = true;
    for (int index = count - 1; index >= 0 && is_sound && !is_stopped(reviewer);) {
        on_move(context, count - review->first);
        is_sound = step(reviewer, &index);
        if (index + 1 < review->first)
            review->first = index + 1;
    }
    for (int index = review->first; index < count; index++)
        judge(reviewer, prover, index, &review->moves[index]);
    free(reviewer);
    return is_sound;
}
