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
static int root_of(int64_t visits)
{
    return (int)sqrt((double)(visits * SHARES * SHARES));
}

/* The mean of the open edges by their visits. Those that lag behind the best count for less, or a
 * move that has just turned out badly would hold its node down for long. */
static int mean_value(const Params *params, const Prospect *prospect, const Edge *edges, int best,
                      int estimate_weight)
{
    int64_t total = estimate_weight, sum = total * prospect->estimate;
    for (const Edge *edge = edges; edge < edges + prospect->count; edge++) {
        const int visits = edge->visits, value = edge->value;
        if (visits == 0 || score_is_mate(value))
            continue;
        const int lag = max_int(best - value, 0) * params->lag_discount;
        const int64_t weight = 1 + (int64_t)visits * (SHARES * VALUE_ONE / (VALUE_ONE + lag));
        total += weight;
        sum += weight * value;
    }
    return total > 0 ? (int)(sum / total) : best; /* Other threads may have proved them all. */
}

Tally puct_tally(const Params *params, const Prospect *prospect, const Edge *edges,
                 bool trusts_estimate)
{
    Tally tally = {.mean = prospect->estimate, .value = prospect->unlisted};
    int best = -VALUE_ONE;
    for (const Edge *edge = edges; edge < edges + prospect->count; edge++) {
        const int visits = edge->visits, value = edge->value;
        tally.visits += visits;
        if (score_is_mate(value)) {
            tally.value = max_int(tally.value, value);
            continue;
        }
        tally.is_open = true;
        tally.open_visits += visits;
        best = visits > 0 ? max_int(best, value) : best;
    }
    if (tally.open_visits > 0)
        tally.mean = mean_value(params, prospect, edges, best,
                                trusts_estimate ? params->estimate_weight : 0);
    if (tally.is_open && !score_is_win(tally.value))
        tally.value = tally.mean;
    return tally;
}

Edge *puct_select(const Params *params, const Prospect *prospect, Edge *edges, Tally tally)
{
    const int doublings = doublings_to(tally.open_visits + 1);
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
    return visits > 0 ? value - params->choice_caution * VALUE_ONE / root_of(visits)
                      : -4 * VALUE_ONE;
}
