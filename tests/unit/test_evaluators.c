#include "eval/network/checksum.h"
#include "eval/network/features.h"
#include "eval/network/network.h"
#include "eval/shapes.h"
#include "tests/unit/support/evaluators.h"
#include "tests/unit/support/random_game.h"
#include "tests/unit/support/samples.h"

static void assert_lazy_network_agrees_with_a_fresh_scalar_one(Simd simd)
{
    if (simd > cpu_best_simd()) {
        print_message("this CPU has no %s\n", cpu_simd_name(simd));
        skip();
    }
    Weights *const weights = random_weights(1);
    assert_evaluators_agree(network_create(weights, simd), network_create(weights, SIMD_SCALAR));
    assert_evaluators_agree(network_create(NULL, simd), network_create(NULL, SIMD_SCALAR));
    weights_free(weights);
}

static void lazy_network_agrees_with_a_fresh_one(void **state)
{
    (void)state;
    assert_lazy_network_agrees_with_a_fresh_scalar_one(SIMD_SCALAR);
}

static void avx2_or_neon_kernels_agree_with_scalar(void **state)
{
    (void)state;
    assert_lazy_network_agrees_with_a_fresh_scalar_one((Simd)(SIMD_SCALAR + 1));
}

static void avx512_kernels_agree_with_scalar(void **state)
{
    (void)state;
#if CPU_X86_64
    assert_lazy_network_agrees_with_a_fresh_scalar_one(SIMD_AVX512);
#else
    skip();
#endif
}

static void vector_shapes_agree_with_scalar(void **state)
{
    (void)state;
    assert_evaluators_agree(shapes_create(cpu_best_simd()), shapes_create(SIMD_SCALAR));
}

typedef struct {
    int value;
    int16_t priors[PRIORS_WITH_ROOM];
} Opinion;

/* Of a position's image under a symmetry, with the priors in the order of the original's points. */
static Opinion opinion_of(Evaluator *evaluator, Board *board, const Position *position,
                          int symmetry)
{
    const Grid *const grid = &position->grid;
    Position image = *position;
    CellList moves = {0};
    for (Point point = {0, 0}; point.y < grid->height; point.y++) {
        for (point.x = 0; point.x < grid->width; point.x++) {
            grid_set(&image.grid, grid_transform(grid, symmetry, point), grid_at(grid, point));
            if (grid_at(grid, point) == STONE_NONE)
                celllist_add(&moves, cell_of(grid_transform(grid, symmetry, point)));
        }
    }
    for (int i = 0; i < image.moves.count; i++)
        image.moves.points[i] = grid_transform(grid, symmetry, position->moves.points[i]);
    board_load(board, &image);
    evaluator->reset(evaluator, board);
    Opinion opinion = {.value = evaluator->value(evaluator, board)};
    evaluator->priors(evaluator, board, &moves, opinion.priors);
    return opinion;
}

static void the_network_has_the_symmetries_of_the_board(void **state)
{
    (void)state;
    Weights *const weights = random_weights(2);
    Evaluator *const network = network_create(weights, cpu_best_simd());
    Board *const board = board_create(cpu_best_simd());
    Random random = {5};
    for (int game = 0; game < 60; game++) {
        Position position;
        random_game_start(&random, RULE_FREESTYLE, MIN_SIDE, MAX_SIDE, &position);
        random_game_play(&random, game, &position);
        const Opinion expected = opinion_of(network, board, &position, 0);
        for (int symmetry = 1; symmetry < grid_symmetry_count(&position.grid); symmetry++) {
            const Opinion opinion = opinion_of(network, board, &position, symmetry);
            assert_int_equal(opinion.value, expected.value);
            assert_memory_equal(opinion.priors, expected.priors,
                                (size_t)board->empty_count * sizeof *opinion.priors);
        }
    }
    board_destroy(board);
    network->destroy(network);
    weights_free(weights);
}

static const char *weights_fault(const Weights *weights, size_t size)
{
    static Error error;
    static Weights decoded;
    return weights_decode(weights, size, &decoded, &error) ? NULL : error.message;
}

static void built_in_weights_are_sound(void **state)
{
    (void)state;
    for (int rule = 0; rule < RULE_COUNT; rule++)
        assert_null(weights_fault(weights_built_in((Rule)rule), sizeof(Weights)));
}

static void damaged_weights_are_refused_with_the_reason(void **state)
{
    (void)state;
    Weights *const weights = random_weights(4);
    const size_t size = sizeof *weights;
    assert_null(weights_fault(weights, size));
    assert_contains(weights_fault(weights, 0), "not a Sente weights file");
    assert_contains(weights_fault(weights, 10), "truncated");
    assert_contains(weights_fault(weights, size - 1), "truncated");
    assert_contains(weights_fault(weights, size + 1), "more bytes");
    weights->rows[1000][5] = LINE_LIMIT + 1;
    assert_contains(weights_fault(weights, size), "checksum");
    weights_seal(weights, RULE_FREESTYLE);
    assert_contains(weights_fault(weights, size), "out of range");
    weights->rows[1000][5] = 0;
    weights->rows[LINE_ROWS][5] = -CORNER_LIMIT - 1;
    weights_seal(weights, RULE_FREESTYLE);
    assert_contains(weights_fault(weights, size), "out of range");
    weights->rows[LINE_ROWS][5] = 0;
    weights->heads[0].refiner.layer_bias[7] = INT32_MAX;
    weights_seal(weights, RULE_FREESTYLE);
    assert_contains(weights_fault(weights, size), "out of range");
    weights->heads[0].refiner.layer_bias[7] = 0;
    weights->heads[HEADS - 1].region_bias[2][7] = INT32_MIN;
    weights_seal(weights, RULE_FREESTYLE);
    assert_contains(weights_fault(weights, size), "out of range");
    weights->header.version--;
    assert_contains(weights_fault(weights, size), "more bytes");
    weights->header.version += 2;
    assert_contains(weights_fault(weights, size), "another version");
    weights->header.magic[0] = 's';
    assert_contains(weights_fault(weights, size), "not a Sente weights file");
    weights_free(weights);
}

/* The pinned file of version 2 is freestyle's, whose sides are alike. */
static void old_weights_give_each_side_its_own_heads(void **state)
{
    (void)state;
    static struct {
        WeightsHeader header;
        char heads[2][offsetof(Head, refiner)];
        int8_t rows[LINE_ROWS + 1][CHANNELS];
    } old = {.header = {.version = 2}, .heads = {{1}, {2}}};
    static Weights decoded;
    memcpy(old.header.magic, WEIGHTS_MAGIC, sizeof old.header.magic);
    for (uint32_t rule = 0; rule < RULE_COUNT; rule++) {
        old.header.rule = rule;
        const size_t skipped = offsetof(WeightsHeader, rule);
        old.header.checksum = checksum((char *)&old + skipped, sizeof old - skipped);
        assert_true(weights_decode(&old, sizeof old, &decoded, &(Error){0}));
        for (int head = 0; head < HEADS; head++)
            assert_memory_equal(&decoded.heads[head],
                                old.heads[rule == RULE_RENJU && head >= HEADS_PER_SIDE],
                                sizeof *old.heads);
    }
}

static void a_head_is_chosen_by_threat_and_in_renju_by_colour(void **state)
{
    (void)state;
    /* Each side makes an open three, and the other stops it. */
    const Point moves[] = {{5, 5}, {5, 9}, {6, 5}, {6, 9}, {7, 5}, {8, 5}, {0, 0}, {7, 9}, {8, 9}};
    const int heads[] = {2, 0, 2, 0, 3, 0, 2, 1, 2};
    Board *const board = board_create(cpu_best_simd());
    Position position;
    position_start(&position, RULE_RENJU, 15, 15);
    board_load(board, &position);
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        board_make(board, cell_of(moves[i]));
        assert_int_equal(head_index(RULE_RENJU, board), heads[i]);
        assert_int_equal(head_index(RULE_STANDARD, board), heads[i] % 2);
    }
    board_destroy(board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lazy_network_agrees_with_a_fresh_one),
        cmocka_unit_test(avx2_or_neon_kernels_agree_with_scalar),
        cmocka_unit_test(avx512_kernels_agree_with_scalar),
        cmocka_unit_test(vector_shapes_agree_with_scalar),
        cmocka_unit_test(the_network_has_the_symmetries_of_the_board),
        cmocka_unit_test(built_in_weights_are_sound),
        cmocka_unit_test(a_head_is_chosen_by_threat_and_in_renju_by_colour),
        cmocka_unit_test(old_weights_give_each_side_its_own_heads),
        cmocka_unit_test(damaged_weights_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
