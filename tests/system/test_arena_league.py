"""A league that grows, its ratings, and the report while it runs."""

import json
import re

import pytest
from arena_client import wait_until

BOOK = "-boardsize 9 -transform -openings file=openings.txt"


def engines(arena, count):
    return [word for i in range(count) for word in arena.engine(f"seed={i} name=E{i}")]


def plays(games):
    return sorted((game["PB"], game["PW"], game["RE"], game["moves"]) for game in games)


def figures(results):
    return [{**engine, "ms_per_move": 0} for engine in results["engines"]]


def page_lines(arena):
    page = (arena.out / "report.html").read_text()
    lines = re.search(r'id="sente-report">(.*?)</script>', page, re.DOTALL)[1]
    return [json.loads(line) for line in lines.splitlines()]


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("-repeat", [(3, 4, 1), (4, 4, 1)]),
        ("-repeat", [(3, 3, 2), (4, 3, 2)]),
        ("", [(2, 1, 1), (3, 1, 2), (3, 2, 2), (5, 3, 2), (5, 4, 3)]),
        ("-repeat -gauntlet", [(2, 2, 2), (3, 3, 2), (4, 4, 2)]),
    ],
)
def test_a_grown_league_equals_one_played_at_once(arena, words, steps):
    before = ""
    for count, games, rounds in steps:
        line = (engines(arena, count), BOOK, words, f"-games {games} -rounds {rounds}")
        grown = arena.match(*line, "-psq psq")
        assert (arena.out / "games.sgf").read_text().startswith(before)
        before = (arena.out / "games.sgf").read_text()
    whole = arena.match(*line, out="whole")
    assert plays(arena.games()) == plays(arena.games("whole/games.sgf"))
    assert figures(grown) == figures(whole) == figures(arena.match(*line))
    assert sorted(int(game["GN"]) for game in arena.games()) == [*range(1, whole["games"] + 1)]


def test_a_league_in_the_order_of_c_gomoku_cli_grows_too(arena):
    for count in (2, 3):
        arena.match(engines(arena, count), BOOK, "-cliorder -games 2 -rounds 2")
    results = arena.match(engines(arena, 4), BOOK, "-cliorder -games 4 -rounds 2")
    assert len(arena.games()) == 48
    assert {other["games"] for e in results["engines"] for other in e["opponents"]} == {8}


def test_growth_keeps_every_transcript(arena):
    crashing = arena.engine("fault=crash")
    arena.match(crashing, arena.engine(), crashing, "-games 2")
    arena.match(crashing, arena.engine(), crashing, crashing, "-games 2")
    assert len(list((arena.out / "forfeits").glob("*.txt"))) == 12


def test_a_refusal_names_the_engine_and_what_to_do(arena):
    arena.match(engines(arena, 3))

    def refusal(*parts):
        return arena.run("match", *parts, "-out out", status=1).stderr

    assert "had 3 engines, and now has 2" in refusal(engines(arena, 2))
    assert re.search(
        "engine 3: it had 'cmd=.*seed=2.*seed=9", refusal(engines(arena, 2), arena.engine("seed=9"))
    )
    assert "put new engines last" in refusal(arena.engine("seed=9"), engines(arena, 3))
    assert "a shard cannot" in refusal(engines(arena, 4), "-shard 1/2")
    arena.match(engines(arena, 4))
    assert "grown" in arena.run("merge -out whole out", status=1).stderr


@pytest.mark.parametrize("count", [2, 4])
def test_an_anchor_shifts_the_ratings(arena, count):
    line = (BOOK, "-repeat -games 10")
    free = [engine["elo"] for engine in arena.match(engines(arena, count), *line)["engines"]]
    results = arena.match(engines(arena, count), "elo=1500", *line)
    *others, anchor = results["engines"]
    assert (results["anchor"], len(arena.games())) == (anchor["name"], results["scheduled"])
    assert anchor["elo_low"] == anchor["elo"] == anchor["elo_high"] == 1500
    for engine, elo in zip(others, free):
        gap = elo if count == 2 else elo - free[-1]
        assert engine["elo"] == pytest.approx(1500 + gap, abs=0.02)
        assert engine["elo_low"] < engine["elo"] < engine["elo_high"]
    arena.run("match", engines(arena, count), "-each elo=1500", status=2)


def test_results_name_their_conditions_also_after_a_merge(arena):
    played = arena.match(engines(arena, 2), "elo=-20.5", BOOK, out="shard")
    arena.run("merge -out out shard")
    assert arena.results() == played
    assert (played["openings"], played["anchor"]) == ("openings.txt", "E1")
    assert re.match(r"\w+, \d+ logical CPUs", *played["machines"])
    assert played["engines"][1]["command"] == arena.mock_command("seed=1 name=E1")
    assert f"program={played['engines'][0]['checksum']}]" in (arena.out / "games.sgf").read_text()


def test_the_report_is_there_after_a_kill(arena):
    """The last game to finish comes soon after the first, and no other follows it."""
    line = (engines(arena, 2), arena.engine("fault=hang", "tc=100"), "-games 2 -out out")
    with arena.launch("match", *line) as runner:
        try:
            wait_until(lambda: (arena.out / "report.html").exists() and len(page_lines(arena)) == 5)
        finally:
            runner.kill()
    assert page_lines(arena)[1]["games"] == arena.results()["games"] == 2


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("depth 7 score -35 nodes 812 speed 9 time 1 line n5", "depth 7 score -35 nodes 812"),
        ("Speed 9K | Depth 12-25 | Eval +M5 | Node 1.2M", "depth 12 score +M5 nodes 1200000"),
        ("depth 3-5 ev -M4 n 12K n/ms 500", "depth 3 score -M4 nodes 12000"),
        ("DEPTH:4 VAL=0.25 seldepth 9 nodes/s 7", "depth 4 score 0.25"),
        ("depth 1e99 score nan nodes ] eval", ""),
    ],
)
def test_thoughts_are_kept(arena, message, kept):
    thinker = arena.engine(f'row=0 "message={message}"')
    arena.match(thinker, arena.engine("row=5"), out="shard")
    arena.run("merge -out out shard")
    comments = re.findall(r"C\[\d+ms ?([^\]]*)\]", (arena.out / "games.sgf").read_text())
    assert comments == [kept, ""] * 4 + [kept]
    shown = page_lines(arena)[3].get("thoughts")
    assert shown[0].endswith(f" ms {kept}") if kept else shown is None
