#include "tests/unit/support/solver_rig.h"

#include "tests/unit/support/random_game.h"

#include <stdlib.h>

int rig_create(void **state)
{
    Rig *const rig = *state = calloc(1, sizeof *rig);
    if (!rig)
        return 1;
    rig->solver = solver_create(4 << 20);
    rig->board = board_create(cpu_best_simd());
    return !rig->solver || !rig->board;
}

int rig_destroy(void **state)
{
    Rig *const rig = *state;
    solver_destroy(rig->solver);
    board_destroy(rig->board);
    free(rig);
    return 0;
}

void rig_play(Rig *rig, Cell cell)
{
    board_make(rig->board, cell);
    position_play(&rig->position, cell_point(cell));
}

void rig_undo(Rig *rig)
{
    board_undo(rig->board);
    position_undo(&rig->position);
}

/* Most moves that threaten to win at once are taken back, so that the wins take some finding. */
static void play_game(Rig *rig, int tries)
{
    for (Point move; tries-- > 0 && random_game_move(&rig->random, &rig->position, &move);) {
        const Colour mover = rig->board->to_move;
        rig_play(rig, cell_of(move));
        const Threats threats = board_all_threats(rig->board, mover);
        if ((threats & (THREAT_FIVE | THREAT_OPEN_FOUR | THREAT_FOUR_THREE)) &&
            (tries > 0 || random_below(&rig->random, 2)))
            rig_undo(rig);
    }
}

void rig_deal(Rig *rig, Rule rule, int most_side)
{
    random_game_start(&rig->random, rule, most_side > 8 ? 8 : MIN_SIDE, most_side, &rig->position);
    board_load(rig->board, &rig->position);
    play_game(rig, 10 + random_below(&rig->random, 35));
}

static int liveliness(const Board *board, Cell cell)
{
    int sum = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        sum += (int)(3 * board_shape(board, board->to_move, cell, direction) +
                     board_shape(board, opponent(board->to_move), cell, direction));
    return sum;
}

void rig_shrink(Rig *rig, int empty_count)
{
    CellList cells;
    cellset_list(&rig->board->empty, &cells);
    for (int level = 0, left = cells.count; left > empty_count; level += 4) {
        for (int i = 0; i < cells.count && left > empty_count; i++) {
            const Point point = cell_point(cells.cells[i]);
            if (grid_at(&rig->position.grid, point) == STONE_NONE &&
                liveliness(rig->board, cells.cells[i]) <= level) {
                grid_set(&rig->position.grid, point, STONE_DEAD);
                left--;
            }
        }
    }
    board_load(rig->board, &rig->position);
}

Solution rig_solve(Rig *rig, SolveMode mode, int64_t nodes)
{
    const uint64_t key = board_key(rig->board);
    const SolveRequest request = {.mode = mode, .budget.nodes = nodes};
    const Solution solution = solver_solve(rig->solver, rig->board, &request);
    assert_int_equal(board_key(rig->board), key);
    assert_true(nodes == 0 || solution.nodes <= nodes);
    return solution;
}

void rig_prove(Rig *rig, SolveMode mode, MoveList *line, GameTree *proof)
{
    const SolveRequest request = {.mode = mode, .refining_nodes = 20000};
    assert_true(solver_line(rig->solver, rig->board, &request, line));
    assert_true(tree_start(proof, &rig->position));
    assert_true(solver_prove(rig->solver, rig->board, &request, line, proof));
}
