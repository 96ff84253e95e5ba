#include "engine/board/patterns.h"

#include <string.h>

/* One colour's view of half a line, nearest cell first: a bit for each own stone before the
 * first obstacle, a marker bit at the obstacle, and VIEW_ENCLOSES if that can enclose a five. */
typedef unsigned View;
enum { VIEW_ENCLOSES = 2 << MAX_REACH, VIEW_COUNT = 2 * VIEW_ENCLOSES, UNKNOWN_SHAPE = 0xFF };

typedef struct {
    View sides[2];
} Sight;

typedef struct {
    Rule rule;
    Colour colour;
    int reach;
    bool enclosure_matters;
    uint8_t known[VIEW_COUNT][VIEW_COUNT];
} Deriver;

static int view_length(View view)
{
    return 31 - __builtin_clz(view % VIEW_ENCLOSES);
}

/* The own stones that touch the centre. */
static int view_run(View view)
{
    const int run = __builtin_ctz(~view);
    return run < view_length(view) ? run : view_length(view);
}

static View view_cut(const Deriver *deriver, View view, int distance, bool by_opponent)
{
    const View kept = view & ((1U << distance) - 1);
    return kept | 1U << distance | (by_opponent && deriver->enclosure_matters ? VIEW_ENCLOSES : 0);
}

static int sight_run(Sight sight)
{
    return view_run(sight.sides[0]) + 1 + view_run(sight.sides[1]);
}

static bool sight_wins(const Deriver *deriver, Sight sight)
{
    bool is_enclosed = true;
    for (int side = 0; side < 2; side++) {
        const View view = sight.sides[side];
        is_enclosed &= (view & VIEW_ENCLOSES) && view_run(view) == view_length(view);
    }
    return rules_run_wins(deriver->rule, deriver->colour, sight_run(sight), is_enclosed);
}

/* Every sight that one more stone of either player gives. Returns how many. */
static int sight_successors(const Deriver *deriver, Sight sight, bool is_own, Sight *successors)
{
    int count = 0;
    for (int side = 0; side < 2; side++) {
        const View view = sight.sides[side];
        for (int distance = 0; distance < view_length(view); distance++) {
            if (view & 1U << distance)
                continue;
            successors[count] = sight;
            successors[count++].sides[side] =
                is_own ? view | 1U << distance : view_cut(deriver, view, distance, true);
        }
    }
    return count;
}

static bool is_four(const Deriver *deriver, Sight sight)
{
    Sight next[2 * MAX_REACH];
    for (int i = sight_successors(deriver, sight, true, next); i-- > 0;)
        if (sight_wins(deriver, next[i]))
            return true;
    return false;
}

static Shape classify_four(const Deriver *deriver, Sight sight)
{
    Sight replies[2 * MAX_REACH];
    for (int i = sight_successors(deriver, sight, false, replies); i-- > 0;)
        if (!is_four(deriver, replies[i]))
            return SHAPE_FOUR;
    const bool is_straight = sight_run(sight) == 4;
    return rules_restrict(deriver->rule, deriver->colour) && !is_straight ? SHAPE_FOUL
                                                                          : SHAPE_OPEN_FOUR;
}

static Shape shape_before(Shape shape)
{
    switch (shape) {
    case SHAPE_OPEN_FOUR:
        return SHAPE_OPEN_THREE;
    case SHAPE_FOUR:
        return SHAPE_CLOSED_THREE;
    case SHAPE_OPEN_THREE:
        return SHAPE_OPEN_TWO;
    case SHAPE_CLOSED_THREE:
        return SHAPE_CLOSED_TWO;
    default:
        return SHAPE_NONE;
    }
}

static Shape classify(Deriver *deriver, Sight sight)
{
    uint8_t *const known = &deriver->known[sight.sides[0]][sight.sides[1]];
    if (*known != UNKNOWN_SHAPE)
        return (Shape)*known;

    Shape shape = SHAPE_NONE;
    if (sight_wins(deriver, sight)) {
        shape = SHAPE_FIVE;
    } else if (sight_run(sight) >= 5) {
        shape = rules_restrict(deriver->rule, deriver->colour) ? SHAPE_FOUL : SHAPE_NONE;
    } else if (is_four(deriver, sight)) {
        shape = classify_four(deriver, sight);
    } else {
        Sight next[2 * MAX_REACH];
        for (int i = sight_successors(deriver, sight, true, next); i-- > 0;) {
            const Shape lesser = shape_before(classify(deriver, next[i]));
            shape = lesser > shape ? lesser : shape;
        }
    }
    *known = deriver->known[sight.sides[1]][sight.sides[0]] = (uint8_t)shape;
    return shape;
}

/* `key` holds five Stones, the nearest in the lowest bits. */
static View view_of(const Deriver *deriver, unsigned key)
{
    View view = 0;
    for (int distance = 0; distance < deriver->reach; distance++) {
        const Stone stone = (Stone)(key >> (2 * distance) & 3);
        if (stone == stone_of(deriver->colour))
            view |= 1U << distance;
        else if (stone != STONE_NONE)
            return view_cut(deriver, view, distance, stone != STONE_DEAD);
    }
    return view | 1U << deriver->reach;
}

static unsigned reversed_key(unsigned key)
{
    unsigned reversed = 0;
    for (int i = 0; i < MAX_REACH; i++)
        reversed = reversed << 2 | (key >> (2 * i) & 3);
    return reversed;
}

static void deriver_start(Deriver *deriver, Rule rule, Colour colour)
{
    deriver->rule = rule;
    deriver->colour = colour;
    deriver->enclosure_matters = !rules_run_wins(rule, colour, 5, true);
    /* The cell past a five matters only if it can spoil that five. */
    const bool looks_past = deriver->enclosure_matters || !rules_run_wins(rule, colour, 6, false);
    deriver->reach = looks_past ? MAX_REACH : MAX_REACH - 1;
    memset(deriver->known, UNKNOWN_SHAPE, sizeof deriver->known);
}

void patterns_build(Patterns *patterns, Rule rule)
{
    Deriver black, white;
    deriver_start(&black, rule, BLACK);
    deriver_start(&white, rule, WHITE);
    patterns->reach = black.reach > white.reach ? black.reach : white.reach;

    struct {
        View black, white;
    } halves[MAX_HALVES];
    int count = 0;
    for (unsigned key = 0; key < HALF_KEYS; key++) {
        const View black_view = view_of(&black, key), white_view = view_of(&white, key);
        int half = 0;
        while (half < count &&
               (halves[half].black != black_view || halves[half].white != white_view))
            half++;
        halves[half].black = black_view;
        halves[half].white = white_view;
        count += half == count;
        patterns->after[key] = (uint8_t)half;
    }
    for (unsigned key = 0; key < HALF_KEYS; key++)
        patterns->before[key] = (uint16_t)(patterns->after[reversed_key(key)] * count);

    /* A line and its mirror image have the same shapes. */
    for (int low = 0; low < count; low++) {
        for (int high = low; high < count; high++) {
            const Shape blacks = classify(&black, (Sight){{halves[low].black, halves[high].black}});
            const Shape whites = classify(&white, (Sight){{halves[low].white, halves[high].white}});
            patterns->shapes[low * count + high] = patterns->shapes[high * count + low] =
                (BytePair)(blacks | whites << 8);
        }
    }
}
