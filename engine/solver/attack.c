#include "engine/solver/attack.h"

static Standing won_by_fours(const Vct *vct, int plies)
{
    return standing_settled(PROOF, vcf_first_move(vct->vcf), plies);
}

int attack_quick_fours(const Vct *vct)
{
    return vcf_search(vct->vcf, vct->board, &(VcfQuery){.attacker = vct->attacker});
}

/* A position with very many fours must not keep the search from its threats. */
int attack_fours_within_share(const Vct *vct, bool wants_shortest)
{
    enum { MOST_NODES = 20000, SHARES = 4 };
    Purse *const purse = vct->purse;
    const Budget whole = purse->budget;
    const int64_t share = whole.nodes ? (whole.nodes - purse->nodes) / SHARES : MOST_NODES;
    if (share == 0)
        return 0;
    *purse = (Purse){.budget = whole, .nodes = purse->nodes};
    purse->budget.nodes = purse->nodes + (share < MOST_NODES ? share : MOST_NODES);
    const int plies = vcf_solve(vct->vcf, vct->board, wants_shortest);
    *purse = (Purse){.budget = whole, .nodes = purse->nodes};
    return plies;
}

Standing attack_solve(const Vct *vct, SolveMode mode)
{
    if (mode == SOLVE_VCT) {
        const Standing known = vct_known(vct);
        if (known.efforts[PROOF] == 0)
            return known;
        const int plies = attack_fours_within_share(vct, false);
        return plies && plies <= vct_plies_left(vct) ? won_by_fours(vct, plies) : vct_search(vct);
    }
    const int plies = vcf_solve(vct->vcf, vct->board, mode == SOLVE_SHORTEST_VCF);
    if (plies)
        return won_by_fours(vct, plies);
    return vct->purse->has_run_out ? standing_unknown() : standing_settled(DISPROOF, NO_CELL, 0);
}
