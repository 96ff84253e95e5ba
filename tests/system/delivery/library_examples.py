"""Runs the examples of docs/library.md against an installed copy."""

import os
import re
import shlex
import subprocess
import sys

CMAKE_PROJECT = """cmake_minimum_required(VERSION 3.16)
project(Example C)
find_package(Sente 0.1 REQUIRED)
foreach(kind shared static)
  add_executable(${kind} example.c)
  target_link_libraries(${kind} Sente::${kind})
endforeach()
"""


def output_of(*words, folder=None, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        words, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def save_example(prefix, language, path):
    manual = (prefix / "share/doc/sente/docs/library.md").read_text()
    path.write_text(re.search(f"```{language}\n(.*?)```", manual, re.DOTALL)[1])


def check_game(output):
    assert re.match(r"black|white", output)
    assert re.search(r"\nresult: (black|white|draw)\n\(;FF\[4\].*OR\[RIF\]", output)


def check_examples(prefix, folder):
    [shared] = prefix.glob("lib*/libsente.so")
    libraries = shared.parent
    save_example(prefix, "python", folder / "example.py")
    best = output_of(sys.executable, folder / "example.py", shared).splitlines()[0]
    assert re.match(r"(g8|k8) 100% five follows at", best)

    save_example(prefix, "c", folder / "example.c")
    flags = output_of(
        "pkg-config", "--cflags", "--libs", "sente", PKG_CONFIG_PATH=libraries / "pkgconfig"
    )
    output_of("cc", "-Wall", "-Werror", "example.c", *shlex.split(flags), folder=folder)
    check_game(output_of(folder / "a.out", LD_LIBRARY_PATH=libraries))

    (folder / "CMakeLists.txt").write_text(CMAKE_PROJECT)
    output_of("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", folder=folder)
    output_of("cmake", "--build", "build", folder=folder)
    for kind in ("shared", "static"):
        check_game(output_of(folder / "build" / kind))


def check_exports(prefix):
    declared = set(re.findall(r"\b(sente_\w+)\(", (prefix / "include/sente.h").read_text()))
    for name, table in [("libsente.so", "--dynamic"), ("libsente.a", "--extern-only")]:
        [library] = prefix.glob(f"lib*/{name}")
        listing = output_of("nm", table, "--defined-only", library)
        assert set(re.findall(r"^\w+ \w (\S+)$", listing, re.MULTILINE)) == declared
