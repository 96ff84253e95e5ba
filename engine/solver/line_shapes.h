/* A cell's shapes read from the line bitboards alone, for searches that keep nothing else up to
 * date. Private to the solver. */
#ifndef ENGINE_SOLVER_LINE_SHAPES_H
#define ENGINE_SOLVER_LINE_SHAPES_H

#include "engine/board/tactics.h"

/* The shapes of one colour at one cell, a byte for each direction. */
typedef uint32_t Shapes;

static inline Shapes in_every_direction(unsigned bits)
{
    return bits * 0x01010101U;
}

static ALWAYS_INLINE Shapes shapes_at(const Board *board, Colour colour, Cell cell)
{
    Shapes shapes = 0;
#pragma GCC unroll 4
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        shapes |= window_shape(&board->patterns, board_window(board, cell, direction), 0, colour)
                  << (8 * direction);
    return shapes;
}

static inline Direction first_direction(Shapes shapes)
{
    return (Direction)(__builtin_ctz(shapes) / 8);
}

static inline bool has_two(Shapes shapes, Shape shape)
{
    const Shapes found = shapes & in_every_direction(shape);
    return found & (found - 1);
}

/* The bit of a four and that of an open four count as two. */
static inline bool is_unstoppable(Shapes shapes)
{
    return has_two(shapes, SHAPE_OPEN_FOUR);
}

static inline bool is_suspect(const Board *board, Colour colour, Shapes shapes)
{
    return rules_restrict(board->rule, colour) &&
           ((shapes & in_every_direction(SHAPE_FOUL)) || has_two(shapes, SHAPE_FOUR) ||
            has_two(shapes, SHAPE_OPEN_THREE));
}

/* The cells that stop the colour's simple four through `cell`, whose stone may yet be absent. */
static inline Blocks blocks_of(const Board *board, Colour colour, Cell cell, Shapes shapes)
{
    const Patterns *const patterns = &board->patterns;
    const Direction direction = first_direction(shapes & in_every_direction(SHAPE_FOUR));
    const Window window = board_window(board, cell, direction) | window_with(0, 0, colour);
    Blocks blocks = {0};
    if (board_is_caro(board)) {
        for (int offset = -MAX_REACH; offset <= MAX_REACH && blocks.count < 2; offset++)
            if (window_stone(window, offset) == STONE_NONE &&
                window_shape(patterns, window_with(window, offset, opponent(colour)), 0, colour) <
                    SHAPE_FOUR)
                blocks.cells[blocks.count++] = cell + offset * direction_step(direction);
        return blocks;
    }
    /* The gap of the five is at one end of the run through the cell. */
    const Window others = window ^ (0x5555555555555555U << colour);
    const int above = __builtin_ctzll(others >> (2 * WINDOW_CENTRE)) / 2;
    const int below = __builtin_clzll(others << (62 - 2 * WINDOW_CENTRE)) / 2;
    const bool is_empty = window_stone(window, above) == STONE_NONE;
    const bool is_five = window_shape(patterns, window, above, colour) == SHAPE_FIVE;
    const int offset = (is_empty & is_five) ? above : -below;
    blocks.cells[blocks.count++] = cell + offset * direction_step(direction);
    return blocks;
}

#endif
