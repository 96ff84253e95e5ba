"""The arena claims only what its games show."""

import shutil
import sys
from collections import Counter, defaultdict

import pytest
from arena_client import record, wait_until

EVIDENCE = ("counted", "pairs", "elo", "elo_low", "elo_high", "los")


def evidence(results):
    return [[engine[key] for key in EVIDENCE] for engine in results["engines"]]


def test_two_games_played_fifty_times_prove_nothing(arena):
    engines = arena.engine("row=0") + arena.engine("seed=1")
    done = arena.run("match", engines, "-games 100 -sprt elo1=10 -concurrency 4 -out out")
    results = arena.results()
    assert (results["games"], results["distinct"], results["counted"]) == (100, 2, 2)
    assert record(results["engines"][0]) == (100, 0, 0)
    once = arena.match(engines, "-games 2 -sprt elo1=10", out="once")
    assert evidence(results) == evidence(once)
    assert results["sprt"] == once["sprt"]
    assert results["sprt"]["result"] == "undecided"
    for shown in (done.stdout, (arena.out / "report.html").read_text()):
        assert "100 of 100 games, 2 distinct" in shown
        assert "rest on 2 games" in shown


def test_further_passes_through_the_openings_narrow_no_interval(arena):
    engines = [word for seed in range(3) for word in arena.engine(f"seed={seed}")]
    line = (engines, "-boardsize 9 -repeat -openings file=openings.txt")
    results = arena.match(*line, "-games 35 -concurrency 4")
    assert results["distinct"] == 30
    assert evidence(results) == evidence(arena.match(*line, "-games 10", out="once"))


def test_a_mirrored_game_is_a_repeat(arena):
    (arena.folder / "openings.txt").write_text("a1a3b1b3c1c3d1d3\n")
    engines = arena.engine("script=a1a3b1b3c1c3d1d3e1") * 2
    arena.match(engines, "-games 4 -repeat -openings file=openings.txt")
    games = arena.out / "games.sgf"
    head, _, tail = games.read_text().rpartition(";B[aa]")
    for column in "bcde":
        tail = tail.replace(f"[{column}a]", f"[a{column}]")
    for column in "abd":
        tail = tail.replace(f"W[{column}c]", f"W[c{column}]")
    games.write_text(head + ";B[aa]" + tail)
    assert len({game["moves"] for game in arena.games()}) == 2
    assert arena.match(engines, "-games 4 -repeat -openings file=openings.txt")["distinct"] == 2


def test_rounds_swap_the_colours(arena):
    results = arena.match(arena.engine("row=0"), arena.engine("row=5"), "-rounds 10 -sprt elo1=5")
    assert [(record(e), e["elo"]) for e in results["engines"]] == [((5, 0, 5), 0)] * 2


@pytest.mark.parametrize(
    "words",
    ["-gauntlet -games 4 -repeat", "-games 2 -rounds 3 -repeat", "-rounds 4 -repeat", "-games 3"],
)
def test_every_pairing_meets_the_same_openings_with_even_colours(arena, words):
    (arena.folder / "openings.txt").write_text("h8\nh9\nh10\n")
    engines = [arena.engine(f"row={3 * row} name={name}") for row, name in enumerate("ABC")]
    arena.match(*engines, words, "-drawafter 3 -openings file=openings.txt")
    openings = defaultdict(list)
    for game in arena.games():
        openings[frozenset((game["PB"], game["PW"]))].append(game["moves"][:2])
    assert len({tuple(series) for series in openings.values()}) == 1
    assert Counter(g["PB"] for g in arena.games()) == Counter(g["PW"] for g in arena.games())


def test_a_folder_of_the_first_format_keeps_its_order(arena):
    line = (arena.engine("row=0 name=A"), arena.engine("row=5 name=B"))
    arena.match(*line, "-rounds 2 -cliorder")
    games = arena.out / "games.sgf"
    games.write_text(games.read_text().replace("version=2", "version=1").replace(" cliorder=1", ""))
    arena.match(*line, "-rounds 4")
    assert [game["PB"] for game in arena.games()] == list("AAAA")
    arena.match(*line, "-rounds 4", out="even")
    assert "-cliorder" in arena.run("merge -out all out even", status=1).stderr


@pytest.mark.parametrize("quirks", ["quirk=sticky", "quirk=no-restart", "quirk=deaf"])
def test_each_game_gets_a_clean_board(arena, quirks):
    pids = arena.folder / "pids"
    brain = arena.engine(f"row=0 {quirks} pids={pids}", "patience=60")
    results = arena.match(brain, arena.engine("row=5"), "-games 4")
    assert [(record(e), e["forfeits"]) for e in results["engines"]] == [((2, 0, 2), 0)] * 2
    assert results["distinct"] == 2
    assert len(pids.read_text().split()) == 1 + (1 if quirks == "quirk=sticky" else 4)


def test_errors_are_shown_once_and_counted(arena):
    engines = arena.engine("row=0 quirk=chatter name=A") + arena.engine("row=5")
    done = arena.run("match", engines, "-games 2 -out out")
    assert done.stderr.count("ERROR") == done.stderr.count("Game 1, A: ERROR about some INFO") == 1
    assert "A wrote ERROR in 2 of 2 games" in done.stdout
    assert [engine["error_games"] for engine in arena.results()["engines"]] == [2, 0]


def test_an_idle_engine_keeps_its_clock(arena):
    waiting = arena.engine("quirk=musing delay=900", "tc=100", "patience=0.5", "tolerance=0")
    results = arena.match(waiting, arena.engine(), "-drawafter 1")
    assert record(results["engines"][0]) == (0, 1, 0)


def test_a_slow_start_may_take_as_long_as_the_clock(arena):
    results = arena.match(arena.engine("loading=5200", "tc=100"), arena.engine(), "-drawafter 1")
    assert record(results["engines"][0]) == (0, 1, 0)


def test_overruns_stand_beside_the_result(arena):
    late = arena.engine("delay=30 name=A", "tc=0/0.005", "tolerance=60")
    done = arena.run("match", late, arena.engine("", "tc=60"), "-games 2 -drawafter 2 -out out")
    first, second = arena.results()["engines"]
    assert (first["overrun_games"], second["overrun_games"]) == (2, 0)
    assert first["worst_overrun_ms"] >= 25
    for shown in (done.stdout, (arena.out / "report.html").read_text()):
        assert "A overran its clock in 2 of 2 games" in shown


@pytest.mark.parametrize("other", ["", "fault=refuse"])
def test_forfeits_stop_an_sprt_and_are_named(arena, other):
    engines = arena.engine("fault=refuse") + arena.engine(other)
    for _ in range(2):
        done = arena.run("match", engines, "-games 1000 -sprt elo1=10 -out out", status=1)
        assert "unsupported size" in done.stderr.splitlines()[-1]
        results = arena.results()
        assert (results["games"], results["sprt"]["result"]) == (4, "undecided")
        assert results["sprt"]["stopped_by_forfeits"]


def test_a_minority_of_forfeits_gives_no_verdict_either(arena):
    """All games are drawn, but the second engine crashes on every third opening."""
    cells = [f"{column}{row}" for column in "abcdefghijklmno" for row in range(3, 15)]
    openings = [cell + ("" if i % 3 else "a15b15") for i, cell in enumerate(cells)]
    (arena.folder / "openings.txt").write_text("\n".join(openings))
    late = "script=" + "o1" * 3 + "a1 fault=crash after=3"
    line = "-games 360 -repeat -drawafter 3 -openings file=openings.txt -sprt elo0=-5 elo1=100"
    done = arena.run("match", arena.engine("row=0"), arena.engine(late), line, "-out out", status=1)
    assert "forfeits would decide" in done.stderr
    assert 2 * arena.results()["engines"][1]["forfeits"] <= arena.results()["games"]


def rebuild(path):
    """As a linker does it: a new file in the old one's place."""
    draft = path.with_name("draft")
    draft.write_bytes(path.read_bytes() + b"\n")
    draft.chmod(0o755)
    draft.replace(path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
@pytest.mark.parametrize(
    ("settings", "changed"),
    [
        (["cmd=./brain"], "brain"),
        (["cmd=brain"], "brain"),
        (["cmd=sh brain.sh"], "brain.sh"),
        (["cmd=./brain", "option.weights=net"], "net"),
    ],
)
def test_a_rebuilt_engine_is_not_pooled(arena, monkeypatch, settings, changed):
    monkeypatch.setenv("PATH", str(arena.folder), prepend=":")
    shutil.copy(arena.mock, arena.folder / "brain")
    (arena.folder / "brain.sh").write_text("exec ./brain\n")
    (arena.folder / "net").write_text("weights")
    line = (["-engine", *settings, "name=A"], arena.engine("row=0"), "-games 4")
    arena.match(*line, "-shard 1/2")
    (arena.folder / changed).touch()
    arena.match(*line, "-shard 1/2")
    rebuild(arena.folder / changed)
    assert "another build of A" in arena.run("match", *line, "-out out", status=1).stderr
    arena.match(*line, "-shard 2/2", out="second")
    assert "another build of A" in arena.run("merge -out out second", status=1).stderr
    assert len(arena.games()) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="a running program cannot be replaced")
def test_a_rebuild_during_the_match_stops_it(arena):
    shutil.copy(arena.mock, arena.folder / "brain")
    games = arena.out / "games.sgf"
    line = ("-engine cmd=./brain restart=on", arena.engine("row=0"), "-games 1000000 -out out")
    with arena.launch("match", *line) as runner:
        try:
            wait_until(lambda: games.exists() and "RE[" in games.read_text())
            rebuild(arena.folder / "brain")
            assert runner.wait(60) == 1
        finally:
            runner.kill()


def test_a_path_with_a_space_is_one_program(arena):
    (arena.folder / "brain v2").mkdir()
    shutil.copy(arena.mock, arena.folder / "brain v2" / "pb")
    (arena.folder / "brain").write_text("#!/bin/sh\nexit 7\n")
    (arena.folder / "brain").chmod(0o755)
    engines = ["-engine", "cmd=./brain v2/pb", "-engine", "cmd=brain v2/pb name=B"]
    assert [engine["name"] for engine in arena.match(engines)["engines"]] == ["Mock", "B"]
