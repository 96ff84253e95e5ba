#include "engine/search/swap2.h"

#include "engine/platform/clock.h"
#include "engine/platform/minmax.h"

enum {
    MAX_PROPOSALS = 16,
    MIN_MS_PER_PROPOSAL = 10,
    MIN_CLOCK_MS_PER_PROPOSAL = 500,
    PROPOSAL_RADIUS = 3
};

/* Searches for White, who is to move whenever colours are chosen. */
static bool appraise(const Swap2Judge *judge, const Position *position, SearchRequest request,
                     Swap2Choice *choice)
{
    SearchResult result;
    request.is_analysis = true;
    if (!judge->think(judge->context, position, &request, &result))
        return false;
    *choice = (Swap2Choice){
        .variation = result.variations[0], .depth = result.depth, .nodes = result.nodes};
    return true;
}

static bool choose_colour(const Swap2Judge *judge, const Position *position,
                          const SearchRequest *request, Swap2Choice *choice)
{
    if (!appraise(judge, position, *request, choice))
        return false;
    choice->stone_count = choice->variation.score >= 0 ? 1 : 0;
    choice->stones[0] = choice->variation.moves[0];
    return true;
}

static int near_middle(int side, Random *random)
{
    const int radius = min_int((side - 1) / 2, PROPOSAL_RADIUS);
    return side / 2 - radius + random_below(random, 2 * radius + 1);
}

static void scatter_first_stones(Position *position, Random *random)
{
    while (position->move_count < SWAP2_FIRST_STONES) {
        const int x = near_middle(position->grid.width, random);
        const Point point = {x, near_middle(position->grid.height, random)};
        if (grid_at(&position->grid, point) == STONE_NONE)
            position_play(position, point);
    }
}

static int proposal_count(const Limits *limits)
{
    int64_t count = MAX_PROPOSALS;
    if (limits->turn_ms > 0)
        count = min_int64(count, limits->turn_ms / MIN_MS_PER_PROPOSAL);
    if (limits->clock_ms > 0)
        count = min_int64(count, limits->clock_ms / MIN_CLOCK_MS_PER_PROPOSAL);
    return count > 0 ? (int)count : 1;
}

/* Rounds up, since 0 would lift the limit. */
static int64_t share_of(int64_t limit, int shares)
{
    return (limit + shares - 1) / shares;
}

/* Offers the most even of a few random openings. */
static bool propose(const Swap2Judge *judge, const Position *empty, const SearchRequest *request,
                    Random *random, Swap2Choice *choice)
{
    const Limits *whole = &request->limits;
    const int count = proposal_count(whole);
    const int64_t started_us = whole->started_us ? whole->started_us : clock_now_us();
    SearchRequest part = *request;
    part.limits.turn_ms = whole->turn_ms / count;
    part.limits.clock_ms = share_of(whole->clock_ms, count);
    part.limits.increment_ms = whole->increment_ms / count;
    part.limits.nodes = share_of(whole->nodes, count);

    int64_t nodes = 0;
    for (int i = 0; i < count; i++) {
        Position position = *empty;
        Swap2Choice proposal;
        scatter_first_stones(&position, random);
        if (!appraise(judge, &position, part, &proposal))
            return false;
        nodes += proposal.nodes;
        if (i == 0 || abs(proposal.variation.score) < abs(choice->variation.score)) {
            *choice = proposal;
            for (; choice->stone_count < SWAP2_FIRST_STONES; choice->stone_count++)
                choice->stones[choice->stone_count] = position.moves[choice->stone_count];
        }
        part.limits.started_us = clock_now_us();
        const int64_t next_end_ms =
            (part.limits.started_us - started_us) / 1000 + part.limits.turn_ms;
        if ((request->stop && atomic_load(request->stop)) ||
            (whole->turn_ms > 0 && next_end_ms > whole->turn_ms))
            break;
    }
    choice->nodes = nodes;
    return true;
}

bool swap2_choose(const Swap2Judge *judge, const Position *position, const SearchRequest *request,
                  Random *random, Swap2Choice *choice)
{
    if (position->move_count == 0)
        return propose(judge, position, request, random, choice);
    return choose_colour(judge, position, request, choice);
}
