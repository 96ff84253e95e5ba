"""`sente analyze` and `sente review`."""

import re

import pytest
from console_client import run, run_json

FOUL_AT_H8 = "f8a1g8o1h6a15h7o15"
# White ignores an open three, Black misses the open four, and wins after a second chance.
CARELESS_GAME = "h8a1i8a15j8o1c3o15k8g8l8"


@pytest.fixture
def sente(program):
    return program("sente")


def analyze(sente, *arguments):
    (answer,) = run_json(sente, "analyze", "--nodes", 6000, *arguments)
    return answer


def test_five_best_moves_in_order_each_with_its_line(sente):
    moves = analyze(sente, "h8i9j8")["moves"]
    assert len({move["move"] for move in moves}) == 5
    assert all(move["line"][0] == move["move"] and 0 <= move["win_rate"] <= 1 for move in moves)
    scores = [move["score"] for move in moves]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(("size", "moves"), [("7", "d4"), ("7x5", "d3"), ("7", "")])
def test_symmetric_cells_get_identical_figures(sente, size, moves):
    answer = analyze(sente, "--all", "--size", size, moves)
    scores = {(ord(m["move"][0]) - 97, int(m["move"][1:]) - 1): m["score"] for m in answer["moves"]}
    height = int(size[-1])
    assert len(scores) == len(answer["moves"]) == 7 * height - bool(moves)
    assert len(set(scores.values())) > 1
    for (x, y), score in scores.items():
        assert score == scores[6 - x, y] == scores[x, height - 1 - y]
        assert height != 7 or score == scores[y, x]


def test_forbidden_points_are_named_and_never_offered(sente):
    answer = analyze(sente, "--all", "--rule", "renju", FOUL_AT_H8)
    assert answer["forbidden"] == [{"move": "h8", "reason": "double three"}]
    assert len(answer["moves"]) == 225 - 8 - 1
    assert "h8" not in [move["move"] for move in answer["moves"]]
    text = run(sente, "analyze", "--depth", 1, "--rule", "renju", FOUL_AT_H8).stdout
    assert re.search(r"X +X +!33", text)
    assert "h8 double three" in text


@pytest.mark.parametrize(
    ("rule", "moves", "proven", "reason"),
    [
        ("freestyle", "a1b1a2b2a3b3a4b4", "win", "five in a row"),
        ("standard", "c1a8d1a15e1o15o3g1", "win", "five follows at a1 or f1"),
        ("renju", "h8g6f6g5f7g4h7g3g2a1", "loss", "White makes five at g7"),
        ("renju", "h8g3f6g5f7g4h7a1g2", "win", "Black may not block at g7 (double three)"),
    ],
)
def test_proven_results_come_with_their_reason(sente, rule, moves, proven, reason):
    best = analyze(sente, "--rule", rule, moves)["moves"][0]
    assert (best["proven"], best["reason"]) == (proven, reason)
    assert best["win_rate"] == (1 if proven == "win" else 0)


def test_every_distance_fits_the_board(sente):
    moves = analyze(sente, "--all", "--size", 5, "a1a2b1b2c1c2d1d2a3a4b3b4c3c4d3d4a5")["moves"]
    assert len(moves) == 8
    assert all(move["plies"] <= 8 for move in moves)


def test_an_earlier_position_of_a_finished_game(sente):
    answer = analyze(sente, CARELESS_GAME)
    assert (answer["moves"], answer["result"]) == ([], "Black wins")
    assert analyze(sente, "--after", 10, CARELESS_GAME)["moves"][0]["move"] == "l8"
    assert "only 11" in run(sente, "analyze", "--after", 12, CARELESS_GAME, status=1).stderr


def test_review_finds_the_missed_win_and_the_better_move(sente):
    moves = run_json(sente, "review", "--nodes", 1500, CARELESS_GAME)
    assert "".join(move["move"] for move in moves) == CARELESS_GAME
    assert (moves[6]["verdict"], moves[6]["best_win_rate"]) == ("missed-win", 1)
    assert moves[6]["best"] in ("g8", "k8")
    assert (moves[7]["win_rate"], moves[7]["black_win_rate"]) == (0, 1)
    assert (moves[10]["verdict"], moves[10]["win_rate"]) == ("best", 1)


@pytest.mark.parametrize(
    ("flags", "given"), [((), 1), (("--opening", 0), 0), (("--opening", 9), 3)]
)
def test_review_does_not_judge_the_stones_that_were_given(sente, flags, given):
    game = "(;B[aa]C[opening move];W[hh];B[oo])"
    moves = run_json(sente, "review", "--nodes", 100, *flags, "-", typed=game)
    assert [move["verdict"] == "opening" for move in moves] == [i < given for i in range(3)]


def test_review_names_a_foul_and_stops_there(sente):
    text = run(sente, "review", "--nodes", 300, "--rule", "renju", FOUL_AT_H8 + "h8b2").stdout
    assert "White wins" in text
    assert re.search(r"9  Black h8 +loss .* forbidden: double three", text)
    assert "White b2" not in text


@pytest.mark.parametrize("command", ["analyze", "review", "play"])
def test_moves_after_a_five_are_not_dropped_in_silence(program, tmp_path, command):
    moves = "".join(f"{x},1,9\n{x},3,9\n" for x in (1, 2, 3, 4, 5, 9))
    (tmp_path / "on.psq").write_text(f"Piskvorky 15x15, 1:1, 0\n{moves}-1\n")
    done = run(program("sente"), command, "--nodes", 10, "on.psq", cwd=tmp_path)
    assert "Black wins" in done.stdout
    assert "on.psq: a five or a foul ends the game before its last 3 moves" in done.stderr
