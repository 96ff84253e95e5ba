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
#pragma GCC unroll 11
    for (int offset = -MAX_REACH; offset <= MAX_REACH; offset++)
        if (offset != 0)
            change->flips[MAX_REACH + offset] =
                window_shapes(patterns, before, offset) ^ window_shapes(patterns, window, offset);
}

static void load_stone(Board *board, Cell cell, Stone stone)
{
    Frame *const frame = &board->frames[0];
    board_toggle_lines(board, cell, stone);
    board->vacancy[cell] = 0;
    cellset_remove(&board->empty, cell);
    board->empty_count--;
    frame->hash ^= stone_hash(cell, stone);
    if (stone != STONE_DEAD) {
        const CellSet old = frame->near;
        spread_near(&old, cell, &frame->near);
    }
}

/* The two bits of each of `count` cells, from this row or column on. */
static uint64_t line_bits(int first, int count)
{
    return ((UINT64_C(1) << 2 * count) - 1) << 2 * first;
}

/* All that lies off the board is dead. */
static void empty_lines(Board *board)
{
    const uint64_t rows = line_bits(PADDING, board->height);
    memset(board->lines, 0xFF, sizeof board->lines);
    for (int y = 0; y < board->height; y++)
        board->lines[ACROSS][PADDING + y] = ~line_bits(PADDING, board->width);
    for (int x = 0; x < board->width; x++)
        board->lines[DOWN][PADDING + x] = ~rows;
    /* A diagonal crosses the board's columns in as many rows. */
    const uint64_t columns = line_bits(0, board->width);
    for (int top = PADDING - board->width + 1; top < PADDING + board->height; top++) {
        const uint64_t crossed = top < 0 ? columns >> -2 * top : columns << 2 * top;
        board->lines[DIAGONAL][PADDING - top + STRIDE] = ~(crossed & rows);
        board->lines[ANTIDIAGONAL][PADDING + board->width - 1 + top] = ~(crossed & rows);
    }
}

static void empty_board(Board *board)
{
    empty_lines(board);
    memset(board->shapes, 0, sizeof board->shapes);
    memset(board->threats, 0, sizeof board->threats);
    memset(board->vacancy, 0, sizeof board->vacancy);
    board->empty = (CellSet){0};
    board->empty_count = board->width * board->height;
    for (int y = 0; y < board->height; y++) {
        memset(&board->vacancy[cell_of((Point){0, y})], 0xFF, board->width * sizeof(BytePair));
        board->empty.rows[PADDING + y] = ((1U << board->width) - 1) << PADDING;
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
    board->move_before_load = recent_move(position, 2);
    const int game = ((int)board->rule * STRIDE + board->width) * STRIDE + board->height;
    board->frames[0] =
        (Frame){.move = recent_move(position, 1), .hash = random_mix(~(uint64_t)game)};
    empty_board(board);

    CellSet near = board->empty;
    for (Point point = {0, 0}; point.y < grid->height; point.y++)
        for (point.x = 0; point.x < grid->width; point.x++)
            if (grid->stones[point.y][point.x] != STONE_NONE)
                load_stone(board, cell_of(point), grid_at(grid, point));
    /* Every shape needs a stone on its line. */
    cellset_intersect(&near, &board->frames[0].near);
    CellList cells;
    board_list_many(board, &near, &cells);
    for (int i = 0; i < cells.count; i++)
        derive_cell(board, cells.cells[i]);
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
