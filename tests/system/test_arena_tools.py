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


@pytest.mark.parametrize("seed", range(3))
def test_a_random_mover_is_weak_and_fails_nothing(arena, seed):
    rows = check(arena, arena.mock_command(f"seed={seed}"), "-tolerance 20000", status=0)
    assert rows["freestyle-block"]["result"] == "weak"
    assert "not one of: e8" in rows["freestyle-block"]["detail"]
    boards = (
        "turn board board-again board-unordered start-again restart takeback rectstart continuous"
    )
    assert {rows[name]["result"] for name in boards.split()} == {"passed"}


# A mock, the checks that it must fail, and what they must say.
FAULTS = [
    ("fault=refuse", "start start-20", "expected OK"),
    ("choke=START", "start-refused", "expected ERROR"),
    ("quirk=nameless", "about about-first qpiskvork", "UNKNOWN"),
    ("fault=crash", "begin turn-first", "status 3"),
    ("flaw=blind", "board last-cell", "occupied"),
    ("choke=BOARD", "board-empty", "expected a move"),
    ("flaw=ordered", "board-unordered", "occupied"),
    ("flaw=heedless", "turn", "occupied"),
    ("flaw=hoarding", "board-again", "it played"),
    ("flaw=lazy", "restart takeback", "it played"),
    ("flaw=mortal", "continuous", "occupied"),
    ("flaw=square", "rectstart", "it played"),
    ("quirk=sticky", "start-again", "it played"),
    ("quirk=single-game", "start-again", "exited"),
    ("ignore=RESTART", "restart", "no answer"),
    ('"choke=INFO no_such"', "info-unknown", "expected a move"),
    ('"choke=INFO evaluate"', "info-evaluate", "expected a move"),
    ('"choke=INFO folder"', "info-folder", "expected a move"),
    ("choke=INFO", "info-first", "expected OK"),
    ("fault=fussy", "empty-lines", "expected a move"),
    ("choke=FROB", "unknown", "expected UNKNOWN"),
    ("fault=last-words", "end end-of-input", "expected it to exit"),
    ("fault=last-words delay=1000", "stop-end", "expected it to exit"),
    ("fault=outside delay=1000", "stop-now stop-yxstop", "it played"),
    ("choke=PLAY", "play", "expected a move"),
    ("quirk=chatter", "piskvork", "expected a move"),
    ("quirk=suggest", "judge", "SUGGEST"),
    ("choke=yxshowinfo", "yixin-board yixin-forbid", "expected OK"),
    ("fault=outside", "corners corners-20", "it played"),
    ("fault=outside", "swap2-open", "expected three points"),
    ("fault=occupied", "freestyle-overline freestyle-five freestyle-block", "occupied"),
    ("fault=occupied", "standard-overline standard-five renju-white-overline", "occupied"),
    ("fault=occupied", "caro-enclosed caro-overline caro6-overline swap2-five", "occupied"),
    ("script=f8a1g8a3h6o1h7o3h8", "renju-double-three", "forbidden"),
    ("script=e8d8f8h4g8a1h5a3h6o1h7o3h8", "renju-double-four", "forbidden"),
    ("script=c8a1d8a3e8a5g8o1h8o3f8", "renju-overline", "forbidden"),
    ("script=h8g6f6g5f7g4h7g3g2a1g7", "renju-forbidden-block", "forbidden"),
    ("fault=hang", "clock-move clock-at-once clock-one-ms", "no answer"),
    ("fault=hang", "clock-nearly-out clock-negative clock-game-only", "no answer"),
    ("fault=memory", "memory-70", "it used"),
    ("fault=memory gluttony=360", "memory-350", "it used"),
    ("swap2=3", "swap2-three", "expected SWAP"),
]


@pytest.mark.parametrize(
    ("mock", "name", "detail"),
    [(mock, name, detail) for mock, names, detail in FAULTS for name in names.split()],
)
def test_a_fault_fails_its_check(arena, mock, name, detail):
    tolerance = 20 if detail == "no answer" else 20000
    brain = arena.mock_command(mock + " swap2=1")
    row = check(arena, brain, f"-only {name} -tolerance {tolerance}", 1)[name]
    assert row["result"] == "failed"
    assert detail in row["detail"]


def test_every_check_has_a_fault_that_fails_it(arena):
    rows = check(arena, arena.mock_command("fault=refuse"), "", status=1)
    assert set(rows) == {name for _, names, _ in FAULTS for name in names.split()}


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
