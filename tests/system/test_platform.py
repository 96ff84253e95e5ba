"""Only engine/platform knows the operating system, and the rest compiles for others."""

import functools
import re
import shutil
import subprocess

import pytest

SYSTEM_MACROS = r"\b_{1,2}(WIN|MINGW|CYGWIN|MSC_|APPLE|MACH|linux|unix|GLIBC|\w*BSD|was[im]|EMSCR)"
COMPILERS_HEADERS = {"float", "limits", "stdalign", "stdarg", "stdatomic", "stdbool", "stddef"}
COMPILERS_HEADERS |= {"stdint", "arm_neon", "immintrin", "wasm_simd128"}
C_HEADERS = COMPILERS_HEADERS | {"assert", "ctype", "errno", "inttypes", "math", "stdio"}
C_HEADERS |= {"stdlib", "string", "time"}

needs_clang = pytest.mark.skipif(not shutil.which("clang"), reason="needs clang")


def sources(root, pattern):
    folders = ("engine", "eval", "protocol", "tournaments")
    return sorted(path for folder in folders for path in (root / folder).rglob(pattern))


def own_system_headers(text):
    return set(re.findall(r"#\s*include\s*<(.+)\.h>", text))


@functools.cache
def system_headers(root, path):
    text = path.read_text()
    included = re.findall(r'#\s*include\s*"(.+)"', text)
    return own_system_headers(text).union(*(system_headers(root, root / name) for name in included))


def compile_for(target, root, files, folder):
    line = ["clang", f"--target={target}", "-std=c11", "-ffreestanding", "-nostdlibinc", "-c"]
    line += ["-Wall", "-Wextra", "-Werror", f"-I{root}", '-DSENTE_VERSION="0"', *files]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_only_the_platform_knows_the_system(root):
    texts = {path: path.read_text() for path in sources(root, "*.[ch]")}
    knowing = {
        path
        for path, text in texts.items()
        if re.search(SYSTEM_MACROS, text) or own_system_headers(text) - C_HEADERS
    }
    platform = root / "engine/platform"
    assert platform / "thread.c" in knowing
    assert {path for path in knowing if platform not in path.parents} == set()


@needs_clang
def test_what_needs_no_system_header_compiles_for_macos(root, tmp_path):
    files = [f for f in sources(root, "*.c") if system_headers(root, f) <= COMPILERS_HEADERS]
    assert files
    compile_for("arm64-apple-macos", root, files, tmp_path)


@needs_clang
@pytest.mark.parametrize("target", ["arm64-apple-macos", "x86_64-w64-mingw32", "wasm32-wasi"])
def test_a_file_is_embedded_for_other_systems(root, tmp_path, target):
    (tmp_path / "data").write_text("five in a row")
    (tmp_path / "data.c").write_text('#include "engine/platform/embed.h"\nEMBED("DATA", "data");\n')
    compile_for(target, root, ["data.c"], tmp_path)
    assert b"five in a row\0" in (tmp_path / "data.o").read_bytes()


def test_an_embedded_file_links_under_link_time_optimisation(root, tmp_path):
    build = (root / "CMakeLists.txt").read_text()
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(Embedding C)\n"
        + re.search(r"function\(sente_embed.*?endfunction\(\)\n", build, re.DOTALL)[0]
        + f'include_directories("{root}")\nadd_library(data STATIC)\nsente_embed(data DATA data)\n'
        + "add_executable(main main.c)\ntarget_link_libraries(main data)\n"
    )
    (tmp_path / "data").write_text("5")
    (tmp_path / "main.c").write_text("extern const char DATA[];\nint main(void) { return *DATA; }")
    generator = ["-GNinja"] if shutil.which("ninja") else []
    subprocess.run(["cmake", "-Bb", "-DCMAKE_C_FLAGS=-flto", *generator], cwd=tmp_path, check=True)
    subprocess.run(["cmake", "--build", "b"], cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "b/main"]).returncode == ord("5")
