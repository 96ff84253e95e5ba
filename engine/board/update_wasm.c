/* Threats eight cells at a time, in WebAssembly's SIMD128. The method is that of update_avx2.c. */
#include "engine/board/update.h"

#if CPU_WASM
#include <wasm_simd128.h>

enum { LANES = 8 };

static inline v128_t derive_threats(const Board *board, Cell first, v128_t restricted)
{
    enum { S = THREAT_SUPPORT, FT = THREAT_FOUR_THREE, DT = THREAT_DOUBLE_THREE };
    enum { OPEN = THREAT_OPEN_FOUR, FOUL = THREAT_FOUL - 256 };
    const v128_t by_any =
        wasm_i8x16_const(0, S, S, S, 0, S, S, S, 0, S, S, S, FT, FT | S, FT | S, FT | S);
    const v128_t by_twice =
        wasm_i8x16_const(0, DT, OPEN, OPEN | DT, 0, DT, FOUL, FOUL | DT, 0, 0, 0, 0, 0, 0, 0, 0);

    v128_t any = wasm_v128_load(&board->shapes[0][first]), twice = wasm_i8x16_splat(0);
    for (Direction direction = 1; direction < DIRECTION_COUNT; direction++) {
        const v128_t shapes = wasm_v128_load(&board->shapes[direction][first]);
        twice |= any & shapes;
        any |= shapes;
    }
    const v128_t any_index = wasm_u16x8_shr(any, 1) & wasm_i8x16_splat(15);
    const v128_t twice_index = (wasm_u16x8_shr(twice, 3) & wasm_i8x16_splat(3)) | restricted;
    const v128_t threats = (any & wasm_i8x16_splat(-SHAPE_OPEN_THREE)) |
                           wasm_i8x16_swizzle(by_any, any_index) |
                           wasm_i8x16_swizzle(by_twice, twice_index);
    return threats & wasm_v128_load(&board->vacancy[first]);
}

/* A row's cells are two vectors, or three on a wide board. Those past its end have no threats. */
static inline bool is_wide(const Board *board)
{
    _Static_assert(MAX_SIDE <= 3 * LANES && PADDING + 3 * LANES <= STRIDE, "a row has room");
    return board->width > 2 * LANES;
}

static inline BytePair unite_threats(const Board *board)
{
    v128_t all = wasm_i8x16_splat(0);
    const BytePair *row = &board->threats[PADDING * STRIDE + PADDING];
    for (int y = 0; y < board->height; y++, row += STRIDE) {
        all |= wasm_v128_load(row) | wasm_v128_load(row + LANES);
        if (is_wide(board))
            all |= wasm_v128_load(row + 2 * LANES);
    }
    uint64_t bits = (uint64_t)(wasm_i64x2_extract_lane(all, 0) | wasm_i64x2_extract_lane(all, 1));
    bits |= bits >> 32;
    return (BytePair)(bits | bits >> 16);
}

static ALWAYS_INLINE void place_within(Board *board, Cell cell, Colour colour, const int reach)
{
    Frame *const frame = place_stone(board, cell, colour, reach);
    const v128_t restricted = wasm_i16x8_splat(rules_restrict(board->rule, BLACK) ? 4 : 0);
    const Cell corner = span_corner(cell, reach);
    for (int row = 0; row <= 2 * reach; row++) {
        for (int column = 0; column < SPAN_COLUMNS; column += LANES) {
            const Cell first = corner + row * STRIDE + column;
            BytePair *const threats = &board->threats[first];
            wasm_v128_store(&frame->old_threats[row][column], wasm_v128_load(threats));
            wasm_v128_store(threats, derive_threats(board, first, restricted));
        }
    }
    frame->all_threats = unite_threats(board);
}

static void place(Board *board, Cell cell, Colour colour)
{
    if (board->patterns.reach == MAX_REACH)
        place_within(board, cell, colour, MAX_REACH);
    else
        place_within(board, cell, colour, MAX_REACH - 1);
}

static void lift(Board *board)
{
    if (board->patterns.reach == MAX_REACH)
        lift_stone(board, MAX_REACH);
    else
        lift_stone(board, MAX_REACH - 1);
}

static inline v128_t lack(const BytePair *cells, v128_t wanted)
{
    return wasm_i16x8_eq(wasm_v128_load(cells) & wanted, wasm_i16x8_splat(0));
}

static void find(const Board *board, BytePair threats, CellSet *found)
{
    const v128_t wanted = wasm_i16x8_splat((int16_t)threats);
    *found = (CellSet){0};
    for (int y = PADDING; y < PADDING + board->height; y++) {
        const BytePair *const row = &board->threats[y * STRIDE + PADDING];
        const v128_t absent = wasm_i8x16_narrow_i16x8(lack(row, wanted), lack(row + LANES, wanted));
        uint32_t bits = (uint32_t)wasm_i8x16_bitmask(absent) ^ UINT16_MAX;
        if (is_wide(board))
            bits |= ((uint32_t)wasm_i16x8_bitmask(lack(row + 2 * LANES, wanted)) ^ UINT8_MAX)
                    << 2 * LANES;
        found->rows[y] = bits << PADDING;
    }
}

static void list_many(const Board *board, const CellSet *set, CellList *list)
{
    (void)board;
    cellset_list(set, list);
}

const BoardKernels BOARD_KERNELS_WASM = {place, lift, find, list_many};
#endif
