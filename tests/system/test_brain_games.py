"""Whole games under the tests' referee. --games, --nodes and --turn-ms make a match of them."""

import random
from collections import Counter

import pytest
from plain_rules import RULES, Board
from referee import play_game, scatter_opening

# Gomocup's judge allows this much beyond the limit.
TOLERANCE_MS = 1000


@pytest.mark.parametrize("rule", RULES)
def test_self_play(launch_brain, pytestconfig, rule):
    turn_ms = pytestconfig.getoption("--turn-ms")
    limit = {"max_node": pytestconfig.getoption("--nodes")}
    late_ms = None
    if turn_ms is not None:
        limit, late_ms = {"timeout_turn": turn_ms}, turn_ms + TOLERANCE_MS
    brains = [launch_brain(), launch_brain()]
    rng = random.Random(rule)
    winners = Counter()
    for _ in range(pytestconfig.getoption("--games")):
        board = Board(rule)
        scatter_opening(board, rng)
        for brain in brains:
            brain.start(rule, **limit)
        winners[play_game(board, brains, late_ms) or "draw"] += 1
    print(f"\n{rule}: {dict(winners)}")


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("width", "height"), [(5, 5), (6, 9), (22, 5)])
def test_cramped_boards(launch_brain, rule, width, height):
    brains = [launch_brain(), launch_brain()]
    for brain in brains:
        assert brain.ask(f"RECTSTART {width},{height}") == "OK"
        brain.info(rule=RULES[rule], max_node=200)
    play_game(Board(rule, width, height), brains)
