#include "engine/solver/checker_runs.h"

#include "engine/platform/clock.h"
#include "engine/platform/memory.h"
#include "engine/platform/random.h"

#include <string.h>

enum {
    FIVE = 5,
    LINES = 4,
    MAX_SPANS = LINES * MAX_POINTS,
    FEW_FAILURE_BITS = 14,
    MANY_FAILURE_BITS = 22,
    PROBES_OF_FEW_FAILURES = 1 << 16,
    ANY_DETOURS = 0xFF,
    STEPS_PER_CLOCK_READING = 4096
};

static const Point STEPS[2 * LINES] = {{1, 0},  {0, 1},  {1, 1},   {1, -1},
                                       {-1, 0}, {0, -1}, {-1, -1}, {-1, 1}};

/* A span's tally is the sum of these, by Stone. */
static const uint8_t WEIGHTS[] = {0, 1, FIVE + 1, (FIVE + 1) * (FIVE + 1)};

/* Five points in a row. */
typedef struct {
    Point first, step;
} Span;

typedef struct {
    int count;
    uint16_t spans[LINES * FIVE];
} Crossing;

struct Runs {
    Rule rule;
    Colour attacker;
    Grid grid;
    uint64_t key;
    int span_count;
    Span spans[MAX_SPANS];
    uint8_t tallies[MAX_SPANS];
    Crossing crossings[MAX_SIDE][MAX_SIDE];

    Point last_run[MAX_POINTS]; /* The attacker's moves by depth: most defences lose to the same. */
    bool is_replaying;
    int64_t cut_count, steps, probes, deadline_us;
    bool is_out_of_time;
    /* A key's high bits and the detours that it was allowed. A clash can only hide a win. */
    uint64_t *failures;
    uint64_t few_failures[1 << FEW_FAILURE_BITS];
};

/* The attacker's place in a run. A detour is a four out of line with the one before. */
typedef struct {
    int depth;
    int detours;
    Point last;
} Progress;

static bool attacker_wins(Runs *runs, Progress progress);

static Point moved(Point point, Point step, int times)
{
    return (Point){point.x + step.x * times, point.y + step.y * times};
}

static void count_stone(Runs *runs, Point point, Stone stone, int sign)
{
    const Crossing *const crossing = &runs->crossings[point.y][point.x];
    const uint8_t change = (uint8_t)(sign * WEIGHTS[stone]);
    for (int i = crossing->count; i-- > 0;)
        runs->tallies[crossing->spans[i]] += change;
    const int number = (point.y * MAX_SIDE + point.x) * 4 + (int)stone;
    runs->key ^= random_mix((uint64_t)number);
}

void runs_place(Runs *runs, Colour colour, Point point)
{
    grid_set(&runs->grid, point, stone_of(colour));
    count_stone(runs, point, stone_of(colour), 1);
}

void runs_lift(Runs *runs, Point point)
{
    count_stone(runs, point, grid_at(&runs->grid, point), -1);
    grid_set(&runs->grid, point, STONE_NONE);
}

/* The next span after `span` with so many of the colour's stones and no others, or NULL. */
static const Span *next_span(const Runs *runs, const Span *span, Colour colour, int stones)
{
    const int from = span ? (int)(span - runs->spans) + 1 : 0;
    const uint8_t *const found =
        memchr(runs->tallies + from, stones * WEIGHTS[stone_of(colour)], runs->span_count - from);
    return found ? &runs->spans[found - runs->tallies] : NULL;
}

static bool is_empty(const Runs *runs, Point point)
{
    return grid_at(&runs->grid, point) == STONE_NONE;
}

static Verdict judge(const Runs *runs, Colour colour, Point point)
{
    return rules_judge(&runs->grid, runs->rule, colour, point);
}

/* Finds a point where the colour's stone wins. */
static bool find_five(const Runs *runs, Colour colour, Point *five)
{
    for (const Span *span = NULL; (span = next_span(runs, span, colour, FIVE - 1));) {
        for (*five = span->first; !is_empty(runs, *five);)
            *five = moved(*five, span->step, 1);
        if (judge(runs, colour, *five) == VERDICT_WINS)
            return true;
    }
    return false;
}

static bool reply_loses(Runs *runs, Point reply, Progress progress)
{
    const Colour defender = opponent(runs->attacker);
    if (!is_empty(runs, reply))
        return true;
    runs_place(runs, defender, reply);
    const bool loses = attacker_wins(runs, progress);
    runs_lift(runs, reply);
    return loses;
}

/* A five's point stays a win unless it is taken, or a stone closes an end of a run through it. */
static bool four_wins(Runs *runs, Progress progress)
{
    const Colour defender = opponent(runs->attacker);
    Point five;
    if (find_five(runs, defender, &five) || !find_five(runs, runs->attacker, &five))
        return false;
    const bool is_forbidden =
        rules_restrict(runs->rule, defender) && verdict_is_foul(judge(runs, defender, five));
    if (!is_forbidden && !reply_loses(runs, five, progress))
        return false;
    const bool can_enclose = !rules_run_wins(runs->rule, runs->attacker, FIVE, true);
    for (int i = 0; i < 2 * LINES && can_enclose; i++) {
        Point end = moved(five, STEPS[i], 1);
        while (grid_at(&runs->grid, end) == stone_of(runs->attacker))
            end = moved(end, STEPS[i], 1);
        if (!reply_loses(runs, end, progress))
            return false;
    }
    return true;
}

static bool is_in_line(Point a, Point b)
{
    const int across = __builtin_abs(a.x - b.x), down = __builtin_abs(a.y - b.y);
    return across < FIVE && down < FIVE && (across == 0 || down == 0 || across == down);
}

static bool move_wins(Runs *runs, Point move, Progress progress)
{
    if (!is_empty(runs, move) || (rules_restrict(runs->rule, runs->attacker) &&
                                  verdict_is_foul(judge(runs, runs->attacker, move))))
        return false;
    const Progress next = {progress.depth + 1, progress.detours, move};
    runs_place(runs, runs->attacker, move);
    const bool wins = four_wins(runs, next);
    runs_lift(runs, move);
    if (wins)
        runs->last_run[progress.depth] = move;
    return wins;
}

static bool some_four_wins(Runs *runs, Progress progress)
{
    Point five;
    const bool is_free = progress.depth == 0 || progress.detours == ANY_DETOURS ||
                         find_five(runs, opponent(runs->attacker), &five);
    for (const Span *span = NULL; (span = next_span(runs, span, runs->attacker, FIVE - 2));) {
        for (int i = 0; i < FIVE; i++) {
            const Point move = moved(span->first, span->step, i);
            if (!is_empty(runs, move))
                continue;
            Progress spent = progress;
            spent.detours -= !is_free && !is_in_line(move, progress.last);
            runs->cut_count += spent.detours < 0;
            if (spent.detours >= 0 && move_wins(runs, move, spent))
                return true;
        }
    }
    return false;
}

/* Touching the large table costs more than checking a typical proof. */
static uint64_t *failure_slot(Runs *runs)
{
    if (++runs->probes < PROBES_OF_FEW_FAILURES)
        return &runs->few_failures[runs->key >> (64 - FEW_FAILURE_BITS)];
    return &runs->failures[runs->key >> (64 - MANY_FAILURE_BITS)];
}

static bool attacker_wins(Runs *runs, Progress progress)
{
    Point five;
    if (find_five(runs, runs->attacker, &five))
        return true;
    if (++runs->steps % STEPS_PER_CLOCK_READING == 0 && runs->deadline_us)
        runs->is_out_of_time = clock_now_us() >= runs->deadline_us;
    if (runs->is_out_of_time)
        return false;
    if (runs->is_replaying)
        return move_wins(runs, runs->last_run[progress.depth], progress);

    uint64_t *const failure = failure_slot(runs);
    const uint64_t check = runs->key << 8, known = *failure ^ check;
    if (*failure && known <= ANY_DETOURS && (int)known >= progress.detours) {
        runs->cut_count += known != ANY_DETOURS;
        return false;
    }
    const int64_t cut_count = runs->cut_count;
    if (some_four_wins(runs, progress))
        return true;
    *failure = check | (uint64_t)(runs->cut_count == cut_count ? ANY_DETOURS : progress.detours);
    return false;
}

bool runs_win(Runs *runs)
{
    static const int DETOURS[] = {0, 1, 2, ANY_DETOURS};
    runs->is_replaying = true;
    bool wins = attacker_wins(runs, (Progress){0});
    runs->is_replaying = false;
    for (size_t i = 0; i < sizeof DETOURS / sizeof *DETOURS && !wins; i++)
        wins = attacker_wins(runs, (Progress){.detours = DETOURS[i]});
    return wins;
}

static void add_span(Runs *runs, Span span)
{
    if (!grid_contains(&runs->grid, moved(span.first, span.step, FIVE - 1)))
        return;
    for (int i = 0; i < FIVE; i++) {
        const Point point = moved(span.first, span.step, i);
        Crossing *const crossing = &runs->crossings[point.y][point.x];
        crossing->spans[crossing->count++] = (uint16_t)runs->span_count;
        runs->tallies[runs->span_count] += WEIGHTS[grid_at(&runs->grid, point)];
    }
    runs->spans[runs->span_count++] = span;
}

Runs *runs_create(const Position *position, int64_t deadline_us)
{
    Runs *const runs = memory_reserve(sizeof *runs);
    if (!runs)
        return NULL;
    runs->rule = position->rule;
    runs->attacker = position->to_move;
    runs->grid = position->grid;
    runs->key = random_mix(UINT64_MAX);
    runs->deadline_us = deadline_us;
    for (Point point = {0, 0}; point.y < runs->grid.height; point.y++)
        for (point.x = 0; point.x < runs->grid.width; point.x++)
            for (int line = 0; line < LINES; line++)
                add_span(runs, (Span){point, STEPS[line]});
    runs->failures = memory_reserve(sizeof *runs->failures << MANY_FAILURE_BITS);
    if (runs->failures)
        return runs;
    runs_destroy(runs);
    return NULL;
}

void runs_destroy(Runs *runs)
{
    if (runs)
        memory_release(runs->failures, sizeof *runs->failures << MANY_FAILURE_BITS);
    memory_release(runs, sizeof *runs);
}

const Grid *runs_grid(const Runs *runs)
{
    return &runs->grid;
}

uint64_t runs_key(const Runs *runs)
{
    return runs->key;
}

bool runs_are_out_of_time(const Runs *runs)
{
    return runs->is_out_of_time;
}
