/* `sente bench`: fixed searches, for speed and for a signature that any change of search alters. */
#include "engine/board/tactics.h"
#include "engine/platform/clock.h"
#include "engine/platform/minmax.h"
#include "protocol/console/commands.h"
#include "protocol/console/options.h"
#include "protocol/formats/game_file.h"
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
    int count;
    int by_depth[MAX_POINTS +
                 1]; /* How many searches got so far. One with a proof is not counted. */
    int depth_count;
    uint64_t signature;
} Totals;

typedef struct {
    Options options;
    const char *path; /* NULL for the fixed positions. */
    bool prints_each;
    Player *player;
    Totals totals;
} Bench;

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

static int median_depth_of(const Totals *totals)
{
    for (int depth = 0, seen = 0; depth <= MAX_POINTS; depth++)
        if ((seen += totals->by_depth[depth]) > totals->depth_count / 2)
            return depth;
    return 0;
}

static void add_search(const SearchResult *result, Totals *totals)
{
    const Variation *const best = &result->variations[0];
    totals->nodes += result->nodes;
    totals->search_us += result->elapsed_us;
    totals->count++;
    if (!score_is_mate(best->score)) {
        totals->by_depth[min_int(result->depth, MAX_POINTS)]++;
        totals->depth_count++;
    }
    const int64_t facts[] = {result->nodes, best->score, cell_of(best->line.points[0])};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        totals->signature = random_mix(totals->signature + (uint64_t)facts[i]);
}

static void print_text_row(const Position *position, const SearchResult *result)
{
    printf("%-9s %4d %6d %8.1f %10" PRId64 " %10.0f %6d  %s\n", rule_name(position->rule),
           position->grid.width, result->depth, (double)result->elapsed_us / 1000, result->nodes,
           per_second(result->nodes, result->elapsed_us), result->variations[0].score,
           cell_name(result->variations[0].line.points[0]).text);
}

static void print_json_row(int number, const Position *position, const SearchResult *result)
{
    Buffer out = {0};
    Json json = {.out = &out};
    json_begin_object(&json, NULL);
    json_integer(&json, "position", number);
    json_text(&json, "rule", rule_name(position->rule));
    json_integer(&json, "width", position->grid.width);
    json_integer(&json, "height", position->grid.height);
    json_cells(&json, "moves", position->moves.points, position->moves.count);
    json_integer(&json, "depth", result->depth);
    json_number(&json, "ms", (double)result->elapsed_us / 1000, 1);
    json_integer(&json, "nodes", result->nodes);
    json_integer(&json, "nodes_per_second", llround(per_second(result->nodes, result->elapsed_us)));
    json_integer(&json, "score", result->variations[0].score);
    json_cell(&json, "move", result->variations[0].line.points[0]);
    json_end_object(&json);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
}

static bool search_position(Bench *bench, const Position *position, Error *error)
{
    SearchRequest request = {.limits = bench->options.limits, .is_analysis = true};
    const bool has_limit = request.limits.turn_ms || request.limits.nodes || request.limits.depth;
    request.limits.depth = has_limit ? request.limits.depth : DEFAULT_DEPTH;
    SearchResult result;
    player_start_afresh(bench->player, position, request.limits);
    if (!player_think(bench->player, position, &request, &result))
        return error_set(error, "out of memory");
    if (!bench->options.is_json && bench->totals.count == 0)
        puts("rule      size  depth       ms      nodes    nodes/s  score  move");
    add_search(&result, &bench->totals);
    if (!bench->options.is_json)
        print_text_row(position, &result);
    else if (bench->prints_each)
        print_json_row(bench->totals.count, position, &result);
    return true;
}

static bool run_fixed(Bench *bench, Error *error)
{
    Board *const board = board_create(cpu_chosen_simd());
    bool is_going = board || error_set(error, "out of memory");
    for (int i = 0; is_going && i < POSITION_COUNT; i++) {
        Position position;
        position_start(&position, POSITIONS[i].rule, POSITIONS[i].side, POSITIONS[i].side);
        const int64_t nodes_before = bench->totals.nodes;
        is_going = pos_play(&position, POSITIONS[i].moves, error) &&
                   search_position(bench, &position, error);
        /* A short search asks for a short run. */
        const int64_t nodes = bench->totals.nodes - nodes_before;
        board_load(board, &position);
        time_moves(board, 1 + (int)(nodes / (4 * WALKS * WALK_LENGTH)), &bench->totals);
    }
    board_destroy(board);
    return is_going;
}

static bool search_game(Bench *bench, const Game *game, Error *error)
{
    if (game_is_over(game))
        return error_set(error, "%s: the game of position %d is over", bench->path,
                         bench->totals.count + 1);
    return search_position(bench, &game->position, error);
}

static bool run_file(Bench *bench, Error *error)
{
    TextReader *const reader = text_open(bench->path, error);
    if (!reader)
        return false;
    GameFile file;
    game_file_start(&file, reader, &bench->options.game);
    Game game;
    ReadStatus status;
    while ((status = game_file_next(&file, &game, error)) == READ_OK &&
           search_game(bench, &game, error)) {
    }
    game_file_close(&file);
    return status == READ_END &&
           (bench->totals.count > 0 || error_set(error, "%s holds no position", bench->path));
}

static void print_totals(const Totals *totals, bool is_json)
{
    char signature[16];
    snprintf(signature, sizeof signature, "%08" PRIx32, (uint32_t)totals->signature);
    const double speed = per_second(totals->nodes, totals->search_us);
    const double move_speed = per_second(totals->moves, totals->move_us);
    const char *const simd = cpu_simd_name(cpu_chosen_simd());
    const int median_depth = median_depth_of(totals);
    if (!is_json) {
        printf("\nDepth %d in %.0f ms: %" PRId64 " nodes, %.0f a second\n", median_depth,
               (double)totals->search_us / 1000, totals->nodes, speed);
        if (totals->moves > 0)
            printf("Make and undo: %.0f a second\n", move_speed);
        printf("Vector code: %s\nSignature: %s\n", simd, signature);
        return;
    }
    Buffer out = {0};
    Json json = {.out = &out};
    json_begin_object(&json, NULL);
    json_integer(&json, "nodes", totals->nodes);
    json_integer(&json, "nodes_per_second", llround(speed));
    json_integer(&json, "depth", median_depth);
    json_number(&json, "ms", (double)totals->search_us / 1000, 1);
    if (totals->moves > 0)
        json_integer(&json, "make_undo_per_second", llround(move_speed));
    json_text(&json, "simd", simd);
    json_text(&json, "signature", signature);
    json_end_object(&json);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
}

ExitStatus command_bench(Invocation *invocation)
{
    Bench bench = {0};
    Options *const options = &bench.options;
    const Flag flags[] = {
        {"--positions", "FILE", "search these in place of the fixed ones", .text = &bench.path},
        {"--each", NULL, "with --json, an object for each position before the totals",
         .is_given = &bench.prints_each},
        {0}};
    ExitStatus status = STATUS_DONE;
    static const char *const UNUSED[] = {"--rows", GAME_FLAGS, NULL};
    if (!options_parse_without(invocation, flags, UNUSED, options, &status))
        return status;
    if (invocation->count > 0)
        return invocation_misuse(invocation, "give positions with --positions FILE");
    if (!bench.path && (options->game.forces_rule || options->game.forces_size))
        return invocation_misuse(invocation, "--rule and --size need --positions");
    if (bench.prints_each && !options->is_json)
        return invocation_misuse(invocation, "--each needs --json");
    if (!options->has_memory)
        options->player.table_bytes = TABLE_BYTES;

    Error error = {"out of memory"};
    bench.player = player_open(&options->player, options->weights, &error);
    if (bench.player && (bench.path ? run_file : run_fixed)(&bench, &error))
        print_totals(&bench.totals, options->is_json);
    else
        status = invocation_fail(invocation, "%s", error.message);
    player_destroy(bench.player);
    return status;
}
