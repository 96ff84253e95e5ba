"""Several threads, and pondering. These also run under ThreadSanitizer."""

import pytest
from brain_client import AN_HOUR_MS, QUIET_OPENING, game_block, parse_cells
from plain_rules import Board, cells
from referee import play_game

QUIET = cells(QUIET_OPENING)


def becomes_idle(brain):
    return any(not brain.is_busy() for _ in range(20))


@pytest.fixture
def pondering(brain):
    brain.start(max_node=500, pondering=1, thread_num=2)
    brain.move(*game_block(QUIET))
    assert brain.is_busy()
    return brain


@pytest.mark.parametrize("settings", [{}, {"pondering": 1, "level": 9}], ids=str)
def test_no_pondering_unless_asked_for_at_full_strength(brain, settings):
    brain.start(max_node=500, thread_num=2, **settings)
    brain.move(*game_block(QUIET))
    assert becomes_idle(brain)


@pytest.mark.parametrize("line", ["RESTART", "START 15", "TAKEBACK 7,7"])
def test_the_process_is_idle_after_a_reset(pondering, line):
    assert pondering.ask(line) == "OK"
    assert becomes_idle(pondering)


@pytest.mark.parametrize("line", ["YXSTOP", "INFO pondering 0"])
def test_pondering_stops_without_a_word(pondering, line):
    pondering.send(line)
    assert becomes_idle(pondering)
    pondering.assert_nothing_said()


def test_pondering_outlasts_what_yixin_board_sends_after_each_move(pondering):
    assert pondering.ask("yxblockreset", "yxshowforbid") == "FORBID ."
    assert pondering.is_busy()


def test_pondering_outlasts_info_but_not_the_input(pondering):
    pondering.info(evaluate="3,3")
    assert pondering.is_busy()
    assert pondering.finish() == []


@pytest.mark.parametrize("search", ["pvs", "mcts"])
@pytest.mark.parametrize(("rule", "evaluator"), [("renju", "network"), ("caro", "shapes")])
def test_a_game_with_threads_and_pondering(launch_brain, rule, evaluator, search):
    brains = [launch_brain(), launch_brain()]
    for threads, brain in enumerate(brains, start=2):
        brain.start(rule, 6, max_node=1000, pondering=1, thread_num=threads, evaluator=evaluator)
        brain.info(search=search)
    play_game(Board(rule, 6), brains)


def test_settings_change_between_searches(pondering):
    for threads, kib, evaluator in [(4, 64, "shapes"), (1, 2048, "network"), (3, 128, "network")]:
        pondering.info(thread_num=threads, hash_size=kib, evaluator=evaluator, max_node=2000)
        assert Board(moves=QUIET).is_legal(pondering.move(*game_block(QUIET)))
        pondering.send("YXHASHCLEAR")


@pytest.mark.parametrize("command", ["yxnbest 3", "yxsearchdefend", "yxbalancetwo"])
@pytest.mark.parametrize("search", ["pvs", "mcts"])
def test_a_stop_ends_analysis_on_every_thread(brain, command, search):
    brain.send("yxshowinfo")
    brain.start(timeout_turn=AN_HOUR_MS, hash_size=1024, thread_num=3, show_detail=1, search=search)
    brain.send(*game_block(QUIET, "yxboard"), command)
    brain.assert_thinking()
    Board(moves=QUIET + parse_cells(brain.ask("yxstop")))
    assert becomes_idle(brain)
