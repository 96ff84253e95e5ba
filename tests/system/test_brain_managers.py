"""Each manager's commands, in the order and the form in which it sends them."""

import os
import re
import signal

import pytest
from brain_client import block, game_block, text
from plain_rules import Board, cells
from referee import exchange


def test_piskvork(brain):
    def send_settings():
        brain.info(max_memory=1048576000, timeout_match=180000, timeout_turn=20, game_type=0)
        brain.info(rule=0, time_left=179980, folder=r"C:\some dir\END")

    assert brain.ask("START 20") == "OK"
    send_settings()
    board = Board(width=20, moves=[brain.move("BEGIN")])
    exchange(brain, board, 2)

    for cell in reversed(board.moves[1:]):
        assert brain.ask(f"TAKEBACK {text(cell)}") == "OK"
    board = Board(width=20, moves=board.moves[:1])
    brain.info(evaluate="3,4")
    exchange(brain, board, 2)

    assert brain.ask("RESTART") == "OK"
    send_settings()
    assert brain.move(f"TURN {text(board.moves[0])}") != board.moves[0]


def test_piskvork_changes_the_rule_and_keeps_the_stones(brain):
    brain.start("standard", max_node=500)
    moves = cells("e8a1f8a3g8a5i8a7j8o1")  # Black's h8 would make six.
    reply = brain.move(*game_block(moves))
    assert brain.report["score"] != "+M1"
    assert brain.ask(f"TAKEBACK {text(reply)}") == "OK"
    assert brain.ask("TAKEBACK 14,0") == "OK"
    brain.info(rule=0)
    assert brain.move("TURN 14,0") == (7, 7)
    assert brain.report["score"] == "+M1"


def test_piskvork_continuous_game_has_walls(brain):
    brain.start(max_node=500)
    brain.info(rule=2)
    lines = block(own=cells("d8e8f8g8"), other=cells("a1a3a5"), dead=cells("h4h5h6h7h8"))
    assert brain.move(*lines) == (2, 7)


@pytest.mark.skipif(os.name == "nt", reason="suspends with signals")
def test_gomocup_judge(brain):
    brain.process.send_signal(signal.SIGSTOP)
    brain.send("START 15")
    brain.info(timeout_turn=30, timeout_match=180000, max_memory=367001600, game_type=3)
    brain.info(rule=4, folder="/no such folder", time_left=180000)
    brain.send(*game_block([]))
    brain.process.send_signal(signal.SIGCONT)
    assert brain.reply() == "OK"
    board = Board("renju", moves=[brain.move()])

    brain.process.send_signal(signal.SIGSTOP)
    board.play(board.empty_cells()[0])
    brain.send("INFO time_left -12", f"TURN {text(board.moves[-1])}")
    brain.process.send_signal(signal.SIGCONT)
    assert board.is_legal(brain.move())


def test_c_gomoku_cli(launch_brain):
    brain = launch_brain("\n")
    assert re.fullmatch(r'name="Sente", version="[\d.]+"(, \w+="[^"]*")*', brain.ask("ABOUT"))
    assert brain.messages == []
    for size, rule in [(15, "renju"), (22, "freestyle"), (5, "standard")]:
        brain.start(rule, size, timeout_turn=20, timeout_match=10000, max_depth=4)
        brain.info(max_memory=367001600, thread_num=1, custom_key="x", time_left=10000)
        board = Board(rule, size, moves=[brain.move("BEGIN")])
        exchange(brain, board, 1)
        board.play(board.empty_cells()[0])
        assert board.is_legal(brain.move(*game_block(board.moves)))


def test_qpiskvork(brain):
    brain.send("START 15", "ABOUT")
    brain.info(timeout_match=900000, timeout_turn=20, max_memory=1073741824, game_type=0)
    brain.info(rule=13, time_left=900000)
    brain.write(b"BOARD\n7,7,2\nDONE\r\n")
    assert brain.reply() == "OK"
    assert brain.reply().startswith("name=")
    exchange(brain, Board(moves=[(7, 7), brain.move()]), 2)
    assert not any("=" in message for message in brain.messages)


def test_rectstart_gives_the_width_first(brain):
    assert brain.ask("RECTSTART 20,6") == "OK"
    lines = block(own=[(x, 1) for x in range(16, 20)], other=[(x, 4) for x in range(0, 8, 2)])
    assert brain.move(*lines) == (15, 1)
    assert brain.report["line"] == "p2"


def test_play_places_our_own_stone(brain):
    brain.start(max_node=500)
    for y in range(4):
        assert brain.ask(f"PLAY 0,{y}") == f"0,{y}"
    assert brain.move("TURN 9,9") == (0, 4)
    assert brain.report["score"] == "+M1"
