#include "engine/game/game.h"
#include "tests/unit/support/samples.h"
#include "tests/unit/support/self_played.h"
#include "tournaments/trainer/leaf_sampler.h"

/* By the plain rules. Only the last move may end the game. */
static void assert_legal(const Record *record)
{
    Game game;
    game_start(&game, record->rule, record->width, record->height);
    for (int i = 0; i < record->move_count; i++) {
        assert_false(game_is_over(&game));
        game_play(&game, record->moves[i].played, 0);
    }
}

static int shared_moves(const Record *a, const Record *b)
{
    int count = 0;
    while (count < min_int(a->move_count, b->move_count) &&
           point_equals(a->moves[count].played, b->moves[count].played))
        count++;
    return count;
}

static void branches_are_legal_leave_their_game_and_are_held_out_with_it(void **state)
{
    (void)state;
    for (Rule rule = 0; rule <= RULE_CARO6; rule++) {
        int branches = 0, strays = 0, moves = 0;
        for (uint64_t seed = 0; seed < 4; seed++) {
            const Records records = self_played_with_branches(rule, seed);
            const Record *const game = &records.items[records.count - 1];
            assert_false(record_is_branch(game));
            assert_legal(game);
            for (const Record *branch = records.items; branch < game; branch++, branches++) {
                assert_true(record_is_branch(branch));
                assert_int_equal(branch->id, game->id);
                assert_legal(branch);
                assert_true(shared_moves(branch, game) >= game->opening_count);
                assert_true(branch->move_count > branch->opening_count);
                moves += branch->move_count - branch->opening_count;
                strays += shared_moves(branch, game) < branch->opening_count;
            }
            free(records.items);
        }
        assert_true(branches >= 20 && 2 * strays > branches);
        /* Three searches, unless one finds a proof, and the blocks between them. */
        assert_in_range(moves, 2 * branches, 4 * branches);
    }
}

static int value_by_column(Evaluator *self, const Board *board)
{
    (void)self;
    const int for_root = board->ply > 0 ? 250 * cell_point(board_last_move(board)).x : 0;
    return board->ply % 2 ? -(100 + for_root) : 100 + for_root;
}

static void ignore_board(Evaluator *self, const Board *board)
{
    (void)self;
    (void)board;
}

static void ignore_evaluator(Evaluator *self)
{
    (void)self;
}

static Evaluator *create_by_column(const void *weights, EvaluatorKind kind, Simd simd)
{
    static Evaluator evaluator = {ignore_board, value_by_column, NULL, NULL, ignore_evaluator};
    (void)weights;
    (void)kind;
    (void)simd;
    return &evaluator;
}

static void leaves_are_drawn_more_often_near_the_roots_value(void **state)
{
    (void)state;
    LeafSampler sampler;
    const EvaluatorSource source =
        leaf_sampler_start(&sampler, (EvaluatorSource){.create = create_by_column});
    Evaluator *const evaluator = source.create(source.weights, EVALUATOR_NETWORK, SIMD_SCALAR);
    Board *const board = board_create(SIMD_SCALAR);
    const Position root = position_after(RULE_FREESTYLE, "h8");
    board_load(board, &root);
    int drawn[3] = {0};
    for (int search = 0; search < 17000; search++) {
        evaluator->reset(evaluator, board);
        board_make(board, cell_of((Point){0, 9}));
        evaluator->value(evaluator, board);
        assert_int_equal(sampler.line.count, 0);
        for (int x = 0; x < 3; x++) {
            board_make(board, cell_of((Point){x, x}));
            assert_int_equal(abs(evaluator->value(evaluator, board)), 100 + 250 * x);
        }
        drawn[sampler.line.count - 2]++;
        assert_true(point_equals(sampler.line.points[0], (Point){0, 9}));
        while (board->ply > 0)
            board_undo(board);
    }
    /* The weights are 1, 1/2 and 1/5. */
    assert_in_range(drawn[0], 9700, 10300);
    assert_in_range(drawn[1], 4750, 5250);
    assert_in_range(drawn[2], 1820, 2180);
    evaluator->destroy(evaluator);
    board_destroy(board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(branches_are_legal_leave_their_game_and_are_held_out_with_it),
        cmocka_unit_test(leaves_are_drawn_more_often_near_the_roots_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
