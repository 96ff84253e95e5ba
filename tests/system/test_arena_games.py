"""The referee and the schedule."""

import subprocess

import pytest
from arena_client import essence, record

FULL_5X5 = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5"
OVERLINE = "c8a1d8a3e8a5g8o1h8o3f8"
ENCLOSED = "e8d8f8j8g8a1h8a3i8"


def sent(arena, game=1):
    """What the engine with Black was told in this game."""
    talk = (arena.out / "sente-arena.log").read_text().split(f"# game {game},")[1]
    return [line.split(" > ")[1] for line in talk.splitlines() if " > " in line]


@pytest.mark.parametrize(
    ("rule", "script", "result", "reason"),
    [
        ("0", OVERLINE, "B+1", "five"),
        ("standard", OVERLINE, "0", "Draw after 11"),
        ("renju", OVERLINE, "W+1", "forbidden overline"),
        ("caro", OVERLINE, "0", "Draw after 11"),
        ("8", OVERLINE, "B+1", "five"),
        ("1", ENCLOSED, "B+1", "five"),
        ("9", ENCLOSED, "0", "Draw after 9"),
        ("4", "f8a1g8a3h6o1h7o3h8", "W+1", "double three"),
        pytest.param(
            "4", "d8a1e8a3f8a5g8a7h5o1h6o3h7o5h9o7h10o9h8", "B+1", "five", id="five-and-overline"
        ),
    ],
)
def test_verdicts(arena, rule, script, result, reason):
    stones = sum(letter.isalpha() for letter in script)
    player = arena.engine(f"script={script}")
    results = arena.match(player, player, f"-rule {rule} -drawafter {stones}")
    (game,) = arena.games()
    assert (game["RE"], game["moves"]) == (result, script)
    assert reason in game["TE"]
    assert [engine["forfeits"] for engine in results["engines"]] == [0, 0]


def test_full_boards_are_draws_and_count(arena):
    """After the longer opening, the script's ninth move makes five."""
    winning = "a2a5b2b5c2c5e2d3\n"
    (arena.folder / "openings.txt").write_text((winning + "a1\n") * 2 + "a1\n" * 6)
    player = arena.engine(f"script={FULL_5X5}")
    results = arena.match(player, player, "-boardsize 5 -games 10 -openings file=openings.txt")
    assert record(results["engines"][0]) == (2, 8, 0)
    assert results["engines"][0]["score"] == 0.6
    assert arena.games()[1]["TE"] == "Draw by a full board"


def test_cliorder_gives_the_schedule_of_c_gomoku_cli(arena):
    engines = [arena.engine(f"row={row} name={name}") for row, name in enumerate("ABC")]
    arena.match(
        *engines, "-cliorder -games 3 -rounds 2 -repeat -openings file=openings.txt type=pos"
    )
    games = arena.games()
    assert " ".join(game["PB"] + game["PW"] + game["moves"][1] for game in games) == (
        "BA4 AB4 AB5 AC5 AC6 CA6 CB7 BC7 CB8 BA8 AB4 BA4 AC5 CA5 CA6 CB6 BC7 CB7"
    )
    assert games[10]["RO"] == "2.2"


def test_gauntlet_and_its_losses(arena):
    engines = [arena.engine(f"row={3 * row} name={name}") for row, name in enumerate("ABC")]
    results = arena.match(*engines, "-gauntlet -games 2 -loseonly -sgf lost.sgf")
    assert [game["PB"] + game["PW"] for game in arena.games()] == ["AB", "BA", "AC", "CA"]
    assert [game["GN"] for game in arena.games("lost.sgf")] == ["2", "4"]
    assert [opponent["name"] for opponent in results["engines"][1]["opponents"]] == ["A"]


def test_shuffle_and_symmetries_are_those_of_c_gomoku_cli(arena):
    engines = arena.engine("row=0") + arena.engine("row=14")
    arena.match(engines, "-games 40 -transform -openings file=openings.txt order=random srand=7")
    games = arena.games()
    assert [game["moves"][:2] for game in games[:5]] == ["c8", "c5", "c7", "c4", "c6"]
    firsts = ["c4", "d13", "m12", "l3", "c12", "m4", "d3", "l13"]
    assert all(game["moves"].startswith(x) for game, x in zip(games[3::5], firsts, strict=True))


def test_c_gomoku_cli_itself_gives_the_same_games(arena, program, request):
    peer = request.config.getoption("--c-gomoku-cli")
    if not peer:
        pytest.skip("--c-gomoku-cli is not given")
    line = "-games 6 -rounds 2 -repeat -transform -drawafter 60 -rule 1"
    line += " -openings file=openings.txt type=pos order=random srand=3"
    words = line.split()
    for nodes in (50, 200, 800):
        words += ["-engine", f"cmd={program('pbrain-sente')}", f"name=n{nodes}", f"nodes={nodes}"]
    subprocess.run([peer, *words, "-sgf", "peer.sgf"], cwd=arena.folder, check=True)
    arena.run("match", words, "-cliorder -sgf own.sgf")
    assert essence(arena.games("own.sgf")) == essence(arena.games("peer.sgf"))


def test_each_engine_is_told_its_own_limits(arena):
    first = arena.engine("row=0", "tc=5/0.025+0.5", "nodes=7", "depth=3", "option.A=b c=d")
    arena.match(first, arena.engine("row=5"), "-each thread=2 -rule caro -games 2 -log")
    assert sent(arena)[:12] == [
        "START 15",
        "INFO rule 9",
        "INFO timeout_turn 25",
        "INFO timeout_match 5000",
        "INFO max_depth 3",
        "INFO max_node 7",
        "INFO max_memory 367001600",
        "INFO thread_num 2",
        "INFO A b c=d",
        "ABOUT",
        "INFO time_left 5500",
        "BEGIN",
    ]
    assert sent(arena, 2)[2:5] == [
        "INFO timeout_match 0",
        "INFO max_memory 367001600",
        "INFO thread_num 2",
    ]


def test_each_overrides_and_says_so(arena):
    done = arena.run("match", arena.engine("", "nodes=5"), arena.engine(), "-each nodes=9 -out out")
    assert "-each nodes=9 overrides nodes=5" in done.stderr
    assert "nodes=9" in arena.results()["engines"][0]["limits"]


def test_too_few_openings_get_a_warning(arena):
    line = ("match", arena.engine("row=0"), arena.engine(), "-openings file=openings.txt -repeat")
    assert "last for 10 games" in arena.run(*line, "-games 12").stderr
    assert "warning" not in arena.run(*line, "-games 12 -transform").stderr


def test_openings_that_never_change_sides_get_a_warning(arena):
    (arena.folder / "openings.txt").write_text("h8\nh9\n")
    line = ("match", arena.engine("row=0"), arena.engine(), "-openings file=openings.txt -games 4")
    assert "same side" in arena.run(*line).stderr
    assert "warning" not in arena.run(*line, "-repeat").stderr


def test_sendbyboard(arena):
    arena.match(arena.engine("row=0"), arena.engine("row=5"), "-sendbyboard -log")
    told = [line for line in sent(arena) if not line.startswith("INFO")]
    assert told[2:7] == ["BEGIN", "BOARD", "0,0,1", "0,5,2", "DONE"]
    assert not any(line.startswith("TURN") for line in told)


def test_a_preset_yields_to_flags(arena):
    engines = arena.engine("row=0") + arena.engine("row=5")
    arena.match(engines, "-preset fastgame -log")
    assert sent(arena)[:4] == [
        "START 20",
        "INFO rule 0",
        "INFO timeout_turn 5000",
        "INFO timeout_match 120000",
    ]
    results = arena.match(engines, "-boardsize 9 -preset renju -each tc=3", out="other")
    assert (results["rule"], results["size"]) == ("renju", 9)
    assert results["engines"][0]["limits"] == "tc=3/3"


@pytest.mark.parametrize(
    ("opener", "chooser", "black"), [(0, 0, "B"), (0, 1, "A"), (0, 2, "A"), (1, 2, "B")]
)
def test_swap2_settles_the_colours(arena, opener, chooser, black):
    script = "script=a1a2b1b2c1c2d1d2e1"
    first = arena.engine(f"name=A swap2={opener} {script}")
    results = arena.match(first, arena.engine(f"name=B swap2={chooser} {script}"), "-swap2")
    (game,) = arena.games()
    assert (game["PB"], game["RE"], game["moves"]) == (black, "B+1", script.split("=")[1])
    assert record(results["engines"][0]) == ((1, 0, 0) if black == "A" else (0, 0, 1))


def test_swap2_refuses_three_more_stones(arena):
    results = arena.match(arena.engine(), arena.engine("swap2=3"), "-swap2")
    assert results["engines"][1]["forfeit_reasons"] == {"illegal": 1}


@pytest.mark.parametrize("quirk", ["suggest", "chatter", "cr", "nameless", "single-game"])
def test_harmless_oddities_cost_nothing(arena, quirk):
    results = arena.match(arena.engine(f"row=0 quirk={quirk}"), arena.engine("row=5"), "-games 4")
    assert [(record(e), e["forfeits"]) for e in results["engines"]] == [((2, 0, 2), 0)] * 2


def test_sprt_stops_by_itself_and_stays_stopped(arena):
    words = (
        "-games 1000 -concurrency 2 -sprt elo1=50 -repeat -transform -openings file=openings.txt"
    )
    line = (arena.engine("row=0"), arena.engine(), words)
    results = arena.match(*line)
    assert results["sprt"]["result"] == "H1"
    assert results["sprt"]["llr"] >= results["sprt"]["upper_bound"]
    assert results["games"] < 100
    assert arena.match(*line)["games"] == results["games"]
    worse = arena.match(line[1], line[0], line[2], out="worse")
    assert worse["sprt"]["result"] == "H0"


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro6"])
def test_our_brain_plays_without_a_forfeit(arena, program, rule):
    brain = ["-engine", f'cmd="{program("pbrain-sente")}"']
    opening = "-swap2" if rule == "standard" else "-openings file=openings.txt"
    limits = "-each nodes=50 maxmemory=0 patience=60 -drawafter 50"
    results = arena.match(brain, brain, limits, f"-rule {rule}", opening)
    assert results["games"] == 1
    assert [(e["name"], e["forfeits"]) for e in results["engines"]] == [
        ("Sente", 0),
        ("Sente (2)", 0),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-each tc=1:30", "tc=GAME"),
        ("-each tc=0/0.0001", "tc=GAME"),
        ("-each nodes=-1", "whole number"),
        ("-each colour=red", "no engine setting"),
        ("-rule 2", "rule"),
        ("-boardsize 23", "-boardsize"),
        ("-preset blitz", "fastgame"),
        ("-shard 0/2", "from 1 to N"),
        ("-shard 1/2 -openings file=openings.txt order=random", "srand="),
        ("-games 2 -sprt elo0=5", "elo1="),
        ("-sprt elo1=5", "-games 2"),
        ("-swap2 -openings file=openings.txt", "Swap2"),
        ("-games 100000000 -rounds 100000000", "at most"),
        ("-games 2 stray", "stray"),
    ],
)
def test_usage_errors_name_their_cause(arena, words, cause):
    done = arena.run("match", arena.engine(), arena.engine(), words, "-out out", status=2)
    assert cause in done.stderr
    assert not arena.out.exists()


def test_a_bad_opening_is_named_by_line(arena):
    (arena.folder / "openings.txt").write_text("h8\n\nh8h8\n")
    engines = arena.engine() + arena.engine()
    done = arena.run("match", engines, "-openings file=openings.txt", status=1)
    assert "openings.txt:3" in done.stderr
