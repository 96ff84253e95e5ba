#include "engine/search/mcts/puct.h"

#include "engine/platform/minmax.h"

/* Unlike the logistic curve, this one still tells a bad position from a worse one. */
int value_of_score(const Params *params, int score)
{
    return score_is_mate(score) ? score
                                : VALUE_ONE * score / (abs(score) + params->half_value_score);
}

int score_of_value(const Params *params, int value)
{
    if (score_is_mate(value))
        return value;
    return clamp_int(params->half_value_score * value / (VALUE_ONE - abs(value)),
                     -SCORE_ESTIMATE_MAX, SCORE_ESTIMATE_MAX);
}

/* In shares. IEEE 754 rounds a square root exactly, so every CPU agrees. */
static int root_of(int visits)
{
    return (int)sqrt((double)((int64_t)visits * SHARES * SHARES));
}

/* A value that its move is unlikely to fall short of. */
static int cautious_value(int caution, int value, int visits)
{
    return value - caution * VALUE_ONE / root_of(visits);
}

Tally puct_tally(const Params *params, const Prospect *prospect, const Edge *edges,
                 bool trusts_estimate)
{
    Tally tally = {.mean = prospect->estimate, .value = prospect->unlisted};
    int best = INT32_MIN, favourite = 0;
    for (const Edge *edge = edges; edge < edges + prospect->count; edge++) {
        const int visits = edge->visits, value = edge->value;
        tally.visits += visits;
        if (score_is_mate(value)) {
            tally.value = max_int(tally.value, value);
            continue;
        }
        tally.is_open = true;
        tally.open_visits += visits;
        if (visits > 0 && value > best) {
            const int sure = cautious_value(params->value_caution, value, visits);
            favourite = sure > best ? value : favourite;
            best = max_int(best, sure);
        }
    }
    if (tally.open_visits > 0) {
        int64_t total = trusts_estimate ? params->estimate_weight : 0,
                sum = total * prospect->estimate;
        for (const Edge *edge = edges; edge < edges + prospect->count && edge->visits; edge++) {
            const int value = edge->value;
            if (score_is_mate(value))
                continue;
            const int lag = max_int(favourite - value, 0);
            const int64_t weight =
                1 + (int64_t)edge->visits *
                        (SHARES * VALUE_ONE / (VALUE_ONE + lag * params->lag_discount));
            total += weight;
            sum += weight * value;
        }
        const int mean = total ? (int)(sum / total) : favourite;
        tally.mean = mean + (favourite - mean) * params->favourite_share / SHARES;
    }
    if (tally.is_open && !score_is_win(tally.value))
        tally.value = tally.mean;
    return tally;
}

Edge *puct_select(const Params *params, const Prospect *prospect, Edge *edges, Tally tally)
{
    const int doublings = 31 - __builtin_clz((unsigned)tally.open_visits + 1);
    const int64_t weight =
        (int64_t)(params->explore_base * VALUE_ONE + params->explore_by_doubt * prospect->doubt) *
        (SHARES + params->explore_growth * doublings) / SHARES / SHARES;
    const int untried = tally.mean - (int)(weight * params->untried_penalty / SHARES);

    /* Refuted moves leave their share of the policy to the others. */
    int open_odds = prospect->odds;
    for (const Edge *edge = edges; edge < edges + prospect->count && edge->visits > 0; edge++)
        open_odds -= score_is_mate(edge->value) ? edge_odds(edge) : 0;
    const int64_t curiosity =
        weight * root_of(tally.open_visits + 1) * (VALUE_ONE / SHARES) / max_int(open_odds, 1);

    Edge *best = NULL;
    int64_t best_urge = INT64_MIN;
    for (Edge *edge = edges; edge < edges + prospect->count; edge++) {
        const int visits = edge->visits, value = edge->value;
        if (score_is_mate(value))
            continue;
        const int64_t urge = (int64_t)(visits > 0 ? value : untried) * VALUE_ONE +
                             curiosity * edge_odds(edge) / (visits + 1);
        if (urge > best_urge) {
            best = edge;
            best_urge = urge;
        }
        if (visits == 0)
            break; /* Later ones have lower priors. */
    }
    return best;
}

int puct_merit(const Params *params, const Edge *edge)
{
    const int visits = edge->visits, value = edge->value;
    if (score_is_mate(value))
        return 4 * value;
    return visits > 0 ? cautious_value(params->choice_caution, value, visits) : -4 * VALUE_ONE;
}
