#include "engine/solver/line.h"

#include "engine/board/tactics.h"
#include "engine/platform/key_map.h"
#include "engine/platform/minmax.h"
#include "engine/solver/threats.h"

typedef struct {
    const Vct *vct;
    SolveMode mode;
    int64_t refining_nodes;
    KeyMap measured; /* A Step for each position, as plies * CELL_COUNT + move. */
} Reader;

/* A move, and the most plies from it to the five. 0 plies when the purse ran out. */
typedef struct {
    Cell move;
    int plies;
} Step;

static Step best_step(Reader *reader);

static bool is_refining(const Reader *reader)
{
    return reader->vct->purse->nodes < reader->refining_nodes;
}

static int plies_through(Reader *reader, Cell move)
{
    board_make(reader->vct->board, move);
    const int plies = best_step(reader).plies;
    board_undo(reader->vct->board);
    return plies ? plies + 1 : 0;
}

static Step attack_step(Reader *reader)
{
    const Vct *const vct = reader->vct;
    if (board_has_five(vct->board, vct->attacker))
        return (Step){tactics_quick_win(vct->board).move, 1};
    const Standing known = vct_known(vct);
    const int most = known.efforts[PROOF] == 0 ? known.plies : vct_plies_left(vct);
    if (reader->mode == SOLVE_VCT && attack_quick_fours(vct)) {
        const int fewest = attack_fours_within_share(vct, true);
        if (fewest && fewest <= most)
            return (Step){vcf_first_move(vct->vcf), fewest};
    }
    const Standing win = attack_solve(vct, reader->mode);
    if (win.efforts[PROOF] != 0)
        return (Step){0};
    return (Step){win.move, is_refining(reader) ? plies_through(reader, win.move) : win.plies};
}

/* No fewer than the plies that a defence holds out; 0 where the tables do not say. */
static int bound_of(const Vct *vct, Cell defence)
{
    board_make(vct->board, defence);
    const Standing known = vct_known(vct);
    const int plies = known.efforts[PROOF] == 0 ? known.plies : attack_quick_fours(vct);
    board_undo(vct->board);
    return plies ? plies + 1 : 0;
}

/* The mover's blocks, or all that might stop the opponent's shortest win by fours. Returns the
 * plies for which any other move holds out. */
static int list_tries(const Vct *vct, CellList *tries)
{
    Board *const board = vct->board;
    CellSet cells = {0};
    int plies = 1;
    if (board_has_five(board, vct->attacker)) {
        const Blocks blocks = tactics_blocks(board);
        for (int i = 0; i < blocks.count; i++)
            cellset_add(&cells, blocks.cells[i]);
        if (blocks.count == 0)
            board_find(board, vct->attacker, THREAT_FIVE, &cells);
        fouls_remove(board, &cells);
        cellset_list(&cells, tries);
    } else {
        board->to_move = vct->attacker;
        const int fewest = attack_fours_within_share(vct, true);
        board->to_move = opponent(vct->attacker);
        plies = fewest ? threats_list_tries(vct->vcf, board, (Reach){fewest / 2, true}, tries) : 0;
        for (int i = 0; i < 2 && plies == 0; i++)
            plies = threats_list_tries(vct->vcf, board, (Reach){i * VCF_UNLIMITED, false}, tries);
    }
    return plies + 1;
}

/* Among equals, a person would stand in the attacker's way before making a four. */
static int appeal(const Vct *vct, Cell cell)
{
    const Board *const board = vct->board;
    const Threats stopped = board_threats(board, vct->attacker, cell);
    return 2 * !!(stopped & THREAT_OPEN_FOUR) + !!(stopped & THREAT_FOUR) -
           4 * !!(board_threats(board, board->to_move, cell) & THREAT_FOUR);
}

/* For a defender who may play nowhere that matters: the legal cell nearest to the last move. */
static Cell nearest_legal(Board *board)
{
    CellSet legal = board->empty;
    CellList cells;
    fouls_remove(board, &legal);
    cellset_list(&legal, &cells);
    const Cell last = board_frame(board)->move;
    Cell nearest = cells.cells[0];
    for (int i = 1; i < cells.count; i++)
        if (cell_distance(cells.cells[i], last) < cell_distance(nearest, last))
            nearest = cells.cells[i];
    return nearest;
}

/* The move is NO_CELL when all that could stop a five is forbidden. */
static Step defence_step(Reader *reader)
{
    const Vct *const vct = reader->vct;
    CellList tries;
    const int otherwise = list_tries(vct, &tries);
    if (tries.count == 0 && !board_has_five(vct->board, vct->attacker))
        return (Step){nearest_legal(vct->board), otherwise};
    Step toughest = {NO_CELL, 0};
    for (int i = 0; i < tries.count; i++) {
        const Cell cell = tries.cells[i];
        const int to_beat =
            toughest.plies - (toughest.move && appeal(vct, cell) > appeal(vct, toughest.move));
        int plies = bound_of(vct, cell);
        if (plies == 0 || (plies > to_beat && is_refining(reader)))
            plies = plies_through(reader, cell);
        if (plies == 0)
            return (Step){0};
        if (plies > to_beat)
            toughest = (Step){cell, plies};
    }
    return (Step){toughest.move, max_int(toughest.plies, otherwise)};
}

static Step best_step(Reader *reader)
{
    const Board *const board = reader->vct->board;
    const uint64_t key = board_key(board);
    const uint64_t known = key_map_find(&reader->measured, key);
    if (known)
        return (Step){(Cell)(known % CELL_COUNT), (int)(known / CELL_COUNT)};
    const Step step =
        board->to_move == reader->vct->attacker ? attack_step(reader) : defence_step(reader);
    if (key_map_reserve(&reader->measured))
        *key_map_at(&reader->measured, key) = (uint64_t)step.plies * CELL_COUNT + step.move;
    return step;
}

int line_read(const Vct *vct, SolveMode mode, int64_t refining_nodes, MoveList *line)
{
    Board *const board = vct->board;
    Reader reader = {vct, mode, refining_nodes, {0}};
    Step step = best_step(&reader);
    const int plies = step.plies;
    for (line->count = 0; step.plies && step.move; step = best_step(&reader)) {
        moves_add(line, cell_point(step.move));
        if (step.plies == 1)
            break;
        board_make(board, step.move);
    }
    for (int i = step.plies == 1; i < line->count; i++)
        board_undo(board);
    key_map_free(&reader.measured);
    return step.plies && !vct->purse->has_run_out ? max_int(plies, line->count) : 0;
}
