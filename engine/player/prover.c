#include "engine/player/prover.h"

#include "engine/platform/minmax.h"
#include "engine/player/limits.h"

enum { FIRST_ROUND_NODES = 256, ROUND_GROWTH = 3, REFINING_NODES = 5000, READING_NODES = 1000000 };

struct Prover {
    Solver *solver;
    Board *board;
};

Prover *prover_create(size_t table_bytes, Simd simd)
{
    Prover *const prover = malloc(sizeof *prover);
    if (!prover)
        return NULL;
    *prover = (Prover){solver_create(table_bytes), board_create(simd)};
    if (prover->solver && prover->board)
        return prover;
    prover_destroy(prover);
    return NULL;
}

void prover_destroy(Prover *prover)
{
    if (!prover)
        return;
    solver_destroy(prover->solver);
    board_destroy(prover->board);
    free(prover);
}

void prover_forget(Prover *prover)
{
    solver_forget(prover->solver);
}

Solution prover_solve(Prover *prover, const Position *position, SolveRequest request)
{
    board_load(prover->board, position);
    return solver_solve(prover->solver, prover->board, &request);
}

Solution prover_solve_threat(Prover *prover, const Position *position, SolveRequest request)
{
    Position passed = *position;
    passed.to_move = opponent(passed.to_move);
    return prover_solve(prover, &passed, request);
}

static Solution solve_after(Prover *prover, Point move, const SolveRequest *request)
{
    Board *const board = prover->board;
    if ((board_threats(board, board->to_move, cell_of(move)) & THREAT_FIVE) ||
        board->empty_count == 1)
        return (Solution){.result = SOLVED_NO_WIN};
    board_make(board, cell_of(move));
    const Solution reply = solver_solve(prover->solver, board, request);
    board_undo(board);
    return reply;
}

Solution prover_solve_after(Prover *prover, const Position *position, Point move,
                            SolveRequest request)
{
    board_load(prover->board, position);
    return solve_after(prover, move, &request);
}

void sweep_start(Sweep *sweep, const Position *position)
{
    *sweep = (Sweep){0};
    for (Point point = {0, 0}; point.y < position->grid.height; point.y++)
        for (point.x = 0; point.x < position->grid.width; point.x++)
            if (grid_at(&position->grid, point) == STONE_NONE &&
                !verdict_is_foul(position_judge(position, point)))
                sweep->moves[sweep->count++] = point;
}

void prover_sweep(Prover *prover, const Position *position, SolveRequest request, Sweep *sweep)
{
    board_load(prover->board, position);
    Purse purse = {.budget = request.budget};
    bool is_open = true;
    for (int64_t share = FIRST_ROUND_NODES; is_open; share *= ROUND_GROWTH) {
        is_open = false;
        for (int i = 0; i < sweep->count && purse_check(&purse, 1); i++) {
            if (sweep->replies[i].result != SOLVED_UNKNOWN)
                continue;
            request.budget.nodes =
                limit_tighter(share, purse.budget.nodes ? purse.budget.nodes - purse.nodes : 0);
            sweep->replies[i] = solve_after(prover, sweep->moves[i], &request);
            purse.nodes += max_int64(sweep->replies[i].nodes, 1);
            is_open |= sweep->replies[i].result == SOLVED_UNKNOWN;
        }
    }
    sweep->nodes += purse.nodes;
}

Variation prover_win(Prover *prover, const Position *position, SolveMode mode, Solution solution)
{
    const SolveRequest request = {.mode = mode,
                                  .budget.nodes = READING_NODES + solution.nodes,
                                  .refining_nodes = REFINING_NODES + solution.nodes / 8};
    Variation win;
    board_load(prover->board, position);
    const int plies = solver_line(prover->solver, prover->board, &request, &win.line);
    if (plies == 0)
        win.line = (MoveList){1, {cell_point(solution.move)}};
    win.score = score_win_in(plies ? plies : solution.plies);
    return win;
}

Variation prover_loss(Prover *prover, const Position *position, Point move, SolveMode mode,
                      Solution reply)
{
    Position after = *position;
    position_play(&after, move);
    const Variation win = prover_win(prover, &after, mode, reply);
    return variation_through(move, &win);
}

Variation variation_through(Point move, const Variation *reply)
{
    const int one_ply = score_is_win(reply->score) - score_is_loss(reply->score);
    Variation through = {.score = one_ply - reply->score, .line = {1, {move}}};
    for (int i = 0; i < min_int(reply->line.count, MAX_POINTS - 1); i++)
        moves_add(&through.line, reply->line.points[i]);
    return through;
}
