#include "engine/platform/memory.h"
#include "engine/search/pvs/node.h"
#include "eval/network/network.h"
#include "tests/unit/support/random_game.h"
#include "tests/unit/support/samples.h"

static void a_shortlist_holds_the_best_moves(void **state)
{
    (void)state;
    Random random = {3};
    int partial = 0;
    for (int round = 0; round < 3000; round++) {
        CellList moves = {.count = random_below(&random, round % 2 ? 30 : MAX_POINTS + 1)};
        int16_t priors[PRIORS_WITH_ROOM];
        /* From all alike to the whole range of the type. */
        const int spread = 1 << round % 17, least = round % 3 ? -spread / 2 : INT16_MIN;
        for (int i = 0; i < moves.count; i++) {
            moves.cells[i] = (uint16_t)i;
            priors[i] = (int16_t)(least + random_below(&random, spread));
        }
        Shortlist list, scalar;
        shortlist_choose(&scalar, &moves, priors, SIMD_SCALAR);
        shortlist_choose(&list, &moves, priors, cpu_best_simd());
        assert_int_equal(list.ceiling, scalar.ceiling);
        assert_int_equal(list.count, scalar.count);
        for (int i = 0; i < list.count; i++)
            assert_true(list.cells[i] == scalar.cells[i] && list.priors[i] == scalar.priors[i]);
        int kept = 0;
        for (int i = 0; i < moves.count; i++) {
            if (list.ceiling != NONE_OMITTED && priors[i] <= list.ceiling)
                continue;
            assert_true(kept < list.count);
            assert_int_equal(list.cells[kept], i);
            assert_int_equal(list.priors[kept++], priors[i]);
        }
        assert_int_equal(kept, list.count);
        partial += kept > SHORTLIST_MOVES / 2 && kept < moves.count;
    }
    assert_true(partial > 500);
}

static CellSet pick_all(Worker *worker, const CellSet *defences, Cell table_move, int widest_gap)
{
    Picker picker;
    picker_start(&picker, worker, defences, table_move);
    CellSet picked = {0};
    for (Pick pick; (pick = picker_next(&picker, widest_gap)).cell != NO_CELL;) {
        assert_false(cellset_has(&picked, pick.cell));
        cellset_add(&picked, pick.cell);
    }
    return picked;
}

static CellSet moves_within_gap(Worker *worker, int widest_gap)
{
    CellSet choices, within = {0};
    tactics_choices(worker->board, &choices);
    CellList moves;
    cellset_list(&choices, &moves);
    int16_t priors[PRIORS_WITH_ROOM];
    worker->evaluator->priors(worker->evaluator, worker->board, &moves, priors);
    int best = INT16_MIN;
    for (int i = 0; i < moves.count; i++)
        best = max_int(best, priors[i]);
    for (int i = 0; i < moves.count; i++)
        if (best - priors[i] <= widest_gap)
            cellset_add(&within, moves.cells[i]);
    return within;
}

static void check_spread(Worker *worker, const CellSet *defences)
{
    Picker picker;
    picker_start(&picker, worker, defences, NO_CELL);
    const int spread = picker_spread(&picker), shortlisted = picker.count;
    double odds = 0;
    for (int i = 0; i < shortlisted; i++)
        odds += exp(-(double)picker_next(&picker, ANY_GAP).gap / PRIOR_PER_LOGIT);
    const double exact = shortlisted ? PRIOR_PER_LOGIT * log(odds) : WIDEST_SPREAD;
    /* Gaps are rounded to a quarter of a logit. */
    assert_true(fabs(spread - fmin(exact, WIDEST_SPREAD)) < PRIOR_PER_LOGIT / 6.0);
}

/* The first request fills the shortlist, and the others read it. */
static void check_position(Worker *worker, Random *random)
{
    CellSet all, picked;
    const CellSet *const defences = tactics_defences(worker->board, &all) ? &all : NULL;
    if (!defences) {
        all = worker->board->empty;
        fouls_remove(worker->board, &all);
    }
    check_spread(worker, defences);
    for (int visit = 0; visit < 3; visit++) {
        const int widest_gap = random_below(random, 600);
        const CellSet expected = moves_within_gap(worker, widest_gap);
        picked = pick_all(worker, defences, NO_CELL, widest_gap);
        assert_memory_equal(&picked, &expected, sizeof picked);
        picked = pick_all(worker, defences, random_below(random, CELL_COUNT), ANY_GAP);
        assert_memory_equal(&picked, &all, sizeof picked);
    }
}

static void the_picker_gives_each_move_within_the_gap_once(void **state)
{
    (void)state;
    static Shared shared;
    shared.params = params_for(RULE_FREESTYLE);
    for (int n = 1; n <= MAX_POINTS; n++)
        shared.logarithms[n] = (int16_t)lround(LOG_SCALE * log(n));
    Worker *const worker = memory_reserve(sizeof *worker);
    assert_non_null(worker);
    worker->shared = &shared;
    worker->board = board_create(cpu_best_simd());
    worker->evaluator = network_create(NULL, cpu_best_simd());
    Random random = {5};
    int checked = 0;
    for (int game = 0; game < 20 * RULE_COUNT; game++) {
        Position position;
        random_game_start(&random, (Rule)(game / 20), MIN_SIDE, MAX_SIDE, &position);
        for (Point move;
             position.moves.count < 40 && random_game_move(&random, &position, &move);) {
            position_play(&position, move);
            board_load(worker->board, &position);
            worker->evaluator->reset(worker->evaluator, worker->board);
            if (tactics_is_forced(worker->board))
                continue;
            check_position(worker, &random);
            checked++;
        }
    }
    assert_true(checked > 1000);
    worker->evaluator->destroy(worker->evaluator);
    board_destroy(worker->board);
    memory_release(worker, sizeof *worker);
}

static int correction_after(const Corrections *errors, Board *board, const char *moves)
{
    const Position position = position_after(RULE_FREESTYLE, moves);
    const Params params = params_for(RULE_FREESTYLE);
    board_load(board, &position);
    return corrections_sum(errors, board, &params);
}

static void a_correction_follows_its_moves_and_stays_bounded(void **state)
{
    (void)state;
    static Corrections errors;
    Board *const board = board_create(cpu_best_simd());
    assert_int_equal(correction_after(&errors, board, "h8h9i8i9"), 0);
    for (int i = 0; i < 500; i++)
        corrections_record(&errors, board, MAX_DEPTH * ONE_PLY, 2 * SCORE_MATE);
    const int both = correction_after(&errors, board, "a1a2i8i9");
    assert_in_range(both, LARGEST_ERROR, 3 * LARGEST_ERROR);
    assert_in_range(correction_after(&errors, board, "h8h9c3i9"), 1, both - 1);
    assert_int_equal(correction_after(&errors, board, "h8h9i8c3"), 0);
    assert_int_equal(correction_after(&errors, board, "h8i8i9"), 0);

    assert_int_equal(correction_after(&errors, board, "h8h9i8i9"), both);
    for (int i = 0; i < 500; i++)
        corrections_record(&errors, board, MAX_DEPTH * ONE_PLY, -2 * SCORE_MATE);
    assert_int_equal(correction_after(&errors, board, "h8h9i8i9"), -both);
    board_destroy(board);
}

static void a_deep_node_is_never_razored(void **state)
{
    (void)state;
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        const Params params = params_for((Rule)rule);
        for (int plies = 20; plies <= 4 * MAX_DEPTH; plies++) {
            const Node node = {.beta = 1, .depth = plies * ONE_PLY, .kind = NODE_ALL, .eval = -999};
            assert_false(node_is_far_below_alpha(&node, &params));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shortlist_holds_the_best_moves),
        cmocka_unit_test(the_picker_gives_each_move_within_the_gap_once),
        cmocka_unit_test(a_deep_node_is_never_razored),
        cmocka_unit_test(a_correction_follows_its_moves_and_stays_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
