/* `sente solve`: forced wins, with their lines and proofs. */
#include "engine/platform/minmax.h"
#include "engine/platform/thread.h"
#include "engine/player/limits.h"
#include "engine/solver/solver.h"
#include "protocol/console/commands.h"
#include "protocol/console/database.h"
#include "protocol/console/inputs.h"
#include "protocol/console/output_kinds.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/json.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"
#include "protocol/formats/proof_sgf.h"
#include "protocol/formats/sgf_seal.h"
#include "protocol/formats/sgf_write.h"
#include "protocol/terminal/board_view.h"
#include "protocol/terminal/terminal.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_MS = 10000, REFINING_NODES = 500000 };

static const char *const RESULT_NAMES[] = {
    [SOLVED_UNKNOWN] = "unknown", [SOLVED_WIN] = "win", [SOLVED_NO_WIN] = "no-win"};

typedef struct {
    Options options;
    Limits limits;
    SolveMode mode;
    bool falls_back_on_threats; /* Where no fours win. */
    bool wants_shortest, uses_policy;
    OutputFile proofs;
    Database database;
    Monitor *database_lock;
} Session;

/* What one thread solves with, and what it has found. */
typedef struct {
    const Session *session;
    Solver *solver;
    Board *board;
    Player *player; /* Only to lend its evaluator; NULL without --policy. */
    int64_t counts[SOLVED_NO_WIN + 1];
    int64_t total_us;
} SolverThread;

typedef struct {
    Solution solution;
    MoveList line;
    int64_t elapsed_us;
    SolveMode mode;
    bool is_shortest, is_recalled, is_interrupted;
} Answer;

static void write_json(Buffer *out, const Session *session, const Input *input,
                       const Answer *answer)
{
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_text(&json, "source", input->source);
    json_text(&json, "to_move", input->game->position.to_move == BLACK ? "black" : "white");
    json_text(&json, "result", RESULT_NAMES[answer->solution.result]);
    json_cells(&json, "line", answer->line.points, answer->line.count);
    if (answer->solution.result == SOLVED_WIN)
        json_integer(&json, "plies", answer->solution.plies);
    if (answer->solution.result == SOLVED_WIN && session->wants_shortest)
        json_bool(&json, "shortest", answer->is_shortest);
    if (session->database.path)
        json_bool(&json, "from_db", answer->is_recalled);
    json_integer(&json, "nodes", answer->solution.nodes);
    json_number(&json, "ms", (double)answer->elapsed_us / 1000, 3);
    json_end_object(&json);
}

static void write_verdict(Buffer *out, const Session *session, const Position *position,
                          const Answer *answer)
{
    const char *mover = colour_name(position->to_move);
    const char *means = answer->mode == SOLVE_VCT ? "threats" : "fours";
    if (answer->solution.result == SOLVED_WIN)
        buffer_printf(out, "%s wins by %s: %s", mover, means,
                      pos_spaced_text(answer->line.points, answer->line.count).text);
    else if (answer->solution.result == SOLVED_NO_WIN)
        buffer_printf(out, "%s has no win by %s", mover, means);
    else
        buffer_printf(out, "Unknown: %s",
                      answer->is_interrupted ? "interrupted" : "the budget ran out");
    if (answer->solution.result == SOLVED_WIN && session->wants_shortest && !answer->is_shortest)
        buffer_add(out, "; a shorter win may exist");
    if (answer->is_recalled)
        buffer_add(out, " (from the database)\n");
    else
        buffer_printf(out, " (%" PRId64 " nodes, %.1f ms)\n", answer->solution.nodes,
                      (double)answer->elapsed_us / 1000);
}

static void write_text(Buffer *out, const Session *session, const Input *input,
                       const Answer *answer)
{
    const Position *start = &input->game->position;
    if (input->is_one_of_many) {
        buffer_printf(out, "%s: ", input->source);
        write_verdict(out, session, start, answer);
        return;
    }
    Position end = *start;
    Verdict last = VERDICT_WINS;
    for (int i = 0; i < answer->line.count; i++) {
        last = position_judge(&end, answer->line.points[i]);
        position_play(&end, answer->line.points[i]);
    }
    BoardView view;
    board_view_start(&view, &end);
    board_view_number_moves(&view, &end, start->moves.count);
    if (last != VERDICT_WINS || answer->line.count == 0)
        board_view_mark_fouls(&view, end.rule);
    buffer_printf(out, "%s to move, %s\n\n", colour_name(start->to_move),
                  board_phrase(start->rule, &start->grid).text);
    board_view_draw(&view, terminal_has_colour(stdout), out);
    buffer_add_char(out, '\n');
    write_verdict(out, session, start, answer);
    if (last != VERDICT_WINS)
        buffer_add(out, "Black may not block the last move.\n");
}

static bool keep_proof(SolverThread *thread, const Input *input, const SolveRequest *request,
                       const MoveList *line)
{
    GameTree proof = {0};
    const bool is_built = tree_start(&proof, &input->game->position) &&
                          solver_prove(thread->solver, thread->board, request, line, &proof);
    if (is_built)
        proof_sgf_write(input->attachment, &proof, input->source);
    tree_free(&proof);
    return is_built;
}

static bool read_line(SolverThread *thread, SolveRequest request, Answer *answer)
{
    request.budget = (Budget){.stop = request.budget.stop};
    request.refining_nodes = REFINING_NODES;
    answer->solution.plies = solver_line(thread->solver, thread->board, &request, &answer->line);
    return answer->solution.plies > 0;
}

/* False when the line of a win could not be read. */
static bool search(SolverThread *thread, SolveRequest request, Answer *answer)
{
    const Session *session = thread->session;
    answer->solution = solver_solve(thread->solver, thread->board, &request);
    answer->is_shortest = request.mode == SOLVE_SHORTEST_VCF;
    if (answer->solution.result != SOLVED_WIN)
        return true;
    if (!read_line(thread, request, answer))
        return false;
    if (session->wants_shortest && !answer->is_shortest)
        answer->is_shortest =
            solver_shorten(thread->solver, thread->board, &request, &answer->solution);
    return request.most_plies == 0 || read_line(thread, request, answer);
}

/* A proof needs the solver's tables, so --proof always searches. */
static bool recall_or_search(SolverThread *thread, const Position *position, SolveRequest request,
                             Answer *answer)
{
    const Session *session = thread->session;
    *answer = (Answer){.mode = request.mode};
    if (!session->database.file)
        return search(thread, request, answer);
    Store *store = store_file_store(session->database.file);
    Variation win = {0};
    monitor_lock(session->database_lock);
    const Solved known = store_recall_solved(
        store, position, judge_of_solver(request.mode, session->wants_shortest), &win);
    monitor_unlock(session->database_lock);
    if (known == SOLVED_NO_WIN || (known == SOLVED_WIN && !session->proofs.path)) {
        answer->solution = (Solution){.result = known, .plies = score_mate_plies(win.score)};
        answer->line = win.line;
        answer->is_shortest = answer->is_recalled = true;
        return true;
    }
    if (!search(thread, request, answer))
        return false;
    const Solved result = answer->solution.result;
    const bool is_final = session->wants_shortest && (answer->is_shortest || result != SOLVED_WIN);
    win = (Variation){.score = score_win_in(answer->solution.plies), .line = answer->line};
    monitor_lock(session->database_lock);
    store_add_solved(store, position, judge_of_solver(request.mode, is_final), result, &win);
    monitor_unlock(session->database_lock);
    return true;
}

static bool find_answer(SolverThread *thread, const Input *input, Answer *answer)
{
    const Session *session = thread->session;
    SolveRequest request = {.mode = session->mode,
                            .budget = {.nodes = session->limits.nodes, .stop = input->stop}};
    board_load(thread->board, &input->game->position);
    if (session->uses_policy) {
        request.evaluator = player_evaluator(thread->player);
        if (!request.evaluator)
            return false;
        request.evaluator->reset(request.evaluator, thread->board);
    }
    solver_forget(thread->solver);

    const int64_t started_us = clock_now_us();
    if (session->limits.turn_ms)
        request.budget.deadline_us = started_us + 1000 * session->limits.turn_ms;
    const Position *position = &input->game->position;
    if (!recall_or_search(thread, position, request, answer))
        return false;
    if (answer->solution.result == SOLVED_NO_WIN && session->falls_back_on_threats) {
        const int64_t spent = answer->solution.nodes;
        request.mode = SOLVE_VCT;
        request.budget.nodes =
            request.budget.nodes ? max_int64(request.budget.nodes - spent, 1) : 0;
        if (!recall_or_search(thread, position, request, answer))
            return false;
        answer->solution.nodes += spent;
    }
    const bool wins = answer->solution.result == SOLVED_WIN;
    request.budget = (Budget){.stop = input->stop};
    answer->elapsed_us = clock_now_us() - started_us;
    return !wins || !session->proofs.path || keep_proof(thread, input, &request, &answer->line);
}

static bool solve_input(void *context, const Input *input, Buffer *out, Error *error)
{
    SolverThread *thread = context;
    const Session *session = thread->session;
    const GameOutcome outcome = game_outcome(input->game);
    if (outcome.result != RESULT_NONE && outcome.result != RESULT_DRAW)
        return error_set(error, "the game is over: %s (%s)", result_name(outcome.result),
                         outcome_phrase(input->game, outcome).text);
    Answer answer = {0};
    const bool is_found = find_answer(thread, input, &answer);
    if (atomic_load(input->stop) && (!is_found || answer.solution.result == SOLVED_UNKNOWN))
        answer = (Answer){.solution.nodes = answer.solution.nodes,
                          .elapsed_us = answer.elapsed_us,
                          .is_interrupted = true};
    else if (!is_found)
        return error_set(error, "out of memory");
    thread->counts[answer.solution.result]++;
    thread->total_us += answer.elapsed_us;
    if (session->options.is_json)
        write_json(out, session, input, &answer);
    else
        write_text(out, session, input, &answer);
    return true;
}

static void print_summary(const Session *session, const SolverThread *threads, InputTally tally)
{
    SolverThread all = {0};
    for (const SolverThread *thread = threads; thread < threads + session->options.player.threads;
         thread++) {
        for (Solved result = SOLVED_UNKNOWN; result <= SOLVED_NO_WIN; result++)
            all.counts[result] += thread->counts[result];
        all.total_us += thread->total_us;
    }
    Buffer text = {0};
    buffer_printf(&text,
                  "%s%" PRId64 " positions: %" PRId64 " win, %" PRId64 " no-win, %" PRId64
                  " unknown, %" PRId64 " bad; %.3f s of solving\n",
                  session->options.is_json ? "" : "\n", tally.answered + tally.failed,
                  all.counts[SOLVED_WIN], all.counts[SOLVED_NO_WIN], all.counts[SOLVED_UNKNOWN],
                  tally.failed, (double)all.total_us / 1e6);
    terminal_print(session->options.is_json ? stderr : stdout, &text);
    buffer_free(&text);
}

static bool parse(Invocation *invocation, Session *session, ExitStatus *status)
{
    enum { MODE_VCF, MODE_VCT };
    int mode = MODE_VCT;
    bool has_mode = false;
    const Flag flags[] = {
        {"--mode", "vcf|vct", "win by fours, or by any threats (default)", .is_given = &has_mode,
         .choice = &mode},
        {"--shortest", NULL, "the shortest win: by fours if they win, unless --mode says which",
         .is_given = &session->wants_shortest},
        {"--proof", "FILE", "write each win's whole tree as SGF", .text = &session->proofs.path},
        {"--policy", NULL, "let the evaluator order the threats",
         .is_given = &session->uses_policy},
        database_flag(&session->database),
        {0},
    };
    static const char *const UNUSED[] = {"--depth", "--search", NULL};
    if (!options_parse_without(invocation, flags, UNUSED, &session->options, status))
        return false;
    session->falls_back_on_threats = session->wants_shortest && !has_mode;
    session->mode = mode == MODE_VCT && !session->falls_back_on_threats ? SOLVE_VCT
                    : session->wants_shortest                           ? SOLVE_SHORTEST_VCF
                                                                        : SOLVE_VCF;
    session->limits = options_limits(&session->options, DEFAULT_MS);

    Error error;
    *status = STATUS_DONE;
    if (session->uses_policy && session->mode != SOLVE_VCT)
        *status = invocation_misuse(invocation, "--policy needs --mode vct");
    else if (!session->uses_policy && (session->options.has_evaluator || session->options.weights))
        *status = invocation_misuse(invocation, "--evaluator and --weights need --policy");
    else if (session->proofs.path && !sgf_check_name(session->proofs.path, &error))
        *status = invocation_misuse(invocation, "%s", error.message);
    else if (!inputs_check_output(invocation, &session->proofs, &error) ||
             !outputs_check(&session->proofs, 1, &session->database.path, 1, &error))
        *status = invocation_fail(invocation, "%s", error.message);
    return *status == STATUS_DONE;
}

static bool prepare_thread(const Session *session, SolverThread *thread, Error *error)
{
    thread->session = session;
    const Options *options = &session->options;
    thread->solver = solver_create(
        options->has_memory ? options->player.table_bytes / options->player.threads
                            : budget_table_bytes((MemoryBudget){0}, &session->limits, 0));
    thread->board = board_create(cpu_chosen_simd());
    if (!thread->solver || !thread->board)
        return error_set(error, "out of memory");
    if (session->uses_policy)
        thread->player = player_open(&session->options.player, session->options.weights, error);
    return !session->uses_policy || thread->player;
}

static ExitStatus run(const Invocation *invocation, const Session *session, SolverThread *threads,
                      InputTeam *team)
{
    Error error;
    for (int i = 0; i < team->thread_count; i++) {
        team->contexts[i] = &threads[i];
        if (!prepare_thread(session, &threads[i], &error))
            return invocation_fail(invocation, "%s", error.message);
    }

    const ExitStatus status = inputs_answer_together(invocation, &session->options, team);
    if (team->tally.answered + team->tally.failed > 1)
        print_summary(session, threads, team->tally);
    else if (team->tally.answered == 1 && team->thread_count > 1)
        (void)fputs("Each thread takes its own positions, so this one used a single thread.\n",
                    stderr);
    if (!session->proofs.path || team->tally.answered == 0)
        return status;
    if (team->attachments.length == 0 && !team->attachments.has_failed) {
        terminal_print_line(stderr, "No win, so %s was not written.", session->proofs.path);
        return status;
    }
    sgf_seal(&team->attachments);
    if (!output_save(&session->proofs, &team->attachments, &error))
        return invocation_fail(invocation, "%s", error.message);
    return status;
}

ExitStatus command_solve(Invocation *invocation)
{
    Session session = {.proofs.kind = &OUTPUT_PROOFS};
    ExitStatus status;
    if (!parse(invocation, &session, &status))
        return status;
    SolverThread threads[MAX_SEARCH_THREADS] = {0};
    InputTeam team = {.answer = solve_input, .thread_count = session.options.player.threads};
    Error error = {"out of memory"};
    session.database_lock = monitor_create();
    status = session.database_lock &&
                     database_open(&session.database, STORE_WRITE, &session.options, NULL, &error)
                 ? run(invocation, &session, threads, &team)
                 : invocation_fail(invocation, "%s", error.message);
    if (session.database_lock)
        monitor_destroy(session.database_lock);
    for (SolverThread *thread = threads; thread < threads + team.thread_count; thread++) {
        solver_destroy(thread->solver);
        board_destroy(thread->board);
        player_destroy(thread->player);
    }
    buffer_free(&team.attachments);
    return database_close(&session.database, invocation, status);
}
