#include "tournaments/arena/statistics/tally.h"

void tally_add_single(Tally *tally, HalfPoints result)
{
    tally->games[result]++;
    tally->singles[result]++;
}

void tally_remove_single(Tally *tally, HalfPoints result)
{
    tally->games[result]--;
    tally->singles[result]--;
}

void tally_add_pair(Tally *tally, HalfPoints first, HalfPoints second)
{
    tally->games[first]++;
    tally->games[second]++;
    tally->pairs[first + second]++;
}

void tally_add(Tally *sum, const Tally *part)
{
    for (int i = 0; i < GAME_OUTCOMES; i++) {
        sum->games[i] += part->games[i];
        sum->singles[i] += part->singles[i];
        sum->played[i] += part->played[i];
    }
    for (int i = 0; i < PAIR_OUTCOMES; i++)
        sum->pairs[i] += part->pairs[i];
}

int64_t tally_games(const Tally *tally)
{
    return tally->games[GAME_LOST] + tally->games[GAME_DRAWN] + tally->games[GAME_WON];
}

int64_t tally_pairs(const Tally *tally)
{
    int64_t count = 0;
    for (int i = 0; i < PAIR_OUTCOMES; i++)
        count += tally->pairs[i];
    return count;
}

int64_t tally_observations(const Tally *tally)
{
    return tally_games(tally) - tally_pairs(tally);
}

double tally_points(const Tally *tally)
{
    return (double)tally->games[GAME_WON] + 0.5 * (double)tally->games[GAME_DRAWN];
}

double tally_score(const Tally *tally)
{
    const int64_t games = tally_games(tally);
    return games > 0 ? tally_points(tally) / (double)games : 0.5;
}

int64_t tally_played(const Tally *tally)
{
    return tally->played[GAME_LOST] + tally->played[GAME_DRAWN] + tally->played[GAME_WON];
}

double tally_played_score(const Tally *tally)
{
    const int64_t half_points = 2 * tally->played[GAME_WON] + tally->played[GAME_DRAWN];
    return tally_played(tally) > 0 ? 0.5 * (double)half_points / (double)tally_played(tally) : 0.5;
}

static double squared_deviations(const int64_t *counts, int outcomes, double expected_points)
{
    double sum = 0;
    for (int half_points = 0; half_points < outcomes; half_points++) {
        const double deviation = 0.5 * half_points - expected_points;
        sum += (double)counts[half_points] * deviation * deviation;
    }
    return sum;
}

double tally_variance(const Tally *tally)
{
    const double score = tally_score(tally);
    return squared_deviations(tally->pairs, PAIR_OUTCOMES, 2 * score) +
           squared_deviations(tally->singles, GAME_OUTCOMES, score);
}
