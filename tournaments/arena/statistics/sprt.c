#include "tournaments/arena/statistics/sprt.h"

#include "tournaments/arena/statistics/elo.h"

#include <math.h>

bool sprt_is_sound(const Sprt *sprt)
{
    return sprt->elo0 >= -1000 && sprt->elo0 < sprt->elo1 && sprt->elo1 <= 1000 &&
           sprt->alpha > 0 && sprt->beta > 0 && sprt->alpha + sprt->beta < 1;
}

static double hypothesis_score(const Sprt *sprt, double elo, double variance)
{
    if (sprt->is_normalized)
        return 0.5 + elo * sqrt(2 * variance) * log(10) / 800;
    return elo_expected_score(elo);
}

double sprt_ratio(const Sprt *sprt, const Tally *tally)
{
    const double pairs = (double)tally_pairs(tally);
    if (pairs == 0)
        return 0;
    double mean = 0;
    double mean_square = 0;
    for (int half_points = 0; half_points < PAIR_OUTCOMES; half_points++) {
        const double share = (double)tally->pairs[half_points] / pairs;
        mean += share * half_points / 4;
        mean_square += share * half_points * half_points / 16;
    }
    /* A few pairs that happen to agree are no proof of a small variance. */
    const double variance = fmax(mean_square - mean * mean, 0.25 / (pairs + 1));
    const double score0 = hypothesis_score(sprt, sprt->elo0, variance);
    const double score1 = hypothesis_score(sprt, sprt->elo1, variance);
    return pairs * (score1 - score0) * (2 * mean - score0 - score1) / (2 * variance);
}

double sprt_lower_bound(const Sprt *sprt)
{
    return log(sprt->beta / (1 - sprt->alpha));
}

double sprt_upper_bound(const Sprt *sprt)
{
    return log((1 - sprt->beta) / sprt->alpha);
}

SprtVerdict sprt_verdict(const Sprt *sprt, double ratio)
{
    if (ratio >= sprt_upper_bound(sprt))
        return SPRT_H1;
    return ratio <= sprt_lower_bound(sprt) ? SPRT_H0 : SPRT_OPEN;
}

SprtVerdict sprt_confirmed_verdict(const Sprt *sprt, double ratio, double ratio_without_forfeits)
{
    const SprtVerdict verdict = sprt_verdict(sprt, ratio);
    if (verdict == SPRT_OPEN || verdict == sprt_verdict(sprt, ratio_without_forfeits))
        return verdict;
    return verdict == sprt_verdict(sprt, 2 * ratio_without_forfeits) ? SPRT_OPEN : SPRT_SPOILED;
}

const char *sprt_verdict_name(SprtVerdict verdict)
{
    return verdict == SPRT_H0 ? "H0" : verdict == SPRT_H1 ? "H1" : "undecided";
}
