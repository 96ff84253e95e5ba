"""The archives hold what they should, and installed programs work without the source."""

import json
import os
import re
import shutil
import subprocess
import tarfile
import zipfile

import pytest
from console_client import run, run_json, sgf_moves
from launchers import launcher, wine
from library_examples import check_examples, check_exports
from portable_executable import aligned_stack_moves, foreign_dlls

PROGRAMS = ["pbrain-sente", "sente", "sente-arena", "sente-train"]
GOMOCUP_BYTES = 8_000_000
BUILD_PATIENCE_S = 900


@pytest.fixture(scope="module")
def archive(folder_option):
    def find(pattern):
        [path] = folder_option("--dist").glob(pattern)
        return path

    return find


def unpack(archive, folder):
    shutil.unpack_archive(archive, folder)
    [prefix] = folder.iterdir()
    return prefix


@pytest.fixture(scope="module")
def tarball(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball") / "my programs"
    return unpack(archive("sente-*-linux-*.tar.gz"), folder)


@pytest.fixture(scope="module")
def windows_zip(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows") / "Můj program"
    return unpack(archive("sente-*-windows-*.zip"), folder)


@pytest.fixture(scope="module")
def clone(root, tmp_path_factory):
    """The last commit, cloned, built as the README says, installed, and deleted."""
    if not (root / ".git").exists():
        pytest.skip("the source is not a git checkout")
    folder = tmp_path_factory.mktemp("clone")
    source, prefix = folder / "the source", folder / "the prefix"

    def step(*words):
        subprocess.run(
            words, cwd=source, stdout=subprocess.DEVNULL, check=True, timeout=BUILD_PATIENCE_S
        )

    source.mkdir()
    step("git", "clone", "--quiet", "--depth=1", root.as_uri(), ".")
    step("cmake", "-B", "build")
    step("cmake", "--build", "build", "-j", str(os.cpu_count()))
    step("cmake", "--install", "build", "--prefix", prefix)
    shutil.rmtree(source)
    return prefix


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def documents(root):
    pages = (f"docs/{path.name}" for path in root.glob("docs/*.md"))
    return {"README.md", "CHANGELOG.md", "LICENSE", "docs/page.png", *pages}


def library(*binaries):
    package = (f"lib/cmake/Sente/SenteConfig{end}.cmake" for end in ("", "-release", "Version"))
    return {"include/sente.h", "lib/pkgconfig/sente.pc", *package, *binaries}


def data(root):
    paths = [*root.glob("tournaments/openings/*"), *root.glob("eval/weights/*")]
    return {f"{path.parent.name}/{path.name}" for path in paths}


def search_by(brain):
    typed = "START 20\nINFO max_memory 70000000\nINFO max_node 5000\nTURN 9,9\n"
    ok, report, move = run(brain, typed=typed).stdout.splitlines()
    assert ok == "OK"
    return re.sub(r"speed \d+ time \d+", "", report), move


def do_every_main_job(installed, brain_file, data_folder, folder):
    brain, sente, arena, train = map(installed, PROGRAMS)
    assert re.fullmatch(r"\d+,\d+", search_by(brain)[1])

    run(sente, "solve", "--proof", "win.sgf", "h8h9i8g9j7a1", cwd=folder)
    assert run_json(sente, "verify", "win.sgf", cwd=folder)[0]["valid"]
    [analysis] = run_json(sente, "analyze", "--nodes", 2000, "h8h9i8i9j8j9k8k9")
    assert analysis["moves"][0]["move"] in ("g8", "l8")
    run(sente, "play", "--level", 1, typed="h8\nsave game.sgf\nquit\n", cwd=folder)
    assert len(sgf_moves((folder / "game.sgf").read_text())) == 2

    engine = ["-engine", f'cmd="{brain_file}"', "nodes=200"]
    openings = ["-openings", f"file={data_folder}/openings/freestyle15.txt"]
    run(arena, "match", *engine, *engine, *openings, "-games", 2, "-out", "run", cwd=folder)
    results = json.loads((folder / "run/results.json").read_text())
    assert (results["games"], [e["forfeits"] for e in results["engines"]]) == (2, [0, 0])

    run(arena, "selfplay", "-nodes", 40, "-games", 4, "-out", "games.rec", cwd=folder)
    first = data_folder / "weights/freestyle.net"
    run(train, "fit", "--epochs", 1, "--from", first, "--out", "new.net", "games.rec", cwd=folder)
    assert (folder / "new.net").read_bytes() != first.read_bytes()
    assert run_json(sente, "bench", "--depth", 2, "--weights", "new.net", cwd=folder)[0]["nodes"]


def test_the_gomocup_zip_meets_the_entry_rules(archive, root, tarball, tmp_path):
    path = archive("*gomocup*.zip")
    assert path.stat().st_size <= GOMOCUP_BYTES
    with zipfile.ZipFile(path) as package:
        licence, name = sorted(package.namelist())
        assert package.read(licence) == (root / "LICENSE").read_bytes()
        assert re.fullmatch(r"pbrain-[\w.-]*64\.exe", name, re.ASCII)
        brain = package.extract(name, tmp_path)
    assert (foreign_dlls(brain), aligned_stack_moves(brain)) == (set(), [])
    started = launcher(tmp_path / "brain", *wine(), brain)
    assert search_by(started) == search_by(tarball / "bin/pbrain-sente")


def test_what_the_windows_zip_holds(windows_zip, root):
    programs = {f"{name}.exe" for name in PROGRAMS}
    programs.add("libsente.dll")
    others = documents(root) | data(root) | {"sente.html"} | library("lib/libsente.dll.a")
    assert files_in(windows_zip) == programs | others
    assert [name for name in programs if foreign_dlls(windows_zip / name)] == []


def test_what_the_tarball_holds(tarball, archive, root):
    assert files_in(tarball) == {
        *(f"bin/{name}" for name in PROGRAMS),
        "share/sente/sente.html",
        *library("lib/libsente.a", "lib/libsente.so", "lib/libsente.so.0"),
        *(f"share/man/man1/{name}.1" for name in PROGRAMS),
        *(f"share/doc/sente/{name}" for name in documents(root)),
        *(f"share/sente/{name}" for name in data(root)),
        *(f"share/sente/scripts/{name}" for name in ("train", "common.sh")),
    }
    with tarfile.open(archive("*.tar.gz")) as package:
        modes = {(member.uid, member.gid, member.mode) for member in package if not member.issym()}
    assert modes == {(0, 0, 0o644), (0, 0, 0o755)}


def test_no_packaged_program_knows_where_the_source_was(tarball, windows_zip, root):
    source_folders = [str(root / name).encode() for name in ("engine", "eval", "build")]
    for path in [*tarball.glob("bin/*"), *windows_zip.glob("*.exe")]:
        assert [name for name in source_folders if name in path.read_bytes()] == []


@pytest.mark.parametrize("origin", ["tarball", "clone"])
def test_installed_programs_do_their_jobs(request, origin, tmp_path):
    prefix = request.getfixturevalue(origin)
    brain, data_folder = prefix / "bin/pbrain-sente", prefix / "share/sente"
    do_every_main_job(lambda name: prefix / "bin" / name, brain, data_folder, tmp_path)


@pytest.mark.parametrize("origin", ["tarball", "clone"])
def test_the_installed_library_runs_the_examples_of_its_manual(request, origin, tmp_path):
    prefix = request.getfixturevalue(origin)
    check_exports(prefix)
    check_examples(prefix, tmp_path)


def test_the_windows_programs_do_their_jobs(windows_zip, tmp_path):
    def installed(name):
        return launcher(tmp_path / name, *wine(), windows_zip / f"{name}.exe")

    do_every_main_job(installed, windows_zip / "pbrain-sente.exe", windows_zip, tmp_path)


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_manual_page_is_sound_and_names_every_option(tarball, name):
    page = tarball / f"share/man/man1/{name}.1"
    run("mandoc", "-T", "lint", "-W", "error", page)
    text = " ".join(re.sub(".\b", "", run("mandoc", "-T", "ascii", page).stdout).split())
    assert f"NAME {name} - " in text
    assert "@" not in text
    if name == "pbrain-sente":
        return
    path = tarball / "bin" / name
    commands = re.findall(r"^  (\w\S*)", run(path, "--help").stdout, re.MULTILINE)
    assert commands
    for command in commands:
        lines = run(path, command, "--help").stdout.replace("Usage:", "").splitlines()
        assert [line for line in lines if " ".join(line.split()) not in text] == []
