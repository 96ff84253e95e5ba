"""Swap2 and balancing. --games, --nodes and --turn-ms make measurements of the two matches."""

import math
import random
import statistics

import pytest
from brain_client import AN_HOUR_MS, block, game_block, parse_cells, text
from plain_rules import BLACK, RULES, WHITE, Board, cells
from referee import move_limit, play_game

# Fewer games say too little to hold them to a target.
GAMES_FOR_A_VERDICT = 100
MIDDLE = [(x, y) for x in range(4, 11) for y in range(4, 11)]


def choose(brain, moves):
    """The stones that the brain adds: none to take Black, one to take White."""
    answer = brain.ask("SWAP2BOARD", *map(text, moves), "DONE")
    stones = [] if answer == "SWAP" else parse_cells(answer)
    assert len(stones) in {0: [3], 3: [0, 1, 2], 5: [0, 1]}[len(moves)]
    return stones


def choose_at_random(brain, moves, rng):
    """Only the choices are random: having taken White, it searches for its move."""
    count = rng.choice({0: [3], 3: [0, 1, 2], 5: [0, 1]}[len(moves)])
    if count == 1:
        return [brain.move(*game_block(moves))]
    return rng.sample([cell for cell in MIDDLE if cell not in moves], count)


def play_opening(choosers):
    """The first of the two proposes. Returns the board, and which of them has Black."""
    board, turn = Board("standard"), 0
    while True:
        stones = choosers[turn](board.moves)
        for cell in stones:
            board.play(cell)
        if len(stones) < 2:
            return board, 1 - turn if stones else turn
        turn = 1 - turn


def black_points(board, brains, late_ms):
    return {BLACK: 1, None: 0.5, WHITE: 0}[play_game(board, brains, late_ms)]


def summarise(title, points):
    """Prints the score with its 95% interval, and returns it in Elo."""

    def elo(score):
        score = min(max(score, 0.001), 0.999)
        return 400 * math.log10(score / (1 - score))

    mean = statistics.mean(points)
    margin = 1.96 * statistics.pstdev(points) / math.sqrt(len(points))
    print(
        f"\n{title}: +{points.count(1)} ={points.count(0.5)} -{points.count(0)},"
        f" {mean:.1%} +- {margin:.1%},"
        f" {elo(mean):+.0f} Elo ({elo(mean - margin):+.0f} to {elo(mean + margin):+.0f})"
    )
    return elo(mean)


def test_match_from_own_proposals(launch_brain, pytestconfig):
    limit, late_ms = move_limit(pytestconfig)
    brains = [launch_brain(), launch_brain()]
    points = []
    for game in range(pytestconfig.getoption("--games")):
        for brain in brains:
            brain.start("standard", seed=game, **limit)
        board = Board("standard", moves=choose(brains[game % 2], []))
        points.append(black_points(board, brains, late_ms))
    summarise("Black after the brain's proposals", points)
    if len(points) >= GAMES_FOR_A_VERDICT:
        assert 0.4 <= statistics.mean(points) <= 0.6


def test_match_against_random_choices(launch_brain, pytestconfig):
    limit, late_ms = move_limit(pytestconfig)
    brains = [launch_brain(), launch_brain()]
    rng = random.Random(1)
    choosers = [
        lambda moves: choose(brains[0], moves),
        lambda moves: choose_at_random(brains[1], moves, rng),
    ]
    points = []
    for game in range(pytestconfig.getoption("--games")):
        for brain in brains:
            brain.start("standard", seed=game, **limit)
        opener = game % 2
        board, black = play_opening([choosers[opener], choosers[1 - opener]])
        if black == opener:
            points.append(black_points(board, brains, late_ms))
        else:
            points.append(1 - black_points(board, brains[::-1], late_ms))
    elo = summarise("The brain's choices against random ones", points)
    if len(points) >= GAMES_FOR_A_VERDICT:
        assert elo >= 100


@pytest.mark.parametrize("size", [5, 15, 22])
def test_swap2_proposes_three_stones(brain, size):
    brain.start("standard", size, timeout_turn=50)
    stones = choose(brain, [])
    board = Board("standard", size, moves=stones)
    assert board.is_legal(brain.move(*game_block(stones)))


@pytest.mark.parametrize(
    ("pos", "takes_black"),
    [("h8a1h9", True), ("a1h8o15", False), ("h8a1h9o1i8", True), ("a1h8o15h9a15", False)],
)
def test_swap2_takes_the_better_colour(brain, pos, takes_black):
    brain.start("standard", max_node=5000)
    lines = ["SWAP2BOARD", *map(text, cells(pos)), "DONE"]
    if takes_black:
        assert brain.ask(*lines) == "SWAP"
    else:
        assert Board(moves=cells(pos)).is_legal(brain.move(*lines))


def test_proposals_differ_unless_the_seed_is_the_same(launch_brain):
    def proposals(**settings):
        brain = launch_brain()
        brain.start("standard", max_node=1000, game_type=2, **settings)
        return tuple(tuple(choose(brain, [])) for _ in range(5))

    assert len(set(proposals() + proposals())) >= 8
    assert proposals(seed=7) == proposals(seed=7) != proposals(seed=8)


@pytest.mark.parametrize(
    "limits",
    [
        {"timeout_turn": 0},
        {"timeout_turn": AN_HOUR_MS, "timeout_match": 500},
        {"timeout_turn": AN_HOUR_MS, "max_node": 1},
        {"timeout_turn": AN_HOUR_MS, "max_depth": 2},
        {"timeout_turn": 30, "level": 1},
    ],
    ids=str,
)
def test_each_limit_ends_every_choice(brain, limits):
    brain.start("standard", 7, **limits)
    moves = choose(brain, [])
    Board(width=7, moves=moves + choose(brain, moves))
    for command in ("YXBALANCEONE", "YXBALANCETWO"):
        stones = parse_cells(brain.ask(*game_block(moves, "YXBOARD"), command))
        Board(width=7, moves=moves + stones)


def test_a_stop_ends_a_proposal(brain):
    brain.start("standard", timeout_turn=AN_HOUR_MS, hash_size=4096)
    brain.send("SWAP2BOARD", "DONE")
    brain.assert_thinking()
    assert len(Board(moves=parse_cells(brain.ask("YXSTOP"))).moves) == 3


def test_a_proposal_keeps_to_its_nodes_and_time(brain, is_sanitized):
    brain.start("standard", max_node=3000)
    choose(brain, [])
    assert 2900 <= int(brain.report["nodes"]) <= 3100
    if not is_sanitized:
        brain.info(max_node=0, timeout_turn=200)
        before = brain.cpu_ms()
        choose(brain, [])
        assert brain.cpu_ms() - before <= 220


@pytest.mark.parametrize("rule", RULES)
def test_balancing_any_position_gives_legal_stones(brain, rule):
    rng = random.Random(rule)
    for empty in [2, 3, *(rng.randint(4, 40) for _ in range(8))]:
        board = Board(rule, 6, 7)
        for cell in rng.sample(board.empty_cells(), 42 - empty):
            board.play(cell)
        assert brain.ask("RECTSTART 6,7") == "OK"
        brain.info(rule=RULES[rule], max_node=500)
        for cell in parse_cells(brain.ask(*game_block(board.moves, "YXBOARD"), "YXBALANCETWO")):
            assert board.is_legal(cell), board.moves
            board.play(cell)


def test_the_last_cell_takes_one_stone_but_not_two(brain):
    brain.start(size=5, max_node=500)
    brain.send(*block(dead=Board(width=5).empty_cells()[1:], command="YXBOARD"))
    assert brain.ask("YXBALANCETWO") == "ERROR there is no room for two stones"
    assert brain.move("YXBALANCEONE") == (0, 0)
