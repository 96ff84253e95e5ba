#include "engine/platform/random.h"
#include "tournaments/arena/record/standing.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { GAMES = 24, VARIANTS = 4 };

/* Games with the same opener and variant repeat each other. The last variant is a forfeit. */
typedef struct {
    int number, variant;
} Arrival;

static HalfPoints result_of(Arrival game)
{
    return (HalfPoints)((game.variant + game.number % 2) % GAME_OUTCOMES);
}

static bool is_forfeit(Arrival game)
{
    return game.variant == VARIANTS - 1;
}

static void add(Standing *standing, Arrival game)
{
    PlayedGame played = {.tournament = standing->tournament,
                         .slot = game.number,
                         .number = game.number,
                         .openings_path = "",
                         .machine = "",
                         .sides = {{.command = ""}, {.command = ""}}};
    Error error;
    game_start(&played.game, RULE_FREESTYLE, DEFAULT_SIDE, DEFAULT_SIDE);
    game_play(&played.game, (Point){game.variant, 0}, 0);
    played.sides[WHITE].engine = 1;
    const GameResult results[] = {RESULT_WHITE_WINS, RESULT_DRAW, RESULT_BLACK_WINS};
    played.game.result = results[result_of(game)];
    played.forfeit = is_forfeit(game) ? FORFEIT_CRASH : FORFEIT_NONE;
    assert_true(standing_add(standing, &played, &error));
}

/* Pairs as they were completed, unless a game was used before; then the unused games that wait. */
static Tally count_slowly(const Arrival *games, int count, bool counts_forfeits)
{
    Tally tally = {0};
    bool is_used[2][VARIANTS] = {0};
    bool has_partner[GAMES] = {0};
    for (int late = 0; late < count; late++) {
        for (int early = 0; early < late; early++) {
            const Arrival a = games[early], b = games[late];
            if (a.number != (b.number ^ 1))
                continue;
            has_partner[early] = has_partner[late] = true;
            const bool counts = counts_forfeits || (!is_forfeit(a) && !is_forfeit(b));
            tally.played[result_of(a)] += counts;
            tally.played[result_of(b)] += counts;
            if (is_used[a.number % 2][a.variant] || is_used[b.number % 2][b.variant])
                continue;
            is_used[a.number % 2][a.variant] = is_used[b.number % 2][b.variant] = true;
            if (counts)
                tally_add_pair(&tally, result_of(a), result_of(b));
        }
    }
    for (int i = 0; i < count; i++) {
        if (has_partner[i] || (!counts_forfeits && is_forfeit(games[i])))
            continue;
        tally.played[result_of(games[i])]++;
        if (!is_used[games[i].number % 2][games[i].variant])
            tally_add_single(&tally, result_of(games[i]));
        is_used[games[i].number % 2][games[i].variant] = true;
    }
    return tally;
}

static void no_game_counts_twice_in_any_order_of_arrival(void **state)
{
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        Arrival games[GAMES] = {0};
        for (int i = 0; i < GAMES; i++) {
            const int place = random_below(&random, i + 1);
            games[i] = games[place];
            games[place] = (Arrival){i, random_below(&random, VARIANTS)};
        }
        Standing *standing =
            standing_create(&(Tournament){.schedule = {.engines = 2, .games = GAMES, .rounds = 1}});
        for (int i = 0; i < GAMES; i++) {
            add(standing, games[i]);
            for (Counting kind = COUNT_ALL; kind <= COUNT_WITHOUT_FORFEITS; kind++) {
                const Tally expected = count_slowly(games, i + 1, kind == COUNT_ALL);
                assert_memory_equal(standing_encounter(standing, kind, 0, 1), &expected,
                                    sizeof expected);
            }
        }
        standing_destroy(standing);
    }
}

static void a_verdict_needs_the_games_without_forfeits(void **state)
{
    (void)state;
    const Sprt sprt = {.is_on = true, .elo1 = 10, .alpha = 0.05, .beta = 0.05};
    assert_int_equal(sprt_confirmed_verdict(&sprt, 3, 3), SPRT_H1);
    assert_int_equal(sprt_confirmed_verdict(&sprt, -3, -3), SPRT_H0);
    assert_int_equal(sprt_confirmed_verdict(&sprt, 3, 2.8), SPRT_OPEN);
    assert_int_equal(sprt_confirmed_verdict(&sprt, 2.8, 3), SPRT_OPEN);
    assert_int_equal(sprt_confirmed_verdict(&sprt, 3, 1), SPRT_SPOILED);
    assert_int_equal(sprt_confirmed_verdict(&sprt, -3, 3), SPRT_SPOILED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_game_counts_twice_in_any_order_of_arrival),
        cmocka_unit_test(a_verdict_needs_the_games_without_forfeits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
