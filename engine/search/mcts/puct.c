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
 * move that has just turned out badly would hold its node down for long. The discount grows with
 * the visits, so the mean tends to the best. */
static int mean_value(const Params *params, const Prospect *prospect, const Edge *edges,
                      const Tally *tally, int estimate_weight)
{
    const int discount =
        params->lag_discount + params->lag_growth * doublings_to(tally->open_visits);
    int64_t total = (int64_t)estimate_weight * SHARES, sum = total * prospect->estimate;
    for (const Edge *edge = edges; edge < edges + prospect->count; edge++) {
        const int visits = edge->visits, value = edge->value;
        if (visits == 0 || score_is_mate(value))
            continue;
        const int lag = max_int(tally->best - value, 0) * discount;
        const int64_t weight = 1 + ((int64_t)visits * SHARES + params->tried_weight) *
                                       (SHARES * VALUE_ONE / (VALUE_ONE + lag));
        total += weight;
        sum += weight * value;
    }
    if (total == 0)
        return tally->best; /* Other threads have proved them all. */
    /* The best of a few guesses is likely to be a lucky one. */
    const int luck = (int)(params->pessimism * prospect->doubt / SHARES / (1 + tally->open_visits));
    return max_int((int)(sum / total) - luck, 1 - VALUE_ONE);
}

Tally puct_tally(const Params *params, const Prospect *prospect, const Edge *edges,
                 bool trusts_estimate)
{
    Tally tally = {.best = -VALUE_ONE, .value = prospect->unlisted};
    for (const Edge *edge = edges; edge < edges + prospect->count; edge++) {
        const int visits = edge->visits, value = edge->value;
        tally.visits += visits;
        if (score_is_mate(value)) {
            tally.value = max_int(tally.value, value);
            continue;
        }
        tally.is_open = true;
        tally.open_visits += visits;
        tally.best = visits > 0 ? max_int(tally.best, value) : tally.best;
    }
    const int trust =
        params->estimate_weight + params->estimate_by_doubt * prospect->doubt / VALUE_ONE;
    if (tally.open_visits > 0)
        tally.mean = mean_value(params, prospect, edges, &tally, trusts_estimate ? trust : 0);
    else
        tally.best = tally.mean = prospect->estimate;
    if (tally.is_open && !score_is_win(tally.value))
        tally.value = tally.mean;
    return tally;
}

/* As in alpha-beta, a mover who is above par needs only one good move, and one who is below it must
 * try them all. */
static int64_t exploration_weight(const Params *params, const Prospect *prospect, Tally tally,
                                  int par)
{
    enum { LEAST_DOUBT = VALUE_ONE / 32 };
    const int need =
        clamp_int((par - tally.mean) * SHARES / (prospect->doubt + LEAST_DOUBT), -SHARES, SHARES);
    const int64_t weight =
        (int64_t)(params->explore_base * VALUE_ONE + params->explore_by_doubt * prospect->doubt) *
        (SHARES + params->explore_growth * doublings_to(tally.open_visits + 1)) / SHARES / SHARES;
    return weight * (SHARES + params->explore_by_need * need / SHARES) / SHARES;
}

Edge *puct_select(const Params *params, const Prospect *prospect, Edge *edges, Tally tally, int par)
{
    const int64_t weight = exploration_weight(params, prospect, tally, par);
    const int untried =
        tally.mean - (int)(weight * params->untried_penalty +
                           (int64_t)(tally.best - tally.mean) * params->untried_lag) /
                         SHARES;

    /* Refuted moves leave their share of the policy to the others. */
    int open_odds = prospect->odds;
    for (const Edge *edge = edges; edge < edges + prospect->count && edge->visits > 0; edge++)
        open_odds -= score_is_mate(edge->value) ? edge_odds(edge) : 0;
    const int64_t curiosity =
        weight * root_of(tally.open_visits + 1) * VALUE_ONE / max_int(open_odds, 1);

    Edge *best = NULL;
    int64_t best_urge = INT64_MIN;
    for (Edge *edge = edges; edge < edges + prospect->count; edge++) {
        const int visits = edge->visits, value = edge->value;
        if (score_is_mate(value))
            continue;
        const int odds = edge_odds(edge) + (visits > 0 ? params->tried_odds : 0);
        const int64_t urge = (int64_t)(visits > 0 ? value : untried) * VALUE_ONE +
                             curiosity * odds / ((int64_t)visits * SHARES + params->visit_offset);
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
