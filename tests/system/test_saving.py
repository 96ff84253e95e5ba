"""What `fit`, `selfplay` and `tune` may replace, and what they keep when they are stopped."""

import contextlib
import json
import os
import re
import signal
import subprocess
import time

import pytest
from console_client import PATIENCE_S, run

QUICK = ["-nodes", 40, "-boardsize", 11]
FIT = ["fit", "--epochs", 1]


@pytest.fixture
def sente(program, tmp_path):
    """Runs a command of the trainer or the arena in the test's folder."""

    def call(command, *arguments, status=0):
        name = "sente-train" if command in ("fit", "assess") else "sente-arena"
        return run(program(name), command, *arguments, status=status, cwd=tmp_path)

    return call


@pytest.fixture(scope="module")
def games(program, tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "games.rec"
    run(program("sente-arena"), "selfplay", *QUICK, "-games", 8, "-out", path)
    return path


@pytest.fixture
def start(program, tmp_path, is_wine):
    """Starts a program in the test's folder, where Ctrl-C is not ignored."""
    if is_wine or os.name == "nt":
        pytest.skip("needs POSIX")
    with contextlib.ExitStack() as stack:

        def launch(name, *arguments, prepare=lambda: None):
            def in_child():
                signal.signal(signal.SIGINT, signal.SIG_DFL)
                signal.signal(signal.SIGHUP, signal.SIG_DFL)
                prepare()

            process = subprocess.Popen(
                [program(name), *map(str, arguments)],
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                cwd=tmp_path,
                preexec_fn=in_child,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield launch


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def stop(process, how=signal.SIGINT):
    process.send_signal(how)
    out, err = process.communicate(timeout=PATIENCE_S)
    assert process.returncode == (-how if how == signal.SIGKILL else 1), err
    return out, err


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [
        (["--out", "other.rec"], "other.rec: it is not a weights file"),
        (["--out", "w", "--curves", "other.rec"], "not a page of training curves"),
        (["--out", "w", "--curves", "page.html"], "not a page of training curves"),
        (["--out", "w", "--checkpoint", "other.rec"], "not a checkpoint"),
        (["--out", "./input.rec"], "also an input"),
        (["--out", "w", "--curves", "./w"], "two outputs"),
        (["--out", "w", "--curves", "absent/c.html"], "cannot write absent/c.html"),
        (["--out", "."], "it is a folder"),
        (["--out", ""], "is empty"),
    ],
)
def test_fit_refuses_a_wrong_output_before_any_work(sente, games, tmp_path, outputs, cause):
    for name in ["input.rec", "other.rec"]:
        (tmp_path / name).write_bytes(games.read_bytes())
    (tmp_path / "page.html").write_text("<!DOCTYPE html><title>Training</title><h1>Training</h1>")
    before = contents(tmp_path)
    [line] = sente(*FIT, *outputs, "input.rec", status=1).stderr.splitlines()
    assert cause in line
    assert contents(tmp_path) == before


def test_fit_replaces_its_own_files_and_leaves_no_others(sente, games, tmp_path):
    (tmp_path / "w").touch()
    sente(*FIT, "--out", "w", "--curves", "c", games)
    first = contents(tmp_path)
    sente(*FIT, "--from", "w", "--out", "w", "--curves", "c", games)
    second = contents(tmp_path)
    assert second.keys() == {"w", "c"}
    assert all(first[name] != second[name] for name in first)


def test_an_interrupted_fit_goes_on_whatever_ran_between(sente, start, games, tmp_path):
    fit = [*FIT, "--batch", 64, games, "--out"]
    gate = tmp_path / "gate"
    os.mkfifo(gate)  # The run cannot pass its middle until this is opened.
    process = start("sente-train", *fit, "w", "--curves", gate)
    assert "to train on" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    with gate.open("r+b", buffering=0):
        assert process.wait(PATIENCE_S) == 1
    assert "the same command goes on" in process.stderr.read()
    gate.unlink()
    [checkpoint] = tmp_path.iterdir()
    assert checkpoint.suffix == ".checkpoint"

    sente(*FIT, "--out", "w", games)
    assert checkpoint.exists()
    sente(*fit, "w")
    sente(*fit, "whole")
    files = contents(tmp_path)
    assert files.keys() == {"w", "whole"}
    assert files["w"] == files["whole"]


def test_a_killed_fit_leaves_no_weights_and_resumes(start, games, tmp_path):
    fit = ["sente-train", "fit", "--epochs", 32, "--batch", 8, "--out", "w", games]
    process = start(*fit)
    assert "epoch" in process.stdout.readline()
    stop(process, signal.SIGKILL)
    assert not (tmp_path / "w").exists()
    process = start(*fit)
    assert "to train on" in process.stderr.readline()
    assert "resuming from w." in process.stderr.readline()


def test_a_fit_on_a_full_disk_leaves_nothing(start, games, tmp_path):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2 << 20, 2 << 20))

    process = start("sente-train", *FIT, "--out", "w", games, prepare=limit_files)
    assert process.wait(PATIENCE_S) == 1
    assert "cannot write" in process.stderr.read()
    assert contents(tmp_path) == {}


def test_only_the_keyboard_ends_a_program_at_once(start, games, tmp_path):
    import fcntl
    import termios

    def take_terminal():
        os.setsid()
        fcntl.ioctl(device, termios.TIOCSCTTY, 0)

    def press_ctrl_c():
        os.write(keyboard, b"\x03")
        return process.poll() is not None

    os.mkfifo(tmp_path / "unread")  # Nobody reads it, so the program cannot finish.
    keyboard, device = os.openpty()
    fit = [*FIT, "--out", "w", "--checkpoint", "c", "--curves", "unread", games]
    process = start("sente-train", *fit, prepare=take_terminal)
    wait_for((tmp_path / "c").exists)
    for _ in range(10):
        process.send_signal(signal.SIGINT)
        time.sleep(0.005)
    assert process.poll() is None
    wait_for(press_ctrl_c)
    assert process.returncode == -signal.SIGINT
    os.close(keyboard)
    os.close(device)


def test_a_game_counts_once_and_only_the_same_game(sente, games, tmp_path):
    sente(*FIT, "--out", "once", games)
    assert "8 games repeat" in sente(*FIT, "--out", "twice", games, games).stderr
    assert (tmp_path / "once").read_bytes() == (tmp_path / "twice").read_bytes()
    sente("selfplay", *QUICK, "-nodes", 80, "-games", 8, "-out", "deeper.rec")
    assert sente(*FIT, "--out", "w", games, "deeper.rec").stderr.startswith("16 games:")


def test_other_rules_need_a_flag(sente, games, tmp_path):
    sente("selfplay", *QUICK, "-rule", "caro6", "-games", 4, "-out", "caro6.rec")
    refusal = sente(*FIT, "--out", "w", games, "caro6.rec", status=1).stderr
    assert "caro6.rec: has games of caro6" in refusal
    assert "--mix-rules" in refusal
    assert not (tmp_path / "w").exists()
    assert "other rules" not in sente(*FIT, "--rule", "caro", "--out", "w", "caro6.rec").stderr
    mixed = [*FIT, "--out", "w", "--checkpoint", "c", games, "caro6.rec"]
    assert "4 games are of other rules" in sente(*mixed, "--mix-rules").stderr
    assert "resuming" in sente(*mixed).stderr


def test_self_play_tells_its_players_apart(sente, root):
    def play(count, *options):
        done = sente("selfplay", *QUICK, *options, "--games", count, "--out", "g.rec", "-json")
        outcome = json.loads(done.stdout)
        return outcome["games_before"], outcome["games"]

    weights = root / "eval/weights"
    players = [[], ["-nodes", 60], ["-weights", weights / "caro.net"], ["-evaluator", "shapes"]]
    assert [play(2, *player) for player in players] == [(0, 2)] * 4
    assert [play(3, *player) for player in players] == [(2, 1)] * 4
    assert play(3, "-weights", weights / "freestyle.net") == (3, 0)


def test_self_play_adds_only_to_records(sente, games, tmp_path):
    archive = b"an archive's header\n" + games.read_bytes()
    (tmp_path / "archive").write_bytes(archive)
    sente("selfplay", *QUICK, "-games", 9, "-out", "archive", status=1)
    assert contents(tmp_path) == {"archive": archive}
    for _ in range(2):
        with (tmp_path / "cut").open("ab") as cut:
            cut.write(b"Sn")
        sente("selfplay", *QUICK, "-games", 8, "-out", "cut")
    assert (tmp_path / "cut").read_bytes() == b"Sn" + games.read_bytes() + b"Sn"


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_interrupted_self_play_gives_its_summary(start, tmp_path, how):
    path = tmp_path / "g.rec"
    process = start("sente-arena", "selfplay", *QUICK, "-games", 10**9, "-out", path, "-json")
    wait_for(lambda: path.exists() and path.stat().st_size > 0)
    out, err = stop(process, getattr(signal, how))
    games, branches = b"SntG\x02...[\x00-\x02]", b"SntG\x02...\x03"
    assert json.loads(out)["games"] == len(re.findall(games, path.read_bytes(), re.DOTALL))
    assert re.search(branches, path.read_bytes(), re.DOTALL)
    assert "interrupted" in err


@pytest.mark.parametrize("closed", [(2,), (1, 2), (0, 1, 2)])
def test_no_file_takes_a_closed_streams_place(sente, start, games, tmp_path, closed):
    selfplay = ["selfplay", *QUICK, "-games", 2, "-seed", 2, "-out"]
    for name in ["open", "closed"]:
        (tmp_path / name).write_bytes(games.read_bytes())
    sente(*selfplay, "open")
    process = start("sente-arena", *selfplay, "closed", prepare=lambda: [*map(os.close, closed)])
    assert process.wait(PATIENCE_S) == (1 in closed)
    assert (tmp_path / "closed").read_bytes() == (tmp_path / "open").read_bytes()


@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_tuning_goes_on_to_the_same_values(sente, start, tmp_path, how):
    tune = ["tune", *QUICK, "--games", 60, "-rate", 0.5, "-json"]
    whole = sente(*tune).stdout
    process = start("sente-arena", *tune)
    wait_for(lambda: any(tmp_path.glob("*.state")))
    out, _ = stop(process, getattr(signal, how))
    assert how == "SIGKILL" or json.loads(out).keys() == json.loads(whole).keys()
    assert "resuming" not in sente("tune", *QUICK, "-games", 2).stderr
    resumed = sente(*tune)
    assert "resuming" in resumed.stderr
    assert resumed.stdout == whole
    assert not any(tmp_path.glob("*.state"))


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda data: data, ["-seed", 2], "other options"),
        (lambda data: data[:-8], [], "truncated"),
        (lambda data: data[:-1] + b"\x01", [], "corrupt"),
        (lambda data: data[:8] + b"\x63" + data[9:], [], "another version"),
        (lambda data: b"notes", [], "not the state of a tuning run"),
    ],
)
def test_tuning_leaves_a_foreign_state_alone(sente, tmp_path, change, options, cause):
    tune = ["tune", *QUICK, "-games", 2, "-state", "s"]
    sente(*tune)
    changed = change((tmp_path / "s").read_bytes())
    (tmp_path / "s").write_bytes(changed)
    assert cause in sente(*tune, *options, status=1).stderr
    assert contents(tmp_path) == {"s": changed}


def test_escapes_in_names_do_not_reach_the_terminal(sente, games, tmp_path, is_wine):
    if is_wine or os.name == "nt":
        pytest.skip("Windows allows no such names")
    name = "a\x1b[2J\x9b2J"
    (tmp_path / name).write_bytes(games.read_bytes() + b"damage")
    for *command, status in [
        [*FIT, "--out", "w", "--checkpoint", name + "c", name, 0],
        [*FIT, "--out", "w", "--checkpoint", name + "c", name, 0],
        [*FIT, "--out", name, games, 1],
        ["selfplay", *QUICK, "-seed", 2, "-games", 1, "-out", name, 0],
        ["tune", "-weights", name, 1],
        ["tune", name, 2],
        ["assess", name, 1],
    ]:
        done = sente(*command, status=status)
        assert "[2J" in done.stderr
        assert not {"\x1b", "\x9b"} & set(done.stdout + done.stderr)


def test_a_flag_is_not_taken_for_a_files_name(sente, tmp_path):
    assert "-out needs a value" in sente("selfplay", "-out", "--json", status=2).stderr
    assert contents(tmp_path) == {}
