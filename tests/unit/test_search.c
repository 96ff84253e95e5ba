#include "engine/search/allowance.h"
#include "engine/search/mcts/mcts.h"
#include "engine/search/pvs/pvs.h"
#include "engine/search/pvs/table.h"
#include "eval/network/network.h"
#include "eval/shapes.h"
#include "tests/unit/support/random_game.h"
#include "tests/unit/support/samples.h"

typedef struct {
    Search *search;
    Evaluator *evaluator;
} Engine;

/* A test's state names the search. */
static Engine engine_create(void **state, Simd simd, bool has_network)
{
    SearchMaker *const *const create = *state;
    return (Engine){(*create)(simd),
                    has_network ? network_create(NULL, simd) : shapes_create(simd)};
}

static void engine_destroy(Engine engine)
{
    engine.search->destroy(engine.search);
    engine.evaluator->destroy(engine.evaluator);
}

static SearchResult think(Engine engine, const Position *position, SearchRequest request)
{
    const SearchSetup setup = {1 << 18, params_for(position->rule), 1, &engine.evaluator};
    SearchResult result;
    assert_true(engine.search->run(engine.search, &setup, position, &request, &result));
    return result;
}

/* Stops early when the board has only `empty` points left. */
static Position random_position(Random *random, Rule rule, int least, int most, int stones,
                                int empty)
{
    Position position;
    random_game_start(random, rule, least, most, &position);
    Point move;
    while (position.moves.count < stones && grid_count(&position.grid, STONE_NONE) > empty &&
           random_game_move(random, &position, &move))
        position_play(&position, move);
    return position;
}

static bool loses_within(Position *position, int plies);

/* By the plain rules: can the mover win with this move, in so many plies? */
static bool move_wins_within(Position *position, Point move, int plies)
{
    const Verdict verdict = position_judge(position, move);
    if (verdict != VERDICT_CONTINUES || plies < 2)
        return verdict == VERDICT_WINS && plies >= 1;
    position_play(position, move);
    const bool wins = loses_within(position, plies - 1);
    position_undo(position);
    return wins;
}

static bool move_loses_within(Position *position, Point move, int plies)
{
    const Verdict verdict = position_judge(position, move);
    if (verdict != VERDICT_CONTINUES)
        return verdict_is_foul(verdict);
    bool loses = false;
    position_play(position, move);
    for (Point reply = {0, 0}; reply.y < position->grid.height && !loses; reply.y++)
        for (reply.x = 0; reply.x < position->grid.width && !loses; reply.x++)
            loses = grid_at(&position->grid, reply) == STONE_NONE &&
                    move_wins_within(position, reply, plies - 1);
    position_undo(position);
    return loses;
}

static bool loses_within(Position *position, int plies)
{
    for (Point move = {0, 0}; move.y < position->grid.height; move.y++)
        for (move.x = 0; move.x < position->grid.width; move.x++)
            if (grid_at(&position->grid, move) == STONE_NONE &&
                !move_loses_within(position, move, plies))
                return false;
    return grid_count(&position->grid, STONE_NONE) > 0;
}

/* Kills random empty points, so that an exhaustive search is affordable. */
static void leave_empty(Random *random, Position *position, int empty)
{
    Grid *const grid = &position->grid;
    while (grid_count(grid, STONE_NONE) > empty) {
        const Point point = {random_below(random, grid->width), random_below(random, grid->height)};
        if (grid_at(grid, point) == STONE_NONE)
            grid_set(grid, point, STONE_DEAD);
    }
}

static void every_mate_score_survives_exhaustive_search(void **state)
{
    const Engine engine = engine_create(state, cpu_best_simd(), true);
    Random random = {11};
    int long_mates = 0;
    for (int game = 0; game < 1500; game++) {
        Position position = random_position(&random, (Rule)(game / 300), 6, 7, 99, 14);
        leave_empty(&random, &position, 10);
        const int empty = grid_count(&position.grid, STONE_NONE);
        const SearchRequest request = {.limits.nodes = 1 << game % 12,
                                       .variation_count = game % 3 ? 1 : MAX_POINTS};
        const SearchResult result = think(engine, &position, request);
        for (const Variation *line = result.variations; line < result.variations + result.count;
             line++) {
            if (!score_is_mate(line->score))
                continue;
            const int plies = score_mate_plies(line->score);
            assert_in_range(plies, 1, empty);
            assert_true((line->score > 0 ? move_wins_within : move_loses_within)(
                &position, line->line.points[0], plies));
            if (line->score < 0 && line == result.variations && result.depth > 0)
                assert_true(loses_within(&position, empty));
            long_mates += plies >= 4;
        }
    }
    assert_true(long_mates > 50);
    engine_destroy(engine);
}

static void a_proved_win_is_carried_through_without_time_to_think(void **state)
{
    const Engine attacker = engine_create(state, cpu_best_simd(), true);
    const Engine defender = engine_create(state, cpu_best_simd(), false);
    Random random = {12};
    int long_wins = 0;
    for (int game = 0; game < 150; game++) {
        Position position = random_position(&random, (Rule)(game / 30), 13, 15, 6 + game % 6, 0);
        const int score =
            think(attacker, &position, (SearchRequest){.limits.nodes = 1500}).variations[0].score;
        if (!score_is_win(score))
            continue;
        long_wins += score_mate_plies(score) >= 7;
        for (int ply = 0;; ply++) {
            const SearchRequest request = {.limits.nodes = ply % 2 ? 300 : 1};
            const Point move = think(ply % 2 ? defender : attacker, &position, request)
                                   .variations[0]
                                   .line.points[0];
            const Verdict verdict = position_judge(&position, move);
            if (verdict != VERDICT_CONTINUES) {
                assert_int_equal(verdict == VERDICT_WINS, ply % 2 == 0);
                break;
            }
            position_play(&position, move);
        }
    }
    assert_true(long_wins > 10);
    engine_destroy(attacker);
    engine_destroy(defender);
}

static void assert_line_is_legal(Position position, const Variation *line)
{
    for (int i = 0; i < line->line.count; i++) {
        assert_int_equal(grid_at(&position.grid, line->line.points[i]), STONE_NONE);
        const Verdict verdict = position_judge(&position, line->line.points[i]);
        assert_true(verdict == VERDICT_CONTINUES ||
                    (verdict == VERDICT_WINS && i == line->line.count - 1));
        position_play(&position, line->line.points[i]);
    }
}

static void every_instruction_set_gives_the_same_legal_search(void **state)
{
    for (int has_network = 0; has_network < 2; has_network++) {
        const Engine scalar = engine_create(state, SIMD_SCALAR, has_network);
        const Engine vector = engine_create(state, cpu_best_simd(), has_network);
        Random random = {13};
        for (int game = 0; game < 25; game++) {
            const Position position =
                random_position(&random, (Rule)(game / 5), 9, MAX_SIDE, game % 9, 0);
            const SearchRequest request = {.limits.depth = 4, .variation_count = 1 + game % 2};
            const SearchResult a = think(scalar, &position, request),
                               b = think(vector, &position, request);
            assert_int_equal(a.nodes, b.nodes);
            assert_int_equal(a.variations[0].score, b.variations[0].score);
            assert_int_equal(a.variations[0].line.count, b.variations[0].line.count);
            assert_memory_equal(a.variations[0].line.points, b.variations[0].line.points,
                                a.variations[0].line.count * sizeof(Point));
            assert_line_is_legal(position, &a.variations[0]);
        }
        engine_destroy(scalar);
        engine_destroy(vector);
    }
}

static bool some_move_is(const Position *position, Colour colour, Verdict verdict)
{
    const Grid *const grid = &position->grid;
    for (Point move = {0, 0}; move.y < grid->height; move.y++)
        for (move.x = 0; move.x < grid->width; move.x++)
            if (grid_at(grid, move) == STONE_NONE &&
                rules_judge(grid, position->rule, colour, move) == verdict)
                return true;
    return false;
}

static void no_five_or_block_is_missed_and_no_foul_played(void **state)
{
    const Engine engine = engine_create(state, cpu_best_simd(), true);
    Random random = {14};
    int fives = 0, blocks = 0, fouls = 0;
    for (int game = 0; game < 1500; game++) {
        Position position = random_position(&random, (Rule)(game / 300), 7, 9, 12 + game % 25, 9);
        const SearchRequest request = {.limits.nodes = 1 << game % 8,
                                       .variation_count = game % 3 ? 1 : 4};
        const Point move = think(engine, &position, request).variations[0].line.points[0];
        const Verdict verdict = position_judge(&position, move);
        assert_false(verdict_is_foul(verdict));
        fouls += some_move_is(&position, position.to_move, VERDICT_DOUBLE_THREE);
        if (some_move_is(&position, position.to_move, VERDICT_WINS)) {
            assert_int_equal(verdict, VERDICT_WINS);
            fives++;
        } else if (some_move_is(&position, opponent(position.to_move), VERDICT_WINS) &&
                   !loses_within(&position, 2)) {
            assert_false(move_loses_within(&position, move, 2));
            blocks++;
        }
    }
    assert_true(fives > 20 && blocks > 20 && fouls > 5);
    engine_destroy(engine);
}

/* The table holds about 2,000 of MCTS's nodes, so these searches outgrow it. */
static void a_full_table_goes_on_and_is_forgotten_whole(void **state)
{
    const Engine engine = engine_create(state, cpu_best_simd(), true);
    const Position position = position_after(RULE_FREESTYLE, "c3m13c12m5");
    const SearchRequest request = {.limits.nodes = 40000};
    const Variation first = think(engine, &position, request).variations[0];
    assert_line_is_legal(position, &first);
    assert_in_range(think(engine, &position, request).nodes, 40000, 40100);
    engine.search->forget(engine.search);
    const Variation again = think(engine, &position, request).variations[0];
    assert_int_equal(again.score, first.score);
    assert_int_equal(again.visits, first.visits);
    assert_int_equal(again.line.count, first.line.count);
    assert_memory_equal(again.line.points, first.line.points, first.line.count * sizeof(Point));
    engine_destroy(engine);
}

static void the_best_moves_are_in_order_and_not_excluded(void **state)
{
    const Engine engine = engine_create(state, cpu_best_simd(), true);
    const Position position = position_after(RULE_FREESTYLE, "c3m13c12m5");
    SearchRequest request = {.limits.depth = 6, .variation_count = 4};
    const MoveList excluded = {1, {think(engine, &position, request).variations[0].line.points[0]}};
    request.excluded = &excluded;
    const SearchResult result = think(engine, &position, request);
    assert_int_equal(result.count, 4);
    assert_int_equal(result.depth, 6);
    for (int i = 0; i < result.count; i++) {
        assert_false(point_equals(result.variations[i].line.points[0], excluded.points[0]));
        assert_true(i == 0 || result.variations[i].score <= result.variations[i - 1].score);
    }
    engine_destroy(engine);
}

static void two_open_threes_lose_in_four_plies(void **state)
{
    const Engine engine = engine_create(state, cpu_best_simd(), true);
    const Position position = position_after(RULE_FREESTYLE, "a1h4a15i4o1j4o15h12a8i12o8j12");
    const SearchResult result = think(engine, &position, (SearchRequest){.limits.nodes = 20000});
    assert_int_equal(result.variations[0].score, score_loss_in(4));
    engine_destroy(engine);
}

static void the_table_counts_mates_from_the_node_and_keeps_proofs(void **state)
{
    (void)state;
    Table table = {0};
    assert_true(table_resize(&table, 1 << 16));
    const uint64_t key = random_mix(1);
    assert_int_equal(table_probe(&table, key, 0).bound, BOUND_NONE);
    table_store(&table, key, 4, (Entry){score_win_in(9), -70, 400, 0, BOUND_LOWER, {2, 7}});
    table_store(&table, key, 4, (Entry){50, -70, 401, 20 * ONE_PLY, BOUND_EXACT, {2, 7}});
    const Entry entry = table_probe(&table, key, 2);
    assert_int_equal(entry.score, score_win_in(7));
    assert_int_equal(entry.eval, -70);
    assert_int_equal(entry.move, 400);
    assert_int_equal(entry.doubt.fall, 2);
    assert_int_equal(entry.doubt.rise, 7);
    table_clear(&table);
    assert_int_equal(table_probe(&table, key, 0).bound, BOUND_NONE);
    table_free(&table);
}

/* Every move takes its hard limit, and the pipe some more, until the board is full. */
static void the_clock_outlasts_the_longest_game(void **state)
{
    (void)state;
    const Limits clocks[] = {{.clock_ms = 1000},
                             {.clock_ms = 180000, .turn_ms = 30000},
                             {.clock_ms = 120000, .turn_ms = 5000},
                             {.clock_ms = 200, .increment_ms = 50}};
    for (size_t i = 0; i < sizeof clocks / sizeof *clocks; i++) {
        Limits limits = clocks[i];
        int64_t left_us = limits.clock_ms * 1000;
        for (int empty = MAX_POINTS; empty > 0; empty -= 2) {
            const Allowance allowance = allowance_plan(&limits, empty);
            assert_true(!limits.turn_ms || allowance.hard_us < limits.turn_ms * 1000);
            left_us -= allowance.hard_us + 300;
            assert_true(left_us > 20000);
            left_us += limits.increment_ms * 1000;
            limits.clock_ms = left_us / 1000;
        }
    }
}

static void time_follows_the_clock_and_the_position(void **state)
{
    (void)state;
    const Trend calm = {.stable_iterations = 6}, unsettled = {.score_drop = 100};
    const Allowance ample = allowance_plan(&(Limits){.turn_ms = 1000, .clock_ms = 1000000}, 200);
    assert_true(allowance_fits_iteration(ample, 900000, calm));
    const Allowance tight = allowance_plan(&(Limits){.turn_ms = 30000, .clock_ms = 20000}, 200);
    assert_false(allowance_fits_iteration(tight, tight.planned_us, calm));
    assert_true(allowance_fits_iteration(tight, tight.planned_us, unsettled));
    const Allowance incremented =
        allowance_plan(&(Limits){.clock_ms = 20000, .increment_ms = 1000}, 200);
    assert_true(incremented.planned_us > tight.planned_us + 500000);
}

#define FOR_BOTH_SEARCHES(test)                                                                    \
    {"pvs: " #test, test, NULL, NULL, &pvs},                                                       \
    {                                                                                              \
        "mcts: " #test, test, NULL, NULL, &mcts                                                    \
    }

int main(void)
{
    SearchMaker *pvs = pvs_create, *mcts = mcts_create;
    const struct CMUnitTest tests[] = {
        FOR_BOTH_SEARCHES(every_mate_score_survives_exhaustive_search),
        FOR_BOTH_SEARCHES(a_proved_win_is_carried_through_without_time_to_think),
        FOR_BOTH_SEARCHES(every_instruction_set_gives_the_same_legal_search),
        FOR_BOTH_SEARCHES(no_five_or_block_is_missed_and_no_foul_played),
        FOR_BOTH_SEARCHES(a_full_table_goes_on_and_is_forgotten_whole),
        FOR_BOTH_SEARCHES(the_best_moves_are_in_order_and_not_excluded),
        FOR_BOTH_SEARCHES(two_open_threes_lose_in_four_plies),
        cmocka_unit_test(the_table_counts_mates_from_the_node_and_keeps_proofs),
        cmocka_unit_test(the_clock_outlasts_the_longest_game),
        cmocka_unit_test(time_follows_the_clock_and_the_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
