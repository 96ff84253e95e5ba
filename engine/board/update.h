/* The steps of a move that every instruction set shares. Private to the board. */
#ifndef ENGINE_BOARD_UPDATE_H
#define ENGINE_BOARD_UPDATE_H

#include "engine/board/state.h"

#include <string.h>

extern const BoardKernels BOARD_KERNELS_SCALAR;
#if CPU_X86_64
extern const BoardKernels BOARD_KERNELS_AVX2;
#elif CPU_WASM
extern const BoardKernels BOARD_KERNELS_WASM;
#endif

/* SPAN_COLUMNS cells anywhere in a row. GCC would copy an array of them in halves. */
typedef BytePair SpanRow
    __attribute__((vector_size(SPAN_COLUMNS * sizeof(BytePair)), aligned(2), may_alias));
_Static_assert(sizeof(LineChange) == sizeof(SpanRow), "a change is one vector");

/* Combines an empty cell's four shapes. */
BytePair board_derive_threats(const Board *board, Cell cell);

void line_change_derive(const Patterns *patterns, Window window, LineChange *change);

/* A search meets the same few lines again and again, so their changes are remembered. */
static ALWAYS_INLINE const LineChange *line_change(Board *board, Window window, const int reach)
{
    const Window seen = window & (((Window)4 << 8 * reach) - 1) << 2 * (WINDOW_CENTRE - 2 * reach);
    LineChange *const known =
        &board->known_changes[seen * 0x9E3779B97F4A7C15U >> (64 - LINE_CHANGE_BITS)];
    if (known->window != seen)
        line_change_derive(&board->patterns, seen, known);
    return known;
}

/* Makes a change to the shapes, or takes it back. */
static ALWAYS_INLINE void flip_shapes(Board *board, Cell cell, Direction direction,
                                      const LineChange *change, const int reach)
{
    BytePair *const centre = &board->shapes[direction][cell];
    if (direction == ACROSS) {
        enum { ALL = UINT16_MAX }; /* The other lanes hold the window. */
        *(SpanRow *)(centre - MAX_REACH) ^=
            *(const SpanRow *)change &
            (SpanRow){ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL};
        return;
    }
#pragma GCC unroll 11
    for (int offset = -reach; offset <= reach; offset++)
        if (offset != 0)
            centre[offset * direction_step(direction)] ^= change->flips[MAX_REACH + offset];
}

/* The first cell of the rectangle that holds every threat a move can change. */
static inline Cell span_corner(Cell cell, int reach)
{
    const int column = cell_column(cell) - MAX_REACH;
    return (cell_row(cell) - reach) * STRIDE +
           (column < STRIDE - SPAN_COLUMNS ? column : STRIDE - SPAN_COLUMNS);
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
        const LineChange *const change =
            line_change(board, board_window(board, cell, direction), reach);
        *(SpanRow *)&frame->changes[direction] = *(const SpanRow *)change;
        flip_shapes(board, cell, direction, change, reach);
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
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        flip_shapes(board, cell, direction, &frame->changes[direction], reach);
    BytePair *const threats = &board->threats[span_corner(cell, reach)];
#pragma GCC unroll 11
    for (int row = 0; row <= 2 * reach; row++)
        *(SpanRow *)(threats + row * STRIDE) = *(const SpanRow *)frame->old_threats[row];
}

#endif
