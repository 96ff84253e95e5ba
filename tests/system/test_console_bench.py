"""sente bench, as scripts use it."""

import pytest
from console_client import run, run_json


def test_rows_add_up_and_their_positions_can_be_given_again(program, tmp_path):
    *rows, totals = run_json(program("sente"), "bench", "--depth", 3, "--each")
    assert [row["position"] for row in rows] == [*range(1, 17)]
    assert sum(row["nodes"] for row in rows) == totals["nodes"]

    renju = [row for row in rows if row["rule"] == "renju"]
    path = tmp_path / "positions.txt"
    path.write_text("".join("".join(row["moves"]) + "\n" for row in renju))
    words = ("--depth", 3, "--each", "--rule", "renju", "--positions", path)
    *again, _ = run_json(program("sente"), "bench", *words)
    assert [(row["nodes"], row["move"]) for row in again] == [
        (row["nodes"], row["move"]) for row in renju
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no position"), ("h8\nh8h8\n", "occupied"), ("a1a2b1b2c1c2d1d2e1\n", "is over")],
)
def test_bad_positions_are_named(program, tmp_path, text, cause):
    (tmp_path / "p.txt").write_text(text)
    words = ("--depth", 1, "--positions", tmp_path / "p.txt")
    assert cause in run(program("sente"), "bench", *words, status=1).stderr
