"""Bad input gets one reply that names the cause, and changes nothing."""

import random

import pytest
from brain_client import block, game_block
from plain_rules import BLACK, RULES, WHITE, Board, cells

BAD_COMMANDS = [
    (["TURN"], "malformed"),
    (["TURN 7"], "malformed"),
    (["TURN a,b"], "malformed"),
    (["TURN 9,9,9"], "malformed"),
    (["TURN 9,9 please"], "malformed"),
    (["TURN 9,9\0 9"], "malformed"),
    (["TURN 9.5,9"], "malformed"),
    (["TURN 4294967305,9"], "malformed"),
    (["TURN 99999999999999999999,9"], "malformed"),
    (["TURN 15,0"], "off the"),
    (["TURN -1,-1"], "off the"),
    (["TURN 3,7"], "occupied"),
    (["PLAY 3,7"], "occupied"),
    (["PLAY 0,15"], "off the"),
    (["TAKEBACK 9,9"], "empty"),
    (["TAKEBACK 99,9"], "off the"),
    (["TAKEBACK %s%n"], "malformed"),
    (["START"], "size"),
    (["START 4"], "size"),
    (["START 23"], "size"),
    (["START -15"], "size"),
    (["START fifteen"], "size"),
    (["RECTSTART 15"], "size"),
    (["RECTSTART 15,40"], "size"),
    (["BOARD", "1,1,1", "1,1,2", "DONE"], "occupied"),
    (["BOARD", "1,1,4", "2,2,0", "DONE"], "field"),
    (["BOARD", "1,1", "DONE"], "malformed"),
    (["BOARD", "1,1,1", "nonsense", "more of it", "DONE"], "line 2"),
    (["BOARD", "1,1,1" + " " * 9000 + "x", "DONE"], "malformed"),
    (["BOARD", *["1,1,1"] * 2000, "DONE"], "occupied"),
    (["BOARD 1,1,1", "DONE"], "line of its own"),
    (["YXBOARD", "15,1,1", "DONE"], "off the"),
    (["SWAP2BOARD", "1,1", "2,2", "DONE"], "0, 3 or 5"),
    (["SWAP2BOARD", "1,1", "2,2", "1,1", "DONE"], "occupied"),
]


@pytest.fixture
def about_to_win(brain):
    """A brain that must still complete its five after whatever the test has sent."""
    brain.start(max_node=500)
    brain.send(*game_block(cells("d8c8e8a1f8a3g8"), "YXBOARD"))
    yield brain
    assert brain.move("TURN 9,9") == (7, 7)
    assert brain.report["score"] == "+M1"


@pytest.mark.parametrize(("lines", "cause"), BAD_COMMANDS, ids=lambda value: repr(value)[:40])
def test_one_error_names_the_cause(about_to_win, lines, cause):
    answer = about_to_win.ask(*lines)
    assert answer.startswith("ERROR ") and cause in answer
    about_to_win.assert_nothing_said()


def test_a_command_ends_a_block_without_done(about_to_win):
    assert about_to_win.ask("BOARD", "1,1,1", "ABOUT") == "ERROR the BOARD block has no DONE"
    assert about_to_win.reply().startswith("name=")


@pytest.mark.parametrize(
    "data", [b"hello", b"DONE", b"7,7", b"ENDING", b"\0\xff\x1a\x1b[2J", b"TURN 1,1" + b" " * 9000]
)
def test_an_unknown_line_gets_one_short_reply(about_to_win, data):
    about_to_win.write(data + b"\n")
    answer = about_to_win.reply()
    assert answer.startswith("UNKNOWN ") and len(answer) < 80
    assert answer.isascii() and answer.isprintable()
    about_to_win.assert_nothing_said()


def test_info_and_blank_lines_get_no_reply(about_to_win):
    about_to_win.send("", " \t", "INFO", "INFO rule", "INFO what 1", "INFO folder " + "x" * 99999)
    about_to_win.assert_nothing_said()


@pytest.mark.parametrize(
    "setting", ["timeout_turn soon", "evaluator magic", "search magic", "rule 1.5"]
)
def test_a_bad_setting_is_mentioned_with_the_next_move(brain, setting):
    brain.start(max_node=500)
    brain.send(f"INFO {setting}")
    brain.assert_nothing_said()
    brain.move("BEGIN")
    assert setting.split()[1] in brain.messages[0]


def test_refused_weights_fail_the_next_request(about_to_win, tmp_path):
    about_to_win.info(weights=tmp_path / "no such file")
    about_to_win.assert_nothing_said()
    answer = about_to_win.ask("TURN 9,9")
    assert answer.startswith("ERROR ") and "no such file" in answer


def test_commands_before_start(brain):
    for lines in [["BEGIN"], ["TURN 1,1"], ["RESTART"], ["YXSHOWFORBID"], block(own=[(1, 1)])]:
        assert brain.ask(*lines) == "ERROR there is no board yet: send START first"


def test_every_line_end_and_a_byte_order_mark(brain):
    brain.write(b"\xef\xbb\xbfstart 15\r  Restart \n\r\nplay 3 , 4\rABOUT")
    replies = brain.finish()
    assert replies[:3] == ["OK", "OK", "3,4"] and replies[3].startswith("name=")


def test_input_that_ends_inside_a_block(brain):
    brain.send("START 15", "BOARD", "1,1,1")
    assert brain.finish() == ["OK", "ERROR the BOARD block has no DONE"]


def test_the_last_cell_and_then_a_full_board(brain):
    brain.start(size=5, max_node=500)
    every = Board(width=5).empty_cells()
    assert brain.move(*game_block(every[:-1])) == every[-1]
    assert brain.ask("BEGIN") == "ERROR the board is full"
    assert brain.ask(*game_block(every)) == "ERROR the board is full"


@pytest.mark.parametrize("rule", RULES)
def test_any_position_gets_a_legal_move(brain, rule):
    """Unordered, unbalanced, already won, walled in and nearly full, on every shape of board."""
    rng = random.Random(rule)
    for _ in range(60):
        board = Board(rule, rng.randint(5, 22), rng.randint(5, 22))
        every = board.empty_cells()
        count = rng.choice([rng.randrange(12), rng.randrange(len(every)), len(every) - 1])
        shares = [rng.random(), rng.random(), rng.choice([0, 0.2])]
        owners = {cell: rng.choices(range(3), shares)[0] for cell in rng.sample(every, count)}
        colours = [WHITE, BLACK, "dead"] if count % 2 else [BLACK, WHITE, "dead"]
        board.stones = {cell: colours[owner] for cell, owner in owners.items()}

        assert brain.ask(f"RECTSTART {board.width},{board.height}") == "OK"
        brain.info(rule=RULES[rule] | 2, max_node=300)
        lines = block(*([cell for cell in owners if owners[cell] == n] for n in range(3)))
        assert board.is_legal(brain.move(*lines)), (board.width, board.height, lines)
