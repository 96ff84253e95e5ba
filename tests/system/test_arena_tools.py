"""sente-arena check and sente-arena openings."""

import json

import pytest
from plain_rules import cells


def check(arena, brain, words, status):
    lines = arena.run("check -json", words, [brain], status=status).stdout.splitlines()
    return {row["check"]: row for row in map(json.loads, lines)}


def test_our_brain_passes_every_check(arena, program, is_sanitized):
    brain = program("pbrain-sente")
    if is_sanitized:
        pytest.skip("sanitizers multiply the memory that is checked")
    rows = check(arena, brain, "-tolerance 20000", status=0)
    assert len(rows) > 50
    skipped = [name for name, row in rows.items() if row["result"] != "passed"]
    assert [name for name in skipped if not name.startswith("stop-")] == []


@pytest.mark.parametrize(
    ("mock", "name", "detail"),
    [
        ("fault=refuse", "start-20", "expected OK"),
        ("quirk=nameless", "about-first", "UNKNOWN"),
        ("fault=crash", "begin", "status 3"),
        ("quirk=chatter", "piskvork", "expected a move"),
        ("quirk=suggest", "judge", "SUGGEST"),
        ("quirk=single-game", "start-again", "exited"),
        ("fault=occupied", "last-cell", "it played"),
        ("fault=outside", "corners-20", "it played"),
        ("row=0", "freestyle-block", "not one of: e8"),
        ("script=f8a1g8a3h6o1h7o3h8", "renju-double-three", "forbidden"),
        ("delay=900", "clock-at-once", "no answer"),
        ("fault=memory", "memory-70", "it used"),
        ("swap2=3", "swap2-three", "expected SWAP"),
    ],
)
def test_a_fault_fails_its_check(arena, mock, name, detail):
    tolerance = 100 if "delay" in mock else 20000
    row = check(arena, arena.mock_command(mock), f"-only {name} -tolerance {tolerance}", 1)[name]
    assert row["result"] == "failed"
    assert detail in row["detail"]


def test_an_optional_command_may_be_unknown(arena):
    brain = arena.mock_command("quirk=no-restart")
    assert check(arena, brain, "-only restart", status=0)["restart"]["result"] == "skipped"


def shape(stones, size):
    def images(x, y):
        for a, b in ((x, y), (y, x)):
            yield from ((a, b), (size - 1 - a, b), (a, size - 1 - b), (size - 1 - a, size - 1 - b))

    placed = [[(cell, i % 2) for cell in images(*stone)] for i, stone in enumerate(stones)]
    return min(tuple(sorted(image)) for image in zip(*placed, strict=True))


def test_openings_are_distinct_repeatable_and_playable(arena):
    words = "openings -rule caro -boardsize 7 -count 40 -nodes 30 -min-stones 1 -max-stones 2"
    text = arena.run(words).stdout
    openings = [cells(line) for line in text.splitlines()]
    assert len({shape(opening, 7) for opening in openings}) == len(openings) == 40
    assert {len(opening) for opening in openings} <= {1, 2}
    assert arena.run(words, "-seed 2").stdout != text

    (arena.folder / "own.txt").write_text(arena.run(words, "-notation offset").stdout)
    arena.match(arena.engine(), arena.engine(), "-boardsize 7 -games 40 -openings file=own.txt")
    played = [cells(game["moves"]) for game in arena.games()]
    assert all(game[: len(start)] == start for game, start in zip(played, openings, strict=True))


def test_openings_run_out_with_a_message(arena):
    words = "openings -boardsize 5 -count 7 -nodes 1 -margin 1000 -min-stones 1 -max-stones 1"
    assert "distinct openings" in arena.run(words, status=1).stderr
