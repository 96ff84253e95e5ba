/* The steps of a move that every instruction set shares. Private to the board. */
#ifndef ENGINE_BOARD_UPDATE_H
#define ENGINE_BOARD_UPDATE_H

#include "engine/board/board.h"

#include <string.h>

extern const BoardKernels BOARD_KERNELS_SCALAR;
#if CPU_X86_64
extern const BoardKernels BOARD_KERNELS_AVX2;
#endif

/* Combines an empty cell's four shapes. */
BytePair board_derive_threats(const Board *board, Cell cell);

/* The first cell of the rectangle that holds every threat a move can change. */
static inline Cell span_corner(Cell cell, int reach)
{
    const int column = cell_column(cell) - MAX_REACH;
    return (cell_row(cell) - reach) * STRIDE +
           (column < STRIDE - SPAN_COLUMNS ? column : STRIDE - SPAN_COLUMNS);
}

/* Skips the centre: the index of a neighbour's saved shapes, as an offset along the line. */
static inline int neighbour_offset(int index, int reach)
{
    return index - reach + (index >= reach);
}

static ALWAYS_INLINE void spread_near(const CellSet *restrict old, Cell cell,
                                      CellSet *restrict near)
{
    /* Nine rows around row STRIDE, with the stone in column 4. */
    static const uint32_t STENCIL[2 * STRIDE] = {
        [STRIDE - 4] = 0x111, 0x092, 0x07C, 0x07C, 0x1FF, 0x07C, 0x07C, 0x092, 0x111};
    const uint32_t *const stencil = STENCIL + STRIDE - cell_row(cell);
    const int shift = cell_column(cell) - 4;
    for (int row = 0; row < STRIDE; row++)
        near->rows[row] = old->rows[row] | stencil[row] << shift;
}

/* All of a move but its threats. Returns the new frame. */
static ALWAYS_INLINE Frame *place_stone(Board *board, Cell cell, Colour colour, const int reach)
{
    Frame *const frame = &board->frames[++board->ply];
    frame->move = cell;
    frame->hash = frame[-1].hash ^ stone_hash(cell, stone_of(colour));
    board->empty_count--;
    board->vacancy[cell] = 0;
    cellset_remove(&board->empty, cell);
    board_toggle_lines(board, cell, stone_of(colour));

#pragma GCC unroll 4
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Window window = board_window(board, cell, direction);
        BytePair *const centre = &board->shapes[direction][cell];
#pragma GCC unroll 10
        for (int i = 0; i < 2 * reach; i++) {
            const int offset = neighbour_offset(i, reach);
            BytePair *const shapes = centre + offset * direction_step(direction);
            frame->old_shapes[direction][i] = *shapes;
            *shapes = window_shapes(&board->patterns, window, offset);
        }
    }
    spread_near(&frame[-1].near, cell, &frame->near);
    return frame;
}

static ALWAYS_INLINE void lift_stone(Board *board, const int reach)
{
    const Frame *const frame = &board->frames[board->ply--];
    const Cell cell = frame->move;
    board->empty_count++;
    board->vacancy[cell] = UINT16_MAX;
    cellset_add(&board->empty, cell);
    board_toggle_lines(board, cell, board_stone(board, cell));

#pragma GCC unroll 4
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        BytePair *const centre = &board->shapes[direction][cell];
#pragma GCC unroll 10
        for (int i = 0; i < 2 * reach; i++)
            centre[neighbour_offset(i, reach) * direction_step(direction)] =
                frame->old_shapes[direction][i];
    }
    BytePair *const threats = &board->threats[span_corner(cell, reach)];
#pragma GCC unroll 11
    for (int row = 0; row <= 2 * reach; row++)
        memcpy(threats + row * STRIDE, frame->old_threats[row], sizeof frame->old_threats[row]);
}

#endif
