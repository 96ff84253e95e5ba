/* The table of opening rules, against a checker that spells each rule out. */
#include "engine/game/opening_notes.h"
#include "engine/platform/minmax.h"
#include "engine/platform/random.h"
#include "protocol/formats/opening_words.h"
#include "tests/unit/support/samples.h"

#include <stdlib.h>

enum { TRIALS = 10000, SIDE = 15, CENTRE = 7, ANYWHERE = CENTRE, NOWHERE = -1, PROBES = 2 };

/* The checker plays a random legal opening from what it knows itself. Before each action it holds
 * the game to its own view: who acts, what they may do, and which points they may name. */
typedef struct {
    Game game;
    Random random;
    Role black;
    int count, offer_count;
    Point stones[6], offers[MAX_OFFERS];
} Checker;

static Role black(const Checker *checker)
{
    return checker->black;
}

static Role white(const Checker *checker)
{
    return checker->black == OPENER ? RESPONDER : OPENER;
}

static void expect(const Checker *checker, Role actor, unsigned actions)
{
    assert_int_equal(game_actor(&checker->game), actor);
    assert_int_equal(opening_role(&checker->game.opening, BLACK), checker->black);
    assert_int_equal(checker->game.position.moves.count, checker->count);
    for (int action = 0; action < ACTION_COUNT; action++)
        assert_int_equal(game_allows(&checker->game, (Action)action), actions >> action & 1);
}

static bool lists(const Point *points, int count, Point point)
{
    while (count-- > 0)
        if (points[count].x == point.x && points[count].y == point.y)
            return true;
    return false;
}

static bool is_free(const Checker *checker, Point point)
{
    return point.x >= 0 && point.x < SIDE && point.y >= 0 && point.y < SIDE &&
           !lists(checker->stones, checker->count, point);
}

/* Mostly near the centre, where the rules draw their lines, and now and then off the board. */
static Point random_point(Checker *checker)
{
    const int radius = random_below(&checker->random, CENTRE + 2);
    const int x = CENTRE - radius + random_below(&checker->random, 2 * radius + 1);
    return (Point){x, CENTRE - radius + random_below(&checker->random, 2 * radius + 1)};
}

static bool agree(const Checker *checker, Point point, bool is_legal)
{
    assert_int_equal(game_check_stone(&checker->game, point) == STONE_ALLOWED, is_legal);
    return is_legal;
}

/* More than `beyond` points from the centre, and at most `radius`. */
static void place(Checker *checker, Role actor, int beyond, int radius)
{
    expect(checker, actor, 1U << ACTION_STONE);
    Point point;
    for (int legal = 0; legal < PROBES;) {
        point = random_point(checker);
        const int distance = max_int(abs(point.x - CENTRE), abs(point.y - CENTRE));
        legal += agree(checker, point,
                       is_free(checker, point) && distance > beyond && distance <= radius);
    }
    checker->stones[checker->count++] = point;
    game_play(&checker->game, point, 0);
}

/* Returns the other action if it was taken, and otherwise the colour's. */
static Action choose(Checker *checker, Role actor, Action other)
{
    const Action actions[] = {ACTION_TAKE_BLACK, ACTION_TAKE_WHITE, other};
    expect(checker, actor, 1U << actions[0] | 1U << actions[1] | 1U << other);
    assert_int_equal(game_check_stone(&checker->game, (Point){0, 1}), STONE_BEFORE_CHOICE);
    const Action action = actions[random_below(&checker->random, 3)];
    if (action == ACTION_TAKE_BLACK)
        checker->black = actor;
    if (action == ACTION_TAKE_WHITE)
        checker->black = actor == OPENER ? RESPONDER : OPENER;
    game_choose(&checker->game, action);
    return action;
}

static void may_swap(Checker *checker, Role actor)
{
    choose(checker, actor,
           random_below(&checker->random, 2) ? ACTION_TAKE_BLACK : ACTION_TAKE_WHITE);
}

static int declare(Checker *checker, Role actor, int most)
{
    expect(checker, actor, 1U << ACTION_DECLARE);
    for (int number = -1; number <= most + 1; number++)
        assert_int_equal(game_may_declare(&checker->game, number), number >= 1 && number <= most);
    const int number = 1 + random_below(&checker->random, most);
    game_declare(&checker->game, number);
    return number;
}

static int squared_distance(Point a, Point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static Point turned(Point point, int quarters, bool is_mirrored)
{
    if (is_mirrored)
        point.x = -point.x;
    while (quarters-- > 0)
        point = (Point){-point.y, point.x};
    return point;
}

/* Two fifth moves are alike when the five stones, seen from each, make the same picture. */
static bool are_alike(const Checker *checker, Point a, Point b)
{
    const Point *stones = checker->stones;
    if (squared_distance(a, stones[0]) + squared_distance(a, stones[2]) !=
        squared_distance(b, stones[0]) + squared_distance(b, stones[2]))
        return false;
    for (int view = 0; view < 8; view++) {
        int matches = 0;
        for (int i = 0; i < 4; i++) {
            const Point seen =
                turned((Point){stones[i].x - a.x, stones[i].y - a.y}, view / 2, view % 2);
            const Point same_colour[] = {stones[i % 2], stones[i % 2 + 2]};
            matches += lists(same_colour, 2, (Point){b.x + seen.x, b.y + seen.y});
        }
        if (matches == 4)
            return true;
    }
    return false;
}

static void offer_and_keep(Checker *checker, int count)
{
    while (checker->offer_count < count) {
        expect(checker, black(checker), 1U << ACTION_OFFER);
        const Point point = random_point(checker);
        bool is_legal = is_free(checker, point);
        for (int i = 0; i < checker->offer_count; i++)
            is_legal = is_legal && !are_alike(checker, checker->offers[i], point);
        if (agree(checker, point, is_legal)) {
            checker->offers[checker->offer_count++] = point;
            game_play(&checker->game, point, 0);
        }
    }
    expect(checker, white(checker), 1U << ACTION_KEEP);
    for (int i = 0; i < 2 * PROBES; i++) {
        const Point point = random_point(checker);
        agree(checker, point, lists(checker->offers, count, point));
    }
    const Point kept = checker->offers[random_below(&checker->random, count)];
    agree(checker, kept, true);
    checker->stones[checker->count++] = kept;
    game_play(&checker->game, kept, 0);
}

static void place_anywhere(Checker *checker, Role actor, int count)
{
    while (count-- > 0)
        place(checker, actor, NOWHERE, ANYWHERE);
}

static void place_one_of_26(Checker *checker)
{
    for (int radius = 0; radius <= 2; radius++)
        place(checker, OPENER, NOWHERE, radius);
}

static void play_taraguchi(Checker *checker)
{
    place(checker, OPENER, NOWHERE, 0);
    may_swap(checker, white(checker));
    place(checker, white(checker), NOWHERE, 1);
    may_swap(checker, black(checker));
    place(checker, black(checker), NOWHERE, 2);
    may_swap(checker, white(checker));
    place(checker, white(checker), NOWHERE, 3);
    if (choose(checker, black(checker), ACTION_DECLARE) == ACTION_DECLARE) {
        offer_and_keep(checker, 10);
    } else {
        place(checker, black(checker), NOWHERE, 4);
        may_swap(checker, white(checker));
    }
}

static void play_renju_rule(Checker *checker, OpeningRule rule)
{
    place_one_of_26(checker);
    int offers = rule == OPENING_YAMAGUCHI ? declare(checker, OPENER, 20) : 2;
    may_swap(checker, RESPONDER);
    place_anywhere(checker, white(checker), 1);
    if (rule == OPENING_SOOSYRV) {
        offers = declare(checker, white(checker), 8);
        may_swap(checker, black(checker));
    }
    offer_and_keep(checker, offers);
}

static void play_rule(Checker *checker, OpeningRule rule)
{
    if (rule == OPENING_PRO || rule == OPENING_LONG_PRO) {
        place(checker, OPENER, NOWHERE, 0);
        place_anywhere(checker, RESPONDER, 1);
        place(checker, OPENER, rule == OPENING_PRO ? 2 : 3, ANYWHERE);
    } else if (rule == OPENING_SWAP || rule == OPENING_SWAP1) {
        place_anywhere(checker, OPENER, rule == OPENING_SWAP ? 3 : 1);
        may_swap(checker, RESPONDER);
    } else if (rule == OPENING_SWAP2) {
        place_anywhere(checker, OPENER, 3);
        if (choose(checker, RESPONDER, ACTION_ADD_STONES) == ACTION_ADD_STONES) {
            place_anywhere(checker, RESPONDER, 2);
            may_swap(checker, OPENER);
        }
    } else if (rule == OPENING_TARAGUCHI) {
        play_taraguchi(checker);
    } else {
        play_renju_rule(checker, rule);
    }
}

static Game started(OpeningRule rule, const char *moves)
{
    Game game = {.position = position_after(opening_usual_rule(rule), moves)};
    assert_true(game_enter_opening(&game, rule));
    return game;
}

static Game random_opening(OpeningRule rule, uint64_t seed)
{
    Checker checker = {.game = started(rule, ""), .random = {seed * OPENING_RULE_COUNT + rule}};
    play_rule(&checker, rule);
    const bool is_renju = checker.game.position.rule == RULE_RENJU;
    expect(&checker, checker.count % 2 ? white(&checker) : black(&checker),
           1U << ACTION_STONE | (is_renju ? 1U << ACTION_PASS : 0));
    assert_true(game_is_in_free_play(&checker.game));
    assert_int_equal(checker.game.opening_length, checker.count);
    assert_memory_equal(checker.game.position.moves.points, checker.stones,
                        (size_t)checker.count * sizeof(Point));
    return checker.game;
}

static void every_rule_agrees_with_the_checker(void **state)
{
    (void)state;
    for (int rule = OPENING_FREE + 1; rule < OPENING_RULE_COUNT; rule++)
        for (uint64_t seed = 0; seed < TRIALS; seed++)
            random_opening((OpeningRule)rule, seed);
}

/* Undo goes back by one action, and at each step the notes and the stones restore the game. */
static void every_step_can_be_undone_and_restored(void **state)
{
    (void)state;
    for (int trial = 0; trial < 200 * (OPENING_RULE_COUNT - 1); trial++) {
        const OpeningRule rule = (OpeningRule)(1 + trial % (OPENING_RULE_COUNT - 1));
        Game game = random_opening(rule, (uint64_t)trial);
        for (int count = game.opening.count; count >= 0; count--) {
            const OpeningNotes notes = game_opening_notes(&game);
            Game restored = {.position = game.position};
            assert_true(game_follow_notes(&restored, &notes));
            assert_int_equal(game.opening.count, count);
            assert_int_equal(restored.opening.count, count);
            assert_memory_equal(&restored.opening.now, &game.opening.now, sizeof(OpeningState));
            assert_int_equal(restored.opening_length, game.opening_length);
            assert_int_equal(game_undo(&game), count > 0);
        }
        assert_int_equal(grid_count(&game.position.grid, STONE_NONE), SIDE * SIDE);
    }
}

static void offers_are_symmetric_about_the_stones(void **state)
{
    (void)state;
    Game game = started(OPENING_RIF, "h8 h9 i9 i8");
    game_play(&game, point_named("g9"), 0);
    Error error;
    static const char *const TWINS[] = {"h10", "i7", "j8"};
    for (size_t i = 0; i < sizeof TWINS / sizeof *TWINS; i++) {
        assert_false(game_check_point(&game, point_named(TWINS[i]), &error));
        assert_contains(error.message, "symmetric to the offer g9");
    }
    assert_true(game_check_point(&game, point_named("g8"), &error));
}

static void notes_that_break_the_rule_change_nothing(void **state)
{
    (void)state;
    static const struct {
        const char *moves;
        OpeningNotes notes;
    } CASES[] = {
        {"h8 h10 i9", {.rule = OPENING_RIF}},
        {"h8 h9 i9 i8", {.rule = OPENING_YAMAGUCHI}},
        {"h8 h9 i9 i8", {.rule = OPENING_SOOSYRV, .declared = 9}},
        {"h8 h9 i9 i8 a1", {.rule = OPENING_RIF, .offer_count = 2, .offers = {{1, 1}, {2, 2}}}},
        {"h8 h9 i9", {.rule = OPENING_SWAP, .choice_count = 1, .choices = {CHOICE_ADD_STONES}}},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Game game = {.position = position_after(RULE_RENJU, CASES[i].moves)};
        assert_false(game_follow_notes(&game, &CASES[i].notes));
        assert_int_equal(game.opening.rule, OPENING_FREE);
    }
}

static void two_passes_in_a_row_draw(void **state)
{
    (void)state;
    assert_false(
        game_allows(&(Game){.position = position_after(RULE_RENJU, "h8 h9")}, ACTION_PASS));
    Game game = {.position = position_after(RULE_RENJU, "h8 h9 h10")};
    game_choose(&game, ACTION_PASS);
    game_play(&game, point_named("a1"), 0);
    game_choose(&game, ACTION_PASS);
    assert_false(game_is_over(&game));
    game_choose(&game, ACTION_PASS);
    assert_int_equal(game_outcome(&game).ending, END_PASSES);
    assert_int_equal(game_outcome(&game).result, RESULT_DRAW);
    static const Colour MOVERS[] = {BLACK, WHITE, BLACK, WHITE, BLACK};
    static const int STONES[] = {4, 4, 3, 3, 2};
    for (size_t i = 0; i < sizeof MOVERS / sizeof *MOVERS; i++) {
        assert_true(game_undo(&game));
        assert_false(game_is_over(&game));
        assert_int_equal(game.position.to_move, MOVERS[i]);
        assert_int_equal(game.position.moves.count, STONES[i]);
    }
}

static void the_26_openings_have_names_in_every_orientation(void **state)
{
    (void)state;
    const char *names[26];
    int count = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        const Game game = random_opening(OPENING_RIF, seed);
        const char *name = opening_name(&game.position);
        assert_non_null(name);
        int i = 0;
        while (i < count && names[i] != name)
            i++;
        assert_in_range(i, 0, 25);
        names[i] = name;
        count += i == count;
    }
    assert_int_equal(count, 26);
    const Position kagetsu = position_after(RULE_RENJU, "h8 g8 g7 a1");
    const Position off_centre = position_after(RULE_RENJU, "g8 g9 h9");
    assert_string_equal(opening_name(&kagetsu), "D4 Kagetsu");
    assert_null(opening_name(&off_centre));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_agrees_with_the_checker),
        cmocka_unit_test(every_step_can_be_undone_and_restored),
        cmocka_unit_test(offers_are_symmetric_about_the_stones),
        cmocka_unit_test(notes_that_break_the_rule_change_nothing),
        cmocka_unit_test(two_passes_in_a_row_draw),
        cmocka_unit_test(the_26_openings_have_names_in_every_orientation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
