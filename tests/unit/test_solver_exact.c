/* The solver, its pruned move sets and the checker against searches that try everything. */
#include "engine/board/fouls.h"
#include "engine/platform/key_map.h"
#include "engine/solver/checker.h"
#include "engine/solver/threats.h"
#include "tests/unit/support/random_game.h"
#include "tests/unit/support/solver_rig.h"

enum { FEW_POINTS = 13 };

static Point point_number(const Position *position, int number)
{
    return (Point){number % position->grid.width, number / position->grid.width};
}

/* The mover's points with this verdict, by the plain rules. */
static CellList points_judged(const Position *position, Colour mover, Verdict verdict)
{
    CellList list = {0};
    for (int i = 0; i < position->grid.width * position->grid.height; i++) {
        const Point point = point_number(position, i);
        if (grid_at(&position->grid, point) == STONE_NONE &&
            rules_judge(&position->grid, position->rule, mover, point) == verdict)
            celllist_add(&list, cell_of(point));
    }
    return list;
}

typedef enum { BY_FOURS, BY_THREATS, BY_ANY_MOVES } Means;

typedef struct {
    Position position;
    KeyMap known[BY_ANY_MOVES + 1]; /* One more than the plies, by the position's key. */
    bool wants_fewest;
} Oracle;

static int plain_plies(Oracle *oracle, Means means, uint64_t key);

static uint64_t play(Oracle *oracle, uint64_t key, Cell cell)
{
    key ^= stone_hash(cell, stone_of(oracle->position.to_move));
    position_play(&oracle->position, cell_point(cell));
    return key;
}

static bool is_forcing(Oracle *oracle, Means means, uint64_t key)
{
    Position *const position = &oracle->position;
    const Colour defender = position->to_move;
    if (means != BY_THREATS)
        return means == BY_ANY_MOVES ||
               points_judged(position, opponent(defender), VERDICT_WINS).count > 0;
    position->to_move = opponent(defender);
    const bool wins = plain_plies(oracle, BY_FOURS, key) > 0;
    position->to_move = defender;
    return wins;
}

/* The plies after the attacker's move against the longest defence, or 0 when one holds. */
static int plain_defence(Oracle *oracle, Means means, uint64_t key)
{
    Position *const position = &oracle->position;
    if (grid_count(&position->grid, STONE_NONE) == 0 || !is_forcing(oracle, means, key) ||
        points_judged(position, position->to_move, VERDICT_WINS).count > 0)
        return 0;
    const CellList replies = points_judged(position, position->to_move, VERDICT_CONTINUES);
    int most = 2;
    for (int i = 0; i < replies.count && most; i++) {
        const int plies = plain_plies(oracle, means, play(oracle, key, replies.cells[i]));
        position_undo(position);
        most = plies == 0 ? 0 : plies < most ? most : plies + 1;
    }
    return most;
}

/* The plies of the mover's win, or 0. By fours they are always the fewest. */
static int plain_plies(Oracle *oracle, Means means, uint64_t key)
{
    Position *const position = &oracle->position;
    assert_true(key_map_reserve(&oracle->known[means]));
    const int known = (int)*key_map_at(&oracle->known[means], key);
    if (known)
        return known - 1;
    int least = points_judged(position, position->to_move, VERDICT_WINS).count > 0;
    const CellList moves =
        least ? (CellList){0} : points_judged(position, position->to_move, VERDICT_CONTINUES);
    for (int i = 0; i < moves.count && (least == 0 || means == BY_FOURS || oracle->wants_fewest);
         i++) {
        const int plies = plain_defence(oracle, means, play(oracle, key, moves.cells[i]));
        position_undo(position);
        if (plies && (least == 0 || plies + 1 < least))
            least = plies + 1;
    }
    *key_map_at(&oracle->known[means], key) = least + 1;
    return least;
}

static int ask_oracle(Oracle oracle, Means means)
{
    const int plies = plain_plies(&oracle, means, 0);
    for (Means each = BY_FOURS; each <= BY_ANY_MOVES; each++)
        key_map_free(&oracle.known[each]);
    return plies;
}

static int exhaustive_plies(const Position *position, Means means)
{
    return ask_oracle((Oracle){.position = *position}, means);
}

static void wins_by_fours_and_their_lengths_are_exact(void **state)
{
    Rig *const rig = *state;
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        int long_wins = 0, failures = 0;
        while (long_wins < 4 || failures < 4) {
            rig_deal(rig, rule, 10);
            rig_shrink(rig, 18);
            const int plies = exhaustive_plies(&rig->position, BY_FOURS);
            const Solved expected = plies ? SOLVED_WIN : SOLVED_NO_WIN;
            assert_int_equal(rig_solve(rig, SOLVE_VCF, 0).result, expected);
            const Solution shortest = rig_solve(rig, SOLVE_SHORTEST_VCF, 0);
            assert_int_equal(shortest.result, expected);
            assert_int_equal(shortest.plies, plies);
            long_wins += plies >= 7;
            failures += plies == 0;
        }
    }
}

static void threat_search_agrees_with_exhaustive_search(void **state)
{
    Rig *const rig = *state;
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        int deep_wins = 0, failures = 0;
        while (deep_wins < 3 || failures < 5) {
            rig_deal(rig, rule, random_below(&rig->random, 4) ? 9 : 7);
            rig_shrink(rig, FEW_POINTS);
            const bool wins = rig_solve(rig, SOLVE_VCT, 0).result == SOLVED_WIN;
            if (!wins && failures++ >= 5)
                continue;
            assert_int_equal(wins, exhaustive_plies(&rig->position, BY_THREATS) > 0);
            if (wins && exhaustive_plies(&rig->position, BY_FOURS) == 0) {
                assert_true(exhaustive_plies(&rig->position, BY_ANY_MOVES) > 0);
                deep_wins++;
            }
        }
    }
}

static void the_shortest_win_by_threats_and_its_longest_defence_are_exact(void **state)
{
    Rig *const rig = *state;
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        for (int deep_wins = 0; deep_wins < 2;) {
            rig_deal(rig, rule, 9);
            rig_shrink(rig, FEW_POINTS - 1);
            Solution win = rig_solve(rig, SOLVE_VCT, 0);
            if (win.result != SOLVED_WIN || win.plies < 7)
                continue;
            SolveRequest request = {.mode = SOLVE_VCT, .refining_nodes = INT64_MAX};
            assert_true(solver_shorten(rig->solver, rig->board, &request, &win));
            MoveList line;
            const int plies = solver_line(rig->solver, rig->board, &request, &line);
            const Oracle oracle = {.position = rig->position, .wants_fewest = true};
            assert_int_equal(plies, ask_oracle(oracle, BY_THREATS));
            assert_true(line.count == plies || (rule == RULE_RENJU && line.count == plies - 2));
            deep_wins++;
        }
    }
}

/* A proof of one move holds just when every reply to it loses to fours. */
static void checker_agrees_with_exhaustive_search(void **state)
{
    Rig *const rig = *state;
    GameTree proof = {0};
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        for (int valid = 0, refused = 0; valid < 10 || refused < 100;) {
            rig_deal(rig, rule, 9);
            rig_shrink(rig, FEW_POINTS + 3);
            const Colour attacker = rig->position.to_move;
            const CellList moves = points_judged(&rig->position, attacker, VERDICT_CONTINUES);
            for (int i = 0; i < moves.count; i++) {
                assert_true(tree_start(&proof, &rig->position));
                tree_add_move(&proof, TREE_ROOT, cell_point(moves.cells[i]));
                rig_play(rig, moves.cells[i]);
                const CellList replies =
                    points_judged(&rig->position, opponent(attacker), VERDICT_CONTINUES);
                bool wins = !(board_all_threats(rig->board, opponent(attacker)) & THREAT_FIVE);
                for (int reply = 0; reply < replies.count && wins; reply++) {
                    rig_play(rig, replies.cells[reply]);
                    wins = rig_solve(rig, SOLVE_VCF, 0).result == SOLVED_WIN;
                    rig_undo(rig);
                }
                rig_undo(rig);
                assert_int_equal(checker_check(&proof, 0).flaw == FLAW_NONE, wins);
                valid += wins;
                refused += !wins;
            }
        }
    }
    tree_free(&proof);
}

static bool wins_by_fours_after(Rig *rig, Cell cell, bool passes)
{
    rig_play(rig, cell);
    if (passes)
        board_pass(rig->board);
    const bool wins = rig_solve(rig, SOLVE_VCF, 0).result == SOLVED_WIN;
    if (passes)
        board_pass(rig->board);
    rig_undo(rig);
    return wins;
}

static CellList legal_moves_outside(Board *board, const CellList *listed)
{
    CellSet others = board->empty;
    fouls_remove(board, &others);
    for (int i = 0; i < listed->count; i++) {
        assert_true(cellset_has(&others, listed->cells[i]));
        cellset_remove(&others, listed->cells[i]);
    }
    CellList list;
    cellset_list(&others, &list);
    return list;
}

/* Checks the threats of a position and the defences to each. Returns how many there were. */
static int check_move_sets(Rig *rig, Vcf *vcf)
{
    Choices attacks, defences;
    threats_list_attacks(vcf, rig->board, (Reach){VCF_UNLIMITED, false}, &attacks);
    if (attacks.outcome == OUTCOME_ATTACK_WINS)
        return 0;
    CellList omitted = legal_moves_outside(rig->board, &attacks.moves);
    for (int i = 0; i < omitted.count; i++)
        assert_true(!wins_by_fours_after(rig, omitted.cells[i], true) ||
                    wins_by_fours_after(rig, omitted.cells[i], false));

    int threats = 0;
    for (int i = 0; i < attacks.moves.count; i++) {
        rig_play(rig, attacks.moves.cells[i]);
        threats_list_defences(vcf, rig->board, (Reach){i % 2 ? 0 : VCF_UNLIMITED, false},
                              &defences);
        if (defences.outcome != OUTCOME_ATTACK_FAILS) {
            threats++;
            omitted = legal_moves_outside(rig->board, &defences.moves);
            for (int j = 0; j < omitted.count; j++)
                assert_true(wins_by_fours_after(rig, omitted.cells[j], false));
        }
        rig_undo(rig);
    }
    return threats;
}

static void omitted_attacks_are_harmless_and_omitted_defences_lose(void **state)
{
    Rig *const rig = *state;
    Purse purse = {0};
    Vcf *const vcf = vcf_create(1 << 20, &purse);
    assert_non_null(vcf);
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        for (int threats = 0; threats < (rule == RULE_RENJU ? 3000 : 600);) {
            rig_deal(rig, rule, 12);
            threats += check_move_sets(rig, vcf);
        }
    }
    vcf_destroy(vcf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wins_by_fours_and_their_lengths_are_exact),
        cmocka_unit_test(threat_search_agrees_with_exhaustive_search),
        cmocka_unit_test(the_shortest_win_by_threats_and_its_longest_defence_are_exact),
        cmocka_unit_test(checker_agrees_with_exhaustive_search),
        cmocka_unit_test(omitted_attacks_are_harmless_and_omitted_defences_lose),
    };
    return cmocka_run_group_tests(tests, rig_create, rig_destroy);
}
