#include "engine/search/swap2.h"

#include "engine/search/balance.h"

enum {
    CLEAR_SCORE = 40,    /* A win rate of 53%. */
    FIRST_LOOK_PARTS = 3 /* Whether to add two stones is decided on one part of the limits. */
};

static bool add_even_stones(Inquiry *inquiry, const Position *position, BalanceGoal goal,
                            Swap2Choice *choice)
{
    Balance balance;
    if (!balance_search(inquiry, position, goal, &balance))
        return false;
    *choice = (Swap2Choice){
        .stone_count = goal.stone_count, .variation = balance.stones, .depth = balance.depth};
    return true;
}

/* Searches for White, who is to move whenever colours are chosen. */
static bool take_colour(Inquiry *inquiry, const Position *position, Limits limits,
                        Swap2Choice *choice)
{
    SearchRequest request = *inquiry->request;
    request.limits = limits;
    SearchResult result;
    if (!inquiry_search(inquiry, position, request, &result))
        return false;
    *choice = (Swap2Choice){.stone_count = result.variations[0].score >= 0 ? 1 : 0,
                            .variation = result.variations[0],
                            .depth = result.depth};
    return true;
}

/* Rounds up, since 0 would lift the limit. */
static int64_t first_look_share(int64_t limit)
{
    return limit > 0 ? (limit - 1) / FIRST_LOOK_PARTS + 1 : 0;
}

static bool answer_proposal(Inquiry *inquiry, const Position *position, Swap2Choice *choice)
{
    const Limits first_look = {.turn_ms = first_look_share(inquiry->limits.turn_ms),
                               .nodes = first_look_share(inquiry->limits.nodes)};
    if (!take_colour(inquiry, position, first_look, choice))
        return false;
    /* Two stones that nobody has weighed would hand the opponent the better colour. */
    if (inquiry_is_over(inquiry))
        return true;
    if (abs(choice->variation.score) < CLEAR_SCORE)
        return add_even_stones(inquiry, position, (BalanceGoal){.stone_count = 2}, choice);

    Swap2Choice deeper;
    if (!take_colour(inquiry, position, (Limits){0}, &deeper))
        return false;
    if (deeper.depth >= choice->depth)
        *choice = deeper;
    return true;
}

static bool choose(Inquiry *inquiry, const Position *position, Random *random, Swap2Choice *choice)
{
    if (position->move_count == SWAP2_FIRST_STONES)
        return answer_proposal(inquiry, position, choice);
    if (position->move_count == SWAP2_ALL_STONES)
        return take_colour(inquiry, position, (Limits){0}, choice);
    const BalanceGoal proposal = {.stone_count = SWAP2_FIRST_STONES, .random = random};
    return add_even_stones(inquiry, position, proposal, choice);
}

bool swap2_choose(const Judge *judge, const Position *position, const SearchRequest *request,
                  Random *random, Swap2Choice *choice)
{
    Inquiry inquiry = inquiry_start(judge, position, request);
    if (!choose(&inquiry, position, random, choice))
        return false;
    for (int i = 0; i < choice->stone_count; i++)
        choice->stones[i] = choice->variation.moves[i];
    choice->nodes = inquiry.nodes;
    return true;
}
