/* What the network sees of a board. Inference and training share these definitions. */
#ifndef EVAL_NETWORK_FEATURES_H
#define EVAL_NETWORK_FEATURES_H

#include "engine/evaluator.h"
#include "engine/platform/minmax.h"
#include "eval/network/weights.h"

enum { NEIGHBOURS = 2 * SIGHT * DIRECTION_COUNT };
enum { SIGHT_KEYS = 1 << (2 * SIGHT), PAIR_KEYS = 16, OPEN_PAIRS = 9 };

/* What each pair of a half's Stones adds to its code, in tables small enough for a vector. A near
 * pair gives less than OPEN_PAIRS unless it has a wall. */
typedef struct {
    uint8_t near[PAIR_KEYS], far[PAIR_KEYS];
} PairCodes;

/* Half a line's code, by its four Stones as they lie in a window. */
typedef struct {
    uint8_t before[SIGHT_KEYS], after[SIGHT_KEYS];
    bool has_stone[HALF_CODES];
    PairCodes pairs_before, pairs_after;
} HalfCodes;

/* The weights' row for each direction through a cell. */
typedef struct {
    uint16_t by_direction[DIRECTION_COUNT];
} CellRows;

void half_codes_build(HalfCodes *codes);

/* The neighbours before a cell come first, direction by direction, and then those after it. */
static inline Direction neighbour_direction(int neighbour)
{
    return (Direction)(neighbour / SIGHT % DIRECTION_COUNT);
}

static inline int neighbour_distance(int neighbour)
{
    return neighbour % SIGHT + (neighbour < NEIGHBOURS / 2 ? -SIGHT : 1);
}

static inline int neighbour_step(int neighbour)
{
    return neighbour_distance(neighbour) * direction_step(neighbour_direction(neighbour));
}

/* Numbers the pairs of numbers, in whichever order they come, without a gap. */
static inline int pair_code(int one, int other)
{
    const int high = max_int(one, other);
    return (int)((unsigned)(high * (high + 1)) / 2) + min_int(one, other);
}

/* The Stones that the cell at this offset sees on one side. */
static inline unsigned stones_before(Window window, int offset)
{
    return (window >> 2 * (WINDOW_CENTRE + offset - SIGHT)) % SIGHT_KEYS;
}

static inline unsigned stones_after(Window window, int offset)
{
    return (window >> 2 * (WINDOW_CENTRE + offset + 1)) % SIGHT_KEYS;
}

static inline int half_before(const HalfCodes *codes, Window window, int offset)
{
    return codes->before[stones_before(window, offset)];
}

static inline int half_after(const HalfCodes *codes, Window window, int offset)
{
    return codes->after[stones_after(window, offset)];
}

static inline uint16_t line_row(Direction direction, int half, int other_half)
{
    return (uint16_t)((direction >= DIAGONAL ? LINE_CODES : 0) + pair_code(half, other_half));
}

/* Returns whether the cell has any stone on its lines. If not it counts as zero, like an occupied
 * one, so that the empty part of a board adds nothing whatever its size. */
static inline bool cell_rows(const HalfCodes *codes, const Board *board, Cell cell, CellRows *rows)
{
    bool sees_stone = false;
#pragma GCC unroll 4
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Window window = board_window(board, cell, direction);
        const int before = half_before(codes, window, 0), after = half_after(codes, window, 0);
        rows->by_direction[direction] = line_row(direction, before, after);
        sees_stone |= codes->has_stone[before] | codes->has_stone[after];
    }
    return sees_stone;
}

/* The board is cut three ways on each axis, the outer parts alike. */
static inline int region_of(const Board *board, Cell cell)
{
    const Point point = cell_point(cell);
    const int outer_width = (board->width + 1) / 3, outer_height = (board->height + 1) / 3;
    return (point.x >= outer_width) + (point.x >= board->width - outer_width) +
           3 * ((point.y >= outer_height) + (point.y >= board->height - outer_height));
}

static inline int region_kind(int region)
{
    return region == REGIONS / 2 ? 2 : region % 2;
}

/* Steps within sight have a class each, up to symmetry. Class 0 is every longer step. */
static inline int offset_class(int across, int down)
{
    const int longer = max_int(__builtin_abs(across), __builtin_abs(down));
    return longer > SIGHT ? 0 : pair_code(__builtin_abs(across), __builtin_abs(down));
}

/* The moves that the refiner looks at, by their first priors. */
static inline void choose_refined(int16_t priors[PRIORS_WITH_ROOM], int count, Simd simd,
                                  Largest *chosen)
{
    largest_find(priors, count, (LargestRequest){REFINED_MOVES, REFINED_LOGITS * PRIOR_PER_LOGIT},
                 simd, chosen);
}

/* Whether the opponent has an open four to make (2), a four-three (1), or neither (0). */
static inline int board_danger(const Board *board)
{
    const Threats theirs = board_all_threats(board, opponent(board->to_move));
    return theirs & THREAT_OPEN_FOUR ? 2 : (theirs & THREAT_FOUR_THREE) != 0;
}

static inline int head_index(Rule trained_for, const Board *board)
{
    const int side = head_count(trained_for) == HEADS ? (int)board->to_move : 0;
    return side * HEADS_PER_SIDE + (board_danger(board) > 0);
}

/* What the cells cannot tell, as units: each side's exact threats, how far the game has come, the
 * board's size and the rule. */
static inline void board_facts(const Board *board, int16_t facts[FACTS])
{
    enum { THREAT_FACTS = 16, MOST_COUNTED = 128, USUAL_POINTS = 225 };
    static const uint16_t BITS[THREAT_FACTS] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const uint16_t threats = (uint16_t)(board_all_threats(board, board->to_move) |
                                        board_all_threats(board, opponent(board->to_move)) << 8);
    for (int i = 0; i < THREAT_FACTS; i++)
        facts[i] = threats & BITS[i] ? UNIT_ONE : 0;
    const int points = board->width * board->height;
    int16_t *const rest = facts + THREAT_FACTS;
    rest[0] = (int16_t)(4 * min_int(points - board->empty_count, MOST_COUNTED));
    rest[1] = (int16_t)(4 * max_int(MOST_COUNTED - board->empty_count, 0));
    rest[2] = (int16_t)(2 * clamp_int(points - USUAL_POINTS, 0, MOST_COUNTED));
    rest[3] = board->rule == RULE_STANDARD ? UNIT_ONE : 0;
    rest[4] = rules_restrict(board->rule, board->to_move) ? UNIT_ONE : 0;
    rest[5] = rules_restrict(board->rule, opponent(board->to_move)) ? UNIT_ONE : 0;
    rest[6] = board->rule == RULE_CARO ? UNIT_ONE : 0;
    rest[7] = board->rule == RULE_CARO6 ? UNIT_ONE : 0;
}

#endif
