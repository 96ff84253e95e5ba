#include "engine/solver/threats.h"

#include "engine/board/tactics.h"

static bool is_four(const Board *board, Cell cell)
{
    return board_threats(board, board->to_move, cell) & THREAT_FOUR;
}

static void list_blocks(Board *board, CellList *moves)
{
    const Blocks blocks = tactics_blocks(board);
    for (int i = 0; i < blocks.count; i++)
        celllist_add(moves, blocks.cells[i]);
}

/* The plies of the opponent's win by fours if the mover passed, or 0. With a win, `answers` has
 * all that might stop it but the mover's fours. */
static int find_threat(Vcf *vcf, Board *board, Reach reach, CellSet *answers)
{
    const Colour other = opponent(board->to_move);
    *answers = (CellSet){0};
    return vcf_search(vcf, board,
                      &(VcfQuery){.attacker = other,
                                  .allowance = reach.allowance,
                                  .limits_length = reach.limits_length,
                                  .defences = answers});
}

static void add_fours_and_list(Board *board, CellSet *set, CellList *moves)
{
    CellSet fours;
    board_find(board, board->to_move, THREAT_FOUR, &fours);
    cellset_unite(set, &fours);
    cellset_intersect(set, &board->empty);
    fouls_remove(board, set);
    cellset_list(set, moves);
}

void threats_list_attacks(Vcf *vcf, Board *board, Reach reach, Choices *choices)
{
    const Colour attacker = board->to_move;
    CellList *const moves = &choices->moves;
    const bool is_forced = board_has_five(board, opponent(attacker));
    CellSet candidates = {0};
    const VcfQuery query = {.attacker = attacker,
                            .allowance = reach.allowance,
                            .limits_length = reach.limits_length,
                            .preparations = is_forced ? NULL : &candidates};
    moves->count = 0;
    choices->plies = vcf_search(vcf, board, &query);
    if (choices->plies) {
        choices->outcome = OUTCOME_ATTACK_WINS;
        celllist_add(moves, vcf_first_move(vcf));
        return;
    }

    if (is_forced) {
        list_blocks(board, moves);
    } else {
        CellSet answers;
        if (find_threat(vcf, board, reach, &answers))
            cellset_intersect(&candidates, &answers);
        add_fours_and_list(board, &candidates, moves);
    }
    choices->outcome = moves->count ? OUTCOME_OPEN : OUTCOME_ATTACK_FAILS;
}

static void list_answers(Vcf *vcf, Board *board, Reach reach, CellSet *answers, Choices *choices)
{
    CellList *const moves = &choices->moves;
    add_fours_and_list(board, answers, moves);
    VcfQuery query = {.attacker = opponent(board->to_move),
                      .allowance = reach.allowance,
                      .limits_length = reach.limits_length};
    int count = 0;
    for (int i = 0; i < moves->count; i++) {
        query.reply = moves->cells[i];
        const int plies = is_four(board, query.reply) ? 0 : vcf_search(vcf, board, &query);
        if (plies == 0)
            moves->cells[count++] = moves->cells[i];
        else if (plies >= choices->plies)
            choices->plies = plies + 1;
    }
    moves->count = count;
}

void threats_list_defences(Vcf *vcf, Board *board, Reach reach, Choices *choices)
{
    const Colour defender = board->to_move;
    choices->outcome = OUTCOME_ATTACK_FAILS;
    choices->moves.count = 0;
    if (board_has_five(board, defender))
        return;
    if (board_has_five(board, opponent(defender))) {
        choices->plies = 2;
        list_blocks(board, &choices->moves);
    } else {
        CellSet answers;
        const int plies = find_threat(vcf, board, reach, &answers);
        const VcfQuery counter = {.attacker = defender,
                                  .allowance = reach.allowance,
                                  .limits_length = reach.limits_length};
        if (plies == 0 || vcf_search(vcf, board, &counter))
            return;
        choices->plies = plies + 1;
        list_answers(vcf, board, reach, &answers, choices);
    }
    choices->outcome = choices->moves.count ? OUTCOME_OPEN : OUTCOME_ATTACK_WINS;
}

int threats_list_tries(Vcf *vcf, Board *board, Reach reach, CellList *tries)
{
    CellSet answers;
    const int plies = find_threat(vcf, board, reach, &answers);
    add_fours_and_list(board, &answers, tries);
    return plies;
}
