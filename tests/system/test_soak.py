"""scripts/soak passes a sound brain, and fails each kind of unsound one."""

import sys

import pytest
from console_client import run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs bash and /proc")


@pytest.fixture
def soak(root, arena, tmp_path):
    """Soaks the mock brain. Returns the table's rows by kind, and stderr."""

    def play(arguments="", games=1, status=0, before=""):
        brain = tmp_path / "a brain"
        brain.write_text(f"#!/bin/sh\n{before}\nexec {arena.mock_command(arguments)}\n")
        brain.chmod(0o755)
        programs = ("--brain", brain, "--sanitized", brain, "--arena", arena.path)
        options = ("--games", games, "--out", tmp_path / "the soak")
        done = run(root / "scripts" / "soak", *programs, *options, status=status)
        head, *rows = [line.split() for line in done.stdout.splitlines()] or [[]]
        names = [*head[1:-4], "peak", "overrun"]
        return {row[0]: dict(zip(names, row[1:])) for row in rows}, done.stderr

    return play


def test_a_sound_brain_passes_and_only_missing_games_are_played(soak, tmp_path, is_sanitized):
    games = 3 if is_sanitized else 20
    table, _ = soak(games=games)
    assert table["all"]["games"] == str(games)
    assert float(table["all"]["peak"]) > 0
    *kept, cut = sorted(tmp_path.glob("the soak/*/*/games.sgf"))
    stamps = [path.stat().st_mtime_ns for path in kept]
    cut.write_text("(;FF[4]")
    assert soak(games=games)[0]["all"]["moves"] == table["all"]["moves"]
    assert [path.stat().st_mtime_ns for path in kept] == stamps
    assert "another brain" in soak("seed=2", games=games, status=1)[1]


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("fault=crash", "crash"),
        ("fault=occupied", "illegal"),
        ("fault=memory", "memory"),
        ("delay=5000", "time"),
        ("fault=refuse", "other"),
    ],
)
def test_a_forfeit_fails_the_soak_and_so_does_running_it_again(soak, fault, kind):
    for _ in range(2):
        table, complaints = soak(fault, status=1)
        assert table["all"][kind] == "1"
        assert "forfeits/game-1.txt" in complaints
    if kind == "memory":
        assert float(table["all"]["peak"]) > 70


def test_an_overrun_within_the_tolerance_is_shown(soak):
    table, _ = soak("delay=50 row=0 fault=crash after=10", status=1)
    assert float(table["all"]["overrun"]) >= 30


def test_a_sanitizer_report_fails_the_soak_though_no_game_was_lost(soak):
    report = 'eval "$ASAN_OPTIONS"; echo leak > "$log_path.1"'
    table, complaints = soak(before=report, status=1)
    assert table["all"]["crash"] == "0"
    assert "sanitizer.1" in complaints
