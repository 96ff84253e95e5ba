"""Finds the built programs and the public data for every test."""

import functools
import os
import signal
import zlib
from pathlib import Path

import pytest
from arena_client import Arena
from launchers import launcher, wine

pytest.register_assert_rewrite("brain_client", "console_client", "plain_rules", "referee")

from brain_client import Brain  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]


def pytest_addoption(parser):
    group = parser.getgroup("sente")
    group.addoption(
        "--build",
        type=Path,
        default=os.environ.get("SENTE_BUILD", ROOT / "build"),
        help="folder with the built programs (default: $SENTE_BUILD, or build)",
    )
    group.addoption(
        "--data",
        type=Path,
        default=os.environ.get("SENTE_DATA", ROOT.parent / "shared" / "data"),
        help="folder with public rule cases and games (default: $SENTE_DATA, or ../shared/data)",
    )
    group.addoption("--shard", default="1/1", help="I/N runs the I-th of N shares of the tests")
    group.addoption("--windows", type=Path, help="folder with a build for Windows")
    group.addoption("--aarch64", type=Path, help="folder with a build for AArch64")
    group.addoption("--dist", type=Path, help="folder with the archives of scripts/package")
    group.addoption("--c-gomoku-cli", help="that program, to compare sente-arena with")
    group.addoption("--games", type=int, default=2, help="refereed games in each match")
    group.addoption("--turn-ms", type=int, help="limit refereed moves by time instead of nodes")
    group.addoption("--nodes", type=int, default=500, help="nodes for each refereed move")


def pytest_configure():
    # A shell's background jobs ignore Ctrl-C, and the programs that are tested would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # So it is with a hang-up under nohup. They do not inherit a handler that does nothing.
    if os.name == "posix" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_collection_modifyitems(config, items):
    shard, count = map(int, config.getoption("--shard").split("/"))
    items[:] = [item for item in items if zlib.crc32(item.nodeid.encode()) % count == shard - 1]


@pytest.fixture(scope="session")
def root():
    """The top of the source tree."""
    return ROOT


@pytest.fixture(scope="session")
def build_folder(request):
    return request.config.getoption("--build").resolve()


@pytest.fixture(scope="session")
def folder_option(request):
    """folder_option("--dist") is the folder given with that option, which the test needs."""

    def find(option):
        folder = request.config.getoption(option)
        if folder is None:
            pytest.fail(f"this test needs {option}=DIR; scripts/test gives it", pytrace=False)
        return folder.resolve()

    return find


@pytest.fixture(scope="session")
def is_wine(build_folder):
    """The programs are for Windows, and this is another system."""
    return os.name != "nt" and (build_folder / "pbrain-sente.exe").is_file()


@pytest.fixture(scope="session")
def program_file(build_folder, is_wine):
    """program_file("sente") is the path of that built program."""

    def find(name):
        path = build_folder / (name + ".exe" if os.name == "nt" or is_wine else name)
        if not path.is_file():
            pytest.fail(f"{path} is not built", pytrace=False)
        return str(path)

    return find


@pytest.fixture(scope="session")
def program(program_file, is_wine, tmp_path_factory):
    """program("sente") is a path that starts that program, through Wine if need be."""
    if not is_wine:
        return program_file
    folder = tmp_path_factory.mktemp("launchers")
    return functools.cache(lambda name: launcher(folder / name, *wine(), program_file(name)))


@pytest.fixture(scope="session")
def is_sanitized(build_folder):
    """Sanitizers multiply a program's memory use."""
    cache = build_folder / "CMakeCache.txt"
    return cache.is_file() and "SENTE_SANITIZE:STRING=\n" not in cache.read_text()


@pytest.fixture
def public_data(request):
    """public_data("rules/outcomes.tsv") is that path. The test is skipped when it is absent."""

    def find(name):
        path = request.config.getoption("--data").resolve() / name
        if not path.exists():
            pytest.skip(f"{request.node.name}: {path} is absent")
        return path

    return find


@pytest.fixture
def launch_brain(program):
    """Launches brains. Afterwards each must obey END, with nothing left unread."""
    brains = []

    def launch(line_end="\r\n"):
        brains.append(Brain(program("pbrain-sente"), line_end))
        return brains[-1]

    yield launch
    try:
        for brain in brains:
            if not brain.process.stdin.closed:
                brain.send("END")
                assert brain.finish() == []
    finally:
        for brain in brains:
            brain.kill()


@pytest.fixture
def brain(launch_brain):
    return launch_brain()


@pytest.fixture
def arena(program, program_file, tmp_path):
    return Arena(program("sente-arena"), program_file("mock-brain"), tmp_path)
