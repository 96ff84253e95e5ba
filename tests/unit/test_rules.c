/* The plain rules, against diagrams and public cases. */
#include "tests/unit/support/rule_cases.h"
#include "tests/unit/support/samples.h"

#include <string.h>

static void place(Grid *grid, const char *cells, Stone stone)
{
    for (Point point; cell_scan(&cells, &point);)
        grid_set(grid, point, stone);
}

static void renju_diagrams_get_their_verdicts_in_every_symmetry(void **state)
{
    (void)state;
    static const struct {
        const char *black, *white, *move;
        Verdict verdict;
    } CASES[] = {
        {"f8 g8 h6 h7", "", "h8", VERDICT_DOUBLE_THREE},
        {"f8 g8 h6 h7", "e8", "h8", VERDICT_CONTINUES},
        {"f8 g8 h6 h7", "d8 j8", "h8", VERDICT_CONTINUES},
        {"a8 b8 c6 c7", "", "c8", VERDICT_CONTINUES},
        {"e8 f8 g8 h6 h7", "", "h8", VERDICT_CONTINUES},
        {"e8 f8 g8 h5 h6 h7", "d8 h4", "h8", VERDICT_DOUBLE_FOUR},
        {"e8 g8 i8 k8", "", "h8", VERDICT_DOUBLE_FOUR},
        {"e8 f8 i8 k8 l8", "", "h8", VERDICT_DOUBLE_FOUR},
        {"d8 e8 f8 j8 k8 l8", "", "h8", VERDICT_DOUBLE_FOUR},
        {"e8 f8 g8 i8 j8", "", "h8", VERDICT_OVERLINE},
        {"d8 e8 f8 g8 h5 h6 h7 h9 h10", "", "h8", VERDICT_WINS},
        {"d8 e8 f8 g8 h6 h7 f6 g7", "", "h8", VERDICT_WINS},
        {"e8 f8 g8 h6 h7 f6 g7", "", "h8", VERDICT_DOUBLE_THREE},
        {"c8 f8 g8 k8 h6 h7", "", "h8", VERDICT_CONTINUES},
        {"c8 e8 f8 g8 j8 h5 h6 h7", "", "h8", VERDICT_CONTINUES},
        {"e8 f8 h6 h7 g9 g10 g11", "", "h8", VERDICT_CONTINUES},
        {"e8 f8 h6 h7 g9 g10 g11 g12", "", "h8", VERDICT_CONTINUES},
        {"e8 f8 h6 h7 g9 g10 f7 e6", "", "h8", VERDICT_CONTINUES},
        {"f11 f12 g10 g11 h10 h13 i12 i13 i14", "", "g12", VERDICT_DOUBLE_THREE},
        {"e10 f9 h9 f8 i8 g7 h7 g6 g5 g4", "", "h8", VERDICT_CONTINUES},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Grid grid = {.width = 15, .height = 15};
        place(&grid, CASES[i].black, STONE_BLACK);
        place(&grid, CASES[i].white, STONE_WHITE);
        for (int symmetry = 0; symmetry < grid_symmetry_count(&grid); symmetry++) {
            Grid turned = grid;
            for (Point point = {0, 0}; point.y < grid.height; point.y++)
                for (point.x = 0; point.x < grid.width; point.x++)
                    grid_set(&turned, grid_transform(&grid, symmetry, point),
                             grid_at(&grid, point));
            const Point move = grid_transform(&grid, symmetry, point_named(CASES[i].move));
            if (rules_judge(&turned, RULE_RENJU, BLACK, move) != CASES[i].verdict)
                fail_msg("%s in symmetry %d", CASES[i].black, symmetry);
        }
    }
}

/* The row starts at the edge. X is the mover, * the move, O the opponent and # a dead stone. */
static bool row_wins(const char *row, Rule rule, Colour colour)
{
    Grid grid = {.width = 12, .height = 5};
    for (int x = 0; row[x]; x++) {
        if (row[x] == 'X' || row[x] == 'O')
            grid_set(&grid, (Point){x, 0}, stone_of(row[x] == 'X' ? colour : opponent(colour)));
        else if (row[x] == '#')
            grid_set(&grid, (Point){x, 0}, STONE_DEAD);
    }
    return rules_judge(&grid, rule, colour, (Point){(int)strcspn(row, "*"), 0}) == VERDICT_WINS;
}

static void each_rule_has_its_winning_runs(void **state)
{
    (void)state;
    /* W where it wins: freestyle, standard, renju as White, caro, caro6. */
    static const char *const CASES[][2] = {
        {".XX*X.", "-----"},   {".XX*XX.", "WWWWW"},   {".XXXX*O", "WWWWW"}, {"OXX*XXO", "WWW--"},
        {"O.*XXXXO", "WWWWW"}, {"XX*XXO", "WWWWW"},    {"#XX*XXO", "WWWWW"}, {".XX*XXX.", "W-W-W"},
        {"OXX*XXXO", "W-W-W"}, {".XX#*XXX.", "-----"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
            const bool wins = CASES[i][1][rule] == 'W';
            assert_int_equal(row_wins(CASES[i][0], rule, WHITE), wins);
            if (rule != RULE_RENJU)
                assert_int_equal(row_wins(CASES[i][0], rule, BLACK), wins);
        }
    }
}

static void undo_gives_the_turn_to_the_stones_owner(void **state)
{
    (void)state;
    Position position = position_after(RULE_FREESTYLE, "h8");
    position.to_move = BLACK;
    position_play(&position, point_named("i9"));
    position.to_move = BLACK;
    position_undo(&position);
    assert_int_equal(position.to_move, BLACK);
    assert_int_equal(position.move_count, 1);
    assert_int_equal(grid_count(&position.grid, STONE_NONE), 224);
}

static Verdict judge_plainly(void *context, const Position *position, Point point)
{
    (void)context;
    return position_judge(position, point);
}

static void public_cases_get_their_answers(void **state)
{
    (void)state;
    rule_cases_check(judge_plainly, NULL);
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
