#include "engine/board/board.h"

#include "engine/board/update.h"
#include "engine/platform/memory.h"

Board *board_create(Simd simd)
{
    Board *const board = memory_reserve(sizeof *board);
    if (!board)
        return NULL;
    board->simd = simd;
    board->kernels = BOARD_KERNELS_SCALAR;
#if CPU_X86_64
    if (simd >= SIMD_AVX2)
        board->kernels = BOARD_KERNELS_AVX2;
#elif CPU_WASM
    if (simd == SIMD_WASM)
        board->kernels = BOARD_KERNELS_WASM;
#endif
    return board;
}

void board_destroy(Board *board)
{
    memory_release(board, sizeof *board);
}

void line_change_derive(const Patterns *patterns, Window window, LineChange *change)
{
    const Window before = window & ~((Window)STONE_DEAD << 2 * WINDOW_CENTRE);
    *change = (LineChange){.window = window};
    for (int offset = -patterns->reach; offset <= patterns->reach; offset++)
        change->flips[MAX_REACH + offset] =
            window_shapes(patterns, before, offset) ^ window_shapes(patterns, window, offset);
}

static void load_point(Board *board, Cell cell, Stone stone)
{
    Frame *const frame = &board->frames[0];
    board_toggle_lines(board, cell, (Stone)(stone ^ STONE_DEAD));
    if (stone == STONE_NONE) {
        board->vacancy[cell] = UINT16_MAX;
        cellset_add(&board->empty, cell);
        board->empty_count++;
        return;
    }
    frame->hash ^= stone_hash(cell, stone);
    if (stone != STONE_DEAD) {
        const CellSet old = frame->near;
        spread_near(&old, cell, &frame->near);
    }
}

static void derive_cell(Board *board, Cell cell)
{
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        board->shapes[direction][cell] =
            window_shapes(&board->patterns, board_window(board, cell, direction), 0);
    board->threats[cell] = board_derive_threats(board, cell) & board->vacancy[cell];
    board->frames[0].all_threats |= board->threats[cell];
}

static Cell recent_move(const Position *position, int age)
{
    return position->moves.count >= age
               ? cell_of(position->moves.points[position->moves.count - age])
               : NO_CELL;
}

void board_load(Board *board, const Position *position)
{
    const Grid *const grid = &position->grid;
    if (board->patterns.reach == 0 || board->rule != position->rule) {
        patterns_build(&board->patterns, position->rule);
        memset(board->known_changes, 0, sizeof board->known_changes);
    }
    board->rule = position->rule;
    board->width = grid->width;
    board->height = grid->height;
    board->to_move = position->to_move;
    board->ply = 0;
    board->empty_count = 0;
    board->empty = (CellSet){0};
    board->move_before_load = recent_move(position, 2);
    const int game = ((int)board->rule * STRIDE + board->width) * STRIDE + board->height;
    board->frames[0] =
        (Frame){.move = recent_move(position, 1), .hash = random_mix(~(uint64_t)game)};
    memset(board->lines, 0xFF, sizeof board->lines);
    memset(board->vacancy, 0, sizeof board->vacancy);
    memset(board->threats, 0, sizeof board->threats);

    for (Point point = {0, 0}; point.y < grid->height; point.y++)
        for (point.x = 0; point.x < grid->width; point.x++)
            load_point(board, cell_of(point), grid_at(grid, point));
    for (Point point = {0, 0}; point.y < grid->height; point.y++)
        for (point.x = 0; point.x < grid->width; point.x++)
            derive_cell(board, cell_of(point));
}

bool board_is_consistent_at(const Board *board, Cell cell)
{
    bool holds = board_is_empty(board, cell) == (board_stone(board, cell) == STONE_NONE) &&
                 board_is_empty(board, cell) == cellset_has(&board->empty, cell);
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int offset = -board->patterns.reach; offset <= board->patterns.reach; offset++) {
            const Cell near = cell + offset * direction_step(direction);
            if (board_is_empty(board, near))
                holds &=
                    board->threats[near] == board_derive_threats(board, near) &&
                    board->shapes[direction][near] ==
                        window_shapes(&board->patterns, board_window(board, near, direction), 0);
            else
                holds &= board->threats[near] == 0;
        }
    }
    return holds;
}
