"""Command lines that were written for c-gomoku-cli, and Gomocup's conditions."""

import struct
import subprocess
from pathlib import Path

import pytest
from arena_client import essence, wait_until
from plain_rules import cells

ROWS = "a1a6b1b6c1c6d1d6e1"


def duel(arena):
    return arena.engine("row=0") + arena.engine("row=5")


def test_match_may_be_left_out(arena):
    arena.run("-games 2 -out check", duel(arena))
    assert arena.results("check")["games"] == 2


@pytest.mark.parametrize(
    ("own", "each", "limits"),
    [
        ("tc=10/1+2", "tc=0/3", "tc=10/3+2"),
        ("tc=0/1", "tc=20", "tc=20/20"),
        ("nodes=5", "nodes=0 depth=2", "tc=0/0 nodes=5 depth=2"),
        ("maxmemory=1e9", "thread=1", "tc=0/0 thread=1 maxmemory=1000000000"),
        ("maxmemory=350MB", "", "tc=0/0"),
        ("", "maxmemory=1.5gb", "tc=0/0 maxmemory=1610612736"),
        ("", "maxmemory=0 tc=0/1 -preset fastgame", "tc=0/1 maxmemory=0"),
    ],
)
def test_limits_are_merged(arena, own, each, limits):
    assert arena.match(duel(arena), own, "-each", each)["engines"][1]["limits"] == limits


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-each maxmemory=3TB", "such as 350MB"),
        ("-each maxmemory=1e30", "such as 350MB"),
        ("-each maxmemory=0.5", "such as 350MB"),
        ("-sample format=bin_lz4", "compress"),
        ("-sample format=bin -rule caro", "no number for caro"),
        ("-sample freq=2", "from 0 to 1"),
        ("-resign 3", "a count of moves and a score"),
    ],
)
def test_what_cannot_be_done_is_refused(arena, words, cause):
    assert cause in arena.run(duel(arena), words, status=2).stderr


def test_samples_in_both_formats(arena):
    (arena.folder / "openings.txt").write_text("a1\n")
    line = (duel(arena)[2:], duel(arena)[:2], "-rule 1 -openings file=openings.txt -sample")
    for _ in range(2):
        arena.run(*line)
        arena.run(*line, "format=bin")
    rows = [f"{ROWS[: 2 * n]},{ROWS[2 * n : 2 * n + 2]},{0 if n % 2 else 2}" for n in range(1, 9)]
    assert (arena.folder / "sample.csv").read_text().splitlines() == 2 * rows
    packed = [32 * x + y for x, y in cells(ROWS)]
    words = []
    for n in range(1, 9):
        move = packed[n] + 1024 * (n % 2)
        words += [(0 if n % 2 else 2) + 4 * n + 2048 * 15, 1 + 8 * move, *packed[:n]]
    assert (arena.folder / "sample.bin").read_bytes() == 2 * struct.pack(f"<{len(words)}H", *words)
    for other in ("file=sample.bin", "format=bin file=sample.csv", "file=openings.txt"):
        arena.run(*line, other, status=1)


def test_forfeits_and_fouls_give_no_samples(arena):
    arena.run(arena.engine("fault=crash after=4"), arena.engine(), "-sample")
    assert (arena.folder / "sample.csv").read_text() == ""
    player = arena.engine("script=f8a1g8a3h6o1h7o3h8")
    arena.run(player, player, "-rule 4 -sample")
    assert (arena.folder / "sample.csv").read_text().endswith("h7,o3,2\n")


@pytest.mark.parametrize(
    ("scores", "words", "result", "stones"),
    [
        (("900", "-900"), "-resign 2 900", "B+1", 4),
        (("-M8", "0"), "-resign 3 900", "W+1", 5),
        (("900", "-899"), "-resign 2 900", "B+1", 9),
        (("10", "-10"), "-draw 3 10", "0", 6),
        (("0", "none"), "-draw 1 10 -resign 0 0", "B+1", 9),
    ],
)
def test_games_are_adjudicated_by_scores(arena, scores, words, result, stones):
    players = (arena.engine(f"row={5 * i} message=eval:{score}") for i, score in enumerate(scores))
    arena.match(*players, words)
    [game] = arena.games()
    assert (game["RE"], len(cells(game["moves"]))) == (result, stones)


@pytest.mark.parametrize(
    "words",
    ["-rule 0 -sample", "-rule 4 -sample format=bin", "-rule 1 -sendbyboard -sample freq=0.3"],
)
def test_c_gomoku_cli_itself_gives_the_same_samples(arena, program, request, words):
    peer = request.config.getoption("--c-gomoku-cli")
    if not peer:
        pytest.skip("--c-gomoku-cli is not given")
    line = ["-each", f"cmd={program('pbrain-sente')}", "tc=0/60", "maxmemory=1e9"]
    words = f"""-engine name=a nodes=300 -engine name=b nodes=900 -games 12 -rounds 2 -repeat
        -transform -drawafter 80 -openings file=openings.txt type=pos {words}"""
    line += words.split()
    subprocess.run([peer, *line, "file=peer", "-sgf", "peer.sgf"], cwd=arena.folder, check=True)
    arena.run(line, "file=own -sgf own.sgf")
    assert essence(arena.games("own.sgf")) == essence(arena.games("peer.sgf"))
    assert (arena.folder / "own").read_bytes() == (arena.folder / "peer").read_bytes() != b""


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="needs /proc")
def test_a_preset_suspends_the_waiting_engine_and_its_children(arena):
    pids = arena.folder / "pids"

    def states():
        ids = pids.read_text().split()[1:] if pids.exists() else []
        return [Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] for pid in ids]

    line = (arena.engine(f'quirk=helpers "pids={pids}"'), arena.engine("fault=hang"))
    with arena.launch(*line, "-preset renju") as runner:
        try:
            wait_until(lambda: states() == ["T"] * 3)
        finally:
            runner.kill()
    assert arena.match(duel(arena), "-games 2 -each suspend=on")["engines"][0]["wins"] == 1
