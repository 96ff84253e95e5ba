/* Levels and variety, through the player. */
#include "engine/player/player.h"
#include "protocol/formats/evaluators.h"
#include "tests/unit/support/samples.h"

enum { NODES = 1500, SEED_COUNT = 12 };

static Point choose(Player *player, const Position *position, int64_t nodes, int64_t *used)
{
    SearchResult result;
    assert_true(player_think(player, position, &(SearchRequest){.limits.nodes = nodes}, &result));
    assert_int_equal(result.count, 1);
    const Point move = result.variations[0].line.points[0];
    assert_int_equal(grid_at(&position->grid, move), STONE_NONE);
    if (used)
        *used = result.nodes;
    return move;
}

static Point choose_afresh(PlayerSettings settings, const Position *position, int64_t *used)
{
    settings.table_bytes = 1 << 18;
    Player *player = player_create(&settings, evaluators_built_in());
    assert_non_null(player);
    const Point move = choose(player, position, settings.level ? 0 : NODES, used);
    player_destroy(player);
    return move;
}

static void no_level_or_variety_misses_a_five_or_a_block(void **state)
{
    (void)state;
    static const struct {
        Rule rule;
        const char *moves, *answer;
    } CASES[] = {
        {RULE_FREESTYLE, "a1b1a2b2a3b3a4b4", "a5"},
        {RULE_STANDARD, "h8a1h9a2g8a3j12a4", "a5"},
        {RULE_FREESTYLE, "b1h8c1i9d1j11", "e1"},
        {RULE_RENJU, "h8h7h9a1h10a3h11", "h12"},
    };
    Player *player = player_create(&(PlayerSettings){0}, evaluators_built_in());
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const Position position = position_after(CASES[i].rule, CASES[i].moves);
        for (int level = 1; level <= MAX_LEVEL; level++) {
            for (Variety variety = VARIETY_FIXED; variety <= VARIETY_RICH; variety++) {
                player_configure(
                    player,
                    &(PlayerSettings){.level = level, .variety = variety, .seed = (uint64_t)level});
                assert_string_equal(cell_name(choose(player, &position, NODES, NULL)).text,
                                    CASES[i].answer);
            }
        }
    }
    player_destroy(player);
}

static void variety_follows_its_seed(void **state)
{
    (void)state;
    const Position position = position_after(RULE_STANDARD, "h8");
    for (int level = 0; level <= 4; level++) {
        for (Variety variety = VARIETY_FIXED; variety <= VARIETY_RICH; variety++) {
            Grid seen = {.width = DEFAULT_SIDE, .height = DEFAULT_SIDE};
            for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
                const PlayerSettings settings = {.level = level, .variety = variety, .seed = seed};
                const Point move = choose_afresh(settings, &position, NULL);
                if (seed < 2)
                    assert_true(point_equals(move, choose_afresh(settings, &position, NULL)));
                grid_set(&seen, move, STONE_WHITE);
            }
            assert_int_equal(grid_count(&seen, STONE_WHITE) > 1, variety != VARIETY_FIXED);
        }
    }
}

static void variety_also_varies_positions_without_symmetry(void **state)
{
    (void)state;
    static const char *const OPENINGS[] = {"h8j9", "c3m13c12m5", "h8i9k8", "g7h9"};
    int varied = 0;
    for (size_t i = 0; i < sizeof OPENINGS / sizeof *OPENINGS; i++) {
        const Position position = position_after(RULE_FREESTYLE, OPENINGS[i]);
        PlayerSettings settings = {.level = 4, .variety = VARIETY_RICH};
        const Point first = choose_afresh(settings, &position, NULL);
        for (settings.seed = 1; settings.seed < 5; settings.seed++)
            varied += !point_equals(first, choose_afresh(settings, &position, NULL));
    }
    assert_true(varied > 0);
}

static void a_level_is_the_same_on_any_number_of_threads(void **state)
{
    (void)state;
    const Position position = position_after(RULE_FREESTYLE, "c3m13c12m4");
    for (int level = 1; level <= 7; level++) {
        int64_t alone = 0, together = 0;
        choose_afresh((PlayerSettings){.level = level}, &position, &alone);
        choose_afresh((PlayerSettings){.level = level, .threads = 3}, &position, &together);
        assert_int_equal(alone, together);
        assert_in_range(alone, 1, 2000);
    }
}

static void low_levels_answer_beside_the_first_stone(void **state)
{
    (void)state;
    const Position position = position_after(RULE_FREESTYLE, "h8");
    for (int level = 2; level <= 6; level++) {
        for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
            const PlayerSettings settings = {
                .level = level, .variety = (Variety)(seed % 3), .seed = seed};
            assert_int_equal(cell_distance(cell_of(choose_afresh(settings, &position, NULL)),
                                           cell_of(point_named("h8"))),
                             1);
        }
    }
}

static void level_1_plays_legally_to_the_end_of_every_rule(void **state)
{
    (void)state;
    Player *player = player_create(&(PlayerSettings){.level = 1, .variety = VARIETY_RICH},
                                   evaluators_built_in());
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
        for (int side = MIN_SIDE; side <= MAX_SIDE; side += 4) {
            Position position;
            position_start(&position, rule, side, 9);
            Verdict verdict = VERDICT_CONTINUES;
            while (verdict != VERDICT_WINS && position.moves.count < side * 9 - 4) {
                const Point move = choose(player, &position, 0, NULL);
                verdict = position_judge(&position, move);
                assert_false(verdict_is_foul(verdict));
                position_play(&position, move);
            }
        }
    }
    player_destroy(player);
}

static bool take_the_corner(Search *self, const SearchSetup *setup, const Position *position,
                            const SearchRequest *request, SearchResult *result)
{
    static const Variation CORNER = {.line.count = 1};
    (void)self, (void)position;
    assert_non_null(setup->evaluators[0]);
    *result = (SearchResult){.nodes = request->limits.nodes, .count = 1, .variations = &CORNER};
    return true;
}

static void do_nothing(Search *self)
{
    (void)self;
}

static Search *create_corner_search(Simd simd)
{
    static Search search = {take_the_corner, do_nothing, do_nothing};
    (void)simd;
    return &search;
}

static void another_search_plays_within_the_level(void **state)
{
    (void)state;
    const Position position = position_after(RULE_FREESTYLE, "h8");
    int64_t nodes = 0;
    const Point move = choose_afresh((PlayerSettings){.search = create_corner_search, .level = 7},
                                     &position, &nodes);
    assert_string_equal(cell_name(move).text, "a1");
    assert_in_range(nodes, 1, 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_search_plays_within_the_level),
        cmocka_unit_test(no_level_or_variety_misses_a_five_or_a_block),
        cmocka_unit_test(variety_follows_its_seed),
        cmocka_unit_test(variety_also_varies_positions_without_symmetry),
        cmocka_unit_test(a_level_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(low_levels_answer_beside_the_first_stone),
        cmocka_unit_test(level_1_plays_legally_to_the_end_of_every_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
