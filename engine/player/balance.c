/* A one-ply scan of every last stone nominates candidates. These climb a ladder of ever larger
 * searches, on which the closest third of each rung goes up to three times the nodes. So every rung
 * costs the same, and there is an answer whenever the limits run out. */
#include "engine/player/balance.h"

#include "engine/platform/minmax.h"

enum {
    MAX_CANDIDATES = 1024,
    NOMINEES_PER_SCAN = 6,
    RUNG_COUNT = 20,
    RUNG_RATIO = 3,
    SCAN_NODES_WORTH = 50, /* The scan is rung 0. */
    SCAN_DOUBT = 300,      /* How far off a scan's score may be. It shrinks with each rung. */
    TRUST_PER_RUNG = 15,
    LARGEST_DRIFT = 300,
    DRIFT_DAMPING = 2, /* The mean drift starts from this many climbs that changed nothing. */
    SCATTER_RADIUS = 3,
    FEWEST_WEIGHED = 12 /* A scan knows nothing of the scales, so it picks many for them. */
};

typedef struct {
    Point stones[MAX_BALANCING_STONES];
    int score;
    int swing; /* By how much the last climb changed the score. */
    int depth, offers;
    int handicap;
    int rung;
    bool is_settled; /* No larger search can tell more. */
} Candidate;

typedef struct {
    Series *series;
    const Position *position;
    BalanceGoal goal;
    int scans;
    int first_count;
    Candidate firsts[MAX_POINTS]; /* For pairs: the first stones, closest first. */
    int count;
    Candidate candidates[MAX_CANDIDATES];
    int arrivals[RUNG_COUNT + 1];
    int drift_sums[RUNG_COUNT]; /* Of the changes in score on leaving each rung. */
    int aims[RUNG_COUNT + 1];   /* The score on each rung that is expected to end at the goal. */
} Ladder;

static Position position_with(const Ladder *ladder, const Point *stones, int count)
{
    Position position = *ladder->position;
    for (int i = 0; i < count; i++)
        position_play(&position, stones[i]);
    return position;
}

/* `score` belongs to the side that is to move after this many stones. */
static int for_first_mover(int score, int stones_placed)
{
    return stones_placed % 2 == 0 ? score : -score;
}

/* Shallow scores lean one way in any one position, so each rung aims off by what followed it. */
static void update_aims(Ladder *ladder)
{
    ladder->aims[RUNG_COUNT] = ladder->goal.score;
    for (int rung = RUNG_COUNT - 1; rung >= 0; rung--) {
        const int drift = ladder->drift_sums[rung] / (ladder->arrivals[rung + 1] + DRIFT_DAMPING);
        ladder->aims[rung] = ladder->aims[rung + 1] - drift;
    }
}

/* A score that has just swung is likely to swing again. */
static int miss(const Ladder *ladder, const Candidate *candidate)
{
    return abs(candidate->score - ladder->aims[candidate->rung]) + candidate->swing / 4 +
           candidate->handicap;
}

static void insert_by_miss(const Ladder *ladder, Candidate *list, int count, Candidate candidate)
{
    for (; count > 0 && miss(ladder, &list[count - 1]) > miss(ladder, &candidate); count--)
        list[count] = list[count - 1];
    list[count] = candidate;
}

/* Lists every next stone after the first `placed` of the start, closest first. Returns how many
 * there are, or 0 when memory has run out. */
static int scan(Ladder *ladder, Candidate start, int placed, Candidate list[MAX_POINTS])
{
    const BalanceGoal *const goal = &ladder->goal;
    const SearchRequest request = {.limits.depth = 1,
                                   .variation_count = MAX_POINTS,
                                   .considers_all = true,
                                   .excluded = goal->excluded ? goal->excluded
                                                              : ladder->series->request->excluded};
    const Position position = position_with(ladder, start.stones, placed);
    const bool fills_board = grid_count(&position.grid, STONE_NONE) == 1;
    SearchResult result;
    if (!series_search(ladder->series, &position, request, &result))
        return 0;
    for (int i = 0; i < result.count; i++) {
        Candidate next = {.score = for_first_mover(result.variations[i].score, placed),
                          .depth = result.depth};
        for (int stone = 0; stone <= placed; stone++)
            next.stones[stone] =
                stone < placed ? start.stones[stone] : *result.variations[i].line.points;
        next.handicap = goal->luck ? random_below(goal->random, goal->luck) : 0;
        next.is_settled = fills_board || score_is_mate(next.score);
        insert_by_miss(ladder, list, i, next);
    }
    return result.count;
}

static int scatter_coordinate(Random *random, int centre, int side)
{
    const int least = max_int(centre - SCATTER_RADIUS, 0);
    return least + random_below(random, min_int(centre + SCATTER_RADIUS, side - 1) - least + 1);
}

/* One stone anywhere off the edge, and another near it. */
static Candidate scatter(const Grid *grid, Random *random)
{
    const int x = 1 + random_below(random, grid->width - 2);
    const Point first = {x, 1 + random_below(random, grid->height - 2)};
    Point second = first;
    while (point_equals(first, second)) {
        second.x = scatter_coordinate(random, first.x, grid->width);
        second.y = scatter_coordinate(random, first.y, grid->height);
    }
    return (Candidate){.stones = {first, second}};
}

/* A five ends the game, so it starts a pair only when nothing else can. */
static bool list_firsts(Ladder *ladder)
{
    const int count = scan(ladder, (Candidate){0}, 0, ladder->firsts);
    for (int i = 0; i < count; i++)
        if (position_judge(ladder->position, ladder->firsts[i].stones[0]) != VERDICT_WINS)
            ladder->firsts[ladder->first_count++] = ladder->firsts[i];
    ladder->first_count = max_int(ladder->first_count, 1);
    return count > 0;
}

static bool can_nominate(const Ladder *ladder)
{
    if (ladder->goal.stone_count == 1)
        return ladder->scans == 0;
    return ladder->count + NOMINEES_PER_SCAN <= MAX_CANDIDATES &&
           (ladder->goal.stone_count > 2 || ladder->scans < ladder->first_count);
}

static bool nominate(Ladder *ladder)
{
    const int placed = ladder->goal.stone_count - 1;
    Candidate start = {0}, list[MAX_POINTS];
    if (placed == 1)
        start = ladder->firsts[ladder->scans];
    else if (placed == 2)
        start = scatter(&ladder->position->grid, ladder->goal.random);
    const int count = scan(ladder, start, placed, list);
    for (int i = 0; i < count && (placed == 0 || i < NOMINEES_PER_SCAN); i++)
        ladder->candidates[ladder->count++] = list[i];
    ladder->arrivals[0] = ladder->count;
    ladder->scans++;
    return count > 0;
}

static Candidate *closest_on(Ladder *ladder, int rung)
{
    Candidate *closest = NULL;
    for (Candidate *next = ladder->candidates; next < ladder->candidates + ladder->count; next++)
        if (next->rung == rung && !next->is_settled &&
            (!closest || miss(ladder, next) < miss(ladder, closest)))
            closest = next;
    return closest;
}

static Candidate *due_to_climb(Ladder *ladder)
{
    for (int rung = RUNG_COUNT - 1; rung >= 0; rung--) {
        const int least = rung == 0 && ladder->goal.scales ? FEWEST_WEIGHED : 0;
        const bool has_room =
            max_int(ladder->arrivals[rung] / RUNG_RATIO, least) > ladder->arrivals[rung + 1];
        Candidate *const closest = has_room ? closest_on(ladder, rung) : NULL;
        if (closest)
            return closest;
    }
    return NULL;
}

static int doubt(const Ladder *ladder, const Candidate *candidate)
{
    const int rung = candidate->rung;
    if (rung == 0 && ladder->goal.scales && !candidate->is_settled)
        return miss(ladder, candidate) + SCORE_ESTIMATE_MAX;
    return miss(ladder, candidate) + SCAN_DOUBT / (rung + 1) - TRUST_PER_RUNG * rung;
}

static Candidate *favourite(Ladder *ladder)
{
    Candidate *best = ladder->candidates;
    for (int i = 1; i < ladder->count; i++)
        if (doubt(ladder, &ladder->candidates[i]) < doubt(ladder, best))
            best = &ladder->candidates[i];
    return best;
}

static void settle_on(const Ladder *ladder, const Candidate *candidate)
{
    Series *const series = ladder->series;
    series->depth = candidate->depth;
    if (ladder->goal.scales && candidate->offers)
        *ladder->goal.scales->offers = candidate->offers;
    series->answer = (Variation){.score = candidate->score};
    for (int i = 0; i < ladder->goal.stone_count; i++)
        moves_add(&series->answer.line, candidate->stones[i]);
}

static void report(const Ladder *ladder, const Candidate *candidate)
{
    const SearchRequest *const request = ladder->series->request;
    settle_on(ladder, candidate);
    const SearchResult result = series_result(ladder->series, &ladder->series->answer);
    if (request->on_iteration)
        request->on_iteration(request->context, &result);
}

/* A mate counts its plies from before the stones. */
static int score_before(int score, int stone_count)
{
    const int delay = score_is_win(score) ? -stone_count : score_is_loss(score) ? stone_count : 0;
    return for_first_mover(score + delay, stone_count);
}

static bool weigh(const Ladder *ladder, const Position *position, int64_t nodes, Weighing *weighing)
{
    const Scales *const scales = ladder->goal.scales;
    if (scales)
        return scales->weigh(scales->context, ladder->series, position, nodes, weighing);
    SearchResult result;
    if (!series_search(ladder->series, position, (SearchRequest){.limits.nodes = nodes}, &result))
        return false;
    *weighing = (Weighing){.score = result.variations[0].score, .depth = result.depth};
    return true;
}

static bool climb(Ladder *ladder, Candidate *candidate)
{
    int64_t nodes = SCAN_NODES_WORTH;
    for (int rung = 0; rung <= candidate->rung; rung++)
        nodes *= RUNG_RATIO;
    const Position position = position_with(ladder, candidate->stones, ladder->goal.stone_count);
    Weighing result;
    if (!weigh(ladder, &position, nodes, &result))
        return false;
    const int score = score_before(result.score, ladder->goal.stone_count);
    /* A search that was cut short knows less than its rung would claim. */
    if (series_is_over(ladder->series) && !score_is_mate(score))
        return true;

    const int depth_limit = ladder->series->limits.depth;
    const int change = clamp_int(score - candidate->score, -LARGEST_DRIFT, LARGEST_DRIFT);
    ladder->drift_sums[candidate->rung] += change;
    candidate->score = score;
    candidate->swing = abs(change);
    candidate->depth = result.depth;
    candidate->offers = result.offers;
    ladder->arrivals[++candidate->rung]++;
    candidate->is_settled = score_is_mate(score) || candidate->rung == RUNG_COUNT ||
                            (depth_limit > 0 && result.depth >= depth_limit);
    update_aims(ladder);
    if (candidate == favourite(ladder))
        report(ladder, candidate);
    return true;
}

static bool run(Ladder *ladder)
{
    if ((ladder->goal.stone_count == 2 && !list_firsts(ladder)) || !nominate(ladder))
        return false;
    while (!series_is_over(ladder->series)) {
        Candidate *next = due_to_climb(ladder);
        /* With nobody left to nominate, the favourite is tested until it falls or is settled. */
        if (!next && !can_nominate(ladder))
            next = favourite(ladder);
        if (next && next->is_settled)
            break;
        const int count = ladder->count;
        if (!(next ? climb(ladder, next) : nominate(ladder)))
            return false;
        if (series_is_over(ladder->series))
            ladder->count = count; /* A scan that was cut short has only guesses. */
    }
    return true;
}

bool balance_search(Series *series, const Position *position, BalanceGoal goal)
{
    Ladder *const ladder = calloc(1, sizeof *ladder);
    if (!ladder)
        return false;
    ladder->series = series;
    ladder->position = position;
    ladder->goal = goal;
    update_aims(ladder);
    const bool has_answer = run(ladder);
    if (has_answer)
        settle_on(ladder, favourite(ladder));
    free(ladder);
    return has_answer;
}
