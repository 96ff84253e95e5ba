/* The plain rules, against diagrams and public cases. */
#include "tests/unit/support/rule_cases.h"
#include "tests/unit/support/samples.h"

static void undo_gives_the_turn_to_the_stones_owner(void **state)
{
    (void)state;
    Position position = position_after(RULE_FREESTYLE, "h8");
    position.to_move = BLACK;
    position_play(&position, point_named("i9"));
    position.to_move = BLACK;
    position_undo(&position);
    assert_int_equal(position.to_move, BLACK);
    assert_int_equal(position.moves.count, 1);
    assert_int_equal(grid_count(&position.grid, STONE_NONE), 224);
}

static Verdict judge_plainly(void *context, const Position *position, Point point)
{
    (void)context;
    return position_judge(position, point);
}

static void renju_diagrams_get_their_verdicts_in_every_symmetry(void **state)
{
    (void)state;
    rule_cases_check_renju(judge_plainly, NULL, true);
}

static void each_rule_has_its_winning_runs(void **state)
{
    (void)state;
    rule_cases_check_runs(judge_plainly, NULL);
}

static void public_cases_get_their_answers(void **state)
{
    (void)state;
    rule_cases_check_public(judge_plainly, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renju_diagrams_get_their_verdicts_in_every_symmetry),
        cmocka_unit_test(each_rule_has_its_winning_runs),
        cmocka_unit_test(undo_gives_the_turn_to_the_stones_owner),
        cmocka_unit_test(public_cases_get_their_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
