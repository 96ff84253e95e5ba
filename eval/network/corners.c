#include "eval/network/corners.h"

#include "eval/network/features.h"

#include <string.h>

enum { SQUARE_CELLS = 8, DIGITS = 3 };

/* From the lowest digit: one side of the diagonal, its mirror image, and the diagonal. */
static const Point SQUARE[SQUARE_CELLS] = {{1, 0}, {2, 0}, {2, 1}, {0, 1},
                                           {0, 2}, {1, 2}, {1, 1}, {2, 2}};

static void build_stencils(Colour colour, Stencil stencils[2])
{
    for (int corner = 0; corner < CORNERS; corner++) {
        for (int i = 0, place = 1; i < SQUARE_CELLS; i++, place *= DIGITS) {
            const int x = CORNER_REACH + (corner % 2 ? SQUARE[i].x : -SQUARE[i].x);
            const int y = CORNER_REACH + (corner / 2 ? SQUARE[i].y : -SQUARE[i].y);
            const int digit = place * (int)stone_of(colour);
            stencils[STONE_PLACED].rows[y][x * CORNERS + corner] = (uint16_t)digit;
            stencils[STONE_LIFTED].rows[y][x * CORNERS + corner] = (uint16_t)-digit;
        }
    }
}

void corner_codes_build(CornerCodes *codes)
{
    memset(codes->stencils, 0, sizeof codes->stencils);
    build_stencils(BLACK, codes->stencils[BLACK]);
    build_stencils(WHITE, codes->stencils[WHITE]);
    for (int key = 0; key < CORNER_KEYS; key++) {
        const int rest = key / CORNER_SIDE_CODES, diagonal = rest / CORNER_SIDE_CODES;
        const int sides = pair_code(key % CORNER_SIDE_CODES, rest % CORNER_SIDE_CODES);
        codes->rows[key] = (uint16_t)(LINE_ROWS + sides * CORNER_DIAGONAL_CODES + diagonal);
    }
}

int corner_key_swapped(int key)
{
    int swapped = 0;
    for (int place = 1; key > 0; key /= DIGITS, place *= DIGITS)
        swapped += place * ((DIGITS - key % DIGITS) % DIGITS);
    return swapped;
}

void corner_keys_load(CornerKeys *keys, const CornerCodes *codes, const Board *board)
{
    memset(keys, 0, sizeof *keys);
    for (int row = PADDING; row < PADDING + board->height; row++) {
        const uint32_t points = ((1U << board->width) - 1) << PADDING;
        for (uint32_t taken = points & ~board->empty.rows[row]; taken; taken &= taken - 1) {
            const Cell cell = row * STRIDE + __builtin_ctz(taken);
            const Stone stone = board_stone(board, cell);
            if (stone != STONE_DEAD)
                corner_keys_change(keys, &codes->stencils[stone == STONE_WHITE][STONE_PLACED],
                                   cell);
        }
    }
}
