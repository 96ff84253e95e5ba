#include "engine/platform/random.h"
#include "tournaments/arena/record/schedule.h"
#include "tournaments/arena/statistics/elo.h"
#include "tournaments/arena/statistics/sprt.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define assert_near(value, expected, margin) assert_true(fabs((value) - (expected)) <= (margin))

static Tally of_pairs(const int counts[PAIR_OUTCOMES])
{
    Tally tally = {0};
    for (int sum = 0; sum < PAIR_OUTCOMES; sum++)
        for (int i = 0; i < counts[sum]; i++)
            tally_add_pair(&tally, (HalfPoints)(sum / 2), (HalfPoints)(sum - sum / 2));
    return tally;
}

static Tally of_singles(int wins, int draws, int losses)
{
    return (Tally){.games = {losses, draws, wins}, .singles = {losses, draws, wins}};
}

/* The side that the opening favours gets `bias` on top of its strength. */
static HalfPoints play(Random *random, double elo, double bias)
{
    return random_unit(random) < elo_expected_score(elo + bias) ? GAME_WON : GAME_LOST;
}

static void draws_count_half(void **state)
{
    (void)state;
    const Tally tally = of_singles(2, 8, 0);
    assert_near(tally_score(&tally), 0.6, 1e-12);
    assert_near(elo_difference(&tally).elo, 70.44, 0.01);
}

static void ratio_matches_the_published_figure(void **state)
{
    (void)state;
    const Tally tally = of_pairs((int[]){365, 16618, 36229, 16974, 390});
    const Sprt sprt = {.is_normalized = true, .elo1 = 2, .alpha = 0.05, .beta = 0.05};
    assert_near(sprt_ratio(&sprt, &tally), 2.25, 0.01);
    assert_near(sprt_upper_bound(&sprt), log(19), 1e-9);
    assert_int_equal(sprt_verdict(&sprt, 2.25), SPRT_OPEN);
}

static void lopsided_results_stay_finite(void **state)
{
    (void)state;
    const Tally tallies[] = {of_singles(1, 1, 726),
                             of_singles(0, 0, 0),
                             of_singles(0, 0, 1),
                             of_pairs((int[]){50, 0, 0, 0, 0}),
                             of_pairs((int[]){0, 0, 9, 0, 0}),
                             of_pairs((int[]){0, 0, 0, 0, 50})};
    const Sprt sprt = {.elo1 = 15, .alpha = 0.05, .beta = 0.05};
    for (size_t i = 0; i < sizeof tallies / sizeof *tallies; i++) {
        const Rating rating = elo_difference(&tallies[i]);
        assert_true(isfinite(rating.low) && isfinite(rating.high));
        assert_true(rating.low <= rating.elo && rating.elo <= rating.high);
        assert_true(rating.low < rating.high);
        assert_near(elo_superiority(&tallies[i]), 0.5, 0.5);
        assert_true(isfinite(sprt_ratio(&sprt, &tallies[i])));
    }
}

/* Unbalanced openings make a pair's games depend on each other; the interval must still hold the
 * truth 95 times in 100, which one that took the games for independent would overshoot. */
static void interval_has_its_coverage(void **state)
{
    (void)state;
    enum { MATCHES = 2000, PAIRS = 200, BIAS = 300, ELO = 40 };
    const double score = (elo_expected_score(ELO + BIAS) + elo_expected_score(ELO - BIAS)) / 2;
    const double truth = 400 * log10(score / (1 - score));
    Random random = {1};
    int covered = 0;
    for (int match = 0; match < MATCHES; match++) {
        Tally tally = {0};
        for (int pair = 0; pair < PAIRS; pair++) {
            const HalfPoints favoured = play(&random, ELO, BIAS);
            tally_add_pair(&tally, favoured, play(&random, ELO, -BIAS));
        }
        const Rating rating = elo_difference(&tally);
        covered += rating.low <= truth && truth <= rating.high;
    }
    assert_in_range(covered, MATCHES * 93 / 100, MATCHES * 97 / 100);
}

static void sequential_test_keeps_its_error_rates(void **state)
{
    (void)state;
    enum { TESTS = 1000 };
    const Sprt sprt = {.elo1 = 30, .alpha = 0.05, .beta = 0.05};
    Random random = {2};
    for (SprtVerdict truth = SPRT_H0; truth <= SPRT_H1; truth++) {
        const double elo = truth == SPRT_H0 ? sprt.elo0 : sprt.elo1;
        int errors = 0;
        for (int test = 0; test < TESTS; test++) {
            Tally tally = {0};
            SprtVerdict verdict;
            while ((verdict = sprt_verdict(&sprt, sprt_ratio(&sprt, &tally))) == SPRT_OPEN) {
                const HalfPoints first = play(&random, elo, 0);
                tally_add_pair(&tally, first, play(&random, elo, 0));
            }
            errors += verdict != truth;
        }
        assert_in_range(errors, TESTS * 25 / 1000, TESTS * 70 / 1000);
    }
}

static void ratings_recover_known_strengths(void **state)
{
    (void)state;
    enum { ENGINES = 4, PAIRS = 150, TOURNAMENTS = 200 };
    const double truth[ENGINES] = {150, 20, -40, -130};
    Random random = {3};
    int covered = 0;
    for (int round = 0; round < TOURNAMENTS; round++) {
        const int openers = round % 2 ? 1 : ENGINES; /* A gauntlet, or a round robin. */
        Tally table[ENGINES * ENGINES] = {0};
        for (int i = 0; i < openers; i++) {
            for (int j = i + 1; j < ENGINES; j++) {
                for (int pair = 0; pair < PAIRS; pair++) {
                    const HalfPoints first = play(&random, truth[i] - truth[j], 0);
                    const HalfPoints second = play(&random, truth[i] - truth[j], 0);
                    tally_add_pair(&table[i * ENGINES + j], first, second);
                    tally_add_pair(&table[j * ENGINES + i], GAME_WON - first, GAME_WON - second);
                }
            }
        }
        Rating ratings[ENGINES];
        elo_ratings(table, ENGINES, (Anchor){0}, ratings);
        for (int i = 0; i < ENGINES; i++)
            covered += ratings[i].low <= truth[i] && truth[i] <= ratings[i].high;
    }
    assert_in_range(covered, ENGINES * TOURNAMENTS * 92 / 100, ENGINES * TOURNAMENTS * 98 / 100);
}

static void ratings_survive_sweeps_and_idle_engines(void **state)
{
    (void)state;
    Tally table[16] = {0};
    table[1] = table[6] = of_singles(5000, 0, 0);
    table[4] = table[9] = of_singles(0, 0, 5000);
    Rating ratings[4];
    elo_ratings(table, 4, (Anchor){0}, ratings);
    assert_true(ratings[0].elo > ratings[1].elo && ratings[1].elo > ratings[2].elo);
    for (int i = 0; i < 4; i++)
        assert_true(isfinite(ratings[i].low) && isfinite(ratings[i].high));
}

static void shards_split_the_games_but_no_pair(void **state)
{
    (void)state;
    for (int variant = 0; variant < 48; variant++) {
        const Schedule schedule = {2 + variant % 3, 1 + variant / 3 % 4, 3, variant / 12 % 2,
                                   variant >= 24};
        for (int number = 0; number < schedule_length(&schedule); number++) {
            const Fixture fixture = schedule_fixture(&schedule, number);
            int owners = 0;
            for (Shard shard = {1, 5}; shard.index <= shard.count; shard.index++) {
                const bool has_game = shard_has_game(shard, &schedule, number);
                owners += has_game;
                if (fixture.partner >= 0)
                    assert_int_equal(shard_has_game(shard, &schedule, fixture.partner), has_game);
            }
            assert_int_equal(owners, 1);
            if (fixture.partner < 0)
                continue;
            const Fixture partner = schedule_fixture(&schedule, fixture.partner);
            assert_memory_equal(partner.engines, fixture.engines, sizeof fixture.engines);
            assert_int_not_equal(partner.opener, fixture.opener);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(draws_count_half),
                                       cmocka_unit_test(ratio_matches_the_published_figure),
                                       cmocka_unit_test(lopsided_results_stay_finite),
                                       cmocka_unit_test(interval_has_its_coverage),
                                       cmocka_unit_test(sequential_test_keeps_its_error_rates),
                                       cmocka_unit_test(ratings_recover_known_strengths),
                                       cmocka_unit_test(ratings_survive_sweeps_and_idle_engines),
                                       cmocka_unit_test(shards_split_the_games_but_no_pair)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
