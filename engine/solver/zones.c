#include "engine/solver/zones.h"

void zone_add_line(CellSet *zone, const Board *board, Cell cell, Direction direction)
{
    const Window window = board_window(board, cell, direction);
    for (int offset = -MAX_REACH; offset <= MAX_REACH; offset++)
        if (window_stone(window, offset) == STONE_NONE)
            cellset_add(zone, cell + offset * direction_step(direction));
}

void zone_add_shapes(CellSet *zone, const Board *board, Colour colour, Cell cell,
                     Direction direction, Shape least)
{
    const Window window = board_window(board, cell, direction) | window_with(0, 0, colour);
    unsigned found = offsets_of_shape(board, window, colour, least);
    for (; found; found &= found - 1)
        cellset_add(zone, cell + (__builtin_ctz(found) - FIVE_REACH) * direction_step(direction));
}

void zone_add_all_threes(CellSet *zone, const Board *board, Colour colour)
{
    CellList cells;
    board_list(board, colour, THREAT_SUPPORT | THREAT_THREE | THREAT_FOUR, &cells);
    for (int i = 0; i < cells.count; i++) {
        const Cell cell = cells.cells[i];
        unsigned shapes = 0;
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            shapes |= board_shape(board, colour, cell, direction);
        zone->words[cell / 64] |= (uint64_t)(shapes >= SHAPE_CLOSED_THREE) << (cell % 64);
    }
}

/* Where a stone of `placer` changes `owner`'s shape at the cell, from or to at least `least`. */
static void add_shape_changers(CellSet *zone, const Board *board, Cell cell, Direction direction,
                               Colour placer, Colour owner, Shape least)
{
    const Window window = board_window(board, cell, direction);
    const Shape before = window_shape(&board->patterns, window, 0, owner);
    for (int offset = -MAX_REACH; offset <= MAX_REACH; offset++) {
        if (window_stone(window, offset) != STONE_NONE)
            continue;
        const Shape after =
            window_shape(&board->patterns, window_with(window, offset, placer), 0, owner);
        if (after != before && (after >= least || before >= least))
            cellset_add(zone, cell + offset * direction_step(direction));
    }
}

static Shape line_shape(const Board *board, Colour colour, Cell cell, Direction direction)
{
    return window_shape(&board->patterns, board_window(board, cell, direction), 0, colour);
}

void zone_add_four_makers(CellSet *zone, const Board *board, Colour colour, Cell cell)
{
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        if (line_shape(board, colour, cell, direction) >= SHAPE_CLOSED_THREE)
            add_shape_changers(zone, board, cell, direction, colour, colour, SHAPE_FOUR);
}

/* With Black's stone on the cell: follows the foul test to the three's straight-four points. */
static void add_extension_changers(CellSet *zone, Board *board, Colour colour, Cell cell,
                                   Direction direction)
{
    zone_add_line(zone, board, cell, direction);
    const Window window = board_window(board, cell, direction);
    for (int offset = -FIVE_REACH; offset <= FIVE_REACH; offset++)
        if (window_stone(window, offset) == STONE_NONE &&
            window_shape(&board->patterns, window, offset, BLACK) == SHAPE_OPEN_FOUR)
            zone_add_foul_changers(zone, board, colour, cell + offset * direction_step(direction));
}

void zone_add_foul_changers(CellSet *zone, Board *board, Colour colour, Cell cell)
{
    Direction threes[DIRECTION_COUNT];
    int three_count = 0, four_count = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        add_shape_changers(zone, board, cell, direction, colour, BLACK, SHAPE_OPEN_THREE);
        const Shape shape = line_shape(board, BLACK, cell, direction);
        four_count += shape >= SHAPE_FIVE ? 2 : shape >= SHAPE_FOUR;
        if (shape == SHAPE_OPEN_THREE)
            threes[three_count++] = direction;
    }
    if (three_count < 2 || four_count >= 2)
        return;
    board_toggle_lines(board, cell, STONE_BLACK);
    for (int i = 0; i < three_count; i++)
        add_extension_changers(zone, board, colour, cell, threes[i]);
    board_toggle_lines(board, cell, STONE_BLACK);
}
