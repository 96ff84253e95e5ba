"""Self-play, training and the use of weights files, through the real programs."""

import json
import os
import subprocess

import pytest
from console_client import run, run_json

QUICK = ["-nodes", 40, "-boardsize", 11]


@pytest.fixture(scope="module")
def records(program, tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "games.rec"
    run(program("sente-arena"), "selfplay", *QUICK, "-games", 40, "-out", path)
    return path


def test_self_play_goes_on_after_a_kill_in_mid_write(program, records, tmp_path):
    whole = records.read_bytes()
    cut = tmp_path / "cut.rec"
    kept = whole[: whole.index(b"SntG", len(whole) // 2) + 23]
    cut.write_bytes(kept)
    [outcome] = run_json(program("sente-arena"), "selfplay", *QUICK, "-games", 40, "-out", cut)
    assert 0 < outcome["games_before"] == 40 - outcome["games"]
    # The lost game is written whole, with any of its branches that came before the cut.
    added = cut.read_bytes().removeprefix(kept)
    assert whole.endswith(added)
    assert len(whole) - len(kept) + 23 <= len(added) < 0.7 * len(whole)

    done = run(program("sente-train"), "fit", "--epochs", 1, "--out", tmp_path / "w", cut, records)
    assert "skipped 23 damaged bytes" in done.stderr
    assert "40 games repeat earlier ones" in done.stderr
    assert "40 games:" in done.stderr


def test_self_play_leaves_a_file_of_another_kind_alone(program, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Some notes\n")
    done = run(program("sente-arena"), "selfplay", *QUICK, "-out", notes, status=1)
    assert "not a file of self-play records" in done.stderr
    assert notes.read_text() == "Some notes\n"


def test_training_lowers_the_loss_and_its_weights_play(program, records, tmp_path):
    weights, curves, checkpoint = tmp_path / "w.net", tmp_path / "c.html", tmp_path / "run"
    fit = ["fit", "--batch", 64, "--curves", curves, "--checkpoint", checkpoint, "--out", weights]
    points = run_json(program("sente-train"), *fit, "--epochs", 3, records)
    assert points[-1]["policy_loss"] < points[0]["policy_loss"] - 0.3
    assert curves.read_text().count('{"epoch": ') >= 2

    trained = weights.read_bytes()
    weights.unlink()
    assert run_json(program("sente-train"), *fit, "--epochs", 3, records) == []
    assert weights.read_bytes() == trained
    refused = run(program("sente-train"), *fit, "--epochs", 4, records, status=1)
    assert "other records, options or first weights" in refused.stderr

    bench = [program("sente"), "bench", "--depth", 2]
    [named], [built_in] = run_json(*bench, "--weights", weights), run_json(*bench)
    assert named["signature"] != built_in["signature"]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda data: data[:5000], "truncated"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "corrupt"),
        (lambda data: data[:8] + b"\x63" + data[9:], "another version"),
        (lambda data: b"", "not a Sente weights file"),
    ],
)
def test_a_bad_weights_file_is_refused(program, root, tmp_path, damage, reason):
    path = tmp_path / "bad.net"
    path.write_bytes(damage((root / "eval/weights/freestyle.net").read_bytes()))
    assert reason in run(program("sente"), "bench", "--weights", path, status=1).stderr


def test_every_vector_path_gives_one_signature(program, monkeypatch):
    signatures = set()
    for simd in ["scalar", "avx2", "avx512"]:
        monkeypatch.setenv("SENTE_SIMD", simd)
        [bench] = run_json(program("sente"), "bench", "--depth", 3)
        assert bench["depth"] == 3
        assert simd != "scalar" or bench["simd"] == "scalar"
        signatures.add((bench["signature"], bench["nodes"]))
    assert len(signatures) == 1


def test_assess_compares_moves_and_results(program, tmp_path):
    game = tmp_path / "game.sgf"
    game.write_text("(;SZ[15]RE[B+R];B[hh];W[hi];B[ih];W[gh];B[ig];W[gi];B[ii];W[ao])")
    [found] = run_json(program("sente-train"), "assess", "--skip", 1, "--nodes", 1, game)
    assert (found["games"], found["choices"]) == (1, 7)
    assert 0 < found["agreements"] < 7
    bands = [band for band in found["bands"] if band["positions"]]
    assert sum(band["actual"] * band["positions"] for band in bands) == pytest.approx(3, abs=0.01)


@pytest.mark.parametrize(("search", "name"), [("pvs", "razor_base"), ("mcts", "explore_base")])
def test_tuning_moves_the_parameters(program, tmp_path, search, name):
    tune = [program("sente-arena"), "tune", *QUICK, "-search", search, "-games", 12, "-rate"]
    [still], [moved] = run_json(*tune, 0, cwd=tmp_path), run_json(*tune, 1, cwd=tmp_path)
    assert still.keys() == moved.keys()
    assert name in still
    assert still != moved


def test_tuning_starts_from_the_values_of_its_rule(program, tmp_path):
    tune = [program("sente-arena"), "tune", *QUICK, "-games", 2, "-rate", 0, "-rule"]
    freestyle, standard, renju = (
        run_json(*tune, rule, cwd=tmp_path) for rule in ("freestyle", "standard", "renju")
    )
    assert freestyle == standard != renju


def test_fit_starts_from_a_built_in_network(program, root, tmp_path):
    def fit(start):
        out = tmp_path / "new.net"
        words = ("--epochs", 1, "--from", start, "--out", out, root / "tests/release/games.rec")
        run_json(program("sente-train"), "fit", *words)
        return out.read_bytes()

    assert fit("built-in") == fit(root / "eval/weights/freestyle.net") != fit("built-in:renju")


def test_a_tiny_generation_of_an_installed_copy(root, build_folder, tmp_path):
    prefix = tmp_path / "a prefix"
    install = ["cmake", "--install", build_folder, "--prefix", prefix]
    subprocess.run(install, check=True, capture_output=True)
    tiny = {"GAMES": "6", "NODES": "40", "EPOCHS": "1", "SPRT_GAMES": "4", "SPRT_NODES": "40"}
    folder = tmp_path / "a run"
    done = subprocess.run(
        [prefix / "share/sente/scripts/train", folder, "renju", "11"],
        env={**os.environ, **tiny, "JOBS": "2"},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    results = json.loads((folder / "1/sprt/results.json").read_text())
    assert results["games"] == 4
    assert [engine["forfeits"] for engine in results["engines"]] == [0, 0]
    # Four games cannot pass the test.
    assert (folder / "1/verdict").read_text() == "rejected\n"
    assert (folder / "best.net").read_bytes() == (root / "eval/weights/renju.net").read_bytes()
    assert (folder / "1/new.net").read_bytes() != (folder / "best.net").read_bytes()
