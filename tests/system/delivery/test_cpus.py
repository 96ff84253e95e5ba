"""Every CPU searches alike. Those that this machine is not are emulated by qemu-user."""

import os
import platform
import re

import pytest
from console_client import run, run_json
from launchers import launcher

DEPTH = 6

on_x86_64 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 build")


@pytest.fixture(autouse=True)
def _nothing_forced(monkeypatch):
    monkeypatch.delenv("SENTE_SIMD", raising=False)


@pytest.fixture(scope="module")
def native(program):
    return bench(program("sente"))


def bench(sente):
    [result] = run_json(sente, "bench", "--depth", DEPTH)
    return result


def search_of(result):
    return result["signature"], result["nodes"]


@pytest.mark.parametrize("simd", [None, "scalar"])
def test_aarch64(folder_option, root, native, tmp_path, monkeypatch, simd):
    if simd:
        monkeypatch.setenv("SENTE_SIMD", simd)
    libraries = os.environ.get("QEMU_LD_PREFIX", "/usr/aarch64-linux-gnu")
    path = folder_option("--aarch64") / "sente"
    result = bench(launcher(tmp_path / "sente", "qemu-aarch64", "-L", libraries, path))
    assert search_of(result) == search_of(native)
    offers_neon = "NEON" in (root / "engine/platform/cpu.h").read_text()
    assert result["simd"] == (simd or ("neon" if offers_neon else "scalar"))


@on_x86_64
@pytest.mark.parametrize(
    ("cpu", "wish", "simd"),
    [
        pytest.param("Opteron_G1", "", "scalar", id="only SSE2"),
        pytest.param("SandyBridge", "avx2", "scalar", id="AVX but no AVX2"),
        pytest.param("Haswell", "avx512", "avx2", id="AVX2 but no AVX-512"),
    ],
)
def test_an_older_x86_64(program, native, tmp_path, monkeypatch, cpu, wish, simd):
    monkeypatch.setenv("SENTE_SIMD", wish)
    result = bench(launcher(tmp_path / "sente", "qemu-x86_64", "-cpu", cpu, program("sente")))
    assert (result["simd"], search_of(result)) == (simd, search_of(native))


@on_x86_64
def test_the_other_programs_need_only_sse2(program, tmp_path):
    def emulate(name, *arguments, typed=""):
        words = ["-cpu", "Opteron_G1", program(name), *arguments]
        return run("qemu-x86_64", *words, typed=typed, cwd=tmp_path).stdout

    answers = emulate("pbrain-sente", typed="START 15\nINFO max_node 500\nTURN 7,7\n")
    assert re.fullmatch(r"\d+,\d+", answers.splitlines()[-1])
    emulate("sente-arena", "selfplay", "-nodes", 40, "-boardsize", 9, "-games", 2, "-out", "g.rec")
    emulate("sente-train", "fit", "--epochs", 1, "--out", "new.net", "g.rec")
    assert (tmp_path / "new.net").stat().st_size > 0
