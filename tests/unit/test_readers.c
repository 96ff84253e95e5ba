/* Pos strings, .psq, openings, and the ways in which text files are saved. */
#include "engine/platform/file.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/names.h"
#include "protocol/formats/openings.h"
#include "protocol/formats/psq.h"
#include "tests/unit/support/random_game.h"
#include "tests/unit/support/samples.h"

#include <string.h>

static void every_cell_name_reads_back(void **state)
{
    (void)state;
    for (Point point = {0, 0}; point.y < MAX_SIDE; point.y++)
        for (point.x = 0; point.x < MAX_SIDE; point.x++)
            assert_true(point_equals(point_named(cell_name(point).text), point));
    assert_string_equal(cell_name((Point){8, 9}).text, "i10");
}

static void a_bad_pos_string_changes_nothing(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"i9h8", "move 3: h8 is already occupied"},
        {"p1", "move 2: p1 is off the 15x15 board"},
        {"a0", "move 2: a0 is off the 15x15 board"},
        {"i9j", "move 3: 'j' is not a cell such as h8"},
        {"a100", "move 2: 'a100' is not a cell such as h8"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Position position = position_after(RULE_FREESTYLE, "h8");
        Error error;
        assert_false(pos_play(&position, CASES[i][0], &error));
        assert_string_equal(error.message, CASES[i][1]);
        assert_int_equal(grid_count(&position.grid, STONE_NONE), 224);
    }
}

static void rules_go_by_name_and_number(void **state)
{
    (void)state;
    static const char *const NUMBERS[RULE_COUNT] = {"0", "1", "4", "9", "8"};
    Rule rule;
    Error error;
    for (Rule i = 0; i < (Rule)RULE_COUNT; i++) {
        assert_true(rule_parse(NUMBERS[i], &rule, &error) && rule == i);
        assert_true(rule_parse(rule_name(i), &rule, &error) && rule == i);
        assert_true(rule_find_in_text(rule_name(i), &rule) && rule == i);
    }
    assert_false(rule_parse("2", &rule, &error));
}

typedef struct {
    const char *line_end;
    int unit_bytes;
    bool is_big_endian, has_mark;
} Saving;

static void add_character(Buffer *out, uint32_t character, const Saving *saving)
{
    if (saving->unit_bytes == 1) {
        utf8_add(out, character);
    } else if (character > 0xFFFF) {
        add_character(out, 0xD800 + ((character - 0x10000) >> 10), saving);
        add_character(out, 0xDC00 + (character & 0x3FF), saving);
    } else {
        buffer_add_char(out, (char)(character >> (saving->is_big_endian ? 8 : 0)));
        buffer_add_char(out, (char)(character >> (saving->is_big_endian ? 0 : 8)));
    }
}

static ReadStatus read_as_saved(const char *text, const Saving *saving, Game *game, Error *error)
{
    Buffer bytes = {0};
    if (saving->has_mark)
        add_character(&bytes, 0xFEFF, saving);
    while (*text) {
        const uint32_t character = utf8_next(&text);
        if (character != '\n')
            add_character(&bytes, character, saving);
        for (const char *end = saving->line_end; character == '\n' && *end; end++)
            add_character(&bytes, (uint32_t)*end, saving);
    }
    const GameDefaults defaults = game_defaults();
    GameFile file;
    game_file_start(&file, text_open_memory("f", bytes.bytes, bytes.length, error), &defaults);
    const ReadStatus status = game_file_next(&file, game, error);
    game_file_close(&file);
    buffer_free(&bytes);
    return status;
}

static void how_a_file_was_saved_changes_nothing(void **state)
{
    (void)state;
    static const Saving SAVINGS[] = {
        {"\n", 1, false, false},  {"\r\n", 1, false, true}, {"\r", 1, false, false},
        {"\r\n", 2, false, true}, {"\r\n", 2, true, true},
    };
    static const char *const TEXTS[] = {
        "# 連珠\n\n  H8 i9\tJ10  # a note\n",
        "\n0, 0;1\t+1 ,\xC2\xA0 2,2,;;",
        "\n# saved\nPISKVORKY 15 X 15 , 11:11 , 0\n8,8\n\n 9, 9, 5 \n10,10,0\n連😀\n2\n-1\n\x1A",
        "# saved\n(;SZ[15]PB[連\\\n😀]\n;B[hh]\n;W[ii];B[jj])\n",
    };
    for (size_t i = 0; i < sizeof SAVINGS / sizeof *SAVINGS; i++) {
        Game game;
        Error error;
        for (size_t j = 0; j < sizeof TEXTS / sizeof *TEXTS; j++) {
            assert_int_equal(read_as_saved(TEXTS[j], &SAVINGS[i], &game, &error), READ_OK);
            assert_string_equal(game_moves(&game).text, "h8 i9 j10");
            assert_string_equal(game.names[BLACK], j >= 2 ? "連😀" : "");
        }
        assert_int_equal(read_as_saved("# 1\n\nh8h8\n", &SAVINGS[i], &game, &error), READ_BAD);
        assert_string_equal(error.message, "f:3: move 2: h8 is already occupied");
    }
}

static void psq_trailers_give_names_rule_and_result(void **state)
{
    (void)state;
    Game game;
    Error error;
    assert_int_equal(
        sample_game("Piskvorky 20x9, 7:7, 1\n20,9,431\n5in1.exe\nC#\n0\n", &game, &error), READ_OK);
    assert_string_equal(game_moves(&game).text, "t9");
    assert_string_equal(game.names[WHITE], "5in1.exe");
    assert_string_equal(game.names[BLACK], "C#");
    assert_int_equal(game.result, RESULT_NONE);

    assert_int_equal(
        sample_game("Piskvorky 15x15, 11:11, 0\n1,1,0\n1,1,9\na\nb\n-1\n2,Renju\n", &game, &error),
        READ_OK);
    assert_int_equal(game.position.rule, RULE_RENJU);
    assert_int_equal(game.position.moves.count, 1);
    assert_int_equal(game.result, RESULT_BLACK_WINS);
}

static Game read_psq(const char *moves, const char *trailer)
{
    Buffer text = {0};
    buffer_printf(&text, "Piskvorky 15x15, 11:11, 0\n%s%s", moves, trailer);
    Game game;
    Error error = {""};
    if (sample_game(text.bytes, &game, &error) != READ_OK)
        fail_msg("%s: %s", text.bytes, error.message);
    buffer_free(&text);
    return game;
}

static void a_psq_reads_alike_from_any_spreadsheet(void **state)
{
    (void)state;
    static const char *const TEXTS[] = {
        "Piskvorky 9x9, 1:1, 1\n3,4,0 # given\n5,6,70\nTeam #2\n1#Ann\n-1\n2,Renju # lost\n",
        "Piskvorky 9x9; 1:1; 1\n3;4;0\n5;6;70\n;;\nTeam #2;;\n1#Ann;;\n-1;;\n2;Renju;\n",
        "Piskvorky 9x9\t1:1\t1\n3\t4\t0\n5 6 70\nTeam #2\t\t\n1#Ann\n-1\n2\tRenju\n",
        ("\"Piskvorky 9x9\",\"1:1\",\"1\"\n\"3\",\"4\",\"0\"\n\"5\",\"6\",\"70\"\n"
         "\"Team #2\",\"\"\n\"1#Ann\"\n\"-1\"\n\"2\",\"Renju\"\n"),
    };
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        Game game;
        Error error;
        assert_int_equal(sample_game(TEXTS[i], &game, &error), READ_OK);
        assert_string_equal(game_moves(&game).text, "c4 e6");
        assert_string_equal(game.names[WHITE], "Team #2");
        assert_string_equal(game.names[BLACK], "1#Ann");
        assert_int_equal(game.position.rule, RULE_RENJU);
        assert_int_equal(game.result, RESULT_BLACK_WINS);
    }
}

static void a_league_is_known_by_the_rule_in_its_name(void **state)
{
    (void)state;
    assert_int_equal(read_psq("", "-1\n0,Unlimited").position.rule, RULE_STANDARD);
    assert_int_equal(read_psq("", "-1\n0,Standard Renju").position.rule, RULE_RENJU);
    assert_int_equal(read_psq("", "a\nb\n0,Free caro").position.rule, RULE_CARO);

    const GameDefaults forced = {.rule = RULE_CARO6, .forces_rule = true};
    TextReader *reader = sample_reader("Piskvorky 15x15\n1,1\n-1\n1,Blitz");
    Game game;
    Error error;
    assert_true(psq_read(reader, &forced, &game, &error));
    assert_int_equal(game.position.rule, RULE_CARO6);
    text_close(reader);
}

static void psq_times_tell_the_opening_and_so_the_winner(void **state)
{
    (void)state;
    static const struct {
        const char *moves, *trailer;
        int opening_length;
        GameResult result;
    } CASES[] = {
        {"1,1,0\n2,2,0\n3,3,9\n4,4,0\n", "-1\n1,Renju", 2, RESULT_BLACK_WINS},
        {"1,1,0\n2,2,0\n3,3,9\n4,4,0\n", "-1\n2,Renju", 2, RESULT_WHITE_WINS},
        {"1,1,0\n2,2,7\n", "-1\n1,Renju", 1, RESULT_WHITE_WINS},
        {"1,1,0\n2,2,0\n3,3,0\n", "-1\n2,Renju", 0, RESULT_BLACK_WINS},
        {"1,1\n2,2\n", "0", 0, RESULT_NONE},
        {"1,1,4\n", "a\nb\n15", 0, RESULT_BLACK_WINS},
        {"1,1,4\n", "2.0\n2024-05\n-1\n-1,renju", 0, RESULT_NONE},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const Game game = read_psq(CASES[i].moves, CASES[i].trailer);
        assert_int_equal(game.opening_length, CASES[i].opening_length);
        assert_int_equal(game.result, CASES[i].result);
    }
}

static void a_written_psq_keeps_any_result_and_opening(void **state)
{
    (void)state;
    const Position position = position_after(RULE_STANDARD, "h8i9j10k11");
    for (int count = 0; count <= position.moves.count; count++) {
        for (int given = 0; given <= count; given++) {
            for (GameResult result = RESULT_NONE; result <= RESULT_DRAW; result++) {
                Game game, copy;
                Error error;
                game_start(&game, RULE_STANDARD, 15, 15);
                for (int i = 0; i < count; i++)
                    game_play(&game, position.moves.points[i], i < given ? 5 : 0);
                game.opening_length = given;
                game.result = result;
                if (count % 2)
                    strcpy(game.names[WHITE], "Player");
                Buffer text = {0};
                assert_true(psq_write(&text, &game, &error));
                assert_int_equal(sample_game(text.bytes, &copy, &error), READ_OK);
                assert_int_equal(copy.result, result);
                assert_int_equal(copy.position.rule, RULE_STANDARD);
                assert_int_equal(copy.opening_length, given < count ? given : 0);
                buffer_free(&text);
            }
        }
    }
}

static void a_damaged_psq_is_refused_at_its_line(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"Piskvorky 99x99, 1:1, 0", "sample:1: board size"},
        {"Piskvorky 15x15\n1,1\n0,3\n", "sample:3: 0,3 is off the 15x15 board"},
        {"Piskvorky 15x15\n1,1\n1,1\n2,2\n", "sample:3: a1 is already occupied"},
        {"Piskvorky 15x15\n1,1\n2.2\n3,3\n", "sample:3: '2.2' is not a move"},
        {"Piskvorky 15x15\n1:1\n2:2\n", "sample:2: '1:1' is not a move"},
        {"Piskvorky 15x15\nh8\ni9\nj10\n", "sample:4: 'j10' follows the names"},
        {"Piskvorky 15x15\n1,1\na\nb\n-1\n1,Blitz\n", "sample:6: unknown league 'Blitz'"},
        {"Piskvorky 15x15\n1,1\n2,2,x\na\nb\n", "sample:3: '2,2,x' is not a move"},
        {"Piskvorky 15x15\n1,1\n2,", "sample:3: '2' is not a move"},
        {"Piskvorky 15x15\n1,1\n-1\nPiskvorky 15x15\n2,2\n", "holds only one"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Game game;
        Error error;
        assert_int_equal(sample_game(CASES[i][0], &game, &error), READ_BAD);
        assert_contains(error.message, CASES[i][1]);
    }
}

static void a_written_psq_keeps_names_from_passing_as_moves(void **state)
{
    (void)state;
    const Position position = position_after(RULE_CARO6, "h3i9");
    Game game;
    Error error;
    Buffer text = {0};
    game = (Game){.position = position};
    strcpy(game.names[BLACK], "1,2");
    strcpy(game.names[WHITE], "a\n3,4");
    assert_true(psq_write(&text, &game, &error));
    assert_string_equal(text.bytes, "Piskvorky 15x15, 11:11, 0\r\n8,3,1\r\n9,9,0\r\n"
                                    "_1,2\r\na 3,4\r\n-1\r\n-1,caro6\r\n");
    assert_int_equal(sample_game(text.bytes, &game, &error), READ_OK);
    assert_int_equal(game.position.rule, RULE_CARO6);

    grid_set(&game.position.grid, (Point){0, 0}, STONE_WHITE);
    assert_false(psq_write(&text, &game, &error));
    buffer_free(&text);
}

static bool read_openings(const char *text, Rule rule, int side, OpeningList *list, Error *error)
{
    TextReader *reader = sample_reader(text);
    const bool is_read = openings_read(reader, rule, side, side, list, error);
    text_close(reader);
    return is_read;
}

static void offsets_count_from_the_centre(void **state)
{
    (void)state;
    OpeningList list;
    Error error;
    Position position;
    assert_true(read_openings("k11a1t20\n0,0, -10,-10, 9,9\n", RULE_FREESTYLE, 20, &list, &error));
    assert_int_equal(list.count, 2);
    openings_position(&list, 1, &position);
    assert_string_equal(pos_text(position.moves.points, position.moves.count).text, "k11a1t20");
    openings_free(&list);

    Buffer text = {0};
    opening_write_offsets(&text, &position);
    assert_string_equal(text.bytes, "0,0, -10,-10, 9,9");
    buffer_free(&text);
}

static void bad_openings_are_refused(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"# none\n", "sample holds no openings"},
        {"h8\n0,0, 8,0\n", "sample:2: move 2: the offset 8,0 is off the 15x15 board"},
        {"0,0, 1\n", "sample:1: move 2: '1' is not an offset such as -1,2"},
        {"0,0,0,0", "sample:1: move 2: the offset 0,0 is already occupied"},
        {"a1b1a2b2a3b3a4b4a5", "sample:1: move 9: a5 already wins the game"},
        {"f8a1g8a3h6a5h7a7h8", "sample:1: move 9: h8 is forbidden (double three)"},
    };
    OpeningList list;
    Error error;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_false(read_openings(CASES[i][0], RULE_RENJU, 15, &list, &error));
        assert_string_equal(error.message, CASES[i][1]);
    }
    Buffer endless = {0};
    buffer_printf(&endless, "h8\n%*s", TEXT_MAX_LINE_BYTES + 1, "h8");
    assert_false(read_openings(endless.bytes, RULE_RENJU, 15, &list, &error));
    assert_string_equal(error.message, "sample:2: the line is longer than 65536 bytes");
    buffer_free(&endless);
}

/* Plays until the mover can win, as the plain rules see it, and does so. */
static Position random_won_game(Random *random, Rule rule)
{
    Position position;
    position_start(&position, rule, DEFAULT_SIDE, DEFAULT_SIDE);
    for (Point move;; position_play(&position, move)) {
        for (move.y = 0; move.y < DEFAULT_SIDE; move.y++) {
            for (move.x = 0; move.x < DEFAULT_SIDE; move.x++) {
                if (grid_at(&position.grid, move) == STONE_NONE &&
                    position_judge(&position, move) == VERDICT_WINS) {
                    position_play(&position, move);
                    return position;
                }
            }
        }
        assert_true(random_game_move(random, &position, &move));
    }
}

static void games_as_the_judge_writes_them_replay_to_their_result(void **state)
{
    (void)state;
    static const char *const LEAGUES[] = {"Freestyle", "Standard", "Renju", "Caro"};
    Random random = {1};
    for (int i = 0; i < 40; i++) {
        const Rule rule = (Rule)(i % 4);
        const Position won = random_won_game(&random, rule);
        const GameResult result = result_won_by(opponent(won.to_move));
        Buffer text = {0};
        buffer_add(&text, "Piskvorky 15x15, 11:11, 0\r\n");
        for (int move = 0; move < won.moves.count; move++)
            buffer_printf(&text, "%d,%d,7\r\n", won.moves.points[move].x + 1,
                          won.moves.points[move].y + 1);
        buffer_printf(&text, "a.zip\r\nb.zip\r\n-1\r\n%d,%s\r\n",
                      result == RESULT_BLACK_WINS ? 1 : 2, LEAGUES[rule]);

        Game game;
        Error error;
        assert_int_equal(sample_game(text.bytes, &game, &error), READ_OK);
        assert_int_equal(game.position.rule, rule);
        assert_int_equal(game.result, result);
        assert_string_equal(game_moves(&game).text,
                            pos_spaced_text(won.moves.points, won.moves.count).text);
        buffer_free(&text);
    }
}

static void long_collections_of_puzzles_and_openings_read_whole(void **state)
{
    (void)state;
    enum { COUNT = 1000 };
    for (int is_sgf = 0; is_sgf < 2; is_sgf++) {
        Buffer text = {0};
        for (int i = 0; i < COUNT; i++) {
            if (is_sgf)
                buffer_printf(&text, "(;GM[4]SZ[15]AB[ao][bo]AW[oo]PL[W];W[%ca])\n", 'a' + i % 15);
            else
                buffer_printf(&text, "%d,-7, 0,0\n", i % 15 - 7);
        }
        const GameDefaults defaults = game_defaults();
        GameFile file;
        Game game;
        Error error;
        game_file_start(&file, sample_reader(text.bytes), &defaults);
        for (int i = 0; i < COUNT; i++) {
            assert_int_equal(game_file_next(&file, &game, &error), READ_OK);
            assert_true(point_equals(game.position.moves.points[0], (Point){i % 15, 0}));
        }
        assert_int_equal(game_file_next(&file, &game, &error), READ_END);
        game_file_close(&file);
        buffer_free(&text);
    }
}

static void open_public(GameFile *file, const char *path)
{
    const GameDefaults defaults = game_defaults();
    Error error;
    TextReader *reader = text_open(path, &error);
    assert_non_null(reader);
    game_file_start(file, reader, &defaults);
}

static void public_games_replay_to_the_result_in_their_names(void **state)
{
    (void)state;
    static const char *const FOLDERS[] = {[RULE_FREESTYLE] = "games/2021-freestyle20",
                                          [RULE_STANDARD] = "games/2021-standard",
                                          [RULE_RENJU] = "games/2021-renju",
                                          [RULE_CARO] = "games/2025-caro"};
    static const GameResult BY_DIGIT[] = {RESULT_DRAW, RESULT_BLACK_WINS, RESULT_WHITE_WINS};
    int finished = 0, unfinished = 0;
    for (Rule rule = RULE_FREESTYLE; rule <= RULE_CARO; rule++) {
        PathList files = {0};
        Error error;
        assert_true(path_list_add_folder(&files, public_data(FOLDERS[rule]).text, &error));
        for (int i = 0; i < files.count; i++) {
            GameFile file;
            Game game;
            open_public(&file, files.paths[i]);
            assert_int_equal(game_file_next(&file, &game, &error), READ_OK);
            game_file_close(&file);
            assert_int_equal(game.position.rule, rule);

            const GameOutcome outcome = game_outcome(&game);
            assert_int_equal(outcome.move_count, game.position.moves.count);
            unfinished += outcome.result == RESULT_NONE;
            assert_int_equal(game.result, BY_DIGIT[strrchr(files.paths[i], '_')[1] - '0']);
            finished += outcome.result == game.result;
        }
        path_list_free(&files);
    }
    assert_int_equal(finished, 346);
    assert_int_equal(unfinished, 20);
}

static int count_public_games(const char *name)
{
    const DataPath path = public_data(name);
    GameFile file;
    Game game;
    Error error;
    open_public(&file, path.text);
    int count = 0;
    while (game_file_next(&file, &game, &error) == READ_OK)
        count++;
    game_file_close(&file);
    return count;
}

static void public_puzzles_and_openings_read(void **state)
{
    (void)state;
    assert_int_equal(count_public_games("puzzles/renju-vcf.sgf"), 1000);
    assert_int_equal(count_public_games("puzzles/renju-vct.sgf"), 300);
    assert_int_equal(count_public_games("puzzles/gomocup-wins.sgf"), 300);
    assert_int_equal(count_public_games("puzzles/gomocup-lost.sgf"), 293);
    assert_int_equal(count_public_games("openings/gomocup-2025-renju.txt"), 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_name_reads_back),
        cmocka_unit_test(a_bad_pos_string_changes_nothing),
        cmocka_unit_test(rules_go_by_name_and_number),
        cmocka_unit_test(how_a_file_was_saved_changes_nothing),
        cmocka_unit_test(psq_trailers_give_names_rule_and_result),
        cmocka_unit_test(a_psq_reads_alike_from_any_spreadsheet),
        cmocka_unit_test(a_league_is_known_by_the_rule_in_its_name),
        cmocka_unit_test(psq_times_tell_the_opening_and_so_the_winner),
        cmocka_unit_test(a_written_psq_keeps_any_result_and_opening),
        cmocka_unit_test(a_damaged_psq_is_refused_at_its_line),
        cmocka_unit_test(a_written_psq_keeps_names_from_passing_as_moves),
        cmocka_unit_test(offsets_count_from_the_centre),
        cmocka_unit_test(bad_openings_are_refused),
        cmocka_unit_test(games_as_the_judge_writes_them_replay_to_their_result),
        cmocka_unit_test(long_collections_of_puzzles_and_openings_read_whole),
        cmocka_unit_test(public_games_replay_to_the_result_in_their_names),
        cmocka_unit_test(public_puzzles_and_openings_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
