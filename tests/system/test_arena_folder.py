"""Resuming, shards, and what a tournament leaves behind."""

import json
import re
import shutil
import subprocess

import pytest
from arena_client import TIMEOUT, essence, record, wait_until

# Written by the first release. Every later one must open it.
FIRST_FORMAT = """(;FF[4]GM[4]CA[UTF-8]AP[Sente:0.1.0]SZ[15]RU[0]PB[A]PW[B]RE[B+1]
TE[White forfeits by crash: exited with status 3 after BOARD]GN[1]RO[1.1]DT[2026-01-31]
XT[version=1 id=364337707920382827 seed=0 engines=2 games=2 rounds=1 gauntlet=0]
XB[engine=1 replies=1 us=2500]XL[tc=0/0]XW[engine=2 replies=0 us=0]XM[tc=0/0]XF[crash]
;B[aa]C[3ms])
"""


def tournament(arena, extra=""):
    engines = [arena.engine(f"seed={seed} name=E{seed} {extra}") for seed in range(3)]
    words = "-boardsize 9 -games 4 -rounds 2 -repeat -transform -openings file=openings.txt"
    return [word for engine in engines for word in engine] + words.split()


def without_times(results):
    return [{**engine, "ms_per_move": 0} for engine in results["engines"]]


def test_a_killed_run_goes_on(arena):
    line = [*tournament(arena, "delay=1"), "order=random", "-concurrency", "4"]
    games = arena.out / "games.sgf"
    with arena.launch("match", line, "-out out") as runner:
        wait_until(lambda: games.exists() and games.read_text().count("RE[") >= 3)
        runner.kill()
    kept = games.read_text().rpartition(")\n")[0]
    assert arena.match(line)["games"] == 24
    assert games.read_text().startswith(kept)

    seed = re.search(r"seed=(\d+)", kept)[1]
    arena.match(line[:-2], f"srand={seed} -concurrency 8", out="whole")
    assert essence(arena.games()) == essence(arena.games("whole/games.sgf"))


def test_a_write_cut_anywhere_is_mended(arena):
    line = (arena.engine("row=0 name=a)]b"), arena.engine("row=5"), "-games 2")
    arena.match(*line)
    expected = essence(arena.games())
    games = arena.out / "games.sgf"
    whole = games.read_bytes()
    second = whole.rindex(b"(;FF")
    cuts = [1, 2, 40, second - 1, second + 1, whole.rindex(b"a)") + 2, len(whole) - 2]
    for length in cuts + list(range(second + 3, len(whole), 37)):
        games.write_bytes(whole[:length])
        arena.match(*line)
        assert essence(arena.games()) == expected, length


def test_a_slip_in_editing_the_last_game_is_not_taken_for_a_cut(arena):
    line = (arena.engine("row=0"), arena.engine("row=5"), "-games 2")
    arena.match(*line)
    games = arena.out / "games.sgf"
    edited = games.read_text().removesuffix(")\n") + "(;W[oo]C[my idea])\n"
    games.write_text(edited)
    assert "not closed" in arena.run("match", *line, "-out out", status=1).stderr
    assert games.read_text() == edited


def test_a_tournament_can_be_lengthened_but_not_shortened(arena):
    engines = arena.engine("seed=1") + arena.engine("row=3")
    arena.match(engines, "-games 3")
    assert arena.match(engines, "-games 6")["engines"][0]["pairs"] != [0] * 5
    assert [game["GN"] for game in arena.games()] == list("123456")
    assert "longer" in arena.run("match", engines, "-games 4 -out out", status=1).stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("-rule 1", "had '-rule freestyle', and now has '-rule standard'"),
        ("-boardsize 11", "had -boardsize 9, and now has -boardsize 11"),
        ("-each nodes=5", "had 'tc=0/0', and now has 'tc=0/0 nodes=5'"),
        ("-each option.a=b", "option.a=b"),
        ("-each tolerance=1", "had tolerance=3, and now has tolerance=1"),
        ("-each suspend=on", "had suspend=off, and now has suspend=on"),
        ("-each name=X", "now has 'name=X"),
        ("-drawafter 50", "had -drawafter=0, and now has -drawafter=50"),
        ("-resign 2 900", "had -resign=off, and now has -resign=2,900"),
        ("-gauntlet", "had -gauntlet=off, and now has -gauntlet=on"),
        ("-cliorder", "had -cliorder=off"),
        ("order=random", "had order=sequential, and now has order=random"),
        ("", "had openings=5, and now has openings=1"),
    ],
)
def test_a_different_tournament_is_refused_untouched(arena, change, cause):
    arena.match(tournament(arena))
    with (arena.out / "games.sgf").open("a") as games:
        games.write("(;FF[4]GM")
    before = {path: path.read_bytes() for path in arena.out.iterdir()}
    if not change:
        (arena.folder / "openings.txt").write_text("e5\n")
    done = arena.run("match", tournament(arena), change, "-out out", status=1)
    assert "different tournament" in done.stderr
    assert cause in done.stderr
    assert before == {path: path.read_bytes() for path in arena.out.iterdir()}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("])\n(;", "]\n(;", "games.sgf:"),
        ("XT[", "ZZ[", "not played by sente-arena"),
        ("version=2", "version=3", "newer"),
        ("GN[1]", "GN[2]", "twice"),
        ("GN[1]", "GN[99]", "damaged"),
        ("XB[engine=1", "XB[engine=2", "damaged"),
        ("RE[", "ZZ[", "damaged"),
    ],
)
def test_a_damaged_file_is_refused_untouched(arena, old, new, cause):
    line = (arena.engine("row=0"), arena.engine("row=5"), "-games 4")
    arena.match(*line)
    games = arena.out / "games.sgf"
    damaged = games.read_text().replace(old, new, 1)
    games.write_text(damaged)
    assert cause in arena.run("match", *line, "-out out", status=1).stderr
    assert games.read_text() == damaged


def test_the_first_format_still_goes_on(arena, monkeypatch):
    """The commands are part of the tournament's id, so they name no folder."""
    monkeypatch.setenv("PATH", str(arena.folder), prepend=":")
    (arena.folder / "brain").symlink_to(arena.mock)
    arena.out.mkdir()
    (arena.out / "games.sgf").write_text(FIRST_FORMAT)
    first, second = arena.match("-engine cmd=brain name=A -engine cmd=brain name=B -games 2")[
        "engines"
    ]
    assert (first["games"], second["forfeit_reasons"]) == (2, {"crash": 1})


def test_a_folder_in_use_is_refused(arena):
    line = ("match", arena.engine("fault=hang", "tc=100"), arena.engine(), "-out out")
    with arena.launch(*line, "-log") as runner:
        try:
            wait_until((arena.out / "sente-arena.log").exists)
            assert "in use" in arena.run(*line, status=1).stderr
        finally:
            runner.kill()


def test_a_full_disk_is_an_error_and_loses_nothing(arena):
    resource = pytest.importorskip("resource")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    done = arena.run("match", tournament(arena), "-out out", status=1, preexec_fn=limit_files)
    assert "cannot write out/games.sgf" in done.stderr
    assert (arena.out / "games.sgf").read_text().endswith(")\n")
    assert 0 < len(arena.games()) < 24
    assert arena.match(tournament(arena))["games"] == len(arena.games()) == 24


def test_shards_merge_into_the_whole(arena):
    line = [*tournament(arena), "order=random", "srand=5"]
    whole = arena.match(line, out="whole")
    sizes = [arena.match(line, f"-shard {i}/5", out=f"s{i}")["games"] for i in range(1, 6)]
    assert sizes == [6, 6, 4, 4, 4]

    assert "12 games of the schedule are missing" in arena.run("merge -out out s2 s1").stderr
    arena.run("merge -out out s1 s2 s3 s4/games.sgf s5 s5")
    assert essence(arena.games()) == essence(arena.games("whole/games.sgf"))
    assert without_times(arena.results()) == without_times(whole)
    assert arena.match(line)["games"] == len(arena.games()) == 24

    arena.match(line, "-rule 1", out="other")
    assert "different tournament" in arena.run("merge -out new s1 other", status=1).stderr
    assert "different tournament" in arena.run("merge -out other s1", status=1).stderr


def test_merging_brings_the_transcripts(arena):
    line = (arena.engine("fault=crash"), arena.engine(), "-games 4")
    for shard in (1, 2):
        arena.match(*line, f"-shard {shard}/2", out=f"s{shard}")
    arena.run("merge -out out s1 s2")
    assert len(list((arena.out / "forfeits").iterdir())) == 8


def test_gnu_parallel_plays_the_whole(arena, root, monkeypatch):
    if not shutil.which("parallel"):
        pytest.skip("GNU parallel is not installed")
    whole = arena.match(tournament(arena), out="whole")
    monkeypatch.setenv("SENTE_ARENA", arena.path)
    script = [root / "scripts" / "arena-parallel", "3", "out dir", *tournament(arena)]
    subprocess.run(script, cwd=arena.folder, check=True, timeout=TIMEOUT)
    assert without_times(arena.results("out dir")) == without_times(whole)


def test_names_and_messages_stay_text_in_every_format(arena):
    name = '</script><img src=x> "q" \\ ] ) é'
    first = arena.engine("row=0 quirk=chatter fault=occupied after=4", f"name={name}")
    words = "-games 2 -out out -pgn a.pgn -sgf a.sgf -psq psq -msg a.txt --json"
    done = arena.run("match", first, arena.engine("row=5 name=\x1b[2J"), words)
    assert json.loads(done.stdout) == arena.results()
    assert [engine["name"] for engine in arena.results()["engines"]] == [name, " [2J"]
    assert arena.games("a.sgf") == arena.games()
    assert arena.games()[0]["PB"] == name

    page = (arena.out / "report.html").read_text()
    assert "<img" not in page
    assert not re.search(r"(src|href)=[\"']?(http|//)", page)
    assert "is occupied" in page
    pgn = (arena.folder / "a.pgn").read_text()
    assert pgn == (arena.out / "games.pgn").read_text()
    assert re.findall(r'\[Result "(.*)"\]', pgn) == ["1-0", "0-1"]
    assert (arena.folder / "psq" / "game-2.psq").read_text().startswith("Piskvorky 15x15, ")
    assert f"{name}: 1,1 <i>" in (arena.folder / "a.txt").read_text()


def test_an_export_to_the_folders_own_file_doubles_nothing(arena):
    results = arena.match(arena.engine("row=0"), arena.engine(), "-games 2 -sgf out/games.sgf")
    assert (record(results["engines"][0]), len(arena.games())) == ((2, 0, 0), 2)


def test_watch_draws_every_move(arena):
    shown = arena.run("match", arena.engine("row=0"), arena.engine("row=5"), "-watch").stdout
    assert re.findall(r"Move (\d+)", shown) == list("12345678")
    final = shown.split("Move 8")[1].split("Black wins by five")[0]
    assert re.search(r"(X\W+){5}", final)
