"""Choosing Monte Carlo tree search in `sente` and in the brain."""

import pytest
from brain_client import QUIET_OPENING, game_block
from console_client import run, run_json
from plain_rules import cells

MCTS = ("--search", "mcts")


@pytest.fixture
def sente(program):
    return program("sente")


@pytest.mark.parametrize("threads", [1, 3])
def test_analysis_counts_the_visits_of_each_move(sente, threads):
    analyze = ("analyze", QUIET_OPENING, "--depth", 8, "--threads", threads)
    (answer,) = run_json(sente, *analyze, *MCTS)
    assert len(answer["moves"]) == 5
    assert all(move["visits"] >= 32 for move in answer["moves"])
    assert run(sente, *analyze, *MCTS).stdout.count("(visits: ") == 5
    assert "visits" not in run(sente, *analyze, "--json").stdout


def test_helpers_never_leave_a_listed_move_short_of_its_share(sente):
    # Depth 15 is 9,324 playouts, and five moves share a third of them.
    for _ in range(10):
        (answer,) = run_json(sente, "analyze", QUIET_OPENING, "--depth", 15, "--threads", 3, *MCTS)
        assert min(move["visits"] for move in answer["moves"]) >= 621


def test_every_cell_of_the_heat_map_is_tried(sente):
    (answer,) = run_json(sente, "analyze", "b2c4", "--size", 7, "--all", "--depth", 1, *MCTS)
    assert len(answer["moves"]) == 47
    assert all(move["visits"] > 0 for move in answer["moves"])


@pytest.mark.parametrize("level", [2, 5, 8])
def test_engines_play_a_game_at_a_level(sente, level):
    sides = ("--black", "engine", "--white", "engine", "--level", level, "--seed", 1)
    (game,) = run_json(sente, "play", "--size", 9, "--nodes", 500, *sides, *MCTS)
    assert game["result"] != "unfinished"


@pytest.mark.parametrize("command", ["solve", "defend", "book", "verify", "convert"])
def test_commands_that_cannot_use_it_refuse_it(sente, command):
    assert "--search" in run(sente, command, "h8", *MCTS, status=2).stderr


def test_a_database_is_left_to_pvs(sente, tmp_path):
    refusal = run(sente, "analyze", "h8", "--db", tmp_path / "a.db", *MCTS, status=1)
    assert "--db needs --search pvs" in refusal.stderr
    assert not any(tmp_path.iterdir())


def test_the_brain_changes_its_search_between_moves(brain):
    brain.start(max_node=2000)
    reports = []
    for search in ["mcts", "pvs", "MCTS"]:
        brain.info(search=search)
        brain.move(*game_block(cells(QUIET_OPENING)))
        reports.append(brain.report.group("score", "nodes", "line"))
    assert reports[0] == reports[2] != reports[1]
