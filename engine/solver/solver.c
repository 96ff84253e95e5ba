#include "engine/solver/solver.h"

#include "engine/board/tactics.h"
#include "engine/platform/key_map.h"
#include "engine/solver/threats.h"
#include "engine/solver/vct.h"

#include <stdlib.h>

struct Solver {
    Meter meter;
    Vcf *vcf;
    ProofTable table;
};

Solver *solver_create(size_t table_bytes)
{
    Solver *const solver = calloc(1, sizeof *solver);
    if (!solver)
        return NULL;
    const size_t vcf_bytes = table_bytes / 8;
    solver->vcf = vcf_create(vcf_bytes, &solver->meter);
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
    solver->meter = (Meter){.budget = request->budget};
    return (Vct){.table = &solver->table,
                 .vcf = solver->vcf,
                 .meter = &solver->meter,
                 .board = board,
                 .evaluator = request->evaluator,
                 .attacker = board->to_move};
}

static Standing won_by_fours(const Vct *vct, int plies)
{
    return standing_settled(PROOF, vcf_first_move(vct->vcf), plies);
}

/* The plies of a win by fours that a narrow search finds, or 0. */
static int quick_fours(const Vct *vct)
{
    return vcf_search(vct->vcf, vct->board, &(VcfQuery){.attacker = vct->attacker});
}

/* A position with very many fours must not keep the search from its threats. */
static int fours_within_share(const Vct *vct, bool wants_shortest)
{
    enum { MOST_NODES = 20000, SHARES = 4 };
    Meter *const meter = vct->meter;
    const Budget whole = meter->budget;
    const int64_t share = whole.nodes ? (whole.nodes - meter->nodes) / SHARES : MOST_NODES;
    if (share == 0)
        return 0;
    *meter = (Meter){.budget = whole, .nodes = meter->nodes};
    meter->budget.nodes = meter->nodes + (share < MOST_NODES ? share : MOST_NODES);
    const int plies = vcf_solve(vct->vcf, vct->board, wants_shortest);
    *meter = (Meter){.budget = whole, .nodes = meter->nodes};
    return plies;
}

/* Solves for the attacker, who is to move. */
static Standing solve_attack(const Vct *vct, SolveMode mode)
{
    if (mode == SOLVE_VCT) {
        const Standing known = vct_known(vct);
        if (known.efforts[PROOF] == 0)
            return known;
        const int plies = fours_within_share(vct, false);
        return plies ? won_by_fours(vct, plies) : vct_search(vct);
    }
    const int plies = vcf_solve(vct->vcf, vct->board, mode == SOLVE_SHORTEST_VCF);
    if (plies)
        return won_by_fours(vct, plies);
    return vct->meter->has_run_out ? standing_unknown() : standing_settled(DISPROOF, NO_CELL, 0);
}

Solution solver_solve(Solver *solver, Board *board, const SolveRequest *request)
{
    const Vct vct = start(solver, board, request);
    solver->table.age++;
    const Standing standing = solve_attack(&vct, request->mode);
    if (standing.efforts[PROOF] != 0)
        return (Solution){.result = standing.efforts[DISPROOF] ? SOLVED_UNKNOWN : SOLVED_NO_WIN,
                          .nodes = solver->meter.nodes};
    /* The attacker plays the odd plies, and none past a full board. */
    const int most_plies = (board->empty_count - 1) | 1;
    return (Solution){SOLVED_WIN, standing.move,
                      standing.plies < most_plies ? standing.plies : most_plies,
                      solver->meter.nodes};
}

/* From here on, a win is read out of the searches' tables as a line or a proof. */

enum { OFF_LINE = MAX_POINTS };

typedef struct {
    const Vct *vct;
    const MoveList *main_line;
    GameTree *proof;
    KeyMap written;
} Writer;

/* The defences of a position that the attacker is known to win. False when the meter ran out. */
static bool list_defences(const Vct *vct, CellList *defences)
{
    Choices choices;
    threats_list_defences(vct->vcf, vct->board, 0, &choices);
    if (choices.outcome == OUTCOME_ATTACK_FAILS)
        threats_list_defences(vct->vcf, vct->board, VCF_UNLIMITED, &choices);
    *defences = choices.moves;
    return choices.outcome != OUTCOME_ATTACK_FAILS && !vct->meter->has_run_out;
}

static Cell first_legal(Board *board, const CellSet *cells)
{
    CellSet legal = *cells;
    fouls_remove(board, &legal);
    CellList list;
    cellset_list(&legal, &list);
    return list.cells[0];
}

/* What a person would try against a threat that nothing stops. NO_CELL when all that could stop a
 * five is forbidden. */
static Cell hopeless_defence(const Vct *vct)
{
    Board *const board = vct->board;
    CellSet cells = {0};
    if (board_has_five(board, vct->attacker)) {
        board_find(board, vct->attacker, THREAT_FIVE, &cells);
        return first_legal(board, &cells);
    }
    if (quick_fours(vct))
        cellset_add(&cells, vcf_first_move(vct->vcf));
    const Cell block = first_legal(board, &cells);
    return block ? block : first_legal(board, &board->empty);
}

/* The longest defence, leaving aside fours that only put off the end. */
static Cell main_defence(const Vct *vct)
{
    Board *const board = vct->board;
    const bool is_forced = board_has_five(board, vct->attacker);
    CellList defences;
    Cell longest = NO_CELL;
    int most_plies = -1;
    list_defences(vct, &defences);
    for (int i = 0; i < defences.count; i++) {
        const Cell cell = defences.cells[i];
        if (!is_forced && (board_threats(board, board->to_move, cell) & THREAT_FOUR))
            continue;
        board_make(board, cell);
        const int plies = vct_known(vct).plies;
        board_undo(board);
        if (plies > most_plies) {
            longest = cell;
            most_plies = plies;
        }
    }
    return longest ? longest : hopeless_defence(vct);
}

/* The attacker's move in a position known to be won; NO_CELL when the meter ran out. */
static Cell winning_move(const Vct *vct, SolveMode mode)
{
    if (mode == SOLVE_VCT && quick_fours(vct))
        return vcf_first_move(vct->vcf);
    const Standing attack = solve_attack(vct, mode);
    return attack.efforts[PROOF] == 0 ? attack.move : NO_CELL;
}

/* The same, but a line of threats ends with the fewest fours where those are cheap to find. */
static Cell main_attack(const Vct *vct, SolveMode mode)
{
    if (mode == SOLVE_VCT && quick_fours(vct) && fours_within_share(vct, true))
        return vcf_first_move(vct->vcf);
    return winning_move(vct, mode);
}

bool solver_line(Solver *solver, Board *board, const SolveRequest *request, MoveList *line)
{
    const Vct vct = start(solver, board, request);
    bool is_complete = false;
    line->count = 0;
    while (!is_complete) {
        const bool attacks = board->to_move == vct.attacker;
        const Cell move = attacks ? main_attack(&vct, request->mode) : main_defence(&vct);
        is_complete = move ? board_threats(board, board->to_move, move) & THREAT_FIVE : !attacks;
        if (move == NO_CELL)
            break;
        line->points[line->count++] = cell_point(move);
        board_make(board, move);
    }
    for (int i = 0; i < line->count; i++)
        board_undo(board);
    return is_complete && !solver->meter.has_run_out;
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
    const bool loses = quick_fours(vct) || (vct_known(vct).efforts[PROOF] != 0 &&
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
        return write_move(writer, node, main_move ? main_move : winning_move(vct, SOLVE_VCT), ply);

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
    const Vct vct = start(solver, board, request);
    Writer writer = {.vct = &vct, .main_line = main_line, .proof = proof};
    const bool is_written = write_children(&writer, TREE_ROOT, 0);
    key_map_free(&writer.written);
    return is_written;
}
