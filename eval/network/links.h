/* How a cell is tied to each of its neighbours along the lines. A move is worth more where it
 * prepares another, so the policy lets a neighbour's features through as far as their link says. */
#ifndef EVAL_NETWORK_LINKS_H
#define EVAL_NETWORK_LINKS_H

#include "eval/network/features.h"

#include <string.h>

/* A half line for one colour: the cells before its first obstacle, and which of them it holds. */
enum { RUN_CODES = (2 << SIGHT) - 1 };

typedef struct {
    uint8_t before[2][SIGHT_KEYS], after[2][SIGHT_KEYS]; /* By Colour and Stones, the run. */
    uint8_t ties[RUN_CODES][RUN_CODES][2 * SIGHT];       /* By both runs, each neighbour's Tie. */
} LinkCodes;

/* The mover's Tie, plus TIES times the opponent's, plus TIES squared for each cell between. */
typedef struct {
    uint8_t by_neighbour[NEIGHBOURS];
} Links;

void link_codes_build(LinkCodes *codes);

static inline uint64_t line_ties(const LinkCodes *codes, Window window, Colour colour)
{
    const int before = codes->before[colour][stones_before(window, 0)];
    const int after = codes->after[colour][stones_after(window, 0)];
    uint64_t ties = 0;
    memcpy(&ties, codes->ties[before][after], sizeof ties);
    return ties;
}

static inline Links links_of(const LinkCodes *codes, const Board *board, Cell cell)
{
    const uint64_t cells_between = 0x0302010000010203;
    Links links;
#pragma GCC unroll 4
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Window window = board_window(board, cell, direction);
        const uint64_t theirs = line_ties(codes, window, opponent(board->to_move));
        const uint64_t line =
            line_ties(codes, window, board->to_move) + TIES * (theirs + TIES * cells_between);
        const uint32_t halves[2] = {(uint32_t)line, (uint32_t)(line >> 32)};
        for (int side = 0; side < 2; side++)
            memcpy(&links.by_neighbour[side * NEIGHBOURS / 2 + (int)direction * SIGHT],
                   &halves[side], SIGHT);
    }
    return links;
}

#endif
