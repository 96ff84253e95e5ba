"""The brain listens while it thinks, and keeps to its limits."""

import subprocess
import time

import pytest
from brain_client import AN_HOUR_MS, PATIENCE_S, QUIET_OPENING, game_block
from plain_rules import Board, cells


@pytest.fixture
def thinking(brain):
    brain.start(timeout_turn=AN_HOUR_MS, hash_size=4096)
    brain.send(*game_block(cells(QUIET_OPENING)))
    brain.assert_thinking()
    return brain


@pytest.mark.parametrize("line", ["YXSTOP", "yxstop", "INFO timeout_turn 0"])
def test_a_stop_brings_exactly_one_move(thinking, line):
    assert Board(moves=cells(QUIET_OPENING)).is_legal(thinking.move(line))
    thinking.assert_nothing_said()


def test_end_exits_with_the_input_still_open(thinking):
    thinking.send("END")
    assert thinking.process.wait(PATIENCE_S) == 0
    assert len(thinking.finish()) == 1


@pytest.mark.parametrize("order", [("stdin", "stdout"), ("stdout", "stdin")], ids=" then ".join)
def test_the_search_ends_when_the_manager_has_closed_both_pipes(program, is_wine, order):
    if is_wine:
        pytest.skip("Wine does not tell the state of a pipe that is not its own")
    lines = ["START 15", f"INFO timeout_turn {AN_HOUR_MS}", "INFO hash_size 1024"]
    lines += game_block(cells(QUIET_OPENING)) * 2
    # With SIGPIPE ignored, as many managers leave it, no write ends the brain.
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "restore_signals": False}
    with subprocess.Popen([program("pbrain-sente")], text=True, **options) as process:
        try:
            print(*lines, sep="\n", file=process.stdin, flush=True)
            assert process.stdout.readline() == "OK\n"
            getattr(process, order[0]).close()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.1)
            getattr(process, order[1]).close()
            assert process.wait(PATIENCE_S) == 0
        finally:
            process.kill()


def test_other_commands_wait_their_turn(thinking):
    thinking.send(*["INFO evaluate 3,3"] * 2000, "RESTART", "PLAY 7,7")
    thinking.assert_thinking()
    thinking.move("YXSTOP")
    assert [thinking.reply(), thinking.reply()] == ["OK", "7,7"]


def test_a_stop_does_not_reach_later_requests(thinking):
    thinking.move("YXSTOP", "YXSTOP", *game_block(cells(QUIET_OPENING)))
    thinking.assert_thinking()
    thinking.move("YXSTOP")


def test_a_piped_script_is_answered_in_full(brain):
    request = game_block(cells(QUIET_OPENING))
    brain.send("START 15", "INFO max_depth 4", *request, *request)
    assert len(brain.finish()) == 3
    assert brain.report["depth"] == "4"


def test_a_script_longer_than_the_queue(brain):
    brain.send("START 15", "INFO timeout_turn 50", "TURN 7,7", *["INFO game_type 1"] * 50_000)
    brain.send("ABOUT")
    assert len(brain.finish()) == 3


@pytest.mark.parametrize(
    "limits",
    [
        {},
        {"timeout_turn": 0},
        {"timeout_turn": AN_HOUR_MS, "timeout_match": 500},
        {"timeout_turn": AN_HOUR_MS, "timeout_match": AN_HOUR_MS, "time_left": -5},
        {"timeout_turn": AN_HOUR_MS, "time_left": 50, "time_increment": AN_HOUR_MS},
        {"timeout_turn": AN_HOUR_MS, "max_node": 2000},
        {"timeout_turn": AN_HOUR_MS, "max_depth": 3},
    ],
    ids=str,
)
def test_each_limit_ends_the_search(brain, limits):
    brain.start(**limits)
    move = brain.move(*game_block(cells(QUIET_OPENING)))
    assert cells(brain.report["line"])[0] == move


@pytest.mark.parametrize(("turn_ms", "match_ms"), [(150, 900), (40, 960)])
def test_the_game_clock_lasts_for_a_200_stone_draw(brain, is_sanitized, is_wine, turn_ms, match_ms):
    """Gomocup's clocks, scaled down. Processor time is checked, which no other load inflates."""
    if is_sanitized:
        pytest.skip("the sanitizers slow even the shortest search")
    brain.start(timeout_turn=turn_ms, timeout_match=match_ms)
    loading_ms = brain.cpu_ms() if is_wine else 0
    started = time.monotonic()
    for _ in range(100):
        brain.info(time_left=match_ms - round((time.monotonic() - started) * 1000))
        brain.move(*game_block(cells(QUIET_OPENING)))
    assert brain.cpu_ms() - loading_ms < match_ms


def test_a_forced_move_does_not_wait_for_the_clock(brain):
    brain.start(timeout_turn=AN_HOUR_MS, hash_size=4096)
    assert brain.move(*game_block(cells("d8c8e8a1f8o3g8"))) == (7, 7)


@pytest.mark.parametrize("new_game", ["RESTART", "START 15", "YXHASHCLEAR\nRESTART"])
def test_a_new_game_repeats_the_same_search(brain, new_game):
    brain.start(max_node=5000)
    request = game_block(cells(QUIET_OPENING))
    first = brain.move(*request), brain.report.group("score", "nodes", "line")
    assert brain.ask(new_game) == "OK"
    assert (brain.move(*request), brain.report.group("score", "nodes", "line")) == first


def test_several_threads_and_either_evaluator(brain):
    brain.start(timeout_turn=30)
    board = Board(moves=cells(QUIET_OPENING))
    for threads, evaluator in [(2, "shapes"), (3, "network"), (1, "shapes")]:
        brain.info(thread_num=threads, evaluator=evaluator)
        assert board.is_legal(brain.move(*game_block(board.moves)))
    assert len(brain.messages) == 3
