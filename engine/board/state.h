/* What a board holds, and the queries on it: line bitboards, with the shapes and threats of every
 * cell kept up to date move by move. */
#ifndef ENGINE_BOARD_STATE_H
#define ENGINE_BOARD_STATE_H

#include "engine/board/cellset.h"
#include "engine/board/patterns.h"
#include "engine/platform/cpu.h"
#include "engine/platform/random.h"
#include "engine/rules/position.h"

/* What a stone on an empty cell would make over all four directions, as bits. For Black in renju
 * they ignore whether the cell is forbidden: see fouls.h. */
typedef enum {
    THREAT_SUPPORT = 1, /* An open two or a closed three. */
    THREAT_FOUR_THREE = 2,
    THREAT_DOUBLE_THREE = 4,
    THREAT_THREE = 8,      /* An open three. */
    THREAT_FOUR = 16,      /* Any four. */
    THREAT_OPEN_FOUR = 32, /* Or two fours, where that is no foul. */
    THREAT_FIVE = 64,
    THREAT_FOUL = 128 /* An overline or two fours. */
} Threat;
typedef unsigned Threats;

enum { LINE_SLOTS = 2 * STRIDE, SPAN_ROWS = 2 * MAX_REACH + 1, SPAN_COLUMNS = 16 };

/* What a stone does to its neighbours along one line. */
typedef struct {
    _Alignas(32) BytePair flips[SPAN_ROWS]; /* Old shapes XOR new, by offset plus MAX_REACH. */
    Window window; /* With the stone, and without the cells that no neighbour sees. */
} LineChange;

enum { LINE_CHANGE_BITS = 12 };

/* The state after a move, and what the move overwrote. */
typedef struct {
    _Alignas(32) CellSet near; /* Around any stone: a 5x5 square and rays of 4. */
    BytePair old_threats[SPAN_ROWS][SPAN_COLUMNS];
    LineChange changes[DIRECTION_COUNT];
    uint64_t hash; /* Of the stones, the size and the rule. */
    Cell move;     /* In the first frame, the position's last move or NO_CELL. */
    BytePair all_threats;
} Frame;

typedef struct Board Board;

typedef struct {
    void (*place)(Board *board, Cell cell, Colour colour);
    void (*lift)(Board *board);
    void (*find)(const Board *board, BytePair threats, CellSet *found);
    void (*list_many)(const Board *board, const CellSet *set, CellList *list);
} BoardKernels;

struct Board {
    _Alignas(64) BytePair shapes[DIRECTION_COUNT][CELL_COUNT]; /* Also of occupied cells. */
    BytePair threats[CELL_COUNT];                              /* Zero unless empty. */
    BytePair vacancy[CELL_COUNT];                              /* All ones if empty, or zero. */
    uint64_t lines[DIRECTION_COUNT][LINE_SLOTS];
    CellSet empty;
    Rule rule;
    int width, height;
    Colour to_move;
    int ply; /* Stones placed since loading; passes do not count. */
    int empty_count;
    Cell move_before_load; /* The one before the first frame's. */
    Simd simd;
    BoardKernels kernels;
    Patterns patterns;
    LineChange known_changes[1 << LINE_CHANGE_BITS]; /* By a hash of the window. */
    Frame frames[MAX_POINTS + 1];
};

static inline const Frame *board_frame(const Board *board)
{
    return &board->frames[board->ply];
}

/* The last stone placed and the one before it, or NO_CELL. */
static inline Cell board_last_move(const Board *board)
{
    return board_frame(board)->move;
}

static inline Cell board_earlier_move(const Board *board)
{
    return board->ply > 0 ? board->frames[board->ply - 1].move : board->move_before_load;
}

static inline uint64_t stone_hash(Cell cell, Stone stone)
{
    return random_mix((uint64_t)(cell * 4 + (int)stone) * 0x9E3779B97F4A7C15U);
}

/* Tells positions apart, the mover included. */
static inline uint64_t board_key(const Board *board)
{
    return board_frame(board)->hash ^ -(uint64_t)board->to_move;
}

static inline uint64_t board_key_after(const Board *board, Cell cell)
{
    return ~board_key(board) ^ stone_hash(cell, stone_of(board->to_move));
}

static inline int line_slot(Cell cell, Direction direction)
{
    const int row = cell_row(cell), column = cell_column(cell);
    return direction == ACROSS     ? row
           : direction == DOWN     ? column
           : direction == DIAGONAL ? column - row + STRIDE
                                   : column + row;
}

/* The lowest of the cell's two bits in its line. */
static inline unsigned line_shift(Cell cell, Direction direction)
{
    return 2U * (unsigned)(direction == ACROSS ? cell_column(cell) : cell_row(cell));
}

/* Offset n of the window is the cell n steps along the direction. */
static inline Window line_window(uint64_t line, Cell cell, Direction direction)
{
    const unsigned turn = (line_shift(cell, direction) - 2 * WINDOW_CENTRE) % 64;
    return line >> turn | line << (-turn % 64);
}

static inline Window board_window(const Board *board, Cell cell, Direction direction)
{
    return line_window(board->lines[direction][line_slot(cell, direction)], cell, direction);
}

/* The same window without the stones that were placed after this ply. */
static inline Window board_window_at_ply(const Board *board, int ply, Cell cell,
                                         Direction direction)
{
    const int slot = line_slot(cell, direction);
    uint64_t line = board->lines[direction][slot];
    for (int later = ply + 1; later <= board->ply; later++) {
        const Cell move = board->frames[later].move;
        const uint64_t stone = line_slot(move, direction) == slot ? STONE_DEAD : STONE_NONE;
        line &= ~(stone << line_shift(move, direction));
    }
    return line_window(line, cell, direction);
}

/* Adds or removes a stone in the line bitboards alone. */
static inline void board_toggle_lines(Board *board, Cell cell, Stone stone)
{
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        board->lines[direction][line_slot(cell, direction)] ^= (uint64_t)stone
                                                               << line_shift(cell, direction);
}

static inline Stone board_stone(const Board *board, Cell cell)
{
    return (Stone)(board->lines[ACROSS][cell_row(cell)] >> line_shift(cell, ACROSS) & 3);
}

static inline bool board_is_caro(const Board *board)
{
    return board->rule == RULE_CARO || board->rule == RULE_CARO6;
}

static inline bool board_is_empty(const Board *board, Cell cell)
{
    return board->vacancy[cell] != 0;
}

static inline Shape board_shape(const Board *board, Colour colour, Cell cell, Direction direction)
{
    return (Shape)pair_byte(board->shapes[direction][cell], colour);
}

static inline Threats board_threats(const Board *board, Colour colour, Cell cell)
{
    return pair_byte(board->threats[cell], colour);
}

/* The union of the colour's threats over all cells. */
static inline Threats board_all_threats(const Board *board, Colour colour)
{
    return pair_byte(board_frame(board)->all_threats, colour);
}

static inline bool board_has_five(const Board *board, Colour colour)
{
    return board_all_threats(board, colour) & THREAT_FIVE;
}

/* A glance that may be wrong in renju, or where the block of a four makes one. */
static inline bool board_threatens_to_win(const Board *board, Colour colour)
{
    return board_all_threats(board, colour) & (THREAT_OPEN_FOUR | THREAT_FOUR_THREE);
}

/* The cells where the colour would make any of these threats. */
static inline void board_find(const Board *board, Colour colour, Threats threats, CellSet *found)
{
    board->kernels.find(board, (BytePair)(threats << (8 * colour)), found);
}

/* As cellset_list, but faster for a large set. */
static inline void board_list_many(const Board *board, const CellSet *set, CellList *list)
{
    board->kernels.list_many(board, set, list);
}

static inline void board_list(const Board *board, Colour colour, Threats threats, CellList *list)
{
    CellSet found;
    board_find(board, colour, threats, &found);
    cellset_list(&found, list);
}

#endif
