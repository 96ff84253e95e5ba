"""Positions on which other engines have failed, Gomocup's package test and public rule cases."""

import random
import re

import pytest
from brain_client import block, game_block
from plain_rules import BLACK, RULES, WHITE, Board, cells

NODES = 20_000


def best_move(brain, rule, pos, size=15):
    brain.start(rule, size, max_node=NODES)
    return brain.move(*game_block(cells(pos)))


@pytest.mark.parametrize(
    ("rule", "pos", "answers"),
    [
        *((rule, "h8h9i8i9j8j9k8k9", "g8l8") for rule in RULES),
        ("standard", "h8h9i8h10g8h11j13h12g14h14i15", "f8j8"),
        ("caro6", "h8f8g8f9i8f7j8l8", "f5f6f10f11"),
    ],
)
def test_gomocup_package_position(brain, rule, pos, answers):
    assert best_move(brain, rule, pos) in cells(answers)


def test_gomocup_package_foul(brain):
    pos = "h8h9i7i9h10i6i11i12"
    board = Board("renju", moves=cells(pos))
    assert not board.is_legal(cells("g9")[0])
    assert board.is_legal(best_move(brain, "renju", pos))


def test_a_five_that_was_passed_up(brain):
    pos = "h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10"
    assert [best_move(brain, "freestyle", pos)] == cells("e7")


def test_the_only_block_is_forbidden(brain):
    pos = "h8g6f6g5f7g4h7g3g2a1"
    assert Board("renju", moves=cells(pos)).is_legal(best_move(brain, "renju", pos))
    assert brain.report["score"].startswith("-M")


@pytest.mark.parametrize("corner", ["a1", "t1", "a20", "t20"])
def test_a_first_stone_in_a_corner(brain, corner):
    assert Board(width=20, moves=cells(corner)).is_legal(best_move(brain, "freestyle", corner, 20))


def test_the_shortest_win_and_the_longest_defence(brain):
    assert best_move(brain, "freestyle", "f8a1g8a15h8o1") in cells("e8i8")
    assert brain.report["score"] == "+M3"
    # White has two threes. Black's one four puts off the end by two plies.
    lost = "a1h4a2i4a3j4o15h12n12i12o8j12"
    assert best_move(brain, "freestyle", lost) in cells("a4a5")
    # Play stops once a single move is unrefuted, so only analysis must reach the proof.
    assert brain.move(*game_block(cells(lost), "YXBOARD"), "YXNBEST 1") in cells("a4a5")
    assert int(brain.report["score"].removeprefix("-M")) >= 6


def forbidden_cells(brain, board):
    """The brain's colour follows from the number of stones."""
    own, other = board.cells_of(BLACK), board.cells_of(WHITE)
    if board.mover == WHITE:
        own, other = other, own
    brain.start(board.rule, board.width)
    answer = brain.ask(*block(own, other, command="YXBOARD"), "YXSHOWFORBID")
    digits = re.fullmatch(r"FORBID ((\d{4})*)\.", answer)[1]
    return {(int(x), int(y)) for x, y in re.findall(r"(\d\d)(\d\d)", digits)}


def test_a_three_whose_extension_makes_a_five(brain):
    board = Board("renju")
    board.stones = dict.fromkeys(cells("e10f9h9f8i8g7h7g6g5g4"), BLACK)
    forbidden = forbidden_cells(brain, board)
    assert cells("h8")[0] not in forbidden
    assert forbidden == set(filter(board.is_foul, board.empty_cells()))


def test_fouls_on_crowded_boards(brain):
    chance, centre, fouls = random.Random(1), Board(width=9).empty_cells(), 0
    for _ in range(30):
        board = Board("renju")
        for index, cell in enumerate(chance.sample(centre, 24)):
            board.stones[cell] = BLACK if index < 18 else WHITE
        expected = set(filter(board.is_foul, board.empty_cells()))
        assert forbidden_cells(brain, board) == expected, board.stones
        fouls += len(expected)
    assert fouls > 50


def brain_wins_at(brain, board, cell):
    """Every other empty cell is filled, so that the brain must play the move and score it."""
    dead = [other for other in board.empty_cells() if other != cell]
    brain.start(board.rule, board.width, max_node=200)
    assert brain.move(*block(board.cells_of(BLACK), board.cells_of(WHITE), dead)) == cell
    return brain.report["score"] == "+M1"


@pytest.mark.parametrize(
    ("black", "white", "winning_rules"),
    [
        ("f8g8i8", "a1a3a5", ""),
        ("f8g8i8j8", "e8a1a3a5", "freestyle standard renju caro caro6"),
        ("f8g8i8j8", "e8k8a3a5", "freestyle standard renju"),
        ("f8g8i8j8k8", "a1a3a5a7a9", "freestyle caro6"),
    ],
)
def test_outcomes(brain, black, white, winning_rules):
    for rule in RULES:
        board = Board(rule)
        board.stones = {**dict.fromkeys(cells(black), BLACK), **dict.fromkeys(cells(white), WHITE)}
        assert brain_wins_at(brain, board, (7, 7)) == (rule in winning_rules.split()), rule


def read_cases(path):
    def point(word):
        return tuple(map(int, word.split(",")))

    for row in path.read_text().splitlines():
        rule, size, black, white, _, answers, source = row.split("\t")
        board = Board(rule, int(size))
        for colour, words in [(BLACK, black), (WHITE, white)]:
            board.stones.update((point(word), colour) for word in words.split())
        pairs = (answer.split("=") for answer in answers.split())
        yield board, {point(cell): verdict for cell, verdict in pairs}, source


def test_public_renju_fouls(brain, public_data):
    for board, answers, source in read_cases(public_data("rules/renju-fouls.tsv")):
        expected = {cell for cell in answers if answers[cell] == "forbidden"}
        assert set(filter(board.is_foul, answers)) == expected, source
        assert forbidden_cells(brain, board) & set(answers) == expected, source


def test_public_outcomes(brain, public_data):
    for board, answers, source in read_cases(public_data("rules/outcomes.tsv")):
        for cell, outcome in answers.items():
            assert board.wins(cell, BLACK) == (outcome == "black_wins"), source
            assert board.is_foul(cell) == (outcome == "white_wins"), source
            assert brain_wins_at(brain, board, cell) == (outcome == "black_wins"), source
