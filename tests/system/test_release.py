"""What version 0.1.0 stored must open, whole, in every later version.

Its programs wrote the files in tests/release. Never write them again: add a migration instead.
"""

import json
import lzma
import os
import shutil
from pathlib import Path

import pytest
from arena_client import read_games
from console_client import run, run_json

# Of `sente bench --depth 6`. Only a change to the search or the built-in weights may alter it.
BENCH_SIGNATURE = "52625c9f"

MATCH = """match -engine cmd=pbrain-sente name=one option.level=1
    -engine cmd=pbrain-sente name=three option.level=3 -each tc=0/5
    -rule standard -boardsize 11 -openings file=openings.txt -repeat"""
TWO_PEOPLE = ["--black", "human", "--white", "human"]


@pytest.fixture
def stored(root, tmp_path):
    return shutil.copytree(root / "tests/release", tmp_path / "stored")


@pytest.fixture
def run_match(program, stored, monkeypatch):
    """The folders name their brain without a path, so that they go on in any checkout."""
    monkeypatch.setenv("PATH", str(Path(program("pbrain-sente")).parent), prepend=os.pathsep)
    return lambda options: run(program("sente-arena"), *f"{MATCH} {options}".split(), cwd=stored)


def test_the_bench_signature(program):
    [bench] = run_json(program("sente"), "bench", "--depth", 6)
    assert bench["signature"] == BENCH_SIGNATURE


def test_records_and_weights_give_the_same_losses(program, stored):
    fit = ["fit", "--from", "freestyle.net", "--epochs", 1, "--batch", 200, "--out", "new.net"]
    done = run(program("sente-train"), *fit, "--json", "games.rec", cwd=stored)
    assert "3 games: 84 positions to train on, 19 held out" in done.stderr
    # The only batch is judged before anything is learnt.
    point = json.loads(done.stdout)
    assert point["value_loss"] == pytest.approx(0.02241, abs=2e-5)
    assert point["policy_loss"] == pytest.approx(1.99928, abs=2e-4)


def test_weights_choose_the_same_moves(program, stored):
    assess = ["assess", "--skip", 0, "--nodes", 1, "--weights", "freestyle.net"]
    [found] = run_json(program("sente-train"), *assess, "finished/games.sgf", cwd=stored)
    assert (found["games"], found["choices"], found["agreements"]) == (6, 138, 60)


def test_a_run_goes_on_from_its_checkpoint(program, stored):
    packed = (stored / "run.checkpoint.xz").read_bytes()
    (stored / "run.checkpoint").write_bytes(lzma.decompress(packed))
    fit = ["fit", "--from", "freestyle.net", "--epochs", 2, "--batch", 64, "--out", "new.net"]
    [point] = run_json(
        program("sente-train"), *fit, "--checkpoint", "run.checkpoint", "run.rec", cwd=stored
    )
    assert point["epoch"] == 2
    # The first epoch, which the checkpoint holds, began at 0.03613 and 1.95282.
    assert point["value_loss"] == pytest.approx(0.03586, abs=5e-5)
    assert point["policy_loss"] == pytest.approx(1.95206, abs=2e-4)
    assert run_json(program("sente"), "bench", "--depth", 1, "--weights", stored / "new.net")


def test_a_proof_holds(program, stored):
    [found] = run_json(program("sente"), "verify", stored / "proof.sgf")
    assert found["valid"]
    assert "Black wins with j8" in found["reason"]
    assert "a tree of 39 moves" in found["reason"]


def test_a_finished_tournament_keeps_its_games_and_standing(run_match, stored):
    games = (stored / "finished/games.sgf").read_bytes()
    run_match("-games 6 -out finished")
    assert (stored / "finished/games.sgf").read_bytes() == games
    results = json.loads((stored / "finished/results.json").read_text())
    assert (results["rule"], results["size"], results["games"]) == ("standard", 11, 6)
    standing = [(e["name"], e["wins"], e["losses"], e["moves"]) for e in results["engines"]]
    assert standing == [("one", 0, 6, 82), ("three", 6, 0, 85)]


def test_an_unfinished_tournament_goes_on_in_its_own_order(run_match, stored):
    before = (stored / "unfinished/games.sgf").read_text()
    assert len(read_games(before)) == 2
    run_match("-rounds 2 -games 3 -out unfinished")
    after = (stored / "unfinished/games.sgf").read_text()
    assert after.startswith(before)
    assert [(game["RO"], game["PB"], game["moves"][:4]) for game in read_games(after)] == [
        ("1.1", "three", "c4d8"),
        ("1.2", "one", "c4d8"),
        ("1.3", "one", "c5d8"),
        ("2.1", "one", "c5d8"),
        ("2.2", "three", "h8i9"),
        ("2.3", "one", "h8i9"),
    ]


@pytest.mark.parametrize("name", ["level.sgf", "level.psq"])
def test_a_saved_game_goes_on(program, stored, name):
    [game] = run_json(program("sente"), "play", typed=f"load {name}\nquit\n", cwd=stored)
    assert (game["rule"], game["moves"]) == ("renju", ["h8", "i8", "h9", "h10"])
    assert (game["black"], game["result"]) == ("Player", "unfinished")


@pytest.mark.parametrize("name", ["resigned.sgf", "resigned.psq"])
def test_a_resignation_keeps_its_winner(program, stored, name):
    title = run(program("sente"), "review", "--nodes", 10, name, cwd=stored).stdout.splitlines()[0]
    assert "Player (Black) against Sente (level 4)" in title
    assert "White wins" in title


@pytest.mark.parametrize("name", ["level.psq", "resigned.psq"])
def test_a_persons_untimed_moves_are_no_opening(program, stored, name):
    moves = run_json(program("sente"), "review", "--nodes", 10, name, cwd=stored)
    assert len(moves) == 4
    assert "opening" not in [move["verdict"] for move in moves]


def test_an_open_swap2_goes_on_at_its_choice(program, stored):
    typed = "load swap2.sgf\nblack\ng7\nquit\n"
    [game] = run_json(program("sente"), "play", *TWO_PEOPLE, typed=typed, cwd=stored)
    assert (game["black"], game["moves"]) == ("Player 2", ["h8", "i9", "j8", "g7"])
