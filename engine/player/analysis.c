#include "engine/player/analysis.h"

#include "engine/game/twins.h"
#include "engine/platform/minmax.h"
#include "engine/player/limits.h"

/* The solver's nodes, which cost about a tenth of the search's, for each of the search's. */
enum { WIN_SHARE = 2, THREAT_SHARE = 1, SWEEP_SHARE = 6, CHECK_SHARE = 2 };

enum {
    SEARCH_NODES_PER_MS = 500,
    NODES_OF_A_DEPTH_LIMIT = 50000,
    MOST_SHARED_NODES = 2000000,
    LEAST_CHECK_NODES = 50000, /* A few milliseconds, which the first move gets in any case. */
    SOLVER_TIME_PARTS = 4,
    CHECK_TIME_PARTS = 16,
    BRIEF_SEARCH_PARTS = 8
};

typedef struct {
    Player *player;
    Prover *prover;
    const Position *position;
    const AnalysisRequest *request;
    Analysis *analysis;
    Symmetries symmetries;
    int listed; /* How many moves the caller wants. */
    int64_t started_us, nodes;
    Sweep sweep;     /* Of the moves that are searched: one of each set of twins. */
    Analysis proofs; /* Those with their lines read out. */
} Analyst;

static SolveRequest solver_share(const Analyst *analyst, int share, int time_parts)
{
    const Limits *limits = &analyst->request->limits;
    int64_t nodes = limit_tighter(limits->nodes, limits->turn_ms * SEARCH_NODES_PER_MS);
    if (nodes == 0 && limits->depth)
        nodes = NODES_OF_A_DEPTH_LIMIT;
    const int64_t span_us = limits->turn_ms * 1000 / time_parts;
    return (SolveRequest){.mode = SOLVE_VCT,
                          .budget = {.nodes = share * limit_tighter(nodes, MOST_SHARED_NODES),
                                     .deadline_us = span_us ? clock_now_us() + span_us : 0,
                                     .stop = analyst->request->stop}};
}

static void list_distinct_moves(Analyst *analyst)
{
    Sweep *const sweep = &analyst->sweep;
    sweep_start(sweep, analyst->position);
    int count = 0;
    for (int i = 0; i < sweep->count; i++)
        if (!symmetry_to_first(&analyst->position->grid, &analyst->symmetries, sweep->moves[i]))
            sweep->moves[count++] = sweep->moves[i];
    sweep->count = count;
}

static void note_proof(Analyst *analyst, Variation proof)
{
    const Grid *grid = &analyst->position->grid;
    variation_transform(&proof, grid,
                        symmetry_to_first(grid, &analyst->symmetries, variation_move(&proof)));
    ranking_put(&analyst->proofs, &proof);
}

static bool has_win(const Analysis *ranking)
{
    return ranking->count > 0 && score_is_win(ranking->moves[0].score);
}

/* Of two moves that lose equally soon, the one nearer to the last stone is the more natural. */
static int resistance(const Analyst *analyst, int index)
{
    const MoveList *const played = &analyst->position->moves;
    const Cell move = cell_of(analyst->sweep.moves[index]);
    return analyst->sweep.replies[index].plies * MAX_SIDE -
           (played->count ? cell_distance(move, cell_of(played->points[played->count - 1])) : 0);
}

/* Reading a line out costs more than finding it, so only those that can be shown get one. */
static void note_losses(Analyst *analyst)
{
    const Sweep *const sweep = &analyst->sweep;
    for (int noted = 0; noted < analyst->request->wanted; noted++) {
        int longest = -1;
        for (int i = 0; i < sweep->count; i++)
            if (sweep->replies[i].result == SOLVED_WIN &&
                (longest < 0 || resistance(analyst, i) > resistance(analyst, longest)) &&
                ranking_find(&analyst->proofs, sweep->moves[i]) < 0)
                longest = i;
        if (longest < 0)
            return;
        note_proof(analyst, prover_loss(analyst->prover, analyst->position, sweep->moves[longest],
                                        SOLVE_VCT, sweep->replies[longest]));
    }
}

static void solve_first(Analyst *analyst)
{
    Prover *const prover = analyst->prover;
    const Position *const position = analyst->position;
    SolveRequest for_win = solver_share(analyst, WIN_SHARE, 2 * SOLVER_TIME_PARTS);
    /* A win that refuted the last move at once must be found here too. */
    for_win.budget.nodes = max_int64(for_win.budget.nodes, LEAST_CHECK_NODES);
    const SolveRequest for_threat = solver_share(analyst, THREAT_SHARE, SOLVER_TIME_PARTS);
    const SolveRequest for_sweep = solver_share(analyst, SWEEP_SHARE, SOLVER_TIME_PARTS);
    const Solution own = prover_solve(prover, position, for_win);
    if (own.result == SOLVED_WIN)
        note_proof(analyst, prover_win(prover, position, SOLVE_VCT, own));
    if ((has_win(&analyst->proofs) && analyst->request->wanted == 1) ||
        prover_solve_threat(prover, position, for_threat).result != SOLVED_WIN)
        return;
    prover_sweep(prover, position, for_sweep, &analyst->sweep);
    note_losses(analyst);
}

static bool is_refuted(const Analyst *analyst, int index)
{
    const int place = ranking_find(&analyst->proofs, analyst->sweep.moves[index]);
    return analyst->sweep.replies[index].result == SOLVED_WIN ||
           (place >= 0 && score_is_loss(analyst->proofs.moves[place].score));
}

/* When every move is refuted, the search picks among them all. Returns whether any is not. */
static bool list_excluded(const Analyst *analyst, MoveList *excluded)
{
    const Sweep *const sweep = &analyst->sweep;
    MoveList open = {0}, all = {0};
    for (int i = 0; i < sweep->count; i++) {
        moves_add(&all, sweep->moves[i]);
        if (!is_refuted(analyst, i))
            moves_add(&open, sweep->moves[i]);
    }
    grid_list_others(&analyst->position->grid, open.count ? &open : &all, excluded);
    return open.count > 0;
}

/* The search's moves, with the solver's word on those that the search has not proved. */
static void combine(Analyst *analyst, const SearchResult *result, bool has_open_move)
{
    Analysis *const analysis = analyst->analysis;
    analysis->depth = result->depth;
    analysis->nodes = analyst->nodes + result->nodes;
    analysis->elapsed_us = clock_now_us() - analyst->started_us;
    analysis->count = 0;
    for (int i = 0; i < result->count; i++)
        if (has_open_move || score_is_loss(result->variations[i].score))
            ranking_put(analysis, &result->variations[i]);
    for (int i = 0; i < analyst->proofs.count; i++) {
        const Variation *proof = &analyst->proofs.moves[i];
        const int place = ranking_find(analysis, variation_move(proof));
        if (place < 0 || abs(analysis->moves[place].score) < abs(proof->score))
            ranking_put(analysis, proof);
    }
}

static void drop_twins(Analysis *analysis, const Grid *grid)
{
    const Twins twins = twins_find(grid);
    int kept = 0;
    for (int i = 0; i < analysis->count; i++) {
        int better = 0;
        while (better < kept && !twins_match(&twins, variation_move(&analysis->moves[better]),
                                             variation_move(&analysis->moves[i])))
            better++;
        if (better == kept)
            analysis->moves[kept++] = analysis->moves[i];
    }
    analysis->count = kept;
}

static void finish(const Analyst *analyst)
{
    Analysis *const analysis = analyst->analysis;
    if (analyst->request->is_for_offers)
        drop_twins(analysis, &analyst->position->grid);
    else if (!analyst->request->is_distinct)
        ranking_add_twins(analysis, &analyst->position->grid, analyst->request->wanted);
    analysis->count = min_int(analysis->count, analyst->listed);
}

static void report_depth(void *context, const SearchResult *result)
{
    Analyst *const analyst = context;
    combine(analyst, result, true);
    finish(analyst);
    analyst->request->on_depth(analyst->request->context, analyst->analysis);
}

static bool search(Analyst *analyst, Limits limits)
{
    const Grid *grid = &analyst->position->grid;
    const int wanted = analyst->request->wanted;
    const bool is_empty = grid_count(grid, STONE_NONE) == grid->width * grid->height;
    MoveList excluded;
    const bool has_open_move = list_excluded(analyst, &excluded);
    if (!has_open_move || (wanted == 1 && has_win(&analyst->proofs))) {
        limits = limits_part(limits, BRIEF_SEARCH_PARTS); /* It can only find a better line. */
        limits.nodes = limit_tighter(limits.nodes, MOST_SHARED_NODES);
    }
    const SearchRequest request = {
        .limits = limits,
        .variation_count = wanted,
        .considers_all = wanted == MAX_POINTS || (is_empty && wanted > 1),
        .is_analysis = true,
        .stop = analyst->request->stop,
        .excluded = &excluded,
        .on_iteration = analyst->request->on_depth && has_open_move ? report_depth : NULL,
        .context = analyst};
    SearchResult result;
    if (!player_think(analyst->player, analyst->position, &request, &result))
        return false;
    combine(analyst, &result, has_open_move);
    analyst->nodes += result.nodes;
    return true;
}

/* True when the solver refutes the move that stands first, which then takes its proper place. */
static bool refute_first(Analyst *analyst)
{
    const Variation *const first = &analyst->analysis->moves[0];
    if (score_is_mate(first->score))
        return false;
    const Point move = variation_move(first);
    const SolveRequest at_once = {.mode = SOLVE_VCT, .budget.nodes = LEAST_CHECK_NODES};
    Solution reply = prover_solve_after(analyst->prover, analyst->position, move, at_once);
    if (reply.result == SOLVED_UNKNOWN)
        reply = prover_solve_after(analyst->prover, analyst->position, move,
                                   solver_share(analyst, CHECK_SHARE, CHECK_TIME_PARTS));
    if (reply.result != SOLVED_WIN)
        return false;
    const Variation loss = prover_loss(analyst->prover, analyst->position, move, SOLVE_VCT, reply);
    note_proof(analyst, loss);
    ranking_put(analyst->analysis, &loss);
    return true;
}

static bool is_stopped(const Analyst *analyst)
{
    return analyst->request->stop && atomic_load(analyst->request->stop);
}

/* After a stop a search only guesses, so the moves that are left are better than its answer. */
static bool needs_another_move(const Analyst *analyst)
{
    return analyst->request->wanted < analyst->sweep.count &&
           (!is_stopped(analyst) || score_is_loss(analyst->analysis->moves[0].score));
}

static bool analyse(Analyst *analyst)
{
    const AnalysisRequest *const request = analyst->request;
    solve_first(analyst);
    Limits limits = request->limits;
    limits.turn_ms -= limits.turn_ms / CHECK_TIME_PARTS;
    limits.started_us = analyst->started_us;
    if (!search(analyst, limits))
        return false;
    /* The table is warm, so a brief search finds the move that takes a refuted one's place. */
    for (int again = 1; refute_first(analyst); again++)
        if (needs_another_move(analyst) &&
            !search(analyst, limits_part(request->limits, again * BRIEF_SEARCH_PARTS)))
            return false;
    return true;
}

static void take_entry(Analyst *analyst, const StoreEntry *entry)
{
    Analysis *const analysis = analyst->analysis;
    analysis->depth = 0;
    analysis->count = min_int(entry->count, analyst->request->wanted);
    for (int i = 0; i < analysis->count; i++) {
        analysis->moves[i] = entry->moves[i].variation;
        analysis->depth = max_int(analysis->depth, entry->moves[i].work.depth);
    }
}

/* A search that ran to its only limit gets credit for all of it. */
static Work work_done(const Analyst *analyst)
{
    const Limits *const limits = &analyst->request->limits;
    const bool is_whole = !is_stopped(analyst) && !limits->depth;
    const Work work = {analyst->analysis->depth, max_int64(analyst->nodes, 1),
                       (clock_now_us() - analyst->started_us) / 1000};
    return (Work){work.depth,
                  max_int64(work.nodes, is_whole && !limits->turn_ms ? limits->nodes : 0),
                  max_int64(work.ms, is_whole && !limits->nodes ? limits->turn_ms : 0)};
}

static bool recall_or_analyse(Analyst *analyst, Store *store)
{
    const AnalysisRequest *const request = analyst->request;
    Analysis *const analysis = analyst->analysis;
    const int wanted = min_int(request->wanted, analyst->sweep.count);
    if (request->proven)
        store_back_up(store, analyst->position, request->proven, 0);
    const StoreEntry *const entry = store_recall(store, analyst->position);
    if (store_entry_suffices(entry, wanted, &request->limits)) {
        take_entry(analyst, entry);
        analysis->is_recalled = true;
        return true;
    }
    for (int i = 0; i < entry->count; i++)
        if (score_is_mate(entry->moves[i].variation.score))
            note_proof(analyst, entry->moves[i].variation);
    if (!analyse(analyst))
        return false;
    analysis->count = min_int(analysis->count, wanted);
    if (store->shelf->is_read_only)
        return true;
    if (analysis->depth == 0 && !score_is_mate(analysis->moves[analysis->count - 1].score))
        return true; /* Guesses are not worth keeping. */
    store_add(store, analyst->position, analysis, work_done(analyst));
    if (!store->shelf->has_failed)
        take_entry(analyst, store_recall(store, analyst->position));
    return true;
}

bool analysis_run(Player *player, const Position *position, const AnalysisRequest *request,
                  Analysis *analysis)
{
    Prover *const prover = player_prover(player);
    Analyst *const analyst = prover ? malloc(sizeof *analyst) : NULL;
    if (!analyst)
        return false;
    analyst->player = player;
    analyst->prover = prover;
    analyst->position = position;
    AnalysisRequest widened = *request;
    analyst->request = &widened;
    analyst->listed = request->wanted;
    analyst->analysis = analysis;
    analyst->symmetries = grid_symmetries(&position->grid);
    if (request->is_for_offers) {
        /* The edges make twins differ a little, so each is searched. */
        const int twins = twins_find(&position->grid).symmetries.count / analyst->symmetries.count;
        widened.wanted = min_int((request->wanted - 1) * twins + 1, MAX_POINTS);
    }
    analyst->started_us = clock_now_us();
    analyst->nodes = analyst->proofs.count = 0;
    ranking_clear(analysis);
    list_distinct_moves(analyst);
    if (request->proven)
        note_proof(analyst, *request->proven);

    Store *const store = player_store(player);
    const bool is_done =
        analyst->sweep.count == 0 || (store ? recall_or_analyse(analyst, store) : analyse(analyst));
    analysis->elapsed_us = clock_now_us() - analyst->started_us;
    finish(analyst);
    free(analyst);
    return is_done;
}
