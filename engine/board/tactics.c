#include "engine/board/tactics.h"

/* A set of a window's offsets: bit WINDOW_CENTRE + n stands for offset n. */
typedef uint32_t Offsets;

/* A four whose every block leaves the attacker free to turn a three into an open four. */
typedef struct {
    Cell cell;
    Direction four, three;
    Offsets blocks;
    Offsets three_defences;
} FourThree;

static Offsets offset_bit(int offset)
{
    return 1U << (WINDOW_CENTRE + offset);
}

static Cell offsets_pop(Offsets *offsets, Cell centre, Direction direction)
{
    const int offset = __builtin_ctz(*offsets) - WINDOW_CENTRE;
    *offsets &= *offsets - 1;
    return centre + offset * direction_step(direction);
}

static void add_offsets(CellSet *set, Offsets offsets, Cell centre, Direction direction)
{
    while (offsets)
        cellset_add(set, offsets_pop(&offsets, centre, direction));
}

/* The empty cells near `at` where a stone of `placer` gives `owner` all the bits of `shape` at
 * `at`, or, if `wanted` is false, denies it them. */
static ALWAYS_INLINE Offsets probe(const Board *board, Window window, int at, Colour placer,
                                   Colour owner, Shape shape, bool wanted)
{
    const Halves halves = window_halves(window, at);
    const unsigned bits = (unsigned)shape << 8 * owner;
    Offsets found = 0;
#pragma GCC unroll 2
    for (int side = 0; side < 2; side++) {
#pragma GCC unroll 5
        for (int i = 0; i < MAX_REACH; i++) {
            Halves with = halves;
            unsigned *const half = side ? &with.after : &with.before;
            const bool is_empty = (*half >> 2 * i & 3) == STONE_NONE;
            *half |= (unsigned)stone_of(placer) << 2 * i;
            const bool has_shape = (halves_shapes(&board->patterns, with) & bits) == bits;
            found |= (Offsets)(is_empty & (has_shape == wanted)) << (side * (MAX_REACH + 1) + i);
        }
    }
    return found << (WINDOW_CENTRE + at - MAX_REACH);
}

/* Where the defender spoils the attacker's shape at offset `at`, other than on that cell. */
static Offsets spoilers(const Board *board, Window window, int at, Colour attacker, Shape shape)
{
    return probe(board, window, at, opponent(attacker), attacker, shape, false);
}

/* A direction in which the cell's shape has this bit. There must be one. */
static Direction direction_of(const Board *board, Colour colour, Cell cell, unsigned bit)
{
    unsigned found = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        found |= (unsigned)((board_shape(board, colour, cell, direction) & bit) != 0) << direction;
    return (Direction)__builtin_ctz(found);
}

/* True when Black's straight four here is legal now and after any white stones. */
static bool is_safe_straight_four(const Board *board, Cell cell, Direction along)
{
    int threes = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Shape shape = board_shape(board, BLACK, cell, direction);
        if (direction != along && shape > SHAPE_OPEN_THREE)
            return false;
        threes += direction != along && shape == SHAPE_OPEN_THREE;
    }
    return threes < 2;
}

/* The cells on the three's line that stop all its open fours; false if it surely has none. */
static bool find_three_defences(const Board *board, Colour attacker, FourThree *attack)
{
    const Window window =
        window_with(board_window(board, attack->cell, attack->three), 0, attacker);
    Offsets extensions = probe(board, window, 0, attacker, attacker, SHAPE_OPEN_FOUR, true);
    attack->three_defences = UINT32_MAX;
    while (extensions) {
        const int offset = __builtin_ctz(extensions) - WINDOW_CENTRE;
        const Cell cell = offsets_pop(&extensions, attack->cell, attack->three);
        if (rules_restrict(board->rule, attacker) &&
            !is_safe_straight_four(board, cell, attack->three))
            continue;
        attack->three_defences &=
            spoilers(board, window, offset, attacker, SHAPE_OPEN_FOUR) | offset_bit(offset);
    }
    return attack->three_defences != UINT32_MAX;
}

/* Fills in all but the three's defences. False when the attack may fail as the board stands. */
static bool plan_four_three(const Board *board, Colour attacker, Cell cell, FourThree *attack)
{
    const bool is_restricted = rules_restrict(board->rule, attacker);
    if (is_restricted && (board_threats(board, attacker, cell) & THREATS_OF_FOUL))
        return false;
    attack->cell = cell;
    attack->four = direction_of(board, attacker, cell, SHAPE_FOUR);
    attack->three = direction_of(board, attacker, cell, SHAPE_OPEN_THREE);
    attack->blocks =
        spoilers(board, board_window(board, cell, attack->four), 0, attacker, SHAPE_FOUR);
    for (Offsets blocks = attack->blocks; blocks;) {
        const Cell block = offsets_pop(&blocks, cell, attack->four);
        if (board_threats(board, opponent(attacker), block) & THREAT_FOUR)
            return false;
    }
    return true;
}

static QuickWin win_by_four_three(const Board *board)
{
    const Colour mover = board->to_move;
    CellList cells;
    board_list(board, mover, THREAT_FOUR_THREE, &cells);
    for (int i = 0; i < cells.count; i++) {
        FourThree attack;
        if (plan_four_three(board, mover, cells.cells[i], &attack) &&
            (!rules_restrict(board->rule, mover) || find_three_defences(board, mover, &attack)))
            return (QuickWin){5, cells.cells[i]};
    }
    return (QuickWin){0, NO_CELL};
}

/* The mover's first legal cell with this threat, or NO_CELL. */
static Cell first_legal(Board *board, Threat threat)
{
    CellList cells;
    board_list(board, board->to_move, threat, &cells);
    for (int i = 0; i < cells.count; i++)
        if (!foul_at(board, board->to_move, cells.cells[i]))
            return cells.cells[i];
    return NO_CELL;
}

QuickWin tactics_quick_win(Board *board)
{
    const Colour mover = board->to_move;
    const Threats own = board_all_threats(board, mover);
    const Threats theirs = board_all_threats(board, opponent(mover));
    if (own & THREAT_FIVE)
        return (QuickWin){1, first_legal(board, THREAT_FIVE)};
    if (theirs & THREAT_FIVE)
        return (QuickWin){0, NO_CELL};
    if (own & THREAT_OPEN_FOUR) {
        const Cell move = first_legal(board, THREAT_OPEN_FOUR);
        if (move != NO_CELL)
            return (QuickWin){3, move};
    }
    if (own & THREAT_FOUR_THREE) {
        const QuickWin win = win_by_four_three(board);
        if (win.plies)
            return win;
    }
    if ((own & THREAT_DOUBLE_THREE) && !(theirs & THREAT_FOUR) &&
        !rules_restrict(board->rule, mover))
        return (QuickWin){5, first_legal(board, THREAT_DOUBLE_THREE)};
    return (QuickWin){0, NO_CELL};
}

static bool stops_every_five(Board *board, Cell cell)
{
    board_make(board, cell);
    const bool stops = !board_has_five(board, board->to_move);
    board_undo(board);
    return stops;
}

Blocks tactics_blocks(Board *board)
{
    const Colour attacker = opponent(board->to_move);
    CellList fives;
    board_list(board, attacker, THREAT_FIVE, &fives);
    const Cell five = fives.cells[0];
    Blocks blocks = {0};
    if (!board_is_caro(board)) {
        if (fives.count == 1 && !foul_at(board, board->to_move, five))
            blocks.cells[blocks.count++] = five;
        return blocks;
    }

    if (fives.count == 1 || stops_every_five(board, five))
        blocks.cells[blocks.count++] = five;
    const Direction direction = direction_of(board, attacker, five, SHAPE_FIVE);
    Offsets end = spoilers(board, board_window(board, five, direction), 0, attacker, SHAPE_FIVE);
    if (end) {
        const Cell cell = offsets_pop(&end, five, direction);
        if (stops_every_five(board, cell))
            blocks.cells[blocks.count++] = cell;
    }
    return blocks;
}

/* The cells after which the attacker's stone here is neither an open nor a double four. */
static void open_four_defences(const Board *board, Colour attacker, Cell cell, CellSet *defences)
{
    Direction fours[DIRECTION_COUNT];
    int count = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        if (board_shape(board, attacker, cell, direction) & SHAPE_FOUR)
            fours[count++] = direction;

    *defences = (CellSet){0};
    cellset_add(defences, cell);
    for (int i = 0; i < count && count <= 2; i++) {
        if (count == 2 && board_shape(board, attacker, cell, fours[1 - i]) == SHAPE_OPEN_FOUR)
            continue;
        const Window window = board_window(board, cell, fours[i]);
        const Shape needed = count == 1 ? SHAPE_OPEN_FOUR : SHAPE_FOUR;
        add_offsets(defences, spoilers(board, window, 0, attacker, needed), cell, fours[i]);
    }
}

/* The moves after which a block on this cell would be a four. */
static void add_counter_preparations(const Board *board, Cell block, CellSet *defences)
{
    const Colour defender = board->to_move;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (board_shape(board, defender, block, direction) < SHAPE_CLOSED_THREE)
            continue;
        const Window window = board_window(board, block, direction);
        add_offsets(defences, probe(board, window, 0, defender, defender, SHAPE_FOUR, true), block,
                    direction);
    }
}

static bool four_three_defences(const Board *board, Colour attacker, Cell cell, CellSet *defences)
{
    FourThree attack;
    if (!plan_four_three(board, attacker, cell, &attack) ||
        !find_three_defences(board, attacker, &attack))
        return false;

    *defences = (CellSet){0};
    cellset_add(defences, cell);
    add_offsets(defences, attack.three_defences, cell, attack.three);
    add_offsets(defences, attack.blocks, cell, attack.four);
    while (attack.blocks)
        add_counter_preparations(board, offsets_pop(&attack.blocks, cell, attack.four), defences);
    /* In caro a stone at one end of the four makes the other end a new block. */
    for (int offset = -MAX_REACH; offset <= MAX_REACH && board_is_caro(board); offset++)
        cellset_add(defences, cell + offset * direction_step(attack.four));
    return true;
}

/* Narrows `defences` to those that answer each of the attacker's cells with this threat. */
static bool narrow_defences(const Board *board, Threat threat, CellSet *defences)
{
    const Colour attacker = opponent(board->to_move);
    if (!(board_all_threats(board, attacker) & threat))
        return false;
    CellList cells;
    board_list(board, attacker, threat, &cells);
    bool is_threatened = false;
    for (int i = 0; i < cells.count; i++) {
        const Cell cell = cells.cells[i];
        CellSet answers;
        if (threat == THREAT_FOUR_THREE) {
            if (!four_three_defences(board, attacker, cell, &answers))
                continue;
        } else if (rules_restrict(board->rule, attacker) &&
                   (board_threats(board, attacker, cell) & THREATS_OF_FOUL)) {
            continue; /* Forbidden, or a distant stone might make it so. */
        } else {
            open_four_defences(board, attacker, cell, &answers);
        }
        cellset_intersect(defences, &answers);
        is_threatened = true;
    }
    return is_threatened;
}

bool tactics_defences(Board *board, CellSet *defences)
{
    *defences = board->empty;
    if (!narrow_defences(board, THREAT_OPEN_FOUR, defences) &&
        !narrow_defences(board, THREAT_FOUR_THREE, defences))
        return false;
    if (board_all_threats(board, board->to_move) & THREAT_FOUR) {
        CellSet fours;
        board_find(board, board->to_move, THREAT_FOUR, &fours);
        cellset_unite(defences, &fours);
    }
    fouls_remove(board, defences);
    return true;
}

void tactics_candidates(Board *board, CellSet *moves)
{
    *moves = board_frame(board)->near;
    cellset_intersect(moves, &board->empty);
    fouls_remove(board, moves);
}
