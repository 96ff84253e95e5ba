"""The Windows programs, under Wine, against the native ones."""

import contextlib
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from arena_client import Arena, essence, is_running, record, wait_until
from console_client import run, run_json
from launchers import launcher, wine
from portable_executable import aligned_stack_moves, foreign_dlls

PROGRAMS = ["pbrain-sente", "sente", "sente-arena", "sente-train"]

# No single code page holds all of these, and the last needs two UTF-16 units.
AWKWARD = "piškvorky рэндзю 五子棋 𝄞"


@pytest.fixture(scope="module")
def exe(folder_option):
    return lambda name: folder_option("--windows") / f"{name}.exe"


@pytest.fixture
def windows(exe, tmp_path):
    """windows("sente") is a path that starts that Windows program."""
    return lambda name: launcher(tmp_path / name, *wine(), exe(name))


@pytest.fixture
def windows_arena(windows, exe, tmp_path):
    folder = tmp_path / f"work {AWKWARD}"
    folder.mkdir()
    return Arena(windows("sente-arena"), exe("mock-brain"), folder)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def copy_into(folder, path, name):
    folder.mkdir(exist_ok=True)
    return Path(shutil.copy(path, folder / name))


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_system_dlls_are_needed(exe, name):
    assert foreign_dlls(exe(name)) == set()


@pytest.mark.parametrize("name", ["pbrain-sente", "sente-train"])
def test_vectors_are_spilled_without_regard_to_alignment(exe, name):
    assert aligned_stack_moves(exe(name)) == []


@pytest.mark.parametrize("simd", ["scalar", "avx2", "avx512"])
def test_the_bench_signature_is_the_native_one(windows, program, monkeypatch, simd):
    monkeypatch.setenv("SENTE_SIMD", simd)
    [ours] = run_json(windows("sente"), "bench", "--depth", 8)
    [native] = run_json(program("sente"), "bench", "--depth", 8)
    assert (ours["signature"], ours["nodes"]) == (native["signature"], native["nodes"])


def test_a_match_from_awkward_paths_is_the_native_one(windows_arena, arena, exe, program):
    folder = windows_arena.folder
    brain = copy_into(folder / AWKWARD, exe("pbrain-sente"), f"pbrain-{AWKWARD}.exe")
    (folder / "openings.txt").rename(folder / f"{AWKWARD}.txt")
    settings = "-each nodes=300 -games 4 -repeat -concurrency 2 -rule renju -drawafter 60"

    def engines(first, second):
        return ["-engine", f'cmd="{first}"', "name=a", "-engine", f'cmd="{second}"', "name=b"]

    words = engines(windows_path(brain), brain.relative_to(folder))
    words += ["-openings", f"file={AWKWARD}.txt", "-out", f"out {AWKWARD}"]
    windows_arena.run("match", words, settings)
    native = engines(program("pbrain-sente"), program("pbrain-sente"))
    arena.match(native, settings, "-openings file=openings.txt")
    games = windows_arena.games(f"out {AWKWARD}/games.sgf")
    assert len(games) == 4
    assert essence(games) == essence(arena.games())

    windows_arena.run("match", words, settings, "-rounds 2")
    results = windows_arena.results(f"out {AWKWARD}")
    assert (results["games"], [e["forfeits"] for e in results["engines"]]) == (8, [0, 0])


def test_an_engine_gets_its_arguments_whole_and_runs_in_its_folder(windows_arena, exe):
    mock = copy_into(windows_arena.folder / AWKWARD, exe("mock-brain"), "mock brain.exe")
    command = f'cmd="{windows_path(mock)}" "name=a  b\\\\" pids=pids.txt'
    results = windows_arena.match(["-engine", command], windows_arena.engine())
    assert results["engines"][0]["name"] == "a  b\\"
    assert (mock.parent / "pids.txt").exists()


def test_a_brain_may_be_named_by_its_bare_path(windows_arena, exe):
    brain = copy_into(windows_arena.folder / AWKWARD, exe("pbrain-sente"), "pbrain-a b.exe")
    done = windows_arena.run("check -json -only begin -tolerance 20000", [windows_path(brain)])
    assert {json.loads(line)["result"] for line in done.stdout.splitlines()} == {"passed"}


def test_a_missing_engine_is_named(windows_arena):
    missing = ["-engine", f'cmd="{AWKWARD}\\pbrain-none.exe"']
    done = windows_arena.run("match", windows_arena.engine(), missing, status=1)
    assert "cannot start" in done.stderr
    assert AWKWARD in done.stderr


@pytest.mark.parametrize(
    ("fault", "limit", "kind"),
    [
        ("crash", "nodes=1", "crash"),
        ("hang", "tc=0/0.2 tolerance=0", "time"),
        ("flood", "nodes=1", "flood"),
        ("memory", "maxmemory=80000000", "memory"),
    ],
)
def test_a_bad_engine_forfeits(windows_arena, fault, limit, kind):
    bad = windows_arena.engine(f"row=0 after=2 fault={fault}", *limit.split())
    loser, winner = windows_arena.match(bad, windows_arena.engine("row=5"))["engines"]
    assert (loser["forfeit_reasons"], record(winner)) == ({kind: 1}, (1, 0, 0))


def processes_of(name):
    """Wine's process ids are its own, so this goes by the command line."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            words = (folder / "cmdline").read_bytes().split(b"\0")
            if words[0].endswith(name.encode()) and is_running(folder.name):
                found.append(folder.name)
    return found


def test_engines_end_with_a_runner_that_is_killed(windows_arena, exe):
    """The kill comes as early as can be, while the second engine is still being created."""
    name = f"stuck-{os.getpid()}.exe"
    copy_into(windows_arena.folder, exe("mock-brain"), name)
    stuck = ["-engine", f"cmd=./{name} fault=hang", "tc=100"]
    with windows_arena.launch("match", stuck, stuck) as runner:
        try:
            wait_until(lambda: len(processes_of(name)) == 2)
        finally:
            runner.kill()
    wait_until(lambda: processes_of(name) == [])


def test_files_have_awkward_names(windows, root, tmp_path):
    weights = copy_into(tmp_path / AWKWARD, root / "eval/weights/renju.net", f"{AWKWARD}.net")
    proof = windows_path(weights.with_suffix(".sgf"))
    run(windows("sente"), "solve", "--proof", proof, "h8h9i8g9j7a1")
    assert run_json(windows("sente"), "verify", proof)[0]["valid"]
    typed = f"START 15\nINFO weights {windows_path(weights)}\nINFO max_node 100\nTURN 7,7\n"
    assert re.fullmatch(r"\d+,\d+", run(windows("pbrain-sente"), typed=typed).stdout.split()[-1])
