/* SGF as other programs write it, as we write it, and damaged. */
#include "engine/platform/utf8.h"
#include "protocol/formats/sgf_game.h"
#include "protocol/formats/sgf_write.h"
#include "tests/unit/support/samples.h"

#include <string.h>

static Game read_good(const char *text)
{
    Game game;
    Error error = {""};
    if (sample_game(text, &game, &error) != READ_OK)
        fail_msg("%s: %s", text, error.message);
    return game;
}

static ReadStatus read_tree(const char *text, SgfTree *tree, Error *error)
{
    TextReader *reader = sample_reader(text);
    const ReadStatus status = sgf_read_tree(reader, tree, error);
    text_close(reader);
    return status;
}

static void a_runners_game_reads_with_its_unescaped_names(void **state)
{
    (void)state;
    const Game game =
        read_good("(;FF[4]GM[4]GN[1]EV[a[1] x b[2]]DT[2026.01.31 12:00:00]RU[4]SZ[15]PB[a[1]]"
                  "PW[b [x]RE[W+1]TE[White win]\n;B[hh]C[opening move];W[ic]C[153ms]\n)");
    assert_int_equal(game.position.rule, RULE_RENJU);
    assert_string_equal(game.names[BLACK], "a[1]");
    assert_string_equal(game.names[WHITE], "b [x");
    assert_string_equal(game.reason, "White win");
    assert_int_equal(game.result, RESULT_WHITE_WINS);
    assert_string_equal(game_moves(&game).text, "h8 i3");
    assert_int_equal(game.opening_length, 1);
    assert_int_equal(game.ms[1], 153);
}

static void spellings_of_one_game_agree(void **state)
{
    (void)state;
    static const char *const TEXTS[] = {
        "(;B[hh];W[ii])",
        "(;GM[4]FF[4]RU[Freestyle]XY[?];B[hh](;W[ii])(;W[aa];B[bb]))",
        "# (a comment)\n ( ; sz [ 15 ] ; b [ HH ]\n# another\n; w [ii] )",
        "(;SiZe[15]RU[];Black[hh]C[a \\] ) b];White[ii])",
        "(;B[hh]()(;W[ii]))",
        "(GM[4]SZ[15];B[hh];W[ii])",
        "( b[hh];w[ii])",
        "(;QPR[hh];QSLB[];QSLW[ii])",
        "(;XY[aa];N[ab]TR[hh]XZ[no way];B[hh]XY[aa];W[ii];C[ok])",
    };
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        const Game game = read_good(TEXTS[i]);
        assert_string_equal(game_moves(&game).text, "h8 i9");
        assert_int_equal(game.position.to_move, BLACK);
        assert_int_equal(game.position.grid.width, 15);
    }
}

static void set_up_stones_and_passes_decide_who_moves(void **state)
{
    (void)state;
    const Game game = read_good("(;SZ[20:7]AB[aa:bb][tg]AW[cc]PL[B])");
    assert_int_equal(game.position.grid.height, 7);
    assert_int_equal(grid_count(&game.position.grid, STONE_BLACK), 5);
    assert_int_equal(game.position.to_move, BLACK);
    assert_int_equal(read_good("(;AB[aa])").position.to_move, WHITE);
    const Game bare = read_good("(SZ[9]AB[cd]AW[ef][ii])"); /* No semicolon at all. */
    assert_int_equal(bare.position.grid.width, 9);
    assert_int_equal(grid_count(&bare.position.grid, STONE_WHITE), 2);
    assert_int_equal(read_good("(;B[aa];W[])").position.to_move, BLACK);
    assert_int_equal(read_good("(;B[aa];W[tt])").position.moves.count, 1);
    assert_int_equal(read_good("(;SZ[20];B[aa];W[tt])").position.moves.count, 2);

    const Game edited = read_good("(;B[aa];W[bb];AE[aa]AW[cc];B[aa])");
    assert_int_equal(grid_count(&edited.position.grid, STONE_WHITE), 2);
    assert_string_equal(game_moves(&edited).text, "a1");
}

static void what_is_said_of_the_game_may_follow_the_root(void **state)
{
    (void)state;
    const Game game = read_good("(;FF[4];SZ[19]RU[caro]PB[Al]RE[W+R];B[ss];W[aa]SZ[19:19])");
    assert_string_equal(game_moves(&game).text, "s19 a1");
    assert_int_equal(game.position.rule, RULE_CARO);
    assert_string_equal(game.names[BLACK], "Al");
    assert_int_equal(game.result, RESULT_WHITE_WINS);
    assert_int_equal(read_good("(;RE[0-1])").result, RESULT_NONE);
}

static void gomoku_quests_opening_is_played(void **state)
{
    (void)state;
    const Game game = read_good("(;GM[4];QPR[cc,dd,ce];QSLW[aa];B[bb])");
    assert_string_equal(game_moves(&game).text, "c3 d4 c5 a1 b2");
    assert_true(game_alternates_from_empty(&game));
    assert_int_equal(game.opening_length, 3);
}

static void text_is_decoded_by_the_charset_of_its_game(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"(;CA[Shift_JIS]PB[\x83\\\x83]\x94\\]", "ソゾ能"},
        {"(;PB[\x83\\]\nCA[ shift_jis ]", "ソ"},
        {"(;CA[Big5]PB[\xA5\\\\]]", "功]"},
        {"(;CA[GBK]PB[\x81]]", "乚"},
        {"(;CA[gb2312]PB[\xCE\xE5\xD7]", "五\xEF\xBF\xBD"},
        {"(;CA[ISO-8859-1]PB[Ren\xE9]", "René"},
        {"(;PB[René\\];]", "René];"},
        {"(;CA[no such]PB[René]", "René"},
    };
    Buffer text = {0};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        buffer_printf(&text, "%sRU[4];B[aa])\n", CASES[i][0]);
    const GameDefaults defaults = game_defaults();
    GameFile file;
    game_file_start(&file, sample_reader(text.bytes), &defaults);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Game game;
        Error error;
        assert_int_equal(game_file_next(&file, &game, &error), READ_OK);
        assert_string_equal(game.names[BLACK], CASES[i][1]);
        assert_int_equal(game.position.rule, RULE_RENJU);
        assert_int_equal(game.position.moves.count, 1);
    }
    game_file_close(&file);
    buffer_free(&text);

    const Game saved_again = read_good("\xEF\xBB\xBF(;CA[GBK]PB[五])");
    assert_string_equal(saved_again.names[BLACK], "五");
}

static void variations_keep_their_order(void **state)
{
    (void)state;
    SgfTree tree = {0};
    Error error;
    assert_int_equal(read_tree("(;C[r](;C[a];C[b](;C[c])(;C[d]))(;C[e])(;C[f]))", &tree, &error),
                     READ_OK);
    static const SgfNode LINKS[] = {{.parent = -1, 1, -1, 0, 1, 1}, {.parent = 0, 2, 5, 1, 1, 1},
                                    {.parent = 1, 3, -1, 2, 1, 1},  {.parent = 2, -1, 4, 3, 1, 1},
                                    {.parent = 2, -1, -1, 4, 1, 1}, {.parent = 0, -1, 6, 5, 1, 1},
                                    {.parent = 0, -1, -1, 6, 1, 1}};
    assert_int_equal(tree.node_count, 7);
    assert_memory_equal(tree.nodes, LINKS, sizeof LINKS);
    assert_string_equal(sgf_find(&tree, 5, "C"), "e");
    assert_null(sgf_find(&tree, 5, "B"));
    sgf_tree_free(&tree);
}

static void a_bad_game_is_named_by_line_and_the_next_still_reads(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"(;B[hh]\n;W[hh])", "sample:3: move 2: h8 is already occupied"},
        {"(;B[zz])", "sample:2: B[zz] is not a point of the 15x15 board"},
        {"(;B[h])", "B[h] is not a point"},
        {"(;B[aa]W[bb])", "one node holds two moves"},
        {"(;AB[aa]AW[aa])", "a1 is set up in two ways"},
        {"(;SZ[23])", "from 5 to 22"},
        {"(;RU[Japanese])", "unknown rule RU[Japanese]"},
        {"(;GM[2])", "another game"},
        {"(;PL[x])", "neither B nor W"},
        {"(;B;W[aa])", "B has no value"},
        {"(;[aa])", "no property name"},
        {"(;B[aa]!)", "unexpected '!'"},
        {"(;B[aa](;W[bb]);W[cc])", "follows a variation"},
        {"(;B[aa]", "a new game starts"},
        {";B[aa])", "outside any game"},
        {"SZ[9]AB[aa])", "outside any game"},
        {"(;SZ[9];B[aa]\n;SZ[11])", "sample:3: SZ[11] contradicts an earlier SZ"},
        {"(;RU[renju]RU[0])", "RU[0] contradicts an earlier RU"},
        {"(;;OPEN[aa,bb];B[cc])", "OPEN[aa,bb] stands in place of a move"},
        {"(;QPR[aa,b])", "QPR[aa,b] is not a point"},
        {"(;QPR[aa,aa])", "move 2: a1 is already occupied"},
        {"(;C[\x83\\];B[aa])", "name the right one"},
        {"(;CA[GB2312]C[\x81\\];B[aa])", "name the right one"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Buffer text = {0};
        buffer_printf(&text, "(;B[aa]) Some prose (with brackets).\nGame #2 %s\n(;FF[4];B[cc])",
                      CASES[i][0]);
        const GameDefaults defaults = game_defaults();
        GameFile file;
        Game game;
        Error error;
        game_file_start(&file, sample_reader(text.bytes), &defaults);
        assert_int_equal(game_file_next(&file, &game, &error), READ_OK);
        assert_int_equal(game_file_next(&file, &game, &error), READ_BAD);
        assert_contains(error.message, CASES[i][1]);
        assert_int_equal(game_file_next(&file, &game, &error), READ_OK);
        assert_string_equal(game_moves(&game).text, "c3");
        assert_int_equal(game_file_next(&file, &game, &error), READ_END);
        game_file_close(&file);
        buffer_free(&text);
    }
}

static Game awkward_game(void)
{
    Game game = read_good("(;SZ[9:22]RU[caro6]AB[aa]AW[iv];W[bb];B[];W[cc]C[12ms];B[dd];W[])");
    utf8_copy_line(game.names[BLACK], GAME_TEXT_SIZE, "x](;FF[4]\\");
    utf8_copy_line(game.names[WHITE], GAME_TEXT_SIZE, "連珠 [");
    game.result = RESULT_DRAW;
    game.opening_length = 1;
    return game;
}

static void a_written_game_reads_back_whole(void **state)
{
    (void)state;
    const Game game = awkward_game();
    Buffer text = {0};
    sgf_write_game(&text, &game);
    const Game copy = read_good(text.bytes);
    assert_memory_equal(&copy, &game, sizeof game);
    buffer_free(&text);
}

static void a_time_within_an_opening_rule_is_kept(void **state)
{
    (void)state;
    static const char *const ROOTS[] = {"OR[Swap2]", "XC[1]", "RU[4]OR[Taraguchi-10]SW[R-]"};
    for (size_t i = 0; i < sizeof ROOTS / sizeof *ROOTS; i++) {
        Buffer text = {0};
        buffer_printf(&text, "(;%s;B[hh];W[hi]C[12ms];B[ii])", ROOTS[i]);
        const Game game = read_good(text.bytes);
        buffer_clear(&text);
        sgf_write_game(&text, &game);
        assert_contains(text.bytes, ";B[hh]C[opening move];W[hi]C[12ms];B[ii]C[opening move])");
        assert_int_equal(read_good(text.bytes).opening_length, 3);
        buffer_free(&text);
    }
}

static void another_programs_xc_makes_no_opening(void **state)
{
    (void)state;
    const Game plain = read_good("(;;B[hh];W[hi];B[ii])");
    const Game marked = read_good("(;XC[7];B[hh];W[hi];B[ii])");
    assert_memory_equal(&marked, &plain, sizeof plain);
}

static void a_file_cut_at_any_byte_says_where_the_whole_games_end(void **state)
{
    (void)state;
    const Game game = awkward_game();
    Buffer text = {0};
    sgf_write_game(&text, &game);
    const size_t second = text.length;
    sgf_write_game(&text, &game);

    SgfTree tree = {0};
    for (size_t size = second + 1; size < text.length - 1; size++) {
        Error error;
        TextReader *reader = text_open_memory("cut", text.bytes, size, &error);
        assert_int_equal(sgf_read_tree(reader, &tree, &error), READ_OK);
        assert_int_equal(tree.end_offset, second - 1);
        assert_int_equal(sgf_read_tree(reader, &tree, &error), READ_CUT);
        assert_int_equal(tree.start_offset, second);
        text_close(reader);
    }
    sgf_tree_free(&tree);
    buffer_free(&text);
}

static ReadStatus read_repeated(const char *start, const char *part, int count, const char *closer,
                                Error *error)
{
    Buffer text = {0};
    buffer_add(&text, start);
    for (int i = 0; i < 2 * count; i++)
        buffer_add(&text, i < count ? part : closer);
    buffer_add(&text, *start ? "C[])" : "");
    SgfTree tree = {0};
    const ReadStatus status = read_tree(text.bytes, &tree, error);
    sgf_tree_free(&tree);
    buffer_free(&text);
    return status;
}

static void limits_are_met_and_refused_beyond(void **state)
{
    (void)state;
    Error error;
    assert_int_equal(read_repeated("", "(;", SGF_MAX_NESTING, ")", &error), READ_OK);
    assert_int_equal(read_repeated("", "(;", SGF_MAX_NESTING + 1, ")", &error), READ_FAILED);
    assert_string_equal(error.message, "sample:1: more than 10000 nested variations");
    assert_int_equal(read_repeated("(;C[", "x", SGF_MAX_VALUE_BYTES - 2, "", &error), READ_OK);
    assert_int_equal(read_repeated("(;C[", "x", SGF_MAX_VALUE_BYTES, "", &error), READ_FAILED);
    assert_contains(error.message, "bytes in one value");
    assert_int_equal(read_repeated("", "xy", SGF_MAX_VALUE_BYTES / 2 + 1, "", &error), READ_FAILED);
    assert_contains(error.message, "this is not SGF");
}

static void many_games_share_one_trees_memory(void **state)
{
    (void)state;
    enum { GAME_COUNT = 20000 };
    Buffer text = {0};
    for (int i = 0; i < GAME_COUNT; i++)
        buffer_add(&text, "(;B[hh];W[ii])\r\n");
    TextReader *reader = sample_reader(text.bytes);
    SgfTree tree = {0};
    Error error;
    int count = 0;
    while (sgf_read_tree(reader, &tree, &error) == READ_OK)
        assert_int_equal(tree.start_offset, 16 * count++);
    assert_int_equal(count, GAME_COUNT);
    assert_true(tree.node_capacity < 100 && tree.texts.capacity < 200);
    sgf_tree_free(&tree);
    text_close(reader);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runners_game_reads_with_its_unescaped_names),
        cmocka_unit_test(spellings_of_one_game_agree),
        cmocka_unit_test(set_up_stones_and_passes_decide_who_moves),
        cmocka_unit_test(what_is_said_of_the_game_may_follow_the_root),
        cmocka_unit_test(gomoku_quests_opening_is_played),
        cmocka_unit_test(text_is_decoded_by_the_charset_of_its_game),
        cmocka_unit_test(variations_keep_their_order),
        cmocka_unit_test(a_bad_game_is_named_by_line_and_the_next_still_reads),
        cmocka_unit_test(a_written_game_reads_back_whole),
        cmocka_unit_test(a_time_within_an_opening_rule_is_kept),
        cmocka_unit_test(another_programs_xc_makes_no_opening),
        cmocka_unit_test(a_file_cut_at_any_byte_says_where_the_whole_games_end),
        cmocka_unit_test(limits_are_met_and_refused_beyond),
        cmocka_unit_test(many_games_share_one_trees_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
