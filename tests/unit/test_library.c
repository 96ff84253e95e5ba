#include "protocol/library/sente.h"
#include "tests/unit/support/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    SenteGame *game, *other;
    SenteEngine *engine;
} Handles;

static int set_up(void **state)
{
    Handles *const handles = *state = malloc(sizeof *handles);
    *handles = (Handles){sente_game_create(), sente_game_create(), sente_engine_create()};
    return !sente_engine_set(handles->engine, "ms", "0") ||
           !sente_engine_set(handles->engine, "nodes", "2000");
}

static int tear_down(void **state)
{
    Handles *const handles = *state;
    sente_game_destroy(handles->game);
    sente_game_destroy(handles->other);
    sente_engine_destroy(handles->engine);
    free(handles);
    return 0;
}

static void assert_has(const char *text, const char *part)
{
    assert_non_null(text);
    if (!strstr(text, part))
        fail_msg("%s is not in %s", part, text);
}

/* Past the node's number, which a file does not keep. */
static const char *state_of(SenteGame *game)
{
    return strstr(sente_game_state(game), "\"rule\"");
}

static void read_text(SenteGame *game, const char *text)
{
    assert_non_null(sente_game_read(game, "text", text, strlen(text), 1));
}

/* The game is read back before each action, so stale details of the file would show. */
static void every_step_of_every_opening_survives_a_file_and_an_undo(void **state)
{
    const Handles *const handles = *state;
    SenteGame *const game = handles->game, *const copy = handles->other;
    static const char *const OPENINGS[] = {"swap2", "swap",      "swap1",   "pro",      "longpro",
                                           "rif",   "yamaguchi", "soosyrv", "taraguchi"};
    assert_true(sente_engine_set(handles->engine, "level", "2"));
    for (size_t i = 0; i < sizeof OPENINGS / sizeof *OPENINGS; i++) {
        assert_true(sente_game_start(game, "renju", "15", OPENINGS[i]));
        assert_true(sente_game_set(game, "black", "opener"));
        while (!strstr(sente_game_state(game), "\"step\": null")) {
            char turn[256];
            (void)snprintf(turn, sizeof turn, "%s", sente_think(handles->engine, game));
            for (const char *action = strtok(turn, " "); action; action = strtok(NULL, " ")) {
                read_text(copy, sente_game_write(game, ".sgf", NULL));
                assert_string_equal(state_of(copy), state_of(game));
                assert_true(sente_game_play(copy, action));
                assert_true(sente_game_undo(copy));
                assert_string_equal(state_of(copy), state_of(game));
                assert_true(sente_game_play(copy, action));
                read_text(game, sente_game_write(copy, ".sgf", NULL));
                assert_string_equal(state_of(copy), state_of(game));
            }
        }
    }
}

static void a_refused_action_takes_none_and_says_why(void **state)
{
    SenteGame *const game = ((Handles *)*state)->game;
    assert_true(sente_game_start(game, "renju", "15", "none"));
    assert_true(sente_game_play(game, "h8 a1 i8 a3 g9 a5 g10 a7"));
    assert_has(sente_game_state(game), "\"forbidden\": {\"g8\": \"double three\"}");
    assert_false(sente_game_play(game, "o1 o3 g8"));
    assert_has(sente_game_error(game), "double three");
    assert_null(strstr(sente_game_tree(game), "o1"));
    assert_false(sente_game_play(game, "white"));
    assert_false(sente_game_start(game, "renju", "5", "taraguchi"));
    assert_null(sente_game_read(game, "x.sgf", "(;B[zz])", 8, 1));
    assert_null(sente_game_read(game, "x.sgf", "(;B[aa])", 8, 2));
    assert_has(sente_game_state(game), "\"cell\": \"a7\"");
}

static void variations_and_comments_are_edited_and_written(void **state)
{
    SenteGame *const game = ((Handles *)*state)->game;
    read_text(game, "(;SZ[15]RE[W+];B[hh]C[old](;W[aa];B[ab])(;W[bb]))");
    assert_true(sente_game_go(game, 1));
    assert_true(sente_game_set(game, "comment", "new ]"));
    assert_true(sente_game_play(game, "c3"));
    assert_has(sente_game_write(game, ".sgf", NULL),
               "RE[W+1];B[hh]C[new \\]]\n(;W[aa];B[ab])\n(;W[bb])\n(;W[cc]))");
    sente_game_promote(game);
    assert_true(sente_game_go(game, 2));
    assert_true(sente_game_remove(game));
    assert_false(sente_game_go(game, 3));
    assert_has(sente_game_write(game, ".sgf", NULL), "RU[0];B[hh]C[new \\]]\n(;W[cc])\n(;W[bb]))");
}

static void a_game_ends_by_a_five_or_a_resignation(void **state)
{
    const Handles *const handles = *state;
    SenteGame *const game = handles->game;
    assert_true(sente_game_set_up(game, "a1 b2 d4 e5 d3 e3", "h8", "black"));
    assert_true(sente_game_play(game, "resign"));
    assert_string_equal(sente_game_result(game), "white");
    assert_has(sente_game_write(game, ".sgf", NULL), "RE[W+1]TE[resignation]");
    assert_true(sente_game_undo(game));
    assert_null(sente_game_result(game));
    assert_string_equal(sente_think(handles->engine, game), "c3");
    assert_true(sente_game_play(game, "c3"));
    assert_has(sente_game_state(game),
               "\"winning_line\": [\"a1\", \"b2\", \"c3\", \"d4\", \"e5\"]");
    assert_null(sente_think(handles->engine, game));
    assert_has(sente_engine_error(handles->engine), "the game is over");
}

static void it_solves_defends_and_reviews(void **state)
{
    const Handles *const handles = *state;
    SenteGame *const game = handles->game;
    assert_true(sente_game_play(game, "h8 h9 i8 g10 j8"));
    const char *const defence = sente_defend(handles->engine, game);
    assert_has(defence, "\"threat\": {");
    assert_has(defence, "\"result\": \"win\"");
    assert_true(sente_game_play(game, "o1"));
    assert_has(sente_solve(handles->engine, game, handles->other), "\"has_proof\": true");
    assert_has(sente_game_tree(handles->other), "\"kind\": \"move\"");
    assert_has(sente_analyze(handles->engine, game, 1), "\"why\": \"five follows at");
    assert_has(sente_review(handles->engine, game), "\"is_fault\": true, \"loses_by_force\": true");
}

static bool stop_at_the_third(void *context, const char *json)
{
    assert_has(json, "\"depth\":");
    return ++*(int *)context < 3;
}

static void a_watcher_stops_a_search_without_limits(void **state)
{
    const Handles *const handles = *state;
    int reports = 0;
    assert_true(sente_engine_set(handles->engine, "nodes", "0"));
    assert_false(sente_engine_set(handles->engine, "level", "11"));
    assert_false(sente_engine_set(handles->engine, "search", "other"));
    assert_true(sente_game_play(handles->game, "h8 i9 j8"));
    sente_engine_watch(handles->engine, stop_at_the_third, &reports);
    assert_true(sente_game_play(handles->game, sente_think(handles->engine, handles->game)));
    assert_true(reports >= 3);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_step_of_every_opening_survives_a_file_and_an_undo),
        TEST(a_refused_action_takes_none_and_says_why),
        TEST(variations_and_comments_are_edited_and_written),
        TEST(a_game_ends_by_a_five_or_a_resignation),
        TEST(it_solves_defends_and_reviews),
        TEST(a_watcher_stops_a_search_without_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
