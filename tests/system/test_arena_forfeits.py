"""Engines that fail, and processes that must not be left behind."""

import signal
import subprocess
import sys

import pytest
from arena_client import TIMEOUT, is_running, record, wait_until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


@pytest.mark.parametrize(
    ("fault", "limits", "kind", "reason"),
    [
        ("fault=crash", "nodes=1000", "crash", "status 3 after TURN: out of luck"),
        ("fault=children", "nodes=1000", "crash", "status 3"),
        ("fault=hang", "tc=0/0.2 tolerance=0.1", "time", "no answer to"),
        ("fault=hang", "tc=0.3", "time", "no answer to"),
        ("delay=400", "tc=0/0.1 tolerance=0", "time", "in 100 ms"),
        ("delay=60", "tc=0.2/0.2", "time", "no answer to"),
        ("fault=mutter", "tc=0/0.2 tolerance=0", "time", "no answer to"),
        ("fault=mutter", "hang=0.3", "hang", "in 300 ms"),
        ("fault=mute", "patience=0.3", "hang", "no answer to START"),
        pytest.param("fault=hang", "patience=0.5", "hang", "no answer to", marks=on_linux),
        pytest.param("fault=error", "patience=0.5", "hang", "said: ERROR no", marks=on_linux),
        ("fault=error", "tc=0.3", "time", "said: ERROR no"),
        ("fault=flood", "nodes=1", "flood", "16 MB"),
        ("fault=flood-stderr", "nodes=1", "flood", "16 MB"),
        ("fault=endless-line", "nodes=1", "flood", "16 MB"),
        pytest.param("fault=memory", "maxmemory=80000000", "memory", "76.3 MB", marks=on_linux),
        ("fault=occupied", "", "illegal", "is occupied"),
        ("fault=outside", "", "illegal", "off the board"),
        ("fault=refuse", "", "refusal", "unsupported size"),
    ],
)
def test_a_bad_engine_loses_and_the_match_goes_on(arena, fault, limits, kind, reason):
    after = 8 if kind == "memory" else 2  # Its last move, which wins on the board.
    bad = arena.engine(f"row=0 after={after} {fault}", *limits.split())
    results = arena.match(bad, arena.engine("row=5"), "-games 2")
    loser, winner = results["engines"]
    assert record(winner) == (2, 0, 0)
    assert winner["forfeits"] == 0
    assert loser["forfeit_reasons"] == {kind: 1 if kind == "memory" else 2}
    assert reason in arena.games()[0]["TE"]
    transcript = (arena.out / "forfeits" / "game-1.txt").read_text()
    assert reason in transcript.splitlines()[-1]
    assert len(transcript) < 1 << 20


def test_tolerance_and_increment_save_a_slow_engine(arena):
    late = arena.engine("row=0 delay=30", "tc=0/0.001", "tolerance=60")
    on_increment = arena.engine("row=5 delay=30", "tc=0.001/0+60")
    overdrawn = arena.engine("row=9 delay=30", "tc=0.001/0", "gametolerance=60")
    results = arena.match(late, on_increment, overdrawn, "-concurrency 3")
    assert [engine["forfeits"] for engine in results["engines"]] == [0, 0, 0]
    assert all(engine["ms_per_move"] >= 30 for engine in results["engines"])


def test_punctual_engines_never_lose_on_time(arena):
    engines = arena.engine("row=0 delay=5") + arena.engine("row=5 delay=5")
    results = arena.match(engines, "-each tc=0/1 tolerance=0 -games 64 -concurrency 16")
    assert [(record(e), e["forfeits"]) for e in results["engines"]] == [((32, 0, 32), 0)] * 2


@on_linux
def test_a_runner_that_was_held_up_blames_no_engine(arena):
    pids = arena.folder / "pids"
    slow = arena.engine(f"row=0 delay=100 pids={pids}", "tc=0/1", "tolerance=0")
    with arena.launch("match", slow, arena.engine("row=5"), "-out out") as runner:
        wait_until(lambda: pids.exists() and len(pids.read_text().split()) == 2)
        with pytest.raises(subprocess.TimeoutExpired):
            runner.wait(0.15)
        runner.send_signal(signal.SIGSTOP)
        with pytest.raises(subprocess.TimeoutExpired):
            runner.wait(1.2)
        runner.send_signal(signal.SIGCONT)
        assert runner.wait(TIMEOUT) == 0
    assert record(arena.results()["engines"][0]) == (1, 0, 0)


def test_pairs_with_a_forfeit_can_be_left_out(arena):
    (arena.folder / "openings.txt").write_text("h8h9\n" + "h8h9j8j9l8l9h11h12j11j12l11l12\n")
    crashing = arena.engine("row=0 fault=crash after=12")
    words = "-games 4 -repeat -openings file=openings.txt"
    bad, good = arena.match(crashing, arena.engine("row=3"), words)["engines"]
    assert (record(good), good["pairs"]) == ((3, 0, 1), [0, 0, 1, 0, 1])
    assert record(good["without_forfeits"]) == record(bad["without_forfeits"]) == (1, 0, 1)
    assert record(good["without_opponent_forfeits"]) == (1, 0, 1)
    assert record(bad["without_opponent_forfeits"]) == (1, 0, 3)


def test_a_transcript_can_be_fed_to_the_engine_again(arena):
    crashing = "row=0 fault=crash after=4"
    arena.match(arena.engine(crashing), arena.engine("row=5"))
    with (arena.out / "forfeits" / "game-1.in").open() as commands:
        again = subprocess.run([arena.mock, *crashing.split()], stdin=commands, capture_output=True)
    assert again.returncode == 3

    replay = "replay out/forfeits/game-1.txt"
    assert "status 3" in arena.run(replay, [arena.mock_command(crashing)], status=1).stdout
    assert arena.run(replay, [arena.mock_command("row=0")]).stdout.endswith("< 2,0\n")
    transcript = arena.out / "forfeits" / "game-1.txt"
    transcript.write_bytes(transcript.read_text().replace("\n", " \r\n").encode("utf-16"))
    assert "differs" not in arena.run(replay, [arena.mock_command("row=0")]).stdout
    assert "differs" in arena.run(replay, [arena.mock_command("row=1")]).stdout
    assert "no transcript" in arena.run("replay openings.txt", [arena.mock], status=1).stderr


def test_fatalerror_stops_at_the_first_crash(arena):
    engines = arena.engine("fault=crash") + arena.engine()
    done = arena.run("match", engines, "-games 10 -fatalerror -out out", status=1)
    assert "lost game 1 by crash" in done.stderr
    assert arena.results()["games"] == 1


@pytest.mark.parametrize("command", ["no-such-brain", "./no/such/brain", "./openings.txt", None])
def test_a_command_that_cannot_start_is_refused_before_any_game(arena, command):
    last = ["-engine", f"cmd={command}"] if command else arena.engine("fault=stillborn")
    done = arena.run("match", arena.engine(), arena.engine(), last, "-out out", status=1)
    assert "cannot start" in done.stderr
    assert not arena.out.exists()


@on_linux
@pytest.mark.parametrize(("fault", "processes"), [("children", 4), ("linger", 2)])
def test_nothing_outlives_a_match(arena, fault, processes):
    pids = arena.folder / "pids"
    arena.match(arena.engine(f"row=0 fault={fault} pids={pids}"), arena.engine())
    assert 2 <= len(pids.read_text().split()) <= processes
    assert not any(is_running(pid) for pid in pids.read_text().split())


@on_linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_outlives_a_signal(arena, name):
    pids = arena.folder / "pids"
    hanging = arena.engine(f"fault=children-hang pids={pids}", "tc=100")
    with arena.launch("match", hanging, arena.engine(f"pids={pids}"), "-out out") as runner:
        wait_until(lambda: pids.exists() and len(pids.read_text().split()) == 6)
        runner.send_signal(getattr(signal, name))
        runner.wait(TIMEOUT)
    wait_until(lambda: not any(is_running(pid) for pid in pids.read_text().split()))
    assert arena.games() == []
    if name != "SIGKILL":
        assert (runner.returncode, arena.results()["games"]) == (1, 0)
