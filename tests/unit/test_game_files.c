/* Players' files: each format's reader, and whole trees through SGF and .lib. */
#include "engine/platform/random.h"
#include "protocol/formats/renlib.h"
#include "protocol/formats/sgf_format.h"
#include "tests/unit/support/samples.h"

#include <stdio.h>
#include <string.h>

#define BYTES(text) text, sizeof(text) - 1
#define LIBRARY "\xFFRenLib\xFF\x03\x04\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"
#define IS_ERROR " is a spreadsheet's error, where a move should be"
#define TAGS "[Black \"ann\"]\n[White \"bob #2\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n"

typedef struct {
    const char *bytes;
    size_t count;
    const char *expected;
} Case;

static void open_bytes(GameFile *file, const char *bytes, size_t count, GameDefaults defaults)
{
    Error error;
    game_file_start(file, text_open_memory("f", bytes, count, &error), &defaults);
}

/* Each game as SGF from its rule on, and each error, on one line. */
static void expect(const Case *cases, size_t count, GameDefaults defaults)
{
    for (size_t i = 0; i < count; i++) {
        GameFile file;
        Game game;
        Error error;
        Buffer all = {0};
        open_bytes(&file, cases[i].bytes, cases[i].count, defaults);
        for (ReadStatus status; (status = game_file_next(&file, &game, &error)) != READ_END;) {
            Buffer sgf = {0};
            if (status == READ_OK)
                assert_true(SGF_FORMAT.write(&sgf, &game, &file.reading.tree, NULL, &error));
            for (const char *text = sgf.bytes ? strstr(sgf.bytes, "RU[") : error.message; *text;
                 text++)
                if (*text != '\n')
                    buffer_add_char(&all, *text);
            buffer_free(&sgf);
        }
        assert_string_equal(buffer_text(&all), cases[i].expected);
        game_file_close(&file);
        buffer_free(&all);
    }
}

#define EXPECT(cases, defaults) expect(cases, sizeof(cases) / sizeof *(cases), defaults)

static void pasted_lists_read_alike(void **state)
{
    (void)state;
    static const char *const LISTS[] = {"1. h8 i9 2. j10",
                                        "1.H8 2.I9 3.J10 1-0",
                                        "1) h8, i9\n2) j10",
                                        "1. h8\n1... i9\n2. j10",
                                        "h8-i9-j10",
                                        "h8_i9_j10",
                                        "h8;i9;j10 resigns",
                                        "Ann - Bob: h8 i9 j10",
                                        "1. h8 i9 2.\nj10",
                                        "Club night, 2024-05-01\n\n\"h8\",\"i9\",\"j10\",,\n,,,\n",
                                        "１．ｈ８，Ｉ９　２。ｊ１０",
                                        "０，０，１，１，２，２",
                                        "0E+00,0.00E+00,1,1,2,2",
                                        "White,Black,No\ni9,h8,1\n,j10,2\n",
                                        "No;White;Black\n1;i9;h8\n2;;j10\n",
                                        "黑\t白\t手\nh8\ti9\t1\nj10\t\t2\n",
                                        "Black,White,Opening\n0,0,1,1,2,2",
                                        "1. h8 i9\n2. j10 white resigns",
                                        "1. H8 I9\nJ10 resigns",
                                        "1. H8 I9\r\nJ10 BLACK WINS\r\n",
                                        "1. h8 i9 2. j10\n4. Resigns\n",
                                        "#NUMBERS!\n#Nice!\nh8 i9 j10 #good!",
                                        "D4 Kagetsu\nh8i9j10",
                                        "No;Black;White\n1;h8;i9\n2;j10;\n",
                                        "```\nh8 i9 j10\n```\n",
                                        "Openings\n\"0\",\"0\",\"1\",\"1\",\"2\",\"2\"\n;;;\n"};
    for (size_t i = 0; i < sizeof LISTS / sizeof *LISTS; i++)
        expect(&(Case){LISTS[i], strlen(LISTS[i]), "RU[0];B[hh];W[ii];B[jj])"}, 1, game_defaults());
}

static void lists_lose_no_move_in_silence(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {BYTES("h8 pass pass i9"), "RU[0];B[hh];W[];B[];W[ii])"},
        {BYTES("1. h8 i9\nSecond game\n1. h8 h9"), "RU[0];B[hh];W[ii])RU[0];B[hh];W[hi])"},
        {BYTES("1. h8i9j10\n2. h8h9g7\n"), "RU[0];B[hh];W[ii];B[jj])RU[0];B[hh];W[hi];B[gg])"},
        {BYTES("1. h8 i9\n4. j10 k11\n5. a1"),
         "f:2: move 3: it is numbered 4, so a move is missing or mistyped"},
        {BYTES("h8 ii\nh8"), "f:1: move 2: 'ii' is not a cell such as h8RU[0];B[hh])"},
        {BYTES("n/a,0,1,1\n0,0"), "f:1: move 1: 'n/a,0,1,1' is not an offset such as -1,2 (numbers "
                                  "are read as offsets from the centre, not as cells)RU[0];B[hh])"},
        {BYTES("(2),1-,\"(1.00)\",−1"), "RU[0];B[fg];W[gg])"},
        {BYTES("0,0,1,1E+01"), "f:1: move 2: '1,1E+01' is not an offset such as -1,2 (numbers are "
                               "read as offsets from the centre, not as cells)"},
        {BYTES("#DIV/0!,0,1,1\n0,0"), "f:1: #DIV/0!" IS_ERROR "RU[0];B[hh])"},
        {BYTES("h8\n#N/A\nh8\t#REF!\tj10\n#WERT!;i9"),
         "RU[0];B[hh])f:2: #N/A" IS_ERROR "f:3: #REF!" IS_ERROR "f:4: #WERT!" IS_ERROR},
        {BYTES("Piskvorky 15x15, 1:1, 0\n8,8,0\n#NUM!,8,0\n"), "f:3: #NUM!" IS_ERROR},
        {BYTES("h8,i9,1\nj10,g7,2"), "f:1: move 3: the number 1 follows a move: put each number "
                                     "first, or head the columns No, Black and White"},
        {BYTES("1. H8 I9\n2. JIO"), "f:2: move 3: 'JIO' is not a cell such as h8"},
        {BYTES("1. H8 I9\n2 May"), "RU[0];B[hh];W[ii])"},
        {BYTES("1. H8 I9\nJ10 Resigns\n1. H8"), "RU[0];B[hh];W[ii];B[jj])RU[0];B[hh])"},
        {BYTES("1. H8\nD4 Kagetsu\n1. I9\n\nD4 Black wins\n1. A1"),
         "RU[0];B[hh])RU[0];B[ii])RU[0];B[aa])"},
        {BYTES("1. H8 I9\nJ10 aufgegeben\n"),
         "RU[0];B[hh];W[ii])f:2: 'J10 aufgegeben' may be a move or a title: number it, or remove "
         "the words"},
        {BYTES("H8 II\nH8"), "f:1: move 2: 'II' is not a cell such as h8RU[0];B[hh])"},
        {BYTES("Dear Ann,\nthank you.\nBob\n"),
         "f holds no position: it is no file of games that Sente knows"},
    };
    EXPECT(CASES, game_defaults());
}

static void small_formats_read_or_say_why_not(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {BYTES("15\r\n15\r\n2\r\n7 7\r\n2 9\r\n"), "RU[0];B[hh];W[jc])"},
        {BYTES("15\n15\n2\n7 7\n"),
         "f:4: a move's row and column should follow, not the end of the file"},
        {BYTES("15\n15\n1\n7 15\n"), "f:4: 7 15 is off the 15x15 board"},
        {BYTES("\x03\x00\xF0\x11"), "RU[0];B[aa];W[];B[cb])"},
        {BYTES(TAGS "1. h8 h9 2. j10 white 3. -- g7 1-0"),
         "RU[0]PB[ann]PW[bob #2]RE[B+1];B[hh];W[hi];B[jj];W[gg])"},
        {BYTES(TAGS "1. h8 h9 2. j10 black 3. g7"),
         "RU[0]PB[bob #2]PW[ann]RE[W+1];B[hh];W[hi];B[jj];W[gg])"},
        {BYTES(TAGS "1. h8 ? \n" TAGS "1. a1"),
         "f:6: '?' is neither a cell, a colour nor --RU[0]PB[ann]PW[bob #2]RE[B+1];B[aa])"},
        {BYTES("[Event \"Chess\"]\n\n1. e4 e5"),
         "f:3: this is PGN without the GameType of a game from PlayOK"},
        {BYTES("{[C5][a][b];B(H,8)}"),
         "f is a record of the Chinese computer games contest (CCGC), which Sente does not read"},
        {BYTES("a.exe\nb.exe\n7,7,0\n"), "f is a Gomotur record (.rec), which Sente does not read"},
    };
    EXPECT(CASES, game_defaults());
}

static void an_old_playok_game_keeps_the_chosen_fifth_move(void **state)
{
    (void)state;
    Game game;
    Error error;
    assert_int_equal(sample_game(TAGS "1. h8 h9 2. j10 white 3. -- g7 4. a1 -- 5. b2 a1 6. -- c3",
                                 &game, &error),
                     READ_OK);
    assert_string_equal(game_moves(&game).text, "h8 h9 j10 g7 a1 c3");
    assert_int_equal(game.position.rule, RULE_RENJU);
}

static void a_database_gives_names_rules_and_notes(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {BYTES("<database><!-- <game> --><player id='7' name='Ren&#233;' surname='O&apos;Hara'/>"
               "<game black='7' white='8' bresult='0.5'><move>h8\ni9</move><info>a &lt; "
               "b</info></game>"
               "<game><move>h8 h8</move></game><game bresult='0'/></database>"),
         "RU[4]PB[René O'Hara]RE[0]C[a < b];B[hh];W[ii])f:2: move 2: h8 is already "
         "occupiedRU[4]RE[W+1])"},
        {BYTES("<?xml version='1.0' encoding='ISO-8859-1'?><database><player id='1' "
               "name='K\xE4si'/><game black='1'/>"),
         "RU[4]PB[Käsi])f:1: the file ends before </database>"},
    };
    EXPECT(CASES, game_defaults());
    Game game;
    Error error;
    assert_int_equal(sample_game("<database><rule id='2' name='Gomoku - Swap 2'/><game rule='2'/>",
                                 &game, &error),
                     READ_OK);
    assert_int_equal(game.position.rule, RULE_STANDARD);
}

static void libraries_keep_their_trees(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {BYTES(LIBRARY "\0\0\x78\x10\x01\xC3\0\x01"
                       "A\0\x79\x89\0\x01hi\0\0B\0\0\x40\x68\x60o\xEB"),
         "RU[4];B[hh]HO[1]LB[aa:A][ih:B](;W[ih]C[hi];B[])(;W[hg]C[ok]))"},
        {BYTES("\x78\0\x79\x80"), "RU[4];B[hh];W[ih])"},
        {BYTES(LIBRARY "\x78\0\x79\xC0\x68\xC0"),
         "f: byte 24: the file ends before the library's last variation"},
        {BYTES(LIBRARY "\x78\x08hi"), "f: byte 20: the file ends in the middle of a move"},
        {BYTES(LIBRARY "\x78\0\x10\x40"), "f: byte 22: the byte 10 is no cell of the board"},
        {BYTES(LIBRARY "\x78\x40\x79\x40"), "f: byte 22: more follows the library's last move"},
    };
    EXPECT(CASES, game_defaults());

    Buffer deep = {0};
    buffer_add(&deep, LIBRARY);
    for (int i = 0; i < RENLIB_MAX_DEPTH + 2; i++)
        buffer_add_bytes(&deep, "\0\x80", 2);
    expect(&(Case){deep.bytes, deep.length, "f: byte 2022: more than 1000 moves in one line"}, 1,
           game_defaults());
    buffer_free(&deep);
}

static void sgf_dialects_keep_their_trees(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {BYTES("(;GM[1];B[hh](;LB[aa:1])(;W[ii]C[x])(;W[tt];B[jj]))"),
         "RU[0];B[hh]LB[aa:1](;W[ii]C[x])(;W[];B[jj]))"},
        {BYTES("From Ann\n(;GM[5]DT[2020];B[hh];)"), "RU[4]DT[2020];B[hh])"},
        {BYTES("(;RU[basicruleSTANDARDvcnruleNOVC];QPR[hh,ii];QSLB[];B[aa])"),
         "RU[1];B[hh];W[ii];B[aa])"},
        {BYTES("(;B[hh];AB[aa:ab]AE[hh]PL[W])"), "RU[0];B[hh];AB[aa];AB[ab];AE[hh]PL[W])"},
    };
    EXPECT(CASES, game_defaults());
    Game game;
    Error error;
    assert_int_equal(sample_game(CASES[0].bytes, &game, &error), READ_OK);
    assert_string_equal(game_moves(&game).text, "h8 i9");
}

static void a_named_charset_decodes_what_declares_none(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {BYTES(LIBRARY "\x78\x48\xBA\xDA\0\0"), "RU[4];B[hh]C[黑])"},
        {BYTES("(;B[hh]C[\xBA\xDA])"), "RU[0];B[hh]C[黑])"},
        {BYTES("h8\xA3\xACi\xA3\xB9"), "RU[0];B[hh];W[ii])"},
        {BYTES("(;CA[UTF-8];B[hh]C[黑])"), "RU[0];B[hh]C[黑])"},
    };
    GameDefaults defaults = game_defaults();
    defaults.charset = "GBK";
    EXPECT(CASES, defaults);
}

static void rows_from_the_bottom_keep_names_or_pictures(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {BYTES("c2"), "RU[0];B[cn])"},
        {BYTES("<database><game><move>c2</move></game></database>"), "RU[4];B[cn])"},
        {BYTES("(;AB[aa]LB[ab:x];W[cb])"), "RU[0]AB[aa]PL[W]LB[ab:x];W[cb])"},
        {BYTES("-5,-6"), "RU[0];B[cb])"},
        {BYTES("Piskvorky 15x15, 1:1, 0\n3,2,0\n"), "RU[0];B[cb])"},
        {BYTES(LIBRARY "\x13\x40"), "RU[4];B[cb])"},
        {BYTES("15\n15\n1\n1 2\n"), "RU[0];B[cb])"},
        {BYTES("\x01\x11"), "RU[0];B[cb])"},
    };
    GameDefaults defaults = game_defaults();
    defaults.rows = ROWS_FROM_BOTTOM;
    EXPECT(CASES, defaults);
}

static void add_random_notes(Random *random, GameTree *tree, int node)
{
    static const char *const TEXTS[] = {"A",          "ab",   "x]\\[y", "title\nbody\nmore",
                                        "\nno title", "黑:胜"};
    if (random_below(random, 3) == 0)
        assert_true(
            tree_add_note(tree, node, NOTE_COMMENT, (Point){0, 0}, TEXTS[random_below(random, 6)]));
    const Point child = tree->nodes[tree->nodes[node].last_child].point;
    for (int i = random_below(random, 4); i > 1; i--)
        assert_true(tree_add_note(tree, node, NOTE_LABEL,
                                  i == 2 ? child : (Point){(child.x + 1) % 15, 14},
                                  TEXTS[random_below(random, 3)]));
}

static void grow_random_tree(Random *random, GameTree *tree, const Position *start)
{
    assert_true(tree_start(tree, start));
    for (int count = 1 + random_below(random, 80); tree->count <= count;) {
        const int parent =
            random_below(random, 2) ? tree->count - 1 : random_below(random, tree->count);
        const Point point = {random_below(random, 15), random_below(random, 15)};
        Position position;
        assert_true(tree_position(tree, parent, &position));
        const bool passes = random_below(random, 12) == 0;
        if (passes || grid_at(&position.grid, point) == STONE_NONE)
            assert_true(tree_add(tree, parent, passes ? TREE_PASS : TREE_MOVE,
                                 stone_of(position.to_move), passes ? (Point){0, 0} : point));
    }
    for (int node = 0; node < tree->count; node++)
        add_random_notes(random, tree, node);
}

static bool has_note(const GameTree *tree, int node, const TreeNote *like, const char *text)
{
    for (int index = tree->nodes[node].last_note; index; index = tree->notes[index].previous) {
        const TreeNote *note = &tree->notes[index];
        if (note->kind == like->kind && strcmp(tree->texts + note->text, text) == 0 &&
            (note->kind != NOTE_LABEL || point_equals(note->point, like->point)))
            return true;
    }
    return false;
}

static void assert_same_trees(const GameTree *tree, const GameTree *copy)
{
    assert_int_equal(copy->count, tree->count);
    assert_int_equal(copy->note_count, tree->note_count);
    int ours = TREE_ROOT;
    int theirs = TREE_ROOT;
    do {
        const TreeNode *a = &tree->nodes[ours], *b = &copy->nodes[theirs];
        assert_true(a->kind == b->kind && a->stone == b->stone &&
                    !a->first_child == !b->first_child && !a->next_sibling == !b->next_sibling);
        assert_true(a->kind == TREE_PASS || point_equals(a->point, b->point));
        for (int note = a->last_note; note; note = tree->notes[note].previous)
            assert_true(
                has_note(copy, theirs, &tree->notes[note], tree->texts + tree->notes[note].text));
        int closed;
        ours = tree_next(tree, ours, &closed);
        theirs = tree_next(copy, theirs, &closed);
    } while (ours != TREE_NO_NODE);
}

static void random_trees_survive_lib_to_sgf_to_lib(void **state)
{
    (void)state;
    Random random = {18};
    GameTree tree = {0};
    for (int i = 0; i < 400; i++) {
        GameDefaults defaults = game_defaults();
        defaults.rows = (Rows)(i % 2);
        Game game;
        game_start_by(&game, &defaults);
        grow_random_tree(&random, &tree, &game.position);
        GameTree copy = {0};
        for (int step = 0; step < 3; step++) {
            const GameFormat *format = step == 1 ? &SGF_FORMAT : &RENLIB_FORMAT;
            Buffer bytes = {0};
            GameFile file;
            Error error;
            assert_true(format->write(&bytes, &game, step == 0 ? &tree : &copy, NULL, &error));
            open_bytes(&file, bytes.bytes, bytes.length, defaults);
            assert_int_equal(game_file_next(&file, &game, &error), READ_OK);
            tree_free(&copy);
            copy = game_file_take_tree(&file);
            assert_same_trees(&tree, &copy);
            game_file_close(&file);
            buffer_free(&bytes);
        }
        tree_free(&copy);
    }
    tree_free(&tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pasted_lists_read_alike),
        cmocka_unit_test(lists_lose_no_move_in_silence),
        cmocka_unit_test(small_formats_read_or_say_why_not),
        cmocka_unit_test(an_old_playok_game_keeps_the_chosen_fifth_move),
        cmocka_unit_test(a_database_gives_names_rules_and_notes),
        cmocka_unit_test(libraries_keep_their_trees),
        cmocka_unit_test(sgf_dialects_keep_their_trees),
        cmocka_unit_test(a_named_charset_decodes_what_declares_none),
        cmocka_unit_test(rows_from_the_bottom_keep_names_or_pictures),
        cmocka_unit_test(random_trees_survive_lib_to_sgf_to_lib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
