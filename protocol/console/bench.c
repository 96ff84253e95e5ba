/* `sente bench`: fixed searches, for speed and for a signature that any change of search alters. */
#include "engine/board/tactics.h"
#include "engine/platform/clock.h"
#include "protocol/console/commands.h"
#include "protocol/console/options.h"
#include "protocol/formats/json.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_DEPTH = 14, TABLE_BYTES = 16 << 20, WALK_LENGTH = 20, WALKS = 64 };

typedef struct {
    Rule rule;
    int side;
    const char *moves;
} BenchPosition;

/* Undecided positions from self-play. */
static const BenchPosition POSITIONS[] = {
    {RULE_FREESTYLE, 15, "l10o11m10k10k13m11n12"},
    {RULE_FREESTYLE, 15, "c7f4c8d8b9d7c4f5d9c9e10b7f6"},
    {RULE_FREESTYLE, 15, "g3g4h5g5f4h3f5f6g6h7h4f2e5d6i5f7e7e6g8"},
    {RULE_FREESTYLE, 15,
     "a10b12f14e9c11d12e11f11c9e12c12c10d11f9g10f10f12d10b11a11g13e14h12e10b10"},
    {RULE_FREESTYLE, 20, "i6e6f3g4f5e4f4f6"},
    {RULE_FREESTYLE, 20, "f1j2i3j3j5h2i4i2g2h3k4i6h4g4"},
    {RULE_FREESTYLE, 20, "f20h19i16f15f17g17h17f16e15j15e16e17g15j17k16j16j18k15i15i14"},
    {RULE_STANDARD, 15, "i9j12n12m12n11m7o12"},
    {RULE_STANDARD, 15, "b2d5e1d3c2a3d2a2e5c3e3e2f4"},
    {RULE_STANDARD, 15, "j4j5k5l6i5i4k6h6k7k8m4l4l5j7n5k3m7o5l7"},
    {RULE_RENJU, 15, "h10d12g11i11f4c10k7g7"},
    {RULE_RENJU, 15, "f11e11c14g10e12d10f12f10e10g12g9g11d13b15"},
    {RULE_RENJU, 15, "d14g11d11f10d12d10e9f12g13f9f11g10e10e8d13d15h11e13g12d9"},
    {RULE_CARO, 15, "e2e4g5f4e5g4h4"},
    {RULE_CARO, 15, "h10j10i11j8k7h13l10j12j11k12l11k11l12"},
    {RULE_CARO6, 15, "h5i6h6f6b5h7g8f7g7f8f5g5h4h3"},
};
enum { POSITION_COUNT = sizeof POSITIONS / sizeof *POSITIONS };

typedef struct {
    int64_t nodes, search_us;
    int64_t moves, move_us;
    int depths[POSITION_COUNT]; /* In rising order. A search that ends in a proof has none. */
    int depth_count;
    uint64_t signature;
} Totals;

static double per_second(int64_t count, int64_t us)
{
    return 1e6 * (double)count / (double)(us > 0 ? us : 1);
}

/* Plays random runs of candidate moves, then takes them back. */
static void time_moves(Board *board, int repeats, Totals *totals)
{
    Random random = {1};
    Cell walks[WALKS][WALK_LENGTH];
    for (int walk = 0; walk < WALKS; walk++) {
        for (int i = 0; i < WALK_LENGTH; i++) {
            CellSet candidates;
            CellList list;
            tactics_candidates(board, &candidates);
            cellset_list(&candidates, &list);
            walks[walk][i] = list.cells[random_below(&random, list.count)];
            board_make(board, walks[walk][i]);
        }
        while (board->ply > 0)
            board_undo(board);
    }
    const int64_t started_us = clock_now_us();
    for (int walk = 0; walk < repeats * WALKS; walk++) {
        for (int i = 0; i < WALK_LENGTH; i++)
            board_make(board, walks[walk % WALKS][i]);
        while (board->ply > 0)
            board_undo(board);
    }
    totals->move_us += clock_now_us() - started_us;
    totals->moves += (int64_t)repeats * WALKS * WALK_LENGTH;
}

static void add_depth(int depth, Totals *totals)
{
    int place = totals->depth_count++;
    for (; place > 0 && totals->depths[place - 1] > depth; place--)
        totals->depths[place] = totals->depths[place - 1];
    totals->depths[place] = depth;
}

static void add_search(const SearchResult *result, Totals *totals)
{
    const Variation *const best = &result->variations[0];
    totals->nodes += result->nodes;
    totals->search_us += result->elapsed_us;
    if (!score_is_mate(best->score))
        add_depth(result->depth, totals);
    const int64_t facts[] = {result->nodes, best->score, cell_of(best->line.points[0])};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        totals->signature = random_mix(totals->signature + (uint64_t)facts[i]);
}

static void print_row(const BenchPosition *bench, const SearchResult *result)
{
    printf("%-9s %4d %6d %8.1f %10" PRId64 " %10.0f %6d  %s\n", rule_name(bench->rule), bench->side,
           result->depth, (double)result->elapsed_us / 1000, result->nodes,
           per_second(result->nodes, result->elapsed_us), result->variations[0].score,
           cell_name(result->variations[0].line.points[0]).text);
}

static bool run_positions(Player *player, Board *board, const Options *options, Totals *totals,
                          Error *error)
{
    SearchRequest request = {.limits = options->limits, .is_analysis = true};
    const bool has_limit = request.limits.turn_ms || request.limits.nodes || request.limits.depth;
    request.limits.depth = has_limit ? request.limits.depth : DEFAULT_DEPTH;
    if (!options->is_json)
        puts("rule      size  depth       ms      nodes    nodes/s  score  move");
    for (int i = 0; i < POSITION_COUNT; i++) {
        Position position;
        position_start(&position, POSITIONS[i].rule, POSITIONS[i].side, POSITIONS[i].side);
        if (!pos_play(&position, POSITIONS[i].moves, error))
            return false;
        SearchResult result;
        player_start_afresh(player, &position, request.limits);
        if (!player_think(player, &position, &request, &result))
            return error_set(error, "out of memory");
        add_search(&result, totals);
        if (!options->is_json)
            print_row(&POSITIONS[i], &result);
        /* A short search asks for a short run. */
        board_load(board, &position);
        time_moves(board, 1 + (int)(result.nodes / (4 * WALKS * WALK_LENGTH)), totals);
    }
    return true;
}

static void print_totals(const Totals *totals, bool is_json)
{
    char signature[16];
    snprintf(signature, sizeof signature, "%08" PRIx32, (uint32_t)totals->signature);
    const double speed = per_second(totals->nodes, totals->search_us);
    const double move_speed = per_second(totals->moves, totals->move_us);
    const char *const simd = cpu_simd_name(cpu_chosen_simd());
    const int median_depth = totals->depths[totals->depth_count / 2];
    if (!is_json) {
        printf("\nDepth %d in %.0f ms: %" PRId64 " nodes, %.0f a second\n"
               "Make and undo: %.0f a second\nVector code: %s\nSignature: %s\n",
               median_depth, (double)totals->search_us / 1000, totals->nodes, speed, move_speed,
               simd, signature);
        return;
    }
    Buffer out = {0};
    Json json = {.out = &out};
    json_begin_object(&json, NULL);
    json_integer(&json, "nodes", totals->nodes);
    json_integer(&json, "nodes_per_second", llround(speed));
    json_integer(&json, "depth", median_depth);
    json_number(&json, "ms", (double)totals->search_us / 1000, 1);
    json_integer(&json, "make_undo_per_second", llround(move_speed));
    json_text(&json, "simd", simd);
    json_text(&json, "signature", signature);
    json_end_object(&json);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
}

ExitStatus command_bench(Invocation *invocation)
{
    Options options;
    ExitStatus status = STATUS_DONE;
    static const char *const FIXED[] = {"--rule", "--size", NULL};
    if (!options_parse_without(invocation, NULL, FIXED, &options, &status))
        return status;
    if (invocation->count > 0)
        return invocation_misuse(invocation, "its positions, rules and sizes are fixed");
    if (!options.has_memory)
        options.player.table_bytes = TABLE_BYTES;

    Error error = {"out of memory"};
    Player *const player = player_open(&options.player, options.weights, &error);
    Board *const board = board_create(cpu_chosen_simd());
    Totals totals = {0};
    if (player && board && run_positions(player, board, &options, &totals, &error))
        print_totals(&totals, options.is_json);
    else
        status = invocation_fail(invocation, "%s", error.message);
    board_destroy(board);
    player_destroy(player);
    return status;
}
