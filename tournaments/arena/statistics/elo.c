#include "tournaments/arena/statistics/elo.h"

#include <math.h>

static const double DEVIATIONS_95 = 1.959963984540054;
static const double ELO_PER_LOGIT = 173.71779276130073;

double elo_expected_score(double elo)
{
    return 1 / (1 + exp(-elo / ELO_PER_LOGIT));
}

static double clamp_score(const Tally *tally, double score)
{
    const double margin = 0.25 / fmax((double)tally_games(tally), 1);
    return fmin(fmax(score, margin), 1 - margin);
}

static double elo_of_score(const Tally *tally, double score)
{
    score = clamp_score(tally, score);
    return ELO_PER_LOGIT * log(score / (1 - score));
}

Rating elo_difference(const Tally *tally)
{
    const double score = tally_score(tally);
    const double variance = tally_variance(tally);
    double below;
    double above;
    if (variance > 0) {
        below = above = DEVIATIONS_95 * sqrt(variance) / (double)tally_games(tally);
    } else {
        /* All observations agree: this is how often another outcome could occur and be missed. */
        const double unseen = 1 - pow(0.025, 1 / fmax((double)tally_observations(tally), 1));
        below = unseen * score;
        above = unseen * (1 - score);
    }
    return (Rating){elo_of_score(tally, score), elo_of_score(tally, score - below),
                    elo_of_score(tally, score + above)};
}

double elo_superiority(const Tally *tally)
{
    const double lead = tally_points(tally) - 0.5 * (double)tally_games(tally);
    const double variance = tally_variance(tally);
    if (variance > 0)
        return 0.5 * erfc(-lead / sqrt(2 * variance));
    const double doubt = pow(0.5, (double)tally_observations(tally) + 1);
    return lead > 0 ? 1 - doubt : lead < 0 ? doubt : 0.5;
}

typedef struct {
    int count;
    const Tally *table;
    double logits[MAX_ENGINES];
    double surplus[MAX_ENGINES]; /* Points scored, less those expected. */
    double inverse[MAX_ENGINES][MAX_ENGINES];
} Fit;

/* Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting. */
static void invert(double matrix[MAX_ENGINES][MAX_ENGINES], int count)
{
    for (int pivot = 0; pivot < count; pivot++) {
        const double scale = 1 / matrix[pivot][pivot];
        matrix[pivot][pivot] = 1;
        for (int column = 0; column < count; column++)
            matrix[pivot][column] *= scale;
        for (int row = 0; row < count; row++) {
            if (row == pivot)
                continue;
            const double factor = matrix[row][pivot];
            matrix[row][pivot] = 0;
            for (int column = 0; column < count; column++)
                matrix[row][column] -= factor * matrix[pivot][column];
        }
    }
}

/* The gradient and the inverted curvature. Engines that have not met are tied by a thousandth
 * of a drawn game, and the 1 added to each element fixes the mean. */
static void linearise(Fit *fit)
{
    const int count = fit->count;
    for (int i = 0; i < count; i++) {
        fit->surplus[i] = 0;
        fit->inverse[i][i] = 1;
        for (int j = 0; j < count; j++) {
            if (j == i)
                continue;
            const Tally *tally = &fit->table[i * count + j];
            const double games = fmax((double)tally_games(tally), 0.001 / count);
            const double expected = 1 / (1 + exp(fit->logits[j] - fit->logits[i]));
            const double curvature = games * expected * (1 - expected);
            fit->surplus[i] += games * (clamp_score(tally, tally_score(tally)) - expected);
            fit->inverse[i][i] += curvature;
            fit->inverse[i][j] = 1 - curvature;
        }
    }
    invert(fit->inverse, count);
}

/* One Newton step of at most a logit. Returns its length. */
static double improve(Fit *fit)
{
    linearise(fit);
    double steps[MAX_ENGINES] = {0};
    double longest = 0;
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j < fit->count; j++)
            steps[i] += fit->inverse[i][j] * fit->surplus[j];
        longest = fmax(longest, fabs(steps[i]));
    }
    for (int i = 0; i < fit->count; i++)
        fit->logits[i] += steps[i] / fmax(longest, 1);
    return longest;
}

/* Each encounter's variance, taken from its pairs, carried through the fit. */
static double variance_of_logit(const Fit *fit, int engine, Anchor anchor)
{
    double variance = 0;
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j < i; j++) {
            const Tally *tally = &fit->table[i * fit->count + j];
            double influence = fit->inverse[engine][i] - fit->inverse[engine][j];
            if (anchor.is_set)
                influence -= fit->inverse[anchor.engine][i] - fit->inverse[anchor.engine][j];
            if (tally_games(tally) > 0)
                variance += influence * influence * fmax(tally_variance(tally), 0.25);
        }
    }
    return variance;
}

void elo_ratings(const Tally *table, int count, Anchor anchor, Rating *ratings)
{
    Fit fit = {.count = count, .table = table};
    for (int step = 0; step < 200 && improve(&fit) > 1e-9; step++) {
    }
    const double base = anchor.is_set ? fit.logits[anchor.engine] : 0;
    for (int i = 0; i < count; i++) {
        const double elo = anchor.elo + ELO_PER_LOGIT * (fit.logits[i] - base);
        const double margin =
            DEVIATIONS_95 * ELO_PER_LOGIT * sqrt(variance_of_logit(&fit, i, anchor));
        ratings[i] = (Rating){elo, elo - margin, elo + margin};
    }
}
