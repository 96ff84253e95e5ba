/* The incremental board against a fresh load, the scalar code and the plain rules. */
#include "engine/board/fouls.h"
#include "engine/platform/minmax.h"
#include "tests/unit/support/random_game.h"
#include "tests/unit/support/rule_cases.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    Board *played, *reference;
} Boards;

static int create_boards(void **state)
{
    Boards *const boards = test_malloc(sizeof *boards);
    *boards = (Boards){board_create(cpu_best_simd()), board_create(SIMD_SCALAR)};
    *state = boards;
    return !boards->played || !boards->reference;
}

static int destroy_boards(void **state)
{
    Boards *const boards = *state;
    board_destroy(boards->played);
    board_destroy(boards->reference);
    test_free(boards);
    return 0;
}

static void assert_same_sets(const Board *a, const Board *b, Colour colour, Threats threats)
{
    CellSet found[2];
    board_find(a, colour, threats, &found[0]);
    board_find(b, colour, threats, &found[1]);
    assert_memory_equal(&found[0], &found[1], sizeof found[0]);
    CellList list;
    cellset_list(&found[0], &list);
    int count = 0;
    for (Cell cell = 0; cell < CELL_COUNT; cell++)
        if (board_threats(a, colour, cell) & threats)
            assert_int_equal(list.cells[count++], cell);
    assert_int_equal(list.count, count);
}

static void assert_same_boards(const Board *a, const Board *b)
{
    assert_true(memcmp(a->threats, b->threats, sizeof a->threats) == 0);
    assert_true(memcmp(a->vacancy, b->vacancy, sizeof a->vacancy) == 0);
    assert_true(memcmp(a->lines, b->lines, sizeof a->lines) == 0);
    assert_memory_equal(&a->empty, &b->empty, sizeof a->empty);
    assert_memory_equal(&board_frame(a)->near, &board_frame(b)->near, sizeof(CellSet));
    assert_int_equal(board_frame(a)->all_threats, board_frame(b)->all_threats);
    assert_int_equal(board_key(a), board_key(b));
    assert_int_equal(a->empty_count, b->empty_count);
    assert_int_equal(board_last_move(a), board_last_move(b));
    assert_int_equal(board_earlier_move(a), board_earlier_move(b));
    for (int y = 0; y < a->height; y++) {
        const Cell first = cell_of((Point){0, y});
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            assert_memory_equal(&a->shapes[direction][first], &b->shapes[direction][first],
                                a->width * sizeof(BytePair));
    }
    assert_same_sets(a, b, a->to_move, 1U << (a->empty_count % 8));
}

/* Plays to the end with frequent take-backs, and compares with a fresh load after each step. */
static void walk_game(Random *random, Rule rule, Board *played, Board *reference)
{
    Position position;
    random_game_start(random, rule, MIN_SIDE, MAX_SIDE, &position);
    board_load(played, &position);
    for (Point move; random_game_move(random, &position, &move);) {
        if (played->ply > 0 && random_below(random, 4) == 0) {
            board_undo(played);
            position_undo(&position);
        } else {
            const uint64_t key = board_key_after(played, cell_of(move));
            board_make(played, cell_of(move));
            position_play(&position, move);
            assert_int_equal(board_key(played), key);
        }
        board_load(reference, &position);
        assert_same_boards(played, reference);
    }
}

static void moves_and_undos_match_a_fresh_load(void **state)
{
    const Boards *const boards = *state;
    Random random = {1};
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        for (int game = 0; game < 3; game++) {
            walk_game(&random, rule, boards->played, boards->reference);
            walk_game(&random, rule, boards->reference, boards->played);
        }
    }
}

static void assert_cell_is_loaded(const Board *board, const Grid *grid, Point point)
{
    const Cell cell = cell_of(point);
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Window window = board_window(board, cell, direction);
        assert_int_equal(board->shapes[direction][cell],
                         window_shapes(&board->patterns, window, 0));
        for (int offset = -MAX_REACH; offset <= MAX_REACH; offset++)
            assert_int_equal(window_stone(window, offset),
                             grid_at(grid, cell_point(cell + offset * direction_step(direction))));
    }
    assert_int_equal(board_is_empty(board, cell), grid_at(grid, point) == STONE_NONE);
    assert_true(board_is_consistent_at(board, cell));
}

static void a_load_gives_every_cell_its_lines_and_shapes(void **state)
{
    Board *const board = ((const Boards *)*state)->played;
    Random random = {11};
    for (int size = 0; size < MAX_SIDE * MAX_SIDE; size++) {
        Position position;
        Grid *const grid = &position.grid;
        position_start(&position, (Rule)(size * RULE_COUNT / (MAX_SIDE * MAX_SIDE)),
                       max_int(1 + size % MAX_SIDE, MIN_SIDE),
                       max_int(1 + size / MAX_SIDE, MIN_SIDE));
        for (int stones = random_below(&random, 20); stones > 0; stones--) {
            const int x = random_below(&random, grid->width),
                      y = random_below(&random, grid->height);
            grid_set(grid, (Point){x, y}, (Stone)(1 + random_below(&random, STONE_DEAD)));
        }
        board_load(board, &position);
        assert_int_equal(board->empty_count, grid_count(grid, STONE_NONE));
        for (Point point = {0, 0}; point.y < grid->height; point.y++)
            for (point.x = 0; point.x < grid->width; point.x++)
                assert_cell_is_loaded(board, grid, point);
    }
}

static void vector_code_matches_scalar_code_on_every_size(void **state)
{
    const Boards *const boards = *state;
    Random random = {2};
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        for (int side = MIN_SIDE; side <= MAX_SIDE; side++) {
            Position position;
            random_game_start(&random, rule, side, side, &position);
            board_load(boards->played, &position);
            board_load(boards->reference, &position);
            for (Point move;
                 position.moves.count < 100 && random_game_move(&random, &position, &move);) {
                position_play(&position, move);
                board_make(boards->played, cell_of(move));
                board_make(boards->reference, cell_of(move));
                assert_same_boards(boards->played, boards->reference);
            }
        }
    }
}

/* True when this stone, itself no win, opens a new winning point on one of its lines. */
static bool makes_plain_four(const Position *position, Colour colour, Point point)
{
    Grid after = position->grid;
    grid_set(&after, point, stone_of(colour));
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int offset = -4; offset <= 4; offset++) {
            const Point five = cell_point(cell_of(point) + offset * direction_step(direction));
            if (grid_at(&after, five) == STONE_NONE &&
                rules_judge(&after, position->rule, colour, five) == VERDICT_WINS &&
                rules_judge(&position->grid, position->rule, colour, five) != VERDICT_WINS)
                return true;
        }
    }
    return false;
}

typedef struct {
    int verdicts[VERDICT_DOUBLE_THREE + 1];
    int fours, false_double_threes;
} Tally;

static void compare_point(Board *board, const Position *position, Colour colour, Point point,
                          Tally *tally)
{
    const Verdict verdict = rules_judge(&position->grid, position->rule, colour, point);
    const Threats threats = board_threats(board, colour, cell_of(point));
    tally->verdicts[verdict]++;
    assert_int_equal((threats & THREAT_FIVE) != 0, verdict == VERDICT_WINS);
    assert_int_equal(foul_at(board, colour, cell_of(point)), verdict_is_foul(verdict));
    if (verdict != VERDICT_CONTINUES)
        return;
    tally->false_double_threes +=
        rules_restrict(position->rule, colour) && (threats & THREAT_DOUBLE_THREE);
    /* A new four that ends on a point that already wins would go unseen by the plain test. */
    if (!(board_all_threats(board, colour) & THREAT_FIVE) || !(threats & THREAT_FOUR)) {
        assert_int_equal((threats & THREAT_FOUR) != 0, makes_plain_four(position, colour, point));
        tally->fours += (threats & THREAT_FOUR) != 0;
    }
}

static void compare_game(Random *random, Rule rule, Board *board, Tally *tally)
{
    Position position;
    random_game_start(random, rule, MIN_SIDE, random_below(random, 4) ? 11 : MAX_SIDE, &position);
    board_load(board, &position);
    for (Point move; position.moves.count < 90 && random_game_move(random, &position, &move);) {
        position_play(&position, move);
        board_make(board, cell_of(move));
        if (random_below(random, 6) != 0)
            continue;
        CellList empty;
        cellset_list(&board->empty, &empty);
        for (int i = 0; i < 2 * empty.count; i++)
            compare_point(board, &position, (Colour)(i % 2), cell_point(empty.cells[i / 2]), tally);
    }
}

static void fives_fours_and_fouls_match_the_plain_rules(void **state)
{
    const Boards *const boards = *state;
    Random random = {3};
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        Tally tally = {0};
        for (int game = 0; game < (rule == RULE_RENJU ? 200 : 50); game++)
            compare_game(&random, rule, boards->played, &tally);
        assert_true(tally.verdicts[VERDICT_WINS] >= 200 && tally.fours >= 200);
        if (rule != RULE_RENJU)
            continue;
        for (Verdict foul = VERDICT_OVERLINE; foul <= VERDICT_DOUBLE_THREE; foul++)
            assert_true(tally.verdicts[foul] >= 100);
        assert_true(tally.false_double_threes >= 20);
    }
}

static Verdict judge_on_board(void *board, const Position *position, Point point)
{
    board_load(board, position);
    if (board_threats(board, position->to_move, cell_of(point)) & THREAT_FIVE)
        return VERDICT_WINS;
    return foul_at(board, position->to_move, cell_of(point)) ? VERDICT_OVERLINE : VERDICT_CONTINUES;
}

static void diagrams_get_their_verdicts(void **state)
{
    Board *const board = ((Boards *)*state)->played;
    rule_cases_check_renju(judge_on_board, board, false);
    rule_cases_check_runs(judge_on_board, board);
}

static void public_cases_get_their_answers(void **state)
{
    rule_cases_check_public(judge_on_board, ((Boards *)*state)->played);
}

static void key_tells_mover_rule_and_size_apart(void **state)
{
    Board *const board = ((Boards *)*state)->played;
    uint64_t keys[8];
    for (int i = 0; i < 8; i++) {
        Position position;
        position_start(&position, i & 1 ? RULE_RENJU : RULE_STANDARD, 15, i & 2 ? 15 : 16);
        board_load(board, &position);
        if (i & 4)
            board_pass(board);
        keys[i] = board_key(board);
        for (int earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(keys[earlier], keys[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_and_undos_match_a_fresh_load),
        cmocka_unit_test(a_load_gives_every_cell_its_lines_and_shapes),
        cmocka_unit_test(vector_code_matches_scalar_code_on_every_size),
        cmocka_unit_test(fives_fours_and_fouls_match_the_plain_rules),
        cmocka_unit_test(diagrams_get_their_verdicts),
        cmocka_unit_test(public_cases_get_their_answers),
        cmocka_unit_test(key_tells_mover_rule_and_size_apart),
    };
    return cmocka_run_group_tests(tests, create_boards, destroy_boards);
}
