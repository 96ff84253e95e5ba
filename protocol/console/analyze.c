/* `sente analyze`: the best moves, or a win rate for every cell. */
#include "engine/platform/minmax.h"
#include "engine/player/analysis.h"
#include "protocol/console/commands.h"
#include "protocol/console/database.h"
#include "protocol/console/inputs.h"
#include "protocol/console/opening_advice.h"
#include "protocol/console/ranked_moves.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"
#include "protocol/terminal/board_view.h"
#include "protocol/terminal/live_text.h"
#include "protocol/terminal/terminal.h"

#include <inttypes.h>

enum { DEFAULT_TOP = 5, DEFAULT_MS = 2000 };

typedef struct {
    Options options;
    Limits limits;
    int64_t top;
    bool wants_all, is_distinct;
    Player *player;
    Database database;
    LiveText live;

    const Input *input;
    Position position;
    GameOutcome outcome; /* Without a result while there is a move to play. */
    Analysis analysis;
} Analyzer;

static void write_fouls_json(Json *json, const Position *position)
{
    MoveList fouls;
    rules_list_fouls(&position->grid, position->rule, position->to_move, &fouls);
    json_begin_list(json, "forbidden");
    for (int i = 0; i < fouls.count; i++) {
        json_begin_object(json, NULL);
        json_cell(json, "move", fouls.points[i]);
        json_text(json, "reason", foul_name(position_judge(position, fouls.points[i])));
        json_end_object(json);
    }
    json_end_list(json);
}

static void write_json(Buffer *out, const Analyzer *analyzer, const Input *input)
{
    const Analysis *analysis = &analyzer->analysis;
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_text(&json, "source", input->source);
    json_text(&json, "to_move", analyzer->position.to_move == BLACK ? "black" : "white");
    if (analyzer->outcome.result != RESULT_NONE)
        json_text(&json, "result", result_name(analyzer->outcome.result));
    ranked_moves_json(&json, &analyzer->position, analysis);
    write_fouls_json(&json, &analyzer->position);
    if (analyzer->database.path)
        json_bool(&json, "from_db", analysis->is_recalled);
    json_integer(&json, "depth", analysis->depth);
    json_integer(&json, "nodes", analysis->nodes);
    json_integer(&json, "ms", analysis->elapsed_us / 1000);
    json_end_object(&json);
}

static void label_heat(BoardView *view, const Variation *move)
{
    const Point point = move->line.points[0];
    char text[16];
    if (score_is_mate(move->score))
        (void)snprintf(text, sizeof text, "%s", move->score > 0 ? "W" : "L");
    else
        (void)snprintf(text, sizeof text, "%d",
                       clamp_int((int)lround(100 * score_win_rate(move->score)), 1, 99));
    board_view_label(view, point, TONE_HEAT, text);
    view->labels[point.y][point.x].heat = (float)score_win_rate(move->score);
}

static void write_board(Buffer *out, const Analyzer *analyzer)
{
    BoardView view;
    board_view_start(&view, &analyzer->position);
    board_view_mark_fouls(&view, analyzer->position.rule);
    for (int i = 0; analyzer->wants_all && i < analyzer->analysis.count; i++)
        label_heat(&view, &analyzer->analysis.moves[i]);
    if (!analyzer->wants_all)
        ranked_moves_label(&view, &analyzer->analysis);
    board_view_draw(&view, terminal_has_colour(stdout), out);
    if (analyzer->wants_all && analyzer->analysis.count > 0)
        buffer_add(out, "Win rates in percent; W is a proven win and L a proven loss.\n");
    write_fouls(out, &analyzer->position.grid, analyzer->position.rule);
}

static void write_moves(Buffer *out, const Analyzer *analyzer)
{
    const Analysis *analysis = &analyzer->analysis;
    ranked_moves_write(out, &analyzer->position, analysis, (int)analyzer->top);
    if (analysis->is_recalled)
        buffer_add(out, "\nFrom the database, with no search\n");
    else
        buffer_printf(out, "\nDepth %d, %" PRId64 " nodes, %" PRId64 " ms\n", analysis->depth,
                      analysis->nodes, analysis->elapsed_us / 1000);
    if (analysis->depth == 0 && !analysis->is_recalled)
        buffer_add(out, "The budget ended before every move was searched: some are guesses.\n");
}

static void write_text(Buffer *out, const Analyzer *analyzer, const Input *input)
{
    write_position_title(out, &analyzer->position, input);
    write_board(out, analyzer);
    if (analyzer->outcome.result != RESULT_NONE)
        buffer_printf(out,
                      "\nThe game is over: %s (%s).\n--after N analyzes an earlier position.\n",
                      result_name(analyzer->outcome.result),
                      outcome_phrase(input->game, analyzer->outcome).text);
    else if (analyzer->analysis.count == 0)
        buffer_add(out, "\nEvery empty point is forbidden, so Black loses.\n");
    else
        write_moves(out, analyzer);
}

static void show_depth(void *context, const Analysis *so_far)
{
    Analyzer *analyzer = context;
    Buffer frame = {0};
    (void)so_far;
    write_text(&frame, analyzer, analyzer->input);
    buffer_add(&frame, "Ctrl-C stops here.\n");
    progress_clear(analyzer->input->progress);
    live_text_draw(&analyzer->live, &frame);
    buffer_free(&frame);
}

static bool analyze_input(void *context, const Input *input, Buffer *out, Error *error)
{
    Analyzer *analyzer = context;
    Game game = *input->game;
    game.draw_after = MAX_POINTS; /* Renju's limit belongs to tournaments, not to study. */
    analyzer->position = game.position;
    analyzer->outcome = game_outcome(&game);
    if (!options_apply_opening(&analyzer->options, &game, error))
        return false;
    if (analyzer->options.opening.rule != OPENING_FREE && !game_is_in_free_play(&game))
        return advice_write(analyzer->player, &game, analyzer->limits, input,
                            analyzer->options.is_json, out, error);

    Analysis *analysis = &analyzer->analysis;
    ranking_clear(analysis);
    analyzer->input = input;
    const bool is_live = !analyzer->options.is_json && terminal_is_interactive(stdout);
    const AnalysisRequest request = {.limits = analyzer->limits,
                                     .wanted =
                                         analyzer->wants_all ? MAX_POINTS : (int)analyzer->top,
                                     .is_for_offers = analyzer->is_distinct,
                                     .stop = input->stop,
                                     .on_depth = is_live ? show_depth : NULL,
                                     .context = analyzer};
    player_start_afresh(analyzer->player, &analyzer->position, analyzer->limits);
    const bool is_done = analyzer->outcome.result != RESULT_NONE ||
                         analysis_run(analyzer->player, &analyzer->position, &request, analysis);
    live_text_clear(&analyzer->live);
    if (!is_done)
        return error_set(error, "out of memory");

    if (analyzer->options.is_json)
        write_json(out, analyzer, input);
    else
        write_text(out, analyzer, input);
    return true;
}

static ExitStatus run(Invocation *invocation, Analyzer *analyzer)
{
    bool has_top = false, has_time = false;
    int64_t time_ms = 0;
    const char *opening = NULL, *offers = NULL;
    const Flag flags[] = {
        {"--top", "N", "how many of the best moves (default 5)", .is_given = &has_top,
         .integer = &analyzer->top, .min = 1, .max = MAX_POINTS},
        {"--all", NULL, "every legal cell, as a heat map", .is_given = &analyzer->wants_all},
        {"--distinct", NULL, "one of each set of symmetric moves, as for renju's offers",
         .is_given = &analyzer->is_distinct},
        {"--opening", "RULE", "advise on the next step of an opening rule, such as soosyrv",
         .text = &opening},
        {"--offers", "N|CELLS", "the number of fifth moves declared, or those offered",
         .text = &offers},
        {"--time", "TIME", "for one position: milliseconds, or as 10s or 2m; 0 until Ctrl-C",
         .is_given = &has_time, .duration = &time_ms, .max = MAX_TIME_MS},
        database_flag(&analyzer->database),
        {0},
    };
    ExitStatus status;
    analyzer->top = DEFAULT_TOP;
    static const char *const OWN[] = {"--time", NULL};
    if (!options_parse_without(invocation, flags, OWN, &analyzer->options, &status))
        return status;
    if (has_top && analyzer->wants_all)
        return invocation_misuse(invocation, "give --top or --all, not both");

    Error error;
    if (!options_set_opening(&analyzer->options, opening, &error) ||
        !advice_parse_offers(offers, &analyzer->options, &error))
        return invocation_misuse(invocation, "%s", error.message);
    analyzer->options.limits.turn_ms = time_ms;
    analyzer->limits = options_limits(&analyzer->options, has_time ? 0 : DEFAULT_MS);
    analyzer->player = options_create_analyst(&analyzer->options, analyzer->limits, &error);
    status = analyzer->player && database_open(&analyzer->database, STORE_WRITE, &analyzer->options,
                                               analyzer->player, &error)
                 ? inputs_answer(invocation, &analyzer->options, analyze_input, analyzer, NULL)
                 : invocation_fail(invocation, "%s", error.message);
    player_destroy(analyzer->player);
    return database_close(&analyzer->database, invocation, status);
}

ExitStatus command_analyze(Invocation *invocation)
{
    Analyzer *analyzer = calloc(1, sizeof *analyzer);
    const ExitStatus status =
        analyzer ? run(invocation, analyzer) : invocation_fail(invocation, "out of memory");
    free(analyzer);
    return status;
}
