"""Whole games under the tests' referee. --games, --nodes and --turn-ms make a match of them."""

import random
from collections import Counter

import pytest
from plain_rules import RULES, Board
from referee import move_limit, play_game, scatter_opening


@pytest.mark.parametrize("rule", RULES)
def test_self_play(launch_brain, pytestconfig, rule):
    limit, late_ms = move_limit(pytestconfig)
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
