"""What the arena writes destroys nothing else, and its exports have each game once."""

import os
import re
import subprocess
import sys

import pytest
from arena_client import OPENINGS, TIMEOUT, essence

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
EXPORTS = "-sgf a.sgf -pgn a.pgn -psq psq"


def duel(arena, first=""):
    words = "-games 4 -repeat -openings file=openings.txt"
    return arena.engine(f"row=0 {first}") + arena.engine("row=9") + words.split()


def files(arena):
    return {path: path.read_bytes() for path in arena.folder.rglob("*") if path.is_file()}


def assert_refused_untouched(arena, cause, *line):
    before = files(arena)
    assert cause in arena.run(*line, status=1).stderr
    assert {path: text for path, text in files(arena).items() if text} == before


@pytest.mark.parametrize("flag", ["-sgf", "-pgn", "-msg"])
def test_an_export_is_not_added_to_another_kind_of_file(arena, flag):
    arena.match(duel(arena), "-sgf old.sgf -pgn old.pgn -msg old.msg", out="other")
    (arena.folder / "notes.txt").write_text("(my notes)\n")
    (arena.folder / "go.sgf").write_text("(;GM[1];B[dd])")
    (arena.folder / "half.sgf").write_text("(;GM[4];B[dd]")
    (arena.folder / "proof.sgf").write_text("(;FF[4]GM[4]SZ[15]PV[1];B[hh])")
    names = {"openings.txt", "notes.txt", "go.sgf", "half.sgf", "proof.sgf"}
    names |= {"old.sgf", "old.pgn", "old.msg"}
    for name in names - {f"old.{flag[1:]}"} | {"other/games.sgf", "other/games.pgn"}:
        assert_refused_untouched(arena, name, "match", duel(arena), flag, name)
    assert (arena.folder / "openings.txt").read_text() == OPENINGS


@pytest.mark.parametrize("words", ["-sgf a -pgn ./a", "-out out -sgf out/report.html"])
def test_two_outputs_do_not_share_a_file(arena, words):
    assert_refused_untouched(arena, "two outputs", "match", duel(arena), words)


@pytest.mark.parametrize(
    "name",
    ["games.sgf", "results.json", "games.pgn", "report.html", "forfeits/game-1.txt"],
)
def test_a_folder_with_other_files_of_our_names_is_refused(arena, name):
    arena.match(duel(arena), out="shard")
    (arena.out / "forfeits").mkdir(parents=True)
    (arena.out / name).write_text("\0\0(;half a thought")
    assert_refused_untouched(arena, name, "match", duel(arena), "-out out")
    assert_refused_untouched(arena, name, "merge -out out shard")


def test_results_whose_games_are_gone_are_kept(arena):
    arena.match(duel(arena))
    (arena.out / "games.sgf").unlink()
    assert_refused_untouched(arena, "not this tournament's", "match", duel(arena), "-out out")


def test_the_log_is_not_added_to_another_file(arena):
    (arena.folder / "sente-arena.log").write_text("mine\n")
    assert_refused_untouched(arena, "sente-arena.log", "match", duel(arena), "-log")


def test_psq_files_of_another_tournament_are_kept(arena):
    arena.run("match", arena.engine("seed=1"), arena.engine(), "-psq psq")
    assert_refused_untouched(arena, "game-1.psq", "match", duel(arena), "-psq psq")
    arena.match(duel(arena))
    assert_refused_untouched(arena, "game-1.psq", "match", duel(arena), "-out out -psq psq")
    assert_refused_untouched(arena, "game-1.psq", "merge -out out out -psq psq")


def assert_exported_once(arena):
    assert essence(arena.games("a.sgf")) == essence(arena.games())
    rounds = re.findall(r'\[Round "(.*)"\]', (arena.folder / "a.pgn").read_text())
    assert sorted(rounds) == ["1.1", "1.2", "1.3", "1.4"]
    assert len(list((arena.folder / "psq").iterdir())) == 4


def test_merging_again_exports_only_what_is_new(arena):
    arena.match(duel(arena), "-shard 1/2", EXPORTS, out="s1")
    arena.match(duel(arena), "-shard 2/2 -psq psq", out="s2")
    for shards in ("s1", "s1 s2", "s1 s2"):
        arena.run("merge -out out", shards, EXPORTS)
    assert_exported_once(arena)


def test_exports_added_later_get_the_earlier_games(arena):
    arena.match(duel(arena, "fault=crash after=6"))
    for _ in range(2):
        arena.match(duel(arena, "fault=crash after=6"), EXPORTS)
        assert_exported_once(arena)
        pgn = arena.folder / "a.pgn"
        pgn.write_bytes(pgn.read_text().replace("\n", "\r\n").encode())


def test_another_run_is_appended(arena):
    for _ in range(2):
        arena.run("match", duel(arena), "-sgf a.sgf -pgn a.pgn -msg a.txt -log")
    assert len(arena.games("a.sgf")) == (arena.folder / "a.pgn").read_text().count("[Event") == 8


def test_a_failed_refresh_of_the_results_stops_no_match(arena):
    """As its first game starts, the engine puts a folder in the place of results.json."""
    script = arena.folder / "brain.sh"
    script.write_text(
        f"[ ! -e out/games.sgf ] || mkdir -p out/results.json\nexec {arena.mock_command()}\n"
    )
    line = ["-engine", "cmd=sh brain.sh", *arena.engine("row=0"), "-games", "4"]
    done = arena.run("match", line, "-out out", status=1)
    assert done.stderr.count("the match goes on") == 1
    assert len(arena.games()) == 4
    assert (arena.out / "report.html").exists()


@on_posix
@pytest.mark.parametrize("closed", [(1,), (2,), (0, 1, 2)])
def test_closed_streams_reach_no_file(arena, closed):
    line = arena.line("match", duel(arena), "-watch -debug -out out", EXPORTS)
    subprocess.run(
        line, cwd=arena.folder, timeout=TIMEOUT, preexec_fn=lambda: list(map(os.close, closed))
    )
    assert_exported_once(arena)
    assert not any(b"Game 1, " in text for text in files(arena).values())


@on_posix
def test_no_escape_sequence_reaches_the_terminal(arena):
    evil = "x\x1b[2J\x9b"
    brain = arena.folder / evil
    brain.write_text(f"#!/bin/sh\nwhile read -r _; do echo 'ERROR {evil}'; done\n")
    brain.chmod(0o755)
    named = arena.engine(f"name={evil}", f"option.a={evil}")
    match = ("match", ["-engine", f"cmd=./{evil}"], named, ["-each", "option.a=b"])
    runs = [
        arena.run(*match, ["-watch", "-debug", "-out", evil + "o"]),
        arena.run(*match, ["-out", evil + "o"]),
        arena.run(*match, ["-sgf", evil], status=1),
        arena.run(["merge", "-out", "out", evil + "o"]),
        arena.run(["replay", "-wait", "50", evil + "o/forfeits/game-1.txt", evil], status=1),
        arena.run(["check", "-verbose", "-only", "start-20", evil], status=1),
    ]
    for done in runs:
        assert not re.search("[\x1b\x9b]", done.stdout + done.stderr), done.args
