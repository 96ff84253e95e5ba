"""`sente` loses nothing: not to a wrong output, a full disk, closed streams or Ctrl-C."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from console_client import BLACK_WINS, PATIENCE_S, PEOPLE, Terminal, run, run_json, sgf_moves

OPEN_THREE = "f8a1g8a3h8a5"
PUZZLE = "(;AB[fh][gh][hh]AW[aa][ac][ae]PL[B])"
OURS = "(;FF[4]GM[4]CA[UTF-8]AP[Sente:1.0.0]SZ[15]RU[0]{})\n"
SAVED = OURS.format(";B[hh]")
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,1{}\nPlayer #1\nPlayer #2\n-1\n-1,renju\n{}"
PROOF = OURS.format("AB[aa][ba][ca][da]PL[B]PV[1];B[ea]")
ENDLESS = ("--time", 10**9, "--memory", 2)
# Random stones on 22x22, whose win takes the solver a million nodes.
HARD = "h21t13t19c19a14t15c15p15l5t11q5g14n11g22s13c2a19r19n3l20m7q15f13c11m20r10c8v17b10m18h13u6"
HARD += "e5t6b18f14p1f18k13o8"

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and signals")


@pytest.fixture
def sente(program):
    return program("sente")


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("solve --proof", PUZZLE),
        ("solve --proof", SAVED),
        ("solve --proof", PROOF + SAVED),
        ("review --html", "h8i9\n"),
        ("review --html", "<!DOCTYPE html><title>Game review</title>"),
        ("play --record", "h8i9\n"),
        ("play --record", PROOF),
        ("play --record", SAVED + SAVED[:-6]),
    ],
)
def test_a_file_of_another_kind_is_refused_before_the_work(sente, tmp_path, command, text):
    path = tmp_path / "mine"
    path.write_text(text)
    done = run(sente, *command.split(), path, OPEN_THREE, "--nodes", 100, status=1)
    assert ("it is not" in done.stderr, done.stdout, path.read_text()) == (True, "", text)


@pytest.mark.parametrize("command", ["solve --proof", "review --html", "play --record"])
def test_an_output_is_tried_first_and_its_own_kind_is_taken_again(sente, tmp_path, command):
    done = run(sente, *command.split(), tmp_path / "absent/out", OPEN_THREE, status=1)
    assert ("cannot write" in done.stderr, done.stdout) == (True, "")
    path, texts = tmp_path / "out", set()
    for moves in (OPEN_THREE, "f9a1g9a3h9a5"):
        run(sente, *command.split(), path, moves, "--nodes", 100)
        texts.add(path.read_text())
    assert len(texts) == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.sgf", SAVED * 1000),
        ("a.sgf", PUZZLE),
        ("a.sgf", PROOF),
        ("a.sgf", OURS.format("(;B[hh])(;B[aa])")),
        ("a.psq", SAVED),
        ("a.psq", PSQ.format("", "h8 was my best game\n")),
        ("a.psq", PSQ.format(" # too slow", "")),
        ("a.psq", PSQ.format("", "") * 2),
        ("a.psq", PSQ.format("", "").replace("renju", "renju, my best game")),
        ("a.psq", PSQ.format("", "").replace("renju", "renju (with opening) by Kim")),
        ("a.psq", PSQ.format("", "").replace("11, 0", "11, 0 club final")),
        ("a.psq", "Piskvorky 15x15, 11:11, 0\n8,8,1\nmy best game\n"),
        ("notes", "mine"),
    ],
    ids=[
        "collection",
        "puzzle",
        "proof",
        "tree",
        "misnamed",
        "note",
        "comment",
        "two",
        "league",
        "remark",
        "header",
        "lone",
        "text",
    ],
)
def test_save_replaces_only_a_saved_game(sente, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    screen = run(sente, "play", *PEOPLE, typed=f"h8\nsave {name}\n", cwd=tmp_path).stdout
    assert f"will not replace {name}" in screen
    assert (tmp_path / name).read_text() == text


@pytest.mark.parametrize("name", ["a.sgf", "a.psq"])
def test_a_script_saves_over_its_earlier_game(sente, tmp_path, name):
    for cell in ("a1", "b2"):
        run(sente, "play", *PEOPLE, typed=f"{cell}\nsave {name}\n", cwd=tmp_path)
    assert run_json(sente, "play", *PEOPLE, tmp_path / name)[0]["moves"] == ["b2"]


@pytest.mark.parametrize(
    "league", ["renju", "Freestyle20_1", "renju (with opening)", "renju (lost out of turn)"]
)
def test_a_league_or_a_hash_in_a_name_is_no_note(sente, tmp_path, league):
    (tmp_path / "a.psq").write_text(PSQ.format("", "").replace("renju", league))
    run(sente, "play", *PEOPLE, typed="b2\nsave a.psq\n", cwd=tmp_path)
    assert run_json(sente, "play", *PEOPLE, tmp_path / "a.psq")[0]["moves"] == ["b2"]


def test_sgf_is_not_written_under_another_formats_name(sente, tmp_path):
    assert "what .lib means" in run(sente, "play", typed="save z.LIB\n", cwd=tmp_path).stdout
    run(sente, "play", "--record", "z.psq", cwd=tmp_path, status=2)
    run(sente, "solve", "--proof", "z.lib", OPEN_THREE, cwd=tmp_path, status=2)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("leaving", ["new", "load a1"])
def test_a_game_that_is_left_is_recorded(sente, tmp_path, leaving):
    path = tmp_path / "games.sgf"
    typed = f"h8\nload absent.sgf\ni9\n{leaving}\nb2\n"
    games = run_json(sente, "play", *PEOPLE, "--record", path, typed=typed)
    expected = [["h8", "i9"], [*leaving.split()[1:], "b2"]]
    assert [game["moves"] for game in games] == expected
    assert [sgf_moves(line) for line in path.read_text().splitlines()] == expected


def run_after(setting, sente, *arguments, typed=""):
    """Runs it from a shell, which first changes what it inherits."""
    command = ["sh", "-c", f'{setting}; exec "$@"', "sh", sente, *map(str, arguments)]
    return subprocess.run(
        command, input=typed, capture_output=True, text=True, timeout=PATIENCE_S, check=False
    )


@needs_linux
@pytest.mark.parametrize(("closing", "flags"), [("exec >&-", ()), ("exec 2>&-", ("--json",))])
def test_a_closed_stream_does_not_lead_into_the_record(sente, tmp_path, closing, flags):
    path = tmp_path / "games.sgf"
    run_after(closing, sente, "play", *PEOPLE, *flags, "--record", path, "h8")
    assert re.fullmatch(r"\(;FF.*;B\[hh\]C\[0ms\]\)\n", path.read_text())


@needs_linux
def test_a_full_disk_leaves_whole_games_and_a_chance_to_save(sente, tmp_path):
    path, elsewhere = tmp_path / "games.sgf", tmp_path / "kept.sgf"
    before = SAVED * (500 // len(SAVED))
    path.write_text(before)
    typed = "\n".join([*BLACK_WINS, f"save {elsewhere}", ""])
    done = run_after("ulimit -f 1", sente, "play", *PEOPLE, "--record", path, typed=typed)
    assert (done.returncode, "cannot write" in done.stderr) == (1, True)
    assert path.read_text() == before
    assert sgf_moves(elsewhere.read_text()) == BLACK_WINS


def is_listening(process):
    caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{process.pid}/status").read_text())[1]
    return int(caught, 16) >> (signal.SIGHUP - 1) & 1


def state_and_ticks(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return fields[0], int(fields[11])


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def start(sente):
    """Starts `sente` on open pipes, and returns once it has begun its work."""
    processes = []

    def start_process(*arguments):
        process = subprocess.Popen(
            [sente, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        processes.append(process)
        wait_until(lambda: is_listening(process))
        return process

    yield start_process
    for process in processes:
        process.kill()
        process.communicate()


def interrupt(process):
    """Returns the objects that it goes on to print. Its input stays open."""
    process.send_signal(signal.SIGINT)
    assert process.wait(PATIENCE_S) == 1
    assert "interrupted" in process.stderr.read()
    return [json.loads(line) for line in process.stdout]


def interrupt_busy(process):
    """Waits by the processor's time, which the machine's load does not change."""
    enough = state_and_ticks(process)[1] + os.sysconf("SC_CLK_TCK") // 5
    wait_until(lambda: state_and_ticks(process)[1] >= enough)
    return interrupt(process)


@needs_linux
def test_an_interrupted_analysis_gives_its_best_moves_so_far(start):
    quick = ("--evaluator", "shapes", "--json")
    (answer,) = interrupt_busy(start("analyze", *ENDLESS, *quick, "h8i9", "h8h9"))
    assert answer["depth"] > 0
    assert len(answer["moves"]) == 5


@needs_linux
def test_advice_without_a_limit_is_searched_in_all_its_stages(start):
    flags = ("--time", 0, "--memory", 2, "--evaluator", "shapes", "--json")
    process = start("analyze", *flags, "--opening", "rif", "--offers", "g9,a1", "h8h9i9j10")
    (answer,) = interrupt_busy(process)
    assert answer["depth"] > 0


@needs_linux
def test_an_interrupted_review_keeps_the_moves_that_it_has_judged(start, tmp_path):
    path = tmp_path / "review.html"
    flags = (*ENDLESS, "--evaluator", "shapes", "--json", "--html", path)
    moves = interrupt_busy(start("review", *flags, "".join(BLACK_WINS)))
    first = moves[0]["number"]
    assert first > 1
    assert [move["move"] for move in moves] == BLACK_WINS[first - 1 :]
    assert f"reviewed from move {first} on" in path.read_text()


@needs_linux
@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupted_solver_writes_its_proofs(sente, start, tmp_path, threads):
    path = tmp_path / "proofs.sgf"
    flags = (*ENDLESS, "--size", 22, "--threads", threads, "--json", "--proof", path)
    answers = interrupt_busy(start("solve", *flags, OPEN_THREE, *[HARD] * 100))
    results = [answer["result"] for answer in answers]
    assert (results[0], "no-win" in results, len(results) < 100) == ("win", False, True)
    assert path.read_text().count("PV[1]") == results.count("win")
    run(sente, "verify", path)


@needs_linux
@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupt_ends_the_wait_for_a_silent_pipe(start, tmp_path, threads):
    path = tmp_path / "proofs.sgf"
    process = start("solve", "--threads", threads, "--json", "--proof", path, "-")
    process.stdin.write(f"{OPEN_THREE}\n" * 2 + "\n" * 100_000)
    process.stdin.flush()
    assert json.loads(process.stdout.readline())["result"] == "win"
    wait_until(lambda: state_and_ticks(process)[0] == "S")
    interrupt(process)
    assert "PV[1]" in path.read_text()


@needs_linux
def test_an_interrupt_while_the_engine_thinks_records_the_game(start, tmp_path):
    path = tmp_path / "games.sgf"
    flags = (*ENDLESS, "--white", "engine", "--json", "--record", path)
    (game,) = interrupt_busy(start("play", *flags, "h8i9j9"))
    assert game["moves"] == sgf_moves(path.read_text()) == ["h8", "i9", "j9"]


@needs_linux
def test_an_interrupt_at_the_prompt_records_the_game(sente, tmp_path):
    path = tmp_path / "games.sgf"
    with Terminal(sente, "play", *PEOPLE, "--record", path) as terminal:
        terminal.read()
        terminal.type("h8")
        wait_until(lambda: state_and_ticks(terminal.process)[0] == "S")
        terminal.process.terminate()
        assert terminal.process.wait(PATIENCE_S) == 1
    assert sgf_moves(path.read_text()) == ["h8"]
