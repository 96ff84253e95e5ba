"""Players' files in `sente`: convert, the choice of a game, what is assumed, and --rows."""

import json
import subprocess

import pytest
from console_client import PEOPLE, run, run_json, sgf_moves

TREE = "(;PB[Ann]RE[B+];B[hh]C[start]LB[aa:x](;W[ii];B[jj])(;W[hi]))"
DATABASE = """<database>
<player id="1" name="Ann" surname="Able"/><player id="2" name="Hannah" surname="Able"/>
<game black="2" white="3"><move>h8 h9</move></game>
<game black="2" white="1"><move>h8 i9 j10</move></game>
<game black="1" white="3"><move>h8 i9 g7</move></game>
</database>"""
QUICK = ("--nodes", 200)


@pytest.fixture
def sente(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tree.sgf").write_text(TREE)
    (tmp_path / "games.rif").write_text(DATABASE)
    return program("sente")


@pytest.fixture
def listed(sente, tmp_path):
    """The games that these arguments name, as convert lists them."""

    def convert(*arguments):
        run(sente, "convert", "--replace", *arguments, "out.txt")
        return (tmp_path / "out.txt").read_text().splitlines()

    return convert


def test_games_are_picked_cut_and_played_on(listed):
    assert listed("games.rif", "--game", 2) == ["h8 i9 j10"]
    assert listed("games.rif", "--player", "able ann") == ["h8 i9 j10", "h8 i9 g7"]
    assert listed("tree.sgf", "--after", 1, "--then", "h9 pass a1") == ["h8 h9 pass a1"]
    assert listed("1. h8 i9 2. j10") == listed("1.", "h8", "i9", "2.j10") == ["h8 i9 j10"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("games.rif", "--game", 4), "holds only 3"),
        (("games.rif", "--player", "An"), "no game is by 'An'"),
        (("tree.sgf", "--after", 4), "only 3 moves"),
        (("tree.sgf", "--then", "h8"), "--then: move 4: h8 is already occupied"),
    ],
)
def test_a_choice_that_fits_nothing_is_an_error(sente, arguments, cause):
    assert cause in run(sente, "analyze", *QUICK, *arguments, status=1).stderr


@pytest.mark.parametrize("command", ["analyze", "review", "solve", "defend"])
def test_every_command_says_what_it_assumes_and_leaves_out(sente, command):
    said = run(sente, command, *QUICK, "tree.sgf").stderr
    assert "freestyle is assumed" in said
    assert "only the main line is used, of 4 moves in 2 lines" in said
    assert not run(sente, command, *QUICK, "tree.sgf", "--rule", "renju", "--after", 1).stderr


def test_a_person_has_their_own_rule(sente, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTE_RULE", "standard")
    (tmp_path / "named.sgf").write_text("(;RU[renju];B[hh])")
    assert "standard is assumed" in run(sente, "convert", "tree.sgf", "named.sgf", "a.sgf").stderr
    first, second = (tmp_path / "a.sgf").read_text().split("(;FF")[1:]
    assert "RU[1]" in first
    assert "RU[4]" in second
    assert "standard is assumed" in run(sente, "convert", "games.rif", "a.lib").stderr
    assert "standard is assumed" in run(sente, "convert", "a.lib", "b.sgf").stderr
    monkeypatch.setenv("SENTE_RULE", "chess")
    assert "SENTE_RULE" in run(sente, "analyze", "h8", status=2).stderr


def test_a_list_that_could_be_one_game_says_so(sente, listed, tmp_path):
    (tmp_path / "wrapped.txt").write_text("h8 i9\nj10\n")
    assert "--one-game" in run(sente, "analyze", *QUICK, "wrapped.txt").stderr
    assert listed("wrapped.txt", "--one-game") == ["h8 i9 j10"]
    assert "offsets from the centre" in run(sente, "analyze", *QUICK, "7,7").stderr


def test_convert_says_what_the_target_cannot_hold(sente):
    def dropped(target):
        return run_json(sente, "convert", "tree.sgf", target)[0]["dropped"]

    assert dropped("a.sgf") == []
    assert dropped("a.lib") == ["names", "results", "the rule"]
    assert dropped("a.psq") == ["variations", "comments", "labels"]
    assert "--game N" in run(sente, "convert", "games.rif", "b.psq", status=1).stderr
    assert ".sgf, .lib" in run(sente, "convert", "tree.sgf", "a.rif", status=2).stderr


def test_games_join_into_one_library(sente, tmp_path):
    run(sente, "convert", "games.rif", "all.lib")
    assert "renju is assumed" in run(sente, "convert", "all.lib", "all.sgf").stderr
    assert sgf_moves((tmp_path / "all.sgf").read_text()) == ["h8", "h9", "i9", "j10", "g7"]


def test_the_notes_of_joined_games_stay_with_their_games(sente, tmp_path):
    (tmp_path / "two.sgf").write_text("(;C[one];B[hh];W[ii])(;C[two];B[hh];W[hi]C[end])")
    run(sente, "convert", "two.sgf", "two.lib")
    run(sente, "convert", "two.lib", "out.sgf")
    text = (tmp_path / "out.sgf").read_text()
    assert "W[ii]C[one]" in text
    assert "W[hi]C[two\nend]" in text


def test_a_library_is_written_in_the_named_charset(sente, tmp_path):
    (tmp_path / "a.sgf").write_bytes("(;CA[UTF-8];B[hh]C[黑胜]LB[aa:白])".encode())
    assert "--charset" in run(sente, "convert", "a.sgf", "utf8.lib").stderr
    assert "--charset" not in run(sente, "convert", "--charset", "GBK", "a.sgf", "a.lib").stderr
    for text in ("黑胜", "白"):
        assert text.encode("gbk") + b"\0" in (tmp_path / "a.lib").read_bytes()
    refusal = run(sente, "convert", "--charset", "CP1251", "a.sgf", "b.lib", status=1).stderr
    assert "CP1251 cannot hold the text" in refusal
    assert not (tmp_path / "b.lib").exists()


def test_no_library_is_written_that_could_not_be_read(sente, tmp_path):
    (tmp_path / "long.sgf").write_text(f"(;B[hh]C[{'x' * 600_000}])" * 2)
    assert "in one text" in run(sente, "convert", "long.sgf", "a.lib", status=1).stderr


def test_arguments_may_be_typed_in_full_width(listed):
    typed = "\uff11\uff0e\uff48\uff18\uff0c\uff49\uff19"
    assert listed(typed, "--then", "\uff4a\uff11\uff10") == ["h8 i9 j10"]


def test_convert_replaces_no_file_unasked(sente, tmp_path):
    assert "--replace" in run(sente, "convert", "h8", "tree.sgf", status=1).stderr
    run(sente, "convert", "--replace", "tree.sgf", "tree.sgf", status=1)
    assert (tmp_path / "tree.sgf").read_text() == TREE
    (tmp_path / "diary.txt").write_text("Dear diary\n")
    run(sente, "convert", "--replace", "h8", "diary.txt", status=1)


def test_rows_from_the_bottom_hold_in_boards_files_and_reports(sente, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTE_ROWS", "bottom")
    rows = [line.split() for line in run(sente, "analyze", *QUICK, "a1").stdout.splitlines()]
    assert rows[3][0] == "15"
    assert rows[17][:2] == ["1", "[X]"]
    run(sente, "play", *PEOPLE, typed="c2\nsave game.sgf\n")
    assert ";B[cn]" in (tmp_path / "game.sgf").read_text()
    assert run_json(sente, "review", *QUICK, "game.sgf", "--html", "a.html")[0]["move"] == "c2"
    assert '"rows": "bottom"' in (tmp_path / "a.html").read_text()
    run(sente, "solve", "b1o1c1o3d1o5", "--proof", "proof.sgf")
    assert "AB[bo][co][do]" in (tmp_path / "proof.sgf").read_text()
    run(sente, "verify", "proof.sgf")


def test_a_pipe_is_answered_as_its_lines_come(sente):
    with subprocess.Popen(
        [sente, "analyze", "--nodes", "200", "--json", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        for moves, to_move in (("h8", "white"), ("h8 i9", "black")):
            process.stdin.write(moves + "\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["to_move"].lower() == to_move
