#include "engine/solver/solver.h"

#include "engine/solver/readout.h"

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
    solver->meter = meter_start(&request->budget);
    return (Vct){.table = &solver->table,
                 .vcf = solver->vcf,
                 .meter = &solver->meter,
                 .board = board,
                 .evaluator = request->evaluator,
                 .attacker = board->to_move};
}

Solution solver_solve(Solver *solver, Board *board, const SolveRequest *request)
{
    const Vct vct = start(solver, board, request);
    proof_table_age(&solver->table);
    const Standing standing = readout_attack(&vct, request->mode);
    if (standing.efforts[PROOF] != 0)
        return (Solution){.result = standing.efforts[DISPROOF] ? SOLVED_UNKNOWN : SOLVED_NO_WIN,
                          .nodes = solver->meter.nodes};
    /* The attacker plays the odd plies, and none past a full board. */
    const int most_plies = (board->empty_count - 1) | 1;
    return (Solution){SOLVED_WIN, standing.move,
                      standing.plies < most_plies ? standing.plies : most_plies,
                      solver->meter.nodes};
}

bool solver_line(Solver *solver, Board *board, const SolveRequest *request, MoveList *line)
{
    const Vct vct = start(solver, board, request);
    return readout_line(&vct, request->mode, line);
}

bool solver_prove(Solver *solver, Board *board, const SolveRequest *request,
                  const MoveList *main_line, Proof *proof)
{
    const Vct vct = start(solver, board, request);
    return readout_proof(&vct, main_line, proof);
}
