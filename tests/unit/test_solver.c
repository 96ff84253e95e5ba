/* The solver's lines, proofs and budgets, and what the checker refuses. */
#include "engine/board/fouls.h"
#include "engine/solver/checker.h"
#include "eval/shapes.h"
#include "tests/unit/support/solver_rig.h"

enum { SOME_NODES = 8000 };

/* Black wins by threats, but not by fours. */
static const char *const OPEN_WIN = "h8h9i8g9j7a1";

static void load(Rig *rig, Rule rule, const char *moves)
{
    rig->position = position_after(rule, moves);
    board_load(rig->board, &rig->position);
    solver_forget(rig->solver);
}

/* Deals until the mover wins by threats, but not by fours. */
static Solution deal_win(Rig *rig, Rule rule)
{
    for (;;) {
        rig_deal(rig, rule, 12);
        if (rig_solve(rig, SOLVE_VCF, 0).result == SOLVED_WIN)
            continue;
        const Solution solution = rig_solve(rig, SOLVE_VCT, SOME_NODES);
        if (solution.result == SOLVED_WIN)
            return solution;
    }
}

/* Returns whether the line ends in a five, and not in a four that Black may not block. */
static bool check_line(Position position, const MoveList *line)
{
    const Colour attacker = position.to_move;
    assert_int_equal(line->count % 2, 1);
    for (int i = 0; i < line->count; i++) {
        assert_int_equal(grid_at(&position.grid, line->points[i]), STONE_NONE);
        const Verdict verdict = position_judge(&position, line->points[i]);
        if (verdict == VERDICT_WINS && i == line->count - 1)
            return true;
        assert_int_equal(verdict, VERDICT_CONTINUES);
        position_play(&position, line->points[i]);
    }
    int fives = 0;
    for (Point point = {0, 0}; point.y < position.grid.height; point.y++) {
        for (point.x = 0; point.x < position.grid.width; point.x++) {
            if (grid_at(&position.grid, point) != STONE_NONE ||
                rules_judge(&position.grid, position.rule, attacker, point) != VERDICT_WINS)
                continue;
            assert_true(verdict_is_foul(position_judge(&position, point)));
            fives++;
        }
    }
    assert_true(fives > 0);
    return false;
}

static void wins_come_with_a_line_and_a_valid_proof(void **state)
{
    Rig *const rig = *state;
    GameTree proof = {0};
    int foul_endings = 0, transpositions = 0;
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        for (int i = 0; i < 20 || (rule == RULE_RENJU && foul_endings < 3); i++) {
            MoveList line;
            const Solution solution = deal_win(rig, rule);
            rig_prove(rig, SOLVE_VCT, &line, &proof);
            assert_int_equal(cell_of(line.points[0]), solution.move);
            foul_endings += !check_line(rig->position, &line);
            assert_int_equal(checker_check(&proof, 0).flaw, FLAW_NONE);
            for (int node = 0; node < proof.count; node++)
                transpositions += proof.nodes[node].transposes;
        }
    }
    assert_true(transpositions >= 10);
    tree_free(&proof);
}

/* Follows the solver against random defences, as a game would. */
static void a_proved_win_is_carried_through(void **state)
{
    Rig *const rig = *state;
    for (int game = 0; game < 50; game++) {
        for (Solution solution = deal_win(rig, (Rule)(game / 10));;) {
            assert_int_equal(solution.result, SOLVED_WIN);
            const Verdict verdict = position_judge(&rig->position, cell_point(solution.move));
            if (verdict == VERDICT_WINS)
                break;
            assert_int_equal(verdict, VERDICT_CONTINUES);
            rig_play(rig, solution.move);
            CellSet replies;
            const Threats theirs = board_all_threats(rig->board, opponent(rig->board->to_move));
            const Threats strongest = theirs & THREAT_FIVE        ? THREAT_FIVE
                                      : theirs & THREAT_OPEN_FOUR ? THREAT_OPEN_FOUR
                                                                  : THREAT_FOUR;
            board_find(rig->board, opponent(rig->board->to_move), strongest, &replies);
            fouls_remove(rig->board, &replies);
            CellList list;
            cellset_list(&replies, &list);
            if (list.count == 0)
                break;
            rig_play(rig, list.cells[random_below(&rig->random, list.count)]);
            solution = rig_solve(rig, SOLVE_VCT, SOME_NODES);
        }
    }
}

static void budgets_end_the_search_with_unknown(void **state)
{
    Rig *const rig = *state;
    const atomic_bool stop = true;
    const Budget budgets[] = {{.nodes = 1}, {.nodes = 9}, {.deadline_us = 1}, {.stop = &stop}};
    for (size_t i = 0; i < sizeof budgets / sizeof *budgets; i++) {
        load(rig, RULE_RENJU, OPEN_WIN);
        const SolveRequest request = {.mode = SOLVE_VCT, .budget = budgets[i]};
        const Solution solution = solver_solve(rig->solver, rig->board, &request);
        assert_int_equal(solution.result, SOLVED_UNKNOWN);
        assert_true(solution.nodes <= budgets[i].nodes);
    }
}

/* An interrupted search must leave nothing false in the tables, and lose little. */
static void small_budgets_add_up_to_the_same_answer(void **state)
{
    Rig *const rig = *state;
    int resumed[SOLVED_NO_WIN + 1] = {0};
    for (int i = 0; resumed[SOLVED_WIN] < 30 || resumed[SOLVED_NO_WIN] < 30; i++) {
        rig_deal(rig, (Rule)(i / 50 % RULE_COUNT), 10);
        const Solution whole = rig_solve(rig, SOLVE_VCT, SOME_NODES);
        if (whole.result == SOLVED_UNKNOWN)
            continue;
        solver_forget(rig->solver);
        Solution part = {0};
        int calls = 0;
        while (part.result == SOLVED_UNKNOWN && calls < 1000)
            part = rig_solve(rig, SOLVE_VCT, 20 + 3 * calls++);
        assert_int_equal(part.result, whole.result);
        resumed[part.result] += calls > 3;
    }
}

static void forgetting_repeats_a_search_to_the_node(void **state)
{
    Rig *const rig = *state;
    load(rig, RULE_RENJU, OPEN_WIN);
    const Solution first = rig_solve(rig, SOLVE_VCT, 0);
    assert_int_equal(first.result, SOLVED_WIN);
    assert_int_equal(rig_solve(rig, SOLVE_VCT, 0).nodes, 0);
    deal_win(rig, RULE_CARO);
    load(rig, RULE_RENJU, OPEN_WIN);
    assert_int_equal(rig_solve(rig, SOLVE_VCT, 0).nodes, first.nodes);
}

static void the_smallest_tables_and_an_evaluator_still_give_valid_proofs(void **state)
{
    Rig *const rig = *state;
    Solver *const usual = rig->solver, *const small = solver_create(0);
    Evaluator *const evaluator = shapes_create(cpu_best_simd());
    assert_true(small && evaluator);
    GameTree proof = {0};
    for (int hard = 0; hard < 10;) {
        rig->solver = usual;
        const int64_t nodes = deal_win(rig, RULE_RENJU).nodes;
        rig->solver = small;
        board_load(rig->board, &rig->position);
        evaluator->reset(evaluator, rig->board);
        const SolveRequest request = {
            .mode = SOLVE_VCT, .evaluator = evaluator, .budget.nodes = 10 * SOME_NODES};
        if (nodes < SOME_NODES / 4 ||
            solver_solve(small, rig->board, &request).result != SOLVED_WIN)
            continue;
        MoveList line;
        rig_prove(rig, SOLVE_VCT, &line, &proof);
        assert_int_equal(checker_check(&proof, 0).flaw, FLAW_NONE);
        hard++;
    }
    rig->solver = usual;
    tree_free(&proof);
    evaluator->destroy(evaluator);
    solver_destroy(small);
}

static bool needs_no_node(Rig *rig, const GameTree *proof, int node)
{
    MoveList path;
    tree_path(proof, node, &path);
    const int length = path.count;
    for (int i = 0; i < length; i++)
        rig_play(rig, cell_of(path.points[i]));
    const bool loses = rig_solve(rig, SOLVE_VCF, 0).result == SOLVED_WIN;
    for (int i = 0; i < length; i++)
        rig_undo(rig);
    return loses;
}

static void checker_names_the_branch_that_was_removed(void **state)
{
    Rig *const rig = *state;
    GameTree proof = {0};
    for (int removed = 0; removed < 50;) {
        MoveList line;
        deal_win(rig, (Rule)(removed / 10));
        rig_prove(rig, SOLVE_VCT, &line, &proof);
        const int before = 1 + random_below(&rig->random, proof.count - 1);
        const int node = proof.nodes[before].next_sibling;
        if (node == TREE_NO_NODE || needs_no_node(rig, &proof, node))
            continue;
        proof.nodes[before].next_sibling = proof.nodes[node].next_sibling;
        const Finding finding = checker_check(&proof, 0);
        assert_int_equal(finding.flaw, FLAW_MISSING_DEFENCE);
        assert_int_equal(finding.node, proof.nodes[node].parent);
        assert_true(point_equals(finding.point, proof.nodes[node].point));
        removed++;
    }
    tree_free(&proof);
}

static Flaw flaw_of_line(Rule rule, const char *start, const char *moves)
{
    const Position position = position_after(rule, start);
    GameTree proof = {0};
    assert_true(tree_start(&proof, &position));
    int node = TREE_ROOT;
    for (Point move; cell_scan(&moves, &move);)
        node = tree_add_move(&proof, node, move);
    const Flaw flaw = checker_check(&proof, 0).flaw;
    tree_free(&proof);
    return flaw;
}

static void checker_refuses_altered_moves_and_wrong_rules(void **state)
{
    (void)state;
    const char *const three = "f8a1g8a3h8a5", *const two_twos = "f8a1g8a4h6o1h7o4";
    const char *const long_row = "c8a1d8a3e8a5g8o1h8o3", *const cramped = "f8d8g8k8h8a1";
    const struct {
        Rule rule;
        Flaw flaw;
        const char *start, *moves;
    } cases[] = {
        {RULE_FREESTYLE, FLAW_NONE, three, "i8 j8 e8"},
        {RULE_FREESTYLE, FLAW_NO_MOVES, three, ""},
        {RULE_FREESTYLE, FLAW_MISSING_DEFENCE, three, "o15"},
        {RULE_FREESTYLE, FLAW_TAKEN_POINT, three, "i8 i8"},
        {RULE_FREESTYLE, FLAW_TAKEN_POINT, three, "p8"},
        {RULE_FREESTYLE, FLAW_GAME_IS_OVER, three, "i8 j8 e8 d8"},
        {RULE_FREESTYLE, FLAW_MISSING_ATTACK, three, "j8 i8"},
        {RULE_FREESTYLE, FLAW_DEFENDER_WINS, "f8a1g8a2h8a3o1a4", "i8"},
        {RULE_FREESTYLE, FLAW_NONE, two_twos, "h8"},
        {RULE_RENJU, FLAW_FORBIDDEN_MOVE, two_twos, "h8"},
        {RULE_FREESTYLE, FLAW_NONE, long_row, "f8"},
        {RULE_STANDARD, FLAW_MISSING_DEFENCE, long_row, "f8"},
        {RULE_STANDARD, FLAW_NONE, cramped, "i8"},
        {RULE_CARO, FLAW_MISSING_DEFENCE, cramped, "i8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (flaw_of_line(cases[i].rule, cases[i].start, cases[i].moves) != cases[i].flaw)
            fail_msg("%s after %s, rule %d", cases[i].moves, cases[i].start, cases[i].rule);
}

static void a_three_that_can_only_become_an_overline_wins_nothing(void **state)
{
    Rig *const rig = *state;
    const char *const moves = "c8a1f8a4g8o1h8o4k8o15";
    load(rig, RULE_FREESTYLE, moves);
    assert_int_equal(rig_solve(rig, SOLVE_VCF, 0).result, SOLVED_WIN);
    load(rig, RULE_RENJU, moves);
    assert_int_equal(rig_solve(rig, SOLVE_VCF, 0).result, SOLVED_NO_WIN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wins_come_with_a_line_and_a_valid_proof),
        cmocka_unit_test(a_proved_win_is_carried_through),
        cmocka_unit_test(budgets_end_the_search_with_unknown),
        cmocka_unit_test(small_budgets_add_up_to_the_same_answer),
        cmocka_unit_test(forgetting_repeats_a_search_to_the_node),
        cmocka_unit_test(the_smallest_tables_and_an_evaluator_still_give_valid_proofs),
        cmocka_unit_test(checker_names_the_branch_that_was_removed),
        cmocka_unit_test(checker_refuses_altered_moves_and_wrong_rules),
        cmocka_unit_test(a_three_that_can_only_become_an_overline_wins_nothing),
    };
    return cmocka_run_group_tests(tests, rig_create, rig_destroy);
}
