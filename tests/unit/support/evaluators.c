#include "tests/unit/support/evaluators.h"

#include "engine/platform/memory.h"
#include "tests/unit/support/random_game.h"
#include "tests/unit/support/samples.h"

enum { GAMES_PER_RULE = 4, STEPS = 150 };

static void fill_shorts(void *values, size_t bytes, int limit, Random *random)
{
    for (size_t i = 0; i < bytes / sizeof(int16_t); i++)
        ((int16_t *)values)[i] = (int16_t)(random_below(random, 2 * limit + 1) - limit);
}

/* Most gates are high, so that not every sum saturates. */
static void fill_refiner(Refiner *refiner, Random *random)
{
    for (int link = 0; link < LINKS; link++)
        for (int i = 0; i < CHANNELS; i++)
            refiner->gates[link][i] = (uint8_t)(i * random_below(random, 5) + link % 4);
    fill_shorts(refiner->layer, sizeof refiner->layer, INT16_MAX, random);
    fill_shorts(refiner->steering, sizeof refiner->steering, 100, random);
    for (int i = 0; i < WIDTH; i++) {
        refiner->layer_bias[i] = random_below(random, 1 << 13);
        refiner->steering_bias[i] = random_below(random, 1 << 16);
    }
}

Weights *random_weights(uint64_t seed)
{
    Random random = {seed};
    Weights *const weights = memory_reserve(sizeof *weights);
    assert_non_null(weights);
    for (int row = 0; row < ZERO_ROW; row++)
        for (int i = 0; i < CHANNELS; i++)
            weights->rows[row][i] =
                (int8_t)(random_below(&random, 2 * row_limit(row) + 1) - row_limit(row));
    for (Head *head = weights->heads; head < weights->heads + HEADS; head++) {
        fill_shorts(head->region, sizeof head->region, INT16_MAX, &random);
        fill_shorts(head->joint, sizeof head->joint, 200, &random);
        fill_shorts(head->hidden, sizeof head->hidden, 200, &random);
        fill_shorts(head->output, sizeof head->output, 20, &random);
        fill_shorts(head->steering, sizeof head->steering, 100, &random);
        fill_shorts(head->threat_priors, sizeof head->threat_priors, 200, &random);
        fill_refiner(&head->refiner, &random);
        for (int i = 0; i < WIDTH; i++) {
            head->region_bias[i % REGION_KINDS][i] = random_below(&random, 1 << 13);
            head->joint_bias[i] = -random_below(&random, 1 << 20);
            head->hidden_bias[i] = random_below(&random, 1 << 20);
            head->steering_bias[i % STEERING_BLOCKS][i] = random_below(&random, 1 << 20);
            head->output_bias[i % OUTPUT_COUNT] = random_below(&random, 1 << 18);
        }
    }
    weights_seal(weights, RULE_RENJU); /* So that all heads are used. */
    return weights;
}

/* Returns whether the value was within its limits, where a fault cannot hide. */
static bool compare(Evaluator *tested, const Board *board, Evaluator *reference, const Board *fresh)
{
    CellList moves;
    int16_t priors[PRIORS_WITH_ROOM], expected[PRIORS_WITH_ROOM];
    cellset_list(&board->empty, &moves);
    tested->priors(tested, board, &moves, priors);
    reference->priors(reference, fresh, &moves, expected);
    assert_memory_equal(priors, expected, (size_t)moves.count * sizeof *priors);
    const int value = tested->value(tested, board);
    assert_int_equal(value, reference->value(reference, fresh));
    const Doubt doubt = tested->doubt(tested, board),
                expected_doubt = reference->doubt(reference, fresh);
    assert_memory_equal(&doubt, &expected_doubt, sizeof doubt);
    return abs(value) < SCORE_ESTIMATE_MAX;
}

void assert_evaluators_agree(Evaluator *tested, Evaluator *reference)
{
    Board *const board = board_create(cpu_best_simd()), *const fresh = board_create(SIMD_SCALAR);
    Random random = {7};
    int telling = 0;
    for (int game = 0; game < RULE_COUNT * GAMES_PER_RULE; game++) {
        Position position;
        random_game_start(&random, (Rule)(game / GAMES_PER_RULE), MIN_SIDE, MAX_SIDE, &position);
        board_load(board, &position);
        tested->reset(tested, board);
        for (int step = 0; step < STEPS; step++) {
            Point move;
            if (board->ply > 0 && random_below(&random, 3) == 0) {
                position_undo(&position);
                board_undo(board);
            } else if (random_game_move(&random, &position, &move)) {
                position_play(&position, move);
                board_make(board, cell_of(move));
            }
            if (random_below(&random, 4) > 0)
                continue;
            /* What was worked out for the other mover must not be reused. */
            board_pass(board);
            tested->value(tested, board);
            board_pass(board);
            board_load(fresh, &position);
            reference->reset(reference, fresh);
            telling += compare(tested, board, reference, fresh);
        }
    }
    assert_true(telling > 400);
    board_destroy(board);
    board_destroy(fresh);
    tested->destroy(tested);
    reference->destroy(reference);
}
