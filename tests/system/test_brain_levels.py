"""INFO level, variety and seed."""

import pytest
from brain_client import game_block
from plain_rules import cells

NODES = 2000


def first_reply(brain, **settings):
    brain.start("standard", max_node=NODES, **settings)
    return brain.move(*game_block(cells("h8")))


@pytest.mark.parametrize(
    ("game_type", "is_weakened"), [(0, True), (1, True), (2, False), (3, False)]
)
def test_a_level_holds_outside_tournaments(brain, game_type, is_weakened):
    first_reply(brain, level=3, game_type=game_type)
    assert (int(brain.report["nodes"]) < NODES / 2) == is_weakened


@pytest.mark.parametrize("variety", ["rich", "Moderate", 2])
def test_variety_follows_its_seed(brain, variety):
    moves = [first_reply(brain, variety=variety, seed=seed) for seed in range(10)]
    assert len(set(moves)) > 1
    assert moves == [first_reply(brain, seed=seed) for seed in range(10)]


def test_without_a_seed_games_differ_except_in_tournaments(brain):
    first = first_reply(brain, variety="rich")
    assert any(first_reply(brain) != first for _ in range(50))
    assert len({first_reply(brain, game_type=2) for _ in range(8)}) == 1


@pytest.mark.parametrize("setting", [{"level": 0}, {"level": 11}, {"variety": 3}, {"seed": "x"}])
def test_a_bad_value_is_named_and_ignored(brain, setting):
    first_reply(brain, **setting)
    assert brain.messages[0].startswith(f"MESSAGE ignored: INFO {next(iter(setting))} ")
    assert int(brain.report["nodes"]) >= NODES
