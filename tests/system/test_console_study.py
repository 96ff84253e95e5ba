"""`defend`, `book`, the database, and what `review` and `analyze` do for a student."""

import json
import os
import re
import signal
import subprocess

import pytest
from console_client import PEOPLE, Terminal, run, run_json

OPEN_THREE = "h8h9i8g9j8"
WIN_BY_THREATS = "h8h9i8g9j7a1"
# White ignores an open three with move 6.
IGNORED_THREE = "h8h9i8g9j8a1k8g8l8"
CELLS = [f"{x}{y}" for x in "abcdefghijklmno" for y in range(1, 16)]
QUICK = ("--nodes", 1000)


@pytest.fixture
def sente(program):
    return program("sente")


@pytest.fixture
def db(tmp_path):
    return tmp_path / "study.db"


@pytest.mark.parametrize(
    ("rule", "mode", "moves"),
    [
        ("freestyle", "vct", OPEN_THREE),
        ("freestyle", "vcf", "h8a1i8a2o15a3k8"),
        ("renju", "vcf", "h8g3f6g5f7g4h7a1"),
        ("caro", "vcf", "e8d8f8a1g8a3h8"),
    ],
)
def test_defend_agrees_with_solving_after_every_move(sente, rule, mode, moves):
    flags = ("--rule", rule, "--mode", mode, "--nodes", 500_000)
    [answer] = run_json(sente, "defend", *flags, moves)
    lines = "".join(f"{moves}{cell}\n" for cell in CELLS)
    solved = run_json(sente, "solve", *flags, "-", typed=lines, status=1)
    holding = {cell for cell, each in zip(CELLS, solved) if each.get("result") == "no-win"}
    assert answer["threat"]
    assert answer["unknown"] == []
    assert {defence["move"] for defence in answer["defences"]} == holding
    scores = [defence["score"] for defence in answer["defences"]]
    assert scores == sorted(scores, reverse=True)


def test_defend_tells_a_four_that_only_delays(sente):
    [answer] = run_json(sente, "defend", "--mode", "vcf", "--nodes", 99999, "h8a1i8a2o15a3j8")
    delays = {defence["move"]: defence["only_delays"] for defence in answer["defences"]}
    assert delays == {"g8": False, "k8": False, "a4": True, "a5": True}


def test_defend_never_calls_an_unsettled_cell_safe(sente):
    [answer] = run_json(sente, "defend", "--nodes", 40, OPEN_THREE)
    assert (answer["result"], answer["defences"]) == ("unknown", [])
    assert "g8" in answer["unknown"]
    assert "Unknown (?)" in run(sente, "defend", "--nodes", 40, OPEN_THREE).stdout


def test_defend_without_a_threat_or_a_game(sente):
    [answer] = run_json(sente, "defend", "h8i9")
    assert (answer["result"], answer["threat"]) == ("no-threat", None)
    assert "is over" in run(sente, "defend", IGNORED_THREE, status=1).stderr


def test_a_solved_line_is_as_long_as_the_win(sente):
    [any_win] = run_json(sente, "solve", WIN_BY_THREATS)
    [shortest] = run_json(sente, "solve", "--shortest", WIN_BY_THREATS)
    assert shortest["shortest"]
    assert len(shortest["line"]) == shortest["plies"] <= any_win["plies"] == len(any_win["line"])
    [hurried] = run_json(sente, "solve", "--shortest", "--nodes", 5000, WIN_BY_THREATS)
    assert (hurried["result"], hurried["shortest"]) == ("win", False)


@pytest.mark.parametrize("listing", [("--all",), ("--top", 1)])
def test_analyze_puts_no_refuted_move_first(sente, listing):
    moves = "h8h9i9g7i7"
    [answer] = run_json(sente, "analyze", "--rule", "renju", "--nodes", 1, *listing, moves)
    after = moves + answer["moves"][0]["move"]
    [reply] = run_json(sente, "solve", "--rule", "renju", "--nodes", 20000, after)
    assert reply["result"] != "win"


@pytest.mark.parametrize("time", ["20", "20ms", "0.02s", "2m", "1H", "0"])
def test_times_may_have_units(sente, time):
    assert run_json(sente, "analyze", "--time", time, "--nodes", 100, "h8")[0]["moves"]


def test_analyze_deepens_on_a_terminal_until_it_is_stopped(sente):
    with Terminal(sente, "analyze", "--time", 0, "h8i9") as terminal:
        seen = b""
        # A read may end inside a character.
        while b"Depth 3," not in seen or not seen[-1:].isascii():
            seen += os.read(terminal.screen, 65536)
        assert b"Depth 2," in seen
        terminal.process.send_signal(signal.SIGINT)
        assert "Win rate" in terminal.read().rsplit("\033[J", 1)[1]


def test_review_names_the_move_that_lost_and_repeats_itself(sente):
    moves = run_json(sente, "review", *QUICK, "h8h9i8g9j8a1")
    assert moves == run_json(sente, "review", *QUICK, "h8h9i8g9j8a1")
    moves = run_json(sente, "review", "--nodes", 200, "--opening", 7, "h8h9a15i9o15o1a1j9c3")
    assert moves[8]["verdict"] not in ("best", "good")
    assert (moves[8]["fault"], len(moves[8]["refutation"])) == ("unmet-threat", 3)


def test_review_adds_to_the_players_own_tree(sente, tmp_path):
    game = "(;PB[Ann]PW[Bo]AB[ah][bh][ch]AW[hh][ii];B[dh]C[mine](;W[oo];B[eh])(;W[eh]C[why not]))"
    (tmp_path / "a.sgf").write_text(game)
    for source, target in (("a.sgf", "b.sgf"), ("a.sgf", "b.sgf"), ("b.sgf", "c.sgf")):
        done = run(sente, "review", *QUICK, "--sgf", target, source, cwd=tmp_path)
        assert "only the main line" not in done.stderr
    assert "Move 2, White's o15, lost by force: e8" in done.stdout
    assert "only the main line" in run(sente, "review", *QUICK, "a.sgf", cwd=tmp_path).stderr
    saved = (tmp_path / "b.sgf").read_text()
    assert "C[mine\nSente: " in saved
    assert "(;W[eh]C[why not\nSente: better" in saved
    digests = r"X[DV]\[1:\w+]"
    assert re.sub(digests, "", saved) == re.sub(digests, "", (tmp_path / "c.sgf").read_text())
    refusal = run(sente, "review", "--sgf", "a.sgf", "h8", cwd=tmp_path, status=1).stderr
    assert "not a file of reviewed games" in refusal


def test_a_second_review_takes_the_place_of_the_firsts_words(sente, tmp_path):
    run(sente, "review", "--nodes", 100, "--sgf", "a.sgf", IGNORED_THREE, cwd=tmp_path)
    noted = (tmp_path / "a.sgf").read_text().replace("for Black]", "for Black\nmine]", 1)
    (tmp_path / "a.sgf").write_text(noted)
    run(sente, "review", *QUICK, "--sgf", "b.sgf", "a.sgf", cwd=tmp_path)
    comments = re.findall(r"C\[([^]]*)]", (tmp_path / "b.sgf").read_text())
    assert comments[0].startswith("mine\nSente: ")
    assert {comment.count("Sente: ") for comment in comments} == {1}


WRITERS = {
    "review": (["review", *QUICK, "--sgf", "a.sgf", IGNORED_THREE], ""),
    "proof": (["solve", "--proof", "a.sgf", WIN_BY_THREATS], ""),
    "save": (["play", *PEOPLE, "h8h9i8"], "g9\nsave a.sgf\n"),
}
EDITS = {
    "a comment": lambda text: re.sub(r"(C\[[^]]*)]", r"\1\nmine]", text, count=1),
    "a mark": lambda text: re.sub(r"(;W\[..])", r"\1TR[aa]", text, count=1),
    "a line": lambda text: text.rstrip()[:-1] + "(;W[oo])(;W[on]))\n",
    "prose": lambda text: text + "Lesson: block earlier\n",
    "an event": lambda text: text.replace("RU[", "EV[Club night]RU[", 1),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("writer", WRITERS)
def test_a_file_is_written_anew_only_until_its_user_adds_to_it(sente, tmp_path, writer, edit):
    words, typed = WRITERS[writer]
    path = tmp_path / "a.sgf"

    def is_refused():
        done = subprocess.run(
            [sente, *map(str, words)], input=typed, cwd=tmp_path, capture_output=True, text=True
        )
        return "will not replace a.sgf" in done.stdout + done.stderr

    assert not is_refused()
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert not is_refused()
    noted = EDITS[edit](path.read_text())
    assert noted != path.read_text()
    path.write_text(noted)
    assert is_refused()
    assert path.read_text() == noted


@pytest.mark.parametrize("edit", ["a comment", "a mark", "an event"])
def test_notes_are_known_in_a_file_without_a_digest(sente, root, tmp_path, edit):
    path = tmp_path / "a.sgf"
    solve = ["solve", "--proof", path, WIN_BY_THREATS]
    stored = (root / "tests/release/proof.sgf").read_text()
    path.write_text(EDITS[edit](stored))
    assert "unedited since" in run(sente, *solve, status=1).stderr
    path.write_text(stored)
    run(sente, *solve)


def test_a_renewed_review_keeps_guarding_its_notes(sente, tmp_path):
    review = ["review", *QUICK, "--sgf", "a.sgf", IGNORED_THREE]
    run(sente, *review, cwd=tmp_path)
    path = tmp_path / "a.sgf"
    path.write_text(EDITS["a comment"](path.read_text()))
    run(sente, "review", *QUICK, "--sgf", "b.sgf", "a.sgf", cwd=tmp_path)
    (tmp_path / "b.sgf").replace(path)
    assert "has notes or variations" in run(sente, *review, cwd=tmp_path, status=1).stderr
    assert "mine" in path.read_text()


def test_a_saved_game_never_replaces_a_review(sente, tmp_path):
    run(sente, "review", *QUICK, "--sgf", "a.sgf", "h8", cwd=tmp_path)
    review = (tmp_path / "a.sgf").read_text()
    done = run(sente, "play", *PEOPLE, "h9", typed="save a.sgf\n", cwd=tmp_path)
    assert "will not replace a.sgf" in done.stdout
    assert (tmp_path / "a.sgf").read_text() == review


def test_a_win_that_one_move_gave_away_is_missed_by_the_next(sente):
    moves = run_json(sente, "review", "--nodes", 300, "--rule", "renju", "h8a1i8a3j9a5j10a7j8")
    assert moves[5]["win_rate"] == 0
    assert moves[6]["best_win_rate"] == 1


def test_many_games_end_with_each_players_faults(sente):
    game = "(;PB[Ann]PW[Bo]AB[ah][bh][ch]AW[hh][ii];B[dh];W[oo];B[eh])"
    text = run(sente, "review", *QUICK, "-", typed=game * 2).stdout
    assert "Bo: games 2, moves 2, faults 2\n    2  failed to stop a threat" in text


def test_a_mirrored_position_is_answered_with_no_search(sente, db):
    def ask(moves, nodes=1000):
        return run_json(sente, "analyze", "--db", db, "--nodes", nodes, moves)[0]

    first, mirrored = ask("h8i9k8"), ask("h8g9e8")
    assert (first["from_db"], mirrored["from_db"], mirrored["nodes"]) == (False, True, 0)
    for move, image in zip(first["moves"], mirrored["moves"], strict=True):
        assert image["line"] == [chr(208 - ord(cell[0])) + cell[1:] for cell in move["line"]]
        assert image["score"] == move["score"]
    assert not ask("h8g9e8", 2000)["from_db"]


def test_the_commands_share_what_they_prove(sente, db):
    first, again = run_json(sente, "solve", "--db", db, WIN_BY_THREATS, WIN_BY_THREATS)
    assert (again["from_db"], again["line"], again["plies"]) == (
        True,
        first["line"],
        first["plies"],
    )
    [fours] = run_json(sente, "solve", "--db", db, "--mode", "vcf", WIN_BY_THREATS)
    assert fours["result"] == "no-win"
    assert run_json(sente, "analyze", "--db", db, "--top", 1, WIN_BY_THREATS)[0]["from_db"]
    run(sente, "review", "--db", db, "--nodes", 300, "c3d5")
    assert run_json(sente, "analyze", "--db", db, "--nodes", 300, "--top", 1, "c3")[0]["from_db"]


def test_a_book_goes_on_backs_its_values_up_and_exports(sente, db, tmp_path):
    flags = ("--db", db, "--nodes", 300, "--top", 2, "--plies", 3)
    [begun] = run_json(sente, "book", *flags, "--positions", 2, "c3m12")
    [book] = run_json(sente, "book", *flags, "c3m12")
    assert (begun["added"], begun["complete"], book["complete"]) == (2, False, True)
    assert 0 < book["added"] <= 12
    best = book["moves"][0]
    [reply] = run_json(sente, "analyze", *flags[:6], "c3m12" + best["move"])
    assert (reply["from_db"], reply["moves"][0]["score"]) == (True, -best["score"])
    run(sente, "convert", db, tmp_path / "book.txt")
    assert (tmp_path / "book.txt").read_text().split() == ["c3", "m12", *best["line"][:3]]


def test_a_second_writer_is_refused_and_a_kill_loses_no_answer(sente, db):
    command = [sente, "analyze", "--db", db, "--json", *map(str, QUICK), "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        os.write(first.stdin.fileno(), b"h8i9\n")
        assert json.loads(first.stdout.readline())["moves"]
        assert "another program" in run(sente, "solve", "--db", db, "h8", status=1).stderr
        first.kill()
    db.write_bytes(db.read_bytes() + db.read_bytes()[12:40])
    for moves, is_known in (("h8i9", True), ("h8j9", False), ("h8j9", True)):
        assert run_json(sente, "analyze", "--db", db, *QUICK, moves)[0]["from_db"] == is_known


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"(;B[hh])", "not an analysis database"),
        (b"SenteDat\x02\0\0\0", "version is 2"),
        (b"SenteDat\x01\0\0\0" + b"x" * 40, "damaged after its first 12 bytes"),
    ],
)
def test_what_is_no_database_of_ours_is_left_alone(sente, db, content, cause):
    db.write_bytes(content)
    assert cause in run(sente, "analyze", "--db", db, "h8", status=1).stderr
    assert db.read_bytes() == content


def test_play_redoes_until_another_move_is_made(sente):
    typed = "h8 i9 j8 undo undo redo moves redo moves redo undo a1 redo moves".replace(" ", "\n")
    text = run(sente, "play", *PEOPLE, typed=typed).stdout
    assert re.findall(r"h8 i9.*|nothing to redo", text) == [
        "h8 i9",
        "h8 i9 j8",
        "nothing to redo",
        "nothing to redo",
        "h8 i9 a1",
    ]


def test_play_takes_its_moves_from_a_book_and_only_reads_it(sente, db):
    [known] = run_json(sente, "analyze", "--db", db, *QUICK, "c4")
    saved = db.read_bytes()
    flags = ("--db", db, "--level", 1, "--variety", "fixed")
    text = run(sente, "play", *flags, typed="time 0.02s\nc4\nmoves\nanalyze\n").stdout
    assert f"c4 {known['moves'][0]['move']}\n" in text
    assert re.search(r"Win rate  Line\n(  \d  \w+ .*%.*\n){5}", text)
    assert db.read_bytes() == saved
