/* Threats sixteen cells at a time, for both colours, without a branch. */
#include "engine/board/update.h"

#if CPU_X86_64
#include <immintrin.h>

TARGET_AVX2 static inline __m256i load(const BytePair *cells)
{
    return _mm256_loadu_si256((const __m256i *)cells);
}

/* Up to the usual size, a row is one vector, and loops over the rows have a fixed length. */
enum { SMALL_SIDE = 15 };

static inline bool is_small(const Board *board)
{
    return board->width <= SMALL_SIDE && board->height <= SMALL_SIDE;
}

/* The vector form of board_derive_threats. `restricted` is 4 in the bytes of a restricted colour.
 */
TARGET_AVX2 static inline __m256i derive_threats(const Board *board, Cell first, __m256i restricted)
{
    enum { S = THREAT_SUPPORT, FT = THREAT_FOUR_THREE, DT = THREAT_DOUBLE_THREE };
    enum { OPEN = THREAT_OPEN_FOUR, FOUL = THREAT_FOUL - 256 };
    /* By the bits of open two, closed three, open three and four. */
    const __m256i by_any = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, S, S, S, 0, S, S, S, 0, S, S, S, FT, FT | S, FT | S, FT | S));
    /* By the bits of two open threes, two fours and the restriction. */
    const __m256i by_twice = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, DT, OPEN, OPEN | DT, 0, DT, FOUL, FOUL | DT, 0, 0, 0, 0, 0, 0, 0, 0));

    const __m256i a = load(&board->shapes[ACROSS][first]), b = load(&board->shapes[DOWN][first]);
    const __m256i c = load(&board->shapes[DIAGONAL][first]);
    const __m256i d = load(&board->shapes[ANTIDIAGONAL][first]);
    const __m256i any = a | b | c | d;
    const __m256i twice = (a & b) | (c & d) | ((a | b) & (c | d));
    const __m256i any_index = _mm256_srli_epi16(any, 1) & _mm256_set1_epi8(15);
    const __m256i twice_index = (_mm256_srli_epi16(twice, 3) & _mm256_set1_epi8(3)) | restricted;
    const __m256i threats = (any & _mm256_set1_epi8(-SHAPE_OPEN_THREE)) |
                            _mm256_shuffle_epi8(by_any, any_index) |
                            _mm256_shuffle_epi8(by_twice, twice_index);
    return threats & load(&board->vacancy[first]);
}

TARGET_AVX2 static inline BytePair unite_threats(const Board *board)
{
    __m256i all = _mm256_setzero_si256();
    const BytePair *row = &board->threats[PADDING * STRIDE];
    if (is_small(board)) {
        for (int y = 0; y < SMALL_SIDE; y++)
            all |= load(row + y * STRIDE + PADDING);
    } else {
        for (int y = 0; y < board->height; y++, row += STRIDE)
            all |= load(row) | load(row + SPAN_COLUMNS);
    }
    const __m128i half = _mm256_castsi256_si128(all) | _mm256_extracti128_si256(all, 1);
    uint64_t bits = (uint64_t)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
    bits |= bits >> 32;
    return (BytePair)(bits | bits >> 16);
}

TARGET_AVX2 static ALWAYS_INLINE void place_within(Board *board, Cell cell, Colour colour,
                                                   const int reach)
{
    Frame *const frame = place_stone(board, cell, colour, reach);
    const __m256i restricted = _mm256_set1_epi16(rules_restrict(board->rule, BLACK) ? 4 : 0);
    const Cell corner = span_corner(cell, reach);
#pragma GCC unroll 11
    for (int row = 0; row <= 2 * reach; row++) {
        const Cell first = corner + row * STRIDE;
        _mm256_store_si256((__m256i *)frame->old_threats[row], load(&board->threats[first]));
        _mm256_storeu_si256((__m256i *)&board->threats[first],
                            derive_threats(board, first, restricted));
    }
    frame->all_threats = unite_threats(board);
}

TARGET_AVX2 static void place(Board *board, Cell cell, Colour colour)
{
    if (board->patterns.reach == MAX_REACH)
        place_within(board, cell, colour, MAX_REACH);
    else
        place_within(board, cell, colour, MAX_REACH - 1);
}

TARGET_AVX2 static void lift(Board *board)
{
    if (board->patterns.reach == MAX_REACH)
        lift_stone(board, MAX_REACH);
    else
        lift_stone(board, MAX_REACH - 1);
}

TARGET_AVX2 static inline uint64_t find_in_halves(const BytePair *low, const BytePair *high,
                                                  __m256i wanted)
{
    const __m256i zero = _mm256_setzero_si256();
    const __m256i left = _mm256_cmpeq_epi16(load(low) & wanted, zero);
    const __m256i right = _mm256_cmpeq_epi16(load(high) & wanted, zero);
    const __m256i absent = _mm256_permute4x64_epi64(_mm256_packs_epi16(left, right), 0xD8);
    return ~(uint32_t)_mm256_movemask_epi8(absent);
}

/* The word of two rows, on a board that is no wider than a vector. */
TARGET_AVX2 static inline uint64_t find_in_narrow_rows(const BytePair *row, __m256i wanted)
{
    const uint64_t both = find_in_halves(row + PADDING, row + STRIDE + PADDING, wanted);
    return ((both & UINT16_MAX) | both >> SPAN_COLUMNS << STRIDE) << PADDING;
}

TARGET_AVX2 static void find(const Board *board, BytePair threats, CellSet *found)
{
    const __m256i wanted = _mm256_set1_epi16((short)threats);
    for (int word = 0; word < CELLSET_WORDS; word += 4)
        _mm256_storeu_si256((__m256i *)&found->words[word], _mm256_setzero_si256());
    if (is_small(board)) {
        for (int word = CELLSET_FIRST_WORD; word < (PADDING + SMALL_SIDE + 1) / 2; word++)
            found->words[word] = find_in_narrow_rows(&board->threats[word * 2 * STRIDE], wanted);
        return;
    }
    const int end = (PADDING + board->height + 1) / 2;
    for (int word = CELLSET_FIRST_WORD; word < end; word++) {
        const BytePair *const row = &board->threats[word * 2 * STRIDE];
        found->words[word] = find_in_halves(row, row + SPAN_COLUMNS, wanted) |
                             find_in_halves(row + STRIDE, row + STRIDE + SPAN_COLUMNS, wanted)
                                 << STRIDE;
    }
}

/* Eight cells a step. It avoids PEXT, which is very slow on the AMD CPUs before Zen 3. */
TARGET_AVX2 static void list_many(const Board *board, const CellSet *set, CellList *list)
{
    /* The places of a nibble's set bits, a byte each. */
    static const uint32_t PLACES[16] = {0,     0,       1,       0x100,    2,     0x200,
                                        0x201, 0x20100, 3,       0x300,    0x301, 0x30100,
                                        0x302, 0x30200, 0x30201, 0x3020100};
    uint16_t *next = list->cells;
    for (int row = PADDING; row < PADDING + board->height; row++) {
        for (int column = PADDING; column < PADDING + board->width; column += 8) {
            const unsigned bits = set->rows[row] >> column & 0xFF;
            const uint64_t high = PLACES[bits >> 4] + 0x04040404U;
            const uint64_t places = PLACES[bits & 15] | high << 8 * __builtin_popcount(bits & 15);
            const __m128i cells =
                _mm_add_epi16(_mm_cvtepu8_epi16(_mm_cvtsi64_si128((int64_t)places)),
                              _mm_set1_epi16((short)(row * STRIDE + column)));
            _mm_storeu_si128((__m128i *)next, cells);
            next += __builtin_popcount(bits);
        }
    }
    list->count = (int)(next - list->cells);
}

const BoardKernels BOARD_KERNELS_AVX2 = {place, lift, find, list_many};
#endif
