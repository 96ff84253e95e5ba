#include "engine/solver/solver.h"

#include "engine/board/tactics.h"
#include "engine/platform/key_map.h"
#include "engine/platform/minmax.h"
#include "engine/solver/line.h"
#include "engine/solver/threats.h"

#include <stdlib.h>

struct Solver {
    Purse purse;
    Vcf *vcf;
    ProofTable table;
};

Solver *solver_create(size_t table_bytes)
{
    Solver *const solver = calloc(1, sizeof *solver);
    if (!solver)
        return NULL;
    const size_t vcf_bytes = table_bytes / 8;
    solver->vcf = vcf_create(vcf_bytes, &solver->purse);
    if (solver->vcf && proof_table_create(&solver->table, table_bytes - vcf_bytes))
        return solver;
    solver_destroy(solver);
    return NULL;
}

void solver_destroy(Solver *solver)
{
    if (!solver)
        return;
    vcf_destroy(solver->vcf);
    proof_table_destroy(&solver->table);
    free(solver);
}

void solver_forget(Solver *solver)
{
    vcf_forget(solver->vcf);
    proof_table_forget(&solver->table);
}

static Vct start(Solver *solver, Board *board, const SolveRequest *request)
{
    solver->purse = (Purse){.budget = request->budget};
    return (Vct){
        .table = &solver->table,
        .vcf = solver->vcf,
        .purse = &solver->purse,
        .board = board,
        .evaluator = request->evaluator,
        .attacker = board->to_move,
        .horizon = request->most_plies ? board->empty_count - request->most_plies + MAX_POINTS : 0};
}

/* The attacker plays the odd plies, and none past a full board. */
static int fit_to_board(const Board *board, int plies)
{
    return min_int(plies, (board->empty_count - 1) | 1);
}

Solution solver_solve(Solver *solver, Board *board, const SolveRequest *request)
{
    const Vct vct = start(solver, board, request);
    solver->table.age++;
    const Standing standing = attack_solve(&vct, request->mode);
    if (standing.efforts[PROOF] != 0)
        return (Solution){.result = standing.efforts[DISPROOF] ? SOLVED_UNKNOWN : SOLVED_NO_WIN,
                          .nodes = solver->purse.nodes};
    return (Solution){SOLVED_WIN, standing.move, fit_to_board(board, standing.plies),
                      solver->purse.nodes};
}

bool solver_shorten(Solver *solver, Board *board, SolveRequest *request, Solution *win)
{
    SolveRequest bounded = *request;
    for (bounded.most_plies = 3; bounded.most_plies < win->plies; bounded.most_plies += 2) {
        if (request->budget.nodes)
            bounded.budget.nodes = max_int64(request->budget.nodes - win->nodes, 1);
        Solution shorter = solver_solve(solver, board, &bounded);
        shorter.nodes = win->nodes += shorter.nodes;
        if (shorter.result == SOLVED_UNKNOWN)
            return false;
        if (shorter.result == SOLVED_WIN) {
            *win = shorter;
            request->most_plies = bounded.most_plies;
        }
    }
    return true;
}

int solver_line(Solver *solver, Board *board, const SolveRequest *request, MoveList *line)
{
    const Vct vct = start(solver, board, request);
    return fit_to_board(board, line_read(&vct, request->mode, request->refining_nodes, line));
}

/* From here on, a win is read out of the searches' tables as a proof. */

enum { OFF_LINE = MAX_POINTS };

typedef struct {
    const Vct *vct;
    const MoveList *main_line;
    GameTree *proof;
    KeyMap written;
} Writer;

/* The defences of a position that the attacker is known to win. False when the purse ran out. */
static bool list_defences(const Vct *vct, CellList *defences)
{
    Choices choices;
    threats_list_defences(vct->vcf, vct->board, (Reach){0}, &choices);
    if (choices.outcome == OUTCOME_ATTACK_FAILS)
        threats_list_defences(vct->vcf, vct->board, (Reach){VCF_UNLIMITED, false}, &choices);
    *defences = choices.moves;
    return choices.outcome != OUTCOME_ATTACK_FAILS && !vct->purse->has_run_out;
}

/* The attacker's move in a position known to be won; NO_CELL when the purse ran out. */
static Cell winning_move(const Vct *vct)
{
    if (attack_quick_fours(vct))
        return vcf_first_move(vct->vcf);
    const Standing attack = attack_solve(vct, SOLVE_VCT);
    return attack.efforts[PROOF] == 0 ? attack.move : NO_CELL;
}

static bool write_children(Writer *writer, int node, int ply);

/* `ply` is the move's index in the main line, or OFF_LINE. */
static bool write_move(Writer *writer, int parent, Cell move, int ply)
{
    Board *const board = writer->vct->board;
    const int node = move ? tree_add_move(writer->proof, parent, cell_point(move)) : TREE_NO_NODE;
    if (node == TREE_NO_NODE || !key_map_reserve(&writer->written))
        return false;
    if (board_threats(board, board->to_move, move) & THREAT_FIVE)
        return true;
    const uint64_t key = board_key_after(board, move);
    writer->proof->nodes[node].transposes = (*key_map_at(&writer->written, key))++ > 0;
    if (writer->proof->nodes[node].transposes)
        return true;
    board_make(board, move);
    const bool is_written = write_children(writer, node, ply + 1);
    board_undo(board);
    return is_written;
}

static bool loses_to_fours(const Vct *vct, Cell defence)
{
    board_make(vct->board, defence);
    const bool loses = attack_quick_fours(vct) || (vct_known(vct).efforts[PROOF] != 0 &&
                                                   vcf_solve(vct->vcf, vct->board, false));
    board_undo(vct->board);
    return loses;
}

static bool write_children(Writer *writer, int node, int ply)
{
    const Vct *const vct = writer->vct;
    const MoveList *const line = writer->main_line;
    const Cell main_move = ply < line->count ? cell_of(line->points[ply]) : NO_CELL;
    if (vct->board->to_move == vct->attacker)
        return write_move(writer, node, main_move ? main_move : winning_move(vct), ply);

    CellList defences;
    if ((main_move && !write_move(writer, node, main_move, ply)) || !list_defences(vct, &defences))
        return false;
    for (int i = 0; i < defences.count; i++) {
        const Cell cell = defences.cells[i];
        if (cell != main_move && !loses_to_fours(vct, cell) &&
            !write_move(writer, node, cell, OFF_LINE))
            return false;
    }
    return true;
}

bool solver_prove(Solver *solver, Board *board, const SolveRequest *request,
                  const MoveList *main_line, GameTree *proof)
{
    Vct vct = start(solver, board, request);
    vct.horizon = 0; /* Off the main line, any win will do. */
    Writer writer = {.vct = &vct, .main_line = main_line, .proof = proof};
    const bool is_written = write_children(&writer, TREE_ROOT, 0);
    key_map_free(&writer.written);
    return is_written;
}
