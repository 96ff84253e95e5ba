/* What an engine does with a game: think, analyse, solve, defend and review. */
#include "engine/player/analysis.h"
#include "engine/player/decision.h"
#include "engine/player/defence.h"
#include "engine/player/review.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/review_words.h"
#include "protocol/library/actions.h"
#include "protocol/library/engine.h"
#include "protocol/library/game.h"

enum { RATE_DECIMALS = 4, REFINING_NODES = 5000 };

typedef struct {
    SenteEngine *engine;
    const Position *position;
} Job;

static bool begin(SenteEngine *engine, const SenteGame *game, int level)
{
    engine_begin(engine, level);
    return check_unfinished(&game->now, &engine->answer.error);
}

static void add_value(Json *json, int score)
{
    json_number(json, "win_rate", shown_win_rate(score), RATE_DECIMALS);
    json_text(json, "proven", score_is_mate(score) ? score_phrase(score).text : NULL);
}

static void add_variation(Json *json, const char *key, const Position *position,
                          const Variation *variation)
{
    const Point move = variation_move(variation);
    json_begin_object(json, key);
    json_cell(json, "move", move);
    add_value(json, variation->score);
    if (score_is_mate(variation->score))
        json_text(json, "why", proof_phrase(position, move, variation->score).text);
    if (variation->visits > 0)
        json_integer(json, "visits", variation->visits);
    json_cells(json, "line", variation->line.points, variation->line.count);
    json_end_object(json);
}

static void add_variations(Json *json, const char *key, const Position *position,
                           const Variation *variations, int count)
{
    json_begin_list(json, key);
    for (int i = 0; i < count; i++)
        add_variation(json, NULL, position, &variations[i]);
    json_end_list(json);
}

static const char *describe_search(const Job *job, const SearchResult *result)
{
    Json json = answer_begin_object(&job->engine->answer);
    json_integer(&json, "depth", result->depth);
    json_integer(&json, "nodes", result->nodes);
    json_integer(&json, "ms", result->elapsed_us / 1000);
    add_variations(&json, "moves", job->position, result->variations, result->count);
    return answer_end_object(&job->engine->answer, &json);
}

static void report_iteration(void *context, const SearchResult *result)
{
    const Job *const job = context;
    engine_report(job->engine, describe_search(job, result));
}

const char *sente_think(SenteEngine *engine, const SenteGame *game)
{
    if (!begin(engine, game, engine->settings.level))
        return NULL;
    Job job = {engine, &game->now.position};
    /* An opening's searches are of other positions. */
    const bool reports = engine->progress && game_is_in_free_play(&game->now);
    const SearchRequest request = {.limits = engine->limits,
                                   .stop = &engine->stop,
                                   .on_iteration = reports ? report_iteration : NULL,
                                   .context = &job};
    Decision decision;
    if (!player_decide(engine->player, &game->now, &request, &engine->random, &decision))
        return answer_lacks_memory(&engine->answer);
    actions_write_turn(answer_start(&engine->answer), &game->now, &decision.turn);
    return answer_text(&engine->answer);
}

static const char *describe_analysis(const Job *job, const Analysis *analysis)
{
    return describe_search(job, &(SearchResult){.depth = analysis->depth,
                                                .nodes = analysis->nodes,
                                                .elapsed_us = analysis->elapsed_us,
                                                .count = analysis->count,
                                                .variations = analysis->moves});
}

static void report_depth(void *context, const Analysis *so_far)
{
    const Job *const job = context;
    engine_report(job->engine, describe_analysis(job, so_far));
}

const char *sente_analyze(SenteEngine *engine, const SenteGame *game, int count)
{
    if (!begin(engine, game, MAX_LEVEL))
        return NULL;
    Job job = {engine, &game->now.position};
    const AnalysisRequest request = {.limits = engine->limits,
                                     .wanted = count > 0 && count < MAX_POINTS ? count : MAX_POINTS,
                                     .stop = &engine->stop,
                                     .on_depth = engine->progress ? report_depth : NULL,
                                     .context = &job};
    Analysis *const analysis = malloc(sizeof *analysis);
    const char *const text =
        analysis && analysis_run(engine->player, job.position, &request, analysis)
            ? describe_analysis(&job, analysis)
            : answer_lacks_memory(&engine->answer);
    free(analysis);
    return text;
}

static const char *solved_word(Solved solved)
{
    static const char *const WORDS[] = {
        [SOLVED_UNKNOWN] = "unknown", [SOLVED_WIN] = "win", [SOLVED_NO_WIN] = "none"};
    return WORDS[solved];
}

static bool build_proof(Solver *solver, Board *board, const SolveRequest *request,
                        const Position *position, const MoveList *line, SenteGame *proof)
{
    Game start = {.position = *position};
    start.position.moves.count = 0;
    start.position.rows = proof->defaults.rows;
    GameTree tree = {0};
    if (tree_start(&tree, &start.position) && solver_prove(solver, board, request, line, &tree)) {
        handle_adopt(proof, tree, &start);
        return true;
    }
    tree_free(&tree);
    return false;
}

static const char *solve_with(SenteEngine *engine, Solver *solver, Board *board, Position position,
                              SenteGame *proof)
{
    const Limits *const limits = &engine->limits;
    const int64_t deadline_us = limits->turn_ms ? clock_now_us() + limits->turn_ms * 1000 : 0;
    SolveRequest request = {.mode = SOLVE_VCT,
                            .budget = {limits->nodes, deadline_us, &engine->stop}};
    board_load(board, &position);
    const Solution solution = solver_solve(solver, board, &request);

    Json json = answer_begin_object(&engine->answer);
    json_text(&json, "result", solved_word(solution.result));
    json_integer(&json, "nodes", solution.nodes);
    if (solution.result == SOLVED_WIN) {
        /* The limits are for finding a win. Reading it out is a bounded job. */
        request.budget = (Budget){.stop = &engine->stop};
        request.refining_nodes = REFINING_NODES;
        Variation win;
        const int plies = solver_line(solver, board, &request, &win.line);
        if (plies == 0)
            win.line = (MoveList){1, {cell_point(solution.move)}};
        win.score = score_win_in(plies ? plies : solution.plies);
        add_variation(&json, "win", &position, &win);
        json_bool(&json, "has_proof",
                  proof && plies &&
                      build_proof(solver, board, &request, &position, &win.line, proof));
    }
    return answer_end_object(&engine->answer, &json);
}

const char *sente_solve(SenteEngine *engine, const SenteGame *game, SenteGame *proof)
{
    if (!begin(engine, game, MAX_LEVEL))
        return NULL;
    Solver *const solver = solver_create(engine->settings.table_bytes);
    Board *const board = board_create(cpu_chosen_simd());
    const char *const text = solver && board
                                 ? solve_with(engine, solver, board, game->now.position, proof)
                                 : answer_lacks_memory(&engine->answer);
    solver_destroy(solver);
    board_destroy(board);
    return text;
}

static const char *describe_defence(Answer *answer, const Position *position,
                                    const Defence *defence)
{
    Json json = answer_begin_object(answer);
    json_text(&json, "result", solved_word(defence->threat));
    if (defence->threat == SOLVED_WIN) {
        Position passed = *position;
        passed.to_move = opponent(passed.to_move);
        add_variation(&json, "threat", &passed, &defence->threat_line);
        add_variations(&json, "defences", position, defence->defences.moves,
                       defence->defences.count);
        json_begin_list(&json, "delays");
        for (int i = 0; i < defence->defences.count; i++) {
            const Point move = variation_move(&defence->defences.moves[i]);
            if (defence->fates[move.y][move.x] == FATE_DELAYS)
                json_cell(&json, NULL, move);
        }
        json_end_list(&json);
        json_cells(&json, "unknown", defence->unknown.points, defence->unknown.count);
    }
    return answer_end_object(answer, &json);
}

const char *sente_defend(SenteEngine *engine, const SenteGame *game)
{
    if (!begin(engine, game, MAX_LEVEL))
        return NULL;
    const Position *const position = &game->now.position;
    Defence *const defence = malloc(sizeof *defence);
    const bool is_found = defence && defence_find(engine->player, position, SOLVE_VCT,
                                                  engine->limits, &engine->stop, defence);
    const char *const text = is_found ? describe_defence(&engine->answer, position, defence)
                                      : answer_lacks_memory(&engine->answer);
    free(defence);
    return text;
}

static void report_reviewed(void *context, int moves_done)
{
    SenteEngine *const engine = context;
    Json json = answer_begin_object(&engine->answer);
    json_integer(&json, "done", moves_done);
    engine_report(engine, answer_end_object(&engine->answer, &json));
}

static const char *describe_review(Answer *answer, const GameReview *review)
{
    const Position *const end = &review->game.position;
    Json json = answer_begin_object(answer);
    json_begin_list(&json, "moves");
    for (int i = review->first; i < end->moves.count; i++) {
        const MoveReview *const move = &review->moves[i];
        const Position before = game_position(&review->game, i);
        json_begin_object(&json, NULL);
        json_integer(&json, "number", i + 1);
        json_text(&json, "colour", colour_word(before.to_move));
        json_cell(&json, "move", end->moves.points[i]);
        add_value(&json, move->score);
        json_text(&json, "verdict", grade_name(move->grade));
        json_bool(&json, "is_fault", grade_is_fault(move->grade));
        json_bool(&json, "loses_by_force", move->loses_by_force);
        if (move->best.line.count > 0)
            add_variation(&json, "best", &before, &move->best);
        json_cells(&json, "reply", move->reply.points, move->reply.count);
        json_end_object(&json);
    }
    json_end_list(&json);
    return answer_end_object(answer, &json);
}

const char *sente_review(SenteEngine *engine, const SenteGame *game)
{
    engine_begin(engine, MAX_LEVEL);
    player_forget(engine->player);
    GameReview *const review = calloc(1, sizeof *review);
    const bool is_done = review && review_game(engine->player, &game->now, engine->limits,
                                               &engine->stop, report_reviewed, engine, review);
    const char *const text =
        is_done ? describe_review(&engine->answer, review) : answer_lacks_memory(&engine->answer);
    free(review);
    return text;
}
