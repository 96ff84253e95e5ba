#include "engine/player/defence.h"

#include "engine/platform/minmax.h"
#include "engine/player/limits.h"

#include <string.h>

enum {
    RANKING_TIME_PARTS = 8,
    RANKING_NODE_PARTS = 32,
    MOST_RANKING_NODES = 500000,
    DELAY_NODES = 100000
};

static bool only_delays(Prover *prover, const Position *position, Point move, SolveMode mode)
{
    if (position_judge(position, move) == VERDICT_WINS)
        return false;
    Position after = *position;
    position_play(&after, move);
    MoveList fives;
    rules_list_wins(&after.grid, after.rule, position->to_move, &fives);
    if (fives.count != 1 || position_judge(&after, fives.points[0]) != VERDICT_CONTINUES)
        return false;
    position_play(&after, fives.points[0]);
    const SolveRequest request = {.mode = mode, .budget.nodes = DELAY_NODES};
    return prover_solve_threat(prover, &after, request).result == SOLVED_WIN;
}

static void note_fates(Prover *prover, const Position *position, SolveMode mode, const Sweep *sweep,
                       Defence *defence, MoveList *survivors)
{
    for (int i = 0; i < sweep->count; i++) {
        const Point move = sweep->moves[i];
        Fate fate = FATE_LOSES;
        if (sweep->replies[i].result == SOLVED_UNKNOWN) {
            fate = FATE_UNKNOWN;
            moves_add(&defence->unknown, move);
        } else if (sweep->replies[i].result == SOLVED_NO_WIN) {
            fate = only_delays(prover, position, move, mode) ? FATE_DELAYS : FATE_HOLDS;
            moves_add(survivors, move);
        }
        defence->fates[move.y][move.x] = (uint8_t)fate;
    }
}

static bool rank(Player *player, const Position *position, const MoveList *survivors, Limits limits,
                 const atomic_bool *stop, Analysis *ranking)
{
    MoveList others;
    grid_list_others(&position->grid, survivors, &others);
    const SearchRequest request = {
        .limits = {.turn_ms = limits_part(limits, RANKING_TIME_PARTS).turn_ms,
                   .nodes = limit_tighter(limits_part(limits, RANKING_NODE_PARTS).nodes,
                                          MOST_RANKING_NODES)},
        .variation_count = survivors->count,
        .considers_all = true,
        .is_analysis = true,
        .stop = stop,
        .excluded = &others};
    SearchResult result;
    if (!player_think(player, position, &request, &result))
        return false;
    ranking->depth = result.depth;
    ranking->nodes = result.nodes;
    for (int i = 0; i < result.count; i++)
        ranking_put(ranking, &result.variations[i]);
    return true;
}

bool defence_find(Player *player, const Position *position, SolveMode mode, Limits limits,
                  const atomic_bool *stop, Defence *defence)
{
    Prover *const prover = player_prover(player);
    if (!prover)
        return false;
    const int64_t started_us = clock_now_us();
    const int64_t span_us = 1000 * limits.turn_ms / RANKING_TIME_PARTS * (RANKING_TIME_PARTS - 1);
    SolveRequest request = {.mode = mode,
                            .budget = {limits.nodes, span_us ? started_us + span_us : 0, stop}};
    memset(defence->fates, FATE_NONE, sizeof defence->fates);
    ranking_clear(&defence->defences);
    defence->unknown.count = defence->threat_line.line.count = 0;

    Position passed = *position;
    passed.to_move = opponent(passed.to_move);
    const Solution threat = prover_solve(prover, &passed, request);
    defence->threat = threat.result;
    Sweep sweep;
    sweep_start(&sweep, position);
    if (threat.result == SOLVED_WIN) {
        defence->threat_line = prover_win(prover, &passed, mode, threat);
        request.budget.nodes = limits.nodes ? max_int64(limits.nodes - threat.nodes, 1) : 0;
        prover_sweep(prover, position, request, &sweep);
    }
    MoveList survivors = {0};
    if (threat.result != SOLVED_NO_WIN)
        note_fates(prover, position, mode, &sweep, defence, &survivors);
    const bool is_ranked = survivors.count == 0 ||
                           rank(player, position, &survivors, limits, stop, &defence->defences);
    defence->nodes = threat.nodes + sweep.nodes;
    defence->elapsed_us = clock_now_us() - started_us;
    return is_ranked;
}
