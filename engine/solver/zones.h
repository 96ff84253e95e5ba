/* Where one more stone could change what a search by fours saw. These read only the board's line
 * bitboards, add only empty cells, and may add more cells than matter. */
#ifndef ENGINE_SOLVER_ZONES_H
#define ENGINE_SOLVER_ZONES_H

#include "engine/board/board.h"

enum { FIVE_REACH = 4 };

/* Bit FIVE_REACH + n is set if the colour would make at least this shape at empty offset n. */
static ALWAYS_INLINE unsigned offsets_of_shape(const Board *board, Window window, Colour colour,
                                               Shape least)
{
    unsigned found = 0;
#pragma GCC unroll 9
    for (int offset = -FIVE_REACH; offset <= FIVE_REACH; offset++) {
        const bool is_empty = window_stone(window, offset) == STONE_NONE;
        const bool is_enough = window_shape(&board->patterns, window, offset, colour) >= least;
        found |= (unsigned)(is_empty & is_enough) << (FIVE_REACH + offset);
    }
    return found;
}

/* The cell's line, as far as a stone can change its shape. */
void zone_add_line(CellSet *zone, const Board *board, Cell cell, Direction direction);

/* The cells of that line where the colour, with a stone on this cell, makes at least this shape. */
void zone_add_shapes(CellSet *zone, const Board *board, Colour colour, Cell cell,
                     Direction direction, Shape least);

/* Where the colour would make a closed three or more. This alone needs all the board up to date. */
void zone_add_all_threes(CellSet *zone, const Board *board, Colour colour);

/* Where the colour's stone would make its stone on this empty cell a four, or a stronger one. */
void zone_add_four_makers(CellSet *zone, const Board *board, Colour colour, Cell cell);

/* Where the colour's stone could change whether this empty cell is forbidden to Black. */
void zone_add_foul_changers(CellSet *zone, Board *board, Colour colour, Cell cell);

#endif
