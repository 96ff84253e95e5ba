#include "engine/search/horizon.h"

#include "engine/platform/minmax.h"

typedef struct {
    Board *board;
    const NodeCounter *counter;
    int fours_left;
} Attack;

static void play(Attack *attack, Cell move)
{
    if (attack->counter)
        attack->counter->make(attack->counter->context, move);
    else
        board_make(attack->board, move);
}

static QuickWin continue_attack(Attack *attack, Cell previous);

/* The plies in which this four wins against every block, or 0. */
static int try_four(Attack *attack, Cell four)
{
    Board *const board = attack->board;
    if (foul_at(board, board->to_move, four))
        return 0;
    attack->fours_left--;
    play(attack, four);
    const Blocks blocks = tactics_blocks(board);
    int plies = min_int(3, 1 + board->empty_count);
    for (int i = 0; i < blocks.count && plies; i++) {
        play(attack, blocks.cells[i]);
        QuickWin win = tactics_quick_win(board);
        if (!win.plies)
            win = continue_attack(attack, four);
        plies = win.plies ? max_int(plies, win.plies + 2) : 0;
        board_undo(board);
    }
    board_undo(board);
    return plies;
}

/* The defender's block made a four: the attack goes on only if the answer is one too. */
static QuickWin answer_counter_four(Attack *attack)
{
    Board *const board = attack->board;
    const Blocks blocks = tactics_blocks(board);
    for (int i = 0; i < blocks.count; i++) {
        if (!(board_threats(board, board->to_move, blocks.cells[i]) & THREAT_FOUR))
            continue;
        const int plies = try_four(attack, blocks.cells[i]);
        if (plies)
            return (QuickWin){plies, blocks.cells[i]};
    }
    return (QuickWin){0, NO_CELL};
}

/* Tries only fours that build another line, each in line with the one before it. */
static QuickWin continue_attack(Attack *attack, Cell previous)
{
    Board *const board = attack->board;
    const Colour mover = board->to_move;
    if (!(board_all_threats(board, mover) & THREAT_FOUR) || attack->fours_left <= 0)
        return (QuickWin){0, NO_CELL};
    if (board_has_five(board, opponent(mover)))
        return answer_counter_four(attack);

    /* Any four wins if Black may not block it. */
    const bool may_trap = rules_restrict(board->rule, opponent(mover)) &&
                          (board_all_threats(board, BLACK) & THREATS_OF_FOUL);
    const Threats wanted = may_trap ? THREAT_FOUR : THREAT_SUPPORT | THREAT_THREE;
    CellList fours;
    board_list(board, mover, THREAT_FOUR, &fours);
    for (int i = 0; i < fours.count && attack->fours_left > 0; i++) {
        const Cell four = fours.cells[i];
        if (!(board_threats(board, mover, four) & wanted) ||
            (previous != NO_CELL && !cells_are_aligned(four, previous)))
            continue;
        const int plies = try_four(attack, four);
        if (plies)
            return (QuickWin){plies, four};
    }
    return (QuickWin){0, NO_CELL};
}

QuickWin horizon_win(Board *board, int fours, const NodeCounter *counter)
{
    Attack attack = {board, counter, fours};
    return continue_attack(&attack, NO_CELL);
}
