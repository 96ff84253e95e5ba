#include "eval/shapes.h"

#include "engine/platform/memory.h"
#include "engine/platform/minmax.h"

#if CPU_X86_64
#include <immintrin.h>
#endif

/* A cell's strength sums these over its four directions, by a shape's low four bits. */
static const uint8_t LINE_STRENGTHS[16] = {[SHAPE_CLOSED_TWO] = 1,
                                           [SHAPE_OPEN_TWO] = 4,
                                           [SHAPE_CLOSED_THREE] = 5,
                                           [SHAPE_OPEN_THREE] = 11};
/* To that it adds one of these, by the high four bits of its threats: four, open four, five, foul.
 */
static const uint8_t FOUR_STRENGTHS[16] = {0, 10, 0, 18, 18, 18, 18, 18};

enum { MOVER_WEIGHT = 9, OPPONENT_WEIGHT = 7, WEIGHT_SCALE = 40, TEMPO = 20 };
enum { ATTACK_PRIOR = 16, DEFENCE_PRIOR = 11, IDLE_FOUR_PRIOR = -130 };

/* Sums of squares, so that shapes which cross count for more than the same shapes apart. */
typedef struct {
    int by_colour[2];
} Totals;

typedef struct Shapes Shapes;
struct Shapes {
    Evaluator evaluator;
    Totals (*measure)(const Board *board, BytePair *strengths);
    uint64_t hash; /* Of the stones that were last measured. */
    Totals totals;
    _Alignas(64) BytePair strengths[CELL_COUNT];
};

static int strength_at(const Board *board, Colour colour, Cell cell)
{
    int strength = FOUR_STRENGTHS[board_threats(board, colour, cell) >> 4];
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        strength += LINE_STRENGTHS[board_shape(board, colour, cell, direction) & 15];
    return strength;
}

static Totals measure_scalar(const Board *board, BytePair *strengths)
{
    Totals totals = {0};
    CellList empty;
    cellset_list(&board->empty, &empty);
    for (int i = 0; i < empty.count; i++) {
        const Cell cell = empty.cells[i];
        const int black = strength_at(board, BLACK, cell), white = strength_at(board, WHITE, cell);
        strengths[cell] = (BytePair)(black | white << 8);
        totals.by_colour[BLACK] += black * black;
        totals.by_colour[WHITE] += white * white;
    }
    return totals;
}

#if CPU_X86_64
TARGET_AVX2 static inline __m256i load(const BytePair *cells)
{
    return _mm256_loadu_si256((const __m256i *)cells);
}

TARGET_AVX2 static Totals measure_avx2(const Board *board, BytePair *strengths)
{
    const __m256i by_line =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)LINE_STRENGTHS));
    const __m256i by_four =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)FOUR_STRENGTHS));
    __m256i blacks = _mm256_setzero_si256(), whites = blacks;
    /* A narrow board fits one vector a row; a wide one takes the whole padded row. */
    const bool is_narrow = board->width <= SPAN_COLUMNS;
    const Cell end = (PADDING + board->height) * STRIDE;
    for (Cell first = PADDING * STRIDE + (is_narrow ? PADDING : 0); first < end;
         first += is_narrow ? STRIDE : SPAN_COLUMNS) {
        __m256i sums = _mm256_shuffle_epi8(
            by_four, _mm256_srli_epi16(load(&board->threats[first]), 4) & _mm256_set1_epi8(15));
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            sums = _mm256_add_epi8(
                sums, _mm256_shuffle_epi8(by_line, load(&board->shapes[direction][first])));
        sums &= load(&board->vacancy[first]);
        _mm256_storeu_si256((__m256i *)&strengths[first], sums);
        const __m256i black = sums & _mm256_set1_epi16(0xFF), white = _mm256_srli_epi16(sums, 8);
        blacks = _mm256_add_epi32(blacks, _mm256_madd_epi16(black, black));
        whites = _mm256_add_epi32(whites, _mm256_madd_epi16(white, white));
    }
    const __m256i both = _mm256_hadd_epi32(blacks, whites);
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1));
    half = _mm_hadd_epi32(half, half);
    return (Totals){{_mm_cvtsi128_si32(half), _mm_extract_epi32(half, 1)}};
}
#endif

static void reset(Evaluator *self, const Board *board)
{
    Shapes *const shapes = (Shapes *)self;
    shapes->hash = board_frame(board)->hash;
    shapes->totals = shapes->measure(board, shapes->strengths);
}

static const Shapes *measured(Evaluator *self, const Board *board)
{
    if (((Shapes *)self)->hash != board_frame(board)->hash)
        reset(self, board);
    return (Shapes *)self;
}

static int value(Evaluator *self, const Board *board)
{
    const int *const totals = measured(self, board)->totals.by_colour;
    const int lead =
        MOVER_WEIGHT * totals[board->to_move] - OPPONENT_WEIGHT * totals[opponent(board->to_move)];
    return clamp_int(TEMPO + lead / WEIGHT_SCALE, -SCORE_ESTIMATE_MAX, SCORE_ESTIMATE_MAX);
}

static Doubt doubt(Evaluator *self, const Board *board)
{
    (void)self;
    (void)board;
    return (Doubt){DOUBT_GRADES / 2, DOUBT_GRADES / 2};
}

static void priors(Evaluator *self, const Board *board, const CellList *moves, int16_t *out)
{
    const BytePair *const strengths = measured(self, board)->strengths;
    const Colour mover = board->to_move;
    for (int i = 0; i < moves->count; i++) {
        const Cell cell = moves->cells[i];
        const Threats threats = board_threats(board, mover, cell);
        const bool is_idle_four =
            (threats & (THREAT_FOUR | THREAT_SUPPORT | THREAT_THREE)) == THREAT_FOUR;
        out[i] = (int16_t)(ATTACK_PRIOR * (int)pair_byte(strengths[cell], mover) +
                           DEFENCE_PRIOR * (int)pair_byte(strengths[cell], opponent(mover)) +
                           IDLE_FOUR_PRIOR * is_idle_four);
    }
}

static void destroy(Evaluator *self)
{
    memory_release(self, sizeof(Shapes));
}

Evaluator *shapes_create(Simd simd)
{
    Shapes *const shapes = memory_reserve(sizeof *shapes);
    if (!shapes)
        return NULL;
    shapes->evaluator = (Evaluator){reset, value, doubt, priors, destroy};
    shapes->measure = measure_scalar;
#if CPU_X86_64
    if (simd >= SIMD_AVX2)
        shapes->measure = measure_avx2;
#else
    (void)simd;
#endif
    return &shapes->evaluator;
}
