/* JSON, PGN and the drawn board. Names stay text in all of them. */
#include "engine/platform/utf8.h"
#include "protocol/formats/json.h"
#include "protocol/formats/pgn.h"
#include "protocol/terminal/board_view.h"
#include "tests/unit/support/samples.h"

#include <math.h>
#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD"

static void json_is_valid_whatever_it_is_given(void **state)
{
    (void)state;
    Buffer out = {0};
    Json json = {.out = &out};
    json_begin_object(&json, NULL);
    json_text(&json, "a\"", "\\\n<連\xC0\x80\xED\xA0");
    json_begin_list(&json, "b");
    json_number(&json, NULL, NAN, 1);
    json_number(&json, NULL, -INFINITY, 1);
    json_number(&json, NULL, -0.001, 2);
    json_cells(&json, NULL, NULL, 0);
    json_end_list(&json);
    json_end_object(&json);
    json_cells(&json, NULL, &(Point){7, 7}, 1);
    assert_string_equal(
        out.bytes,
        "{\"a\\\"\": \"\\\\\\u000a\\u003c連" REPLACEMENT REPLACEMENT REPLACEMENT REPLACEMENT
        "\", \"b\": [null, null, 0.00, []]}\n[\"h8\"]\n");
    buffer_free(&out);
}

static void a_copied_line_ends_on_a_whole_character(void **state)
{
    (void)state;
    char line[8];
    utf8_copy_line(line, sizeof line, "a\033連珠");
    assert_string_equal(line, "a 連");
}

static void pgn_gives_a_black_win_as_0_1(void **state)
{
    (void)state;
    Game game = {.result = RESULT_BLACK_WINS, .names = {"a\"]\n[b", "w\\"}};
    Buffer out = {0};
    pgn_write_game(&out, &game, &(PgnTags){.round = "1.2"});
    assert_contains(out.bytes, "[Round \"1.2\"]\n[White \"w\\\\\"]\n[Black \"a\\\"] [b\"]\n"
                               "[Result \"0-1\"]\n");
    assert_contains(out.bytes, " 0-1\n\n");
    buffer_free(&out);
}

static void the_plain_board_shows_stones_labels_and_the_last_move(void **state)
{
    (void)state;
    Position position;
    Error error;
    position_start(&position, RULE_FREESTYLE, 6, 5);
    assert_true(pos_play(&position, "a1f5c2", &error));
    BoardView view;
    board_view_start(&view, &position);
    board_view_label(&view, point_named("d2"), TONE_ACCENT, "A");
    Buffer out = {0};
    board_view_draw(&view, false, &out);
    assert_string_equal(out.bytes, "    a  b  c  d  e  f\n"
                                   " 1  X  .  .  .  .  .  1\n"
                                   " 2  .  . [X] A  .  .  2\n"
                                   " 3  .  .  .  .  .  .  3\n"
                                   " 4  .  .  .  .  .  .  4\n"
                                   " 5  .  .  .  .  .  O  5\n"
                                   "    a  b  c  d  e  f\n");
    buffer_free(&out);
}

static void numbers_and_fouls_never_run_together(void **state)
{
    (void)state;
    const Position position = position_after(RULE_RENJU, "f8a1g8a3h6a5h7a7o1b9o3c9o5");
    BoardView view;
    board_view_start(&view, &position);
    board_view_number_moves(&view, &position, 0);
    assert_int_equal(board_view_mark_fouls(&view, RULE_RENJU), 1);
    Buffer out = {0};
    board_view_draw(&view, false, &out);
    assert_contains(out.bytes, "O10 O12");
    assert_contains(out.bytes, "X3  !33");
    buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_valid_whatever_it_is_given),
        cmocka_unit_test(a_copied_line_ends_on_a_whole_character),
        cmocka_unit_test(pgn_gives_a_black_win_as_0_1),
        cmocka_unit_test(the_plain_board_shows_stones_labels_and_the_last_move),
        cmocka_unit_test(numbers_and_fouls_never_run_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
