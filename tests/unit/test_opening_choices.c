/* The player's decisions under each opening rule. */
#include "engine/game/opening_notes.h"
#include "engine/player/decision.h"
#include "protocol/formats/evaluators.h"
#include "tests/unit/support/samples.h"

static Player *player_at(int level)
{
    Player *player = player_create(&(PlayerSettings){.level = level, .table_bytes = 1 << 18},
                                   evaluators_built_in());
    assert_non_null(player);
    return player;
}

static Game started(OpeningRule rule, const char *moves)
{
    Game game = {.position = position_after(opening_usual_rule(rule), moves)};
    assert_true(game_enter_opening(&game, rule));
    return game;
}

static Decision decide(Player *player, const Game *game, Limits limits, uint64_t seed)
{
    Decision decision;
    assert_true(player_decide(player, game, &(SearchRequest){.limits = limits}, &(Random){seed},
                              &decision));
    return decision;
}

static void take_whole_turn(Game *game, const GameTurn *turn)
{
    const Role actor = game_actor(game);
    assert_true(game_allows(game, turn->action));
    assert_int_equal(turn->stones.count, game_stones_in_turn(game, turn->action));
    assert_int_equal(game_take_turn(game, turn, 0), turn->stones.count);
    assert_int_not_equal(game_actor(game), actor);
}

/* A hint may be asked for in the middle of a turn, so each step is tried too. */
static void every_turn_is_legal_under_any_limits(void **state)
{
    (void)state;
    static const Limits LIMITS[] = {{.nodes = 1}, {.nodes = 700}, {.depth = 1, .nodes = 1500}};
    Player *player = player_at(0);
    for (int trial = 0; trial < 3 * (OPENING_RULE_COUNT - 1); trial++) {
        const Limits limits = LIMITS[trial % 3];
        Game game = started((OpeningRule)(1 + trial / 3), "");
        while (!game_is_in_free_play(&game)) {
            const Decision decision = decide(player, &game, limits, (uint64_t)trial);
            assert_in_range(decision.result.nodes, 0, limits.nodes + 100);
            assert_in_range(decision.line.line.count, 1, MAX_LINE_LENGTH);
            take_whole_turn(&game, &decision.turn);
        }
        while (game_undo(&game)) {
            Game later = game;
            const Decision decision = decide(player, &later, limits, 0);
            take_whole_turn(&later, &decision.turn);
        }
    }
    player_destroy(player);
}

static void it_swaps_into_the_openings_that_black_wins(void **state)
{
    (void)state;
    static const OpeningRule RULES[] = {OPENING_RIF, OPENING_SOOSYRV, OPENING_TARAGUCHI};
    Player *player = player_at(0);
    for (size_t i = 0; i < 2 * sizeof RULES / sizeof *RULES; i++) {
        const Game game = started(RULES[i / 2], i % 2 ? "h8 h9 i9" : "h8 i9 i7");
        const Decision decision = decide(player, &game, (Limits){.nodes = 10000}, i);
        assert_int_equal(decision.turn.action, ACTION_TAKE_BLACK);
        assert_true(score_win_rate(decision.line.score) < 0.4);
    }
    player_destroy(player);
}

static void ten_offers_are_made_only_when_all_are_good(void **state)
{
    (void)state;
    Player *player = player_at(0);
    const Game weak_fourth = started(OPENING_TARAGUCHI, "h8 h9 i9 e5");
    const Game strong_fourth = started(OPENING_TARAGUCHI, "h8 i9 f6 j9");
    const Limits limits = {.nodes = 10000};
    assert_int_equal(decide(player, &weak_fourth, limits, 1).turn.action, ACTION_DECLARE);
    assert_int_not_equal(decide(player, &strong_fourth, limits, 1).turn.action, ACTION_DECLARE);
    player_destroy(player);
}

static void the_worst_offer_is_kept(void **state)
{
    (void)state;
    Player *player = player_at(0);
    Game game = started(OPENING_RIF, "h8 h9 i9 i8");
    game_play(&game, point_named("a15"), 0);
    game_play(&game, point_named("j10"), 0);
    const Decision decision = decide(player, &game, (Limits){.nodes = 3000}, 1);
    assert_string_equal(cell_name(decision.turn.stones.points[0]).text, "a15");
    player_destroy(player);
}

static void openings_follow_the_seed(void **state)
{
    (void)state;
    Player *player = player_at(0);
    const Game game = started(OPENING_SOOSYRV, "");
    MoveList thirds = {0};
    for (uint64_t seed = 0; seed < 8; seed++) {
        Point third[2];
        for (int i = 0; i < 2; i++) {
            player_forget(player);
            third[i] = decide(player, &game, (Limits){.nodes = 3000}, seed).turn.stones.points[2];
        }
        assert_true(point_equals(third[0], third[1]));
        moves_remove(&thirds, third[0]);
        moves_add(&thirds, third[0]);
    }
    assert_in_range(thirds.count, 3, 8);
    player_destroy(player);
}

static void a_weak_level_thinks_little_about_an_opening(void **state)
{
    (void)state;
    for (int level = 1; level <= 4; level++) {
        Player *player = player_at(level);
        for (OpeningRule rule = OPENING_SWAP2; rule <= OPENING_TARAGUCHI; rule++) {
            const Game game = started(rule, "");
            assert_in_range(decide(player, &game, (Limits){.nodes = 1000000}, 1).result.nodes, 0,
                            20000);
        }
        player_destroy(player);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_turn_is_legal_under_any_limits),
        cmocka_unit_test(it_swaps_into_the_openings_that_black_wins),
        cmocka_unit_test(ten_offers_are_made_only_when_all_are_good),
        cmocka_unit_test(the_worst_offer_is_kept),
        cmocka_unit_test(openings_follow_the_seed),
        cmocka_unit_test(a_weak_level_thinks_little_about_an_opening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
