#include "eval/train/factors.h"

#include "eval/network/corners.h"

/* Half a line as a colour sees it: four Stones, the nearest lowest, its own shown as black. */
static unsigned seen_by(Colour view, unsigned key)
{
    return view == BLACK ? key : (key & 0x55) << 1 | (key >> 1 & 0x55);
}

static int shape_class(Shape shape)
{
    return shape == SHAPE_NONE ? 0 : 32 - __builtin_clz(shape);
}

static Window window_of(unsigned before, unsigned after)
{
    Window window = (Window)after << 2 * (WINDOW_CENTRE + 1);
    for (int i = 0; i < SIGHT; i++)
        window |= (Window)(before >> 2 * i & 3) << 2 * (WINDOW_CENTRE - 1 - i);
    return window;
}

/* The five-cell window with `count` cells of one half and the rest of the other. */
static int window_factor(unsigned half, unsigned other, int count)
{
    const unsigned few = half % (1U << 2 * count), many = other % (1U << 2 * (SIGHT - count));
    const bool is_mirrored = 2 * count == SIGHT && few > many;
    return count * SIGHT_KEYS +
           (int)(is_mirrored ? few << 2 * count | many : many << 2 * count | few);
}

typedef struct {
    Rule rule;
    Patterns patterns;
    HalfCodes codes;
} Factoriser;

static void list_view(const Factoriser *factoriser, const unsigned keys[2], int slant, Colour view,
                      uint16_t factors[FACTORS_PER_VIEW])
{
    const int family = factoriser->rule == RULE_RENJU ? (int)view : 0;
    const unsigned a = seen_by(view, keys[0]), b = seen_by(view, keys[1]);
    int count = 0;
    const int windows = WINDOW_FACTORS + family * 3 * SIGHT_KEYS;
    for (int cells = 0; 2 * cells <= SIGHT; cells++) {
        factors[count++] = (uint16_t)(windows + window_factor(a, b, cells));
        if (2 * cells < SIGHT)
            factors[count++] = (uint16_t)(windows + window_factor(b, a, cells));
    }
    const BytePair shapes = window_shapes(&factoriser->patterns, window_of(keys[0], keys[1]), 0);
    const int own = shape_class((Shape)pair_byte(shapes, view));
    const int theirs = shape_class((Shape)pair_byte(shapes, opponent(view)));
    factors[count++] = (uint16_t)(SHAPE_FACTORS + theirs +
                                  SHAPE_CLASSES * (own + SHAPE_CLASSES * (2 * family + slant)));
    const int code = pair_code(factoriser->codes.after[a], factoriser->codes.after[b]);
    factors[count++] = (uint16_t)(CODE_FACTORS + code);
    factors[count] = (uint16_t)(SLANT_FACTORS + slant * LINE_CODES + code);
}

static void list_corners(RowFactors *rows)
{
    CornerCodes codes;
    corner_codes_build(&codes);
    for (int key = 0; key < CORNER_KEYS; key++) {
        const int seen[2] = {codes.rows[key], codes.rows[corner_key_swapped(key)]};
        for (int view = 0; view < 2; view++)
            rows[seen[BLACK]].by_view[view][0] =
                (uint16_t)(CORNER_FACTORS + seen[view] - LINE_ROWS);
    }
}

void factors_list(Rule rule, RowFactors *rows)
{
    list_corners(rows);
    Factoriser factoriser = {.rule = rule};
    patterns_build(&factoriser.patterns, rule);
    half_codes_build(&factoriser.codes);
    /* The last key of each code has only walls behind its first wall. */
    unsigned keys[HALF_CODES];
    for (unsigned key = 0; key < SIGHT_KEYS; key++)
        keys[factoriser.codes.after[key]] = key;

    for (int high = 0; high < HALF_CODES; high++) {
        for (int low = 0; low <= high; low++) {
            const unsigned halves[2] = {keys[high], keys[low]};
            for (int slant = 0; slant < 2; slant++) {
                RowFactors *const row = &rows[slant * LINE_CODES + pair_code(high, low)];
                list_view(&factoriser, halves, slant, BLACK, row->by_view[BLACK]);
                list_view(&factoriser, halves, slant, WHITE, row->by_view[WHITE]);
            }
        }
    }
}
