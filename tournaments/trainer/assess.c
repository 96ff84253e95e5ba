/* `sente-train assess`: how well the policy predicts real games' moves, and the score their
 * results. */
#include "engine/board/tactics.h"
#include "engine/platform/minmax.h"
#include "protocol/console/inputs.h"
#include "protocol/formats/json.h"
#include "tournaments/trainer/commands.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_NODES = 1000, DEFAULT_SKIPPED = 10, BANDS = 10 };

/* Sums over the positions with one score, or with one band of win rates. */
typedef struct {
    int64_t positions;
    double predicted, actual;
} Outcomes;

typedef struct {
    Player *player;
    Board *board;
    Limits limits;
    int64_t skipped;
    int64_t games, choices, agreements;
    Outcomes by_score[2 * SCORE_ESTIMATE_MAX + 1];
} Assessment;

/* The policy's choice among the moves that a search generates. NO_CELL if tactics leave none. */
static Cell first_choice(Board *board, Evaluator *evaluator)
{
    if (tactics_is_forced(board))
        return NO_CELL;
    CellSet set;
    CellList moves;
    tactics_choices(board, &set);
    cellset_list(&set, &moves);
    int16_t priors[PRIORS_WITH_ROOM];
    evaluator->reset(evaluator, board);
    evaluator->priors(evaluator, board, &moves, priors);
    int best = 0;
    for (int i = 1; i < moves.count; i++)
        best = priors[i] > priors[best] ? i : best;
    return moves.cells[best];
}

static bool assess_move(Assessment *assessment, const Position *position, Point played,
                        GameResult outcome)
{
    Evaluator *const evaluator = player_evaluator(assessment->player);
    if (!evaluator)
        return false;
    board_load(assessment->board, position);
    const Cell choice = first_choice(assessment->board, evaluator);
    if (choice == NO_CELL)
        return true;
    assessment->choices++;
    assessment->agreements += choice == cell_of(played);
    if (outcome == RESULT_NONE)
        return true;

    const SearchRequest request = {.limits = assessment->limits, .is_analysis = true};
    SearchResult result;
    if (!player_think(assessment->player, position, &request, &result))
        return false;
    const int score = result.variations[0].score;
    if (!score_is_mate(score)) {
        Outcomes *const outcomes = &assessment->by_score[score + SCORE_ESTIMATE_MAX];
        outcomes->positions++;
        outcomes->predicted += score_win_rate(score);
        outcomes->actual +=
            outcome == RESULT_DRAW ? 0.5 : outcome == result_won_by(position->to_move);
    }
    return true;
}

static bool assess_game(void *context, const Input *input, Buffer *out, Error *error)
{
    (void)out;
    Assessment *const assessment = context;
    const GameOutcome outcome = game_outcome(input->game);
    const GameResult result = outcome.result != RESULT_NONE ? outcome.result : input->game->result;
    for (int i = (int)assessment->skipped; i < outcome.move_count; i++) {
        const Position position = game_position(input->game, i);
        if (!assess_move(assessment, &position, input->game->position.moves.points[i], result))
            return error_set(error, "out of memory");
    }
    assessment->games++;
    return true;
}

/* The score per unit of log-odds that makes the results likeliest, by bisection on its inverse. */
static double fitted_scale(const Assessment *assessment)
{
    double low = 1.0 / SCORE_ESTIMATE_MAX, high = 1;
    for (int step = 0; step < 40; step++) {
        const double middle = (low + high) / 2;
        double slope = 0;
        for (int score = -SCORE_ESTIMATE_MAX; score <= SCORE_ESTIMATE_MAX; score++) {
            const Outcomes *const outcomes = &assessment->by_score[score + SCORE_ESTIMATE_MAX];
            slope += score *
                     (outcomes->actual - (double)outcomes->positions / (1 + exp(-score * middle)));
        }
        *(slope > 0 ? &low : &high) = middle;
    }
    return 1 / low;
}

static void gather_bands(const Assessment *assessment, Outcomes bands[BANDS])
{
    for (int score = -SCORE_ESTIMATE_MAX; score <= SCORE_ESTIMATE_MAX; score++) {
        const Outcomes *const outcomes = &assessment->by_score[score + SCORE_ESTIMATE_MAX];
        Outcomes *const band = &bands[min_int((int)(score_win_rate(score) * BANDS), BANDS - 1)];
        band->positions += outcomes->positions;
        band->predicted += outcomes->predicted;
        band->actual += outcomes->actual;
    }
}

static void write_json(Buffer *out, const Assessment *assessment, const Outcomes bands[BANDS])
{
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_integer(&json, "games", assessment->games);
    json_integer(&json, "choices", assessment->choices);
    json_integer(&json, "agreements", assessment->agreements);
    json_number(&json, "fitted_scale", fitted_scale(assessment), 0);
    json_begin_list(&json, "bands");
    for (const Outcomes *band = bands; band < bands + BANDS; band++) {
        json_begin_object(&json, NULL);
        json_integer(&json, "positions", band->positions);
        json_number(&json, "predicted", band->predicted / (double)band->positions, 3);
        json_number(&json, "actual", band->actual / (double)band->positions, 3);
        json_end_object(&json);
    }
    json_end_list(&json);
    json_end_object(&json);
}

static void write_table(Buffer *out, const Assessment *assessment, const Outcomes bands[BANDS])
{
    buffer_printf(out,
                  "%" PRId64 " games. The policy's first choice was played in %.1f%% of %" PRId64
                  " unforced positions.\n\npredicted  actual  positions\n",
                  assessment->games,
                  100 * (double)assessment->agreements / (double)max_int64(assessment->choices, 1),
                  assessment->choices);
    for (const Outcomes *band = bands; band < bands + BANDS; band++)
        if (band->positions > 0)
            buffer_printf(out, "%8.1f%% %6.1f%% %10" PRId64 "\n",
                          100 * band->predicted / (double)band->positions,
                          100 * band->actual / (double)band->positions, band->positions);
    buffer_printf(out, "\nThese results fit %.0f points of score to a unit of log-odds.\n",
                  fitted_scale(assessment));
}

static ExitStatus assess(const Invocation *invocation, const Options *options,
                         Assessment *assessment)
{
    const ExitStatus status = inputs_answer(invocation, options, assess_game, assessment, NULL);
    if (assessment->games == 0)
        return status;
    Outcomes bands[BANDS] = {0};
    gather_bands(assessment, bands);
    Buffer out = {0};
    (options->is_json ? write_json : write_table)(&out, assessment, bands);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
    return status;
}

ExitStatus command_assess(Invocation *invocation)
{
    Assessment assessment = {.skipped = DEFAULT_SKIPPED};
    const Flag flags[] = {{"--skip", "N", "leave out each game's first N moves, as given ones (10)",
                           .integer = &assessment.skipped, .max = MAX_POINTS},
                          {0}};
    Options options;
    ExitStatus status = STATUS_DONE;
    if (!options_parse(invocation, flags, &options, &status))
        return status;
    assessment.limits = options.limits;
    if (!options.limits.turn_ms && !options.limits.nodes && !options.limits.depth)
        assessment.limits.nodes = DEFAULT_NODES;

    Error error = {"out of memory"};
    const PlayerSettings settings = options_settings(&options, assessment.limits);
    assessment.player = player_open(&settings, options.weights, &error);
    assessment.board = board_create(cpu_chosen_simd());
    status = assessment.player && assessment.board
                 ? assess(invocation, &options, &assessment)
                 : invocation_fail(invocation, "%s", error.message);
    board_destroy(assessment.board);
    player_destroy(assessment.player);
    return status;
}
