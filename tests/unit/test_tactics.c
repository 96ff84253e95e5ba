/* Each promise of tactics.h by brute force. The board only suggests the attacker's moves: the
 * defender tries every point, and the plain rules judge every stone. */
#include "engine/board/tactics.h"
#include "tests/unit/support/random_game.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { KINDS = 4 };

typedef struct {
    Board *board;
    Position position;
} Twin;

/* Checks one position, and returns which kind of case it was, or -1 for none. */
typedef int Check(Twin *twin);

static void play(Twin *twin, Cell cell)
{
    board_make(twin->board, cell);
    position_play(&twin->position, cell_point(cell));
}

static void undo(Twin *twin)
{
    board_undo(twin->board);
    position_undo(&twin->position);
}

static Verdict judge(const Twin *twin, Cell cell)
{
    return position_judge(&twin->position, cell_point(cell));
}

static bool has_five(const Twin *twin, Colour colour)
{
    return board_all_threats(twin->board, colour) & THREAT_FIVE;
}

static void print_position(const Position *position, Cell marked)
{
    print_message("rule %d, %s to move\n", position->rule, position->to_move ? "O" : "X");
    for (Point point = {0, 0}; point.y < position->grid.height; point.y++) {
        for (point.x = 0; point.x < position->grid.width; point.x++)
            print_message("%c ",
                          cell_of(point) == marked ? '?' : ".XO#"[grid_at(&position->grid, point)]);
        print_message("\n");
    }
}

static void expect(bool holds, const Twin *twin, Cell cell)
{
    if (!holds)
        print_position(&twin->position, cell);
    assert_true(holds);
}

static bool move_wins_within(Twin *twin, Cell cell, int plies);

static bool wins_by_fours_within(Twin *twin, int plies)
{
    const Threat kinds[] = {THREAT_FIVE, THREAT_OPEN_FOUR, THREAT_FOUR};
    for (int kind = 0; kind < (plies > 1 ? 3 : 1); kind++) {
        CellList cells;
        board_list(twin->board, twin->board->to_move, kinds[kind], &cells);
        for (int i = 0; i < cells.count; i++)
            if (move_wins_within(twin, cells.cells[i], plies))
                return true;
    }
    return false;
}

static bool reply_loses_within(Twin *twin, Cell reply, int plies)
{
    const Verdict verdict = judge(twin, reply);
    if (verdict != VERDICT_CONTINUES)
        return verdict_is_foul(verdict);
    play(twin, reply);
    const bool loses = wins_by_fours_within(twin, plies - 1);
    undo(twin);
    return loses;
}

static bool move_wins_within(Twin *twin, Cell cell, int plies)
{
    const Verdict verdict = judge(twin, cell);
    if (verdict != VERDICT_CONTINUES || plies < 3)
        return verdict == VERDICT_WINS;
    CellList replies;
    play(twin, cell);
    /* The likeliest refutation goes first. */
    board_list(twin->board, opponent(twin->board->to_move), THREAT_FIVE, &replies);
    bool wins = replies.count == 0 || reply_loses_within(twin, replies.cells[0], plies - 1);
    cellset_list(&twin->board->empty, &replies);
    wins &= replies.count > 0;
    for (int i = 0; i < replies.count && wins; i++)
        wins = reply_loses_within(twin, replies.cells[i], plies - 1);
    undo(twin);
    return wins;
}

/* Kinds: a five, an open four, a four-three, a double three. */
static int check_quick_win(Twin *twin)
{
    const QuickWin win = tactics_quick_win(twin->board);
    const Colour mover = twin->board->to_move;
    expect((win.plies == 1) == has_five(twin, mover), twin, win.move);
    if (win.plies == 0)
        return -1;
    expect(move_wins_within(twin, win.move, win.plies), twin, win.move);
    return win.plies / 2 +
           (win.plies == 5 && !(board_threats(twin->board, mover, win.move) & THREAT_FOUR));
}

/* Kinds: the number of blocks. */
static int check_blocks(Twin *twin)
{
    const Colour mover = twin->board->to_move;
    if (!has_five(twin, opponent(mover)) || has_five(twin, mover))
        return -1;
    const Blocks blocks = tactics_blocks(twin->board);
    CellList empty;
    cellset_list(&twin->board->empty, &empty);
    int count = 0;
    for (int i = 0; i < empty.count; i++) {
        const Cell cell = empty.cells[i];
        const bool is_listed = (blocks.count > 0 && blocks.cells[0] == cell) ||
                               (blocks.count > 1 && blocks.cells[1] == cell);
        expect(is_listed != reply_loses_within(twin, cell, 2), twin, cell);
        count += is_listed;
    }
    assert_int_equal(blocks.count, count);
    return count;
}

/* Kinds: against an open four, against a four-three. */
static int check_defences(Twin *twin)
{
    CellSet defences;
    if (has_five(twin, BLACK) || has_five(twin, WHITE) || !tactics_defences(twin->board, &defences))
        return -1;
    CellList cells;
    cellset_list(&twin->board->empty, &cells);
    for (int i = 0; i < cells.count; i++) {
        const Cell cell = cells.cells[i];
        expect(cellset_has(&defences, cell) ? !verdict_is_foul(judge(twin, cell))
                                            : reply_loses_within(twin, cell, 6),
               twin, cell);
    }
    cellset_subtract(&defences, &twin->board->empty);
    assert_memory_equal(&defences, &(CellSet){0}, sizeof defences);
    return !(board_all_threats(twin->board, opponent(twin->board->to_move)) & THREAT_OPEN_FOUR);
}

static int check_candidates(Twin *twin)
{
    CellSet candidates;
    tactics_candidates(twin->board, &candidates);
    CellList cells;
    cellset_list(&twin->board->empty, &cells);
    for (int i = 0; i < cells.count; i++) {
        const Cell cell = cells.cells[i];
        const Threats threats =
            board_threats(twin->board, BLACK, cell) | board_threats(twin->board, WHITE, cell);
        if (verdict_is_foul(judge(twin, cell)))
            expect(!cellset_has(&candidates, cell), twin, cell);
        else if (threats & (THREAT_THREE | THREAT_FOUR | THREAT_FIVE))
            expect(cellset_has(&candidates, cell), twin, cell);
    }
    return 0;
}

/* Mostly takes the strongest point from either side, so that subtler threats get their turn. */
static bool choose_move(Twin *twin, Random *random, Point *move)
{
    const Threat kinds[] = {THREAT_FIVE, THREAT_OPEN_FOUR};
    for (int kind = 0; kind < 2 && random_below(random, 8) != 0; kind++) {
        CellList cells;
        board_list(twin->board, opponent(twin->board->to_move), kinds[kind], &cells);
        if (cells.count == 0)
            continue;
        *move = cell_point(cells.cells[random_below(random, cells.count)]);
        if (position_judge(&twin->position, *move) == VERDICT_CONTINUES)
            return true;
    }
    return random_game_move(random, &twin->position, move);
}

static void check_game(Twin *twin, Random *random, Check *check, int met[KINDS])
{
    board_load(twin->board, &twin->position);
    for (Point move; twin->position.moves.count < 80 && choose_move(twin, random, &move);) {
        play(twin, cell_of(move));
        const uint64_t key = board_key(twin->board);
        const int kind = check(twin);
        assert_int_equal(board_key(twin->board), key);
        if (kind >= 0)
            met[kind]++;
        if (has_five(twin, twin->board->to_move))
            return;
    }
}

/* Plays games of one rule, and requires so many cases of each kind. */
static void check_games(Board *board, Rule rule, Check *check, int games, const int least[KINDS])
{
    Twin twin = {.board = board};
    Random random = {rule};
    int met[KINDS] = {0};
    for (int game = 0; game < games; game++) {
        random_game_start(&random, rule, MIN_SIDE, game % 16 ? 10 : 16, &twin.position);
        check_game(&twin, &random, check, met);
    }
    for (int kind = 0; kind < KINDS; kind++)
        assert_in_range(met[kind], least[kind], INT32_MAX);
}

static void quick_wins_win_within_their_plies(void **state)
{
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++)
        check_games(*state, rule, check_quick_win, 80,
                    (int[KINDS]){5, 20, 20, rule == RULE_RENJU ? 2 : 5});
}

static void blocks_are_exact(void **state)
{
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++)
        check_games(*state, rule, check_blocks, 400,
                    (int[KINDS]){20, 100, rule >= RULE_CARO ? 20 : 0});
}

static void moves_outside_the_defences_lose(void **state)
{
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++)
        check_games(*state, rule, check_defences, 25, (int[KINDS]){50, 10});
}

static void candidates_are_legal_and_hold_every_threat(void **state)
{
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++)
        check_games(*state, rule, check_candidates, 20, (int[KINDS]){200});
}

static int create_board(void **state)
{
    *state = board_create(cpu_best_simd());
    return *state == NULL;
}

static int destroy_board(void **state)
{
    board_destroy(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_wins_win_within_their_plies),
        cmocka_unit_test(blocks_are_exact),
        cmocka_unit_test(moves_outside_the_defences_lose),
        cmocka_unit_test(candidates_are_legal_and_hold_every_threat),
    };
    return cmocka_run_group_tests(tests, create_board, destroy_board);
}
