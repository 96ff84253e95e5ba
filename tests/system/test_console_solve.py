"""`sente solve` and `sente verify`."""

import random
import re

import pytest
from console_client import run, run_json
from plain_rules import BLACK, DIRECTIONS, WHITE, Board, cells, step

RULES = ["freestyle", "standard", "renju", "caro", "caro6"]
WIN_BY_THREATS = "h8h9i8g9j7a1"
OPEN_THREE = "f8a1g8a3h8a5"
# White's four at g7 can be blocked only on h8, a double three.
FOUL_TRAP = "f8d4g8e5h6f6h7a1c3"


@pytest.fixture
def sente(program):
    return program("sente")


@pytest.fixture
def proof(sente, tmp_path):
    path = tmp_path / "proof.sgf"
    run(sente, "solve", "--proof", path, WIN_BY_THREATS)
    return path


def refusal(sente, path, text):
    path.write_text(text)
    [answer] = run_json(sente, "verify", path, status=1)
    assert answer["valid"] is False
    return answer["reason"]


@pytest.mark.parametrize("rule", RULES)
def test_a_win_has_a_line_to_the_five_and_a_valid_proof(sente, tmp_path, rule):
    moves, path = "h8a1i8a15j7o1", tmp_path / "proof.sgf"
    [answer] = run_json(sente, "solve", "--rule", rule, "--nodes", 10**6, "--proof", path, moves)
    assert answer["result"] == "win"
    assert answer["nodes"] > 0
    assert answer["plies"] >= len(answer["line"])
    *line, five = cells("".join(answer["line"]))
    board = Board(rule, moves=cells(moves) + line)
    assert board.wins(five, board.mover)
    assert [check["valid"] for check in run_json(sente, "verify", path)] == [True]


def test_the_three_results(sente):
    def result(*flags):
        return run_json(sente, "solve", *flags, WIN_BY_THREATS)[0]["result"]

    assert result("--mode", "vct") == "win"
    assert result("--mode", "vcf") == "no-win"
    assert result("--nodes", 10) == "unknown"


def test_a_line_ends_at_a_four_that_black_may_not_block(sente):
    [answer] = run_json(sente, "solve", "--rule", "renju", "--shortest", FOUL_TRAP)
    assert answer["line"] == ["g7"]
    text = run(sente, "solve", "--rule", "renju", "--shortest", FOUL_TRAP).stdout
    assert all(part in text for part in ["O1", "!33", "Black may not block"])


def test_set_up_stones_with_either_side_to_move(sente):
    problem = "(;SZ[9]AB[cc][dc][ec]AW[ag][ii]PL[{}])"
    answers = run_json(
        sente, "solve", "--mode", "vcf", "-", typed=problem.format("B") + problem.format("W")
    )
    assert [answer["result"] for answer in answers] == ["win", "no-win"]


def test_a_bad_position_keeps_its_place_among_many(sente, tmp_path):
    typed, path = (
        f"{OPEN_THREE}\nh8h8\n{OPEN_THREE}i8a7j8\nh8\n{WIN_BY_THREATS}\n",
        tmp_path / "p.sgf",
    )
    answers = run_json(sente, "solve", "--proof", path, "-", typed=typed, status=1)
    assert [answer.get("result") for answer in answers] == ["win", None, None, "no-win", "win"]
    assert "the game is over" in answers[2]["error"]
    assert "2 of 2 proofs are valid" in run(sente, "verify", path).stdout
    text = run(sente, "solve", "-", typed=typed, status=1).stdout
    assert "5 positions: 2 win, 1 no-win, 0 unknown, 2 bad" in text


def test_stored_files_are_not_lost(sente, proof):
    before = proof.read_text()
    assert "not written" in run(sente, "solve", "--proof", proof, "h8").stderr
    assert "also an input" in run(sente, "solve", "--proof", proof, proof, status=1).stderr
    assert proof.read_text() == before


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(sente, proof, mode):
    before = proof.read_text()
    proof.chmod(mode)
    run(sente, "solve", "--proof", proof, OPEN_THREE)
    assert proof.read_text() != before
    assert proof.stat().st_mode & 0o777 == mode


def test_flags_that_cannot_apply_are_refused(sente):
    run(sente, "solve", "--depth", 3, "h8", status=2)
    run(sente, "solve", "--mode", "vcf", "--policy", "h8", status=2)
    run(sente, "verify", status=2)


def test_threads_give_the_same_answers_and_proofs_in_order(sente, tmp_path):
    typed = f"{WIN_BY_THREATS}\nh8h8\n" + f"{OPEN_THREE}\nh8\n" * 600

    def solve(threads):
        path = tmp_path / f"{threads}.sgf"
        flags = ("--threads", threads, "--nodes", 10**5, "--proof", path, "-")
        answers = run_json(sente, "solve", *flags, typed=typed, status=1)
        return [{**answer, "ms": 0} for answer in answers], path.read_text()

    assert solve(3) == solve(1)
    assert "single thread" in run(sente, "solve", "--threads", 2, "h8").stderr


def test_the_policy_may_order_the_threats(sente):
    plain, ordered = (
        run_json(sente, "solve", *flag, WIN_BY_THREATS)[0] for flag in [[], ["--policy"]]
    )
    assert plain["result"] == ordered["result"] == "win"
    assert plain["nodes"] != ordered["nodes"]


def test_a_proof_without_a_branch_is_refused(sente, proof):
    text = proof.read_text()
    *_, last_leaf = re.finditer(r"\((;[BW]\[\w\w\])+\)", text)
    cut = text[: last_leaf.start()] + text[last_leaf.end() :]
    assert "is not in the proof" in refusal(sente, proof, cut)


def test_a_proof_with_an_altered_move_is_refused(sente, proof):
    altered = re.sub(r";B\[\w\w\]", ";B[oo]", proof.read_text(), count=1)
    assert refusal(sente, proof, altered).startswith("after o15: ")


def test_a_proof_under_the_wrong_rule_is_refused(sente, tmp_path):
    path = tmp_path / "proof.sgf"
    run(sente, "solve", "--rule", "renju", "--shortest", "--proof", path, FOUL_TRAP)
    run(sente, "verify", path)
    assert "Black's h8" in run(sente, "verify", "--rule", "standard", path, status=1).stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no SGF"),
        ("(;AB[aa][ba][ca][da]PL[B])", "no moves"),
        ("(;AB[aa][ba][ca][da]PL[B]PV[2];B[ea])", "version '2'"),
        ("(;AB[aa][ba][ca]PL[B];B[da];B[ea])", "out of turn"),
        ("(;AB[aa][ba][ca]PL[B];B[da];W[];B[ea])", "pass"),
        ("(;AB[aa][ba][ca]PL[B];AB[da];B[ea])", "first node"),
    ],
)
def test_a_file_that_is_no_proof_gets_its_reason(sente, tmp_path, text, cause):
    assert cause in refusal(sente, tmp_path / "proof.sgf", text)


def test_a_proof_of_the_first_version_stays_valid(sente):
    text = "(;FF[4]GM[4]SZ[15]RU[0]AB[fh][gh][hf][hg]AW[aa]PL[B]PV[1];B[hh])"
    assert run_json(sente, "verify", "-", typed=text)[0]["valid"] is True


def pos_of(moves):
    return "".join(f"{chr(ord('a') + x)}{y + 1}" for x, y in moves)


def has_a_five(board):
    return any(
        board.wins(cell, colour) for cell in board.empty_cells() for colour in (BLACK, WHITE)
    )


def wins_by_fours(board, depth):
    """A slow search of fours. It gives up a line in which the block makes a four."""
    attacker = board.mover
    for cell in board.empty_cells():
        if board.is_foul(cell, attacker):
            continue
        board.play(cell)
        fives = [other for other in in_line(board, cell) if board.wins(other, attacker)]
        is_won = len(fives) > 1
        if len(fives) == 1 and depth > 1:
            board.play(fives[0])
            is_won = not has_a_five(board) and wins_by_fours(board, depth - 1)
            del board.stones[fives[0]]
        del board.stones[cell]
        if is_won:
            return True
    return False


def in_line(board, cell):
    near = (step(cell, way, distance) for way in DIRECTIONS for distance in range(-4, 5))
    return filter(board.is_empty, near)


@pytest.fixture(scope="module")
def problems_of_fours():
    """Random renju positions on 9x9 that take two or three fours to win."""
    chance, found = random.Random(1), []
    inner = [(x, y) for x in range(1, 8) for y in range(1, 8)]
    while len(found) < 6:
        board = Board("renju", 9, moves=chance.sample(inner, 18 + len(found) % 2))
        if not has_a_five(board) and not wins_by_fours(board, 1) and wins_by_fours(board, 3):
            found.append(pos_of(board.moves))
    return found


def test_problems_of_fours_are_all_proved(sente, problems_of_fours, tmp_path):
    path = tmp_path / "proofs.sgf"
    flags = ("--rule", "renju", "--size", 9, "--mode", "vcf", "--proof", path)
    answers = run_json(sente, "solve", *flags, *problems_of_fours)
    assert [answer["result"] for answer in answers] == ["win"] * len(problems_of_fours)
    assert [check["valid"] for check in run_json(sente, "verify", path)] == [True] * len(answers)


@pytest.mark.parametrize("rule", RULES)
def test_threats_that_come_too_late_are_no_win(sente, rule):
    lost = [
        "f8c3g8d3h6e3h7f3",  # A double three, against an open four.
        "f8c3g8d3h8e3a15f3",  # An open three, against the same.
        "f12c3g12d3h12e3a15e12o15c5o1d5o8e5",  # One four, against two open threes.
    ]
    answers = run_json(sente, "solve", "--rule", rule, "--nodes", 20000, *lost)
    assert [answer["result"] == "win" for answer in answers] == [False] * len(lost)


def test_public_problems_of_fours_are_all_proved(sente, public_data, tmp_path):
    problems, path = public_data("puzzles/renju-vcf.sgf"), tmp_path / "proofs.sgf"
    answers = run_json(sente, "solve", "--mode", "vcf", "--nodes", 10**7, "--proof", path, problems)
    assert [answer["result"] for answer in answers] == ["win"] * 1000
    assert len(run_json(sente, "verify", path)) == 1000


def test_no_public_lost_position_is_called_a_win(sente, public_data):
    answers = run_json(sente, "solve", "--nodes", 20000, public_data("puzzles/gomocup-lost.sgf"))
    assert len(answers) == 293
    assert "win" not in {answer["result"] for answer in answers}
